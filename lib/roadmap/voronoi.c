/* The mesh is already the diagram of the corners alone. Each wall is then added as Bowyer and
 * Watson add a point: the faces whose discs it cuts are replaced by a fan round it. Those faces are
 * gathered as a tree from the wall's own face, which is what keeps the topology whatever rounding
 * does (the idea of Sugihara and Iri 1992). A random order makes the expected work linear. */
#include "roadmap/voronoi.h"

/* A wall that cuts a disc by less than this share of the numbers involved only touches it. Levels
 * on a grid are full of such ties. */
static const double TIE = 0x1p-46;

/* The share of a wall's length within which a corner all but lies on it. */
static const double SLIVER = 1e-11;

/* The sine below which a chord lies along a wall. */
static const double IN_LINE = 1e-9;

typedef SK_VEC(int32_t) id_list;

typedef struct {
    sk_voronoi *voronoi;
    int32_t *wall_sides; /* by wall: the side that stands for it, until it is added; then SK_NONE */
    id_list pending;     /* sides still to be crossed or kept, the next one last */
    id_list replaced;    /* faces that this wall removes */
    id_list unused;      /* faces that earlier walls removed */
} builder;

static sk_face *face_of(const sk_voronoi *voronoi, int32_t side) {
    return &voronoi->faces.items[side / 3];
}

static int32_t side_start(const sk_voronoi *voronoi, int32_t side) {
    return face_of(voronoi, side)->sites[side % 3];
}

static void glue(sk_voronoi *voronoi, int32_t side, int32_t other) {
    face_of(voronoi, side)->across[side % 3] = other;
    if (other != SK_NONE)
        face_of(voronoi, other)->across[other % 3] = side;
}

static sk_disc circumscribe(sk_point a, sk_point b, sk_point c) {
    sk_point u = sk_sub(b, a), v = sk_sub(c, a);
    /* A triangle flatter than rounding can tell still has its centre on the proper side. */
    double twice_area = SK_MAX(sk_cross(u, v), 0x1p-60 * sk_length(u) * sk_length(v));
    sk_point sum = sk_sub(sk_scale(v, sk_dot(u, u)), sk_scale(u, sk_dot(v, v)));
    sk_point offset = sk_scale(sk_perpendicular(sum), -0.5 / twice_area);
    return (sk_disc){sk_add(a, offset), sk_length(offset)};
}

static sk_point contact(const sk_voronoi *voronoi, sk_disc disc, int32_t site) {
    if (!sk_site_is_wall(site))
        return voronoi->points[site / 2];
    return sk_step(disc.centre, sk_perpendicular(voronoi->forward[site / 2]), -disc.radius);
}

/* Whether a point lies on the outer side of the chord between the contacts of a side's sites,
 * or in line with it. */
static bool beyond_chord(const sk_voronoi *voronoi, int32_t side, sk_point point) {
    sk_disc disc = face_of(voronoi, side)->disc;
    sk_point start = contact(voronoi, disc, side_start(voronoi, side));
    sk_point end = contact(voronoi, disc, side_start(voronoi, sk_edge_next(side)));
    bool near_start = sk_distance_squared(point, start) < sk_distance_squared(point, end);
    sk_point chord = sk_sub(end, start), ray = sk_sub(point, near_start ? end : start);
    return sk_cross(chord, ray) <= IN_LINE * sk_length(chord) * sk_length(ray);
}

/* For a disc through one end of the wall, `corner`. Once the wall on that corner's other side is
 * in, a convex corner keeps no disc and any other keeps its last. */
static bool cuts_at_corner(const builder *build, int32_t wall, int32_t side, int32_t corner) {
    const sk_voronoi *voronoi = build->voronoi;
    const sk_corner *corners = voronoi->mesh->corners;
    const sk_face *face = face_of(voronoi, side);
    int32_t other_wall = corner == wall ? corners[wall].previous : corner;
    if (build->wall_sides[other_wall] == SK_NONE) {
        if (corners[corner].bend == SK_CONVEX)
            return true;
        if (side_start(voronoi, sk_edge_previous(side)) == 2 * other_wall + 1)
            return false;
    }
    sk_point at = voronoi->points[corner];
    sk_point inward = sk_scale(voronoi->forward[wall], corner == wall ? 1 : -1);
    return sk_dot(sk_sub(face->disc.centre, at), inward) > TIE * face->disc.radius &&
           beyond_chord(voronoi, side, voronoi->points[corner == wall ? corners[wall].next : wall]);
}

