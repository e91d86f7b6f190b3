/* A hider that is seen on its spot sets out for another. These are sample walks of that kind from
 * each spot, found when first wanted. Their goals never change, so that plans made on them last. */
#ifndef SK_STRATEGIES_TACTICS_ESCAPES_H
#define SK_STRATEGIES_TACTICS_ESCAPES_H

#include "strategies/tactics/atlas.h"
#include "strategies/tactics/track.h"

enum { SK_ESCAPES = 32 };

typedef struct {
    int32_t first, count; /* in `waypoints`; a count of 0 is not yet known */
} sk_escape;

typedef struct {
    const sk_atlas *atlas;
    sk_walker walker;
    sk_escape *known; /* by spot, then sample */
    SK_VEC(sk_place) waypoints;
} sk_escapes;

/* The caller checks the squad's arena, and later `walker`. */
void sk_escapes_init(sk_escapes *escapes, const sk_squad *squad);
void sk_escapes_free(sk_escapes *escapes);

/* Adds a sample walk, leaving no earlier than `time`, to a track that ends on `spot`. Samples with
 * neighbouring numbers have goals far apart. */
void sk_escapes_add(sk_escapes *escapes, sk_track *track, int spot, int sample, double time);

#endif
