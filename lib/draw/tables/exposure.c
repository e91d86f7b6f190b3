/* How well the guards watch each place, as heat maps with the blind spots marked. */
#include "draw/tables/subject.h"

#include "base/sort.h"

#include <string.h>

enum { MOST_RINGS = 8 };

typedef struct {
    sk_point at;
    double seen_pct, longest_unseen;
} exposed_cell;

typedef struct {
    SK_VEC(exposed_cell) cells;
    double side;
} exposure;

static int compare_cells(const void *left, const void *right, void *unused) {
    (void)unused;
    const exposed_cell *a = left, *b = right;
    return a->at.y != b->at.y ? SK_COMPARE(a->at.y, b->at.y) : SK_COMPARE(a->at.x, b->at.x);
}

/* Leaves one cell for each place: the episodes' mean share, and their longest wait. */
static void pool_episodes(exposure *table) {
    exposed_cell *cells = table->cells.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < table->cells.count; first = end) {
        exposed_cell pooled = {.at = cells[first].at};
        for (; end < table->cells.count && sk_same(cells[end].at, pooled.at); end++) {
            pooled.seen_pct += cells[end].seen_pct;
            pooled.longest_unseen = SK_MAX(pooled.longest_unseen, cells[end].longest_unseen);
        }
        pooled.seen_pct /= (double)(end - first);
        cells[kept++] = pooled;
    }
    table->cells.count = kept;
}

/* For a table that does not say: the least distance between neighbours. */
static double guess_side(const exposure *table) {
    double side = INFINITY;
    for (size_t i = 1; i < table->cells.count; i++)
        side = SK_MIN(side, sk_distance(table->cells.items[i - 1].at, table->cells.items[i].at));
    return isfinite(side) ? side : 1;
}

static bool read_exposure(const sk_subject *shown, exposure *table, sk_error *err) {
    sk_reader *rows =
        sk_map_read(shown->map, "exposure", "run episode x y seen_pct longest_unseen cell", err);
    if (!rows)
        return false;
    while (sk_reader_next(rows)) {
        if (strcmp(sk_reader_text(rows, 0), shown->run->run) != 0 ||
            (shown->asked->episode >= 0 && sk_reader_integer(rows, 1) != shown->asked->episode))
            continue;
        table->side = sk_reader_number(rows, 6);
        if (table->side <= 0)
            return sk_fail_row(err, rows, "cell must be above 0");
        exposed_cell cell = {sk_reader_point(rows, 2), sk_reader_number(rows, 4),
                             sk_reader_number(rows, 5)};
        if (!SK_PUSH(&table->cells, err, cell))
            return false;
    }
    if (!sk_sort(table->cells.items, table->cells.count, sizeof(exposed_cell), compare_cells, NULL,
                 err))
        return false;
    pool_episodes(table);
    if (isnan(table->side))
        table->side = guess_side(table);
    return true;
}

