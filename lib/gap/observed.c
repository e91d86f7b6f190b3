#include "gap/observed.h"

#include "base/report.h"

/* Degrees within which two headings are one. */
#define SAME_HEADING 1e-3

/* The share of a tile within which two places are one. */
#define SAME_PLACE 1e-5

/* Off the grid, a stretch is a detour if it is a tile longer than this times the shortest. */
#define DETOUR_RATIO 1.1

/* How far apart two sightings of one place may be. */
static double place_slack(const sk_gap_rules *rules) {
    return 2 * rules->tolerance + SAME_PLACE * rules->cell;
}

static bool headings_differ(double a, double b) {
    return fabs(sk_angle_wrap(a - b)) > SAME_HEADING;
}

static bool is_turning(const sk_observation *segment) {
    return !isnan(segment->start.heading) && !isnan(segment->end.heading) &&
           headings_differ(segment->start.heading, segment->end.heading);
}

bool sk_faults_forgive(sk_faults *faults, const sk_error *why) {
    if (faults->keep_going && faults->count++ < SK_FAULTS_TOLD)
        sk_warn("%s: %s", faults->subject, why->message);
    return faults->keep_going;
}

/* ---- One segment ---- */

static bool near_walk_layer(const sk_gap_level *level, sk_point point) {
    sk_place nearest = sk_mesh_nearest(level->walk, point, SK_NONE);
    return sk_distance(nearest.at, point) <=
           level->rules.tolerance + SAME_PLACE * level->rules.cell;
}

bool sk_gap_check_place(sk_grid *grid, sk_point point, bool by_tile, sk_error *err) {
    const sk_gap_level *level = grid->level;
    double cell = level->rules.cell;
    sk_point near = {level->rules.tolerance + cell, level->rules.tolerance + cell};
    sk_box around = {sk_sub(level->walk->bounds.min, near), sk_add(level->walk->bounds.max, near)};
    if (!sk_box_holds(around, point))
        return sk_fail(err, "(%g, %g) is outside the level, in the wall around it", point.x,
                       point.y);
    bool walkable = near_walk_layer(level, point);
    if (by_tile && level->rules.moves == SK_MOVES_GRID && level->rules.tolerance == 0) {
        sk_tile tile = sk_tile_at(point, cell);
        sk_point inside = sk_lerp(point, sk_tile_centre(tile, cell), SAME_PLACE);
        walkable = walkable && (sk_grid_is_free(grid, tile) || sk_mesh_holds(level->walk, inside));
    }
    return walkable || sk_fail(err, "(%g, %g) is in a wall", point.x, point.y);
}

bool sk_gap_check_speed(const sk_gap_rules *rules, sk_npc_pose from, sk_npc_pose to, double speed,
                        sk_error *err) {
    double length = sk_distance(from.at, to.at), seconds = to.t - from.t;
    double allowed = speed * (seconds + 2 * rules->time_tolerance + SK_INSTANT);
    if (seconds == 0 && length > allowed + place_slack(rules))
        return sk_fail(err,
                       "it is too fast: it is in two places at once, %g apart; if they are two "
                       "NPCs, name the column that tells them apart, as in --columns npc=NAME",
                       length);
    return length <= allowed + place_slack(rules) ||
           sk_fail(err,
                   "it is too fast: it covers %g in %g s, at a speed limit of %g; raise --speed or "
                   "--tolerance, or give --own-speed to take each NPC's from its track",
                   length, seconds, speed);
}

static bool keeps_out_of_walls(const sk_gap_level *level, sk_point from, sk_point to) {
    const sk_mesh *walk = level->walk;
    if (sk_mesh_clear(walk, sk_mesh_nearest(walk, from, SK_NONE), to))
        return true;
    if (level->rules.tolerance == 0)
        return sk_mesh_clear(walk, sk_mesh_nearest(walk, from, SK_NONE),
                             sk_mesh_nearest(walk, to, SK_NONE).at);
    double spacing = SK_MAX(level->rules.tolerance, level->rules.cell) / 4;
    int32_t parts = (int32_t)SK_MIN(sk_distance(from, to) / spacing + 2, SK_MOST_STEPS);
    for (int32_t i = 1; i < parts; i++) {
        if (!near_walk_layer(level, sk_lerp(from, to, (double)i / parts)))
            return false;
    }
    return true;
}

/* A segment that fails this says nothing of where the NPC was. */
static bool check_ends(sk_grid *grid, const sk_observation *segment, bool by_tile, sk_error *err) {
    sk_npc_pose start = segment->start, end = segment->end;
    if (end.t < start.t)
        return sk_fail(err, "it ends before it starts: t2 is %g, and t1 is %g", end.t, start.t);
    return sk_gap_check_place(grid, start.at, by_tile, err) &&
           sk_gap_check_place(grid, end.at, by_tile, err);
}

