/* Tiles: squares of side `cell`, numbered from the origin. */
#ifndef SK_GAP_TILE_H
#define SK_GAP_TILE_H

#include "base/sort.h"
#include "geom/point.h"

#include <stdint.h>

typedef struct {
    int32_t col, row;
} sk_tile;

/* The share of a cell by which a tile starts early, so that 0.3 / 0.1 lands in tile 3. */
#define SK_TILE_SHIFT 1e-9

/* No level has a tile with a larger column or row. */
#define SK_TILE_LIMIT 1e9

/* Directions 0 to 3 are the sides, anticlockwise from +x, and 4 to 7 the diagonals likewise. */
enum { SK_TILE_SIDES = 4, SK_DIRECTIONS = 8 };

static inline int32_t sk_tile_index(double coordinate, double cell) {
    return (int32_t)floor(
        sk_clamp(coordinate / cell + SK_TILE_SHIFT, -SK_TILE_LIMIT, SK_TILE_LIMIT));
}

static inline sk_tile sk_tile_at(sk_point point, double cell) {
    return (sk_tile){sk_tile_index(point.x, cell), sk_tile_index(point.y, cell)};
}

static inline sk_point sk_tile_centre(sk_tile tile, double cell) {
    return (sk_point){(tile.col + 0.5) * cell, (tile.row + 0.5) * cell};
}

static inline bool sk_tile_same(sk_tile a, sk_tile b) {
    return a.col == b.col && a.row == b.row;
}

/* By column, then row. */
static inline int sk_tile_compare(sk_tile a, sk_tile b) {
    return a.col != b.col ? SK_COMPARE(a.col, b.col) : SK_COMPARE(a.row, b.row);
}

static inline sk_tile sk_tile_beside(sk_tile tile, int direction) {
    static const sk_tile offsets[SK_DIRECTIONS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    return (sk_tile){tile.col + offsets[direction].col, tile.row + offsets[direction].row};
}

static inline int sk_direction_opposite(int direction) {
    return direction ^ 2;
}

/* Columns and rows from `min` to `max`, inclusive. */
typedef struct {
    sk_tile min, max;
} sk_tile_range;

static inline sk_tile_range sk_tiles_under(sk_box box, double cell) {
    return (sk_tile_range){sk_tile_at(box.min, cell), sk_tile_at(box.max, cell)};
}

static inline sk_tile_range sk_tiles_with(sk_tile_range range, sk_tile tile) {
    return (sk_tile_range){{SK_MIN(range.min.col, tile.col), SK_MIN(range.min.row, tile.row)},
                           {SK_MAX(range.max.col, tile.col), SK_MAX(range.max.row, tile.row)}};
}

static inline bool sk_tiles_hold(sk_tile_range range, sk_tile tile) {
    return tile.col >= range.min.col && tile.col <= range.max.col && tile.row >= range.min.row &&
           tile.row <= range.max.row;
}

static inline size_t sk_tiles_width(sk_tile_range range) {
    return (size_t)((int64_t)range.max.col - range.min.col + 1);
}

static inline size_t sk_tiles_count(sk_tile_range range) {
    return sk_tiles_width(range) * (size_t)((int64_t)range.max.row - range.min.row + 1);
}

/* A tile's place in an array over the range, row by row. */
static inline size_t sk_tiles_offset(sk_tile_range range, sk_tile tile) {
    return (size_t)(tile.row - range.min.row) * sk_tiles_width(range) +
           (size_t)(tile.col - range.min.col);
}

#endif
