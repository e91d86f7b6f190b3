/* The corners in sight of a point, for building paths. A corner hidden exactly behind another is
 * left out. A glance serves one thread, borrows the sight, and holds its latest result. */
#ifndef SK_SIGHT_GLANCE_H
#define SK_SIGHT_GLANCE_H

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

/* As sk_glance_from_place, and sets marks[t] for each triangle t of which some area is seen. */
void sk_glance_marking(sk_glance *glance, sk_place eye, bool *marks);

#endif
