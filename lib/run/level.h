/* Between tables and geometry: a map's layers, and tables of points and lines. */
#ifndef SK_RUN_LEVEL_H
#define SK_RUN_LEVEL_H

#include "geom/shape.h"
#include "table/map.h"

static inline sk_point sk_reader_point(const sk_reader *reader, int x_column) {
    return (sk_point){sk_reader_number(reader, x_column), sk_reader_number(reader, x_column + 1)};
}

/* Reads the layer "walk" or "sight" of `vertices` into an empty shape, which the caller frees,
 * after a failure too. */
bool sk_map_read_shape(sk_map *map, const char *layer, sk_shape *shape, sk_error *err);

/* Whether `maps` says that y points down. It is false if there is no such row. */
bool sk_map_y_down(sk_map *map);

/* A level to write. `holes` is the column of `maps`; the others are worked out. */
typedef struct {
    const sk_shape *walk, *sight;
    int holes;
    bool y_down;
} sk_level_rows;

/* Writes `maps` and `vertices`. */
bool sk_map_write_level(sk_map *map, sk_level_rows level, sk_error *err);

/* The same, without provenance, into a dataset of the caller's. */
bool sk_dataset_write_level(sk_dataset *dataset, const char *map, sk_level_rows level,
                            sk_error *err);

/* The rows of a table with one id column, in the order of their ids, which need not be 0, 1, 2...
 */
typedef struct {
    size_t count;     /* of rows */
    sk_point *points; /* one for each row; for lines two, at 2 * row and 2 * row + 1 */
    int64_t *ids;
    sk_origin *origins; /* for sk_fail_at */
} sk_places;

/* Read columns x, y, or x1, y1, x2, y2. The caller frees `places`, after a failure too. */
bool sk_map_read_points(sk_map *map, const char *table, sk_places *places, sk_error *err);
bool sk_map_read_lines(sk_map *map, const char *table, sk_places *places, sk_error *err);
void sk_places_free(sk_places *places);

/* The row with that id, or SK_NONE. */
int sk_places_find(const sk_places *places, int64_t id);

/* Write `count` rows with ids from 0. Lines take two points each. */
bool sk_map_write_points(sk_map *map, const char *table, const sk_point *points, size_t count,
                         sk_error *err);
bool sk_map_write_lines(sk_map *map, const char *table, const sk_point *ends, size_t count,
                        sk_error *err);

#endif
