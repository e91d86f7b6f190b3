#include "base/number.h"
#include "table/store.h"
#include "table/words.h"

struct sk_reader {
    sk_dataset *dataset;
    sk_column *columns;
    int *places; /* of those columns among the cells */
    int count;
    sk_value *cells;
    int cell_count;
    sk_cursor *cursors; /* one for each map */
    const char **maps;
    size_t cursor_count, current;
    size_t rows;
    const char *const *skipped; /* the runs to pass over that are still ahead */
    size_t skipped_count;
    int run_place;
    sk_arena arena;
};

static bool choose_columns(sk_reader *reader, const sk_table *table, const char *list,
                           sk_error *err) {
    size_t count = (size_t)sk_table_width(table);
    const char **names =
        list && strcmp(list, "*") != 0 ? sk_words_split(&reader->arena, list, ' ', &count) : NULL;
    SK_ARENA_NEW(&reader->arena, reader->columns, count);
    SK_ARENA_NEW(&reader->arena, reader->places, count);
    if (!sk_arena_ok(&reader->arena, err))
        return false;
    for (; reader->count < (int)count; reader->count++) {
        int place = names ? sk_table_column(table, names[reader->count]) : reader->count;
        if (names && place < 0)
            return sk_fail(err, "table \"%s\" has no column \"%s\"", table->name,
                           names[reader->count]);
        reader->places[reader->count] = place;
        reader->columns[reader->count] = table->columns.items[place];
        if (reader->cell_count <= place)
            reader->cell_count = place + 1;
    }
    SK_ARENA_NEW(&reader->arena, reader->cells, reader->cell_count);
    return sk_arena_ok(&reader->arena, err);
}

