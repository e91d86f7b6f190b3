/* A summary's columns. The figures are worked out first, and each column copies one of them. */
#include "stats/summary.h"

#include "base/report.h"

#include <stdio.h>
#include <string.h>

/* What one row says of one measure. */
typedef struct {
    sk_estimate estimate;
    double count;
    sk_bounded quantile;
    sk_difference difference;
} figures;

typedef struct {
    sk_summary *summary;
    const sk_study *study;
    const sk_summary_options *options;
    figures *all; /* for each measure shown, for each row */
    /* The measure being added: */
    int measure; /* its place in study->measures */
    figures *rows;
    sk_error *err;
} builder;

static sk_value number_cell(double number) {
    return (sk_value){NULL, number};
}

/* Enough to give the measure's largest mean three or four digits. */
static int choose_decimals(const builder *build) {
    double largest = 0;
    for (size_t row = 0; row < build->summary->rows; row++)
        largest = fmax(largest, fabs(build->rows[row].estimate.mean));
    return largest >= 1000 ? 0 : largest >= 100 ? 1 : largest > 1 ? 2 : 3;
}

/* Adds a column to the current measure, if there is one. Returns its cells, or NULL. */
static sk_value *add_column(builder *build, const char *statistic, const char *heading,
                            sk_cell_kind kind) {
    sk_arena *arena = &build->summary->arena;
    sk_summary_column column = {.kind = kind};
    if (build->rows) {
        column.measure = build->study->measures.items[build->measure].name;
        column.title = build->study->measures.items[build->measure].title;
        column.decimals = kind == SK_CELL_RATIO ? 2 : choose_decimals(build);
    }
    const char *measure = column.measure;
    size_t prefix = measure ? strlen(measure) + 1 : 0, size = prefix + strlen(statistic) + 1;
    char *name = sk_arena_alloc(arena, size, 1);
    column.heading = heading ? sk_arena_strdup(arena, heading) : NULL;
    SK_ARENA_NEW(arena, column.cells, build->summary->rows);
    if (!sk_arena_ok(arena, build->err))
        return NULL;
    snprintf(name, size, "%s%s%s", measure ? measure : "", measure ? "_" : "", statistic);
    column.name = name;
    column.statistic = name + prefix;
    return SK_PUSH(&build->summary->columns, build->err, column) ? column.cells : NULL;
}

/* `first` is the figure in the first row. */
static bool add_figure(builder *build, const char *statistic, const char *heading,
                       sk_cell_kind kind, const double *first) {
    sk_value *cells = add_column(build, statistic, heading, kind);
    size_t offset = (size_t)((const char *)first - (const char *)build->rows);
    for (size_t row = 0; cells && row < build->summary->rows; row++)
        cells[row] = number_cell(*(const double *)((const char *)&build->rows[row] + offset));
    return cells != NULL;
}

/* Makes the next two columns the interval of the current measure's column of that name. */
static void expect_interval(builder *build, const char *statistic) {
    sk_summary *summary = build->summary;
    for (size_t i = 0; i < summary->columns.count; i++) {
        sk_summary_column *column = &summary->columns.items[i];
        if (column->measure == build->study->measures.items[build->measure].name &&
            strcmp(column->statistic, statistic) == 0)
            column->low = summary->columns.count;
    }
}

/* The columns STATISTIC_lo and STATISTIC_hi, or plain lo and hi for the mean. */
static bool add_interval(builder *build, const char *statistic, sk_cell_kind kind, const double *lo,
                         const double *hi) {
    expect_interval(build, statistic);
    char name[2 * SK_NUMBER_SIZE];
    int skip = strcmp(statistic, "mean") == 0 ? (int)sizeof "mean" : 0;
    snprintf(name, sizeof name, "%s_lo", statistic);
    if (!add_figure(build, name + skip, NULL, kind, lo))
        return false;
    snprintf(name, sizeof name, "%s_hi", statistic);
    return add_figure(build, name + skip, NULL, kind, hi);
}

static bool add_keys(builder *build) {
    const sk_study *study = build->study;
    for (size_t i = 0; i < study->by.count; i++) {
        const char *name = study->keys.items[study->by.items[i]].name;
        sk_value *cells = add_column(build, name, name, SK_CELL_EXACT);
        if (!cells)
            return false;
        for (size_t row = 0; row < study->groups.count; row++)
            cells[row] = sk_group_key(&study->groups.items[row], study->by.items[i]);
    }
    sk_value *sizes = add_column(build, "n", "n", SK_CELL_EXACT);
    for (size_t row = 0; sizes && row < study->groups.count; row++)
        sizes[row] = number_cell((double)study->groups.items[row].units);
    return sizes != NULL;
}

