/* Bookkeeping on a shape's rings: their order, where they touch, and which to keep. A function
 * that changes a shape leaves it fit to free when it fails. */
#ifndef SK_IMPORT_RINGS_H
#define SK_IMPORT_RINGS_H

#include "geom/shape.h"

static inline const sk_point *sk_ring_points(const sk_shape *shape, size_t ring) {
    return shape->points.items + shape->rings.items[ring].first;
}

/* The area that a ring encloses, whichever way it runs. */
static inline double sk_ring_size(const sk_shape *shape, size_t ring) {
    return fabs(sk_ring_area(sk_ring_points(shape, ring), (size_t)shape->rings.items[ring].count));
}

sk_box sk_ring_bounds(const sk_shape *shape, size_t ring);

/* The ring after the last one of the region whose outer ring is `outer`. */
size_t sk_region_end(const sk_shape *shape, size_t outer);

/* The first region that holds the point, its walls included, or -1. It looks at every wall. */
int32_t sk_region_at(const sk_shape *shape, sk_point point);

/* Each region's area, in an array for free(). */
double *sk_region_areas(const sk_shape *shape, sk_error *err);

/* How many times a ring winds anticlockwise round a point that is not on it. */
int sk_ring_winding(const sk_point *points, size_t count, sk_point point);

bool sk_rings_add_box(sk_shape *shape, sk_box box, sk_error *err);
bool sk_rings_append(sk_shape *shape, const sk_shape *more, sk_error *err);

/* Frees `shape` and moves `with` into it. */
void sk_rings_replace(sk_shape *shape, sk_shape *with);

/* Puts rings that are in any order into that of their regions. */
bool sk_rings_group(sk_shape *shape, sk_error *err);

/* Removes the rings marked in `dropped`. An outer ring takes its holes with it. */
bool sk_rings_drop(sk_shape *shape, const bool *dropped, sk_error *err);

/* Removes all regions but one. */
bool sk_rings_keep(sk_shape *shape, int32_t region, sk_error *err);

/* For each vertex, the next at the same point, round a cycle; itself if it is alone. For free(). */
int32_t *sk_rings_twins(const sk_shape *shape, sk_error *err);

/* For each ring, the first ring of its region that it is joined to through shared vertices. A hole
 * that is its own is thus the first of one free-standing obstacle. For free(). */
int32_t *sk_rings_obstacles(const sk_shape *shape, sk_error *err);

/* The groups of touching obstacles that do not touch their region's outer ring. */
bool sk_rings_count_holes(const sk_shape *shape, int32_t *holes, sk_error *err);

/* INFINITY if there is none. */
double sk_rings_shortest_wall(const sk_shape *shape);

#endif
