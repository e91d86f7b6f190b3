/* What a search needs to know of the segments: where to stand, and how far apart they are. */
#include "sim/world.h"

#include "base/vectors.h"

/* Up to this many segments, all distances between them are kept (32 MB). */
enum { TABLE_LIMIT = 2000 };

/* Searches spent on estimating D when there are more. */
enum { SWEEPS = 8 };

static bool check_connected(const sk_world *world, const sk_roads *roads, sk_error *err) {
    const sk_segment_graph *graph = roads->graph;
    const int32_t *regions = world->walk->regions;
    for (int i = 1; i < roads->count; i++) {
        sk_point here = roads->middles[i];
        sk_point first = roads->middles[0];
        if (regions[roads->stands[i].triangle] != regions[roads->stands[0].triangle])
            return sk_fail(err,
                           "the skeleton is disconnected: no path leads from (%g, %g) to (%g, %g). "
                           "Keep one region, with map2poly --keep largest or --keep X,Y",
                           first.x, first.y, here.x, here.y);
        if (graph->pieces[i] != graph->pieces[0])
            return sk_fail(err,
                           "the skeleton is disconnected: it has %d pieces, and the segment at "
                           "(%g, %g) is not joined to the one at (%g, %g). Edges join only at "
                           "exactly equal ends: join them, or use skeletonize's",
                           graph->piece_count, here.x, here.y, first.x, first.y);
    }
    return true;
}

static bool measure_segments(const sk_world *world, sk_roads *roads, sk_error *err) {
    SK_ARENA_NEW(&roads->arena, roads->middles, roads->count);
    SK_ARENA_NEW(&roads->arena, roads->stands, roads->count);
    SK_ARENA_NEW(&roads->arena, roads->lengths, roads->count);
    if (!sk_arena_ok(&roads->arena, err))
        return false;
    int astray = 0;
    for (int i = 0; i < roads->count; i++) {
        sk_segment segment = roads->graph->segments[i];
        roads->middles[i] = sk_midpoint(segment.a, segment.b);
        roads->stands[i] = sk_mesh_nearest(world->walk, roads->middles[i], SK_NONE);
        roads->lengths[i] = sk_distance(segment.a, segment.b);
        astray += !sk_same(roads->stands[i].at, roads->middles[i]) &&
                  !sk_mesh_holds(world->sight, roads->middles[i]);
    }
    if (astray > roads->count / 2)
        return sk_fail(err,
                       "%d of the %d segments lie in walls or off the level: was the skeleton made "
                       "for another level, or at another --scale?",
                       astray, roads->count);
    return true;
}

static int farthest(const double *distances, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (distances[i] > distances[best])
            best = i;
    return (int)best;
}

static bool tabulate(sk_roads *roads, sk_finder *finder, sk_error *err) {
    size_t count = (size_t)roads->count;
    SK_ARENA_NEW(&roads->arena, roads->between,
                 count * count + SK_LANES); /* vectors overrun the last row */
    if (!sk_arena_ok(&roads->arena, err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!sk_targets_distances(roads->targets, finder, roads->stands[i],
                                  roads->between + i * count, err))
            return false;
    roads->diameter = roads->between[farthest(roads->between, count * count)];
    return true;
}

/* Searches in turn from the far end of the last search, which finds a diameter of any tree, and
 * from the segment farthest from all sources so far, which finds the ends that loops hide. */
static bool estimate_diameter(sk_roads *roads, sk_finder *finder, sk_error *err) {
    size_t count = (size_t)roads->count;
    double *distances;
    if (!SK_NEW(distances, 2 * count, err))
        return false;
    double *from_sources = distances + count;
    int source = 0;
    bool ok = true;
    for (int sweep = 0; ok && sweep < SWEEPS; sweep++) {
        ok = sk_targets_distances(roads->targets, finder, roads->stands[source], distances, err);
        for (size_t i = 0; i < count; i++)
            from_sources[i] = sweep ? SK_MIN(from_sources[i], distances[i]) : distances[i];
        int end = farthest(distances, count);
        roads->diameter = SK_MAX(roads->diameter, distances[end]);
        source = sweep % 2 ? farthest(from_sources, count) : end;
    }
    free(distances);
    return ok;
}

static bool measure_distances(const sk_world *world, sk_roads *roads, sk_error *err) {
    roads->targets =
        sk_targets_build(world->paths, roads->stands, (size_t)roads->count, world->threads, err);
    sk_finder *finder = roads->targets ? sk_finder_new(world->paths, err) : NULL;
    bool ok = finder && (roads->count <= TABLE_LIMIT ? tabulate(roads, finder, err)
                                                     : estimate_diameter(roads, finder, err));
    sk_finder_free(finder);
    if (roads->diameter == 0) /* one segment; D is a divisor */
        roads->diameter = world->size;
    return ok;
}

sk_roads *sk_roads_build(const sk_world *world, sk_error *err) {
    sk_roads *roads;
    if (!SK_NEW(roads, 1, err))
        return NULL;
    const sk_segments *segments = &world->features.segments;
    roads->count = (int)segments->count;
    roads->graph = sk_segment_graph_build(segments->items, segments->count, err);
    if (roads->graph && measure_segments(world, roads, err) && check_connected(world, roads, err) &&
        measure_distances(world, roads, err))
        return roads;
    sk_roads_free(roads);
    return NULL;
}

void sk_roads_free(sk_roads *roads) {
    if (!roads)
        return;
    sk_targets_free(roads->targets);
    sk_segment_graph_free(roads->graph);
    sk_arena_free(&roads->arena);
    free(roads);
}
