/* When the guards forbid a patch of floor: by sight, by --clearance, and by hearing.
 *
 * A distance changes by at most a stride a tick, so most ticks are skipped. Lines of sight are
 * costly, and are tried at the ends of a stretch. If a guard sees the patch from both, walls can
 * hide it in between only if a whole obstacle lies among those lines; a speck of each obstacle
 * tells. If it sees it from neither, it is taken not to in between. That favours the hider, as a
 * proof must, and a route is checked tick by tick afterwards. */
#include "base/sort.h"
#include "strategies/sneak/timetable.h"

/* Of the level's size: outweighs rounding, here and in the engine. */
static const double doubt = 1e-8;

sk_patch sk_patch_at(const sk_timetable *table, sk_point point, const bool *locked) {
    const sk_zone *zone = sk_vision_zone(&table->vision, point);
    return (sk_patch){.centre = point,
                      .radius = -doubt * table->world->size,
                      .visibility = zone ? zone->visibility : 1,
                      .loudness = zone ? zone->loudness : 1,
                      .locked = locked};
}

/* One guard and one patch. The ranges are to the patch's centre, and below 0 where there is none.
 */
typedef struct {
    const sk_timetable *table;
    const sk_lookout *guard;
    const sk_patch *patch;
    double sight, hearing, clearance;
} pairing;

static pairing pair_up(const sk_timetable *table, int id, const sk_patch *patch) {
    const sk_lookout *guard = &table->guards[id];
    sk_zone zone = {.visibility = patch->visibility};
    double sight = sk_cone_into(&table->vision, guard->cone, &zone).range;
    double hearing = guard->hearing * patch->loudness;
    return (pairing){table,
                     guard,
                     patch,
                     isnan(zone.visibility) ? -1 : sight - patch->radius,
                     hearing > 0 ? hearing - patch->radius : -1,
                     guard->clearance > 0 ? guard->clearance - patch->radius : -1};
}

static double distance_at(const pairing *pair, int32_t tick) {
    return sk_distance(pair->guard->poses[tick].eye.at, pair->patch->centre);
}

/* The ticks after this one in which the guard cannot cover that distance. */
static int32_t ticks_within(const pairing *pair, int32_t tick, double distance) {
    const sk_guard_pose *pose = &pair->guard->poses[tick];
    double stride = pair->guard->stride, most = pair->table->last;
    double ticks = distance == 0 ? 0 : distance < stride * most ? distance / stride : most;
    return SK_MAX((int32_t)ticks, pose->still ? pose->after - 1 : 0);
}

/* ---- One tick ---- */

static inline bool faces(const pairing *pair, int32_t tick) {
    const sk_lookout *guard = pair->guard;
    const sk_guard_pose *pose = &guard->poses[tick];
    sk_point offset = sk_sub(pair->patch->centre, pose->eye.at);
    double ahead = sk_dot(pose->facing, offset), aside = fabs(sk_cross(pose->facing, offset));
    double radius = pair->patch->radius;
    return sk_dot(offset, offset) <= pair->sight * pair->sight &&
           (ahead * guard->edge.y - aside * guard->edge.x >= radius ||
            (guard->cone.fov >= 180 && (ahead >= radius || guard->cone.fov >= 360)));
}

static bool hider_opens(const pairing *pair, const sk_door *door, int index) {
    const sk_patch *patch = pair->patch;
    if (patch->corners)
        return false;
    sk_point nearest = sk_segment_nearest(door->a, door->b, patch->centre);
    return pair->table->company ||
           (!patch->locked[index] &&
            sk_distance(nearest, patch->centre) + patch->radius <= pair->table->door_reach);
}

static bool is_clear(const pairing *pair, int32_t tick, sk_point point) {
    const sk_timetable *table = pair->table;
    sk_place eye = pair->guard->poses[tick].eye;
    if (eye.triangle == SK_NONE || !sk_mesh_clear(table->vision.mesh, eye, point))
        return false;
    sk_barrier closed = table->vision.closed;
    if (!closed.count)
        return true;
    closed.shut = table->closed.items + table->doors_at[tick];
    for (int door = 0; (door = sk_barrier_find(&closed, door, eye.at, point)) != SK_NONE; door++)
        if (!hider_opens(pair, &closed.doors[door], door))
            return false;
    return true;
}

static bool is_inside(sk_point point, sk_point a, sk_point b, sk_point c) {
    a = sk_sub(a, point), b = sk_sub(b, point), c = sk_sub(c, point);
    double one = sk_cross(a, b), two = sk_cross(b, c), three = sk_cross(c, a);
    return (one > 0 && two > 0 && three > 0) || (one < 0 && two < 0 && three < 0);
}

