/* skulk.h, as a game uses it. */
#include "skulk.h"

#include "sim/strategy.h"
#include "strategies/list.h"
#include "support/check.h"
#include "support/vault.h"

#include <stdio.h>
#include <stdlib.h>

static skulk_error error;

static const skulk_point yard[] = {{0, 0}, {30, 0}, {30, 20}, {0, 20}};
static const skulk_point crate[] = {{11, 7}, {19, 7}, {19, 13}, {11, 13}};

static skulk_level *make_yard(void) {
    skulk_level *level = skulk_level_new(&error);
    CHECK_OK(level && skulk_level_add_ring(level, SKULK_BOTH_LAYERS, yard, 4, false, &error) &&
                 skulk_level_add_ring(level, SKULK_BOTH_LAYERS, crate, 4, true, &error),
             error);
    return level;
}

static double play(skulk_game *game, int64_t episode) {
    CHECK_OK(skulk_game_start(game, episode, &error), error);
    int sightings = 0;
    while (!skulk_game_over(game)) {
        CHECK_OK(skulk_game_step(game, &error), error);
        for (skulk_event event; skulk_game_next_event(game, &event);)
            sightings += strcmp(event.kind, "sighted") == 0;
    }
    CHECK_EQUAL(skulk_game_measure(game, "sightings"), sightings);
    CHECK_EQUAL(skulk_game_time(game), 20);
    return skulk_game_measure(game, "alert_pct");
}

static void a_level_furnishes_itself_for_each_game(void) {
    static const char *const games[] = {"duration=20 search=wander hide=stroll", "duration=20",
                                        "duration=20 preset=robot rules=chase search=coverage"};
    skulk_level *level = make_yard();
    for (int i = 0; i < 3; i++) {
        skulk_game *game = skulk_game_new(level, games[i], &error);
        CHECK_OK(game, error);
        CHECK_EQUAL(skulk_level_segment_count(level) > 0, i > 0);
        double first = play(game, 3);
        CHECK(play(game, 4) != first && play(game, 3) == first);
        skulk_game_free(game);
    }
    skulk_level_free(level);
}

static void a_player_is_seen_where_the_game_puts_it(void) {
    skulk_level *level = make_yard();
    CHECK_OK(skulk_level_add_start(level, SKULK_GUARDS, 0, (skulk_point){5, 10}, 0, &error), error);
    skulk_game *game = skulk_game_new(level, "guards=1 sight=30", &error);
    CHECK_OK(game, error);
    float *belief = calloc(skulk_level_segment_count(level), sizeof *belief);
    for (int hidden = 0; hidden < 2; hidden++) {
        CHECK(skulk_game_place(game, SKULK_HIDERS, 0, (skulk_point){hidden ? 18 : 9, 10}, 90));
        CHECK_OK(skulk_game_step(game, &error) && skulk_game_step(game, &error), error);
        skulk_agent player;
        CHECK(skulk_game_agent(game, SKULK_HIDERS, 0, &player));
        CHECK(player.seen == !hidden && player.position.x == (hidden ? 19 : 9));
        CHECK_EQUAL(skulk_game_belief(game, belief), hidden);
    }
    CHECK(skulk_game_send(game, SKULK_HIDERS, 0, (skulk_point){1, 1}));
    CHECK(!skulk_game_place(game, SKULK_HIDERS, 1, (skulk_point){1, 1}, 0));
    free(belief);
    skulk_game_free(game);
    skulk_level_free(level);
}

