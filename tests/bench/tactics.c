/* What `planner` and `evader` cost, beside the plain twin's `propagate` episode, and their slowest
 * tick: on the search paper's seven levels (ours where those are absent). */
#include "support/check.h"
#include "support/twin.h"
#include "support/worlds.h"

#include <stdio.h>

static sk_error err;

typedef struct {
    double episode, slowest_tick; /* seconds */
} cost;

/* The episode is played twice, as reading the clock on every tick would swell its total. */
static cost play(sk_world *world, const char *changes) {
    sk_settings settings = test_settings(changes);
    sk_scenario *scenario = sk_scenario_new(world, &settings, &err);
    sk_episode *episode = scenario ? sk_episode_new(scenario, &err) : NULL;
    CHECK_OK(episode, err);
    cost spent = {.episode = -cpu_seconds()};
    CHECK_OK(sk_episode_start(episode, 0, &err) && sk_episode_finish(episode, &err), err);
    spent.episode += cpu_seconds();
    CHECK_OK(sk_episode_start(episode, 0, &err), err);
    for (double before = cpu_seconds(); !sk_episode_over(episode);) {
        CHECK_OK(sk_episode_step(episode, &err), err);
        double after = cpu_seconds();
        spent.slowest_tick = SK_MAX(spent.slowest_tick, after - before);
        before = after;
    }
    sk_episode_free(episode);
    sk_scenario_free(scenario);
    return spent;
}

static double play_twin(test_world *level) {
    sk_settings settings = test_settings("search=propagate hide=farthest");
    twin game;
    twin_make(&game, level->world, &level->layers.walk, &level->layers.sight, &settings);
    double start = cpu_seconds();
    for (twin_start(&game, 0); !game.over;)
        twin_step(&game);
    double spent = cpu_seconds() - start;
    twin_free(&game);
    return spent;
}

static const char *const GAMES[] = {"search=planner hide=farthest", "search=planner hide=random",
                                    "search=propagate hide=evader"};

/* `totals` has one entry for each game, and then the twin's. */
static void race_on(const char *name, const char *path, double *totals) {
    test_world level;
    test_world_read(&level, path, 0.212);
    test_world_furnish(&level, NULL);
    printf("%-12s", name);
    for (size_t i = 0; i < SK_COUNT(GAMES); i++) {
        cost spent = play(level.world, GAMES[i]);
        totals[i] += spent.episode;
        printf(" %10.0f %7.2f", 1e3 * spent.episode, 1e3 * spent.slowest_tick);
    }
    double twin_time = play_twin(&level);
    totals[SK_COUNT(GAMES)] += twin_time;
    printf(" %8.0f\n", 1e3 * twin_time);
    fflush(stdout);
    test_world_free(&level);
}

int main(void) {
    bool shared = shared_path("search-paper/docks.wkt") != NULL;
    const char *const *names =
        shared ? (const char *const[]){"docks",     "brc202d", "dr_slavers", "ascent",
                                       "warehouse", "alien",   "vacant",     NULL}
               : (const char *const[]){"dockyard", "warehouse", "museum", NULL};
    printf(
        "Milliseconds for one 250 s episode, and for its slowest tick.\n%-12s %18s %18s %18s %8s\n",
        "level", "planner, farthest", "planner, random", "propagate, evader", "twin");
    double totals[SK_COUNT(GAMES) + 1] = {0};
    for (; *names; names++) {
        char path[64];
        snprintf(path, sizeof path, "%s/%s.wkt", shared ? "search-paper" : "data", *names);
        race_on(*names, shared ? shared_path(path) : path, totals);
    }
    double twin_time = totals[SK_COUNT(GAMES)];
    printf("In all, the planner costs %.2f and %.2f of the twin, and evader %.2f.\n",
           totals[0] / twin_time, totals[1] / twin_time, totals[2] / twin_time);
    return 0;
}
