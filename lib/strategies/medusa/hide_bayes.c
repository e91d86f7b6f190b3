/* --hide bayes: score each of the 17 actions by a product of likelihoods, and take the best. The
 * goal is a spot: at first the nearest, and after an alarm a near one away from the guard. */
#include "strategies/medusa/errand.h"
#include "strategies/medusa/landmarks.h"

enum { STAY = SK_COMPASS_POINTS };

/* Likelihoods, against 1 for an action with no such fault. Into a wall is 0. */
#define AWAY_FROM_GOAL 0.05
#define STEP_IN_VIEW 0.1
#define COURSE_IN_VIEW 0.3
#define INTO_GUARD 0.01

/* A course is judged this far ahead, as a share of the guards' range of sight. */
#define LOOK_AHEAD 0.25

typedef struct {
    int spot;
    sk_place waypoint; /* the next on the shortest path; its triangle is SK_NONE if unknown */
    double settled_at; /* until then it keeps its goal, alarmed or not */
} hider;

typedef struct {
    hider *hiders;
    sk_path path;
} state;

static double stride(const sk_squad *squad) {
    return squad->role->body[SK_HIDERS].speed * squad->settings->tick;
}

static bool in_view(const sk_squad *squad, const sk_sighting *guard, sk_point point) {
    sk_place eye = sk_mesh_nearest(squad->world->sight, guard->position, SK_NONE);
    return sk_notices(squad->vision, &squad->role->body[SK_GUARDS].cone, eye, guard->facing, point);
}

/* Lower is better: a spot is as far as it is, and much farther if the guard has a line to it or is
 * nearer to it. */
static double spot_cost(const sk_squad *squad, const sk_agent *agent, sk_point spot) {
    const sk_sighting *guard = sk_nearest_sighting(agent);
    double distance = sk_distance(agent->position, spot);
    if (!guard)
        return distance;
    const sk_mesh *sight = squad->world->sight;
    int faults = sk_mesh_clear(sight, sk_mesh_nearest(sight, guard->position, SK_NONE), spot) +
                 (sk_distance(guard->position, spot) < distance);
    return distance + faults * squad->world->size;
}

static void choose_goal(sk_squad *squad, hider *self, const sk_agent *agent) {
    const sk_landmarks *spots = squad->role->shared;
    int near[SK_NEAREST_MOST];
    int count =
        sk_landmarks_nearest(spots, sk_agent_place(agent), self->spot, SK_NEAREST_MOST, near);
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double cost = spot_cost(squad, agent, sk_landmark(spots, near[i]));
        if (cost < least) {
            least = cost;
            self->spot = near[i];
        }
    }
    self->waypoint.triangle = SK_NONE;
    self->settled_at =
        squad->time + squad->role->body[SK_GUARDS].cone.range / squad->role->body[SK_HIDERS].speed;
}

/* The unit vector along the shortest path to the goal; zero when it is there, or has none. */
static bool find_course(sk_squad *squad, hider *self, sk_place here, sk_point *course,
                        sk_error *err) {
    const sk_mesh *walk = squad->world->walk;
    *course = (sk_point){0, 0};
    if (self->spot == SK_NONE)
        return true;
    sk_place goal = squad->world->spot_places[self->spot];
    if (sk_distance(here.at, goal.at) <= stride(squad) && sk_mesh_clear(walk, here, goal.at))
        return true;
    if (self->waypoint.triangle == SK_NONE ||
        sk_distance(here.at, self->waypoint.at) <= stride(squad) ||
        !sk_mesh_clear(walk, here, self->waypoint.at)) {
        sk_path *path = &((state *)squad->state)->path;
        if (!sk_path_find(squad->finder, here, goal, path, err))
            return false;
        self->waypoint = path->waypoints.count > 1 ? path->waypoints.items[1] : goal;
    }
    *course = sk_unit(sk_sub(self->waypoint.at, here.at));
    return true;
}

