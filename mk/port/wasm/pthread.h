/* WASI has one thread. No other can be started, so the engine does all the work on that. */
#ifndef SK_PORT_PTHREAD_H
#define SK_PORT_PTHREAD_H

#define pthread_t int
#define pthread_mutex_t int
#define pthread_cond_t int
#define pthread_once_t int
#define PTHREAD_MUTEX_INITIALIZER 0
#define PTHREAD_COND_INITIALIZER 0
#define PTHREAD_ONCE_INIT 0

#define pthread_create(thread, attributes, work, argument) ((void)(work), 1)
#define pthread_once(done, work) (*(done) ? (void)0 : (*(done) = 1, (work)()))
#define pthread_join(...) ((void)0)
#define pthread_mutex_init(...) 0
#define pthread_mutex_lock(...) ((void)0)
#define pthread_mutex_unlock(...) ((void)0)
#define pthread_mutex_destroy(...) ((void)0)
#define pthread_cond_wait(...) ((void)0)
#define pthread_cond_broadcast(...) ((void)0)
#define pthread_cond_destroy(...) ((void)0)

#endif
