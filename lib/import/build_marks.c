/* What designers place in the editor: here zones and stops, and in their own files the rest. */
#include "import/things.h"

#include "base/sort.h"
#include "import/choose.h"
#include "import/notes.h"

#include <ctype.h>
#include <string.h>

enum { DISC_CORNERS = 32 };

static const sk_name_role *role_of(const sk_things *things, const sk_thing *thing, sk_uses use) {
    const sk_name_role *role = things->roles[thing->label].role;
    return role && role->use == use ? role : NULL;
}

/* A zone or a stop with no name of its own is called by its kind. */
static const char *name_or_kind(sk_things *things, const sk_thing *thing) {
    const char *name = sk_thing_name(things, thing);
    return name ? name : things->roles[thing->label].name;
}

static bool trace_zone(sk_things *things, const sk_thing *thing, sk_level_zone *zone) {
    double radius = 0;
    bool spot = thing->piece->kind == SK_PIECE_POINT || thing->piece->marker;
    if (spot && !sk_thing_length(things, thing, "radius", &radius))
        return false;
    zone->count = radius > 0 ? DISC_CORNERS : sk_thing_corners(things, thing);
    if (zone->count < 3)
        return sk_thing_fail(things, thing, "has %s: draw a shape, or give a point a radius",
                             zone->count == 2 ? "only two points" : "only one point");
    if (thing->piece->outlines > 1)
        return sk_thing_fail(things, thing, "has several outlines: draw each as a zone of its own");
    if (!SK_ARENA_NEW(&things->level->arena, zone->corners, zone->count))
        return sk_fail_memory(things->err);
    sk_point centre = sk_thing_centre(things, thing);
    for (int32_t i = 0; i < zone->count; i++)
        zone->corners[i] =
            radius > 0
                ? sk_build_round(sk_step(centre, sk_direction(360.0 * i / DISC_CORNERS), radius),
                                 things->steps)
                : sk_thing_corner(things, thing, i);
    return sk_ring_area(zone->corners, (size_t)zone->count) != 0 ||
           sk_thing_fail(things, thing, "has no area: draw a shape, or give a point a radius");
}

/* Rooms lie under lighting, and that under hiding places. Of two lights, the smaller is on top. */
static int compare_zones(const void *first, const void *second, void *context) {
    (void)context;
    const sk_level_zone *a = first;
    const sk_level_zone *b = second;
    if (a->order != 1 || b->order != 1)
        return SK_COMPARE(a->order, b->order);
    return SK_COMPARE(fabs(sk_ring_area(b->corners, (size_t)b->count)),
                      fabs(sk_ring_area(a->corners, (size_t)a->count)));
}

bool sk_build_zones(sk_things *things) {
    sk_level *level = things->level;
    SK_EACH_THING (thing, things) {
        if (!(thing->uses & SK_USE_ZONE))
            continue;
        const sk_name_role *role = role_of(things, thing, SK_USE_ZONE);
        sk_level_zone zone = {.name = sk_things_keep(things, name_or_kind(things, thing)),
                              .visibility = role ? role->visibility : 1,
                              .loudness = 1,
                              .order = role ? role->order : 1};
        if (!sk_thing_number(things, thing, "light", 0, INFINITY, &zone.visibility) ||
            !sk_thing_number(things, thing, "visibility", 0, INFINITY, &zone.visibility) ||
            !sk_thing_number(things, thing, "loudness", 0, INFINITY, &zone.loudness) ||
            !trace_zone(things, thing, &zone))
            return false;
        /* A room is a zone only if it changes something. */
        bool room = role && strcmp(role->word, "room") == 0;
        bool plain = zone.visibility == 1 && zone.loudness == 1;
        zone.kind = room ? "room" : NULL;
        if ((room && !SK_PUSH(&level->scenery, things->err, zone)) ||
            (!(room && plain) && !SK_PUSH(&level->zones, things->err, zone)))
            return false;
    }
    return sk_sort(level->zones.items, level->zones.count, sizeof(sk_level_zone), compare_zones,
                   NULL, things->err);
}

const char *sk_stop_key(sk_things *things, const sk_thing *stop) {
    const char *key = sk_thing_text(things, stop, "key");
    const sk_name_role *role = role_of(things, stop, SK_USE_STOP);
    return key || !role || strcmp(role->word, "key") != 0 ? key : name_or_kind(things, stop);
}

