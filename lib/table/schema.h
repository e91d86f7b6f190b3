/* The tables that skulk knows, parsed from the text of schemas/, which the build embeds.
 * schemas/README.md gives the format. */
#ifndef SK_TABLE_SCHEMA_H
#define SK_TABLE_SCHEMA_H

#include "base/memory.h"

#include <math.h>

/* A cell: text, or a number (integers and booleans too), or empty if it is neither. */
typedef struct {
    const char *text; /* NULL unless the cell is text; never "" */
    double number;    /* NaN unless the cell is a number */
} sk_value;

#define SK_EMPTY ((sk_value){NULL, NAN})
#define SK_INTEGER_LIMIT 9007199254740991.0

static inline bool sk_value_is_empty(sk_value value) {
    return !value.text && isnan(value.number);
}

/* Empty cells come first, then numbers, then text in the order of its bytes. */
int sk_value_compare(sk_value a, sk_value b);

typedef enum { SK_TYPE_TEXT, SK_TYPE_REAL, SK_TYPE_INTEGER, SK_TYPE_BOOLEAN } sk_type;

typedef struct {
    const char *name;
    sk_type type;
    bool required;          /* NOT NULL */
    bool remark;            /* may differ between duplicates */
    bool later;             /* added after format version 1, and written only when used */
    sk_value fallback;      /* its DEFAULT, or empty */
    const char *choices;    /* "walk,sight", or NULL for any text */
    const char *definition; /* as SQL */
    const char *comment;    /* the rest of its line in the schema, or NULL */
} sk_column;

enum { SK_KEY_LIMIT = 8 };

/* `map` is implied: it is in neither the columns nor the key. */
typedef struct {
    const char *name;
    const char *made_by; /* NULL for a table that users supply */
    const char *sql;     /* the CREATE TABLE statement */
    bool results;
    sk_column *columns;
    int column_count;
    int key[SK_KEY_LIMIT];
    int key_count;
    int counter; /* the column that may be left to count rows, or -1 */
} sk_schema;

typedef struct {
    SK_VEC(sk_schema) tables; /* in the order in which they are written */
    sk_arena arena;
} sk_schemas;

/* The built-in schemas, which live as long as the process. */
const sk_schemas *sk_schemas_builtin(sk_error *err);

/* The built-in schema of that name, or NULL. */
const sk_schema *sk_schema_find(const char *table);

/* Whether a table is replaced as a whole: all but results and provenance, known or not. */
bool sk_schema_is_stage_table(const char *table);

/* The column's index, or -1. */
int sk_schema_column(const sk_schema *schema, const char *name);

/* Fills zeroed `schemas` from SQL. Free it after a failure too. */
bool sk_schemas_parse(sk_schemas *schemas, const char *sql, sk_error *err);
void sk_schemas_free(sk_schemas *schemas);

#endif
