/* A growing string. A zeroed one is empty. A failure to grow sticks, so append freely and ask
 * sk_text_ok once at the end. */
#ifndef SK_BASE_TEXT_H
#define SK_BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *data; /* ends in a NUL; NULL until something is added */
    size_t length, capacity;
    bool failed;
} sk_text;

void sk_text_add_bytes(sk_text *text, const void *bytes, size_t length);
void sk_text_add(sk_text *text, const char *string);
void sk_text_add_char(sk_text *text, char character);
void sk_text_add_number(sk_text *text, double value); /* as sk_number_format writes it */
void sk_text_printf(sk_text *text, const char *format, ...) SK_PRINTF(2, 3);
void sk_text_clear(sk_text *text);
void sk_text_free(sk_text *text);

static inline const char *sk_text_string(const sk_text *text) {
    return text->data ? text->data : "";
}

static inline bool sk_text_ok(const sk_text *text, sk_error *err) {
    return !text->failed || sk_fail_memory(err);
}

#endif
