#include "cover/sightings.h"

#include "base/report.h"
#include "base/threads.h"
#include "geom/predicates.h"

#define MAX_CELLS 2e7
#define MAX_TESTS 4e9     /* pairs near enough to be tried */
#define MAX_SIGHTINGS 1e8 /* about 1.6 GB while solving */

enum { MAX_BUCKETS_A_SIDE = 1024, EYES_A_JOB = 64, JOBS_IN_FLIGHT = 64 };
enum { FEW_TARGETS = 500, FEW_TRIANGLES = 128 };

bool sk_cell_centres(const sk_mesh *mesh, double cell, sk_cover_points *centres, sk_error *err) {
    sk_box box = mesh->bounds;
    sk_point first = {floor(box.min.x / cell), floor(box.min.y / cell)};
    double columns = floor(box.max.x / cell) - first.x + 1;
    double rows = floor(box.max.y / cell) - first.y + 1;
    if (!(columns * rows <= MAX_CELLS))
        return sk_fail(err, "cells of %g make a grid of more than %.0f: raise --cell", cell,
                       MAX_CELLS);
    for (int32_t row = 0; row < (int32_t)rows; row++) {
        for (int32_t column = 0; column < (int32_t)columns; column++) {
            sk_point centre = {(first.x + column + 0.5) * cell, (first.y + row + 0.5) * cell};
            if (sk_mesh_holds(mesh, centre) && !SK_PUSH(centres, err, centre))
                return false;
        }
    }
    return true;
}

typedef struct {
    const sk_mesh *sight;
    const sk_cover_points *eyes, *targets;
    double range;
    const char *advice;
    double side; /* of a bucket */
    int32_t columns, rows;
    sk_lists buckets;                 /* by row and column: the targets there */
    sk_lists batches[JOBS_IN_FLIGHT]; /* by eye of a job: the targets that it sees */
    sk_lists sees;
} survey;

typedef struct {
    int32_t left, right, bottom, top; /* inclusive */
} window;

static window window_over(const survey *work, sk_box box) {
    sk_point low = sk_sub(box.min, work->sight->bounds.min);
    sk_point high = sk_sub(box.max, work->sight->bounds.min);
    return (window){(int32_t)sk_clamp(low.x / work->side, 0, work->columns - 1),
                    (int32_t)sk_clamp(high.x / work->side, 0, work->columns - 1),
                    (int32_t)sk_clamp(low.y / work->side, 0, work->rows - 1),
                    (int32_t)sk_clamp(high.y / work->side, 0, work->rows - 1)};
}

/* A row of buckets is contiguous. */
static sk_list window_row(const survey *work, window near, int32_t row) {
    sk_list left = sk_lists_at(&work->buckets, row * work->columns + near.left);
    sk_list right = sk_lists_at(&work->buckets, row * work->columns + near.right);
    return (sk_list){left.ids, (int32_t)(right.ids - left.ids) + right.count};
}

static bool fill_buckets(survey *work, sk_error *err) {
    sk_box box = work->sight->bounds;
    work->side = sk_clamp(work->range / 4, sk_box_size(box) / MAX_BUCKETS_A_SIDE, sk_box_size(box));
    work->columns = (int32_t)((box.max.x - box.min.x) / work->side) + 1;
    work->rows = (int32_t)((box.max.y - box.min.y) / work->side) + 1;
    sk_lists homes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < work->targets->count; i++) {
        window home = window_over(work, (sk_box){work->targets->items[i], work->targets->items[i]});
        int32_t bucket = home.bottom * work->columns + home.left;
        ok = sk_lists_append(&homes, (sk_list){&bucket, 1}, err);
    }
    ok = ok && sk_lists_invert(&homes, work->columns * work->rows, &work->buckets, err);
    sk_lists_free(&homes);
    return ok;
}

static double count_targets(const survey *work, sk_box box) {
    window near = window_over(work, box);
    double count = 0;
    for (int32_t row = near.bottom; row <= near.top; row++)
        count += window_row(work, near, row).count;
    return count;
}

/* A line of sight crosses each edge away from the eye, or runs along it. In a passage, few
 * triangles can be reached so, and this gives their box. In the open it gives up. */
static bool find_enclosure(const sk_mesh *mesh, sk_place eye, sk_box *box) {
    int32_t reached[FEW_TRIANGLES] = {eye.triangle}, count = 1;
    *box = (sk_box){eye.at, eye.at};
    for (int32_t i = 0; i < count; i++) {
        for (int32_t edge = 3 * reached[i]; edge < 3 * reached[i] + 3; edge++) {
            sk_point start = sk_edge_start(mesh, edge);
            int32_t across = mesh->edges[edge].across, known = count - 1;
            *box = sk_box_with(*box, start);
            if (across == SK_NONE || sk_orient(start, sk_edge_end(mesh, edge), eye.at) < 0)
                continue;
            while (known >= 0 && reached[known] != across / 3)
                known--;
            if (known < 0 && count == FEW_TRIANGLES)
                return false;
            if (known < 0)
                reached[count++] = across / 3;
        }
    }
    return !sk_place_is_contact(mesh, eye);
}

