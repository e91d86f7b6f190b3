#include "sim/world.h"

#include "sim/strategy.h"
#include "sim/watch.h"

/* About what one episode asks for. */
static const double expected_path_queries = 5000;

void sk_features_free(sk_features *features) {
    SK_VEC_FREE(&features->segments);
    SK_VEC_FREE(&features->spots);
    SK_VEC_FREE(&features->coverpoints);
    SK_VEC_FREE(&features->covers);
    SK_VEC_FREE(&features->starts);
    SK_VEC_FREE(&features->patrols);
    SK_VEC_FREE(&features->goals);
}

static bool build_layers(sk_world *world, const sk_shape *walk, const sk_shape *sight,
                         sk_error *err) {
    world->walk = sk_mesh_build(walk, err);
    if (!world->walk)
        return sk_fail_in(err, "the walk layer");
    world->sight = sk_shape_equal(walk, sight) ? world->walk : sk_mesh_build(sight, err);
    if (!world->sight)
        return sk_fail_in(err, "the sight layer");
    world->size = sk_box_size(world->sight->bounds);
    world->paths = sk_paths_build(world->walk, err);
    return world->paths != NULL;
}

static bool check_starts(const sk_world *world, const sk_features *features, sk_error *err) {
    for (size_t i = 0; i < features->starts.count; i++) {
        const sk_start *start = &features->starts.items[i];
        if (start->agent < 0)
            return sk_fail(err, "starts: there is no %s %d: agents count from 0",
                           sk_side_name(start->side), start->agent);
        if (!sk_mesh_holds(world->walk, start->at)) {
            sk_point nearest = sk_mesh_nearest(world->walk, start->at, SK_NONE).at;
            return sk_fail(err,
                           "starts: %s %d is at (%g, %g), which is not walkable: move it, to "
                           "(%g, %g) or further in",
                           sk_side_name(start->side), start->agent, start->at.x, start->at.y,
                           nearest.x, nearest.y);
        }
    }
    return true;
}

static bool has_start(const sk_features *features, int guard) {
    for (size_t i = 0; i < features->starts.count; i++)
        if (features->starts.items[i].side == SK_GUARDS && features->starts.items[i].agent == guard)
            return true;
    return false;
}

/* A guard with a patrol starts on its first waypoint, under every strategy so that comparisons stay
 * paired. Without a heading there, it faces the second. */
static bool add_patrol_starts(const sk_world *world, sk_features *features, sk_error *err) {
    const sk_patrol_stop *stops = features->patrols.items;
    for (size_t i = 0; i < features->patrols.count; i++) {
        if (has_start(features, stops[i].guard))
            continue;
        bool alone = i + 1 == features->patrols.count || stops[i + 1].guard != stops[i].guard;
        sk_start start = {SK_GUARDS, stops[i].guard,
                          sk_mesh_nearest(world->walk, stops[i].at, SK_NONE).at, stops[i].heading};
        if (isnan(start.heading) && !alone)
            start.heading = sk_heading(sk_sub(stops[i + 1].at, stops[i].at));
        if (!SK_PUSH(&features->starts, err, start))
            return false;
    }
    return true;
}

sk_world *sk_world_new(const sk_shape *walk, const sk_shape *sight, sk_features *features,
                       int threads, sk_error *err) {
    sk_world *world;
    if (!SK_NEW(world, 1, err))
        return NULL;
    world->threads = SK_MAX(threads, 1);
    if (!build_layers(world, walk, sight, err) || !check_starts(world, features, err) ||
        !add_patrol_starts(world, features, err)) {
        sk_world_free(world);
        return NULL;
    }
    for (size_t i = 0; i < features->goals.count; i++)
        features->goals.items[i].at =
            sk_mesh_nearest(world->walk, features->goals.items[i].at, SK_NONE).at;
    world->features = *features;
    *features = (sk_features){0};
    return world;
}

void sk_world_free(sk_world *world) {
    if (!world)
        return;
    sk_watch_map_free(world->watch_map);
    sk_roads_free(world->roads);
    sk_targets_free(world->spot_targets);
    free(world->spot_places);
    sk_features_free(&world->features);
    sk_paths_free(world->paths);
    if (world->sight != world->walk)
        sk_mesh_free(world->sight);
    sk_mesh_free(world->walk);
    free(world);
}

static bool check_features(const sk_features *features, unsigned flags, sk_error *err) {
    if ((flags & SK_NEEDS_SEGMENTS) && !features->segments.count)
        return sk_fail(err, "there are no segments: run skeletonize and segmentize first");
    if ((flags & SK_NEEDS_SPOTS) && !features->spots.count)
        return sk_fail(err, "there are no hiding spots: run hidespots first (with a smaller "
                            "--offset if it found none), or supply spots=FILE.csv");
    if ((flags & SK_NEEDS_COVERPOINTS) && !features->coverpoints.count)
        return sk_fail(err, "there are no coverage points: run coverpoints first");
    if ((flags & SK_NEEDS_PATROLS) && !features->patrols.count)
        return sk_fail(err, "there are no patrols: supply patrols=FILE.csv");
    if ((flags & SK_NEEDS_GOALS) && !features->goals.count)
        return sk_fail(err, "there are no goals: supply goals=FILE.csv");
    return true;
}

unsigned sk_needs_implied(unsigned flags) {
    if (flags & SK_WATCHES_SEGMENTS)
        flags |= SK_NEEDS_SEGMENTS;
    if (flags & SK_NEEDS_COVERPOINTS)
        flags |= SK_NEEDS_SPOTS;
    return flags;
}

static bool prepare_spots(sk_world *world, unsigned flags, sk_error *err) {
    size_t count = world->features.spots.count;
    if (count && !world->spot_places) {
        if (!SK_NEW(world->spot_places, count, err))
            return false;
        for (size_t i = 0; i < count; i++)
            world->spot_places[i] =
                sk_mesh_nearest(world->walk, world->features.spots.items[i], SK_NONE);
    }
    if (!(flags & SK_NEEDS_SPOTS) || world->spot_targets)
        return true;
    world->spot_targets =
        sk_targets_build(world->paths, world->spot_places, count, world->threads, err);
    return world->spot_targets != NULL;
}

bool sk_world_prepare(sk_world *world, unsigned flags, sk_error *err) {
    flags = sk_needs_implied(flags);
    if (!check_features(&world->features, flags, err))
        return false;
    if (!(flags & SK_NEVER_ROUTES) &&
        !sk_paths_prepare(world->paths, expected_path_queries, world->threads, err))
        return false;
    if (!prepare_spots(world, flags, err))
        return false;
    if ((flags & SK_NEEDS_SEGMENTS) && !world->roads) {
        world->roads = sk_roads_build(world, err);
        if (!world->roads)
            return false;
    }
    if ((flags & SK_WATCHES_SEGMENTS) && !world->watch_map) {
        world->watch_map = sk_watch_map_build(world, err);
        if (!world->watch_map)
            return false;
    }
    return true;
}
