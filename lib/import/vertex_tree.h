/* Private: finds the vertices that lie near a segment, in a k-d tree. */
#ifndef SK_IMPORT_VERTEX_TREE_H
#define SK_IMPORT_VERTEX_TREE_H

#include "geom/shape.h"

typedef struct {
    sk_point at;
    int32_t vertex;
} sk_vertex_tree_item;

typedef struct {
    sk_vertex_tree_item
        *items; /* each range is split at its middle, across its box's longer side */
    int32_t count;
    sk_box bounds;
    SK_VEC(int32_t) found;
} sk_vertex_tree;

bool sk_vertex_tree_build(sk_vertex_tree *tree, const sk_shape *shape, sk_error *err);
void sk_vertex_tree_free(sk_vertex_tree *tree);

/* Fills tree->found with the vertices within `reach` of the segment from a to b. */
bool sk_vertex_tree_find(sk_vertex_tree *tree, sk_point a, sk_point b, double reach, sk_error *err);

#endif
