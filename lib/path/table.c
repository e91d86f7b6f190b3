/* All paths between the bends of a small map. */
#include "path/graph.h"

static bool fill_row(void *context, sk_finder *finder, int32_t bend, sk_error *err) {
    sk_paths *paths = context;
    int32_t nodes = 2 * paths->bend_count;
    sk_link_list *links = &finder->start.links;
    sk_glance_from_corner(&finder->glance, paths->corner_of[bend]);
    if (!sk_finder_link(finder, paths->points[bend], links, err) ||
        !sk_finder_flood(finder, paths->points[bend], links, err))
        return false;
    for (int32_t node = 0; node < nodes; node++) {
        paths->table_lengths[bend * nodes + node] =
            node / 2 == bend ? 0 : sk_finder_length(finder, node);
        paths->table_parents[bend * nodes + node] = (int16_t)finder->labels[node].parent;
    }
    return true;
}

bool sk_paths_add_table(sk_paths *paths, sk_error *err) {
    SK_ARENA_NEW(&paths->arena, paths->table_lengths, 2 * paths->bend_count * paths->bend_count);
    SK_ARENA_NEW(&paths->arena, paths->table_parents, 2 * paths->bend_count * paths->bend_count);
    return sk_arena_ok(&paths->arena, err) &&
           sk_finders_run(paths, 1, paths->bend_count, fill_row, paths, err);
}

bool sk_finder_look_up(sk_finder *finder, sk_place from, sk_place to, sk_error *err) {
    const sk_paths *paths = finder->paths;
    sk_end *goal =
        &finder->goals[sk_hash_number(sk_hash_number(0, to.at.x), to.at.y) % SK_GOALS_KEPT];
    if (!sk_finder_set_end(finder, &finder->start, from, err) ||
        !sk_finder_set_end(finder, goal, to, err))
        return false;
    int32_t nodes = 2 * paths->bend_count;
    double best = INFINITY;
    int32_t best_cell = SK_NONE;
    for (size_t i = 0; i < finder->start.links.count; i++) {
        sk_link first = finder->start.links.items[i];
        for (size_t j = 0; j < goal->links.count; j++) {
            sk_link last = goal->links.items[j];
            int32_t cell = first.node / 2 * nodes + (last.node ^ 1);
            double length = first.length + paths->table_lengths[cell] + last.length;
            if (length <= best && (length < best || cell < best_cell)) {
                best = length;
                best_cell = cell;
            }
        }
    }
    if (best_cell == SK_NONE)
        return true;
    int32_t first_bend = best_cell / nodes;
    for (int32_t node = best_cell % nodes; node != SK_NONE && node / 2 != first_bend;
         node = paths->table_parents[first_bend * nodes + node])
        if (!SK_PUSH(&finder->trail, err, node / 2))
            return false;
    return SK_PUSH(&finder->trail, err, first_bend);
}
