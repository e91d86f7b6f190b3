#include "support/check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static jmp_buf test_end;
static const char *running; /* NULL outside a test, as in a benchmark */
static int tests, failures;

void check_run(const char *name, void (*test)(void)) {
    const char *filter = getenv("SKULK_TEST_FILTER");
    if (filter && !strstr(name, filter))
        return;
    running = name;
    tests++;
    if (setjmp(test_end) == 0) {
        test();
        printf("ok %d %s\n", tests, running);
    }
    running = NULL;
    fflush(stdout);
}

int check_finish(void) {
    printf("1..%d\n", tests);
    return failures > 0;
}

void check_fail(const char *file, int line, const char *format, ...) {
    if (running)
        printf("not ok %d %s\n", tests, running);
    printf("# %s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    failures++;
    if (!running)
        exit(1);
    longjmp(test_end, 1);
}

void check_skip(const char *reason) {
    if (!running) {
        printf("skipped: %s\n", reason);
        exit(0);
    }
    printf("ok %d %s # SKIP %s\n", tests, running, reason);
    longjmp(test_end, 1);
}

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance) {
    if (actual != expected && !(fabs(actual - expected) <= tolerance))
        check_fail(file, line, "%s is %.17g, not %.17g", what, actual, expected);
}

const char *shared_path(const char *name) {
    static char path[4096];
    const char *folder = getenv("SKULK_SHARED");
    snprintf(path, sizeof path, "%s/data/%s", folder ? folder : "../shared", name);
    return access(path, R_OK) == 0 ? path : NULL;
}

const char *check_shared(const char *name) {
    const char *path = shared_path(name);
    if (!path)
        check_skip("the reference data in ../shared is absent");
    return path;
}

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
