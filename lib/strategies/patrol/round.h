/* A guard walks its rows of `patrols` round and round. At a waypoint it turns to the row's heading,
 * and leaves when it has both turned and stood for the row's wait. */
#ifndef SK_STRATEGIES_PATROL_ROUND_H
#define SK_STRATEGIES_PATROL_ROUND_H

#include "sim/strategy.h"

typedef struct {
    const sk_waypoint *stops;
    int count, next;
    /* After giving the guard other orders, make this SK_ROUND_SETTING_OFF again. */
    enum { SK_ROUND_SETTING_OFF, SK_ROUND_WALKING, SK_ROUND_STANDING } doing;
    int64_t leaves_at; /* a tick */
    uint8_t hand_backs;
} sk_round;

/* Suits a strategy's `prepare`: it refuses a round that cannot be walked. */
bool sk_round_prepare(sk_role *role, sk_error *err);

sk_round sk_round_make(const sk_squad *squad, int guard);

/* Call on every tick on which the guard keeps to its round. One without a round gets no order. */
void sk_round_walk(sk_round *round, sk_squad *squad, const sk_agent *guard);

#endif
