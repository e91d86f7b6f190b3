/* Private: text that comes from users: measuring it without a font, and keeping it text in markup.
 */
#ifndef SK_DRAW_TYPE_H
#define SK_DRAW_TYPE_H

#include "base/text.h"

#include <stdint.h>

/* The width in pixels in Helvetica or Arial, whose letters are equally wide. Beyond ASCII it is an
 * estimate. */
double sk_type_width(const char *text, double size, bool bold);

/* Appends valid UTF-8: control characters become spaces and broken bytes U+FFFD. What is wider
 * than `room` ends in an ellipsis. */
void sk_type_add_fitted(sk_text *out, const char *text, double size, bool bold, double room);

/* Appends it as the content of an element or of a quoted attribute, in XML or HTML. */
void sk_type_add_markup(sk_text *out, const char *text);

#endif
