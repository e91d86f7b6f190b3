/* Private to `watchful`: what each guard has in mind, and what they do together. */
#ifndef SK_STRATEGIES_WATCHFUL_GUARDS_H
#define SK_STRATEGIES_WATCHFUL_GUARDS_H

#include "strategies/patrol/round.h"
#include "strategies/watchful/whereabouts.h"

/* Seconds between a search's updates. */
static const double search_interval = 0.4;

typedef struct {
    double notice, call, give_up;
} settings;

typedef enum { PATROLLING, SUSPICIOUS, CHASING, SEARCHING, RETURNING } state;

typedef struct {
    int size;           /* the guards in it; a hunt of none is free */
    state doing;        /* CHASING or SEARCHING */
    sk_sighting quarry; /* as last seen */
    bool seen, caught;  /* on this tick; and by one of them */
    int64_t next_plan, give_up_tick;
    sk_whereabouts whereabouts;
} hunt;

typedef struct {
    state doing;
    uint8_t hand_backs;
    double awareness;
    const sk_sighting *sees; /* the nearest hider in play, on this tick */
    hunt *hunt;
    sk_round round;
    sk_point post, post_facing; /* where it started */
    int64_t next_bark;
    const char *unsaid; /* a bark that has to wait for that tick */

    sk_point clue;     /* suspicious: what it has to look into */
    bool walking;      /* there, or back to its round */
    int turns;         /* of looking round, so far */
    int64_t next_move; /* a tick: of its next path, or its next turn */
    int32_t place;     /* searching: its goal in the lattice, or SK_NONE */
} guard;

typedef struct {
    sk_squad *squad;
    settings settings;
    guard *guards; /* by id, for the whole team */
    int *minded;   /* the members, and then the cameras */
    int minded_count;
    hunt *hunts;
    int hunt_count; /* in use, or used before */
    int hunting;    /* guards */
    int *ids;       /* working room */
    sk_point *goals;
    sk_reading *alarms;
} watch;

static inline int64_t ticks(const watch *all, double seconds) {
    return sk_settings_ticks(all->squad->settings, seconds);
}

/* watchful.c. `words` are a bark, or NULL. */
void sk_watchful_become(watch *all, int id, state next, const char *words);

/* hunts.c */
void sk_hunt_set(watch *all, int id, hunt *joined);
void sk_hunt_begin(watch *all, int id, const sk_sighting *quarry, const char *words);
void sk_hunt_run(watch *all, hunt *each);

#endif
