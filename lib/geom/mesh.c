/* Cuts the mesh of free space out of the triangulation of the whole frame. */
#include "geom/mesh.h"

#include "geom/delaunay.h"
#include "geom/locator.h"
#include "geom/predicates.h"

#include <string.h>

typedef struct {
    sk_delaunay net;
    int32_t *wall_edges; /* by wall: its edge in the net */
    int32_t *renamed;    /* by triangle of the net: its new number, or SK_NONE */
    int32_t *pending;
    int32_t used; /* triangles, free or not */
} cutter;

/* Numbers the triangles of one region depth first, which keeps neighbours close in memory. */
static bool flood_region(sk_mesh *mesh, cutter *work, int32_t seed, sk_error *err) {
    const sk_delaunay *net = &work->net;
    int32_t waiting = 0;
    work->pending[waiting++] = seed;
    while (waiting > 0) {
        int32_t triangle = work->pending[--waiting];
        if (work->renamed[triangle] != SK_NONE)
            continue;
        mesh->regions[mesh->triangle_count] = mesh->region_count;
        work->renamed[triangle] = mesh->triangle_count++;
        for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            int32_t across = net->edges[edge].across;
            if (net->walls[edge] == SK_WALL_BACK || across == SK_NONE) {
                sk_point at = net->points[net->edges[across == SK_NONE ? 3 * seed : edge].from];
                return sk_fail(
                    err, "rings overlap, or a hole is outside its region, near (%.10g, %.10g)",
                    at.x, at.y);
            }
            if (net->walls[edge] == SK_OPEN_EDGE && work->renamed[across / 3] == SK_NONE)
                work->pending[waiting++] = across / 3;
        }
    }
    mesh->region_count++;
    return true;
}

static bool number_triangles(sk_mesh *mesh, cutter *work, sk_error *err) {
    sk_delaunay *net = &work->net;
    SK_ARENA_NEW(&net->arena, work->wall_edges, net->wall_count);
    SK_ARENA_NEW(&net->arena, work->renamed, net->triangle_count);
    SK_ARENA_NEW(&net->arena, work->pending, 3 * net->triangle_count);
    SK_ARENA_NEW(&mesh->arena, mesh->regions, net->triangle_count);
    if (!sk_arena_ok(&net->arena, err) || !sk_arena_ok(&mesh->arena, err))
        return false;
    for (int32_t triangle = 0; triangle < net->triangle_count; triangle++) {
        work->renamed[triangle] = SK_NONE;
        if (net->edges[3 * triangle].from == SK_NONE)
            continue;
        for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            if (net->walls[edge] >= 0)
                work->wall_edges[net->walls[edge]] = edge;
    }
    for (int32_t wall = 0; wall < net->wall_count; wall++) {
        int32_t triangle = work->wall_edges[wall] / 3;
        if (work->renamed[triangle] == SK_NONE && !flood_region(mesh, work, triangle, err))
            return false;
    }
    work->used = mesh->triangle_count;
    for (int32_t triangle = 0; triangle < net->triangle_count; triangle++)
        if (work->renamed[triangle] == SK_NONE && net->edges[3 * triangle].from != SK_NONE)
            work->renamed[triangle] = work->used++;
    return true;
}

static int32_t rename_edge(const cutter *work, int32_t edge) {
    return edge == SK_NONE ? SK_NONE : 3 * work->renamed[edge / 3] + edge % 3;
}

static void copy_edges(sk_mesh *mesh, const cutter *work) {
    const sk_delaunay *net = &work->net;
    for (int32_t old = 0; old < net->triangle_count; old++) {
        int32_t triangle = work->renamed[old];
        for (int i = 0; triangle != SK_NONE && i < 3; i++) {
            sk_edge edge = net->edges[3 * old + i];
            edge.across = rename_edge(work, edge.across);
            mesh->locator->edges[3 * triangle + i] = edge;
            if (triangle < mesh->triangle_count)
                mesh->edges[3 * triangle + i].across =
                    net->walls[3 * old + i] >= 0 ? SK_NONE : edge.across;
        }
    }
}

