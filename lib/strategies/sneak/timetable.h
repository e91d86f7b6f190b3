/* Private: what the guards will do if they never notice anyone, and when that forbids a place to a
 * hider. Ticks are on the guards' own clock, so that one timetable serves every --delay and
 * --margin. */
#ifndef SK_STRATEGIES_SNEAK_TIMETABLE_H
#define SK_STRATEGIES_SNEAK_TIMETABLE_H

#include "sim/scenario.h"

/* A guard's time is cut into short stretches, which share their ends. In each it goes straight or
 * turns a little, and no door moves. */
typedef struct {
    sk_place eye;
    sk_point facing;
    int32_t floor;         /* its triangle in the walk mesh */
    uint8_t before, after; /* the ticks since its stretch began, and until that ends */
    bool still;            /* through the stretch */
} sk_guard_pose;

/* Stretches also end at every multiple of this, so that a history can grow a page at a time. */
enum { SK_PAGE = 64 };

static inline int32_t sk_page_end(int32_t tick) {
    return (tick / SK_PAGE + 1) * SK_PAGE;
}

typedef struct {
    sk_cone cone;
    sk_point edge; /* the cosine and sine of half its angle */
    double hearing, clearance, stride;
    sk_guard_pose *poses; /* by tick */
} sk_lookout;

/* One thread may use it at a time. A zeroed one is empty. */
typedef struct {
    const sk_world *world;
    sk_vision vision;
    double door_reach;
    bool company; /* there are other hiders, who may open any door */
    int32_t last; /* tick */
    int count;
    sk_lookout *guards;
    int32_t *doors_at;       /* by tick: where its row of `closed` starts */
    SK_VEC(bool) closed;     /* rows by door, as the guards alone leave them */
    SK_VEC(sk_point) specks; /* a corner of each obstacle, and the ends of the doors */
    sk_finder *finder;       /* lent by the user, for hearing */
    sk_arena arena;
} sk_timetable;

/* Plays the guards of that episode alone, at least up to the tick `last`. */
bool sk_timetable_record(sk_timetable *timetable, const sk_scenario *rehearsal, int64_t episode,
                         int32_t last, double clearance, sk_error *err);
void sk_timetable_free(sk_timetable *timetable);

/* Ticks, both included. */
typedef struct {
    int32_t first, last;
} sk_spell;

typedef SK_VEC(sk_spell) sk_spells;

/* Where a hider is. For a route it is a point, and doubts go against the hider. For a proof it is a
 * convex polygon, which is forbidden only when all of it certainly is. */
typedef struct {
    sk_point centre;
    double radius;           /* of a disc that holds the polygon; just below 0 for a point */
    const sk_point *corners; /* NULL for a point */
    int corner_count;
    double visibility, loudness; /* NaN if it can never be shown to be seen, or heard */
    const bool *locked;          /* for a point, by door: those that it does not open */
} sk_patch;

sk_patch sk_patch_at(const sk_timetable *timetable, sk_point point, const bool *locked);

/* When a patch is forbidden, over the ticks that have been asked for. Start it zeroed. */
typedef struct {
    sk_spell known;
    sk_spells seen;  /* or within a guard's clearance */
    sk_spells heard; /* if the hider moves */
} sk_history;

/* Makes it cover these ticks. Unless it is `thorough`, it misses a sighting that begins and ends
 * within one stretch. */
bool sk_history_extend(sk_history *history, const sk_timetable *timetable, const sk_patch *patch,
                       sk_spell wanted, bool thorough, sk_error *err);
void sk_history_free(sk_history *history);

/* Appends a spell, or joins it to the last if they touch. */
bool sk_spells_add(sk_spells *spells, int32_t first, int32_t last, sk_error *err);

/* Some guard that forbids a point on one of these ticks, and when; `guard` is SK_NONE for none. */
typedef struct {
    int guard;
    int32_t tick;
    enum { SK_PERIL_SEEN, SK_PERIL_NEAR, SK_PERIL_HEARD } kind;
} sk_peril;

sk_peril sk_timetable_peril(const sk_timetable *timetable, const sk_patch *point, bool moving,
                            sk_spell when);

/* About the last tick of that peril. */
int32_t sk_peril_end(const sk_timetable *timetable, const sk_patch *point, sk_peril peril);

#endif
