/* Runs the stages of axis.h in order, and checks the result against the mesh's own topology. */
#include "base/sets.h"
#include "base/sort.h"
#include "roadmap/axis.h"

/* A corner that can walk straight to no edge keeps its own branch in the next round. */
enum { MOST_ROUNDS = 4 };

/* An edge that leads to where obstacles touch ends this share of its length before. */
static const double STOP_SHORT = 0.1;

typedef struct {
    bool *chosen, *pinned, *present; /* by corner */
    int32_t *nodes;                  /* the corners being linked */
    bool *joined;
} corner_links;

/* Sets `again` if a corner was pinned. */
static bool link_corners(sk_axis *axis, corner_links *links, double snap, bool *again,
                         sk_error *err) {
    const sk_mesh *mesh = axis->mesh;
    for (int32_t i = 0; i < mesh->corner_count; i++)
        links->present[i] = false;
    for (int32_t end = 0; end < 2 * (int32_t)axis->edges.count; end++) {
        int32_t corner = axis->nodes.items[sk_axis_end_node(axis, end)].corner;
        if (corner != SK_NONE)
            links->present[corner] = true;
    }
    size_t count = 0;
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        if (!links->chosen[i] || links->present[i])
            continue;
        if (!sk_axis_add_node(axis, sk_mesh_corner(mesh, i), 0, &links->nodes[count], err))
            return false;
        axis->nodes.items[links->nodes[count++]].corner = i;
    }
    if (!sk_axis_attach(axis, links->nodes, count, snap, links->joined, err))
        return false;
    for (size_t i = 0; i < count; i++) {
        int32_t corner = axis->nodes.items[links->nodes[i]].corner;
        *again |= !links->joined[i] && !links->pinned[corner];
        links->pinned[corner] |= !links->joined[i];
    }
    return true;
}

static bool shape_axis(sk_axis *axis, const sk_axis *medial, sk_skeleton_params params,
                       sk_error *err) {
    int32_t count = medial->mesh->corner_count;
    sk_arena arena = {0};
    corner_links links;
    SK_ARENA_NEW(&arena, links.chosen, count);
    SK_ARENA_NEW(&arena, links.pinned, count);
    SK_ARENA_NEW(&arena, links.present, count);
    SK_ARENA_NEW(&arena, links.nodes, count);
    SK_ARENA_NEW(&arena, links.joined, count);
    bool ok = sk_arena_ok(&arena, err) &&
              (!params.corners ||
               sk_corners_choose(medial->mesh, params.corner_angle, links.chosen, err));
    bool again = true;
    for (int round = 0; ok && again && round < MOST_ROUNDS; round++) {
        again = false;
        ok = sk_axis_copy(axis, medial, err) &&
             sk_axis_prune(axis, params.prune, links.pinned, err) &&
             sk_axis_simplify(axis, params.tolerance, err) &&
             link_corners(axis, &links, params.tolerance, &again, err);
    }
    sk_arena_free(&arena);
    return ok;
}

/* An end at a point where obstacles touch would join the wedges that meet there. In a wedge too
 * thin to hold another point, the edge shrinks to nothing. */
static void stop_short(sk_axis *axis) {
    const sk_mesh *mesh = axis->mesh;
    for (int32_t end = 0; end < 2 * (int32_t)axis->edges.count; end++) {
        sk_axis_node *tip = &axis->nodes.items[sk_axis_end_node(axis, end)];
        if (tip->corner == SK_NONE || mesh->corners[tip->corner].twin == tip->corner)
            continue;
        sk_place stem = axis->nodes.items[sk_axis_end_node(axis, end ^ 1)].place;
        sk_place moved = sk_mesh_reach(mesh, stem, sk_lerp(tip->place.at, stem.at, STOP_SHORT));
        if (moved.triangle == SK_NONE || sk_same(moved.at, tip->place.at)) {
            axis->edges.items[end / 2].ends[end % 2] = sk_axis_end_node(axis, end ^ 1);
            continue;
        }
        tip->place = moved;
        tip->corner = SK_NONE;
    }
}

static int compare_points(sk_point a, sk_point b) {
    return a.x != b.x ? SK_COMPARE(a.x, b.x) : SK_COMPARE(a.y, b.y);
}

static int compare_segments(const void *a, const void *b, void *context) {
    (void)context;
    const sk_segment *first = a, *second = b;
    int order = compare_points(first->a, second->a);
    return order ? order : compare_points(first->b, second->b);
}

/* Lists each edge once, by x and then y. Detours through one crack share edges. */
static bool list_edges(const sk_axis *axis, sk_segments *edges, sk_error *err) {
    edges->count = 0;
    for (size_t i = 0; i < axis->edges.count; i++) {
        sk_point a = sk_axis_point(axis, axis->edges.items[i].ends[0]);
        sk_point b = sk_axis_point(axis, axis->edges.items[i].ends[1]);
        int order = compare_points(a, b);
        if (order && !SK_PUSH(edges, err, order < 0 ? (sk_segment){a, b} : (sk_segment){b, a}))
            return false;
    }
    if (!sk_sort(edges->items, edges->count, sizeof *edges->items, compare_segments, NULL, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < edges->count; i++)
        if (kept == 0 || compare_segments(&edges->items[kept - 1], &edges->items[i], NULL))
            edges->items[kept++] = edges->items[i];
    edges->count = kept;
    return true;
}

/* Equal coordinates join edges, so a level finer than its coordinates can tell might still gain or
 * lose a cycle. That is an error, never a wrong road map. */
static bool check_cycles(const sk_mesh *mesh, const sk_segments *edges, sk_error *err) {
    int32_t *nodes = NULL, *parents = NULL, node_count = 0, cycles = 0;
    bool ok = SK_NEW(nodes, 2 * edges->count, err) &&
              sk_segments_number_ends(edges->items, edges->count, nodes, &node_count, err) &&
              SK_NEW(parents, node_count, err);
    if (ok) {
        sk_sets_reset(parents, node_count);
        for (size_t i = 0; i < edges->count; i++)
            cycles += !sk_sets_join(parents, nodes[2 * i], nodes[2 * i + 1]);
    }
    free(nodes);
    free(parents);
    /* Euler: a region with n corners and h holes has n + 2h - 2 triangles. */
    int32_t holes = (mesh->triangle_count - mesh->corner_count) / 2 + mesh->region_count;
    if (ok && (cycles != holes || edges->count == 0))
        return sk_fail(err,
                       "the level has passages too narrow for its coordinates, which are exact to "
                       "about %.1g: close them with map2poly --radius, or move the level nearer "
                       "to (0, 0)",
                       sk_axis_resolution(mesh));
    return ok;
}

bool sk_skeleton_build(const sk_mesh *walk, sk_skeleton_params params, sk_segments *edges,
                       sk_error *err) {
    sk_axis medial = {.mesh = walk}, axis = {.mesh = walk};
    bool ok = sk_axis_trace(&medial, err) && sk_axis_settle(&medial, err) &&
              shape_axis(&axis, &medial, params, err);
    sk_axis_free(&medial);
    if (ok)
        stop_short(&axis);
    ok = ok && list_edges(&axis, edges, err) && check_cycles(walk, edges, err);
    if (ok && params.dense)
        ok = sk_axis_add_lattice(&axis, params.dense_spacing, params.tolerance, err) &&
             list_edges(&axis, edges, err);
    sk_axis_free(&axis);
    return ok;
}
