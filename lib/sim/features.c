#include "sim/features.h"

#include "base/report.h"
#include "base/sort.h"

#include <stdio.h>
#include <string.h>

void sk_features_free(sk_features *features) {
    SK_VEC_FREE(&features->segments);
    SK_VEC_FREE(&features->spots);
    SK_VEC_FREE(&features->coverpoints);
    SK_VEC_FREE(&features->covers);
    SK_VEC_FREE(&features->starts);
    SK_VEC_FREE(&features->patrols);
    SK_VEC_FREE(&features->stops);
    SK_VEC_FREE(&features->bodies);
    sk_scenery_free(&features->scenery);
    sk_arena_free(&features->texts);
}

bool sk_features_have_stealth(const sk_features *features) {
    for (size_t i = 0; i < features->stops.count; i++)
        if (!features->stops.items[i].is_goal)
            return true;
    return features->bodies.count || !sk_scenery_is_empty(&features->scenery);
}

const sk_start *sk_features_start(const sk_features *features, sk_side side, int agent) {
    for (size_t i = 0; i < features->starts.count; i++)
        if (features->starts.items[i].side == side && features->starts.items[i].agent == agent)
            return &features->starts.items[i];
    return NULL;
}

/* Waypoints and stops both start with the number of their agent, by which they are sorted. */
static int by_agent(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(*(const int *)a, *(const int *)b);
}

