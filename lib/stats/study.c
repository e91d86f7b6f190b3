/* Choosing a study's keys and measures, and dealing its runs into groups. */
#include "stats/internal.h"

#include "base/sort.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

int sk_study_find_key(const sk_study *study, const char *name) {
    for (size_t i = 0; i < study->keys.count; i++)
        if (strcmp(study->keys.items[i].name, name) == 0)
            return (int)i;
    return -1;
}

int sk_study_find_measure(const sk_study *study, const char *name) {
    for (size_t i = 0; i < study->measures.count; i++)
        if (strcmp(study->measures.items[i].name, name) == 0)
            return (int)i;
    return -1;
}

/* A length such as "20%" sorts as its number. */
static sk_value sorts_as(sk_value value) {
    double number;
    const char *end = value.text ? sk_number_scan(value.text, &number) : NULL;
    return end && (!*end || !strcmp(end, "%")) ? (sk_value){NULL, number} : value;
}

int sk_key_compare(sk_value a, sk_value b) {
    int plain = sk_value_compare(a, b);
    int numeric = plain ? sk_value_compare(sorts_as(a), sorts_as(b)) : 0;
    return numeric ? numeric : plain;
}

int sk_keys_compare(const sk_value *a, const sk_value *b, const int *keys, size_t count) {
    int order = 0;
    for (size_t i = 0; order == 0 && i < count; i++)
        order = sk_key_compare(a[keys[i]], b[keys[i]]);
    return order;
}

const char *sk_key_text(sk_value value, char buffer[SK_NUMBER_SIZE]) {
    if (value.text || isnan(value.number))
        return value.text ? value.text : "";
    sk_number_format(value.number, buffer);
    return buffer;
}

static bool varies(const sk_study *study, int key) {
    for (size_t i = 1; i < study->runs.count; i++)
        if (sk_value_compare(study->runs.items[0].keys[key], study->runs.items[i].keys[key]))
            return true;
    return false;
}

static bool split_names(sk_study *study, const char *list, sk_names *names, sk_error *err) {
    char *copy = sk_arena_strdup(&study->arena, list ? list : ""), *rest;
    if (!copy)
        return sk_fail_memory(err);
    for (char *dash = copy; (dash = strchr(dash, '-'));)
        *dash = '_';
    for (char *name = strtok_r(copy, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest))
        if (!SK_PUSH(names, err, name))
            return false;
    return true;
}

/* Pushes a place unless the list has it. */
#define PUSH_ONCE(list, err, place) \
    (sk_has_place((list)->items, (list)->count, place) || SK_PUSH(list, err, place))

bool sk_has_place(const int *places, size_t count, int place) {
    for (size_t i = 0; i < count; i++)
        if (places[i] == place)
            return true;
    return false;
}

static bool choose_measures(sk_study *study, const sk_names *names, sk_error *err) {
    for (size_t i = 0; i < names->count; i++) {
        int measure = sk_study_find_measure(study, names->items[i]);
        if (measure < 0) {
            sk_text known = {0};
            for (size_t k = 0; k < study->measures.count; k++)
                sk_text_printf(&known, "%s%s", k ? ", " : "", study->measures.items[k].name);
            sk_error_set(err, SK_BAD_USAGE, "no measure \"%s\": choose among %s", names->items[i],
                         sk_text_string(&known));
            sk_text_free(&known);
            return false;
        }
        if (!PUSH_ONCE(&study->shown, err, measure))
            return false;
    }
    for (size_t i = 0; names->count == 0 && i < study->measures.count; i++)
        if (!study->measures.items[i].unused && !SK_PUSH(&study->shown, err, (int)i))
            return false;
    return true;
}

static bool require_key(const sk_study *study, const char *name, int *key, sk_error *err) {
    *key = sk_study_find_key(study, name);
    if (*key >= 0)
        return true;
    sk_text varying = {0};
    for (size_t i = 1; i < study->keys.count; i++)
        if (study->keys.items[i].kind != SK_KEY_ORIGIN && varies(study, (int)i))
            sk_text_printf(&varying, ", %s", study->keys.items[i].name);
    sk_error_set(
        err, SK_BAD_USAGE,
        "no setting \"%s\": name a setting of simulate or a flag in variant, such as map%s", name,
        varying.length ? sk_text_string(&varying) : ", search");
    sk_text_free(&varying);
    return false;
}

