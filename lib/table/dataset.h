/* A dataset: named tables, each with rows for any number of maps.
 *
 * Rows may be added in any order, and are read back in the order of their table's key. Beyond a few
 * megabytes they wait in an unnamed file in $TMPDIR, so memory does not grow with them.
 *
 * A list of columns is names with spaces between, and never includes `map`. Readers and writers
 * address cells by their place in that list. The dataset owns both, and frees those left open.
 * A dataset, with its readers and writers, serves one thread at a time. */
#ifndef SK_TABLE_DATASET_H
#define SK_TABLE_DATASET_H

#include "table/schema.h"

#include <stdint.h>

typedef struct sk_dataset sk_dataset;
typedef struct sk_reader sk_reader;
typedef struct sk_writer sk_writer;

sk_dataset *sk_dataset_new(sk_error *err);
void sk_dataset_free(sk_dataset *dataset);

/* Maps are in the order of their names; tables in schema order, then unknown ones by name.
 * The names live as long as the dataset. */
size_t sk_dataset_map_count(const sk_dataset *dataset);
const char *sk_dataset_map_name(const sk_dataset *dataset, size_t index);
size_t sk_dataset_table_count(const sk_dataset *dataset);
const char *sk_dataset_table_name(const sk_dataset *dataset, size_t index);

bool sk_dataset_has_map(const sk_dataset *dataset, const char *map);

/* Whether the table is there, even with no rows. */
bool sk_dataset_has(const sk_dataset *dataset, const char *table);

/* Whether anything but a hash has been read from it. */
bool sk_dataset_was_read(const sk_dataset *dataset, const char *table);

/* The rows of one map, or of all if `map` is NULL. It is 0 for an absent table. */
size_t sk_dataset_rows(const sk_dataset *dataset, const char *table, const char *map);

/* How many rows have ever been added. */
uint64_t sk_dataset_rows_added(const sk_dataset *dataset);

/* A hash of one map's rows, in the columns of the schema. The map's name is no part of it. */
bool sk_dataset_hash(sk_dataset *dataset, const char *table, const char *map, uint64_t *hash,
                     sk_error *err);

/* Sorts and merges what was added, and reports rows that clash or a read that failed. Reading and
 * writing a container do this themselves. Row counts are exact after it. */
bool sk_dataset_settle(sk_dataset *dataset, sk_error *err);

/* Drops the rows in which a column holds that text: one map's, or every map's if `map` is NULL. */
bool sk_dataset_drop_rows(sk_dataset *dataset, const char *table, const char *map,
                          const char *column, const char *text, sk_error *err);

/* Drops a table's rows, unknown columns and provenance. No writer may be open on it. */
bool sk_dataset_drop_table(sk_dataset *dataset, const char *table, sk_error *err);

/* Drops every row. Writers stay open; no reader may be. */
void sk_dataset_clear_rows(sk_dataset *dataset);

/* ---- Reading ---- */

/* Reads one map's rows, or every map's if `map` is NULL. The `columns` "*" are all, the schema's
 * and then unknown ones. NULL means those that are written out: the same, but without the @later
 * columns if these rows use none. An absent table that has a schema reads as no rows. */
sk_reader *sk_dataset_read(sk_dataset *dataset, const char *table, const char *map,
                           const char *columns, sk_error *err);

/* Steps to the next row, and is false after the last. If the temporary file fails it is false too,
 * and sk_dataset_settle, which every tool ends with, reports that. */
bool sk_reader_next(sk_reader *reader);
void sk_reader_close(sk_reader *reader);

/* The current row's cells, already checked against the schema. Text lasts until the next row.
 * Cells of columns that no schema names are text, which sk_reader_number parses if it can. */
sk_value sk_reader_value(const sk_reader *reader, int column);
double sk_reader_number(const sk_reader *reader, int column);    /* NaN if empty */
int64_t sk_reader_integer(const sk_reader *reader, int column);  /* 0 if empty */
const char *sk_reader_text(const sk_reader *reader, int column); /* "" if empty or a number */
bool sk_reader_is_empty(const sk_reader *reader, int column);
const char *sk_reader_map(const sk_reader *reader);

size_t sk_reader_rows(const sk_reader *reader); /* the most that it will give */
int sk_reader_column_count(const sk_reader *reader);
const sk_column *sk_reader_column(const sk_reader *reader, int column);
int sk_reader_find(const sk_reader *reader, const char *column); /* its place, or -1 */

/* Where a row came from, to name it in a later error. `source` lives as long as the dataset. */
typedef struct {
    const char *source; /* "mine.csv", "standard input", "study.db: spots" */
    uint32_t line;      /* or the row's number in a database */
} sk_origin;

sk_origin sk_reader_origin(const sk_reader *reader);

/* As sk_fail, with "mine.csv:14: " before the message. */
void sk_error_set_at(sk_error *err, sk_origin origin, const char *format, ...) SK_PRINTF(3, 4);
#define sk_fail_at(err, origin, ...) (sk_error_set_at(err, origin, __VA_ARGS__), sk_false())
#define sk_fail_row(err, reader, ...) sk_fail_at(err, sk_reader_origin(reader), __VA_ARGS__)

/* ---- Writing ---- */

/* Writes rows for one map. For a stage table this first drops the rows that the map had (readers
 * already open still see them); results accumulate. The `columns` "*" are all of the schema's,
 * and NULL those that are not @later.
 * A column left out takes its default, or counts rows if the schema says that it may. */
sk_writer *sk_dataset_write(sk_dataset *dataset, const char *table, const char *map,
                            const char *columns, sk_error *err);

/* Put one cell for each column, then end the row. NaN, NULL and "" are empty. Text put in a column
 * of numbers is parsed, and a number put in a column of text is formatted. */
void sk_put_number(sk_writer *writer, double number);
void sk_put_text(sk_writer *writer, const char *text);
void sk_put_value(sk_writer *writer, sk_value value);
bool sk_end_row(sk_writer *writer, sk_error *err);

/* Puts the row's remaining cells, all numbers, and ends it: SK_PUT_ROW(writer, err, x, y). */
bool sk_put_row(sk_writer *writer, const double *numbers, size_t count, sk_error *err);
#define SK_PUT_ROW(writer, err, ...)                  \
    sk_put_row(writer, (const double[]){__VA_ARGS__}, \
               sizeof((const double[]){__VA_ARGS__}) / sizeof(double), err)

#endif
