#include "sim/watch.h"

#include "geom/predicates.h"
#include "sim/body.h"
#include "sim/vectors.h"

static const double cos_ahead = 0.6;

static bool is_corner(const sk_mesh *mesh, sk_place place) {
    for (int i = 0; i < 3; i++)
        if (sk_same(sk_edge_start(mesh, 3 * place.triangle + i), place.at))
            return true;
    return false;
}

static void index_segment(sk_watch_map *map, const sk_world *world, int segment) {
    int32_t triangles[SK_SAMPLES];
    for (int sample = 0; sample < SK_SAMPLES; sample++) {
        sk_place place =
            sk_mesh_locate(world->sight, sk_sample_point(world->roads, segment, sample));
        if (place.triangle == SK_NONE)
            return;
        if (is_corner(world->sight, place)) {
            map->next[SK_SAMPLES * segment] = map->first_at_corner;
            map->first_at_corner = SK_SAMPLES * segment;
            return;
        }
        triangles[sample] = place.triangle;
    }
    for (int sample = 0; sample < SK_SAMPLES; sample++) {
        map->next[SK_SAMPLES * segment + sample] = map->first[triangles[sample]];
        map->first[triangles[sample]] = SK_SAMPLES * segment + sample;
    }
}

static void index_segments(sk_watch_map *map, const sk_world *world) {
    map->first_at_corner = SK_NONE;
    for (int32_t triangle = 0; triangle < world->sight->triangle_count; triangle++)
        map->first[triangle] = SK_NONE;
    for (int i = 0; i < world->roads->count; i++) {
        map->middles.added[map->middles.count++] = (sk_binned){world->roads->middles[i], i};
        index_segment(map, world, i);
    }
    sk_bins_sort(&map->middles);
}

sk_watch_map *sk_watch_map_build(const sk_world *world, sk_error *err) {
    sk_watch_map *map;
    if (!SK_NEW(map, 1, err))
        return NULL;
    sk_bins_init(&map->middles, world->sight->bounds, 0, world->roads->count, &map->arena);
    SK_ARENA_NEW(&map->arena, map->first, world->sight->triangle_count);
    SK_ARENA_NEW(&map->arena, map->next, SK_SAMPLES * world->roads->count);
    if (!sk_arena_ok(&map->arena, err)) {
        sk_watch_map_free(map);
        return NULL;
    }
    index_segments(map, world);
    return map;
}

void sk_watch_map_free(sk_watch_map *map) {
    if (!map)
        return;
    while (map->tables) {
        sk_patches *next = map->tables->next;
        sk_patches_free(map->tables);
        map->tables = next;
    }
    sk_arena_free(&map->arena);
    free(map);
}

/* A range beyond the level's diagonal is as good as any other such. */
static double useful_range(const sk_world *world, double range) {
    return SK_MIN(range, 2 * world->size);
}

static const sk_patches *find_table(const sk_world *world, double range) {
    const sk_patches *table = world->watch_map->tables;
    while (table && table->range != useful_range(world, range))
        table = table->next;
    return table;
}

/* A sweep over many ranges must not fill the memory: past this, it does without. */
enum { TABLE_BYTES_LIMIT = 400 << 20 };

bool sk_watch_map_tabulate(sk_world *world, double range, sk_error *err) {
    sk_watch_map *map = world->watch_map;
    size_t bytes = 0;
    for (const sk_patches *table = map->tables; table; table = table->next)
        bytes += table->blocks.count * sizeof(sk_segment_block);
    if (find_table(world, range) || bytes > TABLE_BYTES_LIMIT)
        return true;
    sk_patches *table = sk_patches_build(world, &map->middles, useful_range(world, range), err);
    if (!table)
        return false;
    table->next = map->tables;
    map->tables = table;
    return true;
}

void sk_watch_init(sk_watch *watch, const sk_world *world, const sk_body *body, sk_arena *arena) {
    const sk_patches *table = find_table(world, body->range);
    *watch = (sk_watch){.world = world,
                        .body = body,
                        .table = table && table->grids ? table : NULL,
                        .cone_offset = INFINITY,
                        .certain = INFINITY};
    if (body->fov <= 180) {
        watch->half_cone = sk_direction(body->fov / 2);
        watch->cone_offset = 0;
    }
    if (watch->table) {
        watch->margin = (float)table->margin;
        watch->per_range = (float)(1 / table->range);
        if (!body->rays && (body->fov <= 180 || body->fov == 360))
            watch->certain = watch->margin;
    }
    SK_ARENA_NEW(arena, watch->seen, world->roads->count);
    SK_ARENA_NEW(arena, watch->list, world->roads->count + 1);
    SK_ARENA_NEW(arena, watch->glimpses, world->roads->count);
    SK_ARENA_NEW(arena, watch->stack, sk_wedges_room(world->sight));
}

