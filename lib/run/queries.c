#include "run/queries.h"

#include "base/threads.h"

#include <string.h>

enum { QUERIES_PER_JOB = 128, JOBS_PER_THREAD = 4, WARNINGS_SHOWN = 5 };

typedef struct {
    sk_answer answers[QUERIES_PER_JOB];
    SK_VEC(sk_point) lines; /* one after another */
} slot;

typedef struct {
    const sk_map *map;
    const sk_query_batch *batch;
    slot *slots;
    size_t slot_count, in_walls;
} runner;

static size_t job_size(const runner *run, size_t job) {
    return SK_MIN((size_t)QUERIES_PER_JOB, run->batch->queries->count - job * QUERIES_PER_JOB);
}

static bool answer_job(void *context, size_t job, int worker, sk_error *err) {
    const runner *run = context;
    const sk_query_batch *batch = run->batch;
    slot *own = &run->slots[job % run->slot_count];
    own->lines.count = 0;
    for (size_t i = 0; i < job_size(run, job); i++) {
        sk_answer *answer = &own->answers[i];
        *answer = (sk_answer){.values = {NAN, NAN, NAN, NAN}};
        if (!batch->answer(batch->context, job * QUERIES_PER_JOB + i, worker, answer, err))
            return false;
        if (!batch->lines || answer->line_count == 0) {
            answer->line_count = 0;
            continue;
        }
        if (!SK_RESERVE(&own->lines, own->lines.count + answer->line_count, err))
            return false;
        memcpy(own->lines.items + own->lines.count, answer->line,
               answer->line_count * sizeof *answer->line);
        own->lines.count += answer->line_count;
    }
    return true;
}

static void warn_of_wall(const runner *run, size_t index, int64_t id, const char *problem) {
    const sk_origin *origins = run->batch->queries->origins;
    if (origins)
        sk_warn("%s: %s:%u: %s %lld: %s", run->map->name, origins[index].source,
                origins[index].line, run->batch->noun, (long long)id, problem);
    else
        sk_warn("%s: %s", run->map->name, problem);
}

static bool write_job(void *context, size_t job, sk_error *err) {
    runner *run = context;
    const sk_query_batch *batch = run->batch;
    const slot *own = &run->slots[job % run->slot_count];
    size_t written = 0;
    for (size_t i = 0; i < job_size(run, job); i++) {
        const sk_answer *answer = &own->answers[i];
        size_t index = job * QUERIES_PER_JOB + i;
        int64_t id = batch->queries->ids ? batch->queries->ids[index] : (int64_t)index;
        if (answer->in_wall && run->in_walls++ < WARNINGS_SHOWN)
            warn_of_wall(run, index, id, answer->problem);
        sk_put_number(batch->answers, (double)id);
        for (int value = 0; value < batch->value_count; value++)
            sk_put_number(batch->answers, answer->values[value]);
        sk_put_text(batch->answers, answer->problem);
        if (!sk_end_row(batch->answers, err))
            return false;
        for (size_t seq = 0; seq < answer->line_count; seq++) {
            sk_point point = own->lines.items[written++];
            if (!SK_PUT_ROW(batch->lines, err, (double)id, (double)seq, point.x, point.y))
                return false;
        }
    }
    sk_progress_advance(job_size(run, job));
    return true;
}

bool sk_map_answer(sk_map *map, const sk_query_batch *batch, sk_error *err) {
    int threads = map->threads;
    runner run = {map, batch, NULL, (size_t)threads * JOBS_PER_THREAD, 0};
    if (!SK_NEW(run.slots, run.slot_count, err))
        return false;
    size_t count = batch->queries->count;
    sk_progress_start("queries", count);
    bool ok = sk_threads_run_ordered(threads, (count + QUERIES_PER_JOB - 1) / QUERIES_PER_JOB,
                                     run.slot_count, answer_job, write_job, &run, err);
    if (ok && run.in_walls > WARNINGS_SHOWN)
        sk_warn("%s: %zu more rows have a point in a wall: see the column \"problem\"", map->name,
                run.in_walls - WARNINGS_SHOWN);
    for (size_t i = 0; i < run.slot_count; i++)
        SK_VEC_FREE(&run.slots[i].lines);
    free(run.slots);
    return ok;
}

bool sk_queries_check_pair(sk_point from, sk_point to, sk_error *err) {
    return !isnan(from.x) == !isnan(to.x) || sk_fail_usage(err, "--from and --to go together");
}

bool sk_map_read_pairs(sk_map *map, sk_point from, sk_point to, sk_places *pairs, sk_error *err) {
    if (isnan(from.x))
        return sk_map_read_lines(map, "pairs", pairs, err);
    if (!SK_NEW(pairs->points, 2, err))
        return false;
    pairs->count = 1;
    pairs->points[0] = from;
    pairs->points[1] = to;
    return true;
}

void sk_answer_check_ends(sk_answer *answer, bool first_is_free, bool second_is_free) {
    static const char *const problems[2][2] = {
        {"both points are in walls", "the first point is in a wall"},
        {"the second point is in a wall", NULL}};
    answer->problem = problems[first_is_free][second_is_free];
    answer->in_wall = answer->problem != NULL;
}
