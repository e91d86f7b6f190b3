/* Landmarks: far-flung bends whose distances to every bend are kept. No path between two points is
 * shorter than the difference of their distances from a landmark. */
#include "path/graph.h"

sk_bearings sk_finder_bearings(const sk_finder *finder, sk_point at, const sk_bearings *by_bend) {
    const sk_paths *paths = finder->paths;
    sk_bearings found;
    for (int i = 0; i < SK_LANDMARKS; i++)
        found.to[i] = INFINITY;
    for (int32_t seen = 0; seen < finder->glance.count; seen++) {
        int32_t corner = finder->glance.corners[seen];
        int32_t bend = paths->bend_of[corner];
        if (bend == SK_NONE ||
            (!paths->is_landmark[bend] && sk_node_reached(paths, at, corner) == SK_NONE))
            continue;
        float length = (float)sk_distance(at, paths->points[bend]);
        for (int i = 0; i < SK_LANDMARKS; i++) {
            float through = by_bend[bend].to[i] + length;
            found.to[i] = SK_MIN(found.to[i], through);
        }
    }
    return found;
}

typedef struct {
    sk_paths *paths;
    sk_bearings *taut;     /* by bend: lengths of paths that could go on round it */
    sk_bearings *bearings; /* by bend: the true distances */
    double *nearest;       /* by bend: to the nearest landmark so far */
    int32_t *region_bends;
    sk_arena arena;
} survey;

static int32_t region_of(const sk_paths *paths, int32_t bend) {
    return paths->mesh->regions[sk_mesh_corner(paths->mesh, paths->corner_of[bend]).triangle];
}

static int32_t bend_in_richest_region(const survey *work) {
    const sk_paths *paths = work->paths;
    int32_t best = 0;
    for (int32_t bend = 0; bend < paths->bend_count; bend++)
        if (++work->region_bends[region_of(paths, bend)] >
            work->region_bends[region_of(paths, best)])
            best = bend;
    return best;
}

/* Each landmark is the bend farthest from those before it. */
static bool place_landmarks(void *context, sk_finder *finder, int32_t item, sk_error *err) {
    (void)item;
    survey *work = context;
    sk_paths *paths = work->paths;
    for (int32_t bend = 0; bend < paths->bend_count; bend++)
        work->nearest[bend] = INFINITY;
    int32_t next = bend_in_richest_region(work);
    for (int i = 0; i < SK_LANDMARKS; i++) {
        int32_t landmark = next;
        paths->is_landmark[landmark] = true;
        sk_glance_from_corner(&finder->glance, paths->corner_of[landmark]);
        if (!sk_finder_link(finder, paths->points[landmark], &finder->start.links, err) ||
            !sk_finder_flood(finder, paths->points[landmark], &finder->start.links, err))
            return false;
        double farthest = 0;
        for (int32_t bend = 0; bend < paths->bend_count; bend++) {
            double length = bend == landmark ? 0
                                             : fmin(sk_finder_length(finder, 2 * bend),
                                                    sk_finder_length(finder, 2 * bend + 1));
            work->taut[bend].to[i] = (float)length;
            work->nearest[bend] = fmin(work->nearest[bend], length);
            if (length < INFINITY && work->nearest[bend] > farthest) {
                farthest = work->nearest[bend];
                next = bend;
            }
        }
    }
    return true;
}

/* The shortest way to a bend need not graze it, so take one more step from those in its sight. */
static bool complete_bearings(void *context, sk_finder *finder, int32_t bend, sk_error *err) {
    (void)err;
    survey *work = context;
    sk_glance_from_corner(&finder->glance, work->paths->corner_of[bend]);
    sk_bearings found = sk_finder_bearings(finder, work->paths->points[bend], work->taut);
    for (int i = 0; i < SK_LANDMARKS; i++) {
        float length = SK_MIN(found.to[i], work->taut[bend].to[i]);
        work->bearings[bend].to[i] = length < INFINITY ? length : 0; /* 0 in other regions */
    }
    return true;
}

bool sk_paths_add_landmarks(sk_paths *paths, int threads, sk_error *err) {
    survey work = {.paths = paths};
    SK_ARENA_NEW(&paths->arena, paths->is_landmark, paths->bend_count);
    SK_ARENA_NEW(&paths->arena, work.bearings, paths->bend_count);
    SK_ARENA_NEW(&work.arena, work.taut, paths->bend_count);
    SK_ARENA_NEW(&work.arena, work.nearest, paths->bend_count);
    SK_ARENA_NEW(&work.arena, work.region_bends, paths->mesh->region_count);
    bool ok = sk_arena_ok(&paths->arena, err) && sk_arena_ok(&work.arena, err) &&
              sk_finders_run(paths, 1, 1, place_landmarks, &work, err) &&
              sk_finders_run(paths, threads, paths->bend_count, complete_bearings, &work, err);
    if (ok) {
        double longest = 0;
        for (int32_t bend = 0; bend < paths->bend_count; bend++)
            for (int i = 0; i < SK_LANDMARKS; i++)
                longest = fmax(longest, work.bearings[bend].to[i]);
        paths->bearing_error = 0x1p-20 * (longest + 2 * sk_box_size(paths->mesh->bounds));
        paths->bearings = work.bearings;
    }
    sk_arena_free(&work.arena);
    return ok;
}
