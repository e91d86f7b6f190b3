/* Finds the vertices that lie near a segment, in a k-d tree. */
#ifndef SK_IMPORT_NEARBY_H
#define SK_IMPORT_NEARBY_H

#include "geom/shape.h"

typedef struct {
    sk_point at;
    int32_t vertex;
} sk_nearby_item;

typedef struct {
    sk_nearby_item *items; /* each range is split at its middle, across its box's longer side */
    int32_t count;
    sk_box bounds;
    SK_VEC(int32_t) found;
} sk_nearby;

bool sk_nearby_build(sk_nearby *tree, const sk_shape *shape, sk_error *err);
void sk_nearby_free(sk_nearby *tree);

/* Fills tree->found with the vertices within `reach` of the segment from a to b. */
bool sk_nearby_find(sk_nearby *tree, sk_point a, sk_point b, double reach, sk_error *err);

#endif
