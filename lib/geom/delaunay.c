/* Incremental insertion with flips (Lawson 1977), in rounds of growing density along a Z curve, so
 * that each walk is short and few flips follow (Amenta, Choi and Rote 2003). */
#include "geom/delaunay.h"

#include "geom/predicates.h"

int32_t sk_delaunay_walk(const sk_point *points, const sk_edge *edges, int32_t triangle,
                         sk_point point, unsigned *rim) {
    /* A walk that always prefers one edge can circle for ever among walls; a coin cannot. */
    for (uint32_t coin = 1;; coin = coin * 1664525 + 1013904223) {
        const sk_edge *own = edges + 3 * triangle;
        sk_point a = points[own[0].from];
        sk_point b = points[own[1].from];
        sk_point c = points[own[2].from];
        int sides[3] = {sk_orient(point, a, b), sk_orient(point, b, c), sk_orient(point, c, a)};
        unsigned beyond = (sides[0] < 0) | (sides[1] < 0) << 1 | (sides[2] < 0) << 2;
        if (!beyond) {
            *rim = (sides[0] == 0) | (sides[1] == 0) << 1 | (sides[2] == 0) << 2;
            return triangle;
        }
        static const int8_t exits[2][8] = {{0, 0, 1, 0, 2, 0, 1, 0}, {0, 0, 1, 1, 2, 2, 2, 0}};
        triangle = (int32_t)((uint32_t)own[exits[coin >> 31][beyond]].across / 3);
    }
}

bool sk_delaunay_mend(sk_delaunay *net, int32_t edge) {
    sk_edge *edges = net->edges;
    int32_t partner = edges[edge].across;
    if (partner == SK_NONE || net->walls[edge] != SK_OPEN_EDGE)
        return false;
    int32_t before = sk_edge_previous(edge);
    int32_t partner_before = sk_edge_previous(partner);
    int32_t start = edges[edge].from;
    int32_t end = edges[partner].from;
    int32_t apex = edges[before].from;
    int32_t opposite = edges[partner_before].from;
    const sk_point *points = net->points;
    if (sk_incircle(points[start], points[end], points[apex], points[opposite]) <= 0)
        return false;
    sk_delaunay_start(net, edge, opposite);
    sk_delaunay_start(net, partner, apex);
    net->leaving[end] = sk_edge_next(edge);
    net->leaving[start] = sk_edge_next(partner);
    sk_delaunay_link(net, edge, edges[partner_before].across);
    sk_delaunay_link(net, partner, edges[before].across);
    sk_delaunay_link(net, before, partner_before);
    net->walls[edge] = net->walls[partner_before];
    net->walls[partner] = net->walls[before];
    net->walls[before] = net->walls[partner_before] = SK_OPEN_EDGE;
    return true;
}

/* Restores the Delaunay property round a new vertex, which faces each suspect. */
static bool mend_star(sk_delaunay *net, sk_error *err) {
    while (net->suspects.count > 0) {
        int32_t edge = net->suspects.items[net->suspects.count - 1];
        int32_t partner = net->edges[edge].across;
        if (!sk_delaunay_mend(net, edge))
            net->suspects.count--;
        else if (!SK_PUSH(&net->suspects, err, sk_edge_next(partner)))
            return false;
    }
    return true;
}

/* Joins a vertex to the three or four edges round it, in their triangles and two new ones. */
static bool add_star(sk_delaunay *net, int32_t vertex, const int32_t *sides, int count,
                     sk_error *err) {
    int32_t triangles[4] = {net->triangle_count, net->triangle_count + 1, sides[0] / 3,
                            sides[2] / 3};
    net->triangle_count += 2;
    sk_edge old[4];
    for (int i = 0; i < count; i++)
        old[i] = net->edges[sides[i]];
    for (int i = 0; i < count; i++) {
        int32_t edge = 3 * triangles[i];
        int following = i + 1 == count ? 0 : i + 1;
        sk_delaunay_start(net, edge, old[i].from);
        net->edges[edge + 1].from = old[following].from;
        sk_delaunay_start(net, edge + 2, vertex);
        sk_delaunay_link(net, edge, old[i].across);
        sk_delaunay_link(net, edge + 1, 3 * triangles[following] + 2);
        net->walls[edge] = net->walls[edge + 1] = net->walls[edge + 2] = SK_OPEN_EDGE;
        if (!SK_PUSH(&net->suspects, err, edge))
            return false;
    }
    return mend_star(net, err);
}

