/* The engine agrees with its plain twin to the bit, on every tick. */
#include "support/twin.h"

#include "strategies/skeleton/watch.h"
#include "support/check.h"
#include "support/stealth_levels.h"

#include <stdio.h>
#include <string.h>

static sk_error err;

/* So that agreeing about nothing does not pass. */
static struct { int64_t noises, open_doors, sightings, catches, stops; } met;

static void compare_agents(const sk_episode *episode, const twin *game, const char *changes) {
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        int count;
        const sk_agent *agents = sk_episode_team(episode, side, &count);
        for (int id = 0; id < count; id++) {
            const sk_agent *fast = &agents[id];
            const twin_agent *plain = &game->agents[side][id];
            CHECKF(
                sk_same(fast->position, plain->at) && sk_same(fast->facing, plain->facing) &&
                    fast->seen == plain->seen && fast->out == plain->out,
                "%s, tick %d: %s %d is at (%.17g, %.17g), seen %d; the twin's at (%.17g, %.17g), "
                "seen %d",
                changes, (int)game->tick, sk_side_name(side), id, fast->position.x,
                fast->position.y, fast->seen, plain->at.x, plain->at.y, plain->seen);
            CHECKF(fast->hears == plain->hears, "%s, tick %d: only one guard %d hears", changes,
                   (int)game->tick, id);
            met.noises += plain->hears;
        }
    }
    const sk_barrier *doors = &sk_episode_vision(episode)->closed;
    for (int door = 0; door < doors->count; door++) {
        CHECKF(doors->shut[door] == game->closed[door], "%s, tick %d: only one door %d is open",
               changes, (int)game->tick, door);
        met.open_doors += !game->closed[door];
    }
}

static void compare_belief(const sk_episode *episode, const twin *game, const char *changes) {
    float *values = game->next_value;
    const char *search = game->settings.search;
    bool believes =
        (strcmp(search, "propagate") == 0 || strcmp(search, "diffuse") == 0) && !game->chasing;
    CHECKF(sk_episode_read_overlay(episode, "belief", values) == believes,
           "%s, tick %d: only one of them has a belief", changes, (int)game->tick);
    for (int i = 0; believes && i < game->segment_count; i++)
        CHECKF(values[i] == game->value[i], "%s, tick %d: segment %d has %g, and the twin's %g",
               changes, (int)game->tick, i, values[i], game->value[i]);
}

static void compare_measures(sk_score fast, sk_score plain) {
    CHECK_EQUAL(fast.alert_pct, plain.alert_pct);
    CHECK_EQUAL(fast.overlap_pct, plain.overlap_pct);
    CHECK_EQUAL(fast.sightings, plain.sightings);
    CHECK(fast.first_sight == plain.first_sight || (isnan(fast.first_sight) && !plain.sightings));
    CHECK_EQUAL(fast.caught, plain.caught);
    CHECK_EQUAL(fast.finished, plain.finished);
    CHECK_EQUAL(fast.end_time, plain.end_time);
    CHECK_EQUAL(fast.stops_reached, plain.stops_reached);
    CHECK(fast.reached_unseen == plain.reached_unseen ||
          (isnan(fast.reached_unseen) && isnan(plain.reached_unseen)));
    met.sightings += plain.sightings;
    met.catches += plain.caught;
    met.stops += plain.stops_reached;
}

/* Plays two episodes with one sk_episode, so that nothing may be left over from the first. */
static void compare(test_world *level, const char *changes) {
    sk_settings settings = test_settings(changes);
    settings.catalog = &stealth_test_catalog;
    sk_scenario *scenario = sk_scenario_new(level->world, &settings, &err);
    CHECK_OK(scenario, err);
    settings.guards = scenario->team_size[SK_GUARDS];
    sk_episode *episode = sk_episode_new(scenario, &err);
    CHECK_OK(episode, err);
    twin game;
    twin_make(&game, level->world, &level->layers.walk, &level->layers.sight, &settings);
    for (int number = 0; number < 2; number++) {
        CHECK_OK(sk_episode_start(episode, number, &err), err);
        for (twin_start(&game, number); !game.over; twin_step(&game)) {
            CHECK(!sk_episode_over(episode));
            compare_belief(episode, &game, changes);
            compare_agents(episode, &game, changes);
            CHECK_OK(sk_episode_step(episode, &err), err);
        }
        CHECK(sk_episode_over(episode));
        compare_measures(sk_episode_score(episode), game.measures);
    }
    twin_free(&game);
    sk_episode_free(episode);
    sk_scenario_free(scenario);
}

static void compare_on(sk_gen_kind kind, double radius, const char *const *cases) {
    sk_gen_settings generated = sk_gen_defaults();
    generated.kind = kind;
    generated.width = 32;
    generated.height = 24;
    test_world level;
    test_world_generate(&level, generated, 1, radius);
    test_world_furnish(&level, NULL);
    for (; *cases; cases++)
        compare(&level, *cases);
    test_world_free(&level);
}

static void the_papers_strategies_agree(void) {
    static const char *const cases[] = {"duration=40", "duration=40 search=diffuse hide=restless",
                                        "duration=40 search=cheat hide=random",
                                        "duration=40 search=random", NULL};
    compare_on(SK_GEN_ROOMS, 0.212, cases);
    compare_on(SK_GEN_SQUARES, 0, cases);
}