/* Among the first `count`, which are sorted. */
static bool has_cell_at(const exposure *table, size_t count, sk_point at) {
    double near = table->side / 4;
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        sk_point offset = sk_sub(table->cells.items[middle].at, at);
        if (fabs(offset.x) <= near && fabs(offset.y) <= near)
            return true;
        if ((fabs(offset.y) > near ? offset.y : offset.x) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static bool is_on_rim(const exposure *table, sk_point at) {
    for (int side = 0; side < 4; side++)
        if (!has_cell_at(table, table->cells.count,
                         sk_step(at, sk_direction(90.0 * side), table->side)))
            return true;
    return false;
}

/* Rows and columns must agree to the last digit, as those that simulate writes do. */
static sk_point on_grid(const exposure *table, sk_point at) {
    sk_point centre = {(floor(at.x / table->side) + 0.5) * table->side,
                       (floor(at.y / table->side) + 0.5) * table->side};
    return sk_distance(centre, at) < table->side / 100 ? centre : at;
}

/* A doorway or a margin can be too narrow to hold any cell's centre. So cells that have no row, but
 * have some floor in them, take the figures of the nearest that has, ring by ring. */
static bool spread_over_floor(exposure *table, const sk_mesh *walk, const sk_mesh *sight,
                              sk_error *err) {
    bool ok = true;
    size_t known = 0;
    for (int ring = 0; ok && ring < MOST_RINGS && known < table->cells.count; ring++) {
        known = table->cells.count;
        for (size_t i = 0; ok && i < 4 * known; i++) {
            exposed_cell cell = table->cells.items[i / 4];
            sk_point from = cell.at;
            cell.at = sk_step(from, sk_direction(90.0 * (double)(i % 4)), table->side);
            if (has_cell_at(table, known, cell.at))
                continue;
            sk_place floor = sk_mesh_nearest(walk, cell.at, SK_NONE);
            sk_point off = sk_sub(floor.at, cell.at);
            if (SK_MAX(fabs(off.x), fabs(off.y)) < 0.499 * table->side &&
                sk_mesh_clear(sight, sk_mesh_nearest(sight, floor.at, SK_NONE),
                              sk_mesh_nearest(walk, from, SK_NONE).at))
                ok = SK_PUSH(&table->cells, err, cell);
        }
        for (size_t i = known; i < table->cells.count; i++)
            table->cells.items[i].at = on_grid(table, table->cells.items[i].at);
        ok = ok && sk_sort(table->cells.items, table->cells.count, sizeof(exposed_cell),
                           compare_cells, NULL, err);
        pool_episodes(table);
    }
    return ok;
}

/* With `rim`, only the outermost cells, at twice their size. */
static void add_cells(sk_scene *scene, const exposure *table, sk_look look, bool waits, bool rim) {
    look.kind = SK_LAYER_CELLS;
    look.size = table->side * (rim ? 2 : 1);
    sk_look blind = {look.name, "never seen", SK_LAYER_CELLS,
                     .paint = {.fill = waits ? SK_INK : SK_PINK}, .size = look.size};
    for (int never = 0; never <= 1; never++) {
        sk_scene_layer(scene, never ? blind : look);
        for (size_t i = 0; i < table->cells.count; i++) {
            const exposed_cell *cell = &table->cells.items[i];
            if ((cell->seen_pct == 0) == never && (!rim || is_on_rim(table, cell->at)))
                sk_scene_mark(scene, cell->at, waits ? cell->longest_unseen : cell->seen_pct, NULL);
        }
    }
}

static bool add_exposed_cells(sk_scene *scene, const sk_subject *shown, sk_look look, bool waits,
                              sk_error *err) {
    exposure table = {0};
    bool ok = read_exposure(shown, &table, err);
    if (ok && shown->walk.rings.count > 0) {
        sk_mesh *walk = sk_mesh_build(&shown->walk, err);
        sk_mesh *sight = walk ? sk_mesh_build(&shown->sight, err) : NULL;
        ok = sight && spread_over_floor(&table, walk, sight, err);
        sk_mesh_free(sight);
        sk_mesh_free(walk);
    }
    /* Cells whose centres are in a wall have no row. Their neighbours reach under the wall, or its
     * foot would be ragged. */
    if (ok && sk_layers_have(shown->layers, "walls"))
        add_cells(scene, &table, look, waits, true);
    if (ok)
        add_cells(scene, &table, look, waits, false);
    SK_VEC_FREE(&table.cells);
    return ok;
}

bool sk_draw_exposure(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"exposure", "seen, % of the time", .scale = {.ramp = SK_RAMP_COOL}};
    return add_exposed_cells(scene, shown, look, false, err);
}

bool sk_draw_unseen(sk_scene *scene, const sk_subject *shown, sk_error *err) {
    sk_look look = {"unseen", "longest time unseen, s", .scale = {.ramp = SK_RAMP_WARM}};
    return add_exposed_cells(scene, shown, look, true, err);
}
