#include "import/grid.h"

#include "base/sets.h"
#include "import/limits.h"
#include "import/rings.h"

/* The grid with a blocked cell all round. A lattice point has the index of the cell whose least
 * corner it is. */
typedef struct {
    int32_t stride, size;
    int32_t *regions; /* by cell: 0 if blocked, else its region's number from 1 */
    uint8_t *traced;  /* by cell: whether its side of least y is on a finished ring */
    SK_VEC(sk_point) ring;
} tracer;

bool sk_grid_check_size(double width, double height, sk_error *err) {
    if (!(width >= 1 && height >= 1) || width != floor(width) || height != floor(height))
        return sk_fail(err, "a grid cannot be %g by %g cells", width, height);
    if (width * height > SK_LIMIT_CELLS)
        return sk_fail(err,
                       "%.0f by %.0f cells is over the limit of %d (8192 by 8192): crop the "
                       "level or use larger cells",
                       width, height, SK_LIMIT_CELLS);
    return true;
}

/* Joins the runs of free cells that share a side. A run's set is named by its first cell. */
static void join_runs(tracer *grid, const uint8_t *blocked, int32_t width, int32_t height) {
    int32_t *parents = grid->regions;
    for (int32_t row = 0; row < height; row++) {
        int32_t cell = (row + 1) * grid->stride + 1;
        int32_t run = 0;
        for (int32_t col = 0; col < width; col++, cell++) {
            if (*blocked++) {
                run = 0;
                continue;
            }
            run = run ? run : cell;
            parents[cell] = run;
            int32_t above = cell - grid->stride;
            if (parents[above] && (run == cell || !parents[above - 1]))
                sk_sets_join(parents, run, above);
        }
    }
}

/* A cell's parent comes before it, so one pass turns parents into region numbers. */
static void number_regions(tracer *grid) {
    int32_t count = 0;
    for (int32_t cell = 1; cell < grid->size; cell++) {
        int32_t parent = grid->regions[cell];
        grid->regions[cell] = parent == cell ? ++count : grid->regions[parent];
    }
}

static int64_t count_corners(const tracer *grid) {
    int64_t corners = 0;
    for (int32_t cell = grid->stride + 1; cell < grid->size; cell++) {
        bool here = grid->regions[cell];
        bool left = grid->regions[cell - 1];
        bool above = grid->regions[cell - grid->stride];
        bool diagonal = grid->regions[cell - grid->stride - 1];
        corners += (here ^ left ^ above ^ diagonal) +
                   2 * ((here == diagonal) & (left == above) & (here != left));
    }
    return corners;
}

/* Follows the wall from `start` toward +x, with the region on its left. Where the region meets
 * itself at a corner, the ring turns round the obstacle, so that no ring touches itself. */
static bool trace_ring(tracer *grid, int32_t start, sk_error *err) {
    const int32_t steps[4] = {1, grid->stride, -1, -grid->stride};
    const int32_t ahead_left[4] = {0, -1, -grid->stride - 1, -grid->stride};
    int32_t region = grid->regions[start];
    int32_t at = start;
    int heading = 0;
    grid->ring.count = 0;
    do {
        grid->traced[at] |= heading == 0;
        at += steps[heading];
        int right = (heading + 3) % 4;
        if (grid->regions[at + ahead_left[right]] == region)
            heading = right;
        else if (grid->regions[at + ahead_left[heading]] != region)
            heading = (heading + 1) % 4;
        else
            continue;
        int32_t row = at / grid->stride;
        if (!SK_PUSH(&grid->ring, err, (sk_point){at % grid->stride - 1, row - 1}))
            return false;
    } while (at != start || heading != 0);
    return true;
}

/* The scan meets each region first at its outer ring, and regions in order of their numbers. */
static bool trace_rings(tracer *grid, sk_shape *shape, sk_error *err) {
    for (int32_t cell = grid->stride; cell < grid->size; cell++) {
        int32_t region = grid->regions[cell];
        if (!region || grid->regions[cell - grid->stride] || grid->traced[cell])
            continue;
        if (!trace_ring(grid, cell, err) ||
            !sk_shape_add_ring(shape, grid->ring.items, grid->ring.count, region <= shape->regions,
                               err))
            return false;
        shape->rings.items[shape->rings.count - 1].region = region - 1;
    }
    return sk_rings_group(shape, err);
}

bool sk_grid_trace(const uint8_t *blocked, int32_t width, int32_t height, sk_shape *shape,
                   sk_error *err) {
    *shape = (sk_shape){0};
    if (!sk_grid_check_size(width, height, err))
        return false;
    tracer grid = {.stride = width + 2, .size = (width + 2) * (height + 2)};
    bool ok = SK_NEW(grid.regions, grid.size, err) && SK_NEW(grid.traced, grid.size, err);
    if (ok) {
        join_runs(&grid, blocked, width, height);
        number_regions(&grid);
        int64_t corners = count_corners(&grid);
        if (corners > SK_LIMIT_VERTICES)
            ok = sk_fail(err,
                         "the grid's walls have %lld corners, over the limit of %d vertices: "
                         "crop the level or remove its noise",
                         (long long)corners, SK_LIMIT_VERTICES);
    }
    ok = ok && trace_rings(&grid, shape, err);
    free(grid.regions);
    free(grid.traced);
    SK_VEC_FREE(&grid.ring);
    if (!ok)
        sk_shape_free(shape);
    return ok;
}
