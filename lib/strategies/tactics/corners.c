/* lurker and runner: two hiders that take no notice of spots, and know nothing of the guards but
 * whether they are seen. They are simple, and show up guards that expect too much of a hider. */
#include "sim/strategy.h"

enum { TRIES = 64, LAP = 3 };

typedef struct {
    sk_point corners[LAP];
    int next;
} lap;

/* A corner of a room that the agent can get to; its own place if that many tries find none. */
static sk_point draw_corner(sk_squad *squad, const sk_agent *agent) {
    const sk_mesh *walk = squad->world->walk;
    for (int tries = 0; tries < TRIES; tries++) {
        int32_t corner = sk_random_below(&squad->random, walk->corner_count);
        sk_place place = sk_mesh_corner(walk, corner);
        if (walk->corners[corner].bend == SK_CONVEX &&
            walk->regions[place.triangle] == walk->regions[agent->triangle] &&
            sk_squad_may_reach(squad, agent->id, place))
            return place.at;
    }
    return agent->position;
}

static bool lurk(sk_squad *squad, sk_error *err) {
    (void)err;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        if (!agent->out && agent->order == SK_ORDER_NONE && (agent->seen || squad->tick == 0))
            sk_squad_choose(squad, agent->id, draw_corner(squad, agent), "corner", SK_NONE);
    }
    return true;
}

static bool lay_laps(sk_squad *squad, sk_error *err) {
    lap *laps;
    if (!SK_ARENA_NEW(squad->arena, laps, squad->size))
        return sk_fail_memory(err);
    for (int i = 0; i < squad->size; i++)
        for (int k = 0; k < LAP; k++)
            laps[i].corners[k] = draw_corner(squad, &squad->team[squad->members[i]]);
    squad->state = laps;
    return true;
}

static bool run(sk_squad *squad, sk_error *err) {
    (void)err;
    lap *laps = squad->state;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        if (agent->out || agent->order != SK_ORDER_NONE)
            continue;
        laps[i].next = (laps[i].next + 1) % LAP;
        sk_squad_go(squad, agent->id, laps[i].corners[laps[i].next]);
    }
    return true;
}

const sk_strategy sk_hide_lurker = {
    .name = "lurker",
    .side = SK_HIDERS,
    .summary = "rest in a corner of a room, and when seen there run to another",
    .decide = lurk,
};

const sk_strategy sk_hide_runner = {
    .name = "runner",
    .side = SK_HIDERS,
    .summary = "run between three corners of rooms, for ever",
    .start = lay_laps,
    .decide = run,
};
