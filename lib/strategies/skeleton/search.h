/* Chase and search over the road map (Al Enezi and Verbrugge 2021), for strategies to build on.
 *
 * While a guard sees a hider, the squad chases. Otherwise it keeps a belief, one value per segment,
 * and each guard walks to one segment after another. `propagate` and `diffuse` are this with the
 * paper's equation 2 as the choice; a strategy that brings its own choice needs nothing else.
 * Start it with SK_SEARCH_STRATEGY. Guards share what any of the team sees. */
#ifndef SK_STRATEGIES_SKELETON_SEARCH_H
#define SK_STRATEGIES_SKELETON_SEARCH_H

#include "sim/strategy.h"

typedef enum { SK_BELIEF_PROPAGATE, SK_BELIEF_DIFFUSE } sk_belief_model;

enum { SK_APART_GOALS, SK_APART_GUARDS, SK_APART_ROUTES };

typedef struct {
    double regrow, lambda, belief_every;
    double w_prob, w_dist, w_apart;
    int apart;
} sk_search_settings;

extern const sk_option sk_search_options[];
bool sk_search_prepare(sk_role *role, sk_error *err);

/* Members of an sk_strategy that searches so. */
#define SK_SEARCH_STRATEGY                                                       \
    .side = SK_GUARDS, .flags = SK_NEEDS_SEGMENTS, .options = sk_search_options, \
    .prepare = sk_search_prepare

/* The terms of equation 2, one entry per segment. Distances are path distances. */
typedef struct {
    int guard;
    int count;
    const float *value;
    const double *distance; /* from the guard */
    const double *apart;    /* from the other guards, as --apart says; 0 if there are none */
    double diameter;        /* D */
} sk_choice;

/* Sets *segment to the one that the guard is to walk to, or to -1 to be asked again next tick. */
typedef bool (*sk_segment_chooser)(void *context, sk_squad *squad, const sk_choice *choice,
                                   int *segment, sk_error *err);

typedef struct sk_search sk_search;

/* Call from `start`; the search lives in the squad's arena, and shows the overlay "belief". A NULL
 * chooser means equation 2. NULL on failure. */
sk_search *sk_search_start(sk_squad *squad, sk_belief_model model, sk_segment_chooser chooser,
                           void *context, sk_error *err);

/* Call from `decide`, on every tick. */
bool sk_search_decide(sk_search *search, sk_error *err);

#endif
