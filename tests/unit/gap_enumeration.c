/* Gaps on small random grids, against a list of every walk. */
#include "support/check.h"
#include "support/gap_levels.h"

enum { SIDE = 5, TILES = SIDE * SIDE, MOST_STEPS = 8, NO_FACING = 4, CASES = 300 };

typedef struct {
    int tiles[MOST_STEPS + 1];
    int moves, waits, turns, reversals;
} walk;

typedef struct {
    uint8_t blocked[TILES];
    sk_absence absences[3];
    sk_gap gap;
    sk_gap_question question;
    int from, to, steps, facing;
    SK_VEC(walk) walks;
    sk_gap_answer answer;
} scene;

static sk_tile tile_of(int index) {
    return (sk_tile){index % SIDE, index / SIDE};
}

static bool is_absent(const scene *test, int tile, int t) {
    for (size_t i = 0; i < test->gap.absence_count; i++) {
        const sk_absence *absence = &test->absences[i];
        if (t >= absence->t1 && t <= absence->t2 &&
            sk_box_holds(absence->area, sk_tile_centre(tile_of(tile), 1)))
            return true;
    }
    return false;
}

static void list_walks(scene *test, walk so_far, int t, int facing) {
    static const int across[] = {1, 0, -1, 0, 0}, up[] = {0, 1, 0, -1, 0};
    sk_error err;
    sk_tile at = tile_of(so_far.tiles[t]), goal = tile_of(test->to);
    if (is_absent(test, so_far.tiles[t], t) ||
        abs(at.col - goal.col) + abs(at.row - goal.row) > test->steps - t)
        return;
    if (t == test->steps) {
        CHECK_OK(SK_PUSH(&test->walks, &err, so_far), err);
        return;
    }
    for (int action = 0; action < 5; action++) {
        int col = at.col + across[action], row = at.row + up[action];
        if (col < 0 || col >= SIDE || row < 0 || row >= SIDE || test->blocked[row * SIDE + col])
            continue;
        walk next = so_far;
        bool moves = action < 4, changes = moves && facing != NO_FACING && action != facing;
        next.tiles[t + 1] = row * SIDE + col;
        next.moves += moves;
        next.waits += !moves;
        next.reversals += changes && (action + facing) % 2 == 0;
        next.turns += changes && (action + facing) % 2 == 1;
        list_walks(test, next, t + 1, moves ? action : facing);
    }
}

static void draw_scene(scene *test, uint64_t seed, bool with_absences) {
    sk_random random = sk_random_make(seed, with_absences, "scene");
    *test = (scene){.question = sk_gap_question_defaults()};
    for (int i = 0; i < TILES; i++)
        test->blocked[i] = sk_random_unit(&random) < 0.22;
    test->from = sk_random_below(&random, TILES);
    test->to = sk_random_below(&random, TILES);
    test->blocked[test->from] = test->blocked[test->to] = 0;
    test->steps = MOST_STEPS - sk_random_below(&random, sk_random_below(&random, MOST_STEPS) + 2);
    test->facing = seed % 2 ? NO_FACING : sk_random_below(&random, 4);
    test->gap = gap_between(tile_of(test->from), tile_of(test->to), test->steps + 0.5);
    test->gap.heading = test->facing == NO_FACING ? NAN : 90.0 * test->facing - 30;
    test->gap.absences = test->absences;
    test->gap.absence_count = with_absences ? 1 + (size_t)sk_random_below(&random, 3) : 0;
    for (size_t i = 0; i < test->gap.absence_count; i++) {
        sk_point corner = {sk_random_below(&random, 2 * SIDE) / 2.0,
                           sk_random_below(&random, SIDE)};
        sk_point size = {1 + sk_random_below(&random, 2), 1 + sk_random_below(&random, 2)};
        double t1 = sk_random_below(&random, 2 * MOST_STEPS) / 2.0;
        test->absences[i] =
            (sk_absence){{corner, sk_add(corner, size)}, t1, t1 + sk_random_below(&random, 4)};
    }
    test->question.styles = (1U << SK_STYLES) - 1;
    test->question.count = 400;
    test->question.pauses = 1 + sk_random_below(&random, 2);
    test->question.most_slack = seed % 4 == 0;
    test->question.each_time = true;
    test->question.weights.wait = 0.7;
    list_walks(test, (walk){.tiles = {test->from}}, 0, test->facing);
}

