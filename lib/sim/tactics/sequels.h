/* A hider that is seen on its spot sets out for another. These are sample walks of that kind from
 * each spot, found when first wanted. Their goals never change, so that plans made on them last. */
#ifndef SK_SIM_TACTICS_SEQUELS_H
#define SK_SIM_TACTICS_SEQUELS_H

#include "sim/tactics/atlas.h"
#include "sim/tactics/track.h"

enum { SK_SEQUELS = 32 };

typedef struct {
    int32_t first, count; /* in `waypoints`; a count of 0 is not yet known */
} sk_sequel;

typedef struct {
    const sk_atlas *atlas;
    sk_walker walker;
    sk_sequel *known; /* by spot, then sample */
    SK_VEC(sk_place) waypoints;
} sk_sequels;

/* The caller checks the squad's arena, and later `walker`. */
void sk_sequels_init(sk_sequels *sequels, const sk_squad *squad);
void sk_sequels_free(sk_sequels *sequels);

/* Adds a sample walk, leaving no earlier than `time`, to a track that ends on `spot`. Samples with
 * neighbouring numbers have goals far apart. */
void sk_sequels_add(sk_sequels *sequels, sk_track *track, int spot, int sample, double time);

#endif
