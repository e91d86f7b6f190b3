/* From a map's tables to the engine's world. */
#ifndef SK_RUN_WORLD_H
#define SK_RUN_WORLD_H

#include "run/level.h"
#include "sim/world.h"

/* Every table that a world is made from. A run's `inputs` hashes those that are present, whichever
 * its strategies use, so that all strategies run on one dataset can be compared. */
#define SK_WORLD_TABLES                                                             \
    "vertices segments spots coverpoints covers starts patrols goals bodies zones " \
    "zone_points doors stops"

/* The engine numbers things by position; these keep the ids that the tables gave them. */
typedef struct {
    sk_world *world;
    sk_places segments, spots, coverpoints;
    sk_inputs inputs;
} sk_map_world;

/* Fails, naming the tool that makes it, if a table that these SK_NEEDS_ flags call for is absent.
 */
bool sk_map_check_needs(sk_map *map, unsigned flags, sk_error *err);

/* Reads those of SK_WORLD_TABLES that the map has. The caller frees `loaded`, after a failure too.
 */
bool sk_map_read_world(sk_map *map, sk_map_world *loaded, sk_error *err);

/* Only what stands on the layers, for a caller that makes the world itself. */
bool sk_map_read_features(sk_map *map, sk_map_world *loaded, sk_features *features, sk_error *err);
void sk_map_world_free(sk_map_world *loaded);

#endif
