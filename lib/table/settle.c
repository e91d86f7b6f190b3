/* Sorting and merging rows, in memory that does not grow with them. */
#include "base/sort.h"
#include "table/store.h"

enum { PENDING_LIMIT = 1 << 20, MERGE_WAYS = 32 };

/* Joins two rows that have one key. */
typedef struct {
    sk_dataset *dataset;
    const sk_part *part;
    sk_value *kept, *other;
    sk_text row, spare;
} joiner;

static int compare_pending(const void *a, const void *b, void *context) {
    const sk_pending_row *first = a, *second = b;
    const char *bytes = context;
    if (first->part != second->part)
        return SK_COMPARE(first->part->serial, second->part->serial);
    return sk_row_compare_keys(first->part->table->schema, bytes + first->offset,
                               bytes + second->offset);
}

static void copy_row(sk_text *copy, const char *row) {
    sk_text_clear(copy);
    sk_text_add_bytes(copy, row, sk_row_head_of(row).size);
}

/* Spools the sorted pending rows of one part. */
static bool flush_part(sk_dataset *dataset, const sk_pending_row *rows, size_t count,
                       sk_error *err) {
    sk_part *part = rows[0].part;
    const sk_schema *schema = part->table->schema;
    const char *previous = part->last.length ? part->last.data : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *row = dataset->pending.data + rows[i].offset;
        int order = previous ? sk_row_compare_keys(schema, previous, row) : 1;
        part->repeats |= order == 0 && schema->name;
        if ((order > 0 && !SK_PUSH(&part->stretches, err, (sk_stretch){0})) ||
            !sk_spool_add(&dataset->spool, &part->stretches.items[part->stretches.count - 1], row,
                          err))
            return false;
        previous = row;
    }
    copy_row(&part->last, dataset->pending.data + rows[count - 1].offset);
    return sk_text_ok(&part->last, err);
}

bool sk_dataset_flush(sk_dataset *dataset, sk_error *err) {
    sk_pending_row *rows = dataset->pending_rows.items;
    size_t count = dataset->pending_rows.count;
    if (count == 0)
        return true;
    bool ok = sk_sort(rows, count, sizeof *rows, compare_pending, dataset->pending.data, err);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && rows[end].part == rows[first].part)
            end++;
        ok = flush_part(dataset, rows + first, end - first, err);
    }
    dataset->pending_rows.count = 0;
    sk_text_clear(&dataset->pending);
    if (!ok)
        dataset->failure = *err; /* rows are lost, so the dataset must never be written */
    return ok;
}

bool sk_part_append(sk_dataset *dataset, sk_part *part, sk_row_head head, const sk_value *cells,
                    int count, sk_error *err) {
    sk_pending_row row = {part, dataset->pending.length};
    sk_row_pack(&dataset->pending, head, cells, count);
    if (!sk_text_ok(&dataset->pending, err) || !SK_PUSH(&dataset->pending_rows, err, row))
        return false;
    part->rows++;
    dataset->added++;
    if (part->width < count)
        part->width = count;
    return dataset->pending.length < PENDING_LIMIT || sk_dataset_flush(dataset, err);
}

bool sk_part_open(sk_dataset *dataset, const sk_part *part, sk_cursor *cursor, sk_error *err) {
    static const sk_stretch none;
    const sk_stretch *stretch = part->stretches.count ? &part->stretches.items[0] : &none;
    return sk_cursor_open(cursor, &dataset->spool, stretch, err) && sk_cursor_step(cursor, err);
}

static bool joiner_open(joiner *join, sk_dataset *dataset, const sk_part *part, sk_error *err) {
    *join = (joiner){.dataset = dataset, .part = part};
    size_t count = part->table->columns.count;
    return SK_NEW(join->kept, count, err) && SK_NEW(join->other, count, err);
}

static void joiner_close(joiner *join) {
    free(join->kept);
    free(join->other);
    sk_text_free(&join->row);
    sk_text_free(&join->spare);
}

/* Adds to the joiner's row the unknown columns that only `row` fills. Returns the first column in
 * which the two disagree, or -1. */
static int join_row(joiner *join, const char *row) {
    const sk_table *table = join->part->table;
    int count = (int)table->columns.count;
    sk_row_unpack(join->row.data, join->kept, count);
    sk_row_unpack(row, join->other, count);
    bool gained = false;
    for (int i = 0; i < count; i++) {
        bool optional = table->schema->name && i >= table->schema->column_count;
        if (table->columns.items[i].remark || (optional && sk_value_is_empty(join->other[i])))
            continue;
        if (optional && sk_value_is_empty(join->kept[i])) {
            join->kept[i] = join->other[i];
            gained = true;
        } else if (sk_value_compare(join->kept[i], join->other[i]) != 0) {
            return i;
        }
    }
    if (gained) {
        sk_text joined = join->spare;
        sk_text_clear(&joined);
        sk_row_pack(&joined, sk_row_head_of(join->row.data), join->kept, count);
        join->spare = join->row;
        join->row = joined;
    }
    return -1;
}