static void every_setting_agrees(void) {
    static const char *const cases[] = {
        "duration=20 apart=guards w-prob=2 w-dist=0.3 w-apart=0.5 regrow=0.05 replan=0.5 seed=9",
        "duration=20 search=diffuse tick=0.05 lambda=0.3 fov=360 sight=4 hide=random",
        "duration=20 fov=250 sight=1000 guards=1 hider-speed=0.8 hider-turn=1 hider-sight=3",
        "duration=20 fov=180 speed=7 turn=20000 hider-fov=30 guards=12",
        "duration=20 hiders=4 hide=restless",
        "duration=20 hiders=0 search=diffuse",
        "duration=20 miss=0.4 hide=random",
        "duration=20 miss=0.7 glance=0.1 search=diffuse",
        "duration=20 belief-every=0.3",
        "duration=20 belief-every=0.1 search=diffuse",
        "duration=10 rays=7 hide=stroll",
        "duration=20 search=wander hide=wander",
        NULL};
    compare_on(SK_GEN_AISLES, 0.3, cases);
}

static void elimination_agrees(void) {
    static const char *const cases[] = {
        "duration=30 rules=eliminate hiders=3 hide=stroll",
        "duration=30 rules=eliminate hiders=20 search=diffuse hide=restless",
        "duration=30 rules=eliminate search=cheat hiders=2 hide=still",
        "preset=medusa duration=3 speed=20 sight=3 search=wander hide=wander guards=15 hiders=40",
        "preset=medusa duration=3 speed=20 sight=3 search=wander hide=still fov=360 hiders=30",
        NULL};
    compare_on(SK_GEN_SQUARES, 0.1, cases);
}

/* A large map has neither a table of distances nor one of patches. */
static void the_ways_of_a_large_map_agree(void) {
    test_world level;
    test_world_generate(&level, (sk_gen_settings){SK_GEN_SQUARES, 36, 28, 2, 2, 0.2, 0, 3}, 1, 0);
    test_world_furnish(&level, NULL);
    CHECK_OK(sk_world_prepare(level.world, SK_NEEDS_SEGMENTS, &err), err);
    sk_cached *cached = sk_world_cache(level.world, &sk_watch_cache, 7, &err);
    CHECK_OK(cached, err);
    sk_patches *table = ((sk_watch_map *)cached->value)->table;
    level.world->roads->between = NULL;
    free(table->grids);
    table->grids = NULL;
    cached->users--;
    compare(&level, "duration=40 sight=7 guards=4");
    compare(&level, "duration=20 sight=7 search=diffuse apart=guards fov=200");
    test_world_free(&level);
}

static void slanted_walls_agree(void) {
    test_world level;
    test_world_generate(&level, (sk_gen_settings){SK_GEN_SQUARES, 30, 20, 3, 2, 0.2, 0, 5}, 1, 0);
    sk_shape *layers[] = {&level.layers.sight, &level.layers.walk};
    for (int layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < layers[layer]->points.count; i++) {
            sk_point *point = &layers[layer]->points.items[i];
            *point = (sk_point){4e6 + 0.9 * point->x - 0.3 * point->y, 0.4 * point->x + point->y};
        }
    }
    test_world_furnish(&level, NULL);
    compare(&level, "duration=40 hide=random");
    compare(&level, "duration=40 search=diffuse");
    test_world_free(&level);
}

static void a_level_of_the_paper_agrees(void) {
    test_world level;
    test_world_read(&level, check_shared("search-paper/brc202d.wkt"), 0.212);
    test_world_furnish(&level, NULL);
    compare(&level, "duration=60");
    compare(&level, "duration=60 search=diffuse");
    test_world_free(&level);
}

static void stealth_levels_agree(void) {
    static const char *const cases[] = {
        "search=random hide=errand rules=catch hearing=3",
        "search=cheat hide=errand rules=catch reach=1 speed-scale=0.4 sight-scale=0.6 close=2",
        "search=random hide=stroll delay=3.3 door-reach=0.3 sight-scale=1.5 fov=200",
        "search=wander hide=errand rules=eliminate hiders=12 delay=1 hearing=5 miss=0.3",
        "search=random hide=wander rules=catch hiders=9 turn=9000 speed=6 door-reach=2.5",
        "search=wander hide=wander motion=compass hiders=12 speed=8 hider-fov=360 hearing=2",
        "search=random hide=errand rays=8 speed-scale=1.7 delay=0.5 rules=catch"};
    memset(&met, 0, sizeof met);
    for (int seed = 0; seed < 28; seed++) {
        char changes[256];
        snprintf(changes, sizeof changes, "duration=20 tick=0.05 hiders=2 sight=8 seed=%d %s", seed,
                 cases[seed % SK_COUNT(cases)]);
        test_world level;
        /* Only rounding says whether a fan holds an agent who touches a wall. */
        stealth_level_make(&level, (uint64_t)seed, seed % 3 && !strstr(changes, "rays") ? 0 : 0.25);
        compare(&level, changes);
        test_world_free(&level);
    }
    CHECK(met.noises > 1000 && met.open_doors > 1000 && met.sightings > 100 && met.catches > 20 &&
          met.stops > 20);
}

int main(void) {
    RUN(the_papers_strategies_agree);
    RUN(every_setting_agrees);
    RUN(elimination_agrees);
    RUN(the_ways_of_a_large_map_agree);
    RUN(slanted_walls_agree);
    RUN(stealth_levels_agree);
    RUN(a_level_of_the_paper_agrees);
    return check_finish();
}
