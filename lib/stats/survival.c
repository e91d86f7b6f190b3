#include "stats/survival.h"

#include "base/sort.h"

#include <math.h>

static int compare_times(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_lifetime *)a)->time, ((const sk_lifetime *)b)->time);
}

bool sk_survival_estimate(sk_lifetime *lifetimes, size_t count, sk_survival *curve, sk_error *err) {
    if (!sk_sort(lifetimes, count, sizeof *lifetimes, compare_times, NULL, err))
        return false;
    curve->end = count ? lifetimes[count - 1].time : 0;
    double at_risk = 0, remaining = 1;
    for (size_t i = 0; i < count; i++)
        at_risk += lifetimes[i].weight;
    for (size_t i = 0; i < count;) {
        double time = lifetimes[i].time, happened = 0, censored = 0;
        for (; i < count && lifetimes[i].time == time; i++)
            *(lifetimes[i].happened ? &happened : &censored) += lifetimes[i].weight;
        if (i == count)
            at_risk = happened + censored; /* free of rounding, so that the curve can reach 0 */
        remaining *= 1 - happened / at_risk;
        at_risk -= happened + censored;
        if (happened > 0 && !SK_PUSH(&curve->steps, err, (sk_survival_step){time, remaining}))
            return false;
    }
    return true;
}

double sk_survival_quantile(const sk_survival *curve, double share) {
    /* The product's rounding must not hide that exactly half have finished. */
    double threshold = 1 - share + 1e-9;
    for (size_t i = 0; i < curve->steps.count; i++)
        if (curve->steps.items[i].remaining <= threshold)
            return curve->steps.items[i].time;
    return NAN;
}

void sk_survival_free(sk_survival *curve) {
    SK_VEC_FREE(&curve->steps);
}
