/* The outline of what an agent sees, by the rule of sight/vision.h. */
#ifndef SK_SIGHT_OUTLINE_H
#define SK_SIGHT_OUTLINE_H

#include "sight/isovist.h"
#include "sight/vision.h"

/* A result and its working memory, for one thread to use again and again. Start it zeroed. */
typedef struct {
    sk_isovist isovist; /* its `outline` is the result, anticlockwise */
    SK_VEC(double) turns;
} sk_cone_outline;

/* `views` are of the vision's mesh, `eye` is a free place of it, and `heading` is in degrees. Walls
 * and closed doors cut the outline, and zones do not. But with zones or doors, no two neighbouring
 * points of it are more than a degree apart as the eye sees them. */
bool sk_cone_outline_find(sk_cone_outline *found, const sk_sight *views, const sk_vision *vision,
                          const sk_cone *cone, sk_place eye, double heading, sk_error *err);
void sk_cone_outline_free(sk_cone_outline *found);

#endif
