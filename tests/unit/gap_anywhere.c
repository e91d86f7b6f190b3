/* Gaps of NPCs that do not keep to the grid, and what an agent's eyes yield, on awkward levels. */
#include "gap/answer.h"
#include "gap/curves.h"
#include "gap/eyes.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/stealth_levels.h"

typedef struct {
    random_level made;
    sk_gap_level level;
    sk_grid grid;
    double size;
} scene;

static void scene_make(scene *test, uint64_t seed) {
    sk_error err;
    random_level_make(&test->made, seed, 7);
    sk_gap_rules rules = sk_gap_rules_defaults();
    test->size = sk_box_size(test->made.mesh->bounds);
    rules.moves = SK_MOVES_ANY;
    rules.cell = test->size / (seed % 2 ? 14 : 9.3);
    CHECK_OK(sk_gap_level_init(&test->level, test->made.mesh, rules, &err), err);
    CHECK_OK(sk_grid_init(&test->grid, &test->level, &err), err);
}

static void scene_free(scene *test) {
    sk_grid_free(&test->grid);
    sk_gap_level_free(&test->level);
    random_level_free(&test->made);
}

static sk_place sample(scene *test) {
    return sk_mesh_sample(test->made.mesh, &test->made.random);
}

static double path_length(scene *test, sk_place from, sk_place to) {
    sk_error err;
    double length;
    CHECK_OK(sk_path_length(test->grid.finder, from, to, &length, &err), err);
    return length;
}

/* A label is never above the distance to a point of its tile. In a tile without walls, it is also
 * within the tile's diagonal of it. Returns how many points were possible. */
static int check_labels(scene *test, const sk_spacetime *volume, sk_place from, sk_place to) {
    const sk_mesh *mesh = test->made.mesh;
    double cell = test->level.rules.cell;
    int possible = 0;
    for (int i = 0; i < 150; i++) {
        sk_place place = i % 2 ? sample(test) : random_level_place(&test->made);
        double la = path_length(test, from, place), lb = path_length(test, place, to);
        if (la + lb > volume->dt)
            continue;
        possible++;
        int32_t found = sk_spacetime_find(volume, sk_tile_at(place.at, cell));
        CHECKF(found != SK_NONE, "seed %d: (%g, %g) is not labelled", (int)test->made.seed,
               place.at.x, place.at.y);
        sk_tile_label label = volume->labels.items[found];
        CHECK(label.la <= la + SK_INSTANT && label.lb <= lb + SK_INSTANT);
        CHECK(sk_spacetime_holds(volume, place.at, la) &&
              sk_spacetime_holds(volume, place.at, volume->dt - lb));
        int32_t wall = sk_mesh_nearest_wall(mesh, place.at);
        sk_point nearest = sk_segment_nearest(mesh->points[wall],
                                              mesh->points[mesh->corners[wall].next], place.at);
        if (sk_distance(nearest, place.at) > 1.5 * cell)
            CHECK(label.la >= la - 1.5 * cell && label.lb >= lb - 1.5 * cell);
    }
    return possible;
}

static void labels_bound_the_distances_to_their_tiles(void) {
    int possible = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        scene test;
        scene_make(&test, seed);
        sk_place from = seed % 3 ? sample(&test) : random_level_place(&test.made),
                 to = sample(&test);
        from = sk_mesh_locate(test.made.mesh, from.at);
        double length = path_length(&test, from, to);
        sk_gap gap = {.from = from.at, .to = to.at, .heading = NAN, .speed = 1};
        gap.t2 = isinf(length) ? test.size : length + (double)(seed % 5) * test.size / 4;
        sk_gap_question question = sk_gap_question_defaults();
        question.styles = (1U << SK_STYLES) - 1;
        sk_gap_answer answer = {0};
        sk_error err;
        bool ok = sk_gap_answer_find(&answer, &test.grid, &gap, &question, &err);
        CHECKF(ok == !isinf(length), "seed %d: %s", (int)seed, ok ? "no path" : err.message);
        if (ok) {
            CHECK_NEAR(answer.volume.dt_min, length, 1e-9 * test.size);
            CHECK_EQUAL(answer.routes.routes.count, SK_STYLES);
            possible += check_labels(&test, &answer.volume, from, to);
        }
        sk_gap_answer_free(&answer);
        scene_free(&test);
    }
    CHECK(possible > 3000);
}

