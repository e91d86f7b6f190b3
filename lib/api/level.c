/* Making a level. */
#include "api/api.h"

#include "base/version.h"
#include "run/world.h"
#include "table/container.h"

const char *skulk_version(void) {
    return SK_VERSION;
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
    sk_lines_free(level->lines);
    sk_world_free(level->world);
    sk_features_free(&level->features);
    sk_shape_free(&level->walk);
    sk_shape_free(&level->sight);
    free(level);
}

static bool is_of_a_level(void *context, const char *table) {
    (void)context;
    return sk_schema_is_stage_table(table);
}

static bool choose_map(sk_map *map, sk_error *err) {
    size_t count = sk_dataset_map_count(map->dataset);
    if (!map->name && count == 1)
        map->name = sk_dataset_map_name(map->dataset, 0);
    if (map->name && sk_dataset_has_map(map->dataset, map->name))
        return true;
    if (count == 0)
        return sk_fail(err, "the stream has no map");
    return map->name ? sk_fail(err, "the stream has no map \"%s\": its first is \"%s\"", map->name,
                               sk_dataset_map_name(map->dataset, 0))
                     : sk_fail(err, "the stream has %zu maps: name one, such as \"%s\"", count,
                               sk_dataset_map_name(map->dataset, 0));
}

static bool load(skulk_level *level, const void *bytes, size_t length, sk_map *map, sk_error *err) {
    sk_map_world ids = {0};
    sk_dataset_set_filter(map->dataset, (sk_filter){.table = is_of_a_level});
    bool ok = sk_dataset_load_bytes(map->dataset, bytes, length, "the stream", err) &&
              sk_dataset_settle(map->dataset, err) && choose_map(map, err) &&
              sk_map_read_shape(map, "walk", &level->walk, err) &&
              sk_map_read_shape(map, "sight", &level->sight, err) &&
              sk_map_read_features(map, &ids, &level->features, err);
    sk_map_world_free(&ids);
    /* A reader that fails only seems to have run out of rows, and this tells. */
    return sk_dataset_settle(map->dataset, err) && ok;
}

skulk_level *skulk_level_load(const void *bytes, size_t length, const char *map,
                              skulk_error *error) {
    sk_error err;
    skulk_level *level = NULL;
    sk_map source = {.name = map, .dataset = sk_dataset_new(&err), .threads = 1};
    bool ok = source.dataset && SK_NEW(level, 1, &err) && load(level, bytes, length, &source, &err);
    sk_map_free(&source);
    sk_dataset_free(source.dataset);
    if (sk_api_report(ok, &err, error))
        return level;
    skulk_level_free(level);
    return NULL;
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
    sk_start start = {sk_api_side(team), agent, sk_api_point(position),
                      isfinite(heading) ? heading : NAN, NULL};
    bool ok = can_add(level, &position, 1, &err) && SK_PUSH(&level->features.starts, &err, start);
    return sk_api_report(ok, &err, error);
}

/* An empty text is none, as in a table. */
static bool keep_text(skulk_level *level, const char **text, sk_error *err) {
    sk_arena *texts = &level->features.texts;
    texts->failed = false;
    *text = *text && **text ? sk_arena_strdup(texts, *text) : NULL;
    return sk_arena_ok(texts, err);
}

static bool check_agent(int agent, double wait, sk_error *err) {
    if (agent < 0)
        return sk_fail(err, "there is no agent %d: agents count from 0", agent);
    return (wait >= 0 && isfinite(wait)) ||
           sk_fail(err, "wait is %g, but must be finite, and 0 or more", wait);
}

skulk_body skulk_body_defaults(void) {
    return (skulk_body){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NULL};
}

bool skulk_level_add_body(skulk_level *level, skulk_team team, int agent, const skulk_body *body,
                          skulk_error *error) {
    sk_error err;
    sk_own_body own = {sk_api_side(team), agent,        body->speed, body->run_speed,
                       body->turn,        body->sight,  body->fov,   body->hearing,
                       body->pan,         body->period, body->name,  NULL};
    bool ok = can_add(level, NULL, 0, &err) && check_agent(agent, 0, &err);
    for (size_t i = 0; ok && i < level->features.bodies.count; i++)
        if (level->features.bodies.items[i].side == own.side &&
            level->features.bodies.items[i].agent == agent)
            ok = sk_fail(&err, "%s %d has a body already", sk_side_name(own.side), agent);
    ok = ok && keep_text(level, &own.name, &err) && SK_PUSH(&level->features.bodies, &err, own);
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_zone(skulk_level *level, const skulk_zone *zone, skulk_error *error) {
    sk_error err;
    sk_scenery *scenery = &level->features.scenery;
    sk_zone own = {zone->visibility, zone->loudness, zone->name,
                   .id = (int64_t)scenery->zones.count};
    bool ok =
        can_add(level, zone->points, zone->count, &err) && keep_text(level, &own.name, &err) &&
        (sk_scenery_add_zone(scenery, own, (const sk_point *)zone->points, zone->count, &err) ||
         sk_fail_in(&err, "the zone"));
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_door(skulk_level *level, const skulk_door *door, skulk_error *error) {
    sk_error err;
    sk_scenery *scenery = &level->features.scenery;
    sk_door own = {sk_api_point(door->a), sk_api_point(door->b), door->name, door->key,
                   .id = (int64_t)scenery->doors.count};
    bool ok = can_add(level, (skulk_point[]){door->a, door->b}, 2, &err) &&
              keep_text(level, &own.name, &err) && keep_text(level, &own.key, &err) &&
              SK_PUSH(&scenery->doors, &err, own);
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_waypoint(skulk_level *level, const skulk_waypoint *waypoint,
                              skulk_error *error) {
    sk_error err;
    sk_waypoint own = {waypoint->guard, sk_api_point(waypoint->position), waypoint->wait,
                       isfinite(waypoint->heading) ? waypoint->heading : NAN, NULL};
    bool ok = can_add(level, &waypoint->position, 1, &err) &&
              check_agent(own.guard, own.wait, &err) &&
              SK_PUSH(&level->features.patrols, &err, own);
    return sk_api_report(ok, &err, error);
}

static bool add_stop(skulk_level *level, const skulk_stop *stop, bool is_goal, skulk_error *error) {
    sk_error err;
    sk_stop own = {stop->hider, sk_api_point(stop->position),
                   stop->wait,  stop->name,
                   stop->key,   .is_goal = is_goal};
    bool ok = can_add(level, &stop->position, 1, &err) && check_agent(own.hider, own.wait, &err) &&
              keep_text(level, &own.name, &err) && keep_text(level, &own.key, &err) &&
              SK_PUSH(&level->features.stops, &err, own);
    return sk_api_report(ok, &err, error);
}

bool skulk_level_add_stop(skulk_level *level, const skulk_stop *stop, skulk_error *error) {
    return add_stop(level, stop, false, error);
}

bool skulk_level_add_goal(skulk_level *level, int hider, skulk_point position, skulk_error *error) {
    return add_stop(level, &(skulk_stop){.hider = hider, .position = position}, true, error);
}
