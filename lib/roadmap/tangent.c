/* The disc that touches a wall and two other sites. In the wall's frame (x along it from its start,
 * y into free space) such a disc's radius is its y, and touching one more site makes y a polynomial
 * in x: a parabola for a corner and a line for a wall. The disc is where two of these cross. */
#include "roadmap/voronoi.h"

/* Walls that meet with a smaller sine than this are parted by their common normal. */
static const double FLAT = 1e-9;

/* A site in the wall's frame. */
typedef struct {
    sk_point at;     /* the corner, or an end of the wall */
    sk_point normal; /* of a wall, into free space */
    bool is_wall;
    bool upright; /* the discs that touch it all have x = at.x */
} framed_site;

/* weight * y = a x^2 + b x + c, with weight >= 0. */
typedef struct {
    double weight, a, b, c;
} curve;

bool sk_sites_incident(const sk_mesh *mesh, int32_t a, int32_t b) {
    if (sk_site_is_wall(a) == sk_site_is_wall(b))
        return false;
    int32_t wall = (sk_site_is_wall(a) ? a : b) / 2;
    int32_t corner = (sk_site_is_wall(a) ? b : a) / 2;
    return corner == wall || corner == mesh->corners[wall].next;
}

static sk_point rotate_into(sk_point forward, sk_point vector) {
    return (sk_point){sk_dot(forward, vector), sk_cross(forward, vector)};
}

static framed_site frame_site(const sk_voronoi *voronoi, int32_t wall, int32_t site) {
    const sk_corner *corners = voronoi->mesh->corners;
    sk_point forward = voronoi->forward[wall];
    framed_site framed = {.is_wall = sk_site_is_wall(site)};
    int32_t corner = site / 2;
    if (framed.is_wall) {
        framed.normal = sk_perpendicular(rotate_into(forward, voronoi->forward[corner]));
        if (corners[corner].next == wall)
            corner = wall;
    }
    framed.at = rotate_into(forward, sk_sub(voronoi->points[corner], voronoi->points[wall]));
    if (corner == wall || corner == corners[wall].next) {
        framed.at.y = 0;
        framed.upright = !framed.is_wall || (framed.normal.y > 0 && fabs(framed.normal.x) < FLAT);
    } else if (!framed.is_wall) {
        /* A corner that such a disc touches is in front of the wall, whatever rounding says. */
        framed.at.y = SK_MAX(framed.at.y, 0x1p-52 * fabs(framed.at.x));
    }
    return framed;
}

/* 1 - normal.y, without the cancellation. */
static double versine(sk_point normal) {
    return normal.y > 0 ? normal.x * normal.x / (1 + normal.y) : 1 - normal.y;
}

/* The site's curve, with x measured from `shift`. */
static curve site_curve(framed_site site, double shift) {
    sk_point at = {site.at.x - shift, site.at.y};
    if (site.is_wall)
        return (curve){versine(site.normal), 0, site.normal.x, -sk_dot(site.normal, at)};
    return (curve){2 * at.y, 1, -2 * at.x, sk_dot(at, at)};
}

static double curve_height(curve of, double x) {
    return ((of.a * x + of.b) * x + of.c) / of.weight;
}

/* Along the wall the second site is the nearer before the disc and the first after it, so of two
 * crossings the right one is where the first curve falls below the second. */
static sk_point curves_cross(curve first, curve second) {
    double a = second.weight * first.a - first.weight * second.a;
    double b = second.weight * first.b - first.weight * second.b;
    double c = second.weight * first.c - first.weight * second.c;
    double root = sqrt(SK_MAX(b * b - 4 * a * c, 0));
    double x = a == 0 ? -c / b : b < 0 ? 2 * c / (root - b) : -(b + root) / (2 * a);
    /* The flatter curve passes on less of the error in x. */
    bool first_flatter = fabs((2 * first.a * x + first.b) * second.weight) <
                         fabs((2 * second.a * x + second.b) * first.weight);
    return (sk_point){x, curve_height(first_flatter || second.weight <= 0 ? first : second, x)};
}

/* For a corner and its own wall, whose curves touch without crossing. */
static sk_point along_normal(framed_site corner, framed_site wall) {
    return sk_step(corner.at, wall.normal, corner.at.y / versine(wall.normal));
}

static sk_point framed_centre(framed_site first, framed_site second, bool incident) {
    if (incident) {
        framed_site corner = first.is_wall ? second : first;
        return corner.upright ? corner.at : along_normal(corner, first.is_wall ? first : second);
    }
    if (first.upright || second.upright) {
        double x = first.upright ? first.at.x : second.at.x;
        return (sk_point){x, curve_height(site_curve(first.upright ? second : first, x), 0)};
    }
    double shift = first.is_wall ? second.at.x : first.at.x;
    sk_point centre = curves_cross(site_curve(first, shift), site_curve(second, shift));
    return (sk_point){centre.x + shift, centre.y};
}

/* Two walls that meet almost in line touch a disc at their common corner, so that corner stands in
 * for the one that starts there. */
static int32_t unless_flat(const sk_voronoi *voronoi, int32_t site, int32_t other) {
    if (!sk_site_is_wall(site) || !sk_site_is_wall(other) ||
        voronoi->mesh->corners[other / 2].next != site / 2)
        return site;
    sk_point turn = rotate_into(voronoi->forward[other / 2], voronoi->forward[site / 2]);
    return turn.x > 0 && fabs(turn.y) < FLAT ? site - 1 : site;
}

bool sk_voronoi_disc(const sk_voronoi *voronoi, int32_t wall, int32_t first, int32_t second,
                     sk_disc *disc) {
    first = unless_flat(voronoi, first, second);
    second = unless_flat(voronoi, second, first);
    sk_point centre =
        framed_centre(frame_site(voronoi, wall, first), frame_site(voronoi, wall, second),
                      sk_sites_incident(voronoi->mesh, first, second));
    if (!isfinite(centre.x) || !isfinite(centre.y))
        return false;
    sk_point forward = voronoi->forward[wall];
    sk_point foot = sk_step(voronoi->points[wall], forward, centre.x);
    disc->radius = SK_MAX(centre.y, 0);
    disc->centre = sk_step(foot, sk_perpendicular(forward), disc->radius);
    return true;
}