/* Returns the route's length. */
static double check_curve(const scene *test, const sk_routes *found, size_t index,
                          const sk_gap *gap) {
    sk_route route = found->routes.items[index];
    const sk_route_point *points = &found->points.items[route.first];
    const sk_mesh *mesh = test->made.mesh;
    double length = 0, slack = 1e-5 * test->size;
    CHECK(sk_same(points[0].at, gap->from) && sk_same(points[route.count - 1].at, gap->to));
    CHECKF(!route.note, "seed %d: %s", (int)test->made.seed, route.note);
    for (size_t i = 1; i < route.count; i++) {
        sk_route_point from = points[i - 1], to = points[i];
        length += sk_distance(from.at, to.at);
        CHECK(to.t > from.t && sk_distance(from.at, to.at) <= to.t - from.t + slack);
        for (int part = 0; part < 8; part++) {
            sk_point at = sk_lerp(from.at, to.at, part / 8.0);
            double time = from.t + (to.t - from.t) * part / 8;
            CHECK(sk_distance(sk_mesh_nearest(mesh, at, SK_NONE).at, at) <= slack);
            CHECK(sk_distance(sk_routes_position(found, NULL, index, time), at) <= slack);
        }
    }
    return length;
}

static void curves_keep_to_the_floor_and_the_speed(void) {
    int bent = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        scene test;
        scene_make(&test, seed);
        sk_place from = sample(&test), to = sample(&test);
        double length = path_length(&test, from, to), dt = 2 * length;
        sk_gap gap = {.from = from.at, .to = to.at, .t2 = dt, .heading = NAN, .speed = 1};
        sk_point before = sk_step(from.at, sk_direction(37.0 * (double)seed), dt / 8);
        sk_point after = sk_step(to.at, sk_direction(101.0 * (double)seed), dt / 8);
        sk_fix fixes[2] = {{.pose = {-dt / 4, before, NAN}}, {.pose = {1.25 * dt, after, NAN}}};
        sk_curve_request request = {&gap, 5, {NAN, NAN}, &(sk_npc_track){fixes, 2, 2}};
        sk_routes found = {0};
        sk_error err;
        if (isfinite(length)) {
            CHECK_OK(sk_curve_add(&found, SK_STYLE_STEADY, &test.grid, &request, &err), err);
            CHECK_OK(sk_curve_add(&found, SK_STYLE_SMOOTH, &test.grid, &request, &err), err);
            CHECK_NEAR(check_curve(&test, &found, 0, &gap), length, 1e-5 * test.size);
            bent += check_curve(&test, &found, 1, &gap) > 1.001 * length;
        }
        sk_routes_free(&found);
        scene_free(&test);
    }
    CHECK(bent > 30);
}

/* Returns how many of the points lay in a watched area. */
static int check_knowledge(scene *test, sk_eyes *eyes, const sk_knowledge *knowledge,
                           sk_npc_pose pose) {
    int watched = 0;
    for (int i = 0; i < 600; i++) {
        sk_point point = sample(test).at;
        bool in_cone = eyes->cone.fov == 360 ||
                       fabs(sk_angle_wrap(sk_heading(sk_sub(point, pose.at)) - pose.heading)) <=
                           eyes->cone.fov / 2;
        bool seen = in_cone && sk_distance(point, pose.at) <= eyes->cone.range &&
                    plain_sees(&test->made.shape, pose.at, point);
        CHECK_EQUAL(sk_eyes_see(eyes, pose, point), seen);
        for (size_t k = 0; k < knowledge->watched.count; k++) {
            sk_box area = knowledge->watched.items[k].area;
            if (!sk_box_holds(area, point))
                continue;
            watched++;
            CHECKF(seen, "seed %d: (%g, %g) is watched but unseen", (int)test->made.seed, point.x,
                   point.y);
            for (size_t u = 0; u < knowledge->unknown.count; u++)
                CHECK(!sk_box_holds(knowledge->unknown.items[u], point));
        }
    }
    return watched;
}

static void every_point_of_a_watched_tile_is_seen(void) {
    static const double fovs[] = {90, 200, 350, 360};
    int watched = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        scene test;
        scene_make(&test, seed);
        sk_eyes eyes = {test.made.mesh, test.level.views, test.level.rules.cell,
                        sk_cone_make(test.size * 0.7, fovs[seed / 3 % 4], 0),
                        .vision.mesh = test.made.mesh};
        sk_npc_pose pose = {0, sample(&test).at, sk_random_between(&test.made.random, 0, 360)};
        sk_fix looks[2] = {{.pose = pose}, {.pose = {1, pose.at, pose.heading}}};
        sk_knowledge knowledge = {0};
        sk_error err;
        CHECK_OK(sk_knowledge_gather(&knowledge, &eyes, &(sk_npc_track){looks, 2, 2}, 1, &err),
                 err);
        watched += check_knowledge(&test, &eyes, &knowledge, pose);
        sk_knowledge_free(&knowledge);
        scene_free(&test);
    }
    CHECK(watched > 2000);
}

