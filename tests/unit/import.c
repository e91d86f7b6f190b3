/* The geometry of importing, against counting on cells and against the triangulation. */
#include "geom/mesh.h"
#include "import/area.h"
#include "import/canonical.h"
#include "import/finish.h"
#include "import/grid.h"
#include "import/rings.h"
#include "support/check.h"

enum { SIDE = 24, CELLS = SIDE * SIDE };

static sk_error err;

static bool is_free(const uint8_t *blocked, int col, int row) {
    return col >= 0 && row >= 0 && col < SIDE && row < SIDE && !blocked[row * SIDE + col];
}

/* Noise of any density, or by turns blocks of three cells a side with a little noise on them. */
static void make_grid(uint64_t seed, uint8_t *blocked) {
    sk_random random = sk_random_make(seed, 0, "cells");
    double density = sk_random_between(&random, 0.05, 0.55);
    for (int cell = 0; cell < CELLS; cell++) {
        int place = cell / SIDE / 3 * SIDE + cell % SIDE / 3;
        sk_random block = sk_random_make(seed, (uint64_t)place, "blocks");
        blocked[cell] = seed % 2
                            ? sk_random_unit(&random) < density
                            : sk_random_unit(&block) < density || sk_random_unit(&random) < 0.03;
    }
}

static void flood(uint8_t *blocked, int col, int row) {
    if (!is_free(blocked, col, row))
        return;
    blocked[row * SIDE + col] = 1;
    flood(blocked, col + 1, row);
    flood(blocked, col - 1, row);
    flood(blocked, col, row + 1);
    flood(blocked, col, row - 1);
}

static int count_regions(const uint8_t *blocked) {
    uint8_t left[CELLS];
    memcpy(left, blocked, sizeof left);
    int regions = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        regions += !left[cell];
        flood(left, cell % SIDE, cell / SIDE);
    }
    return regions;
}

/* Euler's formula on the graph of free cells, whose faces are holes or two-by-two blocks. */
static int count_holes(const uint8_t *blocked) {
    int holes = count_regions(blocked);
    for (int row = 0; row < SIDE; row++) {
        for (int col = 0; col < SIDE; col++) {
            bool right = is_free(blocked, col + 1, row);
            bool below = is_free(blocked, col, row + 1);
            if (is_free(blocked, col, row))
                holes += right + below - 1 - (right && below && is_free(blocked, col + 1, row + 1));
        }
    }
    return holes;
}

static sk_mesh *checked_mesh(const sk_shape *shape) {
    sk_mesh *mesh = sk_mesh_build(shape, &err);
    CHECK_OK(mesh, err);
    CHECK_EQUAL(mesh->region_count, shape->regions);
    return mesh;
}

static int32_t holes_of(const sk_shape *shape) {
    int32_t holes = 0;
    CHECK_OK(sk_rings_count_holes(shape, &holes, &err), err);
    return holes;
}

static bool finish_grid(const uint8_t *blocked, sk_finish_options options, sk_layers *layers) {
    *layers = (sk_layers){0};
    sk_text notes = {0};
    options.keep = SK_KEEP_ALL;
    CHECK_OK(sk_grid_trace(blocked, SIDE, SIDE, &layers->sight, &err), err);
    bool ok = sk_finish(layers, &options, &notes, &err);
    sk_text_free(&notes);
    return ok;
}

static void tracing_agrees_with_counting_cells(void) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint8_t blocked[CELLS];
        make_grid(seed, blocked);
        sk_layers layers;
        CHECK_OK(finish_grid(blocked, (sk_finish_options){0}, &layers), err);
        sk_mesh *mesh = checked_mesh(&layers.walk);
        for (int row = 0; row < SIDE; row++)
            for (int col = 0; col < SIDE; col++)
                CHECK((sk_mesh_locate(mesh, (sk_point){col + 0.5, row + 0.5}).triangle !=
                       SK_NONE) == is_free(blocked, col, row));
        CHECK_EQUAL(layers.walk.regions, count_regions(blocked));
        CHECK_EQUAL(holes_of(&layers.walk), count_holes(blocked));
        sk_mesh_free(mesh);
        sk_layers_free(&layers);
    }
}

