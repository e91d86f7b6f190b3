#include "stats/compare.h"

#include "base/report.h"
#include "stats/partners.h"

#include <stdio.h>

enum { OWN, BASELINE, SIDES };

/* One group's pairs. Each array has a place for each pair. */
typedef struct {
    const sk_study *study;
    size_t count;
    bool over_maps;
    sk_member *members[SIDES];
    sk_lifetime *lifetimes[SIDES];
    double *values[SIDES], *differences;
} paired;

/* Where the map of the lifetime at `start` ends, among the first `count`. */
static size_t map_end(const paired *work, size_t start, size_t count) {
    const sk_member *members = work->members[OWN];
    const sk_lifetime *lifetimes = work->lifetimes[OWN];
    size_t end = work->over_maps ? start + 1 : count;
    while (end < count &&
           members[lifetimes[end].index].unit == members[lifetimes[start].index].unit)
        end++;
    return end;
}

/* Replaces a censored measure's values by those of restricted means, so that no pair is dropped
 * for a time that never came. The horizon is as far as both sides' curves go on every map. */
static bool restrict_times(paired *work, int measure, sk_difference *result, sk_error *err) {
    sk_lifetime **lifetimes = work->lifetimes;
    for (int side = 0; side < SIDES; side++)
        sk_units_lifetimes(work->study, work->members[side], work->count, measure, lifetimes[side]);
    size_t count = 0;
    for (size_t i = 0; i < work->count; i++) {
        lifetimes[OWN][count] = lifetimes[OWN][i];
        lifetimes[BASELINE][count] = lifetimes[BASELINE][i];
        count += !isnan(lifetimes[OWN][i].time + lifetimes[BASELINE][i].time);
    }
    double horizon = INFINITY;
    for (size_t start = 0, end; start < count; start = end) {
        end = map_end(work, start, count);
        for (int side = 0; side < SIDES; side++)
            horizon = fmin(horizon, sk_survival_known_until(lifetimes[side] + start, end - start));
    }
    for (size_t start = 0, end; start < count; start = end) {
        end = map_end(work, start, count);
        for (int side = 0; side < SIDES; side++)
            if (!sk_survival_restrict(lifetimes[side] + start, end - start, horizon,
                                      work->values[side], err))
                return false;
    }
    for (int side = 0; side < SIDES; side++)
        for (const sk_lifetime *each = lifetimes[side]; each < lifetimes[side] + count; each++)
            result->restricted |= work->values[side][each->index] !=
                                  work->members[side][each->index].row[1 + measure];
    result->horizon = isfinite(horizon) ? horizon : NAN;
    return true;
}

static bool compare_measure(paired *work, int measure, sk_difference *result, sk_error *err) {
    double *own = work->values[OWN], *baseline = work->values[BASELINE];
    for (int side = 0; side < SIDES; side++)
        for (size_t i = 0; i < work->count; i++)
            work->values[side][i] = work->members[side][i].row[1 + measure];
    if (sk_study_is_censored(work->study, measure) && !restrict_times(work, measure, result, err))
        return false;
    for (size_t i = 0; i < work->count; i++) {
        work->differences[i] = own[i] - baseline[i];
        if (isnan(work->differences[i]))
            own[i] = baseline[i] = NAN;
        else
            result->pairs++;
    }
    size_t units = sk_units_average(work->members[OWN], work->differences, work->count);
    for (int side = 0; side < SIDES; side++)
        sk_units_average(work->members[OWN], work->values[side], work->count);
    result->estimate = sk_sample_estimate(work->differences, units);
    result->own = sk_sample_mean(own, units);
    result->baseline = sk_sample_mean(baseline, units);
    result->ratio = sk_sample_ratio(own, baseline, units);
    return sk_permutation_test(work->differences, units, &result->p_raw, err);
}

