#include "support/stealth_levels.h"

#include "import/grid.h"
#include "strategies/list.h"
#include "support/check.h"

/* A room and the wall before it take PITCH cells. */
enum { ROOMS = 3, PITCH = 7, SIDE = ROOMS * PITCH + 1, GUARDS = 5 };

static const char *const keys[] = {"red", "blue", NULL, NULL, NULL, NULL, NULL};

static sk_error err;

static bool run_errands(sk_squad *squad, sk_error *unused) {
    (void)unused;
    for (int i = 0; i < squad->size; i++) {
        int id = squad->members[i], done = sk_squad_stops_done(squad, id), count;
        const sk_stop *stops = sk_features_mission(&squad->world->features, id, &count);
        if (done < count && squad->team[id].order == SK_ORDER_NONE)
            sk_squad_go(squad, id, stops[done].at);
    }
    return true;
}

static const sk_strategy errand = {.name = "errand", .side = SK_HIDERS, .decide = run_errands};

const sk_catalog stealth_test_catalog = {.strategies = (const sk_strategy *const[]){&errand, NULL},
                                         .base = &sk_built_in};

/* In the wall that runs along `line`, which is a column unless `flipped`. */
static void add_doorway(uint8_t *cells, sk_features *features, sk_random *random, int line,
                        int room, bool flipped) {
    int from = room * PITCH + 1 + sk_random_below(random, 5),
        to = from + 1 + sk_random_below(random, 2);
    for (int at = from; at < to; at++)
        cells[flipped ? line * SIDE + at : at * SIDE + line] = 0;
    sk_point a = {line + sk_random_below(random, 3) / 2.0, from}, b = {a.x, to};
    if (sk_random_below(random, 3) == 0)
        b.x = line + sk_random_below(random, 2);
    sk_door door = {.a = flipped ? (sk_point){a.y, a.x} : a,
                    .b = flipped ? (sk_point){b.y, b.x} : b,
                    .key = keys[sk_random_below(random, SK_COUNT(keys))]};
    if (sk_random_below(random, 5))
        CHECK_OK(SK_PUSH(&features->scenery.doors, &err, door), err);
}

static void add_rooms(test_world *made, sk_features *features, sk_random *random, double radius) {
    uint8_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = i % SIDE % PITCH == 0 || i / SIDE % PITCH == 0;
    for (int wall = 1; wall < ROOMS; wall++)
        for (int room = 0; room < 2 * ROOMS; room++)
            add_doorway(cells, features, random, wall * PITCH, room / 2, room % 2);
    sk_text notes = {0};
    CHECK_OK(sk_grid_trace(cells, SIDE, SIDE, &made->layers.sight, &err) &&
                 sk_finish(&made->layers, &(sk_finish_options){.radius = radius}, &notes, &err),
             err);
    sk_text_free(&notes);
}

/* In some room, at least `margin` from its walls. */
static sk_point somewhere(sk_random *random, double margin) {
    double at[2];
    for (int i = 0; i < 2; i++) {
        at[i] = PITCH * sk_random_below(random, ROOMS);
        at[i] += sk_random_between(random, 1 + margin, PITCH - margin);
    }
    return (sk_point){at[0], at[1]};
}

/* Empty one time in three. */
static double figure(sk_random *random, double least, double most) {
    return sk_random_below(random, 3) ? sk_random_between(random, least, most) : NAN;
}

static void add_body(sk_features *features, sk_random *random, sk_side side, int id) {
    bool guard = side == SK_GUARDS, camera = guard && id != 2 && sk_random_below(random, 3) == 0;
    sk_own_body body = {side, id, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NULL, NULL};
    body.turn = figure(random, 100, 700);
    body.sight = figure(random, 2, 12);
    body.fov = figure(random, 30, 300);
    body.hearing = guard ? figure(random, 0, 6) : NAN;
    if (!camera) {
        body.speed = figure(random, 1, 4);
        body.run_speed = guard ? figure(random, 4, 6) : NAN;
    } else {
        body.pan = figure(random, -200, 200);
        body.period = sk_random_between(random, 1, 9);
        sk_start start = {side, id, somewhere(random, 0.01), 0, NULL};
        start.heading = figure(random, -180, 180);
        CHECK_OK(SK_PUSH(&features->starts, &err, start), err);
    }
    CHECK_OK(SK_PUSH(&features->bodies, &err, body), err);
    for (int i = 0; guard && !camera && id % 2 == 0 && i < 3; i++)
        CHECK_OK(SK_PUSH(&features->patrols, &err,
                         (sk_waypoint){id, somewhere(random, 0.5), i, NAN, NULL}),
                 err);
}

/* A star, so it is seldom convex. */
static void add_zone(sk_features *features, sk_random *random) {
    static const double factors[] = {0, 0.3, 1, 1.8};
    sk_point middle = somewhere(random, 0), corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = sk_step(middle, sk_direction(60 * i), sk_random_between(random, 1, 6));
    sk_zone zone = {.visibility = factors[sk_random_below(random, 4)]};
    zone.loudness = factors[sk_random_below(random, 4)];
    CHECK_OK(sk_scenery_add_zone(&features->scenery, zone, corners, 6, &err), err);
}

void stealth_level_make(test_world *made, uint64_t seed, double radius) {
    sk_random random = sk_random_make(seed, 0, "stealth level");
    sk_features features = {0};
    *made = (test_world){0};
    add_rooms(made, &features, &random, radius);
    for (int id = 0; id < GUARDS; id++)
        add_body(&features, &random, SK_GUARDS, id);
    add_body(&features, &random, SK_HIDERS, 0);
    for (int i = 0; i < 6; i++) {
        add_zone(&features, &random);
        sk_stop stop = {
            .hider = i % 2, .at = somewhere(&random, 0.5), .wait = i % 3 * 0.4, .key = keys[i % 3]};
        CHECK_OK(SK_PUSH(&features.stops, &err, stop), err);
    }
    test_world_furnish(made, &features);
}
