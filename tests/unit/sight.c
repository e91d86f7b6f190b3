#include "sight/isovist.h"
#include "sight/lines.h"
#include "support/check.h"
#include "support/levels.h"

static bool outline_holds(const sk_outline *outline, sk_point point) {
    sk_ring ring = {.count = (int32_t)outline->count};
    sk_shape shape = {.points = {outline->items, outline->count, 0}, .rings = {&ring, 1, 0}};
    return plain_holds(&shape, point);
}

static double outline_length(const sk_outline *outline) {
    double length = 0;
    for (size_t i = 0; i < outline->count; i++)
        length += sk_distance(outline->items[i], outline->items[(i + 1) % outline->count]);
    return length;
}

static void check_view(random_level *level, const sk_isovist *isovist, sk_place eye, sk_view view) {
    const sk_outline *outline = &isovist->outline;
    double chords = view.range == INFINITY ? 1e-7 : 1e-3;
    CHECK_NEAR(sk_ring_area(outline->items, outline->count), isovist->area,
               chords * (1 + isovist->area));
    CHECK_NEAR(outline_length(outline), isovist->perimeter, chords * (1 + isovist->perimeter));
    for (int i = 0; i < 40; i++) {
        sk_point point = sk_mesh_sample(level->mesh, &level->random).at;
        sk_point offset = sk_sub(point, eye.at);
        if (fabs(sk_length(offset) / view.range - 1) < 1e-3)
            continue; /* between an arc and its chord */
        bool seen = sk_length(offset) <= view.range &&
                    fabs(sk_angle_wrap(sk_heading(offset) - view.heading)) <= view.fov / 2 &&
                    plain_sees(&level->shape, eye.at, point);
        CHECKF(outline_holds(outline, point) == seen, "seed %d: eye (%.17g, %.17g), fov %g",
               (int)level->seed, eye.at.x, eye.at.y, view.fov);
    }
}

static void outlines_hold_what_brute_force_sees(void) {
    sk_isovist isovist = {0};
    for (uint64_t seed = 0; seed < 120; seed++) {
        sk_error err;
        random_level level;
        random_level_make(&level, seed, 3 + (int)seed % 7);
        sk_sight *sight = sk_sight_build(level.mesh, &err);
        CHECK_OK(sight, err);
        for (int i = 0; i < 40; i++) {
            sk_view view = sk_view_defaults();
            if (i & 1)
                view.range = 0.5 * (1 + sk_random_below(&level.random, 12));
            if (i & 2) {
                view.fov = 15 * (1 + sk_random_below(&level.random, 23));
                view.heading = 15 * sk_random_below(&level.random, 48) - 360;
            }
            sk_place eye = random_level_place(&level);
            CHECK_OK(sk_isovist_compute(&isovist, sight, eye, view, &err), err);
            check_view(&level, &isovist, eye, view);
        }
        sk_sight_free(sight);
        random_level_free(&level);
    }
    sk_isovist_free(&isovist);
}

static void arcs_are_measured_as_round(void) {
    sk_error err;
    sk_shape shape = {0};
    sk_isovist isovist = {0};
    CHECK_OK(
        sk_shape_add_ring(&shape, (sk_point[]){{0, 0}, {9, 0}, {9, 9}, {0, 9}}, 4, false, &err),
        err);
    sk_mesh *mesh = sk_mesh_build(&shape, &err);
    sk_sight *sight = sk_sight_build(mesh, &err);
    static const struct {
        sk_point eye;
        sk_view view;
        double area, perimeter;
    } cases[] = {{{4, 4}, {2, 360, 0}, 4 * SK_PI, 4 * SK_PI},
                 {{4, 4}, {2, 90, 10}, SK_PI, SK_PI + 4},
                 {{4, 0}, {2, 360, 0}, 2 * SK_PI, 2 * SK_PI + 4},
                 {{4, 0}, {2, 90, -90}, 0, 0},
                 {{4, 1},
                  {2, 360, 0},
                  8 * SK_PI / 3 + 1.7320508075688772,
                  8 * SK_PI / 3 + 3.4641016151377544}};
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        sk_place eye = sk_mesh_locate(mesh, cases[i].eye);
        CHECK_OK(sk_isovist_compute(&isovist, sight, eye, cases[i].view, &err), err);
        CHECK_NEAR(isovist.area, cases[i].area, 1e-12);
        CHECK_NEAR(isovist.perimeter, cases[i].perimeter, 1e-12);
    }
    sk_isovist_free(&isovist);
    sk_sight_free(sight);
    sk_mesh_free(mesh);
    sk_shape_free(&shape);
}

static void the_raster_agrees_with_the_mesh(void) {
    int clear = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        sk_error err;
        random_level level;
        random_level_make(&level, seed, 3 + (int)(seed * seed % 41));
        sk_lines *lines = sk_lines_build(level.mesh, &err);
        CHECK_OK(lines, err);
        for (int i = 0; i < 6000; i++) {
            sk_place from = sk_mesh_locate(level.mesh, random_level_point(&level));
            sk_point to = sk_lerp(from.at, random_level_point(&level), ldexp(1, -(i % 6)));
            CHECK_EQUAL(sk_lines_hold(lines, from.at), from.triangle != SK_NONE);
            CHECK_EQUAL(sk_lines_clear(lines, from.at, to), sk_mesh_clear(level.mesh, from, to));
            clear += sk_lines_clear(lines, from.at, to);
        }
        sk_lines_free(lines);
        random_level_free(&level);
    }
    CHECK(clear > 100000 && clear < 300000);
}

int main(void) {
    RUN(outlines_hold_what_brute_force_sees);
    RUN(arcs_are_measured_as_round);
    RUN(the_raster_agrees_with_the_mesh);
    return check_finish();
}
