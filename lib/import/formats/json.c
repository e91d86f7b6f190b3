#include "import/formats/json.h"

#include "import/limits.h"

#include <string.h>

/* Turns an array of whole numbers into a string where it stands. Its line ends move to just after
 * it, so that later lines keep their numbers. */
static void fold_array(char *open) {
    char *close = open + 1 + strspn(open + 1, "0123456789, \t\r\n");
    if (*close != ']')
        return;
    char *to = open;
    *to++ = '"';
    size_t lines = 0;
    for (const char *from = open + 1; from < close; from++) {
        lines += *from == '\n';
        if (*from != '\n')
            *to++ = *from < ' ' ? ' ' : *from;
    }
    *to++ = '"';
    memset(to, '\n', lines);
}

static char *string_end(char *open) {
    char *at = open + 1;
    while (*(at += strcspn(at, "\"\\")) == '\\')
        at += at[1] ? 2 : 1;
    return *at ? at : at - 1;
}

/* Before a file's first object may come the bracket of a list, or RFC 8142's record separator. */
static const char between_objects[] = " \t\r\n\x1e[],";

static bool is_among(const char *key, size_t length, const char *keys) {
    for (size_t size; (size = strcspn(keys, " ")); keys += size + (keys[size] == ' '))
        if (size == length && strncmp(key, keys, size) == 0)
            return true;
    return false;
}

bool sk_json_has(const sk_source *source, const char *keys) {
    char *at = source->bytes + strspn(source->bytes, between_objects);
    for (size_t depth = *at == '{'; depth > 0 && *(at += 1 + strcspn(at + 1, "\"{}"));) {
        const char *key = at + 1;
        if (*at != '"') {
            depth += *at == '{' ? 1 : SIZE_MAX;
            continue;
        }
        at = string_end(at);
        if (depth == 1 && *sk_skip_space(at + 1) == ':' && is_among(key, (size_t)(at - key), keys))
            return true;
    }
    return false;
}

static bool is_cells_key(const char *quoted) {
    return quoted && (!strncmp(quoted, "\"data\"", 6) || !strncmp(quoted, "\"intGridCsv\"", 12));
}

static bool prepare(char *text, size_t *line, sk_error *err) {
    size_t values = 0;
    int depth = 0;
    const char *key = NULL;
    *line = 1;
    for (char *at = text; *at; at++) {
        if (*at == '[' && is_cells_key(key))
            fold_array(at);
        if (*at == '"') {
            key = at;
            at = string_end(at);
        } else if (*at == ',' || *at == '[' || *at == '{') {
            key = NULL;
            depth += *at != ',';
            values++;
        }
        depth -= depth > 0 && (*at == ']' || *at == '}');
        *line += *at == '\n';
        if (depth > SK_LIMIT_NESTING)
            return sk_fail(err, "brackets nest deeper than the limit of %d", SK_LIMIT_NESTING);
        if (values > SK_LIMIT_ELEMENTS)
            return sk_fail(err, "the file is over the limit of %d JSON values", SK_LIMIT_ELEMENTS);
    }
    *line = 0;
    return true;
}

json_t *sk_json_parse(sk_source *source, size_t *line, sk_error *err) {
    if (!prepare(source->bytes, line, err))
        return NULL;
    json_error_t problem;
    json_t *root = json_loadb(source->bytes, source->length, JSON_DECODE_INT_AS_REAL, &problem);
    if (json_is_object(root))
        return root;
    *line = root ? 1 : (size_t)SK_MAX(problem.line, 1);
    sk_fail(err, "the JSON is cut or damaged: %s", root ? "it is not an object" : problem.text);
    json_decref(root);
    return NULL;
}

json_t *sk_json_parse_many(sk_source *source, size_t *line, sk_error *err) {
    json_t *all = prepare(source->bytes, line, err) ? json_array() : NULL;
    const char *end = source->bytes + source->length;
    for (const char *at = source->bytes; all && (at += strspn(at, between_objects)) < end;) {
        json_error_t problem;
        json_t *next = json_loadb(at, (size_t)(end - at),
                                  JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &problem);
        if (json_array_append_new(all, next) != 0) {
            *line = (size_t)SK_MAX(problem.line, 1);
            while (at-- > source->bytes)
                *line += *at == '\n';
            sk_fail(err, "the JSON is cut or damaged: %s", problem.text);
            json_decref(all);
            return NULL;
        }
        at += problem.position;
    }
    return all;
}

bool sk_json_read_level(sk_parse *parse,
                        bool (*read)(sk_parse *parse, const json_t *root, sk_drawing *drawing)) {
    json_t *root = sk_json_parse(&parse->source, &parse->line, parse->err);
    sk_drawing *drawing = root ? sk_parse_level(parse) : NULL;
    bool ok = drawing && read(parse, root, drawing);
    json_decref(root);
    return ok;
}

double sk_json_number(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const char *sk_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

bool sk_json_is(const json_t *object, const char *key, const char *text) {
    const char *value = sk_json_text(object, key);
    return value && strcmp(value, text) == 0;
}

const char *sk_json_scalar(const json_t *value, char buffer[SK_NUMBER_SIZE]) {
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (!json_is_number(value))
        return json_string_value(value);
    sk_number_format(json_number_value(value), buffer);
    return buffer;
}

bool sk_json_point(const json_t *value, sk_point *point) {
    const json_t *x = json_is_array(value) ? json_array_get(value, 0) : json_object_get(value, "x");
    const json_t *y = json_is_array(value) ? json_array_get(value, 1) : json_object_get(value, "y");
    *point = (sk_point){json_number_value(x), json_number_value(y)};
    return json_is_number(x) && json_is_number(y);
}

bool sk_json_add_points(sk_drawing *drawing, const json_t *points) {
    if (!json_is_array(points))
        return sk_fail(drawing->err, "a list of points is missing");
    const json_t *member;
    SK_JSON_EACH (member, points) {
        sk_point point;
        if (!sk_json_point(member, &point))
            return sk_fail(drawing->err, "point %zu is not two numbers", member_at + 1);
        sk_drawing_point(drawing, point);
    }
    return sk_drawing_ok(drawing);
}
