#include "draw/playback.h"

#include <string.h>

const char *sk_remark_name(sk_remark_kind kind) {
    static const char *const names[] = {"sighted", "lost",  "eliminated", "heard",
                                        "reached", "state", "bark",       "message"};
    return names[kind];
}

sk_remark_kind sk_remark_kind_of(const char *name) {
    sk_remark_kind kind = 0;
    while (kind < SK_REMARK_NONE && strcmp(name, sk_remark_name(kind)) != 0)
        kind++;
    return kind;
}

void sk_playback_free(sk_playback *playback) {
    for (size_t i = 0; i < playback->tracks.count; i++)
        SK_VEC_FREE(&playback->tracks.items[i].poses);
    SK_VEC_FREE(&playback->tracks);
    SK_VEC_FREE(&playback->times);
    for (size_t i = 0; i < playback->overlays.count; i++) {
        SK_VEC_FREE(&playback->overlays.items[i].points);
        SK_VEC_FREE(&playback->overlays.items[i].changes);
    }
    SK_VEC_FREE(&playback->overlays);
    SK_VEC_FREE(&playback->remarks);
    sk_arena_free(&playback->arena);
}

/* The place of the first track that is not before this agent's. */
static size_t find_track(const sk_playback *playback, sk_traced_team team, int64_t id,
                         bool *found) {
    const sk_traced_agent *tracks = playback->tracks.items;
    size_t low = 0, high = playback->tracks.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tracks[middle].team < team || (tracks[middle].team == team && tracks[middle].id < id))
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < playback->tracks.count && tracks[low].team == team && tracks[low].id == id;
    return low;
}

const sk_traced_agent *sk_playback_track(const sk_playback *playback, sk_traced_team team,
                                         int64_t id) {
    bool found;
    size_t index = find_track(playback, team, id, &found);
    return found ? &playback->tracks.items[index] : NULL;
}

static sk_traced_agent *open_track(sk_playback *playback, sk_traced_team team, int64_t id,
                                   sk_error *err) {
    bool found;
    size_t index = find_track(playback, team, id, &found);
    if (found)
        return &playback->tracks.items[index];
    if (!SK_RESERVE(&playback->tracks, playback->tracks.count + 1, err))
        return NULL;
    sk_traced_agent *track = &playback->tracks.items[index];
    memmove(track + 1, track, (playback->tracks.count++ - index) * sizeof *track);
    *track = (sk_traced_agent){.team = team, .id = id};
    return track;
}

/* Whether a steady move from `anchor` to `pose` passes every pose left out so far. If so, narrows
 * the track's rates to those that pass `pose` too. */
static bool narrow_rates(const sk_playback *playback, sk_traced_agent *track, sk_traced_pose anchor,
                         sk_traced_pose pose) {
    double span = playback->times.items[pose.frame] - playback->times.items[anchor.frame];
    double change[] = {pose.at.x - anchor.at.x, pose.at.y - anchor.at.y,
                       pose.heading - anchor.heading};
    double slack[] = {playback->tolerance, playback->tolerance, SK_HEADING_TOLERANCE};
    for (int i = 0; i < 3; i++)
        if (change[i] / span < track->slowest[i] || change[i] / span > track->fastest[i])
            return false;
    for (int i = 0; i < 3; i++) {
        track->slowest[i] = SK_MAX(track->slowest[i], (change[i] - slack[i]) / span);
        track->fastest[i] = SK_MIN(track->fastest[i], (change[i] + slack[i]) / span);
    }
    return true;
}

bool sk_playback_add(sk_playback *playback, double time, sk_traced_team team, int64_t id,
                     sk_traced_pose pose, sk_error *err) {
    if ((playback->times.count == 0 || time > sk_playback_end(playback)) &&
        !SK_PUSH(&playback->times, err, time))
        return false;
    sk_traced_agent *track = open_track(playback, team, id, err);
    if (!track)
        return false;
    pose.frame = (uint32_t)playback->times.count - 1;
    if (track->poses.count == 0)
        return SK_PUSH(&track->poses, err, pose);

    sk_traced_pose *last = &track->poses.items[track->poses.count - 1];
    pose.heading = last->heading + sk_angle_wrap(pose.heading - last->heading);
    if (track->poses.count > 1 && last->seen == last[-1].seen &&
        narrow_rates(playback, track, last[-1], pose)) {
        *last = pose;
        return true;
    }
    for (int i = 0; i < 3; i++) {
        track->slowest[i] = -INFINITY;
        track->fastest[i] = INFINITY;
    }
    narrow_rates(playback, track, *last, pose);
    return SK_PUSH(&track->poses, err, pose);
}

