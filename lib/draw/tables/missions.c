/* Layers for a designer: when a hider was where and how long it waited, why it had no route, and
 * what became of the hiders in all the episodes of a run. */
#include "draw/tables/subject.h"

#include <string.h>

/* Seconds: a shorter stand is a turn. */
static const double least_wait = 0.7;

/* The most times marked along a route; and the cells of `traffic` to the level's longer side. */
enum { MOST_TIMES = 12, TRAFFIC_CELLS = 120, BRUSH = 1 };

static double time_of(const sk_playback *playback, const sk_traced_pose *pose) {
    return playback->times.items[pose->frame];
}

/* The last pose of those, from this one on, that are at its place. */
static const sk_traced_pose *stand_end(const sk_playback *playback, const sk_traced_agent *track,
                                       const sk_traced_pose *pose) {
    const sk_traced_pose *end = pose, *last = &track->poses.items[track->poses.count - 1];
    while (end < last && sk_distance(end[1].at, pose->at) <= 2 * playback->tolerance)
        end++;
    return end;
}

static void add_waits(sk_scene *scene, const sk_playback *playback, const sk_traced_agent *track) {
    const sk_traced_pose *all = track->poses.items, *last = &all[track->poses.count - 1];
    for (const sk_traced_pose *pose = all, *end; pose <= last; pose = end + 1) {
        end = stand_end(playback, track, pose);
        double from = time_of(playback, pose), to = time_of(playback, end);
        if (end == last && pose > all)
            sk_scene_mark(scene, pose->at, 0, sk_scene_printf(scene, "ends at %.1f s", from));
        else if (end < last && to - from >= least_wait)
            sk_scene_mark(scene, pose->at, 0,
                          sk_scene_printf(scene, "waits %.1f–%.1f s", from, to));
    }
}

