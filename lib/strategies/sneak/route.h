/* Private: planning one hider's mission against a timetable: a route, or the reason why there is
 * none. */
#ifndef SK_STRATEGIES_SNEAK_ROUTE_H
#define SK_STRATEGIES_SNEAK_ROUTE_H

#include "strategies/common/lattice.h"
#include "strategies/sneak/search.h"

/* What is known of one hider's mission before the guards are. */
typedef struct {
    int hider;
    const sk_world *world;
    sk_start start;
    const sk_stop *stops;
    int legs;
    double stride, turn; /* in a tick */
    int *door_legs;      /* by door: the first leg on which it may pass; `legs` for never */
    bool *locked;        /* by leg, then door */
    const sk_lattice *lattice;
    sk_maze maze; /* on that, in ticks */
    sk_arena arena;
} sk_quest;

/* Its start is the lattice's place `first_end`, and its stops follow. Free it after a failure. */
bool sk_quest_init(sk_quest *quest, const sk_scenario *scenario, int hider,
                   const sk_lattice *lattice, int32_t first_end, sk_error *err);
void sk_quest_free(sk_quest *quest);

/* The first leg whose stop is shut away, or `legs`; and the lock that does it, if it is no wall. */
bool sk_quest_find_shut(const sk_quest *quest, sk_finder *finder, int *leg, int *door,
                        sk_error *err);

static inline sk_barrier sk_quest_locks(const sk_quest *quest, int leg) {
    const sk_scenery *scenery = &quest->world->features.scenery;
    return (sk_barrier){scenery->doors.items, quest->locked + (size_t)leg * scenery->doors.count,
                        (int)scenery->doors.count};
}

/* At its start; of length 0 if that is left to chance. */
static inline sk_point sk_quest_facing(const sk_quest *quest) {
    return isnan(quest->start.heading) ? (sk_point){0, 0} : sk_direction(quest->start.heading);
}

/* One try at a quest. Times are ticks. */
typedef struct {
    const sk_quest *quest;
    const sk_timetable *timetable;
    sk_history *histories; /* by place of the lattice: kept as long as the timetable is */
    double rate;           /* ticks in a second */
    int32_t delay, ticks;  /* of the episode */
    int32_t margin;
    int margin_leg;      /* the only one, from 1, that has the margin; 0 for all */
    bool expects_little; /* search all of the episode at once */
    const double *tolls; /* as in sk_maze_search */
} sk_attempt;

static inline int32_t sk_attempt_margin(const sk_attempt *attempt, int leg) {
    return !attempt->margin_leg || attempt->margin_leg == leg + 1 ? attempt->margin : 0;
}

/* The hider stands at a place from one tick to another, and then walks straight to the next. It
 * visits a stop twice: to end one leg, and to begin the next. */
typedef struct {
    sk_place at;
    int leg;
    int32_t arrives, leaves;
} sk_visit;

typedef SK_VEC(sk_visit) sk_sneak_route;

/* Why there is no route. Start it zeroed. */
typedef struct {
    int leg;           /* that could not be finished */
    int shut_leg;      /* as sk_quest_find_shut gives it */
    sk_point farthest; /* of the places reached on it, the nearest to its stop */
    char culprit[100]; /* the guard, camera or door in the way; empty if there is none */
    sk_point obstacle; /* where that is */
    int guard;         /* its id; SK_NONE for a door */
    sk_text text;
    bool *reached; /* by place of the lattice, on that leg */
} sk_setback;

/* Leaves the route empty if it finds none, and then fills `setback`, unless that is NULL. */
bool sk_route_plan(const sk_attempt *attempt, sk_sneak_route *route, sk_setback *setback,
                   sk_error *err);

/* ---- Between the planner's files ---- */

/* walks.c: the ticks of a straight walk, and of turning from one direction to another. A direction
 * of length 0 is unknown. */
int32_t sk_walk_ticks(const sk_quest *quest, sk_point from, sk_point to);
int32_t sk_turn_ticks(const sk_quest *quest, sk_point facing, sk_point direction);

/* 0 if the walk is safe; or else how many ticks later it might be. Unless it is `thorough`, only
 * the two ends of the margin are tried. */
int32_t sk_walk_delay(const sk_attempt *attempt, int leg, sk_point from, sk_point to,
                      int32_t leaves, bool thorough);
sk_peril sk_stand_peril(const sk_attempt *attempt, int leg, sk_point at, bool moving,
                        sk_spell when);

/* Replaces steps by longer ones, and many short waits by a few, where that is as safe. */
void sk_route_straighten(const sk_attempt *attempt, sk_sneak_route *route);

/* setback.c: from a search that has failed. */
bool sk_setback_find(sk_setback *setback, const sk_attempt *attempt, const sk_maze_search *search,
                     sk_error *err);
void sk_setback_free(sk_setback *setback);

#endif
