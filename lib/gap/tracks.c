#include "gap/tracks.h"

static int compare_fixes(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_fix *)a)->pose.t, ((const sk_fix *)b)->pose.t);
}

static int compare_numbers(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

bool sk_track_sort(sk_npc_track *track, sk_error *err) {
    return sk_sort(track->items, track->count, sizeof(sk_fix), compare_fixes, NULL, err);
}

size_t sk_track_first_after(const sk_npc_track *track, double time) {
    size_t low = 0, high = track->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (track->items[middle].pose.t <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool sk_track_usual_hole(const sk_npc_track *track, double *seconds, sk_error *err) {
    double *intervals;
    size_t count = 0;
    if (!SK_NEW(intervals, track->count, err))
        return false;
    for (size_t i = 1; i < track->count; i++) {
        double interval = track->items[i].pose.t - track->items[i - 1].pose.t;
        if (interval > 0)
            intervals[count++] = interval;
    }
    bool ok = sk_sort(intervals, count, sizeof *intervals, compare_numbers, NULL, err);
    *seconds = count ? 1.5 * intervals[(count - 1) / 2] : INFINITY;
    free(intervals);
    return ok;
}

bool sk_track_check_places(sk_npc_track *track, sk_grid *grid, sk_faults *faults, sk_error *err) {
    for (size_t i = 0; i < track->count; i++) {
        sk_fix *fix = &track->items[i];
        if (sk_fix_is_lost(fix) || sk_gap_check_place(grid, fix->pose.at, false, err))
            continue;
        sk_error_prefix(err, "%s:%u", fix->cited.source, fix->cited.line);
        if (!sk_faults_forgive(faults, err))
            return false;
        fix->pose.at = (sk_point){NAN, NAN};
    }
    return true;
}

bool sk_track_speed(const sk_npc_track *track, sk_grid *grid, double hole, double *speed,
                    sk_error *err) {
    const sk_mesh *walk = grid->level->walk;
    *speed = 0;
    for (size_t i = 0, last = SIZE_MAX; i < track->count; i++) {
        if (sk_fix_is_lost(&track->items[i]))
            continue;
        sk_npc_pose to = track->items[i].pose, from = track->items[SK_MIN(last, i)].pose;
        sk_place start = sk_mesh_nearest(walk, from.at, SK_NONE);
        sk_place end = sk_mesh_nearest(walk, to.at, SK_NONE);
        double seconds = to.t - from.t, length = sk_distance(from.at, to.at);
        bool is_gap = last < i && (last + 1 < i || seconds > hole + SK_INSTANT);
        if (is_gap ? !sk_gap_shortest(grid, from.at, to.at, 1, &length, err)
                   : !sk_mesh_clear(walk, start, end.at) &&
                         !sk_path_length(grid->finder, start, end, &length, err))
            return false;
        if (seconds > 0 && isfinite(length))
            *speed = SK_MAX(*speed, 1.25 * length / seconds);
        last = i;
    }
    return true;
}

typedef struct {
    sk_observations *segments;
    sk_grid *grid;
    double slack;   /* how far a fix may be from the segment that stands for it, on each axis */
    double heading; /* of the latest move in this sighting */
} observer;

static bool is_turning(const sk_fix *from, const sk_fix *to) {
    return sk_same(from->pose.at, to->pose.at) && fabs(from->pose.heading - to->pose.heading) > 0;
}

/* The last of fixes[1 .. count - 1] such that one segment from fixes[0] passes all before it. Each
 * fix narrows the box of velocities that would do. */
static size_t farthest_in_line(const observer *work, const sk_fix *fixes, size_t count) {
    sk_box allowed = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    bool turning = is_turning(&fixes[0], &fixes[1]);
    for (size_t i = 1; i < count; i++) {
        double seconds = fixes[i].pose.t - fixes[0].pose.t;
        if (seconds <= 0)
            return i;
        sk_point velocity = sk_scale(sk_sub(fixes[i].pose.at, fixes[0].pose.at), 1 / seconds);
        if (!sk_box_holds(allowed, velocity) || is_turning(&fixes[i - 1], &fixes[i]) != turning)
            return SK_MAX(i - 1, 1);
        double play = work->slack / seconds;
        allowed.min = (sk_point){SK_MAX(allowed.min.x, velocity.x - play),
                                 SK_MAX(allowed.min.y, velocity.y - play)};
        allowed.max = (sk_point){SK_MIN(allowed.max.x, velocity.x + play),
                                 SK_MIN(allowed.max.y, velocity.y + play)};
    }
    return count - 1;
}

static bool add_move(observer *work, sk_npc_pose from, sk_npc_pose to, sk_citation cited,
                     sk_error *err) {
    if (!sk_same(from.at, to.at))
        work->heading = sk_heading(sk_sub(to.at, from.at));
    from.heading = to.heading = work->heading;
    return SK_PUSH(work->segments, err, (sk_observation){from, to, cited});
}

static bool add_way_round(observer *work, sk_npc_pose from, sk_npc_pose to, sk_citation cited,
                          sk_error *err) {
    const sk_path *path = &work->grid->path;
    sk_npc_pose last = from;
    double done = 0;
    for (size_t i = 1; i + 1 < path->waypoints.count; i++) {
        sk_point corner = path->waypoints.items[i].at;
        done += sk_distance(path->waypoints.items[i - 1].at, corner);
        sk_npc_pose next = {SK_MIN(from.t + (to.t - from.t) * done / path->length, to.t), corner,
                            NAN};
        if (!add_move(work, last, next, cited, err))
            return false;
        last = next;
    }
    return add_move(work, last, to, cited, err);
}

static bool add_segment(observer *work, const sk_fix *from, const sk_fix *to, sk_error *err) {
    if (sk_same(from->pose.at, to->pose.at) && !isnan(from->pose.heading + to->pose.heading))
        return SK_PUSH(work->segments, err, (sk_observation){from->pose, to->pose, to->cited});
    const sk_mesh *walk = work->grid->level->walk;
    sk_place start = sk_mesh_nearest(walk, from->pose.at, SK_NONE);
    sk_place end = sk_mesh_nearest(walk, to->pose.at, SK_NONE);
    if (sk_mesh_clear(walk, start, end.at))
        return add_move(work, from->pose, to->pose, to->cited, err);
    return sk_path_find(work->grid->finder, start, end, &work->grid->path, err) &&
           add_way_round(work, from->pose, to->pose, to->cited, err);
}

static bool add_sighting(observer *work, const sk_fix *fixes, size_t count, sk_error *err) {
    work->heading = NAN;
    if (count == 1)
        return add_segment(work, fixes, fixes, err);
    for (size_t first = 0, last; first + 1 < count; first = last) {
        last = first + farthest_in_line(work, fixes + first, count - first);
        if (!add_segment(work, &fixes[first], &fixes[last], err))
            return false;
    }
    return true;
}

bool sk_track_observe(sk_observations *segments, const sk_npc_track *track, sk_grid *grid,
                      double hole, sk_error *err) {
    const sk_gap_rules *rules = &grid->level->rules;
    observer work = {segments, grid, rules->tolerance + 1e-6 * rules->cell, NAN};
    for (size_t i = 0, first = 0; i < track->count; i++) {
        const sk_fix *fix = &track->items[i];
        if (sk_fix_is_lost(fix)) {
            first = i + 1;
            continue;
        }
        if (i + 1 < track->count && !sk_fix_is_lost(fix + 1) &&
            fix[1].pose.t - fix->pose.t <= hole + SK_INSTANT)
            continue;
        if (!add_sighting(&work, &track->items[first], i + 1 - first, err))
            return false;
        first = i + 1;
    }
    return true;
}
