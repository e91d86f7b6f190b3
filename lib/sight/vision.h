/* The one rule by which an agent sees a point. The engine, the strategies, gaplabel and the
 * pictures all use it.
 *
 * A point is seen if it is in the cone, and the line to it meets no wall and no closed door. With
 * rays, it must also be inside the fan through their hits. A guard notices a hider that it sees
 * with its range changed by the zone that the hider is in. */
#ifndef SK_SIGHT_VISION_H
#define SK_SIGHT_VISION_H

#include "sight/scenery.h"

typedef struct {
    double range, fov; /* fov is the whole angle, in degrees */
    int rays;          /* 0 for exact sight */
    double cos_half_fov;
} sk_cone;

sk_cone sk_cone_make(double range, double fov, int rays);

/* A level as it is at one moment. With only `mesh` set, it has just walls. */
typedef struct {
    const sk_mesh *mesh; /* the sight layer */
    sk_barrier closed;
    const sk_scenery *zones; /* NULL if there are none */
    double close;            /* within this distance, no zone hides anyone */
} sk_vision;

/* `shut` is by door. */
sk_vision sk_vision_make(const sk_mesh *mesh, const sk_scenery *scenery, const bool *shut,
                         double close);

/* `eye` is a place of the mesh, and `facing` a unit vector. */
bool sk_sees(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
             sk_point point);
bool sk_notices(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
                sk_point hider);

/* As sk_mesh_cast, and closed doors stop the ray too. */
sk_point sk_vision_cast(const sk_vision *vision, sk_place eye, sk_point to);

/* ---- Their parts, for loops that test the cheap ones first or share them ---- */

/* Whether a point at this offset from the eye is within the range and the angle. */
static inline bool sk_cone_holds(const sk_cone *cone, sk_point facing, sk_point offset) {
    double squared = sk_dot(offset, offset), ahead = sk_dot(facing, offset);
    return (squared <= cone->range * cone->range) &
           (ahead * fabs(ahead) >= cone->cos_half_fov * fabs(cone->cos_half_fov) * squared);
}

/* The cone with which a guard looks at a hider in that zone, which may be NULL. */
static inline sk_cone sk_cone_into(const sk_vision *vision, sk_cone cone, const sk_zone *zone) {
    if (zone)
        cone.range = SK_MAX(zone->visibility * cone.range, SK_MIN(vision->close, cone.range));
    return cone;
}

static inline const sk_zone *sk_vision_zone(const sk_vision *vision, sk_point point) {
    return vision->zones ? sk_scenery_zone(vision->zones, point) : NULL;
}

static inline bool sk_vision_clear(const sk_vision *vision, sk_place eye, sk_point point) {
    return eye.triangle != SK_NONE && sk_mesh_clear(vision->mesh, eye, point) &&
           !sk_barrier_stops(&vision->closed, eye.at, point);
}

/* For a cone with rays, and a point that it holds. */
bool sk_fan_holds(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
                  sk_point point);

#endif
