/* Whole runs of results: checking that they are complete, and removing them. */
#ifndef SK_TABLE_RUNS_H
#define SK_TABLE_RUNS_H

#include "table/dataset.h"

/* Fails unless every run that the episodes or the provenance name has episodes 0 .. count - 1. */
bool sk_runs_check_complete(sk_dataset *dataset, int count, sk_error *err);

/* Removes the runs, listed between commas, from the dataset and from the database at `path` unless
 * that is NULL. If one of them is not there, it fails and removes none. */
bool sk_runs_drop(sk_dataset *dataset, const char *list, const char *path, sk_error *err);

#endif
