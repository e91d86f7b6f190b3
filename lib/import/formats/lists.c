/* Levels written as lines of numbers: Medusa's .polygons, and CSV with one ring a line. */
#include "import/formats/formats.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CIRCLE_CORNERS = 100000 };

/* A spreadsheet's "#REF!" is no comment. */
static bool is_comment(const char *at) {
    return *at == '#' && !(isupper((unsigned char)at[1]) && !islower((unsigned char)at[2]));
}

/* The start of the next line that is neither blank nor a comment. */
static const char *skip_comments(const char *at, size_t *line) {
    for (at = sk_skip_blanks(at); is_comment(at) || (*at && at == sk_line_end(at)); ++*line)
        at = sk_skip_blanks(sk_next_line(at));
    return at;
}

static bool at_line_end(const char *at) {
    return !*at || *at == '\r' || *at == '\n' || is_comment(at);
}

static bool read_numbers(sk_parse *parse, const char *at, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!sk_take_number(&at, &numbers[i]))
            return sk_parse_expected(parse, sk_skip_blanks(at), "a finite number");
    return at_line_end(at) || sk_parse_expected(parse, at, "the end of the line");
}

/* x, y, x, y... A spreadsheet pads the shorter rows with empty cells. */
static bool read_outline(sk_parse *parse, sk_drawing *drawing, const char *at) {
    size_t count = 0;
    for (; !at_line_end(at) && *at != ',' && *at != ';'; count++) {
        sk_point point;
        if (!sk_take_number(&at, &point.x))
            return sk_parse_expected(parse, sk_skip_blanks(at), "a finite number");
        if (!sk_take_number(&at, &point.y))
            return sk_parse_expected(parse, sk_skip_blanks(at), "a y to go with the last x");
        sk_drawing_point(drawing, point);
    }
    while (*at == ',' || *at == ';')
        at = sk_skip_blanks(at + 1);
    if (!at_line_end(at))
        return sk_parse_fail(parse, at, "a ring has an empty cell in its middle");
    if (count < 3)
        return sk_parse_fail(parse, at, "a ring needs 3 vertices, and this one has %zu", count);
    return sk_drawing_ok(drawing);
}

bool sk_is_medusa(const sk_source *source) {
    size_t line = 0;
    const char *at = skip_comments(source->bytes, &line);
    double width, height;
    if (!sk_take_number(&at, &width) || !sk_take_number(&at, &height) || !at_line_end(at))
        return false;
    at = skip_comments(at, &line);
    return isalpha((unsigned char)*at);
}

/* Medusa works in whole pixels, and rounds half sides down. */
static bool read_box(sk_parse *parse, sk_drawing *drawing, const char *at, sk_piece piece,
                     bool square) {
    double field[4];
    if (!read_numbers(parse, at, field, square ? 3 : 4))
        return false;
    sk_point centre = {field[0], field[1]};
    sk_point half = {floor(field[2] / 2), floor(field[square ? 2 : 3] / 2)};
    if (half.x < 0 || half.y < 0)
        return sk_parse_fail(parse, at, "a side cannot be negative");
    sk_drawing_box(drawing, piece, (sk_box){sk_sub(centre, half), sk_add(centre, half)});
    return true;
}

static bool read_circle(sk_parse *parse, sk_drawing *drawing, const char *at, sk_piece piece) {
    double field[4];
    if (!read_numbers(parse, at, field, SK_COUNT(field)))
        return false;
    double corners = field[3];
    if (field[2] < 0 || corners < 3 || corners > MOST_CIRCLE_CORNERS || corners != floor(corners))
        return sk_parse_fail(parse, at, "a circle needs a positive radius and from 3 to %d corners",
                             MOST_CIRCLE_CORNERS);
    sk_drawing_begin(drawing, piece);
    for (int i = 0; i < corners; i++)
        sk_drawing_point(drawing, sk_step((sk_point){field[0], field[1]},
                                          sk_direction(360 * i / corners), field[2]));
    return true;
}

