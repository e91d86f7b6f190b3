#include "run/scenery.h"

#include "sight/isovist.h"

#include <string.h>

const char *sk_reader_keep_text(const sk_reader *rows, int column, sk_arena *texts) {
    const char *text = sk_reader_text(rows, column);
    return *text ? sk_arena_strdup(texts, text) : NULL;
}

const char *sk_reader_keep_origin(const sk_reader *rows, sk_arena *texts) {
    sk_error words;
    sk_error_set_at(&words, sk_reader_origin(rows), "%s", "");
    size_t length = strlen(words.message);
    if (length <= 2)
        return NULL;
    words.message[length - 2] = '\0';
    return sk_arena_strdup(texts, words.message);
}

bool sk_reader_checked_point(const sk_reader *rows, int column, sk_point *point, sk_error *err) {
    *point = sk_reader_point(rows, column);
    return (fabs(point->x) <= SK_COORDINATE_LIMIT && fabs(point->y) <= SK_COORDINATE_LIMIT) ||
           sk_fail_row(err, rows, "(%g, %g) is beyond the limit of %g on coordinates", point->x,
                       point->y, SK_COORDINATE_LIMIT);
}

/* Makes a whole message of one that starts with a verb. */
static bool fail_about(const sk_reader *rows, const char *what, int64_t id, const char *name,
                       sk_error *err) {
    sk_error cause = *err;
    return sk_fail_row(err, rows, "%s %lld%s%s%s %s", what, (long long)id, name ? " (\"" : "",
                       name ? name : "", name ? "\")" : "", cause.message);
}

/* Both tables are in the order of their zones, so they are read side by side. */
static bool read_zones(sk_map *map, sk_scenery *scenery, sk_arena *texts, sk_error *err) {
    if (!sk_map_has(map, "zones") && !sk_map_has(map, "zone_points"))
        return true;
    sk_reader *zones = sk_map_read(map, "zones", "zone name visibility loudness", err);
    sk_reader *points = zones ? sk_map_read(map, "zone_points", "zone x y", err) : NULL;
    sk_outline corners = {0};
    bool ok = points != NULL, more = ok && sk_reader_next(points);
    while (ok && sk_reader_next(zones)) {
        sk_zone zone = {.id = sk_reader_integer(zones, 0),
                        .name = sk_reader_keep_text(zones, 1, texts),
                        .visibility = sk_reader_number(zones, 2),
                        .loudness = sk_reader_number(zones, 3)};
        if (more && sk_reader_integer(points, 0) < zone.id)
            break;
        for (corners.count = 0; ok && more && sk_reader_integer(points, 0) == zone.id;
             more = sk_reader_next(points)) {
            sk_point corner;
            ok = sk_reader_checked_point(points, 1, &corner, err) && SK_PUSH(&corners, err, corner);
        }
        ok = ok && (sk_scenery_add_zone(scenery, zone, corners.items, corners.count, err) ||
                    fail_about(zones, "zones: zone", zone.id, zone.name, err));
    }
    SK_VEC_FREE(&corners);
    return ok && (!more || sk_fail_row(err, points, "zone_points: zone %lld has no row in zones",
                                       (long long)sk_reader_integer(points, 0)));
}

static bool read_doors(sk_map *map, const sk_mesh *walk, sk_scenery *scenery, sk_arena *texts,
                       sk_error *err) {
    if (!sk_map_has(map, "doors"))
        return true;
    sk_reader *rows = sk_map_read(map, "doors", "door name key x1 y1 x2 y2", err);
    while (rows && sk_reader_next(rows)) {
        sk_door door = {.id = sk_reader_integer(rows, 0),
                        .name = sk_reader_keep_text(rows, 1, texts),
                        .key = sk_reader_keep_text(rows, 2, texts),
                        .origin = sk_reader_keep_origin(rows, texts)};
        if (!sk_reader_checked_point(rows, 3, &door.a, err) ||
            !sk_reader_checked_point(rows, 5, &door.b, err))
            return false;
        if (walk && !sk_door_fit(&door, walk, err))
            return fail_about(rows, "doors: door", door.id, door.name, err);
        if (!SK_PUSH(&scenery->doors, err, door))
            return false;
    }
    return rows != NULL;
}

bool sk_map_read_scenery(sk_map *map, const sk_mesh *walk, sk_scenery *scenery, sk_arena *texts,
                         sk_error *err) {
    return read_zones(map, scenery, texts, err) && read_doors(map, walk, scenery, texts, err) &&
           sk_arena_ok(texts, err);
}
