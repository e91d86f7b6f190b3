/* Which convex corners deserve a link. A slanted or ragged wall drawn on a grid is a staircase, and
 * its steps are no corners of the level. Nothing here knows the grid's cell, so it is taken to be
 * the usual size of the steps. */
#include "base/sort.h"
#include "roadmap/axis.h"

/* Where steps are this share of the convex corners, all walls are taken for ragged. */
static const double RAGGED = 0.1;

/* A wall of up to this many cells is a step's, or a notch's in a ragged wall. */
static const double STEP_CELLS = 3.5;

/* The largest share of the level that a step in a flight may be, and a step on its own. */
static const double LARGEST_STEP = 0.125, LARGEST_LONE_STEP = 0.025;

/* A bend of fewer degrees is a straight wall whose vertices were rounded. */
static const double FLAT = 1e-6;

static sk_point wall_vector(const sk_mesh *mesh, int32_t wall) {
    return sk_sub(mesh->points[mesh->corners[wall].next], mesh->points[wall]);
}

static bool on_grid(sk_point wall) {
    return SK_MIN(fabs(wall.x), fabs(wall.y)) <= 1e-6 * sk_length(wall);
}

/* The shorter of a square corner's walls that end in a reflex corner; INFINITY if there is none. */
static double riser(const sk_mesh *mesh, int32_t id) {
    sk_corner corner = mesh->corners[id];
    sk_point before = wall_vector(mesh, corner.previous), after = wall_vector(mesh, id);
    if (corner.bend != SK_CONVEX || !on_grid(before) || !on_grid(after))
        return INFINITY;
    double back = mesh->corners[corner.previous].bend == SK_REFLEX ? sk_length(before) : INFINITY;
    double ahead = mesh->corners[corner.next].bend == SK_REFLEX ? sk_length(after) : INFINITY;
    return SK_MIN(back, ahead);
}

static bool zigzags(const sk_mesh *mesh, int32_t id) {
    sk_corner corner = mesh->corners[id];
    return riser(mesh, id) <= LARGEST_STEP * sk_box_size(mesh->bounds) &&
           mesh->corners[corner.previous].bend == SK_REFLEX &&
           mesh->corners[corner.next].bend == SK_REFLEX;
}

/* One of two or more zigzags in a row. */
static bool is_step(const sk_mesh *mesh, int32_t id) {
    const sk_corner *corners = mesh->corners;
    return zigzags(mesh, id) && (zigzags(mesh, corners[corners[id].next].next) ||
                                 zigzags(mesh, corners[corners[id].previous].previous));
}

/* A small square cut from a corner. */
static bool is_lone_step(const sk_mesh *mesh, int32_t id) {
    double rise = sk_length(wall_vector(mesh, id));
    double run = sk_length(wall_vector(mesh, mesh->corners[id].previous));
    return zigzags(mesh, id) && fabs(rise - run) <= 1e-6 * rise &&
           rise <= LARGEST_LONE_STEP * sk_box_size(mesh->bounds);
}

static int compare_lengths(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

static bool measure_steps(const sk_mesh *mesh, double *cell, bool *ragged, sk_error *err) {
    double *risers;
    if (!SK_NEW(risers, mesh->corner_count, err))
        return false;
    size_t steps = 0, convex = 0;
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        convex += mesh->corners[i].bend == SK_CONVEX;
        if (is_step(mesh, i) || is_lone_step(mesh, i))
            risers[steps++] = riser(mesh, i);
    }
    bool ok = sk_sort(risers, steps, sizeof *risers, compare_lengths, NULL, err);
    *cell = risers[steps / 2];
    *ragged = (double)steps >= RAGGED * (double)convex;
    free(risers);
    return ok;
}

static double free_angle(const sk_mesh *mesh, int32_t id) {
    sk_point before = wall_vector(mesh, mesh->corners[id].previous), after = wall_vector(mesh, id);
    return 180 - fabs(sk_atan2(sk_cross(before, after), sk_dot(before, after)));
}

bool sk_corners_choose(const sk_mesh *mesh, double angle, bool *chosen, sk_error *err) {
    double cell;
    bool ragged;
    if (!measure_steps(mesh, &cell, &ragged, err))
        return false;
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        bool step = riser(mesh, i) <= STEP_CELLS * cell && (ragged || is_step(mesh, i));
        chosen[i] =
            !step && mesh->corners[i].bend == SK_CONVEX && free_angle(mesh, i) < angle - FLAT;
    }
    return true;
}
