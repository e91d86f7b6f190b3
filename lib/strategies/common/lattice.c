#include "strategies/common/lattice.h"

#include "geom/predicates.h"
#include "sight/glance.h"

enum { MANY_CORNERS = 200 };

typedef struct {
    int32_t from, to;
} link;

typedef struct {
    sk_lattice *lattice;
    const sk_mesh *walk;
    sk_sight *sight;
    sk_glance glance;
    int32_t *place_of; /* by corner, or SK_NONE */
    SK_VEC(link) links;
} builder;

static bool join(builder *work, int32_t a, int32_t b, sk_error *err) {
    const sk_place *places = work->lattice->places;
    return !sk_mesh_clear(work->walk, places[a], places[b].at) ||
           (SK_PUSH(&work->links, err, (link){a, b}) && SK_PUSH(&work->links, err, (link){b, a}));
}

/* Each pair is joined from its higher-numbered place. */
static bool join_cells_near(builder *work, int32_t place, sk_error *err) {
    const sk_floor *floor = &work->lattice->floor;
    sk_point at = work->lattice->places[place].at;
    sk_point reach = {1.5 * floor->cell, 1.5 * floor->cell};
    sk_floor_span span = sk_floor_within(floor, (sk_box){sk_sub(at, reach), sk_add(at, reach)});
    for (int32_t row = span.bottom; row <= span.top; row++) {
        for (int32_t column = span.left; column <= span.right; column++) {
            int32_t cell = floor->index[row * floor->columns + column];
            if (cell != SK_NONE && cell < place &&
                !sk_place_is_contact(work->walk, floor->centres[cell]) &&
                !join(work, place, cell, err))
                return false;
        }
    }
    return true;
}

/* Whether a shortest path can bend round the corner on its way to that point. */
static bool grazes(const sk_mesh *walk, int32_t corner, sk_point toward) {
    const sk_corner *own = &walk->corners[corner];
    sk_point at = walk->points[corner];
    return own->bend == SK_REFLEX && sk_orient(at, toward, walk->points[own->previous]) *
                                             sk_orient(at, toward, walk->points[own->next]) >=
                                         0;
}

/* Rough or curved walls would give links by the square of their corners, so a place that sees many
 * keeps only those that shortest paths use. */
static bool join_corners_seen(builder *work, int32_t place, bool is_corner, sk_error *err) {
    const sk_mesh *walk = work->walk;
    sk_place here = work->lattice->places[place];
    sk_glance_from_place(&work->glance, here);
    for (int32_t i = 0; i < work->glance.count; i++) {
        int32_t seen = work->glance.corners[i], other = work->place_of[seen];
        if (other == SK_NONE || other >= place)
            continue;
        bool wanted =
            work->glance.count <= MANY_CORNERS ||
            (grazes(walk, seen, here.at) &&
             (!is_corner || grazes(walk, sk_place_corner(walk, here), walk->points[seen])));
        if (wanted && !join(work, place, other, err))
            return false;
    }
    return true;
}

static bool index_links(builder *work, sk_error *err) {
    sk_lattice *lattice = work->lattice;
    SK_ARENA_NEW(&lattice->arena, lattice->first, lattice->count + 2);
    SK_ARENA_NEW(&lattice->arena, lattice->neighbours, work->links.count);
    if (!sk_arena_ok(&lattice->arena, err))
        return false;
    for (size_t i = 0; i < work->links.count; i++)
        lattice->first[work->links.items[i].from + 2]++;
    for (int32_t place = 0; place < lattice->count; place++)
        lattice->first[place + 2] += lattice->first[place + 1];
    for (size_t i = 0; i < work->links.count; i++)
        lattice->neighbours[lattice->first[work->links.items[i].from + 1]++] =
            work->links.items[i].to;
    return true;
}

static bool build(builder *work, const sk_place *extras, int32_t extra_count, sk_error *err) {
    sk_lattice *lattice = work->lattice;
    const sk_floor *floor = &lattice->floor;
    const sk_mesh *walk = work->walk;
    SK_ARENA_NEW(&lattice->arena, lattice->places, floor->count + walk->corner_count + extra_count);
    SK_ARENA_NEW(&lattice->arena, work->place_of, walk->corner_count);
    if (!sk_arena_ok(&lattice->arena, err) || !sk_glance_init(&work->glance, work->sight, err))
        return false;
    for (; lattice->count < floor->count; lattice->count++)
        lattice->places[lattice->count] = floor->centres[lattice->count];
    for (int32_t corner = 0; corner < walk->corner_count; corner++) {
        /* Stopping on a point of contact would be a way through it. */
        bool usable =
            walk->corners[corner].bend != SK_CONVEX && walk->corners[corner].twin == corner;
        work->place_of[corner] = usable ? lattice->count : SK_NONE;
        if (usable)
            lattice->places[lattice->count++] = sk_mesh_corner(walk, corner);
    }
    int32_t first_extra = lattice->count;
    for (int32_t i = 0; i < extra_count; i++)
        lattice->places[lattice->count++] = extras[i];
    for (int32_t place = 0; place < lattice->count; place++) {
        if (place < first_extra && sk_place_is_contact(walk, lattice->places[place]))
            continue;
        if (!join_cells_near(work, place, err) ||
            (place >= floor->count && !join_corners_seen(work, place, place < first_extra, err)) ||
            (place > first_extra && !join(work, place, place - 1, err)))
            return false;
    }
    return index_links(work, err);
}

bool sk_lattice_build(sk_lattice *lattice, const sk_world *world, double cell,
                      const sk_place *extras, int32_t extra_count, sk_error *err) {
    *lattice = (sk_lattice){0};
    builder work = {.lattice = lattice, .walk = world->walk};
    if (sk_floor_build(&lattice->floor, world, cell, err))
        work.sight = sk_sight_build(world->walk, err);
    bool ok = work.sight && build(&work, extras, extra_count, err);
    sk_glance_free(&work.glance);
    sk_sight_free(work.sight);
    SK_VEC_FREE(&work.links);
    return ok;
}

void sk_lattice_free(sk_lattice *lattice) {
    sk_floor_free(&lattice->floor);
    sk_arena_free(&lattice->arena);
}
