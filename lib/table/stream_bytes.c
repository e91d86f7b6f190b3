/* Reading a stream that a tool wrote, from memory. Games use this, on any system, so unlike
 * stream.c it needs no file, CSV library or converter of encodings. A copy is cut into fields where
 * it lies. */
#include "table/container.h"
#include "table/intake.h"

typedef struct {
    char *at;
    uint32_t line;
    SK_VEC(sk_value) fields;
    sk_intake intake;
} parser;

static bool fail_cut(sk_error *err) {
    return sk_fail(err, "the stream is cut short, with no #end: did an earlier stage fail?");
}

/* Ends the text before `at`, which is on a separator, and steps over that. False after a line. */
static bool pass_separator(parser *stream) {
    char separator = *stream->at;
    *stream->at = '\0';
    stream->at += separator != '\0';
    stream->at += separator == '\r' && *stream->at == '\n';
    return separator == ',';
}

static bool unquote(parser *stream, sk_error *err) {
    char *out = stream->at++;
    for (; *stream->at != '"' || *++stream->at == '"'; *out++ = *stream->at++)
        if (!*stream->at)
            return fail_cut(err);
    *out = '\0';
    return strchr(",\r\n", *stream->at) || sk_fail(err, "a quote is out of place");
}

static bool split(parser *stream, sk_error *err) {
    stream->fields.count = 0;
    for (bool more = true; more;) {
        const char *text = stream->at;
        if (*text == '"' && !unquote(stream, err))
            return false;
        stream->at += strcspn(stream->at, ",\r\n");
        if (!*stream->at)
            return fail_cut(err);
        more = pass_separator(stream);
        if (!SK_PUSH(&stream->fields, err, (sk_value){*text ? text : NULL, NAN}))
            return false;
    }
    return true;
}

static bool take_header(parser *stream, const char *table, sk_error *err) {
    const char **names;
    if (stream->fields.count > SK_COLUMN_LIMIT)
        return sk_fail(err, "there are more than %d columns", SK_COLUMN_LIMIT);
    if (!SK_NEW(names, stream->fields.count, err))
        return false;
    for (size_t i = 0; i < stream->fields.count; i++)
        names[i] = stream->fields.items[i].text ? stream->fields.items[i].text : "";
    bool ok = sk_intake_open(&stream->intake, table, names, (int)stream->fields.count, err);
    free((void *)names);
    return ok;
}

static bool take_row(parser *stream, sk_error *err) {
    if (stream->fields.count != (size_t)stream->intake.field_count)
        return sk_fail(err, "the row has %zu fields, but the header has %d", stream->fields.count,
                       stream->intake.field_count);
    return sk_intake_row(&stream->intake, stream->fields.items, stream->line, err);
}

/* Steps over blank lines, and gives the next one's first character. */
static char next_line(parser *stream) {
    for (stream->line++; *stream->at == '\r' || *stream->at == '\n'; stream->line++)
        pass_separator(stream);
    return *stream->at;
}

static const char *take_directive(parser *stream) {
    const char *line = stream->at;
    stream->at += strcspn(stream->at, "\r\n");
    pass_separator(stream);
    return line;
}

static bool take_table(parser *stream, const char *table, sk_error *err) {
    sk_intake fresh = {.dataset = stream->intake.dataset, .source = stream->intake.source};
    bool wanted = sk_dataset_wants_table(fresh.dataset, table), ok = true;
    for (bool header = true; ok && !strchr("#", next_line(stream)); header = false)
        ok = split(stream, err) &&
             (!wanted || (header ? take_header(stream, table, err) : take_row(stream, err)));
    sk_intake_close(&stream->intake);
    stream->intake = fresh;
    return ok;
}

static bool take_stream(parser *stream, sk_error *err) {
    const char *line = take_directive(stream);
    if (strncmp(line, "#skulk ", 7) != 0)
        return sk_fail(err, "not a stream in UTF-8, which starts with \"#skulk 1\": map2poly makes "
                            "one of a level file, and tablecat of a database");
    if (strcmp(line + 7, "1") != 0)
        return sk_fail(err, "this is a version %.20s stream: it needs a newer skulk", line + 7);
    stream->intake.dataset->input++;
    next_line(stream);
    while (strncmp(line = take_directive(stream), "#table ", 7) == 0)
        if (!take_table(stream, line + 7, err))
            return false;
    return strcmp(line, "#end") == 0 ||
           (*stream->at ? sk_fail(err, "\"%.40s\" is not #table NAME or #end", line)
                        : fail_cut(err));
}

bool sk_dataset_load_bytes(sk_dataset *dataset, const void *bytes, size_t length, const char *name,
                           sk_error *err) {
    parser stream = {.intake.dataset = dataset};
    char *copy;
    if (length == 0)
        return sk_fail(err, "%s is empty", name);
    if (!sk_dataset_add_source(dataset, name, &stream.intake.source, err) ||
        !SK_NEW(copy, length + 1, err))
        return false;
    stream.at = memcpy(copy, bytes, length);
    stream.at += strncmp(copy, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    next_line(&stream);
    bool ok;
    do
        ok = take_stream(&stream, err) || sk_fail_in(err, "%s:%u", name, stream.line);
    while (ok && next_line(&stream));
    SK_VEC_FREE(&stream.fields);
    free(copy);
    return ok;
}
