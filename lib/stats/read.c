/* From the rows of `episodes` to a study's runs. */
#include "stats/internal.h"

#include <string.h>

/* Where the reader has each thing. Map is no column, so key k is at keys.items[k - 1]. */
typedef struct {
    SK_VEC(int) keys;
    SK_VEC(int) measures;
    int episode;
    bool later; /* whether the @later columns are read */
} layout;

static bool is_named(const sk_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

/* What a column's tag has in brackets, "" if it has none, or NULL if there is no such tag. */
static const char *find_tag(sk_study *study, const sk_column *column, const char *tag) {
    const char *at = column->comment ? strstr(column->comment, tag) : NULL;
    if (!at || at[strlen(tag)] != '(')
        return at ? "" : NULL;
    char *text = sk_arena_strdup(&study->arena, at + strlen(tag) + 1);
    if (text)
        text[strcspn(text, ")")] = '\0';
    return text;
}

const char *sk_measure_column(int index) {
    const sk_schema *schema = sk_schema_find("episodes");
    for (int i = 0; schema && i < schema->column_count; i++)
        if (strstr(schema->columns[i].comment, "@measure") && index-- == 0)
            return schema->columns[i].name;
    return NULL;
}

static sk_study_key describe_key(sk_study *study, const sk_column *column, const char *name) {
    const char *revises = find_tag(study, column, "@revises");
    sk_key_kind kind = find_tag(study, column, "@origin") ? SK_KEY_ORIGIN : SK_KEY_SETTING;
    return (sk_study_key){.name = name,
                          .kind = revises ? SK_KEY_REVISION : kind,
                          .revises = revises,
                          .team = find_tag(study, column, "@team") != NULL};
}

static sk_study_measure describe_measure(sk_study *study, const sk_column *column,
                                         const char *name) {
    const char *title = find_tag(study, column, "@measure");
    return (sk_study_measure){.name = name,
                              .title = title && *title ? title : name,
                              .unused = column->later,
                              .waiting = find_tag(study, column, "@censored"),
                              .came = find_tag(study, column, "@if"),
                              .with = find_tag(study, column, "@with")};
}

static bool choose_columns(sk_study *study, const sk_reader *reader, const sk_names *keys,
                           const sk_names *measures, layout *columns, sk_error *err) {
    int known_count = sk_schema_find("episodes")->column_count;
    columns->episode = sk_reader_find(reader, "episode");
    bool ok = SK_PUSH(&study->keys, err, (sk_study_key){.name = "map", .kind = SK_KEY_MAP});
    for (int i = 0; ok && i < sk_reader_column_count(reader); i++) {
        const sk_column *column = sk_reader_column(reader, i);
        const char *name = sk_arena_strdup(&study->arena, column->name);
        if (!name)
            return sk_fail_memory(err);
        if (i == columns->episode || (column->later && !columns->later))
            continue;
        if (i < known_count ? !find_tag(study, column, "@measure") : is_named(keys, name))
            ok = SK_PUSH(&study->keys, err, describe_key(study, column, name)) &&
                 SK_PUSH(&columns->keys, err, i);
        else if (i < known_count || is_named(measures, name))
            ok = SK_PUSH(&study->measures, err, describe_measure(study, column, name)) &&
                 SK_PUSH(&columns->measures, err, i);
    }
    return ok && sk_arena_ok(&study->arena, err);
}

/* Reading them doubles the memory of a study, so they are left out unless one is used or named. */
static bool needs_later(const sk_reader *all, const sk_reader *written, const sk_names *keys,
                        const sk_names *measures) {
    for (int i = 0; i < sk_reader_column_count(all); i++) {
        const sk_column *column = sk_reader_column(all, i);
        if (column->later && (is_named(keys, column->name) || is_named(measures, column->name)))
            return true;
    }
    return sk_reader_column_count(written) == sk_reader_column_count(all);
}

static bool continues_run(const sk_study_run *run, const sk_reader *reader, const layout *columns) {
    for (size_t i = 0; i < columns->keys.count; i++)
        if (sk_value_compare(run->keys[1 + i], sk_reader_value(reader, columns->keys.items[i])))
            return false;
    return true;
}

static bool start_run(sk_study *study, const sk_reader *reader, const layout *columns,
                      sk_error *err) {
    sk_study_run run = {.first = study->rows.count / (1 + study->measures.count)};
    if (!SK_ARENA_NEW(&study->arena, run.keys, 1 + columns->keys.count))
        return sk_fail_memory(err);
    run.keys[SK_STUDY_MAP] = (sk_value){sk_reader_map(reader), NAN};
    for (size_t i = 0; i < columns->keys.count; i++)
        run.keys[1 + i] = sk_reader_value(reader, columns->keys.items[i]);
    for (size_t i = 0; i <= columns->keys.count; i++)
        if (run.keys[i].text)
            run.keys[i].text = sk_arena_strdup(&study->arena, run.keys[i].text);
    return sk_arena_ok(&study->arena, err) && SK_PUSH(&study->runs, err, run);
}

static bool add_episode(sk_study *study, const sk_reader *reader, const layout *columns,
                        sk_error *err) {
    if (!SK_PUSH(&study->rows, err, sk_reader_number(reader, columns->episode)))
        return false;
    for (size_t i = 0; i < columns->measures.count; i++) {
        int column = columns->measures.items[i];
        double value = sk_reader_number(reader, column);
        if (isnan(value) && !sk_reader_is_empty(reader, column))
            return sk_fail_row(err, reader, "%s is \"%s\", not a number",
                               study->measures.items[i].name, sk_reader_text(reader, column));
        sk_study_measure *measure = &study->measures.items[i];
        measure->unused =
            measure->unused &&
            !sk_value_compare((sk_value){NULL, value}, sk_reader_column(reader, column)->fallback);
        if (!SK_PUSH(&study->rows, err, value))
            return false;
    }
    study->runs.items[study->runs.count - 1].count++;
    return true;
}

static bool read_map(sk_study *study, sk_dataset *dataset, const char *map, const layout *columns,
                     sk_error *err) {
    sk_reader *reader = sk_dataset_read(dataset, "episodes", map, "*", err);
    if (!reader)
        return false;
    bool ok = true;
    for (bool first = true; ok && sk_reader_next(reader); first = false) {
        if (first || !continues_run(&study->runs.items[study->runs.count - 1], reader, columns))
            ok = start_run(study, reader, columns, err);
        ok = ok && add_episode(study, reader, columns, err);
    }
    sk_reader_close(reader);
    return ok;
}

bool sk_study_read(sk_study *study, sk_dataset *dataset, const sk_names *keys,
                   const sk_names *measures, sk_error *err) {
    if (!sk_dataset_has(dataset, "episodes"))
        return sk_fail(err, "no table \"episodes\": run simulate first");
    sk_reader *header = sk_dataset_read(dataset, "episodes", NULL, "*", err);
    if (!header)
        return false;
    sk_reader *written = sk_dataset_read(dataset, "episodes", NULL, NULL, err);
    layout columns = {.later = written && needs_later(header, written, keys, measures)};
    bool ok = written && choose_columns(study, header, keys, measures, &columns, err);
    sk_reader_close(written);
    sk_reader_close(header);
    for (size_t i = 0; ok && i < sk_dataset_map_count(dataset); i++)
        ok = read_map(study, dataset, sk_dataset_map_name(dataset, i), &columns, err);
    SK_VEC_FREE(&columns.keys);
    SK_VEC_FREE(&columns.measures);
    return ok && sk_dataset_settle(dataset, err) &&
           (study->runs.count > 0 ||
            sk_fail(err, "\"episodes\" has no rows for these maps: run simulate on them"));
}
