/* Plans a route on the lattice. The search takes short cuts that favour the hider: histories may
 * miss a glimpse, and a short link is trusted when its ends are safe. So the route that it finds is
 * checked tick by tick, over the whole margin. Where that fails, the places around become `wary`,
 * and take no short cuts in the next search. */
#include "strategies/sneak/route.h"

typedef struct {
    const sk_attempt *attempt;
    const sk_place *places;
    sk_maze_search search;
    bool *wary;      /* by place */
    sk_history *own; /* by leg, then place: where the attempt's histories will not do */
} planner;

/* Whether its keys open a door that the shared histories take to be locked. */
static bool unlocks_nearby(const sk_attempt *attempt, int leg, const sk_patch *point) {
    sk_barrier locks = sk_quest_locks(attempt->quest, leg);
    for (int i = 0; i < locks.count; i++) {
        const sk_door *door = &locks.doors[i];
        if (door->key && !locks.shut[i] &&
            sk_distance(point->centre, sk_segment_nearest(door->a, door->b, point->centre)) +
                    point->radius <=
                attempt->timetable->door_reach)
            return true;
    }
    return false;
}

/* On the hider's clock, and widened by the margin. */
static bool copy_spells(const planner *plan, int32_t margin, const sk_spells *from, sk_spells *to,
                        sk_error *err) {
    int32_t delay = plan->attempt->delay;
    for (size_t i = 0; i < from->count; i++) {
        sk_spell spell = {from->items[i].first - delay - margin,
                          from->items[i].last - delay + margin};
        if (spell.first > plan->search.horizon)
            break;
        if (spell.last >= 0 && !sk_spells_add(to, spell.first, spell.last, err))
            return false;
    }
    return true;
}

static bool list(void *context, int leg, int32_t place, sk_spells *seen, sk_spells *heard,
                 sk_error *err) {
    const planner *plan = context;
    const sk_attempt *attempt = plan->attempt;
    sk_patch point = sk_patch_at(attempt->timetable, plan->places[place].at,
                                 sk_quest_locks(attempt->quest, leg).shut);
    sk_history *history =
        plan->wary[place] || unlocks_nearby(attempt, leg, &point)
            ? &plan->own[(size_t)leg * (size_t)attempt->quest->maze.count + (size_t)place]
            : &attempt->histories[place];
    int32_t margin = sk_attempt_margin(attempt, leg);
    sk_spell wanted = {attempt->delay - margin, attempt->delay + plan->search.horizon + margin};
    return sk_history_extend(history, attempt->timetable, &point, wanted, plan->wary[place], err) &&
           copy_spells(plan, margin, &history->seen, seen, err) &&
           copy_spells(plan, margin, &history->heard, heard, err);
}

static int32_t turn(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link) {
    const planner *plan = search->context;
    const sk_state *states = search->states.items;
    sk_point at = plan->places[from->place].at;
    while (from->parent != SK_NONE && states[from->parent].leg != from->leg)
        from = &states[from->parent];
    sk_point facing = from->parent == SK_NONE
                          ? sk_quest_facing(plan->attempt->quest)
                          : sk_sub(at, plan->places[states[from->parent].place].at);
    return sk_turn_ticks(plan->attempt->quest, facing, sk_sub(plan->places[link->to].at, at));
}

static bool is_wary(const planner *plan, const sk_state *from, const sk_maze_link *link) {
    return plan->wary[from->place] || plan->wary[link->to];
}

static bool doubts(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link) {
    const planner *plan = search->context;
    const sk_quest *quest = plan->attempt->quest;
    return is_wary(plan, from, link) ||
           (link->time - 1) * quest->stride > 2.2 * quest->lattice->floor.cell;
}

static int32_t check(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link,
                     int32_t leaves) {
    const planner *plan = search->context;
    int32_t delay = sk_walk_delay(plan->attempt, from->leg, plan->places[from->place].at,
                                  plan->places[link->to].at, leaves, is_wary(plan, from, link));
    return delay ? SK_MAX(delay, link->time / 4) : 0;
}

