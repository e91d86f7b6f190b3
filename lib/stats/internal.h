/* Private: the steps of sk_study_build. */
#ifndef SK_STATS_INTERNAL_H
#define SK_STATS_INTERNAL_H

#include "stats/study.h"

/* The first key of every study. */
enum { SK_STUDY_MAP = 0 };

typedef SK_VEC(const char *) sk_names;

/* Reads the episodes. Columns outside the schema are read if these lists name them. */
bool sk_study_read(sk_study *study, sk_dataset *dataset, const sk_names *keys,
                   const sk_names *measures, sk_error *err);

/* Adds a key for each flag inside `variant`. */
bool sk_study_expand_variants(sk_study *study, sk_error *err);

/* The value of such a key where `variant` does not name it. */
sk_value sk_flag_default(const char *name);

/* Sorts the runs by these keys, and then as they were read. It spoils the groups. */
bool sk_study_sort_runs(sk_study *study, const int *keys, size_t count, sk_error *err);

/* Sets the group's members and units. */
bool sk_group_find_units(sk_study *study, sk_group *group, sk_error *err);

/* Warns of unequal teams and, unless `pool`, of edited levels. It spoils the groups. */
bool sk_study_caution(sk_study *study, bool pool, sk_error *err);

bool sk_has_place(const int *places, size_t count, int place);

static inline bool sk_runs_agree(const sk_study_run *a, const sk_study_run *b, int key) {
    return sk_value_compare(a->keys[key], b->keys[key]) == 0;
}

/* Orders two runs' values by these keys. */
int sk_keys_compare(const sk_value *a, const sk_value *b, const int *keys, size_t count);

#endif