static void add_clock(sk_scene *scene, const sk_playback *playback, const sk_traced_agent *track) {
    double end = time_of(playback, &track->poses.items[track->poses.count - 1]), step = 1;
    for (int i = 0; step * MOST_TIMES < end; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    for (int i = 1; i * step < end; i++) {
        sk_traced_pose now, before, after;
        if (sk_playback_pose(playback, track, i * step, &now) &&
            sk_playback_pose(playback, track, i * step - least_wait / 2, &before) &&
            sk_playback_pose(playback, track, i * step + least_wait / 2, &after) &&
            !sk_same(before.at, now.at) && !sk_same(after.at, now.at))
            sk_scene_mark(scene, now.at, 0, sk_scene_printf(scene, "%g s", i * step));
    }
}

bool sk_draw_times(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    const sk_playback *playback = shown->moment.playback;
    bool has_route = sk_map_has(shown->map, "stops") || sk_map_has(shown->map, "goals") ||
                     sk_layers_have(shown->asked->named, "times");
    for (int clock = 0; playback && has_route && clock < 2; clock++) {
        sk_scene_layer(scene, (sk_look){"times", clock ? "time on the way" : "wait", SK_LAYER_MARKS,
                                        .paint = {.fill = clock ? SK_HIDER_COLOUR : SK_WHITE,
                                                  .stroke = SK_HIDER_COLOUR,
                                                  .width = clock ? 0.5 : 2.2},
                                        .size = clock ? 2.6 : 4.5});
        for (size_t i = 0; i < playback->tracks.count; i++)
            if (playback->tracks.items[i].team == SK_TEAM_HIDERS)
                (clock ? add_clock : add_waits)(scene, playback, &playback->tracks.items[i]);
    }
    return sk_scene_ok(scene, err);
}

bool sk_draw_reachable(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    const sk_playback *playback = shown->moment.playback;
    for (size_t i = 0; playback && i < playback->overlays.count; i++) {
        const sk_traced_overlay *cells = &playback->overlays.items[i];
        if (strcmp(cells->name, "reachable") != 0 || cells->on != SK_ON_CELLS)
            continue;
        sk_scene_layer(scene, (sk_look){"blocked", "where it can get to", SK_LAYER_CELLS,
                                        .paint = {.fill = sk_colour_mix(SK_WHITE, SK_GREEN, 0.35)},
                                        .size = cells->side});
        for (size_t k = 0; k < cells->changes.count; k++)
            sk_scene_mark(scene, cells->points.items[cells->changes.items[k].item], 0, NULL);
    }
    return sk_scene_ok(scene, err);
}

/* Marks events of one kind: all of this episode's, or the first of each episode. */
static bool add_events(sk_scene *scene, const sk_subject *shown, const char *kind,
                       bool each_episode, sk_look look, sk_error *err) {
    if (!shown->run || !sk_map_has(shown->map, "events"))
        return true;
    sk_reader *rows = sk_map_read(shown->map, "events", "run episode kind x y text", err);
    look.kind = SK_LAYER_MARKS;
    sk_scene_layer(scene, look);
    for (int64_t marked = -1; rows && sk_reader_next(rows);) {
        int64_t episode = sk_reader_integer(rows, 1);
        if (strcmp(sk_reader_text(rows, 0), shown->run->run) != 0 ||
            strcmp(sk_reader_text(rows, 2), kind) != 0 || sk_reader_is_empty(rows, 3) ||
            sk_reader_is_empty(rows, 4) ||
            (each_episode ? episode == marked : episode != shown->run->episode))
            continue;
        marked = episode;
        sk_scene_mark(scene, sk_reader_point(rows, 3), 0,
                      strcmp(kind, "obstacle") == 0 ? sk_reader_text(rows, 5) : NULL);
    }
    return rows != NULL;
}

bool sk_draw_blocked(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look farthest = {"blocked", "as far as it gets",
                        .paint = {.fill = SK_GREEN, .stroke = SK_INK, .width = 1.2},
                        .marker = SK_MARKER_DIAMOND, .size = 6};
    sk_look obstacle = {"blocked", "in the way", .paint = {.stroke = SK_PURPLE, .width = 3},
                        .size = 11};
    return add_events(scene, shown, "obstacle", false, obstacle, err) &&
           add_events(scene, shown, "blocked", false, farthest, err);
}

bool sk_draw_mishaps(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look seen = {
        "mishaps", "first seen",
        .paint = {.fill = sk_colour_faded(SK_ORANGE, 0.6), .stroke = SK_INK, .width = 0.6},
        .size = 4};
    sk_look caught = {"mishaps", "caught", .paint = {.fill = SK_INK}, .marker = SK_MARKER_CROSS,
                      .size = 4.5};
    return add_events(scene, shown, "sighted", true, seen, err) &&
           add_events(scene, shown, "eliminated", true, caught, err);
}

/* ---- Traffic ---- */

enum { TRAFFIC_SIDE = TRAFFIC_CELLS + 2 * BRUSH + 1, TRAFFIC_HIDERS = 64 };

typedef struct {
    sk_point origin;
    double side;
    int episodes;
    struct {
        int episodes, latest;
    } cells[TRAFFIC_SIDE][TRAFFIC_SIDE];
} traffic;

static sk_point in_cells(const traffic *heat, sk_point at) {
    at = sk_scale(sk_sub(at, heat->origin), 1 / heat->side);
    return (sk_point){sk_clamp(at.x, BRUSH, TRAFFIC_CELLS + BRUSH),
                      sk_clamp(at.y, BRUSH, TRAFFIC_CELLS + BRUSH)};
}

static void add_passage(traffic *heat, sk_point from, sk_point to) {
    int steps = (int)(2 * sk_distance(from, to)) + 1;
    for (int step = 0; step <= steps; step++) {
        sk_point at = sk_lerp(from, to, (double)step / steps);
        for (int row = SK_MAX((int)at.y - BRUSH, 0); row <= (int)at.y + BRUSH; row++) {
            for (int column = SK_MAX((int)at.x - BRUSH, 0); column <= (int)at.x + BRUSH; column++) {
                heat->cells[row][column].episodes +=
                    heat->cells[row][column].latest != heat->episodes;
                heat->cells[row][column].latest = heat->episodes;
            }
        }
    }
}

/* Hiders beyond the first few are counted where they are sampled, and not in between. */
static bool count_traffic(traffic *heat, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "trace", "run episode team agent x y", err);
    sk_point last[TRAFFIC_HIDERS] = {0};
    int seen_in[TRAFFIC_HIDERS] = {0};
    for (int64_t episode = -1; rows && sk_reader_next(rows);) {
        if (strcmp(sk_reader_text(rows, 0), shown->run->run) != 0 ||
            strcmp(sk_reader_text(rows, 2), "hider") != 0)
            continue;
        heat->episodes += episode != sk_reader_integer(rows, 1) || !heat->episodes;
        episode = sk_reader_integer(rows, 1);
        uint64_t id = (uint64_t)sk_reader_integer(rows, 3);
        sk_point at = in_cells(heat, sk_reader_point(rows, 4));
        add_passage(heat, id < TRAFFIC_HIDERS && seen_in[id] == heat->episodes ? last[id] : at, at);
        if (id < TRAFFIC_HIDERS)
            last[id] = at, seen_in[id] = heat->episodes;
    }
    return rows != NULL;
}

bool sk_draw_traffic(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    traffic *heat;
    if (!shown->run)
        return true;
    if (!SK_NEW(heat, 1, err))
        return false;
    sk_box bounds = sk_shape_bounds(&shown->sight);
    heat->side = sk_box_size(bounds) / TRAFFIC_CELLS;
    heat->origin = sk_step(bounds.min, (sk_point){BRUSH, BRUSH}, -heat->side);
    bool ok = count_traffic(heat, shown, err);
    sk_look looks[] = {{"traffic", "routes that pass, %", .scale = {SK_RAMP_WARM, 0, 100}},
                       {"traffic", "all routes pass", .paint = {.fill = SK_BLUE}}};
    for (int all = 0; ok && all < 2; all++) {
        looks[all].kind = SK_LAYER_CELLS;
        looks[all].size = heat->side;
        sk_scene_layer(scene, looks[all]);
        for (int cell = 0; cell < TRAFFIC_SIDE * TRAFFIC_SIDE; cell++) {
            int row = cell / TRAFFIC_SIDE, column = cell % TRAFFIC_SIDE;
            int count = heat->cells[row][column].episodes;
            if (count && (count == heat->episodes) == all)
                sk_scene_mark(
                    scene, sk_step(heat->origin, (sk_point){column + 0.5, row + 0.5}, heat->side),
                    100.0 * count / heat->episodes, NULL);
        }
    }
    free(heat);
    return ok;
}