/* The hider that a stop names, by number or name, or SK_NONE for all of them. */
static bool find_hider(sk_things *things, const sk_thing *stop, int32_t *hider) {
    const char *name = sk_thing_text(things, stop, "hider");
    *hider = name && !isdigit((unsigned char)*name)
                 ? sk_things_find_agent(things, name, SK_USE_HIDER)
                 : SK_NONE;
    double given = *hider;
    if (name && *hider == SK_NONE &&
        !sk_thing_number(things, stop, "hider", 0, SK_MAX(things->level->hiders.count, 1) - 1.0,
                         &given))
        return false;
    *hider = (int32_t)given;
    return true;
}

static int compare_stops(const void *first, const void *second, void *context) {
    (void)context;
    const sk_mark *a = first;
    const sk_mark *b = second;
    return a->agent != b->agent ? SK_COMPARE(a->agent, b->agent)
           : a->seq != b->seq   ? SK_COMPARE(a->seq, b->seq)
                                : SK_COMPARE(a->order, b->order);
}

bool sk_build_stops(sk_things *things) {
    sk_level *level = things->level;
    SK_EACH_THING (thing, things) {
        if (!(thing->uses & SK_USE_STOP))
            continue;
        const sk_name_role *role = role_of(things, thing, SK_USE_STOP);
        sk_mark stop = sk_mark_make(0, sk_thing_centre(things, thing));
        stop.name = sk_things_keep(things, name_or_kind(things, thing));
        stop.key = sk_things_keep(things, sk_stop_key(things, thing));
        stop.order = role ? role->order : 1;
        int32_t hider;
        if (!find_hider(things, thing, &hider) ||
            !sk_thing_number(things, thing, "seq", -INFINITY, INFINITY, &stop.seq) ||
            !sk_thing_number(things, thing, "wait", 0, INFINITY, &stop.wait) ||
            !sk_thing_check_place(things, thing, stop.at, things->walk))
            return false;
        for (; (size_t)stop.agent < SK_MAX(level->hiders.count, 1); stop.agent++)
            if ((hider == SK_NONE || hider == stop.agent) &&
                !SK_PUSH(&level->stops, things->err, stop))
                return false;
    }
    return sk_sort(level->stops.items, level->stops.count, sizeof(sk_mark), compare_stops, NULL,
                   things->err);
}

/* Of several levels in one file, some may well lack what is chosen. */
static bool check_found(const sk_things *things, sk_uses use, const char *choice, size_t count) {
    if (!choice || count > 0 || things->build->drawing->name || strcmp(choice, "none") == 0)
        return true;
    return sk_fail(things->err, "--%s: \"%s\" holds nothing that marks a place", sk_use_name(use),
                   choice);
}

static void note_contents(const sk_level *level, size_t cameras, sk_text *notes) {
    size_t counts[] = {level->guards.count - cameras,
                       cameras,
                       level->hiders.count,
                       level->doors.count,
                       level->zones.count,
                       level->stops.count};
    static const char *const names[] = {"guard", "camera", "hider", "door", "zone", "stop"};
    for (size_t i = 0; i < SK_COUNT(names); i++)
        sk_text_printf(notes, "%s%zu %s%s", i ? ", " : "took ", counts[i], names[i],
                       sk_plural(counts[i]));
    for (size_t i = 0; i < SK_MIN(level->stops.count, 12) && !level->stops.items[i].agent; i++)
        sk_text_printf(notes, "%s%s", i ? ", then " : ": ",
                       level->stops.items[i].name ? level->stops.items[i].name : "unnamed");
    sk_text_add_char(notes, '\n');
}

bool sk_build_marks(sk_build *build, const sk_shape *all_walk, sk_level *level) {
    const sk_import_options *options = build->options;
    sk_things things = {.build = build, .level = level, .open = all_walk, .err = build->err};
    bool ok = sk_things_gather(&things) && sk_build_agents(&things) && sk_build_zones(&things) &&
              sk_build_stops(&things) && sk_build_doors(&things) &&
              (!options->by_name || sk_build_scenery(&things));
    size_t cameras = 0;
    for (size_t i = 0; i < level->guards.count; i++)
        cameras += level->guards.items[i].body.speed == 0;
    ok = ok && check_found(&things, SK_USE_GUARD, options->guards, level->guards.count) &&
         check_found(&things, SK_USE_HIDER, options->hiders, level->hiders.count) &&
         check_found(&things, SK_USE_PATROL, options->patrols, level->waypoints.count) &&
         check_found(&things, SK_USE_CAMERA, options->cameras, cameras) &&
         check_found(&things, SK_USE_ZONE, options->zones, level->zones.count) &&
         check_found(&things, SK_USE_STOP, options->stops, level->stops.count);
    if (ok && things.stealth) {
        note_contents(level, cameras, build->notes);
        sk_things_note_unused(&things);
    }
    level->has_bodies = things.stealth;
    sk_things_free(&things);
    return ok && sk_arena_ok(&level->arena, build->err);
}
