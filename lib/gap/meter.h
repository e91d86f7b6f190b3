/* Progress through work that is shared out unevenly: among episodes, their gaps, and the passes
 * over one gap. Each part has a meter of its own, and all add to one bar. A zeroed one is idle. */
#ifndef SK_GAP_METER_H
#define SK_GAP_METER_H

#include "base/maths.h"
#include "base/report.h"

#include <stdatomic.h>

#define SK_METER_PERCENT 10000000000LL

typedef struct {
    atomic_llong *done; /* of the whole, with SK_METER_PERCENT to the percent */
    double share;       /* of the whole that this part is */
    double reached;     /* of this part */
} sk_meter;

static inline sk_meter sk_meter_start(atomic_llong *done) {
    sk_progress_start("percent", 100);
    return (sk_meter){done, 1, 0};
}

static inline sk_meter sk_meter_part(sk_meter whole, double share) {
    return (sk_meter){whole.done, whole.share * share, 0};
}

static inline void sk_meter_reach(sk_meter *meter, double reached) {
    double more = (SK_MIN(reached, 1) - meter->reached) * meter->share;
    meter->reached = SK_MIN(reached, 1);
    if (!meter->done)
        return;
    long long added = (long long)(more * 100 * SK_METER_PERCENT);
    long long before = atomic_fetch_add(meter->done, added);
    long long percents = (before + added) / SK_METER_PERCENT - before / SK_METER_PERCENT;
    if (percents > 0)
        sk_progress_advance((size_t)percents);
}

#endif