/* Each wall starts one corner, which takes the fan of triangles from there to the next wall. */
static void make_corners(sk_mesh *mesh, const cutter *work) {
    sk_locator *locator = mesh->locator;
    sk_corner *corners = mesh->corners;
    for (int32_t vertex = 0; vertex < locator->vertex_count; vertex++)
        locator->corner_at[vertex] = SK_NONE;
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        int32_t edge = rename_edge(work, work->wall_edges[corner]);
        int32_t vertex = locator->edges[edge].from;
        mesh->points[corner] = locator->points[vertex];
        corners[corner].edge = edge;
        corners[corner].twin = corner;
        int32_t first = locator->corner_at[vertex];
        if (first == SK_NONE) {
            locator->corner_at[vertex] = corner;
        } else {
            corners[corner].twin = corners[first].twin;
            corners[first].twin = corner;
        }
        for (; edge != SK_NONE; edge = sk_edge_turn(mesh, edge))
            mesh->edges[edge].from = corner;
    }
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        int32_t next = mesh->edges[sk_edge_next(corners[corner].edge)].from;
        corners[corner].next = next;
        corners[next].previous = corner;
    }
    for (int32_t corner = 0; corner < mesh->corner_count; corner++)
        corners[corner].bend =
            (sk_bend)sk_orient(mesh->points[corners[corner].previous], mesh->points[corner],
                               mesh->points[corners[corner].next]);
}

static void sum_areas(sk_mesh *mesh) {
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        sk_point a = sk_edge_start(mesh, 3 * triangle);
        sk_point b = sk_edge_start(mesh, 3 * triangle + 1);
        sk_point c = sk_edge_start(mesh, 3 * triangle + 2);
        mesh->area += fabs(sk_cross(sk_sub(b, a), sk_sub(c, a))) / 2;
        mesh->areas_before[triangle + 1] = mesh->area;
    }
}

static bool cut_out(sk_mesh *mesh, const cutter *work, sk_error *err) {
    const sk_delaunay *net = &work->net;
    sk_arena *arena = &mesh->arena;
    mesh->corner_count = net->wall_count;
    SK_ARENA_NEW(arena, mesh->points, mesh->corner_count);
    SK_ARENA_NEW(arena, mesh->corners, mesh->corner_count);
    SK_ARENA_NEW(arena, mesh->edges, 3 * mesh->triangle_count);
    SK_ARENA_NEW(arena, mesh->areas_before, mesh->triangle_count + 1);
    sk_locator locator = {.vertex_count = net->vertex_count};
    SK_ARENA_NEW(arena, locator.points, net->vertex_count);
    SK_ARENA_NEW(arena, locator.corner_at, net->vertex_count);
    SK_ARENA_NEW(arena, locator.edges, 3 * work->used);
    SK_ARENA_NEW(arena, mesh->locator, 1);
    if (!sk_arena_ok(arena, err))
        return false;
    memcpy(locator.points, net->points, (size_t)net->vertex_count * sizeof *net->points);
    *mesh->locator = locator;
    copy_edges(mesh, work);
    make_corners(mesh, work);
    sum_areas(mesh);
    return true;
}

sk_mesh *sk_mesh_build(const sk_shape *shape, sk_error *err) {
    sk_mesh *mesh;
    if (shape->rings.count == 0) {
        sk_fail(err, "there is no free space");
        return NULL;
    }
    if (!SK_NEW(mesh, 1, err))
        return NULL;
    mesh->bounds = sk_shape_bounds(shape);
    cutter work = {0};
    bool ok = sk_delaunay_build(&work.net, shape, err) &&
              sk_delaunay_add_walls(&work.net, shape, err) && number_triangles(mesh, &work, err) &&
              cut_out(mesh, &work, err);
    sk_delaunay_free(&work.net);
    if (ok && sk_locator_add_grid(mesh, err) && sk_locator_add_boxes(mesh, err))
        return mesh;
    sk_mesh_free(mesh);
    return NULL;
}

void sk_mesh_free(sk_mesh *mesh) {
    if (mesh)
        sk_arena_free(&mesh->arena);
    free(mesh);
}
