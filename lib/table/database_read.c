#include "table/files.h"
#include "table/intake.h"
#include "table/sql.h"

static bool read_field(sqlite3_stmt *rows, int column, sk_value *field, char *digits,
                       sk_error *err) {
    int type = sqlite3_column_type(rows, column);
    *field = SK_EMPTY;
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        field->number = sqlite3_column_double(rows, column);
        if (type == SQLITE_INTEGER && fabs(field->number) > SK_INTEGER_LIMIT) {
            snprintf(digits, SK_NUMBER_SIZE, "%lld", sqlite3_column_int64(rows, column));
            *field = (sk_value){digits, NAN}; /* an unknown column keeps every digit */
        }
    } else if (type != SQLITE_NULL) {
        const char *text = (const char *)sqlite3_column_text(rows, column);
        size_t length = text ? strlen(text) : 0;
        if (length != (size_t)sqlite3_column_bytes(rows, column))
            return sk_fail(err, "%s holds binary data, which a dataset cannot",
                           sqlite3_column_name(rows, column));
        field->text = length ? text : NULL;
    }
    return true;
}

static bool load_rows(sk_database *database, sqlite3_stmt *rows, sk_intake *intake,
                      const char *table, sk_error *err) {
    const char *source = intake->dataset->sources.items[intake->source];
    int count = sqlite3_column_count(rows);
    const char **names;
    sk_value *fields;
    SK_ARENA_NEW(&intake->arena, names, count);
    SK_ARENA_NEW(&intake->arena, fields, count);
    if (!sk_arena_ok(&intake->arena, err))
        return false;
    for (int i = 0; i < count; i++) {
        names[i] = sqlite3_column_name(rows, i);
        if (!names[i])
            return sk_fail_memory(err);
    }
    if (!sk_intake_open(intake, table, names, count, err))
        return sk_fail_in(err, "%s", source);
    for (uint32_t row = 1;; row++) {
        bool has_row;
        bool ok = sk_sql_step(database, rows, &has_row, err);
        if (!ok || !has_row)
            return ok;
        for (int i = 0; ok && i < count; i++)
            ok = read_field(rows, i, &fields[i], intake->digits[i], err);
        if (!ok || !sk_intake_row(intake, fields, row, err))
            return sk_fail_in(err, "%s:%u", source, row);
    }
}

static bool load_table(sk_database *database, sk_dataset *dataset, const char *table,
                       sk_error *err) {
    sk_intake intake = {.dataset = dataset};
    sk_text source = {0};
    sk_text_printf(&source, "%s: %s", database->name, table);
    sqlite3_stmt *rows = sk_sql_prepare(database, err, "SELECT * FROM \"%w\" NOT INDEXED", table);
    bool ok = rows && sk_text_ok(&source, err) &&
              sk_dataset_add_source(dataset, source.data, &intake.source, err) &&
              load_rows(database, rows, &intake, table, err);
    sqlite3_finalize(rows);
    sk_text_free(&source);
    sk_intake_close(&intake);
    return ok;
}

bool sk_database_load(sk_dataset *dataset, const char *path, sk_error *err) {
    sk_database *database = sk_sql_open(path, path, SK_SQL_READ, err);
    if (!database)
        return false;
    dataset->input++;
    /* `maps` and `vertices` come first, so that a table with no map column can tell its map. */
    sqlite3_stmt *tables =
        sk_sql_prepare(database, err,
                       "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 "
                       "AND name NOT LIKE 'sqlite!_%%' ESCAPE '!' "
                       "ORDER BY name NOT IN ('maps', 'vertices'), name");
    bool ok = tables != NULL;
    for (bool has_row = true; ok && has_row;) {
        ok = sk_sql_step(database, tables, &has_row, err);
        const char *table = has_row ? (const char *)sqlite3_column_text(tables, 0) : NULL;
        if (table && sk_dataset_wants_table(dataset, table))
            ok = load_table(database, dataset, table, err);
    }
    sqlite3_finalize(tables);
    ok = sk_sql_check_frozen(database, err) && ok;
    sk_database_close(database);
    return ok;
}

