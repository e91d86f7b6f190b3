/* A gap's clock, and its labels by either kind of move. */
#include "gap/private.h"

bool sk_gap_check_memory(const sk_gap_rules *rules, double bytes, sk_error *err) {
    return bytes <= rules->memory ||
           sk_fail(
               err,
               "the space-time volume needs at least %.0f MB of memory, and the limit is %g MB: "
               "shorten the gap, or raise --cell or --memory",
               ceil(bytes / 0x1p20), rules->memory / 0x1p20);
}

bool sk_gap_shortest(sk_grid *grid, sk_point from, sk_point to, double speed, double *seconds,
                     sk_error *err) {
    double length = INFINITY;
    bool ok = grid->level->rules.moves == SK_MOVES_GRID
                  ? sk_flood_shortest(grid, from, to, &length, err)
                  : sk_field_shortest(grid, from, to, &length, err);
    *seconds = length / speed;
    return ok;
}

static int nearest_direction(double heading, int directions) {
    if (isnan(heading))
        return directions;
    int part = (int)floor((sk_angle_wrap(heading) + 360) * directions / 360 + 0.5) % directions;
    return directions == SK_TILE_SIDES ? part : part / 2 + part % 2 * SK_TILE_SIDES;
}

static bool set_clock(sk_spacetime *volume, const sk_gap *gap, sk_error *err) {
    const sk_gap_rules *rules = &volume->rules;
    bool on_grid = rules->moves == SK_MOVES_GRID;
    volume->t1 = gap->t1 - rules->time_tolerance;
    volume->t2 = gap->t2 + rules->time_tolerance;
    volume->speed = gap->speed;
    volume->step = rules->cell / gap->speed;
    volume->dt = volume->t2 - volume->t1;
    /* The slack forgives the rounding in 0.3 - 0.1, and in differences of calendar times. */
    double slack = SK_MIN(SK_INSTANT / volume->step, 1e-3);
    double exact = volume->dt / volume->step;
    double steps = on_grid ? floor(exact + slack) : SK_MAX(1, ceil(exact - 1e-9));
    if (!(steps <= SK_MOST_STEPS))
        return sk_fail(err,
                       "the gap has %.0f steps, and the limit on a space-time volume in memory is "
                       "%d: shorten the gap, or raise --cell",
                       steps, SK_MOST_STEPS);
    volume->steps = (int32_t)steps;
    if (on_grid)
        volume->dt = sk_spacetime_time(volume, volume->steps);
    else if (volume->dt > 0)
        volume->step = volume->dt / steps;
    else
        volume->steps = 0;
    volume->directions = on_grid ? SK_TILE_SIDES : SK_DIRECTIONS;
    volume->facing = nearest_direction(gap->heading, volume->directions);
    return true;
}

/* One pass of a counting sort, by column or by row. `starts` is zeroed scratch. */
static void distribute(const sk_tile_label *from, sk_tile_label *to, size_t count, bool by_col,
                       sk_tile_range range, size_t *starts) {
    int32_t least = by_col ? range.min.col : range.min.row;
    int32_t most = by_col ? range.max.col : range.max.row;
    for (size_t i = 0; i < count; i++)
        starts[(by_col ? from[i].tile.col : from[i].tile.row) - least + 1]++;
    for (int32_t key = 0; key < most - least; key++)
        starts[key + 1] += starts[key];
    for (size_t i = 0; i < count; i++)
        to[starts[(by_col ? from[i].tile.col : from[i].tile.row) - least]++] = from[i];
}

/* A comparison sort would take longer than the floods. */
static bool sort_labels(sk_spacetime *volume, sk_error *err) {
    sk_tile_label *labels = volume->labels.items, *by_row = NULL;
    size_t count = volume->labels.count, *starts = NULL;
    sk_tile_range range = {labels[0].tile, labels[0].tile};
    for (size_t i = 1; i < count; i++)
        range = sk_tiles_with(range, labels[i].tile);
    size_t cols = sk_tiles_width(range) + 1, rows = (size_t)(range.max.row - range.min.row) + 2;
    bool ok = SK_NEW(by_row, count, err) && SK_NEW(starts, cols + rows, err);
    if (ok) {
        distribute(labels, by_row, count, false, range, starts);
        distribute(by_row, labels, count, true, range, starts + rows);
    }
    free(by_row);
    free(starts);
    return ok;
}

bool sk_spacetime_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err) {
    volume->rules = grid->level->rules;
    volume->labels.count = 0;
    if (!set_clock(volume, gap, err))
        return false;
    if (!(volume->rules.moves == SK_MOVES_GRID ? sk_flood_label(volume, grid, gap, err)
                                               : sk_field_label(volume, grid, gap, err)))
        return false;
    if (isinf(volume->dt_min))
        return sk_fail(err, "no walk leads from (%g, %g) to (%g, %g)%s", gap->from.x, gap->from.y,
                       gap->to.x, gap->to.y,
                       volume->rules.moves == SK_MOVES_GRID
                           ? "; if a narrow passage joins them, lower --cell"
                           : "");
    if (volume->labels.count == 0)
        return sk_fail(err, "the gap is %g s, but the shortest walk takes %g s",
                       volume->t2 - volume->t1, volume->dt_min);
    return sort_labels(volume, err);
}

size_t sk_spacetime_lower_bound(const sk_spacetime *volume, sk_tile tile) {
    size_t low = 0, high = volume->labels.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sk_tile_compare(volume->labels.items[middle].tile, tile) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t sk_spacetime_find(const sk_spacetime *volume, sk_tile tile) {
    size_t at = sk_spacetime_lower_bound(volume, tile);
    bool found = at < volume->labels.count && sk_tile_same(volume->labels.items[at].tile, tile);
    return found ? (int32_t)at : SK_NONE;
}