static double goal_likelihood(int action, sk_point course) {
    bool arrived = sk_same(course, (sk_point){0, 0});
    if (arrived || action == STAY)
        return arrived == (action == STAY) ? 1 : AWAY_FROM_GOAL;
    return AWAY_FROM_GOAL + (1 - AWAY_FROM_GOAL) * (1 + sk_dot(sk_compass[action], course)) / 2;
}

static double safety_likelihood(const sk_squad *squad, const sk_agent *agent, sk_point direction) {
    const sk_mesh *walk = squad->world->walk;
    sk_point next = sk_step(agent->position, direction, stride(squad));
    if (!sk_mesh_clear(walk, sk_agent_place(agent), next))
        return 0;
    if (agent->sighting_count == 0)
        return 1;
    double reach = LOOK_AHEAD * SK_MIN(squad->role->body[SK_GUARDS].cone.range, squad->world->size);
    sk_point end = sk_mesh_cast(walk, sk_agent_place(agent), sk_step(next, direction, reach));
    sk_point ahead = sk_lerp(next, end, 0.9); /* short of a wall, inside which nothing is seen */
    bool step_seen = false, course_seen = false, bumps = false;
    for (int i = 0; i < agent->sighting_count; i++) {
        const sk_sighting *guard = &agent->sightings[i];
        step_seen = step_seen || in_view(squad, guard, next);
        course_seen = course_seen || in_view(squad, guard, ahead);
        bumps = bumps || sk_distance(next, guard->position) < stride(squad);
    }
    return (step_seen ? STEP_IN_VIEW : 1) * (course_seen ? COURSE_IN_VIEW : 1) *
           (bumps ? INTO_GUARD : 1);
}

static int best_action(const sk_squad *squad, const sk_agent *agent, sk_point course) {
    int best = STAY;
    double most = goal_likelihood(STAY, course) * safety_likelihood(squad, agent, (sk_point){0, 0});
    for (int action = 0; action < SK_COMPASS_POINTS; action++) {
        double likelihood = goal_likelihood(action, course);
        if (likelihood > most)
            likelihood *= safety_likelihood(squad, agent, sk_compass[action]);
        if (likelihood > most) {
            most = likelihood;
            best = action;
        }
    }
    return best;
}

/* A step under way is finished first: where turning takes time, it would otherwise never end. */
static bool act(sk_squad *squad, hider *self, const sk_agent *agent, sk_error *err) {
    bool alarmed = agent->seen || agent->sighting_count > 0;
    if (squad->tick == 0 || (alarmed && squad->time >= self->settled_at))
        choose_goal(squad, self, agent);
    if (agent->order == SK_ORDER_STEP)
        return true;
    sk_point course;
    if (!find_course(squad, self, sk_agent_place(agent), &course, err))
        return false;
    int action = best_action(squad, agent, course);
    if (action != STAY)
        sk_squad_step(squad, agent->id, sk_compass[action]);
    else if (agent->order == SK_ORDER_NONE && agent->sighting_count == 0)
        sk_look_round(squad, agent->id);
    return true;
}

static bool start(sk_squad *squad, sk_error *err) {
    state *own;
    if (!SK_ARENA_NEW(squad->arena, own, 1) ||
        !SK_ARENA_NEW(squad->arena, own->hiders, squad->size))
        return sk_fail_memory(err);
    for (int member = 0; member < squad->size; member++)
        own->hiders[member].spot = SK_NONE;
    squad->state = own;
    return true;
}

static bool decide(sk_squad *squad, sk_error *err) {
    state *own = squad->state;
    for (int member = 0; member < squad->size; member++) {
        const sk_agent *agent = &squad->team[squad->members[member]];
        if (!agent->out && !act(squad, &own->hiders[member], agent, err))
            return false;
    }
    return true;
}

static void finish(sk_squad *squad) {
    state *own = squad->state;
    SK_VEC_FREE(&own->path.waypoints);
}

const sk_strategy sk_hide_bayes = {
    .name = "bayes",
    .side = SK_HIDERS,
    .summary = "weigh each step: toward a spot, out of sight, clear of walls and guards",
    .flags = SK_NEEDS_SPOTS,
    .prepare = sk_landmarks_share_spots,
    .start = start,
    .decide = decide,
    .finish = finish,
};
