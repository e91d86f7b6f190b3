#include "import/vertex_tree.h"

#include "base/random.h"

enum { LEAF_SIZE = 8 };

typedef struct {
    sk_point a, b, normal;
    sk_box box;
    double reach;
} query;

static bool splits_x(sk_box box) {
    return box.max.x - box.min.x >= box.max.y - box.min.y;
}

static double coordinate(sk_point point, bool x) {
    return x ? point.x : point.y;
}

/* Hoare's selection: puts the item of rank `middle` in its place. */
static void select_middle(sk_vertex_tree_item *items, int32_t low, int32_t high, int32_t middle,
                          bool x, sk_random *random) {
    while (low < high) {
        double pivot = coordinate(items[low + sk_random_below(random, high - low + 1)].at, x);
        int32_t i = low;
        int32_t j = high;
        while (i <= j) {
            while (coordinate(items[i].at, x) < pivot)
                i++;
            while (coordinate(items[j].at, x) > pivot)
                j--;
            if (i <= j) {
                sk_vertex_tree_item swapped = items[i];
                items[i++] = items[j];
                items[j--] = swapped;
            }
        }
        high = middle < i ? j : high;
        low = middle > j ? i : low;
    }
}

static void cut_box(sk_box box, sk_point at, sk_box *lower, sk_box *upper) {
    *lower = *upper = box;
    if (splits_x(box))
        lower->max.x = upper->min.x = at.x;
    else
        lower->max.y = upper->min.y = at.y;
}

static void arrange(sk_vertex_tree_item *items, int32_t count, sk_box box, sk_random *random) {
    if (count <= LEAF_SIZE)
        return;
    int32_t middle = count / 2;
    select_middle(items, 0, count - 1, middle, splits_x(box), random);
    sk_box lower, upper;
    cut_box(box, items[middle].at, &lower, &upper);
    arrange(items, middle, lower, random);
    arrange(items + middle + 1, count - middle - 1, upper, random);
}

bool sk_vertex_tree_build(sk_vertex_tree *tree, const sk_shape *shape, sk_error *err) {
    *tree =
        (sk_vertex_tree){.count = (int32_t)shape->points.count, .bounds = sk_shape_bounds(shape)};
    if (!SK_NEW(tree->items, tree->count, err))
        return false;
    for (int32_t i = 0; i < tree->count; i++)
        tree->items[i] = (sk_vertex_tree_item){shape->points.items[i], i};
    sk_random random = sk_random_make(0, 0, "pivots");
    arrange(tree->items, tree->count, tree->bounds, &random);
    return true;
}

void sk_vertex_tree_free(sk_vertex_tree *tree) {
    free(tree->items);
    SK_VEC_FREE(&tree->found);
    *tree = (sk_vertex_tree){0};
}

static bool may_reach(const query *near, sk_box box) {
    if (box.min.x > near->box.max.x || box.max.x < near->box.min.x || box.min.y > near->box.max.y ||
        box.max.y < near->box.min.y)
        return false;
    sk_point half = sk_scale(sk_sub(box.max, box.min), 0.5);
    double aside = sk_dot(sk_sub(sk_add(box.min, half), near->a), near->normal);
    return fabs(aside) <=
           half.x * fabs(near->normal.x) + half.y * fabs(near->normal.y) + 2 * near->reach;
}

static bool consider(sk_vertex_tree *tree, const query *near, sk_vertex_tree_item item,
                     sk_error *err) {
    if (!sk_box_holds(near->box, item.at) ||
        sk_distance(item.at, sk_segment_nearest(near->a, near->b, item.at)) > near->reach)
        return true;
    return SK_PUSH(&tree->found, err, item.vertex);
}

static bool search(sk_vertex_tree *tree, const query *near, const sk_vertex_tree_item *items,
                   int32_t count, sk_box box, sk_error *err) {
    if (!may_reach(near, box))
        return true;
    if (count <= LEAF_SIZE) {
        for (int32_t i = 0; i < count; i++)
            if (!consider(tree, near, items[i], err))
                return false;
        return true;
    }
    int32_t middle = count / 2;
    sk_box lower, upper;
    cut_box(box, items[middle].at, &lower, &upper);
    return consider(tree, near, items[middle], err) &&
           search(tree, near, items, middle, lower, err) &&
           search(tree, near, items + middle + 1, count - middle - 1, upper, err);
}

bool sk_vertex_tree_find(sk_vertex_tree *tree, sk_point a, sk_point b, double reach,
                         sk_error *err) {
    sk_box box = sk_box_with((sk_box){a, a}, b);
    sk_point margin = {reach, reach};
    query near = {a,
                  b,
                  sk_unit(sk_perpendicular(sk_sub(b, a))),
                  {sk_sub(box.min, margin), sk_add(box.max, margin)},
                  reach};
    tree->found.count = 0;
    return search(tree, &near, tree->items, tree->count, tree->bounds, err);
}
