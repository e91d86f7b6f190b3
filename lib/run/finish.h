/* What the tools that make maps share, once sk_finish has given them a level's layers. */
#ifndef SK_RUN_FINISH_H
#define SK_RUN_FINISH_H

#include "import/finish.h"
#include "table/map.h"

/* Writes `maps` and `vertices`. */
bool sk_map_write_layers(sk_map *map, const sk_layers *layers, sk_error *err);

#endif