bool sk_sql_mark_results(sk_database *database, int64_t *mark, sk_error *err) {
    const sk_schemas *schemas = sk_schemas_builtin(err);
    bool ok = schemas != NULL;
    *mark = 0;
    for (size_t i = 0; ok && i < schemas->tables.count; i++) {
        const sk_schema *schema = &schemas->tables.items[i];
        bool has = false;
        int64_t last = 0;
        ok = (!schema->results || sk_sql_has_table(database, schema->name, &has, err)) &&
             (!has ||
              sk_sql_count(database, &last, err, "SELECT max(rowid) FROM \"%w\"", schema->name));
        *mark += last;
    }
    return ok;
}

bool sk_database_watch(sk_dataset *dataset, const char *path, sk_error *err) {
    sk_database *database = sk_sql_open(path, path, SK_SQL_READ, err);
    bool ok = database && sk_sql_mark_results(database, &dataset->results_mark, err);
    sk_database_close(database);
    return ok;
}

#define OF_RUN "map = ?1 AND run = ?2"
#define OF_EPISODE OF_RUN " AND episode = ?3"

/* How an episode was recorded is told from its rows. Each query gives a row if it has enough. */
static const struct {
    const char *table, *query;
} CHECKS[] = {
    {"episodes", "SELECT 1 FROM episodes WHERE " OF_EPISODE},
    {"events", "SELECT 1 FROM episodes WHERE " OF_EPISODE
               " AND (sightings = 0 OR EXISTS (SELECT 1 FROM events WHERE " OF_EPISODE "))"},
    /* Events that were left out leave gaps in `seq`. An episode with no events is whole if its run
     * kept events, and the first of its episodes that has some has neither gaps nor goals. */
    {"events",
     "SELECT 1 FROM (SELECT count(*) AS kept, max(seq) AS last FROM events WHERE " OF_EPISODE ") "
     "WHERE kept = last + 1 OR (kept = 0 "
     "AND EXISTS (SELECT 1 FROM provenance WHERE " OF_RUN " AND output = 'events') "
     "AND (SELECT total(kind != 'goal') = coalesce(max(seq) + 1, 0) FROM events WHERE " OF_RUN
     " AND episode = (SELECT min(episode) FROM events WHERE " OF_RUN ")))"},
    /* A trace that has a row after one step has a row after every step. */
    {"trace",
     "SELECT 1 FROM episodes WHERE " OF_EPISODE " AND EXISTS (SELECT 1 FROM trace WHERE " OF_EPISODE
     " AND t > CASE WHEN end_time > ?5 THEN ?4 ELSE -1 END AND t < ?5)"},
};

bool sk_database_has_episode(sk_database *database, const sk_wanted_episode *wanted, bool *stored,
                             sk_error *err) {
    const bool asked[] = {true, wanted->sightings, wanted->all_events, wanted->trace_step > 0};
    bool ok = true;
    *stored = true;
    for (size_t i = 0; ok && *stored && i < SK_COUNT(CHECKS); i++) {
        sqlite3_stmt **query = &database->checks[i];
        if (asked[i] && !*query)
            ok = sk_sql_has_table(database, CHECKS[i].table, stored, err) &&
                 (!*stored || i != 2 || sk_sql_has_table(database, SK_PROVENANCE, stored, err)) &&
                 (!*stored || (*query = sk_sql_prepare(database, err, "%s", CHECKS[i].query)));
        if (!asked[i] || !*query)
            continue;
        sqlite3_bind_text(*query, 1, wanted->map, -1, SQLITE_STATIC);
        sqlite3_bind_text(*query, 2, wanted->run, -1, SQLITE_STATIC);
        sqlite3_bind_int64(*query, 3, wanted->episode);
        sqlite3_bind_double(*query, 4, wanted->trace_step - wanted->tick / 2);
        sqlite3_bind_double(*query, 5, wanted->trace_step + wanted->tick / 2);
        ok = sk_sql_step(database, *query, stored, err);
        sqlite3_reset(*query);
    }
    return ok;
}
