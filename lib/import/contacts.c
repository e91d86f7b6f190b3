#include "import/contacts.h"

#include "base/sort.h"
#include "geom/mesh.h"
#include "geom/predicates.h"
#include "import/canonical.h"
#include "import/rings.h"
#include "import/vertex_tree.h"

typedef SK_VEC(sk_point) point_list;

static int compare_distances(const void *a, const void *b, void *context) {
    sk_point from = *(const sk_point *)context;
    return SK_COMPARE(sk_distance_squared(from, *(const sk_point *)a),
                      sk_distance_squared(from, *(const sk_point *)b));
}

/* Adds the wall's start, then the vertices among those found that lie on it, in order. */
static bool node_wall(const sk_shape *shape, const sk_vertex_tree *tree, sk_point a, sk_point b,
                      point_list *ring, bool *exact, sk_error *err) {
    if (!SK_PUSH(ring, err, a))
        return false;
    size_t first = ring->count;
    for (size_t i = 0; i < tree->found.count; i++) {
        sk_point point = shape->points.items[tree->found.items[i]];
        if (sk_same(point, a) || sk_same(point, b))
            continue;
        if (!sk_on_segment(a, b, point))
            *exact = false;
        else if (!SK_PUSH(ring, err, point))
            return false;
    }
    return ring->count - first < 2 ||
           sk_sort(ring->items + first, ring->count - first, sizeof a, compare_distances, &a, err);
}

bool sk_contacts_node(const sk_shape *shape, sk_shape *noded, bool *exact, sk_error *err) {
    sk_vertex_tree tree;
    point_list ring = {0};
    bool ok = sk_vertex_tree_build(&tree, shape, err);
    double reach = sk_snap_distance(tree.bounds) / 10;
    *exact = true;
    for (size_t i = 0; ok && i < shape->rings.count; i++) {
        const sk_point *points = sk_ring_points(shape, i);
        int32_t count = shape->rings.items[i].count;
        ring.count = 0;
        for (int32_t j = 0; ok && j < count; j++) {
            sk_point end = points[(j + 1) % count];
            ok = sk_vertex_tree_find(&tree, points[j], end, reach, err) &&
                 node_wall(shape, &tree, points[j], end, &ring, exact, err);
        }
        ok =
            ok && sk_shape_add_ring(noded, ring.items, ring.count, shape->rings.items[i].hole, err);
    }
    SK_VEC_FREE(&ring);
    sk_vertex_tree_free(&tree);
    return ok;
}

static bool touches_itself(const sk_mesh *mesh, sk_ring ring) {
    for (int32_t corner = ring.first; corner < ring.first + ring.count; corner++)
        for (int32_t twin = mesh->corners[corner].twin; twin != corner;
             twin = mesh->corners[twin].twin)
            if (twin >= ring.first && twin < ring.first + ring.count)
                return true;
    return false;
}

/* A mesh can be built only if no rings cross, overlap or lie where they should not. */
bool sk_contacts_prove_valid(const sk_shape *shape) {
    enum { FEW_HOLES = 16 };
    if (shape->rings.count <= (size_t)shape->regions + FEW_HOLES)
        return false;
    sk_error ignored;
    sk_mesh *mesh = sk_mesh_build(shape, &ignored);
    bool valid = mesh && mesh->region_count == shape->regions &&
                 (size_t)mesh->corner_count == shape->points.count;
    for (size_t i = 0; valid && i < shape->rings.count; i++)
        valid = !touches_itself(mesh, shape->rings.items[i]);
    sk_mesh_free(mesh);
    return valid;
}

/* Steps of a doubling length, since the shortest are lost in the point's own rounding. */
static sk_point move_to_left(sk_point a, sk_point b, sk_point point, double reach) {
    sk_point inward = sk_unit(sk_perpendicular(sk_sub(b, a)));
    sk_point moved = point;
    for (int halvings = 16; halvings >= -1 && sk_orient(a, b, moved) < 0; halvings--)
        moved = sk_step(point, inward, ldexp(reach, -halvings));
    return moved;
}

bool sk_contacts_tuck(sk_shape *inner, const sk_shape *outer, sk_error *err) {
    sk_vertex_tree tree;
    bool ok = sk_vertex_tree_build(&tree, inner, err);
    double reach = 4 * sk_snap_distance(sk_shape_bounds(outer));
    for (size_t i = 0; ok && i < outer->rings.count; i++) {
        const sk_point *points = sk_ring_points(outer, i);
        int32_t count = outer->rings.items[i].count;
        for (int32_t j = 0; ok && j < count; j++) {
            sk_point a = points[j];
            sk_point b = points[(j + 1) % count];
            ok = sk_vertex_tree_find(&tree, a, b, reach, err);
            for (size_t k = 0; ok && k < tree.found.count; k++) {
                sk_point *point = &inner->points.items[tree.found.items[k]];
                if (sk_distance(*point, a) <= reach)
                    *point = a;
                else if (sk_distance(*point, b) > reach)
                    *point = move_to_left(a, b, *point, reach);
            }
        }
    }
    sk_vertex_tree_free(&tree);
    return ok;
}
