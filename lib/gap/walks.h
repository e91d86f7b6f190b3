/* All the feasible walks through a filled volume: how many there are, and where they go. */
#ifndef SK_GAP_WALKS_H
#define SK_GAP_WALKS_H

#include "gap/spacetime.h"

typedef struct {
    double exact; /* NaN from 2^53 up */
    double log10;
} sk_walk_count;

/* A walk is one tile for each step, so waiting in another place makes another walk. */
bool sk_walks_count(const sk_spacetime *volume, sk_walk_count *count, sk_error *err);

/* A walk's weight is the product of one of these for each turn, reversal and wait. From 1e-6 to
 * 1e6; all 1 weighs every walk alike. */
typedef struct {
    double turn, reversal, wait;
} sk_walk_weights;

/* In the survey of Zhang and Verbrugge 2018, the more winding of two equally long routes got 0.4
 * times the other's votes. A reversal is weighed as two turns. */
static inline sk_walk_weights sk_walk_weights_defaults(void) {
    return (sk_walk_weights){.turn = 0.4, .reversal = 0.16, .wait = 1};
}

/* The weighted share of walks that are on each tile: `by_label` averaged over the steps, and
 * `by_cell`, unless it is NULL, at each step. */
bool sk_walks_likelihood(const sk_spacetime *volume, sk_walk_weights weights, double *by_label,
                         double *by_cell, sk_error *err);

#endif
