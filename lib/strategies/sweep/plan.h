/* Private to sweep: finding a plan, and putting it in the form in which it is played. */
#ifndef SK_STRATEGIES_SWEEP_PLAN_H
#define SK_STRATEGIES_SWEEP_PLAN_H

#include "strategies/sweep/terrain.h"

/* The most guards that are given a part. */
enum { SK_SWEEP_LIMIT = 32 };

typedef struct {
    sk_poses *poses;
    double speed, turn;
    int32_t region; /* of the walk layer */
} sk_sweeper;

typedef struct {
    sk_sweeper members[SK_SWEEP_LIMIT];
    int count;
} sk_sweepers;

/* One guard goes to a pose, unless it is there, and makes some moves. The others stand. */
typedef struct {
    int member;
    int32_t pose;
    const int32_t *moves;
    int move_count;
} sk_leg;

/* Its first legs put the guards in their places. Start it zeroed. */
typedef struct {
    sk_leg *legs;
    int count;
    int32_t left; /* the parcels that it leaves dirty */
    sk_arena arena;
} sk_legs;

/* The best sweep that is found with so much work. Once one
 * clears the floor, `polish` is spent on finding a quicker. */
bool sk_sweep_search(sk_legs *found, sk_terrain *ground, const sk_sweepers *team, int64_t work,
                     int64_t polish);

/* Seconds. A guard that sees all round has no turns among its moves, but still must turn from the
 * course of the move `before`, which may be SK_NONE. */
double sk_move_time(const sk_terrain *ground, const sk_sweeper *member, int32_t before,
                    int32_t index);

typedef struct {
    sk_point at, facing; /* the facing is zero where it does not matter */
} sk_stance;

/* A guard may set off for the first stance once `release` turns are done. It goes on through the
 * rest when all earlier turns are done. */
typedef struct {
    int member, release;
    const sk_stance *stances;
    int count;
} sk_turn;

typedef struct {
    sk_turn *turns;
    int count;
    bool clears;
    double seconds; /* an estimate */

    /* If it does not clear the floor: */
    double share_left;   /* of the parcels */
    bool has_blind_spot; /* which no guard can get to see */
    sk_point blind_spot;
    int enough; /* the size of a squad that does; 0 if none was found */
} sk_sweep_plan;

/* For a role's `prepare`. It lasts as long as the scenario. NULL on failure. */
const sk_sweep_plan *sk_sweep_for(sk_role *role, sk_error *err);

bool sk_sweep_schedule(sk_sweep_plan *sweep, sk_terrain *ground, const sk_sweepers *team,
                       sk_legs *legs, sk_arena *arena);

#endif
