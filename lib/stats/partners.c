#include "stats/partners.h"

#include "base/sort.h"
#include "base/text.h"

#include <string.h>

static sk_value compared_value(const sk_study *study, size_t run) {
    return study->runs.items[run].keys[study->compared];
}

bool sk_partners_is_baseline(const sk_partners *partners, const sk_study_run *run) {
    return sk_value_compare(run->keys[partners->study->compared], partners->baseline) == 0;
}

static bool is_spelled(sk_value value, const char *text) {
    double number;
    if (value.text)
        return strcmp(value.text, text) == 0;
    if (sk_value_is_empty(value))
        return !*text || strcmp(text, "default") == 0;
    return sk_number_parse(text, &number) && number == value.number;
}

static int compare_by_value(const void *a, const void *b, void *context) {
    return sk_key_compare(compared_value(context, *(const size_t *)a),
                          compared_value(context, *(const size_t *)b));
}

/* `order` has the runs by their compared values. */
static bool find_baseline(sk_partners *partners, const size_t *order, const char *text,
                          sk_error *err) {
    const sk_study *study = partners->study;
    const sk_study_key *key = &study->keys.items[study->compared];
    char usual[SK_NUMBER_SIZE];
    const char *spelling = text;
    if (key->kind == SK_KEY_FLAG && (!*text || strcmp(text, "default") == 0))
        spelling = sk_key_text(sk_flag_default(key->name), usual);
    sk_text values = {0};
    bool found = false;
    size_t distinct = 0;
    for (size_t i = 0; i < study->runs.count; i++) {
        sk_value value = compared_value(study, order[i]);
        if (i > 0 && sk_value_compare(value, compared_value(study, order[i - 1])) == 0)
            continue;
        char buffer[SK_NUMBER_SIZE];
        sk_text_printf(&values, "%s%s", distinct++ ? ", " : "",
                       sk_value_is_empty(value) ? "default" : sk_key_text(value, buffer));
        if (!found && is_spelled(value, spelling)) {
            partners->baseline = value;
            found = true;
        }
    }
    if (!found)
        sk_error_set(err, SK_FAILED, "no episode has %s=%s: compare with one of %s", key->name,
                     text, sk_text_string(&values));
    else if (distinct == 1)
        sk_error_set(err, SK_FAILED,
                     "every episode has %s=%s: simulate another value to compare with it",
                     key->name, text);
    sk_text_free(&values);
    return found && distinct > 1;
}

static bool choose_keys(sk_partners *partners, sk_error *err) {
    const sk_study *study = partners->study;
    bool by_origin = study->keys.items[study->compared].kind == SK_KEY_ORIGIN;
    for (size_t key = 0; key < study->keys.count; key++) {
        sk_key_kind kind = study->keys.items[key].kind;
        const char *revises = study->keys.items[key].revises;
        bool free_to_differ = (int)key == study->compared || kind == SK_KEY_ORIGIN ||
                              (revises && sk_study_find_key(study, revises) == study->compared) ||
                              (kind == SK_KEY_FLAG && by_origin);
        if (!free_to_differ && !SK_PUSH(&partners->keys, err, (int)key))
            return false;
    }
    return true;
}

static int compare_by_keys(const void *a, const void *b, void *context) {
    const sk_partners *partners = context;
    const sk_study_run *runs = partners->study->runs.items;
    return sk_keys_compare(runs[*(const size_t *)a].keys, runs[*(const size_t *)b].keys,
                           partners->keys.items, partners->keys.count);
}

static size_t count_with(const sk_study *study, const size_t *runs, size_t count, int key,
                         sk_value value) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += sk_value_compare(study->runs.items[runs[i]].keys[key], value) == 0;
    return found;
}

/* An arm is the runs with one compared value. Where the baseline has a single value of some key and
 * the arm never has it (a label that stands for more guards, the command of an outside agent),
 * the two belong together, and partners are sought with the baseline's value. */
static void excuse_confounded_keys(sk_partners *partners, const size_t *arm, size_t count) {
    const sk_study *study = partners->study;
    const size_t *baselines = partners->baselines.items;
    int seed = sk_study_find_key(study, "seed");
    for (size_t k = 0; k < partners->keys.count; k++) {
        int key = partners->keys.items[k];
        sk_value value = study->runs.items[baselines[0]].keys[key];
        if (key == SK_STUDY_MAP || key == seed || count_with(study, arm, count, key, value) > 0 ||
            count_with(study, baselines, partners->baselines.count, key, value) <
                partners->baselines.count)
            continue;
        partners->confounded[key] = true;
        for (size_t i = 0; i < count; i++)
            partners->wanted[arm[i]][key] = value;
    }
}

static bool index_runs(sk_partners *partners, const size_t *order, sk_arena *arena, sk_error *err) {
    const sk_study *study = partners->study;
    size_t count = study->runs.count;
    for (size_t i = 0; i < count; i++) {
        const sk_study_run *run = &study->runs.items[i];
        if (sk_partners_is_baseline(partners, run) && !SK_PUSH(&partners->baselines, err, i))
            return false;
        if (!SK_ARENA_NEW(arena, partners->wanted[i], study->keys.count))
            return sk_fail_memory(err);
        memcpy(partners->wanted[i], run->keys, study->keys.count * sizeof *run->keys);
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_by_value(&order[start], &order[end], (void *)study) == 0)
            end++;
        excuse_confounded_keys(partners, order + start, end - start);
    }
    return sk_sort(partners->baselines.items, partners->baselines.count, sizeof(size_t),
                   compare_by_keys, partners, err);
}