void sk_watch_clear(sk_watch *watch) {
    for (int i = 0; i < watch->count; i++)
        watch->seen[watch->list[i]] = false;
    watch->count = 0;
}

static void look_exactly(sk_watch *watch, sk_place eye, sk_point facing, int segment) {
    if (watch->seen[segment])
        return;
    const sk_roads *roads = watch->world->roads;
    const sk_segment *ends = &roads->graph->segments[segment];
    const sk_point samples[] = {ends->a, ends->b, roads->middles[segment]};
    for (size_t i = 0; i < SK_COUNT(samples); i++)
        if (!sk_body_faces(watch->body, facing, sk_sub(samples[i], eye.at)))
            return;
    for (size_t i = 0; i < SK_COUNT(samples); i++)
        if (!sk_body_sees(watch->body, watch->world, eye, facing, samples[i]))
            return;
    sk_watch_add(watch, segment);
}

static inline void touch(sk_watch *watch, sk_point position, int segment) {
    if (sk_distance_squared(position, watch->world->roads->middles[segment]) <=
        SK_TOUCH_DISTANCE * SK_TOUCH_DISTANCE)
        sk_watch_add(watch, segment);
}

/* The inward normals of the cone's sides; zero for a cone that is not convex. */
static inline void cone_sides(const sk_watch *watch, sk_point facing, sk_point sides[2]) {
    sk_point half = watch->half_cone;
    sides[0] = sk_rotate(facing, (sk_point){half.y, half.x});
    sides[1] = sk_rotate(facing, (sk_point){half.y, -half.x});
}

/* Positive strictly inside the wedge, 0 on its rim, negative outside. */
static int depth_in_wedge(const sk_mesh *mesh, sk_point eye, sk_wedge wedge, sk_point point) {
    if (wedge.right == SK_NONE)
        return 1;
    int from_right = sk_orient(eye, mesh->points[wedge.right], point);
    int from_left = -sk_orient(eye, mesh->points[wedge.left], point);
    return SK_MIN(from_right, from_left);
}

static void look_in_wedge(sk_watch *watch, sk_place eye, sk_point facing, sk_wedge wedge) {
    const sk_world *world = watch->world;
    const sk_watch_map *map = world->watch_map;
    for (int32_t i = map->first[wedge.edge / 3]; i != SK_NONE; i = map->next[i]) {
        int segment = i / SK_SAMPLES;
        sk_point point = sk_sample_point(world->roads, segment, i % SK_SAMPLES);
        int depth = depth_in_wedge(world->sight, eye.at, wedge, point);
        if (depth < 0 || !sk_body_faces(watch->body, facing, sk_sub(point, eye.at)))
            continue;
        int64_t *glimpse = &watch->glimpses[segment];
        *glimpse = SK_MAX(*glimpse, 8 * watch->looks) | depth << i % SK_SAMPLES;
        bool whole = *glimpse % 8 == 7;
        if (depth == 0 || (whole && watch->body->rays))
            look_exactly(watch, eye, facing, segment);
        else if (whole)
            sk_watch_add(watch, segment);
    }
}

__attribute__((noinline)) static void look_through_mesh(sk_watch *watch, sk_place eye,
                                                        sk_point facing) {
    const sk_world *world = watch->world;
    const sk_watch_map *map = world->watch_map;
    sk_nearby nearby = sk_bins_near(&map->middles, eye.at, SK_TOUCH_DISTANCE);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));)
        touch(watch, eye.at, middle->id);
    for (int32_t i = map->first_at_corner; i != SK_NONE; i = map->next[i])
        look_exactly(watch, eye, facing, i / SK_SAMPLES);

    sk_wedges wedges = {.mesh = world->sight,
                        .range = useful_range(world, watch->body->range),
                        .stack = watch->stack};
    cone_sides(watch, facing, wedges.sides);
    sk_wedges_start(&wedges, eye);
    watch->looks++;
    for (sk_wedge wedge; sk_wedges_next(&wedges, &wedge);)
        look_in_wedge(watch, eye, facing, wedge);
}

