#include "stats/units.h"

#include "base/sort.h"

static int compare_draws(const void *a, const void *b, void *seed) {
    const sk_pair *first = a, *second = b;
    int keys[] = {SK_STUDY_MAP, *(const int *)seed};
    int order = first->run == second->run
                    ? 0
                    : sk_keys_compare(first->run->keys, second->run->keys, keys, SK_COUNT(keys));
    return order ? order : SK_COMPARE(first->row[0], second->row[0]);
}

bool sk_pairs_sort(const sk_study *study, sk_pairs *pairs, sk_error *err) {
    int seed = sk_study_find_key(study, "seed");
    return sk_sort(pairs->items, pairs->count, sizeof *pairs->items, compare_draws, &seed, err);
}

size_t sk_units_number(const sk_study *study, const sk_pairs *pairs, bool over_maps,
                       sk_member *members) {
    int seed = sk_study_find_key(study, "seed");
    size_t units = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        const sk_pair *pair = &pairs->items[i];
        units += i == 0 || (over_maps ? !sk_runs_agree(pair[-1].run, pair->run, SK_STUDY_MAP)
                                      : compare_draws(pair - 1, pair, &seed) != 0);
        members[i] = (sk_member){pair->row, units - 1};
    }
    return units;
}

size_t sk_units_average(const sk_member *members, double *values, size_t count) {
    size_t done = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i]))
            values[kept++] = values[i];
        if (kept > done && (i + 1 == count || members[i + 1].unit != members[i].unit)) {
            if (kept - done > 1)
                values[done] = sk_sample_mean(values + done, kept - done);
            kept = ++done;
        }
    }
    return done;
}

void sk_units_lifetimes(const sk_study *study, const sk_member *members, size_t count, int measure,
                        sk_lifetime *lifetimes) {
    const sk_study_measure *about = &study->measures.items[measure];
    int end = sk_study_find_measure(study, "end_time");
    int came = about->came ? sk_study_find_measure(study, about->came) : -1;
    int with = about->with ? sk_study_find_measure(study, about->with) : -1;
    for (size_t i = 0; i < count; i++) {
        const double *values = members[i].row + 1;
        bool happened = came >= 0 ? values[came] != 0 : !isnan(values[measure]);
        double time = with >= 0 && isnan(values[with]) ? NAN : values[happened ? measure : end];
        lifetimes[i] = (sk_lifetime){time, 1, happened, i};
    }
}
