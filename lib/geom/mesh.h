/* The free space of one layer as a constrained Delaunay triangulation with no added vertices.
 * A mesh never changes once built, so threads share it. All topology is exact.
 *
 * Free space is closed, and obstacles that touch are one. So a point where rings touch has a
 * separate corner for each wedge of free space that meets there, and nothing joins the wedges. */
#ifndef SK_GEOM_MESH_H
#define SK_GEOM_MESH_H

#include "base/random.h"
#include "geom/shape.h"

enum { SK_NONE = -1 };

/* The free angle at a corner: under, at or over 180 degrees. */
typedef enum { SK_REFLEX = -1, SK_STRAIGHT = 0, SK_CONVEX = 1 } sk_bend;

/* Corner i starts wall i, which ends at corner `next` and has free space on its left. */
typedef struct {
    int32_t next, previous;
    int32_t twin; /* the next corner at the same point, round a cycle; itself if there is none */
    int32_t edge; /* its wall, as an edge of the mesh */
    sk_bend bend;
} sk_corner;

/* Triangle t, anticlockwise, has edges 3t, 3t + 1 and 3t + 2. */
typedef struct {
    int32_t from;   /* the corner where it starts */
    int32_t across; /* the same edge in the next triangle, or SK_NONE on a wall */
} sk_edge;

/* What finds triangles and walls by position. */
typedef struct sk_locator sk_locator;

typedef struct sk_mesh {
    int32_t corner_count, triangle_count, region_count;
    sk_point *points; /* by corner, in the order of the shape's vertices */
    sk_corner *corners;
    sk_edge *edges;
    int32_t *regions;     /* by triangle: its connected piece, numbered by lowest corner */
    double *areas_before; /* by triangle, and one more: the area of all lower triangles */
    sk_box bounds;
    double area;
    sk_locator *locator;
    sk_arena arena;
} sk_mesh;

/* A point of free space and a triangle that holds it (on its rim counts). */
typedef struct {
    sk_point at;
    int32_t triangle; /* SK_NONE if the point is not free */
} sk_place;

/* Fails, naming the place, if the shape is empty or its rings cross, overlap or share a wall. */
sk_mesh *sk_mesh_build(const sk_shape *shape, sk_error *err);
void sk_mesh_free(sk_mesh *mesh);

static inline int32_t sk_edge_next(int32_t edge) {
    return (uint32_t)edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int32_t sk_edge_previous(int32_t edge) {
    return (uint32_t)edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline sk_point sk_edge_start(const sk_mesh *mesh, int32_t edge) {
    return mesh->points[mesh->edges[edge].from];
}

static inline sk_point sk_edge_end(const sk_mesh *mesh, int32_t edge) {
    return sk_edge_start(mesh, sk_edge_next(edge));
}

/* The next edge anticlockwise that starts at the same corner; SK_NONE after the last. The first is
 * the corner's wall. */
static inline int32_t sk_edge_turn(const sk_mesh *mesh, int32_t edge) {
    return mesh->edges[sk_edge_previous(edge)].across;
}

static inline sk_place sk_mesh_corner(const sk_mesh *mesh, int32_t corner) {
    return (sk_place){mesh->points[corner], mesh->corners[corner].edge / 3};
}

/* The corner of its triangle that a free place stands on, or SK_NONE. */
static inline int32_t sk_place_corner(const sk_mesh *mesh, sk_place place) {
    for (int32_t edge = 3 * place.triangle; edge < 3 * place.triangle + 3; edge++)
        if (sk_same(sk_edge_start(mesh, edge), place.at))
            return mesh->edges[edge].from;
    return SK_NONE;
}

/* Whether a free place is a point where obstacles touch. */
static inline bool sk_place_is_contact(const sk_mesh *mesh, sk_place place) {
    int32_t corner = sk_place_corner(mesh, place);
    return corner != SK_NONE && mesh->corners[corner].twin != corner;
}

/* Point location. The triangle is SK_NONE for a point in a wall. */
sk_place sk_mesh_locate(const sk_mesh *mesh, sk_point point);

static inline bool sk_mesh_holds(const sk_mesh *mesh, sk_point point) {
    return sk_mesh_locate(mesh, point).triangle != SK_NONE;
}

/* The point itself if it is free, or else the nearest free point (to within rounding; the result
 * is always free). With a region other than SK_NONE, only that region counts as free. */
sk_place sk_mesh_nearest(const sk_mesh *mesh, sk_point point, int32_t region);

/* The wall nearest to any point, free or not; the lowest among equals. */
int32_t sk_mesh_nearest_wall(const sk_mesh *mesh, sk_point point);
double sk_mesh_wall_distance(const sk_mesh *mesh, sk_point point);

/* A uniformly random free point. */
sk_place sk_mesh_sample(const sk_mesh *mesh, sk_random *random);

/* Follows the straight line from a place, in time proportional to the triangles crossed. Returns
 * the place of `to`, whose triangle is SK_NONE if the line leaves free space or passes between
 * touching obstacles. On a sight layer this is line of sight; on a walk layer, a straight step. */
sk_place sk_mesh_reach(const sk_mesh *mesh, sk_place from, sk_point to);

static inline bool sk_mesh_clear(const sk_mesh *mesh, sk_place from, sk_point to) {
    return sk_mesh_reach(mesh, from, to).triangle != SK_NONE;
}

/* How far a ray from a free place gets toward `to`: `to` itself, or the point where it is stopped,
 * which is rounded and so may be just inside the wall. */
sk_point sk_mesh_cast(const sk_mesh *mesh, sk_place from, sk_point to);

#endif
