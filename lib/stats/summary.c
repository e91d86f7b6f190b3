#include "stats/summary.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    sk_summary *summary;
    const sk_study *study;
    const sk_summary_options *options;
    sk_estimate **estimates; /* for each measure shown, for each group */
    size_t measure;          /* the place in study->shown of the one being added */
    sk_error *err;
} builder;

static sk_value number_cell(double number) {
    return (sk_value){NULL, number};
}

static const char *measure_name(const builder *build) {
    return build->study->measures.items[build->study->shown.items[build->measure]].name;
}

/* Enough to give the measure's largest mean three or four digits. */
static int choose_decimals(const builder *build) {
    double largest = 0;
    for (size_t row = 0; row < build->summary->rows; row++)
        largest = fmax(largest, fabs(build->estimates[build->measure][row].mean));
    return largest >= 1000 ? 0 : largest >= 100 ? 1 : largest > 1 ? 2 : 3;
}

/* Returns the new column's cells, or NULL. */
static sk_value *add_column(builder *build, const char *measure, const char *statistic,
                            sk_cell_kind kind) {
    sk_arena *arena = &build->summary->arena;
    sk_summary_column column = {.measure = measure, .kind = kind};
    size_t prefix = measure ? strlen(measure) + 1 : 0, size = prefix + strlen(statistic) + 1;
    char *name = sk_arena_alloc(arena, size, 1);
    SK_ARENA_NEW(arena, column.cells, build->summary->rows);
    if (!sk_arena_ok(arena, build->err))
        return NULL;
    snprintf(name, size, "%s%s%s", measure ? measure : "", measure ? "_" : "", statistic);
    column.name = name;
    column.statistic = name + prefix;
    column.decimals = measure ? choose_decimals(build) : 0;
    return SK_PUSH(&build->summary->columns, build->err, column) ? column.cells : NULL;
}

static sk_value *add_statistic(builder *build, const char *statistic) {
    return add_column(build, measure_name(build), statistic, SK_CELL_MEASURED);
}

static size_t sample_size(const sk_group *group) {
    return group->maps > 1 ? group->maps : group->episodes;
}

static bool add_keys(builder *build) {
    const sk_study *study = build->study;
    for (size_t i = 0; i < study->by.count; i++) {
        int key = study->by.items[i];
        sk_value *cells = add_column(build, NULL, study->keys.items[key].name, SK_CELL_EXACT);
        if (!cells)
            return false;
        for (size_t row = 0; row < study->groups.count; row++)
            cells[row] = sk_group_key(&study->groups.items[row], key);
    }
    sk_value *sizes = add_column(build, NULL, "n", SK_CELL_EXACT);
    for (size_t row = 0; sizes && row < study->groups.count; row++)
        sizes[row] = number_cell((double)sample_size(&study->groups.items[row]));
    return sizes != NULL;
}

static bool add_estimates(builder *build) {
    const sk_study *study = build->study;
    sk_estimate *estimates;
    if (!SK_ARENA_NEW(&build->summary->arena, estimates, study->groups.count))
        return sk_fail_memory(build->err);
    build->estimates[build->measure] = estimates;
    for (size_t row = 0; row < study->groups.count; row++)
        if (!sk_group_estimate(study, &study->groups.items[row], study->shown.items[build->measure],
                               &estimates[row], build->err))
            return false;
    sk_value *mean = add_statistic(build, "mean"), *sd = add_statistic(build, "sd");
    sk_value *lo = add_statistic(build, "lo"), *hi = add_statistic(build, "hi");
    if (!mean || !sd || !lo || !hi)
        return false;
    for (size_t row = 0; row < study->groups.count; row++) {
        mean[row] = number_cell(estimates[row].mean);
        sd[row] = number_cell(estimates[row].sd);
        lo[row] = number_cell(estimates[row].lo);
        hi[row] = number_cell(estimates[row].hi);
    }
    return true;
}

/* Where maps are pooled, n counts them, and the episodes need a column of their own. */
static bool add_episode_counts(builder *build) {
    const sk_study *study = build->study;
    bool pooled = false;
    for (size_t row = 0; row < study->groups.count; row++)
        pooled |= study->groups.items[row].maps > 1;
    if (!pooled)
        return true;
    sk_value *cells = add_column(build, NULL, "episodes", SK_CELL_EXACT);
    for (size_t row = 0; cells && row < study->groups.count; row++)
        cells[row] = number_cell((double)study->groups.items[row].episodes);
    return cells != NULL;
}

/* A measure that some episodes lack gets its own n. */
static bool add_measure_counts(builder *build) {
    const sk_estimate *estimates = build->estimates[build->measure];
    bool gaps = false, values = false;
    for (size_t row = 0; row < build->summary->rows; row++) {
        gaps |= estimates[row].n != sample_size(&build->study->groups.items[row]);
        values |= estimates[row].n > 0;
    }
    if (!gaps || !values)
        return true;
    sk_value *cells = add_column(build, measure_name(build), "n", SK_CELL_EXACT);
    for (size_t row = 0; cells && row < build->summary->rows; row++)
        cells[row] = number_cell((double)estimates[row].n);
    return cells != NULL;
}