static void refused(bool ok, const char *words) {
    CHECKF(!ok && strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
}

static void mistakes_are_named(void) {
    skulk_level *level = skulk_level_new(NULL);
    refused(skulk_game_new(level, NULL, &error), "add a ring");
    refused(skulk_level_add_spot(level, (skulk_point){NAN, 0}, &error), "not a point");
    skulk_level_free(level);
    level = make_yard();
    refused(skulk_game_new(level, "guards", &error), "name=value");
    refused(skulk_game_new(level, "gaurds=2", &error), "no setting \"gaurds\"");
    refused(skulk_game_new(level, "fov=400", &error), "fov is 400");
    CHECK(!skulk_game_new(level, "search=nobody", NULL));
    skulk_game_free(skulk_game_new(level, NULL, &error));
    refused(skulk_level_add_spot(level, (skulk_point){1, 1}, &error), "before making the first");
    skulk_level_free(level);
}

static skulk_game *make_game(skulk_level *level, const char *settings) {
    skulk_game *game = skulk_game_new(level, settings, &error);
    CHECKF(game, "%s: %s", settings, error.message);
    return game;
}

static skulk_level *make_vault(void) {
    skulk_level *level = vault_new(&error);
    CHECK_OK(level, error);
    return level;
}

static void advance(skulk_game *game, double seconds) {
    CHECK_OK(skulk_game_advance(game, seconds, &error), error);
}

static skulk_percept percept(const skulk_game *game, skulk_team team, int id) {
    skulk_percept found;
    CHECK(skulk_game_percept(game, team, id, &found));
    return found;
}

static skulk_point position(const skulk_game *game, skulk_team team, int id) {
    skulk_agent agent;
    CHECK(skulk_game_agent(game, team, id, &agent));
    return agent.position;
}

static void a_player_placed_before_the_first_step_starts_there(void) {
    skulk_level *levels[] = {make_yard(), make_yard()};
    skulk_point hidden = {25, 10};
    for (int i = 0; i < 2; i++)
        CHECK(skulk_level_add_start(levels[i], SKULK_GUARDS, 0, (skulk_point){5, 10}, 0, NULL));
    CHECK(skulk_level_add_start(levels[1], SKULK_HIDERS, 0, hidden, 90, NULL));
    skulk_game *placed = make_game(levels[0], "guards=1 hide=still");
    skulk_game *started = make_game(levels[1], "guards=1 hide=still");
    CHECK_EQUAL(skulk_game_measure(placed, "sightings"), 1);
    CHECK(skulk_game_place(placed, SKULK_HIDERS, 0, hidden, 90));
    skulk_event event;
    CHECK(!skulk_game_next_event(placed, &event) && skulk_game_measure(placed, "sightings") == 0);
    advance(placed, 3);
    advance(started, 3);
    CHECK_EQUAL(position(placed, SKULK_GUARDS, 0).x, position(started, SKULK_GUARDS, 0).x);
    skulk_game_free(placed);
    skulk_game_free(started);
    skulk_level_free(levels[0]);
    skulk_level_free(levels[1]);
}

static void an_order_that_fails_changes_nothing(void) {
    skulk_level *level = make_vault();
    skulk_game *game = make_game(level, "hide=stroll"), *twin = make_game(level, "hide=stroll");
    advance(game, 1);
    CHECK(!skulk_game_send(game, SKULK_HIDERS, 0, (skulk_point){28, 5})); /* it is locked away */
    CHECK(!skulk_game_send(game, SKULK_GUARDS, 0, (skulk_point){NAN, 5}));
    CHECK(!skulk_game_move(game, SKULK_GUARDS, 0, INFINITY) &&
          !skulk_game_halt(game, SKULK_GUARDS, 1));
    CHECK(!skulk_game_lock(game, 1, true) && !skulk_game_make_noise(game, (skulk_point){1, 1}, -1));
    CHECK(!skulk_game_tell(game, SKULK_GUARDS, &(skulk_message){0, 2, "nobody"}));
    advance(game, 2);
    advance(twin, 3);
    char saves[2][64];
    CHECK(skulk_game_save(game, saves[0], 64) == 64 && skulk_game_save(twin, saves[1], 64) == 64);
    CHECK(memcmp(saves[0], saves[1], 64) == 0);
    skulk_game_free(game);
    skulk_game_free(twin);
    skulk_level_free(level);
}

static void orders_locks_and_noises_take_effect(void) {
    skulk_level *level = make_vault();
    skulk_game *game = make_game(level, "search=watchful hide=still");
    CHECK_TEXT(percept(game, SKULK_GUARDS, 0).state, "patrolling");
    CHECK(skulk_game_make_noise(game, (skulk_point){12, 4}, 3));
    advance(game, 0.02);
    CHECK(percept(game, SKULK_GUARDS, 0).hears && percept(game, SKULK_GUARDS, 0).noise.x == 12);
    advance(game, 0.02);
    CHECK_TEXT(percept(game, SKULK_GUARDS, 0).state, "suspicious");

    skulk_message heard;
    CHECK(skulk_game_tell(game, SKULK_GUARDS, &(skulk_message){0, -1, "here"}));
    CHECK(skulk_game_place(game, SKULK_GUARDS, 0, (skulk_point){2, 8}, 0));
    CHECK(skulk_game_run(game, SKULK_GUARDS, 0, true) && skulk_game_move(game, SKULK_GUARDS, 0, 0));
    advance(game, 0.02);
    CHECK(skulk_game_message(game, SKULK_GUARDS, 0, &heard) && strcmp(heard.text, "here") == 0);
    advance(game, 0.98);
    CHECK_NEAR(position(game, SKULK_GUARDS, 0).x, 2 + 5, 1e-9);
    CHECK(skulk_game_face(game, SKULK_GUARDS, 0, 90));

    for (int open = 0; open < 2; open++) {
        CHECK(skulk_game_lock(game, 0, !open));
        CHECK(skulk_game_place(game, SKULK_HIDERS, 0, (skulk_point){18, 5}, 0));
        CHECK(skulk_game_move(game, SKULK_HIDERS, 0, 0));
        advance(game, 1);
        float shown;
        CHECK(skulk_game_read_overlay(game, "open", &shown, NULL) && shown == 0);
        CHECK_EQUAL(position(game, SKULK_HIDERS, 0).x > 20, open);
    }
    int seen = -1; /* by the camera */
    CHECK(skulk_game_sighting(game, SKULK_GUARDS, 1, 0, &seen) && seen == 0);
    CHECK(percept(game, SKULK_GUARDS, 1).awareness > 0 && percept(game, SKULK_GUARDS, 1).camera);
    skulk_ring cone;
    CHECK_OK(skulk_game_cone(game, SKULK_GUARDS, 1, &cone, &error) && cone.count > 3, error);
    for (size_t i = 0; i < cone.count; i++) /* it reaches past the door, which is closed */
        CHECK(cone.points[i].x >= 20 - 1e-3);
    skulk_game_free(game);
    skulk_level_free(level);
}

/* It is held for so long, which may be no time at all. */
static void hold_guard(skulk_game *game, skulk_point place, double seconds) {
    CHECK(skulk_game_place(game, SKULK_GUARDS, 0, place, 0));
    advance(game, seconds);
    CHECK(skulk_game_hand_back(game, SKULK_GUARDS, 0));
}

static void a_guard_that_is_handed_back_makes_for_its_post_or_its_waypoint(void) {
    static const char *const games[] = {"guards=1 hiders=0 search=watchful",
                                        "guards=1 hiders=0 search=scripted"};
    for (int waypoints = 0; waypoints <= 2; waypoints++) {
        skulk_level *level = make_yard();
        CHECK(skulk_level_add_start(level, SKULK_GUARDS, 0, (skulk_point){2, 2}, 0, NULL));
        for (int i = 0; i < waypoints; i++)
            CHECK(skulk_level_add_waypoint(level, &(skulk_waypoint){0, {8, 2 + 16 * i}, 60, NAN},
                                           NULL));
        for (int i = 0; i < (waypoints ? 4 : 2); i++) {
            skulk_game *game = make_game(level, games[i / 2]);
            advance(game, 0.5);
            hold_guard(game, (skulk_point){28, 2}, i % 2);
            advance(game, 10);
            skulk_point now = position(game, SKULK_GUARDS, 0);
            CHECKF(now.x == (waypoints ? 8 : 2) && now.y == 2, "%d waypoints, game %d: (%g, %g)",
                   waypoints, i, now.x, now.y);
            skulk_game_free(game);
        }
        skulk_level_free(level);
    }
}

static void a_guard_that_is_handed_back_in_a_chase_runs_and_says_so(void) {
    skulk_level *level = make_vault();
    skulk_game *game = make_game(level, "search=watchful hide=still sight=20");
    CHECK(skulk_game_place(game, SKULK_HIDERS, 0, (skulk_point){12, 8}, 0));
    advance(game, 0.02);
    for (int seconds = 2; seconds >= 0; seconds -= 2) {
        hold_guard(game, (skulk_point){2, 8}, seconds);
        advance(game, 0.02);
        CHECK_TEXT(percept(game, SKULK_GUARDS, 0).state, "chasing");
        CHECK(percept(game, SKULK_GUARDS, 0).running);
    }
    skulk_game_free(game);
    skulk_level_free(level);
}

static void frames_of_any_length_keep_the_clock(void) {
    skulk_level *level = make_yard();
    skulk_game *game = make_game(level, "duration=20");
    for (int frame = 0; frame < 600; frame++)
        advance(game, 1.0 / 60);
    CHECK_EQUAL(skulk_game_time(game), 10);
    advance(game, 0.005);
    CHECK_NEAR(skulk_game_blend(game), 0.25, 1e-6);
    refused(skulk_game_advance(game, -1, &error), "cannot last -1");
    advance(game, 1e308);
    CHECK(skulk_game_over(game));
    skulk_game_free(game);
    skulk_level_free(level);
}

/* The same player in either game. Guard 0 is held for a while, and handed back. */
static void meddle(skulk_game *game, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        if (frame % 50 == 0)
            CHECK(skulk_game_place(game, SKULK_HIDERS, 0, (skulk_point){2 + frame / 10.0, 1}, 0));
        if (frame % 50 == 20)
            CHECK(skulk_game_hand_back(game, SKULK_HIDERS, 0));
        if (frame == 30)
            CHECK(skulk_game_bark(game, SKULK_GUARDS, 0, "halt") &&
                  skulk_game_halt(game, SKULK_GUARDS, 0));
        if (frame == 70)
            CHECK(skulk_game_hand_back(game, SKULK_GUARDS, 0));
        advance(game, 0.047);
    }
}

