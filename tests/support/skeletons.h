/* What every skeleton must be, checked from its edges alone. */
#ifndef TESTS_SUPPORT_SKELETONS_H
#define TESTS_SUPPORT_SKELETONS_H

#include "roadmap/skeleton.h"

typedef struct {
    int outside;  /* edges that fail the line test */
    int touching; /* ends at a point where obstacles touch */
    int pieces, cycles;
    double length;
} skeleton_facts;

skeleton_facts skeleton_examine(const sk_mesh *mesh, const sk_segments *edges);

/* How far a point is from being on the medial axis: how much farther the second wall is than the
 * nearest, among walls that are nearest in different directions. It tests every wall. */
double plain_axis_error(const sk_mesh *mesh, sk_point point);

#endif