/* `near` is a vertex to walk from, and becomes the one that stands at the new vertex's point. */
static bool insert(sk_delaunay *net, int32_t vertex, int32_t *near, sk_error *err) {
    unsigned rim;
    int32_t triangle = sk_delaunay_walk(net->points, net->edges, net->leaving[*near] / 3,
                                        net->points[vertex], &rim);
    int32_t edge = sk_rim_edge(triangle, rim);
    if (sk_rim_is_vertex(rim)) {
        *near = net->edges[edge].from;
        return true;
    }
    *near = vertex;
    if (!rim)
        return add_star(net, vertex, (int32_t[]){edge, edge + 1, edge + 2}, 3, err);
    int32_t partner = net->edges[edge].across;
    int32_t sides[4] = {sk_edge_next(edge), sk_edge_previous(edge), sk_edge_next(partner),
                        sk_edge_previous(partner)};
    return add_star(net, vertex, sides, 4, err);
}

static void add_frame(sk_delaunay *net, sk_box bounds) {
    static const sk_edge two_triangles[6] = {{0, SK_NONE}, {1, SK_NONE}, {2, 3},
                                             {0, 2},       {2, SK_NONE}, {3, SK_NONE}};
    double margin = 2 * sk_box_size(bounds) + 1e-12 * (fabs(bounds.min.x) + fabs(bounds.min.y));
    net->points[0] = (sk_point){bounds.min.x - margin, bounds.min.y - margin};
    net->points[1] = (sk_point){bounds.max.x + margin, bounds.min.y - margin};
    net->points[2] = (sk_point){bounds.max.x + margin, bounds.max.y + margin};
    net->points[3] = (sk_point){bounds.min.x - margin, bounds.max.y + margin};
    for (int32_t edge = 0; edge < 6; edge++) {
        net->edges[edge] = two_triangles[edge];
        net->leaving[two_triangles[edge].from] = edge;
        net->walls[edge] = SK_OPEN_EDGE;
    }
    net->triangle_count = 2;
}

/* The low 16 bits, with a 0 after each. */
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* Leaves the points' numbers, in Z order, in the low halves of `order`. */
static void sort_along_curve(const sk_shape *shape, sk_box bounds, uint64_t *order,
                             uint64_t *spare) {
    size_t count = shape->points.count;
    double scale = 65535 / sk_box_size(bounds);
    for (size_t i = 0; i < count; i++) {
        sk_point cell = sk_scale(sk_sub(shape->points.items[i], bounds.min), scale);
        order[i] = spread_bits((uint32_t)cell.x) << 32 | spread_bits((uint32_t)cell.y) << 33 | i;
    }
    for (int shift = 32; shift < 64; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(order[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            spare[starts[order[i] >> shift & 255]++] = order[i];
        uint64_t *sorted = spare;
        spare = order;
        order = sorted;
    }
}

static bool insert_all(sk_delaunay *net, const sk_shape *shape, const uint64_t *order,
                       sk_error *err) {
    enum { GROWTH = 4 };
    int32_t count = (int32_t)shape->points.count;
    int32_t stride = 1;
    while (stride < count / GROWTH)
        stride *= GROWTH;
    int32_t near = 0;
    for (; stride > 0; stride /= GROWTH) {
        for (int32_t rank = 0; rank < count; rank += stride) {
            uint32_t index = (uint32_t)order[rank];
            if (net->vertex_of[index] == 0) {
                net->points[SK_FRAME_VERTICES + rank] = shape->points.items[index];
                if (!insert(net, SK_FRAME_VERTICES + rank, &near, err))
                    return false;
                net->vertex_of[index] = near;
            }
            near = net->vertex_of[index];
        }
    }
    return true;
}

bool sk_delaunay_build(sk_delaunay *net, const sk_shape *shape, sk_error *err) {
    size_t count = shape->points.count;
    *net = (sk_delaunay){.vertex_count = (int32_t)count + SK_FRAME_VERTICES};
    /* Twice the triangles needed: a wall's new triangles are made before the old are given up. */
    size_t edge_room = (size_t)net->vertex_count * 2 * 2 * 3;
    uint64_t *order;
    SK_ARENA_NEW(&net->arena, order, 2 * count);
    SK_ARENA_NEW(&net->arena, net->points, net->vertex_count);
    SK_ARENA_NEW(&net->arena, net->leaving, net->vertex_count);
    SK_ARENA_NEW(&net->arena, net->vertex_of, count);
    SK_ARENA_NEW(&net->arena, net->edges, edge_room);
    SK_ARENA_NEW(&net->arena, net->walls, edge_room);
    if (!sk_arena_ok(&net->arena, err))
        return false;
    sk_box bounds = sk_shape_bounds(shape);
    add_frame(net, bounds);
    sort_along_curve(shape, bounds, order, order + count);
    return insert_all(net, shape, order, err);
}

void sk_delaunay_free(sk_delaunay *net) {
    SK_VEC_FREE(&net->suspects);
    sk_arena_free(&net->arena);
}
