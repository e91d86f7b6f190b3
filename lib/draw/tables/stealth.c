/* What a stealth level has besides its walls: kinds of low wall, zones, doors, rooms and stops. */
#include "draw/tables/subject.h"

#include "base/sort.h"

#include <string.h>

/* Whatever is glass by its name is blue, and other kinds take these in turn. */
static sk_colour low_wall_colour(const char *kind, size_t *others) {
    static const sk_colour furniture[] = {0xd9c3a0ffu, 0xbfa98cffu, 0xe3cfd6ffu, 0xc4cfa8ffu};
    if (strcasestr(kind, "glass"))
        return 0xa9dcf5ffu;
    return strcasestr(kind, "window") ? 0x7cc0e8ffu : furniture[(*others)++ % SK_COUNT(furniture)];
}

static bool add_low_walls(sk_scene *scene, const sk_subject *shown, const char *kind,
                          sk_colour colour, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "scenery", "ring kind x y", err);
    sk_scene_layer(scene, (sk_look){"furniture", kind, SK_LAYER_AREA, .paint = {.fill = colour}});
    for (double ring = NAN; rows && sk_reader_next(rows);) {
        if (strcmp(sk_reader_text(rows, 1), kind) != 0)
            continue;
        if (sk_reader_number(rows, 0) != ring)
            sk_scene_item(scene, 0, NULL);
        ring = sk_reader_number(rows, 0);
        sk_scene_point(scene, sk_reader_point(rows, 2));
    }
    return rows != NULL;
}

bool sk_draw_furniture(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "scenery", "kind", err);
    size_t others = 0;
    while (rows && sk_reader_next(rows)) {
        const char *kind = sk_reader_text(rows, 0);
        bool drawn = strcmp(kind, "room") == 0;
        for (const sk_layer *layer = scene->first; layer; layer = layer->next)
            drawn |=
                strcmp(layer->look.name, "furniture") == 0 && strcmp(layer->look.label, kind) == 0;
        if (!drawn && (!add_low_walls(scene, shown, kind, low_wall_colour(kind, &others), err) ||
                       !sk_scene_ok(scene, err)))
            return false;
    }
    return rows != NULL;
}

bool sk_draw_rooms(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "scenery", "ring kind name x y", err);
    sk_scene_layer(scene,
                   (sk_look){"rooms", .kind = SK_LAYER_MARKS, .marker = SK_MARKER_NAME, .size = 1});
    double size = sk_box_size(sk_shape_bounds(&shown->sight));
    for (bool more = rows && sk_reader_next(rows); more;) {
        int64_t ring = sk_reader_integer(rows, 0);
        bool room = strcmp(sk_reader_text(rows, 1), "room") == 0 && !sk_reader_is_empty(rows, 2);
        const char *name = room ? sk_scene_printf(scene, "%s", sk_reader_text(rows, 2)) : NULL;
        sk_box box = sk_box_empty();
        for (; more && sk_reader_integer(rows, 0) == ring; more = sk_reader_next(rows))
            box = sk_box_with(box, sk_reader_point(rows, 3));
        /* Along the room's top, since routes and stops favour its middle. */
        double inset = SK_MIN(size / 90, sk_box_extent(box).y / 2);
        if (room)
            sk_scene_mark(scene,
                          (sk_point){(box.min.x + box.max.x) / 2,
                                     scene->y_down ? box.min.y + inset : box.max.y - inset},
                          0, name);
    }
    return rows != NULL;
}

/* Each is opaque, since where zones overlap only the last holds. Over a heat map they are outlines.
 */
