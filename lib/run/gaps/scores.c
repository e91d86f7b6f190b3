/* How near each style comes to the truth. */
#include "run/gaps/private.h"

#include "base/sample.h"

/* A steady route in the open is the line, to within rounding. */
#define TIE 1e-6

bool sk_scores_add(sk_scores *table, const sk_gap_answer *answer, sk_error *err) {
    double sums[SK_SCORED] = {[SK_LINE] = answer->line_error}, least = INFINITY;
    double counts[SK_SCORED] = {[SK_LINE] = answer->truth_samples > 0};
    for (size_t i = 0; answer->truth_samples && i < answer->routes.routes.count; i++) {
        sums[answer->routes.routes.items[i].style] += answer->errors[i];
        counts[answer->routes.routes.items[i].style]++;
    }
    for (int style = 0; style < SK_LINE; style++) {
        if (counts[style] > 0)
            least = SK_MIN(least, sums[style] / counts[style]);
    }
    table->line_won += answer->truth_samples && answer->line_error < least;
    for (int style = 0; style < SK_SCORED; style++) {
        if (counts[style] == 0)
            continue;
        table->best[style] += sums[style] / counts[style] <= least + (style >= SK_STYLES ? TIE : 0);
        if (!SK_PUSH(&table->errors[style], err, sums[style] / counts[style]))
            return false;
    }
    return true;
}

bool sk_scores_write(const sk_scores *table, sk_map *map, sk_error *err) {
    sk_writer *rows = sk_map_write(map, "scores", "style gaps error_mean error_sd best_pct", err);
    size_t scored = table->errors[SK_LINE].count;
    if (2 * table->line_won > scored && !table->errors[SK_STYLE_STEADY].count &&
        !table->errors[SK_STYLE_SMOOTH].count)
        sk_note(
            "%s: a straight line beats these styles in %zu of %zu gaps: try --style steady,smooth",
            map->name, table->line_won, scored);
    for (int style = 0; rows && style < SK_SCORED; style++) {
        size_t gaps = table->errors[style].count;
        if (gaps == 0)
            continue;
        sk_estimate error = sk_sample_estimate(table->errors[style].items, gaps);
        sk_put_text(rows, style == SK_LINE ? "line" : sk_style_name(style));
        if (!SK_PUT_ROW(rows, err, gaps, error.mean, error.sd,
                        100.0 * (double)table->best[style] / (double)gaps))
            return false;
    }
    return rows != NULL;
}

void sk_scores_free(sk_scores *table) {
    for (int style = 0; style < SK_SCORED; style++)
        SK_VEC_FREE(&table->errors[style]);
}
