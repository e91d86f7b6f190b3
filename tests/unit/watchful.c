/* `watchful`: its table of states, its timings, how well it plays, and that it is fair. */
#include "support/check.h"
#include "support/scene.h"
#include "support/stealth_levels.h"

#include <stdio.h>

enum { RATE = 50, MOST_GUARDS = 8 };

static sk_error err;

static bool is_in(const sk_episode *episode, int id, const char *state) {
    const char *now = sk_episode_state(episode, SK_GUARDS, id);
    return now && strcmp(now, state) == 0;
}

static const sk_agent *agent_of(const sk_episode *episode, sk_side side, int id) {
    int count;
    return &sk_episode_team(episode, side, &count)[id];
}

static float awareness(const sk_episode *episode, int id) {
    float values[MOST_GUARDS];
    CHECK(sk_episode_read_overlay(episode, "awareness", values));
    return values[id];
}

static double alarms(const sk_episode *episode) {
    sk_readings all = sk_episode_readings(episode);
    for (int i = 0; i < all.count; i++)
        if (strcmp(all.items[i].column, "alarms") == 0)
            return all.items[i].number;
    return NAN;
}

static double walk_between(sk_finder *finder, const sk_world *world, sk_point from, sk_point to) {
    double length;
    CHECK_OK(sk_path_length(finder, sk_mesh_nearest(world->walk, from, SK_NONE),
                            sk_mesh_nearest(world->walk, to, SK_NONE), &length, &err),
             err);
    return length;
}

/* ---- Scenes ---- */

static sk_own_body *add_guard(test_scene *scene, sk_point at, double heading) {
    int id = (int)scene->features.bodies.count;
    scene_add_agent(scene, SK_GUARDS, at, heading);
    CHECK_OK(SK_PUSH(&scene->features.bodies, &err,
                     (sk_own_body){SK_GUARDS, id, 2, 4, NAN, 8, NAN, NAN, NAN, NAN, NULL, NULL}),
             err);
    return &scene->features.bodies.items[id];
}

static void add_bush(test_scene *scene, sk_point at, double half) {
    sk_point corners[] = {{at.x - half, at.y - half},
                          {at.x + half, at.y - half},
                          {at.x + half, at.y + half},
                          {at.x - half, at.y + half}};
    CHECK_OK(
        sk_scenery_add_zone(&scene->features.scenery, (sk_zone){.loudness = 1}, corners, 4, &err),
        err);
}

/* The seconds until the guard is in that state; INFINITY if that takes over 100. */
static double until(test_scene *scene, int id, const char *state) {
    for (int tick = 0; tick < 100 * RATE && !sk_episode_over(scene->episode); tick++) {
        if (is_in(scene->episode, id, state))
            return (double)tick / RATE;
        scene_step(scene, 1);
    }
    return INFINITY;
}

static void put_hider(test_scene *scene, sk_point at) {
    CHECK(sk_episode_place(scene->episode, SK_HIDERS, 0, at, 0));
}

static void send_hider(test_scene *scene, sk_point to) {
    CHECK(sk_squad_go(sk_episode_take_over(scene->episode, SK_HIDERS, 0), 0, to));
}

static sk_point guard_at(const test_scene *scene, int id) {
    return scene_agent(scene, SK_GUARDS, id)->position;
}

static void a_guard_notices_chases_searches_and_goes_back(void) {
    test_scene scene = scene_room(200, 20);
    add_guard(&scene, (sk_point){5, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){11, 14}, 0);
    scene_start(&scene, "search=watchful hide=still notice=2 give-up=7", NULL);
    CHECK(is_in(scene.episode, 0, "patrolling"));
    CHECK_NEAR(until(&scene, 0, "suspicious"), 0.02, 1e-9);
    scene_step(&scene, RATE - 1);
    CHECK_NEAR(awareness(scene.episode, 0), 0.5, 1e-6);
    CHECK(sk_same(guard_at(&scene, 0), (sk_point){5, 10}));
    CHECK_NEAR(sk_heading(scene_agent(&scene, SK_GUARDS, 0)->facing), sk_atan2(4, 6), 1e-6);
    CHECK_EQUAL(alarms(scene.episode), 0);
    CHECK_NEAR(until(&scene, 0, "chasing"), 1, 1e-9);
    sk_point was = guard_at(&scene, 0);
    scene_step(&scene, RATE);
    CHECK_NEAR(sk_distance(was, guard_at(&scene, 0)), 4, 1e-6);
    put_hider(&scene, (sk_point){199, 1});
    CHECK_NEAR(until(&scene, 0, "searching"), 0.04, 1e-9);
    CHECK_NEAR(until(&scene, 0, "returning"), 7, 1e-9);
    CHECK(until(&scene, 0, "patrolling") < 12);
    scene_step(&scene, RATE);
    CHECK(sk_same(guard_at(&scene, 0), (sk_point){5, 10}));
    CHECK(sk_same(scene_agent(&scene, SK_GUARDS, 0)->facing, (sk_point){1, 0}));
    CHECK_EQUAL(alarms(scene.episode), 1);
    scene_free(&scene);
}

