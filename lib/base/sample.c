#include "base/sample.h"

#include "base/maths.h"
#include "base/sort.h"

#include <math.h>

double sk_sample_mean(const double *values, size_t count) {
    if (count == 0)
        return NAN;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    /* A second pass takes out the first one's rounding, so equal values give that very value. */
    double rough = sum / (double)count, excess = 0;
    for (size_t i = 0; i < count; i++)
        excess += values[i] - rough;
    double corrected = rough + excess / (double)count;
    return values[0] == corrected ? corrected : rough;
}

sk_estimate sk_sample_estimate(const double *values, size_t count) {
    sk_estimate estimate = {count, sk_sample_mean(values, count), NAN, NAN, NAN};
    if (count < 2)
        return estimate;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - estimate.mean) * (values[i] - estimate.mean);
    estimate.sd = sqrt(squares / (double)(count - 1));
    double margin = sk_student_critical(count - 1) * estimate.sd / sqrt((double)count);
    estimate.lo = estimate.mean - margin;
    estimate.hi = estimate.mean + margin;
    return estimate;
}

sk_bounded sk_sample_ratio(const double *above, const double *below, size_t count) {
    double top = sk_sample_mean(above, count), bottom = sk_sample_mean(below, count);
    sk_bounded ratio = {bottom != 0 ? top / bottom : NAN, NAN, NAN};
    if (count < 2 || isnan(ratio.value))
        return ratio;
    /* The ends are ratio + x, at the roots of a x^2 + 2 b x - c. */
    double t = sk_student_critical(count - 1), scale = t * t / (double)count / (double)(count - 1);
    double a = bottom * bottom, b = 0, c = 0;
    for (size_t i = 0; i < count; i++) {
        double deviation = below[i] - bottom, residual = above[i] - ratio.value * below[i];
        a -= scale * deviation * deviation;
        b += scale * deviation * residual;
        c += scale * residual * residual;
    }
    if (a > 0) {
        ratio.lo = ratio.value - (b + sqrt(b * b + a * c)) / a;
        ratio.hi = ratio.value - (b - sqrt(b * b + a * c)) / a;
    }
    return ratio;
}

static int compare_numbers(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

bool sk_sample_sort(double *values, size_t count, sk_error *err) {
    return sk_sort(values, count, sizeof *values, compare_numbers, NULL, err);
}

double sk_sample_quantile(const double *sorted, size_t count, double share) {
    if (count == 0)
        return NAN;
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    if (below + 1 >= count)
        return sorted[count - 1];
    return sorted[below] + (place - (double)below) * (sorted[below + 1] - sorted[below]);
}

/* The mass between -t and t, by the finite series of Abramowitz and Stegun 26.7.3 and 26.7.4. */
static double student_mass(double t, size_t degrees) {
    double root = sqrt((double)degrees), hypotenuse = sqrt(t * t + (double)degrees);
    double sine = t / hypotenuse, cosine = root / hypotenuse;
    bool odd = degrees % 2 == 1;
    double term = odd ? cosine : 1, sum = 0;
    for (size_t power = odd ? 1 : 0; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? sk_atan2(t, root) / 90 + 2 / SK_PI * sine * sum : sine * sum;
}

/* Abramowitz and Stegun 26.7.5. Its error is below 1e-12 from 300 degrees of freedom on. */
static double student_expansion(double degrees) {
    double z = SK_NORMAL_CRITICAL, square = z * z;
    double first = (square + 1) / 4;
    double second = ((5 * square + 16) * square + 3) / 96;
    double third = (((3 * square + 19) * square + 17) * square - 15) / 384;
    double fourth =
        ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160;
    return z * (1 + (first + (second + (third + fourth / degrees) / degrees) / degrees) / degrees);
}

double sk_student_critical(size_t degrees) {
    if (degrees >= 300)
        return student_expansion((double)degrees);
    double low = SK_NORMAL_CRITICAL, high = 13;
    for (int step = 0; step < 56; step++) {
        double middle = (low + high) / 2;
        if (student_mass(middle, degrees) < 0.95)
            low = middle;
        else
            high = middle;
    }
    return high;
}