static bool open_parts(sk_reader *reader, const sk_table *table, const char *map, sk_error *err) {
    sk_part *only = map ? sk_part_find(table, map) : NULL;
    size_t count = map ? only != NULL : table->parts.count;
    SK_ARENA_NEW(&reader->arena, reader->cursors, count);
    SK_ARENA_NEW(&reader->arena, reader->maps, count);
    if (!sk_arena_ok(&reader->arena, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        sk_part *part = only ? only : table->parts.items[i];
        if (!sk_part_settle(reader->dataset, part, err))
            return false;
        if (part->rows == 0)
            continue;
        reader->rows += part->rows;
        reader->maps[reader->cursor_count] = part->map;
        if (!sk_cursor_open(&reader->cursors[reader->cursor_count++], &reader->dataset->spool,
                            &part->stretches.items[0], err))
            return false;
    }
    return true;
}

static bool open_reader(sk_reader *reader, const char *name, const char *map, const char *columns,
                        sk_error *err) {
    sk_table *table = sk_table_find(reader->dataset, name);
    if (table) {
        table->was_read = true;
        reader->run_place = table->schema->key[0];
        reader->cell_count = table->schema->results ? reader->run_place + 1 : 0;
        return choose_columns(reader, table, columns, err) && open_parts(reader, table, map, err);
    }
    const sk_schema *schema = sk_schema_find(name);
    if (!schema)
        return sk_fail(err, "no table \"%s\"", name);
    sk_table absent = {.name = name, .schema = schema};
    absent.columns.items = schema->columns;
    absent.columns.count = (size_t)schema->column_count;
    return choose_columns(reader, &absent, columns, err);
}

static void release(sk_reader *reader) {
    for (size_t i = 0; i < reader->cursor_count; i++)
        sk_cursor_close(&reader->cursors[i]);
    sk_arena_free(&reader->arena);
}

static bool uses_later_column(const sk_reader *reader) {
    for (int i = 0; i < reader->count; i++)
        if (reader->columns[i].later &&
            sk_value_compare(sk_reader_value(reader, i), reader->columns[i].fallback) != 0)
            return true;
    return false;
}

/* Looks through the rows with a second reader, and hides the @later columns if none is used. */
static bool hide_unused(sk_reader *reader, const char *table, const char *map, sk_error *err) {
    bool any = false, used = false;
    for (int i = 0; i < reader->count; i++)
        any |= reader->columns[i].later;
    if (!any)
        return true;
    const sk_table *whole = sk_table_find(reader->dataset, table);
    sk_reader ahead = {.dataset = reader->dataset};
    bool ok = !whole || !whole->may_use_later || open_reader(&ahead, table, map, NULL, err);
    while (ok && !used && sk_reader_next(&ahead))
        used = uses_later_column(&ahead);
    release(&ahead);
    int count = reader->count;
    reader->count = 0;
    for (int i = 0; i < count; i++) {
        reader->places[reader->count] = reader->places[i];
        reader->columns[reader->count] = reader->columns[i];
        reader->count += used || !reader->columns[i].later;
    }
    return ok;
}

sk_reader *sk_dataset_read(sk_dataset *dataset, const char *table, const char *map,
                           const char *columns, sk_error *err) {
    sk_reader *reader;
    if (!SK_NEW(reader, 1, err))
        return NULL;
    reader->dataset = dataset;
    if (SK_PUSH(&dataset->readers, err, reader) && open_reader(reader, table, map, columns, err) &&
        (columns || hide_unused(reader, table, map, err)))
        return reader;
    sk_reader_close(reader);
    return NULL;
}

void sk_reader_skip_runs(sk_reader *reader, const char *const *runs, size_t count) {
    reader->skipped = runs;
    reader->skipped_count = count;
}

static bool is_skipped(sk_reader *reader) {
    for (; reader->skipped_count > 0; reader->skipped++, reader->skipped_count--) {
        int order = strcmp(*reader->skipped, reader->cells[reader->run_place].text);
        if (order >= 0)
            return order == 0;
    }
    return false;
}

bool sk_reader_next(sk_reader *reader) {
    while (reader->current < reader->cursor_count) {
        sk_cursor *cursor = &reader->cursors[reader->current];
        if (!sk_cursor_step(cursor, &reader->dataset->failure))
            return false;
        if (!cursor->row) {
            sk_cursor_close(cursor);
            reader->current++;
            continue;
        }
        sk_row_unpack(cursor->row, reader->cells, reader->cell_count);
        if (!is_skipped(reader))
            return true;
    }
    return false;
}

void sk_reader_close(sk_reader *reader) {
    if (!reader)
        return;
    sk_dataset *dataset = reader->dataset;
    for (size_t i = dataset->readers.count; i-- > 0;) {
        if (dataset->readers.items[i] == reader) {
            dataset->readers.items[i] = dataset->readers.items[--dataset->readers.count];
            break;
        }
    }
    release(reader);
    free(reader);
}

sk_value sk_reader_value(const sk_reader *reader, int column) {
    return reader->cells[reader->places[column]];
}

double sk_reader_number(const sk_reader *reader, int column) {
    sk_value cell = sk_reader_value(reader, column);
    double parsed;
    return cell.text && sk_number_parse(cell.text, &parsed) ? parsed : cell.number;
}

int64_t sk_reader_integer(const sk_reader *reader, int column) {
    double number = sk_reader_number(reader, column);
    return fabs(number) <= SK_INTEGER_LIMIT ? (int64_t)number : 0;
}

const char *sk_reader_text(const sk_reader *reader, int column) {
    const char *text = sk_reader_value(reader, column).text;
    return text ? text : "";
}

bool sk_reader_is_empty(const sk_reader *reader, int column) {
    return sk_value_is_empty(sk_reader_value(reader, column));
}

const char *sk_reader_map(const sk_reader *reader) {
    return reader->maps[reader->current];
}

size_t sk_reader_rows(const sk_reader *reader) {
    return reader->rows;
}

int sk_reader_column_count(const sk_reader *reader) {
    return reader->count;
}

const sk_column *sk_reader_column(const sk_reader *reader, int column) {
    return &reader->columns[column];
}

int sk_reader_find(const sk_reader *reader, const char *column) {
    for (int i = 0; i < reader->count; i++)
        if (strcasecmp(reader->columns[i].name, column) == 0)
            return i;
    return -1;
}

sk_origin sk_reader_origin(const sk_reader *reader) {
    return sk_row_origin(reader->dataset, reader->cursors[reader->current].row);
}
