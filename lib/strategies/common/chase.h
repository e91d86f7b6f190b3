/* The chase of the search paper, and what a team of guards knows when it ends. */
#ifndef SK_STRATEGIES_COMMON_CHASE_H
#define SK_STRATEGIES_COMMON_CHASE_H

#include "sim/strategy.h"

typedef struct {
    int64_t replan_ticks, next_plan;
    bool on;
    sk_sighting *quarry; /* the hiders in play that the team sees, by id; else those it saw last */
    int quarry_count;
    int64_t *seen_at; /* by hider: 1 + the tick when it was last put in `quarry` */
} sk_chase;

typedef enum {
    SK_CHASE_ON,
    SK_CHASE_JUST_LOST, /* on this tick; the squad has dropped its goals */
    SK_CHASE_OFF
} sk_chase_state;

/* The caller checks the squad's arena. */
void sk_chase_init(sk_chase *chase, sk_squad *squad);

/* Call on every tick. While any of the team sees a hider, each member runs at the nearest one that
 * is seen. Under --rules eliminate a seen hider is out, so there is never a chase. */
sk_chase_state sk_chase_decide(sk_chase *chase, sk_squad *squad);

#endif
