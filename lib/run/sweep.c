/* A map's runs are taken a few at a time, so that memory does not grow with the sweep. Their
 * scenarios are made, their episodes shared among threads and written in order, and then they are
 * freed. Neighbours in a sweep differ least, so they find most of the world's caches built. */
#include "run/sweep.h"

#include "base/sort.h"
#include "base/threads.h"
#include "run/timing.h"

#include <string.h>

/* The fewest runs taken at a time, and the most episodes handed to the threads at a time. */
enum { GROUP = 8, BATCH = 1 << 16 };

/* With fewer episodes than this in all, progress counts the seconds played. */
enum { FEW_EPISODES = 20 };

/* The most runs that one warning names. */
enum { NAMED_RUNS = 6 };

typedef struct {
    char name[SK_HASH_SIZE];
    sk_scenario *scenario;
    sk_timing times;
} run;

typedef struct {
    run *of;
    int64_t episode;
} job;

typedef struct {
    sk_journal journal;
    sk_timing times;
} slot;

typedef struct {
    uint64_t hash;
    sk_text text, runs;
    size_t run_count;
} warning;

typedef struct {
    const sk_sweep *sweep;
    bool by_seconds;
    size_t reused;
    SK_VEC(uint64_t) warned; /* hashes of the warnings given */
    sk_text timings;
} whole_sweep;

typedef struct {
    whole_sweep *whole;
    const sk_sweep *sweep;
    sk_map *map;
    sk_map_world loaded;
    sk_recorder recorder;
    sk_setting_list swept; /* the settings that differ between runs */
    SK_VEC(warning) warnings;
    int fewest_guards, most_guards; /* of the runs that leave their number to the level */

    run *runs; /* the group, by name, which is the order of their rows */
    size_t run_count, group_size;
    SK_VEC(job) jobs;
    slot *slots;
    size_t slot_count;
    sk_episode **episodes; /* by thread: of the last run that it played */
} map_sweep;

/* ---- Warnings ---- */

static sk_setting_list find_swept(const sk_sweep *sweep) {
    sk_setting_list all = sk_settings_list(sweep->runs[0].catalog), swept = {0};
    const sk_settings *first = &sweep->runs[0], *last = &sweep->runs[sweep->run_count - 1];
    int count = 0;
    for (const sk_option **each = all.options; *each; each++) {
        char one[SK_SETTING_ROOM], other[SK_SETTING_ROOM];
        if ((*each)->flags & SK_OPTION_SWEEP &&
            strcmp(sk_setting_text(*each, first, one), sk_setting_text(*each, last, other)) != 0)
            swept.options[count++] = *each;
    }
    return swept;
}

static bool keep_warning(map_sweep *work, const char *note, const sk_settings *settings,
                         sk_error *err) {
    uint64_t hash = sk_hash_text(0, note);
    size_t at = 0;
    while (at < work->warnings.count && work->warnings.items[at].hash != hash)
        at++;
    if (at == work->warnings.count && !SK_PUSH(&work->warnings, err, (warning){.hash = hash}))
        return false;
    warning *kept = &work->warnings.items[at];
    if (kept->run_count++ == 0)
        sk_text_add(&kept->text, note);
    for (int i = 0; kept->run_count <= NAMED_RUNS && work->swept.options[i]; i++) {
        char room[SK_SETTING_ROOM];
        const sk_option *setting = work->swept.options[i];
        sk_text_printf(&kept->runs, "%s--%s %s",
                       i                     ? " "
                       : kept->run_count > 1 ? "; "
                                             : "",
                       setting->name, sk_setting_text(setting, settings, room));
    }
    return sk_text_ok(&kept->text, err) && sk_text_ok(&kept->runs, err);
}

static bool warn_once(map_sweep *work, const char *text, sk_error *err) {
    uint64_t hash = sk_hash_text(0, text);
    for (size_t i = 0; i < work->whole->warned.count; i++)
        if (work->whole->warned.items[i] == hash)
            return true;
    sk_warn("map \"%s\": %s", work->map->name, text);
    return SK_PUSH(&work->whole->warned, err, hash);
}

/* Once every run has been prepared. One that is not about them all names those that it is about. */
static bool give_warnings(map_sweep *work, sk_error *err) {
    for (size_t i = 0; i < work->warnings.count; i++) {
        warning *kept = &work->warnings.items[i];
        if (kept->run_count < work->sweep->run_count) {
            sk_text_printf(&kept->text, " (with %s", sk_text_string(&kept->runs));
            if (kept->run_count > NAMED_RUNS)
                sk_text_printf(&kept->text, "; and %zu more", kept->run_count - NAMED_RUNS);
            sk_text_add_char(&kept->text, ')');
        }
        if (!sk_text_ok(&kept->text, err) || !warn_once(work, kept->text.data, err))
            return false;
    }
    if (work->fewest_guards < work->most_guards)
        sk_warn("map \"%s\": the teams are unequal, from %d to %d guards, since some strategies "
                "have one for each patrol: give --guards to compare them",
                work->map->name, work->fewest_guards, work->most_guards);
    return true;
}

