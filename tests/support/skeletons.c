#include "support/skeletons.h"

#include "support/check.h"

static bool at_contact(const sk_mesh *mesh, sk_place place) {
    for (int k = 0; k < 3; k++) {
        int32_t corner = mesh->edges[3 * place.triangle + k].from;
        if (sk_same(mesh->points[corner], place.at) && mesh->corners[corner].twin != corner)
            return true;
    }
    return false;
}

skeleton_facts skeleton_examine(const sk_mesh *mesh, const sk_segments *edges) {
    sk_error err;
    sk_segment_graph *graph = sk_segment_graph_build(edges->items, edges->count, &err);
    CHECK_OK(graph, err);
    skeleton_facts facts = {.pieces = graph->piece_count,
                            .cycles = graph->count - graph->node_count + graph->piece_count,
                            .length = graph->length};
    sk_segment_graph_free(graph);
    for (size_t i = 0; i < edges->count; i++) {
        sk_place from = sk_mesh_locate(mesh, edges->items[i].a);
        sk_place to =
            from.triangle == SK_NONE ? from : sk_mesh_reach(mesh, from, edges->items[i].b);
        if (to.triangle == SK_NONE)
            facts.outside++;
        else
            facts.touching += at_contact(mesh, from) + at_contact(mesh, to);
    }
    return facts;
}

static sk_point toward_wall(const sk_mesh *mesh, int32_t wall, sk_point point) {
    return sk_segment_nearest(sk_sub(mesh->points[wall], point),
                              sk_sub(mesh->points[mesh->corners[wall].next], point),
                              (sk_point){0, 0});
}

static bool convex_between(const sk_mesh *mesh, int32_t wall, int32_t next) {
    return mesh->corners[wall].next == next && mesh->corners[next].bend == SK_CONVEX;
}

double plain_axis_error(const sk_mesh *mesh, sk_point point) {
    int32_t first = 0;
    for (int32_t wall = 1; wall < mesh->corner_count; wall++)
        if (sk_length(toward_wall(mesh, wall, point)) < sk_length(toward_wall(mesh, first, point)))
            first = wall;
    sk_point nearest = toward_wall(mesh, first, point);
    double clearance = sk_length(nearest), error = clearance;
    for (int32_t wall = 0; wall < mesh->corner_count; wall++) {
        sk_point other = toward_wall(mesh, wall, point);
        if (sk_distance(other, nearest) > 1e-12 * clearance || convex_between(mesh, wall, first) ||
            convex_between(mesh, first, wall))
            error = SK_MIN(error, sk_length(other) - clearance);
    }
    return error;
}
