#include "stats/survival.h"

#include "base/maths.h"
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
        sk_survival_step step = {time, remaining, at_risk, happened};
        if (happened > 0 && !SK_PUSH(&curve->steps, err, step))
            return false;
        at_risk -= happened + censored;
    }
    return true;
}

bool sk_survival_of_sorted(const double *sorted, size_t count, sk_survival *curve, sk_error *err) {
    sk_lifetime *lifetimes;
    if (!SK_NEW(lifetimes, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        lifetimes[i] = (sk_lifetime){sorted[i], 1, true, i};
    bool ok = sk_survival_estimate(lifetimes, count, curve, err);
    free(lifetimes);
    return ok;
}

sk_bounded sk_survival_quantile(const sk_survival *curve, double share) {
    /* The product's rounding must not hide that exactly half have finished. */
    double threshold = 1 - share + 1e-9, variance = 0;
    sk_bounded found = {NAN, NAN, NAN};
    for (size_t i = 0; i < curve->steps.count && isnan(found.hi); i++) {
        const sk_survival_step *step = &curve->steps.items[i];
        double remaining = step->remaining, widening = 1;
        if (remaining > 0) {
            variance += step->happened / (step->at_risk * (step->at_risk - step->happened));
            widening = sk_exp(SK_NORMAL_CRITICAL * sqrt(variance) / -sk_log(remaining));
        }
        if (isnan(found.lo) && sk_pow(remaining, widening) <= threshold)
            found.lo = step->time;
        if (isnan(found.value) && remaining <= threshold)
            found.value = step->time;
        if (sk_pow(remaining, 1 / widening) <= threshold)
            found.hi = step->time;
    }
    /* So few may well all fall on one side of the quantile, and then they do not bound it. */
    double count = curve->steps.count ? curve->steps.items[0].at_risk : 0;
    found.lo = sk_pow(1 - share, count) > 0.025 ? NAN : found.lo;
    found.hi = sk_pow(share, count) > 0.025 ? NAN : found.hi;
    return found;
}

double sk_survival_known_until(const sk_lifetime *lifetimes, size_t count) {
    double last[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        last[lifetimes[i].happened] = fmax(last[lifetimes[i].happened], lifetimes[i].time);
    return count > 0 && last[false] >= last[true] ? last[false] : INFINITY;
}

static double area_under(const sk_survival *curve, double horizon) {
    double area = 0, time = 0, remaining = 1;
    for (size_t i = 0; i < curve->steps.count && curve->steps.items[i].time < horizon; i++) {
        area += remaining * (curve->steps.items[i].time - time);
        time = curve->steps.items[i].time;
        remaining = curve->steps.items[i].remaining;
    }
    return remaining > 0 ? area + remaining * (horizon - time) : area;
}

/* The influence is the area's derivative by the lifetime's weight (the infinitesimal jackknife).
 * Each step that a lifetime was at risk for makes the area beyond it larger, and its own smaller.
 */
static void find_pseudo_values(const sk_lifetime *sorted, size_t count, const sk_survival *curve,
                               double horizon, double *values) {
    const sk_survival_step *step = curve->steps.items;
    double area = area_under(curve, horizon), beyond = area, time = 0, remaining = 1;
    double gain = 0, loss = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        bool ended = sorted[i].happened && sorted[i].time < horizon;
        if (next < curve->steps.count && step[next].time == sorted[i].time &&
            sorted[i].time < horizon) {
            beyond -= remaining * (step[next].time - time);
            time = step[next].time;
            remaining = step[next].remaining;
            loss = remaining > 0 ? beyond / (step[next].at_risk - step[next].happened) : 0;
            gain += loss * step[next].happened / step[next].at_risk;
            next++;
        }
        values[sorted[i].index] = area + (double)count * (gain - (ended ? loss : 0));
    }
}

bool sk_survival_restrict(sk_lifetime *lifetimes, size_t count, double horizon, double *values,
                          sk_error *err) {
    bool all_known = true;
    for (size_t i = 0; i < count; i++) {
        values[lifetimes[i].index] = fmin(lifetimes[i].time, horizon);
        all_known &= lifetimes[i].happened || lifetimes[i].time >= horizon;
    }
    sk_survival curve = {0};
    bool ok = all_known || sk_survival_estimate(lifetimes, count, &curve, err);
    if (ok && !all_known)
        find_pseudo_values(lifetimes, count, &curve, horizon, values);
    sk_survival_free(&curve);
    return ok;
}

void sk_survival_free(sk_survival *curve) {
    SK_VEC_FREE(&curve->steps);
}
