#include "isovist.h"

static const double most_grid_cells = 1 << 26;

typedef struct {
    const sk_mesh *mesh;
    sk_view view;
    sk_places points;
    double *headings; /* by point, NaN where it has none; or NULL */
    sk_sight *sight;
    sk_isovist *isovists; /* by worker */
} viewer;

static bool answer_point(void *context, size_t index, int worker, sk_answer *answer,
                         sk_error *err) {
    const viewer *work = context;
    sk_place eye = sk_mesh_locate(work->mesh, work->points.points[index]);
    answer->values[2] = eye.at.x;
    answer->values[3] = eye.at.y;
    if (eye.triangle == SK_NONE) {
        answer->problem = "the point is in a wall";
        answer->in_wall = true;
        return true;
    }
    sk_view view = work->view;
    if (work->headings && !isnan(work->headings[index]))
        view.heading = work->headings[index];
    sk_isovist *isovist = &work->isovists[worker];
    if (!sk_isovist_compute(isovist, work->sight, eye, view, err))
        return false;
    answer->values[0] = isovist->area;
    answer->values[1] = isovist->perimeter;
    answer->line = isovist->outline.items;
    answer->line_count = isovist->outline.count;
    return true;
}

/* The free centres of a grid of cells from (0, 0), row by row. */
static bool list_grid(viewer *work, double cell, sk_error *err) {
    sk_box bounds = work->mesh->bounds;
    sk_point first = {floor(bounds.min.x / cell), floor(bounds.min.y / cell)};
    double columns = ceil(bounds.max.x / cell) - first.x;
    double rows = ceil(bounds.max.y / cell) - first.y;
    if (!(columns * rows <= most_grid_cells))
        return sk_fail(err, "--grid %g makes %.3g cells, and the limit is %.0f: use larger cells",
                       cell, columns * rows, most_grid_cells);
    if (!SK_NEW(work->points.points, columns * rows, err))
        return false;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            sk_point centre = {(first.x + column + 0.5) * cell, (first.y + row + 0.5) * cell};
            if (sk_mesh_holds(work->mesh, centre))
                work->points.points[work->points.count++] = centre;
        }
    }
    return work->points.count > 0 ||
           sk_fail(err, "no cell of --grid %g has a free centre: use smaller cells", cell);
}

static bool list_points(sk_map *map, viewer *work, sk_error *err) {
    const settings *chosen = map->settings;
    if (!isnan(chosen->grid.value))
        return list_grid(work, sk_span_length(chosen->grid, sk_box_size(work->mesh->bounds)), err);
    if (!isnan(chosen->at.x)) {
        if (!SK_NEW(work->points.points, 1, err))
            return false;
        work->points.points[work->points.count++] = chosen->at;
        return true;
    }
    if (!sk_map_read_points(map, "points", &work->points, err) ||
        !SK_NEW(work->headings, work->points.count, err))
        return false;
    sk_reader *headings = sk_map_read(map, "points", "heading", err);
    for (size_t i = 0; headings && sk_reader_next(headings); i++)
        work->headings[i] = sk_reader_number(headings, 0);
    return headings != NULL;
}

static bool answer_points(sk_map *map, viewer *work, sk_error *err) {
    const settings *chosen = map->settings;
    sk_query_batch batch = {.queries = &work->points,
                            .noun = "point",
                            .value_count = 4,
                            .answer = answer_point,
                            .context = work};
    batch.answers = sk_map_write(map, "isovists", "point area perimeter x y problem", err);
    sk_writer *lines = batch.answers ? sk_map_write(map, "outlines", "point seq x y", err) : NULL;
    batch.lines = chosen->outlines ? lines : NULL;
    return lines && sk_map_answer(map, &batch, err);
}

bool write_isovists(sk_map *map, const sk_mesh *mesh, sk_view view, sk_error *err) {
    viewer work = {.mesh = mesh, .view = view};
    if (!SK_NEW(work.isovists, map->threads, err))
        return false;
    work.sight = sk_sight_build(mesh, err);
    bool ok = work.sight && list_points(map, &work, err) && answer_points(map, &work, err);
    for (int i = 0; i < map->threads; i++)
        sk_isovist_free(&work.isovists[i]);
    free(work.isovists);
    free(work.headings);
    sk_places_free(&work.points);
    sk_sight_free(work.sight);
    return ok;
}
