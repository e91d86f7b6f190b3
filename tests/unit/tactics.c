/* `planner`, `evader` and `wary`: what they may know, and that they beat the paper's strategies. */
#include "strategies/tactics/track.h"
#include "support/check.h"
#include "support/worlds.h"

static sk_error err;

typedef struct {
    sk_scenario *scenario;
    sk_episode *episode;
} game;

static game game_start(sk_world *world, const char *changes, int number) {
    sk_settings settings = test_settings(changes);
    game made = {.scenario = sk_scenario_new(world, &settings, &err)};
    CHECK_OK(made.scenario && (made.episode = sk_episode_new(made.scenario, &err)), err);
    CHECK_OK(sk_episode_start(made.episode, number, &err), err);
    return made;
}

static void game_free(game played) {
    sk_episode_free(played.episode);
    sk_scenario_free(played.scenario);
}

static const sk_agent *team_of(game played, sk_side side) {
    int count;
    return sk_episode_team(played.episode, side, &count);
}

static void make_level(test_world *level) {
    sk_gen_settings settings = sk_gen_defaults();
    settings.width = 36;
    settings.height = 24;
    settings.density = 0.25;
    test_world_generate(level, settings, 1, 0.2);
    test_world_furnish(level, NULL);
}

static bool guards_agree(game a, game b) {
    for (int id = 0; id < 3; id++) {
        const sk_agent *one = &team_of(a, SK_GUARDS)[id], *other = &team_of(b, SK_GUARDS)[id];
        if (!sk_same(one->position, other->position) || !sk_same(one->facing, other->facing) ||
            one->order != other->order || !sk_same(one->goal, other->goal))
            return false;
    }
    return true;
}

/* Two copies of an episode. Soon after the hider is lost, it is sent elsewhere in one of them. */
static void moving_the_unseen_hider_changes_nothing(void) {
    test_world level;
    make_level(&level);
    int ticks_apart = 0, parted = 0;
    for (int number = 0; number < 30 && ticks_apart <= 500; number++) {
        game a = game_start(level.world, "search=planner hide=wary duration=30", number);
        game b = game_start(level.world, "search=planner hide=wary duration=30", number);
        const sk_agent *first = team_of(a, SK_HIDERS), *second = team_of(b, SK_HIDERS);
        bool diverted = false, told = false;
        for (int unseen = 0; !sk_episode_over(a.episode) && guards_agree(a, b);) {
            unseen = second->seen ? 0 : unseen + 1;
            if (!diverted && unseen == 25) {
                sk_squad_go(sk_episode_take_over(b.episode, SK_HIDERS, 0), 0,
                            level.world->spot_places[number * 2].at);
                diverted = true;
            }
            told |= diverted && (first->seen || second->seen);
            CHECK_OK(sk_episode_step(a.episode, &err) && sk_episode_step(b.episode, &err), err);
            CHECK(told || guards_agree(a, b));
            ticks_apart += !told && !sk_same(first->position, second->position);
        }
        parted += !guards_agree(a, b);
        game_free(a);
        game_free(b);
    }
    CHECKF(ticks_apart > 500 && parted > 0, "%d ticks apart, %d parted", ticks_apart, parted);
    test_world_free(&level);
}

static bool notices_guards(const sk_agent *hider) {
    return hider->seen || hider->sighting_count > 0;
}