/* The pose stays the same, and all the doors open for the middle second of three. */
static void a_watched_tile_hides_nobody_in_a_zone_or_behind_a_door(void) {
    int watched[3] = {0};
    for (uint64_t seed = 0; seed < 30; seed++) {
        test_world level;
        stealth_level_make(&level, seed, seed % 2 * 0.25);
        const sk_world *world = level.world;
        sk_error err;
        enum { MOST_DOORS = 12 };
        bool shut[MOST_DOORS];
        sk_door_move moves[2 * MOST_DOORS];
        int doors = (int)world->features.scenery.doors.count;
        for (int door = 0; door < doors; door++) {
            moves[door] = (sk_door_move){2, door, true};
            moves[doors + door] = (sk_door_move){4, door, false};
        }
        sk_sight *views = sk_sight_build(world->sight, &err);
        CHECK_OK(views, err);
        sk_eyes eyes = {world->walk,
                        views,
                        seed % 3 ? 1 : 1.7,
                        sk_cone_make(7, seed % 4 ? 360 : 120, 0),
                        sk_vision_make(world->sight, &world->features.scenery, shut, 1.5),
                        moves,
                        2 * (size_t)doors,
                        0,
                        shut};
        sk_random random = sk_random_make(seed, 0, "eyes");
        sk_fix looks[6] = {
            {.pose = {0, sk_mesh_sample(world->walk, &random).at, 40.0 * (double)seed}}};
        for (int i = 1; i < 6; i++)
            looks[i].pose = (sk_npc_pose){i, looks[0].pose.at, looks[0].pose.heading};
        sk_knowledge knowledge = {0};
        CHECK_OK(sk_knowledge_gather(&knowledge, &eyes, &(sk_npc_track){looks, 6, 6}, 1, &err),
                 err);
        for (int i = 0; i < 9000; i++) {
            sk_point point = sk_mesh_sample(world->walk, &random).at;
            sk_npc_pose pose = looks[i % 3 * 2].pose;
            for (size_t k = 0; k < knowledge.watched.count; k++) {
                sk_absence watch = knowledge.watched.items[k];
                if (pose.t < watch.t1 || pose.t > watch.t2 || !sk_box_holds(watch.area, point))
                    continue;
                watched[i % 3]++;
                CHECKF(sk_eyes_see(&eyes, pose, point), "seed %d: (%g, %g)", (int)seed, point.x,
                       point.y);
            }
        }
        sk_knowledge_free(&knowledge);
        sk_sight_free(views);
        test_world_free(&level);
    }
    CHECKF(watched[0] > 2000 && watched[1] > 1.05 * watched[0] && watched[1] > 1.05 * watched[2],
           "%d, %d and %d", watched[0], watched[1], watched[2]);
}

static size_t reports, percents;

static void count_progress(size_t count) {
    reports++;
    percents += count;
}

static void one_gap_reports_its_progress(void) {
    scene test;
    scene_make(&test, 1);
    sk_point at = sample(&test).at;
    sk_gap gap = {
        .from = at, .to = at, .t2 = 50 * test.level.rules.cell, .heading = NAN, .speed = 1};
    sk_gap_question question = sk_gap_question_defaults();
    sk_gap_answer answer = {0};
    atomic_llong done = 0;
    sk_error err;
    sk_listen((sk_listener){.progress_advance = count_progress});
    question.meter = sk_meter_start(&done);
    CHECK_OK(sk_gap_answer_find(&answer, &test.grid, &gap, &question, &err), err);
    sk_listen((sk_listener){0});
    CHECK(reports > 50 && percents >= 99 && percents <= 100);
    sk_gap_answer_free(&answer);
    scene_free(&test);
}

int main(void) {
    RUN(labels_bound_the_distances_to_their_tiles);
    RUN(curves_keep_to_the_floor_and_the_speed);
    RUN(one_gap_reports_its_progress);
    RUN(every_point_of_a_watched_tile_is_seen);
    RUN(a_watched_tile_hides_nobody_in_a_zone_or_behind_a_door);
    return check_finish();
}
