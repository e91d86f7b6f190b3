/* The layers that come straight from a map's tables of points and lines. */
#include "draw/tables/subject.h"

#include "run/level.h"

#include <string.h>

/* Up to this many polygons or paths get a colour each. */
enum { FEW = 8 };

bool sk_draw_floor(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    if (sk_layers_have(shown->layers, "walls")) {
        const sk_layer *before = scene->last;
        sk_scene_floor(scene, &shown->sight, &shown->walk);
        if (scene->last != before && sk_layers_have(shown->layers, "furniture"))
            scene->last->look.label = "too near a wall to walk";
    } else {
        sk_scene_layer(
            scene, (sk_look){"walk", "walkable", SK_LAYER_AREA,
                             .paint = {.fill = SK_LOW_WALL, .stroke = SK_FAINT_INK, .width = 0.8}});
        sk_scene_shape(scene, &shown->walk);
    }
    return sk_scene_ok(scene, err);
}

bool sk_draw_walls(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_scene_walls(scene, &shown->sight);
    /* An NPC may be inside a wall that the player has not seen, so its tiles must show through. */
    if (shown->gap && sk_map_has(shown->map, "unknown") && scene->last)
        scene->last->look.paint.fill = sk_colour_faded(SK_WALL, 0.6);
    return sk_scene_ok(scene, err);
}

bool sk_draw_points(sk_scene *scene, const sk_subject *shown, const char *table, sk_look look,
                    sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, table, "x y", err);
    look.kind = SK_LAYER_MARKS;
    sk_scene_layer(scene, look);
    while (rows && sk_reader_next(rows))
        if (!sk_reader_is_empty(rows, 0) && !sk_reader_is_empty(rows, 1))
            sk_scene_mark(scene, sk_reader_point(rows, 0), 0, NULL);
    return rows != NULL;
}

static bool add_lines(sk_scene *scene, const sk_subject *shown, const char *table, sk_look look,
                      sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, table, "x1 y1 x2 y2", err);
    look.kind = SK_LAYER_LINES;
    sk_scene_layer(scene, look);
    while (rows && sk_reader_next(rows))
        sk_scene_line(scene, sk_reader_point(rows, 0), sk_reader_point(rows, 2), 0);
    return rows != NULL;
}

/* The road map steps back when something livelier is drawn over it. */
static sk_colour road_colour(const sk_subject *shown) {
    bool busy = shown->layers & sk_layers_of(SK_OF_TRACE | SK_OF_MOMENT | SK_OF_RUN | SK_OF_GAP);
    return busy ? sk_colour_mix(SK_GREEN, SK_WHITE, 0.55) : SK_GREEN;
}

bool sk_draw_skeleton(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"skeleton", "skeleton", .paint = {.stroke = road_colour(shown), .width = 1.5}};
    return add_lines(scene, shown, "skeleton", look, err);
}

bool sk_draw_segments(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"segments", "segment", .paint = {.stroke = road_colour(shown), .width = 1.5}};
    if (sk_layers_have(shown->layers, "skeleton"))
        look.label = NULL;
    if (!add_lines(scene, shown, "segments", look, err))
        return false;
    sk_reader *rows = sk_map_read(shown->map, "segments", "x1 y1 x2 y2", err);
    sk_scene_layer(
        scene, (sk_look){"segments", "segment's end", SK_LAYER_MARKS,
                         .paint = {.fill = SK_WHITE, .stroke = road_colour(shown), .width = 1.1},
                         .size = 1.9});
    sk_point last = {NAN, NAN};
    while (rows && sk_reader_next(rows)) {
        if (!sk_same(last, sk_reader_point(rows, 0)))
            sk_scene_mark(scene, sk_reader_point(rows, 0), 0, NULL);
        last = sk_reader_point(rows, 2);
        sk_scene_mark(scene, last, 0, NULL);
    }
    return rows != NULL;
}

bool sk_draw_spots(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    bool busy = shown->layers & sk_layers_of(SK_OF_TRACE | SK_OF_MOMENT | SK_OF_RUN | SK_OF_GAP);
    sk_look look = {"spots", "hiding spot", .paint = {.fill = busy ? SK_FAINT_INK : SK_PURPLE},
                    .marker = SK_MARKER_DIAMOND, .size = busy ? 1.9 : 2.6};
    return sk_draw_points(scene, shown, "spots", look, err);
}

bool sk_draw_coverpoints(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"coverpoints", "coverage point",
                    .paint = {.fill = SK_ORANGE, .stroke = SK_INK, .width = 1}, .size = 4.5};
    return sk_draw_points(scene, shown, "coverpoints", look, err);
}

