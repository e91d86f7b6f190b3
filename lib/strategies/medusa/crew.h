/* A squad of guards led by its first member, who works too. The leader knows of the others only
 * what they report, and they act only on its orders; both travel as messages:
 *
 *     "go to point" POINT     walk there and scan, and keep scanning until ordered again
 *     "walk contour" POINT    do so at each point of its contour, starting there
 *     "sighting" POINT        to the leader: the outcome of one scan
 *     "nothing" POINT
 *     "done" PLACE            the order is carried out; also sent at the start
 *
 * The squad's `shared` must be its sk_posts. */
#ifndef SK_STRATEGIES_MEDUSA_CREW_H
#define SK_STRATEGIES_MEDUSA_CREW_H

#include "strategies/medusa/arms.h"
#include "strategies/medusa/errand.h"
#include "strategies/medusa/posts.h"

/* What the leader knows of a member. */
typedef struct {
    bool idle;
    sk_place place; /* where it last reported "done" */
    int point;      /* that it was last sent to, or SK_NONE */
} sk_crew_record;

typedef struct {
    sk_squad *squad;
    const sk_posts *posts;
    struct sk_crew_member *members;

    /* The leader's. Members are numbered by their place in the squad. */
    sk_crew_record *records;
    int idle_count;
    sk_bandit bandit; /* over the points, from the reports */
    double *scores;   /* by point: working space */
} sk_crew;

/* The crew lives in the squad's arena. */
bool sk_crew_start(sk_crew *crew, sk_squad *squad, sk_error *err);

/* Call on every tick: members obey, and the leader reads their reports. It is true if a member has
 * just become idle, so that the leader has something to decide. */
bool sk_crew_advance(sk_crew *crew);

/* Orders to an idle member. */
void sk_crew_send_to_point(sk_crew *crew, int member, int point);
void sk_crew_send_round_contour(sk_crew *crew, int member, int point);

/* The idle member nearest to a point, of those who can walk there and are not `barred` (by member,
 * or NULL); SK_NONE if there is none. */
int sk_crew_nearest_idle(const sk_crew *crew, int point, const bool *barred);

#endif
