/* Points, vectors and boxes in map units. These round; topology is decided in predicates.h. */
#ifndef SK_GEOM_POINT_H
#define SK_GEOM_POINT_H

#include "base/maths.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} sk_point;

typedef struct {
    sk_point min, max;
} sk_box;

static inline sk_point sk_add(sk_point a, sk_point b) {
    return (sk_point){a.x + b.x, a.y + b.y};
}

static inline sk_point sk_sub(sk_point a, sk_point b) {
    return (sk_point){a.x - b.x, a.y - b.y};
}

static inline sk_point sk_scale(sk_point vector, double factor) {
    return (sk_point){vector.x * factor, vector.y * factor};
}

/* from + amount * direction */
static inline sk_point sk_step(sk_point from, sk_point direction, double amount) {
    return sk_add(from, sk_scale(direction, amount));
}

static inline sk_point sk_lerp(sk_point a, sk_point b, double share) {
    return sk_step(a, sk_sub(b, a), share);
}

static inline sk_point sk_midpoint(sk_point a, sk_point b) {
    return sk_scale(sk_add(a, b), 0.5);
}

/* A quarter turn from +x toward +y: to the left. */
static inline sk_point sk_perpendicular(sk_point vector) {
    return (sk_point){-vector.y, vector.x};
}

/* `vector`, turned by the angle of the unit vector `turn`. */
static inline sk_point sk_rotate(sk_point vector, sk_point turn) {
    return (sk_point){vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

static inline double sk_dot(sk_point a, sk_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double sk_cross(sk_point a, sk_point b) {
    return a.x * b.y - a.y * b.x;
}

static inline bool sk_same(sk_point a, sk_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline double sk_length(sk_point vector) {
    return sqrt(sk_dot(vector, vector));
}

static inline double sk_distance_squared(sk_point a, sk_point b) {
    return sk_dot(sk_sub(b, a), sk_sub(b, a));
}

static inline double sk_distance(sk_point a, sk_point b) {
    return sqrt(sk_distance_squared(a, b));
}

/* The zero vector stays zero. */
static inline sk_point sk_unit(sk_point vector) {
    double length = sk_length(vector);
    return length > 0 ? (sk_point){vector.x / length, vector.y / length} : vector;
}

static inline sk_point sk_direction(double degrees) {
    sk_point direction;
    sk_sincos(degrees, &direction.y, &direction.x);
    return direction;
}

/* Degrees in (-180, 180]. */
static inline double sk_heading(sk_point vector) {
    return sk_atan2(vector.y, vector.x);
}

/* The point of the segment from a to b that is nearest to `point`. */
static inline sk_point sk_segment_nearest(sk_point a, sk_point b, sk_point point) {
    double along = sk_dot(sk_sub(point, a), sk_sub(b, a));
    double whole = sk_distance_squared(a, b);
    return along <= 0 ? a : along >= whole ? b : sk_lerp(a, b, along / whole);
}

static inline sk_box sk_box_empty(void) {
    return (sk_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline sk_box sk_box_with(sk_box box, sk_point point) {
    return (sk_box){{SK_MIN(box.min.x, point.x), SK_MIN(box.min.y, point.y)},
                    {SK_MAX(box.max.x, point.x), SK_MAX(box.max.y, point.y)}};
}

static inline bool sk_box_holds(sk_box box, sk_point point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y;
}

/* The longer side. */
static inline double sk_box_size(sk_box box) {
    return SK_MAX(box.max.x - box.min.x, box.max.y - box.min.y);
}

#endif