static void a_grid_and_its_squares_give_the_same_rings(void) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint8_t blocked[CELLS];
        make_grid(seed, blocked);
        sk_shape floor = {0}, squares = {0}, carved = {0};
        CHECK_OK(sk_rings_add_box(&floor, (sk_box){{0, 0}, {SIDE, SIDE}}, &err), err);
        for (int row = 0; row < SIDE; row++)
            for (int col = 0; col < SIDE; col++)
                if (!is_free(blocked, col, row))
                    CHECK_OK(
                        sk_rings_add_box(&squares, (sk_box){{col, row}, {col + 1, row + 1}}, &err),
                        err);
        CHECK_OK(sk_area_subtract(&floor, &squares, &carved, &err), err);
        CHECK_OK(sk_shape_canonical(&carved, &err), err);
        sk_layers traced;
        CHECK_OK(finish_grid(blocked, (sk_finish_options){0}, &traced), err);
        CHECKF(sk_shape_equal(&carved, &traced.sight), "seed %d", (int)seed);
        sk_shape_free(&floor);
        sk_shape_free(&squares);
        sk_shape_free(&carved);
        sk_layers_free(&traced);
    }
}

/* On a grid, a mitred inset by some quarters of a cell leaves the quarter cells that have only
 * free ones that near them. */
static double eroded_area(const uint8_t *blocked, int quarters) {
    int kept = 0;
    for (int y = quarters; y < 4 * SIDE; y++) {
        for (int x = quarters; x < 4 * SIDE; x++) {
            bool clear = true;
            for (int row = (y - quarters) / 4; row <= (y + quarters) / 4; row++)
                for (int col = (x - quarters) / 4; col <= (x + quarters) / 4; col++)
                    clear &= is_free(blocked, col, row);
            kept += clear;
        }
    }
    return kept / 16.0;
}

static void the_inset_agrees_with_eroding_cells(void) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint8_t blocked[CELLS];
        make_grid(seed, blocked);
        int quarters = 1 + (int)(seed / 2 % 6);
        sk_layers layers;
        bool open = finish_grid(blocked, (sk_finish_options){.radius = quarters / 4.0}, &layers);
        double area = open ? sk_shape_area(&layers.walk) : 0;
        CHECKF(fabs(area - eroded_area(blocked, quarters)) < 1e-9, "seed %d: %g, not %g", (int)seed,
               area, eroded_area(blocked, quarters));
        if (open)
            sk_mesh_free(checked_mesh(&layers.walk));
        sk_layers_free(&layers);
    }
}

static double distance_to_walls(const sk_shape *shape, sk_point point) {
    double least = INFINITY;
    for (size_t ring = 0; ring < shape->rings.count; ring++) {
        const sk_point *points = sk_ring_points(shape, ring);
        int32_t count = shape->rings.items[ring].count;
        for (int32_t i = 0; i < count; i++)
            least = fmin(least, sk_distance(point, sk_segment_nearest(
                                                       points[i], points[(i + 1) % count], point)));
    }
    return least;
}

static void smoothing_keeps_every_wall_and_passage(void) {

    for (uint64_t seed = 0; seed < 40; seed++) {
        uint8_t blocked[CELLS];
        make_grid(seed, blocked);
        double tolerance = 0.5 + (double)(seed % 5);
        sk_layers rough, smooth;
        CHECK_OK(finish_grid(blocked, (sk_finish_options){0}, &rough), err);
        CHECK_OK(finish_grid(blocked, (sk_finish_options){.smooth = tolerance}, &smooth), err);
        sk_mesh_free(checked_mesh(&smooth.walk));
        CHECK_EQUAL(smooth.walk.regions, rough.walk.regions);
        CHECK_EQUAL(holes_of(&smooth.walk), holes_of(&rough.walk));
        for (size_t i = 0; i < rough.walk.points.count; i++)
            CHECK(distance_to_walls(&smooth.walk, rough.walk.points.items[i]) <= tolerance + 1e-9);

        sk_layers_free(&rough);
        sk_layers_free(&smooth);
    }
}

