#include "strategies/skeleton/patches.h"

#include "base/sort.h"
#include "strategies/skeleton/wedges.h"

/* Past these, the table costs more time and memory (about 100 MB) than it is likely to repay. */
enum { SEGMENT_LIMIT = 8000, VIEW_LIMIT = 2000000, BLOCK_LIMIT = 200000, PATCH_LIMIT = 1000000 };

_Static_assert(SEGMENT_LIMIT <= 64 * 256, "a block numbers its words in a byte");

/* A cell's side, as a share of the side of the floor that there is for each segment. */
static const double cell_share = 1.3;

/* Floats are good to 1e-7 of the distances involved, and a few steps stay well within this. */
static const double margin_share = 1e-5;

enum { MOST_CORNERS = 24 };

/* From where in a triangle one of a segment's points is in view. */
typedef struct {
    int32_t segment, sample;
    sk_wedge wedge;
} view;

typedef struct {
    sk_point corners[MOST_CORNERS];
    int count;
} polygon;

/* sk_dot(normal, point) + offset is the distance on the open side. */
typedef struct {
    sk_point normal;
    double offset;
} gate;

typedef struct {
    gate gates[2 * SK_SAMPLES];
    int count;
    bool partial; /* an open gate does not prove sight */
} gate_list;

typedef struct {
    const sk_world *world;
    const sk_bins *middles;
    sk_patches *table;
    SK_VEC(view) views;  /* by triangle, then segment, then sample */
    SK_VEC(int) in_view; /* of the corner at hand */
    bool too_large;

    /* The patch at hand. */
    sk_point origin, centre;
    polygon floor;
    int lanes_used; /* of the last block */
    int anchor;
    double anchor_squared;
} builder;

static int by_triangle(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const view *)a)->wedge.edge / 3, ((const view *)b)->wedge.edge / 3);
}

static bool collect_views(builder *build, sk_error *err) {
    const sk_world *world = build->world;
    sk_wedges wedges = {.mesh = world->sight, .range = build->table->range};
    bool ok = SK_NEW(wedges.stack, sk_wedges_room(world->sight), err);
    for (int i = 0; ok && !build->too_large && i < SK_SAMPLES * world->roads->count; i++) {
        view found = {.segment = i / SK_SAMPLES, .sample = i % SK_SAMPLES};
        sk_point point = sk_sample_point(world->roads, found.segment, found.sample);
        sk_wedges_start(&wedges, sk_mesh_locate(world->sight, point));
        while (ok && sk_wedges_next(&wedges, &found.wedge))
            ok = SK_PUSH(&build->views, err, found);
        build->too_large = build->views.count > VIEW_LIMIT;
    }
    free(wedges.stack);
    return ok && (build->too_large || sk_sort(build->views.items, build->views.count, sizeof(view),
                                              by_triangle, NULL, err));
}

static double openness(gate line, sk_point point) {
    return sk_dot(line.normal, point) + line.offset;
}

/* Keeps what is on the open side, or shut by less than `slack`. */
static void clip(polygon *shape, gate line, double slack) {
    polygon kept;
    kept.count = 0;
    for (int i = 0; i < shape->count && kept.count + 2 <= MOST_CORNERS; i++) {
        sk_point from = shape->corners[i];
        sk_point to = shape->corners[i + 1 < shape->count ? i + 1 : 0];
        double here = openness(line, from) + slack;
        double there = openness(line, to) + slack;
        if (here >= 0)
            kept.corners[kept.count++] = from;
        if ((here >= 0) != (there >= 0))
            kept.corners[kept.count++] = sk_lerp(from, to, here / (here - there));
    }
    shape->count = kept.count;
    for (int i = 0; i < kept.count; i++)
        shape->corners[i] = kept.corners[i];
}

static void openness_range(const polygon *shape, gate line, double *least, double *most) {
    *least = INFINITY;
    *most = -INFINITY;
    for (int i = 0; i < shape->count; i++) {
        double distance = openness(line, shape->corners[i]);
        *least = SK_MIN(*least, distance);
        *most = SK_MAX(*most, distance);
    }
}

