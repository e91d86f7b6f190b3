#include "cli/journal.h"

#include <string.h>

static const double belief_interval = 0.2;

/* The most rows in one episode's trace: 800 MB. */
enum { TRACE_LIMIT = 20000000 };

void sk_journal_clear(sk_journal *journal) {
    journal->events.count = 0;
    journal->trace.count = 0;
    journal->beliefs.count = 0;
    journal->messages.count = 0;
    journal->last_recorded.count = 0;
    journal->believing = false;
    sk_exposure_free(journal->exposure);
    journal->exposure = NULL;
    sk_arena_free(&journal->texts);
}

void sk_journal_free(sk_journal *journal) {
    sk_journal_clear(journal);
    SK_VEC_FREE(&journal->events);
    SK_VEC_FREE(&journal->trace);
    SK_VEC_FREE(&journal->beliefs);
    SK_VEC_FREE(&journal->messages);
    SK_VEC_FREE(&journal->values);
    SK_VEC_FREE(&journal->last_recorded);
}

/* An eliminated hider has a last row on that very tick, whether or not rows are due. */
static bool trace_team(sk_journal *journal, const sk_episode *episode, sk_side side, bool due,
                       sk_error *err) {
    int count;
    const sk_agent *agents = sk_episode_team(episode, side, &count);
    for (const sk_agent *agent = agents; agent < agents + count; agent++) {
        if (agent->out ? !agent->seen : !due)
            continue;
        sk_trace_row row = {.time = sk_episode_time(episode),
                            .heading = sk_heading(agent->facing),
                            .position = agent->position,
                            .agent = agent->id,
                            .side = (unsigned char)side,
                            .seen = agent->seen};
        if (!SK_PUSH(&journal->trace, err, row))
            return false;
    }
    if (journal->trace.count > TRACE_LIMIT)
        return sk_fail(err,
                       "the trace of one episode has passed %d rows: thin it with --trace-every, "
                       "or shorten --duration",
                       TRACE_LIMIT);
    return true;
}

static bool trace_messages(sk_journal *journal, const sk_episode *episode, sk_side side,
                           sk_error *err) {
    int count;
    const sk_message *messages = sk_episode_messages(episode, side, &count);
    for (int i = 0; i < count; i++) {
        sk_message_row row = {sk_episode_time(episode), side, messages[i]};
        row.message.text = sk_arena_strdup(&journal->texts, messages[i].text);
        if (!SK_PUSH(&journal->messages, err, row))
            return false;
    }
    return sk_arena_ok(&journal->texts, err);
}

static bool trace_belief(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    const sk_scenario *scenario = sk_episode_scenario(episode);
    size_t count = sk_scenario_world(scenario)->features.segments.count;
    if (!count)
        return true;
    if (!SK_RESERVE(&journal->values, count, err) ||
        !SK_RESERVE(&journal->last_recorded, count, err))
        return false;
    int *recorded = journal->last_recorded.items;
    if (!journal->last_recorded.count)
        memset(recorded, 0, count * sizeof *recorded);
    journal->last_recorded.count = count;

    bool believed = journal->believing;
    journal->believing = sk_episode_belief(episode, journal->values.items);
    int64_t interval = sk_settings_ticks(sk_scenario_settings(scenario), belief_interval);
    if (believed == journal->believing && (!believed || sk_episode_tick(episode) % interval))
        return true;
    for (size_t i = 0; i < count; i++) {
        int hundredths =
            journal->believing ? (int)floor(journal->values.items[i] * 100.0 + 0.5) : 0;
        if (hundredths != recorded[i] &&
            !SK_PUSH(&journal->beliefs, err,
                     (sk_belief_row){sk_episode_time(episode), (int)i, hundredths}))
            return false;
        recorded[i] = hundredths;
    }
    return true;
}

bool sk_journal_trace(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    const sk_settings *settings = sk_scenario_settings(sk_episode_scenario(episode));
    bool due = sk_episode_tick(episode) % sk_settings_ticks(settings, journal->trace_every) == 0 ||
               sk_episode_measures(episode).finished;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        if (!trace_team(journal, episode, side, due, err) ||
            !trace_messages(journal, episode, side, err))
            return false;
    return trace_belief(journal, episode, err);
}

bool sk_journal_expose(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    if (!journal->exposure)
        journal->exposure = sk_exposure_new(sk_episode_scenario(episode), err);
    return journal->exposure && sk_exposure_note(journal->exposure, episode, err);
}

bool sk_journal_finish(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    journal->measures = sk_episode_measures(episode);
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        journal->bodies[side] = *sk_scenario_body(sk_episode_scenario(episode), side);
    size_t count;
    const sk_event *events = sk_episode_events(episode, &count);
    if (!SK_RESERVE(&journal->events, count, err))
        return false;
    const char *copy = "";
    for (size_t i = 0; i < count; i++) {
        journal->events.items[i] = events[i];
        if (!events[i].text)
            continue;
        if (strcmp(events[i].text, copy) != 0) /* most repeat the one before */
            copy = sk_arena_strdup(&journal->texts, events[i].text);
        if (!copy)
            return sk_fail_memory(err);
        journal->events.items[i].text = copy;
    }
    journal->events.count = count;
    return true;
}
