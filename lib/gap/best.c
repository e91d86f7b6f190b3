/* The best walks through a volume, by dynamic programming from the last layer back.
 *
 * A state is a cell, the direction of the latest move, and a phase: whether the tile to be passed
 * is still to come. Each state keeps its best actions and the number of best walks on from it, so
 * that walks can be numbered, and different ones drawn evenly. */
#include "gap/private.h"

/* Five counts in order of importance, packed so that they add and compare in two words. */
typedef struct {
    uint64_t major, minor;
} cost;

#define DOUBT (UINT64_C(1) << 32) /* major: through a wall or an absence, under SK_MOVES_ANY */
#define SECOND (UINT64_C(1) << 42)
#define THIRD (UINT64_C(1) << 21)
#define EARLY_WAIT UINT64_C(1)
#define IMPOSSIBLE (UINT64_C(1) << 62)

/* 7 / 5 is near enough to the square root of 2. */
enum { SIDE_LENGTH = 5, DIAGONAL_LENGTH = 7 };

/* Directions and then waiting, as actions; directions and then none, as facings. */
enum { MOST_ACTIONS = SK_DIRECTIONS + 1 };

/* Below this, counts are exact. They stop growing at the second. */
#define EXACT_COUNT 0x1p53
#define HUGE_COUNT 1e300

typedef struct {
    size_t cell;
    int32_t layer; /* plus one: a cell of another layer is stale */
} latest;

typedef struct {
    const sk_spacetime *volume;
    sk_aim aim;
    int facings, states; /* phase 0, with nothing left to pass, has the first `facings` states */
    uint64_t changes[2][MOST_ACTIONS][SK_DIRECTIONS]; /* by at the via tile, facing and move */
    uint16_t *actions;                                /* by cell and state: one bit each */
    double *counts;                                   /* likewise */
    cost *costs[2];                                   /* by the layer's parity, label and state */
    latest *cells[2];                                 /* by the layer's parity and label */
} search;

static int compare_costs(cost a, cost b) {
    return a.major != b.major ? SK_COMPARE(a.major, b.major) : SK_COMPARE(a.minor, b.minor);
}

static void price_changes(search *work) {
    int directions = work->volume->directions;
    for (int facing = 0; facing < directions; facing++) {
        for (int move = 0; move < directions; move++) {
            if (move == facing)
                continue;
            bool back = move == sk_direction_opposite(facing);
            uint64_t price = back == work->aim.keep_moving ? SECOND : THIRD;
            work->changes[0][facing][move] = price;
            /* The legs before and after the via tile are each simple, whatever joins them. */
            work->changes[1][facing][move] = work->aim.keep_moving ? price : THIRD;
        }
    }
}

static int32_t label_after(const search *work, int32_t label, int action) {
    const sk_spacetime *volume = work->volume;
    return action == volume->directions ? label : volume->links[label].next[action];
}

/* The state on entering a label with that facing, from any state of the same phase as `state`. */
static int state_on(const search *work, int32_t label, int state, int facing) {
    return (state < work->facings || label == work->aim.via ? 0 : work->facings) + facing;
}

/* What follows an action. */
typedef struct {
    cost price;
    double count;
} outcome;

static outcome outcome_of(const search *work, int32_t label, int32_t t, int state, int action) {
    const sk_spacetime *volume = work->volume;
    int32_t next = label_after(work, label, action);
    int parity = (t + 1) % 2;
    if (next == SK_NONE || work->cells[parity][next].layer != t + 2)
        return (outcome){{IMPOSSIBLE, 0}, 0};
    bool waits = action == volume->directions;
    int facing = state < work->facings ? state : state - work->facings;
    int then = state_on(work, next, state, waits ? facing : action);
    size_t cell = work->cells[parity][next].cell;
    cost price = work->costs[parity][(size_t)next * work->states + then];
    price.major += volume->absent[cell] ? DOUBT : 0;
    if (waits) {
        price.major += work->aim.keep_moving;
        price.minor += volume->labels.items[label].end && state == facing ? 0 : EARLY_WAIT;
    } else {
        price.major += volume->links[label].doubtful >> action & 1 ? DOUBT : 0;
        if (!work->aim.keep_moving)
            price.major += action < SK_TILE_SIDES ? SIDE_LENGTH : DIAGONAL_LENGTH;
    }
    return (outcome){price, work->counts[cell * work->states + then]};
}