/* Adds the rims of the wedge that cross the patch. False if the wedge misses the patch. */
static bool add_rims(const builder *build, const view *seen, gate_list *list) {
    if (seen->wedge.right == SK_NONE)
        return true;
    const sk_point *corners = build->world->sight->points;
    sk_point point = sk_sample_point(build->world->roads, seen->segment, seen->sample);
    sk_point rims[2] = {sk_sub(corners[seen->wedge.right], point),
                        sk_sub(point, corners[seen->wedge.left])};
    for (int i = 0; i < 2; i++) {
        gate line = {.normal = sk_perpendicular(sk_unit(rims[i]))};
        line.offset = -sk_dot(line.normal, sk_sub(point, build->origin));
        double least, most;
        openness_range(&build->floor, line, &least, &most);
        if (most < -build->table->margin)
            return false;
        if (least <= build->table->margin)
            list->gates[list->count++] = line;
    }
    return true;
}

/* For the views of one point. False if it is hidden from the whole patch. */
static bool add_sample(const builder *build, const view *views, int count, gate_list *list) {
    gate_list only = {0};
    int meeting = 0;
    for (int i = 0; i < count; i++) {
        gate_list rims = {0};
        if (!add_rims(build, &views[i], &rims))
            continue;
        if (!rims.count)
            return true;
        only = rims;
        meeting++;
    }
    list->partial |= meeting > 1;
    for (int i = 0; meeting == 1 && i < only.count; i++)
        list->gates[list->count++] = only.gates[i];
    return meeting > 0;
}

/* Whether a guard that is certainly through the first `kept` gates is through the others too. */
static bool gates_suffice(const builder *build, const gate *gates, int kept, int count) {
    double margin = build->table->margin;
    polygon open = build->floor;
    for (int i = 0; i < kept; i++)
        clip(&open, gates[i], -0.75 * margin);
    for (int i = kept; i < count; i++) {
        double least, most;
        openness_range(&open, gates[i], &least, &most);
        if (least <= 0.05 * margin)
            return false;
    }
    return true;
}

static void swap_gates(gate *a, gate *b) {
    gate spare = *a;
    *a = *b;
    *b = spare;
}

/* One corner mostly casts a shadow for each of the three points, and the middle's lies between. */
static void drop_idle_gates(const builder *build, gate_list *list) {
    int all = list->count;
    for (int i = all - 1; i >= 0 && list->count > SK_GATES; i--) {
        swap_gates(&list->gates[i], &list->gates[list->count - 1]);
        if (gates_suffice(build, list->gates, list->count - 1, all))
            list->count--;
    }
}

/* Finds the segment a lane in the last block, or else in a new one. Segments come in order. */
static bool take_lane(builder *build, int segment, sk_error *err) {
    sk_patches *table = build->table;
    uint8_t word = (uint8_t)(segment / 64);
    sk_segment_block *block = table->blocks.items + table->blocks.count;
    if (build->lanes_used == SK_LANES || (block[-1].segments[1] && block[-1].words[1] != word)) {
        sk_segment_block shut = {.words = {word}};
        for (int i = 0; i < SK_LANES; i++)
            shut.gate_offset[0][i] = -INFINITY;
        if (!SK_PUSH(&table->blocks, err, shut))
            return false;
        build->lanes_used = 0;
    }
    block = &table->blocks.items[table->blocks.count - 1];
    bool first = word == block->words[0];
    block->segments[!first] |= UINT64_C(1) << segment % 64;
    block->words[1] = word;
    block->split += first;
    build->lanes_used++;
    return true;
}

static bool add_lane(builder *build, int segment, const gate_list *list, sk_error *err) {
    if (!take_lane(build, segment, err))
        return false;
    sk_patches *table = build->table;
    sk_segment_block *block = &table->blocks.items[table->blocks.count - 1];
    int lane = build->lanes_used - 1;
    const sk_segment *ends = &build->world->roads->graph->segments[segment];
    for (int end = 0; end < 2; end++) {
        sk_point offset = sk_sub(end ? ends->b : ends->a, build->origin);
        block->x[end][lane] = (float)offset.x;
        block->y[end][lane] = (float)offset.y;
        block->in_range[end][lane] =
            (float)((table->range - sk_dot(offset, offset) / table->range) / 2);
    }
    double squared = sk_distance_squared(build->world->roads->middles[segment], build->centre);
    if (squared < build->anchor_squared) {
        build->anchor_squared = squared;
        build->anchor = segment;
    }
    for (int i = 0; i < SK_GATES; i++) {
        gate line = i < list->count ? list->gates[i] : (gate){.offset = INFINITY};
        block->gate_x[i][lane] = (float)line.normal.x;
        block->gate_y[i][lane] = (float)line.normal.y;
        block->gate_offset[i][lane] = (float)line.offset;
    }
    block->decisive |= (uint8_t)((!list->partial && list->count <= SK_GATES) << lane);
    return true;
}

