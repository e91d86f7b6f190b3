/* Labels by Euclidean path distance, to the nearest walkable point of each tile.
 *
 * A shortest path reaches a point straight from the source or from the last corner that it bends
 * round. So each of those roots lights what it sees (a corner, only the wedge that it hides from
 * the path before it), and a tile keeps the least distance that any of them gives. */
#include "gap/private.h"
#include "gap/raster.h"

typedef struct {
    sk_tile tile;
    double distances[2]; /* from the gap's start, and from its end */
    sk_box extent;
} reached;

typedef struct {
    sk_grid *grid;
    SK_VEC(reached) tiles; /* a tile's slot is its place here, plus one */
    sk_place ends[2];
    double slacks[2]; /* how far each may be from the truth */
    double budget;    /* the longest path between them */
    double spare;     /* how much of it the shortest leaves */
    double cells;     /* the volume has at least these */
    sk_tile_range range;
    int side; /* the end that distances are being measured from */
    sk_point root;
    double root_distance;
} field;

/* Degrees added to each side of a wedge, and a share to a range, to cover rounding and chords. */
#define WEDGE_MARGIN 0.5
#define RANGE_MARGIN 1.001

static int32_t *slot_of(const field *work, sk_tile tile) {
    return &work->grid->slots[sk_tiles_offset(work->grid->level->range, tile)];
}

/* The root is a corner of the triangle that the piece was cut from, so it is never inside. */
static bool light_piece(void *context, sk_tile tile, const sk_tile_piece *piece, sk_error *err) {
    field *work = context;
    int32_t *slot = slot_of(work, tile);
    if (!*slot && work->side == 1)
        return true;
    if (!*slot) {
        /* There is time to come here, go back to the start, and still take the shortest path. */
        double there = work->root_distance + sk_distance(work->root, piece->points[0]);
        work->cells += SK_MAX(0, work->spare - 2 * there) / work->grid->level->rules.cell;
        double bytes =
            (double)work->tiles.count * SK_LABEL_BYTES + work->cells * SK_LEAST_CELL_BYTES;
        if (!sk_gap_check_memory(&work->grid->level->rules, bytes, err) ||
            !SK_PUSH(&work->tiles, err, (reached){tile, {INFINITY, INFINITY}, sk_box_empty()}))
            return false;
        *slot = (int32_t)work->tiles.count;
    }
    reached *lit = &work->tiles.items[*slot - 1];
    double least = INFINITY;
    for (int i = 0, before = piece->count - 1; i < piece->count; before = i++) {
        sk_point nearest = sk_segment_nearest(piece->points[before], piece->points[i], work->root);
        least = SK_MIN(least, sk_distance_squared(nearest, work->root));
        lit->extent = sk_box_with(lit->extent, piece->points[i]);
    }
    double *distance = &lit->distances[work->side];
    *distance = SK_MIN(*distance, work->root_distance + sqrt(least));
    return true;
}

static bool light_from(field *work, sk_place root, double distance, sk_view view, sk_error *err) {
    sk_grid *grid = work->grid;
    double cell = grid->level->rules.cell;
    view.range = (work->budget - distance + cell) * RANGE_MARGIN;
    if (!sk_isovist_compute(&grid->isovist, grid->level->views, root, view, err))
        return false;
    work->root = root.at;
    work->root_distance = distance;
    const sk_outline *outline = &grid->isovist.outline;
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        sk_point fan[3] = {root.at, outline->items[before], outline->items[i]};
        if (!sk_raster_triangle(fan, cell, work->range, light_piece, work, err))
            return false;
    }
    return true;
}

static double anticlockwise(double from, double to) {
    double angle = sk_angle_wrap(to - from);
    return angle < 0 ? angle + 360 : angle;
}

/* The wedge between a path's direction and the wall that it would bend toward. False if the path
 * runs into the corner instead of past it. */
static bool hidden_wedge(const sk_mesh *mesh, int32_t corner, sk_point before, sk_view *view) {
    sk_point at = mesh->points[corner];
    double leaving = sk_heading(sk_sub(mesh->points[mesh->corners[corner].next], at));
    double arriving = sk_heading(sk_sub(mesh->points[mesh->corners[corner].previous], at));
    double onward = sk_heading(sk_sub(at, before));
    double open = anticlockwise(leaving, arriving), passed = anticlockwise(leaving, onward);
    if (passed > open)
        return false;
    bool first_wall = passed < open / 2;
    double width = first_wall ? passed : open - passed;
    view->heading = (first_wall ? leaving : onward) + width / 2;
    view->fov = width + 2 * WEDGE_MARGIN;
    return true;
}

