/* One episode as it was traced: who was where, what the guards believed, and what was said.
 * A zeroed playback is empty. Times are seconds and headings degrees. */
#ifndef SK_DRAW_PLAYBACK_H
#define SK_DRAW_PLAYBACK_H

#include "base/memory.h"
#include "geom/point.h"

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

/* An agent's poses, less those that lie on the way from the one before to the one after. */
typedef struct {
    sk_traced_team team;
    int64_t id;
    SK_VEC(sk_traced_pose) poses;
    double slowest[3], fastest[3]; /* the rates of x, y and heading that fit the poses left out */
} sk_traced_agent;

/* A team's sight. A range of 0 draws none. */
typedef struct {
    double range, fov;
    int rays; /* of a fan; 0 for exact sight */
} sk_eyesight;

typedef struct {
    double time;
    uint32_t segment;
    float value;
} sk_belief_change;

typedef enum {
    SK_REMARK_SIGHTED,
    SK_REMARK_LOST,
    SK_REMARK_ELIMINATED,

    SK_REMARK_BARK,
    SK_REMARK_MESSAGE,
} sk_remark_kind;

/* As in the `kind` column of `events`; and "message". */
const char *sk_remark_name(sk_remark_kind kind);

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
    sk_eyesight sight[SK_TEAM_COUNT];
    SK_VEC(sk_point) segments;        /* two ends each */
    SK_VEC(sk_belief_change) beliefs; /* by time; every segment starts at 0 */
    SK_VEC(sk_remark) remarks;        /* by time */
    sk_arena arena;                   /* for their texts */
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

static inline double sk_playback_end(const sk_playback *playback) {
    return playback->times.items[playback->times.count - 1];
}

#endif
