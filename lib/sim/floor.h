/* The floor as cells: the walkable centres of a grid from (0, 0), and which of them a guard sees.
 */
#ifndef SK_SIM_FLOOR_H
#define SK_SIM_FLOOR_H

#include "sight/isovist.h"
#include "sight/vision.h"
#include "sim/world.h"

/* Threads share it. */
typedef struct {
    const sk_world *world;
    double cell;
    sk_point first; /* the centre of column 0, row 0, in cells */
    int32_t columns, rows;
    int32_t *index; /* by row * columns + column: the cell's number, or SK_NONE */
    int32_t count;
    sk_place *centres; /* row by row, in the walk mesh */
    sk_sight *sight;
} sk_floor;

/* Fills a zeroed one. Free it after a failure too. */
bool sk_floor_build(sk_floor *floor, const sk_world *world, double cell, sk_error *err);
void sk_floor_free(sk_floor *floor);

/* A floor, by the side of its cells. */
extern const sk_cache sk_floor_cache;

/* The columns and rows, both ends included, of the centres in a box. It may be empty. */
typedef struct {
    int32_t left, right, bottom, top;
} sk_floor_span;

sk_floor_span sk_floor_within(const sk_floor *grid, sk_box box);

/* One thread's view of a floor. Start it zeroed. */
typedef struct {
    SK_VEC(int32_t) seen; /* the cells */
    SK_VEC(uint8_t) marks;
    sk_isovist isovist;
} sk_floor_view;

/* Lists the cells at whose centres sk_notices would notice a hider, but perhaps not one seen only
 * through a slit of no width, between two corners exactly in line. */
bool sk_floor_look(sk_floor_view *view, const sk_floor *grid, const sk_vision *vision,
                   const sk_cone *cone, sk_place eye, sk_point facing, sk_error *err);
void sk_floor_view_free(sk_floor_view *view);

#endif
