#include "sight/raster.h"

enum {
    CELLS_PER_CORNER = 24,
    FEWEST_CELLS = 1 << 19,
    MOST_CELLS = 1 << 24,
    WALL_CELLS_PER_CORNER = 32, /* bounds the blocks' lists where walls are many and long */
    UNMEASURED = 255,
};

/* In cells: far more than any rounding of a position. */
static const double margin = 1e-3;

/* A wall on a grid of unit squares, with its lower end first. */
typedef struct {
    sk_point low, high;
    double reach;
    int32_t first_row, last_row;
} stroke;

static stroke stroke_make(const sk_lines *lines, sk_wall wall, int side, double reach) {
    sk_point a = sk_scale(sk_raster_position(lines, wall.start), 1.0 / side);
    sk_point b = sk_scale(sk_raster_position(lines, wall.end), 1.0 / side);
    stroke made = {a.y < b.y ? a : b, a.y < b.y ? b : a, reach / side, 0, 0};
    made.first_row = (int32_t)(made.low.y - made.reach);
    made.last_row = (int32_t)(made.high.y + made.reach);
    return made;
}

/* The squares of one row that are within its reach. */
static void stroke_columns(const stroke *wall, int32_t row, int32_t *first, int32_t *last) {
    double rise = wall->high.y - wall->low.y;
    double enter = rise > 0 ? sk_clamp((row - wall->reach - wall->low.y) / rise, 0, 1) : 0;
    double leave = rise > 0 ? sk_clamp((row + 1 + wall->reach - wall->low.y) / rise, 0, 1) : 1;
    double x1 = sk_lerp(wall->low, wall->high, enter).x;
    double x2 = sk_lerp(wall->low, wall->high, leave).x;
    *first = (int32_t)(SK_MIN(x1, x2) - wall->reach);
    *last = (int32_t)(SK_MAX(x1, x2) + wall->reach);
}

/* A cell is inside if an odd number of walls cross its row's middle to the left of it. */
static bool fill_cells(sk_lines *lines, sk_error *err) {
    uint8_t *crossings;
    if (!SK_NEW(crossings, lines->columns * lines->rows, err))
        return false;
    for (int32_t i = 0; i < lines->mesh->corner_count; i++) {
        stroke wall = stroke_make(lines, lines->walls[i], 1, margin);
        for (int32_t row = wall.first_row; row <= wall.last_row; row++) {
            int32_t column, last;
            for (stroke_columns(&wall, row, &column, &last); column <= last; column++)
                lines->cells[row * lines->columns + column] = SK_CELL_MIXED;
            if (wall.low.y <= row + 0.5 && row + 0.5 < wall.high.y)
                crossings[row * lines->columns + last] ^= 1;
        }
    }
    uint8_t inside = 0;
    for (int32_t cell = 0; cell < lines->columns * lines->rows; cell++) {
        inside ^= crossings[cell];
        if (inside && lines->cells[cell] != SK_CELL_MIXED)
            lines->cells[cell] = UNMEASURED;
    }
    free(crossings);
    return true;
}

/* Two passes of the chessboard distance transform (Rosenfeld and Pfaltz 1966). */
static void measure_clearances(sk_lines *lines) {
    int32_t count = lines->columns * lines->rows;
    for (int32_t step = 1; step >= -1; step -= 2) {
        uint8_t *cell = step > 0 ? lines->cells : lines->cells + count - 1;
        int32_t above = -step * lines->columns;
        for (int32_t i = 0; i < count - 1; i++, cell += step) {
            if (*cell < SK_CELL_FREE)
                continue;
            int least = SK_MIN(cell[above - 1], cell[above + 1]);
            least = SK_MIN(least, cell[above]);
            least = SK_MIN(least, cell[-step]);
            least = SK_MAX(least + 1, SK_CELL_FREE);
            *cell = (uint8_t)SK_MIN(*cell, least);
        }
    }
}

/* Counts the walls of each block, or once there is room for them, lists them. */
static void visit_blocks(sk_lines *lines) {
    int32_t block_columns = lines->columns / SK_BLOCK_SIDE;
    for (int32_t i = 0; i < lines->mesh->corner_count; i++) {
        stroke wall = stroke_make(lines, lines->walls[i], SK_BLOCK_SIDE, 1 + margin);
        for (int32_t row = wall.first_row; row <= wall.last_row; row++) {
            int32_t column, last;
            for (stroke_columns(&wall, row, &column, &last); column <= last; column++) {
                int32_t *place = &lines->first[row * block_columns + column];
                if (lines->listed)
                    lines->listed[--*place] = i;
                else
                    ++*place;
            }
        }
    }
}

static bool list_walls(sk_lines *lines, sk_error *err) {
    int32_t blocks = lines->columns / SK_BLOCK_SIDE * (lines->rows / SK_BLOCK_SIDE);
    if (!SK_ARENA_NEW(&lines->arena, lines->first, blocks + 1))
        return sk_fail_memory(err);
    visit_blocks(lines);
    for (int32_t block = 0; block < blocks; block++)
        lines->first[block + 1] += lines->first[block];
    if (!SK_ARENA_NEW(&lines->arena, lines->listed, lines->first[blocks]))
        return sk_fail_memory(err);
    visit_blocks(lines);
    return true;
}

static bool lay_out(sk_lines *lines, sk_error *err) {
    const sk_mesh *mesh = lines->mesh;
    if (!SK_ARENA_NEW(&lines->arena, lines->walls, mesh->corner_count))
        return sk_fail_memory(err);
    double length = 0;
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        lines->walls[i] = (sk_wall){mesh->points[i], mesh->points[mesh->corners[i].next]};
        length += sk_distance(lines->walls[i].start, lines->walls[i].end);
    }
    sk_point extent = sk_sub(mesh->bounds.max, mesh->bounds.min);
    double corners = mesh->corner_count;
    double cells = sk_clamp(CELLS_PER_CORNER * corners, FEWEST_CELLS, MOST_CELLS);
    lines->scale = fmin(sqrt(cells / (extent.x * extent.y)),
                        fmin(cells / 16 / sk_box_size(mesh->bounds),
                             (FEWEST_CELLS + WALL_CELLS_PER_CORNER * corners) / length));
    lines->columns = ((int32_t)(extent.x * lines->scale) / SK_BLOCK_SIDE + 3) * SK_BLOCK_SIDE;
    lines->rows = ((int32_t)(extent.y * lines->scale) / SK_BLOCK_SIDE + 3) * SK_BLOCK_SIDE;
    SK_ARENA_NEW(&lines->arena, lines->cells, lines->columns * lines->rows);
    return sk_arena_ok(&lines->arena, err);
}

sk_lines *sk_lines_build(const sk_mesh *mesh, sk_error *err) {
    sk_lines *lines;
    if (!SK_NEW(lines, 1, err))
        return NULL;
    lines->mesh = mesh;
    if (!lay_out(lines, err) || !fill_cells(lines, err) || !list_walls(lines, err) ||
        !sk_screens_choose(&lines->screens, lines, err)) {
        sk_lines_free(lines);
        return NULL;
    }
    measure_clearances(lines);
    return lines;
}

void sk_lines_free(sk_lines *lines) {
    if (lines)
        sk_arena_free(&lines->arena);
    free(lines);
}
