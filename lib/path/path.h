/* Exact Euclidean shortest paths in a mesh's free space. Lengths are in map units, and INFINITY
 * where there is no path or a place is not free. No result depends on earlier queries, on the
 * number of threads or on sk_paths_prepare. */
#ifndef SK_PATH_PATH_H
#define SK_PATH_PATH_H

#include "geom/door.h"

/* The graph of corners that paths bend round. It borrows the mesh, and threads share it. */
typedef struct sk_paths sk_paths;

sk_paths *sk_paths_build(const sk_mesh *mesh, sk_error *err);
void sk_paths_free(sk_paths *paths);

/* Prepares as much as about this many queries will repay. Call it before making finders. */
bool sk_paths_prepare(sk_paths *paths, double queries, int threads, sk_error *err);

/* One thread's working memory. */
typedef struct sk_finder sk_finder;

sk_finder *sk_finder_new(const sk_paths *paths, sk_error *err);
void sk_finder_free(sk_finder *finder);

/* Until the next call, sk_path_find and sk_path_length cross none of these shut doors. */
void sk_finder_bar(sk_finder *finder, sk_barrier barrier);

/* Start it zeroed, reuse it, and free it with SK_VEC_FREE(&path.waypoints). */
typedef struct {
    SK_VEC(sk_place) waypoints; /* the start, each corner bent round, the end; none if no path */
    double length;
} sk_path;

/* These fail only when memory runs out. */
bool sk_path_find(sk_finder *finder, sk_place from, sk_place to, sk_path *path, sk_error *err);
bool sk_path_length(sk_finder *finder, sk_place from, sk_place to, double *length, sk_error *err);

/* Whether some path gets past a barrier. The finder must have none of its own. */
bool sk_path_exists(sk_finder *finder, sk_barrier barrier, sk_place from, sk_place to, bool *exists,
                    sk_error *err);

/* A fixed set of places (segment midpoints, say), prepared for distances from anywhere to all of
 * them: by a table of bounded size on a small map, and by one search on a large one. It borrows
 * the paths, and threads share it. */
typedef struct sk_targets sk_targets;

sk_targets *sk_targets_build(const sk_paths *paths, const sk_place *places, size_t count,
                             int threads, sk_error *err);
void sk_targets_free(sk_targets *targets);

/* Fills one distance for each target. They agree with sk_path_length to within rounding. */
bool sk_targets_distances(const sk_targets *targets, sk_finder *finder, sk_place from,
                          double *distances, sk_error *err);

/* One target's distance: much the cheaper way to a few of them, from one place after another. */
bool sk_targets_distance(const sk_targets *targets, sk_finder *finder, sk_place from, size_t index,
                         double *distance, sk_error *err);

#endif
