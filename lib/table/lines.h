/* Private to lib/table: a file as lines of UTF-8, whatever its byte order mark and line ends. */
#ifndef SK_TABLE_LINES_H
#define SK_TABLE_LINES_H

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>

enum { SK_RECORD_LIMIT = 16 << 20 };

typedef enum { SK_UTF8, SK_UTF16_LITTLE, SK_UTF16_BIG } sk_encoding;

typedef struct {
    char
        *text; /* the current line, without its end, which the caller may change; NULL at the end */
    size_t length;
    const char *ending; /* "\n", "\r\n", "\r", or "" if the file stops without one */
    uint32_t number;

    FILE *file;
    sk_encoding encoding;
    bool ended;
    uint32_t surrogate; /* the first half of a UTF-16 pair, if a block ended there */
    sk_text buffer;     /* after opening, the start of the file */
    size_t at;
    sk_text converted;
} sk_text_lines;

/* Refuses what is plainly not text. Close it after a failure too; that leaves the file open. */
bool sk_lines_open(sk_text_lines *lines, FILE *file, sk_error *err);
bool sk_lines_next(sk_text_lines *lines, sk_error *err);
void sk_lines_close(sk_text_lines *lines);

/* If the current line is not UTF-8, reads it as Windows-1252, as Excel saves "CSV" in the West. */
bool sk_lines_repair(sk_text_lines *lines, sk_error *err);

#endif