static bool compare_pairs(const sk_study *study, const sk_pairs *pairs, bool over_maps,
                          sk_difference *results, sk_error *err) {
    paired work = {.study = study, .count = pairs->count, .over_maps = over_maps};
    sk_arena arena = {0};
    SK_ARENA_NEW(&arena, work.differences, work.count);
    for (int side = 0; side < SIDES; side++) {
        SK_ARENA_NEW(&arena, work.members[side], work.count);
        SK_ARENA_NEW(&arena, work.lifetimes[side], work.count);
        SK_ARENA_NEW(&arena, work.values[side], work.count);
    }
    bool ok = sk_arena_ok(&arena, err);
    if (ok)
        sk_units_number(study, pairs, over_maps, work.members[OWN]);
    for (size_t i = 0; ok && i < work.count; i++)
        work.members[BASELINE][i].row = pairs->items[i].partner;
    for (size_t i = 0; ok && i < study->shown.count; i++)
        ok = compare_measure(&work, study->shown.items[i], &results[i], err);
    sk_arena_free(&arena);
    return ok;
}

static bool contrast_group(sk_partners *partners, const sk_group *group, sk_contrast *contrast,
                           sk_error *err) {
    sk_pairs pairs = {0};
    contrast->baseline = sk_partners_is_baseline(partners, &group->runs[0]);
    bool ok = (contrast->baseline ||
               sk_partners_pair(partners, group, &pairs, &contrast->unpaired, err)) &&
              sk_pairs_sort(partners->study, &pairs, err) &&
              compare_pairs(partners->study, &pairs, group->maps > 1, contrast->differences, err);
    contrast->pairs = pairs.count;
    SK_VEC_FREE(&pairs);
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

/* Warns if some row's p-value could not reach 0.05 whatever its differences were, and says whether
 * it did. `least` has each row's least one, corrected. */
static bool warn_of_too_few(const sk_comparison *comparison, const sk_study *study, size_t measure,
                            const double *least) {
    size_t tests = 0, worst = 0, needed = 1;
    for (size_t g = 0; g < study->groups.count; g++) {
        tests += !isnan(least[g]);
        worst = isnan(least[worst]) || least[g] > least[worst] ? g : worst;
    }
    if (!(least[worst] > 0.05))
        return false;
    while (needed < 64 && (double)tests * sk_permutation_least(needed) > 0.05)
        needed++;
    size_t have = comparison->contrasts[worst].differences[measure].estimate.n;
    bool maps = study->groups.items[worst].maps > 1;
    const char *unit = maps ? "map" : "episode";
    char remedy[80] = "fewer comparisons";
    if (needed > have && needed < 64)
        snprintf(remedy, sizeof remedy, "%zu %ss%s", needed, unit, maps ? ", or map in --by," : "");
    sk_warn("%s: with %zu %s%s and %zu comparison%s, no difference can give a p-value under %.3g: "
            "it takes %s to reach 0.05",
            study->measures.items[study->shown.items[measure]].name, have, unit,
            have == 1 ? "" : "s", tests, tests == 1 ? "" : "s", least[worst], remedy);
    return true;
}

static bool correct_p_values(sk_comparison *comparison, const sk_study *study, sk_error *err) {
    size_t count = study->groups.count;
    double *p_values, *least;
    SK_ARENA_NEW(&comparison->arena, p_values, count);
    SK_ARENA_NEW(&comparison->arena, least, count);
    if (!sk_arena_ok(&comparison->arena, err))
        return false;
    bool warned = false;
    for (size_t measure = 0; measure < study->shown.count; measure++) {
        for (size_t g = 0; g < count; g++) {
            p_values[g] = comparison->contrasts[g].differences[measure].p_raw;
            least[g] =
                sk_permutation_least(comparison->contrasts[g].differences[measure].estimate.n);
        }
        if (!sk_holm_correct(p_values, count, err) || !sk_holm_correct(least, count, err))
            return false;
        for (size_t g = 0; g < count; g++)
            comparison->contrasts[g].differences[measure].p = p_values[g];
        warned = warned || warn_of_too_few(comparison, study, measure, least);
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
