/* Private: cleaning a scanned or traced layer in place, without opening a wall or closing a
 * passage. */
#ifndef SK_IMPORT_CLEAN_H
#define SK_IMPORT_CLEAN_H

#include "geom/shape.h"

typedef struct {
    size_t obstacles, regions;
} sk_specks;

/* Drops the regions, and the free-standing groups of touching obstacles, that are under
 * `min_area`. A speck that touches a wall is part of that wall, and stays. */
bool sk_clean_specks(sk_shape *shape, double min_area, sk_specks *dropped, sk_error *err);

/* Straightens walls, moving none by more than `tolerance`. The regions and holes stay the same,
 * and a passage that an agent of this radius only just fits through gets no narrower. */
bool sk_clean_smooth(sk_shape *shape, double tolerance, double radius, sk_error *err);

#endif
