#include "stats/compare.h"

#include "base/sort.h"
#include "stats/partners.h"

/* Orders pairs by their random numbers: map, seed and episode. */
static int compare_draws(const void *a, const void *b, void *context) {
    const sk_pair *first = a, *second = b;
    int keys[] = {SK_STUDY_MAP, *(const int *)context};
    int order = first->run == second->run
                    ? 0
                    : sk_keys_compare(first->run->keys, second->run->keys, keys, SK_COUNT(keys));
    return order ? order : SK_COMPARE(first->row[0], second->row[0]);
}

static bool same_map(const sk_pair *a, const sk_pair *b) {
    return sk_value_compare(a->run->keys[SK_STUDY_MAP], b->run->keys[SK_STUDY_MAP]) == 0;
}

/* Reduces sorted pairs to independent differences. Over several maps those are the maps' means.
 * On one map, pooled settings share each episode's random numbers, so they are averaged. */
static bool gather_differences(const sk_pairs *pairs, int seed, bool over_maps, int measure,
                               sk_sample *sample, sk_error *err) {
    sample->count = 0;
    if (!SK_RESERVE(sample, pairs->count, err))
        return false;
    size_t start = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const sk_pair *pair = &pairs->items[i];
        double difference = pair->row[1 + measure] - pair->partner[1 + measure];
        if (!isnan(difference))
            sample->items[sample->count++] = difference;
        bool ends = i + 1 == pairs->count ||
                    (over_maps ? !same_map(pair, pair + 1) : compare_draws(pair, pair + 1, &seed));
        if (ends && sample->count > start) {
            sample->items[start] = sk_sample_mean(sample->items + start, sample->count - start);
            sample->count = ++start;
        }
    }
    return true;
}

static bool contrast_group(sk_partners *partners, const sk_group *group, sk_contrast *contrast,
                           sk_error *err) {
    const sk_study *study = partners->study;
    int seed = sk_study_find_key(study, "seed");
    sk_pairs pairs = {0};
    sk_sample sample = {0};
    contrast->baseline = sk_partners_is_baseline(partners, &group->runs[0]);
    bool ok =
        contrast->baseline || sk_partners_pair(partners, group, &pairs, &contrast->unpaired, err);
    ok = ok && sk_sort(pairs.items, pairs.count, sizeof *pairs.items, compare_draws, &seed, err);
    contrast->pairs = pairs.count;
    for (size_t i = 0; ok && i < study->shown.count; i++) {
        sk_difference *difference = &contrast->differences[i];
        ok = gather_differences(&pairs, seed, group->maps > 1, study->shown.items[i], &sample,
                                err) &&
             sk_permutation_test(sample.items, sample.count, &difference->p_raw, err);
        difference->estimate = sk_sample_estimate(sample.items, sample.count);
    }
    SK_VEC_FREE(&pairs);
    SK_VEC_FREE(&sample);
    return ok;
}

static void count_unmatched_baselines(sk_comparison *comparison, const sk_partners *partners) {
    const sk_study *study = partners->study;
    for (size_t g = 0; g < study->groups.count; g++) {
        const sk_group *group = &study->groups.items[g];
        for (size_t i = 0; comparison->contrasts[g].baseline && i < group->run_count; i++)
            if (!partners->met_by[&group->runs[i] - study->runs.items])
                comparison->contrasts[g].unpaired += group->runs[i].count;
    }
}

static bool correct_p_values(sk_comparison *comparison, const sk_study *study, sk_error *err) {
    double *p_values;
    if (!SK_ARENA_NEW(&comparison->arena, p_values, study->groups.count))
        return sk_fail_memory(err);
    for (size_t measure = 0; measure < study->shown.count; measure++) {
        for (size_t g = 0; g < study->groups.count; g++)
            p_values[g] = comparison->contrasts[g].differences[measure].p_raw;
        if (!sk_holm_correct(p_values, study->groups.count, err))
            return false;
        for (size_t g = 0; g < study->groups.count; g++)
            comparison->contrasts[g].differences[measure].p = p_values[g];
    }
    return true;
}

bool sk_comparison_build(sk_comparison *comparison, const sk_study *study, const char *baseline,
                         sk_error *err) {
    sk_arena *arena = &comparison->arena;
    if (!SK_ARENA_NEW(arena, comparison->contrasts, study->groups.count))
        return sk_fail_memory(err);
    sk_partners partners = {0};
    bool ok = sk_partners_build(&partners, study, baseline, arena, err);
    for (size_t g = 0; ok && g < study->groups.count; g++) {
        sk_contrast *contrast = &comparison->contrasts[g];
        SK_ARENA_NEW(arena, contrast->differences, study->shown.count);
        ok = sk_arena_ok(arena, err) &&
             contrast_group(&partners, &study->groups.items[g], contrast, err);
    }
    if (ok)
        count_unmatched_baselines(comparison, &partners);
    comparison->confounded = partners.confounded;
    sk_partners_free(&partners);
    return ok && correct_p_values(comparison, study, err);
}

void sk_comparison_free(sk_comparison *comparison) {
    sk_arena_free(&comparison->arena);
}
