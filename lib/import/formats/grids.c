/* Grids of characters: MovingAI's maps and scenarios, and plain ASCII pictures. */
#include "import/formats/formats.h"

#include "import/limits.h"
#include "import/notes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static const char movingai_free[] = ".GS";
static const char movingai_walls[] = "@OT";
static const char ascii_free[] = ".0_ ";
static const char ascii_walls[] = "#@XxOT1*+-|=%";

static int32_t label_character(sk_drawing *drawing, char character, sk_uses use) {
    char name[] = {character, 0};
    return sk_drawing_usual(drawing, SK_LABEL_VALUE, character == ' ' ? "space" : name, use);
}

bool sk_is_movingai(const sk_source *source) {
    const char *at = sk_skip_space(source->bytes);
    return (sk_take_word(&at, "type") || sk_take_word(&at, "height") ||
            sk_take_word(&at, "width")) &&
           isalnum((unsigned char)*at);
}

static bool read_movingai_header(sk_parse *parse, const char **at, double *width, double *height) {
    for (*at = sk_skip_space(*at); !sk_take_word(at, "map"); *at = sk_skip_space(*at)) {
        double *size = sk_take_word(at, "height")  ? height
                       : sk_take_word(at, "width") ? width
                                                   : NULL;
        if (size && !sk_take_number(at, size))
            return sk_parse_expected(parse, *at, "a number of cells");
        if (!size && !sk_take_word(at, "type"))
            return sk_parse_expected(parse, *at, "\"type\", \"height\", \"width\" or \"map\"");
        *at = sk_next_line(*at);
    }
    if (isnan(*width) || isnan(*height))
        return sk_parse_fail(parse, *at, "the header has no %s",
                             isnan(*width) ? "width" : "height");
    *at = sk_skip_space(*at);
    return true;
}

/* Water can be seen across but not entered from the ground, so it is a low wall. */
static int32_t label_terrain(sk_drawing *drawing, char terrain) {
    if (strchr(movingai_free, terrain))
        return label_character(drawing, terrain, 0);
    if (strchr(movingai_walls, terrain))
        return label_character(drawing, terrain, SK_USE_WALL);
    return terrain == 'W' ? label_character(drawing, terrain, SK_USE_LOW_WALL) : 0;
}

bool sk_read_movingai(sk_parse *parse) {
    const char *at = parse->source.bytes;
    double width = NAN;
    double height = NAN;
    if (!read_movingai_header(parse, &at, &width, &height))
        return false;
    sk_drawing *drawing = sk_parse_level(parse);
    uint32_t *cells = drawing ? sk_drawing_grid(drawing, width, height) : NULL;
    if (!cells)
        return false;
    drawing->says_floor = true;
    int32_t labels[256] = {0};
    for (int32_t row = 0; row < height; row++, at = sk_skip_space(at)) {
        size_t length = strcspn(at, " \t\r\n");
        if (length == 0)
            return sk_parse_fail(
                parse, at, "the map ends after %d of its %g rows: is it cut short?", row, height);
        if ((double)length != width)
            return sk_parse_fail(parse, at, "this row has %zu cells, but the width is %g", length,
                                 width);
        for (; length--; at++) {
            int32_t *label = &labels[(unsigned char)*at];
            if (!*label && !(*label = label_terrain(drawing, *at)))
                return sk_parse_fail(parse, at,
                                     "'%c' is no terrain: use . G S (free), @ O T "
                                     "(walls) or W (water)",
                                     isprint((unsigned char)*at) ? *at : '?');
            *cells++ = (uint32_t)*label;
        }
    }
    return !*at || sk_parse_fail(parse, at, "the map has more rows than its height of %g", height);
}

bool sk_is_scenario(const sk_source *source) {
    const char *at = sk_skip_space(source->bytes);
    double version;
    return sk_take_word(&at, "version") && sk_take_number(&at, &version);
}

/* Scenarios list their maps in runs, so only the latest is looked at. */
static bool name_scenario_map(sk_parse *parse, const char *name, size_t length) {
    sk_level_file *file = parse->file;
    size_t count = file->scenario_maps.count;
    const char *latest = count ? file->scenario_maps.items[count - 1] : "";
    if (strlen(latest) == length && strncmp(latest, name, length) == 0)
        return true;
    if (!SK_PUSH(&file->scenario_maps, parse->err, NULL))
        return false;
    file->scenario_maps.items[count] = strndup(name, length);
    return file->scenario_maps.items[count] || sk_fail_memory(parse->err);
}

/* bucket, map, width, height, start x and y, goal x and y, length */
static bool read_scenario_row(sk_parse *parse, const char *at) {
    double bucket;
    if (!sk_take_number(&at, &bucket))
        return sk_parse_expected(parse, at, "a bucket number");
    size_t length = strcspn(at, at[strcspn(at, "\t\r\n")] == '\t' ? "\t" : " \r\n");
    if (length == 0)
        return sk_parse_expected(parse, at, "a map's name");
    if (!name_scenario_map(parse, at, length))
        return false;
    at += length;
    double field[7];
    for (size_t i = 0; i < SK_COUNT(field); i++)
        if (!sk_take_number(&at, &field[i]))
            return sk_parse_expected(parse, sk_skip_blanks(at),
                                     "nine fields, the last seven numbers");
    sk_scenario_row row = {.size = {field[0], field[1]},
                           .from = {field[2] + 0.5, field[3] + 0.5},
                           .to = {field[4] + 0.5, field[5] + 0.5},
                           .map = (int32_t)parse->file->scenario_maps.count - 1};
    sk_box map = {{0, 0}, row.size};
    if (!(row.size.x > 0 && row.size.y > 0) || !sk_box_holds(map, row.from) ||
        !sk_box_holds(map, row.to))
        return sk_parse_fail(parse, at, "the start or the goal is outside the map's %g by %g cells",
                             row.size.x, row.size.y);
    return SK_PUSH(&parse->file->scenario, parse->err, row);
}

