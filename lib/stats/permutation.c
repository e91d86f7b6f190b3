#include "base/sample.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>

enum { EXACT_LIMIT = 20, LARGE_SAMPLE = 10000, DRAWS = 99999, LARGE_SAMPLE_DRAWS = 9999 };

/* A pattern's 64 bits flip 64 differences. Each of its bytes looks up the sum of eight. */
typedef struct {
    double sums[8][256];
    size_t bytes;
} flip_table;

static void fill_flip_table(flip_table *table, const double *values, size_t count) {
    table->bytes = (count + 7) / 8;
    for (size_t byte = 0; byte < table->bytes; byte++) {
        double *sums = table->sums[byte];
        sums[0] = 0;
        for (size_t bit = 0; bit < 8; bit++) {
            double value = 8 * byte + bit < count ? values[8 * byte + bit] : 0;
            size_t known = (size_t)1 << bit;
            for (size_t pattern = 0; pattern < known; pattern++) {
                sums[known + pattern] = sums[pattern] - value;
                sums[pattern] += value;
            }
        }
    }
}

/* Adds to each of `sums` the values under one pattern of signs: its own number, or a random one. */
static void add_flipped(const double *values, size_t count, bool exact, double *sums,
                        size_t patterns) {
    sk_random random = sk_random_make(0, 0, "permutation");
    flip_table table;
    for (size_t first = 0; first < count; first += 64) {
        fill_flip_table(&table, values + first, SK_MIN(count - first, 64));
        for (size_t i = 0; i < patterns; i++) {
            uint64_t signs = exact ? i : sk_random_bits(&random);
            for (size_t byte = 0; byte < table.bytes; byte++)
                sums[i] += table.sums[byte][(signs >> (8 * byte)) & 255];
        }
    }
}

static bool test_nonzero(const double *values, size_t count, double *p_value, sk_error *err) {
    bool exact = count <= EXACT_LIMIT;
    size_t draws = count > LARGE_SAMPLE ? LARGE_SAMPLE_DRAWS : DRAWS;
    /* A pattern and its opposite are equally extreme, so the last sign can stay as it is. */
    size_t patterns = exact ? (size_t)1 << (SK_MAX(count, 1) - 1) : draws;
    double *sums;
    if (!SK_NEW(sums, patterns, err))
        return false;
    add_flipped(values, count, exact, sums, patterns);

    double observed = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        observed += values[i];
        size += fabs(values[i]);
    }
    /* Sums that differ only by rounding are ties, and ties count as extreme. */
    double threshold = fabs(observed) - 1e-12 * size;
    size_t extreme = 0;
    for (size_t i = 0; i < patterns; i++)
        extreme += fabs(sums[i]) >= threshold;
    free(sums);
    /* Among drawn patterns the observed one counts too (Phipson and Smyth 2010). */
    *p_value = (double)(extreme + !exact) / (double)(patterns + !exact);
    return true;
}

bool sk_permutation_test(const double *differences, size_t count, double *p_value, sk_error *err) {
    *p_value = NAN;
    if (count == 0)
        return true;
    double *nonzero;
    if (!SK_NEW(nonzero, count, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (differences[i] != 0)
            nonzero[kept++] = differences[i];
    bool ok = test_nonzero(nonzero, kept, p_value, err);
    free(nonzero);
    return ok;
}

double sk_permutation_least(size_t count) {
    if (count <= EXACT_LIMIT)
        return count ? ldexp(2, -(int)count) : NAN;
    return 1.0 / (1 + (count > LARGE_SAMPLE ? LARGE_SAMPLE_DRAWS : DRAWS));
}

static int compare_by_p_value(const void *a, const void *b, void *context) {
    const double *p_values = context;
    return SK_COMPARE(p_values[*(const size_t *)a], p_values[*(const size_t *)b]);
}

bool sk_holm_correct(double *p_values, size_t count, sk_error *err) {
    size_t *order, tests = 0;
    if (!SK_NEW(order, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!isnan(p_values[i]))
            order[tests++] = i;
    bool ok = sk_sort(order, tests, sizeof *order, compare_by_p_value, p_values, err);
    double least = 0;
    for (size_t rank = 0; ok && rank < tests; rank++) {
        double *p_value = &p_values[order[rank]];
        least = *p_value = sk_clamp(*p_value * (double)(tests - rank), least, 1);
    }
    free(order);
    return ok;
}