static bool light_from_corner(field *work, int32_t corner, sk_error *err) {
    const sk_mesh *mesh = work->grid->level->walk;
    sk_place source = work->ends[work->side], root = sk_mesh_corner(mesh, corner);
    /* A tile may be possible though no one point of it is, so look a tile's width beyond. */
    double budget = work->budget + 3 * work->grid->level->rules.cell;
    double rest = sk_distance(root.at, work->ends[1 - work->side].at);
    if (sk_same(source.at, root.at) || sk_distance(source.at, root.at) + rest > budget)
        return true;
    sk_path *path = &work->grid->path;
    if (!sk_path_find(work->grid->finder, source, root, path, err))
        return false;
    if (path->length > work->budget || path->length + rest > budget)
        return true;
    size_t before = path->waypoints.count - 2;
    while (before > 0 && sk_same(path->waypoints.items[before].at, root.at))
        before--;
    sk_view view;
    return !hidden_wedge(mesh, corner, path->waypoints.items[before].at, &view) ||
           light_from(work, root, path->length, view, err);
}

static bool light_side(field *work, int side, sk_error *err) {
    const sk_mesh *mesh = work->grid->level->walk;
    work->side = side;
    if (!light_from(work, work->ends[side], 0, sk_view_defaults(), err))
        return false;
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        if (mesh->corners[corner].bend == SK_REFLEX && !light_from_corner(work, corner, err))
            return false;
    }
    return true;
}

/* An observed place in a wall is moved out of it, and is that much less certain. */
static void place_ends(field *work, sk_point from, sk_point to) {
    const sk_gap_level *level = work->grid->level;
    for (int side = 0; side < 2; side++) {
        sk_point seen = side ? to : from;
        work->ends[side] = sk_mesh_nearest(level->walk, seen, SK_NONE);
        work->slacks[side] = level->rules.tolerance + sk_distance(seen, work->ends[side].at);
    }
}

bool sk_field_shortest(sk_grid *grid, sk_point from, sk_point to, double *length, sk_error *err) {
    field work = {.grid = grid};
    place_ends(&work, from, to);
    if (!sk_path_length(grid->finder, work.ends[0], work.ends[1], length, err))
        return false;
    *length = SK_MAX(0, *length - work.slacks[0] - work.slacks[1]);
    return true;
}

/* The tiles round the circle that holds every path within the budget. */
static sk_tile_range tiles_in_reach(const field *work) {
    const sk_gap_level *level = work->grid->level;
    sk_point middle = sk_midpoint(work->ends[0].at, work->ends[1].at);
    double radius = work->budget / 2 + 2 * level->rules.cell;
    sk_box box = level->walk->bounds;
    box.min =
        (sk_point){SK_MAX(box.min.x, middle.x - radius), SK_MAX(box.min.y, middle.y - radius)};
    box.max =
        (sk_point){SK_MIN(box.max.x, middle.x + radius), SK_MIN(box.max.y, middle.y + radius)};
    return sk_tiles_under(box, level->rules.cell);
}

static double to_microseconds(double seconds) {
    return floor(seconds * 1e6 + 0.5) / 1e6;
}

static bool keep_possible(const field *work, sk_spacetime *volume, sk_error *err) {
    for (size_t i = 0; i < work->tiles.count; i++) {
        const reached *tile = &work->tiles.items[i];
        double from_start = SK_MAX(0, tile->distances[0] - work->slacks[0]);
        double to_end = SK_MAX(0, tile->distances[1] - work->slacks[1]);
        double la = SK_MIN(to_microseconds(from_start / volume->speed), volume->dt);
        double lb = to_microseconds(to_end / volume->speed);
        if ((from_start + to_end) / volume->speed <= volume->dt + SK_INSTANT &&
            !SK_PUSH(&volume->labels, err,
                     (sk_tile_label){tile->tile, la, SK_MIN(lb, volume->dt - la), from_start == 0,
                                     to_end == 0, tile->extent}))
            return false;
    }
    return true;
}

bool sk_field_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err) {
    if (!sk_gap_shortest(grid, gap->from, gap->to, gap->speed, &volume->dt_min, err))
        return false;
    if (volume->dt_min > volume->dt + SK_INSTANT)
        return true;
    field work = {.grid = grid};
    place_ends(&work, gap->from, gap->to);
    work.budget = (volume->dt + SK_INSTANT) * gap->speed + work.slacks[0] + work.slacks[1];
    work.spare = (volume->dt - volume->dt_min) * gap->speed;
    work.range = tiles_in_reach(&work);
    bool ok =
        light_side(&work, 0, err) && light_side(&work, 1, err) && keep_possible(&work, volume, err);
    for (size_t i = 0; i < work.tiles.count; i++)
        *slot_of(&work, work.tiles.items[i].tile) = 0;
    SK_VEC_FREE(&work.tiles);
    return ok;
}
