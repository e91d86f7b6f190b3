/* A Tiled map's files: itself, its tilesets and its templates. */
#include "import/formats/tiled.h"

#include "base/number.h"
#include "base/sort.h"
#include "import/notes.h"

#include <string.h>

enum { MOST_FILES = 10000 };

bool sk_tiled_number(const sk_element *element, const char *name, double *number, sk_error *err) {
    const char *text = sk_xml_get(element, name);
    return !text || sk_number_parse(text, number) ||
           sk_fail(err, "%s is \"%.60s\", not a finite number", name, text);
}

bool sk_tiled_pair(const sk_element *element, const char *x, const char *y, sk_point *pair,
                   sk_error *err) {
    return sk_tiled_number(element, x, &pair->x, err) && sk_tiled_number(element, y, &pair->y, err);
}

/* Tiled 1.9 alone wrote "class" where the others write "type". */
const char *sk_tiled_class(const sk_element *element) {
    const char *class = sk_xml_get(element, "class");
    class = class && *class ? class : sk_xml_get(element, "type");
    return class && *class ? class : NULL;
}

void sk_tiled_add_property(sk_drawing *drawing, const sk_element *property, sk_piece *piece) {
    const char *name = sk_xml_get(property, "name");
    const char *value = sk_xml_get(property, "value");
    value = value ? value : sk_text_string(&property->text);
    const char *type = sk_xml_get(property, "type");
    const sk_element *members = sk_xml_child(property, "properties");
    if (!name)
        return;
    if (type && strcmp(type, "object") == 0)
        value = strcmp(value, "0") == 0 ? "" : sk_drawing_text(drawing, "#%s", value);
    if (members) { /* a property of a class is the properties that are its members */
        piece->label = sk_drawing_label(drawing, piece->label, SK_LABEL_NAME, name);
        sk_tiled_add_properties(drawing, members, piece);
    } else {
        piece->label = sk_drawing_property(drawing, piece->label, name, value);
        sk_piece_take_property(piece, name, value);
    }
}

void sk_tiled_add_properties(sk_drawing *drawing, const sk_element *properties, sk_piece *piece) {
    for (const sk_element *property = properties ? properties->first : NULL;
         property && sk_drawing_ok(drawing); property = property->next)
        sk_tiled_add_property(drawing, property, piece);
}

static sk_tiled_file *add_file(sk_tiled *tiled, const char *path, const sk_element *root) {
    sk_tiled_file *file = NULL;
    if (tiled->files.count >= MOST_FILES)
        sk_fail(tiled->err, "the map is over the limit of %d tilesets and templates", MOST_FILES);
    else if (SK_PUSH(&tiled->files, tiled->err, NULL) && SK_NEW(file, 1, tiled->err))
        *file = (sk_tiled_file){.path = sk_strdup(path, tiled->err), .root = root};
    if (file)
        tiled->files.items[tiled->files.count - 1] = file;
    return file && file->path ? file : NULL;
}

static const sk_element *parse_tree(sk_tiled *tiled, sk_source *source, size_t *line) {
    if (*sk_skip_space(source->bytes) == '{')
        return sk_tiled_from_json(&tiled->xml, source, line, tiled->err);
    return sk_xml_parse(&tiled->xml, source, line, tiled->err);
}

static int compare_tiles(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_placed_tile *)a)->id, ((const sk_placed_tile *)b)->id);
}

/* Old JSON describes a tile in two places. */
static void merge_equal_tiles(sk_tiled_file *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->tiles.count; i++) {
        sk_placed_tile tile = set->tiles.items[i];
        if (count && set->tiles.items[count - 1].id == tile.id) {
            sk_placed_tile *same = &set->tiles.items[count - 1];
            same->class = same->class ? same->class : tile.class;
            same->properties = same->properties ? same->properties : tile.properties;
            same->shapes = same->shapes ? same->shapes : tile.shapes;
        } else {
            set->tiles.items[count++] = tile;
        }
    }
    set->tiles.count = count;
}

static bool list_tiles(sk_tiled_file *set, sk_error *err) {
    if (!sk_tiled_pair(set->root, "tilewidth", "tileheight", &set->tile_size, err) ||
        !sk_tiled_pair(sk_xml_child(set->root, "tileoffset"), "x", "y", &set->tile_offset, err))
        return false;
    for (const sk_element *child = set->root->first; child; child = child->next) {
        if (!sk_xml_is(child, "tile"))
            continue;
        sk_placed_tile tile = {-1,
                               sk_tiled_class(child),
                               sk_xml_child(child, "properties"),
                               sk_xml_child(child, "objectgroup"),
                               set->tile_size,
                               set->path};
        if (!sk_tiled_number(child, "id", &tile.id, err) ||
            !sk_tiled_pair(sk_xml_child(child, "image"), "width", "height", &tile.size, err) ||
            !sk_tiled_pair(child, "imagewidth", "imageheight", &tile.size, err) ||
            !sk_tiled_pair(child, "width", "height", &tile.size, err) ||
            !SK_PUSH(&set->tiles, err, tile))
            return false;
    }
    if (!sk_sort(set->tiles.items, set->tiles.count, sizeof(sk_placed_tile), compare_tiles, NULL,
                 err))
        return false;
    merge_equal_tiles(set);
    return true;
}

static bool list_tilesets(sk_tiled *tiled, sk_tiled_file *file);

