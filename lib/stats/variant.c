/* Reaching into `variant`: each NAME=VALUE in it becomes a key of the study. */
#include "stats/internal.h"

#include <string.h>

/* A variant leaves defaults out. These are spelled out again, so that `--by prune` shows 1.5 and
 * `--compare prune=1.5` finds its baseline. Any other default reads "default". */
static const struct {
    const char *name, *value;
} stage_defaults[] = {
    {"scale", "1"},        {"radius", "0"},    {"keep", "largest"},  {"prune", "1.5"},
    {"tolerance", "0.15"}, {"corners", "yes"}, {"length", "2"},      {"kind", "corners"},
    {"offset", "0.8"},     {"side", "1"},      {"method", "fewest"}, {"cell", "1%"},
};

typedef struct {
    size_t run;
    int key;
    sk_value value;
} assignment;

typedef SK_VEC(assignment) assignments;

static sk_value value_of(const char *text) {
    double number;
    if (sk_number_parse(text, &number))
        return (sk_value){NULL, number};
    return *text ? (sk_value){text, NAN} : SK_EMPTY;
}

sk_value sk_flag_default(const char *name) {
    for (size_t i = 0; i < SK_COUNT(stage_defaults); i++)
        if (strcmp(stage_defaults[i].name, name) == 0)
            return value_of(stage_defaults[i].value);
    return value_of("default");
}

/* The length of the NAME in a NAME= at the start of `text`, or 0. */
static size_t name_length(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-.");
    return text[length] == '=' ? length : 0;
}

/* A flag named like a setting, such as coverpoints' --sight, is the key "variant.sight". */
static bool find_flag(sk_study *study, const char *name, int *key, sk_error *err) {
    *key = sk_study_find_key(study, name);
    if (*key >= 0 && study->keys.items[*key].kind != SK_KEY_FLAG) {
        char *longer = sk_arena_alloc(&study->arena, sizeof "variant." + strlen(name), 1);
        if (!longer)
            return sk_fail_memory(err);
        memcpy(stpcpy(longer, "variant."), name, strlen(name) + 1);
        name = longer;
        *key = sk_study_find_key(study, name);
    }
    if (*key >= 0)
        return true;
    *key = (int)study->keys.count;
    return SK_PUSH(&study->keys, err, (sk_study_key){.name = name, .kind = SK_KEY_FLAG});
}

/* Cuts `text` up. A value runs to the next NAME=, since a file's name may hold spaces. */
static bool parse_variant(sk_study *study, size_t run, char *text, assignments *found,
                          sk_error *err) {
    for (size_t length; (length = name_length(text)) > 0;) {
        char *name = text, *value = text + length + 1, *end = value;
        while (*end && !(*end == ' ' && name_length(end + 1) > 0))
            end++;
        text = *end ? end + 1 : end;
        name[length] = *end = '\0';
        for (char *dash = name; (dash = strchr(dash, '-'));)
            *dash = '_';
        int key;
        if (!find_flag(study, name, &key, err) ||
            !SK_PUSH(found, err, (assignment){run, key, value_of(value)}))
            return false;
    }
    return true;
}

static bool widen_runs(sk_study *study, size_t old_count, sk_error *err) {
    for (size_t i = 0; i < study->runs.count; i++) {
        sk_value *keys;
        if (!SK_ARENA_NEW(&study->arena, keys, study->keys.count))
            return sk_fail_memory(err);
        memcpy(keys, study->runs.items[i].keys, old_count * sizeof *keys);
        for (size_t key = old_count; key < study->keys.count; key++)
            keys[key] = sk_flag_default(study->keys.items[key].name);
        study->runs.items[i].keys = keys;
    }
    return true;
}

bool sk_study_expand_variants(sk_study *study, sk_error *err) {
    size_t old_count = study->keys.count;
    int variant = sk_study_find_key(study, "variant"), unused;
    assignments found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < SK_COUNT(stage_defaults); i++)
        ok = find_flag(study, stage_defaults[i].name, &unused, err);
    for (size_t i = 0; ok && i < study->runs.count; i++) {
        const char *text = study->runs.items[i].keys[variant].text;
        char *copy = sk_arena_strdup(&study->arena, text ? text : "");
        ok = copy ? parse_variant(study, i, copy, &found, err) : sk_fail_memory(err);
    }
    ok = ok && widen_runs(study, old_count, err);
    for (size_t i = 0; ok && i < found.count; i++)
        study->runs.items[found.items[i].run].keys[found.items[i].key] = found.items[i].value;
    SK_VEC_FREE(&found);
    return ok;
}
