#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static sk_listener listening;

void sk_listen(sk_listener listener) {
    listening = listener;
}

SK_PRINTF(2, 0) static void tell(bool warning, const char *format, va_list values) {
    char *message;
    if (!listening.tell || vasprintf(&message, format, values) < 0)
        return;
    listening.tell(warning, message);
    free(message);
}

void sk_note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    tell(false, format, values);
    va_end(values);
}

void sk_warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    tell(true, format, values);
    va_end(values);
}

void sk_progress_start(const char *unit, size_t total) {
    if (listening.progress_start)
        listening.progress_start(unit, total);
}

void sk_progress_advance(size_t count) {
    if (listening.progress_advance)
        listening.progress_advance(count);
}

double sk_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