/* Sets one row of `count` neighbouring columns to the quantiles at `shares`. */
static bool fill_quantiles(const builder *build, size_t row, const double *shares, size_t count,
                           sk_summary_column *columns) {
    const sk_study *study = build->study;
    const sk_group *group = &study->groups.items[row];
    int measure = study->shown.items[build->measure];
    bool censored = sk_study_is_censored(study, measure);
    sk_survival curve = {0};
    sk_sample sample = {0};
    bool ok = censored ? sk_group_survival(study, group, measure, &curve, build->err)
                       : sk_group_sample(study, group, measure, &sample, build->err) &&
                             sk_sample_sort(sample.items, sample.count, build->err);
    for (size_t i = 0; ok && i < count; i++)
        columns[i].cells[row] =
            number_cell(censored ? sk_survival_quantile(&curve, shares[i])
                                 : sk_sample_quantile(sample.items, sample.count, shares[i]));
    sk_survival_free(&curve);
    SK_VEC_FREE(&sample);
    return ok;
}

static bool fill_last_columns(const builder *build, const double *shares, size_t count) {
    sk_summary *summary = build->summary;
    for (size_t row = 0; count > 0 && row < summary->rows; row++)
        if (!fill_quantiles(build, row, shares, count,
                            summary->columns.items + summary->columns.count - count))
            return false;
    return true;
}

static bool add_quantiles(builder *build) {
    const sk_sample *shares = &build->options->quantiles;
    if (sk_study_is_censored(build->study, build->study->shown.items[build->measure]) &&
        !(add_statistic(build, "median") && fill_last_columns(build, &(double){0.5}, 1)))
        return false;
    for (size_t i = 0; i < shares->count; i++) {
        char name[1 + SK_NUMBER_SIZE] = "q";
        sk_number_format(round(shares->items[i] * 1e11) / 1e9, name + 1);
        if (!add_statistic(build, name))
            return false;
    }
    return fill_last_columns(build, shares->items, shares->count);
}

static bool add_pair_counts(builder *build) {
    sk_value *pairs = add_column(build, NULL, "pairs", SK_CELL_EXACT);
    sk_value *unpaired = add_column(build, NULL, "unpaired", SK_CELL_EXACT);
    if (!pairs || !unpaired)
        return false;
    for (size_t row = 0; row < build->summary->rows; row++) {
        const sk_contrast *contrast = &build->options->comparison->contrasts[row];
        pairs[row] = contrast->baseline ? SK_EMPTY : number_cell((double)contrast->pairs);
        unpaired[row] = number_cell((double)contrast->unpaired);
    }
    return true;
}

static bool add_differences(builder *build) {
    sk_value *mean = add_statistic(build, "diff");
    sk_value *lo = add_statistic(build, "diff_lo"), *hi = add_statistic(build, "diff_hi");
    sk_value *p = add_column(build, measure_name(build), "p", SK_CELL_P_VALUE);
    sk_value *p_raw = add_column(build, measure_name(build), "p_raw", SK_CELL_P_VALUE);
    if (!mean || !lo || !hi || !p || !p_raw)
        return false;
    for (size_t row = 0; row < build->summary->rows; row++) {
        const sk_difference *difference =
            &build->options->comparison->contrasts[row].differences[build->measure];
        mean[row] = number_cell(difference->estimate.mean);
        lo[row] = number_cell(difference->estimate.lo);
        hi[row] = number_cell(difference->estimate.hi);
        p[row] = number_cell(difference->p);
        p_raw[row] = number_cell(difference->p_raw);
    }
    return true;
}

static bool for_each_measure(builder *build, bool (*add)(builder *)) {
    for (build->measure = 0; build->measure < build->study->shown.count; build->measure++)
        if (!add(build))
            return false;
    return true;
}

bool sk_summary_build(sk_summary *summary, const sk_study *study, const sk_summary_options *options,
                      sk_error *err) {
    builder build = {.summary = summary, .study = study, .options = options, .err = err};
    summary->rows = study->groups.count;
    if (!SK_ARENA_NEW(&summary->arena, build.estimates, study->shown.count))
        return sk_fail_memory(err);
    /* Columns that only some summaries have come last, so that the others keep their places. */
    return add_keys(&build) && for_each_measure(&build, add_estimates) &&
           for_each_measure(&build, add_quantiles) && add_episode_counts(&build) &&
           for_each_measure(&build, add_measure_counts) &&
           (!options->comparison ||
            (add_pair_counts(&build) && for_each_measure(&build, add_differences)));
}

void sk_summary_free(sk_summary *summary) {
    SK_VEC_FREE(&summary->columns);
    sk_arena_free(&summary->arena);
}