static bool near_cell(const builder *build, sk_point point, double distance) {
    double cell = build->table->cell;
    sk_point offset = sk_sub(point, build->origin);
    sk_point inside = {sk_clamp(offset.x, 0, cell), sk_clamp(offset.y, 0, cell)};
    distance += build->table->margin;
    return sk_distance_squared(offset, inside) <= distance * distance;
}

/* For the views of one segment. */
static bool add_segment(builder *build, const view *views, int count, sk_error *err) {
    const sk_segment *ends = &build->world->roads->graph->segments[views->segment];
    if (!near_cell(build, ends->a, build->table->range) ||
        !near_cell(build, ends->b, build->table->range))
        return true;
    gate_list list = {0};
    int first = 0;
    for (int sample = 0; sample < SK_SAMPLES; sample++) {
        int end = first;
        while (end < count && views[end].sample == sample)
            end++;
        if (!add_sample(build, views + first, end - first, &list))
            return true;
        first = end;
    }
    drop_idle_gates(build, &list);
    return add_lane(build, views->segment, &list, err);
}

static bool add_close_segments(builder *build, sk_error *err) {
    double half = build->table->cell / 2;
    sk_point centre = sk_add(build->origin, (sk_point){half, half});
    sk_nearby nearby =
        sk_bins_near(build->middles, centre, half + SK_TOUCH_DISTANCE + build->table->margin);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));)
        if (near_cell(build, middle->at, SK_TOUCH_DISTANCE) &&
            !SK_PUSH(&build->table->close, err, middle->id))
            return false;
    return true;
}

static void cut_floor(builder *build, int32_t triangle) {
    double cell = build->table->cell;
    const gate sides[] = {{{1, 0}, 0}, {{0, 1}, 0}, {{-1, 0}, cell}, {{0, -1}, cell}};
    build->floor.count = 3;
    for (int i = 0; i < 3; i++)
        build->floor.corners[i] =
            sk_sub(sk_edge_start(build->world->sight, 3 * triangle + i), build->origin);
    for (size_t i = 0; i < SK_COUNT(sides); i++)
        clip(&build->floor, sides[i], build->table->margin);
    build->centre = build->origin;
    for (int i = 0; i < build->floor.count; i++)
        build->centre = sk_step(build->centre, build->floor.corners[i], 1.0 / build->floor.count);
}

static sk_patch_view begin_patch(builder *build) {
    build->lanes_used = SK_LANES;
    build->anchor = SK_NONE;
    build->anchor_squared = INFINITY;
    return (sk_patch_view){.first_block = (int32_t)build->table->blocks.count,
                           .first_close = (int32_t)build->table->close.count};
}

static bool end_patch(builder *build, sk_patch_view patch, sk_error *err) {
    sk_patches *table = build->table;
    patch.anchor = build->anchor;
    patch.block_count = (int32_t)table->blocks.count - patch.first_block;
    patch.close_count = (int32_t)table->close.count - patch.first_close;
    build->too_large = table->blocks.count > BLOCK_LIMIT || table->patches.count > PATCH_LIMIT;
    return SK_PUSH(&table->patches, err, patch);
}

static bool add_patch(builder *build, int32_t triangle, const view *views, int count,
                      sk_error *err) {
    sk_patch_view patch = begin_patch(build);
    cut_floor(build, triangle);
    if (!build->floor.count)
        return end_patch(build, patch, err);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && views[end].segment == views[first].segment)
            end++;
        if (!add_segment(build, views + first, end - first, err))
            return false;
    }
    for (int i = 0; i < 3; i++)
        patch.cornered |= near_cell(build, sk_edge_start(build->world->sight, 3 * triangle + i), 0);
    return add_close_segments(build, err) && end_patch(build, patch, err);
}

