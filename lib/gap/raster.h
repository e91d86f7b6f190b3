/* Private to lib/gap: cutting triangles along the lines between tiles. */
#ifndef SK_GAP_RASTER_H
#define SK_GAP_RASTER_H

#include "base/error.h"
#include "gap/tile.h"

/* A convex polygon, which may be flat. A triangle cut four times has at most seven corners, and
 * rounding may add a few. */
typedef struct {
    sk_point points[16];
    int count;
} sk_tile_piece;

typedef bool sk_piece_visit(void *context, sk_tile tile, const sk_tile_piece *piece, sk_error *err);

/* Calls `visit` with the part of the triangle in each tile of `range` that holds any point of it.
 */
bool sk_raster_triangle(const sk_point triangle[3], double cell, sk_tile_range range,
                        sk_piece_visit *visit, void *context, sk_error *err);

#endif
