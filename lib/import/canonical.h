/* Private: one way to write each level, so that its tables do not depend on how its file was
 * written. */
#ifndef SK_IMPORT_CANONICAL_H
#define SK_IMPORT_CANONICAL_H

#include "geom/shape.h"

/* The steps per unit of the decimal lattice that gives the box's largest coordinate so many
 * significant digits: a power of ten. */
double sk_decimal_steps(sk_box bounds, int digits);

/* Computed vertices are rounded to 13 significant digits, and walls nearer than that touch. */
static inline double sk_snap_distance(sk_box bounds) {
    return 1 / sk_decimal_steps(bounds, 13);
}

/* Drops straight vertices but where rings touch, starts each ring at its least vertex (by x, then
 * y), orders holes by that vertex, and orders regions from the largest down. */
bool sk_shape_canonical(sk_shape *shape, sk_error *err);

#endif