static const void *rows_of(int agent, const void *rows, size_t total, size_t size, int *count) {
    const char *found = total ? rows : NULL;
    size_t low = 0;
    for (size_t high = total; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_agent(found + middle * size, &agent, NULL) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *count = 0;
    for (size_t i = low; i < total && by_agent(found + i * size, &agent, NULL) == 0; i++)
        ++*count;
    return *count ? found + low * size : NULL;
}

const sk_waypoint *sk_features_round(const sk_features *features, int guard, int *count) {
    return rows_of(guard, features->patrols.items, features->patrols.count, sizeof(sk_waypoint),
                   count);
}

const sk_stop *sk_features_mission(const sk_features *features, int hider, int *count) {
    return rows_of(hider, features->stops.items, features->stops.count, sizeof(sk_stop), count);
}

bool sk_fail_from(const char *origin, sk_error *err) {
    return origin ? sk_fail_in(err, "%s", origin) : false;
}

/* ---- Fitting ---- */

typedef struct {
    sk_features *features;
    const sk_mesh *walk, *sight;
    double radius; /* by which the walk layer keeps off the walls; NaN until it is wanted */
    char subject[160];
    sk_error *err;
} fitting;

/* Words for a message: `doors: door 3 ("vault")`. */
static const char *subject(fitting *fit, const char *words, long long number, const char *name) {
    snprintf(fit->subject, sizeof fit->subject, "%s %lld%s%.80s%s", words, number,
             name ? " (\"" : "", name ? name : "", name ? "\")" : "");
    return fit->subject;
}

/* Low walls only add to the gap between the layers, so the least is the radius. */
static double radius(fitting *fit) {
    const sk_mesh *walk = fit->walk;
    if (!isnan(fit->radius))
        return fit->radius;
    fit->radius = INFINITY;
    for (int32_t i = 0; i < walk->corner_count && fit->radius > 0; i++) {
        sk_point middle = sk_midpoint(walk->points[i], walk->points[walk->corners[i].next]);
        fit->radius = SK_MIN(fit->radius, sk_mesh_wall_distance(fit->sight, middle));
    }
    return fit->radius;
}

/* In the corner of a room, the walk layer is farther off than the radius. */
static bool in_margin(fitting *fit, sk_point point, sk_point nearest) {
    double distance = sk_distance(point, nearest);
    sk_place eye = sk_mesh_locate(fit->sight, point);
    return distance <= 1e-9 * sk_box_size(fit->walk->bounds) ||
           (eye.triangle != SK_NONE && sk_mesh_clear(fit->sight, eye, nearest) &&
            (distance <= radius(fit) || sk_mesh_wall_distance(fit->sight, point) <= radius(fit)) &&
            distance <= 2 * radius(fit));
}

static bool check_walkable(fitting *fit, sk_point point, bool may_nudge, const char *origin) {
    sk_point nearest = sk_mesh_nearest(fit->walk, point, SK_NONE).at;
    if (sk_same(nearest, point))
        return true;
    if (may_nudge && in_margin(fit, point, nearest)) {
        sk_note("%s%s%s is at (%g, %g), too near a wall to stand on, and is moved to (%g, %g)",
                origin ? origin : "", origin ? ": " : "", fit->subject, point.x, point.y, nearest.x,
                nearest.y);
        return true;
    }
    sk_box box = fit->sight->bounds;
    if (sk_box_holds(box, point))
        sk_fail(fit->err,
                "%s is at (%g, %g), which is not walkable: move it, to (%g, %g) or further in",
                fit->subject, point.x, point.y, nearest.x, nearest.y);
    else
        sk_fail(fit->err,
                "%s is at (%g, %g), which is not walkable: the level is from (%g, %g) to (%g, %g). "
                "Is it in other units?",
                fit->subject, point.x, point.y, box.min.x, box.min.y, box.max.x, box.max.y);
    return sk_fail_from(origin, fit->err);
}

static bool check_figures(const sk_own_body *body, sk_error *err) {
    const struct {
        const char *name;
        double value;
        bool may_be_0;
    } figures[] = {
        {"speed", body->speed, true},   {"run_speed", body->run_speed, true},
        {"turn", body->turn, false},    {"sight", body->sight, true},
        {"fov", body->fov, false},      {"hearing", body->hearing, true},
        {"pan", fabs(body->pan), true}, {"period", body->period, !(fabs(body->pan) > 0)}};
    for (size_t i = 0; i < SK_COUNT(figures); i++)
        if (figures[i].value < 0 || (figures[i].value == 0 && !figures[i].may_be_0) ||
            figures[i].value > 1e12)
            return sk_fail(err, "its %s is %g, but must be %s 0, and of a sane size",
                           figures[i].name, figures[i].value,
                           figures[i].may_be_0 ? "at least" : "above");
    if (body->fov > 360)
        return sk_fail(err, "its fov is %g, but must be at most 360", body->fov);
    if (fabs(body->pan) > 0 && (body->side != SK_GUARDS || body->speed != 0))
        return sk_fail(err, "it has a pan, but only a camera swings: a guard of speed 0");
    if (fabs(body->pan) > 0 && isnan(body->period))
        return sk_fail(err, "it has a pan, so it needs a period: the seconds of one swing");
    if (body->side == SK_HIDERS && (body->hearing > 0 || body->run_speed > 0))
        return sk_fail(err, "it has a hearing or a run_speed, but only guards use those");
    return true;
}

static bool is_camera(const sk_own_body *body) {
    return body->side == SK_GUARDS && body->speed == 0;
}

static bool check_camera(const fitting *fit, int guard) {
    const sk_start *start = sk_features_start(fit->features, SK_GUARDS, guard);
    int waypoints;
    sk_features_round(fit->features, guard, &waypoints);
    if (waypoints > 1)
        return sk_fail(fit->err, "its speed is 0, so it is a camera, and cannot walk its patrol");
    if (!start)
        return sk_fail(fit->err,
                       "its speed is 0, so it is a camera, and needs a place: add a row to starts");
    return sk_mesh_holds(fit->sight, start->at) ||
           sk_fail(fit->err,
                   "the camera is at (%g, %g), in a wall or outside the level: move it in starts",
                   start->at.x, start->at.y);
}

static bool check_bodies(fitting *fit) {
    for (size_t i = 0; i < fit->features->bodies.count; i++) {
        const sk_own_body *body = &fit->features->bodies.items[i];
        if (check_figures(body, fit->err) && (!is_camera(body) || check_camera(fit, body->agent)))
            continue;
        sk_error_prefix(fit->err, "%s",
                        subject(fit, body->side == SK_GUARDS ? "bodies: guard" : "bodies: hider",
                                body->agent, body->name));
        return sk_fail_from(body->origin, fit->err);
    }
    return true;
}

static bool starts_a_camera(const sk_features *features, const sk_start *start) {
    for (size_t i = 0; start->side == SK_GUARDS && i < features->bodies.count; i++)
        if (features->bodies.items[i].agent == start->agent &&
            is_camera(&features->bodies.items[i]))
            return true;
    return false;
}

static bool check_starts(fitting *fit) {
    for (size_t i = 0; i < fit->features->starts.count; i++) {
        const sk_start *start = &fit->features->starts.items[i];
        if (start->agent < 0)
            return sk_fail(fit->err, "starts: there is no %s %d: agents count from 0",
                           sk_side_name(start->side), start->agent);
        if (sk_mesh_holds(fit->walk, start->at) || starts_a_camera(fit->features, start))
            continue;
        subject(fit, start->side == SK_GUARDS ? "starts: guard" : "starts: hider", start->agent,
                NULL);
        return check_walkable(fit, start->at, false, start->origin);
    }
    return true;
}

/* A guard with a patrol starts on its first waypoint, under every strategy so that comparisons stay
 * paired. Without a heading there, it faces the second. */
static bool fit_patrols(fitting *fit) {
    sk_features *features = fit->features;
    const sk_waypoint *all = features->patrols.items;
    for (size_t i = 0; i < features->patrols.count; i++) {
        subject(fit, "patrols: a waypoint of guard", all[i].guard, NULL);
        if (!check_walkable(fit, all[i].at, true, all[i].origin))
            return false;
        if ((i > 0 && all[i - 1].guard == all[i].guard) ||
            sk_features_start(features, SK_GUARDS, all[i].guard))
            continue;
        bool alone = i + 1 == features->patrols.count || all[i + 1].guard != all[i].guard;
        sk_start start = {SK_GUARDS, all[i].guard,
                          sk_mesh_nearest(fit->walk, all[i].at, SK_NONE).at, all[i].heading, NULL};
        if (isnan(start.heading) && !alone)
            start.heading = sk_heading(sk_sub(all[i + 1].at, all[i].at));
        if (!SK_PUSH(&features->starts, fit->err, start))
            return false;
    }
    return true;
}

/* A mission is a proof only as it was given, so its stops are never moved. */
static bool fit_stops(fitting *fit) {
    sk_stop *all = fit->features->stops.items;
    for (size_t i = 0; i < fit->features->stops.count; i++) {
        sk_stop *stop = &all[i];
        subject(fit, stop->is_goal ? "goals: the goal of hider" : "stops: a stop of hider",
                stop->hider, stop->name);
        if (i > 0 && all[i - 1].hider == stop->hider && all[i - 1].is_goal != stop->is_goal)
            return sk_fail(fit->err, "hider %d has rows in both goals and stops: keep one of them",
                           stop->hider);
        if (!check_walkable(fit, stop->at, stop->is_goal, stop->origin))
            return false;
        stop->at = sk_mesh_nearest(fit->walk, stop->at, SK_NONE).at;
    }
    return true;
}

static bool check_key(const sk_features *features, const char *key, sk_error *err) {
    for (size_t i = 0; i < features->stops.count; i++)
        if (features->stops.items[i].key && strcmp(features->stops.items[i].key, key) == 0)
            return true;
    sk_text given = {0};
    for (size_t i = 0; i < features->stops.count; i++)
        if (features->stops.items[i].key)
            sk_text_printf(&given, "%s\"%s\"",
                           *sk_text_string(&given) ? ", " : ": spell it exactly as one of ",
                           features->stops.items[i].key);
    sk_fail(err, "needs the key \"%s\", which no row of stops gives%.200s", key,
            sk_text_string(&given));
    sk_text_free(&given);
    return false;
}

/* An end that is farther from a wall than the radius is on a low one. */
static void warn_of_a_chink(fitting *fit, const sk_door *door) {
    for (int end = 0; end < 2; end++) {
        sk_point at = end ? door->b : door->a;
        double gap = sk_mesh_holds(fit->sight, at) ? sk_mesh_wall_distance(fit->sight, at) : 0;
        if (gap > 1e-3 * sk_distance(door->a, door->b) && gap <= 1.001 * radius(fit))
            sk_warn("%s%s%s stops %g short of the wall at (%g, %g), so guards see past it when it "
                    "is closed: lengthen it",
                    door->origin ? door->origin : "", door->origin ? ": " : "", fit->subject, gap,
                    at.x, at.y);
    }
}

static bool fit_doors(fitting *fit) {
    for (size_t i = 0; i < fit->features->scenery.doors.count; i++) {
        sk_door *door = &fit->features->scenery.doors.items[i];
        subject(fit, "doors: door", door->id, door->name);
        if (sk_door_fit(door, fit->walk, fit->err) &&
            (!door->key || check_key(fit->features, door->key, fit->err))) {
            warn_of_a_chink(fit, door);
            continue;
        }
        sk_error cause = *fit->err;
        sk_fail(fit->err, "%s %s", fit->subject, cause.message);
        return sk_fail_from(door->origin, fit->err);
    }
    return true;
}

static void warn_of_stray_zones(fitting *fit) {
    sk_box box = fit->sight->bounds;
    for (size_t i = 0; i < fit->features->scenery.zones.count; i++) {
        const sk_zone *zone = &fit->features->scenery.zones.items[i];
        if (!sk_boxes_meet(zone->box, box))
            sk_warn("%s is outside the level, which is from (%g, %g) to (%g, %g). Is it in other "
                    "units?",
                    subject(fit, "zones: zone", zone->id, zone->name), box.min.x, box.min.y,
                    box.max.x, box.max.y);
    }
}

bool sk_features_fit(sk_features *features, const sk_mesh *walk, const sk_mesh *sight,
                     sk_error *err) {
    fitting fit = {features, walk, sight, NAN, "", err};
    warn_of_stray_zones(&fit);
    return sk_sort(features->patrols.items, features->patrols.count, sizeof(sk_waypoint), by_agent,
                   NULL, err) &&
           sk_sort(features->stops.items, features->stops.count, sizeof(sk_stop), by_agent, NULL,
                   err) &&
           check_starts(&fit) && fit_patrols(&fit) && check_bodies(&fit) && fit_stops(&fit) &&
           fit_doors(&fit);
}
