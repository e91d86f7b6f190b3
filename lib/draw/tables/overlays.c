/* Reads an episode's overlays: the belief on segments, which has a table of its own, and the rest.
 */
#include "draw/tables/subject.h"

#include "base/sort.h"

#include <string.h>

typedef SK_VEC(int64_t) id_list;

/* An overlay that is being read, with its items' ids, ascending. */
typedef struct {
    const sk_subject *shown;
    sk_traced_overlay *overlay;
    id_list ids;
} reading;

static int compare_ids(const void *a, const void *b) {
    return SK_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static bool add_segments(reading *into, sk_error *err) {
    sk_places segments = {0};
    bool ok = sk_map_read_lines(into->shown->map, "segments", &segments, err);
    for (size_t i = 0; ok && i < segments.count; i++)
        ok = SK_PUSH(&into->ids, err, segments.ids[i]) &&
             SK_PUSH(&into->overlay->points, err, segments.points[2 * i]) &&
             SK_PUSH(&into->overlay->points, err, segments.points[2 * i + 1]);
    sk_places_free(&segments);
    return ok;
}

/* Segments, guards and doors are all of the level's. Points and cells are added as they are read.
 */
static bool start_overlay(reading *into, sk_playback *playback, const char *name, sk_overlay_on on,
                          sk_error *err) {
    bool ok = (into->overlay = sk_playback_add_overlay(playback, name, on, err)) != NULL;
    into->ids.count = 0;
    for (size_t i = 0; ok && on == SK_ON_DOORS && i < playback->scenery->doors.count; i++)
        ok = SK_PUSH(&into->ids, err, playback->scenery->doors.items[i].id);
    for (size_t i = 0; ok && on == SK_ON_GUARDS && i < playback->tracks.count; i++)
        ok = playback->tracks.items[i].team != SK_TEAM_GUARDS ||
             SK_PUSH(&into->ids, err, (int64_t)i);
    return ok && (on != SK_ON_SEGMENTS || add_segments(into, err));
}

/* The columns from the third on are t, the item and its value. */
static bool add_change(reading *into, const sk_reader *row, sk_error *err) {
    static const char *const shapes[] = SK_OVERLAY_SHAPES;
    int64_t id = sk_reader_integer(row, 3);
    const int64_t *found =
        into->ids.count ? bsearch(&id, into->ids.items, into->ids.count, sizeof id, compare_ids)
                        : NULL;
    if (!found)
        return sk_fail_row(err, row,
                           "there is no %s %lld: the episode was played on other %ss; draw it with "
                           "those, or --without belief",
                           shapes[into->overlay->on], (long long)id, shapes[into->overlay->on]);
    sk_value_change change = {sk_reader_number(row, 2), (uint32_t)(found - into->ids.items),
                              (float)sk_clamp(sk_reader_number(row, 4), 0, 1)};
    into->overlay->count = into->ids.count;
    return SK_PUSH(&into->overlay->changes, err, change);
}

static bool read_belief(reading *into, sk_playback *playback, sk_error *err) {
    sk_map *map = into->shown->map;
    if (!sk_layers_have(into->shown->layers, "belief") || !sk_map_has(map, "beliefs") ||
        !sk_map_has(map, "segments"))
        return true;
    sk_reader *rows = sk_map_read(map, "beliefs", "run episode t segment value", err);
    bool ok = rows != NULL;
    while (ok && sk_next_of_episode(rows, into->shown->run))
        ok = (into->overlay || start_overlay(into, playback, "belief", SK_ON_SEGMENTS, err)) &&
             add_change(into, rows, err);
    return ok;
}

static sk_overlay_on shape_of(const char *name) {
    static const char *const shapes[] = SK_OVERLAY_SHAPES;
    sk_overlay_on on = 0;
    while (on + 1 < SK_COUNT(shapes) && strcmp(name, shapes[on]) != 0)
        on++;
    return on;
}

static bool is_wanted(const sk_subject *shown, sk_overlay_on on) {
    if (on == SK_ON_DOORS)
        return shown->scenery->doors.count > 0;
    if (on == SK_ON_CELLS && sk_layers_have(shown->layers, "blocked"))
        return true;
    return on == SK_ON_GUARDS || (sk_layers_have(shown->layers, "belief") &&
                                  (on != SK_ON_SEGMENTS || sk_map_has(shown->map, "segments")));
}

/* Both tables are in the order of the overlays' names, so one pass over each will do. */
static bool read_others(reading *into, sk_playback *playback, sk_error *err) {
    const sk_shown_run *run = into->shown->run;
    sk_map *map = into->shown->map;
    if (!sk_map_has(map, "overlay_items") || !sk_map_has(map, "overlays"))
        return true;
    sk_reader *items =
        sk_map_read(map, "overlay_items", "run episode overlay item shape x y side", err);
    sk_reader *rows =
        items ? sk_map_read(map, "overlays", "run episode t item value overlay", err) : NULL;
    bool ok = rows != NULL, more = sk_next_of_episode(items, run);
    bool changing = sk_next_of_episode(rows, run);
    while (ok && more) {
        sk_overlay_on on = shape_of(sk_reader_text(items, 4));
        if (!is_wanted(into->shown, on)) {
            more = sk_next_of_episode(items, run);
            continue;
        }
        if (!start_overlay(into, playback, sk_reader_text(items, 2), on, err))
            return false;
        const char *name = into->overlay->name;
        into->overlay->side = on == SK_ON_CELLS ? sk_reader_number(items, 7) : 0;
        if (on == SK_ON_CELLS && !(into->overlay->side > 0))
            return sk_fail_row(err, items, "a cell's side must be above 0");
        for (; ok && more && strcmp(sk_reader_text(items, 2), name) == 0;
             more = sk_next_of_episode(items, run))
            if (on == SK_ON_POINTS || on == SK_ON_CELLS)
                ok = SK_PUSH(&into->ids, err, sk_reader_integer(items, 3)) &&
                     SK_PUSH(&into->overlay->points, err, sk_reader_point(items, 5));
        for (; ok && changing && strcmp(sk_reader_text(rows, 5), name) <= 0;
             changing = sk_next_of_episode(rows, run))
            ok = strcmp(sk_reader_text(rows, 5), name) != 0 || add_change(into, rows, err);
    }
    return ok;
}

bool sk_subject_overlays(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    reading into = {.shown = shown};
    bool ok = read_belief(&into, playback, err) && read_others(&into, playback, err);
    SK_VEC_FREE(&into.ids);
    return ok;
}
