/* Private: the whole floor as a graph, for beliefs about where somebody is. Its sites are a coarse
 * atlas's, with the nooks (the corners of rooms, and the middles of zones) as extra places. Links
 * join neighbours that a hider can walk between. Threads share it. */
#ifndef SK_STRATEGIES_TACTICS_GROUND_H
#define SK_STRATEGIES_TACTICS_GROUND_H

#include "strategies/tactics/atlas.h"

typedef struct {
    int32_t from, to;
    double length;
} sk_ground_link;

/* A way through a locked door, for a hider that has been to its key. All three are sites. */
typedef struct {
    int32_t from, to, key;
} sk_ground_gate;

typedef struct {
    sk_atlas atlas;               /* all its sites are targets */
    SK_VEC(sk_ground_link) links; /* each one both ways, by `from` */
    int32_t *first_link;          /* by site, and one more */
    int32_t *parts;               /* by site: equal where a hider can get from one to the other */
    sk_barrier locks;             /* the doors that need a key; no link crosses one */
    SK_VEC(sk_ground_gate) gates;
} sk_ground;

/* A ground, by the guards' range. */
extern const sk_cache sk_ground_cache;

/* It suits sk_strategy's `prepare`: the ground becomes the role's `shared`. */
bool sk_ground_prepare(sk_role *role, sk_error *err);

/* Whether a guard notices a hider at a point, by the engine's own rule. */
bool sk_guard_notices(const sk_squad *squad, const sk_agent *guard, sk_point point);

/* Marks, by site, where the team of guards would notice a hider now. It never marks one wrongly,
 * but may leave out some at the rim of a view. */
void sk_ground_watched(const sk_ground *ground, const sk_squad *squad, bool *watched);

/* The share of a belief that is left after a look of so many seconds, under --miss. */
double sk_look_leaves(const sk_settings *settings, double seconds);

/* An overlay "belief" on the grid's cells, for the caller to give `read` and `state`. */
sk_overlay sk_ground_overlay(const sk_ground *ground);

/* For that `read`: adds up the sites' masses by cell, and scales them so that the greatest is 1. */
void sk_ground_paint(const sk_ground *ground, const double *masses, float *values);

#endif
