/* Patrols and contours. Their tables hold only the stops, and agents take the shortest path from
 * one to the next, so that is what is drawn. */
#include "draw/tables/subject.h"

#include "base/sort.h"
#include "path/path.h"

#include <string.h>

typedef struct {
    int64_t round, seq;
    sk_point at;
    double wait, heading;
} stop;

enum { NAMED_ROUNDS = 4 };

typedef struct {
    SK_VEC(stop) stops;
    sk_mesh *mesh; /* NULL if the dataset has no level: stops are then joined by straight lines */
    sk_paths *paths;
    sk_finder *finder;
    sk_path path;
    const char *names[NAMED_ROUNDS]; /* of their guards, from the first round's on; or NULL */
} rounds;

static void rounds_free(rounds *all) {
    SK_VEC_FREE(&all->stops);
    SK_VEC_FREE(&all->path.waypoints);
    if (all->finder)
        sk_finder_free(all->finder);
    if (all->paths)
        sk_paths_free(all->paths);
    if (all->mesh)
        sk_mesh_free(all->mesh);
}

static int compare_stops(const void *left, const void *right, void *unused) {
    (void)unused;
    const stop *a = left, *b = right;
    return a->round != b->round ? SK_COMPARE(a->round, b->round) : SK_COMPARE(a->seq, b->seq);
}

/* `columns` are the round, seq, x and y, and perhaps wait and heading. */
static bool rounds_read(rounds *all, const sk_subject *shown, const char *table,
                        const char *columns, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, table, columns, err);
    if (!rows)
        return false;
    bool timed = sk_reader_column_count(rows) > 4;
    while (sk_reader_next(rows)) {
        stop next = {sk_reader_integer(rows, 0), sk_reader_integer(rows, 1),
                     sk_reader_point(rows, 2), timed ? sk_reader_number(rows, 4) : 0,
                     timed ? sk_reader_number(rows, 5) : NAN};
        if (!SK_PUSH(&all->stops, err, next))
            return false;
    }
    if (!sk_sort(all->stops.items, all->stops.count, sizeof(stop), compare_stops, NULL, err))
        return false;
    if (shown->walk.rings.count == 0)
        return true;
    all->mesh = sk_mesh_build(&shown->walk, err);
    all->paths = all->mesh ? sk_paths_build(all->mesh, err) : NULL;
    all->finder = all->paths ? sk_finder_new(all->paths, err) : NULL;
    return all->finder != NULL;
}

static bool add_leg(sk_scene *scene, rounds *all, sk_point from, sk_point to, sk_error *err) {
    if (all->mesh && !sk_path_find(all->finder, sk_mesh_nearest(all->mesh, from, SK_NONE),
                                   sk_mesh_nearest(all->mesh, to, SK_NONE), &all->path, err))
        return false;
    const sk_place *waypoints = all->path.waypoints.items;
    if (all->path.waypoints.count == 0)
        sk_scene_line(scene, from, to, 0);
    for (size_t i = 1; i < all->path.waypoints.count; i++)
        sk_scene_line(scene, waypoints[i - 1].at, waypoints[i].at, 0);
    return true;
}

/* A layer for each round, in colours that take turns. Patrols are closed, and a few are named. */
static bool add_rounds(sk_scene *scene, rounds *all, sk_look look, const sk_colour colours[4],
                       bool closed, sk_error *err) {
    const stop *stops = all->stops.items;
    for (size_t first = 0, end = 0, drawn = 0; first < all->stops.count; first = end) {
        while (end < all->stops.count && stops[end].round == stops[first].round)
            end++;
        if (end - first < 2)
            continue;
        if (closed && stops[all->stops.count - 1].round - stops[0].round < NAMED_ROUNDS) {
            const char *name = all->names[stops[first].round - stops[0].round];
            look.label =
                name ? name : sk_scene_printf(scene, "patrol %lld", (long long)stops[first].round);
        }
        look.paint.stroke = colours[drawn++ % 4];
        sk_scene_layer(scene, look);
        for (size_t i = first; i + !closed < end; i++)
            if (!add_leg(scene, all, stops[i].at, stops[i + 1 < end ? i + 1 : first].at, err))
                return false;
    }
    return true;
}

bool sk_draw_contours(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    static const sk_colour colours[] = {SK_ORANGE, SK_BLUE, SK_VERMILION, SK_SKY};
    sk_look look = {"contours", "contour", SK_LAYER_LINES, .paint = {.width = 1.8}};
    rounds all = {0};
    bool ok = rounds_read(&all, shown, "coverpoints", "contour seq x y", err) &&
              add_rounds(scene, &all, look, colours, false, err);
    rounds_free(&all);
    return ok;
}

static void add_waypoints(sk_scene *scene, const rounds *all) {
    for (int facing = 0; facing <= 1; facing++) {
        sk_scene_layer(
            scene, (sk_look){"patrols", facing ? "waypoint, facing" : "waypoint", SK_LAYER_MARKS,
                             .paint = {.fill = SK_WHITE, .stroke = SK_INK, .width = 1.1},
                             .marker = facing ? SK_MARKER_AGENT : SK_MARKER_DOT, .size = 3.2});
        for (size_t i = 0; i < all->stops.count; i++) {
            const stop *next = &all->stops.items[i];
            if ((isnan(next->heading) != 0) != facing)
                sk_scene_mark(scene, next->at, facing ? next->heading : 0,
                              next->wait > 0 ? sk_scene_printf(scene, "%g s", next->wait) : NULL);
        }
    }
}

static bool name_rounds(sk_scene *scene, rounds *all, const sk_subject *shown, sk_error *err) {
    if (!all->stops.count || !sk_map_has(shown->map, "bodies"))
        return true;
    sk_reader *rows = sk_map_read(shown->map, "bodies", "team agent name", err);
    while (rows && sk_reader_next(rows)) {
        int64_t index = sk_reader_integer(rows, 1) - all->stops.items[0].round;
        if (index >= 0 && index < NAMED_ROUNDS && !sk_reader_is_empty(rows, 2) &&
            strcmp(sk_reader_text(rows, 0), "guard") == 0)
            all->names[index] = sk_scene_printf(scene, "%s's round", sk_reader_text(rows, 2));
    }
    return rows != NULL;
}

bool sk_draw_patrols(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    static const sk_colour colours[] = {SK_GUARD_COLOUR, SK_PURPLE, SK_INK, SK_ORANGE};
    sk_look look = {"patrols",     "patrol",      SK_LAYER_LINES, .paint = {.width = 1.7},
                    .cased = true, .arrows = true};
    rounds all = {0};
    bool ok = rounds_read(&all, shown, "patrols", "guard seq x y wait heading", err) &&
              name_rounds(scene, &all, shown, err) &&
              add_rounds(scene, &all, look, colours, true, err);
    if (ok)
        add_waypoints(scene, &all);
    rounds_free(&all);
    return ok;
}
