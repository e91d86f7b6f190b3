/* Visibility polygons, by expanding a view through the mesh (Bungiu et al. 2014). For one line of
 * sight, see sk_mesh_clear in geom/mesh.h. */
#ifndef SK_SIGHT_ISOVIST_H
#define SK_SIGHT_ISOVIST_H

#include "geom/mesh.h"

/* A mesh prepared for looking. It borrows the mesh, never changes, and threads share it. */
typedef struct sk_sight sk_sight;

sk_sight *sk_sight_build(const sk_mesh *mesh, sk_error *err);
void sk_sight_free(sk_sight *sight);

typedef struct {
    double range;   /* map units; INFINITY for no limit */
    double fov;     /* the whole angle in degrees; 360 is all round */
    double heading; /* the middle of the cone */
} sk_view;

static inline sk_view sk_view_defaults(void) {
    return (sk_view){INFINITY, 360, 0};
}

typedef SK_VEC(sk_point) sk_outline;

/* A result and its working memory, for one thread to use again and again. Start it zeroed. */
typedef struct {
    sk_outline outline; /* anticlockwise, without spikes; arcs are chords of 2 degrees or less */
    double area, perimeter; /* of the true region, with round arcs */
    struct sk_isovist_work *work;
} sk_isovist;

/* What can be seen from a free place. */
bool sk_isovist_compute(sk_isovist *isovist, const sk_sight *sight, sk_place eye, sk_view view,
                        sk_error *err);
void sk_isovist_free(sk_isovist *isovist);

#endif
