#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void mark_cut(sk_error *err) {
    size_t end = sizeof err->message - sizeof "...";
    while (end > 0 && ((unsigned char)err->message[end] & 0xC0) == 0x80)
        end--; /* never leave half of a UTF-8 character */
    memcpy(err->message + end, "...", sizeof "...");
}

void sk_error_set(sk_error *err, sk_status status, const char *format, ...) {
    char message[sizeof err->message] = ""; /* the arguments may quote the old message */
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    err->status = status;
    memcpy(err->message, message, sizeof message);
    if (length >= (int)sizeof message)
        mark_cut(err);
}

void sk_error_prefix(sk_error *err, const char *format, ...) {
    char context[sizeof err->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    sk_error_set(err, err->status, "%s: %s", context, err->message);
}
