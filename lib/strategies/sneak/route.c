/* A* over safe intervals (Phillips and Likhachev 2011): a state is a place and one of the stretches
 * of time in which it is unseen. Steps are checked tick by tick, moving as the engine does. */
#include "strategies/sneak/route.h"

#include "base/heap.h"

#include <string.h>

/* Departures that are tried when a step is watched are this far apart, in seconds. */
static const double retry_interval = 0.1;

typedef struct {
    int32_t place;
    int64_t first, last; /* ticks, both unseen */
    int64_t arrives_at;  /* the earliest so far; INT64_MAX if none */
    int64_t left_at;     /* when it left its parent */
    int32_t parent;
    bool settled;
} state;

typedef struct {
    int32_t first, end; /* its states; `end` is 0 until they are listed */
} span;

typedef struct {
    const sk_lattice *lattice;
    const sk_timetable *timetable;
    const sk_world *world;
    sk_cone guard; /* a little keener than the real ones, so that rounding never betrays a plan */
    double guard_stride, stride, turn; /* in a tick */
    int64_t retry_ticks;
    int64_t horizon; /* the ticks that this search may use */
    sk_point goal;
    span *spans; /* by place */
    SK_VEC(state) states;
    sk_heap open;
} planner;

/* 0 if the point is seen at that tick; else a number of ticks from then for which it is not. */
static int64_t safe_ticks(const planner *plan, sk_point point, int64_t tick) {
    const sk_pose *poses = plan->timetable->poses.items + tick * plan->timetable->guards;
    double nearest = INFINITY;
    for (const sk_pose *pose = poses; pose < poses + plan->timetable->guards; pose++) {
        if (sk_sees(&(sk_vision){.mesh = plan->world->sight}, &plan->guard, pose->eye, pose->facing,
                    point))
            return 0;
        nearest = fmin(nearest, sk_distance_squared(pose->eye.at, point));
    }
    double out_of_range = sqrt(nearest) - plan->guard.range;
    return out_of_range > 0 ? (int64_t)sk_clamp(out_of_range / plan->guard_stride, 1, 1e6) : 1;
}

static bool list_states(planner *plan, int32_t place, sk_error *err) {
    span *own = &plan->spans[place];
    if (own->end > 0)
        return true;
    own->first = (int32_t)plan->states.count;
    int64_t ticks = plan->horizon;
    for (int64_t tick = 0; tick < ticks; tick++) {
        int64_t first = tick;
        for (int64_t safe = 1; safe > 0 && tick < ticks; tick += safe)
            safe = safe_ticks(plan, plan->lattice->places[place].at, tick);
        state unseen = {place, first, SK_MIN(tick, ticks) - 1, INT64_MAX, 0, SK_NONE, false};
        if (tick > first && !SK_PUSH(&plan->states, err, unseen))
            return false;
    }
    own->end = (int32_t)plan->states.count;
    return true;
}

/* A point on a wall is tested off it too: the engine's rounding may put the hider on either. */
static bool is_unseen_on_the_way(const planner *plan, sk_point from, sk_point direction,
                                 int64_t leaves_at, int64_t ticks) {
    sk_point aside = sk_scale(sk_perpendicular(direction), 1e-6 * plan->stride);
    for (int64_t tick = 1; tick < ticks; tick++) {
        sk_point at = sk_step(from, direction, (double)tick * plan->stride);
        int64_t safe = safe_ticks(plan, sk_add(at, aside), leaves_at + tick);
        if (safe == 0 ||
            (safe == 1 && (safe_ticks(plan, sk_sub(at, aside), leaves_at + tick) == 0 ||
                           safe_ticks(plan, at, leaves_at + tick) == 0)))
            return false;
    }
    return true;
}

static int64_t turning_ticks(const planner *plan, const state *here, sk_point direction) {
    double angle = 180;
    if (here->parent != SK_NONE) {
        const sk_place *places = plan->lattice->places;
        sk_point came =
            sk_sub(places[here->place].at, places[plan->states.items[here->parent].place].at);
        if (sk_length(came) > 0)
            angle = fabs(sk_atan2(sk_cross(came, direction), sk_dot(came, direction)));
    }
    return angle < 1e-6 ? 0 : (int64_t)(angle / plan->turn) + 1;
}

