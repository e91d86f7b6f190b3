#include "base/hash.h"
#include "table/store.h"

#include <stdarg.h>

static const sk_schema unknown_schema = {.counter = -1};

sk_dataset *sk_dataset_new(sk_error *err) {
    sk_dataset *dataset;
    return sk_schemas_builtin(err) && SK_NEW(dataset, 1, err) ? dataset : NULL;
}

void sk_dataset_free(sk_dataset *dataset) {
    if (!dataset)
        return;
    while (dataset->readers.count > 0)
        sk_reader_close(dataset->readers.items[dataset->readers.count - 1]);
    for (size_t i = 0; i < dataset->writers.count; i++)
        sk_writer_free(dataset->writers.items[i]);
    for (size_t i = 0; i < dataset->parts.count; i++)
        sk_part_clear(dataset->parts.items[i]);
    for (size_t i = 0; i < dataset->tables.count; i++) {
        SK_VEC_FREE(&dataset->tables.items[i]->columns);
        SK_VEC_FREE(&dataset->tables.items[i]->parts);
    }
    SK_VEC_FREE(&dataset->tables);
    SK_VEC_FREE(&dataset->maps);
    SK_VEC_FREE(&dataset->sources);
    SK_VEC_FREE(&dataset->parts);
    SK_VEC_FREE(&dataset->readers);
    SK_VEC_FREE(&dataset->writers);
    SK_VEC_FREE(&dataset->pending_rows);
    sk_text_free(&dataset->pending);
    sk_spool_free(&dataset->spool);
    sk_arena_free(&dataset->arena);
    free(dataset);
}

size_t sk_dataset_map_count(const sk_dataset *dataset) {
    return dataset->maps.count;
}

const char *sk_dataset_map_name(const sk_dataset *dataset, size_t index) {
    return dataset->maps.items[index];
}

size_t sk_dataset_table_count(const sk_dataset *dataset) {
    return dataset->tables.count;
}

const char *sk_dataset_table_name(const sk_dataset *dataset, size_t index) {
    return dataset->tables.items[index]->name;
}

