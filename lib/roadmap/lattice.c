/* A denser road map for open halls, where a hider can pass far from the medial axis (Al Enezi 2021,
 * figure 9): a square lattice over the floor that no edge is near, joined to the skeleton at its
 * rim. Its points are over half a spacing from the skeleton, so its edges never cross that. */
#include "base/sets.h"
#include "roadmap/boxtree.h"

enum { MOST_POINTS = 16000000 };

/* In spacings: a point's least distance from the skeleton and from a wall, and the farthest that a
 * point on the rim reaches for the skeleton. */
static const double FROM_SKELETON = 0.51, FROM_WALL = 0.2, RIM = 1.51;

typedef struct {
    sk_axis *axis;
    double spacing;
    int32_t columns, rows;
    int32_t first_node;
    int32_t *nodes; /* by row, then column; SK_NONE where there is no point */
    sk_axis_edges edges;
    SK_VEC(int32_t) rim;
    sk_boxtree skeleton;
} lattice;

static bool skeleton_within(lattice *grid, sk_point point, double spacings) {
    sk_boxtree_start(&grid->skeleton, point, spacings * grid->spacing);
    return sk_boxtree_next(&grid->skeleton) != SK_NONE;
}

static double clearance(const sk_mesh *mesh, sk_point point) {
    int32_t wall = sk_mesh_nearest_wall(mesh, point);
    sk_point start = mesh->points[wall], end = mesh->points[mesh->corners[wall].next];
    return sk_distance(point, sk_segment_nearest(start, end, point));
}

static bool join_neighbour(lattice *grid, int32_t neighbour, int32_t node, sk_error *err) {
    return neighbour == SK_NONE || !sk_axis_clear(grid->axis, neighbour, node) ||
           sk_axis_add_edge(&grid->edges, neighbour, node, err);
}

static bool add_point(lattice *grid, int32_t column, int32_t row, sk_error *err) {
    const sk_mesh *mesh = grid->axis->mesh;
    sk_point offset = {column - (grid->columns - 1) / 2.0, row - (grid->rows - 1) / 2.0};
    sk_point point =
        sk_step(sk_midpoint(mesh->bounds.min, mesh->bounds.max), offset, grid->spacing);
    int32_t *node = &grid->nodes[row * grid->columns + column];
    *node = SK_NONE;
    sk_place place = sk_mesh_locate(mesh, point);
    if (place.triangle == SK_NONE || skeleton_within(grid, point, FROM_SKELETON) ||
        clearance(mesh, point) < FROM_WALL * grid->spacing)
        return true;
    return sk_axis_add_node(grid->axis, place, 0, node, err) &&
           join_neighbour(grid, column > 0 ? node[-1] : SK_NONE, *node, err) &&
           join_neighbour(grid, row > 0 ? node[-grid->columns] : SK_NONE, *node, err) &&
           (!skeleton_within(grid, point, RIM) || SK_PUSH(&grid->rim, err, *node));
}

/* Joins the rim to the skeleton, and adds the patches of lattice that this reached. */
static bool join_patches(lattice *grid, double snap, sk_arena *arena, sk_error *err) {
    int32_t first = grid->first_node, count = (int32_t)grid->axis->nodes.count - first;
    int32_t *patches;
    bool *joined, *reached;
    SK_ARENA_NEW(arena, patches, count);
    SK_ARENA_NEW(arena, reached, count);
    SK_ARENA_NEW(arena, joined, grid->rim.count);
    if (!sk_arena_ok(arena, err) ||
        !sk_axis_attach(grid->axis, grid->rim.items, grid->rim.count, snap, joined, err))
        return false;
    sk_sets_reset(patches, count);
    for (size_t i = 0; i < grid->edges.count; i++)
        sk_sets_join(patches, grid->edges.items[i].ends[0] - first,
                     grid->edges.items[i].ends[1] - first);
    for (size_t i = 0; i < grid->rim.count; i++)
        reached[sk_sets_find(patches, grid->rim.items[i] - first)] |= joined[i];
    for (size_t i = 0; i < grid->edges.count; i++) {
        sk_axis_edge edge = grid->edges.items[i];
        if (reached[sk_sets_find(patches, edge.ends[0] - first)] &&
            !SK_PUSH(&grid->axis->edges, err, edge))
            return false;
    }
    return true;
}

bool sk_axis_add_lattice(sk_axis *axis, double spacing, double snap, sk_error *err) {
    sk_point size = sk_sub(axis->mesh->bounds.max, axis->mesh->bounds.min);
    double columns = ceil(size.x / spacing), rows = ceil(size.y / spacing);
    if (!(spacing > 0 && columns * rows <= MOST_POINTS))
        return sk_fail(err,
                       "a spacing of %g gives a lattice of %.3g points, and the limit is %d: raise "
                       "--dense-spacing",
                       spacing, columns * rows, MOST_POINTS);
    lattice grid = {.axis = axis,
                    .spacing = spacing,
                    .columns = (int32_t)columns,
                    .rows = (int32_t)rows,
                    .first_node = (int32_t)axis->nodes.count};
    sk_arena arena = {0};
    SK_ARENA_NEW(&arena, grid.nodes, columns * rows);
    bool ok = sk_arena_ok(&arena, err) && sk_boxtree_build_edges(&grid.skeleton, axis, err);
    for (int32_t i = 0; ok && i < grid.columns * grid.rows; i++)
        ok = add_point(&grid, i % grid.columns, i / grid.columns, err);
    ok = ok && join_patches(&grid, snap, &arena, err);
    sk_boxtree_free(&grid.skeleton);
    SK_VEC_FREE(&grid.edges);
    SK_VEC_FREE(&grid.rim);
    sk_arena_free(&arena);
    return ok;
}
