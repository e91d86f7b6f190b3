/* Two JSON formats that list walls: Universal VTT, and {size, walls: [{points}]}. */
#include "import/formats/json.h"

/* Dungeondraft leaves an object's outline open by a pixel or so. In grid squares. */
static const double largest_outline_gap = 0.05;

bool sk_is_uvtt(const sk_source *source) {
    return sk_json_mentions(source, "line_of_sight") || sk_json_mentions(source, "pixels_per_grid");
}

static bool is_nearly_closed(const json_t *points) {
    size_t count = json_array_size(points);
    sk_point first, last;
    return count > 3 && sk_json_point(json_array_get(points, 0), &first) &&
           sk_json_point(json_array_get(points, count - 1), &last) &&
           sk_distance(first, last) <= largest_outline_gap;
}

static bool add_lines(sk_drawing *drawing, const json_t *lines, const char *layer, bool solid) {
    int32_t label = sk_drawing_usual(drawing, SK_LABEL_LAYER, layer, SK_USE_WALL);
    const json_t *points;
    SK_JSON_EACH (points, lines) {
        bool filled = solid && is_nearly_closed(points);
        sk_drawing_begin(drawing, sk_piece_make(filled ? SK_PIECE_NONZERO : SK_PIECE_LINE, label));
        if (!sk_json_add_points(drawing, points))
            return sk_fail_in(drawing->err, "%s, number %zu", layer, points_at + 1);
    }
    return true;
}

/* A door that moves is named by its place in the file, so that one can be chosen. */
static sk_piece make_door(const sk_parse *parse, sk_drawing *drawing, int32_t label,
                          size_t number) {
    sk_piece door = sk_piece_make(SK_PIECE_LINE, label);
    if (parse->options->doors_moving) {
        door.name = sk_drawing_text(drawing, "door%zu", number);
        door.title = sk_drawing_text(drawing, "\"%s\"", door.name);
        door.label = sk_drawing_label(drawing, label, SK_LABEL_NAME, door.name);
    }
    return door;
}

/* A portal that lets light through when shut is a window. */
static bool add_portals(sk_parse *parse, sk_drawing *drawing, const json_t *portals) {
    int32_t doors = sk_drawing_usual(drawing, SK_LABEL_LAYER, "doors", 0);
    int32_t windows = sk_drawing_usual(drawing, SK_LABEL_LAYER, "windows", SK_USE_LOW_WALL);
    const json_t *portal;
    SK_JSON_EACH (portal, portals) {
        bool window = json_is_false(json_object_get(portal, "closed"));
        sk_drawing_begin(drawing, window ? sk_piece_make(SK_PIECE_LINE, windows)
                                         : make_door(parse, drawing, doors, portal_at + 1));
        if (!sk_json_add_points(drawing, json_object_get(portal, "bounds")))
            return sk_fail_in(drawing->err, "portal %zu", portal_at + 1);
    }
    return true;
}

static bool read_uvtt(sk_parse *parse, const json_t *root, sk_drawing *drawing) {
    const json_t *resolution = json_object_get(root, "resolution");
    sk_point origin, size;
    if (!sk_json_point(json_object_get(resolution, "map_size"), &size) || size.x <= 0 ||
        size.y <= 0)
        return sk_fail(parse->err, "resolution.map_size is missing or not positive");
    sk_json_point(json_object_get(resolution, "map_origin"), &origin);
    drawing->frame = (sk_box){origin, sk_add(origin, size)};
    drawing->y_down = true;
    return add_lines(drawing, json_object_get(root, "line_of_sight"), "walls", false) &&
           add_lines(drawing, json_object_get(root, "objects_line_of_sight"), "objects", true) &&
           add_portals(parse, drawing, json_object_get(root, "portals"));
}

bool sk_read_uvtt(sk_parse *parse) {
    return sk_json_read_level(parse, read_uvtt);
}

bool sk_is_walls(const sk_source *source) {
    return sk_json_mentions(source, "walls") && sk_json_mentions(source, "points");
}

/* The first wall is the outer ring. */
static bool read_walls(sk_parse *parse, const json_t *root, sk_drawing *drawing) {
    const json_t *walls = json_object_get(root, "walls");
    if (json_array_size(walls) == 0)
        return sk_fail(parse->err, "this JSON is no level: it is not GeoJSON, Tiled, LDtk or "
                                   "Universal VTT, and has no list of \"walls\"");
    drawing->factor = sk_json_number(root, "size", json_object_get(root, "size") ? NAN : 1);
    if (!(drawing->factor > 0))
        return sk_fail(parse->err, "\"size\" must be a positive number");
    int32_t label = sk_drawing_usual(drawing, SK_LABEL_LAYER, "rings", SK_USE_FLOOR);
    sk_drawing_begin(drawing, sk_piece_make(SK_PIECE_POLYGON, label));
    const json_t *wall;
    SK_JSON_EACH (wall, walls) {
        if (wall_at > 0)
            sk_drawing_outline(drawing);
        if (!sk_json_add_points(drawing, json_object_get(wall, "points")))
            return sk_fail_in(parse->err, "wall %zu", wall_at + 1);
    }
    return true;
}

bool sk_read_walls(sk_parse *parse) {
    return sk_json_read_level(parse, read_walls);
}
