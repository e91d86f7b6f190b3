/* A study: the `episodes` table in the form that summaries and charts need, and its groups.
 *
 * A key is anything that episodes can be grouped by: `map`, each setting, `variant`, `inputs`,
 * `run`, and each flag named inside `variant`. The tags in the schema say what each column is
 * (see schemas/README.md). A study holds one number for each measure of
 * each episode, and owns all its text. */
#ifndef SK_STATS_STUDY_H
#define SK_STATS_STUDY_H

#include "base/number.h"
#include "base/sample.h"
#include "stats/survival.h"
#include "table/dataset.h"

/* Names are as users type them, with commas between; hider-speed is hider_speed. */
typedef struct {
    const char *by;       /* NULL: map, and whatever varies */
    const char *measures; /* NULL: all of the schema's that are in use */
    const char *compare;  /* "search=propagate", or NULL; that key is never pooled */
    bool pool;            /* different inputs on one map may share a group */
} sk_study_options;

typedef enum {
    SK_KEY_MAP,
    SK_KEY_SETTING,
    SK_KEY_ORIGIN,   /* variant, inputs or run */
    SK_KEY_REVISION, /* of a strategy */
    SK_KEY_FLAG,     /* of an earlier stage, from inside variant */
} sk_key_kind;

typedef struct {
    const char *name;
    sk_key_kind kind;
    const char *revises; /* for a revision: its strategy's key */
    bool team;           /* the size of a team */
    bool warned;         /* a warning has said that the teams are unequal */
} sk_study_key;

typedef struct {
    const char *name, *title;
    bool unused; /* a later column that holds only its default */
    /* For a time that an episode may end before, and otherwise NULL: */
    const char *waiting;     /* "no hider seen yet" */
    const char *came, *with; /* the measures of its @if and @with, or NULL */
} sk_study_measure;

/* Episodes that agree in every key. */
typedef struct {
    sk_value *keys; /* one for each key of the study */
    size_t first, count;
} sk_study_run;

/* An episode of a group, and which of its independent observations it is part of: see units.h. */
typedef struct {
    const double *row; /* as sk_study_row gives it */
    size_t unit;
} sk_member;

/* One row of a summary, or one bar of a chart. */
typedef struct {
    const sk_study_run *runs; /* by map */
    size_t run_count;
    size_t maps, episodes, units;
    sk_member *members; /* one for each episode, by unit */
} sk_group;

typedef struct {
    SK_VEC(sk_study_key) keys;
    SK_VEC(sk_study_measure) measures; /* every one that was read */
    SK_VEC(int) shown;                 /* those asked for, as places in `measures` */
    SK_VEC(int) by;                    /* what tells the groups apart, as places in `keys` */
    int compared;                      /* the key of `compare`, or -1 */
    SK_VEC(sk_group) groups;           /* in the order of their values */
    SK_VEC(sk_study_run) runs;         /* in the order of their groups */
    sk_sample rows;                    /* for each episode: its number, then its measures */
    sk_arena arena;
} sk_study;

/* Reads the dataset's episodes into a zeroed study and groups them. Free it after a failure too.
 * A column that the schema lacks is read only if the options name it. */
bool sk_study_build(sk_study *study, sk_dataset *dataset, const sk_study_options *options,
                    sk_error *err);
void sk_study_free(sk_study *study);

/* The name of one of the schema's measures, or NULL after the last. */
const char *sk_measure_column(int index);

/* Places in `keys` and `measures`, or -1. */
int sk_study_find_key(const sk_study *study, const char *name);
int sk_study_find_measure(const sk_study *study, const char *name);

/* The order of the groups: empty cells, then by number ("5%" before "20%"), then text. */
int sk_key_compare(sk_value a, sk_value b);

/* A key's value as text, which may be in `buffer`. */
const char *sk_key_text(sk_value value, char buffer[SK_NUMBER_SIZE]);

/* The group's value of a key that is in study->by. */
static inline sk_value sk_group_key(const sk_group *group, int key) {
    return group->runs[0].keys[key];
}

/* An episode's number, followed by its measures; those that are missing are NaN. */
static inline const double *sk_study_row(const sk_study *study, const sk_study_run *run,
                                         size_t index) {
    return study->rows.items + (run->first + index) * (1 + study->measures.count);
}

/* Fills `sample` with the group's independent observations of a measure: each unit's mean.
 * Missing values are left out. */
bool sk_group_sample(const sk_group *group, int measure, sk_sample *sample, sk_error *err);

/* The mean of that sample, with its interval. */
bool sk_group_estimate(const sk_group *group, int measure, sk_estimate *estimate, sk_error *err);

/* Whether the measure is a time that an episode may end before. */
static inline bool sk_study_is_censored(const sk_study *study, int measure) {
    return study->measures.items[measure].waiting != NULL;
}

/* Fills a zeroed curve for such a measure. Each unit has a weight of 1. */
bool sk_group_survival(const sk_study *study, const sk_group *group, int measure,
                       sk_survival *curve, sk_error *err);

#endif
