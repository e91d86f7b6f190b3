/* Routes through a filled volume, in the styles that players expect (Zhang and Verbrugge 2018). */
#ifndef SK_GAP_ROUTES_H
#define SK_GAP_ROUTES_H

#include "base/random.h"
#include "gap/spacetime.h"

typedef enum {
    SK_STYLE_SIMPLE,             /* fewest moves, then turns; it waits at the end */
    SK_STYLE_WAITING,            /* a simple route that pauses on the way */
    SK_STYLE_NOWAIT,             /* fewest waits, then reversals, then turns */
    SK_STYLE_INTERESTING,        /* simple routes to an interest tile, and on from it */
    SK_STYLE_EXPECTED,           /* whichever of them the request calls `expected` */
    SK_STYLES,                   /* how many walk from tile to tile; the rest are in curves.h */
    SK_STYLE_STEADY = SK_STYLES, /* the shortest path, at one speed */
    SK_STYLE_SMOOTH,             /* the same, bent and paced by the velocities at both ends */
    SK_ALL_STYLES
} sk_style;

const char *sk_style_name(sk_style style);

typedef struct {
    unsigned styles; /* one bit for each */
    int count;       /* the most routes of each style */
    int pauses;
    bool most_slack; /* take the interest tile with the most wait, not the least */
    sk_style expected;
    const bool *interests; /* by label */
    int32_t via;           /* a label that every route passes, or SK_NONE */
    sk_random random;
} sk_route_request;

typedef struct {
    sk_style style;
    int32_t moves, waits, turns, reversals;
    const char *note;    /* why it falls short of its style, or NULL */
    size_t first, count; /* its points, if it is in true coordinates */
} sk_route;

typedef struct {
    double t;
    sk_point at;
} sk_route_point;

/* Start it zeroed, use it again and again, and free it. */
typedef struct {
    SK_VEC(sk_route) routes;
    SK_VEC(int32_t) labels; /* steps + 1 for each route on tiles; those come first */
    SK_VEC(sk_route_point) points;
} sk_routes;

/* What to tell sk_spacetime_fill, for these styles with or without a via tile. */
static inline int sk_routes_phases(unsigned styles, bool via) {
    return via || (styles & (1U << SK_STYLE_INTERESTING | 1U << SK_STYLE_EXPECTED)) ? 2 : 1;
}

/* Finds different routes of each style, in the order of the styles. */
bool sk_routes_find(sk_routes *found, const sk_spacetime *volume, const sk_route_request *request,
                    sk_error *err);
void sk_routes_free(sk_routes *found);

static inline sk_tile sk_routes_tile(const sk_routes *found, const sk_spacetime *volume,
                                     size_t route, int32_t t) {
    return volume->labels.items[found->labels.items[route * (volume->steps + 1) + t]].tile;
}

/* Where a route is at a time on the gap's clock, between its points or the centres of its tiles. */
sk_point sk_routes_position(const sk_routes *found, const sk_spacetime *volume, size_t route,
                            double time);

#endif
