#include "roadmap/segments.h"

#include "base/hash.h"
#include "base/sets.h"

/* Each pair of segments at a node is stored, so one node of enormous degree must be refused. */
enum { NEIGHBOUR_LIMIT = 200000000 };

static double piece_count(sk_segment edge, double length) {
    return ceil(sk_distance(edge.a, edge.b) / length);
}

bool sk_segments_cut(sk_segments *segments, const sk_segment *edges, size_t count, double length,
                     sk_error *err) {
    double total = (double)segments->count;
    for (size_t i = 0; i < count; i++)
        total += piece_count(edges[i], length);
    if (!(length > 0 && total <= SK_SEGMENT_LIMIT))
        return sk_fail(err,
                       "a length of %g gives %.3g segments, and the limit is %d: raise --length",
                       length, total, SK_SEGMENT_LIMIT);
    if (!SK_RESERVE(segments, total, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        int32_t pieces = (int32_t)piece_count(edges[i], length);
        sk_point from = edges[i].a;
        for (int32_t piece = 1; piece <= pieces; piece++) {
            sk_point to = edges[i].b;
            if (piece < pieces)
                to = sk_lerp(edges[i].a, edges[i].b, (double)piece / pieces);
            if (!sk_same(from, to))
                segments->items[segments->count++] = (sk_segment){from, to};
            from = to;
        }
    }
    return true;
}

static sk_point end_point(const sk_segment *segments, size_t end) {
    return end % 2 ? segments[end / 2].b : segments[end / 2].a;
}

bool sk_segments_number_ends(const sk_segment *segments, size_t count, int32_t *nodes,
                             int32_t *node_count, sk_error *err) {
    size_t size = 1;
    while (size < 3 * count)
        size *= 2;
    uint32_t *slots; /* an open hash table of the first end at each point, plus one */
    if (!SK_NEW(slots, size, err))
        return false;
    *node_count = 0;
    for (size_t end = 0; end < 2 * count; end++) {
        sk_point point = end_point(segments, end);
        /* Adding zero makes -0 and 0 hash alike. */
        size_t slot = sk_hash_number(sk_hash_number(0, point.x + 0.0), point.y + 0.0) & (size - 1);
        while (slots[slot] && !sk_same(end_point(segments, slots[slot] - 1), point))
            slot = (slot + 1) & (size - 1);
        if (slots[slot]) {
            nodes[end] = nodes[slots[slot] - 1];
        } else {
            slots[slot] = (uint32_t)end + 1;
            nodes[end] = (*node_count)++;
        }
    }
    free(slots);
    return true;
}

/* Merges the two ascending lists of ends at a segment's nodes. Returns how many it wrote. */
static int32_t list_neighbours(int32_t segment, const int32_t *nodes, const int32_t *first_end,
                               const int32_t *next_end, int32_t *neighbours) {
    int32_t left = first_end[nodes[2 * segment]];
    int32_t right = first_end[nodes[2 * segment + 1]];
    int32_t count = 0;
    while (left != INT32_MAX || right != INT32_MAX) {
        int32_t *lower = left < right ? &left : &right;
        int32_t other = *lower / 2;
        *lower = next_end[*lower];
        if (other != segment && (count == 0 || neighbours[count - 1] != other))
            neighbours[count++] = other;
    }
    return count;
}

static bool find_neighbours(sk_segment_graph *graph, sk_arena *scratch, sk_error *err) {
    int32_t *first_end, *next_end, *degrees;
    SK_ARENA_NEW(scratch, first_end, graph->node_count);
    SK_ARENA_NEW(scratch, degrees, graph->node_count);
    SK_ARENA_NEW(scratch, next_end, 2 * graph->count);
    if (!sk_arena_ok(scratch, err))
        return false;
    int64_t pairs = 0;
    for (int32_t end = 2 * graph->count - 1; end >= 0; end--) {
        int32_t node = graph->nodes[end];
        next_end[end] = degrees[node] ? first_end[node] : INT32_MAX;
        first_end[node] = end;
        pairs += 2 * degrees[node]++;
        if (pairs > NEIGHBOUR_LIMIT) {
            sk_point point = end_point(graph->segments, (size_t)end);
            return sk_fail(err,
                           "too many segments share ends, as at (%g, %g): use a simpler skeleton",
                           point.x, point.y);
        }
    }
    SK_ARENA_NEW(&graph->arena, graph->neighbours, pairs);
    if (!sk_arena_ok(&graph->arena, err))
        return false;
    for (int32_t i = 0; i < graph->count; i++)
        graph->first[i + 1] =
            graph->first[i] + list_neighbours(i, graph->nodes, first_end, next_end,
                                              graph->neighbours + graph->first[i]);
    return true;
}

static bool find_pieces(sk_segment_graph *graph, sk_arena *scratch, sk_error *err) {
    int32_t *parents;
    SK_ARENA_NEW(scratch, parents, graph->count);
    if (!sk_arena_ok(scratch, err))
        return false;
    sk_sets_reset(parents, graph->count);
    for (int32_t i = 0; i < graph->count; i++)
        for (int32_t at = graph->first[i]; at < graph->first[i + 1]; at++)
            sk_sets_join(parents, i, graph->neighbours[at]);
    for (int32_t i = 0; i < graph->count; i++) {
        int32_t root = sk_sets_find(parents, i);
        graph->pieces[i] = root == i ? graph->piece_count++ : graph->pieces[root];
    }
    return true;
}

static bool fill_graph(sk_segment_graph *graph, const sk_segment *segments, sk_arena *scratch,
                       sk_error *err) {
    SK_ARENA_NEW(&graph->arena, graph->segments, graph->count);
    SK_ARENA_NEW(&graph->arena, graph->nodes, 2 * graph->count);
    SK_ARENA_NEW(&graph->arena, graph->pieces, graph->count);
    SK_ARENA_NEW(&graph->arena, graph->first, graph->count + 1);
    if (!sk_arena_ok(&graph->arena, err))
        return false;
    for (int32_t i = 0; i < graph->count; i++) {
        double length = sk_distance(segments[i].a, segments[i].b);
        graph->segments[i] = segments[i];
        graph->length += length;
        graph->longest = SK_MAX(graph->longest, length);
    }
    return sk_segments_number_ends(segments, (size_t)graph->count, graph->nodes, &graph->node_count,
                                   err) &&
           find_neighbours(graph, scratch, err) && find_pieces(graph, scratch, err);
}

sk_segment_graph *sk_segment_graph_build(const sk_segment *segments, size_t count, sk_error *err) {
    if (count > SK_SEGMENT_LIMIT) {
        sk_error_set(err, SK_FAILED, "%zu segments are more than the limit of %d", count,
                     SK_SEGMENT_LIMIT);
        return NULL;
    }
    sk_segment_graph *graph;
    if (!SK_NEW(graph, 1, err))
        return NULL;
    graph->count = (int32_t)count;
    sk_arena scratch = {0};
    bool ok = fill_graph(graph, segments, &scratch, err);
    sk_arena_free(&scratch);
    if (ok)
        return graph;
    sk_segment_graph_free(graph);
    return NULL;
}

void sk_segment_graph_free(sk_segment_graph *graph) {
    if (graph)
        sk_arena_free(&graph->arena);
    free(graph);
}
