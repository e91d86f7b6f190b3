/* Each triangle of the walk mesh is cut by the grid into convex pieces. Two pieces in one cell are
 * of one parcel if their triangles share an edge there, and two pieces of one triangle in cells
 * side by side link their parcels. Cells are a hair too large, so that rounding can add a piece or
 * a link but never lose one. */
#include "sim/parcels.h"

#include "base/sets.h"
#include "base/sort.h"

#include <string.h>

static const double most_cells = 1 << 24, most_floor_cells = 1 << 20;

static const float most_wrapping = 135;

void sk_convex_cut(sk_convex *polygon, sk_point normal, double least) {
    sk_point kept[2 * SK_COUNT(polygon->corners)];
    size_t count = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        sk_point from = polygon->corners[before], to = polygon->corners[i];
        double was = sk_dot(normal, from) - least, is = sk_dot(normal, to) - least;
        if ((was < 0 && is > 0) || (was > 0 && is < 0))
            kept[count++] = sk_lerp(from, to, was / (was - is));
        if (is >= 0)
            kept[count++] = to;
    }
    if (count > SK_COUNT(polygon->corners)) /* rounding made it ragged; uncut, it errs large */
        return;
    polygon->count = (int)count;
    memcpy(polygon->corners, kept, count * sizeof *kept);
}

static sk_box box_of(const sk_convex *polygon) {
    sk_box box = sk_box_empty();
    for (int i = 0; i < polygon->count; i++)
        box = sk_box_with(box, polygon->corners[i]);
    return box;
}

static sk_box cell_box(const sk_parcels *parcels, int32_t cell) {
    int32_t row = cell / parcels->columns;
    sk_point low = sk_add(parcels->first, (sk_point){cell % parcels->columns, row});
    sk_point rim = {parcels->hair, parcels->hair};
    return (sk_box){sk_sub(sk_scale(low, parcels->side), rim),
                    sk_add(sk_scale(sk_add(low, (sk_point){1, 1}), parcels->side), rim)};
}

static sk_convex within(sk_convex polygon, sk_box box) {
    sk_convex_cut(&polygon, (sk_point){0, 1}, box.min.y);
    sk_convex_cut(&polygon, (sk_point){0, -1}, -box.max.y);
    sk_convex_cut(&polygon, (sk_point){1, 0}, box.min.x);
    sk_convex_cut(&polygon, (sk_point){-1, 0}, -box.max.x);
    return polygon;
}

static bool meets(sk_point a, sk_point b, sk_box box) {
    sk_convex line = {2, {a, b}};
    return sk_boxes_meet(box_of(&line), box) && within(line, box).count > 0;
}

static sk_convex triangle_of(const sk_mesh *mesh, int32_t triangle) {
    return (sk_convex){3,
                       {sk_edge_start(mesh, 3 * triangle), sk_edge_start(mesh, 3 * triangle + 1),
                        sk_edge_start(mesh, 3 * triangle + 2)}};
}

sk_point sk_parcels_cell_at(const sk_parcels *parcels, sk_point point) {
    return (sk_point){
        sk_clamp(floor(point.x / parcels->side) - parcels->first.x, 0, parcels->columns - 1),
        sk_clamp(floor(point.y / parcels->side) - parcels->first.y, 0, parcels->rows - 1)};
}

sk_convex sk_parcels_piece(const sk_parcels *parcels, int32_t piece) {
    const int32_t *first = parcels->first_corner.items + piece;
    sk_convex polygon;
    polygon.count = first[1] - first[0];
    memcpy(polygon.corners, parcels->corners.items + first[0],
           (size_t)polygon.count * sizeof(sk_point));
    return polygon;
}

/* ---- Building ---- */

typedef struct {
    int32_t major, minor;
} pair;

typedef struct {
    sk_parcels *made;
    const sk_mesh *walk;
    SK_VEC(pair) pieces;       /* cell and triangle, sorted */
    int32_t *sets, *parcel_of; /* by piece */
    SK_VEC(pair) links;        /* between pieces */
    float *wrapping;           /* by cell: the degrees that its walls turn away from the floor */
    sk_error *err;
} builder;

static int compare_pairs(const void *a, const void *b) {
    const pair *one = a, *other = b;
    return one->major != other->major ? SK_COMPARE(one->major, other->major)
                                      : SK_COMPARE(one->minor, other->minor);
}

static int32_t find_piece(const builder *build, int32_t cell, int32_t triangle) {
    const pair *found = bsearch(&(pair){cell, triangle}, build->pieces.items, build->pieces.count,
                                sizeof(pair), compare_pairs);
    return found ? (int32_t)(found - build->pieces.items) : SK_NONE;
}

