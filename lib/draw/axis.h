/* Private: round numbers for axes, colour bars and scale bars. */
#ifndef SK_DRAW_AXIS_H
#define SK_DRAW_AXIS_H

#include "base/number.h"
#include "geom/point.h"

typedef struct {
    double low, high;
    double first, step; /* the ticks: `count` of them, from `first` */
    int count;
} sk_chart_axis;

/* The largest of 1, 2 or 5 times a power of ten that is at most `limit`, which is above 0. */
double sk_round_below(double limit);

/* The step to which pages round a map's coordinates: at most a 200,000th of its size. */
static inline double sk_map_precision(sk_box bounds) {
    return sk_round_below(sk_box_size(bounds) / 200000);
}

/* At most about `most` ticks between two values. */
sk_chart_axis sk_axis_within(double low, double high, int most);

/* The same, widened to end on ticks. */
sk_chart_axis sk_axis_around(double low, double high, int most);

/* Where a value lies: 0 at the low end and 1 at the high. */
static inline double sk_axis_share(const sk_chart_axis *axis, double value) {
    return axis->high > axis->low ? (value - axis->low) / (axis->high - axis->low) : 0;
}

static inline double sk_axis_tick(const sk_chart_axis *axis, int index) {
    return axis->first + index * axis->step;
}

/* A number for people to read, free of rounding noise. Returns `out`. */
const char *sk_axis_label(double value, char out[SK_NUMBER_SIZE]);

#endif
