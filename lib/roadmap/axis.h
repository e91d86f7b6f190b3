/* Private: a skeleton under construction, and the stages that it goes through. From sk_axis_settle
 * on, every node is free and every edge passes the line test; each later stage keeps both true, and
 * changes neither the pieces nor (but for the lattice) the cycles. */
#ifndef SK_ROADMAP_AXIS_H
#define SK_ROADMAP_AXIS_H

#include "roadmap/skeleton.h"

typedef struct {
    sk_place place;
    double radius;  /* the distance to the nearest wall; 0 where it is not known */
    int32_t corner; /* the convex corner on which it lies, or SK_NONE */
    int32_t region;
} sk_axis_node;

typedef struct {
    int32_t ends[2];
} sk_axis_edge;

typedef SK_VEC(sk_axis_edge) sk_axis_edges;

/* Stages leave nodes without edges where they are, so a node's id is for good. */
typedef struct {
    const sk_mesh *mesh;
    SK_VEC(sk_axis_node) nodes;
    sk_axis_edges edges;
} sk_axis;

/* The edges at each node. End k of edge e is numbered 2e + k, so end ^ 1 is the other one. */
typedef struct {
    int32_t *first;   /* by node: an end there, or SK_NONE */
    int32_t *next;    /* by end: another at the same node, or SK_NONE */
    int32_t *degrees; /* by node */
} sk_axis_index;

/* The arena owns the index. */
bool sk_axis_index_build(sk_axis_index *index, const sk_axis *axis, sk_arena *arena, sk_error *err);
bool sk_axis_copy(sk_axis *copy, const sk_axis *axis, sk_error *err);
void sk_axis_free(sk_axis *axis);

static inline int32_t sk_axis_end_node(const sk_axis *axis, int32_t end) {
    return axis->edges.items[end / 2].ends[end % 2];
}

static inline sk_point sk_axis_point(const sk_axis *axis, int32_t node) {
    return axis->nodes.items[node].place.at;
}

static inline bool sk_axis_clear(const sk_axis *axis, int32_t from, int32_t to) {
    return sk_mesh_clear(axis->mesh, axis->nodes.items[from].place, sk_axis_point(axis, to));
}

/* Adds a node that is not on a corner, and gives its id. */
bool sk_axis_add_node(sk_axis *axis, sk_place place, double radius, int32_t *id, sk_error *err);
bool sk_axis_add_edge(sk_axis_edges *edges, int32_t from, int32_t to, sk_error *err);

/* Frees the axis's edges and hands it these instead. */
void sk_axis_replace_edges(sk_axis *axis, sk_axis_edges edges);

/* The clearance below which coordinates are too coarse to place a point between two walls. */
double sk_axis_resolution(const sk_mesh *mesh);

/* The medial axis as computed, with its parabolas cut into chords. */
bool sk_axis_trace(sk_axis *axis, sk_error *err);

/* Merges nodes that rounding split or misplaced, and reroutes the edges that it obstructed. */
bool sk_axis_settle(sk_axis *axis, sk_error *err);

/* `pinned`, by corner, marks branches that must stay. */
bool sk_axis_prune(sk_axis *axis, double growth, const bool *pinned, sk_error *err);
bool sk_axis_simplify(sk_axis *axis, double tolerance, sk_error *err);

/* Marks, by corner, those that deserve a link. */
bool sk_corners_choose(const sk_mesh *mesh, double angle, bool *chosen, sk_error *err);

/* Joins each listed node to the nearest point of an edge that it can walk straight to, or to a node
 * within `snap` of that point. `joined`, by position in the list, says whether one was found. */
bool sk_axis_attach(sk_axis *axis, const int32_t *nodes, size_t count, double snap, bool *joined,
                    sk_error *err);

bool sk_axis_add_lattice(sk_axis *axis, double spacing, double snap, sk_error *err);

#endif
