/* Says why a search found no route. A lock is exact. Otherwise either every way ends in being
 * found, and the last of them tells by whom; or the hider could wait for ever, and the guard in the
 * way is the one that most often forbids the first places on the shortest way on. */
#include "strategies/sneak/route.h"

#include <stdio.h>

/* The places on the way on that are looked at, and the times at each. */
enum { PLACES_ON = 4, SAMPLES = 400 };

static const char *const verbs[][2] = {
    {"sees", "watches"}, {"comes too near", "passes too near"}, {"hears", "is in earshot of"}};

static void blame(sk_setback *setback, const char *kind, const char *name, long long id,
                  sk_point where) {
    if (name)
        snprintf(setback->culprit, sizeof setback->culprit, "%s \"%.80s\"", kind, name);
    else
        snprintf(setback->culprit, sizeof setback->culprit, "%s %lld", kind, id);
    setback->obstacle = where;
    sk_text_add(&setback->text, setback->culprit);
}

static void blame_guard(sk_setback *setback, const sk_attempt *attempt, sk_peril peril) {
    const sk_features *features = &attempt->quest->world->features;
    const sk_lookout *guard = &attempt->timetable->guards[peril.guard];
    const char *name = NULL;
    for (size_t i = 0; i < features->bodies.count; i++) {
        const sk_own_body *body = &features->bodies.items[i];
        if (body->side == SK_GUARDS && body->agent == peril.guard)
            name = body->name;
    }
    setback->guard = peril.guard;
    blame(setback, guard->stride > 0 ? "guard" : "camera", name, peril.guard,
          guard->poses[peril.tick].eye.at);
}

static void explain_lock(sk_setback *setback, const sk_quest *quest, int index) {
    if (index == SK_NONE) {
        sk_text_add(&setback->text, "walls shut the stop off");
        return;
    }
    const sk_door *door = &quest->world->features.scenery.doors.items[index];
    setback->guard = SK_NONE;
    blame(setback, "door", door->name, door->id, sk_midpoint(door->a, door->b));
    sk_text_printf(&setback->text, " is locked, and no earlier stop gives its key \"%.80s\"",
                   door->key);
}

/* For a hider that cannot be at that place on that tick. */
static void explain_trap(sk_setback *setback, const sk_attempt *attempt, int leg, sk_point at,
                         int32_t tick) {
    sk_peril peril = sk_stand_peril(attempt, leg, at, false, (sk_spell){tick, tick + SK_PAGE});
    if (peril.guard == SK_NONE) {
        sk_text_add(&setback->text, "the margin leaves no time");
        return;
    }
    sk_text_add(&setback->text, tick ? "it is trapped: " : "");
    blame_guard(setback, attempt, peril);
    sk_text_printf(&setback->text, " %s it at (%.1f, %.1f)", verbs[peril.kind][0], at.x, at.y);
    sk_text_add(&setback->text, tick ? "" : " as it starts");
}

static int32_t next_place(const sk_maze *maze, int leg, int32_t place) {
    const double *to_go = maze->to_go + (size_t)leg * (size_t)maze->count;
    const sk_maze_link *best = NULL;
    for (int32_t i = maze->first[place]; i < maze->first[place + 1]; i++) {
        const sk_maze_link *link = &maze->links.items[i];
        if (link->leg <= leg && to_go[link->to] < to_go[place] &&
            (!best || 1.5 * link->time + to_go[link->to] < 1.5 * best->time + to_go[best->to]))
            best = link;
    }
    return best && place != maze->ends[leg + 1] ? best->to : place;
}

static bool explain_way_on(sk_setback *setback, const sk_attempt *attempt, const sk_state *farthest,
                           int32_t horizon, sk_error *err) {
    const sk_quest *quest = attempt->quest;
    int(*counts)[SK_COUNT(verbs)];
    if (!SK_NEW(counts, attempt->timetable->count + 1, err))
        return false;
    sk_peril worst = {0};
    for (int32_t step = 0, place = farthest->place; step < PLACES_ON; step++) {
        place = next_place(&quest->maze, farthest->leg, place);
        for (int32_t tick = 0; tick <= horizon; tick += 1 + horizon / SAMPLES) {
            sk_peril peril =
                sk_stand_peril(attempt, farthest->leg, quest->lattice->places[place].at, true,
                               (sk_spell){tick, tick});
            if (peril.guard != SK_NONE &&
                ++counts[peril.guard][peril.kind] > counts[worst.guard][worst.kind])
                worst = peril;
        }
    }
    if (counts[worst.guard][worst.kind]) {
        blame_guard(setback, attempt, worst);
        sk_text_printf(&setback->text, " %s %s", verbs[worst.kind][1],
                       farthest->place == quest->maze.ends[farthest->leg + 1]
                           ? "the stop before its wait is over"
                           : "the way on");
    } else {
        sk_text_add(&setback->text, "it finds no step onward that is safe");
    }
    free(counts);
    return true;
}