/* Whether a face is three corners that all but lie on the wall. Its disc is then too large to
 * compute with, and is centred behind the wall. */
static bool lies_along(const sk_voronoi *voronoi, const sk_face *face, int32_t wall) {
    sk_point start = voronoi->points[wall],
             end = voronoi->points[voronoi->mesh->corners[wall].next];
    double gap = SLIVER * SLIVER * sk_distance_squared(start, end);
    for (int k = 0; k < 3; k++) {
        sk_point corner = voronoi->points[face->sites[k] / 2];
        if (sk_site_is_wall(face->sites[k]) ||
            sk_distance_squared(corner, sk_segment_nearest(start, end, corner)) > gap)
            return false;
    }
    return true;
}

/* Whether the wall cuts the disc of the face behind `side`, in the cap that lies beyond that side.
 * A cut in another cap is reached by another way, or else is hidden behind a third wall. */
static bool cuts(const builder *build, int32_t wall, int32_t side) {
    const sk_voronoi *voronoi = build->voronoi;
    const sk_face *face = face_of(voronoi, side);
    int32_t end = voronoi->mesh->corners[wall].next;
    int32_t from = side_start(voronoi, side), to = side_start(voronoi, sk_edge_next(side));
    int32_t apex = side_start(voronoi, sk_edge_previous(side));
    if (face->visitor == wall || apex == 2 * wall || apex == 2 * end)
        return false;
    if (lies_along(voronoi, face, wall))
        return true;
    if (from == 2 * wall || to == 2 * wall)
        return cuts_at_corner(build, wall, side, wall);
    if (from == 2 * end || to == 2 * end)
        return cuts_at_corner(build, wall, side, end);

    sk_disc disc = face->disc;
    sk_point forward = voronoi->forward[wall];
    sk_point offset = sk_sub(disc.centre, voronoi->points[wall]);
    double along = sk_dot(forward, offset);
    double tie = TIE * (disc.radius + fabs(disc.centre.x) + fabs(disc.centre.y) + fabs(along));
    return fabs(sk_cross(forward, offset)) < disc.radius - tie && along > 0 &&
           sk_dot(forward, sk_sub(disc.centre, voronoi->points[end])) < 0 &&
           beyond_chord(voronoi, side, sk_step(voronoi->points[wall], forward, along));
}

/* Removes the face behind `side`, and goes on to its other two sides. */
static bool enter(builder *build, int32_t wall, int32_t side, sk_error *err) {
    face_of(build->voronoi, side)->visitor = wall;
    return SK_PUSH(&build->replaced, err, side / 3) &&
           SK_PUSH(&build->pending, err, sk_edge_previous(side)) &&
           SK_PUSH(&build->pending, err, sk_edge_next(side));
}

/* Makes the fan's next face, on a side of a removed one. `open` is the fan's unglued side. */
static bool extend_fan(builder *build, int32_t wall, int32_t side, int32_t *open, sk_error *err) {
    sk_voronoi *voronoi = build->voronoi;
    int32_t from = side_start(voronoi, side), to = side_start(voronoi, sk_edge_next(side));
    int32_t across = face_of(voronoi, side)->across[side % 3];
    sk_face face = {
        .sites = {from, to, 2 * wall + 1}, .across = {SK_NONE, SK_NONE, SK_NONE}, .visitor = wall};
    if (!sk_voronoi_disc(voronoi, wall, from, to, &face.disc))
        face.disc = face_of(voronoi, side)->disc;
    int32_t id = (int32_t)voronoi->faces.count;
    if (build->unused.count > 0) {
        id = build->unused.items[--build->unused.count];
        voronoi->faces.items[id] = face;
    } else if (!SK_PUSH(&voronoi->faces, err, face)) {
        return false;
    }
    glue(voronoi, 3 * id, across);
    glue(voronoi, 3 * id + 2, *open);
    *open = 3 * id + 1;
    if (across == SK_NONE && !sk_site_is_wall(from) && !sk_site_is_wall(to))
        build->wall_sides[from / 2] = 3 * id;
    return true;
}

