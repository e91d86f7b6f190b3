/* The unit tests' harness. A test is a `static void name(void)`; main calls RUN on each and returns
 * check_finish(). The output is TAP. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "base/error.h"

#include <math.h>
#include <string.h>

#define RUN(test) check_run(#test, test)

/* A failed check ends its test, even from inside a helper. Use them on the main thread only. */
#define CHECK(condition) CHECKF(condition, "%s", #condition)
#define CHECKF(condition, ...) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))
/* For a call that takes the sk_error `err`: shows its message. */
#define CHECK_OK(call, err) CHECKF(call, "%s: %s", #call, (err).message)
#define CHECK_NEAR(actual, expected, tolerance) \
    check_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)
#define CHECK_EQUAL(actual, expected) CHECK_NEAR((double)(actual), (double)(expected), 0)
#define CHECK_TEXT(actual, expected) \
    CHECKF(strcmp(actual, expected) == 0, "\"%s\" is not \"%s\"", actual, expected)

void check_run(const char *name, void (*test)(void));
int check_finish(void);
_Noreturn void check_fail(const char *file, int line, const char *format, ...) SK_PRINTF(3, 4);
_Noreturn void check_skip(const char *reason);
void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance);

/* The path of a file under ../shared/data, valid until the next call; NULL if it is absent. */
const char *shared_path(const char *name);

/* As shared_path, but skips the test if the file is absent. */
const char *check_shared(const char *name);

/* This thread's processor time, for benchmarks. */
double cpu_seconds(void);

#endif
