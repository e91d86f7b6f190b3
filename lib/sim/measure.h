/* A measure beyond the engine's own score: it watches episodes, and reports cells of `episodes`,
 * rows of a table of its own, or overlays. docs/writing-strategies.md has a whole example. */
#ifndef SK_SIM_MEASURE_H
#define SK_SIM_MEASURE_H

#include "sim/episode.h"

/* One measure's part in one episode. */
typedef struct {
    const sk_measure *measure;
    const sk_scenario *scenario;
    sk_episode *episode;
    const void *shared;  /* as `prepare` set it */
    sk_arena *arena;     /* emptied when the next episode starts */
    void *state;         /* set by `start` */
    SK_VEC(double) rows; /* of its table, one after another */
} sk_tally;

/* Only `wanted` and `start` are required. A function that fails ends the run with its message. */
struct sk_measure {
    const sk_option *options;    /* its own settings; see sim/settings.h */
    const char *table, *columns; /* or NULL. The columns follow run and episode, and are numbers. */

    /* It must be false for every run that release 1 could play without it. */
    bool (*wanted)(const sk_scenario *scenario);

    /* Once for each map and settings. `shared` is for what sk_scenario_cache gives. */
    bool (*prepare)(sk_scenario *scenario, const void **shared, sk_error *err);

    /* `tick` follows every sensing. `end` follows the last, unless the episode is abandoned;
     * `finish` follows every `start` that succeeded. */
    bool (*start)(sk_tally *tally, sk_error *err);
    bool (*tick)(sk_tally *tally, sk_error *err);
    bool (*end)(sk_tally *tally, sk_error *err);
    void (*finish)(sk_tally *tally);
};

/* One for each of the scenario's measures. */
const sk_tally *sk_episode_tallies(const sk_episode *episode);

#endif
