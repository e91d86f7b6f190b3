/* Private: the two distances in equation 2, from a guard and from its team mates to every segment.
 *
 * Distances from one point serve for another close by: by the triangle inequality they are off by
 * no more than the path between the two. On a small map the stand-in is a row of the segments' own
 * table. On a large one, where a new row costs a search of the whole map, it is an old row. */
#ifndef SK_STRATEGIES_SKELETON_DISTANCES_H
#define SK_STRATEGIES_SKELETON_DISTANCES_H

#include "strategies/common/least.h"
#include "strategies/skeleton/search.h"

typedef struct {
    sk_point from;
    double *distances; /* NULL until first used */
} sk_distance_row;

/* Distances that stand for those from `point`, each within `error`. */
typedef struct {
    sk_point point;
    const double *distances;
    double error;
    sk_distance_row *row; /* that holds them; NULL for the table */
} sk_rough_row;

typedef struct {
    sk_squad *squad;
    int mode;              /* SK_APART_ */
    int *goal_segments;    /* by guard: the segment that it was last sent to, or SK_NONE */
    sk_distance_row *rows; /* two for each guard; a large team shares them */
    int row_count;

    /* The team, sorted on the first choice of a tick so that no later one has to go through it. */
    int64_t sorted_tick;
    sk_least tabled; /* the rows of the table for the guards' goals */
    int *loose;      /* the guards that may count in some other way */
    int loose_count;

    /* For the guard last measured. Arrays by segment are padded to whole vectors. */
    int guard;
    sk_rough_row own;
    sk_rough_row *mates;
    int mate_count;
    double *apart;
    double apart_error;
    bool alone; /* nobody counts toward `apart` */
} sk_distances;

/* The caller checks the squad's arena. */
void sk_distances_init(sk_distances *known, sk_squad *squad, int mode);

/* Fills `own` and `apart`, with no error if `exact`. `near` is a segment close to the guard, or
 * SK_NONE. False if the guard can reach no segment, or memory runs out. */
bool sk_distances_measure(sk_distances *known, int guard, int near, bool exact);

/* Takes away the largest error in a term of these weights. False if none is worth a search. */
bool sk_distances_sharpen(sk_distances *known, double own_weight, double apart_weight);

/* The true terms for one segment. */
double sk_distances_own(const sk_distances *known, int segment);
double sk_distances_apart(const sk_distances *known, int segment);

#endif
