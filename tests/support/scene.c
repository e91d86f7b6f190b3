#include "support/scene.h"

#include "support/check.h"

static sk_error err;

test_scene scene_room(double width, double height) {
    test_scene scene = {0};
    test_world_box(&scene.level, width, height);
    return scene;
}

void scene_add_block(test_scene *scene, sk_point low, sk_point high) {
    sk_point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    CHECK_OK(sk_shape_add_ring(&scene->level.layers.walk, corners, 4, true, &err) &&
                 sk_shape_add_ring(&scene->level.layers.sight, corners, 4, true, &err),
             err);
}

void scene_add_road(test_scene *scene, sk_point a, sk_point b) {
    CHECK_OK(sk_segments_cut(&scene->features.segments, &(sk_segment){a, b}, 1, 2, &err), err);
}

static int team_size(const test_scene *scene, sk_side side) {
    int count = 0;
    for (size_t i = 0; i < scene->features.starts.count; i++)
        count += scene->features.starts.items[i].side == side;
    return count;
}

void scene_add_agent(test_scene *scene, sk_side side, sk_point at, double heading) {
    sk_start start = {side, team_size(scene, side), at, heading, NULL};
    CHECK_OK(SK_PUSH(&scene->features.starts, &err, start), err);
}

void scene_start(test_scene *scene, const char *changes, const sk_strategy *extra) {
    sk_settings settings = test_settings(changes);
    settings.guards = team_size(scene, SK_GUARDS);
    settings.hiders = team_size(scene, SK_HIDERS);
    settings.guards_given = true;
    scene->extras[0] = extra;
    scene->catalog = (sk_catalog){.strategies = scene->extras, .base = settings.catalog};
    settings.catalog = &scene->catalog;
    test_world_furnish(&scene->level, &scene->features);
    scene->scenario = sk_scenario_new(scene->level.world, &settings, &err);
    scene->episode = scene->scenario ? sk_episode_new(scene->scenario, &err) : NULL;
    CHECK_OK(scene->episode && sk_episode_start(scene->episode, 0, &err), err);
}

void scene_step(test_scene *scene, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        CHECK_OK(sk_episode_step(scene->episode, &err), err);
}

const sk_agent *scene_agent(const test_scene *scene, sk_side side, int id) {
    int count;
    const sk_agent *team = sk_episode_team(scene->episode, side, &count);
    CHECK(id < count);
    return &team[id];
}

void scene_free(test_scene *scene) {
    sk_episode_free(scene->episode);
    sk_scenario_free(scene->scenario);
    test_world_free(&scene->level);
}
