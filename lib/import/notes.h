/* What was chosen, dropped or repaired, a line each, for the caller to show. */
#ifndef SK_IMPORT_NOTES_H
#define SK_IMPORT_NOTES_H

#include "base/text.h"

#define sk_report(notes, ...) (sk_text_printf(notes, __VA_ARGS__), sk_text_add_char(notes, '\n'))

static inline const char *sk_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
