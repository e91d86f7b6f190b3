#include "table/schema.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "table/words.h"

#include <ctype.h>
#include <pthread.h>
#include <string.h>

typedef struct {
    const char *at;
    const char *start; /* of the current token */
    size_t length;
    sk_arena *arena;
    sk_error *err;
} lexer;

int sk_value_compare(sk_value a, sk_value b) {
    if (a.text && b.text)
        return strcmp(a.text, b.text);
    if (a.text || b.text)
        return a.text ? 1 : -1;
    if (isnan(a.number) || isnan(b.number))
        return !isnan(a.number) - !isnan(b.number);
    return SK_COMPARE(a.number, b.number);
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || (character && strchr("_.+-", character));
}

static void advance(lexer *sql) {
    const char *at = sql->at + strspn(sql->at, " \t\r\n");
    while (at[0] == '-' && at[1] == '-') {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\r\n");
    }
    sql->start = at;
    if (*at == '\'' || *at == '"') {
        const char *close = strchr(at + 1, *at);
        at = close ? close + 1 : at + 1;
    } else if (is_word_character(*at)) {
        while (is_word_character(*at))
            at++;
    } else if (*at) {
        at++;
    }
    sql->length = (size_t)(at - sql->start);
    sql->at = at;
}

static bool is(const lexer *sql, const char *token) {
    return sql->length == strlen(token) && memcmp(sql->start, token, sql->length) == 0;
}

static bool take(lexer *sql, const char *token) {
    bool found = is(sql, token);
    if (found)
        advance(sql);
    return found;
}

static bool expect(lexer *sql, const char *token) {
    return take(sql, token) || sk_fail(sql->err, "expected %s at \"%.20s\"", token, sql->start);
}

static bool expect_two_closings(lexer *sql) {
    if (!expect(sql, ")"))
        return false;
    return expect(sql, ")");
}

static char *copy(lexer *sql, const char *start, size_t length) {
    char *text = sk_arena_alloc(sql->arena, length + 1, 1);
    return sk_arena_ok(sql->arena, sql->err) ? memcpy(text, start, length) : NULL;
}

/* The current token, without its quotes. */
static char *take_text(lexer *sql) {
    size_t quote = sql->length >= 2 && (*sql->start == '\'' || *sql->start == '"');
    char *text = copy(sql, sql->start + quote, sql->length - 2 * quote);
    advance(sql);
    return text;
}

static bool parse_default(lexer *sql, sk_column *column) {
    if (take(sql, "NULL"))
        return true;
    const char *text = take_text(sql);
    if (!text)
        return false;
    if (column->type == SK_TYPE_TEXT) {
        column->fallback.text = *text ? text : NULL;
        return true;
    }
    return sk_number_parse(text, &column->fallback.number) ||
           sk_fail(sql->err, "the default \"%s\" is not a number", text);
}

static bool parse_choices(lexer *sql, sk_column *column) {
    if (!expect(sql, "(") || !take_text(sql) || !expect(sql, "IN") || !expect(sql, "("))
        return false;
    sk_text choices = {0};
    do {
        const char *choice = take_text(sql);
        sk_text_printf(&choices, "%s%s", choices.length ? "," : "", choice ? choice : "");
    } while (take(sql, ","));
    if (sk_text_ok(&choices, sql->err))
        column->choices = copy(sql, choices.data, choices.length);
    sk_text_free(&choices);
    return column->choices && expect_two_closings(sql);
}

static bool parse_column(lexer *sql, sk_column *column) {
    static const char *const types[] = {"TEXT", "REAL", "INTEGER", "BOOLEAN"};
    const char *start = sql->start;
    *column = (sk_column){.name = take_text(sql), .fallback = SK_EMPTY};
    if (!column->name)
        return false;
    while (!take(sql, types[column->type]))
        if (++column->type == SK_COUNT(types))
            return sk_fail(sql->err, "%s has no known type", column->name);
    if (take(sql, "NOT"))
        column->required = true;
    if ((column->required && !expect(sql, "NULL")) ||
        (take(sql, "DEFAULT") && !parse_default(sql, column)) ||
        (take(sql, "CHECK") && !parse_choices(sql, column)))
        return false;
    column->definition = copy(sql, start, (size_t)(sql->start - start));
    column->comment = copy(sql, sql->at, strcspn(sql->at, "\n"));
    column->later = column->comment && strstr(column->comment, "@later");
    if (column->later && column->required && sk_value_is_empty(column->fallback))
        return sk_fail(sql->err, "%s is @later and NOT NULL, so it needs a DEFAULT", column->name);
    return column->definition && column->comment && expect(sql, ",");
}

static bool parse_columns(lexer *sql, sk_schema *schema) {
    SK_VEC(sk_column) columns = {0};
    sk_column column;
    bool ok = (is(sql, "map") || expect(sql, "map")) && parse_column(sql, &column);
    while (ok && !is(sql, "PRIMARY"))
        ok = parse_column(sql, &column) && SK_PUSH(&columns, sql->err, column);
    SK_ARENA_NEW(sql->arena, schema->columns, columns.count);
    ok = ok && sk_arena_ok(sql->arena, sql->err);
    for (size_t i = 0; ok && i < columns.count; i++)
        schema->columns[schema->column_count++] = columns.items[i];
    SK_VEC_FREE(&columns);
    return ok;
}

