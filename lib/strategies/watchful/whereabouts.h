/* Private: where a lost hider can be, for the guards that search for it together.
 *
 * The set starts at the place where it was last seen or heard, and spreads over a lattice on the
 * floor at the hider's speed. It does not enter a place while a searcher would notice a hider
 * there, and a place that one looks at leaves it until it spreads back. Nothing else about the
 * hider is used, not even the doors that it opens, so what searchers do depends only on what they
 * have sensed. They cannot know its keys, so locks do not stop the spreading. */
#ifndef SK_STRATEGIES_WATCHFUL_WHEREABOUTS_H
#define SK_STRATEGIES_WATCHFUL_WHEREABOUTS_H

#include "base/heap.h"
#include "sim/bins.h"
#include "sim/strategy.h"
#include "strategies/common/lattice.h"

/* A strategy's `shared`. */
typedef struct {
    sk_lattice lattice;
    sk_bins bins;
    const sk_zone **zones; /* by place */
} sk_search_grounds;

bool sk_search_grounds_prepare(sk_role *role, sk_error *err);

typedef struct {
    bool listed, possible, queued;
    float looked_at; /* seconds after the loss; negative if never */
} sk_place_state;

/* Start it zeroed. Its memory is the squad's arena's. */
typedef struct {
    sk_squad *squad;
    sk_sighting lost; /* its facing is zero after a noise */
    double lost_time;
    sk_place_state *places; /* by place of the lattice */
    int32_t *listed;        /* those that the set has come to */
    double *bounds;         /* working room, by listed place */
    int32_t listed_count, possible_count;
    sk_heap front; /* places by when the hider can get to them */
    bool *closed;  /* by door, as far as the searchers know */
} sk_whereabouts;

/* Starts afresh. The caller checks the squad's arena before the next call. */
void sk_whereabouts_start(sk_whereabouts *set, sk_squad *squad, sk_sighting lost);

/* Spreads it up to now, and takes out what those guards see. */
void sk_whereabouts_update(sk_whereabouts *set, const int *guards, int count);

/* The place that one of them had best look at, or SK_NONE. `taken` are the goals of the others. */
int32_t sk_whereabouts_choose(const sk_whereabouts *set, int guard, const sk_point *taken,
                              int taken_count);

/* From 0, outside the set, to 1 for a place that nobody has looked at. */
float sk_whereabouts_worth(const sk_whereabouts *set, int32_t place);

#endif
