/* Distances to the walls along fixed directions, for one who moves a little at a time.
 *
 * The line through a place crosses a chain of triangles, and ends on a wall each way. It can slide
 * sideways until it meets a corner of that chain, and still end on the same two walls. That strip
 * is a corridor. A straight step that starts and ends in the strip cannot get past those walls, so
 * most measurements need no mesh. */
#ifndef SK_SIGHT_LIDAR_H
#define SK_SIGHT_LIDAR_H

#include "geom/mesh.h"

/* In coordinates across and along one direction. Zero it at first, and after any move that is not a
 * straight step. */
typedef struct {
    double low, high;          /* across */
    double along[2], slope[2]; /* of the walls ahead and behind, at `low` */
} sk_corridor;

typedef struct {
    double ahead, behind;
} sk_lidar_reading;

/* Returns the place's coordinate across, which rounding may move into its triangle. */
double sk_corridor_find(sk_corridor *corridor, const sk_mesh *mesh, sk_place place,
                        sk_point direction);

static inline sk_lidar_reading sk_lidar_measure(sk_corridor *corridor, const sk_mesh *mesh,
                                                sk_place place, sk_point direction) {
    double across = sk_cross(direction, place.at), along = sk_dot(direction, place.at);
    if (!((across >= corridor->low) & (across < corridor->high)))
        across = sk_corridor_find(corridor, mesh, place, direction);
    across -= corridor->low;
    double ahead = corridor->along[0] + corridor->slope[0] * across - along;
    double behind = along - (corridor->along[1] + corridor->slope[1] * across);
    return (sk_lidar_reading){SK_MAX(ahead, 0), SK_MAX(behind, 0)};
}

static inline sk_point sk_lidar_direction(int ray, int rays) {
    return sk_direction(360.0 * ray / rays);
}

#endif
