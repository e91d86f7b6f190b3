#include "run/world.h"

#include "run/scenery.h"

#include <limits.h>
#include <string.h>

bool sk_map_check_needs(sk_map *map, unsigned flags, sk_error *err) {
    static const struct {
        unsigned flag;
        const char *table;
    } needs[] = {{0, "vertices"},
                 {SK_NEEDS_SEGMENTS, "segments"},
                 {SK_NEEDS_SPOTS, "spots"},
                 {SK_NEEDS_COVERPOINTS, "coverpoints"},
                 {SK_NEEDS_PATROLS, "patrols"},
                 {SK_NEEDS_GOALS, "goals"}};
    if (sk_map_has(map, "stops"))
        flags &= ~(unsigned)SK_NEEDS_GOALS;
    for (size_t i = 0; i < SK_COUNT(needs); i++)
        if ((flags & needs[i].flag) == needs[i].flag && !sk_map_has(map, needs[i].table) &&
            !sk_map_read(map, needs[i].table, NULL, err))
            return false;
    return true;
}

static bool check_point(sk_point point, sk_origin origin, sk_error *err) {
    if (!sk_point_in_limits(point))
        return sk_fail_at(err, origin, "(%g, %g) is beyond the limit of %g on coordinates", point.x,
                          point.y, SK_COORDINATE_LIMIT);
    return true;
}

static bool read_segments(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    sk_places *rows = &loaded->segments;
    if (!sk_map_read_lines(map, "segments", rows, err))
        return false;
    for (size_t i = 0; i < rows->count; i++) {
        sk_segment segment = {rows->points[2 * i], rows->points[2 * i + 1]};
        if (!check_point(segment.a, rows->origins[i], err) ||
            !check_point(segment.b, rows->origins[i], err) ||
            !SK_PUSH(&features->segments, err, segment))
            return false;
    }
    return true;
}

static bool read_spots(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    sk_places *rows = &loaded->spots;
    if (!sk_map_read_points(map, "spots", rows, err))
        return false;
    for (size_t i = 0; i < rows->count; i++)
        if (!check_point(rows->points[i], rows->origins[i], err) ||
            !SK_PUSH(&features->spots, err, rows->points[i]))
            return false;
    return true;
}

/* A column that counts from 0. */
static bool read_index(const sk_reader *rows, int column, int *index, sk_error *err) {
    int64_t value = sk_reader_integer(rows, column);
    if (value < 0 || value > INT_MAX)
        return sk_fail_row(err, rows, "%s is %lld, but must be from 0 to %d",
                           sk_reader_column(rows, column)->name, (long long)value, INT_MAX);
    *index = (int)value;
    return true;
}

static sk_side read_side(const sk_reader *rows, int column) {
    return strcmp(sk_reader_text(rows, column), sk_side_name(SK_GUARDS)) == 0 ? SK_GUARDS
                                                                              : SK_HIDERS;
}

static bool read_wait(const sk_reader *rows, int column, double *wait, sk_error *err) {
    *wait = sk_reader_number(rows, column);
    return *wait >= 0 || sk_fail_row(err, rows, "wait is %g, but cannot be negative", *wait);
}

static bool read_coverpoints(sk_map *map, sk_map_world *loaded, sk_features *features,
                             sk_error *err) {
    if (!sk_map_read_points(map, "coverpoints", &loaded->coverpoints, err))
        return false;
    sk_reader *rows = sk_map_read(map, "coverpoints", "x y contour seq", err);
    while (rows && sk_reader_next(rows)) {
        sk_post post;
        if (!sk_reader_checked_point(rows, 0, &post.at, err) ||
            !read_index(rows, 2, &post.contour, err) || !read_index(rows, 3, &post.seq, err) ||
            !SK_PUSH(&features->coverpoints, err, post))
            return false;
    }
    return rows != NULL;
}

/* Rows for points or spots that have since been swapped away no longer say anything. */
static bool read_covers(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    sk_reader *rows = sk_map_read(map, "covers", "point spot", err);
    while (rows && sk_reader_next(rows)) {
        sk_post_view view = {sk_places_find(&loaded->coverpoints, sk_reader_integer(rows, 0)),
                             sk_places_find(&loaded->spots, sk_reader_integer(rows, 1))};
        if (view.point != SK_NONE && view.spot != SK_NONE && !SK_PUSH(&features->covers, err, view))
            return false;
    }
    return rows != NULL;
}

static bool read_start(const sk_reader *rows, sk_features *features, sk_error *err) {
    sk_start start = {.side = read_side(rows, 0),
                      .heading = sk_reader_number(rows, 4),
                      .origin = sk_reader_keep_origin(rows, &features->texts)};
    return read_index(rows, 1, &start.agent, err) &&
           sk_reader_checked_point(rows, 2, &start.at, err) &&
           SK_PUSH(&features->starts, err, start);
}

