#include "path/graph.h"

#include <pthread.h>
#include <string.h>

enum {
    /* Up to this many bends, all paths are worked out at once: 5 MB at most. */
    TABLE_BENDS = 512,
    /* Longer lists are worked out each time, so that memory stays linear on open maps. */
    EXITS_STORED = 512,
    /* The numbers of queries that repay each preparation. Both costs grow with the map. */
    QUERIES_FOR_EXITS = 12,
    QUERIES_FOR_LANDMARKS = 1500,
};

static bool list_bends(sk_paths *paths, sk_error *err) {
    const sk_mesh *mesh = paths->mesh;
    for (int32_t corner = 0; corner < mesh->corner_count; corner++)
        paths->bend_count += mesh->corners[corner].bend != SK_CONVEX;
    SK_ARENA_NEW(&paths->arena, paths->bend_of, mesh->corner_count);
    SK_ARENA_NEW(&paths->arena, paths->corner_of, paths->bend_count);
    SK_ARENA_NEW(&paths->arena, paths->points, paths->bend_count);
    SK_ARENA_NEW(&paths->arena, paths->exits, 2 * paths->bend_count);
    if (!sk_arena_ok(&paths->arena, err))
        return false;
    for (int32_t corner = 0, bend = 0; corner < mesh->corner_count; corner++) {
        paths->bend_of[corner] = SK_NONE;
        if (mesh->corners[corner].bend == SK_CONVEX)
            continue;
        paths->corner_of[bend] = corner;
        paths->points[bend] = mesh->points[corner];
        paths->bend_of[corner] = bend++;
    }
    return true;
}

sk_paths *sk_paths_build(const sk_mesh *mesh, sk_error *err) {
    sk_paths *paths;
    if (!SK_NEW(paths, 1, err))
        return NULL;
    paths->mesh = mesh;
    paths->sight = sk_sight_build(mesh, err);
    if (paths->sight && list_bends(paths, err) &&
        (paths->bend_count > TABLE_BENDS ||
         (sk_paths_store_exits(paths, 1, err) && sk_paths_add_table(paths, err))))
        return paths;
    sk_paths_free(paths);
    return NULL;
}

void sk_paths_free(sk_paths *paths) {
    if (!paths)
        return;
    sk_sight_free(paths->sight);
    sk_arena_free(&paths->arena);
    free(paths);
}

bool sk_paths_prepare(sk_paths *paths, double queries, int threads, sk_error *err) {
    if (queries >= QUERIES_FOR_EXITS && !sk_paths_store_exits(paths, threads, err))
        return false;
    return queries < QUERIES_FOR_LANDMARKS || paths->table_lengths || paths->bearings ||
           sk_paths_add_landmarks(paths, threads, err);
}

/* Picks a node's exits from the finder's glance, taken from its corner. */
static sk_exits pick_exits(sk_finder *finder, int32_t node) {
    const sk_paths *paths = finder->paths;
    const sk_glance *glance = &finder->glance;
    int32_t count = 0;
    for (int32_t i = 0; i < glance->count; i++) {
        int32_t corner = glance->corners[node & 1 ? glance->count - 1 - i : i];
        if (paths->bend_of[corner] == SK_NONE ||
            sk_node_reached(paths, paths->mesh->points[corner], paths->corner_of[node / 2]) !=
                (node ^ 1))
            continue;
        int32_t exit = sk_node_reached(paths, paths->points[node / 2], corner);
        if (exit != SK_NONE)
            finder->scratch_exits[count++] = exit;
    }
    return (sk_exits){finder->scratch_exits, count};
}

sk_exits sk_finder_look_for_exits(sk_finder *finder, int32_t node) {
    sk_glance_from_corner(&finder->glance, finder->paths->corner_of[node / 2]);
    return pick_exits(finder, node);
}

typedef struct {
    sk_paths *paths;
    pthread_mutex_t arena_lock;
} storer;

static bool store_bend(void *context, sk_finder *finder, int32_t bend, sk_error *err) {
    storer *store = context;
    sk_glance_from_corner(&finder->glance, store->paths->corner_of[bend]);
    for (int32_t node = 2 * bend; node < 2 * bend + 2; node++) {
        sk_exits exits = pick_exits(finder, node);
        if (exits.count > EXITS_STORED)
            continue;
        int32_t *copy;
        pthread_mutex_lock(&store->arena_lock);
        SK_ARENA_NEW(&store->paths->arena, copy, exits.count);
        pthread_mutex_unlock(&store->arena_lock);
        if (!copy)
            return sk_fail_memory(err);
        exits.nodes = memcpy(copy, exits.nodes, (size_t)exits.count * sizeof *copy);
        store->paths->exits[node] = exits;
    }
    return true;
}

bool sk_paths_store_exits(sk_paths *paths, int threads, sk_error *err) {
    storer store = {paths, PTHREAD_MUTEX_INITIALIZER};
    if (!paths->exits_stored)
        paths->exits_stored =
            sk_finders_run(paths, threads, paths->bend_count, store_bend, &store, err);
    return paths->exits_stored;
}