static bool check_move(sk_grid *grid, const sk_observation *segment, double speed, sk_error *err) {
    const sk_gap_rules *rules = &grid->level->rules;
    sk_npc_pose start = segment->start, end = segment->end;
    if (is_turning(segment) && sk_distance(start.at, end.at) > place_slack(rules))
        return sk_fail(err, "both position and heading change; split it into a move and a turn");
    if (!sk_gap_check_speed(rules, start, end, speed, err))
        return false;
    return keeps_out_of_walls(grid->level, start.at, end.at) ||
           sk_fail(err, "the line from (%g, %g) to (%g, %g) passes through a wall", start.at.x,
                   start.at.y, end.at.x, end.at.y);
}

/* ---- The whole path ---- */

/* A segment within one period, and how many periods later this copy of it is. */
typedef struct {
    sk_observation seen;
    double later;
} placed;

typedef struct {
    sk_partial_path *path;
    sk_grid *grid;
    sk_faults *faults;
    placed reach;    /* the segment that ends latest so far; it covers all overlap with the next */
    sk_point origin; /* of the unbroken stretch that it is part of */
    double walked;   /* since then */
    double stood;    /* seconds without moving or turning */
    bool paused, detoured;
} chain;

static double starts_at(const placed *segment) {
    return segment->seen.start.t + segment->later;
}

static double ends_at(const placed *segment) {
    return segment->seen.end.t + segment->later;
}

static sk_npc_pose pose_at(const placed *segment, double time) {
    sk_npc_pose start = segment->seen.start, end = segment->seen.end;
    double share = end.t > start.t ? (time - starts_at(segment)) / (end.t - start.t) : 1;
    share = sk_clamp(share, 0, 1);
    bool known = !isnan(start.heading) && !isnan(end.heading);
    double heading =
        known ? start.heading + share * sk_angle_wrap(end.heading - start.heading) : NAN;
    return (sk_npc_pose){time, sk_lerp(start.at, end.at, share), heading};
}

static bool check_overlap(const chain *work, const placed *next, sk_error *err) {
    const sk_gap_rules *rules = &work->grid->level->rules;
    double slack =
        place_slack(rules) + work->path->speed * (2 * rules->time_tolerance + SK_INSTANT);
    double times[2] = {starts_at(next), SK_MIN(ends_at(next), ends_at(&work->reach))};
    /* A turn takes no time, so headings may differ where two segments only meet. */
    bool headings_count = times[1] - times[0] > 2 * rules->time_tolerance + SK_INSTANT;
    sk_citation here = next->seen.cited, there = work->reach.seen.cited;
    for (int i = 0; i < 2; i++) {
        sk_npc_pose ours = pose_at(next, times[i]), theirs = pose_at(&work->reach, times[i]);
        if (sk_distance(ours.at, theirs.at) > slack)
            return sk_fail(err,
                           "%s:%u: it overlaps %s:%u in time and disagrees: at %g s the NPC is at "
                           "(%g, %g) here, and at (%g, %g) there",
                           here.source, here.line, there.source, there.line, times[i] - next->later,
                           ours.at.x, ours.at.y, theirs.at.x, theirs.at.y);
        if (headings_count && !isnan(ours.heading + theirs.heading) &&
            headings_differ(ours.heading, theirs.heading) && rules->tolerance == 0 &&
            rules->time_tolerance == 0)
            return sk_fail(err,
                           "%s:%u: it overlaps %s:%u in time and disagrees: at %g s the heading is "
                           "%g here, and %g there",
                           here.source, here.line, there.source, there.line, times[i] - next->later,
                           ours.heading, theirs.heading);
    }
    return true;
}

/* Takes in the part of a segment after `from`, which no earlier one covered. */
static void follow(chain *work, const placed *next, double from) {
    const sk_gap_rules *rules = &work->grid->level->rules;
    sk_point start = pose_at(next, from).at, end = next->seen.end.at;
    double cell = rules->cell, seconds = ends_at(next) - from, length = sk_distance(start, end);
    sk_tile first = sk_tile_at(start, cell), last = sk_tile_at(end, cell);
    if (rules->moves == SK_MOVES_GRID)
        work->walked += (abs(last.col - first.col) + abs(last.row - first.row)) * cell;
    else
        work->walked += length;
    bool still = length <= SK_MIN(place_slack(rules), 0.1 * work->path->speed * seconds);
    work->stood = still && !is_turning(&next->seen) ? work->stood + seconds : 0;
    work->paused |= work->stood >= 0.5 * cell / work->path->speed;
    work->reach = *next;
}

