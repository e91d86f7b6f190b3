#include "run/features.h"

#include "base/text.h"
#include "table/words.h"

#include <string.h>

typedef enum { AS_POINT, AS_SEGMENT, AS_BOX, AS_TILE, AS_PATH, AS_RING, AS_LEVEL } reading;

typedef struct {
    const char *tables; /* NULL for any table that has the columns */
    const char *coordinates;
    reading as;
    const char *group; /* the columns that the rows of one sk_feature share; NULL for a row each */
} rule;

/* The first that fits is used. Patrols and traces stay points, to keep their times and headings. */
static const rule rules[] = {
    {"vertices", "x y", AS_LEVEL, "layer"},
    {"outlines", "x y", AS_RING, "point"},
    {"waypoints", "x y", AS_PATH, "pair"},
    {"steps", "col row", AS_PATH, "gap route"},
    {"tiles windows occupancy", "col row", AS_TILE, NULL},
    {"absences unknown", "x1 y1 x2 y2", AS_BOX, NULL},
    {NULL, "xmin ymin xmax ymax", AS_BOX, NULL},
    {NULL, "x1 y1 x2 y2", AS_SEGMENT, NULL},
    {NULL, "x y", AS_POINT, NULL},
};

typedef struct {
    sk_dataset *dataset;
    sk_reader *rows;
    const rule *how;
    int coordinates[4], coordinate_count;
    int *places; /* of the feature's cells among the row's */
    sk_feature current;
    sk_text layer; /* holds the only text cell that a group can have */
    int64_t region, ring;
    sk_reader *gaps; /* in step with the rows, for the size of their tiles */
    bool has_gap;
    sk_arena arena;
} builder;

static bool fits(builder *build, const char *table, const rule *how) {
    const char **names = sk_words_split(&build->arena, how->coordinates, ' ', NULL);
    if (!names || (how->tables && sk_words_find(how->tables, ' ', table) < 0))
        return false;
    for (build->coordinate_count = 0; *names; names++)
        if ((build->coordinates[build->coordinate_count++] = sk_reader_find(build->rows, *names)) <
            0)
            return false;
    build->how = how;
    return true;
}

static bool choose_rule(builder *build, const char *table, sk_error *err) {
    const sk_schema *schema = sk_schema_find(table);
    for (size_t i = 0; i < SK_COUNT(rules); i++)
        if (fits(build, schema ? schema->name : table, &rules[i]))
            return true;
    return sk_fail(err, "table \"%s\" has no coordinates: choose another, or leave out --format",
                   table);
}

static bool choose_cells(builder *build, sk_error *err) {
    sk_feature *current = &build->current;
    int count = sk_reader_column_count(build->rows);
    SK_ARENA_NEW(&build->arena, build->places, count);
    SK_ARENA_NEW(&build->arena, current->columns, count);
    SK_ARENA_NEW(&build->arena, current->cells, count);
    if (!sk_arena_ok(&build->arena, err))
        return false;
    const rule *how = build->how;
    for (int i = 0; i < count; i++) {
        const sk_column *column = sk_reader_column(build->rows, i);
        bool is_coordinate = false;
        for (int j = 0; j < build->coordinate_count && how->as != AS_TILE; j++)
            is_coordinate |= build->coordinates[j] == i;
        if (how->group ? sk_words_find(how->group, ' ', column->name) >= 0 : !is_coordinate) {
            build->places[current->cell_count] = i;
            current->columns[current->cell_count++] = column;
        }
    }
    return true;
}

static bool find_tile_size(builder *build, double *size, sk_error *err) {
    int64_t gap = sk_reader_integer(build->rows, sk_reader_find(build->rows, "gap"));
    if (!build->gaps) {
        build->gaps = sk_dataset_read(build->dataset, "gaps", NULL, "gap cell", err);
        if (!build->gaps)
            return false;
        build->has_gap = sk_reader_next(build->gaps);
    }
    for (; build->has_gap; build->has_gap = sk_reader_next(build->gaps)) {
        if (strcmp(sk_reader_map(build->gaps), sk_reader_map(build->rows)) == 0 &&
            sk_reader_integer(build->gaps, 0) == gap) {
            *size = sk_reader_number(build->gaps, 1);
            return true;
        }
    }
    return sk_fail_row(err, build->rows, "table \"gaps\" lacks gap %lld, which has the tiles' size",
                       (long long)gap);
}

static bool start_part(sk_feature *current, bool hole, sk_error *err) {
    return SK_PUSH(&current->parts, err, (sk_feature_part){current->points.count, 0, hole});
}

static bool add_point(sk_feature *current, sk_point point, sk_error *err) {
    current->parts.items[current->parts.count - 1].count++;
    return SK_PUSH(&current->points, err, point);
}

/* Closes the last ring, and turns it as GeoJSON asks: outer rings anticlockwise. */
static bool close_ring(sk_feature *current, sk_error *err) {
    const sk_feature_part *ring = &current->parts.items[current->parts.count - 1];
    sk_point first = current->points.items[ring->first];
    if (!add_point(current, first, err))
        return false;
    sk_point *points = current->points.items + ring->first;
    double area = 0;
    for (size_t i = 1; i < ring->count; i++)
        area += sk_cross(sk_sub(points[i - 1], first), sk_sub(points[i], first));
    for (size_t i = 0; (area < 0) != ring->hole && i < ring->count / 2; i++) {
        sk_point other = points[ring->count - 1 - i];
        points[ring->count - 1 - i] = points[i];
        points[i] = other;
    }
    return true;
}

