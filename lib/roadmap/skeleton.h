/* A level's road map: the medial axis of its walk layer, pruned, simplified and linked to the
 * corners (Al Enezi 2021, section III). Lengths are in map units.
 *
 * Every edge passes the mesh's line test. Edges meet only at exactly equal ends, and never at a
 * point where obstacles touch. Each region has one connected piece, with one cycle for each hole
 * (and more under `dense`). */
#ifndef SK_ROADMAP_SKELETON_H
#define SK_ROADMAP_SKELETON_H

#include "geom/mesh.h"
#include "roadmap/segments.h"

typedef struct {
    double prune;         /* discs grow by this factor, 1 or more; 1 keeps the whole axis */
    double tolerance;     /* how far a simplified chain may stray; 0 or more */
    bool corners;         /* link convex corners */
    double corner_angle;  /* only those whose free angle is below this many degrees, up to 180 */
    bool dense;           /* lay a lattice over open floor */
    double dense_spacing; /* its pitch, above 0 */
} sk_skeleton_params;

static inline sk_skeleton_params sk_skeleton_defaults(void) {
    return (sk_skeleton_params){
        .prune = 1.5, .tolerance = 0.15, .corners = true, .corner_angle = 180, .dense_spacing = 2};
}

/* Replaces the contents of `edges`. */
bool sk_skeleton_build(const sk_mesh *walk, sk_skeleton_params params, sk_segments *edges,
                       sk_error *err);

#endif