static void a_glimpse_is_looked_into_and_forgotten(void) {
    test_scene scene = scene_room(60, 20);
    add_guard(&scene, (sk_point){5, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){12, 10}, 0);
    scene_start(&scene, "search=watchful hide=still", NULL);
    scene_step(&scene, 19);
    put_hider(&scene, (sk_point){59, 1});
    scene_step(&scene, 21);
    CHECK_NEAR(awareness(scene.episode, 0), 0.5 - 0.25, 1e-6);
    CHECK(until(&scene, 0, "returning") < 8);
    CHECK(sk_same(guard_at(&scene, 0), (sk_point){12, 10}));
    CHECK_EQUAL(alarms(scene.episode), 0);
    scene_free(&scene);
}

static void looking_round_leaves_no_blind_side(void) {
    for (int i = 0; i < 2 * 12; i++) {
        test_scene scene = scene_room(40, 40);
        add_guard(&scene, (sk_point){19, 20}, 0)->hearing = 5;
        scene_add_agent(&scene, SK_HIDERS, (sk_point){1, 1}, 0);
        scene_start(&scene,
                    i % 2 ? "search=watchful hide=still motion=compass fov=50"
                          : "search=watchful hide=still fov=50",
                    NULL);
        CHECK_OK(sk_episode_make_noise(scene.episode, (sk_point){20, 20}, 1, &err), err);
        put_hider(&scene, sk_step((sk_point){20, 20}, sk_direction(15 * i + 7), 7.5));
        CHECKF(until(&scene, 0, "chasing") < 8, "not at %d degrees", 15 * i + 7);
        scene_free(&scene);
    }
}

static void calls_go_by_path_and_are_passed_on(void) {
    test_scene scene = scene_room(60, 40);
    scene_add_block(&scene, (sk_point){1, 14}, (sk_point){50, 15});
    add_guard(&scene, (sk_point){20, 10}, 180);
    add_guard(&scene, (sk_point){34.9, 10}, 0);
    add_guard(&scene, (sk_point){49, 10}, 0);
    add_guard(&scene, (sk_point){20, 16}, 90);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){13, 10}, 0);
    scene_start(&scene, "search=watchful hide=still", NULL);
    CHECK_NEAR(until(&scene, 0, "chasing"), 0.8, 1e-9);
    CHECK(is_in(scene.episode, 1, "chasing") && is_in(scene.episode, 2, "chasing"));
    scene_step(&scene, 12 * RATE);
    CHECK(sk_distance(guard_at(&scene, 2), (sk_point){13, 10}) < 0.5);
    CHECK(is_in(scene.episode, 3, "patrolling") && awareness(scene.episode, 3) == 0);
    CHECK_EQUAL(alarms(scene.episode), 1);
    scene_free(&scene);
}

static void a_camera_calls_the_nearest_guard_by_path(void) {
    test_scene scene = scene_room(60, 40);
    scene_add_block(&scene, (sk_point){1, 14}, (sk_point){50, 15});
    add_guard(&scene, (sk_point){20, 10}, 180)->speed = 0;
    add_guard(&scene, (sk_point){20, 16}, 90);
    add_guard(&scene, (sk_point){45, 2}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){15, 10}, 0);
    scene_start(&scene, "search=watchful hide=still rules=catch", NULL);
    CHECK_NEAR(until(&scene, 2, "chasing"), 0.8, 1e-9);
    CHECK(is_in(scene.episode, 1, "patrolling") && !sk_episode_state(scene.episode, SK_GUARDS, 0));
    CHECK_OK(sk_episode_finish(scene.episode, &err), err);
    CHECK(sk_episode_score(scene.episode).caught == 1 && sk_episode_time(scene.episode) < 10);
    CHECK(sk_same(guard_at(&scene, 0), (sk_point){20, 10}));
    scene_free(&scene);
}