static bool add_box(sk_feature *current, sk_point a, sk_point b, sk_error *err) {
    return add_point(current, a, err) && add_point(current, (sk_point){b.x, a.y}, err) &&
           add_point(current, b, err) && add_point(current, (sk_point){a.x, b.y}, err);
}

/* Ends a ring of the level, if the row starts another. */
static bool follow_rings(builder *build, sk_error *err) {
    int64_t region = sk_reader_integer(build->rows, sk_reader_find(build->rows, "region"));
    int64_t ring = sk_reader_integer(build->rows, sk_reader_find(build->rows, "ring"));
    bool new_region = region != build->region;
    bool ok = build->current.points.count == 0 || (!new_region && ring == build->ring) ||
              (close_ring(&build->current, err) && start_part(&build->current, !new_region, err));
    build->region = region;
    build->ring = ring;
    return ok;
}

static bool add_row(builder *build, sk_error *err) {
    double numbers[4] = {0};
    for (int i = 0; i < build->coordinate_count; i++) {
        int place = build->coordinates[i];
        if (sk_reader_is_empty(build->rows, place))
            return true;
        numbers[i] = sk_reader_number(build->rows, place);
        if (isnan(numbers[i]))
            return sk_fail_row(err, build->rows, "%s is \"%.80s\", not a number",
                               sk_reader_column(build->rows, place)->name,
                               sk_reader_text(build->rows, place));
    }
    sk_feature *current = &build->current;
    sk_point a = {numbers[0], numbers[1]}, b = {numbers[2], numbers[3]};
    reading as = build->how->as;
    if (strcmp(build->how->coordinates, "col row") == 0) {
        double size;
        if (!find_tile_size(build, &size, err))
            return false;
        b = sk_scale(sk_add(a, (sk_point){1, 1}), size);
        a = sk_scale(as == AS_TILE ? a : sk_add(a, (sk_point){0.5, 0.5}), size);
    }
    if (as == AS_BOX || as == AS_TILE)
        return add_box(current, a, b, err);
    return (as != AS_LEVEL || follow_rings(build, err)) && add_point(current, a, err) &&
           (as != AS_SEGMENT || add_point(current, b, err));
}

static bool start_feature(builder *build, sk_error *err) {
    sk_feature *current = &build->current;
    current->map = sk_reader_map(build->rows);
    current->points.count = current->parts.count = 0;
    for (int i = 0; i < current->cell_count; i++) {
        current->cells[i] = sk_reader_value(build->rows, build->places[i]);
        if (build->how->group && current->cells[i].text) {
            sk_text_clear(&build->layer);
            sk_text_add(&build->layer, current->cells[i].text);
            current->cells[i].text = sk_text_string(&build->layer);
        }
    }
    return sk_text_ok(&build->layer, err) && start_part(current, false, err);
}

static bool continues_feature(const builder *build) {
    const sk_feature *current = &build->current;
    bool same = strcmp(current->map, sk_reader_map(build->rows)) == 0;
    for (int i = 0; same && i < current->cell_count; i++)
        same = !sk_value_compare(current->cells[i], sk_reader_value(build->rows, build->places[i]));
    return same;
}

static bool end_feature(builder *build, sk_feature_visitor *visit, void *context, sk_error *err) {
    sk_feature *current = &build->current;
    reading as = build->how->as;
    if (current->points.count < 2)
        current->kind = current->points.count ? SK_FEATURE_POINT : SK_FEATURE_NONE;
    else if (as == AS_SEGMENT || as == AS_PATH)
        current->kind = SK_FEATURE_LINE;
    else
        current->kind = as == AS_LEVEL ? SK_FEATURE_POLYGONS : SK_FEATURE_POLYGON;
    bool ok = (current->kind < SK_FEATURE_POLYGON || close_ring(current, err)) &&
              visit(context, current, err);
    current->map = NULL;
    return ok;
}

static bool read_rows(builder *build, const char *layer, sk_feature_visitor *visit, void *context,
                      sk_error *err) {
    const sk_feature *current = &build->current;
    while (sk_reader_next(build->rows)) {
        if (layer && build->how->as == AS_LEVEL &&
            strcmp(sk_reader_text(build->rows, build->places[0]), layer) != 0)
            continue;
        if ((current->map && !continues_feature(build) &&
             !end_feature(build, visit, context, err)) ||
            (!current->map && !start_feature(build, err)) || !add_row(build, err) ||
            (!build->how->group && !end_feature(build, visit, context, err)))
            return false;
    }
    return !current->map || end_feature(build, visit, context, err);
}

bool sk_features_read(sk_dataset *dataset, const char *table, const char *layer,
                      sk_feature_visitor *visit, void *context, sk_error *err) {
    builder build = {.dataset = dataset, .rows = sk_dataset_read(dataset, table, NULL, NULL, err)};
    bool ok = build.rows && choose_rule(&build, table, err) && choose_cells(&build, err) &&
              visit(context, &build.current, err) &&
              read_rows(&build, layer, visit, context, err) && sk_dataset_settle(dataset, err);
    SK_VEC_FREE(&build.current.points);
    SK_VEC_FREE(&build.current.parts);
    sk_text_free(&build.layer);
    sk_arena_free(&build.arena);
    return ok;
}
