/* The outline of a grid's free cells. Cell (col, row) is the square from (col, row) to
 * (col + 1, row + 1), and free cells connect across sides only. */
#ifndef SK_IMPORT_GRID_H
#define SK_IMPORT_GRID_H

#include "geom/shape.h"

/* `blocked` has a byte for each cell, row by row; 0 is free. The rings are simple, and have a
 * vertex only where they turn. With no free cell the shape is empty. Time is linear in the cells.
 */
bool sk_grid_trace(const uint8_t *blocked, int32_t width, int32_t height, sk_shape *shape,
                   sk_error *err);

/* Fails unless a grid of this size is within the limits. */
bool sk_grid_check_size(double width, double height, sk_error *err);

#endif
