/* The coverage points as guards use them: where they are, their contours, and the graph on which
 * `wave` and `trap` work. It never changes once built, so threads share it. */
#ifndef SK_SIM_MEDUSA_POSTS_H
#define SK_SIM_MEDUSA_POSTS_H

#include "cover/lists.h"
#include "sim/medusa/landmarks.h"

/* The rewards of a scan at a coverage point. */
enum { SK_POST_SIGHTING = 10, SK_POST_NOTHING = -4 };

typedef struct {
    sk_landmarks points;
    int *next;     /* by point: the next of its contour, round a cycle */
    int *contours; /* by point: its contour, numbered from 0 */
    sk_lists plan; /* the strategy's own lists of points */
} sk_posts;

/* A strategy's `prepare` and `release`. `plan`, unless it is NULL, fills that member from the
 * graph, and says how many guards the whole plan needs. In the graph, two points are linked when a
 * spot that one sees is among the three nearest to a spot that the other sees. */
typedef bool sk_posts_planner(const sk_lists *links, sk_lists *plan, int *needed, sk_error *err);
bool sk_posts_prepare(sk_brief *brief, sk_posts_planner *plan, sk_error *err);
void sk_posts_release(void *shared);

#endif
