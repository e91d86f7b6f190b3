#include "sight/expand.h"

sk_sight *sk_sight_build(const sk_mesh *mesh, sk_error *err) {
    sk_sight *sight;
    if (!SK_NEW(sight, 1, err) || !SK_NEW(sight->portals, 3 * mesh->triangle_count, err)) {
        free(sight);
        return NULL;
    }
    sight->mesh = mesh;
    for (int32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        int32_t left = sk_edge_previous(edge);
        sight->portals[edge] =
            (sk_portal){mesh->edges[left].from, sk_way_through(mesh, sk_edge_next(edge)),
                        sk_way_through(mesh, left)};
    }
    return sight;
}

void sk_sight_free(sk_sight *sight) {
    if (sight)
        free(sight->portals);
    free(sight);
}

int sk_rays_cross_sign(const sk_eye *eye, sk_ray a, sk_ray b) {
    const sk_point origin = {0, 0};
    const sk_point *points = eye->mesh->points;
    return sk_cross_sign(
        a.corner < 0 ? origin : eye->at, a.corner < 0 ? a.toward : points[a.corner],
        b.corner < 0 ? origin : eye->at, b.corner < 0 ? b.toward : points[b.corner]);
}

int32_t sk_edges_round_corner(const sk_mesh *mesh, int32_t corner, int32_t *edges) {
    int32_t count = 0;
    for (int32_t edge = mesh->corners[corner].edge; edge != SK_NONE;
         edge = sk_edge_turn(mesh, edge))
        edges[count++] = sk_edge_next(edge);
    return count;
}

int32_t sk_edges_round_place(const sk_mesh *mesh, sk_place place, int32_t *edges) {
    int32_t first = 3 * place.triangle;
    int32_t count = 0;
    int32_t corner = sk_place_corner(mesh, place);
    if (corner != SK_NONE) {
        int32_t wedge = corner;
        do
            count += sk_edges_round_corner(mesh, wedge, edges + count);
        while ((wedge = mesh->corners[wedge].twin) != corner);
        return count;
    }
    for (int32_t edge = first; edge < first + 3; edge++) {
        int32_t across = mesh->edges[edge].across;
        if (sk_orient(place.at, sk_edge_start(mesh, edge), sk_edge_end(mesh, edge)) > 0) {
            edges[count++] = edge;
        } else if (across != SK_NONE) {
            edges[count++] = sk_edge_next(across);
            edges[count++] = sk_edge_previous(across);
        }
    }
    return count;
}
