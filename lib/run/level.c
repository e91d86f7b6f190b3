#include "run/level.h"

#include "geom/mesh.h"

#include <stdio.h>
#include <string.h>

/* Gathers the rows of one layer into rings. */
typedef struct {
    sk_shape *shape;
    SK_VEC(sk_point) points;
    int64_t region, ring;
    sk_origin origin; /* of the ring's first row */
} ring_builder;

static bool end_ring(ring_builder *builder, sk_error *err) {
    size_t count = builder->points.count;
    builder->points.count = 0;
    return count == 0 ||
           sk_shape_add_ring(builder->shape, builder->points.items, count, builder->ring != 0,
                             err) ||
           sk_fail_at(err, builder->origin, "region %lld, ring %lld: %s",
                      (long long)builder->region, (long long)builder->ring, err->message);
}

static bool add_vertex(ring_builder *builder, const sk_reader *row, sk_error *err) {
    int64_t region = sk_reader_integer(row, 1), ring = sk_reader_integer(row, 2);
    bool new_region = builder->points.count == 0 || region != builder->region;
    if (new_region || ring != builder->ring) {
        if (!end_ring(builder, err))
            return false;
        if (new_region && ring != 0)
            return sk_fail_row(err, row,
                               "region %lld starts at ring %lld: its outer ring must be 0",
                               (long long)region, (long long)ring);
        builder->region = region;
        builder->ring = ring;
        builder->origin = sk_reader_origin(row);
    }
    return SK_PUSH(&builder->points, err, sk_reader_point(row, 3));
}

bool sk_map_read_shape(sk_map *map, const char *layer, sk_shape *shape, sk_error *err) {
    sk_reader *rows = sk_map_read(map, "vertices", "layer region ring x y", err);
    ring_builder builder = {.shape = shape};
    bool ok = rows != NULL;
    while (ok && sk_reader_next(rows))
        if (strcmp(sk_reader_text(rows, 0), layer) == 0)
            ok = add_vertex(&builder, rows, err);
    ok = ok && end_ring(&builder, err) &&
         (shape->rings.count > 0 ||
          sk_fail(err, "table \"vertices\" has no %s layer: map2poly writes both walk and sight",
                  layer));
    SK_VEC_FREE(&builder.points);
    sk_reader_close(rows);
    return ok;
}

bool sk_map_y_down(sk_map *map) {
    sk_error ignored;
    sk_reader *row = sk_dataset_read(map->dataset, "maps", map->name, "y_axis", &ignored);
    bool down = row && sk_reader_next(row) && strcmp(sk_reader_text(row, 0), "down") == 0;
    sk_reader_close(row);
    return down;
}

static bool put_layer(sk_writer *rows, const char *layer, const sk_shape *shape, sk_error *err) {
    int number = 0;
    for (size_t i = 0; i < shape->rings.count; i++) {
        const sk_ring *ring = &shape->rings.items[i];
        number = ring->hole ? number + 1 : 0;
        for (int32_t seq = 0; seq < ring->count; seq++) {
            sk_point point = shape->points.items[ring->first + seq];
            sk_put_text(rows, layer);
            if (!SK_PUT_ROW(rows, err, ring->region, number, seq, point.x, point.y))
                return false;
        }
    }
    return true;
}

static const char MAP_COLUMNS[] = "y_axis area sight_area regions holes xmin ymin xmax ymax";
static const char VERTEX_COLUMNS[] = "layer region ring seq x y";

static bool put_level(sk_writer *maps, sk_writer *vertices, sk_level_rows level, sk_error *err) {
    sk_box box = sk_shape_bounds(level.sight);
    sk_put_text(maps, level.y_down ? "down" : "up");
    return SK_PUT_ROW(maps, err, sk_shape_area(level.walk), sk_shape_area(level.sight),
                      level.walk->regions, level.holes, box.min.x, box.min.y, box.max.x,
                      box.max.y) &&
           put_layer(vertices, "sight", level.sight, err) &&
           put_layer(vertices, "walk", level.walk, err);
}