static bool read_waypoint(const sk_reader *rows, sk_features *features, sk_error *err) {
    sk_waypoint stop = {.heading = sk_reader_number(rows, 4),
                        .origin = sk_reader_keep_origin(rows, &features->texts)};
    return read_index(rows, 0, &stop.guard, err) &&
           sk_reader_checked_point(rows, 1, &stop.at, err) && read_wait(rows, 3, &stop.wait, err) &&
           SK_PUSH(&features->patrols, err, stop);
}

/* Of `goals`, which has only the first three columns, or of `stops`. */
static bool read_stop(const sk_reader *rows, sk_features *features, sk_error *err) {
    sk_stop stop = {.is_goal = sk_reader_column_count(rows) == 3,
                    .origin = sk_reader_keep_origin(rows, &features->texts)};
    if (!stop.is_goal) {
        stop.name = sk_reader_keep_text(rows, 4, &features->texts);
        stop.key = sk_reader_keep_text(rows, 5, &features->texts);
    }
    return read_index(rows, 0, &stop.hider, err) &&
           sk_reader_checked_point(rows, 1, &stop.at, err) &&
           (stop.is_goal || read_wait(rows, 3, &stop.wait, err)) &&
           SK_PUSH(&features->stops, err, stop);
}

static bool read_body(const sk_reader *rows, sk_features *features, sk_error *err) {
    sk_own_body body = {.side = read_side(rows, 0),
                        .name = sk_reader_keep_text(rows, 2, &features->texts),
                        .origin = sk_reader_keep_origin(rows, &features->texts)};
    double *figures[] = {&body.speed, &body.run_speed, &body.turn, &body.sight,
                         &body.fov,   &body.hearing,   &body.pan,  &body.period};
    for (int i = 0; i < (int)SK_COUNT(figures); i++)
        *figures[i] = sk_reader_number(rows, 3 + i);
    return read_index(rows, 1, &body.agent, err) && SK_PUSH(&features->bodies, err, body);
}

static bool read_agents(sk_map *map, sk_features *features, sk_error *err) {
    static const struct {
        const char *table, *columns;
        bool (*read)(const sk_reader *, sk_features *, sk_error *);
    } tables[] = {
        {"starts", "team agent x y heading", read_start},
        {"patrols", "guard x y wait heading", read_waypoint},
        {"goals", "hider x y", read_stop},
        {"stops", "hider x y wait name key", read_stop},
        {"bodies", "team agent name speed run_speed turn sight fov hearing pan period", read_body}};
    for (size_t i = 0; i < SK_COUNT(tables); i++) {
        if (!sk_map_has(map, tables[i].table))
            continue;
        sk_reader *rows = sk_map_read(map, tables[i].table, tables[i].columns, err);
        if (!rows)
            return false;
        while (sk_reader_next(rows))
            if (!tables[i].read(rows, features, err))
                return false;
    }
    return true;
}

bool sk_map_read_features(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    static const struct {
        const char *table;
        bool (*read)(sk_map *, sk_map_world *, sk_features *, sk_error *);
    } readers[] = {{"segments", read_segments},
                   {"spots", read_spots},
                   {"coverpoints", read_coverpoints},
                   {"covers", read_covers}};
    for (size_t i = 0; i < SK_COUNT(readers); i++)
        if (sk_map_has(map, readers[i].table) && !readers[i].read(map, loaded, features, err))
            return false;
    return read_agents(map, features, err) &&
           sk_map_read_scenery(map, NULL, &features->scenery, &features->texts, err);
}

bool sk_map_read_world(sk_map *map, sk_map_world *loaded, sk_error *err) {
    *loaded = (sk_map_world){0};
    sk_shape walk = {0};
    sk_shape sight = {0};
    sk_features features = {0};
    if (sk_map_read_shape(map, "walk", &walk, err) &&
        sk_map_read_shape(map, "sight", &sight, err) &&
        sk_map_inputs(map, SK_WORLD_TABLES, &loaded->inputs, err) &&
        sk_map_read_features(map, loaded, &features, err))
        loaded->world = sk_world_new(&walk, &sight, &features, map->threads, err);
    sk_features_free(&features);
    sk_shape_free(&walk);
    sk_shape_free(&sight);
    return loaded->world != NULL;
}

void sk_map_world_free(sk_map_world *loaded) {
    sk_world_free(loaded->world);
    sk_places_free(&loaded->segments);
    sk_places_free(&loaded->spots);
    sk_places_free(&loaded->coverpoints);
    *loaded = (sk_map_world){0};
}