static bool read_obstacle(sk_parse *parse, sk_drawing *drawing, const char *at, size_t line) {
    enum { SQUARE, RECTANGLE, CIRCLE, POLYGON, KINDS };
    static const char *const kinds[] = {"square", "rectangle", "circle", "polygon"};
    int kind = 0;
    while (kind < KINDS && !sk_take_word(&at, kinds[kind]))
        kind++;
    if (kind == KINDS)
        return sk_parse_expected(parse, at, "square, rectangle, circle or polygon");
    if (*at != ':')
        return sk_parse_expected(parse, at, "\":\"");
    at = sk_skip_blanks(at + 1);
    sk_piece piece = sk_piece_make(
        SK_PIECE_POLYGON, sk_drawing_usual(drawing, SK_LABEL_CLASS, kinds[kind], SK_USE_WALL));
    piece.title = sk_drawing_text(drawing, "the %s on line %zu", kinds[kind], line);
    if (kind == CIRCLE)
        return read_circle(parse, drawing, at, piece);
    if (kind != POLYGON)
        return read_box(parse, drawing, at, piece, kind == SQUARE);
    sk_drawing_begin(drawing, piece);
    return read_outline(parse, drawing, at);
}

bool sk_read_medusa(sk_parse *parse) {
    sk_drawing *drawing = sk_parse_level(parse);
    size_t line = 1;
    const char *at = skip_comments(parse->source.bytes, &line);
    double size[2];
    if (!drawing || !read_numbers(parse, at, size, SK_COUNT(size)))
        return false;
    if (!(size[0] > 0 && size[1] > 0))
        return sk_parse_fail(parse, at, "the width and height must be positive");
    drawing->frame = (sk_box){{0, 0}, {size[0], size[1]}};
    drawing->says_floor = true;
    while (*(at = skip_comments(sk_line_end(at), &line)))
        if (!read_obstacle(parse, drawing, at, line) || !sk_drawing_ok(drawing))
            return false;
    return true;
}

bool sk_is_rings(const sk_source *source) {
    size_t count = 0;
    const char *at = skip_comments(source->bytes, &count);
    double number;
    for (count = 0; count < 6 && sk_take_number(&at, &number);)
        count++;
    return count == 6;
}

/* "1,5;2,25" has decimal commas, and must not pass for four numbers. */
static bool mixes_separators(const char *at) {
    bool comma = false;
    bool other = false;
    for (; !at_line_end(at); at++) {
        comma |= *at == ',';
        other |= *at == ';' || (*at == '\t' && at[-1] != ',');
    }
    return comma && other;
}

/* Blanks the quotes round numbers, which some programs put on every cell. */
static void unquote_numbers(char *text) {
    for (char *open; (open = strchr(text, '"'));) {
        text = open + 1 + strspn(open + 1, "0123456789.+-eE");
        if (*text == '"')
            *open = *text = ' ';
    }
}

bool sk_read_rings(sk_parse *parse) {
    unquote_numbers(parse->source.bytes);
    sk_drawing *drawing = sk_parse_level(parse);
    if (!drawing)
        return false;
    size_t line = 1;
    size_t rings = 0;
    int32_t label = sk_drawing_usual(drawing, SK_LABEL_LAYER, "rings", SK_USE_FLOOR);
    sk_drawing_begin(drawing, sk_piece_make(SK_PIECE_POLYGON, label));
    for (const char *at = parse->source.bytes; *(at = skip_comments(at, &line));
         at = sk_line_end(at)) {
        char *text = parse->source.bytes + (at - parse->source.bytes);
        if (at_line_end(at + strspn(at, ",; \t")))
            continue;
        if (mixes_separators(at))
            for (; !at_line_end(text); text++)
                *text = *text == ',' ? '.' : *text;
        if (rings++)
            sk_drawing_outline(drawing);
        if (!read_outline(parse, drawing, at))
            return false;
    }
    return true;
}
