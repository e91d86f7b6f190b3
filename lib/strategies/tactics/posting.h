/* Private: shares out the watching of a forecast. Each guard in turn tries a few posts (walk to a
 * site, and watch from there), and keeps the one that adds most to what its team mates will see.
 * Cutting off, splitting up and lying in wait all follow from that. */
#ifndef SK_STRATEGIES_TACTICS_POSTING_H
#define SK_STRATEGIES_TACTICS_POSTING_H

#include "strategies/tactics/forecast.h"

typedef struct {
    bool on_duty;      /* or else the guard has other work */
    int32_t goal;      /* a site of the fine atlas, or SK_NONE to stand */
    double leave_time; /* it stands until then; only a pen's watcher waits */
    sk_outlook outlook;
} sk_posting;

typedef struct {
    sk_squad *squad;
    sk_forecast forecast;
    sk_task task; /* of the guard that is planning */
    sk_walker *walker;
    sk_posting *postings; /* by member */
    sk_coverage *later;   /* by member: what those after it see, from their standing posts */
} sk_roster;

/* The caller checks the squad's arena. */
void sk_roster_init(sk_roster *roster, sk_squad *squad, const sk_atlas *fine, sk_walker *guards);

/* Posts the guards on duty against the forecast as it was last drawn. They try more after `news`.
 */
void sk_roster_plan(sk_roster *roster, bool news);

/* Gives a member the order that its posting calls for. */
void sk_roster_order(sk_roster *roster, int member);

#endif
