/* Private: one hider's belief about the guards, from its own percepts alone. Each guard is a few
 * rumours, and a rumour is a whole walk that it may be making. Seeing a guard starts its rumours
 * again from there. One that the hider would have seen, or that would have seen the hider, is
 * replaced. After an alarm they make for the place of it, and then search ever farther from it. */
#ifndef SK_STRATEGIES_TACTICS_RUMOURS_H
#define SK_STRATEGIES_TACTICS_RUMOURS_H

#include "strategies/tactics/atlas.h"
#include "strategies/tactics/track.h"

typedef struct {
    sk_track track;
    int stop;            /* for sk_track_at */
    sk_point at, facing; /* at the last update */
} sk_rumour;

typedef struct {
    sk_squad *squad;
    const sk_atlas *atlas;
    const sk_agent *hider;
    sk_walker *walker; /* the guards' */
    int guards, each;  /* guard g has `each` rumours, from g * each on */
    sk_rumour *rumours;
    double *known_time; /* by guard: when the hider last saw it */
    sk_place alarm;     /* where the hider was last seen */
    double alarm_time;
} sk_rumours;

/* The caller checks the squad's arena. */
void sk_rumours_init(sk_rumours *belief, sk_squad *squad, const sk_atlas *atlas,
                     const sk_agent *hider, sk_walker *guards);

/* Takes in the hider's percepts of this tick. Call it several times a second. */
void sk_rumours_update(sk_rumours *belief);

#endif
