#include "base/encoding.h"
#include "table/intake.h"
#include "table/words.h"

enum { NO_TEXT = -1 };

struct sk_writer {
    sk_intake intake;
    sk_value *fields;
    ptrdiff_t *starts; /* of each field's text, which may move as the row grows */
    sk_text text;
    int count; /* of the fields put so far */
    uint32_t rows;
};

static bool open_writer(sk_writer *writer, sk_table *table, const char *columns, sk_error *err) {
    sk_arena *arena = &writer->intake.arena;
    size_t count = (size_t)table->schema->column_count;
    const char **names;
    bool listed = columns && strcmp(columns, "*") != 0;
    if (listed)
        names = sk_words_split(arena, columns, ' ', &count);
    else
        SK_ARENA_NEW(arena, names, count);
    SK_ARENA_NEW(arena, writer->fields, count);
    SK_ARENA_NEW(arena, writer->starts, count);
    if (!sk_arena_ok(arena, err))
        return false;
    count = listed ? count : 0;
    for (int i = 0; !listed && i < table->schema->column_count; i++)
        if (columns || !table->schema->columns[i].later)
            names[count++] = table->schema->columns[i].name;
    for (size_t i = 0; i < count; i++)
        if (table->schema->name && sk_schema_column(table->schema, names[i]) < 0)
            return sk_fail(err, "table \"%s\" has no column \"%s\"", table->name, names[i]);
    return sk_dataset_add_source(writer->intake.dataset, table->name, &writer->intake.source,
                                 err) &&
           sk_intake_open(&writer->intake, table->name, names, (int)count, err);
}

sk_writer *sk_dataset_write(sk_dataset *dataset, const char *table, const char *map,
                            const char *columns, sk_error *err) {
    if (!*map) {
        sk_fail(err, "a map's table cannot be empty");
        return NULL;
    }
    sk_table *found = sk_table_add(dataset, table, err);
    sk_part *part = found ? sk_part_add(dataset, found, map, err) : NULL;
    sk_writer *writer;
    if (!part || !SK_RESERVE(&dataset->writers, dataset->writers.count + 1, err) ||
        !SK_NEW(writer, 1, err))
        return NULL;
    dataset->writers.items[dataset->writers.count++] = writer;
    part->stored = false;
    if (!found->accumulates) {
        if (!sk_dataset_flush(dataset, err))
            return NULL;
        sk_part_clear(part);
        part->rival = NULL;
        part->width = 0;
    }
    writer->intake = (sk_intake){.dataset = dataset, .part = part};
    return open_writer(writer, found, columns, err) ? writer : NULL;
}

void sk_put_value(sk_writer *writer, sk_value value) {
    int field = writer->count++;
    if (field >= writer->intake.field_count)
        return;
    writer->fields[field] = (sk_value){NULL, value.text ? NAN : value.number};
    writer->starts[field] = NO_TEXT;
    if (value.text && *value.text) {
        writer->starts[field] = (ptrdiff_t)writer->text.length;
        sk_text_add_utf8(&writer->text, value.text, strlen(value.text) + 1);
    }
}

void sk_put_number(sk_writer *writer, double number) {
    sk_put_value(writer, (sk_value){NULL, number});
}

void sk_put_text(sk_writer *writer, const char *text) {
    sk_put_value(writer, (sk_value){text, NAN});
}

bool sk_end_row(sk_writer *writer, sk_error *err) {
    int count = writer->count;
    writer->count = 0;
    writer->rows++;
    bool ok = sk_text_ok(&writer->text, err) &&
              (count == writer->intake.field_count ||
               sk_fail(err, "%d cells for %d columns", count, writer->intake.field_count));
    for (int i = 0; ok && i < count; i++)
        if (writer->starts[i] != NO_TEXT)
            writer->fields[i].text = writer->text.data + writer->starts[i];
    ok = ok && sk_intake_row(&writer->intake, writer->fields, writer->rows, err);
    sk_text_clear(&writer->text);
    return ok || sk_fail_in(err, "writing %s", writer->intake.table->name);
}

bool sk_put_row(sk_writer *writer, const double *numbers, size_t count, sk_error *err) {
    for (size_t i = 0; i < count; i++)
        sk_put_number(writer, numbers[i]);
    return sk_end_row(writer, err);
}

void sk_writer_free(sk_writer *writer) {
    sk_intake_close(&writer->intake);
    sk_text_free(&writer->text);
    free(writer);
}