static void check_saving(skulk_level *level, const char *settings, bool walks_on) {
    skulk_game *game = make_game(level, settings), *other = make_game(level, settings);
    static char saves[2][4096];
    CHECK_OK(skulk_game_start(game, 5, &error), error);
    meddle(game, 0, 60);
    size_t size = skulk_game_save(game, saves[0], sizeof saves[0]);
    CHECKF(skulk_game_restore(other, saves[0], size, &error), "%s: %s", settings, error.message);
    skulk_point held = position(game, SKULK_GUARDS, 0);
    meddle(game, 60, 190);
    meddle(other, 60, 190);
    skulk_point now = position(game, SKULK_GUARDS, 0);
    CHECK(!percept(game, SKULK_GUARDS, 0).steered);
    CHECKF(!walks_on || now.x != held.x || now.y != held.y, "%s: the guard is still held",
           settings);
    size = skulk_game_save(game, saves[0], sizeof saves[0]);
    CHECK_EQUAL(skulk_game_save(other, saves[1], sizeof saves[1]), size);
    CHECKF(memcmp(saves[0], saves[1], size) == 0, "%s: they part", settings);
    skulk_game_free(game);
    skulk_game_free(other);
}

static void every_strategy_takes_an_agent_back_and_is_restored(void) {
    skulk_level *level = make_yard();
    for (int i = 0; i < 4; i++)
        CHECK(skulk_level_add_waypoint(
            level, &(skulk_waypoint){i / 2, {2 + i % 2 * 26, 19}, 0, NAN}, NULL));
    CHECK(skulk_level_add_start(level, SKULK_HIDERS, 0, (skulk_point){2, 1}, 0, NULL));
    CHECK(skulk_level_add_goal(level, 0, (skulk_point){29, 10}, NULL));
    const sk_strategy *each;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        for (int i = 0; (each = sk_strategy_at(&sk_built_in, side, i)); i++) {
            char settings[128];
            snprintf(settings, sizeof settings,
                     "guards=1 duration=10 sight=4 search=scripted hide=stroll %s=%s",
                     side == SK_GUARDS ? "search" : "hide", each->name);
            /* A plan that cannot clear the level comes to an end, and its guards stand. */
            check_saving(level, settings, !(each->flags & SK_CLEARS));
        }
    skulk_level_free(level);
}

