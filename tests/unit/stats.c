/* The expected values are SciPy 1.10's and NumPy's, by the call named beside each. */
#include "base/maths.h"
#include "base/random.h"
#include "base/sample.h"
#include "stats/survival.h"
#include "support/check.h"

static sk_error err;

/* The root of t.sf(t, degrees) = 0.025 */
static void student_critical_values_match_scipy(void) {
    static const struct {
        size_t degrees;
        double t;
    } cases[] = {{1, 12.706204736174701},    {2, 4.302652729749463},   {3, 3.182446305283709},
                 {4, 2.776445105197794},     {5, 2.5705818356363146},  {9, 2.2621571627982036},
                 {30, 2.042272456301238},    {39, 2.0226909200367618}, {100, 1.9839715185235522},
                 {299, 1.9679296690656702},  {300, 1.967903011261087}, {1000, 1.9623390808264085},
                 {999999, 1.959966356816479}};
    for (size_t i = 0; i < SK_COUNT(cases); i++)
        CHECK_NEAR(sk_student_critical(cases[i].degrees), cases[i].t, 1e-11);
}

/* mean, std(ddof=1), t.interval(0.95) and quantile */
static void estimates_and_quantiles_match_scipy(void) {
    double values[] = {26.4, 31.2, 18.9, 22.7, 29.5, 24.1, 35.8, 20.3, 27.6, 23.9, 30.1};
    sk_estimate estimate = sk_sample_estimate(values, SK_COUNT(values));
    CHECK_NEAR(estimate.mean, 26.40909090909091, 1e-13);
    CHECK_NEAR(estimate.sd, 5.048059933371343, 1e-13);
    CHECK_NEAR(estimate.lo, 23.017758100718893, 1e-9);
    CHECK_NEAR(estimate.hi, 29.800423717462927, 1e-9);
    CHECK_OK(sk_sample_sort(values, SK_COUNT(values), &err), err);
    static const double quantiles[][2] = {{0, 18.9},   {0.1, 20.3}, {0.25, 23.3},
                                          {0.5, 26.4}, {0.9, 31.2}, {1, 35.8}};
    for (size_t i = 0; i < SK_COUNT(quantiles); i++)
        CHECK_NEAR(sk_sample_quantile(values, SK_COUNT(values), quantiles[i][0]), quantiles[i][1],
                   1e-12);
}

static void too_few_values_give_no_interval(void) {
    sk_estimate one = sk_sample_estimate((double[]){3}, 1);
    CHECK(one.mean == 3 && isnan(one.sd) && isnan(one.lo) && isnan(one.hi));
    CHECK(isnan(sk_sample_estimate(NULL, 0).mean));
}

static void large_and_equal_values_lose_no_digits(void) {
    CHECK_EQUAL(sk_sample_estimate((double[]){1e12 + 1, 1e12 + 2, 1e12 + 3}, 3).sd, 1);
    sk_estimate equal = sk_sample_estimate((double[]){0.1, 0.1, 0.1}, 3);
    CHECK(equal.mean == 0.1 && equal.sd == 0);
}

static double permutation_p(const double *differences, size_t count) {
    double p_value;
    CHECK_OK(sk_permutation_test(differences, count, &p_value, &err), err);
    return p_value;
}

/* permutation_test(permutation_type="samples", n_resamples=inf) */
static void the_exact_permutation_test_matches_scipy(void) {
    double differences[] = {1.5, -0.4, 2.2, 0.9, 0, 3.1, -1.2, 0.4, 1.8, 0.7, -0.9, 2.6};
    CHECK_EQUAL(permutation_p(differences, SK_COUNT(differences)), 0.0517578125);
    CHECK_EQUAL(permutation_p((double[]){0, 0, 0}, 3), 1);
    CHECK(isnan(permutation_p(NULL, 0)));
}

/* With differences of equal size the test is the sign test: binomtest(positive, count). */
static double sign_test(size_t positive, size_t count) {
    static double differences[12000];
    for (size_t i = 0; i < count; i++)
        differences[i] = i < positive ? 0.1 : -0.1;
    return permutation_p(differences, count);
}

