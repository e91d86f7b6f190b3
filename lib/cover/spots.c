#include "cover/spots.h"

#include "base/sort.h"

/* Rounding, not the level, parts two spots nearer than this share of its size; and makes a bend
 * with a smaller sine than this in a straight wall. */
static const double ROUNDING = 1e-9;

typedef struct {
    const sk_mesh *sight, *walk;
    sk_spots_params params;
    sk_spots *spots;
} finder;

static bool add_spot(const finder *find, sk_point at, const char *kind, sk_error *err) {
    return !sk_mesh_holds(find->walk, at) || SK_PUSH(find->spots, err, (sk_spot){at, kind});
}

static bool add_corner_spots(const finder *find, int32_t id, sk_error *err) {
    sk_corner corner = find->sight->corners[id];
    sk_point at = find->sight->points[id];
    sk_point back = sk_unit(sk_sub(find->sight->points[corner.previous], at));
    sk_point ahead = sk_unit(sk_sub(find->sight->points[corner.next], at));
    bool blunt = sk_dot(back, ahead) < 0;
    if (blunt && fabs(sk_cross(back, ahead)) < ROUNDING)
        return true;
    /* Each form of the bisector loses its digits where the other is at its best. */
    sk_point bisector = blunt ? sk_perpendicular(sk_sub(ahead, back))
                              : sk_scale(sk_add(ahead, back), corner.bend == SK_CONVEX ? 1 : -1);
    sk_point inside = sk_step(at, sk_unit(bisector), find->params.offset);
    if (corner.bend == SK_CONVEX)
        return add_spot(find, inside, "convex", err);
    return add_spot(find, sk_step(inside, back, find->params.side), "reflex", err) &&
           add_spot(find, sk_step(inside, ahead, find->params.side), "reflex", err);
}

static bool on_frame(sk_box frame, sk_point a, sk_point b) {
    return (a.x == b.x && (a.x == frame.min.x || a.x == frame.max.x)) ||
           (a.y == b.y && (a.y == frame.min.y || a.y == frame.max.y));
}

static bool add_wall_spot(const finder *find, int32_t wall, sk_error *err) {
    sk_point start = find->sight->points[wall];
    sk_point end = find->sight->points[find->sight->corners[wall].next];
    sk_point normal = sk_perpendicular(sk_unit(sk_sub(end, start)));
    return on_frame(find->sight->bounds, start, end) ||
           add_spot(find, sk_step(sk_midpoint(start, end), normal, find->params.offset), "edge",
                    err);
}

/* The spots kept so far, in an open hash table by square cells one spacing wide. */
typedef struct {
    const sk_spot **slots;
    size_t mask;
    sk_point origin;
    double spacing;
} spot_grid;

static size_t cell_slot(const spot_grid *grid, sk_point at, int right, int up) {
    int64_t column = (int64_t)((at.x - grid->origin.x) / grid->spacing) + right;
    int64_t row = (int64_t)((at.y - grid->origin.y) / grid->spacing) + up;
    return sk_hash_integer(sk_hash_integer(0, (uint64_t)column), (uint64_t)row) & grid->mask;
}

static bool keep_if_apart(spot_grid *grid, const sk_spot *spot) {
    for (int cell = 0; cell < 9; cell++) {
        size_t slot = cell_slot(grid, spot->at, cell % 3 - 1, cell / 3 - 1);
        for (; grid->slots[slot]; slot = (slot + 1) & grid->mask)
            if (sk_distance(grid->slots[slot]->at, spot->at) < grid->spacing)
                return false;
    }
    size_t slot = cell_slot(grid, spot->at, 0, 0);
    while (grid->slots[slot])
        slot = (slot + 1) & grid->mask;
    grid->slots[slot] = spot;
    return true;
}

static int compare_spots(const void *a, const void *b, void *context) {
    const sk_spot *spots = context;
    sk_point first = spots[*(const size_t *)a].at, second = spots[*(const size_t *)b].at;
    return first.x != second.x ? SK_COMPARE(first.x, second.x) : SK_COMPARE(first.y, second.y);
}

/* Goes through the spots by x, then y, and drops each that is too near to one kept. */
static bool thin_out(sk_spots *spots, sk_box bounds, double spacing, sk_error *err) {
    spot_grid grid = {.mask = 1,
                      .origin = bounds.min,
                      .spacing = SK_MAX(spacing, ROUNDING * sk_box_size(bounds))};
    while (grid.mask < 2 * spots->count)
        grid.mask = 2 * grid.mask + 1;
    size_t *order = NULL;
    bool ok = SK_NEW(order, spots->count, err) && SK_NEW(grid.slots, grid.mask + 1, err);
    for (size_t i = 0; ok && i < spots->count; i++)
        order[i] = i;
    ok = ok && sk_sort(order, spots->count, sizeof *order, compare_spots, spots->items, err);
    if (ok) {
        for (size_t i = 0; i < spots->count; i++)
            if (!keep_if_apart(&grid, &spots->items[order[i]]))
                spots->items[order[i]].kind = NULL;
        size_t kept = 0;
        for (size_t i = 0; i < spots->count; i++)
            if (spots->items[i].kind)
                spots->items[kept++] = spots->items[i];
        spots->count = kept;
    }
    free(order);
    free(grid.slots);
    return ok;
}

bool sk_spots_find(const sk_mesh *sight, const sk_mesh *walk, sk_spots_params params,
                   sk_spots *spots, sk_error *err) {
    finder find = {sight, walk, params, spots};
    spots->count = 0;
    for (int32_t i = 0; i < sight->corner_count; i++)
        if (!(params.kind == SK_SPOTS_EDGES ? add_wall_spot : add_corner_spots)(&find, i, err))
            return false;
    return thin_out(spots, walk->bounds, params.spacing, err);
}
