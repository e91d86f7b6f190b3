/* Gaussian-process regression. The velocity is taken to wander and to forget its past at some rate
 * (an Ornstein-Uhlenbeck process), and each sample to carry noise. Neither the rate nor the noise
 * is known, so a dozen pairs are fitted and averaged by how well each explains the samples. A clean
 * track thus gets nearly the cubic through its end velocities, and a jittery one nearly the line.
 */
#include "gap/drift.h"

#include "base/memory.h"

/* How long a velocity lasts, in gaps; and the noise's variance, over that of a gap's wandering. */
static const double MEMORIES[SK_DRIFT_MEMORIES] = {0.5, 4};
static const double NOISES[] = {3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1};

/* The variance of the mean position and velocity: so large that the samples alone decide them. */
#define VAGUE 1e3

/* The share of the gap over which the fit is eased onto the place that was seen at each end. */
#define EASING 0.25

static double wandering(double time, double memory) {
    return fabs(time) / memory + sk_exp(-fabs(time) / memory) - 1;
}

static double covariance(double a, double b, double memory) {
    return VAGUE * (1 + (a - 0.5) * (b - 0.5)) - wandering(a - b, memory) / wandering(1, memory);
}

/* Solves for the samples' weights by Cholesky's method. Returns the logarithm of the likelihood,
 * halved, since real tracks jerk more than the model allows and so make it too sure. */
static double solve(const sk_drift *drift, double memory, double noise, sk_point *weights) {
    double lower[SK_DRIFT_SAMPLES][SK_DRIFT_SAMPLES] = {0}, spread = 0, misfit = 1e-300;
    int count = drift->count;
    for (int i = 0; i < count; i++) {
        weights[i] = drift->offsets[i];
        for (int j = 0; j <= i; j++) {
            double rest = covariance(drift->times[i], drift->times[j], memory);
            for (int k = 0; k < j; k++)
                rest -= lower[i][k] * lower[j][k];
            lower[i][j] = j < i ? rest / lower[j][j] : sqrt(SK_MAX(rest, 0) + noise);
            weights[i] = j < i ? sk_step(weights[i], weights[j], -lower[i][j])
                               : sk_scale(weights[i], 1 / lower[i][i]);
        }
        spread += sk_log(lower[i][i]);
        misfit += sk_dot(weights[i], weights[i]);
    }
    for (int i = count - 1; i >= 0; i--) {
        for (int j = i + 1; j < count; j++)
            weights[i] = sk_step(weights[i], weights[j], -lower[j][i]);
        weights[i] = sk_scale(weights[i], 1 / lower[i][i]);
    }
    return -spread - (count - 2) * sk_log(misfit) / 2;
}

void sk_drift_fit(sk_drift *drift) {
    enum { FITS = SK_DRIFT_MEMORIES * SK_COUNT(NOISES) };
    sk_point weights[FITS][SK_DRIFT_SAMPLES];
    double merits[FITS], best = -INFINITY, total = 0;
    for (int fit = 0; fit < FITS; fit++) {
        merits[fit] = solve(drift, MEMORIES[fit % SK_DRIFT_MEMORIES],
                            NOISES[fit / SK_DRIFT_MEMORIES], weights[fit]);
        best = SK_MAX(best, merits[fit]);
    }
    for (int fit = 0; fit < FITS; fit++)
        total += merits[fit] = sk_exp(merits[fit] - best);
    for (int fit = 0; fit < FITS; fit++) {
        sk_point *sums = drift->weights[fit % SK_DRIFT_MEMORIES];
        for (int i = 0; i < drift->count; i++)
            sums[i] = sk_step(sums[i], weights[fit][i], merits[fit] / total);
    }
}

static sk_point fitted(const sk_drift *drift, double time) {
    sk_point sum = {0, 0};
    for (int memory = 0; memory < SK_DRIFT_MEMORIES; memory++)
        for (int i = 0; i < drift->count; i++)
            sum = sk_step(sum, drift->weights[memory][i],
                          covariance(time, drift->times[i], MEMORIES[memory]));
    return sum;
}

sk_point sk_drift_at(const sk_drift *drift, double time) {
    double end = time < 0.5 ? 0 : 1, near = 1 - fabs(time - end) / EASING;
    sk_point offset = fitted(drift, time);
    return near > 0 ? sk_step(offset, fitted(drift, end), -near) : offset;
}
