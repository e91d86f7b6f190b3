/* Labels on the grid: two breadth-first floods that stop at the edge of what is possible. */
#include "gap/private.h"

enum { UNREACHED = INT32_MAX / 2 };

typedef struct {
    sk_tile tile;
    int32_t la, lb; /* steps */
} visit;

typedef struct {
    sk_grid *grid;
    SK_VEC(visit) visits; /* in order of la; a tile's slot is its place here, plus one */
    SK_VEC(sk_tile) starts, ends;
    sk_tile_range goal; /* around the ends */
    bool for_volume;    /* rather than for the shortest walk alone */
    int32_t spare;      /* steps, once the end is reached */
    double cells;       /* the volume has at least these */
} flood;

static int32_t *slot_of(const flood *work, sk_tile tile) {
    return &work->grid->slots[sk_tiles_offset(work->grid->level->range, tile)];
}

static void flood_free(flood *work) {
    for (size_t i = 0; i < work->visits.count; i++)
        *slot_of(work, work->visits.items[i].tile) = 0;
    SK_VEC_FREE(&work->visits);
    SK_VEC_FREE(&work->starts);
    SK_VEC_FREE(&work->ends);
}

static bool add_tile(flood *work, bool end, sk_tile tile, sk_error *err) {
    if (!end)
        return SK_PUSH(&work->starts, err, tile);
    work->goal = work->ends.count ? sk_tiles_with(work->goal, tile) : (sk_tile_range){tile, tile};
    return SK_PUSH(&work->ends, err, tile);
}

/* An observed place stands for its tile, and for all whose centres are within the tolerance. */
static bool add_tiles_near(flood *work, bool end, sk_point point, sk_error *err) {
    const sk_gap_level *level = work->grid->level;
    double cell = level->rules.cell, tolerance = level->rules.tolerance;
    sk_tile own;
    bool snapped = sk_grid_snap(work->grid, point, &own);
    if (snapped && !add_tile(work, end, own, err))
        return false;
    sk_point reach = {tolerance, tolerance};
    sk_tile_range near = sk_tiles_under((sk_box){sk_sub(point, reach), sk_add(point, reach)}, cell);
    for (int32_t col = SK_MAX(near.min.col, level->range.min.col);
         col <= SK_MIN(near.max.col, level->range.max.col); col++) {
        for (int32_t row = SK_MAX(near.min.row, level->range.min.row);
             row <= SK_MIN(near.max.row, level->range.max.row); row++) {
            sk_tile tile = {col, row};
            if (sk_tile_same(tile, own) || !sk_grid_is_free(work->grid, tile) ||
                sk_distance(sk_tile_centre(tile, cell), point) > tolerance + SK_TILE_SHIFT * cell)
                continue;
            if (!add_tile(work, end, tile, err))
                return false;
        }
    }
    return (end ? work->ends.count : work->starts.count) > 0 ||
           sk_fail(err, "no tile near (%g, %g) has a walkable centre: lower --cell", point.x,
                   point.y);
}

/* No walk to an end takes fewer steps. */
static int32_t steps_at_least(const flood *work, sk_tile tile) {
    sk_tile_range goal = work->goal;
    return SK_MAX(0, SK_MAX(goal.min.col - tile.col, tile.col - goal.max.col)) +
           SK_MAX(0, SK_MAX(goal.min.row - tile.row, tile.row - goal.max.row));
}

static bool enter(flood *work, sk_tile tile, int32_t la, int32_t steps, sk_error *err) {
    int32_t *slot = slot_of(work, tile);
    if (*slot || la + steps_at_least(work, tile) > steps)
        return true;
    if (work->for_volume && !work->spare && sk_tile_same(tile, work->ends.items[0]) &&
        work->starts.count == 1)
        work->spare = steps - la;
    /* There is time to come here, go back to the start, and still take the shortest walk. */
    work->cells += SK_MAX(0, work->spare - 2 * la);
    double bytes = (double)work->visits.count * SK_LABEL_BYTES + work->cells * SK_LEAST_CELL_BYTES;
    if (!sk_gap_check_memory(&work->grid->level->rules, bytes, err))
        return false;
    if (!SK_PUSH(&work->visits, err, (visit){tile, la, UNREACHED}))
        return false;
    *slot = (int32_t)work->visits.count;
    return true;
}

