/* A table with well-known text in a column, as GDAL, QGIS, PostGIS and GeoPandas export it. Like
 * GeoJSON it does not say what is a wall, so each row is labelled by its other cells. */
#include "import/formats/formats.h"

#include "table/records.h"

#include <string.h>

enum { BYTES_SEARCHED = 1 << 16 };

typedef struct {
    sk_parse *parse;
    sk_drawing *drawing;
    sk_records records;
    SK_VEC(const char *) columns;
    char system[SK_SYSTEM_SIZE];
} table;

bool sk_is_wkt_csv(const sk_source *source) {
    const char *end = source->bytes + SK_MIN(source->length, BYTES_SEARCHED);
    for (const char *at = source->bytes; (at += strcspn(at, ",;\t|\r\n")) < end && *at;)
        if (*++at != '#' && *at != '\n' && sk_wkt_starts(at + (*at == '"')))
            return !strchr("{[<", *sk_skip_space(source->bytes));
    return false;
}

/* The first cell that holds a geometry, or the number of cells. */
static size_t find_geometry(const sk_records *records) {
    size_t column = 0;
    while (column < records->fields.count && !(records->fields.items[column].text &&
                                               sk_wkt_starts(records->fields.items[column].text)))
        column++;
    return column;
}

static bool read_row(table *rows) {
    const sk_records *records = &rows->records;
    sk_drawing *drawing = rows->drawing;
    size_t geometry = find_geometry(records);
    bool header = geometry == records->fields.count && !rows->columns.count;
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON, 0);
    piece.title = sk_drawing_text(drawing, "the shape on line %u", records->line);
    for (size_t i = 0; i < records->fields.count; i++) {
        const char *text = records->fields.items[i].text;
        if (i == rows->columns.count &&
            !SK_PUSH(&rows->columns, drawing->err,
                     header && text ? sk_drawing_text(drawing, "%s", text)
                                    : sk_drawing_text(drawing, "column%zu", i + 1)))
            return false;
        if (header || !text || i == geometry)
            continue;
        if (geometry == records->fields.count && strchr(text, '(') &&
            (strcasestr(rows->columns.items[i], "wkt") ||
             strcasestr(rows->columns.items[i], "geom")))
            return sk_fail(drawing->err,
                           "\"%.30s\" is no point, line or polygon: export curves as straight "
                           "lines (ogr2ogr -nlt CONVERT_TO_LINEAR)",
                           text);
        piece.label = sk_drawing_property(drawing, piece.label, rows->columns.items[i], text);
        sk_piece_take_property(&piece, rows->columns.items[i], text);
    }
    if (geometry == records->fields.count)
        return true;
    if (piece.label == 0)
        piece.label = sk_drawing_label(drawing, 0, SK_LABEL_CLASS, "unnamed");
    return sk_wkt_add(drawing, records->fields.items[geometry].text, piece, rows->system);
}

/* The first of the usual delimiters that stands outside quotes and brackets in the first line. */
static char find_delimiter(const char *text) {
    int depth = 0;
    bool quoted = false;
    for (text = sk_skip_space(text); *text && (quoted || !strchr("\r\n", *text)); text++) {
        quoted ^= *text == '"';
        depth += (*text == '(') - (*text == ')');
        if (!quoted && depth == 0 && strchr(",;\t|", *text))
            return *text;
    }
    return '\t'; /* one column, whose commas may be bare */
}

static bool read_rows(table *rows, FILE *file) {
    sk_records *records = &rows->records;
    sk_error *err = rows->parse->err;
    bool ok = sk_records_open(records, file, err);
    records->delimiter = find_delimiter(rows->parse->source.bytes);
    while (ok && (ok = sk_records_next_line(records, err)) && records->lines.text)
        ok = sk_records_split(records, err) && (sk_records_blank(records) || read_row(rows));
    rows->parse->line = ok ? 0 : records->line;
    sk_records_close(records);
    return ok;
}

bool sk_read_wkt_csv(sk_parse *parse) {
    table rows = {.parse = parse, .drawing = sk_parse_level(parse)};
    if (!rows.drawing)
        return false;
    rows.drawing->must_choose = rows.drawing->bare_is_floor = true;
    FILE *file = fmemopen(parse->source.bytes, parse->source.length, "r");
    if (!file)
        return sk_fail_memory(parse->err);
    bool ok = read_rows(&rows, file) &&
              (rows.drawing->points.count > 0 || sk_fail(parse->err, "no cell holds any WKT"));
    fclose(file);
    SK_VEC_FREE(&rows.columns);
    return ok && sk_project(parse, rows.drawing, rows.system, false);
}
