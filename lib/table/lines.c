#include "table/lines.h"

#include "base/encoding.h"
#include "base/memory.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_SIZE = 64 << 10 };

static bool refuse_binary(const char *bytes, size_t size, sk_error *err) {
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

/* Moves to the buffer what is whole: characters of UTF-16, or else lines. */
static bool read_block(sk_text_lines *lines, sk_error *err) {
    char bytes[BLOCK_SIZE];
    size_t size = fread(bytes, 1, sizeof bytes, lines->file), left = 0;
    if (ferror(lines->file))
        return sk_fail(err, "cannot read it: %s", strerror(errno));
    lines->ended = size < sizeof bytes;
    sk_text *raw = &lines->raw;
    if (!raw->data) {
        lines->wide = sk_encoding_wide(bytes, size);
        if (!refuse_binary(bytes, size, err))
            return false;
    }
    sk_text_add_bytes(raw, bytes, size);
    if (!sk_text_ok(raw, err))
        return false;
    if (lines->wide) {
        left = sk_text_add_wide(&lines->buffer, lines->wide, raw->data, raw->length);
    } else {
        while (!lines->ended && left < size && !strchr("\r\n", bytes[size - 1 - left]))
            left++;
        if (left == size) /* a long line waits for its end, until it is too long */
            left = lines->ended || raw->length > SK_RECORD_LIMIT ? 0 : raw->length;
        lines->garbled |= !sk_text_add_utf8(&lines->buffer, raw->data, raw->length - left);
    }
    memmove(raw->data, raw->data + raw->length - left, left);
    raw->length = left;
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
    while (strncmp(text + size, SK_BYTE_ORDER_MARK, 3) == 0)
        size += 3;
    return size;
}

bool sk_lines_open(sk_text_lines *lines, FILE *file, sk_error *err) {
    *lines = (sk_text_lines){.file = file, .ending = ""};
    do {
        if (!read_block(lines, err))
            return false;
    } while (lines->buffer.length == 0 && !lines->ended);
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

void sk_lines_close(sk_text_lines *lines) {
    sk_text_free(&lines->buffer);
    sk_text_free(&lines->raw);
}
