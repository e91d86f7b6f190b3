/* One episode as it was traced: who was where, what their strategies had to show, and what was
 * said. A playback with only its scenery is empty. Times are seconds and headings degrees. */
#ifndef SK_DRAW_PLAYBACK_H
#define SK_DRAW_PLAYBACK_H

#include "base/memory.h"
#include "sight/scenery.h"
#include "sim/overlay.h"

#include <stdint.h>

typedef enum { SK_TEAM_GUARDS, SK_TEAM_HIDERS, SK_TEAM_COUNT } sk_traced_team;

/* How closely a track keeps its headings. */
#define SK_HEADING_TOLERANCE 0.05

typedef struct {
    sk_point at;
    double heading; /* not wrapped: it changes by at most a half turn a frame */
    uint32_t frame; /* in the playback's times */
    bool seen;      /* until the next pose */
} sk_traced_pose;

/* A range of 0 draws none. */
typedef struct {
    double range, fov;
    int rays; /* of a fan; 0 for exact sight */
} sk_eyesight;

/* An agent's poses, less those that lie on the way from the one before to the one after. */
typedef struct {
    sk_traced_team team;
    int64_t id;
    const char *name; /* or NULL */
    bool camera;
    sk_eyesight sight;
    SK_VEC(sk_traced_pose) poses;
    double slowest[3], fastest[3]; /* the rates of x, y and heading that fit the poses left out */
} sk_traced_agent;

typedef struct {
    double time;
    uint32_t item;
    float value;
} sk_value_change;

/* A value below this is drawn as none. */
#define SK_FAINTEST_VALUE 0.01

/* As sk_overlay. Guards are numbered by id, and doors by their place in the scenery. */
typedef struct {
    const char *name;
    sk_overlay_on on;
    size_t count;
    SK_VEC(sk_point) points; /* one for each point or cell, and two for each segment */
    double side;
    SK_VEC(sk_value_change) changes; /* by time; every value starts at 0 */
} sk_traced_overlay;

static inline bool sk_overlay_has_places(sk_overlay_on on) {
    return on != SK_ON_GUARDS && on != SK_ON_DOORS;
}

/* As in the column `shape` of `overlay_items`. */
#define SK_OVERLAY_SHAPES \
    { "segment", "point", "cell", "guard", "door" }

typedef enum {
    SK_REMARK_SIGHTED,
    SK_REMARK_LOST,
    SK_REMARK_ELIMINATED,
    SK_REMARK_HEARD,
    SK_REMARK_REACHED,
    SK_REMARK_STATE, /* from here on, they have no place of their own */
    SK_REMARK_BARK,
    SK_REMARK_MESSAGE,
    SK_REMARK_NONE,
} sk_remark_kind;

/* As in the `kind` column of `events`; and "message". */
const char *sk_remark_name(sk_remark_kind kind);
sk_remark_kind sk_remark_kind_of(const char *name);

/* An event or a message. */
typedef struct {
    double time;
    sk_remark_kind kind;
    sk_traced_team team;
    int64_t agent;
    int64_t target; /* a hider, or a message's receiver; negative for none, or for the whole team */
    sk_point at;    /* NaN if it has no place */
    const char *text;
} sk_remark;

typedef struct {
    double tolerance; /* how closely tracks keep positions, in map units; set it first */
    SK_VEC(double) times;
    SK_VEC(sk_traced_agent) tracks; /* guards, then hiders, by id */
    const sk_scenery *scenery;      /* borrowed, and never NULL */
    double close;                   /* as in sk_vision */
    SK_VEC(sk_traced_overlay) overlays;
    SK_VEC(sk_remark) remarks; /* by time */
    sk_arena arena;            /* for their texts */
} sk_playback;

/* Seconds for which a bark or a message stays in view. */
#define SK_REMARK_SECONDS 2.5

void sk_playback_free(sk_playback *playback);

/* Adds a row of a trace. Rows come in the order of their times; the pose's frame is ignored. */
bool sk_playback_add(sk_playback *playback, double time, sk_traced_team team, int64_t id,
                     sk_traced_pose pose, sk_error *err);

/* NULL if there is no such agent. */
const sk_traced_agent *sk_playback_track(const sk_playback *playback, sk_traced_team team,
                                         int64_t id);

/* False before the agent's first row and after its last. */
bool sk_playback_pose(const sk_playback *playback, const sk_traced_agent *track, double time,
                      sk_traced_pose *pose);

/* Starts an overlay with no items, and copies its name. NULL on failure. */
sk_traced_overlay *sk_playback_add_overlay(sk_playback *playback, const char *name,
                                           sk_overlay_on on, sk_error *err);

/* Guards with an awareness start out patrolling, and no event says so. This adds those remarks, for
 * the first time; call it once the tracks and overlays are in, before any other remark. */
bool sk_playback_add_first_states(sk_playback *playback, sk_error *err);

/* These return arrays for free(), or NULL: an overlay's values, whether each door is shut, and each
 * track's state, which is NULL for one that has none. */
float *sk_overlay_values(const sk_traced_overlay *overlay, double time, sk_error *err);
bool *sk_playback_shut_doors(const sk_playback *playback, double time, sk_error *err);
const char **sk_playback_states(const sk_playback *playback, double time, sk_error *err);

static inline double sk_playback_end(const sk_playback *playback) {
    return playback->times.items[playback->times.count - 1];
}

#endif
