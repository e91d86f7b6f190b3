/* Missions. A hider does a stop by standing within a stride of it for the stop's wait. That is
 * judged here, from where it is and what the guards sense, and by no strategy. */
#include "sim/engine.h"

void sk_engine_reset_missions(sk_episode *episode) {
    const sk_features *features = &episode->world->features;
    episode->missions.count = 0;
    for (size_t i = 0; i < features->stops.count;) {
        sk_mission mission = {.hider = features->stops.items[i].hider, .waiting_since = -1};
        mission.stops = sk_features_mission(features, mission.hider, &mission.count);
        if (mission.hider < episode->teams[SK_HIDERS].count)
            (void)SK_PUSH(&episode->missions, &episode->failure, mission);
        i += (size_t)mission.count;
    }
}

static bool plays_for_its_mission(const sk_scenario *scenario, int hider) {
    for (const sk_role *role = scenario->roles; role < scenario->roles + scenario->role_count;
         role++)
        for (int i = 0; (role->strategy->flags & SK_NEEDS_GOALS) && i < role->size; i++)
            if (role->members[i] == hider)
                return true;
    return false;
}

/* A person cannot stop within a stride of a point, so under --rules catch they have --reach. */
static bool is_at(const sk_episode *episode, const sk_agent *hider, sk_point stop) {
    const sk_settings *settings = &episode->scenario->settings;
    double near = sk_scenario_body(episode->scenario, SK_HIDERS, hider->id)->strides[0];
    if (hider->steered && settings->rules == SK_RULES_CATCH)
        near = SK_MAX(near, settings->reach);
    if (hider->out || sk_distance(hider->position, stop) > near)
        return false;
    sk_barrier locks = sk_engine_locks(episode, SK_HIDERS, hider->id);
    return sk_mesh_clear(episode->world->walk, sk_agent_place(hider), stop) &&
           !sk_barrier_stops(&locks, hider->position, stop);
}

/* False if it has yet to be done. */
static bool do_stop(sk_episode *episode, sk_mission *mission) {
    const sk_scenario *scenario = episode->scenario;
    const sk_stop *stop = &mission->stops[mission->done];
    if (!is_at(episode, &episode->teams[SK_HIDERS].agents[mission->hider], stop->at)) {
        mission->waiting_since = -1;
        return false;
    }
    if (mission->waiting_since < 0)
        mission->waiting_since = episode->tick;
    if (stop->wait > 0 &&
        episode->tick - mission->waiting_since < sk_settings_ticks(&scenario->settings, stop->wait))
        return false;
    if (scenario->stealthy)
        sk_engine_record(episode, (sk_event){.kind = SK_EVENT_REACHED,
                                             .side = SK_HIDERS,
                                             .agent = mission->hider,
                                             .target = mission->done,
                                             .place = stop->at,
                                             .text = stop->name});
    if (stop->key)
        sk_engine_give_key(episode, mission->hider, stop->key);
    mission->waiting_since = -1;
    episode->score.stops_reached++;
    if (++mission->done < mission->count)
        return true;
    mission->unseen = episode->contacts[mission->hider].tick < 0;
    mission->leaving = scenario->settings.rules == SK_RULES_CATCH ||
                       (mission->unseen && plays_for_its_mission(scenario, mission->hider));
    return true;
}

void sk_engine_judge_missions(sk_episode *episode) {
    size_t unseen = 0;
    int gone = 0;
    for (size_t i = 0; i < episode->missions.count; i++) {
        sk_mission *mission = &episode->missions.items[i];
        while (mission->done < mission->count && do_stop(episode, mission))
            continue;
        unseen += mission->unseen;
        gone += mission->leaving;
    }
    if (episode->missions.count)
        episode->score.reached_unseen = unseen == episode->missions.count;
    if (gone > 0 && gone + episode->score.caught == episode->teams[SK_HIDERS].count)
        episode->score.finished = true;
}

void sk_engine_dismiss(sk_episode *episode) {
    for (size_t i = 0; i < episode->missions.count; i++) {
        sk_agent *hider = &episode->teams[SK_HIDERS].agents[episode->missions.items[i].hider];
        if (episode->missions.items[i].leaving) {
            hider->out = true;
            hider->order = SK_ORDER_NONE;
        }
    }
}