static void a_guard_turns_from_a_catch_to_the_next_hider(void) {
    test_scene scene = scene_room(40, 20);
    add_guard(&scene, (sk_point){5, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){8, 10}, 0);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){12, 11}, 0);
    scene_start(&scene, "search=watchful hide=still rules=catch", NULL);
    CHECK(until(&scene, 0, "searching") == INFINITY);
    CHECK_EQUAL(sk_episode_score(scene.episode).caught, 2);
    scene_free(&scene);
}

static void a_guard_that_may_not_catch_keeps_its_quarry_in_sight(void) {
    for (int compass = 0; compass < 2; compass++) {
        test_scene scene = scene_room(40, 20);
        add_guard(&scene, (sk_point){1, 2}, 0);
        scene_add_agent(&scene, SK_HIDERS, (sk_point){5, 2.7}, 0);
        scene_start(&scene,
                    compass ? "search=watchful hide=still duration=9 motion=compass"
                            : "search=watchful hide=still duration=9",
                    NULL);
        CHECK_OK(sk_episode_finish(scene.episode, &err), err);
        CHECK_EQUAL(sk_episode_score(scene.episode).alert_pct, 100);
        scene_free(&scene);
    }
}

static void a_search_keeps_to_where_the_hider_can_have_got(void) {
    test_scene scene = scene_room(200, 30);
    scene_add_block(&scene, (sk_point){1, 14}, (sk_point){30, 15});
    add_guard(&scene, (sk_point){5, 12}, 0);
    add_guard(&scene, (sk_point){5, 3}, 180);
    scene_add_agent(&scene, SK_HIDERS, (sk_point){12, 13}, 0);
    scene_start(&scene, "search=watchful hide=still speed=1 hider-speed=0.7", NULL);
    until(&scene, 0, "chasing");
    put_hider(&scene, (sk_point){199, 1});
    until(&scene, 0, "searching");
    const sk_world *world = scene.level.world;
    sk_finder *finder = sk_finder_new(world->paths, &err);
    double lost = sk_episode_time(scene.episode) - 1.0 / RATE, farthest = 0;
    for (; is_in(scene.episode, 0, "searching"); scene_step(&scene, 1)) {
        for (int id = 0; id < 2; id++) {
            double run = walk_between(finder, world, (sk_point){12, 13},
                                      scene_agent(&scene, SK_GUARDS, id)->goal);
            CHECK(run <= 0.7 * (sk_episode_time(scene.episode) - lost));
            farthest = SK_MAX(farthest, run);
        }
    }
    CHECK(farthest > 10);
    sk_finder_free(finder);
    scene_free(&scene);
}

/* A hall, with five rooms behind doors on one side and five bushes on the other. */
static test_scene hall(void) {
    enum { ROOMS = 5 };
    sk_point outline[4 + 8 * ROOMS] = {{0, 12}, {0, 4}, {42, 4}, {42, 12}};
    test_scene scene = {0};
    for (int room = 0; room < ROOMS; room++) {
        double x = 33 - 8 * room;
        sk_point corners[] = {{x + 3, 12}, {x + 3, 13}, {x + 7, 13}, {x + 7, 19},
                              {x, 19},     {x, 13},     {x + 1, 13}, {x + 1, 12}};
        memcpy(outline + 4 + 8 * room, corners, sizeof corners);
        CHECK_OK(SK_PUSH(&scene.features.scenery.doors, &err,
                         (sk_door){.a = corners[0], .b = corners[7]}),
                 err);
        add_bush(&scene, (sk_point){x + 3, 5}, 0.6);
    }
    CHECK_OK(
        sk_shape_add_ring(&scene.level.layers.walk, outline, SK_COUNT(outline), false, &err) &&
            sk_shape_add_ring(&scene.level.layers.sight, outline, SK_COUNT(outline), false, &err),
        err);
    return scene;
}

