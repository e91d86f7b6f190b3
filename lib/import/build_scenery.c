/* The low walls of a stealth level, kind by kind, so that pictures can tell glass from a desk. */
#include "import/things.h"

#include "import/rings.h"

#include <string.h>

enum { MOST_KINDS = 16 }; /* each costs a pass over the level; later ones are drawn plain */

static bool keep_rings(sk_things *things, const char *kind, const sk_shape *shape) {
    sk_level *level = things->level;
    for (size_t i = 0; i < shape->rings.count; i++) {
        sk_level_zone ring = {.kind = sk_things_keep(things, kind),
                              .count = shape->rings.items[i].count};
        if (!SK_ARENA_NEW(&level->arena, ring.corners, ring.count))
            return sk_fail_memory(things->err);
        memcpy(ring.corners, sk_ring_points(shape, i), (size_t)ring.count * sizeof(sk_point));
        if (!SK_PUSH(&level->scenery, things->err, ring))
            return false;
    }
    return true;
}

static bool add_kind(sk_things *things, const char *kind, const sk_uses *uses) {
    sk_text repairs = {0}; /* told already */
    sk_build build = *things->build;
    build.uses = uses;
    build.notes = &repairs;
    sk_shape parts = {0};
    sk_shape seen = {0};
    bool ok = sk_build_pieces(&build, SK_USE_LOW_WALL, &parts) &&
              sk_build_cells(&build, SK_USE_LOW_WALL, &parts);
    for (size_t i = 0; i < parts.points.count; i++)
        parts.points.items[i] = sk_build_place(&build, parts.points.items[i]);
    ok = ok && (parts.regions == 0 ||
                (sk_area_intersect(&parts, &things->level->layers.sight, &seen, things->err) &&
                 keep_rings(things, kind, &seen)));
    sk_shape_free(&parts);
    sk_shape_free(&seen);
    sk_text_free(&repairs);
    return ok;
}

/* The name at which a label became a low wall. */
static const char *kind_of(const sk_things *things, size_t label, const char *parent_kind) {
    sk_label own = things->build->drawing->labels.items[label];
    if (!(things->build->uses[label] & SK_USE_LOW_WALL))
        return NULL;
    if (parent_kind)
        return parent_kind;
    return own.kind == SK_LABEL_PROPERTY && !strstr(own.name, "=true") ? strchr(own.name, '=') + 1
                                                                       : own.name;
}

bool sk_build_scenery(sk_things *things) {
    const sk_drawing *drawing = things->build->drawing;
    size_t count = drawing->labels.count;
    const char **kinds = NULL;
    sk_uses *uses = NULL;
    bool ok = SK_NEW(kinds, count, things->err) && SK_NEW(uses, count, things->err);
    for (size_t i = 1; ok && i < count; i++)
        kinds[i] = kind_of(things, i, kinds[drawing->labels.items[i].parent]);
    for (size_t first = 1, done = 0; ok && first < count && done < MOST_KINDS; first++) {
        const char *kind = kinds[first];
        for (size_t i = 1; kind && i < count; i++) {
            uses[i] = kinds[i] && strcmp(kinds[i], kind) == 0 ? SK_USE_LOW_WALL : 0;
            kinds[i] = uses[i] ? NULL : kinds[i];
        }
        done += kind != NULL;
        ok = !kind || add_kind(things, *kind ? kind : "low wall", uses);
    }
    free((void *)kinds);
    free(uses);
    return ok;
}
