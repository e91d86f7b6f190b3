/* Private to lib/gap: how far an NPC strays from a steady walk during a gap, judged by how it
 * strayed just before and after. Times are shares of the gap: it runs from 0 to 1. */
#ifndef SK_GAP_DRIFT_H
#define SK_GAP_DRIFT_H

#include "geom/point.h"

enum { SK_DRIFT_SAMPLES = 20, SK_DRIFT_MEMORIES = 2 };

/* Zero it, add the samples, and fit it. */
typedef struct {
    int count;
    double times[SK_DRIFT_SAMPLES];
    sk_point offsets[SK_DRIFT_SAMPLES];
    sk_point weights[SK_DRIFT_MEMORIES][SK_DRIFT_SAMPLES];
} sk_drift;

void sk_drift_fit(sk_drift *drift);

/* The expected offset, which is zero at both ends. */
sk_point sk_drift_at(const sk_drift *drift, double time);

#endif
