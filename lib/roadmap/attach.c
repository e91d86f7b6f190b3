/* Joins loose nodes to the skeleton, splitting its edges where they land. */
#include "base/sort.h"
#include "geom/predicates.h"
#include "roadmap/boxtree.h"

/* Edges tried for one node, and points tried on an edge whose nearest point is hidden. */
enum { MOST_EDGES = 48, EDGE_SAMPLES = 8, HALVINGS = 8 };

/* A link's foot moves to a node only within this share of its length. */
static const double SNAP_SHARE = 0.1;

typedef struct {
    size_t position; /* in the caller's list */
    int32_t node, edge;
    sk_place foot;
    double length;
    double along; /* from the edge's first end to the foot */
} link;

typedef SK_VEC(link) link_list;

/* A line from a point where obstacles touch may leave by any wedge, but a corner's link must leave
 * by its own. */
static bool in_wedge(const sk_axis *axis, int32_t node, sk_point point) {
    int32_t id = axis->nodes.items[node].corner;
    if (id == SK_NONE)
        return true;
    const sk_point *points = axis->mesh->points;
    sk_corner corner = axis->mesh->corners[id];
    return sk_orient(points[corner.previous], points[id], point) >= 0 &&
           sk_orient(points[id], points[corner.next], point) >= 0;
}

/* Takes the point as the link's foot if it is nearer and can be walked to. */
static bool try_foot(const sk_axis *axis, link *best, int32_t edge, sk_point point) {
    sk_place from = axis->nodes.items[best->node].place;
    double length = sk_distance(from.at, point);
    if (length >= best->length || length == 0 || !in_wedge(axis, best->node, point))
        return false;
    sk_place foot = sk_mesh_reach(axis->mesh, from, point);
    if (foot.triangle == SK_NONE)
        return false;
    best->edge = edge;
    best->foot = foot;
    best->length = length;
    best->along = sk_distance(sk_axis_point(axis, axis->edges.items[edge].ends[0]), point);
    return true;
}

/* Looks for where the edge comes into view, between its hidden nearest point and one end. */
static void try_toward(const sk_axis *axis, link *best, int32_t edge, sk_point hidden,
                       sk_point end) {
    for (int sample = 1; sample <= EDGE_SAMPLES && !sk_same(hidden, end); sample++) {
        double share = (double)sample / EDGE_SAMPLES, step = 1.0 / EDGE_SAMPLES;
        if (!try_foot(axis, best, edge, sample == EDGE_SAMPLES ? end : sk_lerp(hidden, end, share)))
            continue;
        for (int i = 0; i < HALVINGS; i++) {
            step /= 2;
            if (try_foot(axis, best, edge, sk_lerp(hidden, end, share - step)))
                share -= step;
        }
        return;
    }
}

static void find_foot(const sk_axis *axis, sk_boxtree *edges, link *best) {
    sk_point from = sk_axis_point(axis, best->node);
    sk_boxtree_start(edges, from, INFINITY);
    for (int tries = 0; tries < MOST_EDGES; tries++) {
        int32_t edge = sk_boxtree_next(edges);
        if (edge == SK_NONE)
            return;
        sk_point a = sk_axis_point(axis, axis->edges.items[edge].ends[0]);
        sk_point b = sk_axis_point(axis, axis->edges.items[edge].ends[1]);
        sk_point nearest = sk_segment_nearest(a, b, from);
        if (sk_distance(from, nearest) >= best->length || try_foot(axis, best, edge, nearest))
            return;
        try_toward(axis, best, edge, nearest, a);
        try_toward(axis, best, edge, nearest, b);
    }
}

static int compare_links(const void *a, const void *b, void *context) {
    (void)context;
    const link *first = a, *second = b;
    return first->edge != second->edge ? SK_COMPARE(first->edge, second->edge)
                                       : SK_COMPARE(first->along, second->along);
}

static bool snaps_to(const sk_axis *axis, const link *made, int32_t node, double snap) {
    double near = sk_clamp(snap, 1e-9 * made->length, SNAP_SHARE * made->length);
    return sk_distance(made->foot.at, sk_axis_point(axis, node)) <= near &&
           axis->nodes.items[node].corner == SK_NONE &&
           in_wedge(axis, made->node, sk_axis_point(axis, node)) &&
           sk_axis_clear(axis, made->node, node);
}

/* Links land on an edge in order, so the edge always keeps the part beyond the latest foot. */
static bool land(sk_axis *axis, const link *made, double snap, bool *joined, sk_error *err) {
    sk_axis_edge edge = axis->edges.items[made->edge];
    for (int k = 0; k < 2; k++) {
        if (snaps_to(axis, made, edge.ends[k], snap)) {
            *joined = true;
            return sk_axis_add_edge(&axis->edges, edge.ends[k], made->node, err);
        }
    }
    /* The foot is rounded, so it may be off an edge that grazes a wall. */
    for (int k = 0; k < 2; k++) {
        sk_point end = sk_axis_point(axis, edge.ends[k]);
        if (sk_same(end, made->foot.at) || !sk_mesh_clear(axis->mesh, made->foot, end))
            return true;
    }
    int32_t foot;
    if (!sk_axis_add_node(axis, made->foot, 0, &foot, err))
        return false;
    axis->edges.items[made->edge].ends[0] = foot;
    *joined = true;
    return sk_axis_add_edge(&axis->edges, edge.ends[0], foot, err) &&
           sk_axis_add_edge(&axis->edges, foot, made->node, err);
}

bool sk_axis_attach(sk_axis *axis, const int32_t *nodes, size_t count, double snap, bool *joined,
                    sk_error *err) {
    sk_boxtree edges = {0};
    link_list links = {0};
    bool ok = sk_boxtree_build_edges(&edges, axis, err);
    for (size_t i = 0; ok && i < count; i++) {
        link best = {.position = i, .node = nodes[i], .edge = SK_NONE, .length = INFINITY};
        find_foot(axis, &edges, &best);
        joined[i] = false;
        ok = best.edge == SK_NONE || SK_PUSH(&links, err, best);
    }
    ok = ok && sk_sort(links.items, links.count, sizeof *links.items, compare_links, NULL, err);
    for (size_t i = 0; ok && i < links.count; i++)
        ok = land(axis, &links.items[i], snap, &joined[links.items[i].position], err);
    sk_boxtree_free(&edges);
    SK_VEC_FREE(&links);
    return ok;
}
