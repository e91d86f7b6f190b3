/* Reading plain CSV, as people and their spreadsheets save it. */
#include "base/hash.h"
#include "base/report.h"
#include "table/degrees.h"
#include "table/intake.h"
#include "table/log.h"
#include "table/records.h"
#include "table/words.h"

enum { HEADER_SEARCH_LINES = 100 };

/* A line and a delimiter that might give the header. */
typedef struct {
    uint32_t line;
    char delimiter;
    int known, fields; /* how many of its fields name a column of the table, and are not empty */
} guess;

static bool names_column(const sk_schema *schema, const char *text, size_t length) {
    for (int i = 0; schema && i < schema->column_count; i++)
        if (sk_header_matches(text, length, schema->columns[i].name))
            return true;
    return (schema && sk_degrees_column(text, length)) || sk_header_matches(text, length, "map");
}

static void score(guess *header, const sk_csv_source *csv, const char *at, const char *end) {
    const sk_schema *schema = sk_schema_find(csv->table);
    while (at < end) {
        const char *start = at;
        for (bool quoted = false; at < end && (quoted || *at != header->delimiter); at++)
            quoted ^= *at == '"';
        size_t length = (size_t)(at - start);
        header->known += names_column(schema, start, length) || sk_log_knows(csv, start, length) ||
                         (csv->usual && sk_header_rank(csv->usual, start, length) >= 0);
        header->fields += strspn(start, " \t\",;|") < length;
        at++;
    }
}

/* The header is the first of the lines that name the most columns; what is above it is a title.
 * If none names any, it is the first line with anything on it. */
static guess best_line(const char *text, const sk_csv_source *csv, const char *delimiters) {
    const sk_schema *schema = sk_schema_find(csv->table);
    guess best = {.delimiter = ','};
    for (uint32_t line = 1; *text && line <= HEADER_SEARCH_LINES; line++) {
        const char *end = text + strcspn(text, "\r\n");
        bool is_hint = strncasecmp(text, "sep=", 4) == 0; /* Excel's, which we have no need of */
        for (const char *delimiter = delimiters; *delimiter && !is_hint; delimiter++) {
            guess next = {.line = line, .delimiter = *delimiter};
            score(&next, csv, text, end);
            /* With only `map` to go by, a title must also be narrower than its header. */
            bool may_follow = schema || best.line == line || next.fields > best.fields;
            if ((next.known > best.known && may_follow) ||
                (next.known == best.known && next.fields > best.fields &&
                 (best.line == 0 || best.line == line)))
                best = next;
        }
        text = end + (end[0] == '\r' && end[1] == '\n') + (*end != '\0');
    }
    return best;
}

/* Spaces are a last resort, since titles and names hold them too. */
static guess find_header(const char *text, const sk_csv_source *csv) {
    guess marked = best_line(text, csv, ",;\t|"), spaced = best_line(text, csv, " ");
    return marked.known < 2 && spaced.known >= 2 ? spaced : marked;
}

/* The first row of a log with no header: the first line that has a digit, three fields and no #. */
static guess find_first_row(const char *text, const sk_csv_source *csv) {
    for (uint32_t line = 1; *text && line <= HEADER_SEARCH_LINES; line++) {
        const char *end = text + strcspn(text, "\r\n");
        bool is_data = *text != '#' && text + strcspn(text, "0123456789") < end;
        for (const char *delimiter = "\t;|, "; *delimiter && is_data; delimiter++) {
            guess row = {.line = line, .delimiter = *delimiter};
            score(&row, csv, text, end);
            if (row.fields >= 3)
                return row;
        }
        text = end + (end[0] == '\r' && end[1] == '\n') + (*end != '\0');
    }
    return (guess){0};
}

static uint64_t hash_fields(const sk_records *records, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count && i < records->fields.count; i++)
        if (records->fields.items[i].text)
            hash = sk_hash_text(hash + i, records->fields.items[i].text);
    return hash;
}

/* Stands the names that the user gave in place of a header. */
static bool take_names(sk_records *records, sk_arena *arena, const char *list, sk_error *err) {
    const char **names = sk_words_split(arena, list, ',', NULL);
    for (records->fields.count = 0; names && *names; names++)
        if (!SK_PUSH(&records->fields, err, (sk_value){*names, NAN}))
            return false;
    return sk_arena_ok(arena, err);
}

/* Reads up to the header, or if `names` stand for it, to the line before the first row. Sets
 * `hashes` to those of its first two fields and of all. */