static bool add_estimates(builder *build) {
    for (size_t row = 0; row < build->summary->rows; row++)
        if (!sk_group_estimate(&build->study->groups.items[row], build->measure,
                               &build->rows[row].estimate, build->err))
            return false;
    const sk_estimate *first = &build->rows->estimate;
    bool partial = false;
    for (size_t row = 0; row < build->summary->rows; row++)
        partial |= build->rows[row].estimate.n < build->study->groups.items[row].units;
    return add_figure(build, "mean", partial ? "mean of known" : "mean", SK_CELL_MEASURED,
                      &first->mean) &&
           add_figure(build, "sd", NULL, SK_CELL_MEASURED, &first->sd) &&
           add_interval(build, "mean", SK_CELL_MEASURED, &first->lo, &first->hi);
}

/* Where n counts larger units, the episodes need a column of their own. */
static bool add_episode_counts(builder *build) {
    const sk_study *study = build->study;
    bool pooled = false;
    for (const sk_group *group = study->groups.items;
         group < study->groups.items + study->groups.count; group++)
        pooled |= group->maps > 1 || group->units < group->episodes;
    if (!pooled)
        return true;
    sk_value *cells = add_column(build, "episodes", "episodes", SK_CELL_EXACT);
    for (size_t row = 0; cells && row < study->groups.count; row++)
        cells[row] = number_cell((double)study->groups.items[row].episodes);
    return cells != NULL;
}

/* A measure that some episodes lack gets its own n. */
static bool add_measure_counts(builder *build) {
    bool gaps = false, values = false;
    for (size_t row = 0; row < build->summary->rows; row++) {
        size_t count = build->rows[row].estimate.n;
        build->rows[row].count = (double)count;
        gaps |= count != build->study->groups.items[row].units;
        values |= count > 0;
    }
    return !gaps || !values || add_figure(build, "n", "known", SK_CELL_EXACT, &build->rows->count);
}

/* A quantile of a censored time is its curve's. That of another measure is interpolated, and only
 * its interval comes from a curve. */
static bool find_quantile(const builder *build, const sk_group *group, double share,
                          sk_bounded *quantile) {
    sk_survival curve = {0};
    sk_sample sample = {0};
    bool censored = sk_study_is_censored(build->study, build->measure);
    bool ok = censored ? sk_group_survival(build->study, group, build->measure, &curve, build->err)
                       : sk_group_sample(group, build->measure, &sample, build->err) &&
                             sk_sample_sort(sample.items, sample.count, build->err) &&
                             sk_survival_of_sorted(sample.items, sample.count, &curve, build->err);
    *quantile = sk_survival_quantile(&curve, share);
    if (ok && !censored)
        quantile->value = sk_sample_quantile(sample.items, sample.count, share);
    sk_survival_free(&curve);
    SK_VEC_FREE(&sample);
    return ok;
}

static bool add_quantile(builder *build, const char *name, double share) {
    for (size_t row = 0; row < build->summary->rows; row++)
        if (!find_quantile(build, &build->study->groups.items[row], share,
                           &build->rows[row].quantile))
            return false;
    const sk_bounded *first = &build->rows->quantile;
    return add_figure(build, name, name, SK_CELL_MEASURED, &first->value) &&
           (!build->options->intervals ||
            add_interval(build, name, SK_CELL_MEASURED, &first->lo, &first->hi));
}

static bool add_quantiles(builder *build) {
    const sk_sample *shares = &build->options->quantiles;
    bool ok =
        !sk_study_is_censored(build->study, build->measure) || add_quantile(build, "median", 0.5);
    for (size_t i = 0; ok && i < shares->count; i++) {
        char name[1 + SK_NUMBER_SIZE] = "q";
        sk_number_format(round(shares->items[i] * 1e11) / 1e9, name + 1);
        ok = add_quantile(build, name, shares->items[i]);
    }
    return ok;
}

