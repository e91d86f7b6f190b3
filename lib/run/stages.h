/* The work of each stage on one map: it reads the tables that it needs, and writes its own. The
 * fields of the parameters are the flags of the tool of that name; one not given is NaN. */
#ifndef SK_RUN_STAGES_H
#define SK_RUN_STAGES_H

#include "base/option.h"
#include "cover/spots.h"
#include "gen/gen.h"
#include "roadmap/skeleton.h"
#include "table/map.h"

/* mapgen */
bool sk_map_generate(sk_map *map, const sk_gen_settings *level, double scale, double radius,
                     sk_error *err);

bool sk_map_skeletonize(sk_map *map, sk_skeleton_params params, sk_error *err);

#define SK_SEGMENT_LENGTH 2.0 /* the default */
bool sk_map_segmentize(sk_map *map, double length, sk_error *err);

bool sk_map_hidespots(sk_map *map, sk_spots_params params, sk_error *err);

typedef struct {
    int method; /* an sk_cover_method */
    enum { SK_COVER_SPOTS, SK_COVER_FLOOR } cover;
    int max_cliques;
    sk_span cell, sight;
    double effort;
} sk_coverpoints_params;

static inline sk_coverpoints_params sk_coverpoints_defaults(void) {
    return (sk_coverpoints_params){
        .max_cliques = 100000, .cell = {1, true}, .sight = {20, true}, .effort = 1};
}

bool sk_map_coverpoints(sk_map *map, sk_coverpoints_params params, sk_error *err);

typedef struct {
    sk_point at, from, to;
    sk_span grid, sight;
    double fov, heading;
    bool outlines;
} sk_isovist_params;

bool sk_map_isovist(sk_map *map, sk_isovist_params params, sk_error *err);

typedef struct {
    sk_point from, to;
    bool waypoints;
} sk_findpath_params;

bool sk_map_findpath(sk_map *map, sk_findpath_params params, sk_error *err);

#endif
