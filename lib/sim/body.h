/* The parts of sk_body_sees, for loops that test the cheap ones first. */
#ifndef SK_SIM_BODY_H
#define SK_SIM_BODY_H

#include "sim/strategy.h"

/* Whether a point at this offset from the eye is within the range and the cone. */
static inline bool sk_body_faces(const sk_body *body, sk_point facing, sk_point offset) {
    double squared = sk_dot(offset, offset);
    return squared <= body->range * body->range &&
           sk_dot(facing, offset) >= body->cos_half_fov * sqrt(squared);
}

/* For a point that the body faces: whether it is inside the fan through the rays' hits. */
bool sk_body_fan_holds(const sk_body *body, const sk_mesh *sight, sk_place eye, sk_point facing,
                       sk_point point);

/* `vector`, turned by the angle of the unit vector `turn`. */
static inline sk_point sk_rotate(sk_point vector, sk_point turn) {
    return (sk_point){vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

#endif
