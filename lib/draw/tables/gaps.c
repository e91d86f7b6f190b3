/* The tables of gaplabel, as layers and as a space-time volume. */
#include "draw/tables/subject.h"

#include <stdio.h>
#include <string.h>

static bool is_asked_for(const sk_draw_request *asked, int64_t gap) {
    for (size_t i = 0; i < asked->gaps.count; i++)
        if (asked->gaps.items[i] == (double)gap)
            return true;
    return asked->gaps.count == 0;
}

bool sk_subject_gaps(const sk_subject *shown, sk_shown_gaps *gaps, sk_arena *arena, sk_error *err) {
    sk_reader *rows =
        sk_map_read(shown->map, "gaps", "gap npc t1 t2 dt dt_min cell x1 y1 x2 y2", err);
    if (!rows)
        return false;
    while (sk_reader_next(rows)) {
        if (!is_asked_for(shown->asked, sk_reader_integer(rows, 0)))
            continue;
        sk_shown_gap gap = {.id = sk_reader_integer(rows, 0),
                            .npc = sk_arena_strdup(arena, sk_reader_text(rows, 1)),
                            .t1 = sk_reader_number(rows, 2),
                            .t2 = sk_reader_number(rows, 3),
                            .dt = sk_reader_number(rows, 4),
                            .dt_min = sk_reader_number(rows, 5),
                            .cell = sk_reader_number(rows, 6),
                            .from = sk_reader_point(rows, 7),
                            .to = sk_reader_point(rows, 9)};
        if (!(gap.cell > 0))
            return sk_fail_row(err, rows, "cell must be above 0");
        if (!SK_PUSH(gaps, err, gap))
            return false;
    }
    return sk_arena_ok(arena, err);
}

const char *sk_shown_gap_words(sk_scene *scene, const sk_shown_gap *gap) {
    bool named = *gap->npc && strcmp(gap->npc, "npc") != 0;
    return sk_scene_printf(scene, "gap %lld%s%s, Δt %.4g s, shortest %.4g s", (long long)gap->id,
                           named ? " of " : "", named ? gap->npc : "", gap->dt, gap->dt_min);
}

/* Steps to the next row of the subject's gap, which is in the first column. */
static bool next_of_gap(sk_reader *rows, const sk_subject *shown) {
    while (rows && sk_reader_next(rows) && sk_reader_integer(rows, 0) <= shown->gap->id)
        if (sk_reader_integer(rows, 0) == shown->gap->id)
            return true;
    return false;
}

static sk_point tile_centre(const sk_reader *rows, int column, const sk_shown_gap *gap) {
    return sk_scale(sk_add(sk_reader_point(rows, column), (sk_point){0.5, 0.5}), gap->cell);
}

static bool add_heat(sk_scene *scene, const sk_subject *shown, sk_look look, const char *columns,
                     double factor, sk_error *err) {
    bool labelled = sk_layers_have(shown->layers, "labels");
    sk_reader *rows = sk_map_read(shown->map, "tiles", columns, err);
    look.kind = SK_LAYER_CELLS;
    look.size = shown->gap->cell;
    sk_scene_layer(scene, look);
    while (next_of_gap(rows, shown)) {
        char label[64];
        if (sk_reader_is_empty(rows, 5))
            continue;
        snprintf(label, sizeof label, "[%.4g, %.4g]", round(10 * sk_reader_number(rows, 3)) / 10,
                 round(10 * sk_reader_number(rows, 4)) / 10);
        sk_scene_mark(scene, tile_centre(rows, 1, shown->gap), factor * sk_reader_number(rows, 5),
                      labelled ? label : NULL);
    }
    return rows != NULL;
}

bool sk_draw_tiles(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"gaps", SK_WAIT_LABEL, .scale = {.ramp = SK_RAMP_TILES}};
    return add_heat(scene, shown, look, "gap col row la lb wait", 1, err);
}

bool sk_draw_likelihood(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"likelihood", "likelihood, %", .scale = {.ramp = SK_RAMP_TILES}};
    return add_heat(scene, shown, look, "gap col row la lb likelihood", 100, err);
}

/* Adds the gap's routes to the volume. */
static bool read_routes(const sk_subject *shown, sk_volume *volume, sk_error *err) {
    if (!sk_layers_have(shown->layers, "routes"))
        return true;
    sk_reader *routes = sk_map_read(shown->map, "routes", "gap route style", err);
    sk_reader *steps =
        routes ? sk_map_read(shown->map, "steps", "gap route t col row x y", err) : NULL;
    bool stepping = next_of_gap(steps, shown);
    while (stepping && next_of_gap(routes, shown)) {
        int64_t route = sk_reader_integer(routes, 1);
        if (!sk_volume_add_route(volume, sk_reader_text(routes, 2), err))
            return false;
        for (; stepping && sk_reader_integer(steps, 1) <= route;
             stepping = next_of_gap(steps, shown))
            if (sk_reader_integer(steps, 1) == route &&
                !sk_volume_add_step(volume,
                                    sk_reader_is_empty(steps, 5) ? tile_centre(steps, 3, shown->gap)
                                                                 : sk_reader_point(steps, 5),
                                    sk_reader_number(steps, 2), err))
                return false;
    }
    return steps != NULL;
}

static sk_volume volume_of(const sk_shown_gap *gap) {
    return (sk_volume){.cell = gap->cell, .t1 = gap->t1, .t2 = gap->t2};
}

