#include "table/sql.h"

#include <stdarg.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x736B6C6B, /* "sklk" */
    FORMAT_VERSION = 1,
    PATIENCE_MS = 60 * 60 * 1000,
    RETRY_MS = 5,
};

void sk_sql_error(const sk_database *database, sk_error *err) {
    int code = sqlite3_errcode(database->connection) & 0xFF;
    int cause = sqlite3_system_errno(database->connection);
    const char *message = sqlite3_errmsg(database->connection);
    if (code == SQLITE_FULL)
        sk_fail(err, "%s: the disk is full; what was saved before is whole, so make room and rerun",
                database->name);
    else if (code == SQLITE_CORRUPT)
        sk_fail(err, "%s: the database is damaged or cut short: make it again, or restore a copy",
                database->name);
    else if (code == SQLITE_NOTADB)
        sk_fail(err, "%s: not a SQLite database: choose another path", database->name);
    else if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0)
        sk_fail(err, "%s: %s: %s", database->name, message, strerror(cause));
    else
        sk_fail(err, "%s: %s", database->name, message);
}

static sqlite3_stmt *prepare(sk_database *database, sk_error *err, const char *format,
                             va_list arguments) {
    sqlite3_stmt *statement = NULL;
    char *sql = sqlite3_vmprintf(format, arguments);
    if (!sql)
        sk_fail_memory(err);
    else if (sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL) != SQLITE_OK)
        sk_sql_error(database, err);
    sqlite3_free(sql);
    return statement;
}

sqlite3_stmt *sk_sql_prepare(sk_database *database, sk_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sqlite3_stmt *statement = prepare(database, err, format, arguments);
    va_end(arguments);
    return statement;
}

bool sk_sql_step(sk_database *database, sqlite3_stmt *statement, bool *has_row, sk_error *err) {
    int code = sqlite3_step(statement);
    *has_row = code == SQLITE_ROW;
    bool ok = *has_row || code == SQLITE_DONE || sk_sql_fail(database, err);
    if (!*has_row)
        sqlite3_reset(statement);
    return ok;
}

/* Runs the statement once, and frees it. */
static bool run(sk_database *database, sqlite3_stmt *statement, int64_t *first, sk_error *err) {
    bool has_row = false;
    bool ok = statement && sk_sql_step(database, statement, &has_row, err);
    *first = has_row ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return ok;
}

bool sk_sql_run(sk_database *database, sk_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sqlite3_stmt *statement = prepare(database, err, format, arguments);
    va_end(arguments);
    int64_t ignored;
    return run(database, statement, &ignored, err);
}

bool sk_sql_count(sk_database *database, int64_t *count, sk_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sqlite3_stmt *statement = prepare(database, err, format, arguments);
    va_end(arguments);
    return run(database, statement, count, err);
}

bool sk_sql_has_table(sk_database *database, const char *table, bool *has, sk_error *err) {
    int64_t count;
    bool ok = sk_sql_count(
        database, &count, err,
        "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = %Q COLLATE NOCASE",
        table);
    *has = count > 0;
    return ok;
}

/* A database with no mark is ours if it is empty, or has been through .dump, which drops marks. For
 * reading it need only have one of our tables, as when pandas or R wrote it. */
static bool check_owner(sk_database *database, sk_sql_mode mode, sk_error *err) {
    int64_t id, version, tables;
    if (!sk_sql_count(database, &id, err, "PRAGMA application_id") ||
        !sk_sql_count(database, &version, err, "PRAGMA user_version") ||
        !sk_sql_count(database, &tables, err, "SELECT count(*) FROM sqlite_master"))
        return false;
    if (id == APPLICATION_ID)
        return version <= FORMAT_VERSION ||
               sk_fail(err, "%s: this is a version %d database: it needs a newer skulk",
                       database->name, (int)version);
    const sk_schemas *schemas = sk_schemas_builtin(err);
    if (!schemas)
        return false;
    bool ours = id == 0 && tables == 0;
    for (size_t i = 0; id == 0 && !ours && i < schemas->tables.count; i++) {
        const char *name = schemas->tables.items[i].name;
        if ((mode == SK_SQL_READ || strcmp(name, SK_PROVENANCE) == 0) &&
            !sk_sql_has_table(database, name, &ours, err))
            return false;
    }
    return ours ||
           sk_fail(err, "%s: this database is not skulk's: choose another path", database->name);
}

/* With a write-ahead log, readers and the writer do not block each other. The switch to it does not
 * wait for other processes by itself. */
