/* What changes sight and hearing, besides walls: zones and doors. A zeroed one is empty. */
#ifndef SK_SIGHT_SCENERY_H
#define SK_SIGHT_SCENERY_H

#include "geom/door.h"

/* A polygon, its outline included, that changes how a hider in it is noticed. */
typedef struct {
    double visibility, loudness; /* they multiply the ranges at which guards see and hear it */
    const char *name;            /* or NULL */
    int64_t id;
    int32_t first, count; /* in the scenery's corners */
    sk_box box;
} sk_zone;

/* It borrows the texts. */
typedef struct {
    SK_VEC(sk_zone) zones; /* where they overlap, the last holds */
    SK_VEC(sk_point) corners;
    SK_VEC(sk_door) doors;
} sk_scenery;

/* Copies the corners, and fills in the zone's last three fields. Messages start with a verb. */
bool sk_scenery_add_zone(sk_scenery *scenery, sk_zone zone, const sk_point *corners, size_t count,
                         sk_error *err);
void sk_scenery_free(sk_scenery *scenery);

/* The zone that holds at a point, or NULL. */
const sk_zone *sk_scenery_zone(const sk_scenery *scenery, sk_point point);

/* The least visibility anywhere in a convex polygon; or less, where the outlines of zones that
 * overlap pass through it. */
double sk_scenery_darkest(const sk_scenery *scenery, const sk_point *corners, int count);

/* The greatest visibility anywhere, which is at least 1. */
double sk_scenery_brightest(const sk_scenery *scenery);

static inline bool sk_scenery_is_empty(const sk_scenery *scenery) {
    return !scenery->zones.count && !scenery->doors.count;
}

#endif
