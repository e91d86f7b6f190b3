/* A map as the engine and the strategies know it: its two layers, what stands on them, and what has
 * been worked out from those.
 *
 * Making a scenario may add to a world, so no other thread may use it meanwhile. Otherwise it never
 * changes, and threads share it. */
#ifndef SK_SIM_WORLD_H
#define SK_SIM_WORLD_H

#include "path/path.h"
#include "sim/features.h"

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

    int threads; /* for preparation */
    struct sk_cached *caches;
} sk_world;

/* On success it takes over what `features` holds, and leaves that empty. It keeps no hold on the
 * shapes. */
sk_world *sk_world_new(const sk_shape *walk, const sk_shape *sight, sk_features *features,
                       int threads, sk_error *err);
void sk_world_free(sk_world *world);

sk_roads *sk_roads_build(const sk_world *world, sk_error *err);
void sk_roads_free(sk_roads *roads);

/* What a strategy needs of a world. */
enum {
    SK_NEEDS_SEGMENTS = 1 << 0, /* connected; also makes world->roads */
    SK_NEEDS_SPOTS = 1 << 1,
    SK_NEEDS_COVERPOINTS = 1 << 2 | SK_NEEDS_SPOTS, /* with covers */
    SK_NEEDS_PATROLS = 1 << 3,
    SK_NEEDS_GOALS = 1 << 4, /* or stops. Such a hider leaves once it has done them unseen. */
    SK_NEVER_ROUTES = 1 << 5 /* asks for no path, so a large map need not be prepared for them */
};

/* Builds what strategies with these flags use, or says what is missing. */
bool sk_world_prepare(sk_world *world, unsigned flags, sk_error *err);

/* A kind of table that is worked out from a world and one number, such as a range of sight. All the
 * scenarios that ask for the same share one: see sk_scenario_cache. */
typedef struct {
    size_t size;
    bool (*build)(void *zeroed, const sk_world *world, double key, sk_error *err);
    void (*clear)(void *built); /* frees what it holds; also after `build` has failed */
} sk_cache;

typedef struct sk_cached {
    const sk_cache *kind;
    double key;
    void *value;
    _Atomic int users;
    struct sk_cached *next;
} sk_cached;

/* Finds or builds one, and counts a user. NULL on failure. */
sk_cached *sk_world_cache(sk_world *world, const sk_cache *kind, double key, sk_error *err);

/* Frees those that no scenario uses. */
void sk_world_tidy(sk_world *world);

/* False for NaN too. */
static inline bool sk_point_in_limits(sk_point point) {
    return fabs(point.x) <= SK_COORDINATE_LIMIT && fabs(point.y) <= SK_COORDINATE_LIMIT;
}

static inline double sk_world_length(const sk_world *world, sk_span range) {
    return range.percent ? world->size * range.value / 100 : range.value;
}

#endif