static bool fail_repeat(const joiner *join, const char *row, int differing, sk_error *err) {
    const sk_table *table = join->part->table;
    sk_text key = {0};
    sk_text_printf(&key, "map \"%s\"", join->part->map);
    for (int i = 0; i < table->schema->key_count; i++) {
        sk_value cell = join->other[table->schema->key[i]];
        sk_text_printf(&key, ", %s %s", table->columns.items[table->schema->key[i]].name,
                       cell.text ? cell.text : "");
        if (!isnan(cell.number))
            sk_text_add_number(&key, cell.number);
    }
    sk_origin first = sk_row_origin(join->dataset, join->row.data);
    sk_origin second = sk_row_origin(join->dataset, row);
    if (table->accumulates)
        sk_fail_at(err, second,
                   "%s has %s at %s:%u too, but their %s differs: keep one of the two, or remove "
                   "the run with tablecat --drop-run",
                   table->name, sk_text_string(&key), first.source, first.line,
                   table->columns.items[differing].name);
    else
        sk_fail_at(err, second, "%s has %s twice (also at %s:%u): remove or renumber one",
                   table->name, sk_text_string(&key), first.source, first.line);
    sk_text_free(&key);
    return false;
}

/* The cursor with the least key, and among equals the earliest; NULL when all have ended. */
static sk_cursor *least_cursor(const sk_schema *schema, sk_cursor *cursors, size_t count) {
    sk_cursor *least = NULL;
    for (size_t i = 0; i < count; i++)
        if (cursors[i].row &&
            (!least || sk_row_compare_keys(schema, cursors[i].row, least->row) < 0))
            least = &cursors[i];
    return least;
}

static bool merge_cursors(joiner *join, sk_cursor *cursors, size_t count, sk_stretch *merged,
                          size_t *dropped, sk_error *err) {
    const sk_table *table = join->part->table;
    sk_cursor *next = least_cursor(table->schema, cursors, count);
    while (next) {
        copy_row(&join->row, next->row);
        for (;;) {
            if (!sk_text_ok(&join->row, err) || !sk_cursor_step(next, err))
                return false;
            next = least_cursor(table->schema, cursors, count);
            if (!next || sk_row_compare_keys(table->schema, join->row.data, next->row) != 0)
                break;
            int differing = join_row(join, next->row);
            if (differing >= 0 || !table->accumulates)
                return fail_repeat(join, next->row, differing, err);
            ++*dropped;
        }
        if (!sk_spool_add(&join->dataset->spool, merged, join->row.data, err))
            return false;
    }
    return true;
}

