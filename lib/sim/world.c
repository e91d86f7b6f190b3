#include "sim/world.h"

#include "base/report.h"

/* About what one episode asks for. */
static const double expected_path_queries = 5000;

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

sk_world *sk_world_new(const sk_shape *walk, const sk_shape *sight, sk_features *features,
                       int threads, sk_error *err) {
    sk_world *world;
    if (!SK_NEW(world, 1, err))
        return NULL;
    world->threads = SK_MAX(threads, 1);
    if (!build_layers(world, walk, sight, err) ||
        !sk_features_fit(features, world->walk, world->sight, err)) {
        sk_world_free(world);
        return NULL;
    }
    world->features = *features;
    *features = (sk_features){0};
    return world;
}

static void free_cached(sk_cached *cached) {
    if (cached->value)
        cached->kind->clear(cached->value);
    free(cached->value);
    free(cached);
}

sk_cached *sk_world_cache(sk_world *world, const sk_cache *kind, double key, sk_error *err) {
    sk_cached *cached = world->caches;
    while (cached && (cached->kind != kind || cached->key != key))
        cached = cached->next;
    if (cached) {
        cached->users++;
        return cached;
    }
    if (!SK_NEW(cached, 1, err))
        return NULL;
    *cached = (sk_cached){kind, key, sk_alloc(1, kind->size, err), 1, world->caches};
    if (!cached->value || !kind->build(cached->value, world, key, err)) {
        free_cached(cached);
        return NULL;
    }
    return world->caches = cached;
}

void sk_world_tidy(sk_world *world) {
    for (sk_cached **link = &world->caches; *link;) {
        sk_cached *cached = *link;
        if (cached->users) {
            link = &cached->next;
        } else {
            *link = cached->next;
            free_cached(cached);
        }
    }
}

void sk_world_free(sk_world *world) {
    if (!world)
        return;
    sk_world_tidy(world);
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
    if ((flags & SK_NEEDS_COVERPOINTS) == SK_NEEDS_COVERPOINTS && !features->coverpoints.count)
        return sk_fail(err, "there are no coverage points: run coverpoints first");
    if ((flags & SK_NEEDS_PATROLS) && !features->patrols.count)
        return sk_fail(err, "there are no patrols: supply patrols=FILE.csv");
    if ((flags & SK_NEEDS_GOALS) && !features->stops.count)
        return sk_fail(err, "there are no goals: supply goals=FILE.csv or stops=FILE.csv");
    return true;
}

static void note_moved_spots(const sk_world *world) {
    const sk_point *spots = world->features.spots.items;
    size_t moved = 0, first = 0;
    for (size_t i = world->features.spots.count; i-- > 0;) {
        if (sk_distance(spots[i], world->spot_places[i].at) > 1e-9 * world->size) {
            moved++;
            first = i;
        }
    }
    if (moved)
        sk_warn(
            "spots: %zu of %zu cannot be stood on, and agents go to the nearest walkable point: "
            "for (%g, %g), that is (%g, %g)",
            moved, world->features.spots.count, spots[first].x, spots[first].y,
            world->spot_places[first].at.x, world->spot_places[first].at.y);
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
    note_moved_spots(world);
    world->spot_targets =
        sk_targets_build(world->paths, world->spot_places, count, world->threads, err);
    return world->spot_targets != NULL;
}

bool sk_world_prepare(sk_world *world, unsigned flags, sk_error *err) {
    if (!check_features(&world->features, flags, err))
        return false;
    if (!(flags & SK_NEVER_ROUTES) &&
        !sk_paths_prepare(world->paths, expected_path_queries, world->threads, err))
        return false;
    if (!prepare_spots(world, flags, err))
        return false;
    if ((flags & SK_NEEDS_SEGMENTS) && !world->roads)
        return (world->roads = sk_roads_build(world, err)) != NULL;
    return true;
}
