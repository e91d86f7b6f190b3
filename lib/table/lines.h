/* A file as lines of UTF-8, whatever its byte order mark and line ends. */
#ifndef SK_TABLE_LINES_H
#define SK_TABLE_LINES_H

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>

enum { SK_RECORD_LIMIT = 16 << 20 };

typedef struct {
    char *text; /* the current line, without its end, for the caller to change; NULL at the end */
    size_t length;
    const char *ending; /* "\n", "\r\n", "\r", or "" if the file stops without one */
    uint32_t number;
    bool garbled; /* some bytes were of no known encoding, and became SK_REPLACEMENT */

    FILE *file;
    const char *wide; /* the kind of UTF-16, or NULL */
    bool ended;
    sk_text raw;    /* bytes not yet converted */
    sk_text buffer; /* after opening, the start of the file */
    size_t at;
} sk_text_lines;

/* Refuses what is plainly not text. Close it after a failure too; that leaves the file open. */
bool sk_lines_open(sk_text_lines *lines, FILE *file, sk_error *err);
bool sk_lines_next(sk_text_lines *lines, sk_error *err);
void sk_lines_close(sk_text_lines *lines);

#endif