/* Merges `count` of the part's stretches, from `first`, into the first of them. */
static bool merge_stretches(joiner *join, sk_part *part, size_t first, size_t count,
                            sk_error *err) {
    sk_cursor cursors[MERGE_WAYS] = {0};
    sk_stretch *stretches = part->stretches.items + first;
    sk_stretch merged = {0};
    size_t dropped = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = sk_cursor_open(&cursors[i], &join->dataset->spool, &stretches[i], err) &&
             sk_cursor_step(&cursors[i], err);
    ok = ok && merge_cursors(join, cursors, count, &merged, &dropped, err);
    for (size_t i = 0; i < count; i++)
        sk_cursor_close(&cursors[i]);
    if (!ok) {
        SK_VEC_FREE(&merged);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        SK_VEC_FREE(&stretches[i]);
    stretches[0] = merged;
    memmove(stretches + 1, stretches + count,
            (part->stretches.count - first - count) * sizeof *stretches);
    part->stretches.count -= count - 1;
    part->rows -= dropped;
    return true;
}

static bool merge_part(joiner *join, sk_part *part, sk_error *err) {
    while (part->stretches.count > 1 || part->repeats) {
        sk_text_clear(&part->last);
        for (size_t first = 0; first < part->stretches.count; first++) {
            size_t left = part->stretches.count - first;
            if (!merge_stretches(join, part, first, left < MERGE_WAYS ? left : MERGE_WAYS, err))
                return false;
        }
        part->repeats = false;
    }
    return true;
}

/* Gives the part these rows, which are in order, and takes the stretch. */
static bool replace_rows(sk_part *part, sk_stretch *stretch, size_t rows, sk_error *err) {
    sk_part_clear(part);
    if (!SK_PUSH(&part->stretches, err, *stretch))
        return false;
    *stretch = (sk_stretch){0};
    part->rows = rows;
    return true;
}

static bool fail_rival(const sk_dataset *dataset, const sk_part *part, const sk_part *rival,
                       sk_error *err) {
    return sk_fail(err,
                   "the inputs disagree on table \"%s\" of map \"%s\" (%s and %s): give only one "
                   "of them, or choose with %s=FILE.csv",
                   part->table->name, part->map, dataset->sources.items[part->source],
                   dataset->sources.items[rival->source], part->table->name);
}

static bool join_rival(joiner *join, sk_part *part, const sk_part *rival, sk_error *err) {
    sk_dataset *dataset = join->dataset;
    sk_cursor ours = {0}, theirs = {0};
    sk_stretch joined = {0};
    bool ok = (part->rows == rival->rows || fail_rival(dataset, part, rival, err)) &&
              sk_part_open(dataset, part, &ours, err) && sk_part_open(dataset, rival, &theirs, err);
    while (ok && ours.row && theirs.row) {
        copy_row(&join->row, ours.row);
        ok = sk_text_ok(&join->row, err) &&
             (join_row(join, theirs.row) < 0 || fail_rival(dataset, part, rival, err)) &&
             sk_text_ok(&join->row, err) &&
             sk_spool_add(&dataset->spool, &joined, join->row.data, err) &&
             sk_cursor_step(&ours, err) && sk_cursor_step(&theirs, err);
    }
    ok = ok && replace_rows(part, &joined, part->rows, err);
    if (part->width < rival->width)
        part->width = rival->width;
    sk_cursor_close(&ours);
    sk_cursor_close(&theirs);
    SK_VEC_FREE(&joined);
    return ok;
}

bool sk_part_settle(sk_dataset *dataset, sk_part *part, sk_error *err) {
    if (!sk_dataset_flush(dataset, err))
        return false;
    if (part->stretches.count <= 1 && !part->repeats && !part->rival)
        return true;
    joiner join;
    bool ok = joiner_open(&join, dataset, part, err) && merge_part(&join, part, err);
    while (ok && part->rival) {
        ok = merge_part(&join, part->rival, err) && join_rival(&join, part, part->rival, err);
        if (ok)
            part->rival = part->rival->rival;
    }
    joiner_close(&join);
    return ok;
}

bool sk_dataset_settle(sk_dataset *dataset, sk_error *err) {
    if (dataset->failure.status != SK_OK) {
        *err = dataset->failure;
        return false;
    }
    for (size_t i = 0; i < dataset->tables.count; i++) {
        const sk_table *table = dataset->tables.items[i];
        for (size_t j = 0; j < table->parts.count; j++)
            if (!sk_part_settle(dataset, table->parts.items[j], err))
                return false;
    }
    return true;
}

static bool drop_from_part(sk_dataset *dataset, sk_part *part, int column, const char *text,
                           sk_error *err) {
    sk_cursor cursor = {0};
    sk_stretch kept = {0};
    size_t rows = 0;
    sk_value *cells;
    bool ok = SK_NEW(cells, column + 1, err) && sk_part_settle(dataset, part, err) &&
              sk_part_open(dataset, part, &cursor, err);
    while (ok && cursor.row) {
        sk_row_unpack(cursor.row, cells, column + 1);
        if (!cells[column].text || strcmp(cells[column].text, text) != 0) {
            ok = sk_spool_add(&dataset->spool, &kept, cursor.row, err);
            rows++;
        }
        ok = ok && sk_cursor_step(&cursor, err);
    }
    ok = ok && replace_rows(part, &kept, rows, err);
    sk_cursor_close(&cursor);
    SK_VEC_FREE(&kept);
    free(cells);
    return ok;
}

bool sk_dataset_drop_rows(sk_dataset *dataset, const char *table, const char *map,
                          const char *column, const char *text, sk_error *err) {
    const sk_table *found = sk_table_find(dataset, table);
    int place = found ? sk_table_column(found, column) : -1;
    if (place < 0)
        return true;
    if (map) {
        sk_part *part = sk_part_find(found, map);
        return !part || drop_from_part(dataset, part, place, text, err);
    }
    for (size_t i = 0; i < found->parts.count; i++)
        if (!drop_from_part(dataset, found->parts.items[i], place, text, err))
            return false;
    return true;
}
