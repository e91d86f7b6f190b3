/* What is kept of one episode as it is played, until it is written as rows (cli/episodes.h).
 * A journal touches no dataset, so any thread may keep one.
 *
 *     bool ok = sk_episode_start(episode, number, err);
 *     sk_journal_clear(&journal);
 *     while (ok && !sk_episode_over(episode))
 *         ok = sk_journal_trace(&journal, episode, err) && sk_episode_step(episode, err);
 *     ok = ok && sk_journal_finish(&journal, episode, err);
 */
#ifndef SK_CLI_JOURNAL_H
#define SK_CLI_JOURNAL_H

#include "sim/episode.h"
#include "sim/patrol/exposure.h"

typedef struct {
    double time, heading;
    sk_point position;
    int agent;
    unsigned char side;
    bool seen;
} sk_trace_row;

typedef struct {
    double time;
    int segment, hundredths;
} sk_belief_row;

typedef struct {
    double time;
    sk_side side;
    sk_message message;
} sk_message_row;

/* Start it zeroed, and use it again for any number of episodes. */
typedef struct {
    double trace_every; /* the caller's: seconds between the trace's rows, or 0 for every tick */

    sk_measures measures;
    sk_body bodies[SK_SIDES];
    SK_VEC(sk_event) events;
    SK_VEC(sk_trace_row) trace;
    SK_VEC(sk_belief_row) beliefs;
    SK_VEC(sk_message_row) messages;
    sk_exposure *exposure; /* or NULL */
    sk_arena texts;

    SK_VEC(float) values;      /* the belief now */
    SK_VEC(int) last_recorded; /* by segment, in hundredths */
    bool believing;
} sk_journal;

void sk_journal_clear(sk_journal *journal);
void sk_journal_free(sk_journal *journal);

/* For a trace, call once before every step. */
bool sk_journal_trace(sk_journal *journal, const sk_episode *episode, sk_error *err);

/* For a scenario that sets `exposure`, call once before every step. */
bool sk_journal_expose(sk_journal *journal, const sk_episode *episode, sk_error *err);

/* Takes the measures and the events so far. */
bool sk_journal_finish(sk_journal *journal, const sk_episode *episode, sk_error *err);

#endif
