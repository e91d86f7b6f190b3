/* What is kept of one episode as it is played, until it is written as rows (run/record.h).
 * A journal touches no dataset, so any thread may keep one.
 *
 *     bool ok = sk_episode_start(episode, number, err);
 *     sk_journal_clear(&journal);
 *     while (ok && !sk_episode_over(episode))
 *         ok = sk_journal_trace(&journal, episode, err) && sk_episode_step(episode, err);
 *     ok = ok && sk_journal_finish(&journal, episode, err);
 */
#ifndef SK_RUN_JOURNAL_H
#define SK_RUN_JOURNAL_H

#include "sim/measure.h"

typedef struct {
    double time, heading;
    sk_point position;
    int agent;
    unsigned char side;
    bool seen;
} sk_trace_row;

typedef struct {
    double time;
    sk_side side;
    sk_message message;
} sk_message_row;

typedef struct {
    double time;
    int item, hundredths;
} sk_overlay_change;

typedef struct {
    sk_overlay overlay; /* with its own copy of the places */
    SK_VEC(sk_overlay_change) changes;
    float *values;
    int *recorded; /* by item, in hundredths */
    bool showing;
} sk_overlay_track;

/* Start it zeroed, and use it again for any number of episodes. */
typedef struct {
    double trace_every; /* the caller's: seconds between the trace's rows, or 0 for every tick */

    sk_readings readings;
    SK_VEC(sk_event) events;
    SK_VEC(sk_trace_row) trace;
    SK_VEC(sk_message_row) messages;
    SK_VEC(sk_overlay_track) overlays;
    SK_VEC(double) rows[SK_MEASURE_LIMIT]; /* of each measure's table */
    sk_arena arena;
} sk_journal;

void sk_journal_clear(sk_journal *journal);
void sk_journal_free(sk_journal *journal);

/* Refuses a trace that is bound to pass the limit on its rows. */
bool sk_journal_check_trace(const sk_scenario *scenario, double trace_every, sk_error *err);

/* For a trace, call once before every step. */
bool sk_journal_trace(sk_journal *journal, const sk_episode *episode, sk_error *err);

/* Takes the measures and the events so far. */
bool sk_journal_finish(sk_journal *journal, const sk_episode *episode, sk_error *err);

#endif
