/* The segments of a road map, and the graph in which two segments are neighbours when they share
 * an end exactly. Lengths are in map units. */
#ifndef SK_ROADMAP_SEGMENTS_H
#define SK_ROADMAP_SEGMENTS_H

#include "base/memory.h"
#include "geom/point.h"

#include <stdint.h>

/* The most segments in one map. */
enum { SK_SEGMENT_LIMIT = 20000000 };

/* A straight piece of a road map: an edge of a skeleton, or a segment cut from one. */
typedef struct {
    sk_point a, b;
} sk_segment;

/* A zeroed list is empty; SK_VEC_FREE frees it. */
typedef SK_VEC(sk_segment) sk_segments;

/* Appends each edge, cut into ceil(its length / `length`) equal segments; so an edge of no length
 * gives none. The ends of edges are kept to the bit. */
bool sk_segments_cut(sk_segments *segments, const sk_segment *edges, size_t count, double length,
                     sk_error *err);

/* It never changes once built, so threads share it. */
typedef struct sk_segment_graph {
    int32_t count, node_count, piece_count;
    sk_segment *segments;
    int32_t *nodes;  /* segment i's ends are nodes 2i and 2i + 1, numbered as they first appear */
    int32_t *pieces; /* by segment: its connected piece, numbered by lowest segment */
    /* Segment i's neighbours, each once and ascending, are neighbours[first[i] .. first[i + 1]). */
    int32_t *first, *neighbours;
    double length, longest; /* of all segments, and of one */
    sk_arena arena;
} sk_segment_graph;

/* Copies the segments. */
sk_segment_graph *sk_segment_graph_build(const sk_segment *segments, size_t count, sk_error *err);
void sk_segment_graph_free(sk_segment_graph *graph);

/* Numbers the distinct ends of the segments as sk_segment_graph's `nodes` does, in an array with
 * room for 2 * count. */
bool sk_segments_number_ends(const sk_segment *segments, size_t count, int32_t *nodes,
                             int32_t *node_count, sk_error *err);

#endif
