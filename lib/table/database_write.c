#include "base/report.h"
#include "table/field.h"
#include "table/files.h"
#include "table/sql.h"

#include <errno.h>
#include <unistd.h>

/* Writes one table. In each statement ?1 is the map, and ?2 the first column. */
typedef struct {
    sk_database *database;
    sk_dataset *dataset;
    const sk_table *table;
    int width;
    sqlite3_stmt *insert;
    sqlite3_stmt *match; /* finds a result that equals the one given */
} inserter;

static bool create_table(sk_database *database, const sk_table *table, sk_error *err) {
    bool has;
    if (!sk_sql_has_table(database, table->name, &has, err))
        return false;
    if (has)
        return true;
    if (table->schema->sql)
        return sk_sql_run(database, err, "%s", table->schema->sql);
    if (table->mapless)
        return sk_sql_run(database, err, "CREATE TABLE \"%w\" (\"%w\")", table->name,
                          table->columns.items[0].name);
    return sk_sql_run(database, err, "CREATE TABLE \"%w\" (map TEXT NOT NULL)", table->name);
}

/* Unknown columns get no type, so that SQLite keeps numbers as numbers and "007" as text. */
static bool add_columns(const inserter *to, sk_error *err) {
    sqlite3_stmt *present =
        sk_sql_prepare(to->database, err, "SELECT * FROM \"%w\"", to->table->name);
    bool ok = present != NULL;
    for (int i = 0; ok && i < to->width; i++) {
        const sk_column *column = &to->table->columns.items[i];
        bool has = false;
        for (int j = 0; !has && j < sqlite3_column_count(present); j++)
            has = sqlite3_stricmp(sqlite3_column_name(present, j), column->name) == 0;
        if (!has)
            ok =
                sk_sql_run(to->database, err,
                           column->definition ? "ALTER TABLE \"%w\" ADD COLUMN %s"
                                              : "ALTER TABLE \"%w\" ADD COLUMN \"%w\"",
                           to->table->name, column->definition ? column->definition : column->name);
    }
    sqlite3_finalize(present);
    return ok;
}

static sqlite3_stmt *prepare_built(const inserter *to, sqlite3_str *sql, sk_error *err) {
    char *text = sqlite3_str_finish(sql);
    sqlite3_stmt *statement = text ? sk_sql_prepare(to->database, err, "%s", text) : NULL;
    if (!text)
        sk_fail_memory(err);
    sqlite3_free(text);
    return statement;
}

static sqlite3_stmt *prepare_insert(const inserter *to, sk_error *err) {
    int first = to->table->mapless ? 0 : -1;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "INSERT INTO \"%w\" (", to->table->name);
    for (int i = first; i < to->width; i++)
        sqlite3_str_appendf(sql, "%s\"%w\"", i > first ? ", " : "",
                            i < 0 ? "map" : to->table->columns.items[i].name);
    sqlite3_str_appendall(sql, ") VALUES (");
    for (int i = first; i < to->width; i++)
        sqlite3_str_appendf(sql, "%s?%d", i > first ? ", " : "", i + 2);
    sqlite3_str_appendall(sql, to->table->accumulates ? ") ON CONFLICT DO NOTHING" : ")");
    return prepare_built(to, sql, err);
}

static sqlite3_stmt *prepare_match(const inserter *to, sk_error *err) {
    const sk_schema *schema = to->table->schema;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "SELECT 1 FROM \"%w\" WHERE map = ?1", schema->name);
    for (int i = 0; i < schema->column_count; i++)
        if (!schema->columns[i].remark)
            sqlite3_str_appendf(sql, " AND \"%w\" IS ?%d", schema->columns[i].name, i + 2);
    return prepare_built(to, sql, err);
}

static void bind_cell(sqlite3_stmt *statement, int place, const sk_column *column, sk_value cell) {
    double number;
    if (cell.text && !column->definition && sk_field_is_number(cell.text, &number))
        cell = (sk_value){NULL, number};
    if (cell.text)
        sqlite3_bind_text(statement, place, cell.text, -1, SQLITE_STATIC);
    else if (isnan(cell.number))
        sqlite3_bind_null(statement, place);
    else if (fabs(cell.number) <= SK_INTEGER_LIMIT && cell.number == (double)(int64_t)cell.number)
        sqlite3_bind_int64(statement, place, (int64_t)cell.number);
    else
        sqlite3_bind_double(statement, place, cell.number);
}

