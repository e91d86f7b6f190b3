/* Private to sight: the expansion that visibility polygons and glances share.
 *
 * A window is the open angle between two rays from the eye. Entering a triangle, it meets the far
 * corner: a corner outside it sends it through one of the other two edges, and a corner inside
 * splits it. A window never has zero width, so nothing leaks between obstacles that touch. */
#ifndef SK_SIGHT_EXPAND_H
#define SK_SIGHT_EXPAND_H

#include "geom/predicates.h"
#include "sight/isovist.h"

/* What lies beyond an edge is a "way": the portal that it leads into, or ~wall. */
typedef struct {
    int32_t corner;      /* the far one */
    int32_t right, left; /* the ways on each side of it, as the eye sees them */
} sk_portal;

struct sk_sight {
    const sk_mesh *mesh;
    sk_portal *portals; /* by the edge through which its triangle is entered */
};

/* A ray toward a corner, or along a side of the cone if `corner` is one of these. */
enum { SK_CONE_RIGHT = -1, SK_CONE_LEFT = -2 };

typedef struct {
    sk_point toward; /* from the eye; rounded for a corner, exact for the cone */
    int32_t corner;
} sk_ray;

typedef struct {
    sk_ray right, left;
    int32_t way;
} sk_window;

typedef struct {
    const sk_mesh *mesh;
    sk_point at;
    double doubt; /* no cross product of two rays is off by this much */
} sk_eye;

static inline sk_eye sk_eye_make(const sk_mesh *mesh, sk_point at) {
    double size = sk_box_size(mesh->bounds);
    return (sk_eye){mesh, at, 2.001 * SK_CROSS_ERROR * size * size};
}

static inline sk_ray sk_eye_ray(const sk_eye *eye, int32_t corner) {
    return (sk_ray){sk_sub(eye->mesh->points[corner], eye->at), corner};
}

static inline int32_t sk_way_through(const sk_mesh *mesh, int32_t edge) {
    return mesh->edges[edge].across == SK_NONE ? ~mesh->edges[edge].from : mesh->edges[edge].across;
}

static inline sk_window sk_eye_window(const sk_eye *eye, int32_t edge) {
    const sk_edge *edges = eye->mesh->edges;
    return (sk_window){sk_eye_ray(eye, edges[edge].from),
                       sk_eye_ray(eye, edges[sk_edge_next(edge)].from),
                       sk_way_through(eye->mesh, edge)};
}

/* The exact sign of a x b. */
int sk_rays_cross_sign(const sk_eye *eye, sk_ray a, sk_ray b);

/* Lists the edges that surround a place, or one corner's wedge, anticlockwise, and counts them.
 * There are fewer than the mesh has corners, plus 2. */
int32_t sk_edges_round_place(const sk_mesh *mesh, sk_place place, int32_t *edges);
int32_t sk_edges_round_corner(const sk_mesh *mesh, int32_t corner, int32_t *edges);

/* Takes a window through its portal. If it splits there, it keeps the right part, and the left is
 * put on the stack at `top`. Returns the new top. */
static inline __attribute__((always_inline)) sk_window *
sk_window_advance(sk_window *window, const sk_eye *eye, const sk_portal *portals, sk_window *top) {
    sk_portal portal = portals[window->way];
    sk_ray far = sk_eye_ray(eye, portal.corner);
    double from_right = sk_cross(window->right.toward, far.toward);
    double to_left = sk_cross(far.toward, window->left.toward);
    if (__builtin_expect(fabs(from_right) <= eye->doubt, 0)) {
        from_right = sk_rays_cross_sign(eye, window->right, far);
        if (from_right == 0) /* the same ray, named by the corner where a wall may start */
            window->right = far;
    }
    if (from_right <= 0) {
        window->way = portal.left;
        return top;
    }
    if (__builtin_expect(fabs(to_left) <= eye->doubt, 0)) {
        to_left = sk_rays_cross_sign(eye, far, window->left);
        if (to_left == 0)
            window->left = far;
    }
    window->way = portal.right;
    if (to_left <= 0)
        return top;
    *top = (sk_window){far, window->left, portal.left};
    window->left = far;
    return top + 1;
}

#endif