static bool cut_triangle(builder *build, int32_t triangle) {
    const sk_parcels *made = build->made;
    sk_convex whole = triangle_of(build->walk, triangle);
    sk_box box = box_of(&whole);
    sk_point rim = {2 * made->hair, 2 * made->hair};
    int32_t top = (int32_t)sk_parcels_cell_at(made, sk_add(box.max, rim)).y;
    for (int32_t row = (int32_t)sk_parcels_cell_at(made, sk_sub(box.min, rim)).y; row <= top;
         row++) {
        int32_t start = row * made->columns;
        sk_convex strip = within(whole, (sk_box){cell_box(made, start).min,
                                                 cell_box(made, start + made->columns - 1).max});
        sk_box span = box_of(&strip);
        int32_t last = start + (int32_t)sk_parcels_cell_at(made, sk_add(span.max, rim)).x;
        for (int32_t cell = start + (int32_t)sk_parcels_cell_at(made, sk_sub(span.min, rim)).x;
             cell <= last; cell++)
            if (within(whole, cell_box(made, cell)).count &&
                !SK_PUSH(&build->pieces, build->err, (pair){cell, triangle}))
                return false;
    }
    return true;
}

static bool measure_wrapping(builder *build) {
    const sk_mesh *walk = build->walk;
    if (!SK_NEW(build->wrapping, build->made->columns * build->made->rows, build->err))
        return false;
    for (int32_t i = 0; i < walk->corner_count; i++) {
        sk_point in = sk_sub(walk->points[i], walk->points[walk->corners[i].previous]);
        sk_point out = sk_sub(walk->points[walk->corners[i].next], walk->points[i]);
        sk_point at = sk_parcels_cell_at(build->made, walk->points[i]);
        if (walk->corners[i].bend == SK_REFLEX)
            build->wrapping[(size_t)(at.y * build->made->columns + at.x)] +=
                (float)sk_atan2(fabs(sk_cross(in, out)), sk_dot(in, out));
    }
    return true;
}

static bool link_pieces(builder *build, int32_t piece, int32_t cell, int32_t triangle) {
    int32_t other = find_piece(build, cell, triangle);
    return other == SK_NONE || (SK_PUSH(&build->links, build->err, (pair){piece, other}) &&
                                SK_PUSH(&build->links, build->err, (pair){other, piece}));
}

static bool juts_into(const sk_mesh *walk, int32_t corner, sk_box box) {
    return walk->corners[corner].bend == SK_REFLEX && sk_box_holds(box, walk->points[corner]);
}

/* Floor that wraps round the end of a wall could not be seen from any one place, so there the
 * pieces are only linked. So are those where two obstacles touch: an agent that stops just there
 * may go on to either side. */
static bool meet_neighbours(builder *build, int32_t piece) {
    const sk_mesh *walk = build->walk;
    int32_t cell = build->pieces.items[piece].major, triangle = build->pieces.items[piece].minor;
    sk_box box = cell_box(build->made, cell);
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        sk_edge side = walk->edges[edge];
        int32_t twin = walk->corners[side.from].twin, to = walk->edges[sk_edge_next(edge)].from;
        if (twin != side.from && sk_box_holds(box, walk->points[twin]) &&
            !link_pieces(build, piece, cell, sk_mesh_corner(walk, twin).triangle))
            return false;
        int32_t other = side.across == SK_NONE ? SK_NONE : find_piece(build, cell, side.across / 3);
        if (other == SK_NONE || !meets(walk->points[side.from], walk->points[to], box))
            continue;
        if (build->wrapping[cell] < most_wrapping ||
            !(juts_into(walk, side.from, box) || juts_into(walk, to, box)))
            sk_sets_join(build->sets, piece, other);
        else if (!link_pieces(build, piece, cell, side.across / 3))
            return false;
    }
    int32_t columns = build->made->columns;
    return link_pieces(build, piece, cell + columns, triangle) &&
           ((cell + 1) % columns == 0 || link_pieces(build, piece, cell + 1, triangle));
}

static bool outline_meets(const sk_scenery *scenery, const sk_zone *zone, sk_box box) {
    const sk_point *corners = scenery->corners.items + zone->first;
    for (int32_t i = 0, before = zone->count - 1; i < zone->count; before = i++)
        if (meets(corners[before], corners[i], box))
            return true;
    return false;
}

/* Zones from the top down, to the first that holds the whole box. */
static double least_visibility(const sk_scenery *scenery, sk_box box) {
    double least = INFINITY;
    for (size_t i = scenery->zones.count; i-- > 0;) {
        sk_zone *zone = &scenery->zones.items[i];
        if (!sk_boxes_meet(zone->box, box))
            continue;
        sk_scenery alone = *scenery;
        alone.zones.items = zone;
        alone.zones.count = 1;
        if (outline_meets(scenery, zone, box))
            least = SK_MIN(least, zone->visibility);
        else if (sk_scenery_zone(&alone, sk_midpoint(box.min, box.max)))
            return SK_MIN(least, zone->visibility);
    }
    return SK_MIN(least, 1);
}

