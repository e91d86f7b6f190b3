/* Carries out orders under path motion, in which agents stop to turn. */
#include "sim/body.h"
#include "sim/engine.h"

/* An agent walks while it faces its waypoint within 5 degrees. */
static const double cos_aligned = 0.99619469809174553 - 1e-12;

static void enter(sk_cell *cell, const sk_mesh *mesh, int32_t triangle) {
    cell->triangle = triangle;
    cell->doubt = INFINITY;
    if (triangle == SK_NONE)
        return;
    sk_point *corners = cell->corners;
    for (int i = 0; i < 3; i++)
        corners[i] = sk_edge_start(mesh, 3 * triangle + i);
    cell->doubt = 1e-14 * (sk_distance_squared(corners[0], corners[1]) +
                           sk_distance_squared(corners[0], corners[2]));
}

static inline bool holds(const sk_cell *cell, sk_point point) {
    const sk_point *corners = cell->corners;
    sk_point a = sk_sub(corners[0], point);
    sk_point b = sk_sub(corners[1], point);
    sk_point c = sk_sub(corners[2], point);
    double least = SK_MIN(sk_cross(a, b), sk_cross(b, c));
    return SK_MIN(least, sk_cross(c, a)) > cell->doubt;
}

void sk_engine_put(const sk_world *world, sk_agent *agent, sk_mover *mover, sk_place place) {
    enter(&mover->floor, world->walk, place.triangle);
    bool one_layer = world->sight == world->walk;
    enter(&mover->eye, world->sight,
          (one_layer ? place : sk_mesh_locate(world->sight, place.at)).triangle);
    agent->position = place.at;
    agent->triangle = place.triangle;
}

/* To a place close by. */
static inline void shift(const sk_world *world, sk_agent *agent, sk_mover *mover, sk_place place) {
    if (place.triangle != mover->floor.triangle)
        enter(&mover->floor, world->walk, place.triangle);
    if (world->sight == world->walk) {
        mover->eye.triangle = place.triangle;
    } else if (!holds(&mover->eye, place.at)) {
        sk_place eye =
            sk_mesh_reach(world->sight, (sk_place){agent->position, mover->eye.triangle}, place.at);
        if (eye.triangle == SK_NONE)
            eye = sk_mesh_locate(world->sight, place.at);
        enter(&mover->eye, world->sight, eye.triangle);
    }
    agent->position = place.at;
    agent->triangle = place.triangle;
}

static inline bool step(const sk_world *world, sk_agent *agent, sk_mover *mover, sk_point to) {
    sk_place place = {to, agent->triangle};
    if (!holds(&mover->floor, to))
        place = sk_mesh_reach(world->walk, sk_agent_place(agent), to);
    if (place.triangle != SK_NONE)
        shift(world, agent, mover, place);
    return place.triangle != SK_NONE;
}

bool sk_engine_step(const sk_world *world, sk_agent *agent, sk_mover *mover, sk_point to) {
    return step(world, agent, mover, to);
}

static void pass_waypoints_reached(sk_agent *agent, sk_mover *mover) {
    int count = (int)mover->path.waypoints.count;
    while (mover->next < count &&
           sk_same(mover->path.waypoints.items[mover->next].at, agent->position))
        mover->next++;
    if (mover->next == count)
        agent->order = SK_ORDER_NONE;
}

bool sk_engine_plan(sk_episode *episode, sk_agent *agent, sk_mover *mover, sk_place goal) {
    agent->goal = goal.at;
    agent->order = SK_ORDER_NONE;
    if (!sk_path_find(episode->finder, sk_agent_place(agent), goal, &mover->path,
                      &episode->failure) ||
        !mover->path.waypoints.count)
        return false;
    agent->order = SK_ORDER_GO;
    mover->next = 0;
    pass_waypoints_reached(agent, mover);
    return true;
}

/* Returns the cosine of the angle that is left. */
static double turn_toward(sk_agent *agent, const sk_gait *gait, sk_point direction) {
    if (sk_dot(agent->facing, direction) >= gait->cos_snap) {
        agent->facing = direction;
        return 1;
    }
    sk_point turn = gait->turn;
    if (sk_cross(agent->facing, direction) < 0)
        turn.y = -turn.y;
    agent->facing = sk_rotate(agent->facing, turn);
    return sk_dot(agent->facing, direction);
}

static void follow_path(const sk_world *world, const sk_gait *gait, sk_agent *agent,
                        sk_mover *mover) {
    sk_place waypoint = mover->path.waypoints.items[mover->next];
    sk_point offset = sk_sub(waypoint.at, agent->position);
    double distance = sk_length(offset);
    sk_point direction = {offset.x / distance, offset.y / distance};
    if (turn_toward(agent, gait, direction) < cos_aligned)
        return;
    sk_point wanted = sk_step(agent->position, direction, gait->stride);
    if (distance <= gait->stride)
        shift(world, agent, mover, waypoint);
    else if (!step(world, agent, mover, wanted)) /* along a wall, rounding put it just inside */
        shift(world, agent, mover,
              sk_mesh_nearest(world->walk, wanted, world->walk->regions[agent->triangle]));
    if (sk_same(agent->position, waypoint.at))
        pass_waypoints_reached(agent, mover);
}

static void turn_and_step(const sk_world *world, const sk_gait *gait, sk_agent *agent,
                          sk_mover *mover) {
    if (turn_toward(agent, gait, mover->aim) < cos_aligned)
        return;
    sk_engine_step(world, agent, mover, sk_step(agent->position, mover->aim, gait->stride));
    agent->order = SK_ORDER_NONE;
}

static void move_along_paths(const sk_world *world, const sk_gait *gait, sk_team *team) {
    for (int id = 0; id < team->count; id++) {
        sk_agent *agent = &team->agents[id];
        sk_mover *mover = &team->movers[id];
        if (agent->order == SK_ORDER_GO)
            follow_path(world, gait, agent, mover);
        else if (agent->order == SK_ORDER_STEP)
            turn_and_step(world, gait, agent, mover);
        else if (agent->order == SK_ORDER_FACE && turn_toward(agent, gait, mover->aim) == 1)
            agent->order = SK_ORDER_NONE;
    }
}

void sk_engine_move(sk_episode *episode) {
    const sk_scenario *scenario = episode->scenario;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        if (scenario->settings.motion == SK_MOTION_PATH)
            move_along_paths(episode->world, &scenario->gait[side], &episode->teams[side]);
        else
            sk_compass_move(episode, scenario->gait[side].stride, &episode->teams[side]);
    }
}
