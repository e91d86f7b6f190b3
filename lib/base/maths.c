#include "base/maths.h"

#include <math.h>

/* ln 2, split so that a whole multiple of the first part is exact. */
static const double ln2_high = 0x1.62e42feep-1;
static const double ln2_low = 0x1.a39ef35793c76p-33;

double sk_angle_wrap(double degrees) {
    if (fabs(degrees) > 360)
        degrees = fmod(degrees, 360);
    if (degrees > 180)
        return degrees - 360;
    return degrees <= -180 ? degrees + 360 : degrees;
}

void sk_sincos(double degrees, double *sine, double *cosine) {
    degrees = sk_angle_wrap(degrees);
    int quarters = (degrees > 45) + (degrees > 135) - (degrees < -45) - (degrees < -135);
    double x = (degrees - 90 * quarters) * (SK_PI / 180);
    double odd = 1;
    double even = 1;
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) { /* Taylor's series, nested */
        odd = 1 - odd * (x * x * (1.0 / (n * (n + 1))));
        even = 1 - even * (x * x * (1.0 / (n * (n - 1))));
    }
    odd *= x;
    const double turned[4] = {odd, even, 0 - odd, 0 - even};
    *sine = turned[(quarters + 4) % 4];
    *cosine = turned[(quarters + 5) % 4];
}

/* 1 + square / 3 + square^2 / 5 + ..., the series behind both atan and log. */
static inline double odd_series(double square, int terms) {
    double sum = 0;
#pragma GCC unroll 12
    for (int n = 2 * terms - 1; n > 0; n -= 2)
        sum = sum * square + 1.0 / n;
    return sum;
}

/* For 0 <= y <= x: turn by the nearest multiple of 15 degrees, and sum the series on the rest. */
static double first_octant_angle(double y, double x) {
    static const double tangents[] = {0, 0.26794919243112270, 0.57735026918962576, 1};
    double slope = y / x;
    int step = (slope > 0.1317) + (slope > 0.4142) + (slope > 0.7673);
    double rest = (slope - tangents[step]) / (1 + slope * tangents[step]);
    return 15 * step + rest * odd_series(-rest * rest, 9) * (180 / SK_PI);
}

double sk_atan2(double y, double x) {
    double rise = fabs(y);
    double run = fabs(x);
    if (rise == 0)
        return x < 0 ? 180 : 0;
    double angle = rise <= run ? first_octant_angle(rise, run) : 90 - first_octant_angle(run, rise);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 && angle < 180 ? 0 - angle : angle;
}

double sk_exp(double x) {
    if (isnan(x))
        return x;
    x = sk_clamp(x, -750, 710);
    double doublings = floor(x * 1.4426950408889634 + 0.5);
    double rest = x - doublings * ln2_high - doublings * ln2_low;
    double sum = 1;
#pragma GCC unroll 13
    for (int n = 13; n > 0; n--)
        sum = 1 + sum * (rest * (1.0 / n));
    return ldexp(sum, (int)doublings);
}

double sk_log(double x) {
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < 0.70710678118654752) {
        rest *= 2;
        doublings--;
    }
    double ratio = (rest - 1) / (rest + 1);
    return doublings * ln2_high + (2 * ratio * odd_series(ratio * ratio, 11) + doublings * ln2_low);
}

double sk_pow(double base, double exponent) {
    if (exponent == 0 || exponent == 1)
        return exponent == 0 ? 1 : base;
    return sk_exp(exponent * sk_log(base));
}
