/* Private to lib/table: turns the rows of any source into rows of a table. It finds columns by
 * name, checks and converts cells, fills in defaults and ids, and sends each row to its map. */
#ifndef SK_TABLE_INTAKE_H
#define SK_TABLE_INTAKE_H

#include "base/number.h"
#include "table/numerals.h"
#include "table/store.h"

typedef struct {
    uint64_t group; /* a hash of the map and the rest of the key; 0 in a free slot */
    double next;
} sk_row_counter;

/* Zero it, set the first fields, and close it after a failure too. */
typedef struct sk_intake {
    sk_dataset *dataset;
    uint32_t source;
    sk_numerals *numerals; /* for plain CSV, which spells numbers in many ways; or NULL */
    bool needs_map;        /* give a map even to an unknown table that has no such column */
    const char *lone_map;  /* the map of rows that name none, if the dataset has no maps */
    sk_part *part;         /* where every row goes; or NULL, and then where the last one went */

    sk_table *table;
    int field_count, map_field;
    int *places; /* each field's column, or one of the values in intake.c */
    int width;
    sk_value *defaults, *cells;
    char (*digits)[SK_NUMBER_SIZE]; /* for each field, in case it is a number kept as text */
    bool counting, in_degrees;
    sk_row_counter *tallies;
    size_t tally_count, tally_capacity;
    sk_text skipped; /* the map of the last row, if that was left out */
    sk_arena arena;
} sk_intake;

/* Errors do not say where they are: the caller knows. */
bool sk_intake_open(sk_intake *intake, const char *table, const char *const *names, int count,
                    sk_error *err);
bool sk_intake_row(sk_intake *intake, const sk_value *fields, uint32_t line, sk_error *err);
void sk_intake_close(sk_intake *intake);

/* Whether a header's text names that column, whatever its letter case, spaces and punctuation. */
bool sk_header_matches(const char *header, size_t length, const char *column);

/* The place in a list with spaces of the name that a header's text stands for, or -1. */
int sk_header_rank(const char *list, const char *text, size_t length);

#endif
