/* Forces walls into a Delaunay triangulation. The triangles that a wall crosses leave a cavity on
 * each side of it. Every vertex of a cavity is seen from the wall, so cutting off each convex
 * vertex in turn triangulates it (Toussaint and Avis 1982); flips then make that Delaunay. */
#include "geom/delaunay.h"

#include "geom/predicates.h"

/* A side of a cavity, anticlockwise: an edge of a crossed triangle, or the open edge of a new one.
 */
typedef struct {
    int32_t from, edge;
    bool is_new;
} side;

typedef SK_VEC(side) side_list;

typedef struct {
    sk_delaunay *net;
    side_list right, left;
    SK_VEC(int32_t) crossed, unused; /* triangles */
} builder;

static bool fail_at(sk_error *err, const char *what, sk_point a, sk_point b) {
    return sk_fail(err, "%s between (%.10g, %.10g) and (%.10g, %.10g)", what, a.x, a.y, b.x, b.y);
}

static bool mark_wall(sk_delaunay *net, int32_t edge, sk_error *err) {
    int32_t back = net->edges[edge].across;
    if (net->walls[edge] != SK_OPEN_EDGE)
        return fail_at(err, "two rings share a wall", net->points[net->edges[edge].from],
                       net->points[net->edges[back].from]);
    net->walls[edge] = net->wall_count++;
    net->walls[back] = SK_WALL_BACK;
    return true;
}

static bool add_side(const sk_delaunay *net, side_list *sides, int32_t edge, sk_error *err) {
    return SK_PUSH(sides, err, (side){net->edges[edge].from, edge, false});
}

static void take_side(sk_delaunay *net, int32_t edge, side taken) {
    sk_delaunay_start(net, edge, taken.from);
    sk_delaunay_link(net, edge, taken.is_new ? taken.edge : net->edges[taken.edge].across);
    net->walls[edge] = taken.is_new ? SK_OPEN_EDGE : net->walls[taken.edge];
}

/* Fills a cavity whose sides end at vertex `end`; sides[0] is left holding the edge that closes it.
 */
static bool fill_cavity(builder *work, side_list *sides, int32_t end, sk_error *err) {
    sk_delaunay *net = work->net;
    const sk_point *points = net->points;
    side *stack = sides->items;
    size_t height = 0;
    for (size_t i = 0; i < sides->count; i++) {
        side top = stack[i];
        int32_t to = i + 1 < sides->count ? stack[i + 1].from : end;
        while (height > 0 &&
               sk_orient(points[stack[height - 1].from], points[top.from], points[to]) > 0) {
            int32_t edge = 3 * (work->unused.count > 0 ? work->unused.items[--work->unused.count]
                                                       : net->triangle_count++);
            side below = stack[--height];
            take_side(net, edge, below);
            take_side(net, edge + 1, top);
            sk_delaunay_start(net, edge + 2, to);
            top = (side){below.from, edge + 2, true};
            net->walls[edge + 2] = SK_OPEN_EDGE;
            if (!SK_PUSH(&net->suspects, err, edge + 2))
                return false;
        }
        stack[height++] = top;
    }
    return true;
}

static bool mend_suspects(sk_delaunay *net, sk_error *err) {
    while (net->suspects.count > 0) {
        int32_t edge = net->suspects.items[--net->suspects.count];
        int32_t partner = net->edges[edge].across;
        if (sk_delaunay_mend(net, edge) &&
            !(SK_PUSH(&net->suspects, err, edge) && SK_PUSH(&net->suspects, err, partner) &&
              SK_PUSH(&net->suspects, err, sk_edge_next(edge)) &&
              SK_PUSH(&net->suspects, err, sk_edge_next(partner))))
            return false;
    }
    return true;
}

/* Lists the triangles crossed from the start of `first` toward `goal`, up to the next vertex on
 * that line, and the sides of both cavities in the order met. */
