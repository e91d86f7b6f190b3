/* Tiled's objects, in layers and as the collision shapes of tiles. */
#include "import/formats/tiled.h"

#include "import/limits.h"

#include <string.h>

/* An object, with the one in its template that supplies whatever it lacks. */
typedef struct {
    const sk_element *own, *inherited;
    const sk_tiled_file *numbering; /* the file whose tilesets its gid counts in */
    sk_point at, size;
    double rotation, gid;
} object;

static bool read_numbers(const sk_element *element, object *into, sk_error *err) {
    return sk_tiled_pair(element, "x", "y", &into->at, err) &&
           sk_tiled_pair(element, "width", "height", &into->size, err) &&
           sk_tiled_number(element, "rotation", &into->rotation, err) &&
           sk_tiled_number(element, "gid", &into->gid, err) &&
           ((into->gid >= 0 && into->gid <= UINT32_MAX) || sk_fail(err, "its gid is out of range"));
}

static const sk_element *find_shape(const sk_element *element) {
    const sk_element *child = element ? element->first : NULL;
    return child && sk_xml_is(child, "properties") ? child->next : child;
}

static bool trace_shape(sk_tiled *tiled, const object *item, sk_piece *piece) {
    const sk_element *shape = find_shape(item->own);
    shape = shape ? shape : find_shape(item->inherited);
    sk_pen_path *outline = &tiled->outline;
    sk_outline_clear(outline);
    piece->kind = sk_xml_is(shape, "polyline") ? SK_PIECE_LINE : SK_PIECE_POLYGON;
    if (sk_xml_is(shape, "polygon") || sk_xml_is(shape, "polyline")) {
        const char *points = sk_xml_get(shape, "points");
        return (points && sk_outline_points(outline, points)) ||
               sk_fail(tiled->err, "its points are not pairs of numbers");
    }
    if (sk_xml_is(shape, "point") || (item->size.x == 0 && item->size.y == 0)) {
        piece->kind = SK_PIECE_POINT;
        sk_outline_move(outline, (sk_point){0, 0});
    } else if (!sk_xml_is(shape, "text")) {
        double half = fmin(item->size.x, item->size.y) / 2;
        sk_point radii = sk_xml_is(shape, "ellipse")   ? sk_scale(item->size, 0.5)
                         : sk_xml_is(shape, "capsule") ? (sk_point){half, half}
                                                       : (sk_point){0, 0};
        piece->marker |= radii.x > 0;
        sk_outline_box(outline, (sk_point){0, 0}, item->size, radii);
    }
    return true;
}

static sk_affine stand(const object *item, sk_affine place) {
    return sk_affine_join(sk_affine_join(place, sk_affine_shift(item->at)),
                          sk_affine_turn(item->rotation));
}

static bool draw_plain(sk_tiled *tiled, const object *item, sk_affine place, sk_piece piece) {
    if (++tiled->work > SK_LIMIT_ELEMENTS)
        return sk_fail(tiled->err, "the map is over the limit of %d shapes", SK_LIMIT_ELEMENTS);
    return trace_shape(tiled, item, &piece) &&
           sk_outline_draw(&tiled->outline, stand(item, place), piece, tiled->drawing);
}

int32_t sk_tiled_label_image(sk_drawing *drawing, int32_t tile, bool shaped) {
    int32_t label = sk_drawing_label(drawing, tile, SK_LABEL_TILE, shaped ? "image" : SK_SHAPELESS);
    drawing->labels.items[label].passable = label != tile;
    return label;
}

