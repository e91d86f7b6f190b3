/* What stands on a map's layers, as earlier stages or the designer placed it. Any of it may be
 * absent. Everything is numbered from 0 by its position in its array.
 *
 * An `origin` names the row that gave an item, for messages; like a `name` or a `key` it may be
 * NULL. */
#ifndef SK_SIM_FEATURES_H
#define SK_SIM_FEATURES_H

#include "roadmap/segments.h"
#include "sight/scenery.h"
#include "sim/settings.h"

typedef struct {
    sk_point at;
    int contour, seq; /* its contour, and its turn in that */
} sk_post;

/* Coverage point `point` sees spot `spot`. */
typedef struct {
    int point, spot;
} sk_post_view;

typedef struct {
    sk_side side;
    int agent;
    sk_point at;
    double heading; /* NaN for a random one */
    const char *origin;
} sk_start;

typedef struct {
    int guard;
    sk_point at;
    double wait;
    double heading; /* while waiting; NaN for none */
    const char *origin;
} sk_waypoint;

/* One place of a hider's mission. */
typedef struct {
    int hider;
    sk_point at;
    double wait;
    const char *name, *key, *origin;
    bool is_goal; /* it came from the table `goals` */
} sk_stop;

/* One agent's own figures. NaN means the setting's value. */
typedef struct {
    sk_side side;
    int agent;
    double speed, run_speed, turn, sight, fov, hearing, pan, period;
    const char *name, *origin;
} sk_own_body;

typedef struct {
    sk_segments segments;
    SK_VEC(sk_point) spots;
    SK_VEC(sk_post) coverpoints;
    SK_VEC(sk_post_view) covers; /* by point, then spot */
    SK_VEC(sk_start) starts;
    SK_VEC(sk_waypoint) patrols; /* by guard, then in the order walked */
    SK_VEC(sk_stop) stops;       /* by hider, then in the order visited */
    SK_VEC(sk_own_body) bodies;
    sk_scenery scenery;
    sk_arena texts; /* for the maker's use */
} sk_features;

void sk_features_free(sk_features *features);

/* Refuses whatever cannot be played as it was given, puts it in the orders above, and gives guards
 * with patrols their starts. A goal or a waypoint that is too near a wall to stand on, but not in
 * one, is moved out with a note. */
bool sk_features_fit(sk_features *features, const sk_mesh *walk, const sk_mesh *sight,
                     sk_error *err);

/* Whether there are bodies, zones, doors or stops. */
bool sk_features_have_stealth(const sk_features *features);

/* An agent's row of `starts`, or NULL. */
const sk_start *sk_features_start(const sk_features *features, sk_side side, int agent);

/* A guard's waypoints, and a hider's stops. */
const sk_waypoint *sk_features_round(const sk_features *features, int guard, int *count);
const sk_stop *sk_features_mission(const sk_features *features, int hider, int *count);

/* Puts the row's origin, if it has one, before the error. It is false. */
bool sk_fail_from(const char *origin, sk_error *err);

#endif
