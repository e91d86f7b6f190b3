#include "run/import.h"

#include "run/finish.h"
#include "run/level.h"

static bool write_team(sk_writer *starts, const char *team, const sk_marks *marks, sk_error *err) {
    for (size_t i = 0; i < marks->count; i++) {
        sk_mark mark = marks->items[i];
        sk_put_text(starts, team);
        if (!SK_PUT_ROW(starts, err, mark.agent, mark.at.x, mark.at.y, mark.heading))
            return false;
    }
    return true;
}

static bool write_starts(sk_map *map, const sk_level *level, sk_error *err) {
    sk_writer *starts = sk_map_write(map, "starts", "team agent x y heading", err);
    return starts && write_team(starts, "guard", &level->guards, err) &&
           write_team(starts, "hider", &level->hiders, err);
}

static bool write_patrols(sk_map *map, const sk_marks *waypoints, sk_error *err) {
    sk_writer *patrols = sk_map_write(map, "patrols", "guard seq x y wait heading", err);
    if (!patrols)
        return false;
    int32_t seq = 0;
    for (size_t i = 0; i < waypoints->count; i++) {
        sk_mark mark = waypoints->items[i];
        seq = i > 0 && waypoints->items[i - 1].agent == mark.agent ? seq + 1 : 0;
        if (!SK_PUT_ROW(patrols, err, mark.agent, seq, mark.at.x, mark.at.y, mark.wait,
                        mark.heading))
            return false;
    }
    return true;
}

static bool write_team_bodies(sk_writer *bodies, const char *team, const sk_marks *marks,
                              sk_error *err) {
    for (size_t i = 0; i < marks->count; i++) {
        sk_mark_body body = marks->items[i].body;
        sk_put_text(bodies, team);
        sk_put_text(bodies, marks->items[i].name);
        if (!SK_PUT_ROW(bodies, err, marks->items[i].agent, body.speed, body.run_speed, body.turn,
                        body.sight, body.fov, body.hearing, body.pan, body.period))
            return false;
    }
    return true;
}

static bool write_bodies(sk_map *map, const sk_level *level, sk_error *err) {
    sk_writer *bodies = sk_map_write(
        map, "bodies", "team name agent speed run_speed turn sight fov hearing pan period", err);
    return bodies && write_team_bodies(bodies, "guard", &level->guards, err) &&
           write_team_bodies(bodies, "hider", &level->hiders, err);
}

static bool write_zones(sk_map *map, const sk_level *level, sk_error *err) {
    sk_writer *zones = sk_map_write(map, "zones", "name zone visibility loudness", err);
    sk_writer *points = zones ? sk_map_write(map, "zone_points", "zone seq x y", err) : NULL;
    bool ok = points;
    for (size_t i = 0; ok && i < level->zones.count; i++) {
        sk_level_zone zone = level->zones.items[i];
        sk_put_text(zones, zone.name);
        ok = SK_PUT_ROW(zones, err, (double)i, zone.visibility, zone.loudness);
        for (int32_t j = 0; ok && j < zone.count; j++)
            ok = SK_PUT_ROW(points, err, (double)i, j, zone.corners[j].x, zone.corners[j].y);
    }
    return ok;
}

static bool write_scenery(sk_map *map, const sk_level *level, sk_error *err) {
    sk_writer *scenery = sk_map_write(map, "scenery", "kind name ring seq x y", err);
    bool ok = scenery;
    for (size_t i = 0; ok && i < level->scenery.count; i++) {
        sk_level_zone ring = level->scenery.items[i];
        for (int32_t j = 0; ok && j < ring.count; j++) {
            sk_put_text(scenery, ring.kind);
            sk_put_text(scenery, ring.name);
            ok = SK_PUT_ROW(scenery, err, (double)i, j, ring.corners[j].x, ring.corners[j].y);
        }
    }
    return ok;
}

static bool write_doors(sk_map *map, const sk_level *level, sk_error *err) {
    sk_writer *doors = sk_map_write(map, "doors", "name key door x1 y1 x2 y2", err);
    bool ok = doors;
    for (size_t i = 0; ok && i < level->doors.count; i++) {
        sk_level_door door = level->doors.items[i];
        sk_put_text(doors, door.name);
        sk_put_text(doors, door.key);
        ok = SK_PUT_ROW(doors, err, (double)i, door.from.x, door.from.y, door.to.x, door.to.y);
    }
    return ok;
}

static bool write_stops(sk_map *map, const sk_marks *marks, sk_error *err) {
    sk_writer *stops = sk_map_write(map, "stops", "name key hider seq x y wait", err);
    bool ok = stops;
    int32_t seq = 0;
    for (size_t i = 0; ok && i < marks->count; i++) {
        sk_mark stop = marks->items[i];
        seq = i > 0 && marks->items[i - 1].agent == stop.agent ? seq + 1 : 0;
        sk_put_text(stops, stop.name);
        sk_put_text(stops, stop.key);
        ok = SK_PUT_ROW(stops, err, stop.agent, seq, stop.at.x, stop.at.y, stop.wait);
    }
    return ok;
}

static bool write_projection(sk_map *map, const sk_projection *from, sk_error *err) {
    sk_writer *row = sk_map_write(map, "projections", "longitude latitude x_scale y_scale", err);
    return row &&
           SK_PUT_ROW(row, err, from->origin[0], from->origin[1], from->scale[0], from->scale[1]);
}

bool sk_map_write_imported(sk_map *map, const sk_named_level *made, sk_error *err) {
    const sk_level *level = &made->level;
    return sk_map_write_layers(map, &level->layers, err) &&
           (level->projection.scale[0] == 0 || write_projection(map, &level->projection, err)) &&
           (level->guards.count + level->hiders.count == 0 || write_starts(map, level, err)) &&
           (level->waypoints.count == 0 || write_patrols(map, &level->waypoints, err)) &&
           (!level->has_bodies || level->guards.count + level->hiders.count == 0 ||
            write_bodies(map, level, err)) &&
           (level->zones.count == 0 || write_zones(map, level, err)) &&
           (level->scenery.count == 0 || write_scenery(map, level, err)) &&
           (level->doors.count == 0 || write_doors(map, level, err)) &&
           (level->stops.count == 0 || write_stops(map, &level->stops, err)) &&
           (made->pairs.count == 0 ||
            sk_map_write_lines(map, "pairs", made->pairs.items, made->pairs.count / 2, err));
}
