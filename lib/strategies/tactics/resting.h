/* Private: where a hider that is out of sight may have come to rest, as a mass on each site of the
 * ground. From where it was lost a wave runs over the floor at its speed, and gives each site that
 * it reaches a mass; little, if the way there led through a guard's view. Looking at a site empties
 * it. As the hider may move again, some of the mass keeps returning to all that the wave has
 * reached. The wave passes a locked door last of all, and only once a wave has been to its key. */
#ifndef SK_STRATEGIES_TACTICS_RESTING_H
#define SK_STRATEGIES_TACTICS_RESTING_H

#include "base/heap.h"
#include "strategies/tactics/taste.h"

typedef struct {
    double arrival; /* of the wave, as far as is known */
    double unseen;  /* the chance of having got here unseen */
    double due;     /* its mass, of which a share settles each second once the wave is here */
    double usual;   /* its share of the mass that returns */
    bool reached, ever_reached; /* by this wave, and by any */
} sk_resting_site;

typedef struct {
    const sk_ground *ground;
    double *masses; /* by site, on no fixed scale */
    sk_resting_site *sites;
    sk_heap front;     /* its room is in the arena */
    double per_length; /* seconds */
    double time;
} sk_resting;

/* It starts with the hider anywhere. The caller checks the arena. */
void sk_resting_init(sk_resting *resting, const sk_taste *taste, double per_length,
                     sk_arena *arena);

/* The hider is lost at a site, with these `chances` of making for each. */
void sk_resting_restart(sk_resting *resting, const sk_taste *taste, const double *chances,
                        int32_t site, double time);

/* `watched` is by site, and a look leaves the share `left` of a mass. */
void sk_resting_advance(sk_resting *resting, const bool *watched, double left, double time);

#endif