static void a_wrong_save_is_refused_and_the_game_plays_on(void) {
    skulk_level *level = make_yard();
    skulk_game *game = make_game(level, NULL), *other = make_game(level, "fov=80");
    char save[1024];
    meddle(game, 0, 40);
    size_t size = skulk_game_save(game, save, sizeof save);
    refused(skulk_game_restore(other, save, size, &error), "other settings");
    refused(skulk_game_restore(game, save, size - 1, &error), "cut short");
    refused(skulk_game_restore(game, save, 3, &error), "not a saved game");
    CHECK_EQUAL(skulk_game_time(game), 1.88);
    skulk_game_free(game);
    skulk_game_free(other);
    skulk_level_free(level);
}

static void messages_speak_of_settings_and_not_of_a_shell(void) {
    static const char *const cases[][2] = {
        {"search=scripted", "search=scripted: there are no patrols: add them to the level"},
        {"rays=1", "rays=1 makes no fan over 90 degrees: give 2 or more, or 0 for exact sight"},
        {"hider-fov=0", "hider_fov is 0, but must be above 0 and at most 360"},
        {"--guards=2", "there is no setting \"--guards\""},
        {"motion=compass speed=5000", "a guard's step of 100 is longer than the level, 30 across, "
                                      "so it could never move: lower speed"}};
    skulk_level *level = make_yard();
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        CHECK(!skulk_game_new(level, cases[i][0], &error));
        CHECK_TEXT(error.message, cases[i][1]);
    }
    skulk_level_free(level);
}

