/* Whether a guard sees all of a parcel: whether sk_notices holds at every point of it. In doubt
 * the answer is no. */
#ifndef SK_SIM_SHADOWS_H
#define SK_SIM_SHADOWS_H

#include "sight/vision.h"
#include "sim/parcels.h"

/* The offsets from the eye for which normal . offset >= least, on all three sides. */
typedef struct {
    sk_point normals[3];
    double least[3];
} sk_shadow;

typedef struct {
    sk_point along;
    double length;
} sk_fan_ray;

/* What one guard cannot see, for one thread. Start it zeroed. */
typedef struct {
    const sk_parcels *parcels;
    sk_vision vision;
    sk_cone cone;
    sk_point eye;
    double range; /* in the brightest zone */
    SK_VEC(sk_shadow) shadows;
    SK_VEC(sk_fan_ray) fan;
    sk_isovist isovist;
} sk_shadows;

/* `eye` must be in the sight layer. */
bool sk_shadows_cast(sk_shadows *view, const sk_parcels *parcels, const sk_vision *vision,
                     const sk_cone *cone, sk_place eye, sk_point facing, sk_error *err);
void sk_shadows_free(sk_shadows *view);

/* Whether no shadow falls on the parcel. It reorders them, to answer sooner for a neighbour. */
bool sk_shadows_spare(sk_shadows *view, int32_t parcel);

/* Lists the parcels that are spared, among those `wanted`, or among all for NULL, and counts them.
 */
int32_t sk_shadows_list(sk_shadows *view, const bool *wanted, int32_t *spared);

/* Marks as open the doors that a guard at that place opens. */
void sk_open_doors_near(const sk_scenery *scenery, sk_point guard, double reach, bool *closed);

#endif
