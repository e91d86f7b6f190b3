/* farthest, restless and random: the three hiders of Al Enezi and Verbrugge 2021. Each runs to a
 * hiding spot when it is seen. The first two know where the guards are. */
#include "strategies/skeleton/choose.h"

#include <string.h>

static const double least_wait = 5;
static const double most_wait = 20;

typedef struct {
    bool restless, at_random;
} temperament;

typedef struct {
    sk_random random;
    int spot;          /* the last that it was sent to */
    double leave_time; /* NaN unless it is waiting */
} hider;

typedef struct {
    hider *hiders; /* by member */
    double *sums, *distances;
    int *open; /* room for a list of spots */
    int64_t summed_tick;
} hideout;

static bool prepare(sk_role *role, sk_error *err) {
    return role->settings->rules != SK_RULES_ELIMINATE ||
           sk_scenario_warn(
               role->scenario, err,
               "--hide farthest moves only once it is seen, so under --rules eliminate "
               "it stands still: try --hide restless or stroll");
}

static bool start(sk_squad *squad, sk_error *err) {
    size_t spots = squad->world->features.spots.count;
    hideout *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->hiders, squad->size) ||
        !SK_ARENA_NEW(squad->arena, state->sums, spots) ||
        !SK_ARENA_NEW(squad->arena, state->open, spots) ||
        !SK_ARENA_NEW(squad->arena, state->distances, spots))
        return sk_fail_memory(err);
    for (int i = 0; i < squad->size; i++)
        state->hiders[i] =
            (hider){sk_random_fork(&squad->random, (uint64_t)squad->members[i]), SK_NONE, NAN};
    state->summed_tick = -1;
    squad->state = state;
    return true;
}

/* Each spot's sum of path distances to the guards that can reach it. */
static const double *distance_sums(sk_squad *squad) {
    hideout *state = squad->state;
    if (state->summed_tick == squad->tick)
        return state->sums;
    state->summed_tick = squad->tick;
    size_t spots = squad->world->features.spots.count;
    memset(state->sums, 0, spots * sizeof *state->sums);
    int count;
    const sk_agent *guards = sk_squad_opponents(squad, &count);
    for (int id = 0; id < count; id++) {
        sk_squad_spot_distances(squad, guards[id].position, state->distances);
        for (size_t i = 0; i < spots; i++)
            state->sums[i] += state->distances[i] < INFINITY ? state->distances[i] : 0;
    }
    return state->sums;
}

/* Locks aside. */
static bool open_to(sk_squad *squad, const sk_agent *agent, const hider *self, int spot) {
    const sk_world *world = squad->world;
    sk_place place = world->spot_places[spot];
    return spot != self->spot && !sk_same(place.at, agent->position) &&
           world->walk->regions[place.triangle] == world->walk->regions[agent->triangle];
}

static int farthest_spot(sk_squad *squad, const sk_agent *agent, const hider *self) {
    const double *sums = distance_sums(squad);
    double tie = SK_TIE * squad->world->size;
    int best = SK_NONE;
    for (int spot = 0; spot < (int)squad->world->features.spots.count; spot++)
        if ((best == SK_NONE || sums[spot] > sums[best] + tie) &&
            open_to(squad, agent, self, spot) &&
            sk_squad_may_reach(squad, agent->id, squad->world->spot_places[spot]))
            best = spot;
    return best;
}

/* A spot that is a straight walk from the one before is on the same side of the locks. */
static int random_spot(sk_squad *squad, const sk_agent *agent, hider *self) {
    int *open = ((hideout *)squad->state)->open, count = 0;
    sk_barrier locks = sk_squad_locks(squad, agent->id);
    sk_place before = sk_agent_place(agent);
    bool reached = true;
    for (int spot = 0; spot < (int)squad->world->features.spots.count; spot++) {
        if (!open_to(squad, agent, self, spot))
            continue;
        sk_place place = squad->world->spot_places[spot];
        if (locks.count && (sk_barrier_stops(&locks, before.at, place.at) ||
                            !sk_mesh_clear(squad->world->walk, before, place.at)))
            reached = sk_squad_may_reach(squad, agent->id, place);
        before = place;
        if (reached)
            open[count++] = spot;
    }
    return count ? open[sk_random_below(&self->random, count)] : SK_NONE;
}

static void act(sk_squad *squad, const sk_agent *agent, hider *self) {
    const temperament *kind = squad->role->strategy->context;
    if (!agent->seen && kind->restless && isnan(self->leave_time))
        self->leave_time = squad->time + sk_random_between(&self->random, least_wait, most_wait);
    if (!agent->seen && !(squad->time >= self->leave_time))
        return;
    self->leave_time = NAN;
    int spot =
        kind->at_random ? random_spot(squad, agent, self) : farthest_spot(squad, agent, self);
    if (spot == SK_NONE)
        return;
    self->spot = spot;
    sk_squad_choose(squad, agent->id, squad->world->spot_places[spot].at, "spot", spot);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    hideout *state = squad->state;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        if (agent->order == SK_ORDER_NONE && !agent->out)
            act(squad, agent, &state->hiders[i]);
    }
    return true;
}

const sk_strategy sk_hide_farthest = {
    .name = "farthest",
    .side = SK_HIDERS,
    .summary = "when seen, run to the spot farthest from the guards",
    .flags = SK_NEEDS_SPOTS | SK_KNOWS_OPPONENTS,
    .context = &(const temperament){.restless = false},
    .prepare = prepare,
    .start = start,
    .decide = decide,
};

const sk_strategy sk_hide_restless = {
    .name = "restless",
    .side = SK_HIDERS,
    .summary = "as farthest, and also move on after 5 to 20 s",
    .flags = SK_NEEDS_SPOTS | SK_KNOWS_OPPONENTS,
    .context = &(const temperament){.restless = true},
    .start = start,
    .decide = decide,
};

const sk_strategy sk_hide_random = {
    .name = "random",
    .side = SK_HIDERS,
    .summary = "as restless, to a random spot",
    .flags = SK_NEEDS_SPOTS,
    .context = &(const temperament){.restless = true, .at_random = true},
    .start = start,
    .decide = decide,
};
