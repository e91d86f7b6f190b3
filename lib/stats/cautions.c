/* Warnings that a study's rows differ in more than their labels say. */
#include "stats/internal.h"

#include "base/report.h"

#include <stdio.h>

/* Runs that are neighbours and agree in some keys, with the range of another key among them. */
typedef struct {
    const sk_study_run *run;
    double least, most;
} stretch;

static bool is_shown(const sk_study *study, int key) {
    return sk_has_place(study->by.items, study->by.count, key);
}

static void describe_team(const stretch *team, int key, char *out, size_t size) {
    char buffer[SK_NUMBER_SIZE];
    const char *value = sk_key_text(team->run->keys[key], buffer);
    value = *value ? value : "default";
    if (team->least == team->most)
        snprintf(out, size, "%g for %s", team->least, value);
    else
        snprintf(out, size, "%g to %g for %s", team->least, team->most, value);
}

static void warn_of_teams(sk_study *study, int team, const stretch *one, const stretch *other) {
    const int *key = study->by.items;
    while (*key == team || sk_runs_agree(one->run, other->run, *key))
        key++;
    char first[200], second[200];
    describe_team(one, *key, first, sizeof first);
    describe_team(other, *key, second, sizeof second);
    sk_warn("%s changes together with %s, so the teams are unequal: on %s, %s and %s",
            study->keys.items[team].name, study->keys.items[*key].name,
            one->run->keys[SK_STUDY_MAP].text, first, second);
    study->keys.items[team].warned = true;
}

/* Rows that hide the team's size must have the same sizes, and rows that show it some in common. */
static bool check_team(sk_study *study, int team, sk_error *err) {
    SK_VEC(int) keys = {0};
    bool ok = SK_PUSH(&keys, err, SK_STUDY_MAP);
    for (size_t i = 0; ok && i < study->by.count; i++)
        ok = study->by.items[i] == team || SK_PUSH(&keys, err, study->by.items[i]);
    ok = ok && sk_study_sort_runs(study, keys.items, keys.count, err);
    const sk_study_run *run = study->runs.items, *end = run + study->runs.count;
    for (stretch before = {0}; ok && run < end && !study->keys.items[team].warned;) {
        stretch next = {run, INFINITY, -INFINITY};
        for (; run < end && !sk_keys_compare(next.run->keys, run->keys, keys.items, keys.count);
             run++) {
            next.least = fmin(next.least, run->keys[team].number);
            next.most = fmax(next.most, run->keys[team].number);
        }
        bool unequal = is_shown(study, team)
                           ? next.least > before.most || next.most < before.least
                           : next.least != before.least || next.most != before.most;
        if (before.run && unequal && sk_runs_agree(before.run, next.run, SK_STUDY_MAP))
            warn_of_teams(study, team, &before, &next);
        before = next;
    }
    SK_VEC_FREE(&keys);
    return ok;
}

/* Inputs that differ under one name and the same flags: the level or a table was edited. */
static bool check_inputs(sk_study *study, sk_error *err) {
    int keys[] = {SK_STUDY_MAP, sk_study_find_key(study, "variant")};
    int inputs = sk_study_find_key(study, "inputs");
    if (is_shown(study, inputs))
        return true;
    if (!sk_study_sort_runs(study, keys, SK_COUNT(keys), err))
        return false;
    const sk_study_run *runs = study->runs.items;
    for (size_t i = 1; i < study->runs.count; i++) {
        if (sk_keys_compare(runs[i - 1].keys, runs[i].keys, keys, SK_COUNT(keys)) ||
            sk_runs_agree(&runs[i - 1], &runs[i], inputs))
            continue;
        sk_warn("%s: the rows were not all played on the same inputs (the level or a table was "
                "changed): add inputs to --by to see which",
                runs[i].keys[SK_STUDY_MAP].text);
        break;
    }
    return true;
}

bool sk_study_caution(sk_study *study, bool pool, sk_error *err) {
    for (int key = 0; key < (int)study->keys.count; key++)
        if (study->keys.items[key].team && key != study->compared && !check_team(study, key, err))
            return false;
    return pool || check_inputs(study, err);
}
