/* Small scenes that pin the engine's rules: motion, sight, percepts, messages and settings. */
#include "cli/outside/outside.h"
#include "support/check.h"
#include "support/scene.h"
#include "table/schema.h"

#include <stdio.h>

static sk_error err;

static bool idle(sk_squad *squad, sk_error *error) {
    (void)squad;
    (void)error;
    return true;
}

static const sk_strategy sentry = {.name = "sentry", .side = SK_GUARDS, .decide = idle};

static test_scene lone_guard(const char *changes) {
    test_scene scene = scene_room(20, 20);
    scene_add_block(&scene, (sk_point){8, 4}, (sk_point){12, 16});
    scene_add_agent(&scene, SK_GUARDS, (sk_point){2, 10}, 0);
    scene_start(&scene, changes, &sentry);
    return scene;
}

static sk_squad *hand(test_scene *scene) {
    return sk_episode_take_over(scene->episode, SK_GUARDS, 0);
}

static void agents_stop_to_turn(void) {
    test_scene scene = lone_guard("search=sentry");
    const sk_agent *guard = scene_agent(&scene, SK_GUARDS, 0);
    CHECK(sk_squad_go(hand(&scene), 0, (sk_point){2, 11}));
    scene_step(&scene, 21); /* 84 degrees of the 90: still 6 to go */
    CHECK_NEAR(sk_heading(guard->facing), 84, 1e-9);
    CHECK_EQUAL(guard->position.y, 10);
    scene_step(&scene, 1);
    CHECK_NEAR(guard->position.y, 10.08, 1e-12);
    scene_step(&scene, 11);
    CHECK(guard->order == SK_ORDER_GO);
    scene_step(&scene, 1); /* the 13th step is a short one */
    CHECK(guard->order == SK_ORDER_NONE && guard->position.y == 11);
    scene_free(&scene);
}

static void a_goal_in_a_wall_means_the_nearest_walkable_point(void) {
    test_scene scene = lone_guard("search=sentry");
    CHECK(sk_squad_go(hand(&scene), 0, (sk_point){11.5, 9}));
    scene_step(&scene, 400);
    CHECK(sk_same(scene_agent(&scene, SK_GUARDS, 0)->position, (sk_point){12, 9}));
    CHECK(!sk_squad_go(hand(&scene), 0, (sk_point){NAN, 0}));
    scene_free(&scene);
}

static void a_compass_step_into_a_wall_is_not_taken(void) {
    test_scene scene = lone_guard("search=sentry motion=compass speed=100");
    const sk_agent *guard = scene_agent(&scene, SK_GUARDS, 0);
    for (int step = 1; step <= 5; step++) {
        sk_squad_step(hand(&scene), 0, (sk_point){7, 1}); /* nearest to due +x */
        scene_step(&scene, 1);
        CHECK(sk_same(guard->position, (sk_point){fmin(2 + 2 * step, 8), 10}));
    }
    scene_free(&scene);
}

static void walk_by_compass(sk_episode *episode, const sk_world *world, sk_point goal,
                            double stride, double *steps, double *shortest) {
    sk_squad *squad = sk_episode_take_over(episode, SK_GUARDS, 0);
    const sk_agent *guard = squad->team;
    *shortest += sk_squad_distance(squad, guard->position, goal) / stride;
    CHECK(sk_squad_go(squad, 0, goal));
    for (; guard->order == SK_ORDER_GO && !sk_episode_over(episode); ++*steps) {
        sk_place from = {guard->position, guard->triangle};
        CHECK_OK(sk_episode_step(episode, &err), err);
        CHECK(sk_mesh_clear(world->walk, from, guard->position));
        if (sk_same(from.at, guard->position))
            continue;
        CHECK_NEAR(sk_distance(from.at, guard->position), stride, 1e-9);
        CHECK_NEAR(remainder(sk_heading(sk_sub(guard->position, from.at)), 22.5), 0, 1e-6);
    }
    CHECKF(sk_distance(guard->position, goal) <= stride, "stopped at (%g, %g), short of (%g, %g)",
           guard->position.x, guard->position.y, goal.x, goal.y);
}

