/* Private to lib/table: a connection to SQLite, with its errors in our words. */
#ifndef SK_TABLE_SQL_H
#define SK_TABLE_SQL_H

#include "table/database.h"
#include "table/store.h"

#include <sqlite3.h>
#include <sys/stat.h>

typedef enum {
    SK_SQL_READ,
    SK_SQL_SHARE, /* write, beside other processes */
    SK_SQL_TRY,   /* the same, but wait only a moment for a lock */
    SK_SQL_BUILD, /* write a new file that nobody sees until it is whole */
} sk_sql_mode;

#define SK_SQL_LOCKED "another program has the database locked: close that, and try again"

struct sk_database {
    sqlite3 *connection;
    char *name; /* for messages */
    sk_sql_mode mode;
    bool frozen; /* read without locks */
    struct stat opened;
    sqlite3_stmt *checks[4]; /* of sk_database_has_episode, once their tables exist */
};

sk_database *sk_sql_open(const char *path, const char *name, sk_sql_mode mode, sk_error *err);

/* After reading: fails if that was done without locks, and the file has changed meanwhile. */
bool sk_sql_check_frozen(const sk_database *database, sk_error *err);

/* A number that changes when results are added; 0 if there are none. */
bool sk_sql_mark_results(sk_database *database, int64_t *mark, sk_error *err);

/* Reports the connection's last error. */
void sk_sql_error(const sk_database *database, sk_error *err);
#define sk_sql_fail(database, err) (sk_sql_error(database, err), sk_false())

/* These format with sqlite3_mprintf: "%w" goes in double quotes for a name, and %Q is text. */
sqlite3_stmt *sk_sql_prepare(sk_database *database, sk_error *err, const char *format, ...);
bool sk_sql_run(sk_database *database, sk_error *err, const char *format, ...);
bool sk_sql_count(sk_database *database, int64_t *count, sk_error *err, const char *format, ...);

/* Steps a statement, and resets it when it has no more rows. */
bool sk_sql_step(sk_database *database, sqlite3_stmt *statement, bool *has_row, sk_error *err);

bool sk_sql_has_table(sk_database *database, const char *table, bool *has, sk_error *err);

/* Takes the write lock, waiting for it. Always follow it with sk_sql_end, which commits if `ok`. */
bool sk_sql_begin(sk_database *database, sk_error *err);
bool sk_sql_end(sk_database *database, bool ok, sk_error *err);

#endif
