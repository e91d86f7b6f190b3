/* Exact signs, -1, 0 or 1, of the expressions that decide topology. Each tries plain arithmetic
 * with an error bound (Shewchuk 1997) and falls back on exact sums. They are exact for coordinates
 * that are 0 or between 1e-60 and 1e60 in size. "Left" is with y up. */
#ifndef SK_GEOM_PREDICATES_H
#define SK_GEOM_PREDICATES_H

#include "geom/point.h"

#define SK_PREDICATE_LIMIT 1e60

/* A difference of two products of differences is off by less than this share of their sizes. */
#define SK_CROSS_ERROR 3.3306690738754716e-16

/* (b - a) x (d - c), worked out exactly and then rounded. It is slow. */
__attribute__((const)) double sk_cross_exact(sk_point a, sk_point b, sk_point c, sk_point d);

/* Its sign, for when plain arithmetic has left that in doubt. */
__attribute__((const)) int sk_cross_sign_slowly(sk_point a, sk_point b, sk_point c, sk_point d);

/* The sign of (b - a) x (d - c). */
static inline int sk_cross_sign(sk_point a, sk_point b, sk_point c, sk_point d) {
    double left = (b.x - a.x) * (d.y - c.y);
    double right = (b.y - a.y) * (d.x - c.x);
    if (__builtin_expect(fabs(left - right) > SK_CROSS_ERROR * (fabs(left) + fabs(right)), 1))
        return left > right ? 1 : -1;
    return left == 0 && right == 0 ? 0 : sk_cross_sign_slowly(a, b, c, d);
}

/* The sign of (b - a) . (d - c). */
static inline int sk_dot_sign(sk_point a, sk_point b, sk_point c, sk_point d) {
    return sk_cross_sign(a, b, sk_perpendicular(c), sk_perpendicular(d));
}

/* 1 if c is left of the line from a to b, -1 if right, 0 if on it. */
static inline int sk_orient(sk_point a, sk_point b, sk_point c) {
    return sk_cross_sign(a, b, a, c);
}

/* 1 if d is inside the circle through a, b, c (anticlockwise), -1 if outside, 0 if on it. */
int sk_incircle(sk_point a, sk_point b, sk_point c, sk_point d);

/* Whether `point` lies on the segment from a to b, its ends included. */
static inline bool sk_on_segment(sk_point a, sk_point b, sk_point point) {
    return sk_box_holds(sk_box_with((sk_box){a, a}, b), point) && sk_orient(a, b, point) == 0;
}

/* Whether the segments ab and cd cross at one point that is inside both. */
static inline bool sk_segments_cross(sk_point a, sk_point b, sk_point c, sk_point d) {
    return sk_orient(a, b, c) * sk_orient(a, b, d) < 0 &&
           sk_orient(c, d, a) * sk_orient(c, d, b) < 0;
}

/* Where the line through `from` and `toward` meets the segment from a to b, given that it does.
 * The point is rounded, but stays accurate when the two are nearly parallel. */
static inline sk_point sk_line_hit(sk_point from, sk_point toward, sk_point a, sk_point b) {
    sk_point direction = sk_sub(toward, from);
    sk_point along = sk_sub(b, a);
    double part = sk_cross(sk_sub(a, from), direction);
    double whole = sk_cross(direction, along);
    if (__builtin_expect(fabs(whole) <= 0x1p-16 * fabs(direction.x * along.y), 0)) {
        part = sk_cross_exact(from, a, from, toward);
        whole = sk_cross_exact(from, toward, a, b);
        if (whole == 0)
            return a;
    }
    return sk_lerp(a, b, sk_clamp(part / whole, 0, 1));
}

#endif
