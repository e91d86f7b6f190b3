/* A* over safe intervals (Phillips and Likhachev 2011). A hider can wait, so of all ways into one
 * safe spell of a place only the earliest matters. Most links are taken on trust, since their
 * ends are near and safe. The others are offered at the earliest time that might do, and
 * checked only if the offer comes up before its state has been reached. */
#include "strategies/sneak/search.h"

/* Of one place on one leg. */
typedef struct sk_listing {
    int32_t first_state, end_state, first_heard, end_heard;
    bool made;
} listing;

typedef struct sk_offer {
    int32_t from, to, leaves;
    const sk_maze_link *link;
} offer;

bool sk_maze_init(sk_maze *maze, int32_t count, int legs, sk_error *err) {
    *maze = (sk_maze){.count = count, .legs = legs};
    SK_ARENA_NEW(&maze->arena, maze->first, count + 1);
    SK_ARENA_NEW(&maze->arena, maze->ends, legs + 1);
    SK_ARENA_NEW(&maze->arena, maze->waits, legs);
    SK_ARENA_NEW(&maze->arena, maze->to_go, (size_t)legs * (size_t)count);
    return sk_arena_ok(&maze->arena, err);
}

static double *to_go_on(const sk_maze *maze, int leg) {
    return maze->to_go + (size_t)leg * (size_t)maze->count;
}

/* A leg that cannot be walked adds nothing, so that those before it are still searched. */
bool sk_maze_survey(sk_maze *maze, sk_error *err) {
    sk_heap open = {0};
    bool ok = true;
    double later = 0;
    for (int leg = maze->legs; ok && leg-- > 0;) {
        double *to_go = to_go_on(maze, leg);
        for (int32_t place = 0; place < maze->count; place++)
            to_go[place] = INFINITY;
        to_go[maze->ends[leg + 1]] = later + maze->waits[leg];
        ok = sk_heap_push(&open, later + maze->waits[leg], maze->ends[leg + 1], err);
        while (ok && open.count) {
            sk_heap_item near = sk_heap_pop(&open);
            for (int32_t i = maze->first[near.id];
                 ok && near.key == to_go[near.id] && i < maze->first[near.id + 1]; i++) {
                sk_maze_link link = maze->links.items[i];
                if (link.leg <= leg && near.key + link.time < to_go[link.to])
                    ok = sk_heap_push(&open, to_go[link.to] = near.key + link.time, link.to, err);
            }
        }
        later = isinf(to_go[maze->ends[leg]]) ? 0 : to_go[maze->ends[leg]];
    }
    SK_VEC_FREE(&open);
    return ok;
}

void sk_maze_free(sk_maze *maze) {
    SK_VEC_FREE(&maze->links);
    sk_arena_free(&maze->arena);
}

static listing *listing_of(const sk_maze_search *search, int leg, int32_t place) {
    return &search->listings[(size_t)leg * (size_t)search->maze->count + (size_t)place];
}

static bool list_states(sk_maze_search *search, int leg, int32_t place, sk_error *err) {
    listing *own = listing_of(search, leg, place);
    if (own->made)
        return true;
    search->seen.count = search->heard.count = 0;
    if (!search->list(search->context, leg, place, &search->seen, &search->heard, err) ||
        !SK_PUSH(&search->seen, err, (sk_spell){search->horizon + 1, search->horizon + 1}))
        return false;
    own->first_state = (int32_t)search->states.count;
    int32_t first = 0;
    for (const sk_spell *seen = search->seen.items; first <= search->horizon; seen++) {
        sk_state state = {
            place, leg, {first, SK_MIN(seen->first - 1, search->horizon)}, .best = INFINITY};
        if (seen->first > first && !SK_PUSH(&search->states, err, state))
            return false;
        first = SK_MAX(first, seen->last + 1);
    }
    own->end_state = (int32_t)search->states.count;
    own->first_heard = (int32_t)search->all_heard.count;
    for (size_t i = 0; i < search->heard.count; i++)
        if (!SK_PUSH(&search->all_heard, err, search->heard.items[i]))
            return false;
    own->end_heard = (int32_t)search->all_heard.count;
    own->made = true;
    return true;
}

/* The first time from `time` on at which a hider may move at the state's place. */
static int32_t quiet_from(const sk_maze_search *search, const sk_state *state, int32_t time) {
    if (!search->all_heard.count)
        return time;
    const listing *own = listing_of(search, state->leg, state->place);
    const sk_spell *heard = search->all_heard.items;
    for (int32_t i = own->first_heard; i < own->end_heard && heard[i].first <= time; i++)
        time = SK_MAX(time, heard[i].last + 1);
    return time;
}

static double toll_for(const sk_maze_search *search, const sk_state *from,
                       const sk_maze_link *link) {
    return from->toll + (search->tolls ? search->tolls[link->to] * link->time : 0);
}

static bool is_safe_for(const sk_maze_search *search, const sk_state *state, int32_t time) {
    return state->safe.first <= time && time <= state->safe.last &&
           quiet_from(search, state, time) == time;
}

/* A hider that follows a danger, or flees one, does not meet it. One that swaps places with it may.
 */
