#include "cli/stage.h"
#include "roadmap/segments.h"
#include "run/level.h"

typedef struct {
    double length;
} settings;

static const sk_option options[] = {
    {SK_OPTION("length", NUMBER, settings, length), "L", "2", "the most that a segment may measure",
     .range = "(0,)"},
    {0},
};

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

static bool segmentize(sk_map *map, sk_error *err) {
    const settings *chosen = map->settings;
    sk_places edges = {0};
    sk_segments segments = {0};
    bool ok = sk_map_read_lines(map, "skeleton", &edges, err) &&
              sk_segments_cut(&segments, (const sk_segment *)edges.points, edges.count,
                              chosen->length, err);
    if (ok && segments.count == 0)
        ok = sk_fail(err, "the skeleton has no edge of any length: run skeletonize, or give one "
                          "with skeleton=FILE.csv");
    ok = ok && note_pieces(map, &segments, err) &&
         sk_map_write_lines(map, "segments", &segments.items->a, segments.count, err);
    SK_VEC_FREE(&segments);
    sk_places_free(&edges);
    return ok;
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "segmentize",
        .summary = "cut each edge of the road map into equal segments",
        .details = "Example: map2poly level.wkt | segmentize - skeleton=mine.csv --length 1",
        .options = options,
        .each_map = segmentize};
    settings chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
