/* LDtk projects and level files. Each level is a drawing in its own pixels. */
#include "import/formats/json.h"

#include <string.h>

enum { NAMED_VALUES = 256 };

typedef struct {
    sk_parse *parse;
    const json_t *definitions; /* the project's, or NULL */
    sk_drawing *drawing;
    const json_t *layer;
    int32_t label;   /* the layer's */
    sk_point offset; /* the layer's */
    double cell;
} level_reader;

bool sk_is_ldtk(const sk_source *source) {
    return sk_json_has(source, "layerInstances jsonVersion");
}

static uint32_t *add_grid(level_reader *level, size_t *count) {
    double width = sk_json_number(level->layer, "__cWid", 0);
    double height = sk_json_number(level->layer, "__cHei", 0);
    uint32_t *cells = sk_drawing_patch(level->drawing, level->label, level->offset,
                                       (sk_point){level->cell, level->cell}, width, height);
    *count = cells ? (size_t)(width * height) : 0;
    return cells;
}

/* A value answers to its number, and to its name if it has one. */
static int32_t label_value(level_reader *level, int32_t group, double value, const char *name) {
    char number[SK_NUMBER_SIZE];
    sk_number_format(value, number);
    int32_t label = sk_drawing_label(level->drawing, group, SK_LABEL_VALUE, number);
    return sk_drawing_label(level->drawing, label, SK_LABEL_VALUE, name);
}

static int32_t label_group(level_reader *level, const json_t *definition, const json_t *value) {
    const json_t *group;
    SK_JSON_EACH (group, json_object_get(definition, "intGridValuesGroups"))
        if (sk_json_number(group, "uid", -1) == sk_json_number(value, "groupUid", -2))
            return sk_drawing_label(level->drawing, level->label, SK_LABEL_GROUP,
                                    sk_json_text(group, "identifier"));
    return level->label;
}

static void label_named_values(level_reader *level, int32_t labels[NAMED_VALUES]) {
    const json_t *definition;
    SK_JSON_EACH (definition, json_object_get(level->definitions, "layers")) {
        if (sk_json_number(definition, "uid", -1) !=
            sk_json_number(level->layer, "layerDefUid", -2))
            continue;
        const json_t *named;
        SK_JSON_EACH (named, json_object_get(definition, "intGridValues")) {
            double value = sk_json_number(named, "value", 0);
            if (value >= 1 && value < NAMED_VALUES)
                labels[(int)value] = label_value(level, label_group(level, definition, named),
                                                 value, sk_json_text(named, "identifier"));
        }
        return;
    }
}

static bool read_int_grid(level_reader *level) {
    const char *values = sk_json_text(level->layer, "intGridCsv");
    if (!values)
        return sk_fail(level->parse->err, "it has no intGridCsv of whole numbers: save the project "
                                          "with LDtk 1.0 or later");
    size_t count;
    uint32_t *cells = add_grid(level, &count);
    if (!cells || !sk_cells_parse(values, cells, count, level->parse->err))
        return false;
    int32_t labels[NAMED_VALUES] = {0};
    label_named_values(level, labels);
    for (size_t i = 0; i < count; i++) {
        int32_t unlisted = 0;
        int32_t *label = cells[i] < NAMED_VALUES ? &labels[cells[i]] : &unlisted;
        if (cells[i] && !*label)
            *label = label_value(level, level->label, cells[i], NULL);
        cells[i] = (uint32_t)*label;
    }
    return true;
}

static bool read_tiles(level_reader *level, const json_t *tiles) {
    if (json_array_size(tiles) == 0)
        return true;
    size_t count;
    uint32_t *cells = add_grid(level, &count);
    if (!cells)
        return false;
    double width = sk_json_number(level->layer, "__cWid", 0);
    const json_t *tile;
    SK_JSON_EACH (tile, tiles) {
        sk_point at;
        if (!sk_json_point(json_object_get(tile, "px"), &at))
            return sk_fail(level->parse->err, "tile %zu has no position", tile_at + 1);
        double col = floor(at.x / level->cell);
        double cell = floor(at.y / level->cell) * width + col;
        if (col >= 0 && col < width && cell >= 0 && cell < (double)count)
            cells[(size_t)cell] = (uint32_t)level->label;
    }
    return true;
}