/* Whether a speck is among the lines from a polygon to the guard's places over these ticks. */
static bool has_speck(const pairing *pair, int32_t first, int32_t last) {
    const sk_patch *patch = pair->patch;
    sk_point from = pair->guard->poses[first].eye.at, to = pair->guard->poses[last].eye.at;
    sk_point rim = {patch->radius, patch->radius};
    sk_box box = {sk_sub(patch->centre, rim), sk_add(patch->centre, rim)};
    box = sk_box_with(sk_box_with(box, from), to);
    for (size_t i = 0; patch->corners && i < pair->table->specks.count; i++) {
        sk_point speck = pair->table->specks.items[i];
        for (int k = sk_box_holds(box, speck) ? patch->corner_count : 0; k-- > 0;) {
            sk_point a = patch->corners[k], b = patch->corners[k ? k - 1 : patch->corner_count - 1];
            if (is_inside(speck, from, a, b) || is_inside(speck, to, a, b) ||
                is_inside(speck, from, to, a))
                return true;
        }
    }
    return false;
}

/* Specks aside. */
static bool sees(const pairing *pair, int32_t tick) {
    const sk_patch *patch = pair->patch;
    if (pair->sight < 0 || !faces(pair, tick))
        return false;
    for (int i = 0; i < patch->corner_count; i++)
        if (!is_clear(pair, tick, patch->corners[i]))
            return false;
    return patch->corners || is_clear(pair, tick, patch->centre);
}

/* By path; or something less, if that too is beyond its hearing. */
static double earshot_distance(const pairing *pair, int32_t tick) {
    const sk_mesh *walk = pair->table->world->walk;
    const sk_guard_pose *pose = &pair->guard->poses[tick];
    double straight = distance_at(pair, tick), length = INFINITY;
    if (straight > pair->hearing)
        return straight;
    sk_place ear = pose->floor == SK_NONE ? sk_mesh_nearest(walk, pose->eye.at, SK_NONE)
                                          : (sk_place){pose->eye.at, pose->floor};
    sk_error ignored; /* the engine, which judges the route, would run out of memory too */
    sk_path_length(pair->table->finder, ear, sk_mesh_nearest(walk, pair->patch->centre, SK_NONE),
                   &length, &ignored);
    return SK_MAX(length, straight);
}

/* ---- Points, tick by tick ---- */

static bool is_in_peril(const pairing *pair, sk_peril peril) {
    if (peril.kind == SK_PERIL_SEEN)
        return sees(pair, peril.tick);
    return peril.kind == SK_PERIL_NEAR
               ? distance_at(pair, peril.tick) <= pair->clearance
               : pair->hearing >= 0 && earshot_distance(pair, peril.tick) <= pair->hearing;
}

sk_peril sk_timetable_peril(const sk_timetable *table, const sk_patch *point, bool moving,
                            sk_spell when) {
    for (int id = 0; id < table->count; id++) {
        pairing pair = pair_up(table, id, point);
        double reach = SK_MAX(SK_MAX(pair.sight, pair.clearance), moving ? pair.hearing : 0);
        for (int32_t tick = SK_MAX(when.first, 0); tick <= SK_MIN(when.last, table->last); tick++) {
            double spare = distance_at(&pair, tick) - reach;
            for (sk_peril peril = {id, tick, SK_PERIL_SEEN};
                 spare <= 0 && peril.kind <= (moving ? SK_PERIL_HEARD : SK_PERIL_NEAR);
                 peril.kind++)
                if (is_in_peril(&pair, peril))
                    return peril;
            tick += ticks_within(&pair, tick, SK_MAX(spare, 0));
        }
    }
    return (sk_peril){.guard = SK_NONE};
}

int32_t sk_peril_end(const sk_timetable *table, const sk_patch *point, sk_peril peril) {
    pairing pair = pair_up(table, peril.guard, point);
    int32_t end = peril.tick;
    for (int32_t limit = SK_MIN(end + 8 * SK_PAGE, table->last); end < limit; end = peril.tick) {
        peril.tick += pair.guard->poses[end].after;
        if (!is_in_peril(&pair, peril))
            break;
    }
    return end;
}

/* ---- Histories ---- */

bool sk_spells_add(sk_spells *spells, int32_t first, int32_t last, sk_error *err) {
    sk_spell *latest = spells->count ? &spells->items[spells->count - 1] : NULL;
    if (!latest || first < latest->first || first > latest->last + 1)
        return SK_PUSH(spells, err, (sk_spell){first, last});
    latest->last = SK_MAX(latest->last, last);
    return true;
}

