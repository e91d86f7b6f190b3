/* Agents that a person or a game steers, instead of a strategy. */
#include "sim/engine.h"

sk_squad *sk_episode_take_over(sk_episode *episode, sk_side side, int id) {
    static const sk_strategy by_hand = {.name = "hand"};
    const sk_scenario *scenario = episode->scenario;
    sk_team *team = &episode->teams[side];
    if (id < 0 || id >= team->count || team->agents[id].camera)
        return NULL;
    if (!team->agents[id].steered)
        team->agents[id].order = SK_ORDER_NONE;
    team->agents[id].steered = true;
    episode->hand_roles[side] = (sk_role){.strategy = &by_hand,
                                          .scenario = (sk_scenario *)scenario,
                                          .world = episode->world,
                                          .settings = &scenario->settings,
                                          .side = side,
                                          .body = scenario->keenest,
                                          .team_size = team->count,
                                          .size = 1,
                                          .members = &team->agents[id].id};
    episode->hands[side] = sk_engine_squad(episode, &episode->hand_roles[side]);
    return &episode->hands[side];
}

void sk_episode_hand_back(sk_episode *episode, sk_side side, int id) {
    sk_agent *agent = &episode->teams[side].agents[id];
    if (agent->steered) {
        agent->order = SK_ORDER_NONE;
        agent->steered = agent->running = false;
        agent->hand_backs += episode->tick > 0;
    }
}

bool sk_episode_send(sk_episode *episode, sk_side side, int id, sk_point goal) {
    const sk_team *team = &episode->teams[side];
    if (id < 0 || id >= team->count || team->agents[id].out || team->agents[id].camera ||
        !sk_point_in_limits(goal))
        return false;
    double length = INFINITY;
    sk_finder_bar(episode->finder, sk_engine_locks(episode, side, id));
    sk_path_length(episode->finder, sk_agent_place(&team->agents[id]),
                   sk_mesh_nearest(episode->world->walk, goal, SK_NONE), &length,
                   &episode->failure);
    sk_finder_bar(episode->finder, (sk_barrier){0});
    return length < INFINITY && sk_squad_go(sk_episode_take_over(episode, side, id), id, goal);
}

sk_squad *sk_episode_squad(sk_episode *episode, int role) {
    return &episode->squads[role];
}

bool sk_episode_place(sk_episode *episode, sk_side side, int id, sk_point position,
                      double heading) {
    if (!sk_point_in_limits(position) || !isfinite(heading) ||
        !sk_episode_take_over(episode, side, id))
        return false;
    sk_agent *agent = &episode->teams[side].agents[id];
    if (agent->out)
        return false;
    if (side == SK_HIDERS && episode->heard && !sk_same(agent->position, position))
        sk_engine_footstep(episode, id, position);
    sk_engine_put(episode->world, &episode->teams[side], id,
                  sk_mesh_nearest(episode->world->walk, position, SK_NONE));
    agent->facing = sk_direction(heading);
    agent->order = SK_ORDER_NONE;
    return true;
}
