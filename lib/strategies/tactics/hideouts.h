/* Private: how good each site of the ground is to rest at, whoever the guards are. Threads share
 * it.
 */
#ifndef SK_STRATEGIES_TACTICS_HIDEOUTS_H
#define SK_STRATEGIES_TACTICS_HIDEOUTS_H

#include "strategies/tactics/ground.h"

typedef struct {
    const sk_ground *ground;
    double *traffic; /* how often a guard on a random errand sees the site; the mean is 1 */
    double *trap;    /* from 0 to 1: how little floor there is to flee to, when a guard comes */
} sk_hideouts;

/* For a role's `prepare`. They last as long as its scenario. */
bool sk_hideouts_rate(sk_hideouts *hideouts, sk_role *role, sk_error *err);

#endif
