/* Private: routes in true coordinates: the styles steady and smooth. */
#ifndef SK_GAP_CURVES_H
#define SK_GAP_CURVES_H

#include "gap/tracks.h"

typedef struct {
    const sk_gap *gap;
    int32_t steps;            /* the route has a point at each, at least */
    sk_point via;             /* NaN for none */
    const sk_npc_track *seen; /* sorted, on the gap's clock; or NULL */
} sk_curve_request;

/* Appends one route of that style. The level must have its paths. */
bool sk_curve_add(sk_routes *found, sk_style style, sk_grid *grid, const sk_curve_request *request,
                  sk_error *err);

#endif
