/* What an episode has to tell: its score, the measures' tallies, readings and overlays. */
#include "sim/engine.h"

#include <string.h>

enum { SCORE_READINGS = 9 };

sk_score sk_episode_score(const sk_episode *episode) {
    sk_score score = episode->score;
    double ticks = (double)SK_MAX(episode->measured_ticks, 1);
    score.alert_pct = 100 * (double)episode->alert_ticks / ticks;
    score.overlap_pct = 100 * (double)episode->overlap_ticks / ticks;
    score.end_time = episode->time;
    return score;
}

sk_readings sk_episode_readings(const sk_episode *episode) {
    sk_score score = sk_episode_score(episode);
    bool has_stops = episode->scenario->stealthy && episode->missions.count;
    sk_readings all = {{{"alert_pct", score.alert_pct, NULL},
                        {"overlap_pct", score.overlap_pct, NULL},
                        {"sightings", (double)score.sightings, NULL},
                        {"first_sight", score.first_sight, NULL},
                        {"caught", score.caught, NULL},
                        {"finished", score.finished, NULL},
                        {"end_time", score.end_time, NULL},
                        {"reached_unseen", score.reached_unseen, NULL},
                        {"stops_reached", has_stops ? (double)score.stops_reached : NAN, NULL}},
                       SCORE_READINGS};
    for (int i = 0; i < episode->reported.count; i++)
        all.items[all.count++] = episode->reported.items[i];
    return all;
}

sk_reading *sk_episode_report(sk_episode *episode, const char *column) {
    sk_readings *reported = &episode->reported;
    for (int i = 0; i < reported->count; i++)
        if (strcmp(reported->items[i].column, column) == 0)
            return &reported->items[i];
    sk_reading *added = &reported->items[reported->count];
    *added = (sk_reading){column, NAN, NULL};
    if (reported->count + SCORE_READINGS < SK_READING_LIMIT)
        reported->count++;
    else
        sk_fail(&episode->failure, "an episode has room for %d measures", SK_READING_LIMIT);
    return added;
}

static const sk_overlay *find_overlay(const sk_episode *episode, const char *name) {
    for (int i = 0; i < episode->overlay_count; i++)
        if (strcmp(episode->overlays[i].name, name) == 0)
            return &episode->overlays[i];
    return NULL;
}

void sk_episode_show(sk_episode *episode, sk_overlay overlay) {
    if (find_overlay(episode, overlay.name))
        return;
    if (episode->overlay_count < SK_OVERLAY_LIMIT)
        episode->overlays[episode->overlay_count++] = overlay;
    else
        sk_fail(&episode->failure, "an episode has room for %d overlays", SK_OVERLAY_LIMIT);
}

const sk_overlay *sk_episode_overlays(const sk_episode *episode, int *count) {
    *count = episode->overlay_count;
    return episode->overlays;
}

bool sk_episode_read_overlay(const sk_episode *episode, const char *name, float *values) {
    const sk_overlay *overlay = find_overlay(episode, name);
    return overlay && overlay->read(overlay->state, values);
}

const sk_tally *sk_episode_tallies(const sk_episode *episode) {
    return episode->tallies;
}

void sk_engine_start_tallies(sk_episode *episode) {
    const sk_scenario *scenario = episode->scenario;
    for (int i = 0; i < scenario->measure_count; i++) {
        sk_tally *tally = &episode->tallies[i];
        *tally = (sk_tally){.measure = scenario->measures[i],
                            .scenario = scenario,
                            .episode = episode,
                            .shared = scenario->measures_shared[i],
                            .arena = &episode->passing,
                            .rows = {tally->rows.items, 0, tally->rows.capacity}};
        if (!tally->measure->start(tally, &episode->failure))
            return;
        episode->tallies_started++;
    }
}

void sk_engine_tally(sk_episode *episode) {
    for (sk_tally *tally = episode->tallies; tally < episode->tallies + episode->tallies_started;
         tally++)
        if (tally->measure->tick)
            (void)tally->measure->tick(tally, &episode->failure);
}

void sk_engine_finish_tallies(sk_episode *episode, bool whole) {
    for (sk_tally *tally = episode->tallies; tally < episode->tallies + episode->tallies_started;
         tally++) {
        if (whole && tally->measure->end)
            (void)tally->measure->end(tally, &episode->failure);
        if (tally->measure->finish)
            tally->measure->finish(tally);
    }
    episode->tallies_started = 0;
}