/* A guard, in the floats of its patch. For a point q there, each of these is how far inside q is:
 *     the cone's side i:   q . side[i] + side_offset[i]
 *     the range:           q . pull + range_offset + the block's in_range   (true near the rim) */
typedef struct {
    float x, y;
    float side_x[2], side_y[2], side_offset[2];
    float pull_x, pull_y, range_offset;
} gaze;

SK_KERNEL gaze make_gaze(const sk_watch *watch, sk_point at, sk_point facing) {
    float x = (float)at.x;
    float y = (float)at.y;
    gaze from = {.x = x, .y = y, .pull_x = x * watch->per_range, .pull_y = y * watch->per_range};
    from.range_offset = -0.5F * (x * from.pull_x + y * from.pull_y);
    sk_point sides[2];
    cone_sides(watch, facing, sides);
    for (int i = 0; i < 2; i++) {
        from.side_x[i] = (float)sides[i].x;
        from.side_y[i] = (float)sides[i].y;
        from.side_offset[i] = watch->cone_offset - x * from.side_x[i] - y * from.side_y[i];
    }
    return from;
}

SK_KERNEL float least(float a, float b) {
    return a < b ? a : b;
}

/* a * x + b * y + c. The margin covers the rounding, so fusing the steps changes no result. */
SK_KERNEL float plane(bool fused, float a, float x, float b, float y, float c) {
    return fused ? __builtin_fmaf(a, x, __builtin_fmaf(b, y, c)) : a * x + b * y + c;
}

SK_KERNEL float clearance(bool fused, const gaze *from, const sk_segment_block *block, int end,
                          int lane) {
    float x = block->x[end][lane];
    float y = block->y[end][lane];
    float right = plane(fused, x, from->side_x[0], y, from->side_y[0], from->side_offset[0]);
    float left = plane(fused, x, from->side_x[1], y, from->side_y[1], from->side_offset[1]);
    float in_range = plane(fused, x, from->pull_x, y, from->pull_y,
                           block->in_range[end][lane] + from->range_offset);
    /* There are as many gates as ends, so each end takes one. */
    float in_gate = plane(fused, block->gate_x[end][lane], from->x, block->gate_y[end][lane],
                          from->y, block->gate_offset[end][lane]);
    return least(least(right, left), least(in_range, in_gate));
}

/* Adds the segments that are certainly seen, and returns whether any is in doubt. With `eye`, it
 * settles those too. The range and a convex cone hold the middle if they hold both ends. */
SK_KERNEL bool scan_patch(bool fused, sk_watch *watch, const sk_patch *patch, const gaze *from,
                          const sk_place *eye, sk_point facing) {
    const sk_segment_block *block = watch->table->blocks.items + patch->first_block;
    float possible = -watch->margin;
    float certain = watch->certain;
    unsigned doubts = 0;
    for (int32_t left = patch->block_count; left > 0; left--, block++) {
        float clear[SK_LANES];
        for (int lane = 0; lane < SK_LANES; lane++)
            clear[lane] = least(clearance(fused, from, block, 0, lane),
                                clearance(fused, from, block, 1, lane));
        unsigned lanes = sk_lanes_above(clear, possible);
        if (!lanes)
            continue;
        unsigned sure = sk_lanes_above(clear, certain) & block->decisive;
        doubts |= lanes & ~sure;
        for (lanes &= ~sure; eye && lanes; lanes &= lanes - 1)
            look_exactly(watch, *eye, facing, block->segment[__builtin_ctz(lanes)]);
        bool *seen = watch->seen;
        int *end = watch->list + watch->count;
        for (; sure; sure &= sure - 1) {
            int32_t segment = block->segment[__builtin_ctz(sure)];
            *end = segment;
            end += !seen[segment];
            seen[segment] = true;
        }
        watch->count = (int)(end - watch->list);
    }
    return doubts != 0;
}

static void find_patch(const sk_patches *table, sk_place eye, sk_stance *stance) {
    const sk_patch_grid *grid = &table->grids[eye.triangle];
    sk_point offset = sk_sub(eye.at, grid->origin);
    int column = sk_bins_index(offset.x, table->per_unit, grid->columns);
    int row = sk_bins_index(offset.y, table->per_unit, grid->rows);
    stance->patch = &table->patches.items[grid->first_patch + row * grid->columns + column];
    stance->origin = sk_patch_origin(table, grid, column, row);
    stance->triangle = eye.triangle;
}

