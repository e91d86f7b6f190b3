#include "base/threads.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef struct {
    sk_job *job;
    sk_job_done *done; /* NULL when order does not matter */
    void *context;
    sk_error *err;
    size_t window;
    pthread_mutex_t lock; /* guards all below, and *err */
    pthread_cond_t moved;
    size_t end; /* the number of jobs, or the lowest that failed */
    size_t started, delivered;
    bool *ready; /* by index % window */
    bool delivering;
    int workers;
} pool;

int sk_threads_available(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

static void record_failure(pool *jobs, size_t index, const sk_error *err) {
    if (index < jobs->end) {
        jobs->end = index;
        *jobs->err = *err;
    }
    pthread_cond_broadcast(&jobs->moved);
}

static void deliver(pool *jobs) {
    if (jobs->delivering)
        return;
    jobs->delivering = true;
    while (jobs->delivered < jobs->end && jobs->ready[jobs->delivered % jobs->window]) {
        size_t index = jobs->delivered;
        sk_error err = {0};
        pthread_mutex_unlock(&jobs->lock);
        bool ok = jobs->done(jobs->context, index, &err);
        pthread_mutex_lock(&jobs->lock);
        if (!ok)
            record_failure(jobs, index, &err);
        jobs->ready[index % jobs->window] = false;
        jobs->delivered++;
        pthread_cond_broadcast(&jobs->moved);
    }
    jobs->delivering = false;
}

static void *work(void *argument) {
    pool *jobs = argument;
    sk_error err = {0};
    pthread_mutex_lock(&jobs->lock);
    int worker = jobs->workers++;
    while (jobs->started < jobs->end) {
        if (jobs->done && jobs->started - jobs->delivered >= jobs->window) {
            pthread_cond_wait(&jobs->moved, &jobs->lock);
            continue;
        }
        size_t index = jobs->started++;
        pthread_mutex_unlock(&jobs->lock);
        bool ok = jobs->job(jobs->context, index, worker, &err);
        pthread_mutex_lock(&jobs->lock);
        if (!ok) {
            record_failure(jobs, index, &err);
        } else if (jobs->done) {
            jobs->ready[index % jobs->window] = true;
            deliver(jobs);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

bool sk_threads_run_ordered(int threads, size_t count, size_t window, sk_job *job,
                            sk_job_done *done, void *context, sk_error *err) {
    pool jobs = {.job = job,
                 .done = done,
                 .context = context,
                 .err = err,
                 .window = window,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .moved = PTHREAD_COND_INITIALIZER,
                 .end = count};
    pthread_t *others = NULL;
    bool ok = SK_NEW(others, threads, err) && SK_NEW(jobs.ready, window, err);
    if (ok) {
        int started = 0; /* a thread that cannot be had only makes the run slower */
        while (started + 1 < threads && (size_t)started + 1 < count &&
               pthread_create(&others[started], NULL, work, &jobs) == 0)
            started++;
        work(&jobs);
        for (int i = 0; i < started; i++)
            pthread_join(others[i], NULL);
    }
    free(others);
    free(jobs.ready);
    return ok && jobs.end == count;
}

bool sk_threads_run(int threads, size_t count, sk_job *job, void *context, sk_error *err) {
    return sk_threads_run_ordered(threads, count, 1, job, NULL, context, err);
}