/* Visits the tiles that might lie on a walk of `steps`, and sets `least` to the shortest walk. */
static bool flood_forward(flood *work, int32_t steps, int32_t *least, sk_error *err) {
    for (size_t i = 0; i < work->starts.count; i++) {
        if (!enter(work, work->starts.items[i], 0, steps, err))
            return false;
    }
    for (size_t i = 0; i < work->visits.count; i++) {
        visit here = work->visits.items[i];
        unsigned exits = sk_grid_exits(work->grid, here.tile);
        for (int side = 0; side < SK_TILE_SIDES; side++) {
            if ((exits >> side & 1) &&
                !enter(work, sk_tile_beside(here.tile, side), here.la + 1, steps, err))
                return false;
        }
    }
    *least = UNREACHED;
    for (size_t i = 0; work->visits.count && i < work->ends.count; i++) {
        int32_t slot = *slot_of(work, work->ends.items[i]);
        if (slot)
            *least = SK_MIN(*least, work->visits.items[slot - 1].la);
    }
    return true;
}

static void enter_backward(flood *work, sk_tile tile, int32_t lb, int32_t steps, sk_steps *queue) {
    int32_t slot = *slot_of(work, tile);
    if (!slot)
        return;
    visit *there = &work->visits.items[slot - 1];
    if (there->lb == UNREACHED && there->la + lb <= steps) {
        there->lb = lb;
        queue->items[queue->count++] = slot - 1;
    }
}

static bool flood_backward(flood *work, sk_spacetime *volume, sk_error *err) {
    sk_steps queue = {0};
    if (!SK_RESERVE(&volume->labels, work->visits.count, err) ||
        !SK_NEW(queue.items, work->visits.count, err))
        return false;
    for (size_t i = 0; i < work->ends.count; i++)
        enter_backward(work, work->ends.items[i], 0, volume->steps, &queue);
    for (size_t i = 0; i < queue.count; i++) {
        visit here = work->visits.items[queue.items[i]];
        sk_point centre = sk_tile_centre(here.tile, volume->rules.cell);
        volume->labels.items[volume->labels.count++] =
            (sk_tile_label){.tile = here.tile,
                            .la = sk_spacetime_time(volume, here.la),
                            .lb = sk_spacetime_time(volume, here.lb),
                            .start = here.la == 0,
                            .end = here.lb == 0,
                            .extent = {centre, centre}};
        unsigned exits = sk_grid_exits(work->grid, here.tile);
        for (int side = 0; side < SK_TILE_SIDES; side++) {
            if (exits >> side & 1)
                enter_backward(work, sk_tile_beside(here.tile, side), here.lb + 1, volume->steps,
                               &queue);
        }
    }
    SK_VEC_FREE(&queue);
    return true;
}

static bool flood_between(flood *work, sk_point from, sk_point to, int32_t steps, int32_t *least,
                          sk_error *err) {
    return add_tiles_near(work, false, from, err) && add_tiles_near(work, true, to, err) &&
           flood_forward(work, steps, least, err);
}

bool sk_flood_shortest(sk_grid *grid, sk_point from, sk_point to, double *length, sk_error *err) {
    /* Doubling the allowance keeps the cost near that of the walk, until it spans the level. */
    size_t tiles = sk_tiles_count(grid->level->range);
    int32_t least = UNREACHED;
    for (size_t steps = 16; least == UNREACHED && steps / 4 <= tiles; steps *= 2) {
        flood work = {.grid = grid};
        bool ok = flood_between(&work, from, to, (int32_t)SK_MIN(steps, UNREACHED), &least, err);
        flood_free(&work);
        if (!ok)
            return false;
    }
    *length = least == UNREACHED ? INFINITY : least * grid->level->rules.cell;
    return true;
}

bool sk_flood_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err) {
    flood work = {.grid = grid, .for_volume = true};
    int32_t least = UNREACHED;
    bool ok = flood_between(&work, gap->from, gap->to, volume->steps, &least, err) &&
              flood_backward(&work, volume, err);
    flood_free(&work);
    volume->dt_min = sk_spacetime_time(volume, least);
    return ok && (least != UNREACHED ||
                  sk_gap_shortest(grid, gap->from, gap->to, gap->speed, &volume->dt_min, err));
}
