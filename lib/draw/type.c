#include "draw/type.h"

#include "base/encoding.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, FIRST_WIDE = 0x2e80 };

/* Hundredths of the type size, from the space to the tilde. */
static const uint8_t ascii_widths[] = {
    28, 28, 35, 56, 56, 89, 67, 19, 33,  33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67,  67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
    56, 22, 22, 50, 22, 83, 56, 56, 56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};

typedef struct {
    uint32_t code;
    const char *bytes; /* what to write for it */
    size_t length;
} letter;

/* Reads one letter and moves past it. */
static letter next_letter(const char **text) {
    const char *start = *text;
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)start, -1, &code);
    *text += length > 0 ? length : 1;
    bool not_a_character = (code & 0xfffe) == 0xfffe || (code >= 0xfdd0 && code <= 0xfdef);
    if (length <= 0 || not_a_character)
        return (letter){REPLACEMENT, SK_REPLACEMENT, sizeof SK_REPLACEMENT - 1};
    if (code < ' ' || code == 0x7f)
        return (letter){' ', " ", 1};
    return (letter){(uint32_t)code, start, (size_t)length};
}

static double letter_width(uint32_t code, double size, bool bold) {
    int hundredths = code < 0x7f ? ascii_widths[code - ' '] : code < FIRST_WIDE ? 62 : 100;
    return hundredths * size * (bold ? 0.0108 : 0.01);
}

double sk_type_width(const char *text, double size, bool bold) {
    double width = 0;
    while (*text)
        width += letter_width(next_letter(&text).code, size, bold);
    return width;
}

void sk_type_add_fitted(sk_text *out, const char *text, double size, bool bold, double room) {
    bool cut = sk_type_width(text, size, bold) > room + 0.5;
    double width = size; /* the ellipsis */
    while (*text) {
        letter next = next_letter(&text);
        width += letter_width(next.code, size, bold);
        if (cut && width > room)
            break;
        sk_text_add_bytes(out, next.bytes, next.length);
    }
    if (cut)
        sk_text_add(out, "…");
}

void sk_type_add_markup(sk_text *out, const char *text) {
    static const char special[] = "<>&\"'";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    while (*text) {
        letter next = next_letter(&text);
        const char *found = next.length == 1 ? strchr(special, *next.bytes) : NULL;
        if (found)
            sk_text_add(out, entities[found - special]);
        else
            sk_text_add_bytes(out, next.bytes, next.length);
    }
}
