/* How near each style comes to the truth. */
#include "run/gaps/private.h"

#include "stats/sample.h"

bool sk_scores_add(sk_scores *table, const sk_gap_answer *answer, sk_error *err) {
    double sums[SK_STYLES] = {0}, counts[SK_STYLES] = {0}, least = INFINITY;
    for (size_t i = 0; answer->truth_samples && i < answer->routes.routes.count; i++) {
        sums[answer->routes.routes.items[i].style] += answer->errors[i];
        counts[answer->routes.routes.items[i].style]++;
    }
    for (sk_style style = 0; style < SK_STYLES; style++) {
        if (counts[style] > 0)
            least = SK_MIN(least, sums[style] / counts[style]);
    }
    for (sk_style style = 0; style < SK_STYLES; style++) {
        if (counts[style] == 0)
            continue;
        table->best[style] += sums[style] / counts[style] == least;
        if (!SK_PUSH(&table->errors[style], err, sums[style] / counts[style]))
            return false;
    }
    return true;
}

bool sk_scores_write(const sk_scores *table, sk_map *map, sk_error *err) {
    sk_writer *rows = sk_map_write(map, "scores", "style gaps error_mean error_sd best_pct", err);
    for (sk_style style = 0; rows && style < SK_STYLES; style++) {
        size_t gaps = table->errors[style].count;
        if (gaps == 0)
            continue;
        sk_estimate error = sk_sample_estimate(table->errors[style].items, gaps);
        sk_put_text(rows, sk_style_name(style));
        if (!SK_PUT_ROW(rows, err, gaps, error.mean, error.sd,
                        100.0 * (double)table->best[style] / (double)gaps))
            return false;
    }
    return rows != NULL;
}

void sk_scores_free(sk_scores *table) {
    for (sk_style style = 0; style < SK_STYLES; style++)
        SK_VEC_FREE(&table->errors[style]);
}
