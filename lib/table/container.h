/* Datasets in their three containers: streams, directories of CSV files, and SQLite databases. */
#ifndef SK_TABLE_CONTAINER_H
#define SK_TABLE_CONTAINER_H

#include "table/dataset.h"

#include <stdio.h>

/* Merges a container, told by its content, into the dataset. "-" is standard input. */
bool sk_dataset_load(sk_dataset *dataset, const char *path, sk_error *err);

/* Whether `path` names a container: it ends in .sk, .db or a slash, or is a directory. */
bool sk_container_check_path(const char *path, sk_error *err);

/* Replaces the container at `path`, whole or not at all. "-" is standard output. */
bool sk_dataset_save(sk_dataset *dataset, const char *path, sk_error *err);

/* Adds the dataset to a database, which is created if need be, in one transaction: its stage tables
 * replace those of the same maps, and its results accumulate. */
bool sk_dataset_add_to_database(sk_dataset *dataset, const char *path, sk_error *err);

/* Write to an open file. The caller flushes it and checks for errors. */
bool sk_dataset_print(sk_dataset *dataset, FILE *file, sk_error *err);
bool sk_dataset_print_table(sk_dataset *dataset, const char *table, FILE *file, sk_error *err);

#endif
