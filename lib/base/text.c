#include "base/text.h"

#include "base/memory.h"
#include "base/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(sk_text *text, size_t extra) {
    size_t wanted = text->length + extra + 1;
    if (!text->failed && wanted > text->capacity) {
        sk_error ignored;
        text->data = sk_vec_grow(text->data, &text->capacity, wanted, 1, &ignored);
        text->failed = wanted > text->capacity;
    }
    return !text->failed;
}

void sk_text_add_bytes(sk_text *text, const void *bytes, size_t length) {
    if (!make_room(text, length))
        return;
    if (length > 0)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void sk_text_add(sk_text *text, const char *string) {
    sk_text_add_bytes(text, string, strlen(string));
}

void sk_text_add_char(sk_text *text, char character) {
    sk_text_add_bytes(text, &character, 1);
}

void sk_text_add_number(sk_text *text, double value) {
    if (make_room(text, SK_NUMBER_SIZE))
        text->length += sk_number_format(value, text->data + text->length);
}

void sk_text_printf(sk_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        text->failed = true;
    if (length < 0 || !make_room(text, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void sk_text_clear(sk_text *text) {
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

void sk_text_free(sk_text *text) {
    free(text->data);
    *text = (sk_text){0};
}
