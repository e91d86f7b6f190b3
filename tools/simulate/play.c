/* Plays a sweep: map by map, with the episodes of all of a map's runs shared among threads and
 * written in order. */
#include "simulate.h"

#include "base/sort.h"
#include "base/threads.h"

#include <string.h>

/* Episodes handed to the threads at a time, so that memory does not grow with --episodes. */
enum { BATCH = 1 << 16 };

typedef struct {
    char name[SK_HASH_SIZE];
    size_t combination;
    sk_scenario *scenario;
    timing times;
} run;

typedef struct {
    run *of;
    int64_t episode;
} job;

typedef struct {
    sk_journal journal;
    timing times;
} slot;

typedef struct {
    sk_episode *episode; /* of the last run that this thread played */
} worker;

typedef struct {
    simulation *plan;
    sk_map *map;
    sk_map_world loaded;
    sk_results results;
    run *runs; /* by name, which is the order of their rows */
    SK_VEC(job) jobs;
    slot *slots;
    size_t slot_count;
    worker *workers;
    int worker_count;
} session;

static bool warn_once(simulation *plan, const char *map, const char *note, sk_error *err) {
    uint64_t hash = sk_hash_text(0, note);
    for (size_t i = 0; i < plan->warned.count; i++)
        if (plan->warned.items[i] == hash)
            return true;
    sk_warn("map \"%s\": %s", map, note);
    return SK_PUSH(&plan->warned, err, hash);
}

static int by_name(const void *a, const void *b, void *context) {
    (void)context;
    return strcmp(((const run *)a)->name, ((const run *)b)->name);
}

/* Without --guards, a scripted run has one guard for each patrol of this map. */
static sk_settings settings_for_map(const session *work, size_t combination) {
    sk_settings settings = work->plan->sweep[combination];
    const sk_features *features = &work->loaded.world->features;
    if (strcmp(settings.search, "scripted") == 0 && features->patrols.count > 0 &&
        !sk_arguments_given(work->map->stage->arguments, "guards")) {
        size_t last = (size_t)features->patrols.items[features->patrols.count - 1].guard;
        settings.guards = (int)SK_MIN(last + 1, features->patrols.count);
    }
    return settings;
}

static bool prepare_runs(session *work, sk_error *err) {
    simulation *plan = work->plan;
    if (!SK_NEW(work->runs, plan->run_count, err))
        return false;
    for (size_t i = 0; i < plan->run_count; i++) {
        run *next = &work->runs[i];
        next->combination = i;
        sk_settings settings = settings_for_map(work, i);
        sk_run_name(&settings, &work->loaded.inputs, next->name);
        next->scenario = sk_scenario_new(work->loaded.world, &settings, plan->extras, err);
        if (!next->scenario || !sk_stage_record_run(work->map, next->name, i, err))
            return false;
        const char *note;
        for (int index = 0; (note = sk_scenario_note(next->scenario, index)); index++)
            if (!warn_once(plan, work->map->name, note, err))
                return false;
    }
    return sk_sort(work->runs, plan->run_count, sizeof *work->runs, by_name, NULL, err);
}

static bool play_through(const simulation *plan, sk_episode *episode, slot *into, sk_error *err) {
    bool exposed = !isnan(sk_scenario_settings(sk_episode_scenario(episode))->exposure.amount);
    if (!plan->trace && !plan->timing && !exposed)
        return sk_episode_finish(episode, err);
    while (!sk_episode_over(episode)) {
        if (plan->trace && !sk_journal_trace(&into->journal, episode, err))
            return false;
        if (exposed && !sk_journal_expose(&into->journal, episode, err))
            return false;
        if (!(plan->timing ? timing_step(&into->times, episode, err)
                           : sk_episode_step(episode, err)))
            return false;
    }
    return true;
}

static bool play_job(void *context, size_t index, int thread, sk_error *err) {
    session *work = context;
    const job *task = &work->jobs.items[index];
    sk_episode **episode = &work->workers[thread].episode;
    if (!*episode || sk_episode_scenario(*episode) != task->of->scenario) {
        sk_episode_free(*episode);
        *episode = sk_episode_new(task->of->scenario, err);
        if (!*episode)
            return false;
    }
    slot *into = &work->slots[index % work->slot_count];
    sk_journal_clear(&into->journal);
    into->journal.trace_every = work->plan->trace_every;
    into->times = (timing){0};
    if (!sk_episode_start(*episode, task->episode, err) ||
        !play_through(work->plan, *episode, into, err))
        return sk_fail_in(err, "episode %lld", (long long)task->episode);
    return sk_journal_finish(&into->journal, *episode, err);
}

