#include "sim/floor.h"

#include <string.h>

static const double most_cells = 1 << 24;

/* In cells: a centre this near an outline, which is rounded, gets the exact test. */
static const double doubt = 1e-3;

enum { CROSSED = 1, DOUBTFUL = 2 };

static bool list_centres(sk_floor *floor, sk_error *err) {
    if (!SK_NEW(floor->index, floor->columns * floor->rows, err) ||
        !SK_NEW(floor->centres, floor->columns * floor->rows, err))
        return false;
    for (int32_t row = 0; row < floor->rows; row++) {
        for (int32_t column = 0; column < floor->columns; column++) {
            sk_point centre = sk_scale(sk_add(floor->first, (sk_point){column, row}), floor->cell);
            sk_place place = sk_mesh_locate(floor->world->walk, centre);
            floor->index[row * floor->columns + column] =
                place.triangle == SK_NONE ? SK_NONE : floor->count;
            if (place.triangle != SK_NONE)
                floor->centres[floor->count++] = place;
        }
    }
    return true;
}

bool sk_floor_build(sk_floor *made, const sk_world *world, double cell, sk_error *err) {
    sk_box bounds = world->walk->bounds;
    sk_point corner = {floor(bounds.min.x / cell), floor(bounds.min.y / cell)};
    double columns = ceil(bounds.max.x / cell) - corner.x;
    double rows = ceil(bounds.max.y / cell) - corner.y;
    if (!(columns * rows <= most_cells))
        return sk_fail(err, "a cell of %g makes %.3g cells, and the limit is %.0f: use larger ones",
                       cell, columns * rows, most_cells);
    *made = (sk_floor){.world = world,
                       .cell = cell,
                       .first = {corner.x + 0.5, corner.y + 0.5},
                       .columns = (int32_t)columns,
                       .rows = (int32_t)rows,
                       .sight = sk_sight_build(world->sight, err)};
    return made->sight && list_centres(made, err);
}

void sk_floor_free(sk_floor *floor) {
    sk_sight_free(floor->sight);
    free(floor->index);
    free(floor->centres);
}

static bool build_cached(void *floor, const sk_world *world, double cell, sk_error *err) {
    return sk_floor_build(floor, world, cell, err);
}

static void clear_cached(void *floor) {
    sk_floor_free(floor);
}

const sk_cache sk_floor_cache = {sizeof(sk_floor), build_cached, clear_cached};

/* In cells, with the centres at whole numbers. */
static sk_point on_grid(const sk_floor *grid, sk_point point) {
    return sk_sub(sk_scale(point, 1 / grid->cell), grid->first);
}

static int32_t first_from(double position, int32_t least, int32_t most) {
    return (int32_t)ceil(sk_clamp(position - doubt, least, most + 1));
}

static int32_t last_to(double position, int32_t least, int32_t most) {
    return (int32_t)floor(sk_clamp(position + doubt, least - 1, most));
}

sk_floor_span sk_floor_within(const sk_floor *grid, sk_box box) {
    sk_point low = on_grid(grid, box.min);
    sk_point high = on_grid(grid, box.max);
    return (sk_floor_span){
        first_from(low.x, 0, grid->columns - 1), last_to(high.x, 0, grid->columns - 1),
        first_from(low.y, 0, grid->rows - 1), last_to(high.y, 0, grid->rows - 1)};
}

/* Marks where a side of the outline crosses each row of centres, and the centres close to it. A row
 * of marks has one to spare, for crossings beyond the last centre. */
static void mark_side(uint8_t *marks, sk_floor_span span, sk_point a, sk_point b) {
    sk_point low = a.y < b.y ? a : b;
    sk_point high = a.y < b.y ? b : a;
    double rise = high.y - low.y;
    int32_t last_row = last_to(high.y, span.bottom, span.top);
    for (int32_t row = first_from(low.y, span.bottom, span.top); row <= last_row; row++) {
        uint8_t *own = marks + (size_t)(row - span.bottom) * (size_t)(span.right - span.left + 2);
        double x1 = sk_lerp(low, high, rise > 0 ? fmax((row - doubt - low.y) / rise, 0) : 0).x;
        double x2 = sk_lerp(low, high, rise > 0 ? fmin((row + doubt - low.y) / rise, 1) : 1).x;
        int32_t column = first_from(SK_MIN(x1, x2), span.left, span.right);
        if (low.y <= row && row < high.y)
            own[column - span.left] ^= CROSSED;
        for (int32_t last = last_to(SK_MAX(x1, x2), span.left, span.right); column <= last;
             column++)
            own[column - span.left] |= DOUBTFUL;
    }
}

static bool notices_past_walls(const sk_vision *vision, const sk_cone *cone, sk_point eye,
                               sk_point facing, sk_point point) {
    sk_cone changed = sk_cone_into(vision, *cone, sk_vision_zone(vision, point));
    return sk_cone_holds(&changed, facing, sk_sub(point, eye)) &&
           !sk_barrier_stops(&vision->closed, eye, point);
}

/* The outline of a slightly larger view settles the walls' part; range and cone are tested exactly.
 */
bool sk_floor_look(sk_floor_view *view, const sk_floor *grid, const sk_vision *vision,
                   const sk_cone *cone, sk_place eye, sk_point facing, sk_error *err) {
    view->seen.count = 0;
    if (eye.triangle == SK_NONE)
        return true;
    double range = cone->range * (vision->zones ? sk_scenery_brightest(vision->zones) : 1);
    sk_view larger = {1.01 * range + grid->cell, fmin(cone->fov + 1, 360), sk_heading(facing)};
    if (!sk_isovist_compute(&view->isovist, grid->sight, eye, larger, err))
        return false;
    const sk_outline *outline = &view->isovist.outline;
    sk_box box = {eye.at, eye.at};
    for (size_t i = 0; i < outline->count; i++)
        box = sk_box_with(box, outline->items[i]);
    sk_floor_span span = sk_floor_within(grid, box);
    size_t room = (size_t)(span.right - span.left + 2) * (size_t)(span.top - span.bottom + 2);
    if (!SK_RESERVE(&view->marks, room, err) || !SK_RESERVE(&view->seen, room, err))
        return false;
    uint8_t *mark = memset(view->marks.items, 0, room);
    mark_side(mark, span, on_grid(grid, eye.at), on_grid(grid, eye.at));
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++)
        mark_side(mark, span, on_grid(grid, outline->items[before]),
                  on_grid(grid, outline->items[i]));
    bool bare = !vision->zones && !vision->closed.count;
    for (int32_t row = span.bottom; row <= span.top; row++, mark++) {
        int inside = 0;
        for (int32_t column = span.left; column <= span.right; column++, mark++) {
            inside ^= *mark & CROSSED;
            int32_t cell = grid->index[row * grid->columns + column];
            if (cell == SK_NONE || !(inside || (*mark & DOUBTFUL)))
                continue;
            sk_point centre = grid->centres[cell].at;
            if ((*mark & DOUBTFUL) || cone->rays ? sk_notices(vision, cone, eye, facing, centre)
                : bare ? sk_cone_holds(cone, facing, sk_sub(centre, eye.at))
                       : notices_past_walls(vision, cone, eye.at, facing, centre))
                view->seen.items[view->seen.count++] = cell;
        }
    }
    return true;
}

void sk_floor_view_free(sk_floor_view *view) {
    SK_VEC_FREE(&view->seen);
    SK_VEC_FREE(&view->marks);
    sk_isovist_free(&view->isovist);
}
