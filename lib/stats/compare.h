/* Private: paired comparison of a study's groups with a baseline.
 *
 * An episode's partner has the baseline's value of the compared key, the same map, seed and
 * episode number, and the same other settings and stage flags. */
#ifndef SK_STATS_COMPARE_H
#define SK_STATS_COMPARE_H

#include "stats/study.h"

typedef struct {
    sk_estimate estimate; /* of the group's value minus the baseline's */
    double p_raw;         /* by permutation */
    double p;             /* after Holm's correction over all groups, for this measure */
    size_t pairs;         /* that have the measure on both sides */
    double own, baseline; /* the two sides' means over those */
    sk_bounded ratio;     /* of those means */
    /* For a censored time: whether these are restricted means that the plain values would not give,
     * and up to when. */
    bool restricted;
    double horizon;
} sk_difference;

typedef struct {
    bool baseline;
    size_t pairs;
    size_t unpaired;            /* episodes, on either side, that were left out */
    sk_difference *differences; /* one for each measure shown; all NaN for a baseline */
} sk_contrast;

typedef struct {
    sk_contrast *contrasts; /* one for each group */
    /* For each key: whether it changes together with the compared one, so that partners could not
     * agree in it and the differences include its effect. */
    bool *confounded;
    sk_arena arena;
} sk_comparison;

/* Fills a zeroed comparison of a study that has a compared key. `baseline` is that key's value as
 * users type it. Free the comparison after a failure too. */
bool sk_comparison_build(sk_comparison *comparison, const sk_study *study, const char *baseline,
                         sk_error *err);
void sk_comparison_free(sk_comparison *comparison);

#endif