bool sk_read_scenario(sk_parse *parse) {
    const char *at = sk_skip_space(parse->source.bytes);
    if (sk_is_scenario(&parse->source))
        at = sk_skip_space(sk_next_line(at));
    for (; *at; at = sk_skip_space(sk_next_line(at)))
        if (!read_scenario_row(parse, at))
            return false;
    return parse->file->scenario.count > 0 || sk_fail(parse->err, "the scenario has no rows");
}

/* How a plain grid is written. */
typedef struct {
    const char *start; /* of its first row */
    size_t width, height, shortest;
    bool separated; /* 0s and 1s with commas or blanks between */
    size_t counts[256];
} ascii_layout;

static bool is_separator(char character) {
    return character && strchr(" \t,;", character);
}

static bool is_separated(const char *text) {
    bool any = false;
    for (; *text; text++) {
        bool digit = *text == '0' || *text == '1';
        if (digit ? isdigit((unsigned char)text[1]) : !strchr(" \t,;\r\n", *text))
            return false;
        any |= digit;
    }
    return any;
}

/* Gives the row's next cell, or 0 at its end. A character of several bytes is one cell: a wall if
 * it is for drawing blocks and boxes (U+2500 to U+25FF), and floor otherwise. */
static char next_cell(const ascii_layout *layout, const char **at) {
    while (layout->separated && is_separator(**at))
        ++*at;
    char first = **at;
    if (!first || first == '\r' || first == '\n')
        return 0;
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*at, -1, &code);
    *at += length > 1 ? length : 1;
    if (length <= 1)
        return first;
    return code >= 0x2500 && code <= 0x25ff ? '#' : '.';
}

static void measure_ascii(const char *text, ascii_layout *layout) {
    while (*text && sk_skip_blanks(text) == sk_line_end(text))
        text = sk_next_line(text);
    *layout = (ascii_layout){.start = text, .shortest = SIZE_MAX, .separated = is_separated(text)};
    const char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    for (; text < end; text = sk_next_line(text), layout->height++) {
        size_t width = 0;
        for (char cell; (cell = next_cell(layout, &text)); width++)
            layout->counts[(unsigned char)cell]++;
        layout->width = SK_MAX(layout->width, width);
        layout->shortest = SK_MIN(layout->shortest, width);
    }
}

static size_t count_of(const ascii_layout *layout, const char *characters) {
    size_t count = 0;
    for (; *characters; characters++)
        count += layout->counts[(unsigned char)*characters];
    return count;
}

bool sk_is_ascii(const sk_source *source) {
    if (strlen(source->bytes) != source->length)
        return false;
    ascii_layout layout;
    measure_ascii(source->bytes, &layout);
    size_t all = 0;
    for (size_t i = 0; i < SK_COUNT(layout.counts); i++)
        all += layout.counts[i];
    size_t known = count_of(&layout, ascii_walls) + count_of(&layout, ascii_free);
    size_t spaces = layout.counts[' '];
    if (layout.separated)
        return layout.height > 1 && layout.width == layout.shortest;
    return layout.height > 1 && count_of(&layout, ",23456789") * 8 < all &&
           4 * (known - spaces) >= 3 * (all - spaces);
}

/* Where dots are the floor, spaces are the nothing round the level. */
static int32_t label_ascii(sk_parse *parse, sk_drawing *drawing, const ascii_layout *layout,
                           char cell) {
    const sk_import_options *options = parse->options;
    bool wall = strchr(ascii_walls, cell) || (cell == ' ' && layout->counts['.']);
    if (!wall && !strchr(ascii_free, cell) && !options->walls && !options->low_walls &&
        !options->guards && !options->hiders)
        sk_report(&parse->file->notes, "took '%c' as free (--walls chooses what blocks)", cell);
    return label_character(drawing, cell, wall ? SK_USE_WALL : 0);
}

bool sk_read_ascii(sk_parse *parse) {
    ascii_layout layout;
    measure_ascii(parse->source.bytes, &layout);
    sk_drawing *drawing = sk_parse_level(parse);
    uint32_t *cells =
        drawing ? sk_drawing_grid(drawing, (double)layout.width, (double)layout.height) : NULL;
    if (!cells)
        return false;
    int32_t labels[256] = {0};
    const char *at = layout.start;
    for (size_t row = 0; row < layout.height; row++, at = sk_next_line(at)) {
        for (size_t col = 0; col < layout.width; col++) {
            char cell = next_cell(&layout, &at);
            /* Editors strip the spaces at the end of a line, but nothing else. */
            if (!cell && !layout.counts[' '])
                return sk_parse_fail(parse, at, "this row has %zu cells, and another has %zu", col,
                                     layout.width);
            cell = cell ? cell : ' ';
            if (!isprint((unsigned char)cell))
                return sk_parse_expected(parse, at - 1, "a cell, such as '#' or '.'");
            int32_t *label = &labels[(unsigned char)cell];
            *label = *label ? *label : label_ascii(parse, drawing, &layout, cell);
            *cells++ = (uint32_t)*label;
        }
    }
    return true;
}
