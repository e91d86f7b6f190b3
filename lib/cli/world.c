#include "cli/world.h"

#include "sim/strategy.h"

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

static bool read_point(const sk_reader *rows, int column, sk_point *point, sk_error *err) {
    *point = sk_reader_point(rows, column);
    return check_point(*point, sk_reader_origin(rows), err);
}

static bool read_coverpoints(sk_map *map, sk_map_world *loaded, sk_features *features,
                             sk_error *err) {
    if (!sk_map_read_points(map, "coverpoints", &loaded->coverpoints, err))
        return false;
    sk_reader *rows = sk_map_read(map, "coverpoints", "x y contour seq", err);
    while (rows && sk_reader_next(rows)) {
        sk_post post;
        if (!read_point(rows, 0, &post.at, err) || !read_index(rows, 2, &post.contour, err) ||
            !read_index(rows, 3, &post.seq, err) || !SK_PUSH(&features->coverpoints, err, post))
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

static bool read_starts(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    (void)loaded;
    sk_reader *rows = sk_map_read(map, "starts", "team agent x y heading", err);
    while (rows && sk_reader_next(rows)) {
        bool guard = strcmp(sk_reader_text(rows, 0), sk_side_name(SK_GUARDS)) == 0;
        sk_start start = {.side = guard ? SK_GUARDS : SK_HIDERS,
                          .heading = sk_reader_number(rows, 4)};
        if (!read_index(rows, 1, &start.agent, err) || !read_point(rows, 2, &start.at, err) ||
            !SK_PUSH(&features->starts, err, start))
            return false;
    }
    return rows != NULL;
}

static bool read_patrols(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    (void)loaded;
    sk_reader *rows = sk_map_read(map, "patrols", "guard x y wait heading", err);
    while (rows && sk_reader_next(rows)) {
        sk_patrol_stop stop = {.wait = sk_reader_number(rows, 3),
                               .heading = sk_reader_number(rows, 4)};
        if (stop.wait < 0)
            return sk_fail_row(err, rows, "wait is %g, but cannot be negative", stop.wait);
        if (!read_index(rows, 0, &stop.guard, err) || !read_point(rows, 1, &stop.at, err) ||
            !SK_PUSH(&features->patrols, err, stop))
            return false;
    }
    return rows != NULL;
}

static bool read_goals(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    (void)loaded;
    sk_reader *rows = sk_map_read(map, "goals", "hider x y", err);
    while (rows && sk_reader_next(rows)) {
        sk_hider_goal goal;
        if (!read_index(rows, 0, &goal.hider, err) || !read_point(rows, 1, &goal.at, err) ||
            !SK_PUSH(&features->goals, err, goal))
            return false;
    }
    return rows != NULL;
}

static bool read_features(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err) {
    static const struct {
        const char *table;
        bool (*read)(sk_map *, sk_map_world *, sk_features *, sk_error *);
    } readers[] = {
        {"segments", read_segments}, {"spots", read_spots},   {"coverpoints", read_coverpoints},
        {"covers", read_covers},     {"starts", read_starts}, {"patrols", read_patrols},
        {"goals", read_goals}};
    for (size_t i = 0; i < SK_COUNT(readers); i++)
        if (sk_map_has(map, readers[i].table) && !readers[i].read(map, loaded, features, err))
            return false;
    return true;
}

bool sk_map_read_world(sk_map *map, sk_map_world *loaded, sk_error *err) {
    *loaded = (sk_map_world){0};
    sk_shape walk = {0};
    sk_shape sight = {0};
    sk_features features = {0};
    if (sk_map_read_shape(map, "walk", &walk, err) &&
        sk_map_read_shape(map, "sight", &sight, err) &&
        read_features(map, loaded, &features, err) &&
        sk_map_inputs(map, SK_WORLD_TABLES, &loaded->inputs, err))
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
