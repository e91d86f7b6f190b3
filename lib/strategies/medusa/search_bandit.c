/* --search bandit: each guard has its own bandit over the spots. It walks to the best and scans. */
#include "strategies/medusa/arms.h"
#include "strategies/medusa/errand.h"
#include "strategies/medusa/landmarks.h"

enum { SIGHTING = 10, NOTHING = -5 };

typedef struct {
    sk_errand errand;
    sk_bandit bandit;
    int spot;
    bool stranded; /* no spot can be walked to */
} guard;

typedef struct {
    guard *guards;
    double *scores;
} state;

static bool start(sk_squad *squad, sk_error *err) {
    state *own;
    if (SK_ARENA_NEW(squad->arena, own, 1)) {
        SK_ARENA_NEW(squad->arena, own->guards, squad->size);
        SK_ARENA_NEW(squad->arena, own->scores, sk_landmarks_count(squad->role->shared));
    }
    squad->state = own;
    return sk_arena_ok(squad->arena, err);
}

static void choose_spot(sk_squad *squad, guard *self, int id, double *scores) {
    const sk_landmarks *spots = squad->role->shared;
    sk_bandit_scores(&self->bandit, sk_landmarks_count(spots), scores);
    self->spot = sk_landmarks_best(spots, sk_agent_place(&squad->team[id]), scores);
    self->stranded = self->spot == SK_NONE;
    if (!self->stranded)
        sk_errand_begin(&self->errand, squad, id, sk_landmark(spots, self->spot), "spot",
                        self->spot);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    state *own = squad->state;
    for (int member = 0; member < squad->size; member++) {
        guard *self = &own->guards[member];
        if (sk_errand_advance(&self->errand, squad, squad->members[member]))
            sk_bandit_reward(&self->bandit, squad->arena, self->spot,
                             self->errand.sighted ? SIGHTING : NOTHING);
        if (!self->errand.active && !self->stranded)
            choose_spot(squad, self, squad->members[member], own->scores);
    }
    return true;
}

const sk_strategy sk_search_bandit = {
    .name = "bandit",
    .side = SK_GUARDS,
    .summary = "each guard learns which spots pay, and scans at the best",
    .flags = SK_NEEDS_SPOTS,
    .prepare = sk_landmarks_share_spots,
    .start = start,
    .decide = decide,
};
