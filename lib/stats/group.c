/* What one group's episodes say about a measure. */
#include "stats/internal.h"

static bool ends_map(const sk_group *group, size_t run) {
    return run + 1 == group->run_count ||
           sk_value_compare(group->runs[run].keys[SK_STUDY_MAP],
                            group->runs[run + 1].keys[SK_STUDY_MAP]) != 0;
}

bool sk_group_sample(const sk_study *study, const sk_group *group, int measure, sk_sample *sample,
                     sk_error *err) {
    sample->count = 0;
    size_t map_start = 0;
    for (size_t run = 0; run < group->run_count; run++) {
        for (size_t i = 0; i < group->runs[run].count; i++) {
            double value = sk_study_row(study, &group->runs[run], i)[1 + measure];
            if (!isnan(value) && !SK_PUSH(sample, err, value))
                return false;
        }
        if (group->maps > 1 && ends_map(group, run) && sample->count > map_start) {
            double *values = sample->items + map_start;
            values[0] = sk_sample_mean(values, sample->count - map_start);
            sample->count = ++map_start;
        }
    }
    return true;
}

bool sk_group_estimate(const sk_study *study, const sk_group *group, int measure,
                       sk_estimate *estimate, sk_error *err) {
    sk_sample sample = {0};
    bool ok = sk_group_sample(study, group, measure, &sample, err);
    *estimate = sk_sample_estimate(sample.items, sample.count);
    SK_VEC_FREE(&sample);
    return ok;
}

bool sk_group_survival(const sk_study *study, const sk_group *group, int measure,
                       sk_survival *curve, sk_error *err) {
    int end_time = sk_study_find_measure(study, "end_time");
    const sk_study_measure *about = &study->measures.items[measure];
    int came = about->came ? sk_study_find_measure(study, about->came) : -1;
    int with = about->with ? sk_study_find_measure(study, about->with) : -1;
    sk_lifetime *lifetimes;
    if (!SK_NEW(lifetimes, group->episodes, err))
        return false;
    size_t count = 0, map_start = 0;
    for (size_t run = 0; run < group->run_count; run++) {
        for (size_t i = 0; i < group->runs[run].count; i++) {
            const double *values = sk_study_row(study, &group->runs[run], i) + 1;
            bool happened = came >= 0 ? values[came] != 0 : !isnan(values[measure]);
            double time = values[happened ? measure : end_time];
            if (!isnan(time) && (with < 0 || !isnan(values[with])))
                lifetimes[count++] = (sk_lifetime){time, 1, happened};
        }
        if (group->maps > 1 && ends_map(group, run)) {
            for (size_t i = map_start; i < count; i++)
                lifetimes[i].weight = 1 / (double)(count - map_start);
            map_start = count;
        }
    }
    bool ok = sk_survival_estimate(lifetimes, count, curve, err);
    free(lifetimes);
    return ok;
}
