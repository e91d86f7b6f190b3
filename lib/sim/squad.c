/* The orders that strategies give and the questions that they ask. */
#include "sim/engine.h"

#include <string.h>

static sk_team *team_of(const sk_squad *squad) {
    return &squad->episode->teams[squad->role->side];
}

/* The agent, if this squad speaks for it: it is in play, and not steered by another hand. */
static inline sk_agent *own_agent(const sk_squad *squad, int id) {
    sk_team *team = team_of(squad);
    if (id < 0 || id >= team->count) {
        sk_error_set(&squad->episode->failure, SK_FAILED, "%s gave an order to %d in a team of %d",
                     squad->role->strategy->name, id, team->count);
        return NULL;
    }
    bool by_hand = squad == &squad->episode->hands[squad->role->side];
    return team->agents[id].out || team->agents[id].steered != by_hand ? NULL : &team->agents[id];
}

static inline sk_agent *obedient(const sk_squad *squad, int id) {
    sk_agent *agent = own_agent(squad, id);
    return agent && !agent->camera ? agent : NULL;
}

static sk_place walkable(const sk_squad *squad, sk_point point) {
    return sk_mesh_nearest(squad->world->walk, point, SK_NONE);
}

bool sk_squad_go(sk_squad *squad, int id, sk_point goal) {
    sk_agent *agent = obedient(squad, id);
    if (!agent)
        return false;
    if (!sk_point_in_limits(goal)) {
        agent->order = SK_ORDER_NONE;
        return false;
    }
    sk_mover *mover = &team_of(squad)->movers[id];
    mover->shortest = INFINITY;
    mover->setbacks = 0;
    sk_finder_bar(squad->finder, sk_squad_locks(squad, id));
    bool found = sk_engine_plan(squad->episode, agent, mover, walkable(squad, goal));
    sk_finder_bar(squad->finder, (sk_barrier){0});
    return found;
}

void sk_squad_record(sk_squad *squad, sk_event event) {
    event.side = squad->role->side;
    if (event.text && !squad->episode->unrecorded)
        event.text = sk_arena_strdup(squad->arena, event.text);
    sk_engine_record(squad->episode, event);
}

bool sk_squad_choose(sk_squad *squad, int id, sk_point goal, const char *what, int target) {
    if (!sk_squad_go(squad, id, goal))
        return false;
    sk_squad_record(squad, (sk_event){.kind = SK_EVENT_GOAL,
                                      .agent = id,
                                      .target = target,
                                      .place = squad->team[id].goal,
                                      .text = what});
    return true;
}

static void speak(sk_squad *squad, sk_event_kind kind, int id, const char *text) {
    const sk_agent *agent = own_agent(squad, id);
    if (agent)
        sk_squad_record(squad, (sk_event){.kind = kind,
                                          .agent = id,
                                          .target = SK_NONE,
                                          .place = agent->position,
                                          .text = text});
}

void sk_squad_bark(sk_squad *squad, int id, const char *text) {
    speak(squad, SK_EVENT_BARK, id, text);
}

void sk_squad_set_state(sk_squad *squad, int id, const char *text) {
    if (!own_agent(squad, id))
        return;
    const char **state = &team_of(squad)->movers[id].state;
    if (*state && strcmp(*state, text) != 0)
        speak(squad, SK_EVENT_STATE, id, text);
    *state = text;
}

void sk_squad_run(sk_squad *squad, int id, bool running) {
    sk_agent *agent = obedient(squad, id);
    if (agent)
        agent->running = running;
}

/* A direction that is none (zero, or not a number) stops the agent. */
static void aim(sk_squad *squad, int id, sk_order order, sk_point direction) {
    sk_agent *agent = obedient(squad, id);
    if (!agent)
        return;
    double squared = sk_dot(direction, direction);
    agent->order = isnormal(squared) ? order : SK_ORDER_NONE;
    agent->aim = squared == 1 ? direction : sk_unit(direction);
}