static void a_search_finds_a_hider_in_a_room_or_a_bush_nearby(void) {
    static const sk_point dens[] = {{20, 5}, {28, 5}, {23.5, 13.5}, {17.5, 18.5}};
    for (size_t i = 0; i < 2 * SK_COUNT(dens); i++) {
        test_scene scene = hall();
        add_guard(&scene, (sk_point){10, 9}, 0);
        scene_add_agent(&scene, SK_HIDERS, (sk_point){17.5, 9}, 0);
        scene_start(&scene,
                    i % 2 ? "search=watchful hide=still rules=catch speed=6 motion=compass"
                          : "search=watchful hide=still rules=catch speed=6",
                    NULL);
        until(&scene, 0, "chasing");
        send_hider(&scene, dens[i / 2]);
        CHECK(until(&scene, 0, "searching") < 5);
        until(&scene, 0, "returning");
        CHECKF(sk_episode_score(scene.episode).caught, "not at (%g, %g)", dens[i / 2].x,
               dens[i / 2].y);
        scene_free(&scene);
    }
}

/* ---- Seeded levels ---- */

typedef struct {
    test_world level;
    sk_scenario *scenario;
    sk_episode *episode;
    sk_finder *finder;
} game;

static game game_start(int seed, const char *more) {
    game made;
    char changes[256];
    snprintf(changes, sizeof changes,
             "search=watchful hide=still tick=0.05 duration=90 sight=6 call=6 give-up=9 seed=%d "
             "motion=%s %s",
             seed, seed % 4 ? "path" : "compass", more);
    sk_settings settings = test_settings(changes);
    stealth_level_make(&made.level, (uint64_t)seed, seed % 2 * 0.25);
    made.scenario = sk_scenario_new(made.level.world, &settings, &err);
    made.episode = made.scenario ? sk_episode_new(made.scenario, &err) : NULL;
    made.finder = sk_finder_new(made.level.world->paths, &err);
    CHECK_OK(made.episode && made.finder && sk_episode_start(made.episode, 0, &err), err);
    return made;
}

static void game_step(game *played) {
    CHECK_OK(sk_episode_step(played->episode, &err), err);
}

static void game_free(game *played) {
    sk_finder_free(played->finder);
    sk_episode_free(played->episode);
    sk_scenario_free(played->scenario);
    test_world_free(&played->level);
}

static bool acts_alike(const game *a, const game *b, int id) {
    const sk_agent *one = agent_of(a->episode, SK_GUARDS, id),
                   *other = agent_of(b->episode, SK_GUARDS, id);
    return sk_same(one->position, other->position) && sk_same(one->facing, other->facing) &&
           sk_episode_state(a->episode, SK_GUARDS, id) ==
               sk_episode_state(b->episode, SK_GUARDS, id) &&
           awareness(a->episode, id) == awareness(b->episode, id);
}

/* Whether a guard might see or hear a hider that stepped there, were every door open. */
static bool is_risky(const game *played, sk_point point) {
    sk_vision vision = *sk_episode_vision(played->episode);
    vision.closed.count = 0;
    const sk_zone *zone = sk_vision_zone(&vision, point);
    for (int id = 0; id < played->scenario->team_size[SK_GUARDS]; id++) {
        const sk_agent *guard = agent_of(played->episode, SK_GUARDS, id);
        const sk_body *body = sk_scenario_body(played->scenario, SK_GUARDS, id);
        if (sk_notices(&vision, &body->cone, sk_agent_eye(guard), guard->facing, point) ||
            sk_distance(guard->position, point) <=
                body->hearing * (zone ? zone->loudness : 1) + 0.5)
            return true;
    }
    return false;
}

/* A hider that never stands still, so that a jump to its place sounds like its own step. */
static sk_point run_about(const game *played, sk_random *random, sk_point at, sk_path *way) {
    const sk_mesh *walk = played->level.world->walk;
    sk_place goal = way->waypoints.count ? way->waypoints.items[way->waypoints.count - 1]
                                         : sk_mesh_locate(walk, at);
    if (sk_same(at, goal.at))
        goal = sk_mesh_sample(walk, random);
    CHECK_OK(sk_path_find(played->finder, sk_mesh_nearest(walk, at, SK_NONE), goal, way, &err),
             err);
    const sk_place *next = &way->waypoints.items[1];
    next += sk_distance(at, next->at) < 1e-6 && way->waypoints.count > 2;
    return sk_distance(at, next->at) < 0.25 ? next->at
                                            : sk_step(at, sk_unit(sk_sub(next->at, at)), 0.25);
}

