/* Running episodes: the one engine, for every game.
 *
 *     sk_scenario *scenario = sk_scenario_new(world, &settings, err);
 *     sk_episode *episode = sk_episode_new(scenario, err);
 *     bool ok = sk_episode_start(episode, 7, err);
 *     while (ok && !sk_episode_over(episode))
 *         ok = sk_episode_step(episode, err);
 *
 * A tick is: sense, decide, move, measure. sk_episode_start and sk_episode_step both return just
 * after the sensing, so between calls the agents' percepts belong to their positions, and a caller
 * that looks then (to trace, draw or measure) sees each tick once.
 *
 * An episode belongs to one thread. */
#ifndef SK_SIM_EPISODE_H
#define SK_SIM_EPISODE_H

#include "sim/strategy.h"

typedef enum {
    SK_EVENT_SIGHTED,    /* guard `agent` sees hider `target`, whom none saw a tick ago */
    SK_EVENT_LOST,       /* no guard sees hider `target` any more; `agent` saw it last */
    SK_EVENT_ELIMINATED, /* guard `agent` puts hider `target` out */
    SK_EVENT_GOAL,       /* `agent` chooses `place`, which is the `text` with id `target` */
    SK_EVENT_BARK,       /* `agent`, at `place`, says `text` */
    SK_EVENT_HEARD,      /* guard `agent` starts to hear hider `target`, or -1, at `place` */
    SK_EVENT_STATE,      /* `agent`, at `place`, is now in the state `text` */
    SK_EVENT_REACHED,    /* hider `agent` has done stop `target` of its mission, named `text` */
    SK_EVENT_BLOCKED, /* hider `agent` has no route to stop `target` beyond `place`; see `text` */
    SK_EVENT_OBSTACLE /* in its way at `place` is `text`: guard `target`, or a door */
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

/* For a strategy: records any event of one of its members. The text is copied. */
void sk_squad_record(sk_squad *squad, sk_event event);

/* The engine's own measures. */
typedef struct {
    double alert_pct, overlap_pct;
    int64_t sightings;
    double first_sight; /* NaN if no hider was seen */
    int caught;
    bool finished;
    double end_time;
    double reached_unseen; /* 1 or 0; NaN if no hider has a mission */
    int stops_reached;
} sk_score;

/* Those, and then what strategies and measures have reported. */
enum { SK_READING_LIMIT = 32 };
typedef struct {
    sk_reading items[SK_READING_LIMIT];
    int count;
} sk_readings;

/* The scenario must outlive the episode. One sk_episode can play any number of episodes in turn. */
sk_episode *sk_episode_new(const sk_scenario *scenario, sk_error *err);
void sk_episode_free(sk_episode *episode);

/* Places the agents and senses tick 0. The result depends only on the scenario and `number`. */
bool sk_episode_start(sk_episode *episode, int64_t number, sk_error *err);

/* The same, and calls `arrange` before the sensing, which may move agents with sk_episode_place. */
typedef void sk_arranger(void *context);
bool sk_episode_start_arranged(sk_episode *episode, int64_t number, sk_arranger *arrange,
                               void *context, sk_error *err);

/* For one that plays many episodes unwatched. It then also reuses one episode's memory in the next.
 */
void sk_episode_keep_no_events(sk_episode *episode);

/* Decides, moves and measures; then, unless that ends the episode, senses the next tick. */
bool sk_episode_step(sk_episode *episode, sk_error *err);

/* Steps to the end. */
bool sk_episode_finish(sk_episode *episode, sk_error *err);

bool sk_episode_over(const sk_episode *episode);
int64_t sk_episode_tick(const sk_episode *episode);
double sk_episode_time(const sk_episode *episode);
const sk_scenario *sk_episode_scenario(const sk_episode *episode);

/* Of the ticks stepped so far. */
sk_score sk_episode_score(const sk_episode *episode);
sk_readings sk_episode_readings(const sk_episode *episode);

/* A team by id. */
const sk_agent *sk_episode_team(const sk_episode *episode, sk_side side, int *count);

/* Every event since the start, in order. Valid until the next step. */
const sk_event *sk_episode_events(const sk_episode *episode, size_t *count);

/* The messages that a team receives on this tick. Valid until the next step. */
const sk_message *sk_episode_messages(const sk_episode *episode, sk_side side, int *count);

/* The level as it is on this tick. */
const sk_vision *sk_episode_vision(const sk_episode *episode);

/* What its strategy last said of an agent's state, or NULL. */
const char *sk_episode_state(const sk_episode *episode, sk_side side, int id);

/* The overlays: "open" if there are doors, and those of the strategies and measures until the
 * episode is over. */
const sk_overlay *sk_episode_overlays(const sk_episode *episode, int *count);

/* Fills the values of the overlay of that name. False if there is none, or it shows nothing now. */
bool sk_episode_read_overlay(const sk_episode *episode, const char *name, float *values);

/* ---- Taking a hand ---- */

/* Guards within `loudness` times their hearing hear it when the next tick is sensed. */
bool sk_episode_make_noise(sk_episode *episode, sk_point place, double loudness, sk_error *err);

/* For the rest of the episode, and whatever their keys, no hider may pass the door; or all may. */
void sk_episode_lock(sk_episode *episode, int door, bool locked);

/* Takes one agent from its strategy for the rest of the episode. Between steps, order it through
 * the squad returned, with sk_squad_go and its kin. NULL if there is no such agent, or it is a
 * camera. */
sk_squad *sk_episode_take_over(sk_episode *episode, sk_side side, int id);

/* The agent stands, and its strategy commands it again. */
void sk_episode_hand_back(sk_episode *episode, sk_side side, int id);

/* Takes an agent over and has it walk there. If that cannot be, it is false and changes nothing. */
bool sk_episode_send(sk_episode *episode, sk_side side, int id, sk_point goal);

/* The squad of one of the scenario's roles, to give orders or ask questions in its strategy's
 * place.
 */
sk_squad *sk_episode_squad(sk_episode *episode, int role);

/* As sk_squad_noise, for a guard that `hears`, and sk_squad_stops_done. */
sk_point sk_episode_noise(const sk_episode *episode, int guard);
int sk_episode_stops_done(const sk_episode *episode, int hider);

/* Takes an agent over and puts it at the nearest walkable point, where the next tick senses it.
 * False if it is not in play, or a number is out of range. */
bool sk_episode_place(sk_episode *episode, sk_side side, int id, sk_point position, double heading);

#endif
