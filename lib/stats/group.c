/* What one group's episodes say about a measure. */
#include "stats/units.h"

bool sk_group_find_units(sk_study *study, sk_group *group, sk_error *err) {
    sk_pairs all = {0};
    if (!SK_ARENA_NEW(&study->arena, group->members, group->episodes))
        return sk_fail_memory(err);
    if (!SK_NEW(all.items, group->episodes, err))
        return false;
    for (const sk_study_run *run = group->runs; run < group->runs + group->run_count; run++)
        for (size_t i = 0; i < run->count; i++)
            all.items[all.count++] = (sk_pair){run, sk_study_row(study, run, i), NULL};
    group->units = sk_units_number(study, &all, group->maps > 1, group->members);
    bool ok = true;
    if (group->maps == 1 && group->run_count > 1) {
        /* Another order would round the sums differently, so it is taken only where it must be. */
        sk_member *sorted = NULL;
        ok = sk_pairs_sort(study, &all, err) && SK_NEW(sorted, all.count, err);
        if (ok && sk_units_number(study, &all, false, sorted) < all.count)
            group->units = sk_units_number(study, &all, false, group->members);
        free(sorted);
    }
    SK_VEC_FREE(&all);
    return ok;
}

bool sk_group_sample(const sk_group *group, int measure, sk_sample *sample, sk_error *err) {
    sample->count = 0;
    if (!SK_RESERVE(sample, group->episodes, err))
        return false;
    for (size_t i = 0; i < group->episodes; i++)
        sample->items[i] = group->members[i].row[1 + measure];
    sample->count = sk_units_average(group->members, sample->items, group->episodes);
    return true;
}

bool sk_group_estimate(const sk_group *group, int measure, sk_estimate *estimate, sk_error *err) {
    sk_sample sample = {0};
    bool ok = sk_group_sample(group, measure, &sample, err);
    *estimate = sk_sample_estimate(sample.items, sample.count);
    SK_VEC_FREE(&sample);
    return ok;
}

bool sk_group_survival(const sk_study *study, const sk_group *group, int measure,
                       sk_survival *curve, sk_error *err) {
    const sk_member *members = group->members;
    sk_lifetime *lifetimes;
    if (!SK_NEW(lifetimes, group->episodes, err))
        return false;
    sk_units_lifetimes(study, members, group->episodes, measure, lifetimes);
    size_t count = 0, start = 0;
    for (size_t i = 0; i < group->episodes; i++) {
        if (!isnan(lifetimes[i].time))
            lifetimes[count++] = lifetimes[i];
        if (i + 1 < group->episodes && members[i + 1].unit == members[i].unit)
            continue;
        for (size_t k = start; k < count; k++)
            lifetimes[k].weight = 1 / (double)(count - start);
        start = count;
    }
    bool ok = sk_survival_estimate(lifetimes, count, curve, err);
    free(lifetimes);
    return ok;
}
