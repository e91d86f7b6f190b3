/* Private: who sees what: the input of both ways to choose coverage points. */
#ifndef SK_COVER_SIGHTINGS_H
#define SK_COVER_SIGHTINGS_H

#include "cover/cover.h"

/* Appends the free centres of a grid of cells from (0, 0), by row and then column. */
bool sk_cell_centres(const sk_mesh *mesh, double cell, sk_cover_points *centres, sk_error *err);

/* Fills a zeroed `seers` with, for each target, the eyes that have a clear line to it no longer
 * than `range`, rising. If there are too many, the error ends with `advice`. */
bool sk_sightings_find(const sk_mesh *sight, const sk_cover_points *eyes,
                       const sk_cover_points *targets, double range, int threads,
                       const char *advice, sk_lists *seers, sk_error *err);

#endif
