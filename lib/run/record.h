/* Writing played episodes as rows of `episodes`, `events`, the tables of a trace, and measures'. */
#ifndef SK_RUN_RECORD_H
#define SK_RUN_RECORD_H

#include "base/hash.h"
#include "run/journal.h"
#include "run/world.h"

/* A run's name: a hash of its inputs and of the settings that are not defaults. */
void sk_run_name(const sk_settings *settings, const sk_inputs *inputs, char name[SK_HASH_SIZE]);

enum { SK_EVENTS_ALL, SK_EVENTS_SIGHTINGS, SK_EVENTS_NONE };
#define SK_EVENT_FILTERS "all,sightings,none"

/* What to keep of episodes. None of it changes one. */
typedef struct {
    int events;
    bool traced;
    double trace_every; /* seconds between the trace's rows, or 0 for every tick */
} sk_keeping;

/* Fill in the first three fields and zero the rest. There is nothing to free. */
typedef struct {
    const sk_map_world *loaded;
    sk_map *map;
    sk_keeping keep;

    struct {
        const char *table;
        sk_writer *writer;
    } open[16 + SK_MEASURE_LIMIT];
} sk_recorder;

/* For both, `settings` are the scenario's own, unless what was played is to be named otherwise. The
 * first opens the run's tables and records its provenance; call it before its episodes. */
bool sk_record_run(sk_recorder *recorder, const sk_scenario *scenario, const sk_settings *settings,
                   const char *run, sk_error *err);
bool sk_record_episode(sk_recorder *recorder, const sk_scenario *scenario,
                       const sk_settings *settings, const char *run, int64_t episode,
                       const sk_journal *journal, sk_error *err);

#endif
