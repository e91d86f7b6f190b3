/* Private: a hider that always flees to the spot farthest from the guards can be penned. If all
 * guards but one stand far enough off, the two farthest spots are neighbours, and the hider runs to
 * and fro between them in front of the one that watches. */
#ifndef SK_STRATEGIES_TACTICS_PEN_H
#define SK_STRATEGIES_TACTICS_PEN_H

#include "strategies/tactics/atlas.h"
#include "strategies/tactics/track.h"

typedef struct {
    const sk_atlas *atlas; /* the fine one */
    bool set;
    int refuge;           /* the spot where the hider is expected first */
    int ends[2];          /* the spots between which it will then run */
    int watcher;          /* by its place in the squad */
    int32_t *posts;       /* by member: its site */
    sk_point aim;         /* the watcher's */
    double approach_time; /* when the watcher sets out, so as not to startle the hider too soon */
    double ready_time;    /* when all should be at their posts */

    int32_t *tried_posts;
    double *sums, *distances; /* by spot */
} sk_pen;

/* The caller checks the squad's arena. */
void sk_pen_init(sk_pen *pen, sk_squad *squad, const sk_atlas *fine);

/* Looks for posts that pen a hider which is making for `refuge`. `set` says whether it found any.
 */
void sk_pen_design(sk_pen *pen, sk_squad *squad, sk_walker *guards, int refuge);

#endif