/* ---- Playing ---- */

static size_t progress_of(const whole_sweep *whole, double seconds) {
    return whole->by_seconds ? (size_t)ceil(seconds) : 1;
}

static bool play_through(const map_sweep *work, sk_episode *episode, slot *into, sk_error *err) {
    const sk_sweep *sweep = work->sweep;
    size_t counted = 0;
    while ((sweep->keep.traced || sweep->timing || work->whole->by_seconds) &&
           !sk_episode_over(episode)) {
        if (sweep->keep.traced && !sk_journal_trace(&into->journal, episode, err))
            return false;
        if (!(sweep->timing ? sk_timing_step(&into->times, episode, err)
                            : sk_episode_step(episode, err)))
            return false;
        size_t seconds = work->whole->by_seconds ? (size_t)sk_episode_time(episode) : 0;
        if (seconds > counted)
            sk_progress_advance(seconds - counted);
        counted = seconds;
    }
    if (!sk_episode_finish(episode, err))
        return false;
    sk_progress_advance(progress_of(work->whole, sk_episode_scenario(episode)->settings.duration) -
                        counted);
    return true;
}

static bool play_job(void *context, size_t index, int thread, sk_error *err) {
    map_sweep *work = context;
    const job *task = &work->jobs.items[index];
    sk_episode **episode = &work->episodes[thread];
    if (!*episode || sk_episode_scenario(*episode) != task->of->scenario) {
        sk_episode_free(*episode);
        *episode = sk_episode_new(task->of->scenario, err);
        if (!*episode)
            return false;
    }
    slot *into = &work->slots[index % work->slot_count];
    sk_journal_clear(&into->journal);
    into->journal.trace_every = work->sweep->keep.trace_every;
    into->times = (sk_timing){0};
    if (!sk_episode_start(*episode, task->episode, err) || !play_through(work, *episode, into, err))
        return sk_fail_in(err, "episode %lld", (long long)task->episode);
    return sk_journal_finish(&into->journal, *episode, err);
}

static bool checkpoint(const map_sweep *work, sk_error *err) {
    return !work->sweep->checkpoint || work->sweep->checkpoint(work->map, err);
}

static bool write_job(void *context, size_t index, sk_error *err) {
    map_sweep *work = context;
    const job *task = &work->jobs.items[index];
    const slot *from = &work->slots[index % work->slot_count];
    const sk_scenario *scenario = task->of->scenario;
    sk_timing_merge(&task->of->times, &from->times);
    return sk_record_episode(&work->recorder, scenario, &scenario->settings, task->of->name,
                             task->episode, &from->journal, err) &&
           checkpoint(work, err);
}

static bool play_batch(map_sweep *work, sk_error *err) {
    bool ok = sk_threads_run_ordered(work->map->threads, work->jobs.count, work->slot_count,
                                     play_job, write_job, work, err);
    work->jobs.count = 0;
    return ok;
}

/* An episode that was stored with fewer events or a thinner trace is played again for the rest. */
static bool queue_episode(map_sweep *work, run *of, int64_t episode, sk_error *err) {
    const sk_sweep *sweep = work->sweep;
    bool stored = false;
    const sk_settings *settings = &of->scenario->settings;
    double step = (double)sk_settings_ticks(settings, sweep->keep.trace_every) * settings->tick;
    sk_wanted_episode wanted = {.map = work->map->name,
                                .run = of->name,
                                .episode = episode,
                                .sightings = sweep->keep.events != SK_EVENTS_NONE,
                                .all_events = sweep->keep.events == SK_EVENTS_ALL,
                                .trace_step = sweep->keep.traced ? step : 0,
                                .tick = settings->tick};
    if (sweep->stored && !sweep->stored(work->map, &wanted, &stored, err))
        return false;
    if (stored) {
        work->whole->reused++;
        sk_progress_advance(progress_of(work->whole, of->scenario->settings.duration));
        return true;
    }
    return SK_PUSH(&work->jobs, err, (job){of, episode}) &&
           (work->jobs.count < BATCH || play_batch(work, err));
}

static bool play_group(map_sweep *work, sk_error *err) {
    const sk_sweep *sweep = work->sweep;
    for (run *of = work->runs; of < work->runs + work->run_count; of++)
        for (int64_t i = 0; i < sweep->count; i++)
            if (!queue_episode(work, of, sweep->first + i * sweep->stride, err))
                return false;
    if (!play_batch(work, err))
        return false;
    for (run *of = work->runs; sweep->timing && of < work->runs + work->run_count; of++)
        sk_timing_add_row(&work->whole->timings, work->map->name, of->name, &of->scenario->settings,
                          &of->times);
    return true;
}

/* ---- Groups of runs ---- */

