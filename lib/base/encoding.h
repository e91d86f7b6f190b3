/* Bytes into UTF-8. iconv does all the work, and is also the judge of what bytes are: they are in
 * the first encoding from which it can convert them. */
#ifndef SK_BASE_ENCODING_H
#define SK_BASE_ENCODING_H

#include "base/text.h"

#define SK_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SK_REPLACEMENT "\xEF\xBF\xBD" /* U+FFFD */

/* Appends the bytes, each line as UTF-8 or else as Windows-1252 (Excel's "CSV", and file names in
 * Latin-1). It is false if some byte is neither; that one becomes U+FFFD. */
bool sk_text_add_utf8(sk_text *text, const char *bytes, size_t length);

/* The kind of UTF-16 in which a file starts with a Latin letter or a byte order mark; or NULL. */
const char *sk_encoding_wide(const char *bytes, size_t length);

/* Appends text in that encoding, with U+FFFD for what is broken. Returns how many bytes at the end
 * are left over, being part of a character. */
size_t sk_text_add_wide(sk_text *text, const char *encoding, const char *bytes, size_t length);

#endif