/* A field that is a list of points is a route, from the entity itself through those cells. */
static void add_route(level_reader *level, sk_piece entity, sk_point start, const json_t *field) {
    sk_piece route =
        sk_piece_make(SK_PIECE_LINE, sk_drawing_label(level->drawing, entity.label, SK_LABEL_NAME,
                                                      sk_json_text(field, "__identifier")));
    route.title = entity.title;
    route.id = entity.id;
    route.wait = entity.wait;
    route.inert = true;
    sk_drawing_begin(level->drawing, route);
    sk_drawing_point(level->drawing, start);
    const json_t *stop;
    SK_JSON_EACH (stop, json_object_get(field, "__value")) {
        sk_point cell = {sk_json_number(stop, "cx", NAN) + 0.5,
                         sk_json_number(stop, "cy", NAN) + 0.5};
        if (json_is_object(stop))
            sk_drawing_point(level->drawing, sk_step(level->offset, cell, level->cell));
    }
}

/* A reference to an entity is a property, and a list of them is that property several times. */
static void add_references(sk_drawing *drawing, const char *key, const json_t *value,
                           sk_piece *piece) {
    const char *id = sk_json_text(value, "entityIid");
    if (id)
        piece->label =
            sk_drawing_property(drawing, piece->label, key, sk_drawing_text(drawing, "#%s", id));
    const json_t *member;
    SK_JSON_EACH (member, value)
        add_references(drawing, key, member, piece);
}

static bool read_entity(level_reader *level, const json_t *entity) {
    sk_drawing *drawing = level->drawing;
    const char *class = sk_json_text(entity, "__identifier");
    const char *id = sk_json_text(entity, "iid");
    sk_point at, pivot;
    if (!class || !sk_json_point(json_object_get(entity, "px"), &at))
        return sk_fail(drawing->err, "an entity has no identifier or no position");
    sk_json_point(json_object_get(entity, "__pivot"), &pivot);
    sk_point size = {sk_json_number(entity, "width", 0), sk_json_number(entity, "height", 0)};
    sk_point corner =
        sk_sub(sk_add(at, level->offset), (sk_point){pivot.x * size.x, pivot.y * size.y});
    sk_piece piece = sk_piece_make(SK_PIECE_POLYGON,
                                   sk_drawing_label(drawing, level->label, SK_LABEL_CLASS, class));
    piece.marker = true;
    piece.title = sk_drawing_text(drawing, "%s %s", class, id ? id : "entity");
    piece.id = id ? sk_drawing_text(drawing, "%s", id) : NULL;
    const json_t *fields = json_object_get(entity, "fieldInstances");
    const json_t *field;
    SK_JSON_EACH (field, fields) {
        char buffer[SK_NUMBER_SIZE];
        const char *key = sk_json_text(field, "__identifier");
        const char *value = sk_json_scalar(json_object_get(field, "__value"), buffer);
        if (key && value) {
            piece.label = sk_drawing_property(drawing, piece.label, key, value);
            sk_piece_take_property(&piece, key, value);
            if (strcasecmp(key, "name") == 0 && *value)
                piece.title = sk_drawing_text(drawing, "%s \"%s\"", class, value);
        } else if (key) {
            add_references(drawing, key, json_object_get(field, "__value"), &piece);
        }
    }
    sk_drawing_box(drawing, piece, (sk_box){corner, sk_add(corner, size)});
    SK_JSON_EACH (field, fields)
        if (sk_json_is(field, "__type", "Array<Point>"))
            add_route(level, piece, sk_step(corner, size, 0.5), field);
    return sk_drawing_ok(drawing);
}

static bool read_layer(level_reader *level) {
    const json_t *layer = level->layer;
    level->cell = sk_json_number(layer, "__gridSize", 0);
    level->offset = (sk_point){sk_json_number(layer, "__pxTotalOffsetX", 0),
                               sk_json_number(layer, "__pxTotalOffsetY", 0)};
    if (!(level->cell >= 1))
        return sk_fail(level->parse->err, "it has no __gridSize");
    bool int_grid = sk_json_is(layer, "__type", "IntGrid");
    level->drawing->labels.items[level->label].decorative = !int_grid;
    if (int_grid || level->drawing->unit.x == 1)
        level->drawing->unit = (sk_point){level->cell, level->cell};
    if (int_grid)
        return read_int_grid(level);
    const json_t *entity;
    SK_JSON_EACH (entity, json_object_get(layer, "entityInstances"))
        if (!read_entity(level, entity))
            return false;
    return read_tiles(level, json_object_get(layer, "gridTiles")) &&
           read_tiles(level, json_object_get(layer, "autoLayerTiles"));
}

/* So that one --guards or --patrols serves a whole project, though some levels have none. */
static void label_defined_entities(level_reader *level) {
    const json_t *entity;
    SK_JSON_EACH (entity, json_object_get(level->definitions, "entities")) {
        int32_t class =
            sk_drawing_label(level->drawing, 0, SK_LABEL_CLASS, sk_json_text(entity, "identifier"));
        const json_t *field;
        SK_JSON_EACH (field, json_object_get(entity, "fieldDefs"))
            if (sk_json_is(field, "__type", "Array<Point>"))
                sk_drawing_label(level->drawing, class, SK_LABEL_NAME,
                                 sk_json_text(field, "identifier"));
    }
}