static bool use_log(sk_database *database, sk_error *err) {
    for (int waited = 0;; waited += RETRY_MS) {
        int code =
            sqlite3_exec(database->connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        if (code == SQLITE_OK)
            return sk_sql_run(database, err, "PRAGMA synchronous = NORMAL");
        if ((code != SQLITE_BUSY && code != SQLITE_LOCKED) || waited >= PATIENCE_MS)
            return sk_sql_fail(database, err);
        sqlite3_sleep(RETRY_MS);
    }
}

/* The path as a URI, so that no name is special to SQLite. */
static void add_uri(sk_text *uri, const char *path) {
    sk_text_add(uri, path[0] == '/' ? "file://" : "file:./");
    for (const char *at = path; *at; at++) {
        if (strchr("%?#", *at))
            sk_text_printf(uri, "%%%02X", *at);
        else
            sk_text_add_char(uri, *at);
    }
}

/* A reader of a logged database must create files beside it. Where it may not, and there is no log,
 * nobody is writing, and it can do without. */
static bool is_frozen(const char *path) {
    sk_text other = {0};
    const char *slash = strrchr(path, '/');
    sk_text_printf(&other, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    bool frozen = access(sk_text_string(&other), W_OK) != 0;
    for (int i = 0; frozen && i < 2; i++) {
        sk_text_clear(&other);
        sk_text_printf(&other, "%s-%s", path, i ? "wal" : "journal");
        frozen = access(sk_text_string(&other), F_OK) != 0;
    }
    sk_text_free(&other);
    return frozen;
}

static bool connect_to(sk_database *database, const char *path, sk_sql_mode mode, sk_error *err) {
    /* Even a reader asks to write: only so can it recover after a crash, and clear the log away. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                (mode == SK_SQL_READ ? 0 : SQLITE_OPEN_CREATE);
    sk_text uri = {0};
    add_uri(&uri, path);
    if (mode == SK_SQL_READ && is_frozen(path))
        sk_text_add(&uri, "?immutable=1");
    bool ok = sk_text_ok(&uri, err) &&
              (sqlite3_open_v2(uri.data, &database->connection, flags, NULL) == SQLITE_OK ||
               sk_sql_fail(database, err));
    sk_text_free(&uri);
    if (!ok)
        return false;
    sqlite3_busy_timeout(database->connection, PATIENCE_MS);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    /* Cells have been checked already, and a later release may allow more choices. */
    sqlite3_exec(database->connection, "PRAGMA ignore_check_constraints = ON", NULL, NULL, NULL);
    if (mode == SK_SQL_BUILD)
        return sk_sql_run(database, err, "PRAGMA journal_mode = OFF");
    /* A reader stays in this transaction, and so sees one moment of the database. */
    return sk_sql_run(database, err, "BEGIN") && check_owner(database, mode, err) &&
           (mode == SK_SQL_READ || (sk_sql_run(database, err, "COMMIT") && use_log(database, err)));
}

sk_database *sk_sql_open(const char *path, const char *name, sk_sql_mode mode, sk_error *err) {
    sk_database *database;
    if (!SK_NEW(database, 1, err))
        return NULL;
    database->name = sk_strdup(name, err);
    if (database->name && connect_to(database, path, mode, err))
        return database;
    sk_database_close(database);
    return NULL;
}

sk_database *sk_database_open(const char *path, sk_error *err) {
    return sk_sql_open(path, path, SK_SQL_SHARE, err);
}

void sk_database_close(sk_database *database) {
    if (!database)
        return;
    for (size_t i = 0; i < database->episode_queries.count; i++)
        sqlite3_finalize(database->episode_queries.items[i].statement);
    SK_VEC_FREE(&database->episode_queries);
    sqlite3_close(database->connection);
    free(database->name);
    free(database);
}

bool sk_sql_begin(sk_database *database, sk_error *err) {
    int64_t id;
    return sk_sql_run(database, err, "BEGIN IMMEDIATE") &&
           sk_sql_count(database, &id, err, "PRAGMA application_id") &&
           (id == APPLICATION_ID ||
            (sk_sql_run(database, err, "PRAGMA application_id = %d", APPLICATION_ID) &&
             sk_sql_run(database, err, "PRAGMA user_version = %d", FORMAT_VERSION)));
}

bool sk_sql_end(sk_database *database, bool ok, sk_error *err) {
    if (ok && sk_sql_run(database, err, "COMMIT"))
        return true;
    sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
