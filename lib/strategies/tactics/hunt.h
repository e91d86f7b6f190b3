/* Private: searching the floor for a hider whose trail is cold. A guard walks at a site until it
 * has seen it. Of a few such walks it takes the one that sees the most mass in each second,
 * counting all that it passes, and keeps to it unless another is clearly better. Mass counts for
 * little where a team mate is going to look, or is much nearer, so the guards split up. */
#ifndef SK_STRATEGIES_TACTICS_HUNT_H
#define SK_STRATEGIES_TACTICS_HUNT_H

#include "strategies/tactics/ground.h"
#include "strategies/tactics/track.h"

typedef struct {
    int32_t target;    /* a site of the ground; SK_NONE while it is not hunting */
    double next_plan;  /* the time */
    double *distances; /* by site: from where it last planned */
    uint64_t *claims;  /* as a view: what its walk will see */
} sk_hunter;

typedef struct {
    sk_squad *squad;
    const sk_atlas *atlas;    /* the ground's */
    sk_hunter *hunters;       /* by member */
    double *worths, *appeals; /* by site, for the guard that is planning */
    uint64_t *seen;           /* as a view: by the walk being judged */
} sk_hunt;

/* The caller checks the squad's arena. */
void sk_hunt_init(sk_hunt *hunt, sk_squad *squad, const sk_ground *ground);

/* Gives a member its target, which is SK_NONE if it can reach no mass. `walker` moves as it does.
 */
void sk_hunt_plan(sk_hunt *hunt, int member, const double *masses, sk_walker *walker);

#endif
