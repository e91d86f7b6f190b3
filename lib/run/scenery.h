/* From a map's tables to its zones and doors. */
#ifndef SK_RUN_SCENERY_H
#define SK_RUN_SCENERY_H

#include "run/level.h"
#include "sight/scenery.h"

/* Reads those of `zones`, `zone_points` and `doors` that the map has, into an empty scenery that
 * the caller frees, after a failure too. Its texts go into the arena. The doors are fitted to
 * `walk`, unless that is NULL. */
bool sk_map_read_scenery(sk_map *map, const sk_mesh *walk, sk_scenery *scenery, sk_arena *texts,
                         sk_error *err);

/* These keep something of the current row in an arena, which the caller checks: a cell's text, or
 * NULL if it is empty; and where the row came from, as "mine.csv:14". */
const char *sk_reader_keep_text(const sk_reader *rows, int column, sk_arena *texts);
const char *sk_reader_keep_origin(const sk_reader *rows, sk_arena *texts);

/* As sk_reader_point, refusing one beyond the limit on coordinates. */
bool sk_reader_checked_point(const sk_reader *rows, int column, sk_point *point, sk_error *err);

#endif
