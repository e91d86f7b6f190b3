#include "table/degrees.h"

#include "base/report.h"
#include "table/intake.h"

#include <stdio.h>

static const char *const columns[][2] = {{"x", "y"}, {"x1", "y1"}, {"x2", "y2"}};
enum { PAIRS = SK_COUNT(columns) };

const char *sk_degrees_column(const char *header, size_t length) {
    static const char *const names[] = {"lat", "latitude", "lon", "lng", "long", "longitude"};
    for (size_t i = 0; i < PAIRS * SK_COUNT(names); i++) {
        size_t name = i / PAIRS, pair = i % PAIRS;
        char spelling[16];
        snprintf(spelling, sizeof spelling, "%s%s", names[name], columns[pair][0] + 1);
        if (sk_header_matches(header, length, spelling))
            return columns[pair][name < 2];
    }
    return NULL;
}

static bool read_four(sk_dataset *dataset, const char *table, const char *map, const char *names,
                      double first[2], double second[2]) {
    sk_error ignored;
    sk_reader *row = sk_dataset_read(dataset, table, map, names, &ignored);
    bool found = row && sk_reader_next(row);
    for (int axis = 0; found && axis < 2; axis++) {
        first[axis] = sk_reader_number(row, axis);
        second[axis] = sk_reader_number(row, 2 + axis);
    }
    sk_reader_close(row);
    return found;
}

bool sk_projection_find(sk_dataset *dataset, const char *map, sk_projection *projection) {
    return sk_dataset_rows(dataset, "projections", map) > 0 &&
           read_four(dataset, "projections", map, "longitude latitude x_scale y_scale",
                     projection->origin, projection->scale) &&
           projection->scale[0] > 0 && projection->scale[1] > 0;
}

typedef struct {
    sk_dataset *dataset;
    sk_part *part;
    sk_projection projection;
    double low[2], high[2]; /* the map's bounds */
    int places[PAIRS][2];   /* of the coordinates among the cells, or -1 */
    sk_value *cells;
    size_t points, near[2]; /* how many are near the map as degrees: as given, and swapped */
    bool swapped;
} conversion;

/* Within the map's own size of it. */
static bool is_near(const conversion *work, double longitude, double latitude) {
    double size = fmax(work->high[0] - work->low[0], work->high[1] - work->low[1]);
    bool near = true;
    for (int axis = 0; axis < 2; axis++) {
        double at = sk_from_degrees(&work->projection, axis, axis ? latitude : longitude);
        near &= at >= work->low[axis] - size && at <= work->high[axis] + size;
    }
    return near;
}

/* Counts the points, or else converts them and adds their rows again. */
static bool visit_rows(conversion *work, bool convert, sk_error *err) {
    sk_part *part = work->part;
    int width = (int)part->table->columns.count;
    sk_cursor cursor = {0};
    bool ok = sk_dataset_flush(work->dataset, err) && sk_part_settle(work->dataset, part, err) &&
              sk_part_open(work->dataset, part, &cursor, err);
    if (ok && convert)
        sk_part_clear(part);
    while (ok && cursor.row) {
        sk_row_unpack(cursor.row, work->cells, width);
        for (size_t i = 0; i < PAIRS; i++) {
            if (work->places[i][0] < 0 || work->places[i][1] < 0)
                continue;
            double *x = &work->cells[work->places[i][0]].number;
            double *y = &work->cells[work->places[i][1]].number;
            double given[] = {*x, *y};
            work->points += !isnan(*x);
            work->near[0] += is_near(work, *x, *y);
            work->near[1] += is_near(work, *y, *x);
            *x = sk_from_degrees(&work->projection, 0, given[work->swapped]);
            *y = sk_from_degrees(&work->projection, 1, given[!work->swapped]);
        }
        ok = (!convert || sk_part_append(work->dataset, part, sk_row_head_of(cursor.row),
                                         work->cells, part->width, err)) &&
             sk_cursor_step(&cursor, err);
    }
    sk_cursor_close(&cursor);
    return ok;
}

/* At longitude and latitude 0, degrees cannot be told from map units. */
static bool project_part(sk_dataset *dataset, sk_part *part, sk_error *err) {
    conversion work = {.dataset = dataset, .part = part};
    const char *source = dataset->sources.items[part->source];
    bool named = part->in_degrees;
    part->plain = part->in_degrees = false;
    if (!sk_projection_find(dataset, part->map, &work.projection))
        return !named ||
               sk_fail(err,
                       "%s is in longitude and latitude, but map \"%s\" has no projection: make it "
                       "with map2poly from a level in degrees, or give x and y in its own units",
                       source, part->map);
    for (size_t i = 0; i < PAIRS; i++)
        for (int axis = 0; axis < 2; axis++)
            work.places[i][axis] = sk_schema_column(part->table->schema, columns[i][axis]);
    read_four(dataset, "maps", part->map, "xmin ymin xmax ymax", work.low, work.high);
    bool ok = SK_NEW(work.cells, part->table->columns.count, err) && visit_rows(&work, false, err);
    work.swapped = work.near[1] > work.near[0];
    if (ok && (named || (2 * work.near[work.swapped] > work.points && !is_near(&work, 0, 0)))) {
        sk_note("%s: took its points as %s, and projected them as map \"%s\" was", source,
                work.swapped ? "latitude and then longitude" : "longitude and latitude", part->map);
        ok = visit_rows(&work, true, err);
    }
    free(work.cells);
    return ok;
}

bool sk_dataset_project(sk_dataset *dataset, sk_error *err) {
    for (size_t i = 0; i < dataset->tables.count; i++) {
        const sk_table *table = dataset->tables.items[i];
        for (size_t j = 0; table->schema->name && j < table->parts.count; j++)
            if (table->parts.items[j]->plain && !project_part(dataset, table->parts.items[j], err))
                return false;
    }
    return true;
}
