/* What a strategy that means to clear the floor must know of the measure that judges it. */
#ifndef SK_SIM_MEASURES_CLEARING_H
#define SK_SIM_MEASURES_CLEARING_H

#include "sim/measure.h"

/* The side of the cells: --clearing, or else the usual one. */
double sk_clearing_cell(const sk_scenario *scenario);

/* A power of two that suits the level and the guards' range. */
double sk_clearing_usual_cell(const sk_scenario *scenario);

/* The farthest that any hider goes in a tick. */
static inline double sk_clearing_stride(const sk_scenario *scenario) {
    const double *strides = scenario->keenest[SK_HIDERS].strides;
    return SK_MAX(strides[0], strides[1]);
}

/* Refuses settings under which nothing can be proved. */
bool sk_clearing_check(const sk_settings *settings, sk_error *err);

/* For tests: whether the measure holds, after the latest step, that a hider may be at the point. */
bool sk_clearing_is_dirty(const sk_tally *tally, sk_point point);

extern const sk_measure sk_measure_clearing;

#endif
