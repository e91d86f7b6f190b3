/* Where a hider in sight is going. Each spot has a probability, which falls when the hider strays
 * from the shortest path to it. Over an episode the guards also learn the hider's habit: how often
 * it makes for the spot farthest from them. */
#ifndef SK_STRATEGIES_TACTICS_INTENT_H
#define SK_STRATEGIES_TACTICS_INTENT_H

#include "strategies/tactics/atlas.h"

typedef struct {
    sk_squad *squad;
    const sk_atlas *atlas;
    double *chances; /* by spot; they add up to 1 */

    sk_place anchor; /* where the hider was when the chances were last weighed */
    double anchor_time;
    double *from_anchor, *from_here; /* path distances, by spot */

    double *remoteness; /* by spot: the sum of its distances from the guards */
    int64_t remoteness_tick;
    int foretold;       /* the farthest spot when the present walk began; or SK_NONE */
    double fled, walks; /* fading counts: walks to that spot, and all whose outcome was seen */

    sk_error failure; /* it sticks */
} sk_intent;

/* The caller checks the squad's arena. */
void sk_intent_init(sk_intent *intent, sk_squad *squad);

/* Weighs the hider's move since the last call; `watched` says that it was in sight throughout. */
void sk_intent_observe(sk_intent *intent, sk_place hider, bool watched);

/* The hider stands on a spot in sight, so a walk has ended and the next is being chosen. `spot` is
 * SK_NONE for a hider that is found elsewhere. */
void sk_intent_restart(sk_intent *intent, sk_place hider, int spot);

/* The spot with the greatest sum of distances from the guards as they stand, other than `except`.
 */
int sk_intent_farthest(sk_intent *intent, int except);

/* The index of the greatest finite value, other than `except` unless that is the only one. */
int sk_greatest_but(const double *values, int count, int except);

/* The chance that the hider's next walk is to the farthest spot. */
static inline double sk_intent_fleeing(const sk_intent *intent) {
    return (intent->fled + 0.25) / (intent->walks + 0.5);
}

#endif
