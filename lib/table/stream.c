/* Reading a stream. */
#include "table/intake.h"
#include "table/records.h"

typedef enum { BETWEEN_STREAMS, BEFORE_TABLES, AT_HEADER, IN_ROWS, SKIPPING_ROWS } place;

typedef struct {
    sk_dataset *dataset;
    uint32_t source;
    sk_records records;
    sk_intake intake;
    sk_text table;
    place at;
    bool any;
} parser;

static bool fail_cut(sk_error *err) {
    return sk_fail(err, "the stream is cut short, with no #end: did an earlier stage fail?");
}

static bool start_stream(parser *stream, const char *line, sk_error *err) {
    int64_t version;
    if (strncmp(line, "#skulk ", 7) != 0 || !sk_integer_parse(line + 7, &version) || version < 1) {
        if (stream->any)
            return sk_fail(err, "there is text after #end: remove it");
        return sk_fail(err,
                       "not a skulk dataset, which starts with \"#skulk 1\": read a level with "
                       "map2poly, and give a plain table as TABLE=FILE.csv");
    }
    if (version > 1)
        return sk_fail(err, "this is a version %s stream: it needs a newer skulk", line + 7);
    stream->dataset->input++;
    stream->at = BEFORE_TABLES;
    stream->any = true;
    return true;
}

static bool take_directive(parser *stream, const char *line, sk_error *err) {
    if (stream->at == BETWEEN_STREAMS)
        return start_stream(stream, line, err);
    if (strncmp(line, "#skulk ", 7) == 0)
        return fail_cut(err);
    if (stream->at == AT_HEADER)
        return sk_fail(err, "table \"%s\" has no header", sk_text_string(&stream->table));
    sk_intake_close(&stream->intake);
    if (strcmp(line, "#end") == 0) {
        stream->at = BETWEEN_STREAMS;
        return true;
    }
    if (strncmp(line, "#table ", 7) != 0)
        return sk_fail(
            err, "\"%.40s\" is not #table NAME or #end: quote a field that starts with #", line);
    sk_text_clear(&stream->table);
    sk_text_add(&stream->table, line + 7);
    stream->at = sk_dataset_wants_table(stream->dataset, line + 7) ? AT_HEADER : SKIPPING_ROWS;
    return sk_text_ok(&stream->table, err);
}

static bool take_record(parser *stream, sk_error *err) {
    sk_records *records = &stream->records;
    if (stream->at == SKIPPING_ROWS && !memchr(records->lines.text, '"', records->lines.length))
        return true;
    if (!sk_records_split(records, err))
        return false;
    if (stream->at == SKIPPING_ROWS || sk_records_blank(records))
        return true;
    if (stream->at == IN_ROWS)
        return sk_records_take_row(records, &stream->intake, err);
    if (stream->at == BEFORE_TABLES)
        return sk_fail(err, "a row comes before any #table line");
    stream->at = IN_ROWS;
    stream->intake = (sk_intake){.dataset = stream->dataset, .source = stream->source};
    return sk_records_take_header(records, &stream->intake, stream->table.data, err);
}

static bool take_line(parser *stream, sk_error *err) {
    sk_text_lines *lines = &stream->records.lines;
    bool directive = lines->text[0] == '#' || stream->at == BETWEEN_STREAMS;
    while (directive && lines->length > 0 && lines->text[lines->length - 1] == ' ')
        lines->text[--lines->length] = '\0';
    if (lines->length == 0)
        return true;
    if (!*lines->ending && stream->at != BETWEEN_STREAMS && strcmp(lines->text, "#end") != 0)
        return fail_cut(err);
    return directive ? take_directive(stream, lines->text, err) : take_record(stream, err);
}

static bool take_lines(parser *stream, sk_error *err) {
    for (;;) {
        if (!sk_records_next_line(&stream->records, err))
            return false;
        if (!stream->records.lines.text)
            return stream->at == BETWEEN_STREAMS || fail_cut(err);
        if (!take_line(stream, err))
            return false;
    }
}

bool sk_dataset_load_stream(sk_dataset *dataset, FILE *file, const char *name, sk_error *err) {
    parser stream = {.dataset = dataset};
    bool ok = sk_records_open(&stream.records, file, err) || sk_fail_in(err, "%s", name);
    ok = ok && sk_dataset_add_source(dataset, name, &stream.source, err) &&
         (take_lines(&stream, err) || sk_fail_in(err, "%s:%u", name, stream.records.line)) &&
         (stream.any || sk_fail(err, "%s is empty: did an earlier stage fail?", name));
    sk_intake_close(&stream.intake);
    sk_records_close(&stream.records);
    sk_text_free(&stream.table);
    return ok;
}
