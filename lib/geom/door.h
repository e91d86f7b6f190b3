/* Doors: lines across passages, which stop a look or a step while they are shut. */
#ifndef SK_GEOM_DOOR_H
#define SK_GEOM_DOOR_H

#include "geom/mesh.h"

typedef struct {
    sk_point a, b;
    const char *name, *key; /* NULL if it has none */
    const char *origin;     /* the row that gave it, for messages; or NULL */
    int64_t id;

    /* Set by sk_door_fit: */
    sk_point ends[2]; /* a hair from a and b, inside the walls */
    sk_box box;
} sk_door;

/* Fails unless the door reaches from wall to wall across some floor. */
bool sk_door_fit(sk_door *door, const sk_mesh *walk, sk_error *err);

/* Whether a straight line goes from one side of the door to the other. It is symmetric. */
bool sk_door_crossed(const sk_door *door, sk_point from, sk_point to);

/* Some doors, and which of them are shut. A zeroed one stops nothing. */
typedef struct {
    const sk_door *doors;
    const bool *shut;
    int count;
} sk_barrier;

static inline bool sk_boxes_meet(sk_box a, sk_box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

/* The first shut door, from `door` on, that the line crosses; or SK_NONE. */
int sk_barrier_find(const sk_barrier *barrier, int door, sk_point from, sk_point to);

static inline bool sk_barrier_stops(const sk_barrier *barrier, sk_point from, sk_point to) {
    return barrier->count && sk_barrier_find(barrier, 0, from, to) != SK_NONE;
}

#endif
