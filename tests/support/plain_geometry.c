/* Point in polygon, line of sight and shortest paths by brute force. */
#include "support/levels.h"

#include "geom/predicates.h"
#include "support/check.h"

typedef struct {
    sk_point start, end;
} wall;

static wall wall_at(const sk_shape *shape, sk_ring ring, int32_t index) {
    const sk_point *points = shape->points.items + ring.first;
    return (wall){points[index], points[(index + 1) % ring.count]};
}

bool plain_holds(const sk_shape *shape, sk_point point) {
    bool inside = false;
    for (size_t r = 0; r < shape->rings.count; r++) {
        for (int32_t i = 0; i < shape->rings.items[r].count; i++) {
            wall side = wall_at(shape, shape->rings.items[r], i);
            if (sk_on_segment(side.start, side.end, point))
                return true;
            if ((side.start.y > point.y) != (side.end.y > point.y) &&
                (sk_orient(side.start, side.end, point) > 0) == (side.end.y > point.y))
                inside = !inside;
        }
    }
    return inside;
}

/* Round `at`, anticlockwise from the direction of `zero`: 0 on it, 1 left, 2 opposite, 3 right. */
static int quarter(sk_point at, sk_point zero, sk_point point) {
    int side = sk_orient(at, zero, point);
    return side > 0 ? 1 : side < 0 ? 3 : sk_dot_sign(at, zero, at, point) > 0 ? 0 : 2;
}

static bool turns_less(sk_point at, sk_point zero, sk_point a, sk_point b) {
    int first = quarter(at, zero, a);
    int second = quarter(at, zero, b);
    return first != second ? first < second : sk_orient(at, a, b) > 0;
}

/* The wedge of free space at `at` that holds the direction of `toward`, named by the wall on its
 * clockwise side: OPEN away from all walls, BLOCKED if that direction is not free. */
enum { OPEN = -1, BLOCKED = -2 };

static int32_t wedge_toward(const sk_shape *shape, sk_point at, sk_point toward) {
    int32_t wedge = OPEN;
    sk_point last = at; /* the first wall clockwise from `toward` is the last anticlockwise */
    for (size_t r = 0; r < shape->rings.count; r++) {
        sk_ring ring = shape->rings.items[r];
        for (int32_t i = 0; i < ring.count; i++) {
            wall side = wall_at(shape, ring, i);
            if (!sk_on_segment(side.start, side.end, at))
                continue;
            if (!sk_same(side.end, at) && quarter(at, toward, side.end) == 0)
                return ring.first + i;
            for (int leaving = 0; leaving < 2; leaving++) {
                sk_point far = leaving ? side.end : side.start;
                if (!sk_same(far, at) && (wedge == OPEN || turns_less(at, toward, last, far))) {
                    last = far;
                    wedge = leaving ? ring.first + i : BLOCKED;
                }
            }
        }
    }
    return wedge;
}

bool plain_sees(const sk_shape *shape, sk_point from, sk_point to) {
    if (sk_same(from, to))
        return plain_holds(shape, from);
    for (size_t r = 0; r < shape->rings.count; r++) {
        for (int32_t i = 0; i < shape->rings.items[r].count; i++) {
            wall side = wall_at(shape, shape->rings.items[r], i);
            if (sk_segments_cross(from, to, side.start, side.end))
                return false;
            if (!sk_on_segment(from, to, side.start) || sk_same(side.start, from) ||
                sk_same(side.start, to))
                continue;
            int32_t wedge = wedge_toward(shape, side.start, from);
            if (wedge == BLOCKED || wedge != wedge_toward(shape, side.start, to))
                return false;
        }
    }
    return plain_holds(shape, from) && wedge_toward(shape, from, to) != BLOCKED &&
           wedge_toward(shape, to, from) != BLOCKED;
}

typedef struct {
    sk_point at;
    int32_t wedge; /* OPEN for the path's two ends, which may use any */
    double distance;
    bool settled;
} stop;

static bool faces(const sk_shape *shape, const stop *own, const stop *other) {
    return own->wedge == OPEN || wedge_toward(shape, own->at, other->at) == own->wedge;
}

double plain_path_length(const sk_shape *shape, sk_point from, sk_point to) {
    if (sk_same(from, to))
        return plain_holds(shape, from) ? 0 : INFINITY;
    sk_error err;
    size_t count = shape->points.count + 2;
    stop *stops;
    CHECK_OK(SK_NEW(stops, count, &err), err);
    stops[0] = (stop){to, OPEN, INFINITY, false};
    stops[1] = (stop){from, OPEN, 0, false};
    for (size_t i = 2; i < count; i++)
        stops[i] = (stop){shape->points.items[i - 2], (int32_t)i - 2, INFINITY, false};
    for (stop *here = stops + 1; here != stops;) {
        here->settled = true;
        stop *nearest = stops;
        for (stop *there = stops; there < stops + count; there++) {
            double distance = here->distance + sk_distance(here->at, there->at);
            if (distance < there->distance && !sk_same(here->at, there->at) &&
                plain_sees(shape, here->at, there->at) && faces(shape, here, there) &&
                faces(shape, there, here))
                there->distance = distance;
            if (!there->settled && there->distance < nearest->distance)
                nearest = there;
        }
        here = nearest;
    }
    double length = stops[0].distance;
    free(stops);
    return length;
}
