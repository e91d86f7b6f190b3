#include "run/export.h"

#include "run/features.h"

#include "table/degrees.h"
#include "table/field.h"
#include "table/json.h"

#include <string.h>

/* The two formats nest their coordinates alike, and differ in punctuation. */
typedef struct {
    const char *open, *close, *comma;
    const char *point_open, *point_middle, *point_close;
} punctuation;

static const punctuation json = {"[", "]", ",", "[", ",", "]"};
static const punctuation wkt = {"(", ")", ", ", "", " ", ""};

typedef struct {
    sk_export_format format;
    FILE *file;
    sk_text line;
    size_t count;
    sk_dataset *projected; /* to find projections in, or NULL to stay in map units */
    const char *map;       /* whose projection this is */
    sk_projection projection;
} exporter;

static void add_points(sk_text *line, const punctuation *marks, const sk_point *points,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        sk_text_add(line, i ? marks->comma : "");
        sk_text_add(line, marks->point_open);
        sk_text_add_number(line, points[i].x);
        sk_text_add(line, marks->point_middle);
        sk_text_add_number(line, points[i].y);
        sk_text_add(line, marks->point_close);
    }
}

static void add_coordinates(sk_text *line, const punctuation *marks, const sk_feature *shape) {
    bool has_rings = shape->kind >= SK_FEATURE_POLYGON;
    bool has_list = shape->kind != SK_FEATURE_POINT || marks == &wkt;
    sk_text_add(line, shape->kind == SK_FEATURE_POLYGONS ? marks->open : "");
    for (size_t i = 0; i < shape->parts.count; i++) {
        const sk_feature_part *part = &shape->parts.items[i];
        bool ends_polygon = i + 1 == shape->parts.count || !part[1].hole;
        sk_text_add(line, i ? marks->comma : "");
        sk_text_add(line, has_rings && !part->hole ? marks->open : "");
        sk_text_add(line, has_list ? marks->open : "");
        add_points(line, marks, shape->points.items + part->first, part->count);
        sk_text_add(line, has_list ? marks->close : "");
        sk_text_add(line, has_rings && ends_polygon ? marks->close : "");
    }
    sk_text_add(line, shape->kind == SK_FEATURE_POLYGONS ? marks->close : "");
}

static void add_wkt(sk_text *line, const sk_feature *shape) {
    static const char *const names[] = {"POINT EMPTY", "POINT ", "LINESTRING ", "POLYGON ",
                                        "MULTIPOLYGON "};
    sk_text_add(line, names[shape->kind]);
    if (shape->kind != SK_FEATURE_NONE)
        add_coordinates(line, &wkt, shape);
}

static void add_property(sk_text *line, const sk_column *column, sk_value cell) {
    if (cell.text && (column->definition || !sk_field_is_number(cell.text, &cell.number)))
        sk_json_put_text(line, column->name, cell.text);
    else
        sk_json_put_number(line, column->name, cell.number);
}

static void add_feature(sk_text *line, const sk_feature *shape) {
    static const char *const names[] = {NULL, "Point", "LineString", "Polygon", "MultiPolygon"};
    sk_json_open(line, NULL, '{');
    sk_json_put_text(line, "type", "Feature");
    sk_json_open(line, "properties", '{');
    sk_json_put_text(line, "map", shape->map);
    for (int i = 0; i < shape->cell_count; i++)
        add_property(line, shape->columns[i], shape->cells[i]);
    sk_json_close(line, '}');
    if (shape->kind == SK_FEATURE_NONE) {
        sk_json_put_text(line, "geometry", NULL);
    } else {
        sk_json_open(line, "geometry", '{');
        sk_json_put_text(line, "type", names[shape->kind]);
        sk_json_put_key(line, "coordinates");
        add_coordinates(line, &json, shape);
        sk_json_close(line, '}');
    }
    sk_json_close(line, '}');
}

static void add_csv_row(sk_text *line, const sk_feature *shape) {
    sk_field_add_plain(line, shape->map ? shape->map : "map");
    for (int i = 0; i < shape->cell_count; i++) {
        sk_value cell = shape->map ? shape->cells[i] : (sk_value){shape->columns[i]->name, NAN};
        sk_text_add_char(line, ',');
        if (cell.text)
            sk_field_add_plain(line, cell.text);
        else if (!isnan(cell.number))
            sk_text_add_number(line, cell.number);
    }
    sk_text_add(line, shape->map ? ",\"" : ",wkt\n");
    if (shape->map) {
        add_wkt(line, shape);
        sk_text_add(line, "\"\n");
    }
}

/* GeoJSON is in degrees unless it says otherwise. The member "crs", of its 2008 form, says so. */
static void open_collection(sk_text *line, bool in_degrees) {
    sk_json_open(line, NULL, '{');
    sk_json_put_text(line, "type", "FeatureCollection");
    if (!in_degrees) {
        sk_json_open(line, "crs", '{');
        sk_json_put_text(line, "type", "name");
        sk_json_open(line, "properties", '{');
        sk_json_put_text(line, "name", "LOCAL_CS[\"map units\"]");
        sk_json_close(line, '}');
        sk_json_close(line, '}');
    }
    sk_json_open(line, "features", '[');
}

static bool turn_to_degrees(exporter *out, const sk_feature *shape, sk_error *err) {
    if ((!out->map || strcmp(out->map, shape->map) != 0) &&
        !sk_projection_find(out->projected, shape->map, &out->projection))
        return sk_fail(err,
                       "map \"%s\" has no projection, so it has no longitude and latitude: only a "
                       "level that map2poly read in degrees has one",
                       shape->map);
    out->map = shape->map;
    for (sk_point *point = shape->points.items; point < shape->points.items + shape->points.count;
         point++)
        *point = (sk_point){sk_to_degrees(&out->projection, 0, point->x),
                            sk_to_degrees(&out->projection, 1, point->y)};
    return true;
}

static bool write_feature(void *context, const sk_feature *shape, sk_error *err) {
    exporter *out = context;
    if (out->projected && shape->map && !turn_to_degrees(out, shape, err))
        return false;
    sk_text_clear(&out->line);
    if (out->format == SK_EXPORT_WKT_CSV) {
        add_csv_row(&out->line, shape);
    } else if (out->format == SK_EXPORT_WKT && shape->map) {
        add_wkt(&out->line, shape);
        sk_text_add_char(&out->line, '\n');
    } else if (out->format == SK_EXPORT_GEOJSON && shape->map) {
        sk_text_add(&out->line, out->count++ ? ",\n" : "\n");
        add_feature(&out->line, shape);
    } else if (out->format == SK_EXPORT_GEOJSON) {
        open_collection(&out->line, out->projected);
    }
    fputs(sk_text_string(&out->line), out->file);
    return sk_text_ok(&out->line, err);
}

bool sk_export_table(sk_dataset *dataset, const char *table, const char *layer,
                     sk_export_format format, bool in_degrees, FILE *file, sk_error *err) {
    exporter out = {.format = format, .file = file, .projected = in_degrees ? dataset : NULL};
    bool ok = sk_features_read(dataset, table, layer, write_feature, &out, err);
    if (ok && format == SK_EXPORT_GEOJSON)
        fputs("\n]}\n", file);
    sk_text_free(&out.line);
    return ok;
}
