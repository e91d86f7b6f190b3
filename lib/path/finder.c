/* A finder's memory, and a path from its two ends and the trail of bends between them. */
#include "path/graph.h"

#include "base/threads.h"

sk_finder *sk_finder_new(const sk_paths *paths, sk_error *err) {
    sk_finder *finder;
    if (!SK_NEW(finder, 1, err))
        return NULL;
    finder->paths = paths;
    SK_ARENA_NEW(&finder->arena, finder->scratch_exits, paths->bend_count);
    SK_ARENA_NEW(&finder->arena, finder->labels, 2 * paths->bend_count);
    SK_ARENA_NEW(&finder->arena, finder->to_goal, 2 * paths->bend_count);
    SK_ARENA_NEW(&finder->arena, finder->marks, paths->mesh->triangle_count);
    if (sk_arena_ok(&finder->arena, err) && sk_glance_init(&finder->glance, paths->sight, err))
        return finder;
    sk_finder_free(finder);
    return NULL;
}

void sk_finder_free(sk_finder *finder) {
    if (!finder)
        return;
    SK_VEC_FREE(&finder->start.links);
    for (int i = 0; i < SK_GOALS_KEPT; i++)
        SK_VEC_FREE(&finder->goals[i].links);
    SK_VEC_FREE(&finder->open);
    SK_VEC_FREE(&finder->trail);
    SK_VEC_FREE(&finder->path.waypoints);
    sk_glance_free(&finder->glance);
    sk_arena_free(&finder->arena);
    free(finder);
}

typedef struct {
    const sk_paths *paths;
    sk_finder **finders;
    sk_finder_job *job;
    void *context;
} crew;

static bool run_item(void *context, size_t item, int worker, sk_error *err) {
    crew *work = context;
    if (!work->finders[worker])
        work->finders[worker] = sk_finder_new(work->paths, err);
    return work->finders[worker] &&
           work->job(work->context, work->finders[worker], (int32_t)item, err);
}

bool sk_finders_run(const sk_paths *paths, int threads, int32_t count, sk_finder_job *job,
                    void *context, sk_error *err) {
    crew work = {paths, NULL, job, context};
    threads = SK_MAX(threads, 1);
    if (!SK_NEW(work.finders, threads, err))
        return false;
    bool ok = sk_threads_run(threads, (size_t)count, run_item, &work, err);
    for (int i = 0; i < threads; i++)
        sk_finder_free(work.finders[i]);
    free(work.finders);
    return ok;
}

bool sk_finder_link(const sk_finder *finder, sk_point at, sk_link_list *links, sk_error *err) {
    const sk_paths *paths = finder->paths;
    links->count = 0;
    for (int32_t i = 0; i < finder->glance.count; i++) {
        int32_t node = sk_node_reached(paths, at, finder->glance.corners[i]);
        if (node != SK_NONE &&
            !SK_PUSH(links, err, (sk_link){sk_distance(at, paths->points[node / 2]), node}))
            return false;
    }
    return true;
}

bool sk_finder_set_end(sk_finder *finder, sk_end *end, sk_place place, sk_error *err) {
    if (end->known && sk_same(end->at, place.at))
        return true;
    sk_glance_from_place(&finder->glance, place);
    end->at = place.at;
    end->known = sk_finder_link(finder, place.at, &end->links, err);
    return end->known;
}

/* Whether a path could join them. A point of contact may touch several regions. */
static bool may_connect(const sk_mesh *mesh, sk_place from, sk_place to) {
    return mesh->regions[from.triangle] == mesh->regions[to.triangle] ||
           sk_place_is_contact(mesh, from) || sk_place_is_contact(mesh, to);
}

static bool follow_trail(const sk_finder *finder, sk_place from, sk_place to, sk_path *path,
                         sk_error *err) {
    const sk_paths *paths = finder->paths;
    const int32_t *trail = finder->trail.items;
    if (!SK_RESERVE(&path->waypoints, finder->trail.count + 2, err))
        return false;
    sk_place *last = path->waypoints.items;
    *last = from;
    path->length = 0;
    for (size_t i = finder->trail.count; i-- > 0;) {
        sk_point bend = paths->points[trail[i]];
        if (sk_orient(last->at, bend, i > 0 ? paths->points[trail[i - 1]] : to.at) == 0)
            continue;
        path->length += sk_distance(last->at, bend);
        *++last = sk_mesh_corner(paths->mesh, paths->corner_of[trail[i]]);
    }
    path->length += sk_distance(last->at, to.at);
    *++last = to;
    path->waypoints.count = (size_t)(last - path->waypoints.items) + 1;
    return true;
}

void sk_finder_bar(sk_finder *finder, sk_barrier barrier) {
    while (barrier.count && !barrier.shut[barrier.count - 1]) /* with none, the table serves */
        barrier.count--;
    finder->barrier = barrier;
}

bool sk_path_find(sk_finder *finder, sk_place from, sk_place to, sk_path *path, sk_error *err) {
    const sk_paths *paths = finder->paths;
    path->waypoints.count = 0;
    path->length = INFINITY;
    finder->trail.count = 0;
    if (from.triangle == SK_NONE || to.triangle == SK_NONE || !may_connect(paths->mesh, from, to))
        return true;
    /* A door runs from wall to wall, so shutting it adds no corner that a path could bend round. */
    if ((from.triangle != to.triangle && !sk_mesh_clear(paths->mesh, from, to.at)) ||
        sk_barrier_stops(&finder->barrier, from.at, to.at)) {
        bool listed = paths->table_lengths && !finder->barrier.count;
        if (!(listed ? sk_finder_look_up : sk_finder_search)(finder, from, to, err))
            return false;
        if (finder->trail.count == 0)
            return true;
    }
    return follow_trail(finder, from, to, path, err);
}

bool sk_path_length(sk_finder *finder, sk_place from, sk_place to, double *length, sk_error *err) {
    bool ok = sk_path_find(finder, from, to, &finder->path, err);
    *length = finder->path.length;
    return ok;
}

/* The shortest path of all is quick to find, and mostly gets through. */
bool sk_path_exists(sk_finder *finder, sk_barrier barrier, sk_place from, sk_place to, bool *exists,
                    sk_error *err) {
    sk_path *path = &finder->path;
    bool ok = sk_path_find(finder, from, to, path, err), stopped = false;
    for (size_t i = 1; i < path->waypoints.count && !stopped; i++)
        stopped = sk_barrier_stops(&barrier, path->waypoints.items[i - 1].at,
                                   path->waypoints.items[i].at);
    if (ok && stopped) {
        sk_finder_bar(finder, barrier);
        ok = sk_path_find(finder, from, to, path, err);
        sk_finder_bar(finder, (sk_barrier){0});
    }
    *exists = path->length < INFINITY;
    return ok;
}