static bool list_crossed(builder *work, int32_t first, sk_point goal, int32_t *reached,
                         sk_error *err) {
    const sk_delaunay *net = work->net;
    sk_point start = net->points[net->edges[first].from];
    work->right.count = work->left.count = work->crossed.count = 0;
    if (!add_side(net, &work->right, first, err) ||
        !add_side(net, &work->left, sk_edge_previous(first), err) ||
        !SK_PUSH(&work->crossed, err, first / 3))
        return false;
    for (int32_t edge = sk_edge_next(first);;) {
        if (net->walls[edge] != SK_OPEN_EDGE)
            return fail_at(err, "two walls cross", start, goal);
        int32_t entry = net->edges[edge].across;
        int32_t right = sk_edge_next(entry);
        int32_t left = sk_edge_previous(entry);
        *reached = net->edges[left].from;
        int apex_side = sk_orient(start, goal, net->points[*reached]);
        if (!SK_PUSH(&work->crossed, err, entry / 3) ||
            (apex_side <= 0 && !add_side(net, &work->right, right, err)) ||
            (apex_side >= 0 && !add_side(net, &work->left, left, err)))
            return false;
        if (apex_side == 0)
            return true;
        edge = apex_side < 0 ? left : right;
    }
}

static bool cut_through(builder *work, int32_t first, sk_point goal, int32_t *reached,
                        sk_error *err) {
    sk_delaunay *net = work->net;
    int32_t start = net->edges[first].from;
    if (!list_crossed(work, first, goal, reached, err))
        return false;
    side *left = work->left.items;
    for (size_t i = 0, j = work->left.count - 1; i < j; i++, j--) {
        side swapped = left[i];
        left[i] = left[j];
        left[j] = swapped;
    }
    if (!fill_cavity(work, &work->right, *reached, err) ||
        !fill_cavity(work, &work->left, start, err))
        return false;
    for (size_t i = 0; i < work->crossed.count; i++) {
        net->edges[3 * work->crossed.items[i]].from = SK_NONE;
        if (!SK_PUSH(&work->unused, err, work->crossed.items[i]))
            return false;
    }
    sk_delaunay_link(net, left[0].edge, work->right.items[0].edge);
    return mark_wall(net, left[0].edge, err) && mend_suspects(net, err);
}

/* Adds the wall from *at toward vertex `goal`, as far as the next vertex, and moves *at there. */
static bool add_piece(builder *work, int32_t *at, int32_t goal, sk_error *err) {
    sk_delaunay *net = work->net;
    const sk_edge *edges = net->edges;
    int32_t edge = net->leaving[*at];
    do { /* most walls are edges already */
        if (edges[sk_edge_next(edge)].from == goal) {
            *at = goal;
            return mark_wall(net, edge, err);
        }
        edge = edges[sk_edge_previous(edge)].across;
    } while (edge != net->leaving[*at]);
    sk_point start = net->points[*at];
    sk_point end = net->points[goal];
    for (;; edge = edges[sk_edge_previous(edge)].across) {
        int32_t right = edges[sk_edge_next(edge)].from;
        int right_side = sk_orient(start, end, net->points[right]);
        if (right_side > 0 ||
            sk_orient(start, end, net->points[edges[sk_edge_previous(edge)].from]) <= 0)
            continue;
        if (right_side < 0)
            return cut_through(work, edge, end, at, err);
        *at = right;
        return mark_wall(net, edge, err);
    }
}

bool sk_delaunay_add_walls(sk_delaunay *net, const sk_shape *shape, sk_error *err) {
    builder work = {.net = net};
    bool ok = true;
    for (size_t i = 0; ok && i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        const int32_t *vertices = net->vertex_of + ring.first;
        int32_t at = vertices[0];
        for (int32_t j = 1; j <= ring.count; j++) {
            int32_t goal = vertices[j < ring.count ? j : 0];
            while (ok && at != goal)
                ok = add_piece(&work, &at, goal, err);
        }
    }
    SK_VEC_FREE(&work.right);
    SK_VEC_FREE(&work.left);
    SK_VEC_FREE(&work.crossed);
    SK_VEC_FREE(&work.unused);
    return ok;
}
