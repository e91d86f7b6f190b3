/* Private: units of evidence. Episodes with the same map, seed and number share their starts and
 * random numbers, so together they are one observation. Where maps are pooled, each map is one. */
#ifndef SK_STATS_UNITS_H
#define SK_STATS_UNITS_H

#include "stats/internal.h"

typedef struct {
    const sk_study_run *run;
    const double *row, *partner; /* as sk_study_row gives them; only a comparison has partners */
} sk_pair;

typedef SK_VEC(sk_pair) sk_pairs;

/* Sorts by map, seed and episode. */
bool sk_pairs_sort(const sk_study *study, sk_pairs *pairs, sk_error *err);

/* Fills `members` with the pairs' own rows, and returns how many units they make. A unit is a
 * stretch of neighbours. */
size_t sk_units_number(const sk_study *study, const sk_pairs *pairs, bool over_maps,
                       sk_member *members);

/* `values` has one for each member. Replaces them by each unit's mean, leaving NaNs out, and
 * returns how many that gives. */
size_t sk_units_average(const sk_member *members, double *values, size_t count);

/* Fills one lifetime of a censored measure for each member; its time is NaN if none was taken. */
void sk_units_lifetimes(const sk_study *study, const sk_member *members, size_t count, int measure,
                        sk_lifetime *lifetimes);

#endif