static bool read_layers(level_reader *level, const json_t *data) {
    sk_drawing *drawing = level->drawing;
    const json_t *layers = json_object_get(data, "layerInstances");
    if (!json_is_array(layers))
        return sk_fail(level->parse->err, "the level has no layerInstances");
    drawing->y_down = drawing->must_choose = drawing->fit_frame = true;
    drawing->frame =
        (sk_box){{0, 0}, {sk_json_number(data, "pxWid", 0), sk_json_number(data, "pxHei", 0)}};
    const json_t *layer;
    SK_JSON_EACH (layer, layers) {
        const char *name = sk_json_text(layer, "__identifier");
        name = name && *name ? name : "unnamed";
        level->layer = layer;
        level->label = sk_drawing_label(drawing, 0, SK_LABEL_LAYER, name);
        if (!sk_drawing_ok(drawing) || !read_layer(level))
            return sk_fail_in(level->parse->err, "layer \"%.100s\"", name);
    }
    label_defined_entities(level);
    return sk_drawing_ok(drawing);
}

static json_t *load_beside(sk_parse *parse, const char *reference) {
    sk_source source;
    json_t *root = NULL;
    size_t line = 0;
    if (sk_source_read_beside(&source, parse->source.path, reference, &parse->allowance,
                              parse->err) &&
        !(root = sk_json_parse(&source, &line, parse->err)))
        sk_error_prefix(parse->err, "%.300s:%zu", source.path, line);
    sk_source_free(&source);
    return root;
}

/* `world` is NULL if the project has one, and `named` is false if it has one level. */
static bool read_level(sk_parse *parse, const json_t *project, const json_t *data,
                       const char *world, bool named) {
    level_reader level = {.parse = parse, .definitions = json_object_get(project, "defs")};
    const char *name = sk_json_text(data, "identifier");
    if (!(level.drawing = sk_parse_level(parse)))
        return false;
    if (named)
        level.drawing->name = sk_drawing_text(level.drawing, "%s%s%s", world ? world : "",
                                              world ? "-" : "", name ? name : "level");
    const char *elsewhere = sk_json_text(data, "externalRelPath");
    bool external = elsewhere && !json_is_array(json_object_get(data, "layerInstances"));
    json_t *loaded = external ? load_beside(parse, elsewhere) : NULL;
    bool ok = (!external || loaded) && read_layers(&level, external ? loaded : data);
    json_decref(loaded);
    return ok || (named && sk_fail_in(parse->err, "%s", level.drawing->name));
}

/* The names of a level file's values are in its project: for GAME/Level.ldtkl, GAME.ldtk. */
static bool read_level_file(sk_parse *parse, const json_t *root) {
    sk_text path = {0};
    char *full = realpath(parse->source.path, NULL);
    if (full && strrchr(full, '/'))
        sk_text_printf(&path, "%.*s.ldtk", (int)(strrchr(full, '/') - full), full);
    json_t *project = sk_path_is_file(sk_text_string(&path)) ? load_beside(parse, path.data) : NULL;
    bool ok = read_level(parse, project, root, NULL, false);
    json_decref(project);
    free(full);
    sk_text_free(&path);
    return ok;
}

static bool read_world(sk_parse *parse, const json_t *project, const json_t *world, bool several) {
    const json_t *levels = json_object_get(world, "levels");
    const json_t *level;
    SK_JSON_EACH (level, levels)
        if (!read_level(parse, project, level, several ? sk_json_text(world, "identifier") : NULL,
                        several || json_array_size(levels) > 1))
            return false;
    return true;
}

static bool read_project(sk_parse *parse, const json_t *project) {
    const json_t *worlds = json_object_get(project, "worlds");
    if (!read_world(parse, project, project, false))
        return false;
    const json_t *world;
    SK_JSON_EACH (world, worlds)
        if (!read_world(parse, project, world, json_array_size(worlds) > 1))
            return false;
    return parse->file->levels.count > 0 || sk_fail(parse->err, "the project has no levels");
}

bool sk_read_ldtk(sk_parse *parse) {
    json_t *root = sk_json_parse(&parse->source, &parse->line, parse->err);
    bool ok = root && (json_object_get(root, "layerInstances") ? read_level_file(parse, root)
                                                               : read_project(parse, root));
    json_decref(root);
    return ok;
}
