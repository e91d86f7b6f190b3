/* Choosing a segment: the terms of equation 2 of Al Enezi and Verbrugge 2021, and its best. */
#ifndef SK_SIM_CHOOSE_H
#define SK_SIM_CHOOSE_H

#include "sim/search.h"

/* Scores this close are a tie, so that rounding does not decide between mirror images. */
#define SK_TIE 1e-9

/* Path distances from one point to every segment, kept until another point is asked for. */
typedef struct {
    sk_point from;
    double *distances; /* NULL until first used */
} sk_distance_row;

typedef struct {
    sk_squad *squad;
    int *goal_segments;    /* by guard: the segment that it was last sent to, or SK_NONE */
    sk_distance_row *rows; /* by guard; a large team shares them */
    int row_count;
    bool alone;                       /* nobody has yet counted toward `apart` */
    double *distance, *apart, *score; /* by segment, padded to whole vectors */
    float *estimate;
    int *shortlist;
} sk_choosing;

/* The caller checks the squad's arena. */
void sk_choosing_init(sk_choosing *choosing, sk_squad *squad);

/* Every term, for every segment. Valid until the next call. */
sk_choice sk_choosing_terms(sk_choosing *choosing, int guard, const float *value);

/* The segment with the greatest score among those above the threshold; SK_NONE if there is none.
 * `value` is padded with zeros to whole vectors. */
int sk_choosing_best(sk_choosing *choosing, int guard, const float *value);

#endif
