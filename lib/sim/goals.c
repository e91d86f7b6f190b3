/* The measure reached_unseen: whether every hider that has a goal got within a stride of it before
 * any guard saw it. It is judged here, from what the guards sense, and by no strategy. */
#include "sim/engine.h"

static bool plays_for_its_goal(const sk_scenario *scenario, int hider) {
    for (const sk_brief *brief = scenario->briefs; brief < scenario->briefs + scenario->brief_count;
         brief++)
        for (int i = 0; (brief->strategy->flags & SK_NEEDS_GOALS) && i < brief->size; i++)
            if (brief->members[i] == hider)
                return true;
    return false;
}

static bool is_at(const sk_episode *episode, const sk_agent *hider, sk_point goal) {
    return sk_distance(hider->position, goal) <= episode->scenario->gait[SK_HIDERS].stride &&
           sk_mesh_clear(episode->world->walk, sk_agent_place(hider), goal);
}

void sk_engine_judge_goals(sk_episode *episode) {
    const sk_features *features = &episode->world->features;
    sk_team *hiders = &episode->teams[SK_HIDERS];
    int with_goals = 0;
    int arrived = 0;
    int gone = 0;
    for (size_t i = 0; i < features->goals.count; i++) {
        sk_hider_goal goal = features->goals.items[i];
        if (goal.hider >= hiders->count)
            continue;
        sk_mover *mover = &hiders->movers[goal.hider];
        if (!mover->arrived && episode->contacts[goal.hider].tick < 0 &&
            is_at(episode, &hiders->agents[goal.hider], goal.at)) {
            mover->arrived = true;
            mover->leaving = plays_for_its_goal(episode->scenario, goal.hider);
        }
        with_goals++;
        arrived += mover->arrived;
        gone += mover->leaving;
    }
    if (with_goals > 0)
        episode->measures.reached_unseen = arrived == with_goals;
    if (gone > 0 && gone + episode->measures.caught == hiders->count)
        episode->measures.finished = true;
}

void sk_engine_dismiss(sk_episode *episode) {
    const sk_features *features = &episode->world->features;
    sk_team *hiders = &episode->teams[SK_HIDERS];
    for (size_t i = 0; i < features->goals.count; i++) {
        int id = features->goals.items[i].hider;
        if (id < hiders->count && hiders->movers[id].leaving) {
            hiders->agents[id].out = true;
            hiders->agents[id].order = SK_ORDER_NONE;
        }
    }
}
