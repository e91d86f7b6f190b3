#include "table/records.h"

#include "table/intake.h"

#include "base/encoding.h"
#include "table/field.h"

static int is_space(unsigned char character) {
    return character == ' ';
}

bool sk_records_open(sk_records *records, FILE *file, sk_error *err) {
    *records = (sk_records){.delimiter = ','};
    csv_init(&records->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_space_func(&records->parser, is_space);
    csv_set_blk_size(&records->parser, 64 << 10); /* its buffer grows by this much at a time */
    return sk_lines_open(&records->lines, file, err);
}

void sk_records_close(sk_records *records) {
    csv_free(&records->parser);
    sk_lines_close(&records->lines);
    sk_text_free(&records->unquoted);
    SK_VEC_FREE(&records->fields);
}

bool sk_records_next_line(sk_records *records, sk_error *err) {
    records->line = records->lines.number + 1;
    return sk_lines_next(&records->lines, err);
}

static bool add_field(sk_records *records, const char *text, sk_error *err) {
    if (records->fields.count > SK_COLUMN_LIMIT) /* spreadsheets may pad a row far past its end */
        return !*text || sk_fail(err, "there are more than %d columns", SK_COLUMN_LIMIT);
    if (records->plain && *text == '\'')
        text = sk_field_unescape(text);
    return SK_PUSH(&records->fields, err, (sk_value){*text ? text : NULL, NAN});
}

/* Most lines have no quotes, and are cut where they lie. */
static bool split_bare(sk_records *records, sk_error *err) {
    for (char *at = records->lines.text;;) {
        while (*at == ' ')
            at++;
        char *start = at;
        while (*at && *at != records->delimiter)
            at++;
        bool last = !*at;
        char *end = at++;
        while (end > start && end[-1] == ' ')
            end--;
        *end = '\0';
        if (!add_field(records, start, err))
            return false;
        if (last)
            return true;
    }
}

/* Runs of spaces and tabs are one delimiter, and a # that starts the line is none of its fields. */
static bool split_blanks(sk_records *records, sk_error *err) {
    char *rest, *text = records->lines.text;
    for (char *at = strtok_r(text + (*text == '#'), " \t", &rest); at;
         at = strtok_r(NULL, " \t", &rest))
        if (!add_field(records, at, err))
            return false;
    return true;
}

static void on_field(void *bytes, size_t length, void *context) {
    sk_records *records = context;
    sk_text_add_bytes(&records->unquoted, bytes, length);
    sk_text_add_char(&records->unquoted, '\0');
}

static void on_record(int ending, void *context) {
    (void)ending;
    ((sk_records *)context)->complete = true;
}

static bool parse(sk_records *records, const char *bytes, size_t length, sk_error *err) {
    if (csv_parse(&records->parser, bytes, length, on_field, on_record, records) == length)
        return true;
    if (csv_error(&records->parser) != CSV_EPARSE)
        return sk_fail_memory(err);
    return sk_fail(err, "a quote is out of place: put the field in quotes, and double any inside");
}

static bool split_quoted(sk_records *records, sk_error *err) {
    sk_text_lines *lines = &records->lines;
    csv_set_delim(&records->parser, (unsigned char)records->delimiter);
    sk_text_clear(&records->unquoted);
    records->complete = false;
    for (size_t size = 0;;) {
        const char *ending = *lines->ending ? lines->ending : "\n";
        size += lines->length + 1;
        if (!parse(records, lines->text, lines->length, err) ||
            !parse(records, ending, strlen(ending), err))
            return false;
        if (records->complete)
            break;
        if (!sk_lines_next(lines, err))
            return false;
        if (!lines->text || size > SK_RECORD_LIMIT)
            return sk_fail(err, "a quote opens here and is never closed: is the file cut short?");
    }
    if (!sk_text_ok(&records->unquoted, err))
        return false;
    const char *end = records->unquoted.data + records->unquoted.length;
    for (const char *at = records->unquoted.data; at < end; at += strlen(at) + 1)
        if (!add_field(records, at, err))
            return false;
    return true;
}

bool sk_records_split(sk_records *records, sk_error *err) {
    records->fields.count = 0;
    if (records->plain && records->lines.garbled && strstr(records->lines.text, SK_REPLACEMENT))
        return sk_fail(err, "this is neither UTF-8 nor Windows-1252: save it as UTF-8");
    bool quoted = memchr(records->lines.text, '"', records->lines.length) != NULL;
    if (!quoted && records->delimiter == ' ')
        return split_blanks(records, err);
    return quoted ? split_quoted(records, err) : split_bare(records, err);
}

/* The number of fields, less the empty ones at the end. */
static size_t filled_count(const sk_records *records) {
    size_t count = records->fields.count;
    while (count > 0 && !records->fields.items[count - 1].text)
        count--;
    return count;
}

bool sk_records_blank(const sk_records *records) {
    return filled_count(records) == 0;
}

bool sk_records_take_header(const sk_records *records, sk_intake *intake, const char *table,
                            sk_error *err) {
    size_t count = filled_count(records);
    const char **names;
    if (!SK_NEW(names, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        names[i] = records->fields.items[i].text ? records->fields.items[i].text : "";
    bool ok = sk_intake_open(intake, table, names, (int)count, err);
    free((void *)names);
    return ok;
}

bool sk_records_take_row(sk_records *records, sk_intake *intake, sk_error *err) {
    size_t count = records->fields.count;
    size_t wanted = (size_t)intake->field_count;
    if (count < wanted)
        return sk_fail(err, "the row has %zu of the header's %zu fields: is it cut short?", count,
                       wanted);
    if (count > wanted && filled_count(records) > wanted)
        return sk_fail(err, "the row has %zu fields, but the header has %zu%s", count, wanted,
                       records->delimiter == ','
                           ? ": use decimal points, and put text with commas in quotes"
                           : ": name every column");
    return sk_intake_row(intake, records->fields.items, records->line, err);
}