/* Whenever no guard senses the hider, the second game has it somewhere else, opening other doors.
 */
static void moving_an_unsensed_hider_changes_nothing(void) {
    int moved_in_a_search = 0;
    for (int seed = 0; seed < 24; seed++) {
        game real = game_start(seed, ""), other = game_start(seed, "");
        sk_random random = sk_random_make((uint64_t)seed, 0, "moves");
        sk_point at = agent_of(real.episode, SK_HIDERS, 0)->position;
        sk_path way = {0};
        /* Or else a key found in one game would open a door in that game alone. */
        for (int door = 0; door < sk_episode_vision(real.episode)->closed.count; door++) {
            sk_episode_lock(real.episode, door, false);
            sk_episode_lock(other.episode, door, false);
        }
        for (int tick = 0; tick < 1200; tick++) {
            at = run_about(&real, &random, at, &way);
            sk_episode_place(real.episode, SK_HIDERS, 0, at, 0);
            game_step(&real);
            sk_point elsewhere = sk_mesh_sample(real.level.world->walk, &random).at;
            bool sensed = agent_of(real.episode, SK_HIDERS, 0)->seen;
            for (int id = 0; id < real.scenario->team_size[SK_GUARDS]; id++)
                sensed |= agent_of(real.episode, SK_GUARDS, id)->hears;
            bool moves = !sensed && !is_risky(&real, elsewhere);
            sk_episode_place(other.episode, SK_HIDERS, 0, moves ? elsewhere : at, 0);
            game_step(&other);
            for (int id = 0; id < real.scenario->team_size[SK_GUARDS]; id++)
                CHECKF(acts_alike(&real, &other, id), "seed %d, tick %d: guard %d", seed, tick, id);
            moved_in_a_search += moves && is_in(real.episode, 2, "searching");
        }
        SK_VEC_FREE(&way.waypoints);
        game_free(&real);
        game_free(&other);
    }
    CHECKF(moved_in_a_search > 2000, "only %d", moved_in_a_search);
}

static bool is_called(const game *played, int id, const sk_point *were) {
    for (int other = 0; other < played->scenario->team_size[SK_GUARDS]; other++)
        if (agent_of(played->episode, SK_GUARDS, other)->camera
                ? awareness(played->episode, other) == 1
                : other != id && is_in(played->episode, other, "chasing") &&
                      walk_between(played->finder, played->level.world, were[other], were[id]) <= 6)
            return is_in(played->episode, id, "chasing");
    return false;
}

static void a_guard_plays_as_in_an_empty_level_until_it_senses_or_is_called(void) {
    int ignorant_in_an_alarm = 0;
    for (int seed = 0; seed < 24; seed++) {
        game real = game_start(seed, "hide=stroll"), empty = game_start(seed, "hiders=0");
        bool knows[MOST_GUARDS] = {false};
        int count = real.scenario->team_size[SK_GUARDS];
        for (int tick = 0; tick < 600; tick++) {
            sk_point were[MOST_GUARDS];
            for (int id = 0; id < count; id++) {
                const sk_agent *guard = agent_of(real.episode, SK_GUARDS, id);
                were[id] = guard->position;
                knows[id] |= guard->sighting_count || guard->hears;
            }
            game_step(&real);
            game_step(&empty);
            for (int id = 0; id < count; id++) {
                knows[id] |= is_called(&real, id, were);
                CHECKF(knows[id] || acts_alike(&real, &empty, id), "seed %d, tick %d: guard %d",
                       seed, tick, id);
                ignorant_in_an_alarm += !knows[id] && alarms(real.episode) > 0;
            }
        }
        game_free(&real);
        game_free(&empty);
    }
    CHECKF(ignorant_in_an_alarm > 2000, "only %d", ignorant_in_an_alarm);
}

