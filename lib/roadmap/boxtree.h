/* Private: a tree of boxes over segments, which hands them out nearest first. */
#ifndef SK_ROADMAP_BOXTREE_H
#define SK_ROADMAP_BOXTREE_H

#include "base/heap.h"
#include "roadmap/axis.h"

/* An item counts as `reach` nearer than it is: a point with a reach is a disc. */
typedef struct {
    sk_segment segment;
    double reach;
    int32_t id;
} sk_boxtree_item;

/* Start it zeroed, push items, then call sk_boxtree_build. */
typedef struct {
    SK_VEC(sk_boxtree_item) items;
    SK_VEC(struct sk_boxtree_branch) branches;
    sk_heap queue;
    sk_point from;
    double limit;
} sk_boxtree;

bool sk_boxtree_build(sk_boxtree *tree, sk_error *err);

/* Adds the axis's edges, each under its index, and builds. */
bool sk_boxtree_build_edges(sk_boxtree *tree, const sk_axis *axis, sk_error *err);
void sk_boxtree_free(sk_boxtree *tree);

/* Begins a search for the items whose distance, less their reach, is at most `limit`. */
void sk_boxtree_start(sk_boxtree *tree, sk_point from, double limit);

/* The id of the next nearest, or SK_NONE. */
int32_t sk_boxtree_next(sk_boxtree *tree);

#endif
