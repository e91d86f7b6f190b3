/* Carries out orders under compass motion: each tick a whole step in one of 16 directions, or none.
 *
 * Such steps cannot keep to a shortest path, so an agent homes on its waypoints, and near corners
 * tries all 16 for the one that leaves least to walk. It has arrived when no step would bring it
 * nearer, and gives up at a passage that its steps cannot get through. */
#include "sim/engine.h"

#define COS_22 0.92387953251128674
#define COS_45 0.70710678118654757
#define COS_67 0.38268343236508978

const sk_point sk_compass[SK_COMPASS_POINTS] = {
    {1, 0},  {COS_22, COS_67},   {COS_45, COS_45},   {COS_67, COS_22},
    {0, 1},  {-COS_67, COS_22},  {-COS_45, COS_45},  {-COS_22, COS_67},
    {-1, 0}, {-COS_22, -COS_67}, {-COS_45, -COS_45}, {-COS_67, -COS_22},
    {0, -1}, {COS_67, -COS_22},  {COS_45, -COS_45},  {COS_22, -COS_67}};

/* In strides. From farther than this, the nearest direction always gets nearer: 1 / (2 cos 11.25).
 */
static const double arrival_radius = 0.51;

/* Tight steps without progress after which an agent gives up; waypoints that it looks ahead. */
enum { PATIENCE = 8, LOOKAHEAD = 4 };

static int nearest_direction(sk_point vector) {
    double run = fabs(vector.x);
    double rise = fabs(vector.y);
    /* The tangents of 11.25, 33.75, 56.25 and 78.75 degrees. */
    int index = (rise > 0.19891236737965800 * run) + (rise > 0.66817863791929891 * run) +
                (rise > 1.4966057626654890 * run) + (rise > 5.0273394921258481 * run);
    index = vector.x < 0 ? 8 - index : index;
    return (vector.y < 0 ? SK_COMPASS_POINTS - index : index) % SK_COMPASS_POINTS;
}

/* One agent that follows a path, on one tick. */
typedef struct {
    sk_episode *episode;
    sk_team *team;
    sk_agent *agent;
    sk_mover *mover;
    double stride;
    sk_barrier locks;
} walker;

/* Its triangle is SK_NONE if a wall or a lock is in the way. */
static sk_place reach(const walker *own, sk_place from, sk_point to) {
    if (sk_barrier_stops(&own->locks, from.at, to))
        return (sk_place){to, SK_NONE};
    return sk_mesh_reach(own->episode->world->walk, from, to);
}

static sk_place landing(const walker *own, int direction) {
    return reach(own, sk_agent_place(own->agent),
                 sk_step(own->agent->position, sk_compass[direction], own->stride));
}

/* A step into a wall is not taken, but the agent does face that way. */
static bool try_step(const walker *own, int direction) {
    sk_agent *agent = own->agent;
    agent->facing = sk_compass[direction];
    sk_point to = sk_step(agent->position, agent->facing, own->stride);
    return !sk_barrier_stops(&own->locks, agent->position, to) &&
           sk_engine_step(own->episode->world, agent, sk_team_triangles(own->team, agent->id), to);
}

typedef struct {
    int direction, waypoint;
    double left; /* of the path, after the step */
} option;

/* Improves on `best` if, from `place`, some waypoint in plain view leaves less to walk. */
static void weigh_landing(const walker *own, const double *beyond, sk_place place, int direction,
                          option *best) {
    const sk_mover *mover = own->mover;
    int last = SK_MIN(mover->next + LOOKAHEAD, (int)mover->path.waypoints.count) - 1;
    for (int waypoint = last; waypoint >= mover->next; waypoint--) {
        sk_point at = mover->path.waypoints.items[waypoint].at;
        double left = sk_distance(place.at, at) + beyond[waypoint - mover->next];
        if (left >= best->left) /* and earlier waypoints leave still more */
            return;
        if (reach(own, place, at).triangle != SK_NONE) {
            *best = (option){direction, waypoint, left};
            return;
        }
    }
}

static option best_step(const walker *own, int ahead) {
    const sk_mover *mover = own->mover;
    const sk_place *waypoints = mover->path.waypoints.items;
    double beyond[LOOKAHEAD] = {0};
    double length = 0;
    for (int i = (int)mover->path.waypoints.count - 2; i >= mover->next; i--) {
        length += sk_distance(waypoints[i].at, waypoints[i + 1].at);
        if (i - mover->next < LOOKAHEAD)
            beyond[i - mover->next] = length;
    }
    option best = {SK_NONE, mover->next, INFINITY};
    for (int turn = 0; turn < SK_COMPASS_POINTS; turn++) { /* ahead, then ever wider each way */
        int swing = turn % 2 ? (turn + 1) / 2 : SK_COMPASS_POINTS - turn / 2;
        int direction = (ahead + swing) % SK_COMPASS_POINTS;
        sk_place place = landing(own, direction);
        if (place.triangle != SK_NONE)
            weigh_landing(own, beyond, place, direction, &best);
    }
    return best;
}

/* As best_step, by the shortest path from each landing instead of the one being followed. */
static option best_fresh_step(const walker *own, sk_place goal) {
    option best = {.direction = SK_NONE, .left = INFINITY};
    for (int direction = 0; direction < SK_COMPASS_POINTS; direction++) {
        double left = INFINITY;
        sk_path_length(own->episode->finder, landing(own, direction), goal, &left,
                       &own->episode->failure);
        if (left < best.left)
            best = (option){.direction = direction, .left = left};
    }
    return best;
}