/* A box round all that a free eye may see. The extra half bucket keeps a target at exactly the
 * range inside, however sums round. */
static sk_box find_view(const survey *work, sk_place eye) {
    sk_point reach = {work->range + work->side / 2, work->range + work->side / 2};
    sk_box view = {sk_sub(eye.at, reach), sk_add(eye.at, reach)}, walls;
    if (count_targets(work, view) <= FEW_TARGETS || !find_enclosure(work->sight, eye, &walls))
        return view;
    return (sk_box){{fmax(view.min.x, walls.min.x), fmax(view.min.y, walls.min.y)},
                    {fmin(view.max.x, walls.max.x), fmin(view.max.y, walls.max.y)}};
}

static bool fail_too_large(const survey *work, sk_error *err) {
    return sk_fail(err, "%zu candidates and %zu targets make too many lines of sight: %s",
                   work->eyes->count, work->targets->count, work->advice);
}

static bool check_size(const survey *work, sk_error *err) {
    if ((double)work->eyes->count * (double)work->targets->count <= MAX_TESTS)
        return true;
    double tests = 0;
    for (size_t i = 0; i < work->eyes->count && tests <= MAX_TESTS; i++) {
        sk_place eye = sk_mesh_locate(work->sight, work->eyes->items[i]);
        tests += eye.triangle == SK_NONE ? 0 : count_targets(work, find_view(work, eye));
    }
    return tests <= MAX_TESTS || fail_too_large(work, err);
}

static bool look_around(const survey *work, sk_point at, sk_lists *sees, sk_error *err) {
    sk_place eye = sk_mesh_locate(work->sight, at);
    if (eye.triangle == SK_NONE)
        return sk_lists_end(sees, err);
    sk_box view = find_view(work, eye);
    window near = window_over(work, view);
    for (int32_t row = near.bottom; row <= near.top; row++) {
        sk_list targets = window_row(work, near, row);
        for (int32_t i = 0; i < targets.count; i++) {
            sk_point target = work->targets->items[targets.ids[i]];
            if (sk_box_holds(view, target) &&
                sk_distance_squared(at, target) <= work->range * work->range &&
                sk_mesh_clear(work->sight, eye, target) && !sk_lists_add(sees, targets.ids[i], err))
                return false;
        }
    }
    return sk_lists_end(sees, err);
}

static bool survey_batch(void *context, size_t job, int worker, sk_error *err) {
    (void)worker;
    survey *work = context;
    size_t end = SK_MIN((job + 1) * EYES_A_JOB, work->eyes->count);
    for (size_t eye = job * EYES_A_JOB; eye < end; eye++)
        if (!look_around(work, work->eyes->items[eye], &work->batches[job % JOBS_IN_FLIGHT], err))
            return false;
    return true;
}

static bool keep_batch(void *context, size_t job, sk_error *err) {
    survey *work = context;
    sk_lists *batch = &work->batches[job % JOBS_IN_FLIGHT];
    if ((double)(work->sees.ids.count + batch->ids.count) > MAX_SIGHTINGS)
        return fail_too_large(work, err);
    for (int32_t eye = 0; eye < sk_lists_count(batch); eye++)
        if (!sk_lists_append(&work->sees, sk_lists_at(batch, eye), err))
            return false;
    sk_progress_advance((size_t)sk_lists_count(batch));
    sk_lists_free(batch);
    return true;
}

bool sk_sightings_find(const sk_mesh *sight, const sk_cover_points *eyes,
                       const sk_cover_points *targets, double range, int threads,
                       const char *advice, sk_lists *seers, sk_error *err) {
    survey work = {
        .sight = sight, .eyes = eyes, .targets = targets, .range = range, .advice = advice};
    sk_progress_start("viewpoints", eyes->count);
    size_t jobs = (eyes->count + EYES_A_JOB - 1) / EYES_A_JOB;
    bool ok = fill_buckets(&work, err) && check_size(&work, err) &&
              sk_threads_run_ordered(threads, jobs, JOBS_IN_FLIGHT, survey_batch, keep_batch, &work,
                                     err) &&
              sk_lists_invert(&work.sees, (int32_t)targets->count, seers, err);
    for (size_t i = 0; i < JOBS_IN_FLIGHT; i++)
        sk_lists_free(&work.batches[i]);
    sk_lists_free(&work.buckets);
    sk_lists_free(&work.sees);
    return ok;
}
