/* Text as a CSV field. */
#ifndef SK_TABLE_FIELD_H
#define SK_TABLE_FIELD_H

#include "base/text.h"

/* Appends a field of plain CSV: quoted if need be, and after an apostrophe if a spreadsheet would
 * run it as a formula. */
void sk_field_add_plain(sk_text *line, const char *text);

/* Appends a field of a stream, which is only quoted. */
void sk_field_add(sk_text *line, const char *text);

/* The field without the apostrophe that sk_field_add_plain put there. */
const char *sk_field_unescape(const char *text);

/* Whether the text is a number exactly as we would write it: "1.5", but not "1.50" or "007". */
bool sk_field_is_number(const char *text, double *number);

#endif
