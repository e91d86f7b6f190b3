/* Imported levels as tables. */
#ifndef SK_RUN_IMPORT_H
#define SK_RUN_IMPORT_H

#include "import/convert.h"
#include "table/map.h"

/* Writes `maps` and `vertices`, and whichever other tables the level has rows for. */
bool sk_map_write_imported(sk_map *map, const sk_named_level *made, sk_error *err);

#endif
