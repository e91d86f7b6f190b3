/* A small scene: agents at chosen places in a level, and an episode to step. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/worlds.h"

typedef struct {
    test_world level;
    sk_features features;
    const sk_strategy *extras[2];
    sk_catalog catalog;
    sk_scenario *scenario;
    sk_episode *episode;
} test_scene;

/* An empty room from the origin. Add to it, then call scene_start. */
test_scene scene_room(double width, double height);
void scene_add_block(test_scene *scene, sk_point low, sk_point high);
void scene_add_road(test_scene *scene, sk_point a, sk_point b); /* cut into lengths of 2 */
void scene_add_agent(test_scene *scene, sk_side side, sk_point at, double heading);

/* `changes` are as for test_settings; the teams are the agents added. `extra` may be NULL. */
void scene_start(test_scene *scene, const char *changes, const sk_strategy *extra);
void scene_step(test_scene *scene, int ticks);
const sk_agent *scene_agent(const test_scene *scene, sk_side side, int id);
void scene_free(test_scene *scene);

#endif
