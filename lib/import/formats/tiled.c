/* Tiled maps: their layers, and the tiles in them. */
#include "import/formats/tiled.h"

#include "import/formats/json.h"

#include <stdio.h>
#include <string.h>

enum { REMEMBERED_TILES = 1024 };

typedef struct {
    sk_tiled *tiled;
    const sk_element *element, *data;
    int32_t label;
    sk_point offset;
    struct {
        uint32_t gid, label;
    } recent[REMEMBERED_TILES];
} tile_layer;

bool sk_is_tiled(const sk_source *source) {
    return sk_xml_root_is(source->bytes, "map") || sk_xml_root_is(source->bytes, "tileset") ||
           sk_xml_root_is(source->bytes, "template") ||
           sk_json_has(source, "tilewidth tilesets compressionlevel object");
}

static bool decode_base64(const char *text, sk_text *bytes, sk_error *err) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t pending = 0;
    int bits = 0;
    for (; *(text = sk_skip_space(text)) && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return sk_fail(err, "its data is not base64");
        pending = (pending << 6 | (uint32_t)(digit - digits)) & 0xffff;
        if ((bits += 6) >= 8) {
            bits -= 8;
            sk_text_add_char(bytes, (char)(pending >> bits));
        }
    }
    return sk_text_ok(bytes, err);
}

/* TMX says these on the data, and JSON on the layer. */
static const char *data_setting(const tile_layer *layer, const char *name) {
    const char *value = sk_xml_get(layer->data, name);
    value = value ? value : sk_xml_get(layer->element, name);
    return value ? value : "";
}

static bool decode_gids(const tile_layer *layer, const char *text, uint32_t *gids, size_t count) {
    sk_error *err = layer->tiled->err;
    const char *encoding = data_setting(layer, "encoding");
    const char *compression = data_setting(layer, "compression");
    if (!*encoding || strcmp(encoding, "csv") == 0)
        return sk_cells_parse(text, gids, count, err);
    if (strcmp(encoding, "base64") != 0)
        return sk_fail(err, "the encoding \"%.60s\" is unknown: save it as CSV or base64",
                       encoding);
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0 &&
        strcmp(compression, "zstd") != 0)
        return sk_fail(err, "the compression \"%.60s\" is unknown: use zlib, gzip or zstd",
                       compression);
    sk_text decoded = {0};
    sk_text unpacked = {0};
    bool ok = decode_base64(text, &decoded, err) &&
              (!*compression || sk_unpack(decoded.data, decoded.length, 4 * count, &unpacked, err));
    const sk_text *words = *compression ? &unpacked : &decoded;
    if (ok && words->length != 4 * count)
        ok = sk_fail(err, "there are %zu cells where its size needs %zu", words->length / 4, count);
    for (size_t i = 0; ok && i < 4 * count; i++)
        gids[i / 4] |= (uint32_t)(unsigned char)words->data[i] << (8 * (i % 4));
    sk_text_free(&decoded);
    sk_text_free(&unpacked);
    return ok;
}

static uint32_t label_tile(tile_layer *layer, uint32_t gid) {
    gid &= SK_GID_TILE;
    size_t slot = gid % REMEMBERED_TILES;
    if (layer->recent[slot].gid == gid || gid == 0)
        return gid ? layer->recent[slot].label : 0;
    sk_drawing *drawing = layer->tiled->drawing;
    const sk_tiled_file *tileset;
    sk_placed_tile tile = sk_tiled_tile(layer->tiled->files.items[0], gid, &tileset);
    sk_piece piece = sk_piece_make(
        SK_PIECE_POLYGON, sk_drawing_label(drawing, layer->label, SK_LABEL_CLASS, tile.class));
    sk_tiled_add_properties(drawing, tile.properties, &piece);
    char number[16];
    snprintf(number, sizeof number, "%u", gid);
    layer->recent[slot].gid = gid;
    layer->recent[slot].label =
        (uint32_t)sk_drawing_label(drawing, piece.label, SK_LABEL_TILE, number);
    return layer->recent[slot].label;
}

/* Takes back the piece just drawn if it is exactly the cell, which a grid holds far more cheaply.
 */
