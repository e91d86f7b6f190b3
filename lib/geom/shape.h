/* One layer of a map as plain rings: polygons with holes. A zeroed shape is empty.
 *
 * Free space is to the left of every wall: outer rings run anticlockwise (with y up) and holes
 * clockwise. Rings may touch at points but not cross, and do not repeat their first vertex. */
#ifndef SK_GEOM_SHAPE_H
#define SK_GEOM_SHAPE_H

#include "base/memory.h"
#include "geom/point.h"

#include <stdint.h>

/* The largest size of a coordinate. */
#define SK_COORDINATE_LIMIT 1e15

typedef struct {
    int32_t first, count; /* in the shape's points */
    int32_t region;
    bool hole;
} sk_ring;

typedef struct sk_shape {
    SK_VEC(sk_point) points;
    SK_VEC(sk_ring) rings; /* each region's outer ring, then its holes */
    int32_t regions;
} sk_shape;

/* Copies a ring, given either way round; its first vertex stays first, and repeats of a vertex in
 * a row are dropped. An outer ring starts a region, and a hole belongs to the latest. It fails on
 * fewer than three vertices or a coordinate beyond the limit. */
bool sk_shape_add_ring(sk_shape *shape, const sk_point *points, size_t count, bool hole,
                       sk_error *err);
bool sk_shape_copy(sk_shape *copy, const sk_shape *shape, sk_error *err);
bool sk_shape_equal(const sk_shape *a, const sk_shape *b);
void sk_shape_free(sk_shape *shape);

sk_box sk_shape_bounds(const sk_shape *shape);
double sk_shape_area(const sk_shape *shape);

/* Positive for an anticlockwise ring. */
double sk_ring_area(const sk_point *points, size_t count);

#endif
