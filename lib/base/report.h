/* What the library has to say that is no error: notes, warnings and progress. They go to one
 * listener for the whole process, or nowhere if there is none. Any thread may report. */
#ifndef SK_BASE_REPORT_H
#define SK_BASE_REPORT_H

#include "base/error.h"

#include <stddef.h>

/* Any function may be NULL. */
typedef struct {
    void (*tell)(bool warning, char *message); /* it may change the message */
    void (*progress_start)(const char *unit, size_t total);
    void (*progress_advance)(size_t count);
} sk_listener;

/* Call it before any other thread runs. */
void sk_listen(sk_listener listener);

/* One line each. A tool's --quiet silences notes, but not warnings. */
void sk_note(const char *format, ...) SK_PRINTF(1, 2);
void sk_warn(const char *format, ...) SK_PRINTF(1, 2);

/* A tool draws a bar, on a terminal and after a moment: over its maps, unless the work starts one.
 */
void sk_progress_start(const char *unit, size_t total);
void sk_progress_advance(size_t count);

/* A steady clock, for progress and never for results. */
double sk_seconds(void);

#endif
