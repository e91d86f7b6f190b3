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

bool sk_map_write_imported(sk_map *map, const sk_named_level *made, sk_error *err) {
    const sk_level *level = &made->level;
    return sk_map_write_layers(map, &level->layers, err) &&
           (level->guards.count + level->hiders.count == 0 || write_starts(map, level, err)) &&
           (level->waypoints.count == 0 || write_patrols(map, &level->waypoints, err)) &&
           (made->pairs.count == 0 ||
            sk_map_write_lines(map, "pairs", made->pairs.items, made->pairs.count / 2, err));
}