static bool list_within(const pairing *pair, double range,
                        double (*gauge)(const pairing *, int32_t), sk_spell when, sk_spells *spells,
                        sk_error *err) {
    for (int32_t tick = when.first, last; range >= 0 && tick <= when.last; tick = last + 1) {
        double spare = gauge(pair, tick) - range;
        last = SK_MIN(tick + ticks_within(pair, tick, fabs(spare)), when.last);
        if (spare <= 0 && !sk_spells_add(spells, tick, last, err))
            return false;
    }
    return true;
}

/* Within one stretch, given whether the guard sees the patch at each end. */
static bool list_stretch(const pairing *pair, int32_t first, int32_t last, bool at_first,
                         bool at_last, sk_spells *spells, sk_error *err) {
    if (!at_first && !at_last)
        return true;
    if (at_first && at_last && !has_speck(pair, first, last)) {
        bool whole = true;
        for (int32_t tick = first + 1; whole && tick < last && !pair->guard->poses[first].still;)
            whole = faces(pair, tick++);
        if (whole)
            return sk_spells_add(spells, first, last, err);
    }
    if (last - first == 1)
        return (!at_first || has_speck(pair, first, first) ||
                sk_spells_add(spells, first, first, err)) &&
               (!at_last || has_speck(pair, last, last) || sk_spells_add(spells, last, last, err));
    int32_t middle = (first + last) / 2;
    bool at_middle = sees(pair, middle);
    return list_stretch(pair, first, middle, at_first, at_middle, spells, err) &&
           list_stretch(pair, middle, last, at_middle, at_last, spells, err);
}

static bool list_sightings(const pairing *pair, sk_spell when, bool thorough, sk_spells *spells,
                           sk_error *err) {
    const sk_guard_pose *poses = pair->guard->poses;
    bool seen = sees(pair, when.first);
    for (int32_t tick = when.first, next; pair->sight >= 0 && tick < when.last; tick = next) {
        next = tick + (thorough && !poses[tick].still ? 1 : poses[tick].after);
        double spare = seen ? 0 : distance_at(pair, tick) - pair->sight;
        if (spare > 0) {
            int32_t safe = SK_MIN(tick + ticks_within(pair, tick, spare), when.last);
            next = SK_MAX(next, safe - poses[safe].before);
        }
        bool was_seen = seen;
        if (!poses[tick].still || next > tick + poses[tick].after ||
            pair->table->doors_at[tick] != pair->table->doors_at[next])
            seen = sees(pair, next);
        if (!list_stretch(pair, tick, next, was_seen, seen, spells, err))
            return false;
    }
    return true;
}

static int by_first(const void *a, const void *b) {
    return SK_COMPARE(((const sk_spell *)a)->first, ((const sk_spell *)b)->first);
}

static void tidy(sk_spells *spells) {
    if (spells->count < 2)
        return;
    qsort(spells->items, spells->count, sizeof *spells->items, by_first);
    sk_spell *kept = spells->items;
    for (const sk_spell *each = kept + 1; each < spells->items + spells->count; each++) {
        if (each->first > kept->last + 1)
            *++kept = *each;
        kept->last = SK_MAX(kept->last, each->last);
    }
    spells->count = (size_t)(kept - spells->items) + 1;
}

static bool add_pages(sk_history *history, const sk_timetable *table, const sk_patch *patch,
                      sk_spell when, bool thorough, sk_error *err) {
    if (when.first >= when.last)
        return true;
    for (int id = 0; id < table->count; id++) {
        pairing pair = pair_up(table, id, patch);
        if (!list_sightings(&pair, when, thorough, &history->seen, err) ||
            !list_within(&pair, pair.clearance, distance_at, when, &history->seen, err) ||
            !list_within(&pair, pair.hearing, earshot_distance, when, &history->heard, err))
            return false;
    }
    tidy(&history->seen);
    tidy(&history->heard);
    return true;
}

bool sk_history_extend(sk_history *history, const sk_timetable *table, const sk_patch *patch,
                       sk_spell wanted, bool thorough, sk_error *err) {
    wanted = (sk_spell){SK_MAX(wanted.first, 0) / SK_PAGE * SK_PAGE,
                        SK_MIN(sk_page_end(wanted.last), table->last)};
    sk_spell had = history->known.last ? history->known : (sk_spell){wanted.first, wanted.first};
    if (!add_pages(history, table, patch, (sk_spell){wanted.first, had.first}, thorough, err) ||
        !add_pages(history, table, patch, (sk_spell){had.last, wanted.last}, thorough, err))
        return false;
    history->known = (sk_spell){SK_MIN(had.first, wanted.first), SK_MAX(had.last, wanted.last)};
    return true;
}

void sk_history_free(sk_history *history) {
    SK_VEC_FREE(&history->seen);
    SK_VEC_FREE(&history->heard);
    history->known = (sk_spell){0};
}
