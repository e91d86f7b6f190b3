/* The coverage points as guards use them: where they are, their contours, and the graph on which
 * `wave` and `trap` work. It never changes once built, so threads share it. */
#ifndef SK_STRATEGIES_MEDUSA_POSTS_H
#define SK_STRATEGIES_MEDUSA_POSTS_H

#include "cover/lists.h"
#include "strategies/medusa/landmarks.h"

/* The rewards of a scan at a coverage point. */
enum { SK_POST_SIGHTING = 10, SK_POST_NOTHING = -4 };

typedef struct {
    sk_landmarks points;
    int *next;     /* by point: the next of its contour, round a cycle */
    int *contours; /* by point: its contour, numbered from 0 */
    sk_lists plan; /* the strategy's own lists of points */
    int needed;    /* the guards that the whole plan needs */
} sk_posts;

/* For a cache of sk_posts. `plan`, unless it is NULL, fills those two members from the graph, in
 * which two points are linked when a spot that one sees is among the three nearest to a spot that
 * the other sees. */
typedef bool sk_posts_planner(const sk_lists *links, sk_lists *plan, int *needed, sk_error *err);
bool sk_posts_build(sk_posts *posts, const sk_world *world, sk_posts_planner *plan, sk_error *err);
void sk_posts_clear(void *built);

/* A strategy's `prepare`. Its `context` is such a cache, or NULL for one with no plan. */
bool sk_posts_prepare(sk_role *role, sk_error *err);

#endif
