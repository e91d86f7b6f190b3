/* Threads that stay, for short rounds of work that come again and again. Unlike sk_threads_run, a
 * round starts no thread and allocates nothing. */
#ifndef SK_BASE_POOL_H
#define SK_BASE_POOL_H

#include "base/threads.h"

typedef struct sk_pool sk_pool;

/* The caller is one of the threads. */
sk_pool *sk_pool_new(int threads, sk_error *err);
void sk_pool_free(sk_pool *pool);

/* Runs every job, and gives the error of the lowest that failed. */
bool sk_pool_run(sk_pool *pool, size_t count, sk_job *job, void *context, sk_error *err);

#endif