bool sk_draw_candidates(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"candidates", "candidate",
                    .paint = {.fill = SK_WHITE, .stroke = SK_FAINT_INK, .width = 0.9}, .size = 2.4};
    return sk_draw_points(scene, shown, "candidates", look, err);
}

bool sk_draw_uncovered(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"uncovered", "not covered", .paint = {.fill = SK_VERMILION},
                    .marker = SK_MARKER_CROSS, .size = 3};
    return sk_draw_points(scene, shown, "uncovered", look, err);
}

bool sk_draw_goals(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"goals", "goal", .paint = {.fill = SK_YELLOW, .stroke = SK_INK, .width = 1},
                    .marker = SK_MARKER_STAR, .size = 6};
    return sk_draw_points(scene, shown, "goals", look, err);
}

/* The first point of the row with that id, or NULL. */
static const sk_point *find_place(const sk_places *places, int64_t id, size_t points_per_row) {
    int row = sk_places_find(places, id);
    return row == SK_NONE ? NULL : &places->points[(size_t)row * points_per_row];
}

bool sk_draw_covers(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_places points = {0}, spots = {0};
    sk_reader *rows = NULL;
    if (sk_map_read_points(shown->map, "coverpoints", &points, err) &&
        sk_map_read_points(shown->map, "spots", &spots, err))
        rows = sk_map_read(shown->map, "covers", "point spot", err);
    sk_scene_layer(scene, (sk_look){"covers", "sees", SK_LAYER_LINES,
                                    .paint = {.stroke = SK_ORANGE, .width = 0.7}});
    while (rows && sk_reader_next(rows)) {
        const sk_point *point = find_place(&points, sk_reader_integer(rows, 0), 1);
        const sk_point *spot = find_place(&spots, sk_reader_integer(rows, 1), 1);
        if (point && spot)
            sk_scene_line(scene, *point, *spot, 0);
    }
    sk_places_free(&points);
    sk_places_free(&spots);
    return rows != NULL;
}

bool sk_draw_sightlines(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    static const sk_look looks[] = {
        {"sightlines", "blocked", SK_LAYER_LINES,
         .paint = {.stroke = SK_VERMILION, .width = 1.1, .dash = 4}},
        {"sightlines", "in sight", SK_LAYER_LINES, .paint = {.stroke = SK_BLUE, .width = 1.4}},
    };
    sk_places pairs = {0};
    bool ok = sk_map_read_lines(shown->map, "pairs", &pairs, err);
    for (int visible = 0; ok && visible <= 1; visible++) {
        sk_reader *rows = sk_map_read(shown->map, "sightlines", "pair visible", err);
        ok = rows != NULL;
        sk_scene_layer(scene, looks[visible]);
        while (ok && sk_reader_next(rows)) {
            const sk_point *ends = find_place(&pairs, sk_reader_integer(rows, 0), 2);
            if (ends && sk_reader_integer(rows, 1) == visible)
                sk_scene_line(scene, ends[0], ends[1], 0);
        }
    }
    sk_places_free(&pairs);
    return ok;
}

static size_t count_rows(const sk_subject *shown, const char *table) {
    return sk_dataset_rows(shown->map->dataset, table, shown->map->name);
}

/* One item for each id in the first column. With `tint`, each gets a layer in its own colour. */
static void add_chains(sk_scene *scene, sk_reader *rows, sk_look look, bool tint) {
    double id = NAN;
    for (size_t count = 0; sk_reader_next(rows);) {
        if (sk_reader_number(rows, 0) != id) {
            id = sk_reader_number(rows, 0);
            if (tint) {
                look.paint.stroke = sk_series_colour(count);
                look.paint.fill = look.paint.fill ? sk_colour_faded(look.paint.stroke, 0.3) : 0;
            }
            if (count++ == 0 || tint)
                sk_scene_layer(scene, look);
            sk_scene_item(scene, 0, NULL);
        }
        sk_scene_point(scene, sk_reader_point(rows, 1));
    }
}

/* Beyond this many, polygons would bury each other, and the points' areas say more. */
static bool isovists_are_crowded(const sk_subject *shown) {
    return count_rows(shown, "isovists") > 5 * (size_t)FEW;
}

bool sk_draw_isovists(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    if (isovists_are_crowded(shown) && !sk_layers_have(shown->asked->named, "isovists"))
        return true;
    size_t count = count_rows(shown, "isovists");
    double opacity = sk_clamp(2.0 / (double)(count + 1), 0.01, 0.3);
    sk_look look = {"isovists", "visibility polygon", SK_LAYER_PATCHES,
                    .paint = {.fill = sk_colour_faded(SK_BLUE, opacity),
                              .stroke = sk_colour_faded(SK_BLUE, 3 * opacity),
                              .width = 0.8}};
    sk_reader *rows = sk_map_read(shown->map, "outlines", "point x y", err);
    if (rows)
        add_chains(scene, rows, look, count <= FEW);
    return rows != NULL;
}