bool sk_map_write_level(sk_map *map, sk_level_rows level, sk_error *err) {
    sk_writer *maps = sk_map_write(map, "maps", MAP_COLUMNS, err);
    sk_writer *vertices = maps ? sk_map_write(map, "vertices", VERTEX_COLUMNS, err) : NULL;
    return vertices && put_level(maps, vertices, level, err);
}

bool sk_dataset_write_level(sk_dataset *dataset, const char *map, sk_level_rows level,
                            sk_error *err) {
    sk_writer *maps = sk_dataset_write(dataset, "maps", map, MAP_COLUMNS, err);
    sk_writer *vertices =
        maps ? sk_dataset_write(dataset, "vertices", map, VERTEX_COLUMNS, err) : NULL;
    return vertices && put_level(maps, vertices, level, err);
}

static const char *coordinates(size_t per_row) {
    return per_row == 1 ? "x y" : "x1 y1 x2 y2";
}

static bool read_place(const sk_reader *row, size_t per_row, sk_places *places, sk_error *err) {
    for (int column = 1; column <= 2 * (int)per_row; column++)
        if (!(fabs(sk_reader_number(row, column)) <= SK_COORDINATE_LIMIT))
            return sk_fail_row(err, row, "%s is empty or beyond %g",
                               sk_reader_column(row, column)->name, SK_COORDINATE_LIMIT);
    for (size_t i = 0; i < per_row; i++)
        places->points[per_row * places->count + i] = sk_reader_point(row, 1 + 2 * (int)i);
    places->ids[places->count] = sk_reader_integer(row, 0);
    places->origins[places->count++] = sk_reader_origin(row);
    return true;
}

static bool read_places(sk_map *map, const char *table, size_t per_row, sk_places *places,
                        sk_error *err) {
    *places = (sk_places){0};
    const sk_schema *schema = sk_schema_find(table);
    if (!schema || schema->key_count == 0)
        return sk_fail(err, "table \"%s\" has no ids", table);
    char columns[128];
    snprintf(columns, sizeof columns, "%s %s",
             schema->columns[schema->key[schema->key_count - 1]].name, coordinates(per_row));
    sk_reader *rows = sk_map_read(map, table, columns, err);
    size_t count = rows ? sk_reader_rows(rows) : 0;
    bool ok = rows && SK_NEW(places->points, per_row * count, err) &&
              SK_NEW(places->ids, count, err) && SK_NEW(places->origins, count, err);
    while (ok && sk_reader_next(rows))
        ok = read_place(rows, per_row, places, err);
    sk_reader_close(rows);
    return ok;
}

bool sk_map_read_points(sk_map *map, const char *table, sk_places *places, sk_error *err) {
    return read_places(map, table, 1, places, err);
}

bool sk_map_read_lines(sk_map *map, const char *table, sk_places *places, sk_error *err) {
    return read_places(map, table, 2, places, err);
}

int sk_places_find(const sk_places *places, int64_t id) {
    size_t low = 0;
    size_t high = places->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (places->ids[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < places->count && places->ids[low] == id ? (int)low : SK_NONE;
}

void sk_places_free(sk_places *places) {
    free(places->points);
    free(places->ids);
    free(places->origins);
    *places = (sk_places){0};
}

static bool write_places(sk_map *map, const char *table, size_t per_row, const sk_point *points,
                         size_t count, sk_error *err) {
    sk_writer *rows = sk_map_write(map, table, coordinates(per_row), err);
    for (size_t i = 0; rows && i < per_row * count; i++) {
        sk_put_number(rows, points[i].x);
        sk_put_number(rows, points[i].y);
        if ((i + 1) % per_row == 0 && !sk_end_row(rows, err))
            return false;
    }
    return rows != NULL;
}

bool sk_map_write_points(sk_map *map, const char *table, const sk_point *points, size_t count,
                         sk_error *err) {
    return write_places(map, table, 1, points, count, err);
}

bool sk_map_write_lines(sk_map *map, const char *table, const sk_point *ends, size_t count,
                        sk_error *err) {
    return write_places(map, table, 2, ends, count, err);
}
