/* What stands behind skulk.h's level. */
#ifndef SK_API_LEVEL_H
#define SK_API_LEVEL_H

#include "sim/world.h"
#include "skulk.h"

struct skulk_level {
    sk_shape walk, sight;
    sk_features features; /* until the world takes them */
    sk_world *world;      /* made for the first game */
};

/* Makes the world, and whatever these SK_NEEDS_ flags call for that the caller did not add. */
bool sk_api_furnish(skulk_level *level, unsigned needs, sk_error *err);

/* Returns `ok`, and hands on the message if that is false. */
bool sk_api_report(bool ok, const sk_error *err, skulk_error *error);

static inline sk_point sk_api_point(skulk_point point) {
    return (sk_point){point.x, point.y};
}

#endif
