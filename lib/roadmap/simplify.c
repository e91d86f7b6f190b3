/* Douglas and Peucker's simplification of each chain between junctions. A shortcut also stays
 * within half the clearance of every node that it drops, so it cannot jump over a small obstacle
 * or hug a wall, however large the tolerance. */
#include "roadmap/axis.h"

/* A longer stretch splits in its middle half, which bounds the time and the depth. */
enum { LONG_STRETCH = 256 };

/* Under this share of the clearance a deviation is only rounding. */
static const double STRAIGHT = 1e-9;

typedef struct {
    const sk_axis *axis;
    double tolerance;
    sk_axis_index index;
    bool *walked;   /* by edge */
    int32_t *chain; /* the nodes of the current one */
    sk_axis_edges edges;
} simplifier;

/* How far the node is from the shortcut, as a multiple of how far it may be. */
static double excess(const simplifier *simplify, int32_t id, sk_segment shortcut) {
    const sk_axis_node *node = &simplify->axis->nodes.items[id];
    double allowed = sk_clamp(simplify->tolerance, STRAIGHT * node->radius, node->radius / 2);
    sk_point nearest = sk_segment_nearest(shortcut.a, shortcut.b, node->place.at);
    return allowed > 0 ? sk_distance(node->place.at, nearest) / allowed : INFINITY;
}

static bool simplify_stretch(simplifier *simplify, int32_t first, int32_t last, sk_error *err) {
    const sk_axis *axis = simplify->axis;
    const int32_t *chain = simplify->chain;
    sk_segment shortcut = {sk_axis_point(axis, chain[first]), sk_axis_point(axis, chain[last])};
    int32_t margin = last - first > LONG_STRETCH ? (last - first) / 4 : 1;
    int32_t split = first + margin;
    double worst = 0, at_split = 0;
    for (int32_t i = first + 1; i < last; i++) {
        double here = excess(simplify, chain[i], shortcut);
        worst = SK_MAX(worst, here);
        if (here > at_split && i >= first + margin && i <= last - margin) {
            at_split = here;
            split = i;
        }
    }
    if (last == first + 1 || (worst <= 1 && sk_axis_clear(axis, chain[first], chain[last])))
        return sk_axis_add_edge(&simplify->edges, chain[first], chain[last], err);
    return simplify_stretch(simplify, first, split, err) &&
           simplify_stretch(simplify, split, last, err);
}

static bool simplify_chain(simplifier *simplify, int32_t end, sk_error *err) {
    const sk_axis_index *index = &simplify->index;
    int32_t last = 0;
    simplify->chain[0] = sk_axis_end_node(simplify->axis, end);
    while (!simplify->walked[end / 2]) {
        simplify->walked[end / 2] = true;
        int32_t node = sk_axis_end_node(simplify->axis, end ^ 1);
        simplify->chain[++last] = node;
        if (index->degrees[node] == 2)
            end = index->first[node] == (end ^ 1) ? index->next[end ^ 1] : index->first[node];
    }
    return last == 0 || simplify_stretch(simplify, 0, last, err);
}

bool sk_axis_simplify(sk_axis *axis, double tolerance, sk_error *err) {
    sk_arena arena = {0};
    simplifier simplify = {.axis = axis, .tolerance = tolerance};
    SK_ARENA_NEW(&arena, simplify.walked, axis->edges.count);
    SK_ARENA_NEW(&arena, simplify.chain, axis->edges.count + 1);
    bool ok = sk_axis_index_build(&simplify.index, axis, &arena, err);
    int32_t end_count = 2 * (int32_t)axis->edges.count;
    for (int32_t end = 0; ok && end < end_count; end++)
        if (simplify.index.degrees[sk_axis_end_node(axis, end)] != 2)
            ok = simplify_chain(&simplify, end, err);
    /* What is left are rings without a junction. */
    for (int32_t end = 0; ok && end < end_count; end += 2)
        ok = simplify_chain(&simplify, end, err);
    sk_axis_replace_edges(axis, simplify.edges);
    sk_arena_free(&arena);
    return ok;
}