static bool end_stretch(chain *work, sk_error *err) {
    const sk_gap_rules *rules = &work->grid->level->rules;
    if (work->detoured || work->walked <= rules->cell)
        return true;
    double shortest;
    if (!sk_gap_shortest(work->grid, work->origin, work->reach.seen.end.at, 1, &shortest, err))
        return false;
    double ratio = rules->moves == SK_MOVES_GRID ? 1 : DETOUR_RATIO;
    work->detoured = work->walked > (shortest + 4 * rules->tolerance) * ratio + 1.5 * rules->cell;
    return true;
}

static void start_stretch(chain *work, const placed *first) {
    work->origin = first->seen.start.at;
    work->walked = work->stood = 0;
    follow(work, first, starts_at(first));
}

/* `earlier` is taken off its times, to put it back in the first period. */
static bool add_gap(chain *work, const placed *next, double earlier, sk_error *err) {
    const sk_observation *before = &work->reach.seen, *after = &next->seen;
    sk_gap gap = {.from = before->end.at,
                  .to = after->start.at,
                  .t1 = before->end.t + (work->reach.later - earlier),
                  .t2 = after->start.t + (next->later - earlier),
                  .heading = before->end.heading,
                  .speed = work->path->speed,
                  .period = work->path->period};
    return SK_PUSH(&work->path->gaps, err, (sk_found_gap){gap, before->cited, after->cited});
}

/* A cyclic path is followed twice, so that the second lap knows of segments that wrap round. Its
 * gaps are those of that lap, and then the one that closed the first. */
static bool follow_path(chain *work, const sk_observation *sorted, size_t count, sk_error *err) {
    double period = work->path->period;
    bool closing = false;
    start_stretch(work, &(placed){sorted[0], 0});
    for (size_t i = 1; i < (period > 0 ? 2 * count : count); i++) {
        placed next = {sorted[i % count], i < count ? 0 : period};
        double reach = ends_at(&work->reach);
        if (starts_at(&next) <= reach + SK_INSTANT) {
            if (!check_overlap(work, &next, err) && !sk_faults_forgive(work->faults, err))
                return false;
            if (ends_at(&next) >= reach)
                follow(work, &next, reach);
            continue;
        }
        closing |= i == count;
        if ((period <= 0 || i >= count) && !add_gap(work, &next, i > count ? period : 0, err))
            return false;
        if (!end_stretch(work, err))
            return false;
        start_stretch(work, &next);
    }
    sk_found_gap *gaps = work->path->gaps.items;
    for (size_t i = 1; closing && i < work->path->gaps.count; i++) {
        sk_found_gap last = gaps[i - 1];
        gaps[i - 1] = gaps[i];
        gaps[i] = last;
    }
    return end_stretch(work, err);
}

static int compare_segments(const void *first, const void *second, void *context) {
    const sk_observation *a = first, *b = second;
    (void)context;
    return a->start.t != b->start.t ? SK_COMPARE(a->start.t, b->start.t)
                                    : SK_COMPARE(a->end.t, b->end.t);
}

/* Two written sightings at one instant, and nothing else, can only be meant as a gap of no time. */
static bool is_instant_gap(const sk_observation *sorted, size_t count) {
    return count == 2 && sorted[0].start.t == sorted[0].end.t &&
           sorted[0].start.t == sorted[1].end.t;
}

bool sk_partial_path_build(sk_partial_path *path, sk_grid *grid, const sk_observations *segments,
                           bool by_tile, sk_faults *faults, sk_error *err) {
    sk_observation *sorted;
    size_t count = 0;
    bool ok = SK_NEW(sorted, segments->count, err);
    for (size_t i = 0; ok && i < segments->count; i++) {
        sk_observation segment = segments->items[i];
        bool usable = check_ends(grid, &segment, by_tile, err);
        if (!usable || !check_move(grid, &segment, path->speed, err)) {
            sk_error_prefix(err, "%s:%u", segment.cited.source, segment.cited.line);
            ok = sk_faults_forgive(faults, err);
        }
        double laps = path->period > 0 ? floor((segment.start.t + 1e-9) / path->period) : 0;
        segment.start.t -= laps * path->period;
        segment.end.t -= laps * path->period;
        sorted[count] = segment;
        count += usable;
    }
    chain work = {.path = path, .grid = grid, .faults = faults};
    ok = ok && sk_sort(sorted, count, sizeof *sorted, compare_segments, NULL, err);
    if (ok && by_tile && path->period <= 0 && is_instant_gap(sorted, count)) {
        work.reach.seen = sorted[0];
        ok = add_gap(&work, &(placed){sorted[1], 0}, 0, err);
    } else if (ok && count > 0) {
        ok = follow_path(&work, sorted, count, err);
    }
    free(sorted);
    path->expected = work.paused     ? SK_STYLE_WAITING
                     : work.detoured ? SK_STYLE_INTERESTING
                                     : SK_STYLE_SIMPLE;
    return ok;
}
