#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>

struct sk_pool {
    pthread_t *others;
    int started;
    pthread_mutex_t lock; /* guards all below, and *err */
    pthread_cond_t begun, ended;
    int workers;
    bool closing;
    sk_job *job;
    void *context;
    sk_error *err;
    size_t count, low, high; /* the jobs from `low` to before `high` are not yet taken */
    size_t done, failed;
};

/* With the lock held. The caller takes jobs from one end and the others from the other, so that a
 * job tends to find its memory in the same core's cache. */
static void take_jobs(sk_pool *pool, int worker) {
    while (pool->low < pool->high) {
        size_t index = worker == 0 ? pool->low++ : --pool->high;
        sk_error err;
        pthread_mutex_unlock(&pool->lock);
        bool ok = pool->job(pool->context, index, worker, &err);
        pthread_mutex_lock(&pool->lock);
        if (!ok && index < pool->failed) {
            pool->failed = index;
            *pool->err = err;
        }
        if (++pool->done == pool->count)
            pthread_cond_broadcast(&pool->ended);
    }
}

static void *work(void *argument) {
    sk_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->workers;
    for (take_jobs(pool, worker); !pool->closing; take_jobs(pool, worker))
        pthread_cond_wait(&pool->begun, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

sk_pool *sk_pool_new(int threads, sk_error *err) {
    sk_pool *pool;
    if (!SK_NEW(pool, 1, err))
        return NULL;
    *pool = (sk_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                      .begun = PTHREAD_COND_INITIALIZER,
                      .ended = PTHREAD_COND_INITIALIZER};
    if (!SK_NEW(pool->others, threads, err)) {
        free(pool);
        return NULL;
    }
    /* A thread that cannot be had only makes the rounds slower. */
    while (pool->started + 1 < threads &&
           pthread_create(&pool->others[pool->started], NULL, work, pool) == 0)
        pool->started++;
    return pool;
}

void sk_pool_free(sk_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->begun);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->others[i], NULL);
    pthread_cond_destroy(&pool->begun);
    pthread_cond_destroy(&pool->ended);
    pthread_mutex_destroy(&pool->lock);
    free(pool->others);
    free(pool);
}

bool sk_pool_run(sk_pool *pool, size_t count, sk_job *job, void *context, sk_error *err) {
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->err = err;
    pool->count = pool->high = pool->failed = count;
    pool->low = pool->done = 0;
    pthread_cond_broadcast(&pool->begun);
    take_jobs(pool, 0);
    while (pool->done < count)
        pthread_cond_wait(&pool->ended, &pool->lock);
    bool ok = pool->failed == count;
    pthread_mutex_unlock(&pool->lock);
    return ok;
}
