/* Plans a walk through space and time that no guard sees, given where every guard will be. */
#ifndef SK_STRATEGIES_SNEAK_ROUTE_H
#define SK_STRATEGIES_SNEAK_ROUTE_H

#include "sim/floor.h"
#include "sim/strategy.h"

typedef struct {
    sk_place eye;
    sk_point facing;
} sk_pose;

/* Every guard at every tick, as if it never saw anyone. */
typedef struct {
    int guards;
    int64_t ticks;
    SK_VEC(sk_pose) poses; /* by tick, then guard */
} sk_timetable;

/* Stand, turning to face `to`, until the tick `leaves_at`; then walk straight there. */
typedef struct {
    int64_t leaves_at;
    sk_point to;
} sk_leg;

typedef SK_VEC(sk_leg) sk_legs;

/* The places where a hider may stop, and the straight steps between them: a lattice over the floor,
 * and the corners, which join it through passages narrower than its cells. Threads share it. */
typedef struct {
    sk_floor floor;
    int32_t count; /* the floor's cells, the walk mesh's corners that are not convex, the extras */
    sk_place *places;
    int32_t *first, *neighbours; /* those of place i are from first[i] up to first[i + 1] */
    sk_arena arena;
} sk_lattice;

/* The extra places come last, in their order. Free it even after a failure. */
bool sk_lattice_build(sk_lattice *lattice, const sk_world *world, double stride,
                      const sk_place *extras, int32_t extra_count, sk_error *err);
void sk_lattice_free(sk_lattice *lattice);

/* Finds an early arrival from one place of the lattice at another, for a hider that may face any
 * way at first. There are no legs if there is no such walk. */
bool sk_route_plan(const sk_lattice *lattice, const sk_role *role, const sk_timetable *timetable,
                   int32_t from, int32_t to, sk_legs *legs, sk_error *err);

#endif
