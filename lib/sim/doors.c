/* Doors in play: which are open, and which are locked to whom. */
#include "sim/engine.h"

#include <string.h>

static const sk_scenery *scenery_of(const sk_episode *episode) {
    return &episode->world->features.scenery;
}

static bool *locks_of(const sk_episode *episode, int hider) {
    return episode->locked + (size_t)hider * scenery_of(episode)->doors.count;
}

static bool read_open(void *state, float *values) {
    const sk_episode *episode = state;
    for (size_t door = 0; door < scenery_of(episode)->doors.count; door++)
        values[door] = !episode->closed[door];
    return true;
}

static void lock_for_all(sk_episode *episode, size_t door, bool locked) {
    episode->has_locks |= locked;
    for (int hider = 0; hider < episode->teams[SK_HIDERS].count; hider++)
        locks_of(episode, hider)[door] = locked;
}

void sk_engine_reset_doors(sk_episode *episode) {
    const sk_scenery *scenery = scenery_of(episode);
    episode->has_locks = false;
    for (size_t door = 0; door < scenery->doors.count; door++) {
        episode->bolts[door] = 0;
        lock_for_all(episode, door, scenery->doors.items[door].key != NULL);
    }
    if (scenery->doors.count)
        sk_episode_show(episode, (sk_overlay){.name = "open",
                                              .on = SK_ON_DOORS,
                                              .count = (int)scenery->doors.count,
                                              .read = read_open,
                                              .state = episode});
}

void sk_episode_lock(sk_episode *episode, int door, bool locked) {
    episode->bolts[door] = locked ? 1 : -1;
    lock_for_all(episode, (size_t)door, locked);
}

void sk_engine_give_key(sk_episode *episode, int hider, const char *key) {
    const sk_scenery *scenery = scenery_of(episode);
    for (size_t door = 0; door < scenery->doors.count; door++)
        if (!episode->bolts[door] && scenery->doors.items[door].key &&
            strcmp(scenery->doors.items[door].key, key) == 0)
            locks_of(episode, hider)[door] = false;
}

sk_barrier sk_engine_locks(const sk_episode *episode, sk_side side, int id) {
    const sk_scenery *scenery = scenery_of(episode);
    if (side == SK_GUARDS || !episode->has_locks)
        return (sk_barrier){0};
    return (sk_barrier){scenery->doors.items, locks_of(episode, id), (int)scenery->doors.count};
}

/* Opens the doors that an agent reaches, and returns how far it can go before it may reach one. */
static double open_near(sk_episode *episode, sk_side side, const sk_agent *agent) {
    double reach = episode->scenario->settings.door_reach, leeway = INFINITY;
    sk_point at = agent->position;
    for (size_t index = 0; index < scenery_of(episode)->doors.count; index++) {
        const sk_door *door = &scenery_of(episode)->doors.items[index];
        sk_point below = sk_sub(door->box.min, at), above = sk_sub(at, door->box.max);
        double gap = SK_MAX(SK_MAX(below.x, below.y), SK_MAX(above.x, above.y)) - 1.001 * reach;
        leeway = SK_MIN(leeway, gap);
        if (gap <= 0 && (side == SK_GUARDS || !locks_of(episode, agent->id)[index]) &&
            sk_distance_squared(at, sk_segment_nearest(door->a, door->b, at)) <= reach * reach)
            episode->closed[index] = false;
    }
    return SK_MAX(leeway, 0);
}

void sk_engine_open_doors(sk_episode *episode) {
    memset(episode->closed, true, scenery_of(episode)->doors.count * sizeof(bool));
    sk_circle *doorless = episode->doorless;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_team *team = &episode->teams[side];
        for (const sk_agent *agent = team->agents; agent < team->agents + team->count;
             agent++, doorless++)
            if (!agent->out && !agent->camera &&
                sk_distance_squared(agent->position, doorless->centre) >=
                    doorless->radius * doorless->radius)
                *doorless = (sk_circle){agent->position, open_near(episode, side, agent)};
    }
}

/* Paths go round locks. This is for single steps, and for a door locked after a path was found. */
void sk_engine_hold_at_locks(sk_episode *episode) {
    sk_team *hiders = &episode->teams[SK_HIDERS];
    for (int id = 0; id < hiders->count; id++) {
        sk_barrier locks = sk_engine_locks(episode, SK_HIDERS, id);
        if (!sk_barrier_stops(&locks, episode->were[id].position, hiders->agents[id].position))
            continue;
        sk_engine_put(episode->world, hiders, id, sk_agent_place(&episode->were[id]));
        hiders->agents[id].order = SK_ORDER_NONE;
    }
}
