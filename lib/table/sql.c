#include "table/sql.h"

#include "base/report.h"
#include "table/files.h"

#include <limits.h>
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x736B6C6B, /* "sklk" */
    FORMAT_VERSION = 1,
    PATIENCE_MS = 60 * 60 * 1000,
    TRY_MS = 30,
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
    else if (code == SQLITE_BUSY)
        sk_fail(err, "%s: " SK_SQL_LOCKED, database->name);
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

/* SQLite's busy handler. A signal that the program catches ends the wait. */
static int wait_for_lock(void *context, int tries) {
    const sk_database *database = context;
    if (tries == 1000 / RETRY_MS)
        sk_note("waiting for %s, which another program has locked", database->name);
    return tries < (database->mode == SK_SQL_TRY ? TRY_MS : PATIENCE_MS) / RETRY_MS &&
           nanosleep(&(struct timespec){.tv_nsec = RETRY_MS * 1000000L}, NULL) == 0;
}

/* With a write-ahead log, readers and the writer do not block each other. The switch to it does not
 * always call the busy handler. */
static bool use_log(sk_database *database, sk_error *err) {
    sqlite3_busy_handler(database->connection, NULL, NULL);
    for (int tries = 0;; tries++) {
        int code =
            sqlite3_exec(database->connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        if (code == SQLITE_OK)
            break;
        if ((code != SQLITE_BUSY && code != SQLITE_LOCKED) || !wait_for_lock(database, tries))
            return sk_sql_fail(database, err);
    }
    sqlite3_busy_handler(database->connection, wait_for_lock, database);
    return sk_sql_run(database, err, "PRAGMA synchronous = NORMAL");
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

static bool find_beside(const char *path, const char *ending, char other[PATH_MAX]) {
    return snprintf(other, PATH_MAX, "%s%s", path, ending) < PATH_MAX && access(other, F_OK) == 0;
}

/* A reader of a logged database creates files beside it, and must write to clear them away. Where
 * it may not, and there is no log, nobody is writing, and it can do without. */
static bool is_frozen(const char *path) {
    char other[PATH_MAX];
    const char *slash = strrchr(path, '/');
    snprintf(other, sizeof other, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    return (access(path, W_OK) != 0 || access(other, W_OK) != 0) &&
           !find_beside(path, "-wal", other) && !find_beside(path, "-journal", other);
}

/* Whoever read the database while it was read-only may have left those files read-only too. */
static void unfreeze_logs(const char *path, mode_t permissions) {
    char other[PATH_MAX];
    for (int i = 0; i < 2 && access(path, W_OK) == 0; i++)
        if (find_beside(path, i ? "-shm" : "-wal", other) && access(other, W_OK) != 0)
            chmod(other, permissions & 0777);
}

bool sk_sql_check_frozen(const sk_database *database, sk_error *err) {
    struct stat now;
    return !database->frozen ||
           (stat(database->name, &now) == 0 &&
            memcmp(&now.st_mtim, &database->opened.st_mtim, sizeof now.st_mtim) == 0) ||
           sk_fail(err, "%s was written to while it was being read: try again", database->name);
}

/* `path` has no links, since the log lies beside the file itself. */
static bool connect_to(sk_database *database, const char *path, sk_sql_mode mode, sk_error *err) {
    /* Even a reader asks to write: only so can it recover after a crash, and clear the log away. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                (mode == SK_SQL_READ ? 0 : SQLITE_OPEN_CREATE);
    sk_text uri = {0};
    add_uri(&uri, path);
    if (stat(path, &database->opened) == 0)
        unfreeze_logs(path, database->opened.st_mode);
    database->frozen = mode == SK_SQL_READ && is_frozen(path);
    if (database->frozen)
        sk_text_add(&uri, "?immutable=1");
    bool ok = sk_text_ok(&uri, err) &&
              (sqlite3_open_v2(uri.data, &database->connection, flags, NULL) == SQLITE_OK ||
               sk_sql_fail(database, err));
    sk_text_free(&uri);
    if (!ok)
        return false;
    sqlite3_busy_handler(database->connection, wait_for_lock, database);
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
    database->mode = mode;
    database->name = sk_strdup(name, err);
    char *file = database->name ? sk_path_resolve(path, err) : NULL;
    bool ok = file && connect_to(database, file, mode, err);
    free(file);
    if (ok)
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
    for (size_t i = 0; i < SK_COUNT(database->checks); i++)
        sqlite3_finalize(database->checks[i]);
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
