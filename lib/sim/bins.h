/* Numbered points sorted into a grid of square cells, to find those near a place. Refilling it
 * takes time in proportion to the points, so it suits a crowd that moves every tick. */
#ifndef SK_SIM_BINS_H
#define SK_SIM_BINS_H

#include "base/memory.h"
#include "geom/point.h"

typedef struct {
    sk_point at;
    int id;
} sk_binned;

typedef struct {
    sk_point origin;
    double per_unit; /* cells */
    int columns, rows;
    int count;
    sk_binned *added; /* fill `count` of these, then call sk_bins_sort */
    sk_binned *sorted;
    int *cells; /* of each point added: its cell, and then its place among the sorted */
    int *first; /* by cell, row after row, and two more: where its points start in `sorted` */
} sk_bins;

/* Room for `capacity` points. Cells are no smaller than `cell`, and few enough to suit the points.
 * The caller checks the arena. */
void sk_bins_init(sk_bins *bins, sk_box bounds, double cell, int capacity, sk_arena *arena);
void sk_bins_sort(sk_bins *bins);

/* A walk over the points in the cells that a square round a place touches. */
typedef struct {
    const sk_bins *bins;
    int row, last_row, left, right;
    int at, end;
} sk_nearby;

static inline int sk_bins_index(double offset, double per_unit, int count) {
    return (int)sk_clamp(offset * per_unit, 0, count - 1);
}

static inline sk_nearby sk_bins_near(const sk_bins *bins, sk_point place, double radius) {
    sk_point offset = sk_sub(place, bins->origin);
    radius += 1e-9 * (radius + fabs(offset.x) + fabs(offset.y)); /* outweighs all rounding */
    return (sk_nearby){.bins = bins,
                       .row = sk_bins_index(offset.y - radius, bins->per_unit, bins->rows),
                       .last_row = sk_bins_index(offset.y + radius, bins->per_unit, bins->rows),
                       .left = sk_bins_index(offset.x - radius, bins->per_unit, bins->columns),
                       .right = sk_bins_index(offset.x + radius, bins->per_unit, bins->columns)};
}

/* NULL after the last. */
static inline const sk_binned *sk_nearby_next(sk_nearby *nearby) {
    while (nearby->at == nearby->end) {
        if (nearby->row > nearby->last_row)
            return NULL;
        const int *first = nearby->bins->first + nearby->row++ * nearby->bins->columns;
        nearby->at = first[nearby->left];
        nearby->end = first[nearby->right + 1];
    }
    return &nearby->bins->sorted[nearby->at++];
}

#endif