static bool try_step(planner *plan, int32_t index, int32_t place, sk_error *err) {
    if (!list_states(plan, place, err))
        return false;
    const state *here = &plan->states.items[index];
    sk_point from = plan->lattice->places[here->place].at;
    sk_point to = plan->lattice->places[place].at;
    sk_point direction = sk_unit(sk_sub(to, from));
    int64_t walk = (int64_t)(sk_distance(from, to) / plan->stride * (1 + 1e-9)) + 1;
    int64_t ready = here->arrives_at + turning_ticks(plan, here, direction);
    for (int32_t next = plan->spans[place].first; next < plan->spans[place].end; next++) {
        state *there = &plan->states.items[next];
        int64_t latest = SK_MIN(there->last, there->arrives_at - 1) - walk;
        int64_t leaves_at = SK_MAX(ready, there->first - walk);
        latest = there->settled ? -1 : SK_MIN(latest, here->last);
        while (leaves_at <= latest && !is_unseen_on_the_way(plan, from, direction, leaves_at, walk))
            leaves_at += SK_MAX(plan->retry_ticks, walk / 4);
        if (leaves_at > latest)
            continue;
        there->arrives_at = leaves_at + walk;
        there->left_at = leaves_at;
        there->parent = index;
        double estimate = (double)there->arrives_at + sk_distance(to, plan->goal) / plan->stride;
        if (!sk_heap_push(&plan->open, estimate, next, err))
            return false;
    }
    return true;
}

static bool list_legs(const planner *plan, int32_t last, sk_legs *legs, sk_error *err) {
    const state *states = plan->states.items;
    size_t count = 0;
    for (int32_t at = last; states[at].parent != SK_NONE; at = states[at].parent)
        count++;
    if (!SK_RESERVE(legs, count, err))
        return false;
    legs->count = count;
    for (int32_t at = last; count > 0; at = states[at].parent)
        legs->items[--count] =
            (sk_leg){states[at].left_at, plan->lattice->places[states[at].place].at};
    return true;
}

static bool search(planner *plan, int32_t from, int32_t to, sk_legs *legs, sk_error *err) {
    const sk_lattice *lattice = plan->lattice;
    if (!list_states(plan, from, err))
        return false;
    if (plan->states.count == 0 || plan->states.items[0].first > 0)
        return true; /* seen at once */
    plan->states.items[0].arrives_at = 0;
    if (!sk_heap_push(&plan->open, 0, 0, err))
        return false;
    while (plan->open.count > 0) {
        int32_t index = sk_heap_pop(&plan->open).id;
        state *here = &plan->states.items[index];
        int32_t place = here->place;
        if (here->settled)
            continue;
        here->settled = true;
        if (place == to)
            return list_legs(plan, index, legs, err);
        for (int32_t i = lattice->first[place]; i < lattice->first[place + 1]; i++)
            if (!try_step(plan, index, lattice->neighbours[i], err))
                return false;
    }
    return true;
}

bool sk_route_plan(const sk_lattice *lattice, const sk_role *role, const sk_timetable *timetable,
                   int32_t from, int32_t to, sk_legs *legs, sk_error *err) {
    double tick = role->settings->tick;
    planner plan = {.lattice = lattice,
                    .timetable = timetable,
                    .world = role->world,
                    .guard = sk_scenario_widest_cone(role->scenario),
                    .guard_stride = role->body[SK_GUARDS].speed * tick,
                    .stride = role->body[SK_HIDERS].speed * tick,
                    .turn = role->body[SK_HIDERS].turn * tick,
                    .retry_ticks = sk_settings_ticks(role->settings, retry_interval),
                    .goal = lattice->places[to].at};
    plan.guard.range *= 1 + 1e-6;
    plan.guard.cos_half_fov -= 1e-6;
    plan.guard.rays = 0;
    legs->count = 0;
    bool ok = SK_NEW(plan.spans, lattice->count, err);
    /* Listing safe intervals is the main cost, and most routes need only the first seconds. */
    double wanted = 2 * sk_distance(lattice->places[from].at, plan.goal) / plan.stride + 100;
    while (ok && legs->count == 0 && plan.horizon < timetable->ticks) {
        plan.horizon = (int64_t)fmin(wanted, (double)timetable->ticks);
        wanted *= 2;
        plan.states.count = plan.open.count = 0;
        memset(plan.spans, 0, (size_t)lattice->count * sizeof *plan.spans);
        ok = search(&plan, from, to, legs, err);
    }
    free(plan.spans);
    SK_VEC_FREE(&plan.states);
    SK_VEC_FREE(&plan.open);
    return ok;
}
