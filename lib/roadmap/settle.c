/* Makes the computed axis exactly walkable. Nodes only ever merge along an edge, and an edge is
 * only ever replaced by a path between its ends, so pieces and cycles stay as they are. */
#include "base/sets.h"
#include "path/path.h"
#include "roadmap/axis.h"

/* Nodes nearer than this share of their clearance are one node where more than three sites tie. */
static const double SAME_NODE = 1e-6;

typedef struct {
    sk_paths *paths; /* made on first use, which few levels come to */
    sk_finder *finder;
    sk_path path;
} router;

/* Whether the node lies in its own region, clear of the walls; or else is a corner. */
static bool locate(const sk_mesh *mesh, sk_axis_node *node, double resolution) {
    if (node->corner != SK_NONE)
        return true;
    if (!(node->radius > resolution) || !sk_box_holds(mesh->bounds, node->place.at))
        return false;
    node->place = sk_mesh_locate(mesh, node->place.at);
    return node->place.triangle != SK_NONE && mesh->regions[node->place.triangle] == node->region;
}

/* `sound`, by set, is the member that stands for it: SK_NONE while none could be located. */
static void merge_nodes(const sk_axis *axis, int32_t *parents, int32_t *sound) {
    double resolution = sk_axis_resolution(axis->mesh);
    for (size_t i = 0; i < axis->edges.count; i++) {
        const int32_t *ends = axis->edges.items[i].ends;
        int32_t a = sound[sk_sets_find(parents, ends[0])];
        int32_t b = sound[sk_sets_find(parents, ends[1])];
        if (a != SK_NONE && b != SK_NONE) {
            sk_axis_node first = axis->nodes.items[a], second = axis->nodes.items[b];
            double near = SAME_NODE * SK_MIN(first.radius, second.radius);
            if (near == 0 || sk_distance(first.place.at, second.place.at) > near + resolution)
                continue;
        }
        sk_sets_join(parents, ends[0], ends[1]);
        sound[sk_sets_find(parents, ends[0])] = a != SK_NONE ? a : b;
    }
}

static bool add_detour(sk_axis *axis, router *route, int32_t from, int32_t to, sk_axis_edges *edges,
                       sk_error *err) {
    if (!route->finder) {
        route->paths = sk_paths_build(axis->mesh, err);
        route->finder = route->paths ? sk_finder_new(route->paths, err) : NULL;
    }
    if (!route->finder || !sk_path_find(route->finder, axis->nodes.items[from].place,
                                        axis->nodes.items[to].place, &route->path, err))
        return false;
    for (size_t i = 1; i + 1 < route->path.waypoints.count; i++) {
        int32_t bend;
        if (!sk_axis_add_node(axis, route->path.waypoints.items[i], 0, &bend, err) ||
            !sk_axis_add_edge(edges, from, bend, err))
            return false;
        from = bend;
    }
    return sk_axis_add_edge(edges, from, to, err);
}

static bool rejoin_edges(sk_axis *axis, int32_t *parents, const int32_t *sound, sk_error *err) {
    sk_axis_edges edges = {0};
    router route = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < axis->edges.count; i++) {
        int32_t from = sound[sk_sets_find(parents, axis->edges.items[i].ends[0])];
        int32_t to = sound[sk_sets_find(parents, axis->edges.items[i].ends[1])];
        if (from != to)
            ok = sk_axis_clear(axis, from, to) ? sk_axis_add_edge(&edges, from, to, err)
                                               : add_detour(axis, &route, from, to, &edges, err);
    }
    sk_axis_replace_edges(axis, edges);
    SK_VEC_FREE(&route.path.waypoints);
    sk_finder_free(route.finder);
    sk_paths_free(route.paths);
    return ok;
}

bool sk_axis_settle(sk_axis *axis, sk_error *err) {
    int32_t count = (int32_t)axis->nodes.count;
    int32_t *parents = NULL, *sound = NULL;
    bool ok = SK_NEW(parents, count, err) && SK_NEW(sound, count, err);
    if (ok) {
        double resolution = sk_axis_resolution(axis->mesh);
        for (int32_t i = 0; i < count; i++)
            sound[i] = locate(axis->mesh, &axis->nodes.items[i], resolution) ? i : SK_NONE;
        sk_sets_reset(parents, count);
        merge_nodes(axis, parents, sound);
        ok = rejoin_edges(axis, parents, sound, err);
    }
    free(parents);
    free(sound);
    return ok;
}
