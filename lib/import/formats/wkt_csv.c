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
    size_t named; /* the header's cells that are not empty */
    char system[SK_SYSTEM_SIZE];
} table;

/* The delimiter or line end before the first geometry that does not open the file, or NULL. */
static const char *find_first_wkt(const sk_source *source) {
    const char *end = source->bytes + SK_MIN(source->length, BYTES_SEARCHED);
    for (const char *at = source->bytes; (at += strcspn(at, ",;\t|\r\n")) < end && *at;)
        if (*++at != '#' && *at != '\n' && sk_wkt_starts(at + (*at == '"')))
            return at - 1;
    return NULL;
}

bool sk_is_wkt_csv(const sk_source *source) {
    return find_first_wkt(source) && !strchr("{[<", *sk_skip_space(source->bytes));
}

static bool names_geometry(const table *rows, size_t column) {
    const char *name = column < rows->columns.count ? rows->columns.items[column] : "";
    return strcasestr(name, "wkt") || strcasestr(name, "geom");
}

/* The cell that holds the row's geometry, or the number of cells. A table may also have a centroid
 * or a box for each row. */
static size_t find_geometry(const table *rows) {
    size_t found = rows->records.fields.count;
    int best = 0;
    for (size_t i = 0; i < rows->records.fields.count; i++) {
        const char *text = rows->records.fields.items[i].text;
        int score = text && sk_wkt_starts(text)
                        ? 1 + 2 * !strcasestr(text, "POINT") + names_geometry(rows, i)
                        : 0;
        found = score > best ? i : found;
        best = SK_MAX(best, score);
    }
    return found;
}

/* Above the first geometry, the header is the first of the fullest rows: the others are titles. */
static bool is_header(table *rows) {
    size_t filled = 0;
    for (size_t i = 0; i < rows->records.fields.count; i++)
        filled += rows->records.fields.items[i].text != NULL;
    if (rows->drawing->pieces.count || filled <= rows->named)
        return false;
    rows->named = filled;
    rows->columns.count = 0;
    return true;
}

static bool read_row(table *rows) {
    const sk_records *records = &rows->records;
    sk_drawing *drawing = rows->drawing;
    size_t geometry = find_geometry(rows);
    bool header = geometry == records->fields.count && is_header(rows);
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON, 0);
    piece.title = sk_drawing_text(drawing, "the shape on line %u", records->line);
    for (size_t i = 0; i < records->fields.count; i++) {
        const char *text = records->fields.items[i].text;
        if (i == rows->columns.count &&
            !SK_PUSH(&rows->columns, drawing->err,
                     header && text ? sk_drawing_text(drawing, "%s", text)
                                    : sk_drawing_text(drawing, "column%zu", i + 1)))
            return false;
        if (header || !text || sk_wkt_starts(text))
            continue;
        if (geometry == records->fields.count && strchr(text, '(') && names_geometry(rows, i))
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
        piece.label = sk_drawing_label(drawing, 0, SK_LABEL_CLASS, SK_UNNAMED);
    return sk_wkt_add(drawing, records->fields.items[geometry].text, piece, rows->system);
}

/* What comes before the first geometry; or if that starts its line, the first of the usual
 * delimiters that stands there outside quotes and brackets. */
static char find_delimiter(const sk_source *source) {
    const char *text = find_first_wkt(source);
    text = text ? text : source->bytes;
    if (strchr(",;\t|", *text))
        return *text;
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
    records->delimiter = find_delimiter(&rows->parse->source);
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
