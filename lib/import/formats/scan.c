#include "import/formats/formats.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

sk_drawing *sk_parse_level(sk_parse *parse) {
    if (!SK_PUSH(&parse->file->levels, parse->err, (sk_drawing){0}))
        return NULL;
    sk_drawing *drawing = &parse->file->levels.items[parse->file->levels.count - 1];
    sk_drawing_init(drawing, parse->err);
    if (parse->file->levels.count > 1)
        drawing->cells = drawing[-1].cells; /* the limit is on the whole file */
    return sk_drawing_ok(drawing) ? drawing : NULL;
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
