/* Three JSON formats that list walls: Universal VTT, Foundry VTT's scenes, and {size, walls:
 * [{points}]}. */
#include "import/formats/json.h"

#include "import/notes.h"

#include <string.h>

/* Dungeondraft leaves an object's outline open by a pixel or so. In grid squares. */
static const double largest_outline_gap = 0.05;

bool sk_is_uvtt(const sk_source *source) {
    return (sk_json_has(source, "line_of_sight") && !sk_json_has(source, "features tilesets")) ||
           (sk_json_has(source, "resolution") && strstr(source->bytes, "\"pixels_per_grid\""));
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

bool sk_is_foundry(const sk_source *source) {
    return sk_json_has(source, "walls") && !sk_json_has(source, "features") &&
           (sk_json_has(source, "grid padding tokens") || strstr(source->bytes, "\"c\":")) &&
           (strstr(source->bytes, "\"c\"") || !strstr(source->bytes, "\"points\""));
}

/* Foundry's constants. Before version 9 a wall's `sight` was its `sense`, and 2 was limited. */
enum {
    SIGHT_LIMITED = 10,
    SIGHT_NORMAL = 20,
    SIGHT_PROXIMITY = 30,
    DOOR_SECRET = 2,
    DOOR_LOCKED = 2
};

static sk_piece make_foundry_wall(sk_parse *parse, sk_drawing *drawing, const json_t *wall,
                                  size_t number) {
    double sight = sk_json_number(wall, "sight", sk_json_number(wall, "sense", SIGHT_NORMAL));
    double door = sk_json_number(wall, "door", 0);
    bool opaque = sight != 0 && sight != SIGHT_PROXIMITY;
    int32_t label;
    if (door != 0) {
        label = sk_drawing_usual(drawing, SK_LABEL_LAYER, "doors", 0);
        label =
            sk_drawing_label(drawing, label, SK_LABEL_CLASS, door == DOOR_SECRET ? "secret" : NULL);
        label = sk_drawing_label(drawing, label, SK_LABEL_CLASS,
                                 sk_json_number(wall, "ds", 0) == DOOR_LOCKED ? "locked" : NULL);
        return make_door(parse, drawing, label, number);
    }
    if (sk_json_number(wall, "move", 1) == 0)
        label = sk_drawing_usual(drawing, SK_LABEL_LAYER, "curtains", 0);
    else if (!opaque)
        label = sk_drawing_usual(drawing, SK_LABEL_LAYER, "windows", SK_USE_LOW_WALL);
    else
        label = sk_drawing_usual(drawing, SK_LABEL_LAYER,
                                 sight == SIGHT_LIMITED || sight == 2 ? "terrain" : "walls",
                                 SK_USE_WALL);
    return sk_piece_make(SK_PIECE_LINE, label);
}

static void note_foundry_walls(sk_parse *parse, const json_t *walls) {
    size_t curtains = 0;
    size_t one_way = 0;
    size_t locked = 0;
    const json_t *wall;
    SK_JSON_EACH (wall, walls) {
        bool door = sk_json_number(wall, "door", 0) != 0;
        curtains += !door && sk_json_number(wall, "move", 1) == 0;
        one_way += sk_json_number(wall, "dir", 0) != 0;
        locked += door && sk_json_number(wall, "ds", 0) == DOOR_LOCKED;
    }
    sk_text *notes = &parse->file->notes;
    if (curtains && !parse->options->walls)
        sk_report(notes, "left out %zu wall%s that can be walked through (the layer \"curtains\")",
                  curtains, sk_plural(curtains));
    if (one_way)
        sk_report(notes, "made %zu one-way wall%s block both ways", one_way, sk_plural(one_way));
    if (locked && !parse->options->doors_closed && !parse->options->walls)
        sk_report(notes,
                  "unlocked %zu door%s, since Foundry has no keys (the class \"locked\" can be "
                  "named in --walls)",
                  locked, sk_plural(locked));
}

/* Walls are in pixels of a canvas that pads the scene by whole squares. The map starts at the
 * scene's own corner. */
static bool read_foundry(sk_parse *parse, const json_t *root, sk_drawing *drawing) {
    double square =
        sk_json_number(json_object_get(root, "grid"), "size", sk_json_number(root, "grid", 100));
    const json_t *walls = json_object_get(root, "walls");
    if (!(square > 0))
        return sk_fail(parse->err, "the Foundry scene's grid has no size");
    if (json_array_size(walls) == 0)
        return sk_fail(parse->err,
                       "the Foundry scene has no walls: draw them, and export it again");
    const json_t *wall;
    SK_JSON_EACH (wall, walls) {
        const json_t *ends = json_object_get(wall, "c");
        sk_drawing_begin(drawing, make_foundry_wall(parse, drawing, wall, wall_at + 1));
        for (size_t i = 0; i < 4; i += 2) {
            const json_t *x = json_array_get(ends, i);
            const json_t *y = json_array_get(ends, i + 1);
            if (!json_is_number(x) || !json_is_number(y))
                return sk_fail(parse->err,
                               "wall %zu of the Foundry scene has no \"c\" of four numbers",
                               wall_at + 1);
            sk_drawing_point(drawing, (sk_point){json_number_value(x), json_number_value(y)});
        }
    }
    note_foundry_walls(parse, walls);
    sk_point size = {sk_json_number(root, "width", 0), sk_json_number(root, "height", 0)};
    sk_point padding = sk_scale(size, sk_json_number(root, "padding", 0.25) / square);
    padding = (sk_point){ceil(padding.x - 1e-9), ceil(padding.y - 1e-9)};
    sk_point corner = sk_scale(padding, square);
    drawing->frame = sk_drawing_bounds(drawing);
    if (size.x > 0 && size.y > 0)
        drawing->frame = sk_box_with(sk_box_with(drawing->frame, corner), sk_add(corner, size));
    drawing->origin = sk_sub((sk_point){0, 0}, padding);
    drawing->unit = (sk_point){square, square};
    drawing->y_down = true;
    return true;
}

bool sk_read_foundry(sk_parse *parse) {
    return sk_json_read_level(parse, read_foundry);
}

bool sk_is_walls(const sk_source *source) {
    return sk_json_has(source, "walls");
}

/* The first wall is the outer ring. */
static bool read_walls(sk_parse *parse, const json_t *root, sk_drawing *drawing) {
    const json_t *walls = json_object_get(root, "walls");
    if (json_array_size(walls) == 0)
        return sk_fail(parse->err,
                       "this JSON is no level: it is not GeoJSON, Tiled, LDtk, Foundry or "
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
