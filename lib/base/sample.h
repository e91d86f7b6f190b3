/* Statistics of plain arrays of numbers: means with Student intervals, quantiles and a paired
 * permutation test. Results are the same bytes everywhere. A figure that the data cannot give is
 * NaN. */
#ifndef SK_BASE_SAMPLE_H
#define SK_BASE_SAMPLE_H

#include "base/memory.h"

typedef SK_VEC(double) sk_sample;

typedef struct {
    size_t n;
    double mean;
    double sd;     /* with n - 1 in the denominator */
    double lo, hi; /* the 95% Student interval of the mean */
} sk_estimate;

/* A figure with its 95% interval. An end that the data do not bound is NaN. */
typedef struct {
    double value, lo, hi;
} sk_bounded;

#define SK_NORMAL_CRITICAL 1.959963984540054

double sk_sample_mean(const double *values, size_t count);
sk_estimate sk_sample_estimate(const double *values, size_t count);

/* The ratio of the means of paired values, with Fieller's interval: the ratios r at which a paired
 * t-test cannot tell `above` from r times `below`. */
sk_bounded sk_sample_ratio(const double *above, const double *below, size_t count);

bool sk_sample_sort(double *values, size_t count, sk_error *err);

/* Interpolates between order statistics, as R and NumPy do (Hyndman and Fan's type 7). */
double sk_sample_quantile(const double *sorted, size_t count, double share);

/* The t for which Student's distribution has 95% of its mass between -t and t. */
double sk_student_critical(size_t degrees);

/* The two-sided p-value for "each difference is as likely to have had the other sign". It is exact
 * for up to 20 nonzero differences, and otherwise drawn from a fixed stream of sign patterns. */
bool sk_permutation_test(const double *differences, size_t count, double *p_value, sk_error *err);

/* The least p-value that so many differences can give. */
double sk_permutation_least(size_t count);

/* Holm's correction, in place, for having made all these tests. NaNs are not counted as tests. */
bool sk_holm_correct(double *p_values, size_t count, sk_error *err);

#endif
