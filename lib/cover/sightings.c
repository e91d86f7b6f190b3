#include "cover/sightings.h"

#include "base/threads.h"

#define MAX_CELLS 2e7
#define MAX_TESTS 4e9     /* pairs near enough to be tried */
#define MAX_SIGHTINGS 1e8 /* about 1.6 GB while solving */

enum { MAX_BUCKETS_A_SIDE = 1024, EYES_A_JOB = 64, JOBS_IN_FLIGHT = 64 };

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
    double side; /* of a bucket */
    int32_t columns, rows;
    sk_lists buckets;                 /* by row and column: the targets there */
    sk_lists batches[JOBS_IN_FLIGHT]; /* by eye of a job: the targets that it sees */
    sk_lists sees;
} survey;

typedef struct {
    int32_t left, right, bottom, top; /* inclusive */
} window;

static window window_around(const survey *work, sk_point centre, double reach) {
    sk_point offset = sk_sub(centre, work->sight->bounds.min);
    return (window){(int32_t)sk_clamp((offset.x - reach) / work->side, 0, work->columns - 1),
                    (int32_t)sk_clamp((offset.x + reach) / work->side, 0, work->columns - 1),
                    (int32_t)sk_clamp((offset.y - reach) / work->side, 0, work->rows - 1),
                    (int32_t)sk_clamp((offset.y + reach) / work->side, 0, work->rows - 1)};
}

/* The extra half bucket keeps a target at exactly the range inside, however sums round. */
static window window_in_range(const survey *work, sk_point eye) {
    return window_around(work, eye, work->range + work->side / 2);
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
        window home = window_around(work, work->targets->items[i], 0);
        int32_t bucket = home.bottom * work->columns + home.left;
        ok = sk_lists_append(&homes, (sk_list){&bucket, 1}, err);
    }
    ok = ok && sk_lists_invert(&homes, work->columns * work->rows, &work->buckets, err);
    sk_lists_free(&homes);
    return ok;
}

static bool fail_too_large(const survey *work, sk_error *err) {
    return sk_fail(err,
                   "%zu candidates and %zu targets make too many lines of sight: raise --cell or "
                   "lower --sight",
                   work->eyes->count, work->targets->count);
}

static bool check_size(const survey *work, sk_error *err) {
    double tests = 0;
    for (size_t eye = 0; eye < work->eyes->count; eye++) {
        window near = window_in_range(work, work->eyes->items[eye]);
        for (int32_t row = near.bottom; row <= near.top; row++)
            tests += window_row(work, near, row).count;
    }
    return tests <= MAX_TESTS || fail_too_large(work, err);
}

static bool look_around(const survey *work, sk_point at, sk_lists *sees, sk_error *err) {
    sk_place eye = sk_mesh_locate(work->sight, at);
    window near = window_in_range(work, at);
    for (int32_t row = near.bottom; eye.triangle != SK_NONE && row <= near.top; row++) {
        sk_list targets = window_row(work, near, row);
        for (int32_t i = 0; i < targets.count; i++) {
            sk_point target = work->targets->items[targets.ids[i]];
            if (sk_distance_squared(at, target) <= work->range * work->range &&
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
    sk_lists_free(batch);
    return true;
}

bool sk_sightings_find(const sk_mesh *sight, const sk_cover_points *eyes,
                       const sk_cover_points *targets, double range, int threads, sk_lists *seers,
                       sk_error *err) {
    survey work = {.sight = sight, .eyes = eyes, .targets = targets, .range = range};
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