static sk_tiled_file *read_side_file(sk_tiled *tiled, const char *from, const char *reference,
                                     const char *kind) {
    sk_source source;
    sk_tiled_file *file = NULL;
    if (sk_source_read_beside(&source, from, reference, &tiled->parse->allowance, tiled->err)) {
        size_t line = 0;
        const sk_element *root = parse_tree(tiled, &source, &line);
        bool ok = root && (sk_xml_is(root, kind) || sk_fail(tiled->err, "it is no %s", kind)) &&
                  (file = add_file(tiled, source.path, root)) &&
                  (sk_xml_is(root, "tileset") ? list_tiles(file, tiled->err)
                                              : list_tilesets(tiled, file));
        if (!ok && line)
            sk_error_prefix(tiled->err, "%.300s:%zu", source.path, line);
        else if (!ok)
            sk_error_prefix(tiled->err, "%.300s", source.path);
        file = ok ? file : NULL;
    }
    sk_source_free(&source);
    return file;
}

static sk_tiled_file *find_or_read(sk_tiled *tiled, const char *from, const char *reference,
                                   const char *kind) {
    sk_text path = {0};
    sk_path_beside(from, reference, &path);
    sk_tiled_file *file = NULL;
    for (size_t i = 1; !file && i < tiled->files.count; i++) {
        sk_tiled_file *known = tiled->files.items[i];
        if (!known->root->parent && sk_xml_is(known->root, kind) &&
            strcmp(known->path, sk_text_string(&path)) == 0)
            file = known;
    }
    sk_text_free(&path);
    return file ? file : read_side_file(tiled, from, reference, kind);
}

/* Which cells of a layer are filled can be told without the tileset, and maps often travel alone.
 */
static bool can_do_without(sk_tiled *tiled, const char *from, const char *reference) {
    sk_text path = {0};
    sk_path_beside(from, reference, &path);
    bool can = !strstr(reference, "://") && !sk_path_is_file(sk_text_string(&path)) &&
               !tiled->parse->options->tile_shapes;
    if (can)
        sk_report(&tiled->parse->file->warnings,
                  "the tileset %.300s is missing, so its tiles have no "
                  "classes, properties or alignment",
                  sk_text_string(&path));
    sk_text_free(&path);
    return can;
}

static int compare_tilesets(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_tileset_use *)a)->first_gid,
                      ((const sk_tileset_use *)b)->first_gid);
}

static bool list_tilesets(sk_tiled *tiled, sk_tiled_file *file) {
    for (const sk_element *child = file->root->first; child; child = child->next) {
        if (!sk_xml_is(child, "tileset"))
            continue;
        const char *reference = sk_xml_get(child, "source");
        sk_tileset_use use = {.first_gid = 1};
        sk_tiled_file *set;
        if (reference && !can_do_without(tiled, file->path, reference))
            set = find_or_read(tiled, file->path, reference, "tileset");
        else if ((set = add_file(tiled, file->path, child)) && !list_tiles(set, tiled->err))
            return false;
        use.set = set;
        if (!set || !sk_tiled_number(child, "firstgid", &use.first_gid, tiled->err) ||
            !SK_PUSH(&file->tilesets, tiled->err, use))
            return false;
    }
    return sk_sort(file->tilesets.items, file->tilesets.count, sizeof(sk_tileset_use),
                   compare_tilesets, NULL, tiled->err);
}

bool sk_tiled_open(sk_tiled *tiled) {
    sk_parse *parse = tiled->parse;
    const sk_element *root = parse_tree(tiled, &parse->source, &parse->line);
    if (root && !sk_xml_is(root, "map"))
        return sk_fail(tiled->err, "this is a Tiled %.60s, not a map: name the map that uses it",
                       root->name);
    sk_tiled_file *map = root ? add_file(tiled, parse->source.path, root) : NULL;
    return map && list_tilesets(tiled, map);
}

void sk_tiled_close(sk_tiled *tiled) {
    for (size_t i = 0; i < tiled->files.count && tiled->files.items[i]; i++) {
        sk_tiled_file *file = tiled->files.items[i];
        SK_VEC_FREE(&file->tilesets);
        SK_VEC_FREE(&file->tiles);
        free(file->path);
        free(file);
    }
    free(tiled->files.items);
    sk_outline_free(&tiled->outline);
    sk_xml_free(&tiled->xml);
}

const sk_tiled_file *sk_tiled_template(sk_tiled *tiled, const char *from, const char *reference) {
    return find_or_read(tiled, from, reference, "template");
}

/* How many of the sorted items, each of which starts with a double, are at most `key`. */
static size_t count_up_to(const void *items, size_t count, size_t size, double key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (*(const double *)((const char *)items + middle * size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

sk_placed_tile sk_tiled_tile(const sk_tiled_file *file, uint32_t gid,
                             const sk_tiled_file **tileset) {
    gid &= SK_GID_TILE;
    size_t sets =
        count_up_to(file->tilesets.items, file->tilesets.count, sizeof(sk_tileset_use), gid);
    const sk_tiled_file *set = *tileset = sets ? file->tilesets.items[sets - 1].set : NULL;
    if (!set)
        return (sk_placed_tile){0};
    double id = gid - file->tilesets.items[sets - 1].first_gid;
    size_t tiles = count_up_to(set->tiles.items, set->tiles.count, sizeof(sk_placed_tile), id);
    if (tiles && set->tiles.items[tiles - 1].id == id)
        return set->tiles.items[tiles - 1];
    return (sk_placed_tile){.id = id, .size = set->tile_size};
}
