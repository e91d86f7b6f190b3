/* Running episodes: the one engine, for the chase and for hide and seek.
 *
 *     sk_scenario *scenario = sk_scenario_new(world, &settings, NULL, err);
 *     sk_episode *episode = sk_episode_new(scenario, err);
 *     bool ok = sk_episode_start(episode, 7, err);
 *     while (ok && !sk_episode_over(episode))
 *         ok = sk_episode_step(episode, err);
 *
 * A tick is: sense, decide, move, measure. sk_episode_start and sk_episode_step both return just
 * after the sensing, so between calls the agents' percepts belong to their positions, and a caller
 * that looks then (to trace, draw or measure) sees each tick once.
 *
 * A scenario is read-only and may be shared by threads. An episode belongs to one thread. */
#ifndef SK_SIM_EPISODE_H
#define SK_SIM_EPISODE_H

#include "sim/strategy.h"

/* ---- Scenarios: a world and settings, checked and prepared ---- */

typedef struct sk_scenario sk_scenario;

/* `extras` is NULL, or the caller's own strategies, ending in NULL. */
const sk_strategy *sk_strategy_find(sk_side side, const char *name,
                                    const sk_strategy *const *extras);

/* Refuses unknown strategies and settings that make no sense together, whatever the world. `flags`
 * receives the union of the strategies' flags. */
bool sk_scenario_check(const sk_settings *settings, const sk_strategy *const *extras,
                       unsigned *flags, sk_error *err);

/* Copies the settings. The world and `extras` must outlive the scenario. This may add to the
 * world's caches, so no other thread may use the world meanwhile. NULL on failure. */
sk_scenario *sk_scenario_new(sk_world *world, const sk_settings *settings,
                             const sk_strategy *const *extras, sk_error *err);
void sk_scenario_free(sk_scenario *scenario);

const sk_world *sk_scenario_world(const sk_scenario *scenario);
const sk_settings *sk_scenario_settings(const sk_scenario *scenario);
const sk_body *sk_scenario_body(const sk_scenario *scenario, sk_side side);

/* Warnings for the user, from 0; NULL past the last. */
const char *sk_scenario_note(const sk_scenario *scenario, int index);

/* ---- Episodes ---- */

typedef enum {
    SK_EVENT_SIGHTED,    /* guard `agent` sees hider `target`, whom none saw a tick ago */
    SK_EVENT_LOST,       /* no guard sees hider `target` any more; `agent` saw it last */
    SK_EVENT_ELIMINATED, /* guard `agent` puts hider `target` out */
    SK_EVENT_GOAL,       /* `agent` chooses `place`, which is the `text` with id `target` */
    SK_EVENT_BARK        /* `agent`, at `place`, says `text` */
} sk_event_kind;

typedef struct {
    double time;
    sk_event_kind kind;
    sk_side side; /* of `agent` */
    int agent;
    int target;       /* -1 if none */
    sk_point place;   /* for the first three kinds, where the hider was seen */
    const char *text; /* NULL if none */
} sk_event;

/* As in the `kind` column. */
const char *sk_event_name(sk_event_kind kind);

typedef struct {
    double alert_pct, overlap_pct;
    int64_t sightings;
    double first_sight; /* NaN if no hider was seen */
    int caught;
    bool finished;
    double end_time;
    double reached_unseen; /* 1 or 0; NaN if no hider has a goal */
} sk_measures;

/* The measures as the last columns of `episodes`. NaN is an empty cell. */
enum { SK_MEASURE_COUNT = 8 };
extern const char *const sk_measure_names[SK_MEASURE_COUNT];
void sk_measures_list(const sk_measures *measures, double values[SK_MEASURE_COUNT]);

/* The scenario must outlive the episode. One sk_episode can play any number of episodes in turn. */
sk_episode *sk_episode_new(const sk_scenario *scenario, sk_error *err);
void sk_episode_free(sk_episode *episode);

/* Places the agents and senses tick 0. The result depends only on the scenario and `number`. */
bool sk_episode_start(sk_episode *episode, int64_t number, sk_error *err);

/* Decides, moves and measures; then, unless that ends the episode, senses the next tick. */
bool sk_episode_step(sk_episode *episode, sk_error *err);

/* Steps to the end. */
bool sk_episode_finish(sk_episode *episode, sk_error *err);

bool sk_episode_over(const sk_episode *episode);
int64_t sk_episode_tick(const sk_episode *episode);
double sk_episode_time(const sk_episode *episode);
const sk_scenario *sk_episode_scenario(const sk_episode *episode);

/* Of the ticks stepped so far. */
sk_measures sk_episode_measures(const sk_episode *episode);

/* A team by id. */
const sk_agent *sk_episode_team(const sk_episode *episode, sk_side side, int *count);

/* Every event since the start, in order. Valid until the next step. */
const sk_event *sk_episode_events(const sk_episode *episode, size_t *count);

/* The messages that a team receives on this tick. Valid until the next step. */
const sk_message *sk_episode_messages(const sk_episode *episode, sk_side side, int *count);

/* Fills one value per segment. False if the guards keep no belief, or it rests. */
bool sk_episode_belief(const sk_episode *episode, float *values);

/* Takes one agent from its strategy for the rest of the episode. Between steps, order it through
 * the squad returned, with sk_squad_go and its kin. NULL if there is no such agent. */
sk_squad *sk_episode_take_over(sk_episode *episode, sk_side side, int id);

/* Takes an agent over and puts it at the nearest walkable point, where the next tick senses it.
 * False if it is not in play, or a number is out of range. */
bool sk_episode_place(sk_episode *episode, sk_side side, int id, sk_point position, double heading);

#endif
