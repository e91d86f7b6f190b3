/* Private: what can be seen of the segments from each small patch of floor, worked out once.
 *
 * A patch is the part of one triangle of the sight mesh inside one square cell. It lists the
 * segments that are in range and in view from somewhere in it. The edge of a shadow that crosses
 * the patch is kept as a gate: a line, on whose open side a guard must stand to see the segment.
 *
 * A corner may be in view while the rest of its triangle is in shadow, so corners that paths bend
 * round have patches of their own.
 *
 * Coordinates are floats, relative to the patch's origin. A test passed or failed by more than
 * `margin` is certain; anything closer is for the exact test to decide. */
#ifndef SK_STRATEGIES_SKELETON_PATCHES_H
#define SK_STRATEGIES_SKELETON_PATCHES_H

#include "base/vectors.h"
#include "sim/bins.h"
#include "sim/world.h"

/* A guard standing this close to a segment's middle sees it, whatever is in the way. */
#define SK_TOUCH_DISTANCE 0.3

enum { SK_GATES = 2 };

/* Eight segments side by side, for vector instructions. Lanes to spare have a gate that is shut. */
typedef struct {
    /* For each end: where it is, and (range^2 - x^2 - y^2) / (2 range). */
    float x[2][SK_LANES], y[2][SK_LANES], in_range[2][SK_LANES];
    /* x * gate_x + y * gate_y + gate_offset is how far a guard is on the open side. */
    float gate_x[SK_GATES][SK_LANES], gate_y[SK_GATES][SK_LANES], gate_offset[SK_GATES][SK_LANES];
    /* The lanes' segments, in the order of ids, are the bits set in two words of a set of segments.
     * The first `split` lanes are in the first. */
    uint64_t segments[2];
    uint8_t words[2], split;
    uint8_t decisive; /* a bit for each lane whose gates tell the whole story */
} sk_segment_block;

typedef struct {
    int32_t first_block, block_count;
    int32_t first_close, close_count; /* the segments that a guard here may be touching */
    int32_t anchor;                   /* a segment close by and in view, or SK_NONE */
    bool cornered;                    /* it holds a corner of its triangle */
} sk_patch_view;

/* The cells over one triangle's bounding box. */
typedef struct {
    sk_point origin;
    int32_t columns, rows, first_patch;
} sk_patch_grid;

typedef struct sk_patches {
    double range; /* that they were made for */
    double cell, per_unit, margin;
    sk_patch_grid *grids; /* by triangle; NULL if the table would have been too large */
    int32_t *at_corners;  /* by corner: the patch that is just that point, or SK_NONE */
    SK_VEC(sk_patch_view) patches;
    SK_VEC(sk_segment_block) blocks;
    SK_VEC(int32_t) close;
} sk_patches;

/* A segment is seen by three points: its ends and its middle. */
enum { SK_SAMPLES = 3 };

static inline sk_point sk_sample_point(const sk_roads *roads, int segment, int sample) {
    const sk_segment *ends = &roads->graph->segments[segment];
    return sample == 0 ? ends->a : sample == 1 ? ends->b : roads->middles[segment];
}

/* `middles` holds the segments' middles. */
sk_patches *sk_patches_build(const sk_world *world, const sk_bins *middles, double range,
                             sk_error *err);
void sk_patches_free(sk_patches *table);

static inline sk_point sk_patch_origin(const sk_patches *table, const sk_patch_grid *grid,
                                       int column, int row) {
    return sk_step(grid->origin, (sk_point){column, row}, table->cell);
}

#endif
