#include "draw/axis.h"

#include "base/maths.h"

#include <math.h>
#include <stdio.h>

/* Keeps a tick that rounding would push just past the end. */
#define SLACK 1e-9

double sk_round_below(double limit) {
    double power = 1;
    limit = sk_clamp(limit, 1e-300, 1e300) * (1 + SLACK);
    while (power > limit)
        power /= 10;
    while (power * 10 <= limit)
        power *= 10;
    return power * (power * 5 <= limit ? 5 : power * 2 <= limit ? 2 : 1);
}

static double step_for(double span, int most) {
    double least = span / SK_MAX(most, 1), step = sk_round_below(least);
    return step * (1 + SLACK) >= least ? step : sk_round_below(2.5 * step);
}

sk_chart_axis sk_axis_within(double low, double high, int most) {
    if (!(high > low) || !isfinite(high - low))
        return (sk_chart_axis){low, low, low, 1, 1};
    double step = step_for(high - low, most), first = ceil(low / step - SLACK) * step;
    return (sk_chart_axis){low, high, first, step, (int)floor((high - first) / step + SLACK) + 1};
}

sk_chart_axis sk_axis_around(double low, double high, int most) {
    if (!(high > low) || !isfinite(high - low))
        high = low + 1;
    double step = step_for(high - low, most);
    double first = floor(low / step + SLACK), last = ceil(high / step - SLACK);
    return (sk_chart_axis){first * step, last * step, first * step, step, (int)(last - first) + 1};
}

const char *sk_axis_label(double value, char out[SK_NUMBER_SIZE]) {
    snprintf(out, SK_NUMBER_SIZE, "%.10g", fabs(value) < 1e-12 ? 0 : value);
    return out;
}