static bool write_job(void *context, size_t index, sk_error *err) {
    session *work = context;
    const job *task = &work->jobs.items[index];
    const slot *from = &work->slots[index % work->slot_count];
    timing_merge(&task->of->times, &from->times);
    sk_progress_advance(1);
    return sk_results_write(&work->results, sk_scenario_settings(task->of->scenario),
                            task->of->name, task->episode, &from->journal, err) &&
           sk_stage_checkpoint(work->map->stage, err);
}

static bool play_batch(session *work, sk_error *err) {
    bool ok = sk_threads_run_ordered(work->worker_count, work->jobs.count, work->slot_count,
                                     play_job, write_job, work, err);
    work->jobs.count = 0;
    return ok;
}

/* An episode that was stored without a trace is played again to get one. */
static bool queue_episode(session *work, run *of, int64_t episode, sk_error *err) {
    bool stored = false;
    if (!sk_map_stored(work->map, work->plan->trace ? "cones" : "episodes", of->name, episode,
                       &stored, err))
        return false;
    if (stored) {
        work->plan->reused++;
        sk_progress_advance(1);
        return true;
    }
    return SK_PUSH(&work->jobs, err, (job){of, episode}) &&
           (work->jobs.count < BATCH || play_batch(work, err));
}

static bool play_runs(session *work, sk_error *err) {
    simulation *plan = work->plan;
    work->worker_count = work->map->threads;
    /* Traces are large; otherwise a wide window keeps threads busy behind a long episode. */
    work->slot_count = (size_t)work->worker_count * (plan->trace ? 2 : 16);
    if (!SK_NEW(work->workers, work->worker_count, err) ||
        !SK_NEW(work->slots, work->slot_count, err))
        return false;
    for (run *of = work->runs; of < work->runs + plan->run_count; of++) {
        bool repeated = of > work->runs && strcmp(of->name, of[-1].name) == 0;
        for (int64_t i = 0; !repeated && i < plan->count; i++)
            if (!queue_episode(work, of, plan->first + i * plan->stride, err))
                return false;
    }
    if (!play_batch(work, err))
        return false;
    for (run *of = work->runs; plan->timing && of < work->runs + plan->run_count; of++)
        timing_add_row(&plan->timings, work->map->name, of->name, &plan->sweep[of->combination],
                       &of->times);
    return true;
}

static void end_session(session *work) {
    for (int i = 0; work->workers && i < work->worker_count; i++)
        sk_episode_free(work->workers[i].episode);
    for (size_t i = 0; work->slots && i < work->slot_count; i++)
        sk_journal_free(&work->slots[i].journal);
    for (size_t i = 0; work->runs && i < work->plan->run_count; i++)
        sk_scenario_free(work->runs[i].scenario);
    free(work->workers);
    free(work->slots);
    free(work->runs);
    SK_VEC_FREE(&work->jobs);
    sk_map_world_free(&work->loaded);
}

static bool simulate_map(simulation *plan, sk_map *map, sk_error *err) {
    session work = {.plan = plan, .map = map};
    work.results = (sk_results){.loaded = &work.loaded,
                                .filter = (sk_event_filter)plan->events,
                                .traced = plan->trace,
                                .exposed = sk_arguments_given(map->stage->arguments, "exposure")};
    bool ok = sk_map_read_world(map, &work.loaded, err) &&
              sk_results_open(&work.results, map, err) && prepare_runs(&work, err) &&
              play_runs(&work, err);
    end_session(&work);
    return ok;
}

bool simulate_all(sk_stage *stage, sk_error *err) {
    simulation *plan = stage->settings;
    size_t maps = sk_stage_map_count(stage);
    for (size_t i = 0; i < maps; i++)
        if (!sk_map_check_needs(sk_stage_map(stage, i), plan->needs, err))
            return sk_fail_in(err, "map \"%s\"", sk_stage_map(stage, i)->name);
    size_t total = maps * plan->run_count * (size_t)plan->count;
    sk_progress_start("episodes", total);
    for (size_t i = 0; i < maps; i++)
        if (!simulate_map(plan, sk_stage_map(stage, i), err))
            return sk_fail_in(err, "map \"%s\"", sk_stage_map(stage, i)->name);
    if (plan->reused)
        sk_note("reused %zu of %zu episodes, which were stored already; --redo plays them again",
                plan->reused, total);
    return !plan->timing || timing_write(&plan->timings, plan->timing, err);
}