static void compass_agents_arrive_by_nearly_the_shortest_path(void) {
    test_world level;
    test_world_generate(&level, (sk_gen_settings){SK_GEN_MAZE, 31, 31, 0, 2, 0, 0.2, 4}, 10, 0);
    test_world_furnish(&level, &(sk_features){0});
    sk_settings settings =
        test_settings("preset=medusa rules=chase search=wander guards=1 hiders=0");
    sk_scenario *scenario = sk_scenario_new(level.world, &settings, &err);
    sk_episode *episode = scenario ? sk_episode_new(scenario, &err) : NULL;
    CHECK_OK(episode, err);
    sk_random random = sk_random_make(1, 0, "goals");
    double steps = 0;
    double shortest = 0;
    for (int number = 0; number < 2000; number++) {
        CHECK_OK(sk_episode_start(episode, number, &err), err);
        walk_by_compass(episode, level.world, sk_mesh_sample(level.world->walk, &random).at, 10,
                        &steps, &shortest);
    }
    CHECKF(steps < 1.2 * shortest, "%g steps for %g", steps, shortest);
    sk_episode_free(episode);
    sk_scenario_free(scenario);
    test_world_free(&level);
}

static bool seen_at(const char *changes, double x, double y) {
    test_scene scene = scene_room(20, 20);
    scene_add_block(&scene, (sk_point){6, 8}, (sk_point){7, 10});
    scene_add_agent(&scene, SK_GUARDS, (sk_point){2, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){x, y}, 0);
    char all[200];
    snprintf(all, sizeof all, "search=sentry hide=still sight=10 %s", changes);
    scene_start(&scene, all, &sentry);
    bool seen = scene_agent(&scene, SK_HIDERS, 0)->seen;
    CHECK_EQUAL(scene_agent(&scene, SK_GUARDS, 0)->sighting_count, seen);
    scene_free(&scene);
    return seen;
}

static void sight_is_closed_at_its_range_its_cone_and_walls(void) {
    CHECK(seen_at("", 12, 10) && !seen_at("", 12.001, 10));
    CHECK(seen_at("", 5, 13) && !seen_at("", 5, 13.001));
    CHECK(seen_at("", 9, 10) && !seen_at("", 9, 9.999));
    CHECK(seen_at("fov=360", 1, 10) && !seen_at("fov=359", 1, 10));
    CHECK(seen_at("sight=25%", 7, 10) && !seen_at("sight=25%", 7.001, 10));
    CHECK(!seen_at("miss=1", 5, 10));
}

static void a_fan_of_rays_cuts_corners_off_the_cone(void) {
    /* Two rays, 10 long at 45 degrees to each side, end 7.07 ahead. */
    CHECK(seen_at("rays=2", 9, 12) && !seen_at("rays=2", 9.1, 12) && seen_at("rays=3", 9.1, 12));
    CHECK(!seen_at("rays=2", 8, 9)); /* inside the fan, but behind the block */
}

/* A strategy that tries to learn all it can, and keeps a hash of it. */
static uint64_t learnt;

static bool pry(sk_squad *squad, sk_error *error) {
    (void)error;
    int count;
    learnt = sk_hash_integer(learnt, sk_squad_opponents(squad, &count) != NULL || count);
    const sk_agent *self = squad->team;
    learnt = sk_hash_integer(sk_hash_integer(learnt, self->seen), sk_random_bits(&squad->random));
    for (int i = 0; i < self->sighting_count; i++)
        learnt = sk_hash_number(learnt, self->sightings[i].position.y);
    return true;
}