/* The rare second pass stays out of line, so that the first keeps its numbers in registers. */
__attribute__((noinline)) static void settle_doubts(sk_watch *watch, const sk_stance *stance,
                                                    sk_place eye, sk_point facing) {
    gaze from = make_gaze(watch, sk_sub(eye.at, stance->origin), facing);
    scan_patch(false, watch, stance->patch, &from, &eye, facing);
}

SK_KERNEL void look_up(bool fused, sk_watch *watch, sk_stance *stance, const sk_place *eye,
                       const sk_point *facing) {
    const sk_patches *table = watch->table;
    sk_point at = sk_sub(eye->at, stance->origin);
    if (!stance->patch || eye->triangle != stance->triangle || SK_MIN(at.x, at.y) < 0 ||
        SK_MAX(at.x, at.y) > table->cell) {
        find_patch(table, *eye, stance);
        at = sk_sub(eye->at, stance->origin);
    }
    const sk_patch *patch = stance->patch;
    /* A corner may be in view while the rest of its triangle is in shadow. */
    if (patch->cornered && is_corner(watch->world->sight, *eye)) {
        look_through_mesh(watch, *eye, *facing);
        return;
    }
    for (int32_t i = 0; i < patch->close_count; i++)
        touch(watch, eye->at, table->close.items[patch->first_close + i]);
    gaze from = make_gaze(watch, at, *facing);
    if (scan_patch(fused, watch, patch, &from, NULL, *facing))
        settle_doubts(watch, stance, *eye, *facing);
}

SK_WIDE void look_up_wide(sk_watch *watch, sk_stance *stance, const sk_place *eye,
                          const sk_point *facing) {
    look_up(true, watch, stance, eye, facing);
}

static __attribute__((noinline)) void look_up_narrow(sk_watch *watch, sk_stance *stance,
                                                     const sk_place *eye, const sk_point *facing) {
    look_up(false, watch, stance, eye, facing);
}

void sk_watch_look(sk_watch *watch, sk_stance *stance, const sk_place *eye,
                   const sk_point *facing) {
    if (eye->triangle == SK_NONE)
        return;
    if (!watch->table)
        look_through_mesh(watch, *eye, *facing);
    else if (SK_HAS_WIDE())
        look_up_wide(watch, stance, eye, facing);
    else
        look_up_narrow(watch, stance, eye, facing);
}

typedef struct {
    int segment;
    double squared;
} candidate;

static bool nearer(candidate a, candidate b) {
    return a.squared < b.squared || (a.squared == b.squared && a.segment < b.segment);
}

/* Among those within `radius`; SK_NONE if none qualifies. An eye in no triangle sees through walls.
 */
static int nearest_within(const sk_world *world, sk_place eye, sk_point facing, double radius) {
    candidate best = {INT32_MAX, radius * radius};
    double least_cosine = sk_dot(facing, facing) > 0 ? cos_ahead : -2;
    sk_nearby nearby = sk_bins_near(&world->watch_map->middles, eye.at, radius);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));) {
        sk_point offset = sk_sub(middle->at, eye.at);
        candidate next = {middle->id, sk_dot(offset, offset)};
        if (nearer(next, best) && sk_dot(facing, offset) >= least_cosine * sqrt(next.squared) &&
            (eye.triangle == SK_NONE || sk_mesh_clear(world->sight, eye, middle->at)))
            best = next;
    }
    return best.segment == INT32_MAX ? SK_NONE : best.segment;
}

static int nearest_anywhere(const sk_world *world, sk_place eye, sk_point facing) {
    double radius = 2 / world->watch_map->middles.per_unit;
    while (radius < world->size) {
        int found = nearest_within(world, eye, facing, radius);
        if (found != SK_NONE)
            return found;
        radius *= 3;
    }
    return nearest_within(world, eye, facing, INFINITY);
}

int sk_watch_nearest(const sk_world *world, sk_place eye, sk_point facing) {
    const sk_point any_way = {0, 0};

    int found = nearest_anywhere(world, eye, facing);
    if (found == SK_NONE)
        found = nearest_anywhere(world, eye, any_way);
    if (found == SK_NONE)
        found = nearest_anywhere(world, (sk_place){eye.at, SK_NONE}, any_way);
    return found;
}
