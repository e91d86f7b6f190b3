/* A SQLite database held open for writing, which other processes may be writing to as well. */
#ifndef SK_TABLE_DATABASE_H
#define SK_TABLE_DATABASE_H

#include "table/dataset.h"

typedef struct sk_database sk_database;

/* Creates it if need be, and refuses one that is not skulk's. */
sk_database *sk_database_open(const char *path, sk_error *err);
void sk_database_close(sk_database *database);

/* Adds the dataset in one transaction, as sk_dataset_add_to_database does. A result that differs
 * from the one stored is an error, unless `redo`: then its episodes first lose all their stored
 * rows. */
bool sk_database_add(sk_database *database, sk_dataset *dataset, bool redo, sk_error *err);

/* An episode, and what is wanted of it beside its row. */
typedef struct {
    const char *map, *run;
    int64_t episode;
    bool sightings, all_events; /* the events but goals and barks; and those too */
    double trace_step;          /* the time between a trace's rows; 0 for no trace */
    double tick;
} sk_wanted_episode;

/* Sets `stored` if the database has all that, or more. */
bool sk_database_has_episode(sk_database *database, const sk_wanted_episode *wanted, bool *stored,
                             sk_error *err);

/* Sets a number in the row of `episodes` for that run and episode. It waits for the lock as
 * sk_dataset_try_adding does, and fails if there is no such row. */
bool sk_database_try_setting(const char *path, const char *run, int64_t episode, const char *column,
                             double number, bool *locked, sk_error *err);

/* Deletes a run's results and provenance in one transaction: of one map, or of all if it is NULL.
 */
bool sk_database_drop_run(sk_database *database, const char *map, const char *run, sk_error *err);

#endif