static void drawn_permutations_match_scipy(void) {
    CHECK_NEAR(sign_test(60, 100), 0.05688793364098088, 0.0025);
    CHECK_NEAR(sign_test(6100, 12000), 0.06927192237356564, 0.008);
    CHECK_EQUAL(sign_test(20, 20), 0x1p-19);
    CHECK_EQUAL(sign_test(40, 40), 1e-5);
}

static void holm_steps_down_and_never_reorders(void) {
    double p_values[] = {0.01, 0.04, NAN, 0.03, 0.005, 0.6};
    static const double expected[] = {0.04, 0.09, NAN, 0.09, 0.025, 0.6};
    CHECK_OK(sk_holm_correct(p_values, SK_COUNT(p_values), &err), err);
    for (size_t i = 0; i < SK_COUNT(expected); i++)
        CHECK(isnan(expected[i]) ? isnan(p_values[i]) : fabs(p_values[i] - expected[i]) < 1e-15);
}

/* The treated arm of Freireich et al. 1963, whose curve and median of 23 are in every textbook.
 * Negative times are censored. */
static void kaplan_meier_matches_the_textbook(void) {
    static const double weeks[] = {-35, 6,   6,   6,   -6, 7,  -9,  10,  -10, -11, 13,
                                   16,  -17, -19, -20, 22, 23, -25, -32, -32, -34};
    static const double expected[][2] = {{6, 0.8571},  {7, 0.8067},  {10, 0.7529}, {13, 0.6902},
                                         {16, 0.6275}, {22, 0.5378}, {23, 0.4482}};
    sk_lifetime lifetimes[SK_COUNT(weeks)];
    for (size_t i = 0; i < SK_COUNT(weeks); i++)
        lifetimes[i] = (sk_lifetime){fabs(weeks[i]), 1, weeks[i] > 0, i};
    sk_survival curve = {0};
    CHECK_OK(sk_survival_estimate(lifetimes, SK_COUNT(lifetimes), &curve, &err), err);
    CHECK(curve.steps.count == SK_COUNT(expected));
    for (size_t i = 0; i < SK_COUNT(expected); i++) {
        CHECK_EQUAL(curve.steps.items[i].time, expected[i][0]);
        CHECK_NEAR(curve.steps.items[i].remaining, expected[i][1], 5e-5);
    }
    CHECK_EQUAL(curve.end, 35);
    CHECK_EQUAL(sk_survival_quantile(&curve, 0.5).value, 23);
    CHECK_EQUAL(sk_survival_quantile(&curve, 0.5).lo, 13);
    CHECK(isnan(sk_survival_quantile(&curve, 0.5).hi));
    CHECK(isnan(sk_survival_quantile(&curve, 0.75).value));
    sk_survival_free(&curve);
}

static double draw_exponential(sk_random *random) {
    return -sk_log(1 - sk_random_unit(random));
}

static double draw_normal(sk_random *random) {
    double sine, cosine;
    sk_sincos(sk_random_between(random, 0, 360), &sine, &cosine);
    return 1 + sqrt(2 * draw_exponential(random)) * cosine;
}

/* The share of intervals that hold the true mean, which is 1. */
static double coverage(double (*draw)(sk_random *), size_t count) {
    enum { TRIALS = 20000 };
    sk_random random = sk_random_make(1, count, "coverage");
    double values[40];
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t i = 0; i < count; i++)
            values[i] = draw(&random);
        sk_estimate estimate = sk_sample_estimate(values, count);
        covered += estimate.lo <= 1 && 1 <= estimate.hi;
    }
    return (double)covered / TRIALS;
}

static void intervals_cover_the_true_mean_95_times_in_100(void) {
    CHECK_NEAR(coverage(draw_normal, 3), 0.95, 0.005);
    CHECK_NEAR(coverage(draw_normal, 7), 0.95, 0.005);
    CHECK_NEAR(coverage(draw_normal, 40), 0.95, 0.005);
    /* Times until a capture are skewed like this, which costs two points. */
    CHECK_NEAR(coverage(draw_exponential, 40), 0.93, 0.007);
}

