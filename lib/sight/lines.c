/* A raster over the level settles most lines without the mesh. A cell that no wall comes near is
 * wholly free or wholly solid, and a free one records how far the nearest other kind is. A line
 * with a point in a solid cell is blocked; one that can be covered by leaps within free cells'
 * clearances is clear; the few others are followed through the mesh. */
#include "sight/lines.h"

enum {
    SOLID = 0,
    MIXED = 1,
    FREE = 2, /* FREE + n: every cell up to n rows and columns away is free too */
    UNKNOWN = 255,
    CELLS_PER_CORNER = 32,
    FEWEST_CELLS = 1 << 17,
    MOST_CELLS = 1 << 24,
};

/* In cells: far more than any rounding of a position on the raster. */
static const double margin = 1e-3;

struct sk_lines {
    const sk_mesh *mesh;
    double scale; /* cells per unit */
    int32_t columns, rows;
    uint8_t *cells;
};

/* The raster has a border of solid or mixed cells all round the bounds. */
static inline sk_point on_raster(const sk_lines *lines, sk_point point) {
    return sk_step((sk_point){2.5, 2.5}, sk_sub(point, lines->mesh->bounds.min), lines->scale);
}

static inline uint8_t cell_at(const sk_lines *lines, sk_point position) {
    return lines->cells[(int32_t)position.y * lines->columns + (int32_t)position.x];
}

/* Marks the cells that a wall comes near, and counts in `crossings`, at the first cell whose centre
 * is right of it, each time that it crosses a row's middle. */
static void draw_wall(sk_lines *lines, sk_point a, sk_point b, uint8_t *crossings) {
    sk_point low = a.y < b.y ? a : b;
    sk_point high = a.y < b.y ? b : a;
    double rise = high.y - low.y;
    for (int32_t row = (int32_t)(low.y - margin); row <= (int32_t)(high.y + margin); row++) {
        double enter = rise > 0 ? sk_clamp((row - margin - low.y) / rise, 0, 1) : 0;
        double leave = rise > 0 ? sk_clamp((row + 1 + margin - low.y) / rise, 0, 1) : 1;
        double x1 = sk_lerp(low, high, enter).x;
        double x2 = sk_lerp(low, high, leave).x;
        int32_t last = (int32_t)(SK_MAX(x1, x2) + margin);
        for (int32_t column = (int32_t)(SK_MIN(x1, x2) - margin); column <= last; column++)
            lines->cells[row * lines->columns + column] = MIXED;
        if (low.y <= row + 0.5 && row + 0.5 < high.y)
            crossings[row * lines->columns + last] ^= 1;
    }
}

/* Two passes of the chessboard distance transform (Rosenfeld and Pfaltz 1966). */
static void measure_clearances(sk_lines *lines) {
    int32_t count = lines->columns * lines->rows;
    for (int32_t step = 1; step >= -1; step -= 2) {
        uint8_t *cell = step > 0 ? lines->cells : lines->cells + count - 1;
        int32_t above = -step * lines->columns;
        for (int32_t i = 0; i < count - 1; i++, cell += step) {
            if (*cell < FREE)
                continue;
            int least = SK_MIN(cell[above - 1], cell[above + 1]);
            least = SK_MIN(least, cell[above]);
            least = SK_MIN(least, cell[-step]);
            least = SK_MAX(least + 1, FREE);
            *cell = (uint8_t)SK_MIN(*cell, least);
        }
    }
}

static bool draw(sk_lines *lines, sk_error *err) {
    const sk_mesh *mesh = lines->mesh;
    uint8_t *crossings;
    if (!SK_NEW(lines->cells, lines->columns * lines->rows, err) ||
        !SK_NEW(crossings, lines->columns * lines->rows, err))
        return false;
    for (int32_t wall = 0; wall < mesh->corner_count; wall++)
        draw_wall(lines, on_raster(lines, mesh->points[wall]),
                  on_raster(lines, mesh->points[mesh->corners[wall].next]), crossings);
    uint8_t inside = 0; /* even at the end of each row */
    for (int32_t cell = 0; cell < lines->columns * lines->rows; cell++) {
        inside ^= crossings[cell];
        if (inside && lines->cells[cell] != MIXED)
            lines->cells[cell] = UNKNOWN;
    }
    free(crossings);
    measure_clearances(lines);
    return true;
}

sk_lines *sk_lines_build(const sk_mesh *mesh, sk_error *err) {
    sk_lines *lines;
    if (!SK_NEW(lines, 1, err))
        return NULL;
    sk_point extent = sk_sub(mesh->bounds.max, mesh->bounds.min);
    double cells =
        sk_clamp((double)CELLS_PER_CORNER * mesh->corner_count, FEWEST_CELLS, MOST_CELLS);
    lines->mesh = mesh;
    lines->scale =
        fmin(sqrt(cells / (extent.x * extent.y)), cells / 16 / sk_box_size(mesh->bounds));
    lines->columns = (int32_t)(extent.x * lines->scale) + 6;
    lines->rows = (int32_t)(extent.y * lines->scale) + 6;
    if (draw(lines, err))
        return lines;
    sk_lines_free(lines);
    return NULL;
}

void sk_lines_free(sk_lines *lines) {
    if (lines)
        free(lines->cells);
    free(lines);
}

bool sk_lines_hold(const sk_lines *lines, sk_point point) {
    if (!sk_box_holds(lines->mesh->bounds, point))
        return false;
    uint8_t cell = cell_at(lines, on_raster(lines, point));
    return cell == MIXED ? sk_mesh_holds(lines->mesh, point) : cell != SOLID;
}

/* Looks at evenly spread points all at once, which finds most long lines blocked without a branch
 * to mispredict. */
static inline bool probes_meet_solid(const sk_lines *lines, sk_point start, sk_point course) {
    enum { PROBES = 8 };
    uint8_t least = UNKNOWN;
#pragma GCC unroll 8
    for (int i = 0; i < PROBES; i++) {
        uint8_t cell = cell_at(lines, sk_step(start, course, (i + 0.5) / PROBES));
        least = SK_MIN(least, cell);
    }
    return least == SOLID;
}

bool sk_lines_clear(const sk_lines *lines, sk_point from, sk_point to) {
    const sk_mesh *mesh = lines->mesh;
    if (!sk_box_holds(mesh->bounds, from) || !sk_box_holds(mesh->bounds, to))
        return false;
    sk_point start = on_raster(lines, from);
    sk_point course = sk_sub(on_raster(lines, to), start);
    if (probes_meet_solid(lines, start, course))
        return false;
    /* Distances are in rows or columns, whichever the line crosses more of. Neighbouring samples
     * are at most one apart, so the line between is in free cells if either has a clearance. */
    double length = fmax(fmax(fabs(course.x), fabs(course.y)), margin);
    sk_point stride = sk_scale(course, 1 / length);
    bool doubtful = false;
    for (double gone = 0; gone < length;) {
        uint8_t cell = cell_at(lines, sk_step(start, stride, gone));
        if (cell == SOLID)
            return false;
        doubtful |= cell <= FREE;
        gone += cell > FREE ? cell - FREE : 1;
    }
    return !doubtful || sk_mesh_clear(mesh, sk_mesh_locate(mesh, from), to);
}
