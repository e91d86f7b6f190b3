/* Carries out orders under path motion, in which agents stop to turn. */
#include "geom/predicates.h"
#include "sim/engine.h"

#include <string.h>

/* An agent walks while it faces its waypoint within 5 degrees. */
static const double cos_aligned = 0.99619469809174553 - 1e-12;

static void enter(sk_triangle *copy, const sk_mesh *mesh, int32_t triangle) {
    copy->triangle = triangle;
    copy->doubt = INFINITY;
    if (triangle == SK_NONE)
        return;
    sk_point *corners = copy->corners;
    for (int i = 0; i < 3; i++)
        corners[i] = sk_edge_start(mesh, 3 * triangle + i);
    copy->doubt = 1e-14 * (sk_distance_squared(corners[0], corners[1]) +
                           sk_distance_squared(corners[0], corners[2]));
}

static void note_place(const sk_world *world, sk_agent *agent, sk_triangles held, sk_point point) {
    agent->position = point;
    agent->triangle = held.floor->triangle;
    agent->eye_triangle = world->sight == world->walk ? agent->triangle : held.eye->triangle;
}

void sk_engine_put(const sk_world *world, sk_team *team, int id, sk_place place) {
    sk_triangles held = sk_team_triangles(team, id);
    enter(held.floor, world->walk, place.triangle);
    if (world->sight != world->walk)
        enter(held.eye, world->sight, sk_mesh_locate(world->sight, place.at).triangle);
    note_place(world, &team->agents[id], held, place.at);
}

/* The side of its triangle that a point is beyond, exactly; SK_NONE if the triangle holds it. */
static inline int side_passed(const sk_triangle *copy, sk_point point) {
#pragma GCC unroll 3
    for (int side = 0; side < 3; side++)
        if (sk_orient(point, copy->corners[side], copy->corners[(side + 1) % 3]) < 0)
            return side;
    return SK_NONE;
}

/* Moves a copy on to a point that is known to be a straight walk away, or else all but so. False if
 * a few hops do not find it, as when rounding has put it in a wall. */
static bool track(sk_triangle *copy, const sk_mesh *mesh, sk_point point) {
    for (int hops = 0; hops < 5 && copy->triangle != SK_NONE; hops++) {
        int side = side_passed(copy, point);
        if (side == SK_NONE)
            return true;
        int32_t across = mesh->edges[3 * copy->triangle + side].across;
        if (across == SK_NONE)
            return false;
        enter(copy, mesh, across / 3);
    }
    return false;
}

/* To a point that the floor triangle already holds. */
static inline void shift(const sk_world *world, sk_agent *agent, sk_triangles held,
                         sk_point point) {
    if (world->sight != world->walk && !sk_triangle_holds(held.eye, point) &&
        !track(held.eye, world->sight, point))
        enter(held.eye, world->sight, sk_mesh_locate(world->sight, point).triangle);
    note_place(world, agent, held, point);
}

bool sk_engine_step(const sk_world *world, sk_agent *agent, sk_triangles held, sk_point to) {
    if (!sk_triangle_holds(held.floor, to)) {
        int32_t triangle = sk_mesh_reach(world->walk, sk_agent_place(agent), to).triangle;
        if (triangle == SK_NONE)
            return false;
        enter(held.floor, world->walk, triangle);
    }
    shift(world, agent, held, to);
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
static inline double turn_toward(sk_agent *agent, const sk_body *body, sk_point direction) {
    if (sk_dot(agent->facing, direction) >= body->cos_snap) {
        agent->facing = direction;
        return 1;
    }
    sk_point turn = body->tick_turn;
    if (sk_cross(agent->facing, direction) < 0)
        turn.y = -turn.y;
    agent->facing = sk_rotate(agent->facing, turn);
    return sk_dot(agent->facing, direction);
}

static void follow_path(const sk_world *world, const sk_body *body, sk_agent *agent,
                        sk_mover *mover, sk_triangles held) {
    double stride = body->strides[agent->running], distance = mover->distance;
    sk_point direction = mover->course;
    if (turn_toward(agent, body, direction) < cos_aligned)
        return;
    sk_place place = {sk_step(agent->position, direction, stride), SK_NONE};
    if (distance <= stride)
        place = mover->path.waypoints.items[mover->next];
    else if (!sk_triangle_holds(held.floor, place.at) && !track(held.floor, world->walk, place.at))
        place = sk_mesh_nearest(world->walk, place.at, world->walk->regions[agent->triangle]);
    if (place.triangle != SK_NONE)
        enter(held.floor, world->walk, place.triangle);
    shift(world, agent, held, place.at);
    if (distance > 2 * stride)
        set_course(agent, mover);
    else
        pass_waypoints_reached(agent, mover);
}

static void turn_and_step(const sk_world *world, const sk_body *body, sk_agent *agent,
                          sk_triangles held) {
    if (turn_toward(agent, body, agent->aim) < cos_aligned)
        return;
    sk_engine_step(world, agent, held,
                   sk_step(agent->position, agent->aim, body->strides[agent->running]));
    agent->order = SK_ORDER_NONE;
}

static void move_along_paths(sk_episode *episode, sk_side side) {
    const sk_world *world = episode->world;
    sk_team *team = &episode->teams[side];
    const sk_body *body = sk_scenario_body(episode->scenario, side, 0);
    bool own_bodies = episode->scenario->bodies[side];
    for (int id = 0; id < team->count; id++, body += own_bodies) {
        sk_agent *agent = &team->agents[id];
        if (agent->order == SK_ORDER_GO)
            follow_path(world, body, agent, &team->movers[id], sk_team_triangles(team, id));
        else if (agent->order == SK_ORDER_STEP)
            turn_and_step(world, body, agent, sk_team_triangles(team, id));
        else if (agent->order == SK_ORDER_FACE && turn_toward(agent, body, agent->aim) == 1)
            agent->order = SK_ORDER_NONE;
    }
}

void sk_engine_move(sk_episode *episode) {
    const sk_team *hiders = &episode->teams[SK_HIDERS];
    if (episode->were)
        memcpy(episode->were, hiders->agents, (size_t)hiders->count * sizeof *hiders->agents);
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        if (episode->scenario->settings.motion == SK_MOTION_PATH)
            move_along_paths(episode, side);
        else
            sk_compass_move(episode, side);
    }
    if (episode->has_locks)
        sk_engine_hold_at_locks(episode);
    if (episode->heard)
        sk_engine_note_footsteps(episode);
}

/* From 0 up to 1, down to -1 and back, as `phase` goes from 0 to 1. */
static double triangle_wave(double phase) {
    double part = 4 * (phase - floor(phase));
    return part < 1 ? part : part < 3 ? 2 - part : part - 4;
}

void sk_engine_swing_cameras(sk_episode *episode) {
    const sk_scenario *scenario = episode->scenario;
    sk_team *guards = &episode->teams[SK_GUARDS];
    double time = (double)(episode->tick + episode->head_start) / scenario->rate;
    for (int id = 0; id < guards->count; id++) {
        const sk_body *body = &scenario->bodies[SK_GUARDS][id];
        if (body->pan != 0)
            guards->agents[id].facing = sk_direction(
                episode->rest_heading[id] + body->pan / 2 * triangle_wave(time / body->period));
    }
}