bool sk_draw_routes(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_volume volume = volume_of(shown->gap);
    bool ok = read_routes(shown, &volume, err);
    if (ok)
        sk_volume_add_plan(scene, &volume);
    sk_volume_free(&volume);
    return ok;
}

bool sk_subject_volume(const sk_subject *shown, sk_volume *volume, sk_error *err) {
    *volume = volume_of(shown->gap);
    bool has_windows = sk_map_has(shown->map, "windows");
    sk_reader *rows = has_windows ? sk_map_read(shown->map, "windows", "gap col row t1 t2", err)
                                  : sk_map_read(shown->map, "tiles", "gap col row la lb", err);
    while (next_of_gap(rows, shown)) {
        double first = sk_reader_number(rows, 3), second = sk_reader_number(rows, 4);
        sk_volume_column column = {tile_centre(rows, 1, shown->gap), first, second};
        if (!has_windows) {
            column.t1 = shown->gap->t1 + first;
            column.t2 = shown->gap->t1 + shown->gap->dt - second;
        }
        if (!SK_PUSH(&volume->columns, err, column))
            return false;
    }
    return rows && read_routes(shown, volume, err) && sk_volume_coarsen(volume, err);
}

bool sk_draw_gap_ends(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    const sk_shown_gap *gap = shown->gap;
    for (int end = 0; end <= 1; end++) {
        sk_point at = end ? gap->to : gap->from;
        sk_scene_layer(scene, sk_volume_end_look(end));
        if (!isnan(at.x + at.y))
            sk_scene_mark(scene, at, 0, NULL);
    }
    return sk_scene_ok(scene, err);
}

/* Whether a row about the NPC in its first column belongs in the subject's panel. */
static bool is_about(const sk_reader *rows, const sk_subject *shown) {
    return !shown->gap || sk_reader_is_empty(rows, 0) ||
           strcmp(sk_reader_text(rows, 0), shown->gap->npc) == 0;
}

/* Whether the times come within `margin` gap lengths of the subject's gap. */
static bool is_during(const sk_subject *shown, double t1, double t2, double margin) {
    const sk_shown_gap *gap = shown->gap;
    return !gap || (t2 >= gap->t1 - margin * gap->dt && t1 <= gap->t2 + margin * gap->dt);
}

bool sk_draw_observations(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "observations", "npc t1 t2 x1 y1 x2 y2", err);
    sk_scene_layer(scene, (sk_look){"observations", "observed", SK_LAYER_LINES,
                                    .paint = {.stroke = SK_INK, .width = 2.2}, .cased = true,
                                    .arrows = true});
    /* A cyclic path's last gap ends on its first segment, so a short list is drawn whole. */
    bool whole = rows && sk_reader_rows(rows) <= 50;
    while (rows && sk_reader_next(rows))
        if (is_about(rows, shown) && !sk_same(sk_reader_point(rows, 3), sk_reader_point(rows, 5)) &&
            (whole || is_during(shown, sk_reader_number(rows, 1), sk_reader_number(rows, 2), 0.5)))
            sk_scene_line(scene, sk_reader_point(rows, 3), sk_reader_point(rows, 5), 0);
    return rows != NULL;
}

static bool add_samples(sk_scene *scene, const sk_subject *shown, const char *table, sk_look look,
                        double margin, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, table, "npc t x y", err);
    sk_scene_layer(scene, look);
    while (rows && sk_reader_next(rows)) {
        double time = sk_reader_number(rows, 1);
        sk_point at = sk_reader_point(rows, 2);
        if (is_about(rows, shown) && is_during(shown, time, time, margin) && !isnan(at.x + at.y))
            sk_scene_mark(scene, at, 0, NULL);
    }
    return rows != NULL;
}

bool sk_draw_tracks(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"tracks", "logged position", SK_LAYER_MARKS, .paint = {.fill = SK_FAINT_INK},
                    .size = 2};
    return add_samples(scene, shown, "tracks", look, 0.5, err);
}

bool sk_draw_truth(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"truth", "true position", SK_LAYER_MARKS,
                    .paint = {.fill = SK_INK, .stroke = SK_WHITE, .width = 0.7}, .size = 2.2};
    return add_samples(scene, shown, "truth", look, 0, err);
}

bool sk_draw_interests(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"interests", "point of interest",
                    .paint = {.fill = SK_YELLOW, .stroke = SK_INK, .width = 0.9},
                    .marker = SK_MARKER_TRIANGLE, .size = 4};
    return sk_draw_points(scene, shown, "interests", look, err);
}

bool sk_draw_absences(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "absences", "npc t1 t2 x1 y1 x2 y2", err);
    sk_scene_layer(scene, sk_volume_absence_look());
    while (rows && sk_reader_next(rows))
        if (is_about(rows, shown) &&
            is_during(shown, sk_reader_number(rows, 1), sk_reader_number(rows, 2), 0))
            sk_scene_box(scene, (sk_box){sk_reader_point(rows, 3), sk_reader_point(rows, 5)});
    return rows != NULL;
}

bool sk_draw_unknown(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, "unknown", "npc x1 y1 x2 y2", err);
    sk_scene_layer(scene, sk_volume_unknown_look());
    while (rows && sk_reader_next(rows))
        if (is_about(rows, shown))
            sk_scene_box(scene, (sk_box){sk_reader_point(rows, 1), sk_reader_point(rows, 3)});
    return rows != NULL;
}
