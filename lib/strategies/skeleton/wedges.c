#include "strategies/skeleton/wedges.h"

#include "geom/predicates.h"

/* As a share of the range: enough that rounding never prunes a triangle that matters. */
static const double pruning_slack = 1e-5;

static void push_whole(sk_wedges *wedges, int32_t edge) {
    wedges->stack[wedges->depth++] = (sk_wedge){edge, SK_NONE, SK_NONE};
}

static void push_round_corner(sk_wedges *wedges, int32_t first) {
    const sk_mesh *mesh = wedges->mesh;
    int32_t corner = first;
    do {
        for (int32_t edge = mesh->corners[corner].edge; edge != SK_NONE;
             edge = sk_edge_turn(mesh, edge))
            push_whole(wedges, edge);
        corner = mesh->corners[corner].twin;
    } while (corner != first);
}

void sk_wedges_start(sk_wedges *wedges, sk_place eye) {
    const sk_mesh *mesh = wedges->mesh;
    wedges->eye = eye.at;
    wedges->depth = 0;
    if (eye.triangle == SK_NONE)
        return;
    int32_t first = 3 * eye.triangle;
    for (int32_t edge = first; edge < first + 3; edge++) {
        if (sk_same(sk_edge_start(mesh, edge), eye.at)) {
            push_round_corner(wedges, mesh->edges[edge].from);
            return;
        }
    }
    push_whole(wedges, first);
    for (int32_t edge = first; edge < first + 3; edge++)
        if (mesh->edges[edge].across != SK_NONE &&
            sk_orient(sk_edge_start(mesh, edge), sk_edge_end(mesh, edge), eye.at) == 0)
            push_whole(wedges, mesh->edges[edge].across);
}

static bool out_of_view(const sk_wedges *wedges, int32_t edge) {
    sk_point a = sk_sub(sk_edge_start(wedges->mesh, edge), wedges->eye);
    sk_point b = sk_sub(sk_edge_end(wedges->mesh, edge), wedges->eye);
    double slack = pruning_slack * wedges->range;
    for (int i = 0; i < 2; i++)
        if (sk_dot(wedges->sides[i], a) < -slack && sk_dot(wedges->sides[i], b) < -slack)
            return true;
    sk_point nearest = sk_segment_nearest(a, b, (sk_point){0, 0});
    return sk_dot(nearest, nearest) > (wedges->range + slack) * (wedges->range + slack);
}

static void push_across(sk_wedges *wedges, int32_t edge, int32_t right, int32_t left) {
    int32_t across = wedges->mesh->edges[edge].across;
    if (across != SK_NONE && !out_of_view(wedges, edge))
        wedges->stack[wedges->depth++] = (sk_wedge){across, right, left};
}

static void look_out_of(sk_wedges *wedges, int32_t triangle) {
    const sk_mesh *mesh = wedges->mesh;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (sk_orient(sk_edge_start(mesh, edge), sk_edge_end(mesh, edge), wedges->eye) > 0)
            push_across(wedges, edge, mesh->edges[edge].from, mesh->edges[sk_edge_next(edge)].from);
}

static void look_through(sk_wedges *wedges, sk_wedge wedge) {
    const sk_mesh *mesh = wedges->mesh;
    int32_t right_edge = sk_edge_next(wedge.edge);
    int32_t left_edge = sk_edge_previous(wedge.edge);
    int32_t apex = mesh->edges[left_edge].from;
    int from_right = sk_orient(wedges->eye, mesh->points[wedge.right], mesh->points[apex]);
    int from_left = sk_orient(wedges->eye, mesh->points[wedge.left], mesh->points[apex]);
    if (from_right >= 0)
        push_across(wedges, right_edge, wedge.right, from_left < 0 ? apex : wedge.left);
    if (from_left <= 0)
        push_across(wedges, left_edge, from_right > 0 ? apex : wedge.right, wedge.left);
}

bool sk_wedges_next(sk_wedges *wedges, sk_wedge *wedge) {
    if (!wedges->depth)
        return false;
    *wedge = wedges->stack[--wedges->depth];
    if (wedge->right == SK_NONE)
        look_out_of(wedges, wedge->edge / 3);
    else
        look_through(wedges, *wedge);
    return true;
}
