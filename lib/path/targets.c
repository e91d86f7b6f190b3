/* Distances from one place to many. */
#include "path/graph.h"

#include <string.h>

enum {
    TABLE_CELLS = 4 << 20, /* 32 MB */
    LINKS_STORED = 512,    /* for one target; more are worked out each time */
};

typedef struct {
    sk_place place;
    bool on_corner; /* then it may be in sight while its own triangle is not */
    bool linked;
    sk_link_list links;
} target;

struct sk_targets {
    const sk_paths *paths;
    size_t count;
    target *items;
    double *table; /* by [bend][target], for a path that leaves from that bend; or NULL */
};

static bool link_target(void *context, sk_finder *finder, int32_t index, sk_error *err) {
    target *own = &((sk_targets *)context)->items[index];
    if (own->place.triangle == SK_NONE) {
        own->linked = true;
        return true;
    }
    own->on_corner = sk_place_corner(finder->paths->mesh, own->place) != SK_NONE;
    const sk_link_list *links = &finder->start.links;
    if (!sk_finder_set_end(finder, &finder->start, own->place, err))
        return false;
    own->linked = links->count <= LINKS_STORED;
    if (!own->linked || links->count == 0)
        return true;
    if (!SK_RESERVE(&own->links, links->count, err))
        return false;
    own->links.count = links->count;
    memcpy(own->links.items, links->items, links->count * sizeof *links->items);
    return true;
}

/* After a flood: the shortest way to each target that goes by some bend. */
static bool read_flood(const sk_targets *targets, sk_finder *finder, double *distances,
                       sk_error *err) {
    for (size_t i = 0; i < targets->count; i++) {
        const target *own = &targets->items[i];
        if (!own->linked && !sk_finder_set_end(finder, &finder->start, own->place, err))
            return false;
        const sk_link_list *links = own->linked ? &own->links : &finder->start.links;
        double least = INFINITY;
        for (size_t j = 0; j < links->count; j++) {
            double length =
                sk_finder_length(finder, links->items[j].node ^ 1) + links->items[j].length;
            least = SK_MIN(least, length);
        }
        distances[i] = least;
    }
    return true;
}

static bool fill_row(void *context, sk_finder *finder, int32_t bend, sk_error *err) {
    sk_targets *targets = context;
    const sk_paths *paths = targets->paths;
    sk_link_list *links = &finder->start.links;
    finder->start.known = false;
    sk_glance_from_corner(&finder->glance, paths->corner_of[bend]);
    if (!sk_finder_link(finder, paths->points[bend], links, err) ||
        !sk_finder_flood(finder, paths->points[bend], links, err))
        return false;
    finder->labels[2 * bend] = finder->labels[2 * bend + 1] =
        (sk_node_label){.search = finder->search};
    return read_flood(targets, finder, targets->table + (size_t)bend * targets->count, err);
}

sk_targets *sk_targets_build(const sk_paths *paths, const sk_place *places, size_t count,
                             int threads, sk_error *err) {
    sk_targets *targets;
    if (!SK_NEW(targets, 1, err) || !SK_NEW(targets->items, count, err)) {
        free(targets);
        return NULL;
    }
    targets->paths = paths;
    targets->count = count;
    for (size_t i = 0; i < count; i++)
        targets->items[i].place = places[i];
    bool ok = sk_finders_run(paths, threads, (int32_t)count, link_target, targets, err);
    size_t bends = (size_t)paths->bend_count;
    if (ok && bends * SK_MAX(count, bends) <= TABLE_CELLS)
        ok = SK_NEW(targets->table, bends * count, err) &&
             sk_finders_run(paths, threads, paths->bend_count, fill_row, targets, err);
    if (ok)
        return targets;
    sk_targets_free(targets);
    return NULL;
}

void sk_targets_free(sk_targets *targets) {
    if (!targets)
        return;
    for (size_t i = 0; i < targets->count; i++)
        SK_VEC_FREE(&targets->items[i].links);
    free(targets->items);
    free(targets->table);
    free(targets);
}

/* Four at a time first, which compilers turn into vector instructions. */
static void shorten(double *restrict distances, const double *restrict row, double lead,
                    size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            distances[i + lane] = SK_MIN(lead + row[i + lane], distances[i + lane]);
    for (; i < count; i++)
        distances[i] = SK_MIN(lead + row[i], distances[i]);
}

static void read_table(const sk_targets *targets, const sk_link_list *links, double *distances) {
    for (size_t i = 0; i < links->count; i++) {
        sk_link link = links->items[i];
        shorten(distances, targets->table + (size_t)(link.node / 2) * targets->count, link.length,
                targets->count);
    }
}

bool sk_targets_distances(const sk_targets *targets, sk_finder *finder, sk_place from,
                          double *distances, sk_error *err) {
    const sk_mesh *mesh = targets->paths->mesh;
    for (size_t i = 0; i < targets->count; i++)
        distances[i] = INFINITY;
    if (from.triangle == SK_NONE)
        return true;
    memset(finder->marks, 0, (size_t)mesh->triangle_count * sizeof *finder->marks);
    sk_glance_marking(&finder->glance, from, finder->marks);
    sk_link_list *links = &finder->start.links;
    finder->start.known = false;
    if (!sk_finder_link(finder, from.at, links, err))
        return false;
    if (targets->table)
        read_table(targets, links, distances);
    else if (!sk_finder_flood(finder, from.at, links, err) ||
             !read_flood(targets, finder, distances, err))
        return false;
    for (size_t i = 0; i < targets->count; i++) {
        sk_place place = targets->items[i].place;
        if (place.triangle == SK_NONE)
            continue;
        const sk_glimpse *glimpse = &finder->marks[place.triangle];
        if ((glimpse->seen || targets->items[i].on_corner) &&
            (sk_glimpse_shows(glimpse, mesh, from.at, place.at) ||
             sk_mesh_clear(mesh, from, place.at)))
            distances[i] = sk_distance(from.at, place.at);
    }
    return true;
}

bool sk_targets_distance(const sk_targets *targets, sk_finder *finder, sk_place from, size_t index,
                         double *distance, sk_error *err) {
    sk_place place = targets->items[index].place;
    if (!targets->table || from.triangle == SK_NONE)
        return sk_path_length(finder, from, place, distance, err);
    if (sk_mesh_clear(targets->paths->mesh, from, place.at)) {
        *distance = sk_distance(from.at, place.at);
        return true;
    }
    if (!sk_finder_set_end(finder, &finder->start, from, err))
        return false;
    *distance = INFINITY;
    for (size_t j = 0; j < finder->start.links.count; j++) {
        sk_link link = finder->start.links.items[j];
        double length =
            link.length + targets->table[(size_t)(link.node / 2) * targets->count + index];
        *distance = SK_MIN(length, *distance);
    }
    return true;
}
