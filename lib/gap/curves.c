/* Both styles stand on the shortest path, and give each moment a distance along it and one across.
 * For steady, the first grows evenly and the second is zero. For smooth, the fixes before the gap
 * are measured against the first leg, continued backward, and those after it against the last;
 * drift.c fills in between. That drift is damped until the route keeps to the floor, the speed
 * limit and the absences. */
#include "gap/curves.h"

#include "gap/drift.h"

enum { LEAST_SMOOTH_PIECES = 24 };

/* Fixes are taken up to REACH gaps from each end. They are at least NEAREST of a gap apart, and
 * THINNING of their distance from the end, so that a fast log looks as far back as a slow one. */
#define REACH 5
#define NEAREST (1.0 / 30)
#define THINNING 0.3

typedef struct {
    sk_point at;
    double along; /* the path's length up to here */
} bend;

typedef struct {
    const sk_curve_request *request;
    const sk_gap *gap;
    sk_grid *grid;
    sk_routes *found;
    sk_route route;
    SK_VEC(bend) bends; /* at least two */
    double length;
    int32_t pieces;
    sk_point *offsets; /* along and across, at each end of a piece */
} tracer;

/* ---- The shortest path ---- */

static bool add_bend(tracer *work, sk_point at, sk_error *err) {
    if (work->bends.count && sk_same(work->bends.items[work->bends.count - 1].at, at))
        return true;
    if (work->bends.count)
        work->length += sk_distance(work->bends.items[work->bends.count - 1].at, at);
    return SK_PUSH(&work->bends, err, (bend){at, work->length});
}

static bool add_way(tracer *work, sk_point from, sk_point to, sk_error *err) {
    const sk_mesh *walk = work->grid->level->walk;
    sk_place start = sk_mesh_nearest(walk, from, SK_NONE), end = sk_mesh_nearest(walk, to, SK_NONE);
    sk_path *path = &work->grid->path;
    bool ok =
        sk_path_find(work->grid->finder, start, end, path, err) && add_bend(work, start.at, err);
    for (size_t i = 1; ok && i + 1 < path->waypoints.count; i++)
        ok = add_bend(work, path->waypoints.items[i].at, err);
    if (path->waypoints.count == 0)
        work->route.note = "it crosses a wall, since no path joins its ends";
    return ok && add_bend(work, end.at, err);
}

static bool find_path(tracer *work, sk_error *err) {
    sk_point from = work->gap->from, via = work->request->via, to = work->gap->to;
    if (!(isnan(via.x) ? add_way(work, from, to, err)
                       : add_way(work, from, via, err) && add_way(work, via, to, err)))
        return false;
    bend only = work->bends.items[0];
    return work->bends.count > 1 || SK_PUSH(&work->bends, err, only);
}

static sk_point leg_direction(const tracer *work, size_t leg) {
    const bend *start = &work->bends.items[leg];
    return work->length > 0 ? sk_unit(sk_sub(start[1].at, start->at)) : (sk_point){1, 0};
}

/* ---- Drift ---- */

/* Whether the track jumps out to this fix and straight back. */
static bool is_glitch(const sk_npc_track *seen, size_t i) {
    if (i == 0 || i + 1 == seen->count)
        return false;
    sk_point before = seen->items[i - 1].pose.at, at = seen->items[i].pose.at;
    sk_point after = seen->items[i + 1].pose.at;
    return sk_distance(before, at) + sk_distance(at, after) > 3 * sk_distance(before, after);
}

/* Adds the end of the gap, which is 0 or 1, and the fixes beyond it. */
static void sample_end(const tracer *work, int end, sk_drift *drift) {
    const sk_npc_track *seen = work->request->seen;
    const sk_gap *gap = work->gap;
    double seconds = gap->t2 - gap->t1, time = end ? gap->t2 : gap->t1, taken = 0;
    sk_point ahead = leg_direction(work, end ? work->bends.count - 2 : 0);
    int last = drift->count + SK_DRIFT_SAMPLES / 2;
    drift->times[drift->count++] = end;
    /* Going back from the first fix wraps round, and so ends the loop. */
    for (size_t i = sk_track_first_after(seen, time) - !end; i < seen->count && drift->count < last;
         i = end ? i + 1 : i - 1) {
        sk_npc_pose pose = seen->items[i].pose;
        double beyond = (pose.t - time) / seconds;
        if (fabs(beyond) > REACH)
            break;
        if (isnan(pose.at.x) || is_glitch(seen, i) ||
            fabs(beyond) - taken < SK_MAX(NEAREST, THINNING * taken))
            continue;
        sk_point offset = sk_sub(pose.at, end ? gap->to : gap->from);
        taken = fabs(beyond);
        drift->times[drift->count] = end + beyond;
        drift->offsets[drift->count++] =
            (sk_point){sk_dot(ahead, offset) - beyond * work->length, sk_cross(ahead, offset)};
    }
}

static void estimate_offsets(tracer *work) {
    sk_drift drift = {0};
    for (int end = 0; end <= 1 && work->request->seen && work->gap->t2 > work->gap->t1; end++)
        sample_end(work, end, &drift);
    if (drift.count <= 2) {
        work->route.note = "no velocity was seen, so it is steady";
        return;
    }
    sk_drift_fit(&drift);
    for (int32_t i = 1; i < work->pieces; i++)
        work->offsets[i] = sk_drift_at(&drift, (double)i / work->pieces);
}

/* ---- The route ---- */