static bool add_piece(sk_parcels *made, const sk_convex *piece, sk_error *err) {
    for (int i = 0; i < piece->count; i++)
        if (!SK_PUSH(&made->corners, err, piece->corners[i]))
            return false;
    return SK_PUSH(&made->first_corner, err, (int32_t)made->corners.count);
}

static void bound(sk_parcels *made, int32_t index) {
    static const double half_root = 0.70710678118654757;
    sk_octagon *bounds = &made->bounds[index];
    for (int way = 0; way < 8; way++)
        bounds->reach[way] = -INFINITY;
    for (size_t i = (size_t)made->first_corner.items[made->first_piece[index]];
         i < made->corners.count; i++) {
        sk_point at = made->corners.items[i];
        double along[] = {at.x, (at.x + at.y) * half_root, at.y, (at.y - at.x) * half_root};
        for (int way = 0; way < 8; way++)
            bounds->reach[way] =
                SK_MAX(bounds->reach[way], (way < 4 ? along[way] : -along[way - 4]) + made->hair);
    }
    sk_box box = {{-bounds->reach[4], -bounds->reach[6]}, {bounds->reach[0], bounds->reach[2]}};
    sk_parcel *parcel = &made->items[index];
    parcel->centre = sk_midpoint(box.min, box.max);
    parcel->radius = sk_distance(parcel->centre, box.max);
    parcel->visibility = least_visibility(&made->world->features.scenery, box);
}

