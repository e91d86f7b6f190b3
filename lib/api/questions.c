/* Reading a level back, and questions about its walls. */
#include "api/api.h"

#include "sight/lidar.h"

static const sk_features *features_of(const skulk_level *level) {
    return level->world ? &level->world->features : &level->features;
}

size_t skulk_level_segment_count(const skulk_level *level) {
    return features_of(level)->segments.count;
}

bool skulk_level_segment(const skulk_level *level, size_t index, skulk_point *a, skulk_point *b) {
    if (index >= skulk_level_segment_count(level))
        return false;
    *a = sk_api_public_point(features_of(level)->segments.items[index].a);
    *b = sk_api_public_point(features_of(level)->segments.items[index].b);
    return true;
}

bool skulk_level_ring(const skulk_level *level, skulk_layers layer, size_t index,
                      skulk_ring *ring) {
    const sk_shape *shape = layer == SKULK_WALK_LAYER ? &level->walk : &level->sight;
    if (index >= shape->rings.count)
        return false;
    const sk_ring *own = &shape->rings.items[index];
    *ring = (skulk_ring){(const skulk_point *)shape->points.items + own->first, (size_t)own->count,
                         own->hole};
    return true;
}

bool skulk_level_zone(const skulk_level *level, size_t index, skulk_zone *zone) {
    const sk_scenery *scenery = &features_of(level)->scenery;
    if (index >= scenery->zones.count)
        return false;
    const sk_zone *own = &scenery->zones.items[index];
    *zone = (skulk_zone){(const skulk_point *)scenery->corners.items + own->first,
                         (size_t)own->count, own->visibility, own->loudness, own->name};
    return true;
}

bool skulk_level_door(const skulk_level *level, size_t index, skulk_door *door) {
    if (index >= features_of(level)->scenery.doors.count)
        return false;
    const sk_door *own = &features_of(level)->scenery.doors.items[index];
    *door =
        (skulk_door){sk_api_public_point(own->a), sk_api_public_point(own->b), own->key, own->name};
    return true;
}

bool skulk_level_stop(const skulk_level *level, size_t index, skulk_stop *stop) {
    if (index >= features_of(level)->stops.count)
        return false;
    const sk_stop *own = &features_of(level)->stops.items[index];
    *stop = (skulk_stop){own->hider, sk_api_public_point(own->at), own->wait, own->key, own->name};
    return true;
}

static bool check_ends(const skulk_point *ends, size_t count, sk_error *err) {
    for (size_t i = 0; i < 2 * count; i++)
        if (!sk_point_in_limits(sk_api_point(ends[i])))
            return sk_fail(err, "pair %zu: (%g, %g) is not a point within %g of the origin", i / 2,
                           ends[i].x, ends[i].y, SK_COORDINATE_LIMIT);
    return true;
}

bool skulk_level_sees(skulk_level *level, const skulk_point *ends, size_t count, bool *answers,
                      skulk_error *error) {
    sk_error err;
    bool ok = check_ends(ends, count, &err) && sk_api_make_world(level, &err) &&
              (level->lines || (level->lines = sk_lines_build(level->world->sight, &err)));
    for (size_t i = 0; ok && i < count; i++, ends += 2)
        answers[i] = sk_lines_clear(level->lines, sk_api_point(ends[0]), sk_api_point(ends[1]));
    return sk_api_report(ok, &err, error);
}

bool skulk_level_distances(skulk_level *level, const skulk_point *ends, size_t count,
                           double *answers, skulk_error *error) {
    sk_error err;
    sk_finder *finder = NULL;
    bool ok = check_ends(ends, count, &err) && sk_api_furnish(level, 0, &err) &&
              (finder = sk_finder_new(level->world->paths, &err));
    for (size_t i = 0; ok && i < count; i++, ends += 2) {
        const sk_mesh *walk = level->world->walk;
        ok = sk_path_length(finder, sk_mesh_locate(walk, sk_api_point(ends[0])),
                            sk_mesh_locate(walk, sk_api_point(ends[1])), &answers[i], &err);
    }
    sk_finder_free(finder);
    return sk_api_report(ok, &err, error);
}

bool skulk_level_lidar(skulk_level *level, const skulk_point *from, int rays, double *answers,
                       skulk_error *error) {
    sk_error err;
    sk_point point = sk_api_point(*from);
    bool ok =
        (sk_point_in_limits(point) || sk_fail(&err, "(%g, %g) is not a point", point.x, point.y)) &&
        sk_api_make_world(level, &err);
    for (int ray = 0; ok && ray < rays; ray++) {
        const sk_mesh *walk = level->world->walk;
        sk_corridor corridor = {0};
        answers[ray] = sk_lidar_measure(&corridor, walk, sk_mesh_nearest(walk, point, SK_NONE),
                                        sk_lidar_direction(ray, rays))
                           .ahead;
    }
    return sk_api_report(ok, &err, error);
}