/* Of two points at one instant, the later stays if it is `firm`. */
static bool add_point(tracer *work, double time, sk_point at, bool firm, sk_error *err) {
    sk_routes *found = work->found;
    sk_route_point *last = work->route.count ? &found->points.items[found->points.count - 1] : NULL;
    if (last && time - last->t < SK_INSTANT) {
        last->at = firm ? at : last->at;
        return true;
    }
    work->route.count++;
    return SK_PUSH(&found->points, err, (sk_route_point){time, at});
}

/* The way across fades to nothing at a corner, where the path touches a wall. */
static sk_point point_beside(const tracer *work, size_t leg, double along, double across) {
    const bend *start = &work->bends.items[leg];
    double half = (start[1].along - start->along) / 2;
    if (leg > 0)
        across *= SK_MIN(1, (along - start->along) / half);
    if (leg + 2 < work->bends.count)
        across *= SK_MIN(1, (start[1].along - along) / half);
    sk_point ahead = leg_direction(work, leg);
    return sk_step(sk_step(start->at, ahead, along - start->along), sk_perpendicular(ahead),
                   across);
}

/* Lays out the route anew, with those shares of the offsets along and across. */
static bool trace(tracer *work, sk_point shares, sk_error *err) {
    const bend *bends = work->bends.items;
    double seconds = work->gap->t2 - work->gap->t1, before = 0;
    size_t leg = 0, legs = work->bends.count - 1;
    work->found->points.count = work->route.first;
    work->route.count = 0;
    bool ok = add_point(work, work->gap->t1, bends[0].at, true, err);
    for (int32_t i = 1; ok && i <= work->pieces; i++) {
        double along = work->length * i / work->pieces + shares.x * work->offsets[i].x;
        double time = work->gap->t1 + seconds * i / work->pieces;
        along = shares.y > 0 ? along : sk_clamp(along, 0, work->length);
        while (ok && ((leg + 1 < legs && along > bends[leg + 1].along) ||
                      (leg > 0 && along < bends[leg].along))) {
            bend corner = bends[along > bends[leg].along ? ++leg : leg--];
            double early = (along - corner.along) / (along - before) * seconds / work->pieces;
            ok = add_point(work, time - early, corner.at, true, err);
        }
        sk_point at = point_beside(work, leg, along, shares.y * work->offsets[i].y);
        ok = ok &&
             add_point(work, time, i < work->pieces ? at : bends[legs].at, i == work->pieces, err);
        before = along;
    }
    return ok;
}

static bool is_absent(const sk_gap *gap, sk_route_point point) {
    for (size_t i = 0; i < gap->absence_count; i++) {
        const sk_absence *absence = &gap->absences[i];
        double since = point.t - absence->t1;
        since -= gap->period > 0 ? floor(since / gap->period) * gap->period : 0;
        if (since >= 0 && since <= absence->t2 - absence->t1 &&
            sk_box_holds(absence->area, point.at))
            return true;
    }
    return false;
}

/* What is wrong with the route, or NULL. One that keeps to the path needs no check for walls. */
static const char *find_fault(const tracer *work, bool leaves_path) {
    const sk_mesh *walk = work->grid->level->walk;
    const sk_route_point *points = &work->found->points.items[work->route.first];
    for (size_t i = 1; i < work->route.count; i++) {
        sk_route_point from = points[i - 1], to = points[i];
        if (leaves_path && !sk_mesh_clear(walk, sk_mesh_nearest(walk, from.at, SK_NONE), to.at))
            return "it crosses a wall";
        if (sk_distance(from.at, to.at) > work->gap->speed * (to.t - from.t + 2 * SK_INSTANT))
            return "it is faster than the NPC's speed";
        if (i + 1 < work->route.count && is_absent(work->gap, to))
            return "it passes through an absence";
    }
    return NULL;
}

static bool trace_best(tracer *work, sk_error *err) {
    static const sk_point shares[] = {{1, 1},       {1, 0.5}, {0.5, 0.5}, {1, 0},
                                      {0.25, 0.25}, {0.5, 0}, {0, 0}};
    const char *fault = "";
    size_t first = work->route.style == SK_STYLE_SMOOTH ? 0 : SK_COUNT(shares) - 1;
    for (size_t i = first; fault && i < SK_COUNT(shares); i++) {
        if (!trace(work, shares[i], err))
            return false;
        fault = find_fault(work, shares[i].y > 0);
    }
    work->route.note = fault ? fault : work->route.note;
    return true;
}

bool sk_curve_add(sk_routes *found, sk_style style, sk_grid *grid, const sk_curve_request *request,
                  sk_error *err) {
    tracer work = {request,
                   request->gap,
                   grid,
                   found,
                   {style, .first = found->points.count},
                   .pieces = SK_MAX(request->steps, 1)};
    if (style == SK_STYLE_SMOOTH)
        work.pieces *= (LEAST_SMOOTH_PIECES + work.pieces - 1) / work.pieces;
    bool ok = SK_NEW(work.offsets, work.pieces + 1, err) && find_path(&work, err);
    if (ok && style == SK_STYLE_SMOOTH)
        estimate_offsets(&work);
    work.route.moves = work.length > 0 ? request->steps : 0;
    work.route.waits = request->steps - work.route.moves;
    work.route.turns = (int32_t)work.bends.count - 2;
    ok = ok && trace_best(&work, err) && SK_PUSH(&found->routes, err, work.route);
    SK_VEC_FREE(&work.bends);
    free(work.offsets);
    return ok;
}
