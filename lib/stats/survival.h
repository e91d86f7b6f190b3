/* The Kaplan-Meier estimate of how long something takes, when some episodes ended first. */
#ifndef SK_STATS_SURVIVAL_H
#define SK_STATS_SURVIVAL_H

#include "base/memory.h"

typedef struct {
    double time;   /* seconds */
    double weight; /* 1, unless episodes count unequally */
    bool happened; /* false: still waiting at that time (censored) */
} sk_lifetime;

typedef struct {
    double time;
    double remaining; /* the share still waiting from this time on */
} sk_survival_step;

/* A staircase that starts at 1 and drops at each step. */
typedef struct {
    SK_VEC(sk_survival_step) steps;
    double end; /* the last time observed: the curve says nothing beyond it */
} sk_survival;

/* Fills a zeroed curve, which is to be freed after a failure too. It reorders the lifetimes. */
bool sk_survival_estimate(sk_lifetime *lifetimes, size_t count, sk_survival *curve, sk_error *err);

/* The first time by which it has happened in this share of episodes; NaN if that is not reached. */
double sk_survival_quantile(const sk_survival *curve, double share);

void sk_survival_free(sk_survival *curve);

#endif
