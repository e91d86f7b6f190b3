/* Reads a traced episode from the tables of simulate. */
#include "draw/tables/subject.h"

#include "base/sort.h"
#include "draw/axis.h"
#include "run/level.h"

#include <string.h>

bool sk_next_of_episode(sk_reader *rows, const sk_shown_run *run) {
    while (rows && sk_reader_next(rows)) {
        int order = strcmp(sk_reader_text(rows, 0), run->run);
        if (order == 0)
            order = SK_COMPARE(sk_reader_integer(rows, 1), run->episode);
        if (order >= 0)
            return order == 0;
    }
    return false;
}

/* Reads a table that may be absent, which then has no rows. */
static sk_reader *read_optional(const sk_subject *shown, const char *table, const char *columns,
                                sk_error *err) {
    return sk_map_has(shown->map, table)
               ? sk_map_read(shown->map, table, columns, err)
               : sk_dataset_read(shown->map->dataset, table, shown->map->name, columns, err);
}

static sk_traced_team team_of(const sk_reader *rows, int column) {
    return strcmp(sk_reader_text(rows, column), "hider") == 0 ? SK_TEAM_HIDERS : SK_TEAM_GUARDS;
}

static bool read_trace(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        sk_map_read(shown->map, "trace", "run episode t team agent x y heading seen", err);
    while (sk_next_of_episode(rows, shown->run)) {
        sk_traced_pose pose = {.at = sk_reader_point(rows, 5),
                               .heading = sk_reader_number(rows, 7),
                               .seen = sk_reader_integer(rows, 8) != 0};
        if (!sk_playback_add(playback, sk_reader_number(rows, 2), team_of(rows, 3),
                             sk_reader_integer(rows, 4), pose, err))
            return false;
    }
    return rows && (playback->times.count > 0 || sk_fail(err, "the episode has no trace"));
}

static sk_traced_agent *track_of(sk_playback *playback, const sk_reader *rows, int team_column) {
    return (sk_traced_agent *)sk_playback_track(playback, team_of(rows, team_column),
                                                sk_reader_integer(rows, team_column + 1));
}

static bool read_bodies(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows = read_optional(shown, "cones", "run episode team sight fov rays", err);
    while (sk_next_of_episode(rows, shown->run))
        for (size_t i = 0; i < playback->tracks.count; i++)
            if (playback->tracks.items[i].team == team_of(rows, 2))
                playback->tracks.items[i].sight =
                    (sk_eyesight){sk_reader_number(rows, 3), sk_reader_number(rows, 4),
                                  (int)sk_clamp(sk_reader_number(rows, 5), 0, INT32_MAX)};
    sk_traced_agent *track;
    rows = rows ? read_optional(shown, "own_cones", "run episode team agent sight fov", err) : NULL;
    while (sk_next_of_episode(rows, shown->run))
        if ((track = track_of(playback, rows, 2)))
            track->sight = (sk_eyesight){sk_reader_number(rows, 4), sk_reader_number(rows, 5),
                                         track->sight.rays};
    rows = rows ? read_optional(shown, "bodies", "team agent name speed", err) : NULL;
    while (rows && sk_reader_next(rows)) {
        if (!(track = track_of(playback, rows, 0)))
            continue;
        track->camera = track->team == SK_TEAM_GUARDS && sk_reader_number(rows, 3) == 0;
        /* A lone hider's name is that of its starting place, more often than not. */
        bool lone =
            track->team == SK_TEAM_HIDERS && !sk_playback_track(playback, SK_TEAM_HIDERS, 1);
        if (!lone && !sk_reader_is_empty(rows, 2))
            track->name = sk_arena_strdup(&playback->arena, sk_reader_text(rows, 2));
    }
    return rows && sk_arena_ok(&playback->arena, err);
}

/* The columns from the third on are t, team, agent, target, x and y. */
static bool add_remark(sk_playback *playback, const sk_reader *rows, sk_remark_kind kind,
                       const char *text, sk_error *err) {
    sk_remark remark = {.time = sk_reader_number(rows, 2),
                        .kind = kind,
                        .team = team_of(rows, 3),
                        .agent = sk_reader_integer(rows, 4),
                        .target = sk_reader_is_empty(rows, 5) ? -1 : sk_reader_integer(rows, 5),
                        .at = sk_reader_point(rows, 6),
                        .text = sk_arena_strdup(&playback->arena, text)};
    if (isnan(remark.at.y))
        remark.at.x = NAN;
    return sk_arena_ok(&playback->arena, err) && SK_PUSH(&playback->remarks, err, remark);
}

static bool read_events(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        read_optional(shown, "events", "run episode t team agent target x y kind text", err);
    while (sk_next_of_episode(rows, shown->run)) {
        sk_remark_kind kind = sk_remark_kind_of(sk_reader_text(rows, 8));
        if (kind < SK_REMARK_MESSAGE &&
            !add_remark(playback, rows, kind, sk_reader_text(rows, 9), err))
            return false;
    }
    return rows != NULL;
}

static bool read_messages(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    sk_reader *rows =
        read_optional(shown, "messages", "run episode t team sender receiver x y text number", err);
    sk_text words = {0};
    bool ok = rows != NULL;
    while (ok && sk_next_of_episode(rows, shown->run)) {
        sk_text_clear(&words);
        sk_text_add(&words, sk_reader_text(rows, 8));
        if (!sk_reader_is_empty(rows, 9))
            sk_text_printf(&words, "%s%g", words.length ? " " : "", sk_reader_number(rows, 9));
        ok = sk_text_ok(&words, err) &&
             add_remark(playback, rows, SK_REMARK_MESSAGE, sk_text_string(&words), err);
    }
    sk_text_free(&words);
    return ok;
}

static int compare_remarks(const void *a, const void *b, void *unused) {
    (void)unused;
    return SK_COMPARE(((const sk_remark *)a)->time, ((const sk_remark *)b)->time);
}

bool sk_subject_playback(const sk_subject *shown, sk_playback *playback, sk_error *err) {
    playback->tolerance = sk_map_precision(sk_shape_bounds(&shown->sight));
    return read_trace(shown, playback, err) && read_bodies(shown, playback, err) &&
           sk_subject_overlays(shown, playback, err) &&
           sk_playback_add_first_states(playback, err) && read_events(shown, playback, err) &&
           read_messages(shown, playback, err) &&
           sk_sort(playback->remarks.items, playback->remarks.count, sizeof(sk_remark),
                   compare_remarks, NULL, err);
}
