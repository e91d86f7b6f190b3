/* --chart: turns a study's groups into a chart's panels, columns and series. */
#include "draw/request.h"

#include "base/sort.h"
#include "draw/chart.h"

#include <string.h>

/* A chart with more than this many groups or panels could not be read. */
enum { MOST_GROUPS = 5000, MOST_PANELS = 200 };

typedef SK_VEC(int) key_list;

typedef struct {
    const sk_study *study;
    int measure;
    sk_chart_kind kind;
    key_list varying;                /* those of the study's `by` that have several values */
    key_list roles[SK_FACTOR_COUNT]; /* the same, by what shows them */
    sk_chart chart;
    sk_text title, note;
    sk_arena arena;
} charting;

static void charting_free(charting *work) {
    for (size_t i = 0; i < work->chart.values.count; i++)
        sk_survival_free(&work->chart.values.items[i].curve);
    SK_VEC_FREE(&work->chart.values);
    for (int role = 0; role < SK_FACTOR_COUNT; role++) {
        SK_VEC_FREE(&work->chart.factors[role].labels);
        SK_VEC_FREE(&work->roles[role]);
    }
    SK_VEC_FREE(&work->varying);
    sk_text_free(&work->title);
    sk_text_free(&work->note);
    sk_arena_free(&work->arena);
}

static sk_value key_of(const charting *work, size_t group, int key) {
    return sk_group_key(&work->study->groups.items[group], key);
}

static bool is_map(const charting *work, int key) {
    return work->study->keys.items[key].kind == SK_KEY_MAP;
}

static bool is_numeric(const charting *work, int key) {
    for (size_t group = 0; group < work->study->groups.count; group++) {
        double number;
        const char *text = key_of(work, group, key).text;
        const char *end = text ? sk_number_scan(text, &number) : "";
        if (!end || (*end && strcmp(end, "%") != 0))
            return false;
    }
    return true;
}

/* Keys with one value go in the note, unless a grid needs them for its sides. */
static bool find_varying(charting *work, bool keep_settings, sk_error *err) {
    for (size_t i = 0; i < work->study->by.count; i++) {
        int key = work->study->by.items[i];
        bool varies = keep_settings && !is_map(work, key);
        for (size_t group = 1; group < work->study->groups.count; group++)
            varies |= sk_key_compare(key_of(work, 0, key), key_of(work, group, key)) != 0;
        char buffer[SK_NUMBER_SIZE];
        const char *value = sk_key_text(key_of(work, 0, key), buffer);
        if (varies && !SK_PUSH(&work->varying, err, key))
            return false;
        if (!varies && *value)
            sk_text_printf(&work->note, "%s %s; ", work->study->keys.items[key].name, value);
    }
    return true;
}

static sk_chart_kind suggest_kind(const charting *work) {
    if (sk_study_is_censored(work->study, work->measure))
        return SK_CHART_SURVIVAL;
    size_t settings = 0, numeric = 0;
    for (size_t i = 0; i < work->varying.count; i++) {
        int key = work->varying.items[i];
        settings += !is_map(work, key);
        numeric += !is_map(work, key) && is_numeric(work, key);
    }
    return settings == 2 && numeric == 2 ? SK_CHART_GRID : SK_CHART_BARS;
}

/* Keys take the x axis and then the colours, and the rest make panels. Grids and curves give each
 * map a panel, if they have settings enough without it. */
static bool assign_roles(charting *work, sk_error *err) {
    sk_factor_role next = work->kind == SK_CHART_SURVIVAL ? SK_BY_SERIES : SK_BY_COLUMN;
    bool maps_apart = work->kind != SK_CHART_BARS && work->varying.count > SK_FACTOR_COUNT - next;
    if (work->kind == SK_CHART_GRID && work->varying.count < 2)
        return sk_fail(err, "a grid needs two settings: sweep them in simulate, and name them as "
                            "in --by guards,sight");
    for (size_t i = 0; i < work->varying.count; i++) {
        int key = work->varying.items[i];
        bool panel = next == SK_FACTOR_COUNT || (maps_apart && is_map(work, key));
        key_list *keys = &work->roles[panel ? SK_BY_PANEL : next++];
        if (!SK_PUSH(keys, err, key))
            return false;
    }
    return true;
}

typedef struct {
    const charting *work;
    const key_list *keys;
} group_order;

static int compare_groups(const void *left, const void *right, void *context) {
    const group_order *order = context;
    int sign = 0;
    for (size_t i = 0; i < order->keys->count && sign == 0; i++)
        sign = sk_key_compare(key_of(order->work, *(const size_t *)left, order->keys->items[i]),
                              key_of(order->work, *(const size_t *)right, order->keys->items[i]));
    return sign;
}

static bool add_label(charting *work, sk_factor_role role, size_t group, sk_error *err) {
    sk_text label = {0};
    for (size_t i = 0; i < work->roles[role].count; i++) {
        int key = work->roles[role].items[i];
        char buffer[SK_NUMBER_SIZE];
        const char *value = sk_key_text(key_of(work, group, key), buffer);
        sk_text_add(&label, i > 0 ? ", " : "");
        if (role == SK_BY_PANEL && !is_map(work, key))
            sk_text_printf(&label, "%s ", work->study->keys.items[key].name);
        sk_text_add(&label, *value ? value : "(default)");
    }
    const char *kept = sk_arena_strdup(&work->arena, sk_text_string(&label));
    bool ok = sk_text_ok(&label, err) && sk_arena_ok(&work->arena, err) &&
              SK_PUSH(&work->chart.factors[role].labels, err, kept);
    sk_text_free(&label);
    return ok;
}