/* The image is scaled about its middle, then transposed, and then flipped. */
sk_affine sk_tiled_fit(const sk_tiled_file *tileset, sk_placed_tile tile, uint32_t gid,
                       sk_point size) {
    const char *mode = tileset ? sk_xml_get(tileset->root, "fillmode") : NULL;
    sk_point scale = {1, 1};
    if (tile.size.x > 0 && tile.size.y > 0)
        scale = (sk_point){size.x / tile.size.x, size.y / tile.size.y};
    if (mode && strcmp(mode, "preserve-aspect-fit") == 0)
        scale.x = scale.y = fmin(scale.x, scale.y);
    sk_affine map = sk_affine_scale(scale.x, scale.y);
    sk_point offset = tileset ? sk_affine_apply(map, tileset->tile_offset) : (sk_point){0, 0};
    map.origin = sk_scale(sk_sub(size, sk_affine_apply(map, tile.size)), 0.5);
    if (gid & SK_GID_TRANSPOSE) {
        map = sk_affine_join((sk_affine){{0, 1}, {1, 0}, {0, 0}}, map);
        size = (sk_point){size.y, size.x};
    }
    if (gid & SK_GID_FLIP_X)
        map = sk_affine_join((sk_affine){{-1, 0}, {0, 1}, {size.x, 0}}, map);
    if (gid & SK_GID_FLIP_Y)
        map = sk_affine_join((sk_affine){{1, 0}, {0, -1}, {0, size.y}}, map);
    return sk_affine_join(sk_affine_shift(offset), map);
}

static bool open_object(sk_tiled *tiled, const char *from, const sk_element *element, object *item);
static void label_object(sk_tiled *tiled, const object *item, sk_piece *piece);

bool sk_tiled_draw_shapes(sk_tiled *tiled, sk_placed_tile tile, sk_affine place, sk_piece like) {
    for (const sk_element *shape = tile.shapes ? tile.shapes->first : NULL; shape;
         shape = shape->next) {
        if (!sk_xml_is(shape, "object"))
            continue;
        object item;
        sk_piece piece = like;
        if (!open_object(tiled, tile.path, shape, &item))
            return false;
        label_object(tiled, &item, &piece);
        piece.echo = true;
        if (!draw_plain(tiled, &item, place, piece))
            return false;
    }
    return true;
}

/* Where a tile object's position lies in its box, as shares of its size. */
static sk_point alignment(const sk_tiled_file *tileset) {
    const char *name = tileset ? sk_xml_get(tileset->root, "objectalignment") : NULL;
    if (!name || strcmp(name, "unspecified") == 0)
        return (sk_point){0, 1};
    return (sk_point){strstr(name, "left")    ? 0
                      : strstr(name, "right") ? 1
                                              : 0.5,
                      strstr(name, "top")      ? 0
                      : strstr(name, "bottom") ? 1
                                               : 0.5};
}

static bool draw_tile(sk_tiled *tiled, const object *item, sk_affine place, sk_piece piece) {
    const sk_tiled_file *tileset;
    sk_placed_tile tile = sk_tiled_tile(item->numbering, (uint32_t)item->gid, &tileset);
    sk_point size = item->size.x > 0 && item->size.y > 0 ? item->size : tile.size;
    bool sized = tile.size.x > 0 && tile.size.y > 0;
    sk_affine stretch =
        sized ? sk_affine_scale(size.x / tile.size.x, size.y / tile.size.y) : sk_affine_scale(1, 1);
    sk_point share = alignment(tileset);
    sk_point corner = {-share.x * size.x, -share.y * size.y};
    place = sk_affine_join(stand(item, place), sk_affine_shift(corner));
    sk_point offset = tileset ? sk_affine_apply(stretch, tileset->tile_offset) : (sk_point){0, 0};
    piece.marker = true;
    sk_piece image = piece;
    bool shaped = tiled->parse->options->tile_shapes;
    image.label =
        shaped ? sk_tiled_label_image(tiled->drawing, piece.label, tile.shapes) : piece.label;
    return draw_plain(tiled, &(object){.size = size},
                      sk_affine_join(place, sk_affine_shift(offset)), image) &&
           (!shaped ||
            sk_tiled_draw_shapes(
                tiled, tile,
                sk_affine_join(place, sk_tiled_fit(tileset, tile, (uint32_t)item->gid, size)),
                piece));
}

