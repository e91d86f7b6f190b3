/* What the two ways of watching share: through the mesh (watch.c), and by the table (lookup.c). */
#ifndef SK_SIM_LOOKING_H
#define SK_SIM_LOOKING_H

#include "sim/body.h"
#include "sim/watch.h"

/* The exact test of one segment, but for touching it. */
void sk_watch_segment(sk_watch *watch, sk_place eye, sk_point facing, int segment);

void sk_watch_through_mesh(sk_watch *watch, sk_place eye, sk_point facing);

/* SK_NONE if the place is not on one. */
static inline int32_t sk_corner_at(const sk_mesh *mesh, sk_place place) {
    for (int32_t edge = 3 * place.triangle; edge < 3 * place.triangle + 3; edge++)
        if (sk_same(sk_edge_start(mesh, edge), place.at))
            return mesh->edges[edge].from;
    return SK_NONE;
}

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