static sk_look zone_look(const sk_zone *zone, bool outline) {
    sk_look look = {"zones", "lit", SK_LAYER_PATCHES, .paint = {.fill = 0xfffbe3ffu}};
    if (zone->visibility == 0) {
        look.label = "hiding place";
        look.paint = (sk_paint){0x86ad62ffu, 0x4d7330ffu, .width = 1};
    } else if (zone->visibility < 1) {
        look.label = "dark";
        look.paint.fill = sk_colour_mix(0xaab2d0ffu, 0xf2f3faffu, zone->visibility);
    } else if (zone->loudness != 1) {
        look.label = zone->loudness > 1 ? "loud floor" : "quiet floor";
        look.paint.fill = zone->loudness > 1 ? 0xfbe3ecffu : 0xe2f3f1ffu;
    }
    if (outline)
        look.paint = (sk_paint){
            .stroke = sk_colour_mix(look.paint.fill, SK_INK, 0.4), .width = 1.2, .dash = 3};
    return look;
}

bool sk_draw_zones(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    const sk_scenery *scenery = shown->scenery;
    bool over_heat = (shown->run && (shown->layers & sk_layers_of(SK_OF_RUN))) ||
                     (shown->gap && (shown->layers & sk_layers_of(SK_OF_GAP))) ||
                     sk_layers_have(shown->layers, "looked");
    for (size_t i = 0; i < scenery->zones.count; i++) {
        const sk_zone *zone = &scenery->zones.items[i];
        sk_scene_layer(scene, zone_look(zone, over_heat));
        sk_scene_item(scene, 0, NULL);
        for (int32_t k = 0; k < zone->count; k++)
            sk_scene_point(scene, scenery->corners.items[zone->first + k]);
    }
    return sk_scene_ok(scene, err);
}

/* At a moment they open and close, and sk_moment_doors draws them. */
bool sk_draw_doors(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    const sk_scenery *scenery = shown->scenery;
    if (!shown->momentary)
        sk_scene_doors(scene, scenery, NULL);
    sk_scene_layer(scene, (sk_look){"doors", .kind = SK_LAYER_MARKS, .size = 3});
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        if (door->key)
            sk_scene_mark(scene, sk_midpoint(door->a, door->b), 0,
                          sk_scene_printf(scene, "needs %s", door->key));
    }
    return sk_scene_ok(scene, err);
}

/* Where the guards start; at a moment their names go with them. */
bool sk_draw_guard_names(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    if (!sk_map_has(shown->map, "bodies"))
        return true;
    sk_reader *bodies = sk_map_read(shown->map, "bodies", "team agent name", err);
    sk_reader *starts = bodies ? sk_map_read(shown->map, "starts", "team agent x y", err) : NULL;
    sk_scene_layer(scene, (sk_look){"starts", .kind = SK_LAYER_MARKS, .size = 7});
    for (bool more = starts && sk_reader_next(starts); more && sk_reader_next(bodies);) {
        int order = -1;
        for (; more; more = sk_reader_next(starts)) {
            order = strcmp(sk_reader_text(starts, 0), sk_reader_text(bodies, 0));
            order = order ? order
                          : SK_COMPARE(sk_reader_integer(starts, 1), sk_reader_integer(bodies, 1));
            if (order >= 0)
                break;
        }
        if (order == 0 && !sk_reader_is_empty(bodies, 2))
            sk_scene_mark(scene, sk_reader_point(starts, 2), 0, sk_reader_text(bodies, 2));
    }
    return starts != NULL;
}

bool sk_draw_stops(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "stops", "hider name x y", err);
    sk_scene_layer(scene, (sk_look){"stops", "stop", SK_LAYER_MARKS,
                                    .paint = {.fill = SK_YELLOW, .stroke = SK_INK, .width = 1},
                                    .marker = SK_MARKER_STAR, .size = 6});
    double hider = NAN;
    for (int place = 0; rows && sk_reader_next(rows); hider = sk_reader_number(rows, 0)) {
        const char *name = sk_reader_text(rows, 1);
        place = sk_reader_number(rows, 0) == hider ? place + 1 : 1;
        sk_scene_mark(scene, sk_reader_point(rows, 2), 0,
                      sk_scene_printf(scene, "%d%s%s", place, *name ? ". " : "", name));
    }
    return rows != NULL;
}
