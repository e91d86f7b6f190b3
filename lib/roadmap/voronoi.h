/* Private: the Voronoi diagram of a mesh's walls and corners, inside its free space. The medial
 * axis is this diagram less the edges that part a corner from its own two walls.
 *
 * The diagram is kept as its dual, a triangulation whose vertices are the sites. Rounding decides
 * only which of two nearly equal triangulations results, never the topology: the faces always
 * tile the same surface as the mesh, so the diagram has the free space's pieces and cycles. */
#ifndef SK_ROADMAP_VORONOI_H
#define SK_ROADMAP_VORONOI_H

#include "geom/mesh.h"

/* Corner i is site 2i, and wall i is site 2i + 1. */
static inline bool sk_site_is_wall(int32_t site) {
    return site % 2 == 1;
}

typedef struct {
    sk_point centre;
    double radius;
} sk_disc;

/* A node of the diagram. Side k of face f is numbered 3f + k, and runs from sites[k] to the next.
 */
typedef struct {
    sk_disc disc;      /* touches the three sites; its centre is relative to `origin` */
    int32_t sites[3];  /* anticlockwise; the first is SK_NONE in a face that is not in use */
    int32_t across[3]; /* the same side in the next face, or SK_NONE on the rim */
    int32_t visitor;   /* the latest wall to make or replace it */
} sk_face;

typedef struct {
    const sk_mesh *mesh;
    sk_point origin;   /* the middle of the level, so that far-off levels lose no digits */
    sk_point *points;  /* by corner, relative to `origin` */
    sk_point *forward; /* by wall: its unit direction */
    SK_VEC(sk_face) faces;
} sk_voronoi;

/* Free the diagram even if this fails. */
bool sk_voronoi_build(sk_voronoi *voronoi, const sk_mesh *mesh, sk_error *err);
void sk_voronoi_free(sk_voronoi *voronoi);

/* Whether one site is a wall and the other a corner at its end. */
bool sk_sites_incident(const sk_mesh *mesh, int32_t a, int32_t b);

/* The disc that touches `wall`, then site `first`, then site `second`, anticlockwise. False if
 * rounding leaves none. */
bool sk_voronoi_disc(const sk_voronoi *voronoi, int32_t wall, int32_t first, int32_t second,
                     sk_disc *disc);

#endif