static uint64_t what_is_learnt(sk_point hider, double heading) {
    static const sk_strategy spy = {.name = "spy", .side = SK_GUARDS, .decide = pry};
    test_scene scene = scene_room(20, 20);
    scene_add_block(&scene, (sk_point){8, 4}, (sk_point){12, 16});
    scene_add_agent(&scene, SK_GUARDS, (sk_point){4, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, hider, heading);
    scene_start(&scene, "search=spy hide=still sight=15", &spy);
    learnt = 0;
    scene_step(&scene, 3);
    scene_free(&scene);
    return learnt;
}

static void a_strategy_cannot_see_what_its_percept_lacks(void) {
    uint64_t behind_the_block = what_is_learnt((sk_point){14, 10}, 180);
    CHECK(what_is_learnt((sk_point){15, 8}, 30) == behind_the_block);
    CHECK(what_is_learnt((sk_point){1, 10}, 180) == behind_the_block); /* back to back */
    CHECK(what_is_learnt((sk_point){1, 10}, 0) != behind_the_block);   /* it is being watched */
    CHECK(what_is_learnt((sk_point){6, 10}, 0) != what_is_learnt((sk_point){6, 11}, 0));
}

static uint64_t course_of_guards(const char *search, sk_point hider) {
    char changes[100];
    snprintf(changes, sizeof changes, "search=%s hide=still sight=3 duration=4", search);
    test_scene scene = scene_room(64, 8);
    scene_add_road(&scene, (sk_point){0, 4}, (sk_point){64, 4});
    scene_add_agent(&scene, SK_GUARDS, (sk_point){10, 4}, 0);
    scene_add_agent(&scene, SK_HIDERS, hider, 0);
    scene_start(&scene, changes, NULL);
    uint64_t hash = 0;
    for (; !sk_episode_over(scene.episode); scene_step(&scene, 1))
        hash = sk_hash_number(hash, scene_agent(&scene, SK_GUARDS, 0)->position.x);
    scene_free(&scene);
    return hash;
}

static void only_cheat_heeds_a_hider_that_it_does_not_see(void) {
    static const char *const searches[] = {"propagate", "diffuse", "random", "wander", "cheat"};
    for (size_t i = 0; i < SK_COUNT(searches); i++)
        CHECK_EQUAL(course_of_guards(searches[i], (sk_point){60, 1}) ==
                        course_of_guards(searches[i], (sk_point){50, 7}),
                    strcmp(searches[i], "cheat") != 0);
}

static char heard[200];

static bool talk(sk_squad *squad, sk_error *error) {
    (void)error;
    for (int id = 0; id < squad->size; id++) {
        const sk_message *message;
        for (sk_inbox inbox = sk_squad_inbox(squad, id); (message = sk_inbox_next(&inbox));)
            snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%d:%d%s ",
                     (int)squad->tick, id, message->text);
    }
    if (squad->tick == 0) {
        sk_squad_send(squad, (sk_message){.from = 0, .to = 2, .text = "a"});
        sk_squad_send(squad, (sk_message){.from = 1, .to = SK_EVERYONE, .text = "b"});
        sk_squad_send(squad, (sk_message){.from = 0, .to = 2, .text = "c"});
    }
    if (squad->tick == 4)
        sk_squad_send(squad, (sk_message){.from = 0, .to = 3, .text = "d"});
    return true;
}

static void messages_arrive_once_on_the_next_tick(void) {
    static const sk_strategy talker = {.name = "talker", .side = SK_GUARDS, .decide = talk};
    test_scene scene = scene_room(20, 20);
    for (int id = 0; id < 3; id++)
        scene_add_agent(&scene, SK_GUARDS, (sk_point){1 + id, 1}, 0);
    scene_start(&scene, "search=talker", &talker);
    scene_step(&scene, 4);
    CHECK_TEXT(heard, "1:0b 1:2a 1:2b 1:2c ");
    CHECK(!sk_episode_step(scene.episode, &err) && sk_episode_over(scene.episode));
    CHECK_TEXT(err.message, "talker sent a message from 0 to 3 in a team of 3");
    scene_free(&scene);
}

static void the_schema_has_each_setting_with_its_default(void) {
    const sk_schema *schema = sk_schema_find("episodes");
    sk_settings defaults = sk_settings_default(&sk_with_outside, NULL);
    sk_setting_list list = sk_settings_list(&sk_with_outside);
    int first = sk_schema_column(schema, "search"), count = 0;
    while (list.options[count])
        count++;
    CHECK_EQUAL(sk_schema_column(schema, "inputs") - first, count);
    for (const sk_column *column = schema->columns + first;
         column < schema->columns + first + count; column++) {
        const sk_option *setting = sk_setting_find(&sk_with_outside, column->name);
        CHECKF(setting, "%s is no setting", column->name);
        char room[SK_SETTING_ROOM];
        CHECK(sk_setting_is_default(setting, &defaults));
        const char *text =
            setting->flags & SK_OPTION_WORKED_OUT ? "" : sk_setting_text(setting, &defaults, room);
        if (isnan(column->fallback.number))
            CHECK_TEXT(column->fallback.text ? column->fallback.text : "", text);
        else
            CHECK_EQUAL(column->fallback.number, strtod(text, NULL));
    }
}

int main(void) {
    RUN(agents_stop_to_turn);
    RUN(a_goal_in_a_wall_means_the_nearest_walkable_point);
    RUN(a_compass_step_into_a_wall_is_not_taken);
    RUN(compass_agents_arrive_by_nearly_the_shortest_path);
    RUN(sight_is_closed_at_its_range_its_cone_and_walls);
    RUN(a_fan_of_rays_cuts_corners_off_the_cone);
    RUN(a_strategy_cannot_see_what_its_percept_lacks);
    RUN(only_cheat_heeds_a_hider_that_it_does_not_see);
    RUN(messages_arrive_once_on_the_next_tick);
    RUN(the_schema_has_each_setting_with_its_default);
    return check_finish();
}
