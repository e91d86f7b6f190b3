/* The tables of sight: polygons for points, and lines of sight for pairs. */
#include "run/queries.h"
#include "run/stages.h"
#include "sight/isovist.h"
#include "sight/lines.h"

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

static bool list_points(sk_map *map, const sk_isovist_params *chosen, viewer *work, sk_error *err) {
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

static bool answer_points(sk_map *map, const sk_isovist_params *chosen, viewer *work,
                          sk_error *err) {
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

static bool write_isovists(sk_map *map, const sk_isovist_params *chosen, const sk_mesh *mesh,
                           sk_view view, sk_error *err) {
    viewer work = {.mesh = mesh, .view = view};
    if (!SK_NEW(work.isovists, map->threads, err))
        return false;
    work.sight = sk_sight_build(mesh, err);
    bool ok = work.sight && list_points(map, chosen, &work, err) &&
              answer_points(map, chosen, &work, err);
    for (int i = 0; i < map->threads; i++)
        sk_isovist_free(&work.isovists[i]);
    free(work.isovists);
    free(work.headings);
    sk_places_free(&work.points);
    sk_sight_free(work.sight);
    return ok;
}

typedef struct {
    sk_view view;
    sk_places pairs;
    sk_lines *lines;
} spotter;

/* The rim of the view counts as inside it. */
static bool is_in_view(sk_view view, sk_point from, sk_point to) {
    return sk_distance(from, to) <= view.range &&
           (view.fov >= 360 || sk_same(from, to) ||
            fabs(sk_angle_wrap(sk_heading(sk_sub(to, from)) - view.heading)) <= view.fov / 2);
}

static bool answer_pair(void *context, size_t index, int worker, sk_answer *answer, sk_error *err) {
    (void)worker;
    (void)err;
    const spotter *work = context;
    sk_point from = work->pairs.points[2 * index];
    sk_point to = work->pairs.points[2 * index + 1];
    sk_answer_check_ends(answer, sk_lines_hold(work->lines, from), sk_lines_hold(work->lines, to));
    answer->values[0] = is_in_view(work->view, from, to) && sk_lines_clear(work->lines, from, to);
    return true;
}

static bool write_sightlines(sk_map *map, const sk_isovist_params *chosen, const sk_mesh *mesh,
                             sk_view view, sk_error *err) {
    spotter work = {.view = view, .lines = sk_lines_build(mesh, err)};
    sk_query_batch batch = {.queries = &work.pairs,
                            .noun = "pair",
                            .value_count = 1,
                            .answer = answer_pair,
                            .context = &work};
    if (work.lines && sk_map_read_pairs(map, chosen->from, chosen->to, &work.pairs, err))
        batch.answers = sk_map_write(map, "sightlines", "pair visible problem", err);
    bool ok = batch.answers && sk_map_answer(map, &batch, err);
    sk_places_free(&work.pairs);
    sk_lines_free(work.lines);
    return ok;
}

bool sk_map_isovist(sk_map *map, sk_isovist_params params, sk_error *err) {
    const sk_isovist_params *chosen = &params;
    bool points = !isnan(chosen->at.x) || !isnan(chosen->grid.value);
    bool pairs = !isnan(chosen->from.x);
    if (!points && !pairs) {
        points = sk_map_has(map, "points");
        pairs = sk_map_has(map, "pairs");
    }
    sk_mesh *mesh = sk_map_read_mesh(map, "sight", err);
    if (!mesh)
        return false;
    sk_view view = {INFINITY, chosen->fov, chosen->heading};
    if (!isnan(chosen->sight.value))
        view.range = sk_span_length(chosen->sight, sk_box_size(mesh->bounds));
    bool ok = (points || pairs ||
               sk_fail(err, "no table \"points\" or \"pairs\": give points=FILE.csv, "
                            "pairs=FILE.csv, --at X,Y, --grid CELL, or --from and --to")) &&
              (!points || write_isovists(map, chosen, mesh, view, err)) &&
              (!pairs || write_sightlines(map, chosen, mesh, view, err));
    sk_mesh_free(mesh);
    return ok;
}
