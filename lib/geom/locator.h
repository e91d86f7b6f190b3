/* Private to geom: what finds the triangle that holds a point, and the wall nearest to it. */
#ifndef SK_GEOM_LOCATOR_H
#define SK_GEOM_LOCATOR_H

#include "geom/mesh.h"

struct sk_locator {
    /* The whole frame's triangulation, so that a walk can cross obstacles. The mesh's triangles
     * come first, under their own numbers. */
    int32_t vertex_count;
    sk_point *points;
    sk_edge *edges;
    int32_t *corner_at; /* by vertex: one of its corners, or SK_NONE */

    /* A grid over the mesh's bounds: the triangle at each cell's centre. */
    int32_t columns, rows;
    sk_point cells_per_unit;
    int32_t *starts;

    /* A complete binary tree of boxes, with node 1 as the root, over runs of nearby walls. */
    int32_t leaf_count;
    int32_t *sorted_walls;
    sk_box *boxes;
};

/* These finish a locator whose triangulation is in place, in the mesh's arena. */
bool sk_locator_add_grid(sk_mesh *mesh, sk_error *err);
bool sk_locator_add_boxes(sk_mesh *mesh, sk_error *err);

#endif
