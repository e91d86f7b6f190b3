/* --hide bandit: each hider has its own bandit over the spots, seeded by how hidden each is. It
 * moves to the best of the four spots nearest to its last, and waits there, looking round. */
#include "strategies/medusa/arms.h"
#include "strategies/medusa/errand.h"
#include "strategies/medusa/landmarks.h"

enum { NEAR_SPOTS = 4, SAW_GUARD = -20, WAITED = -10 };

/* The wait is the time that a guard takes to walk this many times its range of sight. */
enum { WAIT_IN_RANGES = 2 };

typedef struct {
    sk_bandit bandit;
    int spot;
    bool fleeing, waiting;
    double leave_at;
} hider;

/* From 0 in the open to 1: how much of a guard's range walls cut off, over the compass. */
static double hiddenness(const sk_squad *squad, sk_point spot) {
    const sk_mesh *sight = squad->world->sight;
    double range = SK_MIN(squad->role->body[SK_GUARDS].cone.range, squad->world->size), open = 0;
    sk_place eye = sk_mesh_nearest(sight, spot, SK_NONE);
    for (int way = 0; way < SK_COMPASS_POINTS; way++)
        open += sk_distance(spot, sk_mesh_cast(sight, eye, sk_step(spot, sk_compass[way], range)));
    return range > 0 ? 1 - open / (SK_COMPASS_POINTS * range) : 1;
}

static void move_on(sk_squad *squad, hider *self, int id) {
    const sk_landmarks *spots = squad->role->shared;
    sk_place from =
        self->spot == SK_NONE ? sk_agent_place(&squad->team[id]) : spots->places.items[self->spot];
    int near[NEAR_SPOTS];
    int count = sk_landmarks_nearest(spots, from, self->spot, NEAR_SPOTS, near);
    double most = -INFINITY;
    for (int i = 0; i < count; i++) {
        double seed = hiddenness(squad, sk_landmark(spots, near[i]));
        double score = sk_bandit_score(&self->bandit, near[i], seed);
        if (score > most) {
            most = score;
            self->spot = near[i];
        }
    }
    self->waiting = false;
    if (count > 0)
        sk_squad_choose(squad, id, sk_landmark(spots, self->spot), "spot", self->spot);
}

static bool start(sk_squad *squad, sk_error *err) {
    hider *hiders;
    if (!SK_ARENA_NEW(squad->arena, hiders, squad->size))
        return sk_fail_memory(err);
    for (int member = 0; member < squad->size; member++)
        hiders[member].spot = SK_NONE;
    squad->state = hiders;
    return true;
}

/* A hider that flees keeps to its choice until it arrives, or it would dither in plain view. */
static void act(sk_squad *squad, hider *self, int id) {
    const sk_agent *agent = &squad->team[id];
    const sk_body *guard = &squad->role->body[SK_GUARDS];
    if (!self->waiting && agent->order == SK_ORDER_NONE) {
        self->waiting = true;
        self->fleeing = false;
        self->leave_at = squad->time + WAIT_IN_RANGES * guard->cone.range / guard->speed;
    }
    bool alarmed = agent->sighting_count > 0 && !self->fleeing;
    if (alarmed || (self->waiting && squad->time >= self->leave_at)) {
        sk_bandit_reward(&self->bandit, squad->arena, self->spot, alarmed ? SAW_GUARD : WAITED);
        self->fleeing = alarmed;
        move_on(squad, self, id);
    } else if (agent->order == SK_ORDER_NONE) {
        sk_look_round(squad, id);
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    for (int member = 0; member < squad->size; member++) {
        hider *self = (hider *)squad->state + member;
        int id = squad->members[member];
        if (squad->team[id].out)
            continue;
        if (squad->tick == 0)
            move_on(squad, self, id);
        else if (self->spot != SK_NONE)
            act(squad, self, id);
    }
    return true;
}

const sk_strategy sk_hide_bandit = {
    .name = "bandit",
    .side = SK_HIDERS,
    .summary = "move among nearby spots, and learn to shun those where guards come",
    .flags = SK_NEEDS_SPOTS,
    .prepare = sk_landmarks_share_spots,
    .start = start,
    .decide = decide,
};