static bool take_back_whole_cell(sk_drawing *drawing, size_t pieces_before, sk_box cell) {
    if (drawing->pieces.count != pieces_before + 1)
        return false;
    const sk_piece *piece = &drawing->pieces.items[pieces_before];
    if (piece->kind != SK_PIECE_POLYGON || piece->points != 4)
        return false;
    const sk_point *points = drawing->points.items + piece->first_point;
    for (int i = 0; i < 4; i++)
        if (!sk_box_holds(cell, points[i]))
            return false;
    if (fabs(sk_ring_area(points, 4)) != drawing->unit.x * drawing->unit.y)
        return false;
    drawing->pieces.count--;
    drawing->outlines.count--;
    drawing->points.count -= 4;
    return true;
}

/* A tile's image stands on the bottom left corner of its cell. */
static bool draw_tile_shapes(tile_layer *layer, sk_point corner, uint32_t *cell) {
    sk_tiled *tiled = layer->tiled;
    sk_drawing *drawing = tiled->drawing;
    uint32_t gid = *cell;
    const sk_tiled_file *tileset;
    sk_placed_tile tile = sk_tiled_tile(tiled->files.items[0], gid, &tileset);
    int32_t label = (int32_t)label_tile(layer, gid);
    *cell = label ? (uint32_t)sk_tiled_label_image(drawing, label, tile.shapes) : 0;
    if (!label || !tile.shapes || !tileset)
        return true;
    const char *sizing = sk_xml_get(tileset->root, "tilerendersize");
    sk_point size = sizing && strcmp(sizing, "grid") == 0 ? drawing->unit : tile.size;
    sk_point at = {corner.x,
                   corner.y + drawing->unit.y - (gid & SK_GID_TRANSPOSE ? size.x : size.y)};
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON, label);
    piece.marker = true;
    size_t before = drawing->pieces.count;
    if (!sk_tiled_draw_shapes(
            tiled, tile,
            sk_affine_join(sk_affine_shift(at), sk_tiled_fit(tileset, tile, gid, size)), piece))
        return false;
    if (take_back_whole_cell(drawing, before, (sk_box){corner, sk_add(corner, drawing->unit)}))
        *cell = (uint32_t)drawing->pieces.items[before].label;
    return true;
}

/* `extent` is the layer or one of its chunks, and `holder` has the text. */
static bool read_cells(tile_layer *layer, const sk_element *extent, const sk_element *holder) {
    sk_tiled *tiled = layer->tiled;
    sk_point unit = tiled->drawing->unit;
    sk_point first = {0, 0};
    sk_point size = {0, 0};
    if (!sk_tiled_pair(tiled->files.items[0]->root, "width", "height", &size, tiled->err) ||
        !sk_tiled_pair(extent, "width", "height", &size, tiled->err) ||
        !sk_tiled_pair(extent, "x", "y", &first, tiled->err))
        return false;
    sk_point origin = sk_add(layer->offset, (sk_point){first.x * unit.x, first.y * unit.y});
    uint32_t *cells = sk_drawing_patch(tiled->drawing, layer->label, origin, unit, size.x, size.y);
    if (!cells ||
        !decode_gids(layer, sk_text_string(&holder->text), cells, (size_t)(size.x * size.y)))
        return false;
    for (int32_t row = 0; row < size.y; row++) {
        for (int32_t col = 0; col < size.x; col++, cells++) {
            if (!tiled->parse->options->tile_shapes)
                *cells = label_tile(layer, *cells);
            else if (!draw_tile_shapes(
                         layer, sk_add(origin, (sk_point){col * unit.x, row * unit.y}), cells))
                return false;
        }
    }
    return sk_drawing_ok(tiled->drawing);
}

static bool read_tile_layer(sk_tiled *tiled, const sk_element *element, int32_t label,
                            sk_point offset) {
    tile_layer layer = {tiled, element, sk_xml_child(element, "data"), label, offset, {{0}}};
    if (!layer.data)
        return sk_fail(tiled->err, "it has no data");
    for (const sk_element *chunk = layer.data->first; chunk; chunk = chunk->next)
        if (sk_xml_is(chunk, "chunk") && !read_cells(&layer, chunk, chunk))
            return false;
    bool chunked = layer.data->first || (tiled->drawing->fit_frame && !layer.data->text.length);
    return chunked || read_cells(&layer, element, layer.data);
}