/* Solves the states of one cell and phase, which start at `first`. */
static void solve_phase(search *work, size_t cell, int32_t t, int first) {
    int32_t label = work->volume->cells[cell];
    int directions = work->volume->directions;
    outcome moves[SK_DIRECTIONS];
    for (int move = 0; move < directions; move++)
        moves[move] = outcome_of(work, label, t, first, move);
    for (int facing = 0; facing < work->facings; facing++) {
        const uint64_t *changes = work->changes[label == work->aim.via][facing];
        outcome best = {{IMPOSSIBLE, 0}, 0};
        unsigned actions = 0;
        for (int move = 0; move < directions; move++) {
            cost price = {moves[move].price.major, moves[move].price.minor + changes[move]};
            int order = compare_costs(price, best.price);
            if (order < 0) {
                best = (outcome){price, moves[move].count};
                actions = 1U << move;
            } else if (order == 0) {
                best.count += moves[move].count;
                actions |= 1U << move;
            }
        }
        /* Waiting only where it is better keeps one timing of each route: the earliest. */
        outcome wait = outcome_of(work, label, t, first + facing, directions);
        if (compare_costs(wait.price, best.price) < 0) {
            best = wait;
            actions = 1U << directions;
        }
        size_t state = cell * work->states + first + facing;
        work->costs[t % 2][(size_t)label * work->states + first + facing] = best.price;
        work->counts[state] = SK_MIN(best.count, HUGE_COUNT);
        work->actions[state] = (uint16_t)actions;
    }
}

static void solve_last_cell(search *work, size_t cell) {
    const sk_spacetime *volume = work->volume;
    int32_t label = volume->cells[cell];
    for (int state = 0; state < work->states; state++) {
        bool done = volume->labels.items[label].end && state < work->facings;
        work->costs[volume->steps % 2][(size_t)label * work->states + state] =
            (cost){done ? 0 : IMPOSSIBLE, 0};
        work->counts[cell * work->states + state] = done;
    }
}

static void solve(search *work) {
    const sk_spacetime *volume = work->volume;
    for (int32_t t = volume->steps; t >= 0; t--) {
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            work->cells[t % 2][volume->cells[cell]] = (latest){cell, t + 1};
            if (t == volume->steps)
                solve_last_cell(work, cell);
            for (int first = 0; t < volume->steps && first < work->states; first += work->facings)
                solve_phase(work, cell, t, first);
        }
        sk_spacetime_passed(volume, t);
    }
}

/* ---- Drawing ---- */

static int first_state(const search *work, int32_t label) {
    return state_on(work, label, work->states - 1, work->volume->facing);
}

/* Sets `counts`, by cell of the first layer, to the best walks from there; returns their sum. */
static double count_starts(const search *work, double *counts) {
    const sk_spacetime *volume = work->volume;
    cost best = {IMPOSSIBLE, 0};
    double total = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t cell = 0; cell < volume->layers[1]; cell++) {
            int32_t label = volume->cells[cell];
            int state = first_state(work, label);
            cost price = work->costs[0][(size_t)label * work->states + state];
            if (!volume->labels.items[label].start || compare_costs(price, best) > 0)
                continue;
            best = price;
            counts[cell] = round ? work->counts[cell * work->states + state] : 0;
            total += counts[cell];
        }
    }
    return total;
}

/* Picks the choice whose share of the counts holds `rank`, and leaves the rank within it. Where
 * there are too many walks to number, `random` picks instead. */
