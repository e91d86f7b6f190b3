#include "table/lines.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { BLOCK_SIZE = 64 << 10, REPLACEMENT = 0xFFFD };

static void add_utf8(sk_text *text, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    sk_text_add_char(text, (char)(leads[more] | code >> (6 * more)));
    while (more-- > 0)
        sk_text_add_char(text, (char)(0x80 | (code >> (6 * more) & 0x3F)));
}

static void add_utf16(sk_text_lines *lines, const unsigned char *bytes, size_t size) {
    size_t high = lines->encoding == SK_UTF16_LITTLE;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        uint32_t first = lines->surrogate;
        bool second = (code & 0xFC00) == 0xDC00;
        lines->surrogate = (code & 0xFC00) == 0xD800 ? code : 0;
        if (first && second)
            add_utf8(&lines->buffer, 0x10000 + ((first & 0x3FF) << 10) + (code & 0x3FF));
        else if (first || second)
            add_utf8(&lines->buffer, REPLACEMENT);
        if (!second && !lines->surrogate)
            add_utf8(&lines->buffer, code);
    }
}

static bool refuse_binary(const unsigned char *bytes, size_t size, sk_error *err) {
    static const char *const kinds[][2] = {
        {"\x1F\x8B", "it is compressed: pipe it through zcat"},
        {"\x28\xB5\x2F\xFD", "it is compressed: pipe it through zstdcat"},
        {"PK\x03\x04", "it is a workbook or a zip file: save the sheet as CSV"},
        {"\xD0\xCF\x11\xE0", "it is an Excel workbook: save the sheet as CSV"},
        {"SQLite format 3", "it is a database: give its path as an input by itself"},
    };
    for (size_t i = 0; i < SK_COUNT(kinds); i++)
        if (size >= strlen(kinds[i][0]) && memcmp(bytes, kinds[i][0], strlen(kinds[i][0])) == 0)
            return sk_fail(err, "%s", kinds[i][1]);
    return true;
}

static sk_encoding find_encoding(const unsigned char *bytes, size_t size) {
    if (size < 2)
        return SK_UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]))
        return SK_UTF16_LITTLE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]))
        return SK_UTF16_BIG;
    return SK_UTF8;
}

static bool read_block(sk_text_lines *lines, sk_error *err) {
    unsigned char bytes[BLOCK_SIZE];
    size_t size = fread(bytes, 1, sizeof bytes, lines->file);
    if (ferror(lines->file))
        return sk_fail(err, "cannot read it: %s", strerror(errno));
    lines->ended = size < sizeof bytes;
    if (!lines->buffer.data) {
        lines->encoding = find_encoding(bytes, size);
        if (!refuse_binary(bytes, size, err))
            return false;
    }
    sk_text_add_bytes(&lines->buffer, bytes, lines->encoding == SK_UTF8 ? size : 0);
    if (lines->encoding != SK_UTF8)
        add_utf16(lines, bytes, size);
    return sk_text_ok(&lines->buffer, err);
}

static void drop_read_bytes(sk_text_lines *lines) {
    lines->buffer.length -= lines->at;
    memmove(lines->buffer.data, lines->buffer.data + lines->at, lines->buffer.length + 1);
    lines->at = 0;
}

/* Files that were joined end to end have one at the start of each. */
static size_t byte_order_marks(const char *text) {
    size_t size = 0;
    while (text[size] == '\xEF' && text[size + 1] == '\xBB' && text[size + 2] == '\xBF')
        size += 3;
    return size;
}

bool sk_lines_open(sk_text_lines *lines, FILE *file, sk_error *err) {
    *lines = (sk_text_lines){.file = file, .ending = ""};
    if (!read_block(lines, err))
        return false;
    lines->at = byte_order_marks(lines->buffer.data);
    drop_read_bytes(lines);
    return true;
}

bool sk_lines_next(sk_text_lines *lines, sk_error *err) {
    size_t length = 0;
    char *start;
    size_t left;
    lines->number++;
    for (;;) {
        start = lines->buffer.data + lines->at;
        left = lines->buffer.length - lines->at;
        length += strcspn(start + length, "\r\n");
        if (length > SK_RECORD_LIMIT)
            return sk_fail(err, "the line is longer than %d MiB", SK_RECORD_LIMIT >> 20);
        if (length < left && start[length] == '\0')
            return sk_fail(err, "this is not text: it holds a zero byte");
        if (length + 1 < left || lines->ended) /* one byte more tells "\r" from "\r\n" */
            break;
        drop_read_bytes(lines);
        if (!read_block(lines, err))
            return false;
    }
    if (start[length] == '\r')
        lines->ending = start[length + 1] == '\n' ? "\r\n" : "\r";
    else
        lines->ending = start[length] ? "\n" : "";
    lines->at += length + strlen(lines->ending);
    start[length] = '\0';
    size_t marks = byte_order_marks(start);
    lines->text = left > 0 ? start + marks : NULL;
    lines->length = length - marks;
    return true;
}

static bool is_utf8(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        unsigned lead = *at++;
        if (lead < 0x80)
            continue;
        if (lead < 0xC2 || lead > 0xF4)
            return false;
        for (int more = 1 + (lead >= 0xE0) + (lead >= 0xF0); more > 0; more--)
            if ((*at++ & 0xC0) != 0x80)
                return false;
    }
    return true;
}

bool sk_lines_repair(sk_text_lines *lines, sk_error *err) {
    if (is_utf8(lines->text))
        return true;
    iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
    if ((intptr_t)converter == -1)
        return sk_fail(err, "this is not UTF-8: save it so");
    sk_text_clear(&lines->converted);
    char *in = lines->text;
    size_t in_left = lines->length;
    bool ok = true;
    while (ok && in_left > 0) {
        char block[1024];
        char *out = block;
        size_t out_left = sizeof block;
        ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1 || errno == E2BIG;
        sk_text_add_bytes(&lines->converted, block, (size_t)(out - block));
    }
    iconv_close(converter);
    lines->text = lines->converted.data;
    lines->length = lines->converted.length;
    return (ok || sk_fail(err, "this is neither UTF-8 nor Windows-1252: save it as UTF-8")) &&
           sk_text_ok(&lines->converted, err);
}

void sk_lines_close(sk_text_lines *lines) {
    sk_text_free(&lines->buffer);
    sk_text_free(&lines->converted);
}
