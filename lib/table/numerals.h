/* Private to lib/table: numbers as spreadsheets spell them, with decimal commas and with digits in
 * groups. "1,234" can mean two things, so a file's numbers are judged together. */
#ifndef SK_TABLE_NUMERALS_H
#define SK_TABLE_NUMERALS_H

#include "base/number.h"
#include "table/schema.h"

typedef struct {
    uint32_t line; /* 0 if there has been none */
    char text[SK_NUMBER_SIZE];
} sk_numeral_example;

/* What one file's numbers have shown so far. */
typedef struct {
    char delimiter;
    sk_numeral_example point, comma; /* the first that used it as a decimal mark */
    bool comma_is_sure;              /* one of those cannot be a group of thousands */
} sk_numerals;

/* Reads a cell of a column of numbers; a missing value is NaN. With NULL `numerals`, only our own
 * spelling is taken. */
bool sk_numerals_read(sk_numerals *numerals, const sk_column *column, const char *text,
                      uint32_t line, double *number, sk_error *err);

/* For a cell of an unknown column: the same text, or in `out` with a point for a decimal comma. */
const char *sk_numerals_respell(const sk_numerals *numerals, const char *text,
                                char out[SK_NUMBER_SIZE]);

/* After the last row: fails, and sets `line`, if the file's commas could be read two ways. */
bool sk_numerals_check(const sk_numerals *numerals, uint32_t *line, sk_error *err);

#endif