static void check_volume(const scene *test) {
    const sk_spacetime *volume = &test->answer.volume;
    sk_walk_weights weights = test->question.weights;
    double there[MOST_STEPS + 1][TILES] = {0}, total = 0;
    for (size_t i = 0; i < test->walks.count; i++) {
        const walk *one = &test->walks.items[i];
        double weight = pow(weights.turn, one->turns) * pow(weights.reversal, one->reversals) *
                        pow(weights.wait, one->waits);
        total += weight;
        for (int t = 0; t <= test->steps; t++)
            there[t][one->tiles[t]] += weight;
    }
    CHECK_EQUAL(test->answer.walks.exact, test->walks.count);
    CHECK_NEAR(test->answer.walks.log10, log10((double)test->walks.count), 1e-12);
    for (int tile = 0; tile < TILES; tile++) {
        int32_t label = sk_spacetime_find(volume, tile_of(tile));
        int first = -1, last = -1;
        double mean = 0;
        for (int t = 0; t <= test->steps; t++) {
            CHECK_EQUAL(sk_spacetime_holds(volume, sk_tile_centre(tile_of(tile), 1), t),
                        there[t][tile] > 0);
            if (there[t][tile] == 0)
                continue;
            first = first < 0 ? t : first;
            last = t;
            mean += there[t][tile] / total / (test->steps + 1);
            CHECK_NEAR(test->answer.occupancy[sk_spacetime_cell(volume, label, t)],
                       there[t][tile] / total, 1e-12);
        }
        CHECK_EQUAL(label != SK_NONE, first >= 0);
        if (label == SK_NONE)
            continue;
        CHECK_EQUAL(volume->labels.items[label].la, first);
        CHECK_EQUAL(volume->labels.items[label].lb, test->steps - last);
        CHECK_NEAR(test->answer.likelihoods[label], mean, 1e-12);
    }
}

/* The listed walk that a route takes. There is none if it breaks any rule. */
static const walk *walk_of(const scene *test, size_t route) {
    int tiles[MOST_STEPS + 1] = {0};
    for (int t = 0; t <= test->steps; t++) {
        sk_tile tile = sk_routes_tile(&test->answer.routes, &test->answer.volume, route, t);
        tiles[t] = tile.row * SIDE + tile.col;
    }
    size_t i = 0;
    while (i < test->walks.count && memcmp(test->walks.items[i].tiles, tiles, sizeof tiles) != 0)
        i++;
    CHECKF(i < test->walks.count, "route %zu is no feasible walk", route);
    return &test->walks.items[i];
}

static int rank_as(sk_style style, const walk *one) {
    if (style == SK_STYLE_NOWAIT)
        return one->waits * 10000 + one->reversals * 100 + one->turns;
    return one->moves * 10000 + one->turns * 100 + one->reversals;
}

static bool passes(const scene *test, const walk *one, int tile) {
    for (int t = 0; t <= test->steps; t++) {
        if (one->tiles[t] == tile)
            return true;
    }
    return false;
}

static bool waits_last(const scene *test, const walk *one) {
    for (int t = one->moves; t <= test->steps; t++) {
        if (one->tiles[t] != test->to)
            return false;
    }
    return true;
}

/* Whether a walk has the fewest moves of those through an interest tile that the rule puts first.
 */
static bool is_interesting(const scene *test, const walk *one) {
    const sk_spacetime *volume = &test->answer.volume;
    double best = -INFINITY;
    bool found = false;
    for (size_t i = 0; i < volume->labels.count; i++) {
        sk_tile_label label = volume->labels.items[i];
        double merit = (label.la + label.lb) * (test->question.most_slack ? -1 : 1);
        int tile = label.tile.row * SIDE + label.tile.col;
        if (!test->answer.interests[i] || merit < best)
            continue;
        bool fewest = passes(test, one, tile);
        for (size_t k = 0; fewest && k < test->walks.count; k++)
            fewest = test->walks.items[k].moves >= one->moves ||
                     !passes(test, &test->walks.items[k], tile);
        found = fewest || (found && merit == best);
        best = merit;
    }
    return found || isinf(best);
}

static int count_pauses(const scene *test, const walk *one) {
    int pauses = 0;
    for (int t = 1; t <= test->steps; t++)
        pauses +=
            one->tiles[t] == one->tiles[t - 1] && (t == 1 || one->tiles[t - 2] != one->tiles[t]);
    return pauses;
}