static size_t episode_index(const sk_study *study, const double *row) {
    return (size_t)(row - study->rows.items) / (1 + study->measures.count);
}

bool sk_partners_build(sk_partners *partners, const sk_study *study, const char *baseline,
                       sk_arena *arena, sk_error *err) {
    partners->study = study;
    size_t *order;
    SK_ARENA_NEW(arena, order, study->runs.count);
    SK_ARENA_NEW(arena, partners->wanted, study->runs.count);
    SK_ARENA_NEW(arena, partners->met_by, study->runs.count);
    SK_ARENA_NEW(arena, partners->paired_by,
                 episode_index(study, study->rows.items + study->rows.count));
    SK_ARENA_NEW(arena, partners->confounded, study->keys.count);
    if (!sk_arena_ok(arena, err))
        return false;
    for (size_t i = 0; i < study->runs.count; i++)
        order[i] = i;
    return sk_sort(order, study->runs.count, sizeof *order, compare_by_value, (void *)study, err) &&
           find_baseline(partners, order, baseline, err) && choose_keys(partners, err) &&
           index_runs(partners, order, arena, err);
}

void sk_partners_free(sk_partners *partners) {
    SK_VEC_FREE(&partners->keys);
    SK_VEC_FREE(&partners->baselines);
}

static const sk_study_run *baseline_run(const sk_partners *partners, size_t place) {
    return &partners->study->runs.items[partners->baselines.items[place]];
}

/* The first baseline run whose keys are not below `wanted`, or with `past`, are above it. */
static size_t search_baselines(const sk_partners *partners, const sk_value *wanted, bool past) {
    size_t low = 0, high = partners->baselines.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = sk_keys_compare(baseline_run(partners, middle)->keys, wanted,
                                    partners->keys.items, partners->keys.count);
        if (order < 0 || (past && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const double *find_episode(const sk_study *study, const sk_study_run *run, double number) {
    size_t low = 0, high = run->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const double *row = sk_study_row(study, run, middle);
        if (row[0] == number)
            return row;
        if (row[0] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

typedef SK_VEC(size_t) run_list;

/* If the baseline was played on several versions of the level, it is the run's own that counts. */
static bool find_candidates(const sk_partners *partners, const sk_study_run *run,
                            run_list *candidates, sk_error *err) {
    const sk_study *study = partners->study;
    const sk_value *wanted = partners->wanted[run - study->runs.items];
    size_t first = search_baselines(partners, wanted, false);
    size_t end = search_baselines(partners, wanted, true);
    int inputs = sk_study_find_key(study, "inputs");
    size_t alike = count_with(study, partners->baselines.items + first, end - first, inputs,
                              run->keys[inputs]);
    for (size_t place = first; place < end; place++) {
        const sk_study_run *other = baseline_run(partners, place);
        if ((alike == 0 || sk_value_compare(other->keys[inputs], run->keys[inputs]) == 0) &&
            !SK_PUSH(candidates, err, partners->baselines.items[place]))
            return false;
    }
    return true;
}

/* NULL also if there are two, since choosing either would be a guess. */
static const double *find_partner(const sk_study *study, const run_list *candidates,
                                  double number) {
    const double *partner = NULL;
    for (size_t i = 0; i < candidates->count; i++) {
        const double *row = find_episode(study, &study->runs.items[candidates->items[i]], number);
        if (row && partner)
            return NULL;
        partner = row ? row : partner;
    }
    return partner;
}

static bool mark(const sk_group **marked_by, const sk_group *group) {
    bool fresh = *marked_by != group;
    *marked_by = group;
    return fresh;
}

bool sk_partners_pair(sk_partners *partners, const sk_group *group, sk_pairs *pairs,
                      size_t *unpaired, sk_error *err) {
    const sk_study *study = partners->study;
    run_list candidates = {0};
    bool ok = true;
    *unpaired = group->episodes;
    for (const sk_study_run *run = group->runs; ok && run < group->runs + group->run_count; run++) {
        candidates.count = 0;
        ok = find_candidates(partners, run, &candidates, err);
        for (size_t i = 0; i < candidates.count; i++)
            if (mark(&partners->met_by[candidates.items[i]], group))
                *unpaired += study->runs.items[candidates.items[i]].count;
        for (size_t i = 0; ok && i < run->count; i++) {
            const double *row = sk_study_row(study, run, i);
            const double *partner = find_partner(study, &candidates, row[0]);
            if (!partner)
                continue;
            *unpaired -= 1 + mark(&partners->paired_by[episode_index(study, partner)], group);
            ok = SK_PUSH(pairs, err, (sk_pair){run, row, partner});
        }
    }
    SK_VEC_FREE(&candidates);
    return ok;
}
