/* A map as the engine and the strategies know it: its two layers, and whatever earlier stages or
 * the designer placed on it. Everything is numbered from 0 by its position in its array.
 *
 * Once its scenarios are made a world never changes, and threads share it. */
#ifndef SK_SIM_WORLD_H
#define SK_SIM_WORLD_H

#include "path/path.h"
#include "roadmap/segments.h"
#include "sim/settings.h"

typedef struct {
    sk_point at;
    int contour, seq; /* its contour, and its turn in that */
} sk_post;

/* Coverage point `point` sees spot `spot`. */
typedef struct {
    int point, spot;
} sk_post_view;

typedef struct {
    sk_side side;
    int agent;
    sk_point at;
    double heading; /* NaN for a random one */
} sk_start;

typedef struct {
    int guard;
    sk_point at;
    double wait;
    double heading; /* while waiting; NaN for none */
} sk_patrol_stop;

typedef struct {
    int hider;
    sk_point at;
} sk_hider_goal;

/* What stands on the layers. Any of it may be absent. */
typedef struct {
    sk_segments segments;
    SK_VEC(sk_point) spots;
    SK_VEC(sk_post) coverpoints;
    SK_VEC(sk_post_view) covers; /* by point, then spot */
    SK_VEC(sk_start) starts;
    SK_VEC(sk_patrol_stop) patrols; /* by guard, then in the order walked */
    SK_VEC(sk_hider_goal) goals;
} sk_features;

void sk_features_free(sk_features *features);

/* The segments, with what a search needs to know of each. */
typedef struct {
    int count;
    sk_segment_graph *graph;
    sk_point *middles;
    sk_place *stands; /* the walkable place nearest to each middle */
    double *lengths;
    double diameter;     /* D: the longest path distance between two middles */
    double *between;     /* count rows of path distances between stands; NULL on a large map */
    sk_targets *targets; /* the stands */
    sk_arena arena;
} sk_roads;

typedef struct sk_world {
    sk_mesh *walk, *sight; /* one and the same if the layers are equal */
    sk_paths *paths;       /* in the walk layer */
    double size;           /* the longer side of the sight layer's bounding box */
    sk_features features;

    sk_place *spot_places;    /* the walkable place nearest to each spot */
    sk_targets *spot_targets; /* for strategies with SK_NEEDS_SPOTS */
    sk_roads *roads;          /* for strategies with SK_NEEDS_SEGMENTS */

    int threads;                    /* for preparation */
    struct sk_watch_map *watch_map; /* for strategies with SK_WATCHES_SEGMENTS */
} sk_world;

/* On success it takes over what `features` holds, and leaves that empty. It keeps no hold on the
 * shapes. Starts that are not walkable are refused. */
sk_world *sk_world_new(const sk_shape *walk, const sk_shape *sight, sk_features *features,
                       int threads, sk_error *err);
void sk_world_free(sk_world *world);

sk_roads *sk_roads_build(const sk_world *world, sk_error *err);
void sk_roads_free(sk_roads *roads);

/* Builds what strategies with these SK_NEEDS_ flags use, or says what is missing. */
bool sk_world_prepare(sk_world *world, unsigned flags, sk_error *err);

/* False for NaN too. */
static inline bool sk_point_in_limits(sk_point point) {
    return fabs(point.x) <= SK_COORDINATE_LIMIT && fabs(point.y) <= SK_COORDINATE_LIMIT;
}

static inline double sk_world_length(const sk_world *world, sk_range range) {
    return range.percent ? world->size * range.amount / 100 : range.amount;
}

#endif
