/* Private: a walk foreseen: where an agent will be, and which way it will face, if it follows
 * shortest paths and stops to turn as the engine makes it. And the moments ahead at which walks are
 * compared. */
#ifndef SK_STRATEGIES_TACTICS_TRACK_H
#define SK_STRATEGIES_TACTICS_TRACK_H

#include "sim/strategy.h"

enum { SK_TRACK_STOPS = 16, SK_MOMENTS = 14 };

typedef struct {
    sk_point at, facing; /* on arrival */
    double arrival, departure;
} sk_track_stop;

/* A longer walk is cut short. After its last stop the agent stands. */
typedef struct {
    int count;
    int32_t triangle; /* of the last stop */
    sk_track_stop stops[SK_TRACK_STOPS];
} sk_track;

/* One side's way of moving, and working memory. A failure sticks, for one check after many walks.
 */
typedef struct {
    sk_finder *finder;
    double per_length, per_degree; /* seconds */
    double tick;
    sk_barrier locks; /* the doors that it may not pass */
    sk_path path;
    sk_error failure;
} sk_walker;

sk_walker sk_walker_make(const sk_squad *squad, sk_side side);
/* From now on it moves as that body does. */
void sk_walker_suit(sk_walker *walker, const sk_squad *squad, const sk_body *body);

bool sk_walker_ok(const sk_walker *walker, sk_error *err);
void sk_walker_free(sk_walker *walker);

void sk_track_start(sk_track *track, sk_place from, sk_point facing, double time);

/* Walks on to `goal`, leaving no earlier than `time`. False if there is no path. */
bool sk_track_extend(sk_track *track, sk_walker *walker, sk_place goal, double time);

static inline const sk_track_stop *sk_track_end(const sk_track *track) {
    return &track->stops[track->count - 1];
}

/* The position at `time`. `*stop` is the last stop reached, which only ever advances: start it at
 * 0, and ask in the order of time. */
static inline sk_point sk_track_at(const sk_track *track, double time, int *stop) {
    while (*stop + 1 < track->count && track->stops[*stop + 1].arrival <= time)
        ++*stop;
    const sk_track_stop *last = &track->stops[*stop];
    if (time <= last->departure)
        return last->at;
    return sk_lerp(last->at, last[1].at,
                   (time - last->departure) / (last[1].arrival - last->departure));
}

/* For the `stop` that sk_track_at gave. A turn counts as made once it is half done. */
static inline sk_point sk_track_facing(const sk_track *track, double time, int stop) {
    const sk_track_stop *last = &track->stops[stop];
    return 2 * time <= last->arrival + last->departure ? last->facing : last[1].facing;
}

/* The same, part of the way through a turn at so many degrees a second. */
sk_point sk_track_turning(const sk_track *track, double time, int stop, double turn);

/* `turn` is the cosine and sine of the most that it may turn. A zero `aim` is none. */
static inline sk_point sk_turn_toward(sk_point facing, sk_point aim, sk_point turn) {
    if (aim.x == 0 && aim.y == 0)
        return facing;
    if (sk_dot(facing, aim) >= turn.x)
        return aim;
    return sk_rotate(facing, (sk_point){turn.x, sk_cross(facing, aim) < 0 ? -turn.y : turn.y});
}

/* Moments ahead of now, ever farther apart. Each stands for a span of time. */
typedef struct {
    double offset[SK_MOMENTS], span[SK_MOMENTS];
    double worth[SK_MOMENTS]; /* the span, discounted; they add up to 1 */
} sk_moments;

/* `patience` is the time in which worth falls by a factor of e. */
sk_moments sk_moments_make(double first_span, double growth, double patience);

#endif
