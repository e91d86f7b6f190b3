/* Whole runs of results: checking that they are complete, and removing them. */
#ifndef TABLECAT_RUNS_H
#define TABLECAT_RUNS_H

#include "cli/stage.h"

/* Fails unless every run that the episodes or the provenance name has episodes 0 .. count - 1. */
bool runs_check_complete(sk_stage *stage, int count, sk_error *err);

/* Removes the runs of --drop-run from the dataset, and from the database of --db. If one of them is
 * not there, it fails and removes none. */
bool runs_drop(sk_stage *stage, sk_error *err);

#endif
