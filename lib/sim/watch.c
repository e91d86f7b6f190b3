#include "sim/looking.h"

#include "geom/predicates.h"

static const double cos_ahead = 0.6;

static void index_segment(sk_watch_map *map, const sk_world *world, int segment) {
    int32_t triangles[SK_SAMPLES];
    for (int sample = 0; sample < SK_SAMPLES; sample++) {
        sk_place place =
            sk_mesh_locate(world->sight, sk_sample_point(world->roads, segment, sample));
        if (place.triangle == SK_NONE)
            return;
        if (sk_corner_at(world->sight, place) != SK_NONE) {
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
                        .certain = INFINITY,
                        .words = (world->roads->count + 63) / 64};
    if (body->fov <= 180) {
        watch->half_cone = sk_direction(body->fov / 2);
        watch->cone_offset = 0;
    }
    if (watch->table) {
        watch->margin = (float)watch->table->margin;
        watch->per_range = (float)(1 / watch->table->range);
        if (!body->rays && (body->fov <= 180 || body->fov == 360))
            watch->certain = watch->margin;
    }
    SK_ARENA_NEW(arena, watch->seen, watch->words);
    SK_ARENA_NEW(arena, watch->glimpses, world->roads->count);
    SK_ARENA_NEW(arena, watch->stack, sk_wedges_room(world->sight));
}

void sk_watch_segment(sk_watch *watch, sk_place eye, sk_point facing, int segment) {
    if (sk_watch_sees(watch, segment))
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
            sk_watch_segment(watch, eye, facing, segment);
        else if (whole)
            sk_watch_add(watch, segment);
    }
}

void sk_watch_through_mesh(sk_watch *watch, sk_place eye, sk_point facing) {
    const sk_world *world = watch->world;
    const sk_watch_map *map = world->watch_map;
    sk_nearby nearby = sk_bins_near(&map->middles, eye.at, SK_TOUCH_DISTANCE);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));)
        sk_watch_touch(watch, eye.at, middle->id);
    for (int32_t i = map->first_at_corner; i != SK_NONE; i = map->next[i])
        sk_watch_segment(watch, eye, facing, i / SK_SAMPLES);

    sk_wedges wedges = {.mesh = world->sight,
                        .range = useful_range(world, watch->body->range),
                        .stack = watch->stack};
    sk_watch_cone(watch, facing, wedges.sides);
    sk_wedges_start(&wedges, eye);
    watch->looks++;
    for (sk_wedge wedge; sk_wedges_next(&wedges, &wedge);)
        look_in_wedge(watch, eye, facing, wedge);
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