static bool add_wall(builder *build, int32_t wall, sk_error *err) {
    sk_voronoi *voronoi = build->voronoi;
    int32_t open = SK_NONE;
    bool ok = enter(build, wall, build->wall_sides[wall], err);
    while (ok && build->pending.count > 0) {
        int32_t side = build->pending.items[--build->pending.count];
        int32_t across = face_of(voronoi, side)->across[side % 3];
        if (across != SK_NONE && cuts(build, wall, across))
            ok = enter(build, wall, across, err);
        else
            ok = extend_fan(build, wall, side, &open, err);
    }
    build->wall_sides[wall] = SK_NONE;
    while (ok && build->replaced.count > 0) {
        int32_t face = build->replaced.items[--build->replaced.count];
        voronoi->faces.items[face].sites[0] = SK_NONE;
        ok = SK_PUSH(&build->unused, err, face);
    }
    return ok;
}

static void copy_mesh(builder *build) {
    sk_voronoi *voronoi = build->voronoi;
    const sk_mesh *mesh = voronoi->mesh;
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        voronoi->points[i] = sk_sub(mesh->points[i], voronoi->origin);
        voronoi->forward[i] = sk_unit(sk_sub(mesh->points[mesh->corners[i].next], mesh->points[i]));
        build->wall_sides[i] = mesh->corners[i].edge;
    }
    for (int32_t t = 0; t < mesh->triangle_count; t++) {
        const sk_edge *edges = &mesh->edges[3 * t];
        sk_face face = {.visitor = SK_NONE};
        for (int k = 0; k < 3; k++) {
            face.sites[k] = 2 * edges[k].from;
            face.across[k] = edges[k].across;
        }
        face.disc = circumscribe(voronoi->points[edges[0].from], voronoi->points[edges[1].from],
                                 voronoi->points[edges[2].from]);
        voronoi->faces.items[voronoi->faces.count++] = face;
    }
}

/* Each round adds a random sample twice the size of the last, in ring order,
 * which is as good as a shuffle and kinder to the cache (Amenta, Choi and Rote 2003). */
static bool add_walls(builder *build, sk_error *err) {
    for (int round = 24; round >= 0; round--) {
        uint64_t mask = (UINT64_C(1) << round) - 1;
        for (int32_t wall = 0; wall < build->voronoi->mesh->corner_count; wall++) {
            bool due = (sk_hash_integer(0, (uint64_t)wall) & mask) == 0;
            if (due && build->wall_sides[wall] != SK_NONE && !add_wall(build, wall, err))
                return false;
        }
    }
    return true;
}

bool sk_voronoi_build(sk_voronoi *voronoi, const sk_mesh *mesh, sk_error *err) {
    *voronoi =
        (sk_voronoi){.mesh = mesh, .origin = sk_midpoint(mesh->bounds.min, mesh->bounds.max)};
    builder build = {.voronoi = voronoi};
    bool ok = SK_NEW(voronoi->points, mesh->corner_count, err) &&
              SK_NEW(voronoi->forward, mesh->corner_count, err) &&
              SK_NEW(build.wall_sides, mesh->corner_count, err) &&
              SK_RESERVE(&voronoi->faces, mesh->triangle_count + mesh->corner_count, err);
    if (ok) {
        copy_mesh(&build);
        ok = add_walls(&build, err);
    }
    free(build.wall_sides);
    SK_VEC_FREE(&build.pending);
    SK_VEC_FREE(&build.replaced);
    SK_VEC_FREE(&build.unused);
    return ok;
}

void sk_voronoi_free(sk_voronoi *voronoi) {
    free(voronoi->points);
    free(voronoi->forward);
    SK_VEC_FREE(&voronoi->faces);
}
