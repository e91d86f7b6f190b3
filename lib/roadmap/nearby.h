/* Private: a tree of boxes over segments, which hands them out nearest first. */
#ifndef SK_ROADMAP_NEARBY_H
#define SK_ROADMAP_NEARBY_H

#include "base/heap.h"
#include "roadmap/axis.h"

/* An item counts as `reach` nearer than it is: a point with a reach is a disc. */
typedef struct {
    sk_segment segment;
    double reach;
    int32_t id;
} sk_nearby_item;

/* Start it zeroed, push items, then call sk_nearby_build. */
typedef struct {
    SK_VEC(sk_nearby_item) items;
    SK_VEC(struct sk_nearby_branch) branches;
    sk_heap queue;
    sk_point from;
    double limit;
} sk_nearby;

bool sk_nearby_build(sk_nearby *nearby, sk_error *err);

/* Adds the axis's edges, each under its index, and builds. */
bool sk_nearby_build_edges(sk_nearby *nearby, const sk_axis *axis, sk_error *err);
void sk_nearby_free(sk_nearby *nearby);

/* Begins a search for the items whose distance, less their reach, is at most `limit`. */
void sk_nearby_start(sk_nearby *nearby, sk_point from, double limit);

/* The id of the next nearest, or SK_NONE. */
int32_t sk_nearby_next(sk_nearby *nearby);

#endif
