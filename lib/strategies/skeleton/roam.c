/* Walking from one uniformly random point to another: `random` guards, who break off to chase what
 * any of them sees, and `stroll`, a hider who takes no notice of guards. */
#include "strategies/common/chase.h"

typedef struct {
    sk_random *streams; /* by member, so that one's walk does not depend on the others' */
    sk_chase chase;
} roamers;

static bool start(sk_squad *squad, sk_error *err) {
    roamers *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->streams, squad->size))
        return sk_fail_memory(err);
    for (int i = 0; i < squad->size; i++)
        state->streams[i] = sk_random_fork(&squad->random, (uint64_t)squad->members[i]);
    if (squad->role->side == SK_GUARDS)
        sk_chase_init(&state->chase, squad);
    squad->state = state;
    return sk_arena_ok(squad->arena, err);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    roamers *state = squad->state;
    if (squad->role->side == SK_GUARDS && sk_chase_decide(&state->chase, squad) == SK_CHASE_ON)
        return true;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        if (agent->order == SK_ORDER_NONE && !agent->out)
            sk_squad_choose(squad, agent->id,
                            sk_mesh_sample(squad->world->walk, &state->streams[i]).at, "point",
                            SK_NONE);
    }
    return true;
}

const sk_strategy sk_search_random = {
    .name = "random",
    .side = SK_GUARDS,
    .summary = "chase on sight, and otherwise walk to random points",
    .start = start,
    .decide = decide,
};

const sk_strategy sk_hide_stroll = {
    .name = "stroll",
    .side = SK_HIDERS,
    .summary = "walk to random points, heedless of guards",
    .start = start,
    .decide = decide,
};