/* By the walk to the stop; or, where there is none, as the crow flies. */
static double gap(const sk_quest *quest, const sk_state *state) {
    double to_go = quest->maze.to_go[(size_t)state->leg * (size_t)quest->maze.count + state->place];
    return isinf(to_go)
               ? sk_distance(quest->lattice->places[state->place].at, quest->stops[state->leg].at)
               : to_go;
}

/* Whether the hider stays hidden to the end, and not merely because it came so late. */
static bool can_last(const sk_maze_search *search, const sk_state *latest) {
    const sk_state *entry = latest, *states = search->states.items;
    while (entry->parent != SK_NONE && states[entry->parent].leg == latest->leg)
        entry = &states[entry->parent];
    return latest->safe.last == search->horizon && entry->arrived <= search->horizon * 0.9;
}

static bool explain(sk_setback *setback, const sk_attempt *attempt, const sk_maze_search *search,
                    const sk_state *farthest, const sk_state *latest, sk_error *err) {
    const sk_quest *quest = attempt->quest;
    const sk_maze *maze = &quest->maze;
    const double *to_go = maze->to_go + (size_t)setback->leg * (size_t)maze->count;
    if (isinf(to_go[farthest->place])) {
        sk_text_add(&setback->text, "a passage is too narrow for the places that it tries");
        return true;
    }
    double rest = to_go[farthest->place] - to_go[maze->ends[setback->leg + 1]];
    if (search->timed_out &&
        farthest->arrived + rest + maze->waits[setback->leg] > search->horizon) {
        sk_text_add(&setback->text, "time runs out: raise --duration");
        return true;
    }
    if (can_last(search, latest))
        return explain_way_on(setback, attempt, farthest, search->horizon, err);
    const sk_state *last = search->timed_out ? farthest : latest;
    explain_trap(setback, attempt, last->leg, quest->lattice->places[last->place].at,
                 last->safe.last + 1);
    if (!search->timed_out)
        sk_text_printf(&setback->text, ", after %.1f s at the latest",
                       (last->safe.last + 1) / attempt->rate);
    return true;
}

bool sk_setback_find(sk_setback *setback, const sk_attempt *attempt, const sk_maze_search *search,
                     sk_error *err) {
    const sk_quest *quest = attempt->quest;
    const sk_place *places = quest->lattice->places;
    int door;
    *setback = (sk_setback){.leg = search->leg, .guard = SK_NONE};
    if (!SK_NEW(setback->reached, quest->maze.count, err) ||
        !sk_quest_find_shut(quest, attempt->timetable->finder, &setback->shut_leg, &door, err))
        return false;
    setback->leg = SK_MIN(setback->leg, setback->shut_leg);
    const sk_state *farthest = NULL, *latest = NULL;
    for (size_t i = 0; i < search->states.count; i++) {
        const sk_state *state = &search->states.items[i];
        if (!state->reached || state->leg != setback->leg)
            continue;
        setback->reached[state->place] = true;
        if (!farthest || gap(quest, state) < gap(quest, farthest) ||
            (state->place == farthest->place && state->arrived < farthest->arrived))
            farthest = state;
        if (!latest || state->safe.last > latest->safe.last ||
            (state->safe.last == latest->safe.last && state->arrived < latest->arrived))
            latest = state;
    }
    setback->farthest = places[farthest ? farthest->place : quest->maze.ends[setback->leg]].at;
    if (farthest)
        sk_text_printf(&setback->text, "It gets as far as (%.1f, %.1f), but ", setback->farthest.x,
                       setback->farthest.y);
    else
        sk_text_add(&setback->text, "It cannot set off: ");
    if (setback->leg == setback->shut_leg) {
        explain_lock(setback, quest, door);
    } else if (!farthest) {
        explain_trap(setback, attempt, setback->leg, setback->farthest, 0);
    } else if (!explain(setback, attempt, search, farthest, latest, err)) {
        return false;
    }
    if (setback->leg < setback->shut_leg && setback->shut_leg < quest->legs) {
        sk_text_add(&setback->text, "; and further on, ");
        explain_lock(setback, quest, door);
    }
    return sk_text_ok(&setback->text, err);
}

void sk_setback_free(sk_setback *setback) {
    sk_text_free(&setback->text);
    free(setback->reached);
}