static bool choose_varying_keys(sk_study *study, bool pool, sk_error *err) {
    if (!SK_PUSH(&study->by, err, SK_STUDY_MAP))
        return false;
    for (size_t i = 0; i < study->keys.count; i++)
        if (study->keys.items[i].kind == SK_KEY_SETTING && varies(study, (int)i) &&
            !SK_PUSH(&study->by, err, (int)i))
            return false;
    int variant = sk_study_find_key(study, "variant");
    return pool || !varies(study, variant) || SK_PUSH(&study->by, err, variant);
}

typedef struct {
    const int *keys;
    size_t count;
} key_list;

static int compare_runs(const void *a, const void *b, void *context) {
    const key_list *list = context;
    const sk_study_run *first = a, *second = b;
    int order = sk_keys_compare(first->keys, second->keys, list->keys, list->count);
    return order ? order : SK_COMPARE(first->first, second->first);
}

bool sk_study_sort_runs(sk_study *study, const int *keys, size_t count, sk_error *err) {
    return sk_sort(study->runs.items, study->runs.count, sizeof *study->runs.items, compare_runs,
                   &(key_list){keys, count}, err);
}

static bool deal_runs(sk_study *study, sk_error *err) {
    sk_study_run *runs = study->runs.items;
    if (!sk_study_sort_runs(study, study->by.items, study->by.count, err))
        return false;
    study->groups.count = 0;
    for (size_t i = 0; i < study->runs.count; i++) {
        bool starts = i == 0 || sk_keys_compare(runs[i - 1].keys, runs[i].keys, study->by.items,
                                                study->by.count);
        if (starts && !SK_PUSH(&study->groups, err, (sk_group){.runs = &runs[i]}))
            return false;
        sk_group *group = &study->groups.items[study->groups.count - 1];
        group->run_count++;
        group->episodes += runs[i].count;
        group->maps += starts || !sk_runs_agree(&runs[i - 1], &runs[i], SK_STUDY_MAP);
    }
    return true;
}

/* A run that shares its group and map with the run before it, but not this key; or NULL. */
static const sk_study_run *find_mixture(const sk_study *study, int key) {
    for (size_t i = 0; i < study->groups.count; i++) {
        const sk_group *group = &study->groups.items[i];
        for (const sk_study_run *run = group->runs + 1; run < group->runs + group->run_count; run++)
            if (sk_runs_agree(run - 1, run, SK_STUDY_MAP) && !sk_runs_agree(run - 1, run, key))
                return run;
    }
    return NULL;
}

/* Without --by nothing is pooled, even runs that only a hash tells apart. */
static bool split_mixtures(sk_study *study, const char *name, sk_error *err) {
    int key = sk_study_find_key(study, name);
    return !find_mixture(study, key) || (SK_PUSH(&study->by, err, key) && deal_runs(study, err));
}

static bool refuse_mixed_inputs(const sk_study *study, sk_error *err) {
    const sk_study_run *run = find_mixture(study, sk_study_find_key(study, "inputs"));
    if (!run)
        return true;
    const char *map = run->keys[SK_STUDY_MAP].text;
    int variant = sk_study_find_key(study, "variant");
    if (sk_runs_agree(run - 1, run, variant))
        return sk_fail(err,
                       "%s: episodes were played on different inputs (the level or a table was "
                       "changed): add inputs to --by, or mix them with --pool",
                       map);
    const char *one = run[-1].keys[variant].text, *other = run->keys[variant].text;
    return sk_fail(err,
                   "%s: episodes were played on different inputs (%s, and %s): add variant to "
                   "--by, or mix them with --pool",
                   map, one ? one : "the defaults", other ? other : "the defaults");
}

/* Where a strategy has several revisions, and the user did not name their column, each becomes a
 * strategy of its own, such as planner@2, and strategies are not pooled. */
