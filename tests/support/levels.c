#include "support/levels.h"

#include "geom/predicates.h"
#include "support/check.h"

enum { ON_LATTICE, FAR_AND_SHEARED, JITTERED, DECIMAL, KINDS };

/* The eight directions, anticlockwise from +x. Wedge d lies between directions d and d + 1. */
static const int step_x[8] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int step_y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

static sk_point position(const random_level *level, double x, double y) {
    if (level->kind == FAR_AND_SHEARED)
        return (sk_point){4000000 + 3 * x + y, -7000000 + 2 * y - x};
    if (level->kind == DECIMAL) /* nearly collinear, but for rounding */
        return (sk_point){0.1 * x + 0.7 * y, 0.3 * y - 0.1 * x};
    if (level->kind == ON_LATTICE)
        return (sk_point){x, y};
    sk_random jitter = sk_random_make(level->seed, (uint64_t)(8 * (x * 4096 + y)), "jitter");
    x += 0.3 * sk_random_unit(&jitter);
    return (sk_point){x, y + 0.3 * sk_random_unit(&jitter)};
}

static bool wedge_is_free(const random_level *level, int x, int y, int wedge) {
    wedge = (wedge + 8) % 8;
    /* A point inside the wedge, in thirds of a cell. */
    int inside_x = 3 * x + step_x[wedge] + step_x[(wedge + 1) % 8];
    int inside_y = 3 * y + step_y[wedge] + step_y[(wedge + 1) % 8];
    if (inside_x < 0 || inside_y < 0 || inside_x > 3 * level->side || inside_y > 3 * level->side)
        return false;
    sk_random cell = sk_random_make(level->seed, inside_x / 3 * 4096 + inside_y / 3, "cell");
    if (sk_random_below(&cell, 100) >= 8 + (int)(level->seed % 5) * 7)
        return true;
    int cut = sk_random_below(&cell, 8); /* the corner of the cell that is left free, if any */
    if (cut >= 4)
        return false;
    /* Of a cell's eight wedges, tell its halves apart by a point off both diagonals. */
    double u = x + (step_x[wedge] + step_x[(wedge + 1) % 8]) * 0.1 - floor(inside_x / 3.0);
    double v = y + (step_y[wedge] + step_y[(wedge + 1) % 8]) * 0.1 - floor(inside_y / 3.0);
    return (cut & 1 ? 1 - u : u) + (cut & 2 ? 1 - v : v) < 1;
}

static bool is_wall(const random_level *level, int x, int y, int way) {
    return wedge_is_free(level, x, y, way) && !wedge_is_free(level, x, y, way - 1);
}

/* Follows one boundary, keeping to its wedge of free space where obstacles touch. The ring goes in
 * as traced: which outer ring a hole belongs to matters to neither the mesh nor the plain twins. */
static void trace_ring(random_level *level, bool *used, int x, int y, int way) {
    sk_error err;
    sk_shape *shape = &level->shape;
    sk_ring ring = {.first = (int32_t)shape->points.count};
    while (!used[(y * (level->side + 1) + x) * 8 + way]) {
        used[(y * (level->side + 1) + x) * 8 + way] = true;
        x += step_x[way];
        y += step_y[way];
        int next = (way + 3) % 8;
        while (!is_wall(level, x, y, next))
            next = (next + 7) % 8;
        bool exact = level->kind == ON_LATTICE || level->kind == FAR_AND_SHEARED;
        if (next != way || !exact || sk_random_below(&level->random, 8) == 0)
            CHECK_OK(SK_PUSH(&shape->points, &err, position(level, x, y)), err);
        way = next;
    }
    ring.count = (int32_t)shape->points.count - ring.first;
    CHECK_OK(SK_PUSH(&shape->rings, &err, ring), err);
}

void random_level_make(random_level *level, uint64_t seed, int side) {
    sk_error err;
    *level = (random_level){.random = sk_random_make(seed, 0, "level"),
                            .side = side,
                            .kind = (int)(seed % KINDS),
                            .seed = seed};
    bool *used;
    CHECK_OK(SK_NEW(used, (side + 1) * (side + 1) * 8, &err), err);
    for (int y = 0; y <= side; y++)
        for (int x = 0; x <= side; x++)
            for (int way = 0; way < 8; way++)
                if (!used[(y * (side + 1) + x) * 8 + way] && is_wall(level, x, y, way))
                    trace_ring(level, used, x, y, way);
    free(used);
    level->mesh = sk_mesh_build(&level->shape, &err);
    CHECKF(level->mesh, "seed %d: %s", (int)seed, err.message);
}

void random_level_free(random_level *level) {
    sk_mesh_free(level->mesh);
    sk_shape_free(&level->shape);
}

sk_point random_level_point(random_level *level) {
    static const int parts_of_a_cell[] = {1, 2, 2, 1024};
    int parts = parts_of_a_cell[sk_random_below(&level->random, 4)];
    double x = sk_random_below(&level->random, level->side * parts + 1);
    double y = sk_random_below(&level->random, level->side * parts + 1);
    return position(level, x / parts, y / parts);
}

sk_place random_level_place(random_level *level) {
    for (;;) {
        sk_place place = sk_mesh_locate(level->mesh, random_level_point(level));
        if (place.triangle != SK_NONE)
            return place;
    }
}