/* `root` is the first of its pieces. One that fills its cell is kept as a single square. */
static bool add_parcel(builder *build, int32_t root) {
    sk_parcels *made = build->made;
    int32_t index = made->count++, cell = build->pieces.items[root].major;
    sk_parcel *parcel = &made->items[index];
    sk_box box = cell_box(made, cell);
    double largest = -INFINITY;
    sk_point middle = {0, 0};
    for (int32_t i = root; (size_t)i < build->pieces.count && build->pieces.items[i].major == cell;
         i++) {
        if (sk_sets_find(build->sets, i) != root)
            continue;
        build->parcel_of[i] = index;
        sk_convex piece = within(triangle_of(build->walk, build->pieces.items[i].minor), box);
        double area = sk_ring_area(piece.corners, (size_t)piece.count);
        parcel->area += SK_MAX(area, 0);
        for (int corner = 0; area > largest && corner < piece.count; corner++)
            middle = sk_lerp(middle, piece.corners[corner], 1.0 / (corner + 1));
        largest = SK_MAX(largest, area);
        if (!add_piece(made, &piece, build->err))
            return false;
    }
    if (parcel->area >= made->side * made->side * (1 - 1e-9)) {
        made->first_corner.count = (size_t)made->first_piece[index] + 1;
        made->corners.count = (size_t)made->first_corner.items[made->first_piece[index]];
        sk_convex square = {4, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
        middle = sk_midpoint(box.min, box.max);
        if (!add_piece(made, &square, build->err))
            return false;
    }
    parcel->cell = cell;
    parcel->inside = sk_mesh_nearest(build->walk, middle, SK_NONE);
    made->first_piece[index + 1] = (int32_t)made->first_corner.count - 1;
    made->first_in_cell[cell + 1]++;
    bound(made, index);
    return true;
}

static bool link_parcels(builder *build) {
    sk_parcels *made = build->made;
    pair *links = build->links.items;
    if (!SK_ARENA_NEW(&made->arena, made->links, build->links.count))
        return sk_fail_memory(build->err);
    for (size_t i = 0; i < build->links.count; i++)
        links[i] = (pair){build->parcel_of[links[i].major], build->parcel_of[links[i].minor]};
    if (links)
        qsort(links, build->links.count, sizeof *links, compare_pairs);
    for (size_t i = 0, count = 0; i < build->links.count; i++) {
        if (links[i].major == links[i].minor || (i > 0 && !compare_pairs(links + i - 1, links + i)))
            continue;
        made->links[count++] = links[i].minor;
        made->first_link[links[i].major + 1]++;
    }
    for (int32_t i = 0; i < made->count; i++)
        made->first_link[i + 1] += made->first_link[i];
    return true;
}

static bool gather(builder *build) {
    sk_parcels *made = build->made;
    for (int32_t triangle = 0; triangle < build->walk->triangle_count; triangle++)
        if (!cut_triangle(build, triangle))
            return false;
    int32_t pieces = (int32_t)build->pieces.count, count = 0, cells = made->columns * made->rows;
    qsort(build->pieces.items, build->pieces.count, sizeof(pair), compare_pairs);
    if (!SK_NEW(build->sets, pieces, build->err) || !SK_NEW(build->parcel_of, pieces, build->err))
        return false;
    sk_sets_reset(build->sets, pieces);
    for (int32_t i = 0; i < pieces; i++)
        if (!meet_neighbours(build, i))
            return false;
    for (int32_t i = 0; i < pieces; i++)
        count += build->sets[i] == i;
    SK_ARENA_NEW(&made->arena, made->items, count);
    SK_ARENA_NEW(&made->arena, made->bounds, count);
    SK_ARENA_NEW(&made->arena, made->first_link, count + 1);
    SK_ARENA_NEW(&made->arena, made->first_piece, count + 1);
    SK_ARENA_NEW(&made->arena, made->first_in_cell, cells + 1);
    if (!sk_arena_ok(&made->arena, build->err) || !SK_PUSH(&made->first_corner, build->err, 0))
        return false;
    for (int32_t i = 0; i < pieces; i++)
        if (build->sets[i] == i && !add_parcel(build, i))
            return false;
    for (int32_t cell = 0; cell < cells; cell++)
        made->first_in_cell[cell + 1] += made->first_in_cell[cell];
    return link_parcels(build);
}

static bool build_parcels(void *zeroed, const sk_world *world, double side, sk_error *err) {
    sk_parcels *made = zeroed;
    sk_box box = world->walk->bounds, all = world->sight->bounds;
    sk_point first = {floor(box.min.x / side), floor(box.min.y / side)};
    double columns = SK_MAX(ceil(box.max.x / side) - first.x, 1);
    double rows = SK_MAX(ceil(box.max.y / side) - first.y, 1);
    if (!(columns * rows <= most_cells && world->walk->area <= most_floor_cells * side * side))
        return sk_fail(err,
                       "a cell of %g makes %.3g cells, %.3g of them floor, and the limits are %.0f "
                       "and %.0f: use larger ones",
                       side, columns * rows, world->walk->area / side / side, most_cells,
                       most_floor_cells);
    *made = (sk_parcels){.world = world,
                         .sight = sk_sight_build(world->sight, err),
                         .side = side,
                         .hair = 1e-14 * (sk_length(all.min) + sk_length(all.max)),
                         .first = first,
                         .columns = (int32_t)columns,
                         .rows = (int32_t)rows};
    builder build = {.made = made, .walk = world->walk, .err = err};
    bool ok = made->sight && measure_wrapping(&build) && gather(&build);
    SK_VEC_FREE(&build.pieces);
    SK_VEC_FREE(&build.links);
    free(build.wrapping);
    free(build.sets);
    free(build.parcel_of);
    return ok;
}

static void clear_parcels(void *built) {
    sk_parcels *parcels = built;
    sk_sight_free(parcels->sight);
    SK_VEC_FREE(&parcels->first_corner);
    SK_VEC_FREE(&parcels->corners);
    sk_arena_free(&parcels->arena);
}

const sk_cache sk_parcels_cache = {sizeof(sk_parcels), build_parcels, clear_parcels};

/* ---- Walking ---- */

void sk_parcel_walk_init(sk_parcel_walk *walk, const sk_parcels *parcels, sk_arena *arena) {
    SK_ARENA_NEW(arena, walk->found, parcels->count);
    SK_ARENA_NEW(arena, walk->marked, parcels->count);
}

static bool overlap(const sk_octagon *a, const sk_octagon *b) {
    bool apart = false;
    for (int way = 0; way < 4; way++)
        apart |= (a->reach[way] + b->reach[way + 4] < 0) | (b->reach[way] + a->reach[way + 4] < 0);
    return !apart;
}

int32_t sk_parcels_near(const sk_parcels *parcels, sk_parcel_walk *walk, int32_t parcel,
                        sk_octagon *shape, double length) {
    for (int way = 0; way < 8; way++)
        shape->reach[way] += length + parcels->hair;
    int32_t count = 0;
    walk->marked[walk->found[count++] = parcel] = true;
    for (int32_t i = 0; i < count; i++) {
        const int32_t *first = parcels->first_link + walk->found[i];
        for (const int32_t *link = parcels->links + first[0]; link < parcels->links + first[1];
             link++)
            if (!walk->marked[*link] && overlap(shape, &parcels->bounds[*link]))
                walk->marked[walk->found[count++] = *link] = true;
    }
    for (int32_t i = 0; i < count; i++)
        walk->marked[walk->found[i]] = false;
    return count;
}
