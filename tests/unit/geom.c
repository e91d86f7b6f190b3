#include "geom/mesh.h"
#include "geom/predicates.h"
#include "support/check.h"
#include "support/levels.h"

__extension__ typedef __int128 int128;

static int sign(int128 value) {
    return (value > 0) - (value < 0);
}

static void orientation_is_exact_near_a_line(void) {
    sk_random random = sk_random_make(1, 0, "orient");
    for (int i = 0; i < 20000; i++) {
        int64_t x = (int64_t)(sk_random_bits(&random) >> 14);
        int64_t y = x + sk_random_below(&random, 3) - 1;
        int64_t far_x = 3 * x + sk_random_below(&random, 3) - 1;
        int64_t far_y = 3 * y + sk_random_below(&random, 3) - 1;
        CHECK_EQUAL(sk_orient((sk_point){0, 0}, (sk_point){x, y}, (sk_point){far_x, far_y}),
                    sign((int128)x * far_y - (int128)y * far_x));
    }
    /* The differences themselves round here. */
    CHECK_EQUAL(sk_orient((sk_point){0.5, 0.5 + 0x1p-53}, (sk_point){12, 12}, (sk_point){24, 24}),
                1);
}

static void signs_near_a_line_are_those_of_exact_sums(void) {
    sk_random random = sk_random_make(1, 0, "near a line");
    for (int i = 0; i < 20000; i++) {
        sk_point a = {sk_random_unit(&random) / 100, sk_random_unit(&random)};
        sk_point b = {40 * sk_random_unit(&random), -70 * sk_random_unit(&random)};
        sk_point c = sk_lerp(a, b, sk_random_between(&random, -1, 2));
        double exact = sk_cross_exact(c, a, c, b);
        CHECK_EQUAL(sk_orient(c, a, b), (exact > 0) - (exact < 0));
    }
}

static void incircle_is_exact_near_a_circle(void) {
    sk_point a = {0.1, 0.3}, b = {7e6 + 0.7, 0.3}, c = {7e6 + 0.7, 9.1};
    CHECK_EQUAL(sk_incircle(a, b, c, (sk_point){0.1, 9.1}), 0);
    CHECK_EQUAL(sk_incircle(a, b, c, (sk_point){nextafter(0.1, 1), 9.1}), 1);
    CHECK_EQUAL(sk_incircle(a, b, c, (sk_point){nextafter(0.1, 0), 9.1}), -1);
}

static void check_triangulation(const sk_mesh *mesh, const sk_shape *shape) {
    int32_t walls = 0;
    for (int32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        sk_point start = sk_edge_start(mesh, edge);
        sk_point end = sk_edge_end(mesh, edge);
        sk_point apex = sk_edge_start(mesh, sk_edge_previous(edge));
        CHECK(sk_orient(start, end, apex) > 0);
        int32_t across = mesh->edges[edge].across;
        if (across == SK_NONE) {
            CHECK_EQUAL(mesh->corners[mesh->edges[edge].from].edge, edge);
            walls++;
            continue;
        }
        CHECK_EQUAL(mesh->edges[across].across, edge);
        CHECK_EQUAL(mesh->edges[sk_edge_next(across)].from, mesh->edges[edge].from);
        CHECK(sk_incircle(start, end, apex, sk_edge_start(mesh, sk_edge_previous(across))) <= 0);
    }
    CHECK_EQUAL(walls, mesh->corner_count);
    CHECK_NEAR(mesh->area, sk_shape_area(shape), 1e-9 * mesh->area);
}

static void random_levels_are_constrained_delaunay(void) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_level level;
        random_level_make(&level, seed, 3 + (int)seed % 23);
        check_triangulation(level.mesh, &level.shape);
        random_level_free(&level);
    }
}

/* Long thin slats in a spiky star: each wall crosses many triangles. */
static void long_walls_are_constrained_delaunay(void) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        sk_error err;
        sk_shape shape = {0};
        sk_random random = sk_random_make(seed, 0, "slats");
        sk_point star[120];
        for (int i = 0; i < 120; i++)
            star[i] = sk_scale(sk_direction(3 * i), sk_random_between(&random, 150, 900));
        CHECK_OK(sk_shape_add_ring(&shape, star, 120, false, &err), err);
        for (int row = 0; row < 40; row++) {
            int longest = row % 4 ? 3 : 200;
            for (int x = -100; x < 100; x += 1 + sk_random_below(&random, 30)) {
                int end = x + 1 + sk_random_below(&random, longest);
                end = SK_MIN(end, 100);
                sk_point slat[3] = {{x, row}, {end, row}, {end, row + 0.5}};
                CHECK_OK(sk_shape_add_ring(&shape, slat, 3, true, &err), err);
                x = end;
            }
        }
        sk_mesh *mesh = sk_mesh_build(&shape, &err);
        CHECK_OK(mesh, err);
        check_triangulation(mesh, &shape);
        sk_mesh_free(mesh);
        sk_shape_free(&shape);
    }
}

