/* Writing streams and plain CSV. */
#include "base/encoding.h"
#include "table/field.h"
#include "table/store.h"

#include <errno.h>

enum { BLOCK_SIZE = 64 << 10 };

typedef struct {
    FILE *file;
    void (*add_field)(sk_text *line, const char *text);
    sk_text block;
} printer;

/* A database may hold text in any encoding. */
static bool write_block(printer *out, sk_error *err) {
    sk_text text = {0};
    sk_text_add_utf8(&text, out->block.data, out->block.length);
    bool ok = sk_text_ok(&out->block, err) && sk_text_ok(&text, err) &&
              (fwrite(sk_text_string(&text), 1, text.length, out->file) == text.length ||
               sk_fail(err, "cannot write the output: %s", strerror(errno)));
    sk_text_free(&text);
    sk_text_clear(&out->block);
    return ok;
}

static void add_header(printer *out, const sk_table *table, const sk_reader *reader) {
    sk_text_add(&out->block, table->mapless ? "" : "map");
    for (int i = 0; i < sk_reader_column_count(reader); i++) {
        if (i > 0 || !table->mapless)
            sk_text_add_char(&out->block, ',');
        out->add_field(&out->block, sk_reader_column(reader, i)->name);
    }
    sk_text_add_char(&out->block, '\n');
}

static void add_row(printer *out, const sk_table *table, const sk_reader *reader) {
    out->add_field(&out->block, sk_reader_map(reader));
    int count = sk_reader_column_count(reader);
    for (int i = 0; i < count; i++) {
        sk_value cell = sk_reader_value(reader, i);
        if (i > 0 || !table->mapless)
            sk_text_add_char(&out->block, ',');
        if (cell.text)
            out->add_field(&out->block, cell.text);
        else if (!isnan(cell.number))
            sk_text_add_number(&out->block, cell.number);
    }
    sk_text_add_char(&out->block, '\n');
}

static bool print_table(printer *out, sk_dataset *dataset, const sk_table *table, sk_error *err) {
    sk_reader *reader = sk_dataset_read(dataset, table->name, NULL, NULL, err);
    if (!reader)
        return false;
    add_header(out, table, reader);
    bool ok = true;
    while (ok && sk_reader_next(reader)) {
        add_row(out, table, reader);
        ok = out->block.length < BLOCK_SIZE || write_block(out, err);
    }
    sk_reader_close(reader);
    return ok;
}

bool sk_dataset_print(sk_dataset *dataset, FILE *file, sk_error *err) {
    printer out = {.file = file, .add_field = sk_field_add};
    bool ok = sk_dataset_settle(dataset, err);
    sk_text_add(&out.block, "#skulk 1\n");
    for (size_t i = 0; ok && i < dataset->tables.count; i++) {
        sk_text_printf(&out.block, "#table %s\n", dataset->tables.items[i]->name);
        ok = print_table(&out, dataset, dataset->tables.items[i], err);
    }
    sk_text_add(&out.block, "#end\n");
    ok = ok && sk_dataset_settle(dataset, err) && write_block(&out, err);
    sk_text_free(&out.block);
    return ok;
}

bool sk_dataset_print_table(sk_dataset *dataset, const char *table, FILE *file, sk_error *err) {
    const sk_table *found = sk_table_find(dataset, table);
    if (!found)
        return sk_fail(err, "no table \"%s\"", table);
    printer out = {.file = file, .add_field = sk_field_add_plain};
    bool ok = sk_dataset_settle(dataset, err) && print_table(&out, dataset, found, err) &&
              sk_dataset_settle(dataset, err) && write_block(&out, err);
    sk_text_free(&out.block);
    return ok;
}

static void list_table(const sk_dataset *dataset, const char *table, sk_text *list) {
    size_t total = sk_dataset_rows(dataset, table, NULL);
    bool listed = false;
    for (size_t i = 0; i < sk_dataset_map_count(dataset); i++) {
        const char *map = sk_dataset_map_name(dataset, i);
        size_t rows = sk_dataset_rows(dataset, table, map);
        if (rows == 0)
            continue;
        sk_field_add_plain(list, table);
        sk_text_add_char(list, ',');
        sk_field_add_plain(list, map);
        sk_text_printf(list, ",%zu\n", rows);
        listed = true;
    }
    if (!listed) { /* it is empty, or has no map column */
        sk_field_add_plain(list, table);
        sk_text_printf(list, ",,%zu\n", total);
    }
}

bool sk_dataset_print_list(const sk_dataset *dataset, FILE *file, sk_error *err) {
    sk_text list = {0};
    sk_text_add(&list, "table,map,rows\n");
    for (size_t i = 0; i < sk_dataset_table_count(dataset); i++)
        list_table(dataset, sk_dataset_table_name(dataset, i), &list);
    bool ok = sk_text_ok(&list, err);
    if (ok)
        fputs(list.data, file);
    sk_text_free(&list);
    return ok;
}