static bool parse_key(lexer *sql, sk_schema *schema) {
    if (!expect(sql, "PRIMARY") || !expect(sql, "KEY") || !expect(sql, "(") || !expect(sql, "map"))
        return false;
    while (take(sql, ",")) {
        const char *name = take_text(sql);
        if (!name)
            return false;
        int column = sk_schema_column(schema, name);
        if (column < 0 || schema->columns[column].later || schema->key_count == SK_KEY_LIMIT)
            return sk_fail(sql->err, "%s cannot be in the key", name);
        schema->key[schema->key_count++] = column;
    }
    return expect_two_closings(sql);
}

/* The rest of the comment's line that holds `tag`, or NULL. */
static const char *find_tag(lexer *sql, const char *comment, const char *tag) {
    const char *at = strstr(comment, tag);
    if (!at)
        return NULL;
    at += strlen(tag);
    at += strspn(at, " ");
    return copy(sql, at, strcspn(at, "\n"));
}

static bool apply_tags(lexer *sql, const char *comment, sk_schema *schema) {
    const char *counts = find_tag(sql, comment, "-- @counts");
    const char *remarks = find_tag(sql, comment, "-- @remarks");
    schema->made_by = find_tag(sql, comment, "-- @made-by");
    schema->results = find_tag(sql, comment, "-- @results") != NULL;
    schema->counter = counts ? sk_schema_column(schema, counts) : -1;
    if (counts && (!schema->key_count || schema->counter != schema->key[schema->key_count - 1]))
        return sk_fail(sql->err, "@counts %s: that is not the last column of the key", counts);
    if (schema->results &&
        (!schema->key_count || schema->key[0] != sk_schema_column(schema, "run")))
        return sk_fail(sql->err, "@results: the key must start with map and run");
    for (int i = 0; remarks && i < schema->column_count; i++)
        schema->columns[i].remark = sk_words_find(remarks, ' ', schema->columns[i].name) >= 0;
    return sk_arena_ok(sql->arena, sql->err);
}

static bool parse_table(lexer *sql, sk_schema *schema) {
    const char *before = sql->at;
    advance(sql);
    const char *start = sql->start;
    const char *comment = copy(sql, before, (size_t)(start - before));
    if (!comment || !expect(sql, "CREATE") || !expect(sql, "TABLE"))
        return false;
    schema->name = take_text(sql);
    if (!schema->name)
        return false;
    if (!expect(sql, "(") || !parse_columns(sql, schema) || !parse_key(sql, schema) ||
        !(is(sql, ";") || expect(sql, ";")) || !apply_tags(sql, comment, schema))
        return sk_fail_in(sql->err, "the schema of %s", schema->name);
    schema->sql = copy(sql, start, (size_t)(sql->start - start));
    return schema->sql != NULL;
}

static bool at_end(lexer sql) {
    advance(&sql);
    return sql.length == 0;
}

bool sk_schemas_parse(sk_schemas *schemas, const char *text, sk_error *err) {
    lexer sql = {.at = text, .arena = &schemas->arena, .err = err};
    while (!at_end(sql)) {
        sk_schema schema = {0};
        if (!parse_table(&sql, &schema))
            return false;
        for (size_t i = 0; i < schemas->tables.count; i++)
            if (strcmp(schemas->tables.items[i].name, schema.name) == 0)
                return sk_fail(err, "there are two schemas of %s", schema.name);
        if (!SK_PUSH(&schemas->tables, err, schema))
            return false;
    }
    return true;
}

void sk_schemas_free(sk_schemas *schemas) {
    SK_VEC_FREE(&schemas->tables);
    sk_arena_free(&schemas->arena);
}

static sk_schemas builtin;
static sk_error builtin_error;

static void parse_builtin(void) {
    static const unsigned char sql[] = {
#include "schemas_sql.h"
        0};
    sk_schemas_parse(&builtin, (const char *)sql, &builtin_error);
}

const sk_schemas *sk_schemas_builtin(sk_error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, parse_builtin);
    if (builtin_error.status == SK_OK)
        return &builtin;
    *err = builtin_error;
    return NULL;
}

const sk_schema *sk_schema_find(const char *table) {
    sk_error ignored;
    const sk_schemas *schemas = sk_schemas_builtin(&ignored);
    for (size_t i = 0; schemas && i < schemas->tables.count; i++)
        if (strcasecmp(schemas->tables.items[i].name, table) == 0)
            return &schemas->tables.items[i];
    return NULL;
}

bool sk_schema_is_stage_table(const char *table) {
    const sk_schema *schema = sk_schema_find(table);
    return !schema || (!schema->results && strcmp(schema->name, "provenance") != 0);
}

int sk_schema_column(const sk_schema *schema, const char *name) {
    for (int i = 0; i < schema->column_count; i++)
        if (strcmp(schema->columns[i].name, name) == 0)
            return i;
    return -1;
}
