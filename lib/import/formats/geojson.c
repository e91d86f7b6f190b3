/* GeoJSON. Nothing in it says what is a wall, so features are labelled by their properties. */
#include "import/formats/json.h"

#include "import/notes.h"

#include <string.h>

bool sk_is_geojson(const sk_source *source) {
    return sk_json_has(source, "features geometry geometries coordinates");
}

static bool add_single(sk_drawing *drawing, sk_piece piece, const json_t *coordinates) {
    sk_drawing_begin(drawing, piece);
    if (piece.kind == SK_PIECE_LINE)
        return sk_json_add_points(drawing, coordinates);
    if (piece.kind == SK_PIECE_POINT) {
        sk_point point;
        if (!sk_json_point(coordinates, &point))
            return sk_fail(drawing->err, "a Point is not two numbers");
        sk_drawing_point(drawing, point);
        return sk_drawing_ok(drawing);
    }
    if (!json_is_array(coordinates))
        return sk_fail(drawing->err, "a Polygon is not a list of rings");
    const json_t *ring;
    SK_JSON_EACH (ring, coordinates) {
        if (ring_at > 0)
            sk_drawing_outline(drawing);
        if (!sk_json_add_points(drawing, ring))
            return sk_fail_in(drawing->err, "ring %zu", ring_at + 1);
    }
    return true;
}

static bool add_geometry(sk_drawing *drawing, sk_piece piece, const json_t *geometry) {
    const char *type = sk_json_text(geometry, "type");
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    const json_t *member;
    if (!type)
        return !geometry || json_is_null(geometry) ||
               sk_fail(drawing->err, "a geometry has no type");
    if (strcmp(type, "GeometryCollection") == 0) {
        SK_JSON_EACH (member, json_object_get(geometry, "geometries"))
            if (!add_geometry(drawing, piece, member))
                return false;
        return true;
    }
    bool many = strncmp(type, "Multi", 5) == 0;
    const char *single = many ? type + 5 : type;
    if (strcmp(single, "Point") == 0)
        piece.kind = SK_PIECE_POINT;
    else if (strcmp(single, "LineString") == 0)
        piece.kind = SK_PIECE_LINE;
    else if (strcmp(single, "Polygon") != 0)
        return sk_fail(drawing->err, "\"%.60s\" is no GeoJSON geometry", type);
    if (!json_is_array(coordinates))
        return sk_fail(drawing->err, "a %s has no coordinates", type);
    if (!many)
        return json_array_size(coordinates) == 0 || add_single(drawing, piece, coordinates);
    SK_JSON_EACH (member, coordinates)
        if (!add_single(drawing, piece, member))
            return false;
    return true;
}

static bool add_feature(sk_drawing *drawing, const json_t *feature, size_t number) {
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON, 0);
    json_t *properties = json_object_get(feature, "properties");
    const char *name = sk_json_text(properties, "name");
    piece.title = name ? sk_drawing_text(drawing, "feature %zu \"%s\"", number, name)
                       : sk_drawing_text(drawing, "feature %zu", number);
    const char *key;
    json_t *value;
    json_object_foreach (properties, key, value) {
        char buffer[SK_NUMBER_SIZE];
        const char *text = sk_json_scalar(value, buffer);
        if (text) {
            piece.label = sk_drawing_property(drawing, piece.label, key, text);
            sk_piece_take_property(&piece, key, text);
        }
    }
    if (piece.label == 0)
        piece.label = sk_drawing_label(drawing, 0, SK_LABEL_CLASS, SK_UNNAMED);
    bool wrapped = sk_json_is(feature, "type", "Feature") || json_object_get(feature, "geometry");
    return add_geometry(drawing, piece, wrapped ? json_object_get(feature, "geometry") : feature) ||
           sk_fail_in(drawing->err, "%s", piece.title);
}

/* Each of the file's objects is a collection, a feature or a bare geometry. */
static bool read_objects(sk_parse *parse, const json_t *objects, sk_drawing *drawing) {
    drawing->must_choose = drawing->bare_is_floor = true;
    const json_t *root;
    size_t count = 0;
    SK_JSON_EACH (root, objects) {
        const json_t *features = json_object_get(root, "features");
        const json_t *feature;
        SK_JSON_EACH (feature, features)
            if (!add_feature(drawing, feature, ++count))
                return false;
        if (!features && !add_feature(drawing, root, ++count))
            return false;
    }
    root = json_array_get(objects, 0);
    if (drawing->points.count == 0)
        return sk_fail(parse->err, "the GeoJSON holds no geometry");
    /* Files from before RFC 7946 may name their system. */
    const json_t *system = json_object_get(json_object_get(root, "crs"), "properties");
    return sk_project(parse, drawing, sk_json_text(system, "name"), true);
}

bool sk_read_geojson(sk_parse *parse) {
    json_t *objects = sk_json_parse_many(&parse->source, &parse->line, parse->err);
    sk_drawing *drawing = objects ? sk_parse_level(parse) : NULL;
    bool ok = drawing && read_objects(parse, objects, drawing);
    json_decref(objects);
    return ok;
}
