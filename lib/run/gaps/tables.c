#include "run/gaps.h"

static bool open_tables(sk_gap_tables *tables, sk_map *map, sk_dataset *dataset, const char *name,
                        sk_error *err) {
    *tables = (sk_gap_tables){0};
    const struct {
        sk_writer **writer;
        const char *table, *columns;
    } list[] = {
        {&tables->gaps, "gaps",
         "npc expected gap t1 t2 dt dt_min tiles x1 y1 x2 y2 cell step walks log10_walks via_t1 "
         "via_t2 volume volume_before truth_samples truth_outside"},
        {&tables->tiles, "tiles", "gap col row la lb wait likelihood interest"},
        {&tables->windows, "windows", "gap col row t1 t2"},
        {&tables->occupancy, "occupancy", "gap t col row likelihood"},
        {&tables->routes, "routes", "style note gap route moves waits turns reversals error"},
        {&tables->steps, "steps", "gap route t col row x y"},
    };
    for (size_t i = 0; i < SK_COUNT(list); i++) {
        *list[i].writer =
            map ? sk_map_write(map, list[i].table, list[i].columns, err)
                : sk_dataset_write(dataset, list[i].table, name, list[i].columns, err);
        if (!*list[i].writer)
            return false;
    }
    return true;
}

bool sk_gap_tables_open(sk_gap_tables *tables, sk_map *map, sk_error *err) {
    return open_tables(tables, map, NULL, NULL, err);
}

bool sk_gap_tables_open_in(sk_gap_tables *tables, sk_dataset *dataset, const char *map,
                           sk_error *err) {
    return open_tables(tables, NULL, dataset, map, err);
}

/* Seconds to the nanosecond, so that 0.1 + 0.2 is written 0.3. */
static double tidy(double seconds) {
    return fabs(seconds) < 1e6 ? floor(seconds * 1e9 + 0.5) / 1e9 : seconds;
}

static bool add_gap(sk_gap_tables *tables, const char *npc, const sk_gap *gap, sk_style expected,
                    const sk_gap_answer *answer, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    double via_t1 = NAN, via_t2 = NAN;
    if (answer->via != SK_NONE) {
        via_t1 = volume->t1 + volume->labels.items[answer->via].la;
        via_t2 = volume->t1 + (volume->dt - volume->labels.items[answer->via].lb);
    }
    bool scored = answer->truth_samples > 0;
    sk_put_text(tables->gaps, npc);
    sk_put_text(tables->gaps, sk_style_name(expected));
    return SK_PUT_ROW(
        tables->gaps, err, tables->count, tidy(volume->t1), tidy(volume->t2), tidy(volume->dt),
        tidy(volume->dt_min), volume->labels.count, gap->from.x, gap->from.y, gap->to.x, gap->to.y,
        volume->rules.cell, volume->step, answer->walks.exact, tidy(answer->walks.log10),
        tidy(via_t1), tidy(via_t2), tidy(volume->size), tidy(volume->size_before),
        scored ? (double)answer->truth_samples : NAN, scored ? (double)answer->truth_outside : NAN);
}

static bool add_tiles(sk_gap_tables *tables, const sk_gap_answer *answer, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    bool ok = true;
    for (size_t i = 0; ok && i < volume->labels.count; i++) {
        sk_tile_label label = volume->labels.items[i];
        ok = SK_PUT_ROW(tables->tiles, err, tables->count, label.tile.col, label.tile.row,
                        tidy(label.la), tidy(label.lb),
                        tidy(SK_MAX(0, volume->dt - label.la - label.lb)), answer->likelihoods[i],
                        answer->interests[i]);
    }
    for (size_t i = 0; ok && i < volume->windows.count; i++) {
        sk_tile_window window = volume->windows.items[i];
        sk_tile tile = volume->labels.items[window.label].tile;
        ok = SK_PUT_ROW(tables->windows, err, tables->count, tile.col, tile.row,
                        tidy(volume->t1 + window.t1), tidy(volume->t1 + window.t2));
    }
    return ok;
}

static bool add_occupancy(sk_gap_tables *tables, const sk_gap_answer *answer, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    for (int32_t t = 0; answer->occupancy && t <= volume->steps; t++) {
        double time = tidy(volume->t1 + sk_spacetime_time(volume, t));
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            sk_tile tile = volume->labels.items[volume->cells[cell]].tile;
            if (!SK_PUT_ROW(tables->occupancy, err, tables->count, time, tile.col, tile.row,
                            answer->occupancy[cell]))
                return false;
        }
    }
    return true;
}

static bool add_routes(sk_gap_tables *tables, const sk_gap_answer *answer, sk_error *err) {
    const sk_spacetime *volume = &answer->volume;
    bool ok = true;
    for (size_t i = 0; ok && i < answer->routes.routes.count; i++) {
        sk_route route = answer->routes.routes.items[i];
        sk_put_text(tables->routes, sk_style_name(route.style));
        sk_put_text(tables->routes, route.note);
        ok = SK_PUT_ROW(tables->routes, err, tables->count, i, route.moves, route.waits,
                        route.turns, route.reversals, answer->errors[i]);
        for (size_t k = route.first; ok && k < route.first + route.count; k++) {
            sk_route_point point = answer->routes.points.items[k];
            sk_tile tile = sk_tile_at(point.at, volume->rules.cell);
            ok = SK_PUT_ROW(tables->steps, err, tables->count, i, tidy(point.t), tile.col, tile.row,
                            point.at.x, point.at.y);
        }
        for (int32_t t = 0; ok && !route.count && t <= volume->steps; t++) {
            sk_tile tile = sk_routes_tile(&answer->routes, volume, i, t);
            ok = SK_PUT_ROW(tables->steps, err, tables->count, i,
                            tidy(volume->t1 + sk_spacetime_time(volume, t)), tile.col, tile.row,
                            NAN, NAN);
        }
    }
    return ok;
}

bool sk_gap_tables_add(sk_gap_tables *tables, const char *npc, const sk_gap *gap, sk_style expected,
                       const sk_gap_answer *answer, sk_error *err) {
    bool ok = add_gap(tables, npc, gap, expected, answer, err) && add_tiles(tables, answer, err) &&
              add_occupancy(tables, answer, err) && add_routes(tables, answer, err);
    tables->count++;
    return ok;
}
