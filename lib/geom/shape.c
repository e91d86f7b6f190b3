#include "geom/shape.h"

#include "geom/predicates.h"

/* Smaller coordinates count as 0, which keeps the predicates' products from underflowing. */
static const double smallest_coordinate = 1e-60;

static double flush_tiny(double coordinate) {
    return fabs(coordinate) < smallest_coordinate ? 0 : coordinate;
}

/* The way round of a ring, decided exactly at its lowest vertex if it passes there only once. */
static bool is_anticlockwise(const sk_point *points, size_t count) {
    size_t low = 0;
    bool repeated = false;
    for (size_t i = 1; i < count; i++) {
        if (sk_same(points[i], points[low])) {
            repeated = true;
        } else if (points[i].y < points[low].y ||
                   (points[i].y == points[low].y && points[i].x < points[low].x)) {
            low = i;
            repeated = false;
        }
    }
    int turn = sk_orient(points[(low + count - 1) % count], points[low], points[(low + 1) % count]);
    return repeated || turn == 0 ? sk_ring_area(points, count) > 0 : turn > 0;
}

bool sk_shape_add_ring(sk_shape *shape, const sk_point *points, size_t count, bool hole,
                       sk_error *err) {
    if (hole && shape->regions == 0)
        return sk_fail(err, "a hole comes before any outer ring");
    size_t first = shape->points.count;
    if (count > INT32_MAX / 16 - first)
        return sk_fail(err, "a layer may have at most %d vertices", INT32_MAX / 16);
    if (!SK_RESERVE(&shape->points, first + count + 1, err))
        return false;
    sk_point *ring = shape->points.items + first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        sk_point point = {flush_tiny(points[i].x), flush_tiny(points[i].y)};
        if (!(fabs(point.x) <= SK_COORDINATE_LIMIT && fabs(point.y) <= SK_COORDINATE_LIMIT))
            return sk_fail(err, "the vertex (%g, %g) is beyond the limit of %g for coordinates",
                           point.x, point.y, SK_COORDINATE_LIMIT);
        if (kept == 0 || !sk_same(point, ring[kept - 1]))
            ring[kept++] = point;
    }
    if (kept > 1 && sk_same(ring[0], ring[kept - 1]))
        kept--;
    if (kept < 3)
        return sk_fail(err, "a ring needs 3 different vertices, and this one has %zu", kept);
    if (is_anticlockwise(ring, kept) == hole) {
        for (size_t i = 1, j = kept - 1; i < j; i++, j--) {
            sk_point swapped = ring[i];
            ring[i] = ring[j];
            ring[j] = swapped;
        }
    }
    sk_ring added = {(int32_t)first, (int32_t)kept, shape->regions - hole, hole};
    if (!SK_PUSH(&shape->rings, err, added))
        return false;
    shape->points.count += kept;
    shape->regions += !hole;
    return true;
}

bool sk_shape_copy(sk_shape *copy, const sk_shape *shape, sk_error *err) {
    *copy = (sk_shape){0};
    for (size_t i = 0; i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        if (!sk_shape_add_ring(copy, shape->points.items + ring.first, (size_t)ring.count,
                               ring.hole, err)) {
            sk_shape_free(copy);
            return false;
        }
    }
    return true;
}

bool sk_shape_equal(const sk_shape *a, const sk_shape *b) {
    if (a->points.count != b->points.count || a->rings.count != b->rings.count)
        return false;
    for (size_t i = 0; i < a->rings.count; i++)
        if (a->rings.items[i].count != b->rings.items[i].count ||
            a->rings.items[i].hole != b->rings.items[i].hole)
            return false;
    for (size_t i = 0; i < a->points.count; i++)
        if (!sk_same(a->points.items[i], b->points.items[i]))
            return false;
    return true;
}

void sk_shape_free(sk_shape *shape) {
    SK_VEC_FREE(&shape->points);
    SK_VEC_FREE(&shape->rings);
    shape->regions = 0;
}

sk_box sk_shape_bounds(const sk_shape *shape) {
    sk_box bounds = sk_box_empty();
    for (size_t i = 0; i < shape->points.count; i++)
        bounds = sk_box_with(bounds, shape->points.items[i]);
    return bounds;
}

double sk_shape_area(const sk_shape *shape) {
    double area = 0;
    for (size_t i = 0; i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        area += sk_ring_area(shape->points.items + ring.first, (size_t)ring.count);
    }
    return area;
}

double sk_ring_area(const sk_point *points, size_t count) {
    double twice = 0; /* measured from the first vertex, so that far-off rings lose no digits */
    for (size_t i = 2; i < count; i++)
        twice += sk_cross(sk_sub(points[i - 1], points[0]), sk_sub(points[i], points[0]));
    return twice / 2;
}
