/* Longitude and latitude, for maps that were projected from them. */
#ifndef SK_TABLE_DEGREES_H
#define SK_TABLE_DEGREES_H

#include "table/dataset.h"

/* A row of `projections`, with longitude before latitude. A zeroed one is none. */
typedef struct {
    double origin[2]; /* the degrees at 0,0 */
    double scale[2];  /* map units in a degree */
} sk_projection;

/* False if the map has none. */
bool sk_projection_find(sk_dataset *dataset, const char *map, sk_projection *projection);

/* `axis` is 0 for x or longitude, and 1 for y or latitude. */
static inline double sk_from_degrees(const sk_projection *projection, int axis, double degrees) {
    return (degrees - projection->origin[axis]) * projection->scale[axis];
}

/* To twelve decimals, a tenth of a micron, which hides the rounding on the way there and back. */
static inline double sk_to_degrees(const sk_projection *projection, int axis, double units) {
    return round((projection->origin[axis] + units / projection->scale[axis]) * 1e12) / 1e12;
}

/* The column that a header such as "Latitude" or "lon2" stands for ("y", "x2"), or NULL. */
const char *sk_degrees_column(const char *header, size_t length);

/* Turns the plain CSV loaded so far into map units, with a note for each table, where its header
 * names degrees or most of its points are the map's own degrees, either way round. */
bool sk_dataset_project(sk_dataset *dataset, sk_error *err);

#endif