static void check_holds(const sk_mesh *mesh, sk_place place) {
    for (int32_t edge = 3 * place.triangle; edge < 3 * place.triangle + 3; edge++)
        CHECK(sk_orient(sk_edge_start(mesh, edge), sk_edge_end(mesh, edge), place.at) >= 0);
}

static void location_and_sight_agree_with_brute_force(void) {
    int seen = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_level level;
        random_level_make(&level, seed, 3 + (int)seed % 7);
        for (int i = 0; i < 300; i++) {
            sk_place from = sk_mesh_locate(level.mesh, random_level_point(&level));
            sk_place to = sk_mesh_reach(level.mesh, from, random_level_point(&level));
            CHECK_EQUAL(from.triangle != SK_NONE, plain_holds(&level.shape, from.at));
            CHECKF((to.triangle != SK_NONE) == plain_sees(&level.shape, from.at, to.at),
                   "seed %d: (%.17g, %.17g) to (%.17g, %.17g)", (int)seed, from.at.x, from.at.y,
                   to.at.x, to.at.y);
            if (to.triangle != SK_NONE) {
                check_holds(level.mesh, from);
                check_holds(level.mesh, to);
                seen++;
            }
        }
        random_level_free(&level);
    }
    CHECK(seen > 10000 && seen < 50000);
}

static void the_nearest_point_is_free_and_nearest(void) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_level level;
        random_level_make(&level, seed, 12);
        const sk_mesh *mesh = level.mesh;
        for (int i = 0; i < 200; i++) {
            sk_point point = sk_add(random_level_point(&level), (sk_point){0.37, -0.81});
            double least = INFINITY;
            for (int32_t wall = 0; wall < mesh->corner_count; wall++) {
                sk_point end = mesh->points[mesh->corners[wall].next];
                least = fmin(
                    least, sk_distance(point, sk_segment_nearest(mesh->points[wall], end, point)));
            }
            sk_place place = sk_mesh_nearest(mesh, point, SK_NONE);
            check_holds(mesh, place);
            CHECK_NEAR(sk_distance(point, place.at), sk_mesh_holds(mesh, point) ? 0 : least, 1e-7);
        }
        random_level_free(&level);
    }
}

static sk_mesh *room_with(const sk_point *hole, size_t count, sk_error *err) {
    sk_shape shape = {0};
    sk_point room[4] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    CHECK_OK(sk_shape_add_ring(&shape, room, 4, false, err), *err);
    CHECK_OK(sk_shape_add_ring(&shape, hole, count, true, err), *err);
    sk_mesh *mesh = sk_mesh_build(&shape, err);
    sk_shape_free(&shape);
    return mesh;
}

static void samples_are_uniform_and_rays_stop_at_walls(void) {
    sk_error err;
    sk_mesh *mesh = room_with((sk_point[]){{1, 1}, {5, 1}, {5, 6}, {1, 6}}, 4, &err);
    CHECK_OK(mesh, err);
    sk_random random = sk_random_make(1, 0, "samples");
    int on_the_left = 0;
    for (int i = 0; i < 40000; i++) {
        sk_place place = sk_mesh_sample(mesh, &random);
        check_holds(mesh, place);
        on_the_left += place.at.x < 5;
    }
    CHECK_NEAR(on_the_left / 40000.0, 30.0 / 80, 0.01);
    sk_place eye = sk_mesh_locate(mesh, (sk_point){9, 2});
    CHECK(sk_same(sk_mesh_cast(mesh, eye, (sk_point){1, 4}), (sk_point){5, 3}));
    CHECK(sk_same(sk_mesh_cast(mesh, eye, (sk_point){1, 10}), (sk_point){1, 10}));
    CHECK(!sk_mesh_clear(mesh, eye, (sk_point){NAN, 2}));
    CHECK(!sk_mesh_clear(mesh, eye, (sk_point){1e308, -1e308}));
    sk_mesh_free(mesh);
}

static void invalid_rings_are_refused_by_name(void) {
    sk_error err;
    CHECK(!room_with((sk_point[]){{5, 5}, {15, 5}, {15, 7}}, 3, &err));
    CHECK(strstr(err.message, "two walls cross"));
    CHECK(!room_with((sk_point[]){{2, 0}, {5, 0}, {4, 4}}, 3, &err));
    CHECK(strstr(err.message, "share a wall between (2, 0) and (5, 0)") ||
          strstr(err.message, "share a wall between (5, 0) and (2, 0)"));
    CHECK(!room_with((sk_point[]){{20, 0}, {25, 0}, {24, 4}}, 3, &err));
    CHECK(strstr(err.message, "outside its region"));
}

int main(void) {
    RUN(orientation_is_exact_near_a_line);
    RUN(signs_near_a_line_are_those_of_exact_sums);
    RUN(incircle_is_exact_near_a_circle);
    RUN(random_levels_are_constrained_delaunay);
    RUN(long_walls_are_constrained_delaunay);
    RUN(location_and_sight_agree_with_brute_force);
    RUN(the_nearest_point_is_free_and_nearest);
    RUN(samples_are_uniform_and_rays_stop_at_walls);
    RUN(invalid_rings_are_refused_by_name);
    return check_finish();
}
