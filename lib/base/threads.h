/* Numbered jobs on several threads, with results that do not depend on how many. */
#ifndef SK_BASE_THREADS_H
#define SK_BASE_THREADS_H

#include "base/error.h"

#include <stddef.h>

/* The cores that this process may use. */
int sk_threads_available(void);

/* `worker` is below the number of threads, and no two jobs run at once with the same one. */
typedef bool sk_job(void *context, size_t index, int worker, sk_error *err);
typedef bool sk_job_done(void *context, size_t index, sk_error *err);

/* Runs jobs 0 .. count - 1. A failure stops new jobs, and the lowest failed job's error is given.
 */
bool sk_threads_run(int threads, size_t count, sk_job *job, void *context, sk_error *err);

/* The same, and calls `done` for each job in order, one call at a time (from any of the threads),
 * up to the first failure. Job i starts only after done(i - window), so `window` slots, indexed by
 * i % window, hold all results in flight. */
bool sk_threads_run_ordered(int threads, size_t count, size_t window, sk_job *job,
                            sk_job_done *done, void *context, sk_error *err);

#endif