static void step_with_care(const walker *own, int ahead) {
    sk_agent *agent = own->agent;
    sk_mover *mover = own->mover;
    sk_place goal = mover->path.waypoints.items[mover->path.waypoints.count - 1];
    option best = best_step(own, ahead);
    double enough = mover->shortest - own->stride / 100;
    bool astray = !(best.left < enough);
    if (astray)
        best = best_fresh_step(own, goal);
    mover->setbacks = best.left < enough ? 0 : mover->setbacks + 1;
    mover->shortest = SK_MIN(mover->shortest, best.left);
    if (best.direction == SK_NONE || mover->setbacks > PATIENCE) {
        agent->order = SK_ORDER_NONE;
        return;
    }
    try_step(own, best.direction);
    mover->next = best.waypoint;
    if (astray)
        sk_engine_plan(own->episode, agent, mover, goal);
}

static bool arrived(const walker *own) {
    const sk_agent *agent = own->agent;
    return sk_distance(agent->position, agent->goal) <= arrival_radius * own->stride &&
           reach(own, sk_agent_place(agent), agent->goal).triangle != SK_NONE;
}

static void follow_path(const walker *own) {
    const sk_mover *mover = own->mover;
    if (!arrived(own)) {
        sk_point offset = sk_sub(mover->path.waypoints.items[mover->next].at, own->agent->position);
        int ahead = nearest_direction(offset);
        if (sk_length(offset) <= 1.5 * own->stride || !try_step(own, ahead)) {
            sk_finder_bar(own->episode->finder, own->locks);
            step_with_care(own, ahead);
            sk_finder_bar(own->episode->finder, (sk_barrier){0});
        }
    }
    if (arrived(own))
        own->agent->order = SK_ORDER_NONE;
}

/* Sends for one more link of the chain from a triangle to the corners beyond its sides. */
static inline __attribute__((always_inline)) void fetch_round(const sk_mesh *walk, int32_t triangle,
                                                              int link) {
    const sk_edge *edges = &walk->edges[3 * triangle];
    if (link == 0) {
        __builtin_prefetch(edges);
        __builtin_prefetch(edges + 2);
    }
    for (int side = 0; link > 0 && side < 3; side++) {
        int32_t beyond = sk_edge_previous(SK_MAX(edges[side].across, 0));
        if (link == 1) {
            __builtin_prefetch(&walk->points[edges[side].from]);
            __builtin_prefetch(&walk->edges[beyond]);
        } else {
            __builtin_prefetch(&walk->points[walk->edges[beyond].from]);
        }
    }
}

/* Steps that leave their triangle need the mesh. In a large level that is not in the cache, so they
 * are put off until its parts have been sent for. */
static void take_long_steps(sk_episode *episode, sk_side side, const int *ids, int count) {
    const sk_world *world = episode->world;
    sk_team *team = &episode->teams[side];
    enum { LINKS = 3 };
    int lead = SK_MIN(count / 4, 4); /* steps from one link to the next */
    for (int i = 0; i < count + LINKS * lead; i++) {
#pragma GCC unroll 3
        for (int link = 0; link < LINKS; link++)
            if (lead && i >= link * lead && i - link * lead < count)
                fetch_round(world->walk, team->agents[ids[i - link * lead]].triangle, link);
        if (i >= LINKS * lead) {
            int id = ids[i - LINKS * lead];
            sk_agent *agent = &team->agents[id];
            double stride = sk_scenario_body(episode->scenario, side, id)->strides[agent->running];
            sk_engine_step(world, agent, sk_team_triangles(team, id),
                           sk_step(agent->position, agent->facing, stride));
        }
    }
}

void sk_compass_move(sk_episode *episode, sk_side side) {
    sk_team *team = &episode->teams[side];
    const sk_body *body = sk_scenario_body(episode->scenario, side, 0);
    bool own_bodies = episode->scenario->bodies[side];
    int ids[128];
    int crossing = 0;
    for (int id = 0; id < team->count; id++, body += own_bodies) {
        sk_agent *agent = &team->agents[id];
        double stride = body->strides[agent->running];
        __builtin_prefetch(&team->floors[SK_MIN(id + 12, team->count - 1)]);
        if (agent->order == SK_ORDER_GO) {
            follow_path(&(walker){episode, team, agent, &team->movers[id], stride,
                                  sk_engine_locks(episode, side, id)});
            continue;
        }
        if (agent->order == SK_ORDER_FACE)
            agent->facing = agent->aim;
        if (agent->order == SK_ORDER_STEP) {
            agent->facing = sk_compass[nearest_direction(agent->aim)];
            sk_point to = sk_step(agent->position, agent->facing, stride);
            if (sk_triangles_hold(episode->world, sk_team_triangles(team, id), to))
                agent->position = to;
            else
                ids[crossing++] = id;
        }
        agent->order = SK_ORDER_NONE;
        if (crossing == SK_COUNT(ids)) {
            take_long_steps(episode, side, ids, crossing);
            crossing = 0;
        }
    }
    take_long_steps(episode, side, ids, crossing);
}
