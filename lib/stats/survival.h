/* The Kaplan-Meier estimate of how long something takes, when some episodes ended first. */
#ifndef SK_STATS_SURVIVAL_H
#define SK_STATS_SURVIVAL_H

#include "base/sample.h"

typedef struct {
    double time;   /* seconds */
    double weight; /* 1, unless episodes count unequally */
    bool happened; /* false: still waiting at that time (censored) */
    size_t index;  /* the caller's, since lifetimes get sorted */
} sk_lifetime;

typedef struct {
    double time;
    double remaining;         /* the share still waiting from this time on */
    double at_risk, happened; /* the weight that was waiting just before, and that ended then */
} sk_survival_step;

/* A staircase that starts at 1 and drops at each step. */
typedef struct {
    SK_VEC(sk_survival_step) steps;
    double end; /* the last time observed: the curve says nothing beyond it */
} sk_survival;

/* Fills a zeroed curve, which is to be freed after a failure too. It reorders the lifetimes. */
bool sk_survival_estimate(sk_lifetime *lifetimes, size_t count, sk_survival *curve, sk_error *err);

/* The same for values of which none is censored. */
bool sk_survival_of_sorted(const double *sorted, size_t count, sk_survival *curve, sk_error *err);

/* The first time by which it has happened in this share of episodes; NaN if that is not reached.
 * Its interval is where the curve's log-log band, from Greenwood's variance, passes that share
 * (Brookmeyer and Crowley's method). */
sk_bounded sk_survival_quantile(const sk_survival *curve, double share);

/* How far the curve of these lifetimes is known: to the last one, or for ever if it falls to 0. */
double sk_survival_known_until(const sk_lifetime *lifetimes, size_t count);

/* Sets values[index] for each lifetime, all of weight 1, so that their mean is the area under the
 * curve up to `horizon`: the restricted mean. They can be paired and tested as plain numbers. Each
 * is the lesser of its time and the horizon, unless some were censored before that. Then they are
 * pseudo-values: the area, plus that lifetime's influence on it. It reorders the lifetimes. */
bool sk_survival_restrict(sk_lifetime *lifetimes, size_t count, double horizon, double *values,
                          sk_error *err);

void sk_survival_free(sk_survival *curve);

#endif
