/* Private: where a hider in sight is going. Each site of the ground has a chance, which starts from
 * the hider's tastes and falls when it strays from the shortest path there. The guards also learn
 * how often it makes for the spot farthest from them. */
#ifndef SK_STRATEGIES_TACTICS_INTENT_H
#define SK_STRATEGIES_TACTICS_INTENT_H

#include "strategies/tactics/taste.h"

enum { SK_ONWARD = 32 };

typedef struct {
    sk_squad *squad;
    const sk_atlas *atlas; /* the ground's */
    sk_taste taste;
    double *first_chances, *chances; /* by site: when the walk began, and now; they add up to 1 */
    int32_t onward[SK_ONWARD];       /* a sample of goals for the walk after this one */

    int32_t part;    /* of the ground, in which the walk began */
    sk_place anchor; /* where the hider was when the chances were last weighed */
    double anchor_time;
    double *from_anchor, *from_here; /* path distances, by site */

    double *from_guards; /* by site: from the nearest */
    double *remoteness;  /* by spot: the sum of its distances from the guards */
    int64_t remoteness_tick;
    int foretold;       /* the farthest spot when the present walk began; or SK_NONE */
    double fled, walks; /* fading counts: walks to that spot, and all whose outcome was seen */

    sk_error failure; /* it sticks */
} sk_intent;

/* The caller checks the squad's arena. */
void sk_intent_init(sk_intent *intent, sk_squad *squad, const sk_ground *ground);

/* Weighs the hider's move since the last call; `watched` says that it was in sight throughout. */
void sk_intent_observe(sk_intent *intent, sk_place hider, bool watched);

/* The hider is choosing where to go: a walk has `ended` here, or else it is found for the first
 * time.
 */
void sk_intent_restart(sk_intent *intent, sk_place hider, bool ended);

/* The site nearest to the anchor by path, but a spot or a nook if one is almost as near. */
int32_t sk_intent_site(const sk_intent *intent);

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
