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
        where = (sk_place){start->at, sk_mesh_locate(walk, start->at).triangle};
        heading = isnan(start->heading) ? heading : start->heading;
    }
    if (side == SK_GUARDS && episode->rest_heading)
        episode->rest_heading[id] = heading;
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
    int32_t region = guard->triangle == SK_NONE ? SK_NONE : walk->regions[guard->triangle];
    sk_place where = sk_mesh_nearest(walk, wanted, region);
    sk_engine_put(episode->world, hiders, id, where);
    hiders->agents[id].facing = guard->facing;
    return sk_same(where.at, wanted);
}

static bool in_a_guards_sight(const sk_episode *episode, sk_point point) {
    const sk_team *guards = &episode->teams[SK_GUARDS];
    sk_nearby nearby = sk_bins_near(&guards->bins, point, episode->scenario->longest_range);
    for (const sk_binned *near; (near = sk_nearby_next(&nearby));) {
        const sk_agent *guard = &guards->agents[near->id];
        const sk_cone *cone = &sk_scenario_body(episode->scenario, SK_GUARDS, near->id)->cone;
        if (sk_notices(&episode->vision, cone, sk_agent_eye(guard), guard->facing, point))
            return true;
    }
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
    const sk_start **starts =
        sk_arena_alloc(&episode->passing, (size_t)count, sizeof(const sk_start *));
    for (size_t i = 0; starts && i < features->starts.count; i++) {
        const sk_start *start = &features->starts.items[i];
        if (start->side == side && start->agent < count)
            starts[start->agent] = start;
    }
    return starts;
}

/* A team whose starts are NULL is left as it is. */
static void place_teams(sk_episode *episode, const sk_start *const *guard_starts,
                        const sk_start *const *hider_starts) {
    const sk_settings *settings = &episode->scenario->settings;
    uint64_t number = (uint64_t)episode->number;
    sk_random guard_random = sk_random_make(settings->seed, number, "guard starts");
    sk_random hider_random = sk_random_make(settings->seed, number, "hider starts");
    if (guard_starts)
        place_guards(episode, guard_starts, &guard_random);
    int placed = 0;
    /* In a chase, everyone is drawn again until the first hider's place is walkable. */
    if (guard_starts && hider_starts && settings->rules == SK_RULES_CHASE && settings->hiders > 0 &&
        !hider_starts[0]) {
        for (int attempt = 1;
             !place_before_a_guard(episode, 0, &hider_random) && attempt < ATTEMPTS; attempt++)
            place_guards(episode, guard_starts, &guard_random);
        placed = 1;
    }
    sk_team_bin(&episode->teams[SK_GUARDS]);
    for (int door = 0; door < episode->vision.closed.count; door++)
        episode->closed[door] = false; /* a hider's own start may open it */
    for (int id = placed; hider_starts && id < settings->hiders; id++) {
        sk_random own = sk_random_fork(&hider_random, (uint64_t)id);
        place_hider(episode, id, hider_starts[id], &own);
    }
}

bool sk_engine_place(sk_episode *episode, bool guards, bool hiders) {
    const sk_start **guard_starts = guards ? index_starts(episode, SK_GUARDS) : NULL;
    const sk_start **hider_starts = hiders ? index_starts(episode, SK_HIDERS) : NULL;
    if (episode->failure.status != SK_OK || !sk_arena_ok(&episode->passing, &episode->failure))
        return false;
    sk_team *team = &episode->teams[SK_HIDERS];
    for (int id = 0; id < team->count; id++)
        team->agents[id].out = true;
    place_teams(episode, guard_starts, hider_starts);
    for (int id = 0; hiders && id < team->count; id++)
        team->agents[id].out = false;
    return true;
}
