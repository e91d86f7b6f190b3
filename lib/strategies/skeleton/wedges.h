/* Private: which part of each triangle of the sight mesh can be seen from a point.
 *
 * Unlike a visibility polygon, this keeps wedges of no width, as a line of sight may graze corners
 * on both sides. So a point outside every wedge is hidden, a point strictly inside one is in plain
 * view, and one on a wedge's rim needs sk_mesh_clear. */
#ifndef SK_STRATEGIES_SKELETON_WEDGES_H
#define SK_STRATEGIES_SKELETON_WEDGES_H

#include "geom/mesh.h"

/* The part of a triangle between the rays through two corners. Both are SK_NONE if the triangle
 * holds the eye, and so is wholly in view. */
typedef struct {
    int32_t edge; /* by which the view enters; the triangle is edge / 3 */
    int32_t right, left;
} sk_wedge;

typedef struct {
    const sk_mesh *mesh;
    sk_point eye;
    double range;
    sk_point sides[2]; /* inward normals of a cone of up to 180 degrees; zero for all round */
    sk_wedge *stack;   /* the caller's, with room for sk_wedges_room */
    int depth;
} sk_wedges;

static inline size_t sk_wedges_room(const sk_mesh *mesh) {
    return 2 * (size_t)mesh->triangle_count + 8;
}

/* Set all fields but `eye` and `depth` first. Some wedges beyond the range or the cone may be
 * given too. */
void sk_wedges_start(sk_wedges *wedges, sk_place eye);

/* False after the last. */
bool sk_wedges_next(sk_wedges *wedges, sk_wedge *wedge);

#endif
