/* Private to lib/stats: finds each episode's partner among a study's baseline runs. */
#ifndef SK_STATS_PARTNERS_H
#define SK_STATS_PARTNERS_H

#include "stats/units.h"

typedef struct {
    const sk_study *study;
    sk_value baseline;
    SK_VEC(int) keys;         /* those in which partners agree */
    SK_VEC(size_t) baselines; /* runs, in the order of those keys */
    sk_value **wanted;        /* for each other run, the keys of its partners */
    /* The last group that met each baseline run, and that paired each baseline episode. */
    const sk_group **met_by, **paired_by;
    bool *confounded; /* for each key */
} sk_partners;

/* Fills zeroed `partners`. Its plain arrays belong to the arena. Free it after a failure too. */
bool sk_partners_build(sk_partners *partners, const sk_study *study, const char *baseline,
                       sk_arena *arena, sk_error *err);
void sk_partners_free(sk_partners *partners);

bool sk_partners_is_baseline(const sk_partners *partners, const sk_study_run *run);

/* Appends a group's pairs, and counts the episodes that are in none: its own, and those of the
 * baseline runs that it meets. */
bool sk_partners_pair(sk_partners *partners, const sk_group *group, sk_pairs *pairs,
                      size_t *unpaired, sk_error *err);

#endif
