/* Tiled's JSON, old and new, as the tree of its TMX. */
#include "import/formats/json.h"
#include "import/formats/tiled.h"

#include <string.h>

enum { MOST_SCALARS = 64 };

typedef struct {
    sk_xml *xml;
    sk_error *err;
} converter;

static bool is_one_of(const char *key, const char *const *words) {
    while (*words && strcmp(key, *words) != 0)
        words++;
    return *words;
}

/* An element whose attributes are the object's numbers, booleans and strings, and any `id`. */
static sk_element *add_scalars(converter *to, sk_element *parent, const char *name, json_t *object,
                               const char *id) {
    const char *attributes[2 * MOST_SCALARS + 1] = {id ? "id" : NULL, id};
    char buffers[MOST_SCALARS][SK_NUMBER_SIZE];
    size_t count = id != NULL;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        const char *text = count < MOST_SCALARS ? sk_json_scalar(value, buffers[count]) : NULL;
        if (text && strcmp(key, "data") != 0) {
            attributes[2 * count] = key;
            attributes[2 * count++ + 1] = text;
        }
    }
    return sk_xml_add(to->xml, parent, name, attributes, to->err);
}

static bool add_properties(converter *to, sk_element *parent, json_t *properties) {
    sk_element *list = add_scalars(to, parent, "properties", NULL, NULL);
    json_t *value;
    SK_JSON_EACH (value, properties) {
        sk_element *property = list ? add_scalars(to, list, "property", value, NULL) : NULL;
        json_t *members = json_object_get(value, "value");
        if (!property || (json_is_object(members) && !add_properties(to, property, members)))
            return false;
    }
    const char *key;
    json_object_foreach (properties, key, value) {
        char buffer[SK_NUMBER_SIZE];
        const char *attributes[] = {"name", key, "value", sk_json_scalar(value, buffer), NULL};
        attributes[3] = json_is_object(value) ? "" : attributes[3];
        if (!attributes[3])
            continue;
        sk_element *property =
            list ? sk_xml_add(to->xml, list, "property", attributes, to->err) : NULL;
        if (!property || (json_is_object(value) && !add_properties(to, property, value)))
            return false;
    }
    return list;
}

static bool add_points(converter *to, sk_element *parent, const char *name, const json_t *points) {
    sk_text text = {0};
    const json_t *member;
    SK_JSON_EACH (member, points) {
        sk_point point;
        if (sk_json_point(member, &point))
            sk_text_printf(&text, "%.17g,%.17g ", point.x, point.y);
        else
            sk_text_add(&text, "? ");
    }
    const char *attributes[] = {"points", sk_text_string(&text), NULL};
    bool ok = sk_text_ok(&text, to->err) && sk_xml_add(to->xml, parent, name, attributes, to->err);
    sk_text_free(&text);
    return ok;
}

static sk_element *add_object(converter *to, sk_element *parent, const char *name, json_t *object,
                              const char *id);

static bool add_each(converter *to, sk_element *parent, const char *name, json_t *members) {
    json_t *member;
    SK_JSON_EACH (member, members) {
        const char *kind = name ? name : sk_json_text(member, "type");
        if (!add_object(to, parent, !kind || !strcmp(kind, "tilelayer") ? "layer" : kind, member,
                        NULL))
            return false;
    }
    const char *id;
    json_object_foreach (members, id, member)
        if (name && !add_object(to, parent, name, member, id))
            return false;
    return true;
}

static bool add_data(converter *to, sk_element *parent, const char *key, json_t *value) {
    sk_element *data =
        sk_xml_is(parent, "chunk") ? parent : add_scalars(to, parent, "data", NULL, NULL);
    if (!data || strcmp(key, "chunks") == 0)
        return data && add_each(to, data, "chunk", value);
    if (!json_is_string(value))
        return sk_fail(to->err, "a layer's data is neither a list of tile numbers nor base64");
    sk_text_add(&data->text, json_string_value(value));
    return sk_text_ok(&data->text, to->err);
}

static bool add_tile_properties(converter *to, sk_element *tileset, json_t *by_id) {
    const char *id;
    json_t *properties;
    json_object_foreach (by_id, id, properties) {
        sk_element *tile = add_scalars(to, tileset, "tile", NULL, id);
        if (!tile || !add_properties(to, tile, properties))
            return false;
    }
    return true;
}

static bool add_member(converter *to, sk_element *parent, const char *key, json_t *value) {
    static const char *const flags[] = {"ellipse", "point", "capsule", NULL};
    static const char *const singles[] = {"object",     "objectgroup", "tileset",
                                          "tileoffset", "text",        NULL};
    static const char *const lists[][2] = {
        {"layers", NULL}, {"tilesets", "tileset"}, {"tiles", "tile"}, {"objects", "object"}};
    for (size_t i = 0; i < SK_COUNT(lists); i++)
        if (strcmp(key, lists[i][0]) == 0)
            return add_each(to, parent, lists[i][1], value);
    if ((is_one_of(key, flags) && json_is_true(value)) ||
        (is_one_of(key, singles) && json_is_object(value)))
        return add_object(to, parent, key, value, NULL);
    if (strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0)
        return add_points(to, parent, key, value);
    if (strcmp(key, "data") == 0 || strcmp(key, "chunks") == 0)
        return add_data(to, parent, key, value);
    if (strcmp(key, "properties") == 0)
        return add_properties(to, parent, value);
    return strcmp(key, "tileproperties") != 0 || add_tile_properties(to, parent, value);
}

static sk_element *add_object(converter *to, sk_element *parent, const char *name, json_t *object,
                              const char *id) {
    sk_element *element = add_scalars(to, parent, name, object, id);
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (!element || !add_member(to, element, key, value))
            return NULL;
    return element;
}

sk_element *sk_tiled_from_json(sk_xml *xml, sk_source *source, size_t *line, sk_error *err) {
    json_t *root = sk_json_parse(source, line, err);
    const char *name = json_object_get(root, "layers")   ? "map"
                       : json_object_get(root, "object") ? "template"
                                                         : "tileset";
    sk_element *tree = root ? add_object(&(converter){xml, err}, NULL, name, root, NULL) : NULL;
    json_decref(root);
    return tree;
}
