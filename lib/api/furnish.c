/* From what was added to a level, to a world with all that a game's strategies need. */
#include "api/api.h"

#include "cover/cover.h"
#include "run/stages.h"

static bool add_segments(sk_world *world, sk_error *err) {
    sk_segments edges = {0};
    bool ok = sk_skeleton_build(world->walk, sk_skeleton_defaults(), &edges, err) &&
              sk_segments_cut(&world->features.segments, edges.items, edges.count,
                              SK_SEGMENT_LENGTH, err);
    if (!ok)
        world->features.segments.count = 0;
    SK_VEC_FREE(&edges);
    return ok;
}

static bool add_spots(sk_world *world, sk_error *err) {
    sk_spots spots = {0};
    bool ok = sk_spots_find(world->sight, world->walk, sk_spots_defaults(), &spots, err) &&
              SK_RESERVE(&world->features.spots, spots.count, err);
    for (size_t i = 0; ok && i < spots.count; i++)
        world->features.spots.items[world->features.spots.count++] = spots.items[i].at;
    SK_VEC_FREE(&spots);
    return ok;
}

static bool keep_cover(sk_features *features, const sk_cover *cover, sk_error *err) {
    features->covers.count = 0;
    if (!SK_RESERVE(&features->coverpoints, cover->points.count, err))
        return false;
    for (int32_t point = 0; point < (int32_t)cover->points.count; point++) {
        sk_list seen = sk_lists_at(&cover->sees, point);
        for (int32_t i = 0; i < seen.count; i++)
            if (!SK_PUSH(&features->covers, err, (sk_post_view){point, seen.ids[i]}))
                return false;
    }
    for (int32_t contour = 0; contour < sk_lists_count(&cover->contours); contour++) {
        sk_list stops = sk_lists_at(&cover->contours, contour);
        for (int32_t seq = 0; seq < stops.count; seq++)
            features->coverpoints.items[stops.ids[seq]] =
                (sk_post){cover->points.items[stops.ids[seq]], contour, seq};
    }
    features->coverpoints.count = cover->points.count;
    return true;
}

static bool add_coverpoints(sk_world *world, sk_error *err) {
    sk_features *features = &world->features;
    sk_cover_points spots = {features->spots.items, features->spots.count, 0};
    sk_cover_settings settings = sk_cover_defaults(world->sight->bounds);
    sk_cover cover = {0};
    sk_cover_report report = {0};
    bool ok = sk_cover_build(world->walk, world->sight, &spots, &settings, &cover, &report, err) &&
              keep_cover(features, &cover, err);
    SK_VEC_FREE(&report.unseen);
    sk_cover_free(&cover);
    return ok;
}

bool sk_api_make_world(skulk_level *level, sk_error *err) {
    if (!level->world && (!level->walk.rings.count || !level->sight.rings.count))
        return sk_fail(err, "the level has no outline in its %s layer: add a ring",
                       level->walk.rings.count ? "sight" : "walk");
    if (!level->world)
        level->world = sk_world_new(&level->walk, &level->sight, &level->features, 1, err);
    return level->world != NULL;
}

bool sk_api_furnish(skulk_level *level, unsigned needs, sk_error *err) {
    /* Any agent may be sent along a path, whatever its strategy. */
    if (!sk_api_make_world(level, err) || !sk_world_prepare(level->world, 0, err))
        return false;
    sk_world *world = level->world;
    if ((needs & SK_NEEDS_SEGMENTS) && !world->features.segments.count && !add_segments(world, err))
        return false;
    if ((needs & SK_NEEDS_SPOTS) && !world->features.spots.count && !add_spots(world, err))
        return false;
    return (needs & SK_NEEDS_COVERPOINTS) != SK_NEEDS_COVERPOINTS ||
           world->features.coverpoints.count || add_coverpoints(world, err);
}
