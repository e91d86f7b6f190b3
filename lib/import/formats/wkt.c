/* Well-known text: one or more geometries, whose polygons are the free space. */
#include "import/formats/formats.h"

#include "base/number.h"
#include "import/limits.h"
#include "import/notes.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    sk_parse *parse;
    sk_drawing *drawing;
    const char *at;
    size_t polygons, unclosed, others;
    const sk_piece *like; /* labels every piece, if not NULL */
} scanner;

typedef bool part_reader(scanner *wkt);

static bool take(scanner *wkt, char character) {
    wkt->at = sk_skip_space(wkt->at);
    return *wkt->at == character && (wkt->at++, true);
}

static bool take_word(scanner *wkt, const char *word) {
    wkt->at = sk_skip_space(wkt->at);
    return sk_take_word(&wkt->at, word);
}

/* "EMPTY", or parts in brackets with commas between. */
static bool read_list(scanner *wkt, part_reader *read_part) {
    if (take_word(wkt, "EMPTY"))
        return true;
    if (!take(wkt, '('))
        return sk_parse_expected(wkt->parse, wkt->at, "\"(\"");
    do {
        if (!read_part(wkt) || !sk_drawing_ok(wkt->drawing))
            return false;
    } while (take(wkt, ','));
    return take(wkt, ')') || sk_parse_expected(wkt->parse, wkt->at, "\",\" or \")\"");
}

/* A height and a measure are read and dropped. */
static bool read_position(scanner *wkt) {
    double ordinates[4];
    for (size_t count = 0; count < SK_COUNT(ordinates); count++) {
        wkt->at = sk_skip_space(wkt->at);
        const char *end = sk_number_scan(wkt->at, &ordinates[count]);
        if (end && !strchr(" \t\r\n,)", *end))
            end = NULL;
        if (!end && count < 2)
            return sk_parse_expected(wkt->parse, wkt->at, "a finite number");
        if (!end)
            break;
        wkt->at = end;
    }
    sk_drawing_point(wkt->drawing, (sk_point){ordinates[0], ordinates[1]});
    return true;
}

static bool read_ring(scanner *wkt) {
    sk_drawing *drawing = wkt->drawing;
    size_t first = drawing->points.count;
    if (drawing->pieces.items[drawing->pieces.count - 1].points > 0)
        sk_drawing_outline(drawing);
    if (!read_list(wkt, read_position))
        return false;
    size_t end = drawing->points.count;
    wkt->unclosed +=
        end > first && !sk_same(drawing->points.items[first], drawing->points.items[end - 1]);
    return true;
}

static void begin(scanner *wkt, sk_piece_kind kind, const char *layer) {
    bool polygon = kind == SK_PIECE_POLYGON;
    sk_piece piece = wkt->like
                         ? *wkt->like
                         : sk_piece_make(kind, sk_drawing_usual(wkt->drawing, SK_LABEL_LAYER, layer,
                                                                polygon ? SK_USE_FLOOR : 0));
    piece.kind = kind;
    wkt->others += !polygon;
    if (polygon && !wkt->like)
        piece.title = sk_drawing_text(wkt->drawing, "polygon %zu", ++wkt->polygons);
    sk_drawing_begin(wkt->drawing, piece);
}

static bool read_polygon(scanner *wkt) {
    begin(wkt, SK_PIECE_POLYGON, "polygons");
    return sk_drawing_ok(wkt->drawing) && read_list(wkt, read_ring);
}

static bool read_line(scanner *wkt) {
    begin(wkt, SK_PIECE_LINE, "lines");
    return read_list(wkt, read_position);
}

/* The members of a MULTIPOINT come with or without brackets. */
static bool read_point(scanner *wkt) {
    begin(wkt, SK_PIECE_POINT, "points");
    return strchr("(Ee", *sk_skip_space(wkt->at)) ? read_list(wkt, read_position)
                                                  : read_position(wkt);
}

static const struct {
    const char *name;
    part_reader *read; /* NULL for a collection */
    bool many;
} types[] = {
    {"POLYGON", read_polygon, false},   {"MULTIPOLYGON", read_polygon, true},
    {"LINESTRING", read_line, false},   {"MULTILINESTRING", read_line, true},
    {"POINT", read_point, false},       {"MULTIPOINT", read_point, true},
    {"GEOMETRYCOLLECTION", NULL, true},
};