bool sk_playback_pose(const sk_playback *playback, const sk_traced_agent *track, double time,
                      sk_traced_pose *pose) {
    const sk_traced_pose *poses = track->poses.items;
    const double *times = playback->times.items;
    size_t low = 0, high = track->poses.count - 1;
    if (time < times[poses[low].frame] || time > times[poses[high].frame])
        return false;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (times[poses[middle].frame] <= time)
            low = middle;
        else
            high = middle - 1;
    }
    *pose = poses[low];
    if (low + 1 < track->poses.count) {
        const sk_traced_pose *next = &poses[low + 1];
        double share = (time - times[pose->frame]) / (times[next->frame] - times[pose->frame]);
        pose->at = sk_lerp(pose->at, next->at, share);
        pose->heading += (next->heading - pose->heading) * share;
    }
    return true;
}

sk_traced_overlay *sk_playback_add_overlay(sk_playback *playback, const char *name,
                                           sk_overlay_on on, sk_error *err) {
    sk_traced_overlay overlay = {sk_arena_strdup(&playback->arena, name), .on = on};
    if (!sk_arena_ok(&playback->arena, err) || !SK_PUSH(&playback->overlays, err, overlay))
        return NULL;
    return &playback->overlays.items[playback->overlays.count - 1];
}

bool sk_playback_add_first_states(sk_playback *playback, sk_error *err) {
    bool aware = false, ok = true;
    for (size_t i = 0; i < playback->overlays.count; i++)
        aware |= strcmp(playback->overlays.items[i].name, "awareness") == 0;
    for (size_t i = 0; aware && ok && i < playback->tracks.count; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        if (track->team == SK_TEAM_GUARDS && !track->camera)
            ok = SK_PUSH(&playback->remarks, err,
                         (sk_remark){playback->times.items[0],
                                     SK_REMARK_STATE,
                                     SK_TEAM_GUARDS,
                                     track->id,
                                     -1,
                                     {NAN, NAN},
                                     "patrolling"});
    }
    return ok;
}

float *sk_overlay_values(const sk_traced_overlay *overlay, double time, sk_error *err) {
    float *values;
    if (!SK_NEW(values, overlay->count, err))
        return NULL;
    for (size_t i = 0; i < overlay->changes.count && overlay->changes.items[i].time <= time; i++)
        values[overlay->changes.items[i].item] = overlay->changes.items[i].value;
    return values;
}

bool *sk_playback_shut_doors(const sk_playback *playback, double time, sk_error *err) {
    bool *shut;
    if (!SK_NEW(shut, playback->scenery->doors.count, err))
        return NULL;
    memset(shut, true, playback->scenery->doors.count);
    for (size_t i = 0; i < playback->overlays.count; i++) {
        const sk_traced_overlay *overlay = &playback->overlays.items[i];
        if (overlay->on != SK_ON_DOORS || strcmp(overlay->name, "open") != 0)
            continue;
        for (size_t k = 0; k < overlay->changes.count && overlay->changes.items[k].time <= time;
             k++)
            shut[overlay->changes.items[k].item] = overlay->changes.items[k].value == 0;
    }
    return shut;
}

const char **sk_playback_states(const sk_playback *playback, double time, sk_error *err) {
    const char **states;
    if (!SK_NEW(states, playback->tracks.count, err))
        return NULL;
    for (size_t i = 0; i < playback->remarks.count; i++) {
        const sk_remark *remark = &playback->remarks.items[i];
        const sk_traced_agent *track =
            remark->kind == SK_REMARK_STATE && remark->time <= time
                ? sk_playback_track(playback, remark->team, remark->agent)
                : NULL;
        if (track)
            states[track - playback->tracks.items] = remark->text;
    }
    return states;
}
