/* Private to lib/table: what a dataset is made of.
 *
 * A table has a part for each map. New rows of every part wait in one buffer, which is sorted and
 * moved to the spool when it fills. Rows that carry on from a part's last one lengthen its last
 * stretch; others start a new one. Settling a part merges its stretches into one. */
#ifndef SK_TABLE_STORE_H
#define SK_TABLE_STORE_H

#include "table/container.h"
#include "table/spool.h"

enum { SK_COLUMN_LIMIT = 1000, SK_TABLE_LIMIT = 1000, SK_NAME_LIMIT = 200 };

#define SK_PROVENANCE "provenance"

typedef struct sk_part {
    struct sk_table *table;
    const char *map;
    size_t rows;
    int width; /* the columns that its sources had */
    SK_VEC(sk_stretch) stretches;
    sk_text last;           /* the last row of the last stretch */
    bool repeats;           /* two rows have one key */
    bool stored;            /* it came from the home database, and is unchanged */
    bool checked;           /* for unused columns */
    bool plain, in_degrees; /* it came from plain CSV, whose header may have named degrees */
    uint32_t input;         /* which input it came from */
    uint32_t source;        /* that input's name */
    struct sk_part *rival;  /* the same stage table from another input, which must agree */
    size_t serial;
} sk_part;

typedef struct sk_table {
    const char *name;
    const sk_schema *schema;   /* for an unknown table, one with no name, columns or key */
    SK_VEC(sk_column) columns; /* the schema's, then the unknown ones */
    SK_VEC(sk_part *) parts;   /* in the order of their maps */
    bool accumulates;          /* results and provenance, whose inputs merge row by row */
    bool mapless;              /* an unknown table with no `map` column: its one part's map is "" */
    bool was_read;
    bool may_use_later; /* some header has named a @later column */
    bool told;          /* of its unused columns */
} sk_table;

typedef struct {
    sk_part *part;
    size_t offset;
} sk_pending_row;

struct sk_dataset {
    SK_VEC(sk_table *) tables;
    SK_VEC(const char *) maps;
    SK_VEC(const char *) sources;
    SK_VEC(sk_part *) parts;
    SK_VEC(sk_reader *) readers;
    SK_VEC(sk_writer *) writers;
    uint64_t added; /* rows, ever */
    sk_text pending;
    SK_VEC(sk_pending_row) pending_rows;
    sk_spool spool;
    sk_filter filter;
    uint32_t input;    /* counts the inputs loaded */
    bool loading_home; /* see sk_dataset_load_home */
    bool watching;     /* see sk_dataset_watch */
    int64_t results_mark;
    sk_error failure; /* of a reader, kept for sk_dataset_settle */
    sk_arena arena;
};

/* Table names are the same in either letter case, as they are in SQLite. */
sk_table *sk_table_find(const sk_dataset *dataset, const char *name);
sk_table *sk_table_add(sk_dataset *dataset, const char *name, sk_error *err);
int sk_table_column(const sk_table *table, const char *name);

/* The columns to write: those of the schema, and the unknown ones that a part still has. */
int sk_table_width(const sk_table *table);

sk_part *sk_part_find(const sk_table *table, const char *map);
sk_part *sk_part_add(sk_dataset *dataset, sk_table *table, const char *map, sk_error *err);

/* A part that is not in its table's list. `map` must last as long as the dataset. */
sk_part *sk_part_new(sk_dataset *dataset, sk_table *table, const char *map, sk_error *err);

/* Forgets its rows. None of them may be pending. */
void sk_part_clear(sk_part *part);
bool sk_part_append(sk_dataset *dataset, sk_part *part, sk_row_head head, const sk_value *cells,
                    int count, sk_error *err);

/* After this the part has no rival, and at most one stretch. */
bool sk_part_settle(sk_dataset *dataset, sk_part *part, sk_error *err);

/* Opens a cursor on a settled part, and steps to its first row. */
bool sk_part_open(sk_dataset *dataset, const sk_part *part, sk_cursor *cursor, sk_error *err);

/* Moves the pending rows to the spool. */
bool sk_dataset_flush(sk_dataset *dataset, sk_error *err);

/* Names a place that rows come from, for sk_row_head. */
bool sk_dataset_add_source(sk_dataset *dataset, const char *name, uint32_t *source, sk_error *err);
sk_origin sk_row_origin(const sk_dataset *dataset, const char *row);

bool sk_dataset_wants_table(const sk_dataset *dataset, const char *table);
bool sk_dataset_wants_map(const sk_dataset *dataset, const char *map);

/* Makes a reader of results pass over these runs, which are in order and outlive it. */
void sk_reader_skip_runs(sk_reader *reader, const char *const *runs, size_t count);

/* Says, once, which of a table's columns no schema names and `used` does not list. */
bool sk_tell_unused(sk_dataset *dataset, const char *table, const char *map, const char *used,
                    sk_error *err);

void sk_writer_free(sk_writer *writer);

#endif