/* Likewise: once the hider is alone, the guards are sent elsewhere in one of two copies. */
static void moving_unseen_guards_changes_nothing_for_the_evader(void) {
    test_world level;
    make_level(&level);
    int ticks_apart = 0;
    for (int number = 0; number < 30 && ticks_apart <= 500; number++) {
        game a = game_start(level.world, "hide=evader duration=30", number);
        game b = game_start(level.world, "hide=evader duration=30", number);
        const sk_agent *first = team_of(a, SK_HIDERS), *second = team_of(b, SK_HIDERS);
        for (int alone = 0; !sk_episode_over(a.episode);) {
            bool news = notices_guards(first) || notices_guards(second);
            if (alone >= 25 && news)
                break;
            alone = news ? 0 : alone + 1;
            for (int id = 0; id < 3 && alone == 25; id++)
                sk_squad_go(sk_episode_take_over(b.episode, SK_GUARDS, id), id,
                            level.world->spot_places[number + id].at);
            CHECK_OK(sk_episode_step(a.episode, &err) && sk_episode_step(b.episode, &err), err);
            CHECK(sk_same(first->position, second->position) &&
                  sk_same(first->facing, second->facing));
            ticks_apart += !guards_agree(a, b);
        }
        game_free(a);
        game_free(b);
    }
    CHECKF(ticks_apart > 500, "%d ticks apart", ticks_apart);
    test_world_free(&level);
}

static void a_track_foretells_the_engine(void) {
    test_world level;
    make_level(&level);
    game played = game_start(level.world, "search=cheat hide=still", 1);
    sk_squad *squad = sk_episode_take_over(played.episode, SK_HIDERS, 0);
    const sk_agent *hider = team_of(played, SK_HIDERS);
    sk_walker walker = sk_walker_make(squad, SK_HIDERS);
    for (int spot = 0; spot < 60; spot += 6) {
        sk_track track;
        sk_place from = {hider->position, hider->triangle};
        sk_track_start(&track, from, hider->facing, sk_episode_time(played.episode));
        CHECK(sk_track_extend(&track, &walker, level.world->spot_places[spot], 0));
        sk_squad_go(squad, 0, level.world->spot_places[spot].at);
        for (int stop = 0; hider->order != SK_ORDER_NONE;) {
            CHECK_OK(sk_episode_step(played.episode, &err), err);
            sk_point foretold = sk_track_at(&track, sk_episode_time(played.episode), &stop);
            CHECK_NEAR(sk_distance(foretold, hider->position), 0, 0.4);
        }
    }
    sk_walker_free(&walker);
    game_free(played);
    test_world_free(&level);
}

static sk_score play(sk_world *world, const char *changes) {
    game played = game_start(world, changes, 0);
    CHECK_OK(sk_episode_finish(played.episode, &err), err);
    sk_score measures = sk_episode_score(played.episode);
    game_free(played);
    return measures;
}

static void they_beat_the_papers_strategies(void) {
    test_world level;
    make_level(&level);
    double paper = play(level.world, "hide=farthest").alert_pct;
    CHECK(play(level.world, "search=planner hide=farthest").alert_pct > 3 * paper);
    CHECK(play(level.world, "search=planner hide=still duration=20").alert_pct == 100);
    CHECK(play(level.world, "hide=wary").alert_pct < 0.4 * paper);
    CHECK(play(level.world, "hide=evader").alert_pct < 0.8 * paper);
    CHECK(play(level.world, "search=planner hide=lurker duration=100").alert_pct >
          1.5 * play(level.world, "hide=lurker").alert_pct);
    CHECK(play(level.world, "search=planner hide=runner duration=100").alert_pct >
          1.5 * play(level.world, "hide=runner").alert_pct);
    test_world_free(&level);
}

static void the_planner_finds_hiders_that_are_on_no_spot(void) {
    test_world level;
    make_level(&level);
    CHECK_EQUAL(play(level.world, "search=planner hide=still rules=eliminate hiders=5").caught, 5);
    CHECK_EQUAL(
        play(level.world, "search=planner hide=stroll rules=eliminate motion=compass miss=0.5")
            .caught,
        1);
    test_world_free(&level);
}

int main(void) {
    RUN(moving_the_unseen_hider_changes_nothing);
    RUN(moving_unseen_guards_changes_nothing_for_the_evader);
    RUN(a_track_foretells_the_engine);
    RUN(they_beat_the_papers_strategies);
    RUN(the_planner_finds_hiders_that_are_on_no_spot);
    return check_finish();
}
