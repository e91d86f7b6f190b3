/* skulk.h, as a game uses it. */
#include "skulk.h"

#include "support/check.h"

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
    refused(skulk_game_new(level, "fov=400", &error), "--fov is 400");
    CHECK(!skulk_game_new(level, "search=nobody", NULL));
    skulk_game_free(skulk_game_new(level, NULL, &error));
    refused(skulk_level_add_spot(level, (skulk_point){1, 1}, &error), "before making the first");
    skulk_level_free(level);
}

int main(void) {
    RUN(a_level_furnishes_itself_for_each_game);
    RUN(a_player_is_seen_where_the_game_puts_it);
    RUN(mistakes_are_named);
    return check_finish();
}
