#include "strategies/skeleton/looking.h"

#include "geom/predicates.h"

static const double cos_ahead = 0.6;

static void index_segment(sk_watch_map *map, const sk_world *world, int segment) {
    int32_t triangles[SK_SAMPLES];
    for (int sample = 0; sample < SK_SAMPLES; sample++) {
        sk_place place =
            sk_mesh_locate(world->sight, sk_sample_point(world->roads, segment, sample));
        if (place.triangle == SK_NONE)
            return;
        if (sk_place_corner(world->sight, place) != SK_NONE) {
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

static bool build_map(void *zeroed, const sk_world *world, double range, sk_error *err) {
    sk_watch_map *map = zeroed;
    map->world = world;
    sk_bins_init(&map->middles, world->sight->bounds, 0, world->roads->count, &map->arena);
    SK_ARENA_NEW(&map->arena, map->first, world->sight->triangle_count);
    SK_ARENA_NEW(&map->arena, map->next, SK_SAMPLES * world->roads->count);
    if (!sk_arena_ok(&map->arena, err))
        return false;
    index_segments(map, world);
    map->table = sk_patches_build(world, &map->middles, range, err);
    return map->table != NULL;
}

static void clear_map(void *built) {
    sk_watch_map *map = built;
    sk_patches_free(map->table);
    sk_arena_free(&map->arena);
}

const sk_cache sk_watch_cache = {sizeof(sk_watch_map), build_map, clear_map};

void sk_watch_init(sk_watch *watch, const sk_watch_map *map, sk_cone cone, sk_arena *arena) {
    const sk_world *world = map->world;
    bool suits = map->table->grids && map->table->range == sk_watch_range(world, cone.range);
    *watch = (sk_watch){.world = world,
                        .map = map,
                        .cone = cone,
                        .table = suits ? map->table : NULL,
                        .cone_offset = INFINITY,
                        .certain = INFINITY,
                        .words = (world->roads->count + 63) / 64};
    if (cone.fov <= 180) {
        watch->half_cone = sk_direction(cone.fov / 2);
        watch->cone_offset = 0;
    }
    if (watch->table) {
        watch->margin = (float)watch->table->margin;
        watch->per_range = (float)(1 / watch->table->range);
        if (!cone.rays && (cone.fov <= 180 || cone.fov == 360))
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
        if (!sk_cone_holds(&watch->cone, facing, sk_sub(samples[i], eye.at)))
            return;
    for (size_t i = 0; i < SK_COUNT(samples); i++)
        if (!sk_sees(&(sk_vision){.mesh = watch->world->sight}, &watch->cone, eye, facing,
                     samples[i]))
            return;
    sk_watch_add(watch, segment);
}

bool sk_watch_confirm(const sk_watch *watch, const sk_vision *vision, const sk_cone *cone,
                      sk_place eye, sk_point facing, int segment) {
    const sk_roads *roads = watch->world->roads;
    if (sk_distance_squared(eye.at, roads->middles[segment]) <=
        SK_TOUCH_DISTANCE * SK_TOUCH_DISTANCE)
        return true;
    for (int sample = 0; sample < SK_SAMPLES; sample++)
        if (!sk_notices(vision, cone, eye, facing, sk_sample_point(roads, segment, sample)))
            return false;
    return true;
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
    const sk_watch_map *map = watch->map;
    for (int32_t i = map->first[wedge.edge / 3]; i != SK_NONE; i = map->next[i]) {
        int segment = i / SK_SAMPLES;
        sk_point point = sk_sample_point(world->roads, segment, i % SK_SAMPLES);
        int depth = depth_in_wedge(world->sight, eye.at, wedge, point);
        if (depth < 0 || !sk_cone_holds(&watch->cone, facing, sk_sub(point, eye.at)))
            continue;
        int64_t *glimpse = &watch->glimpses[segment];
        *glimpse = SK_MAX(*glimpse, 8 * watch->looks) | depth << i % SK_SAMPLES;
        bool whole = *glimpse % 8 == 7;
        if (depth == 0 || (whole && watch->cone.rays))
            sk_watch_segment(watch, eye, facing, segment);
        else if (whole)
            sk_watch_add(watch, segment);
    }
}

void sk_watch_through_mesh(sk_watch *watch, sk_place eye, sk_point facing) {
    const sk_world *world = watch->world;
    const sk_watch_map *map = watch->map;
    sk_nearby nearby = sk_bins_near(&map->middles, eye.at, SK_TOUCH_DISTANCE);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));)
        sk_watch_touch(watch, eye.at, middle->id);
    for (int32_t i = map->first_at_corner; i != SK_NONE; i = map->next[i])
        sk_watch_segment(watch, eye, facing, i / SK_SAMPLES);

    sk_wedges wedges = {.mesh = world->sight,
                        .range = sk_watch_range(world, watch->cone.range),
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
static int nearest_within(const sk_watch_map *map, sk_place eye, sk_point facing, double radius) {
    candidate best = {INT32_MAX, radius * radius};
    double least_cosine = sk_dot(facing, facing) > 0 ? cos_ahead : -2;
    sk_nearby nearby = sk_bins_near(&map->middles, eye.at, radius);
    for (const sk_binned *middle; (middle = sk_nearby_next(&nearby));) {
        sk_point offset = sk_sub(middle->at, eye.at);
        candidate next = {middle->id, sk_dot(offset, offset)};
        if (nearer(next, best) && sk_dot(facing, offset) >= least_cosine * sqrt(next.squared) &&
            (eye.triangle == SK_NONE || sk_mesh_clear(map->world->sight, eye, middle->at)))
            best = next;
    }
    return best.segment == INT32_MAX ? SK_NONE : best.segment;
}

static int nearest_anywhere(const sk_watch_map *map, sk_place eye, sk_point facing) {
    double radius = 2 / map->middles.per_unit;
    while (radius < map->world->size) {
        int found = nearest_within(map, eye, facing, radius);
        if (found != SK_NONE)
            return found;
        radius *= 3;
    }
    return nearest_within(map, eye, facing, INFINITY);
}

int sk_watch_nearest(const sk_watch_map *map, sk_place eye, sk_point facing) {
    const sk_point any_way = {0, 0};
    int found = nearest_anywhere(map, eye, facing);
    if (found == SK_NONE)
        found = nearest_anywhere(map, eye, any_way);
    if (found == SK_NONE)
        found = nearest_anywhere(map, (sk_place){eye.at, SK_NONE}, any_way);
    return found;
}
