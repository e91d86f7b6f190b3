/* Carries out orders under path motion, in which agents stop to turn. */
#include "geom/predicates.h"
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

static void note_place(const sk_world *world, sk_agent *agent, sk_footing footing, sk_point point) {
    agent->position = point;
    agent->triangle = footing.floor->triangle;
    agent->eye_triangle = world->sight == world->walk ? agent->triangle : footing.eye->triangle;
}

void sk_engine_put(const sk_world *world, sk_team *team, int id, sk_place place) {
    sk_footing footing = sk_team_footing(team, id);
    enter(footing.floor, world->walk, place.triangle);
    if (world->sight != world->walk)
        enter(footing.eye, world->sight, sk_mesh_locate(world->sight, place.at).triangle);
    note_place(world, &team->agents[id], footing, place.at);
}

/* The side of its triangle that a point is beyond, exactly; SK_NONE if the triangle holds it. */
static int side_passed(const sk_cell *cell, sk_point point) {
    for (int side = 0; side < 3; side++) {
        sk_point from = cell->corners[side];
        sk_point to = cell->corners[side == 2 ? 0 : side + 1];
        /* Agents often walk along a wall that follows an axis, and then this spares the exact sums.
         */
        bool in_line = (from.x == to.x && to.x == point.x) || (from.y == to.y && to.y == point.y);
        if (!in_line && sk_orient(from, to, point) < 0)
            return side;
    }
    return SK_NONE;
}

/* Moves a cell on to a point that is known to be a straight walk away, or else all but so. False if
 * a few hops do not find it, as when rounding has put it in a wall. */
static bool track(sk_cell *cell, const sk_mesh *mesh, sk_point point) {
    for (int hops = 0; hops < 4 && cell->triangle != SK_NONE; hops++) {
        int side = side_passed(cell, point);
        if (side == SK_NONE)
            return true;
        int32_t across = mesh->edges[3 * cell->triangle + side].across;
        if (across == SK_NONE)
            return false;
        enter(cell, mesh, across / 3);
        if (sk_cell_holds(cell, point))
            return true;
    }
    return false;
}

/* To a point that the footing's floor already holds. */
static inline void shift(const sk_world *world, sk_agent *agent, sk_footing footing,
                         sk_point point) {
    if (world->sight != world->walk && !sk_cell_holds(footing.eye, point) &&
        !track(footing.eye, world->sight, point))
        enter(footing.eye, world->sight, sk_mesh_locate(world->sight, point).triangle);
    note_place(world, agent, footing, point);
}

bool sk_engine_step(const sk_world *world, sk_agent *agent, sk_footing footing, sk_point to) {
    if (!sk_cell_holds(footing.floor, to)) {
        int32_t triangle = sk_mesh_reach(world->walk, sk_agent_place(agent), to).triangle;
        if (triangle == SK_NONE)
            return false;
        enter(footing.floor, world->walk, triangle);
    }
    shift(world, agent, footing, to);
    return true;
}

/* Done after a move and not before the next, so that nothing waits for the root and the division.
 */
static inline void set_course(const sk_agent *agent, sk_mover *mover) {
    sk_point offset = sk_sub(mover->path.waypoints.items[mover->next].at, agent->position);
    mover->distance = sk_length(offset);
    mover->course = (sk_point){offset.x / mover->distance, offset.y / mover->distance};
}

static void pass_waypoints_reached(sk_agent *agent, sk_mover *mover) {
    int count = (int)mover->path.waypoints.count;
    while (mover->next < count &&
           sk_same(mover->path.waypoints.items[mover->next].at, agent->position))
        mover->next++;
    if (mover->next == count)
        agent->order = SK_ORDER_NONE;
    else
        set_course(agent, mover);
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
static inline double turn_toward(sk_agent *agent, const sk_gait *gait, sk_point direction) {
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
                        sk_mover *mover, sk_footing footing) {
    double distance = mover->distance;
    sk_point direction = mover->course;
    if (turn_toward(agent, gait, direction) < cos_aligned)
        return;
    sk_place place = {sk_step(agent->position, direction, gait->stride), SK_NONE};
    if (distance > 2 * gait->stride && sk_footing_holds(world, footing, place.at)) {
        agent->position = place.at;
        set_course(agent, mover);
        return;
    }
    if (distance <= gait->stride)
        place = mover->path.waypoints.items[mover->next];
    else if (!sk_cell_holds(footing.floor, place.at) &&
             !track(footing.floor, world->walk, place.at))
        place = sk_mesh_nearest(world->walk, place.at, world->walk->regions[agent->triangle]);
    if (place.triangle != SK_NONE)
        enter(footing.floor, world->walk, place.triangle);
    shift(world, agent, footing, place.at);
    pass_waypoints_reached(agent, mover);
}

static void turn_and_step(const sk_world *world, const sk_gait *gait, sk_agent *agent,
                          sk_footing footing) {
    if (turn_toward(agent, gait, agent->aim) < cos_aligned)
        return;
    sk_engine_step(world, agent, footing, sk_step(agent->position, agent->aim, gait->stride));
    agent->order = SK_ORDER_NONE;
}

static void move_along_paths(const sk_world *world, const sk_gait *gait, sk_team *team) {
    for (int id = 0; id < team->count; id++) {
        sk_agent *agent = &team->agents[id];
        if (agent->order == SK_ORDER_GO)
            follow_path(world, gait, agent, &team->movers[id], sk_team_footing(team, id));
        else if (agent->order == SK_ORDER_STEP)
            turn_and_step(world, gait, agent, sk_team_footing(team, id));
        else if (agent->order == SK_ORDER_FACE && turn_toward(agent, gait, agent->aim) == 1)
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
