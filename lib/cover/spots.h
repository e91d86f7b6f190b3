/* Hiding spots: in and beside the sight layer's corners (Al Enezi 2021, figure 3), or in front of
 * its walls (Medusa's strategic points). Lengths are in map units. */
#ifndef SK_COVER_SPOTS_H
#define SK_COVER_SPOTS_H

#include "geom/mesh.h"

typedef enum { SK_SPOTS_CORNERS, SK_SPOTS_EDGES } sk_spots_kind;

typedef struct {
    sk_spots_kind kind;
    double offset;  /* into free space, from a corner along its bisector or from a wall's middle */
    double side;    /* from there along each wall of a reflex corner */
    double spacing; /* the least distance between two spots */
} sk_spots_params;

static inline sk_spots_params sk_spots_defaults(void) {
    return (sk_spots_params){.kind = SK_SPOTS_CORNERS, .offset = 0.8, .side = 1};
}

typedef struct {
    sk_point at;
    const char *kind; /* static: "convex", "reflex" or "edge" */
} sk_spot;

/* A zeroed list is empty; SK_VEC_FREE frees it. */
typedef SK_VEC(sk_spot) sk_spots;

/* Replaces the list's contents with distinct walkable spots, in the order of the walls. */
bool sk_spots_find(const sk_mesh *sight, const sk_mesh *walk, sk_spots_params params,
                   sk_spots *spots, sk_error *err);

#endif
