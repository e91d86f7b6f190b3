#include "roadmap/boxtree.h"

enum { LEAF_SIZE = 8, MOST_DEPTH = 96 };

/* Its first child, if it has any, follows it directly. */
typedef struct sk_boxtree_branch {
    sk_box box;
    double reach; /* the greatest below it */
    int32_t first, count;
    int32_t second_child; /* SK_NONE in a leaf */
} branch;

static double item_middle(const sk_boxtree_item *item, bool by_x) {
    sk_point middle = sk_midpoint(item->segment.a, item->segment.b);
    return by_x ? middle.x : middle.y;
}

/* Moves the items in the lower half of the box of their middles to the front, and counts them. */
static int32_t partition(sk_boxtree_item *items, int32_t count) {
    sk_box box = sk_box_empty();
    for (int32_t i = 0; i < count; i++)
        box = sk_box_with(box, sk_midpoint(items[i].segment.a, items[i].segment.b));
    bool by_x = box.max.x - box.min.x > box.max.y - box.min.y;
    double cut = by_x ? (box.min.x + box.max.x) / 2 : (box.min.y + box.max.y) / 2;
    int32_t lower = 0;
    for (int32_t i = 0; i < count; i++) {
        if (item_middle(&items[i], by_x) < cut) {
            sk_boxtree_item item = items[i];
            items[i] = items[lower];
            items[lower++] = item;
        }
    }
    return lower > 0 && lower < count ? lower : count / 2;
}

static bool add_branch(sk_boxtree *tree, int32_t first, int32_t count, int depth, sk_error *err) {
    sk_boxtree_item *items = tree->items.items + first;
    branch made = {sk_box_empty(), 0, first, count, SK_NONE};
    size_t id = tree->branches.count;
    if (!SK_PUSH(&tree->branches, err, made))
        return false;
    if (count <= LEAF_SIZE || depth == MOST_DEPTH) {
        for (int32_t i = 0; i < count; i++) {
            made.box = sk_box_with(sk_box_with(made.box, items[i].segment.a), items[i].segment.b);
            made.reach = SK_MAX(made.reach, items[i].reach);
        }
    } else {
        int32_t lower = partition(items, count);
        if (!add_branch(tree, first, lower, depth + 1, err))
            return false;
        made.second_child = (int32_t)tree->branches.count;
        if (!add_branch(tree, first + lower, count - lower, depth + 1, err))
            return false;
        branch left = tree->branches.items[id + 1];
        branch right = tree->branches.items[made.second_child];
        made.box = sk_box_with(sk_box_with(left.box, right.box.min), right.box.max);
        made.reach = SK_MAX(left.reach, right.reach);
    }
    tree->branches.items[id] = made;
    return true;
}

bool sk_boxtree_build(sk_boxtree *tree, sk_error *err) {
    return tree->items.count == 0 ||
           (add_branch(tree, 0, (int32_t)tree->items.count, 0, err) &&
            SK_RESERVE(&tree->queue, tree->items.count + tree->branches.count, err));
}

bool sk_boxtree_build_edges(sk_boxtree *tree, const sk_axis *axis, sk_error *err) {
    for (size_t i = 0; i < axis->edges.count; i++) {
        const int32_t *ends = axis->edges.items[i].ends;
        sk_segment segment = {sk_axis_point(axis, ends[0]), sk_axis_point(axis, ends[1])};
        if (!SK_PUSH(&tree->items, err, (sk_boxtree_item){segment, 0, (int32_t)i}))
            return false;
    }
    return sk_boxtree_build(tree, err);
}

void sk_boxtree_free(sk_boxtree *tree) {
    SK_VEC_FREE(&tree->items);
    SK_VEC_FREE(&tree->branches);
    SK_VEC_FREE(&tree->queue);
}

/* In the queue, item i is i and branch i is -1 - i. */
static void offer(sk_boxtree *tree, sk_point nearest, double reach, int32_t entry) {
    double distance = sk_distance(tree->from, nearest) - reach;
    if (distance <= tree->limit)
        sk_heap_insert(&tree->queue, distance, entry);
}

static void offer_branch(sk_boxtree *tree, int32_t id) {
    const branch *offered = &tree->branches.items[id];
    sk_point nearest = {sk_clamp(tree->from.x, offered->box.min.x, offered->box.max.x),
                        sk_clamp(tree->from.y, offered->box.min.y, offered->box.max.y)};
    offer(tree, nearest, offered->reach, -1 - id);
}

void sk_boxtree_start(sk_boxtree *tree, sk_point from, double limit) {
    tree->from = from;
    tree->limit = limit;
    tree->queue.count = 0;
    if (tree->branches.count > 0)
        offer_branch(tree, 0);
}

int32_t sk_boxtree_next(sk_boxtree *tree) {
    while (tree->queue.count > 0) {
        int32_t entry = sk_heap_pop(&tree->queue).id;
        if (entry >= 0)
            return tree->items.items[entry].id;
        int32_t id = -1 - entry;
        const branch *opened = &tree->branches.items[id];
        if (opened->second_child != SK_NONE) {
            offer_branch(tree, id + 1);
            offer_branch(tree, opened->second_child);
            continue;
        }
        for (int32_t i = opened->first; i < opened->first + opened->count; i++) {
            const sk_boxtree_item *item = &tree->items.items[i];
            offer(tree, sk_segment_nearest(item->segment.a, item->segment.b, tree->from),
                  item->reach, i);
        }
    }
    return SK_NONE;
}