/* The spacing of points that lie on a square grid, row by row or column by column; else 0. */
static double grid_spacing(const sk_layer *layer) {
    const sk_point *points = layer->points.items;
    double spacing = INFINITY;
    size_t neighbours = 0;
    for (size_t i = 1; i < layer->points.count; i++)
        spacing = SK_MIN(spacing, sk_distance(points[i - 1], points[i]));
    for (size_t i = 1; i < layer->points.count; i++)
        neighbours += (points[i].x == points[i - 1].x || points[i].y == points[i - 1].y) &&
                      sk_distance(points[i - 1], points[i]) < 1.001 * spacing;
    return 3 * neighbours > layer->points.count ? spacing : 0;
}

bool sk_draw_viewpoints(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"viewpoints", "viewpoint",
                    .paint = {.fill = SK_INK, .stroke = SK_WHITE, .width = 1.2}, .size = 3.8};
    if (!isovists_are_crowded(shown))
        return sk_draw_points(scene, shown, "isovists", look, err);
    sk_reader *rows = sk_map_read(shown->map, "isovists", "x y area", err);
    sk_scene_layer(scene, (sk_look){"viewpoints", "visible area", SK_LAYER_MARKS,
                                    .paint = {.fill = SK_INK, .stroke = SK_FAINT_INK, .width = 0.4},
                                    .scale = {.ramp = SK_RAMP_COOL}, .size = 5});
    while (rows && sk_reader_next(rows))
        if (!isnan(sk_reader_number(rows, 0) + sk_reader_number(rows, 1) +
                   sk_reader_number(rows, 2)))
            sk_scene_mark(scene, sk_reader_point(rows, 0), sk_reader_number(rows, 2), NULL);
    if (!rows || !sk_scene_ok(scene, err))
        return false;
    double spacing = grid_spacing(scene->last);
    if (spacing > 0) {
        scene->last->look.kind = SK_LAYER_CELLS;
        scene->last->look.size = spacing;
        sk_scene_lower(scene, "walls");
    }
    return true;
}

bool sk_draw_paths(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    bool few = count_rows(shown, "paths") <= FEW;
    sk_look look = {"paths", "shortest path", SK_LAYER_LINES, .cased = few,
                    .paint = {.stroke = SK_BLUE, .width = few ? 2.2 : 0.9}};
    sk_reader *rows = sk_map_read(shown->map, "waypoints", "pair x y", err);
    const sk_layer *before = scene->last;
    if (rows)
        add_chains(scene, rows, look, few);
    if (!rows || !sk_scene_ok(scene, err))
        return false;
    const sk_layer *first = before ? before->next : scene->first;
    for (int end = 0; end <= 1; end++) {
        sk_scene_layer(
            scene,
            (sk_look){"paths", end ? "end" : "start", SK_LAYER_MARKS,
                      .paint = {.fill = end ? SK_INK : SK_WHITE, .stroke = SK_INK, .width = 1.2},
                      .marker = end ? SK_MARKER_SQUARE : SK_MARKER_DOT, .size = few ? 3.6 : 1.8});
        for (const sk_layer *layer = first; layer && layer->look.kind == SK_LAYER_LINES;
             layer = layer->next)
            for (size_t i = 0; i < layer->items.count; i++) {
                const sk_item *path = &layer->items.items[i];
                sk_scene_mark(scene, layer->points.items[path->first + (end ? path->count - 1 : 0)],
                              0, NULL);
            }
    }
    return true;
}

bool sk_draw_starts(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    /* A start with a heading points along it, and one without is round. */
    for (int pass = 0; pass < 4; pass++) {
        bool hider = pass / 2, round = pass % 2;
        sk_reader *rows = sk_map_read(shown->map, "starts", "team x y heading", err);
        if (!rows)
            return false;
        sk_scene_layer(
            scene, (sk_look){"starts", hider ? "hider's start" : "guard's start", SK_LAYER_MARKS,
                             .paint = {.fill = SK_WHITE,
                                       .stroke = hider ? SK_HIDER_COLOUR : SK_GUARD_COLOUR,
                                       .width = 2.2},
                             .marker = round ? SK_MARKER_DOT : SK_MARKER_AGENT, .size = 5});
        while (sk_reader_next(rows))
            if ((strcmp(sk_reader_text(rows, 0), "hider") == 0) == hider &&
                sk_reader_is_empty(rows, 3) == round)
                sk_scene_mark(scene, sk_reader_point(rows, 1),
                              round ? 0 : sk_reader_number(rows, 3), NULL);
    }
    return true;
}
