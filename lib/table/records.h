/* Splits lines of CSV into fields, and feeds them to an intake. */
#ifndef SK_TABLE_RECORDS_H
#define SK_TABLE_RECORDS_H

#include "table/lines.h"
#include "table/schema.h"

#include <csv.h>

typedef struct {
    sk_text_lines lines;
    char delimiter;
    bool plain;              /* plain CSV, as against a stream: see sk_field_unescape */
    SK_VEC(sk_value) fields; /* text without the spaces around it, or empty */
    uint32_t line;           /* on which the record starts */

    struct csv_parser parser;
    sk_text unquoted; /* fields end to end, each with its NUL */
    bool complete;
} sk_records;

/* Close it after a failure too. */
bool sk_records_open(sk_records *records, FILE *file, sk_error *err);
void sk_records_close(sk_records *records);

/* Steps to the next line, which then starts a record. */
bool sk_records_next_line(sk_records *records, sk_error *err);

/* Splits the record that starts on the current line, reading on if a quoted field does. */
bool sk_records_split(sk_records *records, sk_error *err);
bool sk_records_blank(const sk_records *records);

/* Give the current record to an intake (private to lib/table), as its header or as a row. */
struct sk_intake;
bool sk_records_take_header(const sk_records *records, struct sk_intake *intake, const char *table,
                            sk_error *err);
bool sk_records_take_row(sk_records *records, struct sk_intake *intake, sk_error *err);

#endif
