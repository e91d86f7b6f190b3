/* Private: the guards' belief: for each segment, from 0 to 1, how worth searching it is.
 *
 * Values are floats. One that falls below 1e-30 becomes 0, since smaller ones are slow to compute
 * with and mean nothing. */
#ifndef SK_STRATEGIES_SKELETON_BELIEF_H
#define SK_STRATEGIES_SKELETON_BELIEF_H

#include "base/heap.h"
#include "base/vectors.h"
#include "strategies/skeleton/diffusion.h"
#include "strategies/skeleton/search.h"
#include "strategies/skeleton/watch.h"

#define SK_BELIEF_FLOOR 1e-30F

/* A segment at or below this is not chosen, and hands no wave on. */
#define SK_BELIEF_THRESHOLD 0.1F

typedef struct {
    sk_belief_model model;
    const sk_roads *roads;
    const sk_watch *watch; /* the segments seen at this update */
    int padded;            /* their count, rounded up to whole vectors; the rest stay 0 */
    float *value, *spread; /* the second is working room */
    float miss;            /* the share of its value that a seen segment keeps */
    uint64_t *was_seen;    /* at the last update, as in the watch */

    /* propagate */
    double wave_speed;
    float decay, gain;
    bool *reached;
    sk_heap wave; /* segments by when they hand on */
    /* Regrowth starts only beside a segment that has just risen from 0, or at one just seen. */
    int *risen, *sprouts;
    int risen_count;

    /* diffuse */
    sk_diffusion diffusion;
} sk_belief;

/* `interval` is the time between updates. The caller checks the arena. */
void sk_belief_init(sk_belief *belief, sk_belief_model model, const sk_squad *squad,
                    const sk_search_settings *settings, const sk_watch *watch, double interval);

/* Start afresh: every segment at `value`, and no wave. */
void sk_belief_reset(sk_belief *belief, float value);
void sk_belief_seed(sk_belief *belief, int segment, double time);

/* Discounts what is seen, and spreads the rest. */
void sk_belief_update(sk_belief *belief, double time);

/* Before a choice: rescales a belief that has faded, and refills one that is all 0. */
void sk_belief_revive(sk_belief *belief);

#endif