/* Sets `place` to where the map is, or belongs. */
static bool find_map(const sk_dataset *dataset, const char *map, size_t *place) {
    size_t low = 0;
    for (size_t high = dataset->maps.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(dataset->maps.items[middle], map) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < dataset->maps.count && strcmp(dataset->maps.items[low], map) == 0;
}

bool sk_dataset_has_map(const sk_dataset *dataset, const char *map) {
    size_t place;
    return find_map(dataset, map, &place);
}

/* Moves the last item of an array of pointers to `place`. */
static void move_last(void *items, size_t count, size_t place) {
    char *at = (char *)items + place * sizeof(void *);
    size_t between = (count - 1 - place) * sizeof(void *);
    char last[sizeof(void *)];
    memcpy(last, at + between, sizeof last);
    memmove(at + sizeof last, at, between);
    memcpy(at, last, sizeof last);
}

static const char *add_map(sk_dataset *dataset, const char *map, sk_error *err) {
    size_t place;
    if (find_map(dataset, map, &place))
        return dataset->maps.items[place];
    const char *name = sk_arena_strdup(&dataset->arena, map);
    if (!sk_arena_ok(&dataset->arena, err) || !SK_PUSH(&dataset->maps, err, name))
        return NULL;
    move_last((void *)dataset->maps.items, dataset->maps.count, place);
    return name;
}

sk_table *sk_table_find(const sk_dataset *dataset, const char *name) {
    for (size_t i = 0; i < dataset->tables.count; i++)
        if (strcasecmp(dataset->tables.items[i]->name, name) == 0)
            return dataset->tables.items[i];
    return NULL;
}

static bool comes_before(const sk_table *a, const sk_table *b) {
    if (a->schema->name && b->schema->name)
        return a->schema < b->schema;
    if (a->schema->name || b->schema->name)
        return a->schema->name != NULL;
    return strcmp(a->name, b->name) < 0;
}

/* A name must serve in every container: as a file's, on a stream's line and in SQLite. */
static bool check_table_name(const char *name, sk_error *err) {
    size_t length = strlen(name);
    bool fit = length > 0 && length <= SK_NAME_LIMIT && name[0] != '.' && name[0] != ' ' &&
               name[length - 1] != ' ' && strncasecmp(name, "sqlite_", 7) != 0;
    for (const char *at = name; *at; at++)
        fit = fit && *at != '/' && (unsigned char)*at >= ' ';
    return fit || sk_fail(err, "\"%.80s\" cannot name a table: use letters, digits and _", name);
}

sk_table *sk_table_add(sk_dataset *dataset, const char *name, sk_error *err) {
    sk_table *table = sk_table_find(dataset, name);
    if (table || !check_table_name(name, err))
        return table;
    if (dataset->tables.count == SK_TABLE_LIMIT) {
        sk_fail(err, "there are more than %d tables", SK_TABLE_LIMIT);
        return NULL;
    }
    const sk_schema *schema = sk_schema_find(name);
    name = schema ? schema->name : sk_arena_strdup(&dataset->arena, name);
    SK_ARENA_NEW(&dataset->arena, table, 1);
    if (!sk_arena_ok(&dataset->arena, err) || !name || !SK_PUSH(&dataset->tables, err, table))
        return NULL;
    table->name = name;
    table->schema = schema ? schema : &unknown_schema;
    table->accumulates = !sk_schema_is_stage_table(name);
    size_t place = 0;
    while (comes_before(dataset->tables.items[place], table))
        place++;
    move_last((void *)dataset->tables.items, dataset->tables.count, place);
    for (int i = 0; i < table->schema->column_count; i++)
        if (!SK_PUSH(&table->columns, err, table->schema->columns[i]))
            return NULL;
    return table;
}

int sk_table_column(const sk_table *table, const char *name) {
    for (size_t i = 0; i < table->columns.count; i++)
        if (strcasecmp(table->columns.items[i].name, name) == 0)
            return (int)i;
    return -1;
}

int sk_table_width(const sk_table *table) {
    int width = table->parts.count ? table->schema->column_count : (int)table->columns.count;
    for (size_t i = 0; i < table->parts.count; i++)
        if (width < table->parts.items[i]->width)
            width = table->parts.items[i]->width;
    return width;
}

static size_t part_place(const sk_table *table, const char *map) {
    size_t low = 0;
    for (size_t high = table->parts.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(table->parts.items[middle]->map, map) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sk_part *sk_part_find(const sk_table *table, const char *map) {
    size_t place = table ? part_place(table, map) : 0;
    sk_part *part = table && place < table->parts.count ? table->parts.items[place] : NULL;
    return part && strcmp(part->map, map) == 0 ? part : NULL;
}

sk_part *sk_part_new(sk_dataset *dataset, sk_table *table, const char *map, sk_error *err) {
    sk_part *part;
    SK_ARENA_NEW(&dataset->arena, part, 1);
    if (!sk_arena_ok(&dataset->arena, err) || !SK_PUSH(&dataset->parts, err, part))
        return NULL;
    *part = (sk_part){.table = table, .map = map, .serial = dataset->parts.count};
    return part;
}

sk_part *sk_part_add(sk_dataset *dataset, sk_table *table, const char *map, sk_error *err) {
    sk_part *part = sk_part_find(table, map);
    if (part)
        return part;
    size_t place = part_place(table, map);
    map = table->mapless ? "" : add_map(dataset, map, err);
    part = map ? sk_part_new(dataset, table, map, err) : NULL;
    if (!part || !SK_PUSH(&table->parts, err, part))
        return NULL;
    move_last((void *)table->parts.items, table->parts.count, place);
    return part;
}

void sk_part_clear(sk_part *part) {
    for (size_t i = 0; i < part->stretches.count; i++)
        SK_VEC_FREE(&part->stretches.items[i]);
    SK_VEC_FREE(&part->stretches);
    sk_text_free(&part->last);
    part->rows = 0;
    part->repeats = false;
}

bool sk_dataset_has(const sk_dataset *dataset, const char *table) {
    return sk_table_find(dataset, table) != NULL;
}

bool sk_dataset_was_read(const sk_dataset *dataset, const char *table) {
    const sk_table *found = sk_table_find(dataset, table);
    return found && found->was_read;
}

size_t sk_dataset_rows(const sk_dataset *dataset, const char *table, const char *map) {
    const sk_table *found = sk_table_find(dataset, table);
    if (map) {
        const sk_part *part = sk_part_find(found, map);
        return part ? part->rows : 0;
    }
    size_t rows = 0;
    for (size_t i = 0; found && i < found->parts.count; i++)
        rows += found->parts.items[i]->rows;
    return rows;
}

uint64_t sk_dataset_rows_added(const sk_dataset *dataset) {
    return dataset->added;
}

/* A @later column keeps old hashes valid: cells at their defaults are left out, and it counts by
 * its name, where the others count by their place among themselves. */
static uint64_t hash_row(uint64_t hash, const sk_reader *reader, int columns) {
    for (int i = 0, place = -1; i < columns; i++) {
        const sk_column *column = sk_reader_column(reader, i);
        sk_value cell = sk_reader_value(reader, i);
        place += !column->later;
        if (sk_value_compare(cell, column->fallback) == 0)
            continue;
        hash = column->later ? sk_hash_text(hash, column->name) : hash + (uint64_t)place;
        hash = cell.text ? sk_hash_text(hash, cell.text)
                         : sk_hash_number(hash, isnan(cell.number) ? INFINITY : cell.number);
    }
    return sk_hash_integer(hash, UINT64_MAX);
}

bool sk_dataset_hash(sk_dataset *dataset, const char *table, const char *map, uint64_t *hash,
                     sk_error *err) {
    bool was_read = sk_dataset_was_read(dataset, table);
    sk_reader *reader = sk_dataset_read(dataset, table, map, "*", err);
    if (sk_dataset_has(dataset, table))
        sk_table_find(dataset, table)->was_read = was_read;
    if (!reader)
        return false;
    const sk_schema *schema = sk_schema_find(table);
    int columns = schema ? schema->column_count : sk_reader_column_count(reader);
    *hash = 0;
    while (sk_reader_next(reader))
        *hash = hash_row(*hash, reader, columns);
    sk_reader_close(reader);
    return true;
}

bool sk_dataset_drop_table(sk_dataset *dataset, const char *table, sk_error *err) {
    sk_table *found = sk_table_find(dataset, table);
    if (found) {
        found->parts.count = 0;
        found->columns.count = (size_t)found->schema->column_count;
        found->mapless = false;
    }
    return sk_dataset_drop_rows(dataset, SK_PROVENANCE, NULL, "output", table, err);
}

void sk_dataset_clear_rows(sk_dataset *dataset) {
    dataset->pending_rows.count = 0;
    sk_text_clear(&dataset->pending);
    for (size_t i = 0; i < dataset->parts.count; i++)
        sk_part_clear(dataset->parts.items[i]);
    sk_spool_free(&dataset->spool);
}

bool sk_dataset_add_source(sk_dataset *dataset, const char *name, uint32_t *source, sk_error *err) {
    const char *copy = sk_arena_strdup(&dataset->arena, name);
    *source = (uint32_t)dataset->sources.count;
    return sk_arena_ok(&dataset->arena, err) && SK_PUSH(&dataset->sources, err, copy);
}

sk_origin sk_row_origin(const sk_dataset *dataset, const char *row) {
    sk_row_head head = sk_row_head_of(row);
    return (sk_origin){dataset->sources.items[head.source], head.line};
}

void sk_error_set_at(sk_error *err, sk_origin origin, const char *format, ...) {
    char message[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sk_error_set(err, SK_FAILED, "%s:%u: %s", origin.source, origin.line, message);
}

void sk_dataset_set_filter(sk_dataset *dataset, sk_filter filter) {
    dataset->filter = filter;
}

bool sk_dataset_wants_table(const sk_dataset *dataset, const char *table) {
    const sk_schema *schema = sk_schema_find(table);
    return !dataset->filter.table ||
           dataset->filter.table(dataset->filter.context, schema ? schema->name : table);
}

bool sk_dataset_wants_map(const sk_dataset *dataset, const char *map) {
    return !dataset->filter.map || dataset->filter.map(dataset->filter.context, map);
}