static bool add_run(map_sweep *work, const sk_settings *settings, sk_error *err) {
    run *added = &work->runs[work->run_count];
    *added = (run){.scenario = sk_scenario_new(work->loaded.world, settings, err)};
    if (!added->scenario)
        return false;
    work->run_count++;
    const sk_scenario *scenario = added->scenario;
    sk_run_name(&scenario->settings, &work->loaded.inputs, added->name);
    if (!settings->guards_given) {
        work->fewest_guards = SK_MIN(work->fewest_guards, scenario->settings.guards);
        work->most_guards = SK_MAX(work->most_guards, scenario->settings.guards);
    }
    for (size_t i = 0; i < scenario->notes.count; i++)
        if (!keep_warning(work, scenario->notes.items[i], settings, err))
            return false;
    return !work->sweep->keep.traced ||
           sk_journal_check_trace(scenario, work->sweep->keep.trace_every, err);
}

static int by_name(const void *a, const void *b, void *context) {
    (void)context;
    return strcmp(((const run *)a)->name, ((const run *)b)->name);
}

static bool prepare_group(map_sweep *work, size_t first, sk_error *err) {
    const sk_sweep *sweep = work->sweep;
    size_t end = SK_MIN(first + work->group_size, sweep->run_count);
    for (size_t i = first; i < end; i++)
        if (!add_run(work, &sweep->runs[i], err))
            return false;
    sk_world_tidy(work->loaded.world);
    for (run *of = work->runs; of < work->runs + work->run_count; of++)
        if (!sk_record_run(&work->recorder, of->scenario, &of->scenario->settings, of->name, err))
            return false;
    return checkpoint(work, err) && (end < sweep->run_count || give_warnings(work, err)) &&
           sk_sort(work->runs, work->run_count, sizeof *work->runs, by_name, NULL, err);
}

static void end_group(map_sweep *work) {
    for (int i = 0; work->episodes && i < work->map->threads; i++) {
        sk_episode_free(work->episodes[i]);
        work->episodes[i] = NULL;
    }
    while (work->run_count)
        sk_scenario_free(work->runs[--work->run_count].scenario);
}

static bool play_map(whole_sweep *whole, sk_map *map, sk_error *err) {
    const sk_sweep *sweep = whole->sweep;
    map_sweep work = {.whole = whole,
                      .sweep = sweep,
                      .map = map,
                      .swept = find_swept(sweep),
                      .fewest_guards = INT32_MAX,
                      .group_size = SK_MAX(GROUP, 2 * (size_t)map->threads),
                      /* Traces are large; otherwise a wide window keeps threads busy behind a long
                       * episode. */
                      .slot_count = (size_t)map->threads * (sweep->keep.traced ? 2 : 16)};
    work.recorder = (sk_recorder){.loaded = &work.loaded, .map = map, .keep = sweep->keep};
    bool ok = sk_map_read_world(map, &work.loaded, err) &&
              SK_NEW(work.runs, work.group_size, err) && SK_NEW(work.episodes, map->threads, err) &&
              SK_NEW(work.slots, work.slot_count, err);
    for (size_t first = 0; ok && first < sweep->run_count; first += work.group_size) {
        ok = prepare_group(&work, first, err) && play_group(&work, err);
        end_group(&work);
    }
    for (size_t i = 0; work.slots && i < work.slot_count; i++)
        sk_journal_free(&work.slots[i].journal);
    for (size_t i = 0; i < work.warnings.count; i++) {
        sk_text_free(&work.warnings.items[i].text);
        sk_text_free(&work.warnings.items[i].runs);
    }
    free(work.episodes);
    free(work.slots);
    free(work.runs);
    SK_VEC_FREE(&work.warnings);
    SK_VEC_FREE(&work.jobs);
    sk_map_world_free(&work.loaded);
    return ok;
}

bool sk_sweep_play(const sk_sweep *sweep, sk_map *const *maps, size_t map_count, sk_error *err) {
    size_t total = map_count * sweep->run_count * (size_t)sweep->count, progress = 0;
    whole_sweep whole = {.sweep = sweep, .by_seconds = total < FEW_EPISODES};
    unsigned needs = 0;
    for (size_t i = 0; i < sweep->run_count; i++) {
        unsigned own;
        if (!sk_scenario_check(&sweep->runs[i], &own, err))
            return false;
        needs |= own;
        progress += map_count * (size_t)sweep->count * progress_of(&whole, sweep->runs[i].duration);
    }
    for (size_t i = 0; i < map_count; i++)
        if (!sk_map_check_needs(maps[i], needs, err))
            return sk_fail_in(err, "map \"%s\"", maps[i]->name);
    sk_progress_start(whole.by_seconds ? "seconds of episodes" : "episodes", progress);
    bool ok = true;
    for (size_t i = 0; ok && i < map_count; i++)
        ok = play_map(&whole, maps[i], err) || sk_fail_in(err, "map \"%s\"", maps[i]->name);
    if (ok && whole.reused)
        sk_note("reused %zu of %zu episodes, which were stored already; --redo plays them again",
                whole.reused, total);
    ok = ok && (!sweep->timing || sk_timing_write(&whole.timings, sweep->timing, err));
    SK_VEC_FREE(&whole.warned);
    sk_text_free(&whole.timings);
    return ok;
}
