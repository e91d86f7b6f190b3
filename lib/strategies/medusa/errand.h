/* What all of Medusa's guards do: walk to a place and scan there, facing four ways in turn.
 *
 * Under the chase rules a guard that sees a hider breaks off and follows it. When it loses the
 * hider it scans where it last saw it, and then takes its errand up again. A guard goes by its own
 * sight alone. */
#ifndef SK_STRATEGIES_MEDUSA_ERRAND_H
#define SK_STRATEGIES_MEDUSA_ERRAND_H

#include "sim/strategy.h"

/* A zeroed one is no errand. */
typedef struct {
    bool active;  /* begun, and not yet finished */
    bool sighted; /* a hider, since it began */
    bool chasing; /* or scanning where the chase ended */
    int turns;    /* of the scan */
    int retries;  /* of the walk: odd during the sidestep that starts one */
    sk_point goal;
    int64_t replan_tick;
} sk_errand;

/* `what` and `target` are as for sk_squad_choose. */
void sk_errand_begin(sk_errand *errand, sk_squad *squad, int id, sk_point goal, const char *what,
                     int target);

/* Call on every tick, with an errand or not. It is true on the tick when the scan ends. A guard
 * with no errand keeps scanning where it stands, and returns there after a chase. */
bool sk_errand_advance(sk_errand *errand, sk_squad *squad, int id);

/* Orders an agent to face the next of +x, +y, -x and -y, going anticlockwise. */
void sk_look_round(sk_squad *squad, int id);

/* The nearest opponent that an agent sees; NULL if it sees none. */
const sk_sighting *sk_nearest_sighting(const sk_agent *agent);

#endif