/* A paper needs these only if some episodes had no partner. */
static bool add_pair_counts(builder *build) {
    const sk_contrast *contrasts = build->options->comparison->contrasts;
    bool uneven = false;
    for (size_t row = 0; row < build->summary->rows; row++)
        uneven |= contrasts[row].unpaired > 0;
    sk_value *pairs = add_column(build, "pairs", uneven ? "pairs" : NULL, SK_CELL_EXACT);
    sk_value *unpaired = add_column(build, "unpaired", NULL, SK_CELL_EXACT);
    for (size_t row = 0; pairs && unpaired && row < build->summary->rows; row++) {
        pairs[row] = contrasts[row].baseline ? SK_EMPTY : number_cell((double)contrasts[row].pairs);
        unpaired[row] = number_cell((double)contrasts[row].unpaired);
    }
    return pairs && unpaired;
}

static bool is_restricted(const builder *build) {
    bool restricted = false;
    for (size_t row = 0; row < build->summary->rows; row++)
        restricted |= build->rows[row].difference.restricted;
    return restricted;
}

static bool add_differences(builder *build) {
    size_t shown = (size_t)(build->rows - build->all) / build->summary->rows;
    for (size_t row = 0; row < build->summary->rows; row++)
        build->rows[row].difference = build->options->comparison->contrasts[row].differences[shown];
    const sk_difference *first = &build->rows->difference;
    const char *heading = is_restricted(build) ? "restricted difference" : "difference";
    return add_figure(build, "diff", heading, SK_CELL_MEASURED, &first->estimate.mean) &&
           add_interval(build, "diff", SK_CELL_MEASURED, &first->estimate.lo,
                        &first->estimate.hi) &&
           add_figure(build, "p", "p (Holm)", SK_CELL_P_VALUE, &first->p) &&
           add_figure(build, "p_raw", NULL, SK_CELL_P_VALUE, &first->p_raw);
}

/* What a difference rests on, where that is not simply all the pairs' values. */
static bool add_footnotes(builder *build) {
    bool fewer = false, some = false;
    for (size_t row = 0; row < build->summary->rows; row++) {
        const sk_contrast *contrast = &build->options->comparison->contrasts[row];
        size_t used = build->rows[row].difference.pairs;
        build->rows[row].count = contrast->baseline ? NAN : (double)used;
        fewer |= used < contrast->pairs;
        some |= used > 0;
    }
    if (is_restricted(build))
        sk_note(
            "%s did not always come in time, so its differences are of restricted means (rmean)",
            build->study->measures.items[build->measure].name);
    const sk_difference *first = &build->rows->difference;
    return (!(fewer && some) ||
            add_figure(build, "pairs", "pairs used", SK_CELL_EXACT, &build->rows->count)) &&
           (!is_restricted(build) ||
            (add_figure(build, "horizon", "up to", SK_CELL_MEASURED, &first->horizon) &&
             add_figure(build, "rmean", "restricted mean", SK_CELL_MEASURED, &first->own) &&
             add_figure(build, "rmean_base", "baseline's", SK_CELL_MEASURED, &first->baseline)));
}

static bool add_ratios(builder *build) {
    const sk_bounded *first = &build->rows->difference.ratio;
    return add_figure(build, "ratio", "ratio", SK_CELL_RATIO, &first->value) &&
           add_interval(build, "ratio", SK_CELL_RATIO, &first->lo, &first->hi);
}

static bool for_each_measure(builder *build, bool (*add)(builder *)) {
    bool ok = true;
    for (size_t i = 0; ok && i < build->study->shown.count; i++) {
        build->measure = build->study->shown.items[i];
        build->rows = build->all + i * build->summary->rows;
        ok = add(build);
    }
    build->rows = NULL;
    return ok;
}

bool sk_summary_build(sk_summary *summary, const sk_study *study, const sk_summary_options *options,
                      sk_error *err) {
    builder build = {.summary = summary, .study = study, .options = options, .err = err};
    summary->rows = study->groups.count;
    /* Columns that only some summaries have come last, so that the others keep their places. */
    bool ok = SK_NEW(build.all, study->shown.count * summary->rows, err) && add_keys(&build) &&
              for_each_measure(&build, add_estimates) && for_each_measure(&build, add_quantiles) &&
              add_episode_counts(&build) && for_each_measure(&build, add_measure_counts);
    if (ok && options->comparison)
        ok = add_pair_counts(&build) && for_each_measure(&build, add_differences) &&
             for_each_measure(&build, add_footnotes) &&
             (!options->ratios || for_each_measure(&build, add_ratios));
    free(build.all);
    return ok;
}

void sk_summary_free(sk_summary *summary) {
    SK_VEC_FREE(&summary->columns);
    sk_arena_free(&summary->arena);
}
