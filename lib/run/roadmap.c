/* The tables of the road map: its skeleton, and that cut into segments. */
#include "roadmap/segments.h"
#include "run/mesh.h"
#include "run/stages.h"

bool sk_map_skeletonize(sk_map *map, sk_skeleton_params params, sk_error *err) {
    sk_segments edges = {0};
    sk_mesh *walk = sk_map_read_mesh(map, "walk", err);
    bool ok = walk && sk_skeleton_build(walk, params, &edges, err) &&
              sk_map_write_lines(map, "skeleton", &edges.items->a, edges.count, err);
    SK_VEC_FREE(&edges);
    sk_mesh_free(walk);
    return ok;
}

/* A skeleton from elsewhere is often in pieces by accident, through ends that only nearly meet. */
static bool note_pieces(const sk_map *map, const sk_segments *segments, sk_error *err) {
    sk_segment_graph *graph = sk_segment_graph_build(segments->items, segments->count, err);
    if (!graph)
        return false;
    if (graph->piece_count > 1) {
        int32_t stray = 0;
        while (graph->pieces[stray] == 0)
            stray++;
        sk_note("%s: the skeleton is in %d pieces, the second at (%g, %g); a search needs one, so "
                "keep one region, and make the ends of edges that meet exactly equal",
                map->name, graph->piece_count, graph->segments[stray].a.x,
                graph->segments[stray].a.y);
    }
    sk_segment_graph_free(graph);
    return true;
}

bool sk_map_segmentize(sk_map *map, double length, sk_error *err) {
    sk_places edges = {0};
    sk_segments segments = {0};
    bool ok =
        sk_map_read_lines(map, "skeleton", &edges, err) &&
        sk_segments_cut(&segments, (const sk_segment *)edges.points, edges.count, length, err);
    if (ok && segments.count == 0)
        ok = sk_fail(err, "the skeleton has no edge of any length: run skeletonize, or give one "
                          "with skeleton=FILE.csv");
    size_t points = 0, first = 0;
    for (size_t i = edges.count; ok && i-- > 0;)
        if (sk_same(edges.points[2 * i], edges.points[2 * i + 1]))
            points++, first = i;
    if (ok && points > 0)
        sk_note("%s: %s:%u: did not use edges of no length, %zu in all", map->name,
                edges.origins[first].source, edges.origins[first].line, points);
    ok = ok && note_pieces(map, &segments, err) &&
         sk_map_write_lines(map, "segments", &segments.items->a, segments.count, err);
    SK_VEC_FREE(&segments);
    sk_places_free(&edges);
    return ok;
}
