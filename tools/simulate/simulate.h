/* What simulate's files share. */
#ifndef TOOLS_SIMULATE_H
#define TOOLS_SIMULATE_H

#include "cli/episodes.h"
#include "cli/settings.h"
#include "cli/stage.h"

typedef struct {
    int episodes, episode;
    const char *shard, *save, *timing;
    bool trace, redo;
    double trace_every, agent_timeout;
    int events;
    sk_option_scratch scratch;

    /* Worked out from the flags: */
    const sk_strategy *const *extras;
    sk_settings *sweep; /* one for each combination */
    size_t run_count;   /* on each map */
    unsigned needs;
    int64_t first, stride, count; /* the episodes of each run: first, first + stride... */

    /* Kept as it goes: */
    size_t reused;
    SK_VEC(uint64_t) warned; /* hashes of the warnings given */
    sk_text timings;
} simulation;

/* Plays every run on every map. */
bool simulate_all(sk_stage *stage, sk_error *err);

/* The processor time of ticks, in microseconds: of those in which a guard chose a goal, and of the
 * others. */
typedef struct {
    double count, total, worst;
} tick_times;

typedef struct {
    tick_times decisions, updates;
} timing;

/* As sk_episode_step. */
bool timing_step(timing *times, sk_episode *episode, sk_error *err);
void timing_merge(timing *into, const timing *from);
void timing_add_row(sk_text *rows, const char *map, const char *run, const sk_settings *settings,
                    const timing *times);
bool timing_write(const sk_text *rows, const char *path, sk_error *err);

#endif
