/* Hearing. Sound goes by the shortest walk, through doors, whether they are open or not. */
#include "sim/engine.h"

void sk_engine_footstep(sk_episode *episode, int hider, sk_point at) {
    const sk_zone *zone = sk_vision_zone(&episode->vision, at);
    (void)SK_PUSH(&episode->noises, &episode->failure,
                  (sk_noise){at, zone ? zone->loudness : 1, hider});
}

void sk_engine_note_footsteps(sk_episode *episode) {
    const sk_team *hiders = &episode->teams[SK_HIDERS];
    for (int id = 0; id < hiders->count; id++)
        if (!sk_same(hiders->agents[id].position, episode->were[id].position))
            sk_engine_footstep(episode, id, hiders->agents[id].position);
}

bool sk_episode_make_noise(sk_episode *episode, sk_point place, double loudness, sk_error *err) {
    if (!sk_point_in_limits(place) || !(loudness >= 0))
        return sk_fail(err, "a noise needs a finite place, and a loudness of 0 or more");
    return !episode->heard || SK_PUSH(&episode->noises, err, (sk_noise){place, loudness, SK_NONE});
}

static sk_heard nearest_heard(sk_episode *episode, const sk_agent *guard, double hearing) {
    const sk_mesh *walk = episode->world->walk;
    sk_heard nearest = {.distance = INFINITY};
    if (!(hearing > 0) || !episode->noises.count)
        return nearest;
    sk_place ear = guard->triangle == SK_NONE ? sk_mesh_nearest(walk, guard->position, SK_NONE)
                                              : sk_agent_place(guard);
    for (size_t i = 0; i < episode->noises.count; i++) {
        const sk_noise *noise = &episode->noises.items[i];
        double range = hearing * noise->loudness, distance = INFINITY;
        if (!(range > 0) || sk_distance_squared(ear.at, noise->at) > range * range)
            continue;
        sk_path_length(episode->finder, ear, sk_mesh_nearest(walk, noise->at, SK_NONE), &distance,
                       &episode->failure);
        if (distance <= range && distance < nearest.distance)
            nearest = (sk_heard){*noise, distance};
    }
    return nearest;
}

void sk_engine_listen(sk_episode *episode) {
    sk_team *guards = &episode->teams[SK_GUARDS];
    for (sk_agent *guard = guards->agents; guard < guards->agents + guards->count; guard++) {
        sk_heard now = nearest_heard(
            episode, guard, sk_scenario_body(episode->scenario, SK_GUARDS, guard->id)->hearing);
        bool goes_on = guard->hears && now.noise.hider != SK_NONE &&
                       now.noise.hider == episode->heard[guard->id].noise.hider;
        guard->hears = now.distance < INFINITY;
        episode->heard[guard->id] = now;
        if (guard->hears && !goes_on)
            sk_engine_record(episode, (sk_event){.kind = SK_EVENT_HEARD,
                                                 .side = SK_GUARDS,
                                                 .agent = guard->id,
                                                 .target = now.noise.hider,
                                                 .place = now.noise.at});
    }
    episode->noises.count = 0;
}
