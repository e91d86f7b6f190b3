/* Private: the search through space and time that both a route and a proof use. It knows places,
 * links and times, and no geometry. A mission is a row of legs, each ending at a stop. */
#ifndef SK_STRATEGIES_SNEAK_SEARCH_H
#define SK_STRATEGIES_SNEAK_SEARCH_H

#include "base/heap.h"
#include "strategies/sneak/timetable.h"

typedef struct {
    int32_t to, time;
    int32_t leg; /* the first on which no lock bars it */
} sk_maze_link;

/* Where one hider can go. Times are in any one unit. */
typedef struct {
    int32_t count;
    int32_t *first; /* the links of place i are from first[i] up to first[i + 1] */
    SK_VEC(sk_maze_link) links;
    int legs;
    int32_t *ends;  /* the start, and then each stop */
    int32_t *waits; /* by leg */
    double *to_go;  /* by leg, then place: the least time to the last stop, or INFINITY */
    sk_arena arena;
} sk_maze;

/* Makes room for `first`, `ends` and `waits`. Once they and the links are filled, survey it. */
bool sk_maze_init(sk_maze *maze, int32_t count, int legs, sk_error *err);
bool sk_maze_survey(sk_maze *maze, sk_error *err);
void sk_maze_free(sk_maze *maze);

/* A place, on one leg, for one of the spells in which a hider may be there. */
typedef struct {
    int32_t place, leg;
    sk_spell safe;
    int32_t parent;        /* a state, or SK_NONE */
    int32_t left, arrived; /* when it left its parent, and got here */
    double toll;           /* paid on the way */
    double best;           /* the least time and toll of a sure offer */
    bool reached;
} sk_state;

typedef struct sk_maze_search sk_maze_search;

/* Set the first fields, and zero the rest. Of the functions, only `list` is required. */
struct sk_maze_search {
    const sk_maze *maze;
    int32_t horizon;     /* the latest time */
    const double *tolls; /* by place: the price of a unit of time walking to it; or NULL */
    void *context;

    /* The times, in order, at which a hider may not be at the place, and may not move there. */
    bool (*list)(void *context, int leg, int32_t place, sk_spells *seen, sk_spells *heard,
                 sk_error *err);
    /* The time that it takes to get ready for a link. */
    int32_t (*turn)(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link);
    /* Whether a link may be unsafe although its ends are safe. */
    bool (*doubts)(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link);
    /* 0 if a link can be taken at that time; or else how much later to try again. */
    int32_t (*check)(const sk_maze_search *search, const sk_state *from, const sk_maze_link *link,
                     int32_t leaves);

    SK_VEC(sk_state) states;
    int32_t arrival; /* the state at the last stop, or SK_NONE */
    int leg;         /* the last that was begun */
    bool timed_out;  /* a later horizon might get further */

    struct sk_listing *listings;
    SK_VEC(struct sk_offer) offers;
    sk_spells seen, heard, all_heard;
    sk_heap open;
};

/* Finds an early arrival, or else reaches every state that it can. */
bool sk_maze_search_run(sk_maze_search *search, sk_error *err);
void sk_maze_search_free(sk_maze_search *search);

#endif
