/* What was chosen, dropped or repaired, a line each, for the caller to show. A line that starts
 * with SK_WARNING is a warning, and indented lines belong to the one above. */
#ifndef SK_IMPORT_NOTES_H
#define SK_IMPORT_NOTES_H

#include "base/text.h"

#define SK_WARNING "warning: "
#define sk_report(notes, ...) (sk_text_printf(notes, __VA_ARGS__), sk_text_add_char(notes, '\n'))

static inline const char *sk_plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Adds an indented line to paste: `command` (which may be NULL), then flags and their values in
 * turn. They end at the first NULL. */
void sk_offer_words(sk_text *notes, const char *command, const char *const *words);
#define sk_offer(notes, command, ...) \
    sk_offer_words(notes, command, (const char *const[]){__VA_ARGS__, NULL})

/* Appends a word as a shell must be given it, after a space unless it is the first. */
void sk_command_add(sk_text *command, const char *word);

/* Fails with those of the lines that fit whole, and frees them. */
bool sk_fail_lines(sk_error *err, sk_text *lines);

/* Passes each line of `lines` to sk_note or sk_warn, after "SUBJECT: ". */
void sk_tell_lines(void (*tell)(const char *format, ...), const char *subject,
                   const sk_text *lines);

#endif