static size_t pick(const double *counts, size_t choices, double *rank, sk_random *random) {
    if (random) {
        double total = 0;
        for (size_t i = 0; i < choices; i++)
            total += counts[i];
        *rank = sk_random_unit(random) * total;
    }
    size_t last = 0;
    for (size_t i = 0; i < choices; i++) {
        if (*rank < counts[i])
            return i;
        *rank -= counts[i];
        last = counts[i] > 0 ? i : last;
    }
    return last;
}

static void follow(const search *work, const double *starts, double rank, sk_random *random,
                   int32_t *labels) {
    const sk_spacetime *volume = work->volume;
    size_t cell = pick(starts, volume->layers[1], &rank, random);
    labels[0] = volume->cells[cell];
    int state = first_state(work, labels[0]);
    for (int32_t t = 0; t < volume->steps; t++) {
        double counts[MOST_ACTIONS] = {0};
        size_t cells[MOST_ACTIONS] = {0};
        int states[MOST_ACTIONS] = {0};
        for (int action = 0; action <= volume->directions; action++) {
            if (!(work->actions[cell * work->states + state] >> action & 1))
                continue;
            int32_t next = label_after(work, labels[t], action);
            if (next == SK_NONE ||
                (cells[action] = sk_spacetime_cell(volume, next, t + 1)) == SIZE_MAX)
                continue;
            int facing = action == volume->directions ? state % work->facings : action;
            states[action] = state_on(work, next, state, facing);
            counts[action] = work->counts[cells[action] * work->states + states[action]];
        }
        size_t action = pick(counts, MOST_ACTIONS, &rank, random);
        cell = cells[action];
        state = states[action];
        labels[t + 1] = volume->cells[cell];
    }
}

/* Different ranks below `total`, by Floyd's sampling. */
static void draw_ranks(double *ranks, int count, double total, sk_random *random) {
    for (int i = 0; i < count; i++) {
        double highest = total - count + i;
        ranks[i] = (double)(sk_random_bits(random) % (uint64_t)(highest + 1));
        for (int earlier = 0; earlier < i; earlier++) {
            if (ranks[earlier] == ranks[i])
                ranks[i] = highest;
        }
    }
}

static bool draw(const search *work, int wanted, sk_random *random, sk_steps *walks,
                 sk_error *err) {
    size_t length = (size_t)work->volume->steps + 1;
    double *starts = NULL, *ranks = NULL;
    bool ok = SK_NEW(starts, work->volume->layers[1], err) && SK_NEW(ranks, wanted, err);
    double total = ok ? count_starts(work, starts) : 0;
    int count = (int)SK_MIN(total, wanted);
    ok = ok && SK_RESERVE(walks, walks->count + count * length, err);
    if (ok && total < EXACT_COUNT)
        draw_ranks(ranks, count, total, random);
    for (int i = 0; ok && i < count; i++, walks->count += length)
        follow(work, starts, ranks[i], total < EXACT_COUNT ? NULL : random,
               &walks->items[walks->count]);
    free(starts);
    free(ranks);
    return ok;
}

bool sk_best_walks(const sk_spacetime *volume, sk_aim aim, int count, sk_random *random,
                   sk_steps *walks, sk_error *err) {
    search work = {.volume = volume, .aim = aim, .facings = volume->directions + 1};
    work.states = aim.via == SK_NONE ? work.facings : 2 * work.facings;
    price_changes(&work);
    sk_arena arena = {0};
    SK_ARENA_NEW(&arena, work.actions, sk_spacetime_cell_count(volume) * work.states);
    SK_ARENA_NEW(&arena, work.counts, sk_spacetime_cell_count(volume) * work.states);
    for (int parity = 0; parity < 2; parity++) {
        SK_ARENA_NEW(&arena, work.costs[parity], volume->labels.count * work.states);
        SK_ARENA_NEW(&arena, work.cells[parity], volume->labels.count);
    }
    bool ok = sk_arena_ok(&arena, err);
    if (ok) {
        solve(&work);
        ok = draw(&work, count, random, walks, err);
    }
    sk_arena_free(&arena);
    return ok;
}
