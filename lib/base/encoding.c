#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

/* Appends as much as converts, and returns how many bytes do not; errno then says why. */
static size_t convert(sk_text *text, const char *encoding, const char *bytes, size_t length) {
    /* UTF-8 is only tried, and against UTF-16: to itself, iconv passes what is beyond Unicode. */
    bool trial = strcmp(encoding, "UTF-8") == 0;
    const char *start = bytes;
    iconv_t converter = iconv_open(trial ? "UTF-16LE" : "UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        text->failed = true;
        return 0;
    }
    int cause = E2BIG;
    while (length > 0 && cause == E2BIG) {
        char block[4096], *out = block;
        size_t room = sizeof block;
        cause = iconv(converter, (char **)&bytes, &length, &out, &room) == (size_t)-1 ? errno : 0;
        sk_text_add_bytes(text, block, trial ? 0 : sizeof block - room);
    }
    sk_text_add_bytes(text, start, trial ? (size_t)(bytes - start) : 0);
    iconv_close(converter);
    errno = cause;
    return length;
}

/* As convert, but a broken `unit` of bytes becomes U+FFFD and clears `whole`. */
static size_t convert_all(sk_text *text, const char *encoding, size_t unit, const char *bytes,
                          size_t length, bool *whole) {
    const char *end = bytes + length;
    while ((length = convert(text, encoding, end - length, length)) > 0 && errno == EILSEQ) {
        sk_text_add(text, SK_REPLACEMENT);
        length -= unit;
        *whole = false;
    }
    return length;
}

bool sk_text_add_utf8(sk_text *text, const char *bytes, size_t length) {
    unsigned char bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)bytes[i];
    if (bits < 0x80) { /* nearly all text is ASCII, and needs no converting */
        sk_text_add_bytes(text, bytes, length);
        return true;
    }
    bool whole = true;
    for (const char *end = bytes + length; bytes < end;) {
        const char *stop = end - convert(text, "UTF-8", bytes, (size_t)(end - bytes));
        if (stop == end || text->failed)
            break;
        const char *line = stop;
        while (line > bytes && !strchr("\r\n", line[-1]))
            line--;
        for (bytes = stop + 1; bytes < end && !strchr("\r\n", *bytes);)
            bytes++;
        text->length -= (size_t)(stop - line);
        convert_all(text, "WINDOWS-1252", 1, line, (size_t)(bytes - line), &whole);
    }
    return whole;
}

const char *sk_encoding_wide(const char *bytes, size_t length) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    const char *found = NULL;
    for (int i = 0; i < 2 && length >= 2 && !found; i++) {
        sk_text first = {0};
        convert(&first, encodings[i], bytes, 2);
        const char *letter = sk_text_string(&first);
        if (strcmp(letter, SK_BYTE_ORDER_MARK) == 0 || (*letter && (unsigned char)*letter <= 0xC3))
            found = encodings[i];
        sk_text_free(&first);
    }
    return found;
}

size_t sk_text_add_wide(sk_text *text, const char *encoding, const char *bytes, size_t length) {
    bool whole;
    return convert_all(text, encoding, 2, bytes, length, &whole);
}