static bool add_corner(builder *build, sk_place corner, sk_error *err) {
    const sk_world *world = build->world;
    sk_patch_view patch = begin_patch(build);
    build->origin = build->centre = corner.at;
    build->in_view.count = 0;
    sk_nearby nearby = sk_bins_near(build->middles, corner.at, build->table->range);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));) {
        bool in_view = near_cell(build, middle->at, build->table->range);
        for (int sample = 0; in_view && sample < SK_SAMPLES; sample++)
            in_view = sk_mesh_clear(world->sight, corner,
                                    sk_sample_point(world->roads, middle->id, sample));
        if (in_view && !SK_PUSH(&build->in_view, err, middle->id))
            return false;
    }
    sk_sort_ints(build->in_view.items, build->in_view.count);
    for (size_t i = 0; i < build->in_view.count; i++)
        if (!add_lane(build, build->in_view.items[i], &(gate_list){0}, err))
            return false;
    return add_close_segments(build, err) && end_patch(build, patch, err);
}

static bool add_corners(builder *build, sk_error *err) {
    const sk_mesh *sight = build->world->sight;
    sk_patches *table = build->table;
    if (!SK_NEW(table->at_corners, sight->corner_count, err))
        return false;
    for (int32_t corner = 0; corner < sight->corner_count && !build->too_large; corner++) {
        bool trodden = sight->corners[corner].bend == SK_REFLEX &&
                       sk_mesh_holds(build->world->walk, sight->points[corner]);
        table->at_corners[corner] = trodden ? (int32_t)table->patches.count : SK_NONE;
        if (trodden && !add_corner(build, sk_mesh_corner(sight, corner), err))
            return false;
    }
    return true;
}

static bool add_triangle(builder *build, int32_t triangle, const view *views, int count,
                         sk_error *err) {
    sk_patches *table = build->table;
    sk_box box = sk_box_empty();
    for (int i = 0; i < 3; i++)
        box = sk_box_with(box, sk_edge_start(build->world->sight, 3 * triangle + i));
    sk_point cells = sk_scale(sk_sub(box.max, box.min), table->per_unit);
    sk_patch_grid *grid = &table->grids[triangle];
    *grid = (sk_patch_grid){box.min, (int32_t)cells.x + 1, (int32_t)cells.y + 1,
                            (int32_t)table->patches.count};
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns && !build->too_large; column++) {
            build->origin = sk_patch_origin(table, grid, column, row);
            if (!add_patch(build, triangle, views, count, err))
                return false;
        }
    }
    return true;
}

static bool add_triangles(builder *build, sk_error *err) {
    int32_t count = build->world->sight->triangle_count;
    if (!SK_NEW(build->table->grids, count, err))
        return false;
    size_t end = 0;
    for (int32_t triangle = 0; triangle < count && !build->too_large; triangle++) {
        size_t first = end;
        while (end < build->views.count && build->views.items[end].wedge.edge / 3 == triangle)
            end++;
        const view *views = end > first ? build->views.items + first : NULL;
        if (!add_triangle(build, triangle, views, (int)(end - first), err))
            return false;
    }
    return true;
}

static void empty(sk_patches *table) {
    free(table->at_corners);
    table->at_corners = NULL;
    free(table->grids);
    table->grids = NULL;
    SK_VEC_FREE(&table->patches);
    SK_VEC_FREE(&table->blocks);
    SK_VEC_FREE(&table->close);
}

sk_patches *sk_patches_build(const sk_world *world, const sk_bins *middles, double range,
                             sk_error *err) {
    sk_patches *table;
    if (!SK_NEW(table, 1, err))
        return NULL;
    sk_box bounds = world->sight->bounds;
    double cell = cell_share * sqrt(world->sight->area / world->roads->count);
    table->range = range;
    table->cell = SK_MAX(cell, world->size / 1000);
    table->per_unit = 1 / table->cell;
    /* Far from the origin, the doubles' own rounding counts too. */
    table->margin = margin_share * (range + table->cell) * (1 + table->cell / range) +
                    1e-14 * (sk_length(bounds.min) + sk_length(bounds.max));
    builder build = {.world = world, .middles = middles, .table = table};
    build.too_large = world->roads->count > SEGMENT_LIMIT || range < table->cell / 100 ||
                      range < 1e-12 || world->size > 1e12;
    /* With room for one block, there is an array to point into even if nothing is in view. */
    bool ok = SK_RESERVE(&table->blocks, 1, err) && collect_views(&build, err) &&
              add_triangles(&build, err) && add_corners(&build, err);
    SK_VEC_FREE(&build.views);
    SK_VEC_FREE(&build.in_view);
    if (build.too_large)
        empty(table);
    if (ok)
        return table;
    sk_patches_free(table);
    return NULL;
}

void sk_patches_free(sk_patches *table) {
    if (table)
        empty(table);
    free(table);
}