static bool run_on_row(const inserter *to, sqlite3_stmt *statement, const sk_reader *row,
                       bool *found, sk_error *err) {
    sqlite3_bind_text(statement, 1, sk_reader_map(row), -1, SQLITE_STATIC);
    int count = sqlite3_bind_parameter_count(statement) - 1;
    for (int i = 0; i < count; i++)
        bind_cell(statement, i + 2, sk_reader_column(row, i), sk_reader_value(row, i));
    bool ok = sk_sql_step(to->database, statement, found, err);
    sqlite3_reset(statement);
    return ok;
}

static bool insert_result(const inserter *to, const sk_reader *row, sk_error *err) {
    bool found;
    if (!run_on_row(to, to->insert, row, &found, err))
        return false;
    if (sqlite3_changes(to->database->connection) > 0)
        return true;
    return run_on_row(to, to->match, row, &found, err) &&
           (found || sk_fail(err,
                             "%s holds different %s for map \"%s\", run %s: replace them with "
                             "simulate --redo, or remove the run with tablecat --drop-run",
                             to->database->name, to->table->name, sk_reader_map(row),
                             sk_reader_text(row, to->table->schema->key[0])));
}

/* A stage table's provenance goes in only with the table itself. Otherwise a stage could put back
 * the record of a table that another process has replaced since. */
static bool is_wanted_record(const inserter *to, const sk_reader *row) {
    if (!sk_reader_is_empty(row, sk_reader_find(row, "run")))
        return true;
    const char *output = sk_reader_text(row, sk_reader_find(row, "output"));
    const sk_part *part = sk_part_find(sk_table_find(to->dataset, output), sk_reader_map(row));
    return !(part ? part : sk_part_find(to->table, sk_reader_map(row)))->stored;
}

static bool insert_row(const inserter *to, const sk_reader *row, sk_error *err) {
    bool found;
    if (to->table->schema->results)
        return insert_result(to, row, err);
    if (!to->table->accumulates)
        return run_on_row(to, to->insert, row, &found, err);
    /* SQLite counts keys with an empty run as distinct, so look before inserting. */
    return !is_wanted_record(to, row) || (run_on_row(to, to->match, row, &found, err) &&
                                          (found || run_on_row(to, to->insert, row, &found, err)));
}

static bool erase_stage_rows(const inserter *to, const char *map, sk_error *err) {
    const char *name = to->table->name;
    if (to->table->mapless)
        return sk_sql_run(to->database, err, "DELETE FROM \"%w\"", name);
    bool has;
    return sk_sql_run(to->database, err, "DELETE FROM \"%w\" WHERE map = %Q", name, map) &&
           sk_sql_has_table(to->database, SK_PROVENANCE, &has, err) &&
           (!has || sk_sql_run(to->database, err,
                               "DELETE FROM provenance WHERE map = %Q AND output = %Q", map, name));
}

static bool add_part(const inserter *to, const sk_part *part, sk_error *err) {
    const sk_table *table = to->table;
    if (part->stored || (table->accumulates && part->rows == 0))
        return true;
    if (!table->accumulates && !erase_stage_rows(to, part->map, err))
        return false;
    sk_reader *rows = sk_dataset_read(to->dataset, table->name, part->map, "*", err);
    bool ok = rows != NULL;
    while (ok && sk_reader_next(rows))
        ok = insert_row(to, rows, err);
    sk_reader_close(rows);
    return ok;
}

static bool add_table(inserter to, sk_error *err) {
    to.width = sk_table_width(to.table);
    if (!create_table(to.database, to.table, err) || !add_columns(&to, err))
        return false;
    to.insert = prepare_insert(&to, err);
    if (to.insert && to.table->accumulates)
        to.match = prepare_match(&to, err);
    bool ok = to.table->accumulates ? to.match != NULL : to.insert != NULL;
    for (size_t i = 0; ok && i < to.table->parts.count; i++)
        ok = add_part(&to, to.table->parts.items[i], err);
    sqlite3_finalize(to.insert);
    sqlite3_finalize(to.match);
    return ok;
}

