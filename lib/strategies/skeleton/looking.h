/* Private: what the two ways of watching share: through the mesh (watch.c), and by the table
 * (lookup.c). */
#ifndef SK_STRATEGIES_SKELETON_LOOKING_H
#define SK_STRATEGIES_SKELETON_LOOKING_H

#include "strategies/skeleton/watch.h"

/* The exact test of one segment, but for touching it. */
void sk_watch_segment(sk_watch *watch, sk_place eye, sk_point facing, int segment);

void sk_watch_through_mesh(sk_watch *watch, sk_place eye, sk_point facing);

static inline void sk_watch_touch(sk_watch *watch, sk_point position, int segment) {
    double squared = sk_distance_squared(position, watch->world->roads->middles[segment]);
    sk_watch_add_if(watch, segment, squared <= SK_TOUCH_DISTANCE * SK_TOUCH_DISTANCE);
}

/* The inward normals of the cone's sides; zero for a cone that is not convex. */
static inline void sk_watch_cone(const sk_watch *watch, sk_point facing, sk_point sides[2]) {
    sk_point half = watch->half_cone;
    sides[0] = sk_rotate(facing, (sk_point){half.y, half.x});
    sides[1] = sk_rotate(facing, (sk_point){half.y, -half.x});
}

#endif
