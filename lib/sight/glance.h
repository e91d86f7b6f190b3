/* The corners in sight of a point, for building paths. A corner hidden exactly behind another is
 * left out. A glance serves one thread, borrows the sight, and holds its latest result. */
#ifndef SK_SIGHT_GLANCE_H
#define SK_SIGHT_GLANCE_H

#include "geom/predicates.h"
#include "sight/isovist.h"

typedef struct {
    int32_t *corners; /* anticlockwise */
    int32_t count;
    const sk_sight *sight;
    int32_t *edges;
    void *stack;
    sk_arena arena;
} sk_glance;

/* Free it even after a failure. */
bool sk_glance_init(sk_glance *glance, const sk_sight *sight, sk_error *err);
void sk_glance_free(sk_glance *glance);

void sk_glance_from_place(sk_glance *glance, sk_place eye);

/* Looks only into that corner's own wedge, from its wall round to the wall before. */
void sk_glance_from_corner(sk_glance *glance, int32_t corner);

/* What a glance saw of a triangle. A zeroed one is of a triangle with no area in sight. */
typedef struct {
    bool seen, holds_eye;
    int32_t right, left; /* otherwise, what lies between these corners is in sight, if no more */
} sk_glimpse;

/* As sk_glance_from_place, and fills in the glimpse of each triangle of which some area is seen. */
void sk_glance_marking(sk_glance *glance, sk_place eye, sk_glimpse *marks);

/* True only if a point of that triangle is in sight of the eye, but not always then. */
static inline bool sk_glimpse_shows(const sk_glimpse *glimpse, const sk_mesh *mesh, sk_point eye,
                                    sk_point point) {
    return glimpse->holds_eye ||
           (glimpse->seen && sk_orient(eye, mesh->points[glimpse->right], point) > 0 &&
            sk_orient(eye, mesh->points[glimpse->left], point) < 0);
}

#endif
