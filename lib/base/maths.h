/* Elementary functions built from + - * / and sqrt alone, which round alike everywhere; the C
 * library's differ in their last bits between systems. Accurate to a few units in the last place.
 * Angles are degrees, and right angles are exact. */
#ifndef SK_BASE_MATHS_H
#define SK_BASE_MATHS_H

#define SK_PI 3.14159265358979323846

#define SK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SK_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline double sk_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

void sk_sincos(double degrees, double *sine, double *cosine);
double sk_atan2(double y, double x);  /* degrees in (-180, 180]; 0 at the origin */
double sk_angle_wrap(double degrees); /* the same direction, in (-180, 180] */
double sk_exp(double x);
double sk_log(double x);
double sk_pow(double base, double exponent); /* base >= 0 */

#endif