static int take_type(scanner *wkt) {
    wkt->at = sk_skip_space(wkt->at);
    for (int i = 0; i < (int)SK_COUNT(types); i++) {
        if (strncasecmp(wkt->at, types[i].name, strlen(types[i].name)) != 0)
            continue;
        wkt->at += strlen(types[i].name);
        if (!take_word(wkt, "ZM") && !take_word(wkt, "Z"))
            take_word(wkt, "M");
        return i;
    }
    return -1;
}

static bool read_geometry(scanner *wkt, int depth) {
    int type = take_type(wkt);
    if (type < 0)
        return sk_parse_expected(wkt->parse, wkt->at, "POLYGON, MULTIPOLYGON or a collection");
    if (types[type].read)
        return types[type].many ? read_list(wkt, types[type].read) : types[type].read(wkt);
    if (depth >= SK_LIMIT_NESTING)
        return sk_parse_fail(wkt->parse, wkt->at, "collections nest deeper than the limit of %d",
                             SK_LIMIT_NESTING);
    if (take_word(wkt, "EMPTY"))
        return true;
    if (!take(wkt, '('))
        return sk_parse_expected(wkt->parse, wkt->at, "\"(\"");
    do {
        if (!read_geometry(wkt, depth + 1))
            return false;
    } while (take(wkt, ','));
    return take(wkt, ')') || sk_parse_expected(wkt->parse, wkt->at, "\",\" or \")\"");
}

/* Steps over comment lines, the quotes of a copied cell, and PostGIS's "SRID=4326;". */
static void skip_preamble(scanner *wkt, char *system) {
    while (take(wkt, '#'))
        wkt->at = sk_next_line(wkt->at);
    take(wkt, '"');
    double number;
    if (take_word(wkt, "SRID") && take(wkt, '=') && sk_take_number(&wkt->at, &number) && number > 0)
        snprintf(system, SK_SYSTEM_SIZE, "EPSG:%.9g", number);
}

bool sk_wkt_starts(const char *text) {
    scanner wkt = {.at = text};
    char system[SK_SYSTEM_SIZE];
    skip_preamble(&wkt, system);
    return take_type(&wkt) >= 0 && (take(&wkt, '(') || take_word(&wkt, "EMPTY"));
}

bool sk_wkt_add(sk_drawing *drawing, const char *text, sk_piece like, char *system) {
    sk_parse cell = {.source = {.bytes = (char *)text, .length = strlen(text)},
                     .err = drawing->err};
    scanner wkt = {.parse = &cell, .drawing = drawing, .at = text, .like = &like};
    skip_preamble(&wkt, system);
    if (read_geometry(&wkt, 0))
        return !*sk_skip_space(wkt.at) || sk_parse_expected(&cell, wkt.at, "the end of the cell");
    return !*wkt.at &&
           sk_fail(drawing->err, "the WKT stops short: put it in quotes, if commas part the cells");
}

/* Quoted geometries with other cells after them are a table. */
bool sk_is_wkt(const sk_source *source) {
    const char *at = sk_skip_space(source->bytes);
    const char *quote = *at == '"' ? strchr(at + 1, '"') : NULL;
    const char *next = quote ? quote + 1 + strspn(quote + 1, ",;\t ") : "";
    return sk_wkt_starts(at) && (next == sk_line_end(next) || sk_wkt_starts(next));
}

bool sk_read_wkt(sk_parse *parse) {
    scanner wkt = {.parse = parse, .drawing = sk_parse_level(parse), .at = parse->source.bytes};
    if (!wkt.drawing)
        return false;
    const char *end = parse->source.bytes + parse->source.length;
    char system[SK_SYSTEM_SIZE] = "";
    for (skip_preamble(&wkt, system); wkt.at < end; skip_preamble(&wkt, system)) {
        if (!read_geometry(&wkt, 0))
            return false;
        take(&wkt, '"');
        if (!take(&wkt, ';'))
            take(&wkt, ',');
    }
    const sk_import_options *options = parse->options;
    if (!wkt.polygons && !options->walls)
        return sk_fail(parse->err, "there is no POLYGON to be the free space%s",
                       wkt.others ? " (--walls lines makes walls of the lines)" : "");
    if (wkt.unclosed)
        sk_report(&parse->file->notes, "repaired %zu ring%s that did not end on the first vertex",
                  wkt.unclosed, sk_plural(wkt.unclosed));
    if (wkt.others && !options->walls && !options->guards && !options->hiders && !options->patrols)
        sk_report(&parse->file->notes, "left out %zu points and lines (see --list)", wkt.others);
    return sk_project(parse, wkt.drawing, system, false);
}
