#include "sim/bins.h"

#include <string.h>

enum { CELLS_PER_POINT = 2 };

void sk_bins_init(sk_bins *bins, sk_box bounds, double cell, int capacity, sk_arena *arena) {
    sk_point extent = sk_sub(bounds.max, bounds.min);
    double most_cells = CELLS_PER_POINT * (capacity + 1.0);
    cell = SK_MAX(cell, sqrt(extent.x * extent.y / most_cells));
    cell = SK_MAX(cell, sk_box_size(bounds) / most_cells);
    *bins = (sk_bins){.origin = bounds.min,
                      .per_unit = 1 / cell,
                      .columns = (int)(extent.x / cell) + 1,
                      .rows = (int)(extent.y / cell) + 1};
    SK_ARENA_NEW(arena, bins->added, capacity);
    SK_ARENA_NEW(arena, bins->sorted, capacity);
    SK_ARENA_NEW(arena, bins->cells, capacity);
    SK_ARENA_NEW(arena, bins->first, bins->columns * bins->rows + 2);
}

void sk_bins_sort(sk_bins *bins) {
    int cell_count = bins->columns * bins->rows;
    int *first = bins->first;
    memset(first, 0, ((size_t)cell_count + 2) * sizeof *first);
    /* Counted two places up, so that dealing the points leaves each cell's start in its own. */
    for (int i = 0; i < bins->count; i++) {
        sk_point offset = sk_sub(bins->added[i].at, bins->origin);
        bins->cells[i] = sk_bins_index(offset.y, bins->per_unit, bins->rows) * bins->columns +
                         sk_bins_index(offset.x, bins->per_unit, bins->columns);
    }
    for (int i = 0; i < bins->count; i++)
        first[bins->cells[i] + 2]++;
    for (int cell = 2; cell < cell_count + 2; cell++)
        first[cell] += first[cell - 1];
    /* Places first, so that the scattered stores wait for nothing. */
    for (int i = 0; i < bins->count; i++)
        bins->cells[i] = first[bins->cells[i] + 1]++;
    for (int i = 0; i < bins->count; i++)
        bins->sorted[bins->cells[i]] = bins->added[i];
}