/* Returns the number of alarms that the events tell of. */
static int check_events(const sk_episode *episode) {
    static const char *const changes =
        "patrolling>suspicious suspicious>chasing suspicious>returning chasing>searching "
        "searching>chasing searching>returning returning>patrolling returning>suspicious "
        "patrolling>chasing returning>chasing"; /* the last two are calls */
    const char *states[MOST_GUARDS];
    double barked[MOST_GUARDS];
    for (int id = 0; id < MOST_GUARDS; id++) {
        states[id] = "patrolling";
        barked[id] = -INFINITY;
    }
    size_t count;
    int hunting = 0, begun = 0;
    const sk_event *events = sk_episode_events(episode, &count);
    for (const sk_event *event = events; event < events + count; event++) {
        if (event->kind == SK_EVENT_BARK) {
            CHECK(event->time - barked[event->agent] >= 2);
            barked[event->agent] = event->time;
        }
        if (event->kind != SK_EVENT_STATE)
            continue;
        char change[32];
        snprintf(change, sizeof change, "%s>%s", states[event->agent], event->text);
        CHECKF(strstr(changes, change), "%s", change);
        begun += hunting == 0 && strstr(change, ">chasing");
        hunting += !!strstr(change, ">chasing") - !!strstr(change, "searching>");
        states[event->agent] = event->text;
    }
    return begun;
}

static void guards_keep_to_the_table_and_never_stand_idle_off_their_rounds(void) {
    for (int seed = 0; seed < 40; seed++) {
        game played = game_start(seed, seed % 3 ? "hide=stroll hiders=4 rules=catch"
                                                : "hide=stroll hider-speed=2");
        sk_point places[MOST_GUARDS] = {0}, facings[MOST_GUARDS] = {0};
        int idle[MOST_GUARDS] = {0};
        for (; !sk_episode_over(played.episode); game_step(&played)) {
            for (int id = 0; id < played.scenario->team_size[SK_GUARDS]; id++) {
                const sk_agent *guard = agent_of(played.episode, SK_GUARDS, id);
                bool still =
                    sk_same(guard->position, places[id]) && sk_same(guard->facing, facings[id]);
                bool excused = guard->camera || guard->sighting_count ||
                               is_in(played.episode, id, "patrolling");
                idle[id] = still && !excused ? idle[id] + 1 : 0;
                CHECKF(idle[id] < 60, "seed %d: guard %d is stuck %s at %g s", seed, id,
                       sk_episode_state(played.episode, SK_GUARDS, id),
                       sk_episode_time(played.episode));
                CHECK(guard->running == is_in(played.episode, id, "chasing"));
                places[id] = guard->position;
                facings[id] = guard->facing;
            }
        }
        CHECK_EQUAL(alarms(played.episode), check_events(played.episode));
        game_free(&played);
    }
}

static void a_chase_catches_a_slower_hider(void) {
    int chases = 0, caught = 0;
    for (int seed = 0; seed < 60; seed++) {
        game played = game_start(seed, "hide=stroll rules=catch speed-scale=1.5");
        while (!sk_episode_over(played.episode) && alarms(played.episode) == 0)
            game_step(&played);
        chases += alarms(played.episode) > 0;
        for (int tick = 0; tick < 200 && alarms(played.episode) > 0; tick++)
            game_step(&played);
        caught += sk_episode_score(played.episode).caught && alarms(played.episode) > 0;
        game_free(&played);
    }
    CHECKF(chases > 30 && caught > 0.9 * chases, "%d of %d", caught, chases);
}

int main(void) {
    RUN(a_guard_notices_chases_searches_and_goes_back);
    RUN(a_glimpse_is_looked_into_and_forgotten);
    RUN(looking_round_leaves_no_blind_side);
    RUN(calls_go_by_path_and_are_passed_on);
    RUN(a_camera_calls_the_nearest_guard_by_path);
    RUN(a_guard_turns_from_a_catch_to_the_next_hider);
    RUN(a_guard_that_may_not_catch_keeps_its_quarry_in_sight);
    RUN(a_search_keeps_to_where_the_hider_can_have_got);
    RUN(a_search_finds_a_hider_in_a_room_or_a_bush_nearby);
    RUN(moving_an_unsensed_hider_changes_nothing);
    RUN(a_guard_plays_as_in_an_empty_level_until_it_senses_or_is_called);
    RUN(guards_keep_to_the_table_and_never_stand_idle_off_their_rounds);
    RUN(a_chase_catches_a_slower_hider);
    return check_finish();
}
