/* Writing played episodes as rows of `episodes`, `events`, and the tables of a trace. */
#ifndef SK_CLI_EPISODES_H
#define SK_CLI_EPISODES_H

#include "base/hash.h"
#include "cli/journal.h"
#include "cli/world.h"

/* A run's name: a hash of its inputs and of the settings that are not defaults. */
void sk_run_name(const sk_settings *settings, const sk_inputs *inputs, char name[SK_HASH_SIZE]);

typedef enum { SK_EVENTS_ALL, SK_EVENTS_SIGHTINGS, SK_EVENTS_NONE } sk_event_filter;
#define SK_EVENT_FILTERS "all,sightings,none"

typedef struct {
    /* The caller's: */
    const sk_map_world *loaded;
    sk_event_filter filter;
    bool traced, exposed;

    sk_writer *episodes, *events, *trace, *cones, *beliefs, *messages, *exposure;
} sk_results;

/* Opens the tables for a stage's map; or for a map in a dataset of the caller's. */
bool sk_results_open(sk_results *results, sk_map *map, sk_error *err);
bool sk_results_open_in(sk_results *results, sk_dataset *dataset, const char *map, sk_error *err);

bool sk_results_write(const sk_results *results, const sk_settings *settings, const char *run,
                      int64_t episode, const sk_journal *journal, sk_error *err);

#endif
