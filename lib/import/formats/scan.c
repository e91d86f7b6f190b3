#include "import/formats/formats.h"

#include "base/number.h"
#include "import/notes.h"

#include <ctype.h>
#include <string.h>

sk_drawing *sk_parse_level(sk_parse *parse) {
    if (!SK_PUSH(&parse->file->levels, parse->err, (sk_drawing){0}))
        return NULL;
    sk_drawing *drawing = &parse->file->levels.items[parse->file->levels.count - 1];
    sk_drawing_init(drawing, parse->err);
    if (parse->file->levels.count > 1) { /* the labels and the limits are the whole file's */
        SK_VEC_FREE(&drawing->labels);
        drawing->labels = drawing[-1].labels;
        drawing->table = drawing[-1].table;
        drawing[-1].labels.capacity = 0;
        drawing[-1].table.items = NULL;
        drawing->cells = drawing[-1].cells;
        drawing->lookups = drawing[-1].lookups;
    }
    return sk_drawing_ok(drawing) ? drawing : NULL;
}

bool sk_parse_leaves_out(sk_parse *parse, const char *group) {
    if (parse->options->by_name)
        sk_report(&parse->file->notes, "left out the hidden group \"%.*s\"",
                  (int)SK_MIN(strcspn(group, "\r\n"), 100), group);
    return parse->options->by_name;
}

void sk_parse_locate(sk_parse *parse, const char *at) {
    parse->line = 1;
    for (const char *text = parse->source.bytes; text < at; text++)
        parse->line += *text == '\n' || (*text == '\r' && text[1] != '\n');
}

void sk_parse_complain(sk_parse *parse, const char *at, const char *what) {
    int length = 0;
    while (length < 20 && isgraph((unsigned char)at[length]) && (!length || at[length] != ','))
        length++;
    if (!*sk_skip_space(at) && sk_skip_space(at) == parse->source.bytes + parse->source.length)
        sk_parse_fail(parse, at, "expected %s, but the file ends: is it cut short?", what);
    else if (at == sk_line_end(at) && *at)
        sk_parse_fail(parse, at, "expected %s, but the line ends", what);
    else if (length == 0)
        sk_parse_fail(parse, at, "expected %s, but found the byte 0x%02x", what,
                      (unsigned char)*at);
    else
        sk_parse_fail(parse, at, "expected %s, but found \"%.*s\"", what, length, at);
}

const char *sk_skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

const char *sk_skip_space(const char *text) {
    while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        text++;
    return text;
}

const char *sk_line_end(const char *text) {
    return text + strcspn(text, "\r\n");
}

const char *sk_next_line(const char *text) {
    text = sk_line_end(text);
    text += *text == '\r';
    return text + (*text == '\n');
}

bool sk_take_word(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || isalpha((unsigned char)(*text)[length]))
        return false;
    *text = sk_skip_blanks(*text + length);
    return true;
}

bool sk_take_number(const char **text, double *number) {
    const char *end = sk_number_scan(sk_skip_blanks(*text), number);
    if (!end || !strchr(" \t\r\n,;", *end))
        return false;
    end = sk_skip_blanks(end);
    *text = *end == ',' || *end == ';' ? sk_skip_blanks(end + 1) : end;
    return true;
}

bool sk_cells_parse(const char *text, uint32_t *cells, size_t count, sk_error *err) {
    size_t found = 0;
    for (text = sk_skip_space(text); *text; found++) {
        uint64_t value = 0;
        const char *start = text;
        for (; *text >= '0' && *text <= '9' && value <= UINT32_MAX; text++)
            value = 10 * value + (uint64_t)(*text - '0');
        if (text == start || value > UINT32_MAX)
            return sk_fail(err, "cell %zu is \"%.*s\", which is no tile's number", found + 1,
                           (int)SK_MIN(strcspn(start, ",\r\n"), 20), start);
        if (found < count)
            cells[found] = (uint32_t)value;
        text = sk_skip_space(text);
        text = sk_skip_space(text + (*text == ','));
    }
    return found == count ||
           sk_fail(err, "there are %zu cells where its size needs %zu", found, count);
}

void sk_piece_take_property(sk_piece *piece, const char *key, const char *value) {
    double number;
    if (!sk_number_parse(value, &number))
        return;
    if (strcasecmp(key, "heading") == 0 || strcasecmp(key, "facing") == 0)
        piece->heading = number;
    else if (strcasecmp(key, "wait") == 0 && number >= 0)
        piece->wait = number;
    else if (strcasecmp(key, "guard") == 0)
        piece->route = number;
}
