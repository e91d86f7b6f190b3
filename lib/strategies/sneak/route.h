/* Plans a walk through space and time that no guard sees, given where every guard will be. */
#ifndef SK_STRATEGIES_SNEAK_ROUTE_H
#define SK_STRATEGIES_SNEAK_ROUTE_H

#include "sim/strategy.h"
#include "strategies/common/lattice.h"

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

/* Finds an early arrival from one place of the lattice at another, for a hider that may face any
 * way at first. There are no legs if there is no such walk. */
bool sk_route_plan(const sk_lattice *lattice, const sk_role *role, const sk_timetable *timetable,
                   int32_t from, int32_t to, sk_legs *legs, sk_error *err);

#endif