static bool list_visits(const planner *plan, sk_sneak_route *route, sk_error *err) {
    const sk_state *states = plan->search.states.items;
    const sk_maze *maze = plan->search.maze;
    size_t count = 0;
    for (int32_t at = plan->search.arrival; at != SK_NONE; at = states[at].parent)
        count++;
    if (!SK_RESERVE(route, count, err))
        return false;
    route->count = count;
    int32_t leaves = states[plan->search.arrival].arrived + maze->waits[maze->legs - 1];
    for (int32_t at = plan->search.arrival; count > 0; at = states[at].parent) {
        route->items[--count] =
            (sk_visit){plan->places[states[at].place], states[at].leg, states[at].arrived, leaves};
        leaves = states[at].left;
    }
    return true;
}

static void grow_wary(planner *plan, sk_point centre, double radius) {
    const sk_maze *maze = plan->search.maze;
    for (int32_t place = 0; place < maze->count; place++) {
        if (plan->wary[place] || sk_distance(plan->places[place].at, centre) > radius)
            continue;
        plan->wary[place] = true;
        for (int leg = 0; leg < maze->legs; leg++)
            sk_history_free(&plan->own[(size_t)leg * (size_t)maze->count + (size_t)place]);
    }
}

/* Empties a route that is not safe. */
static void verify(planner *plan, sk_sneak_route *route, double radius) {
    const sk_attempt *attempt = plan->attempt;
    const sk_visit *end = route->items + route->count;
    for (const sk_visit *visit = route->items; visit < end; visit++) {
        sk_spell stay = {visit->arrives, visit->leaves};
        if (sk_stand_peril(attempt, visit->leg, visit->at.at, false, stay).guard != SK_NONE ||
            (visit + 1 < end && visit[1].leg == visit->leg &&
             sk_walk_delay(attempt, visit->leg, visit->at.at, visit[1].at.at, stay.last, true))) {
            grow_wary(plan, visit->at.at, radius);
            route->count = 0;
        }
    }
}

/* Histories are the main cost, and most routes need only their start, so the horizon grows. Run
 * late, the route must still end within the episode. */
static bool find_route(planner *plan, sk_sneak_route *route, sk_error *err) {
    const sk_attempt *attempt = plan->attempt;
    const sk_maze *maze = plan->search.maze;
    sk_maze_search *search = &plan->search;
    int32_t latest = attempt->ticks - 1 - attempt->margin;
    double horizon = 2.5 * maze->to_go[maze->ends[0]] + 6 * attempt->margin + SK_PAGE;
    double radius = 3 * attempt->quest->lattice->floor.cell;
    for (route->count = 0; !route->count;) {
        search->horizon =
            (int32_t)(2 * horizon < latest && !attempt->expects_little ? horizon : latest);
        if (!sk_maze_search_run(search, err))
            return false;
        if (search->arrival != SK_NONE) {
            if (!list_visits(plan, route, err))
                return false;
            verify(plan, route, radius);
            radius *= 1.5;
            if (isinf(radius))
                return sk_fail(err, "its planner disagrees with itself: please report this level");
        } else if (search->horizon == latest || !search->timed_out) {
            return true;
        } else {
            horizon *= 2.5;
        }
    }
    return true;
}

bool sk_route_plan(const sk_attempt *attempt, sk_sneak_route *route, sk_setback *setback,
                   sk_error *err) {
    const sk_maze *maze = &attempt->quest->maze;
    size_t listings = (size_t)maze->legs * (size_t)maze->count;
    planner plan = {.attempt = attempt, .places = attempt->quest->lattice->places};
    plan.search =
        (sk_maze_search){maze, 0, attempt->tolls, &plan, list, turn, doubts, .check = check};
    bool ok = SK_NEW(plan.wary, maze->count, err) && SK_NEW(plan.own, listings, err) &&
              find_route(&plan, route, err) &&
              (route->count || !setback || sk_setback_find(setback, attempt, &plan.search, err));
    for (size_t i = 0; plan.own && i < listings; i++)
        sk_history_free(&plan.own[i]);
    free(plan.own);
    free(plan.wary);
    sk_maze_search_free(&plan.search);
    return ok;
}