void sk_squad_face(sk_squad *squad, int id, sk_point direction) {
    aim(squad, id, SK_ORDER_FACE, direction);
}

void sk_squad_step(sk_squad *squad, int id, sk_point direction) {
    aim(squad, id, SK_ORDER_STEP, direction);
}

void sk_squad_stop(sk_squad *squad, int id) {
    sk_agent *agent = obedient(squad, id);
    if (agent)
        agent->order = SK_ORDER_NONE;
}

const sk_agent *sk_squad_opponents(const sk_squad *squad, int *count) {
    const sk_team *opponents = &squad->episode->teams[sk_other_side(squad->role->side)];
    bool allowed = squad->role->strategy->flags & SK_KNOWS_OPPONENTS;
    *count = allowed ? opponents->count : 0;
    return allowed ? opponents->agents : NULL;
}

sk_point sk_episode_noise(const sk_episode *episode, int guard) {
    return episode->heard[guard].noise.at;
}

sk_point sk_squad_noise(const sk_squad *squad, int id) {
    return squad->team[id].hears ? sk_episode_noise(squad->episode, id) : (sk_point){NAN, NAN};
}

sk_barrier sk_squad_locks(const sk_squad *squad, int id) {
    return sk_engine_locks(squad->episode, squad->role->side, id);
}

bool sk_squad_may_reach(sk_squad *squad, int id, sk_place place) {
    sk_barrier locks = sk_squad_locks(squad, id);
    sk_place from = sk_agent_place(&squad->team[id]);
    bool reached = true;
    if (locks.count)
        sk_path_exists(squad->finder, locks, from, place, &reached, &squad->episode->failure);
    return reached;
}

int sk_episode_stops_done(const sk_episode *episode, int hider) {
    for (size_t i = 0; i < episode->missions.count; i++)
        if (episode->missions.items[i].hider == hider)
            return episode->missions.items[i].done;
    return 0;
}

int sk_squad_stops_done(const sk_squad *squad, int id) {
    return squad->role->side == SK_HIDERS ? sk_episode_stops_done(squad->episode, id) : 0;
}

const sk_place *sk_squad_route(const sk_squad *squad, int id, int *count) {
    const sk_mover *mover = &team_of(squad)->movers[id];
    bool going = squad->team[id].order == SK_ORDER_GO;
    *count = going ? (int)mover->path.waypoints.count - mover->next : 0;
    return going ? mover->path.waypoints.items + mover->next : NULL;
}

double sk_squad_distance(sk_squad *squad, sk_point from, sk_point to) {
    double length = INFINITY;
    sk_path_length(squad->finder, walkable(squad, from), walkable(squad, to), &length,
                   &squad->episode->failure);
    return length;
}

static void measure_to(sk_squad *squad, const sk_targets *targets, size_t count, sk_point from,
                       double *distances) {
    sk_error *failure = &squad->episode->failure;
    if (!targets)
        sk_error_set(failure, SK_FAILED, "%s asked for distances to what its flags do not declare",
                     squad->role->strategy->name);
    else if (sk_targets_distances(targets, squad->finder, walkable(squad, from), distances,
                                  failure))
        return;
    for (size_t i = 0; i < count; i++)
        distances[i] = INFINITY;
}

void sk_squad_spot_distances(sk_squad *squad, sk_point from, double *distances) {
    const sk_world *world = squad->world;
    measure_to(squad, world->spot_targets, world->features.spots.count, from, distances);
}

void sk_squad_segment_distances(sk_squad *squad, sk_point from, double *distances) {
    const sk_world *world = squad->world;
    measure_to(squad, world->roads ? world->roads->targets : NULL, world->features.segments.count,
               from, distances);
}

double sk_squad_segment_distance(sk_squad *squad, int id, int segment) {
    double distance = INFINITY;
    sk_targets_distance(squad->world->roads->targets, squad->finder,
                        sk_agent_place(&squad->team[id]), (size_t)segment, &distance,
                        &squad->episode->failure);
    return distance;
}
