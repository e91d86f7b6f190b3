/* Private: where one hider likes to go, as learned within an episode. Each taste is a simple rule
 * that gives every site of the ground a chance. Whenever a walk is seen to end, the tastes that
 * made that end likely gain weight. */
#ifndef SK_STRATEGIES_TACTICS_TASTE_H
#define SK_STRATEGIES_TACTICS_TASTE_H

#include "strategies/tactics/ground.h"

enum {
    SK_TASTE_SPOTS,
    SK_TASTE_NOOKS,
    SK_TASTE_FLOOR,
    SK_TASTE_HABIT, /* where its walks have ended before */
    SK_TASTE_NEAR,  /* close to where it is */
    SK_TASTE_AWAY,  /* where it can be long before any guard */
    SK_TASTES
};

typedef struct {
    const sk_ground *ground;
    double weights[SK_TASTES];  /* they add up to 1 */
    double *chances[SK_TASTES]; /* by site; each taste's add up to 1, or are all 0 */
    double walks;               /* a fading count */
} sk_taste;

/* The caller checks the arena. */
void sk_taste_init(sk_taste *taste, const sk_ground *ground, sk_arena *arena);

void sk_taste_learn(sk_taste *taste, int32_t end);

/* A walk begins. The distances are by site, and the second is from the nearest guard. */
void sk_taste_situate(sk_taste *taste, const double *from_hider, const double *from_guards,
                      const sk_role *role);

/* The chance of a site by the first `count` tastes, which need not add up to 1. */
double sk_taste_chance(const sk_taste *taste, int count, int32_t site);

/* Scales values to add up to 1, unless all are 0. Returns what they added up to. */
double sk_normalize(double *values, int count);

#endif