static void a_slanting_wall_of_touching_cells_becomes_straight(void) {
    uint8_t blocked[CELLS] = {0};
    for (int i = 4; i < SIDE - 4; i++)
        blocked[i * SIDE + i] = 1;
    sk_layers layers;
    CHECK_OK(finish_grid(blocked, (sk_finish_options){.smooth = 1.5}, &layers), err);
    CHECK_EQUAL(layers.walk.rings.count, 2);
    CHECKF(layers.walk.points.count <= 4 + 8, "%zu vertices", layers.walk.points.count);
    sk_layers_free(&layers);
}

/* At a radius under half a cell, every side between free cells is a passage. */
static void smoothing_leaves_room_for_the_radius(void) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint8_t blocked[CELLS];
        make_grid(seed, blocked);
        sk_finish_options options = {.smooth = 1 + (double)(seed % 2),
                                     .radius = 0.15 * (double)(1 + seed % 3)};
        sk_layers layers;
        CHECK_OK(finish_grid(blocked, options, &layers), err);
        sk_mesh_free(checked_mesh(&layers.walk));
        CHECK_EQUAL(holes_of(&layers.walk), count_holes(blocked));
        int parts[CELLS] = {0};
        for (size_t ring = 0; ring < layers.walk.rings.count;
             ring = sk_region_end(&layers.walk, ring)) {
            int32_t around = sk_region_at(&layers.sight, sk_ring_points(&layers.walk, ring)[0]);
            CHECKF(around >= 0 && ++parts[around] == 1, "seed %d: a region is split", (int)seed);
        }
        sk_layers_free(&layers);
    }
}

static void add_slanting_bars(sk_random *random, sk_point origin, sk_shape *bars) {
    for (int i = 0; i < 12; i++) {
        sk_point from =
            sk_add(origin, (sk_point){sk_random_below(random, 20), sk_random_below(random, 20)});
        sk_point ends[] = {from, sk_step(from, sk_direction(15 * sk_random_below(random, 24)), 7)};
        CHECK_OK(sk_area_stroke(ends, 2, false, 1, SK_CAP_FLAT, bars, &err), err);
    }
}

static void walk_lies_inside_sight_where_low_walls_cross_slanting_ones(void) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        sk_random random = sk_random_make(seed, 0, "bars");
        sk_point origin = seed % 2 ? (sk_point){0, 0} : (sk_point){500000.1, 6200000.7};
        sk_shape floor = {0}, walls = {0}, low = {0};
        sk_layers layers = {0};
        sk_text notes = {0};
        CHECK_OK(
            sk_rings_add_box(&floor, (sk_box){origin, sk_add(origin, (sk_point){20, 20})}, &err),
            err);
        add_slanting_bars(&random, origin, &walls);
        add_slanting_bars(&random, origin, &low);
        CHECK_OK(sk_area_subtract(&floor, &walls, &layers.sight, &err), err);
        CHECK_OK(sk_area_subtract(&layers.sight, &low, &layers.walk, &err), err);
        sk_finish_options options = {.radius = seed % 3 ? 0 : 0.2,
                                     .keep = seed % 5 ? SK_KEEP_ALL : SK_KEEP_LARGEST};
        CHECK_OK(sk_finish(&layers, &options, &notes, &err), err);
        sk_mesh_free(checked_mesh(&layers.walk));
        sk_mesh *sight = checked_mesh(&layers.sight);
        for (size_t i = 0; i < layers.walk.points.count; i++)
            CHECKF(sk_mesh_locate(sight, layers.walk.points.items[i]).triangle != SK_NONE,
                   "seed %d: vertex %zu is outside", (int)seed, i);
        sk_mesh_free(sight);
        sk_shape_free(&floor);
        sk_shape_free(&walls);
        sk_shape_free(&low);
        sk_layers_free(&layers);
        sk_text_free(&notes);
    }
}

int main(void) {
    RUN(tracing_agrees_with_counting_cells);
    RUN(a_grid_and_its_squares_give_the_same_rings);
    RUN(the_inset_agrees_with_eroding_cells);
    RUN(smoothing_keeps_every_wall_and_passage);
    RUN(a_slanting_wall_of_touching_cells_becomes_straight);
    RUN(smoothing_leaves_room_for_the_radius);
    RUN(walk_lies_inside_sight_where_low_walls_cross_slanting_ones);
    return check_finish();
}
