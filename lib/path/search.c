/* A* over taut moves. It explores every path that is shortest to within rounding, and among equal
 * lengths prefers the lower node, so the result does not depend on the estimates that guide it. */
#include "path/graph.h"

#include <string.h>

static const double rounding_margin = 1 + 1e-11;

/* What guides a search to its goal. A flood has none. */
typedef struct {
    sk_point at;
    bool has_bearings;
    sk_bearings bearings;
} guide;

static double estimate_rest(const sk_paths *paths, const guide *goal, int32_t bend) {
    if (!goal)
        return 0;
    double straight = sk_distance(paths->points[bend], goal->at);
    if (!goal->has_bearings)
        return straight;
    float gaps[4] = {0};
    for (int i = 0; i < SK_LANDMARKS; i += 4) {
        for (int lane = 0; lane < 4; lane++) {
            float gap = fabsf(paths->bearings[bend].to[i + lane] - goal->bearings.to[i + lane]);
            gaps[lane] = SK_MAX(gaps[lane], gap);
        }
    }
    gaps[0] = SK_MAX(gaps[0], gaps[2]);
    gaps[1] = SK_MAX(gaps[1], gaps[3]);
    double bound = SK_MAX(gaps[0], gaps[1]) - paths->bearing_error;
    return SK_MAX(straight, bound);
}

static inline bool reach(sk_finder *finder, const guide *goal, int32_t node, int32_t parent,
                         double length, sk_error *err) {
    sk_node_label *label = &finder->labels[node];
    if (label->search != finder->search) {
        label->search = finder->search;
        label->estimate = estimate_rest(finder->paths, goal, node / 2);
    } else if (length > label->length || (length == label->length && parent >= label->parent)) {
        return true;
    }
    label->length = length;
    label->parent = parent;
    return sk_heap_push(&finder->open, length + label->estimate, node, err);
}

/* Only a search for a goal heeds the barrier. */
static bool barred(const sk_finder *finder, const guide *goal, sk_point from, int32_t node) {
    return goal && sk_barrier_stops(&finder->barrier, from, finder->paths->points[node / 2]);
}

static bool start_search(sk_finder *finder, const guide *goal, sk_point start,
                         const sk_link_list *links, sk_error *err) {
    if (++finder->search == 0) {
        memset(finder->labels, 0, 2 * (size_t)finder->paths->bend_count * sizeof *finder->labels);
        finder->search = 1;
    }
    finder->open.count = 0;
    for (size_t i = 0; i < links->count; i++)
        if (!barred(finder, goal, start, links->items[i].node) &&
            !reach(finder, goal, links->items[i].node, SK_NONE, links->items[i].length, err))
            return false;
    return true;
}

static bool expand(sk_finder *finder, const guide *goal, sk_point start, int32_t node,
                   sk_error *err) {
    const sk_point *points = finder->paths->points;
    sk_node_label label = finder->labels[node];
    sk_point before = label.parent == SK_NONE ? start : points[label.parent / 2];
    sk_point here = points[node / 2];
    int slack_turn = node & 1 ? -1 : 1;
    sk_exits exits = sk_finder_exits(finder, node);
    for (int32_t i = 0; i < exits.count; i++) {
        sk_point after = points[exits.nodes[i] / 2];
        if (sk_orient(before, here, after) == slack_turn)
            break;
        if (!barred(finder, goal, here, exits.nodes[i]) &&
            !reach(finder, goal, exits.nodes[i], node, label.length + sk_distance(here, after),
                   err))
            return false;
    }
    return true;
}

/* Runs the search, and sets *last to the node from which the goal is best reached, if any. */
static bool run_search(sk_finder *finder, const guide *goal, sk_point start, int32_t *last,
                       sk_error *err) {
    double best = INFINITY;
    *last = SK_NONE;
    while (finder->open.count > 0) {
        sk_heap_item item = sk_heap_pop(&finder->open);
        const sk_node_label *label = &finder->labels[item.id];
        if (item.key > best * rounding_margin)
            break;
        if (item.key != label->length + label->estimate)
            continue;
        double total = label->length + finder->to_goal[item.id];
        if (finder->to_goal[item.id] > 0 && (total < best || (total == best && item.id < *last))) {
            best = total;
            *last = item.id;
        }
        if (!expand(finder, goal, start, item.id, err))
            return false;
    }
    return true;
}

bool sk_finder_flood(sk_finder *finder, sk_point from, const sk_link_list *links, sk_error *err) {
    int32_t none;
    return start_search(finder, NULL, from, links, err) &&
           run_search(finder, NULL, from, &none, err);
}

bool sk_finder_search(sk_finder *finder, sk_place from, sk_place to, sk_error *err) {
    const sk_paths *paths = finder->paths;
    if (!sk_finder_set_end(finder, &finder->start, from, err))
        return false;
    sk_link_list *arrivals = &finder->goals[0].links;
    sk_glance_from_place(&finder->glance, to);
    if (!sk_finder_link(finder, to.at, arrivals, err))
        return false;
    /* The sides of a point of contact are at different distances from a landmark. */
    guide goal = {to.at, paths->bearings && !sk_place_is_contact(paths->mesh, to), {{0}}};
    if (goal.has_bearings)
        goal.bearings = sk_finder_bearings(finder, to.at, paths->bearings);
    for (size_t i = 0; i < arrivals->count; i++)
        if (!barred(finder, &goal, to.at, arrivals->items[i].node))
            finder->to_goal[arrivals->items[i].node ^ 1] = arrivals->items[i].length;
    int32_t node = SK_NONE;
    bool ok = start_search(finder, &goal, from.at, &finder->start.links, err) &&
              run_search(finder, &goal, from.at, &node, err);
    for (size_t i = 0; i < arrivals->count; i++)
        finder->to_goal[arrivals->items[i].node ^ 1] = 0;
    for (; ok && node != SK_NONE; node = finder->labels[node].parent)
        ok = SK_PUSH(&finder->trail, err, node / 2);
    return ok;
}