static bool take_header(sk_records *records, sk_intake *intake, sk_log_reader *log, uint32_t line,
                        const char *names, uint64_t hashes[2], sk_error *err) {
    while (records->line + (names != NULL) < line)
        if (!sk_records_next_line(records, err))
            return false;
    if (!(names ? take_names(records, &intake->arena, names, err) : sk_records_split(records, err)))
        return false;
    hashes[0] = hash_fields(records, 2);
    hashes[1] = hash_fields(records, SIZE_MAX);
    records->line = line;
    if (!sk_log_rename(log, records->fields.items, records->fields.count, &intake->arena, err) ||
        !sk_records_take_header(records, intake, log->csv->table, err))
        return false;
    for (int i = 0; names && i < intake->field_count; i++)
        log->npc = strcmp(records->fields.items[i].text, "npc") == 0 ? i + 1 : log->npc;
    return true;
}

/* Whether the row starts like a spreadsheet's row of sums, which would pass for one more point. */
static bool is_total(const sk_records *records, const sk_intake *intake) {
    const char *first = records->fields.items[0].text;
    return first && intake->needs_map && intake->map_field != 0 && intake->table->schema->name &&
           (strcasecmp(first, "total") == 0 || strcasecmp(first, "grand total") == 0 ||
            strcasecmp(first, "sum") == 0);
}

static bool finish_rows(sk_records *records, const sk_intake *intake, uint32_t total_line,
                        sk_error *err) {
    records->line = total_line;
    if (total_line)
        return sk_fail(err, "the last row looks like a row of totals: remove it");
    return sk_numerals_check(intake->numerals, &records->line, err);
}

static bool take_rows(sk_records *records, sk_intake *intake, sk_log_reader *log,
                      const uint64_t header[2], sk_error *err) {
    for (uint32_t total_line = 0;;) {
        if (!sk_records_next_line(records, err))
            return false;
        if (!records->lines.text)
            return finish_rows(records, intake, total_line, err);
        if (strcmp(records->lines.text, "\x1A") == 0) /* the end-of-file mark of DOS */
            continue;
        if (records->delimiter == ' ' && records->lines.text[0] == '#')
            continue;
        if (!sk_records_split(records, err))
            return false;
        /* Files joined end to end repeat their header. Two fields rule out nearly every row. */
        bool repeat = intake->table->schema->name && hash_fields(records, 2) == header[0] &&
                      hash_fields(records, SIZE_MAX) == header[1];
        if (repeat || sk_records_blank(records))
            continue;
        total_line = is_total(records, intake) ? records->line : 0;
        if (!sk_log_convert(log, intake, records->fields.items, records->fields.count,
                            records->line, err) ||
            !sk_records_take_row(records, intake, err))
            return false;
    }
}

static bool load(sk_records *records, sk_intake *intake, const sk_csv_source *csv, sk_error *err) {
    const char *start = records->lines.buffer.data;
    if (strncmp(start, "#skulk ", 7) == 0)
        return sk_fail(err,
                       "%s is a whole dataset, not a plain table: give it without %s=", csv->name,
                       csv->table);
    guess header = find_header(start, csv), row = find_first_row(start, csv);
    const char *names =
        csv->log.columns && !strchr(csv->log.columns, '=') ? csv->log.columns : NULL;
    bool bare = sk_table_is_log(csv->table) && header.known < 2 && row.line > 0;
    if (bare && !csv->log.columns)
        return sk_fail(err,
                       "%s has no header that names t, x and y: name its columns for gaplabel, "
                       "in order, as in --columns frame,npc,x,y --rate 25; or rename those of its "
                       "header, as in --columns x=east,y=north",
                       csv->name);
    if (names && !bare && strcasecmp(csv->table, "tracks") == 0)
        sk_warn("%s has a header, so --columns is not used; to rename, write --columns npc=NAME",
                csv->name);
    if (bare && names)
        header = row;
    if (header.line == 0)
        return sk_fail(err, "%s is empty: a table needs a header and rows", csv->name);
    records->plain = true;
    records->delimiter = intake->numerals->delimiter = header.delimiter;
    sk_log_reader log = {.csv = csv};
    uint64_t hashes[2];
    if (!take_header(records, intake, &log, header.line, bare ? names : NULL, hashes, err) ||
        !take_rows(records, intake, &log, hashes, err))
        return sk_fail_in(err, "%s:%u", csv->name, records->line);
    return true;
}

bool sk_dataset_load_csv(sk_dataset *dataset, const sk_csv_source *csv, sk_error *err) {
    sk_numerals numerals = {0};
    sk_intake intake = {.dataset = dataset,
                        .numerals = &numerals,
                        .needs_map = csv->lone_map != NULL,
                        .lone_map = csv->lone_map};
    sk_records records;
    dataset->input++;
    bool ok = (sk_records_open(&records, csv->file, err) || sk_fail_in(err, "%s", csv->name)) &&
              sk_dataset_add_source(dataset, csv->name, &intake.source, err) &&
              load(&records, &intake, csv, err);
    sk_intake_close(&intake);
    sk_records_close(&records);
    return ok;
}
