/* Private: shapes to and from GEOS. A failure sticks: once a step has given NULL, later steps that
 * are handed it give NULL too, and sk_geos_close reports the first cause. */
#ifndef SK_IMPORT_GEOS_H
#define SK_IMPORT_GEOS_H

#include "geom/shape.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct {
    GEOSContextHandle_t handle;
    sk_error *err;
    bool failed;
    SK_VEC(sk_point) scratch;
} sk_geos;

typedef SK_VEC(GEOSGeometry *) sk_geos_list;

void sk_geos_open(sk_geos *geos, sk_error *err);
bool sk_geos_close(sk_geos *geos);
void sk_geos_free(sk_geos *geos, GEOSGeometry *geometry);

/* Records the outcome of a step outside GEOS, and tells whether all is still well. */
static inline bool sk_geos_note(sk_geos *geos, bool ok) {
    geos->failed |= !ok;
    return ok && !geos->failed;
}

GEOSGeometry *sk_geos_line(sk_geos *geos, const sk_point *points, size_t count, bool closed);

/* The polygon bounded by ring `first`, with the rings from there to `end` as its holes. */
GEOSGeometry *sk_geos_polygon(sk_geos *geos, const sk_shape *shape, size_t first, size_t end);

/* These take the geometries that they are given. A list is left empty and freed. */
void sk_geos_push(sk_geos *geos, sk_geos_list *list, GEOSGeometry *geometry);
GEOSGeometry *sk_geos_collect(sk_geos *geos, sk_geos_list *list, int type);
void sk_geos_to_shape(sk_geos *geos, GEOSGeometry *geometry, sk_shape *shape); /* appends */

/* A spatial index of geometries that outlive it; a query yields their places in the list. */
typedef struct {
    GEOSSTRtree *tree;
    GEOSGeometry **members;
    SK_VEC(int32_t) found;
    sk_geos *geos;
} sk_geos_index;

bool sk_geos_index_build(sk_geos *geos, sk_geos_index *index, const sk_geos_list *list);
bool sk_geos_index_find(sk_geos_index *index, const GEOSGeometry *near);
void sk_geos_index_free(sk_geos_index *index);

#endif
