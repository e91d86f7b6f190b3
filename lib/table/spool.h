/* Private to lib/table: rows packed as bytes, and the temporary store that holds them. */
#ifndef SK_TABLE_SPOOL_H
#define SK_TABLE_SPOOL_H

#include "base/text.h"
#include "table/schema.h"

#include <stdint.h>
#include <string.h>

/* A packed row is this, unaligned, and then its cells. Cells missing from its end are empty. */
typedef struct {
    uint32_t size; /* of the whole row */
    uint32_t source, line;
} sk_row_head;

static inline sk_row_head sk_row_head_of(const char *row) {
    sk_row_head head;
    memcpy(&head, row, sizeof head);
    return head;
}

/* Appends a row, whose size it works out. */
void sk_row_pack(sk_text *bytes, sk_row_head head, const sk_value *cells, int count);

/* The cells' text points into the row. */
void sk_row_unpack(const char *row, sk_value *cells, int count);
int sk_row_compare_keys(const sk_schema *schema, const char *a, const char *b);

/* Bytes that only grow: the newest in memory, the rest in an unnamed file. A zeroed one is empty.
 */
typedef struct {
    sk_text tail;
    uint64_t written; /* to the file */
    int file;
    bool has_file;
} sk_spool;

typedef struct {
    uint64_t offset, size;
} sk_extent;

/* A sequence of whole rows in a spool, in the order of their keys. */
typedef SK_VEC(sk_extent) sk_stretch;

bool sk_spool_add(sk_spool *spool, sk_stretch *stretch, const char *row, sk_error *err);
void sk_spool_free(sk_spool *spool);

/* Reads a stretch as it was when the cursor was opened. Close it after a failure too. */
typedef struct {
    const char *row; /* NULL before the first and after the last */
    sk_spool *spool;
    sk_stretch rest;
    size_t extent;
    SK_VEC(char) buffer;
    size_t at;
} sk_cursor;

bool sk_cursor_open(sk_cursor *cursor, sk_spool *spool, const sk_stretch *stretch, sk_error *err);
bool sk_cursor_step(sk_cursor *cursor, sk_error *err);
void sk_cursor_close(sk_cursor *cursor);

#endif
