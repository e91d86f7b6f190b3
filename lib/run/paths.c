/* The tables of shortest paths. */
#include "path/path.h"
#include "run/queries.h"
#include "run/stages.h"

typedef struct {
    sk_finder *finder;
    sk_path path;
    SK_VEC(sk_point) line;
} worker_state;

typedef struct {
    sk_places pairs;
    sk_mesh *mesh;
    sk_paths *paths;
    worker_state *workers;
} router;

static bool answer_pair(void *context, size_t index, int worker, sk_answer *answer, sk_error *err) {
    const router *work = context;
    worker_state *own = &work->workers[worker];
    sk_place from = sk_mesh_locate(work->mesh, work->pairs.points[2 * index]);
    sk_place to = sk_mesh_locate(work->mesh, work->pairs.points[2 * index + 1]);
    sk_answer_check_ends(answer, from.triangle != SK_NONE, to.triangle != SK_NONE);
    if (answer->problem)
        return true;
    if (!own->finder)
        own->finder = sk_finder_new(work->paths, err);
    if (!own->finder || !sk_path_find(own->finder, from, to, &own->path, err) ||
        !SK_RESERVE(&own->line, own->path.waypoints.count, err))
        return false;
    if (own->path.length == INFINITY)
        answer->problem = "the points are in separate regions";
    else
        answer->values[0] = own->path.length;
    for (; answer->line_count < own->path.waypoints.count; answer->line_count++)
        own->line.items[answer->line_count] = own->path.waypoints.items[answer->line_count].at;
    answer->line = own->line.items;
    return true;
}

static bool route(sk_map *map, const sk_findpath_params *chosen, router *work, sk_error *err) {
    work->mesh = sk_map_read_mesh(map, "walk", err);
    if (!work->mesh || !sk_map_read_pairs(map, chosen->from, chosen->to, &work->pairs, err))
        return false;
    work->paths = sk_paths_build(work->mesh, err);
    if (!work->paths ||
        !sk_paths_prepare(work->paths, (double)work->pairs.count, map->threads, err))
        return false;
    sk_query_batch batch = {.queries = &work->pairs,
                            .noun = "pair",
                            .value_count = 1,
                            .answer = answer_pair,
                            .context = work};
    batch.answers = sk_map_write(map, "paths", "pair length problem", err);
    sk_writer *lines = batch.answers ? sk_map_write(map, "waypoints", "pair seq x y", err) : NULL;
    batch.lines = chosen->waypoints ? lines : NULL;
    return lines && sk_map_answer(map, &batch, err);
}

bool sk_map_findpath(sk_map *map, sk_findpath_params params, sk_error *err) {
    router work = {0};
    if (!SK_NEW(work.workers, map->threads, err))
        return false;
    bool ok = route(map, &params, &work, err);
    for (int i = 0; i < map->threads; i++) {
        sk_finder_free(work.workers[i].finder);
        SK_VEC_FREE(&work.workers[i].path.waypoints);
        SK_VEC_FREE(&work.workers[i].line);
    }
    free(work.workers);
    sk_paths_free(work.paths);
    sk_mesh_free(work.mesh);
    sk_places_free(&work.pairs);
    return ok;
}