static bool part_revisions(sk_study *study, int revision, sk_error *err) {
    sk_study_run *runs = study->runs.items;
    for (size_t i = 0; i < study->runs.count; i++)
        if (sk_value_is_empty(runs[i].keys[revision]))
            runs[i].keys[revision].number = 1;
    if (sk_has_place(study->by.items, study->by.count, revision) || !varies(study, revision))
        return true;
    int strategy = sk_study_find_key(study, study->keys.items[revision].revises);
    if (!sk_study_sort_runs(study, (int[]){strategy, revision}, 2, err))
        return false;
    for (size_t start = 0, end = 0; start < study->runs.count; start = end) {
        while (end < study->runs.count && sk_runs_agree(&runs[start], &runs[end], strategy))
            end++;
        bool several = !sk_runs_agree(&runs[start], &runs[end - 1], revision);
        for (sk_study_run *run = runs + start; several && run < runs + end; run++) {
            const char *name = run->keys[strategy].text;
            size_t size = strlen(name) + 1 + SK_NUMBER_SIZE;
            char *longer = sk_arena_alloc(&study->arena, size, 1);
            if (!longer)
                return sk_fail_memory(err);
            snprintf(longer, size, "%s@%.0f", name, run->keys[revision].number);
            run->keys[strategy].text = longer;
        }
        if (several && !PUSH_ONCE(&study->by, err, strategy))
            return false;
    }
    return true;
}

/* `names` holds those of --by, and then the compared one. */
static bool group_runs(sk_study *study, const sk_study_options *options, const sk_names *names,
                       sk_error *err) {
    if (!options->by && !choose_varying_keys(study, options->pool, err))
        return false;
    for (size_t i = 0; i < names->count; i++) {
        int key;
        if (!require_key(study, names->items[i], &key, err) || !PUSH_ONCE(&study->by, err, key))
            return false;
        study->compared = options->compare ? key : -1;
    }
    for (size_t key = 0; key < study->keys.count; key++)
        if (study->keys.items[key].revises && !part_revisions(study, (int)key, err))
            return false;
    if (!deal_runs(study, err))
        return false;
    if (options->pool)
        return true;
    if (options->by)
        return refuse_mixed_inputs(study, err);
    return split_mixtures(study, "inputs", err) && split_mixtures(study, "run", err);
}

static bool add_compared_name(sk_study *study, const char *compare, sk_names *names,
                              sk_error *err) {
    char *name = sk_arena_strdup(&study->arena, compare);
    if (!name)
        return sk_fail_memory(err);
    name[strcspn(name, "=")] = '\0';
    size_t before = names->count;
    if (!split_names(study, name, names, err))
        return false;
    return (strchr(compare, '=') && names->count == before + 1) ||
           sk_fail_usage(err, "--compare is \"%s\", not SETTING=VALUE such as search=propagate",
                         compare);
}

bool sk_study_build(sk_study *study, sk_dataset *dataset, const sk_study_options *options,
                    sk_error *err) {
    sk_names keys = {0}, measures = {0};
    study->compared = -1;
    bool ok = split_names(study, options->by, &keys, err) &&
              (!options->compare || add_compared_name(study, options->compare, &keys, err)) &&
              split_names(study, options->measures, &measures, err) &&
              sk_study_read(study, dataset, &keys, &measures, err) &&
              sk_study_expand_variants(study, err) && choose_measures(study, &measures, err) &&
              group_runs(study, options, &keys, err) &&
              sk_study_caution(study, options->pool, err) && deal_runs(study, err);
    for (size_t i = 0; ok && i < study->groups.count; i++)
        ok = sk_group_find_units(study, &study->groups.items[i], err);
    SK_VEC_FREE(&keys);
    SK_VEC_FREE(&measures);
    return ok;
}

void sk_study_free(sk_study *study) {
    SK_VEC_FREE(&study->keys);
    SK_VEC_FREE(&study->measures);
    SK_VEC_FREE(&study->shown);
    SK_VEC_FREE(&study->by);
    SK_VEC_FREE(&study->groups);
    SK_VEC_FREE(&study->runs);
    SK_VEC_FREE(&study->rows);
    sk_arena_free(&study->arena);
}
