/* Straight lines through the mesh. A line is always either leaving a triangle through the inside
 * of an edge, or standing on a corner; at a corner it may go on only within that corner's own fan,
 * which is what stops it between obstacles that touch. */
#include "geom/mesh.h"

#include "geom/predicates.h"

typedef enum { AT_EDGE, AT_CORNER, ARRIVED, STOPPED_BY_WALL, STOPPED_AT_CORNER } state;

typedef struct {
    state state;
    int32_t id; /* an edge, whose start is right of the line; a corner; or a triangle */
} progress;

typedef struct {
    const sk_mesh *mesh;
    sk_point from, to;
    sk_point course; /* to - from */
    double doubt;    /* no cross product of that, or of corners as seen from `to`, is off by this */
} line;

/* For two points on the line: whether b is farther along it than a. */
static bool is_beyond(const line *way, sk_point a, sk_point b) {
    if (way->from.x != way->to.x)
        return way->from.x < way->to.x ? a.x < b.x : a.x > b.x;
    return way->from.y < way->to.y ? a.y < b.y : a.y > b.y;
}

/* The start of an edge, as seen from the end of the line. */
static inline sk_point offset_of(const line *way, int32_t edge) {
    return sk_sub(sk_edge_start(way->mesh, edge), way->to);
}

/* Positive if the start of an edge is left of the line, and zero only if it is on it. */
static inline double side_of(const line *way, int32_t edge) {
    double side = sk_cross(way->course, offset_of(way, edge));
    if (__builtin_expect(fabs(side) > way->doubt, 1))
        return side;
    return sk_orient(way->from, way->to, sk_edge_start(way->mesh, edge));
}

/* Whether the line's end is past an edge, whose ends are at these offsets. */
static inline bool goes_past(const line *way, int32_t edge, sk_point right, sk_point left) {
    double side = sk_cross(right, left);
    if (__builtin_expect(fabs(side) > way->doubt, 1))
        return side < 0;
    return sk_orient(way->to, sk_edge_start(way->mesh, edge), sk_edge_end(way->mesh, edge)) < 0;
}

/* Heads for the start of an edge, which is on the line, within that edge's triangle. */
static progress head_for(const line *way, int32_t edge) {
    if (is_beyond(way, sk_edge_start(way->mesh, edge), way->to))
        return (progress){AT_CORNER, way->mesh->edges[edge].from};
    return (progress){ARRIVED, edge / 3};
}

static progress leave_corner(const line *way, int32_t corner) {
    const sk_mesh *mesh = way->mesh;
    int32_t edge = mesh->corners[corner].edge;
    double right = side_of(way, sk_edge_next(edge));
    for (; edge != SK_NONE; edge = sk_edge_turn(mesh, edge)) {
        double left = side_of(way, sk_edge_previous(edge));
        if (right < 0 && left > 0)
            return (progress){AT_EDGE, sk_edge_next(edge)};
        if (right <= 0 && left >= 0)
            return head_for(way, right == 0 ? sk_edge_next(edge) : sk_edge_previous(edge));
        right = left;
    }
    return (progress){STOPPED_AT_CORNER, corner};
}

static inline progress cross_edges(const line *way, int32_t edge) {
    const sk_mesh *mesh = way->mesh;
    sk_point right = offset_of(way, edge);
    sk_point left = offset_of(way, sk_edge_next(edge));
    while (goes_past(way, edge, right, left)) {
        int32_t entry = mesh->edges[edge].across;
        if (entry == SK_NONE)
            return (progress){STOPPED_BY_WALL, edge};
        edge = sk_edge_previous(entry);
        sk_point apex = offset_of(way, edge);
        double side = side_of(way, edge);
        if (side == 0)
            return head_for(way, edge);
        if (side < 0) {
            right = apex;
        } else {
            left = apex;
            edge = sk_edge_next(entry);
        }
    }
    return (progress){ARRIVED, edge / 3};
}

/* A start on a point of contact may leave by any of its wedges. */
static progress leave_point(const line *way, int32_t corner) {
    int32_t wedge = corner;
    progress step;
    do {
        step = leave_corner(way, wedge);
        wedge = way->mesh->corners[wedge].twin;
    } while (step.state == STOPPED_AT_CORNER && wedge != corner);
    return step;
}

static inline progress leave_triangle(const line *way, int32_t triangle) {
    int32_t first = 3 * triangle;
    double sides[3] = {side_of(way, first), side_of(way, first + 1), side_of(way, first + 2)};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        if (sides[i] == 0 && sk_same(sk_edge_start(way->mesh, first + i), way->from))
            return leave_point(way, way->mesh->edges[first + i].from);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        if (sides[i] < 0 && sides[(i + 1) % 3] > 0)
            return (progress){AT_EDGE, first + i};
    for (int i = 0; i < 2; i++)
        if (sides[i] == 0 && is_beyond(way, way->from, sk_edge_start(way->mesh, first + i)))
            return head_for(way, first + i);
    return head_for(way, first + 2);
}

static inline __attribute__((always_inline)) progress follow(const sk_mesh *mesh, sk_place from,
                                                             sk_point to) {
    sk_point course = sk_sub(to, from.at);
    double length = fabs(course.x) + fabs(course.y);
    if (from.triangle == SK_NONE || length == 0)
        return (progress){ARRIVED, from.triangle};
    if (!(length <= SK_PREDICATE_LIMIT))
        return (progress){ARRIVED, SK_NONE};
    double span = sk_box_size(mesh->bounds) + length;
    line way = {mesh, from.at, to, course, 2.001 * SK_CROSS_ERROR * span * span};
    progress step = leave_triangle(&way, from.triangle);
    while (step.state == AT_EDGE || step.state == AT_CORNER)
        step = step.state == AT_EDGE ? cross_edges(&way, step.id) : leave_corner(&way, step.id);
    return step;
}

sk_place sk_mesh_reach(const sk_mesh *mesh, sk_place from, sk_point to) {
    progress end = follow(mesh, from, to);
    return (sk_place){to, end.state == ARRIVED ? end.id : SK_NONE};
}

sk_point sk_mesh_cast(const sk_mesh *mesh, sk_place from, sk_point to) {
    progress end = follow(mesh, from, to);
    if (end.state == ARRIVED)
        return end.id == SK_NONE ? from.at : to;
    if (end.state == STOPPED_AT_CORNER)
        return mesh->points[end.id];
    return sk_line_hit(from.at, to, sk_edge_start(mesh, end.id), sk_edge_end(mesh, end.id));
}