/* Provenance goes last, after every table that it describes. */
static bool add_tables(sk_database *database, sk_dataset *dataset, sk_error *err) {
    const sk_table *provenance = sk_table_find(dataset, SK_PROVENANCE);
    inserter to = {.database = database, .dataset = dataset};
    for (size_t i = 0; i < dataset->tables.count; i++) {
        to.table = dataset->tables.items[i];
        if (to.table != provenance && !add_table(to, err))
            return false;
    }
    to.table = provenance;
    return (!provenance || add_table(to, err)) && sk_dataset_settle(dataset, err);
}

/* Deletes one episode from a table; and, once its run has no rows there and is to get none, the
 * provenance that says it has. */
static bool erase_episode(sk_database *database, const sk_dataset *dataset, const char *table,
                          const sk_reader *episode, sk_error *err) {
    const char *map = sk_reader_map(episode), *run = sk_reader_text(episode, 0);
    bool has = false;
    return sk_sql_run(database, err,
                      "DELETE FROM \"%w\" WHERE map = %Q AND run = %Q AND episode = %lld", table,
                      map, run, (long long)sk_reader_integer(episode, 1)) &&
           (sk_dataset_has(dataset, table) ||
            sk_sql_has_table(database, SK_PROVENANCE, &has, err)) &&
           (!has ||
            sk_sql_run(database, err,
                       "DELETE FROM provenance WHERE map = %Q AND output = %Q AND run = %Q AND NOT "
                       "EXISTS (SELECT 1 FROM \"%w\" WHERE map = %Q AND run = %Q)",
                       map, table, run, table, map, run));
}

/* Deletes the dataset's episodes from every table of results, whether or not it has that table. */
static bool erase_episodes(sk_database *database, sk_dataset *dataset, sk_error *err) {
    const sk_schemas *schemas = sk_schemas_builtin(err);
    bool ok = schemas != NULL;
    for (size_t i = 0; ok && i < schemas->tables.count; i++) {
        const sk_schema *schema = &schemas->tables.items[i];
        bool has = false;
        ok = !schema->results || sk_sql_has_table(database, schema->name, &has, err);
        if (!has)
            continue;
        sk_reader *episodes = sk_dataset_read(dataset, "episodes", NULL, "run episode", err);
        ok = episodes != NULL;
        while (ok && sk_reader_next(episodes))
            ok = erase_episode(database, dataset, schema->name, episodes, err);
        sk_reader_close(episodes);
    }
    return ok;
}

bool sk_database_add(sk_database *database, sk_dataset *dataset, bool redo, sk_error *err) {
    return sk_dataset_settle(dataset, err) &&
           sk_sql_end(database,
                      sk_sql_begin(database, err) &&
                          (!redo || erase_episodes(database, dataset, err)) &&
                          add_tables(database, dataset, err),
                      err);
}

static bool add_to(sk_dataset *dataset, const char *path, sk_sql_mode mode, sk_error *err) {
    sk_database *database = sk_sql_open(path, path, mode, err);
    bool ok = database && sk_database_add(database, dataset, false, err);
    sk_database_close(database);
    return ok;
}

bool sk_dataset_add_to_database(sk_dataset *dataset, const char *path, sk_error *err) {
    return add_to(dataset, path, SK_SQL_SHARE, err);
}

bool sk_dataset_try_adding(sk_dataset *dataset, const char *path, bool *locked, sk_error *err) {
    bool ok = add_to(dataset, path, SK_SQL_TRY, err);
    *locked = !ok && strstr(err->message, SK_SQL_LOCKED);
    return ok;
}

bool sk_database_try_setting(const char *path, const char *run, int64_t episode, const char *column,
                             double number, bool *locked, sk_error *err) {
    sk_database *database = sk_sql_open(path, path, SK_SQL_TRY, err);
    bool ok = database &&
              sk_sql_run(database, err,
                         "UPDATE episodes SET \"%w\" = %!.17g WHERE run = %Q AND episode = %lld",
                         column, number, run, (long long)episode) &&
              (sqlite3_changes(database->connection) > 0 ||
               sk_fail(err, "%s no longer has run %s", path, run));
    sk_database_close(database);
    *locked = !ok && strstr(err->message, SK_SQL_LOCKED);
    return ok;
}