static void check_style(const scene *test, sk_style style) {
    int best = INT32_MAX, equals = 0, found = 0;
    for (size_t i = 0; i < test->walks.count; i++)
        best = SK_MIN(best, rank_as(style, &test->walks.items[i]));
    for (size_t i = 0; i < test->walks.count; i++)
        equals += rank_as(style, &test->walks.items[i]) == best &&
                  waits_last(test, &test->walks.items[i]);
    const walk *taken[400];
    for (size_t i = 0; i < test->answer.routes.routes.count; i++) {
        sk_route route = test->answer.routes.routes.items[i];
        if (route.style != style)
            continue;
        const walk *one = taken[found++] = walk_of(test, i);
        for (int earlier = 0; earlier + 1 < found; earlier++)
            CHECK(taken[earlier] != one);
        CHECK(route.moves == one->moves && route.waits == one->waits);
        CHECK(route.turns == one->turns && route.reversals == one->reversals);
        CHECK(style == SK_STYLE_INTERESTING ? is_interesting(test, one)
                                            : rank_as(style, one) == best);
        if (style == SK_STYLE_WAITING && test->gap.absence_count == 0)
            CHECK_EQUAL(count_pauses(test, one),
                        SK_MIN(SK_MIN(test->question.pauses, one->waits), one->moves + 1));
    }
    CHECK(found > 0);
    if (test->gap.absence_count == 0 && style != SK_STYLE_WAITING && style != SK_STYLE_INTERESTING)
        CHECK_EQUAL(found, equals);
}

static void check_scenes(bool with_absences) {
    int feasible = 0, with_holes = 0;
    for (uint64_t seed = 0; seed < CASES; seed++) {
        scene test;
        gap_level level;
        sk_error err;
        draw_scene(&test, seed, with_absences);
        gap_level_make(&level, test.blocked, SIDE, SIDE, sk_gap_rules_defaults());
        bool ok = sk_gap_answer_find(&test.answer, &level.grid, &test.gap, &test.question, &err);
        CHECKF(ok == (test.walks.count > 0), "seed %d: %s", (int)seed,
               ok ? "no walk" : err.message);
        if (ok)
            check_volume(&test);
        for (sk_style style = 0; ok && style < SK_STYLES; style++)
            check_style(&test, style);
        feasible += ok;
        with_holes += ok && test.answer.volume.windows.count > test.answer.volume.labels.count;
        sk_gap_answer_free(&test.answer);
        SK_VEC_FREE(&test.walks);
        gap_level_free(&level);
    }
    CHECK(feasible > CASES / 2 && feasible < CASES);
    CHECK(with_absences ? with_holes > CASES / 20 : with_holes == 0);
}

static void everything_equals_enumeration(void) {
    check_scenes(false);
}

static void everything_equals_enumeration_with_absences(void) {
    check_scenes(true);
}

/* In a corridor with 2,400 steps to spare, the tiles of one layer differ by far more than a
 * double's range. */
static void huge_counts_keep_their_precision(void) {
    enum { LENGTH = 601 };
    static const uint8_t open[LENGTH];
    gap_level level;
    gap_level_make(&level, open, LENGTH, 1, sk_gap_rules_defaults());
    sk_gap gap = gap_between((sk_tile){0, 0}, (sk_tile){LENGTH - 1, 0}, 3000);
    sk_gap_question question = sk_gap_question_defaults();
    question.styles = 0;
    question.weights = (sk_walk_weights){1e-6, 1e-6, 1e6};
    sk_gap_answer answer = {0};
    sk_error err;
    CHECK_OK(sk_gap_answer_find(&answer, &level.grid, &gap, &question, &err), err);
    CHECK(isnan(answer.walks.exact) && answer.walks.log10 > 1300 && answer.walks.log10 < 1432);
    /* Nearly all the weight is on walks that never step back, which wait everywhere alike. */
    for (int col = 0; col < LENGTH; col++)
        CHECK_NEAR(answer.likelihoods[col], 1.0 / LENGTH, 1e-9);
    sk_gap_answer_free(&answer);
    gap_level_free(&level);
}

int main(void) {
    RUN(everything_equals_enumeration);
    RUN(everything_equals_enumeration_with_absences);
    RUN(huge_counts_keep_their_precision);
    return check_finish();
}
