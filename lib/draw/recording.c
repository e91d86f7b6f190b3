#include "draw/recording.h"

#include <string.h>

const char *sk_remark_name(sk_remark_kind kind) {
    static const char *const names[] = {"sighted", "lost", "eliminated", "goal", "bark", "message"};
    return names[kind];
}

void sk_recording_free(sk_recording *recording) {
    for (size_t i = 0; i < recording->tracks.count; i++)
        SK_VEC_FREE(&recording->tracks.items[i].poses);
    SK_VEC_FREE(&recording->tracks);
    SK_VEC_FREE(&recording->times);
    SK_VEC_FREE(&recording->segments);
    SK_VEC_FREE(&recording->beliefs);
    SK_VEC_FREE(&recording->remarks);
    sk_arena_free(&recording->arena);
}

/* The place of the first track that is not before this agent's. */
static size_t find_track(const sk_recording *recording, sk_team team, int64_t id, bool *found) {
    const sk_track *tracks = recording->tracks.items;
    size_t low = 0, high = recording->tracks.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tracks[middle].team < team || (tracks[middle].team == team && tracks[middle].id < id))
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < recording->tracks.count && tracks[low].team == team && tracks[low].id == id;
    return low;
}

const sk_track *sk_recording_track(const sk_recording *recording, sk_team team, int64_t id) {
    bool found;
    size_t index = find_track(recording, team, id, &found);
    return found ? &recording->tracks.items[index] : NULL;
}

static sk_track *open_track(sk_recording *recording, sk_team team, int64_t id, sk_error *err) {
    bool found;
    size_t index = find_track(recording, team, id, &found);
    if (found)
        return &recording->tracks.items[index];
    if (!SK_RESERVE(&recording->tracks, recording->tracks.count + 1, err))
        return NULL;
    sk_track *track = &recording->tracks.items[index];
    memmove(track + 1, track, (recording->tracks.count++ - index) * sizeof *track);
    *track = (sk_track){.team = team, .id = id};
    return track;
}

/* Whether a steady move from `anchor` to `pose` passes every pose left out so far. If so, narrows
 * the track's rates to those that pass `pose` too. */
static bool narrow_rates(const sk_recording *recording, sk_track *track, sk_pose anchor,
                         sk_pose pose) {
    double span = recording->times.items[pose.frame] - recording->times.items[anchor.frame];
    double change[] = {pose.at.x - anchor.at.x, pose.at.y - anchor.at.y,
                       pose.heading - anchor.heading};
    double slack[] = {recording->tolerance, recording->tolerance, SK_HEADING_TOLERANCE};
    for (int i = 0; i < 3; i++)
        if (change[i] / span < track->slowest[i] || change[i] / span > track->fastest[i])
            return false;
    for (int i = 0; i < 3; i++) {
        track->slowest[i] = SK_MAX(track->slowest[i], (change[i] - slack[i]) / span);
        track->fastest[i] = SK_MIN(track->fastest[i], (change[i] + slack[i]) / span);
    }
    return true;
}

bool sk_recording_add(sk_recording *recording, double time, sk_team team, int64_t id, sk_pose pose,
                      sk_error *err) {
    if ((recording->times.count == 0 || time > sk_recording_end(recording)) &&
        !SK_PUSH(&recording->times, err, time))
        return false;
    sk_track *track = open_track(recording, team, id, err);
    if (!track)
        return false;
    pose.frame = (uint32_t)recording->times.count - 1;
    if (track->poses.count == 0)
        return SK_PUSH(&track->poses, err, pose);

    sk_pose *last = &track->poses.items[track->poses.count - 1];
    pose.heading = last->heading + sk_angle_wrap(pose.heading - last->heading);
    if (track->poses.count > 1 && last->seen == last[-1].seen &&
        narrow_rates(recording, track, last[-1], pose)) {
        *last = pose;
        return true;
    }
    for (int i = 0; i < 3; i++) {
        track->slowest[i] = -INFINITY;
        track->fastest[i] = INFINITY;
    }
    narrow_rates(recording, track, *last, pose);
    return SK_PUSH(&track->poses, err, pose);
}

bool sk_recording_pose(const sk_recording *recording, const sk_track *track, double time,
                       sk_pose *pose) {
    const sk_pose *poses = track->poses.items;
    const double *times = recording->times.items;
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
        const sk_pose *next = &poses[low + 1];
        double share = (time - times[pose->frame]) / (times[next->frame] - times[pose->frame]);
        pose->at = sk_lerp(pose->at, next->at, share);
        pose->heading += (next->heading - pose->heading) * share;
    }
    return true;
}
