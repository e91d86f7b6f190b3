/* Datasets in their three containers: streams, directories of CSV files, and SQLite databases. */
#ifndef SK_TABLE_CONTAINER_H
#define SK_TABLE_CONTAINER_H

#include "table/dataset.h"

#include <stdio.h>

/* What later loads keep. A NULL function keeps everything. Saving over a database replaces only the
 * maps that the filter keeps. */
typedef struct {
    bool (*table)(void *context, const char *name);
    bool (*map)(void *context, const char *name);
    void *context;
} sk_filter;

void sk_dataset_set_filter(sk_dataset *dataset, sk_filter filter);

/* Merges a container, told by its content, into the dataset. "-" is standard input. */
bool sk_dataset_load(sk_dataset *dataset, const char *path, sk_error *err);
bool sk_dataset_load_stream(sk_dataset *dataset, FILE *file, const char *name, sk_error *err);

/* A stream in memory, in UTF-8. A program that loads only these needs no other library. */
bool sk_dataset_load_bytes(sk_dataset *dataset, const void *bytes, size_t length, const char *name,
                           sk_error *err);

/* Loads, last of all, the database that the dataset will be added to, if it exists. Its stage
 * tables give way to those already loaded, and are not written back unless they change. */
bool sk_dataset_load_home(sk_dataset *dataset, const char *path, sk_error *err);

/* After that, settles what the home holds for the maps whose level is being replaced. The tables of
 * an earlier import are emptied, and those that the user gave for another level become stale. */
bool sk_dataset_supersede(sk_dataset *dataset, const char *home, sk_error *err);

/* How to read the tables `tracks` and `truth`. Any may be zero. */
typedef struct {
    const char *columns; /* "frame,npc,x,y" for a file with no header; "npc=tag" to rename */
    double rate;         /* frames a second */
    const char *times;   /* the form of its dates, as for strptime */
} sk_log_format;

typedef struct {
    const char *table;
    FILE *file;
    const char *name;     /* for messages */
    const char *lone_map; /* the map of rows that name none, in a dataset with no maps; or NULL */
    sk_log_format log;
    const char *usual; /* for a table with no schema, columns that tell its header from a title */
} sk_csv_source;

/* Merges plain CSV, as people save it, into one table. */
bool sk_dataset_load_csv(sk_dataset *dataset, const sk_csv_source *csv, sk_error *err);

/* Whether the path exists or could be created, to ask before the work rather than after. */
bool sk_container_check_folder(const char *path, sk_error *err);

/* Whether `path` names a container: it ends in .sk, .db or a slash, or is a directory. */
bool sk_container_check_path(const char *path, sk_error *err);

/* Call it before loading what will be saved to `path`. If that is a database, and another process
 * adds results to it from now on, the save keeps the database's results instead of replacing them.
 */
bool sk_dataset_watch(sk_dataset *dataset, const char *path, sk_error *err);

/* Replaces the container at `path`, whole or not at all. "-" is standard output. */
bool sk_dataset_save(sk_dataset *dataset, const char *path, sk_error *err);

/* Adds the dataset to a database, which is created if need be, in one transaction: its stage tables
 * replace those of the same maps, and its results accumulate. */
bool sk_dataset_add_to_database(sk_dataset *dataset, const char *path, sk_error *err);

/* The same, but it waits only a moment for the lock, and sets `locked` if it gave up. */
bool sk_dataset_try_adding(sk_dataset *dataset, const char *path, bool *locked, sk_error *err);

/* Write to an open file. The caller flushes it and checks for errors. */
bool sk_dataset_print(sk_dataset *dataset, FILE *file, sk_error *err);
bool sk_dataset_print_table(sk_dataset *dataset, const char *table, FILE *file, sk_error *err);
bool sk_dataset_print_list(const sk_dataset *dataset, FILE *file,
                           sk_error *err); /* of row counts */

#endif