static bool overrides(const sk_element *properties, const sk_element *property) {
    const char *name = sk_xml_get(property, "name");
    for (const sk_element *own = properties ? properties->first : NULL; name && own;
         own = own->next)
        if (sk_xml_get(own, "name") && strcmp(sk_xml_get(own, "name"), name) == 0)
            return true;
    return false;
}

/* An object's own property hides its template's of that name, and either hides its tile's. */
static void add_all_properties(sk_tiled *tiled, const object *item, sk_placed_tile tile,
                               sk_piece *piece) {
    const sk_element *sources[] = {sk_xml_child(item->own, "properties"),
                                   sk_xml_child(item->inherited, "properties"), tile.properties};
    for (size_t i = 0; i < SK_COUNT(sources); i++)
        for (const sk_element *property = sources[i] ? sources[i]->first : NULL;
             property && sk_drawing_ok(tiled->drawing); property = property->next)
            if ((i < 1 || !overrides(sources[0], property)) &&
                (i < 2 || !overrides(sources[1], property)))
                sk_tiled_add_property(tiled->drawing, property, piece);
}

static void label_object(sk_tiled *tiled, const object *item, sk_piece *piece) {
    const sk_tiled_file *tileset;
    sk_placed_tile tile = item->gid ? sk_tiled_tile(item->numbering, (uint32_t)item->gid, &tileset)
                                    : (sk_placed_tile){0};
    const char *class = sk_tiled_class(item->own);
    class = class ? class : sk_tiled_class(item->inherited);
    const char *name = sk_xml_get(item->own, "name");
    name = name && *name ? name : sk_xml_get(item->inherited, "name");
    const char *id = sk_xml_get(item->own, "id");
    if (!piece->marker) { /* a tile's shapes, drawn once for each cell, need no titles */
        piece->id = id ? sk_drawing_text(tiled->drawing, "%s", id) : NULL;
        piece->name = name && *name ? sk_drawing_text(tiled->drawing, "%s", name) : NULL;
        piece->title =
            piece->name ? sk_drawing_text(tiled->drawing, "object %s \"%s\"", id ? id : "?", name)
                        : sk_drawing_text(tiled->drawing, "object %s", id ? id : "?");
    }
    piece->label =
        sk_drawing_label(tiled->drawing, piece->label, SK_LABEL_CLASS, class ? class : tile.class);
    piece->label = sk_drawing_label(tiled->drawing, piece->label, SK_LABEL_NAME, name);
    add_all_properties(tiled, item, tile, piece);
}

/* `from` is the path of the file that holds it. */
static bool open_object(sk_tiled *tiled, const char *from, const sk_element *element,
                        object *item) {
    *item = (object){.own = element, .numbering = tiled->files.items[0]};
    const char *reference = sk_xml_get(element, "template");
    if (reference) {
        const sk_tiled_file *template = sk_tiled_template(tiled, from, reference);
        if (!template)
            return false;
        item->inherited = sk_xml_child(template->root, "object");
        item->numbering = sk_xml_get(element, "gid") ? item->numbering : template;
    }
    return read_numbers(item->inherited, item, tiled->err) &&
           read_numbers(element, item, tiled->err);
}

bool sk_tiled_read_object(sk_tiled *tiled, const sk_element *element, int32_t layer,
                          sk_point offset) {
    object item;
    if (!open_object(tiled, tiled->files.items[0]->path, element, &item))
        return false;
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON, layer);
    label_object(tiled, &item, &piece);
    const sk_element *shape = find_shape(element);
    if (isnan(piece.heading) && item.rotation != 0 && !sk_xml_get(shape, "points"))
        piece.heading = fmod(item.rotation, 360);
    return (item.gid ? draw_tile : draw_plain)(tiled, &item, sk_affine_shift(offset), piece);
}
