/* Line of sight between any two points, for large batches. The answers are those of sk_mesh_locate
 * and sk_mesh_clear, which need no preparation and suit a caller who knows its triangle. */
#ifndef SK_SIGHT_LINES_H
#define SK_SIGHT_LINES_H

#include "geom/mesh.h"

/* It borrows the mesh, never changes, and threads share it. */
typedef struct sk_lines sk_lines;

sk_lines *sk_lines_build(const sk_mesh *mesh, sk_error *err);
void sk_lines_free(sk_lines *lines);

/* Whether a point is free. */
bool sk_lines_hold(const sk_lines *lines, sk_point point);

/* False too if either point is in a wall. */
bool sk_lines_clear(const sk_lines *lines, sk_point from, sk_point to);

#endif