static void corrected_tests_raise_a_false_alarm_5_times_in_100(void) {
    enum { TRIALS = 4000, TESTS = 4, PAIRS = 12 };
    sk_random random = sk_random_make(1, 0, "alarms");
    int alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double p_values[TESTS], differences[PAIRS];
        for (int test = 0; test < TESTS; test++) {
            for (int i = 0; i < PAIRS; i++) {
                differences[i] = draw_exponential(&random);
                differences[i] -= draw_exponential(&random);
            }
            p_values[test] = permutation_p(differences, PAIRS);
        }
        CHECK_OK(sk_holm_correct(p_values, TESTS, &err), err);
        CHECK_OK(sk_sample_sort(p_values, TESTS, &err), err);
        alarms += p_values[0] <= 0.05;
    }
    CHECK_NEAR((double)alarms / TRIALS, 0.05, 0.01);
}

static void intervals_of_medians_and_ratios_cover_the_truth(void) {
    enum { TRIALS = 4000, COUNT = 40 };
    sk_random random = sk_random_make(1, 0, "medians");
    double medians = 0, ratios = 0, median = sk_log(2);
    for (int trial = 0; trial < TRIALS; trial++) {
        sk_lifetime lifetimes[COUNT];
        double above[COUNT], below[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            double time = draw_exponential(&random);
            lifetimes[i] = (sk_lifetime){fmin(time, 1.5), 1, time < 1.5, i};
            below[i] = time + draw_exponential(&random);
            above[i] = time + 3 * draw_normal(&random);
        }
        sk_survival curve = {0};
        CHECK_OK(sk_survival_estimate(lifetimes, COUNT, &curve, &err), err);
        sk_bounded found = sk_survival_quantile(&curve, 0.5);
        medians += !(found.lo > median) && !(found.hi < median);
        sk_survival_free(&curve);
        found = sk_sample_ratio(above, below, COUNT);
        ratios += found.lo <= 2 && 2 <= found.hi;
    }
    CHECK_NEAR(medians / TRIALS, 0.95, 0.015);
    CHECK_NEAR(ratios / TRIALS, 0.95, 0.015);
}

/* Both sides wait alike, but one's episodes are often cut short. */
static void unequal_censoring_raises_a_false_alarm_5_times_in_100(void) {
    enum { TRIALS = 4000, PAIRS = 40 };
    sk_random random = sk_random_make(1, 0, "censoring");
    double alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        sk_lifetime lifetimes[2][PAIRS];
        double values[2][PAIRS], horizon = INFINITY;
        for (int side = 0; side < 2; side++) {
            for (size_t i = 0; i < PAIRS; i++) {
                double time = draw_exponential(&random);
                double end = side ? 1.5 : fmin(1.5, 2 * draw_exponential(&random));
                lifetimes[side][i] = (sk_lifetime){fmin(time, end), 1, time < end, i};
            }
            horizon = fmin(horizon, sk_survival_known_until(lifetimes[side], PAIRS));
        }
        for (int side = 0; side < 2; side++)
            CHECK_OK(sk_survival_restrict(lifetimes[side], PAIRS, horizon, values[side], &err),
                     err);
        for (size_t i = 0; i < PAIRS; i++)
            values[0][i] -= values[1][i];
        sk_estimate difference = sk_sample_estimate(values[0], PAIRS);
        alarms += difference.lo > 0 || difference.hi < 0;
    }
    CHECK_NEAR(alarms / TRIALS, 0.05, 0.015);
}

int main(void) {
    RUN(student_critical_values_match_scipy);
    RUN(estimates_and_quantiles_match_scipy);
    RUN(too_few_values_give_no_interval);
    RUN(large_and_equal_values_lose_no_digits);
    RUN(the_exact_permutation_test_matches_scipy);
    RUN(drawn_permutations_match_scipy);
    RUN(holm_steps_down_and_never_reorders);
    RUN(kaplan_meier_matches_the_textbook);
    RUN(intervals_cover_the_true_mean_95_times_in_100);
    RUN(corrected_tests_raise_a_false_alarm_5_times_in_100);
    RUN(intervals_of_medians_and_ratios_cover_the_truth);
    RUN(unequal_censoring_raises_a_false_alarm_5_times_in_100);
    return check_finish();
}
