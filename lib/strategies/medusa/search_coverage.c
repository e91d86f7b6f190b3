/* --search coverage: each guard has its own bandit over the coverage points. It walks the whole
 * contour of the best, starting there, and scans at each stop. */
#include "strategies/medusa/arms.h"
#include "strategies/medusa/errand.h"
#include "strategies/medusa/posts.h"

typedef struct {
    sk_errand errand;
    sk_bandit bandit;
    int first, point; /* of its round; SK_NONE if no point can be walked to */
} guard;

typedef struct {
    double *scores;
    guard guards[];
} state;

static bool start(sk_squad *squad, sk_error *err) {
    const sk_posts *posts = squad->role->shared;
    state *own = sk_arena_alloc(squad->arena, 1, sizeof(state) + squad->size * sizeof(guard));
    if (own)
        SK_ARENA_NEW(squad->arena, own->scores, sk_landmarks_count(&posts->points));
    squad->state = own;
    return sk_arena_ok(squad->arena, err);
}

static void walk_on(sk_squad *squad, guard *self, int id, double *scores) {
    const sk_posts *posts = squad->role->shared;
    if (self->point == self->first) {
        sk_bandit_scores(&self->bandit, sk_landmarks_count(&posts->points), scores);
        self->first = sk_landmarks_best(&posts->points, sk_agent_place(&squad->team[id]), scores);
        self->point = self->first;
    }
    if (self->point != SK_NONE)
        sk_errand_begin(&self->errand, squad, id, sk_landmark(&posts->points, self->point), "point",
                        self->point);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    const sk_posts *posts = squad->role->shared;
    state *own = squad->state;
    for (int member = 0; member < squad->size; member++) {
        guard *self = &own->guards[member];
        if (sk_errand_advance(&self->errand, squad, squad->members[member])) {
            sk_bandit_reward(&self->bandit, squad->arena, self->point,
                             self->errand.sighted ? SK_POST_SIGHTING : SK_POST_NOTHING);
            self->point = posts->next[self->point];
        }
        if (!self->errand.active && self->point != SK_NONE)
            walk_on(squad, self, squad->members[member], own->scores);
    }
    return true;
}

const sk_strategy sk_search_coverage = {
    .name = "coverage",
    .side = SK_GUARDS,
    .summary = "each guard learns which coverage points pay, and walks the contour of the best",
    .flags = SK_NEEDS_COVERPOINTS,
    .prepare = sk_posts_prepare,
    .start = start,
    .decide = decide,
};
