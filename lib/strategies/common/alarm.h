/* What guards on a round do about a hider: all chase it while any sees it; then the nearest checks
 * the last known place, and the others go back to their rounds. */
#ifndef SK_STRATEGIES_COMMON_ALARM_H
#define SK_STRATEGIES_COMMON_ALARM_H

#include "strategies/common/chase.h"

typedef struct {
    sk_chase chase;
    int checker; /* the guard on its way to the last known place, or SK_NONE */
} sk_alarm;

/* The caller checks the squad's arena. */
void sk_alarm_init(sk_alarm *alarm, sk_squad *squad);

/* Call on every tick. Unless the chase is on, every member but the checker is free. */
sk_chase_state sk_alarm_decide(sk_alarm *alarm, sk_squad *squad);

#endif