static void a_stream_is_loaded_or_its_fault_named(void) {
    skulk_level *level = skulk_level_load(vault_stream, strlen(vault_stream), NULL, &error);
    CHECK_OK(level, error);
    skulk_door door;
    CHECK(skulk_level_door(level, 0, &door) && !skulk_level_door(level, 1, &door));
    CHECK_TEXT(door.name, "the \"big\",\n#door");
    skulk_level_free(level);
    refused(skulk_level_load(vault_stream, strlen(vault_stream), "crypt", &error),
            "no map \"crypt\"");
    refused(skulk_level_load("SQLite format 3", 16, NULL, &error), "not a stream");
    for (size_t length = 0; length < strlen(vault_stream) - 1; length++)
        CHECK(!skulk_level_load(vault_stream, length, NULL, &error));
}

/* Steps a batch at random, and returns a sum of all that it gave. */
static double run_batch(skulk_level *level, int threads) {
    enum { SIZE = 70, FEATURES = 10 + 16 + 10 };
    skulk_batch_options options = {SIZE, threads, 16, 5, .guards = true, .hiders = true};
    skulk_batch *batch = skulk_batch_new(&level, 1, "rules=catch duration=3", &options, &error);
    CHECK_OK(batch && skulk_batch_features(batch) == FEATURES, error);
    static float seen[SIZE * 2][FEATURES], rewards[SIZE * 2];
    bool terminated[SIZE], truncated[SIZE];
    skulk_batch_results results = {seen[0], rewards, terminated, truncated, NULL};
    int64_t actions[SIZE * 2] = {0};
    refused(skulk_batch_step(batch, actions, &results, &error), "reset the batch first");
    CHECK_OK(skulk_batch_reset(batch, 7, 0, seen[0], &error), error);
    sk_random random = {1};
    double sum = 0;
    for (int step = 0; step < 70; step++) {
        for (int i = 0; i < SIZE * 2; i++)
            actions[i] = sk_random_below(&random, 17);
        CHECK_OK(skulk_batch_step(batch, actions, &results, &error), error);
        for (int i = 0; i < SIZE * 2 * FEATURES; i++)
            sum += seen[i / FEATURES][i % FEATURES] * (double)i;
    }
    actions[3] = 17;
    refused(skulk_batch_step(batch, actions, &results, &error), "agent 1 in game 1 is 17");
    skulk_batch_free(batch);
    return sum;
}

static void a_batch_is_the_same_on_any_number_of_threads(void) {
    skulk_level *level = make_vault();
    CHECK_EQUAL(run_batch(level, 3), run_batch(level, 1));
    skulk_level_free(level);
}

int main(void) {
    RUN(a_level_furnishes_itself_for_each_game);
    RUN(a_player_is_seen_where_the_game_puts_it);
    RUN(mistakes_are_named);
    RUN(a_player_placed_before_the_first_step_starts_there);
    RUN(an_order_that_fails_changes_nothing);
    RUN(orders_locks_and_noises_take_effect);
    RUN(a_guard_that_is_handed_back_makes_for_its_post_or_its_waypoint);
    RUN(a_guard_that_is_handed_back_in_a_chase_runs_and_says_so);
    RUN(frames_of_any_length_keep_the_clock);
    RUN(every_strategy_takes_an_agent_back_and_is_restored);
    RUN(a_wrong_save_is_refused_and_the_game_plays_on);
    RUN(messages_speak_of_settings_and_not_of_a_shell);
    RUN(a_stream_is_loaded_or_its_fault_named);
    RUN(a_batch_is_the_same_on_any_number_of_threads);
    return check_finish();
}