/* Makes room for the dataset's version of a table: all of it goes, or under a filter its maps. */
static bool clear_table(sk_database *database, const sk_dataset *dataset, const char *table,
                        sk_error *err) {
    bool has;
    if (!sk_sql_has_table(database, table, &has, err))
        return false;
    if (has && !dataset->filter.map)
        return sk_sql_run(database, err, "DROP TABLE \"%w\"", table);
    for (size_t i = 0; has && sk_schema_find(table) && i < dataset->maps.count; i++)
        if (!sk_sql_run(database, err, "DELETE FROM \"%w\" WHERE map = %Q", table,
                        dataset->maps.items[i]))
            return false;
    return true;
}

/* Tables that neither skulk nor the dataset knows are the user's, and stay. So do results, with
 * their provenance, if another process has been adding to them. */
static bool clear_tables(sk_database *database, const sk_dataset *dataset, sk_error *err) {
    const sk_schemas *schemas = sk_schemas_builtin(err);
    int64_t mark;
    bool has_provenance;
    if (!schemas || !sk_sql_mark_results(database, &mark, err) ||
        !sk_sql_has_table(database, SK_PROVENANCE, &has_provenance, err))
        return false;
    bool ok = true, shared = dataset->watching && mark != dataset->results_mark;
    if (shared)
        sk_warn("another process has saved results to %s meanwhile, so all its results are kept, "
                "and only its other tables are replaced",
                database->name);
    for (size_t i = 0; ok && i < schemas->tables.count; i++)
        if (!shared || sk_schema_is_stage_table(schemas->tables.items[i].name))
            ok = clear_table(database, dataset, schemas->tables.items[i].name, err);
    if (ok && shared && has_provenance && !dataset->filter.map)
        ok = sk_sql_run(database, err, "DELETE FROM provenance WHERE run IS NULL");
    for (size_t i = 0; ok && i < dataset->tables.count; i++)
        if (!dataset->tables.items[i]->schema->name)
            ok = clear_table(database, dataset, dataset->tables.items[i]->name, err);
    return ok;
}

/* Others may have it open, and its log lies beside it, so it is never renamed over. */
static bool replace_in_place(sk_dataset *dataset, const char *path, sk_error *err) {
    sk_database *database = sk_database_open(path, err);
    bool ok = database &&
              sk_sql_end(database,
                         sk_sql_begin(database, err) && clear_tables(database, dataset, err) &&
                             add_tables(database, dataset, err),
                         err);
    sk_database_close(database);
    return ok;
}

/* The log of a deleted database would be replayed into a new one of the same name. */
static void remove_old_logs(const char *path) {
    static const char *const endings[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < SK_COUNT(endings); i++) {
        char *log = sqlite3_mprintf("%s%s", path, endings[i]);
        if (log)
            unlink(log);
        sqlite3_free(log);
    }
}

bool sk_database_save(sk_dataset *dataset, const char *path, sk_error *err) {
    if (access(path, F_OK) == 0)
        return replace_in_place(dataset, path, err);
    char *temporary = sk_path_temporary(path, err);
    sk_database *database = temporary ? sk_sql_open(temporary, path, SK_SQL_BUILD, err) : NULL;
    /* Switching to a log later would have to wait for every reader. */
    bool ok = database && sk_database_add(database, dataset, false, err) &&
              sk_sql_run(database, err, "PRAGMA journal_mode = WAL");
    sk_database_close(database);
    if (ok && access(path, F_OK) == 0) {
        ok = replace_in_place(dataset, path, err);
    } else if (ok) {
        remove_old_logs(path);
        ok = rename(temporary, path) == 0 ||
             sk_fail(err, "cannot write %s: %s", path, strerror(errno));
    }
    if (temporary)
        unlink(temporary);
    free(temporary);
    return ok;
}

bool sk_database_drop_run(sk_database *database, const char *map, const char *run, sk_error *err) {
    const sk_schemas *schemas = sk_schemas_builtin(err);
    bool ok = schemas && sk_sql_begin(database, err);
    for (size_t i = 0; ok && i < schemas->tables.count; i++) {
        const sk_schema *schema = &schemas->tables.items[i];
        bool has = false;
        if (sk_schema_column(schema, "run") >= 0)
            ok = sk_sql_has_table(database, schema->name, &has, err);
        if (ok && has)
            ok = sk_sql_run(database, err,
                            "DELETE FROM \"%w\" WHERE run = %Q AND (%Q IS NULL OR map = %Q)",
                            schema->name, run, map, map);
    }
    return sk_sql_end(database, ok, err);
}