static bool build_factor(charting *work, sk_factor_role role, sk_error *err) {
    sk_factor *factor = &work->chart.factors[role];
    group_order order = {work, &work->roles[role]};
    size_t *groups, count = work->study->groups.count;
    if (!SK_ARENA_NEW(&work->arena, groups, count))
        return sk_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        groups[i] = i;
    if (!sk_sort(groups, count, sizeof *groups, compare_groups, &order, err))
        return false;
    factor->name = order.keys->count ? work->study->keys.items[order.keys->items[0]].name : NULL;
    for (size_t i = 0; i < count; i++) {
        bool fresh = i == 0 || compare_groups(&groups[i - 1], &groups[i], &order) != 0;
        if (fresh && !add_label(work, role, groups[i], err))
            return false;
        work->chart.values.items[groups[i]].level[role] = factor->labels.count - 1;
    }
    return true;
}

static bool measure_groups(charting *work, sk_error *err) {
    const sk_study *study = work->study;
    for (size_t i = 0; i < study->groups.count; i++) {
        if (!SK_PUSH(&work->chart.values, err, (sk_chart_value){0}))
            return false;
        sk_chart_value *value = &work->chart.values.items[i];
        const sk_group *group = &study->groups.items[i];
        if (!(work->kind == SK_CHART_SURVIVAL
                  ? sk_group_survival(study, group, work->measure, &value->curve, err)
                  : sk_group_estimate(group, work->measure, &value->estimate, err)))
            return false;
    }
    return true;
}

/* Says what the chart is made of, as a caption would. */
static void finish_note(charting *work) {
    const sk_study *study = work->study;
    bool pooled = false, survival = work->kind == SK_CHART_SURVIVAL;
    size_t least = SIZE_MAX, most = 0;
    for (size_t i = 0; i < study->groups.count; i++) {
        const sk_group *group = &study->groups.items[i];
        size_t count = survival ? (group->maps > 1 ? group->episodes : group->units)
                                : work->chart.values.items[i].estimate.n;
        pooled |= group->maps > 1;
        least = SK_MIN(least, count);
        most = SK_MAX(most, count);
    }
    sk_text_printf(&work->note, "%s: %s over %zu", study->measures.items[work->measure].name,
                   survival ? "Kaplan–Meier estimates" : "means and 95% intervals", least);
    if (most > least)
        sk_text_printf(&work->note, " to %zu", most);
    sk_text_add(&work->note, pooled && !survival ? " maps' means" : " episodes");
    if (survival)
        sk_text_add(&work->note, "; a ring marks where time ran out");
    else if (sk_study_is_censored(study, work->measure))
        sk_text_add(&work->note, "; episodes that ran out of time make these means too low");
    work->chart.note = sk_text_string(&work->note);
}

static bool build_chart(const sk_draw_request *asked, charting *work, sk_error *err) {
    if (work->study->shown.count != 1)
        return sk_fail_usage(err, "--chart takes one measure");
    if (work->study->groups.count > MOST_GROUPS)
        return sk_fail(err,
                       "%zu groups are too many for a chart, which takes %d: pool some with --by",
                       work->study->groups.count, MOST_GROUPS);
    work->measure = work->study->shown.items[0];
    if (!find_varying(work, asked->kind == SK_CHART_GRID, err))
        return false;
    work->kind = asked->kind >= 0 ? (sk_chart_kind)asked->kind : suggest_kind(work);
    if (work->kind == SK_CHART_SURVIVAL && !sk_study_is_censored(work->study, work->measure))
        return sk_fail_usage(
            err,
            "survival curves are for times that may not come, such as end_time and first_sight");
    if (!assign_roles(work, err) || !measure_groups(work, err))
        return false;
    for (int role = 0; role < SK_FACTOR_COUNT; role++)
        if (!build_factor(work, role, err))
            return false;
    if (work->chart.factors[SK_BY_PANEL].labels.count > MOST_PANELS)
        return sk_fail(err,
                       "%zu panels are too many for a chart, which takes %d: pool some with --by",
                       work->chart.factors[SK_BY_PANEL].labels.count, MOST_PANELS);
    const sk_study_measure *measure = &work->study->measures.items[work->measure];
    if (work->kind == SK_CHART_SURVIVAL)
        sk_text_printf(&work->title, "%s, %% of episodes", measure->waiting);
    else
        sk_text_add(&work->title, measure->title);
    work->chart.measure = sk_text_string(&work->title);
    finish_note(work);
    return sk_text_ok(&work->title, err) && sk_text_ok(&work->note, err);
}

bool sk_draw_chart(const sk_draw_request *asked, const sk_study *study, sk_text *out,
                   sk_error *err) {
    static void (*const kinds[])(sk_picture *, const sk_chart *,
                                 const sk_layout *) = {[SK_CHART_BARS] = sk_chart_bars,
                                                       [SK_CHART_GRID] = sk_chart_grid,
                                                       [SK_CHART_SURVIVAL] = sk_chart_survival};
    charting work = {.study = study};
    sk_picture picture = {0};
    bool ok = build_chart(asked, &work, err);
    if (ok) {
        kinds[work.kind](&picture, &work.chart, &asked->layout);
        ok = sk_picture_encode(asked, &picture, out, err);
    }
    sk_picture_free(&picture);
    charting_free(&work);
    return ok;
}
