#include "api/level.h"

#include "base/version.h"
#include "cover/cover.h"
#include "cover/spots.h"
#include "roadmap/skeleton.h"
#include "sim/strategy.h"

#include <stdio.h>

/* As segmentize's default. */
static const double segment_length = 2;

const char *skulk_version(void) {
    return SK_VERSION;
}

bool sk_api_report(bool ok, const sk_error *err, skulk_error *error) {
    if (!ok && error)
        snprintf(error->message, sizeof error->message, "%s", err->message);
    return ok;
}

skulk_level *skulk_level_new(skulk_error *error) {
    sk_error err;
    skulk_level *level;
    sk_api_report(SK_NEW(level, 1, &err), &err, error);
    return level;
}

void skulk_level_free(skulk_level *level) {
    if (!level)
        return;
    sk_world_free(level->world);
    sk_features_free(&level->features);
    sk_shape_free(&level->walk);
    sk_shape_free(&level->sight);
    free(level);
}

/* Whether the level may still take these points. */
static bool can_add(const skulk_level *level, const skulk_point *points, size_t count,
                    sk_error *err) {
    if (level->world)
        return sk_fail(err, "the level is in use: add everything before making the first game");
    for (size_t i = 0; i < count; i++)
        if (!sk_point_in_limits(sk_api_point(points[i])))
            return sk_fail(err, "(%g, %g) is not a point within %g of the origin", points[i].x,
                           points[i].y, SK_COORDINATE_LIMIT);
    return true;
}

bool skulk_level_add_ring(skulk_level *level, skulk_layers layers, const skulk_point *points,
                          size_t count, bool hole, skulk_error *error) {
    sk_error err;
    sk_point *ring = NULL;
    bool ok = can_add(level, points, count, &err) && SK_NEW(ring, count, &err);
    for (size_t i = 0; ok && i < count; i++)
        ring[i] = sk_api_point(points[i]);
    if (ok && (layers & SKULK_WALK_LAYER))
        ok = sk_shape_add_ring(&level->walk, ring, count, hole, &err);
    if (ok && (layers & SKULK_SIGHT_LAYER))
        ok = sk_shape_add_ring(&level->sight, ring, count, hole, &err);
    free(ring);
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_segment(skulk_level *level, skulk_point a, skulk_point b, skulk_error *error) {
    sk_error err;
    bool ok =
        can_add(level, (skulk_point[]){a, b}, 2, &err) &&
        SK_PUSH(&level->features.segments, &err, (sk_segment){sk_api_point(a), sk_api_point(b)});
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_spot(skulk_level *level, skulk_point spot, skulk_error *error) {
    sk_error err;
    bool ok =
        can_add(level, &spot, 1, &err) && SK_PUSH(&level->features.spots, &err, sk_api_point(spot));
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_start(skulk_level *level, skulk_team team, int agent, skulk_point position,
                           double heading, skulk_error *error) {
    sk_error err;
    sk_start start = {team == SKULK_GUARDS ? SK_GUARDS : SK_HIDERS, agent, sk_api_point(position),
                      isfinite(heading) ? heading : NAN, NULL};
    bool ok = can_add(level, &position, 1, &err) && SK_PUSH(&level->features.starts, &err, start);
    return sk_api_report(ok, &err, error);
}

static const sk_segments *segments_of(const skulk_level *level) {
    return level->world ? &level->world->features.segments : &level->features.segments;
}

size_t skulk_level_segment_count(const skulk_level *level) {
    return segments_of(level)->count;
}

bool skulk_level_segment(const skulk_level *level, size_t index, skulk_point *a, skulk_point *b) {
    if (index >= segments_of(level)->count)
        return false;
    sk_segment segment = segments_of(level)->items[index];
    *a = (skulk_point){segment.a.x, segment.a.y};
    *b = (skulk_point){segment.b.x, segment.b.y};
    return true;
}

static bool add_segments(sk_world *world, sk_error *err) {
    sk_segments edges = {0};
    bool ok =
        sk_skeleton_build(world->walk, sk_skeleton_defaults(), &edges, err) &&
        sk_segments_cut(&world->features.segments, edges.items, edges.count, segment_length, err);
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

bool sk_api_furnish(skulk_level *level, unsigned needs, sk_error *err) {
    if (!level->world && (!level->walk.rings.count || !level->sight.rings.count))
        return sk_fail(err, "the level has no outline in its %s layer: add a ring",
                       level->walk.rings.count ? "sight" : "walk");
    if (!level->world)
        level->world = sk_world_new(&level->walk, &level->sight, &level->features, 1, err);
    sk_world *world = level->world;
    /* Any agent may be sent along a path, whatever its strategy. */
    if (!world || !sk_world_prepare(world, 0, err))
        return false;
    if ((needs & SK_NEEDS_SEGMENTS) && !world->features.segments.count && !add_segments(world, err))
        return false;
    if ((needs & SK_NEEDS_SPOTS) && !world->features.spots.count && !add_spots(world, err))
        return false;
    return (needs & SK_NEEDS_COVERPOINTS) != SK_NEEDS_COVERPOINTS ||
           world->features.coverpoints.count || add_coverpoints(world, err);
}