static bool is_sure(const sk_maze_search *search, offer made) {
    const sk_state *from = &search->states.items[made.from], *to = &search->states.items[made.to];
    return !search->check || made.link->time == 0 ||
           ((is_safe_for(search, to, made.leaves) ||
             is_safe_for(search, from, made.leaves + made.link->time)) &&
            !search->doubts(search, from, made.link));
}

/* At `leaves`, or as soon after as the two ends allow. Where links are checked, the first step of
 * one is so near to its start that it is heard when that is. */
static bool make_offer(sk_maze_search *search, offer made, sk_error *err) {
    const sk_state *from = &search->states.items[made.from];
    sk_state *to = &search->states.items[made.to];
    int32_t time = made.link->time;
    made.leaves = SK_MAX(made.leaves, to->safe.first - time);
    for (int32_t before = -1; time > 0 && before != made.leaves;) {
        before = made.leaves;
        made.leaves = quiet_from(search, to, made.leaves + time) - time;
        if (search->check)
            made.leaves = quiet_from(search, from, made.leaves + 1) - 1;
    }
    double cost = made.leaves + time + toll_for(search, from, made.link);
    if (made.leaves > from->safe.last || made.leaves + time > to->safe.last || cost >= to->best)
        return true;
    if (is_sure(search, made))
        to->best = cost;
    return sk_heap_push(&search->open, cost + to_go_on(search->maze, to->leg)[to->place],
                        (int32_t)search->offers.count, err) &&
           SK_PUSH(&search->offers, err, made);
}

static bool offer_all(sk_maze_search *search, int32_t index, int leg, int32_t place,
                      const sk_maze_link *link, int32_t ready, sk_error *err) {
    if (!list_states(search, leg, place, err))
        return false;
    const listing *there = listing_of(search, leg, place);
    for (int32_t next = there->first_state; next < there->end_state; next++) {
        const sk_state *from = &search->states.items[index], *to = &search->states.items[next];
        if (to->safe.first > from->safe.last + link->time)
            break;
        if (to->reached || to->safe.last < ready + link->time ||
            to->best <= SK_MAX(ready + link->time, to->safe.first))
            continue;
        int32_t turn = search->turn && link->time ? search->turn(search, from, link) : 0;
        if (!make_offer(search, (offer){index, next, ready + turn, link}, err))
            return false;
    }
    return true;
}

static bool expand(sk_maze_search *search, int32_t index, sk_error *err) {
    static const sk_maze_link stay = {0};
    const sk_maze *maze = search->maze;
    sk_state here = search->states.items[index];
    int32_t done = here.arrived + maze->waits[here.leg];
    search->leg = SK_MAX(search->leg, here.leg);
    search->timed_out |= here.safe.last == search->horizon;
    if (here.place == maze->ends[here.leg + 1] && done <= here.safe.last) {
        if (here.leg + 1 == maze->legs) {
            search->arrival = index;
            return true;
        }
        search->leg = SK_MAX(search->leg, here.leg + 1);
        if (!offer_all(search, index, here.leg + 1, here.place, &stay, done, err))
            return false;
    }
    for (int32_t i = maze->first[here.place]; i < maze->first[here.place + 1]; i++) {
        const sk_maze_link *link = &maze->links.items[i];
        if (link->leg <= here.leg &&
            !offer_all(search, index, here.leg, link->to, link, here.arrived, err))
            return false;
    }
    return true;
}

static bool take_offer(sk_maze_search *search, offer made, sk_error *err) {
    const sk_state *from = &search->states.items[made.from];
    sk_state *to = &search->states.items[made.to];
    if (to->reached)
        return true;
    int32_t later = is_sure(search, made) ? 0 : search->check(search, from, made.link, made.leaves);
    made.leaves += later;
    if (later)
        return make_offer(search, made, err);
    to->reached = true;
    to->parent = made.from;
    to->left = made.leaves;
    to->arrived = made.leaves + made.link->time;
    to->toll = toll_for(search, from, made.link);
    return expand(search, made.to, err);
}

bool sk_maze_search_run(sk_maze_search *search, sk_error *err) {
    const sk_maze *maze = search->maze;
    search->states.count = search->offers.count = search->all_heard.count = search->open.count = 0;
    search->arrival = SK_NONE;
    search->leg = 0;
    search->timed_out = false;
    free(search->listings);
    if (!SK_NEW(search->listings, (size_t)maze->legs * (size_t)maze->count, err) ||
        !list_states(search, 0, maze->ends[0], err))
        return false;
    if (!search->states.count || search->states.items[0].safe.first > 0)
        return true;
    search->states.items[0].reached = true;
    search->states.items[0].parent = SK_NONE;
    bool ok = expand(search, 0, err);
    while (ok && search->open.count && search->arrival == SK_NONE)
        ok = take_offer(search, search->offers.items[sk_heap_pop(&search->open).id], err);
    return ok;
}

void sk_maze_search_free(sk_maze_search *search) {
    free(search->listings);
    SK_VEC_FREE(&search->states);
    SK_VEC_FREE(&search->offers);
    SK_VEC_FREE(&search->seen);
    SK_VEC_FREE(&search->heard);
    SK_VEC_FREE(&search->all_heard);
    SK_VEC_FREE(&search->open);
}
