/* What was chosen, dropped or repaired, a line each, for the caller to show. */
#ifndef SK_IMPORT_NOTES_H
#define SK_IMPORT_NOTES_H

#include "base/text.h"

#define sk_report(notes, ...) (sk_text_printf(notes, __VA_ARGS__), sk_text_add_char(notes, '\n'))

static inline const char *sk_plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Passes each line of `lines` to sk_note or sk_warn, after "SUBJECT: ". */
void sk_tell_lines(void (*tell)(const char *format, ...), const char *subject,
                   const sk_text *lines);

#endif
