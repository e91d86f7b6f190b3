#include "convert.h"

#include "import/choose.h"
#include "run/finish.h"
#include "table/field.h"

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

bool map2poly_write(sk_map *map, const sk_level *level, sk_error *err) {
    return sk_map_write_layers(map, &level->layers, err) &&
           (level->guards.count + level->hiders.count == 0 || write_starts(map, level, err)) &&
           (level->waypoints.count == 0 || write_patrols(map, &level->waypoints, err));
}

static const char *use_name(uint8_t uses) {
    static const char *const names[] = {"walls",  "low-walls", "floor",
                                        "guards", "hiders",    "patrols"};
    return uses ? names[__builtin_ctz(uses)] : "";
}

bool map2poly_list(const char *map, const sk_drawing *drawing, const sk_import_options *options,
                   sk_text *list, sk_error *err) {
    /* The list matters most when no choice can be made, so that failure only leaves `use` empty. */
    sk_text notes = {0};
    sk_error undecided;
    uint8_t *uses = sk_choose(drawing, options, &notes, &undecided);
    sk_choices choices;
    bool ok = sk_choices_list(drawing, &choices, err);
    if (list->length == 0)
        sk_text_add(list, "map,kind,name,cells,shapes,use\n");
    for (size_t i = 0; ok && i < choices.count; i++) {
        sk_named_part choice = choices.items[i];
        sk_field_add_plain(list, map);
        sk_text_printf(list, ",%s,", sk_label_kind_name(choice.kind));
        sk_field_add_plain(list, choice.name);
        sk_text_printf(list, ",%zu,%zu,%s\n", choice.cells, choice.shapes,
                       uses ? use_name(uses[choice.label]) : "");
    }
    free(uses);
    sk_text_free(&notes);
    SK_VEC_FREE(&choices);
    return ok && sk_text_ok(list, err);
}
