/* Private to geom: the constrained Delaunay triangulation of a frame round a whole shape, free
 * space and obstacles alike. Points at one place are one vertex here. */
#ifndef SK_GEOM_DELAUNAY_H
#define SK_GEOM_DELAUNAY_H

#include "geom/mesh.h"

/* Vertices 0 to 3 are the frame's. */
enum { SK_FRAME_VERTICES = 4 };

/* What an edge is, when it is not the free side of wall 0, 1, 2... */
enum { SK_OPEN_EDGE = -1, SK_WALL_BACK = -2 };

typedef struct {
    int32_t vertex_count, triangle_count, wall_count;
    sk_point *points;         /* by vertex; near points are mostly near in this order */
    int32_t *leaving;         /* by vertex: an edge that starts there */
    int32_t *vertex_of;       /* by point of the shape */
    sk_edge *edges;           /* `from` is a vertex, or SK_NONE in a triangle that is out of use */
    int32_t *walls;           /* by edge */
    SK_VEC(int32_t) suspects; /* edges that may no longer be Delaunay */
    sk_arena arena;
} sk_delaunay;

/* Triangulates the shape's vertices. Free the result even after a failure. */
bool sk_delaunay_build(sk_delaunay *net, const sk_shape *shape, sk_error *err);

/* Makes each wall an edge, numbering them in the shape's order. A vertex on a wall cuts it. */
bool sk_delaunay_add_walls(sk_delaunay *net, const sk_shape *shape, sk_error *err);

void sk_delaunay_free(sk_delaunay *net);

/* Flips an edge if it is open and not Delaunay. Then the edge before it, and the one before its old
 * partner, are the new diagonal, and their other four edges are the quadrilateral's sides. */
bool sk_delaunay_mend(sk_delaunay *net, int32_t edge);

/* Walks to a triangle that holds a point inside the frame. Bit i of `rim` says that the point is on
 * that triangle's edge i. */
int32_t sk_delaunay_walk(const sk_point *points, const sk_edge *edges, int32_t triangle,
                         sk_point point, unsigned *rim);

/* The edge that starts at the point, when two bits of `rim` are set, or else the one that it is on.
 */
static inline int32_t sk_rim_edge(int32_t triangle, unsigned rim) {
    static const int8_t edge_of[8] = {0, 0, 1, 1, 2, 0, 2, 0};
    return 3 * triangle + edge_of[rim];
}

static inline bool sk_rim_is_vertex(unsigned rim) {
    return (rim & (rim - 1)) != 0;
}

static inline void sk_delaunay_link(sk_delaunay *net, int32_t edge, int32_t across) {
    net->edges[edge].across = across;
    if (across != SK_NONE)
        net->edges[across].across = edge;
}

static inline void sk_delaunay_start(sk_delaunay *net, int32_t edge, int32_t vertex) {
    net->edges[edge].from = vertex;
    net->leaving[vertex] = edge;
}

#endif