static bool read_objects(sk_tiled *tiled, const sk_element *group, int32_t label, sk_point offset) {
    for (const sk_element *object = group->first; object; object = object->next) {
        if (!sk_xml_is(object, "object") || sk_tiled_read_object(tiled, object, label, offset))
            continue;
        tiled->parse->line = object->line;
        const char *id = sk_xml_get(object, "id");
        return sk_fail_in(tiled->err, "object %.20s", id ? id : "?");
    }
    return true;
}

static bool read_layers(sk_tiled *tiled, const sk_element *group, int32_t parent, sk_point base) {
    sk_drawing *drawing = tiled->drawing;
    for (const sk_element *layer = group->first; layer; layer = layer->next) {
        bool nested = sk_xml_is(layer, "group");
        if (!nested && !sk_xml_is(layer, "layer") && !sk_xml_is(layer, "objectgroup"))
            continue;
        const char *name = sk_xml_get(layer, "name");
        name = name && *name ? name : "unnamed";
        const char *visible = sk_xml_get(layer, "visible");
        if (nested && visible && (strcmp(visible, "0") == 0 || strcmp(visible, "false") == 0) &&
            sk_parse_leaves_out(tiled->parse, name))
            continue;
        int32_t label =
            sk_drawing_label(drawing, parent, nested ? SK_LABEL_GROUP : SK_LABEL_LAYER, name);
        sk_piece all =
            sk_piece_make(SK_PIECE_POLYGON, sk_drawing_label(drawing, label, SK_LABEL_CLASS,
                                                             sk_xml_get(layer, "class")));
        sk_tiled_add_properties(drawing, sk_xml_child(layer, "properties"), &all);
        sk_point offset = {0, 0};
        if (sk_tiled_pair(layer, "offsetx", "offsety", &offset, tiled->err) &&
            (nested ? read_layers
             : sk_xml_is(layer, "layer")
                 ? read_tile_layer
                 : read_objects)(tiled, layer, all.label, sk_add(base, offset)))
            continue;
        tiled->parse->line = tiled->parse->line ? tiled->parse->line : layer->line;
        return !nested && sk_fail_in(tiled->err, "layer \"%.100s\"", name);
    }
    return sk_drawing_ok(drawing);
}

static bool read_map(sk_tiled *tiled) {
    const sk_element *map = tiled->files.items[0]->root;
    sk_drawing *drawing = tiled->drawing;
    const char *orientation = sk_xml_get(map, "orientation");
    if (orientation && strcmp(orientation, "orthogonal") != 0)
        return sk_fail(tiled->err, "the map is %.60s, and only orthogonal maps can be read",
                       orientation);
    sk_point size = {0, 0};
    drawing->unit = size;
    if (!sk_tiled_pair(map, "width", "height", &size, tiled->err) ||
        !sk_tiled_pair(map, "tilewidth", "tileheight", &drawing->unit, tiled->err))
        return false;
    if (!(drawing->unit.x >= 1 && drawing->unit.y >= 1))
        return sk_fail(tiled->err, "the map needs a tilewidth and a tileheight of 1 or more");
    const char *infinite = sk_xml_get(map, "infinite");
    drawing->fit_frame = infinite && (strcmp(infinite, "1") == 0 || strcmp(infinite, "true") == 0);
    if (!drawing->fit_frame && !(size.x >= 1 && size.y >= 1))
        return sk_fail(tiled->err, "the map needs a width and a height of 1 or more");
    if (!drawing->fit_frame)
        drawing->frame = (sk_box){{0, 0}, {size.x * drawing->unit.x, size.y * drawing->unit.y}};
    drawing->y_down = drawing->must_choose = true;
    return read_layers(tiled, map, 0, (sk_point){0, 0});
}

bool sk_read_tiled(sk_parse *parse) {
    sk_tiled tiled = {.parse = parse, .drawing = sk_parse_level(parse), .err = parse->err};
    tiled.outline.err = parse->err;
    bool ok = tiled.drawing && sk_tiled_open(&tiled) && read_map(&tiled);
    sk_tiled_close(&tiled);
    return ok;
}
