/* From the Voronoi diagram to a graph of straight edges, along each of which the clearance is
 * close to linear. */
#include "roadmap/axis.h"
#include "roadmap/voronoi.h"

/* A step along an edge, as a share of the distance from its narrowest point. A chord of a parabola
 * then strays by at most 1/500 of the clearance. */
static const double STEP = 0.125;

/* An edge between a corner and another site, in a frame whose x is 0 where the two are nearest. */
typedef struct {
    sk_point origin, forward;
    double gap;    /* from the x axis up to the corner */
    bool parabola; /* the x axis is a wall; otherwise it is the edge itself */
} bisector;

static bisector bisector_of(const sk_voronoi *voronoi, int32_t corner_site, int32_t other_site) {
    sk_point corner = voronoi->points[corner_site / 2], other = voronoi->points[other_site / 2];
    if (!sk_site_is_wall(other_site)) {
        sk_point forward = sk_perpendicular(sk_unit(sk_sub(other, corner)));
        return (bisector){sk_midpoint(corner, other), forward, sk_distance(corner, other) / 2,
                          false};
    }
    sk_point forward = voronoi->forward[other_site / 2];
    double gap = sk_cross(forward, sk_sub(corner, other));
    return (bisector){sk_step(corner, sk_perpendicular(forward), -gap), forward, gap, true};
}

static sk_disc bisector_disc(bisector edge, double x) {
    sk_point foot = sk_step(edge.origin, edge.forward, x);
    double squared = x * x + edge.gap * edge.gap;
    if (!edge.parabola)
        return (sk_disc){foot, sqrt(squared)};
    double height = squared / (2 * edge.gap);
    return (sk_disc){sk_step(foot, sk_perpendicular(edge.forward), height), height};
}

/* The node is not located yet: sk_axis_settle does that. */
static bool add_disc(sk_axis *axis, const sk_voronoi *voronoi, sk_disc disc, int32_t site,
                     sk_error *err) {
    sk_place place = {sk_add(disc.centre, voronoi->origin), SK_NONE};
    int32_t region = axis->mesh->regions[sk_mesh_corner(axis->mesh, site / 2).triangle];
    return SK_PUSH(&axis->nodes, err, (sk_axis_node){place, disc.radius, SK_NONE, region});
}

/* The convex corner that a face consists of, together with its two walls; or SK_NONE. */
static int32_t face_corner(const sk_mesh *mesh, const sk_face *face) {
    for (int k = 0; k < 3; k++) {
        int32_t site = face->sites[k];
        if (!sk_site_is_wall(site) && sk_sites_incident(mesh, site, face->sites[(k + 1) % 3]) &&
            sk_sites_incident(mesh, site, face->sites[(k + 2) % 3]))
            return site / 2;
    }
    return SK_NONE;
}

/* Face i becomes node i. */
static bool add_faces(sk_axis *axis, const sk_voronoi *voronoi, sk_error *err) {
    for (size_t i = 0; i < voronoi->faces.count; i++) {
        const sk_face *face = &voronoi->faces.items[i];
        if (!add_disc(axis, voronoi, face->disc, face->sites[1], err))
            return false;
        int32_t corner = face->sites[0] == SK_NONE ? SK_NONE : face_corner(axis->mesh, face);
        if (corner != SK_NONE) {
            axis->nodes.items[i].corner = corner;
            axis->nodes.items[i].place = sk_mesh_corner(axis->mesh, corner);
            axis->nodes.items[i].radius = 0;
        }
    }
    return true;
}

/* Adds the nodes and edges from `*node` up to, but not including, the last edge into face `to`. */
static bool add_steps(sk_axis *axis, const sk_voronoi *voronoi, bisector edge, int32_t site,
                      int32_t *node, int32_t to, sk_error *err) {
    sk_disc start = voronoi->faces.items[*node].disc, end = voronoi->faces.items[to].disc;
    double x = sk_dot(edge.forward, sk_sub(start.centre, edge.origin));
    double last = sk_dot(edge.forward, sk_sub(end.centre, edge.origin));
    /* A gap lost in rounding is left for sk_axis_settle to route through. */
    if (!(edge.gap > sk_axis_resolution(axis->mesh)) || !isfinite(last - x))
        return true;
    for (;;) {
        double step = (edge.parabola ? STEP : 2 * STEP) * sqrt(x * x + edge.gap * edge.gap);
        if (fabs(last - x) <= step)
            return true;
        x += copysign(SK_MIN(step, fabs(last - x) / 2), last - x);
        int32_t next = (int32_t)axis->nodes.count;
        if (!add_disc(axis, voronoi, bisector_disc(edge, x), site, err) ||
            !sk_axis_add_edge(&axis->edges, *node, next, err))
            return false;
        *node = next;
    }
}

static bool add_side(sk_axis *axis, const sk_voronoi *voronoi, int32_t node, int k, sk_error *err) {
    const sk_face *face = &voronoi->faces.items[node];
    int32_t to = face->across[k] / 3;
    int32_t left = face->sites[k], right = face->sites[(k + 1) % 3];
    int32_t corner = sk_site_is_wall(left) ? right : left;
    int32_t other = sk_site_is_wall(left) ? left : right;
    if (!sk_site_is_wall(corner) &&
        !add_steps(axis, voronoi, bisector_of(voronoi, corner, other), corner, &node, to, err))
        return false;
    return sk_axis_add_edge(&axis->edges, node, to, err);
}

bool sk_axis_trace(sk_axis *axis, sk_error *err) {
    sk_voronoi voronoi;
    bool ok = sk_voronoi_build(&voronoi, axis->mesh, err) && add_faces(axis, &voronoi, err);
    for (int32_t i = 0; ok && i < (int32_t)voronoi.faces.count; i++) {
        const sk_face *face = &voronoi.faces.items[i];
        for (int k = 0; ok && k < 3 && face->sites[0] != SK_NONE; k++)
            if (face->across[k] > 3 * i + k)
                ok = add_side(axis, &voronoi, i, k, err);
    }
    sk_voronoi_free(&voronoi);
    return ok;
}
