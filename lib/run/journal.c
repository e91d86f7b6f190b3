#include "run/journal.h"

#include <string.h>

/* The most rows in one episode's trace: 800 MB. */
enum { TRACE_LIMIT = 20000000 };

void sk_journal_clear(sk_journal *journal) {
    journal->events.count = 0;
    journal->trace.count = 0;
    journal->messages.count = 0;
    for (size_t i = 0; i < journal->overlays.count; i++)
        SK_VEC_FREE(&journal->overlays.items[i].changes);
    journal->overlays.count = 0;
    sk_arena_free(&journal->arena);
}

void sk_journal_free(sk_journal *journal) {
    sk_journal_clear(journal);
    SK_VEC_FREE(&journal->events);
    SK_VEC_FREE(&journal->trace);
    SK_VEC_FREE(&journal->messages);
    SK_VEC_FREE(&journal->overlays);
    for (int i = 0; i < SK_MEASURE_LIMIT; i++)
        SK_VEC_FREE(&journal->rows[i]);
}

static bool refuse_trace(const char *verb, sk_error *err) {
    return sk_fail(err,
                   "the trace of one episode %s %d rows: thin it with --trace-every, or shorten "
                   "--duration",
                   verb, TRACE_LIMIT);
}

/* Only a chase without missions is sure to last to the end. */
bool sk_journal_check_trace(const sk_scenario *scenario, double trace_every, sk_error *err) {
    const sk_settings *settings = &scenario->settings;
    double samples =
        ceil((double)scenario->ticks / (double)sk_settings_ticks(settings, trace_every));
    bool may_end = settings->rules != SK_RULES_CHASE || scenario->world->features.stops.count;
    return may_end || samples * (settings->guards + settings->hiders) <= TRACE_LIMIT ||
           refuse_trace("would pass", err);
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
    return journal->trace.count <= TRACE_LIMIT || refuse_trace("has passed", err);
}

static bool trace_messages(sk_journal *journal, const sk_episode *episode, sk_side side,
                           sk_error *err) {
    int count;
    const sk_message *messages = sk_episode_messages(episode, side, &count);
    for (int i = 0; i < count; i++) {
        sk_message_row row = {sk_episode_time(episode), side, messages[i]};
        row.message.text = sk_arena_strdup(&journal->arena, messages[i].text);
        if (!SK_PUSH(&journal->messages, err, row))
            return false;
    }
    return sk_arena_ok(&journal->arena, err);
}

static bool add_track(sk_journal *journal, const sk_overlay *overlay, sk_error *err) {
    sk_overlay_track track = {.overlay = *overlay};
    sk_place *places = NULL;
    SK_ARENA_NEW(&journal->arena, track.values, overlay->count);
    SK_ARENA_NEW(&journal->arena, track.recorded, overlay->count);
    if (overlay->places && SK_ARENA_NEW(&journal->arena, places, overlay->count))
        memcpy(places, overlay->places, (size_t)overlay->count * sizeof *places);
    track.overlay.places = places;
    return sk_arena_ok(&journal->arena, err) && SK_PUSH(&journal->overlays, err, track);
}

/* It is sampled at its own pace, and whenever it starts or stops showing. */
static bool trace_overlay(sk_overlay_track *track, const sk_episode *episode, sk_error *err) {
    const sk_overlay *overlay = &track->overlay;
    bool showed = track->showing;
    track->showing = overlay->read(overlay->state, track->values);
    int64_t interval = sk_settings_ticks(&sk_episode_scenario(episode)->settings, overlay->every);
    if (showed == track->showing && (!showed || sk_episode_tick(episode) % interval))
        return true;
    for (int i = 0; i < overlay->count; i++) {
        int hundredths = track->showing ? (int)floor(track->values[i] * 100.0 + 0.5) : 0;
        if (hundredths != track->recorded[i] &&
            !SK_PUSH(&track->changes, err,
                     (sk_overlay_change){sk_episode_time(episode), i, hundredths}))
            return false;
        track->recorded[i] = hundredths;
    }
    return true;
}

bool sk_journal_trace(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    const sk_settings *settings = &sk_episode_scenario(episode)->settings;
    bool due = sk_episode_tick(episode) % sk_settings_ticks(settings, journal->trace_every) == 0 ||
               sk_episode_score(episode).finished;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        if (!trace_team(journal, episode, side, due, err) ||
            !trace_messages(journal, episode, side, err))
            return false;
    int count;
    const sk_overlay *overlays = sk_episode_overlays(episode, &count);
    for (size_t i = 0; i < (size_t)count; i++)
        if ((i == journal->overlays.count && !add_track(journal, &overlays[i], err)) ||
            !trace_overlay(&journal->overlays.items[i], episode, err))
            return false;
    return true;
}

static bool take_measures(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    journal->readings = sk_episode_readings(episode);
    for (sk_reading *each = journal->readings.items;
         each < journal->readings.items + journal->readings.count; each++)
        each->text = each->text ? sk_arena_strdup(&journal->arena, each->text) : NULL;
    for (int i = 0; i < sk_episode_scenario(episode)->measure_count; i++) {
        const sk_tally *tally = &sk_episode_tallies(episode)[i];
        if (!SK_RESERVE(&journal->rows[i], tally->rows.count, err))
            return false;
        journal->rows[i].count = tally->rows.count;
        if (tally->rows.count)
            memcpy(journal->rows[i].items, tally->rows.items, tally->rows.count * sizeof(double));
    }
    return sk_arena_ok(&journal->arena, err);
}

bool sk_journal_finish(sk_journal *journal, const sk_episode *episode, sk_error *err) {
    size_t count;
    const sk_event *events = sk_episode_events(episode, &count);
    if (!take_measures(journal, episode, err) || !SK_RESERVE(&journal->events, count, err))
        return false;
    const char *copy = "";
    for (size_t i = 0; i < count; i++) {
        journal->events.items[i] = events[i];
        if (!events[i].text)
            continue;
        if (strcmp(events[i].text, copy) != 0) /* most repeat the one before */
            copy = sk_arena_strdup(&journal->arena, events[i].text);
        if (!copy)
            return sk_fail_memory(err);
        journal->events.items[i].text = copy;
    }
    journal->events.count = count;
    return true;
}
