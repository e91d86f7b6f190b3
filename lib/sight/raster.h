/* Private to sight: a raster over a level. A cell that no wall comes near is wholly solid or wholly
 * free, and a free one records how far the nearest other kind is. Blocks of cells list the walls
 * that come near them. Positions are in cells, and there is a border all round the bounds. */
#ifndef SK_SIGHT_RASTER_H
#define SK_SIGHT_RASTER_H

#include "sight/screens.h"

enum {
    SK_CELL_SOLID = 0,
    SK_CELL_MIXED = 1,
    SK_CELL_FREE = 2, /* plus n: every cell up to n rows and columns away is free too */
    SK_BLOCK_SIDE = 4,
};

typedef struct {
    sk_point start, end;
} sk_wall;

struct sk_lines {
    const sk_mesh *mesh;
    double scale;          /* cells per unit */
    int32_t columns, rows; /* multiples of a block's side */
    uint8_t *cells;
    /* Block b lists the walls within one cell of it, from first[b] up to first[b + 1]. */
    int32_t *first, *listed;
    sk_wall *walls;
    sk_screens screens;
    sk_arena arena;
};

static inline sk_point sk_raster_position(const sk_lines *lines, sk_point point) {
    return sk_step((sk_point){2.5, 2.5}, sk_sub(point, lines->mesh->bounds.min), lines->scale);
}

#endif
