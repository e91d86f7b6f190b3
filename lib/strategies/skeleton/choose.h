/* Private: choosing a segment by equation 2 of Al Enezi and Verbrugge 2021.
 *
 * Every segment is first scored from distances that are at hand and nearly right
 * (strategies/skeleton/distances.h). Only the few that could then be the best have their true
 * distances worked out. */
#ifndef SK_STRATEGIES_SKELETON_CHOOSE_H
#define SK_STRATEGIES_SKELETON_CHOOSE_H

#include "strategies/skeleton/distances.h"

/* Scores this close are a tie, so that rounding does not decide between mirror images. */
#define SK_TIE 1e-9

typedef struct {
    sk_distances known;
    const sk_search_settings *settings;
    float *estimate; /* by segment, padded to whole vectors */
    double *score;
    int *shortlist;
} sk_choosing;

/* The caller checks the squad's arena. */
void sk_choosing_init(sk_choosing *choosing, sk_squad *squad, const sk_search_settings *settings);

/* The segment with the greatest score among those above the threshold; SK_NONE if there is none.
 * `near` is a segment close to the guard, or SK_NONE. `value` is padded with zeros to whole
 * vectors. */
int sk_choosing_best(sk_choosing *choosing, int guard, int near, const float *value);

#endif
