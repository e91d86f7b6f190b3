/* A line across a screen, or with a point in a solid cell, is blocked. Otherwise it is covered by
 * leaps within free cells' clearances, and near walls it is tested exactly against them. Only a
 * line that touches a wall without crossing it is followed through the mesh, which knows the rules
 * for that. */
#include "sight/raster.h"

#include "geom/predicates.h"

/* A position on the raster, with 32 binary places. */
typedef struct {
    int64_t x, y;
} fixed;

static inline fixed to_fixed(sk_point position) {
    return (fixed){(int64_t)(position.x * 0x1p32), (int64_t)(position.y * 0x1p32)};
}

static inline int cell_at(const sk_lines *lines, fixed at) {
    return lines->cells[(at.y >> 32) * lines->columns + (at.x >> 32)];
}

static inline int64_t block_at(const sk_lines *lines, fixed at) {
    return (int64_t)((uint64_t)(at.y >> 32) / SK_BLOCK_SIDE *
                         ((uint32_t)lines->columns / SK_BLOCK_SIDE) +
                     (uint64_t)(at.x >> 32) / SK_BLOCK_SIDE);
}

bool sk_lines_hold(const sk_lines *lines, sk_point point) {
    if (!sk_box_holds(lines->mesh->bounds, point))
        return false;
    int cell = cell_at(lines, to_fixed(sk_raster_position(lines, point)));
    return cell == SK_CELL_MIXED ? sk_mesh_holds(lines->mesh, point) : cell != SK_CELL_SOLID;
}

enum { PROBES = 16 };

/* The least cell at the middles of equal parts of a line. The loads are independent, so this is
 * much quicker than leaping, and it settles most lines. */
static inline int probe(const sk_lines *lines, fixed start, fixed course) {
    fixed part = {course.x / PROBES, course.y / PROBES};
    fixed at = {start.x + part.x / 2, start.y + part.y / 2};
    int least = UINT8_MAX;
#pragma GCC unroll 16
    for (int i = 0; i < PROBES; i++, at.x += part.x, at.y += part.y) {
        int cell = cell_at(lines, at);
        least = SK_MIN(least, cell);
    }
    return least;
}

typedef enum { MISSES, CROSSES, TOUCHES } meeting;

static inline meeting meet_block(const sk_lines *lines, int64_t block, sk_point from, sk_point to) {
    for (int32_t i = lines->first[block]; i < lines->first[block + 1]; i++) {
        sk_wall wall = lines->walls[lines->listed[i]];
        int wall_ends = sk_orient(from, to, wall.start) * sk_orient(from, to, wall.end);
        if (wall_ends > 0)
            continue;
        int line_ends = sk_orient(wall.start, wall.end, from) * sk_orient(wall.start, wall.end, to);
        if (line_ends <= 0)
            return wall_ends < 0 && line_ends < 0 ? CROSSES : TOUCHES;
    }
    return MISSES;
}

bool sk_lines_clear(const sk_lines *lines, sk_point from, sk_point to) {
    const sk_mesh *mesh = lines->mesh;
    if (!sk_box_holds(mesh->bounds, from) || !sk_box_holds(mesh->bounds, to))
        return false;
    sk_point origin = sk_raster_position(lines, from);
    sk_point course = sk_sub(sk_raster_position(lines, to), origin);
    /* Distances count rows or columns, whichever the line crosses more of. */
    double length = SK_MAX(fabs(course.x), fabs(course.y));
    if (length > lines->screens.length && sk_screens_block(&lines->screens, origin, course, length))
        return false;
    fixed start = to_fixed(origin);
    int least = probe(lines, start, to_fixed(course));
    if (least == SK_CELL_SOLID)
        return false;
    if ((least - SK_CELL_FREE) * 2 * PROBES > length)
        return true;
    /* Each stop vouches for at least one cell either way, so the next may be one beyond its reach.
     */
    int64_t steps = (int64_t)length + 1;
    fixed stride = to_fixed(sk_scale(course, 1 / (double)steps));
    int64_t tested = -1;
    int most = SK_CELL_MIXED;
    for (int64_t gone = 0; gone <= steps;) {
        fixed at = {start.x + gone * stride.x, start.y + gone * stride.y};
        int cell = cell_at(lines, at);
        most = SK_MAX(most, cell);
        gone += SK_MAX(cell - SK_CELL_FREE, 1) + 1;
        if (cell > SK_CELL_FREE || block_at(lines, at) == tested)
            continue;
        tested = block_at(lines, at);
        meeting met = cell == SK_CELL_SOLID ? CROSSES : meet_block(lines, tested, from, to);
        if (met != MISSES)
            return met == TOUCHES && sk_mesh_clear(mesh, sk_mesh_locate(mesh, from), to);
    }
    return most > SK_CELL_MIXED || sk_mesh_holds(mesh, from);
}
