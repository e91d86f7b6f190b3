/* Where agents start. It depends on no strategy, so comparisons between strategies are paired. */
#include "sim/engine.h"

/* How far in front of a guard a hider starts a chase. */
static const double head_start = 0.2;

/* Draws made before settling for a start that breaks the rule. */
enum { ATTEMPTS = 200 };

/* Puts an agent at its row of `starts`, or else anywhere. It draws alike in both cases, so that
 * placing one agent moves no other. */
static void place(sk_episode *episode, sk_side side, int id, const sk_start *start,
                  sk_random *random) {
    const sk_mesh *walk = episode->world->walk;
    sk_team *team = &episode->teams[side];
    sk_place where = sk_mesh_sample(walk, random);
    double heading = sk_random_between(random, -180, 180);
    if (start) {
        where = sk_mesh_locate(walk, start->at);
        heading = isnan(start->heading) ? heading : start->heading;
    }

    sk_engine_put(episode->world, team, id, where);
    team->agents[id].facing = sk_direction(heading);
}

static void place_guards(sk_episode *episode, const sk_start *const *starts, sk_random *random) {
    for (int id = 0; id < episode->teams[SK_GUARDS].count; id++)
        place(episode, SK_GUARDS, id, starts[id], random);
}

/* False if that is not walkable; the hider is then as near to it as can be. */
static bool place_before_a_guard(sk_episode *episode, int id, sk_random *random) {
    const sk_mesh *walk = episode->world->walk;
    const sk_team *guards = &episode->teams[SK_GUARDS];
    sk_team *hiders = &episode->teams[SK_HIDERS];
    const sk_agent *guard = &guards->agents[sk_random_below(random, guards->count)];
    sk_point wanted = sk_step(guard->position, guard->facing, head_start);
    sk_place where = sk_mesh_nearest(walk, wanted, walk->regions[guard->triangle]);

    sk_engine_put(episode->world, hiders, id, where);
    hiders->agents[id].facing = guard->facing;
    return sk_same(where.at, wanted);
}

static bool in_a_guards_sight(const sk_episode *episode, sk_point point) {
    const sk_team *guards = &episode->teams[SK_GUARDS];
    const sk_body *body = &episode->scenario->body[SK_GUARDS];
    sk_nearby nearby = sk_bins_near(&guards->bins, point, body->range);
    for (const sk_binned *guard; (guard = sk_nearby_next(&nearby));)
        if (sk_body_sees(body, episode->world, sk_team_eye(guards, guard->id),
                         guards->agents[guard->id].facing, point))
            return true;
    return false;
}

static bool place_out_of_sight(sk_episode *episode, int id, sk_random *random) {
    place(episode, SK_HIDERS, id, NULL, random);
    return !in_a_guards_sight(episode, episode->teams[SK_HIDERS].agents[id].position);
}

static void place_hider(sk_episode *episode, int id, const sk_start *start, sk_random *random) {
    if (start) {
        place(episode, SK_HIDERS, id, start, random);
        return;
    }
    bool chase = episode->scenario->settings.rules == SK_RULES_CHASE;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++)
        if (chase ? place_before_a_guard(episode, id, random)
                  : place_out_of_sight(episode, id, random))
            return;
}

/* Each agent's row of `starts`, or NULL. */
static const sk_start **index_starts(sk_episode *episode, sk_side side) {
    const sk_features *features = &episode->world->features;
    int count = episode->teams[side].count;
    const sk_start **starts = sk_alloc((size_t)count, sizeof(const sk_start *), &episode->failure);
    for (size_t i = 0; starts && i < features->starts.count; i++) {
        const sk_start *start = &features->starts.items[i];
        if (start->side == side && start->agent < count)
            starts[start->agent] = start;
    }
    return starts;
}

static void place_teams(sk_episode *episode, const sk_start *const *guard_starts,
                        const sk_start *const *hider_starts) {
    const sk_settings *settings = &episode->scenario->settings;
    uint64_t seed = (uint64_t)settings->seed;
    sk_random guard_random = sk_random_make(seed, (uint64_t)episode->number, "guard starts");
    sk_random hider_random = sk_random_make(seed, (uint64_t)episode->number, "hider starts");
    place_guards(episode, guard_starts, &guard_random);
    int placed = 0;
    /* In a chase, everyone is drawn again until the first hider's place is walkable. */
    if (settings->rules == SK_RULES_CHASE && settings->hiders > 0 && !hider_starts[0]) {
        for (int attempt = 1;
             !place_before_a_guard(episode, 0, &hider_random) && attempt < ATTEMPTS; attempt++)
            place_guards(episode, guard_starts, &guard_random);
        placed = 1;
    }
    sk_team_bin(&episode->teams[SK_GUARDS]);
    for (int id = placed; id < settings->hiders; id++) {
        sk_random own = sk_random_fork(&hider_random, (uint64_t)id);
        place_hider(episode, id, hider_starts[id], &own);
    }
}

bool sk_engine_place(sk_episode *episode) {
    const sk_start **guard_starts = index_starts(episode, SK_GUARDS);
    const sk_start **hider_starts = index_starts(episode, SK_HIDERS);
    bool ok = guard_starts && hider_starts;
    if (ok)
        place_teams(episode, guard_starts, hider_starts);
    free(guard_starts);
    free(hider_starts);
    return ok;
}
