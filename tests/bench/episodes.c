/* Search episodes beside the plain twin, on the search paper's seven levels (ours where those are
 * absent). The two must give the same measures. */
#include "support/check.h"
#include "support/twin.h"
#include "support/worlds.h"

#include <stdio.h>

/* They take turns, a whole episode of the engine's for a tenth of the twin's, so that a change in
 * the machine's load falls on both. */
enum { TICKS = 12500, TURNS = 10 };

static sk_error err;

typedef struct {
    double prepare, engine, plain; /* seconds: once, and for one episode */
} cost;

static cost race(test_world *level, const char *changes) {
    sk_settings settings = test_settings(changes);
    cost spent = {.prepare = -cpu_seconds()};
    sk_scenario *scenario = sk_scenario_new(level->world, &settings, &err);
    sk_episode *episode = scenario ? sk_episode_new(scenario, &err) : NULL;
    CHECK_OK(episode, err);
    spent.prepare += cpu_seconds();

    twin game;
    twin_make(&game, level->world, &level->layers.walk, &level->layers.sight, &settings);
    twin_start(&game, 0);
    for (int turn = 0; turn < TURNS; turn++) {
        double start = cpu_seconds();
        CHECK_OK(sk_episode_start(episode, 0, &err) && sk_episode_finish(episode, &err), err);
        double middle = cpu_seconds();
        for (int tick = 0; tick < TICKS / TURNS; tick++)
            twin_step(&game);
        spent.engine += (middle - start) / TURNS;
        spent.plain += cpu_seconds() - middle;
    }
    CHECK(game.over);
    CHECK_EQUAL(sk_episode_score(episode).alert_pct, game.measures.alert_pct);
    CHECK_EQUAL(sk_episode_score(episode).overlap_pct, game.measures.overlap_pct);
    twin_free(&game);
    sk_episode_free(episode);
    sk_scenario_free(scenario);
    return spent;
}

static void race_on(const char *name, const char *path, cost *total) {
    test_world level;
    test_world_read(&level, path, 0.212);
    test_world_furnish(&level, NULL);
    cost wave = race(&level, "search=propagate");
    cost diffusion = race(&level, "search=diffuse");
    printf("%-12s %8zu %10.0f %8.1f %6.0f %6.1f %8.1f %6.0f %6.1f\n", name,
           level.world->features.segments.count, 1e3 * wave.prepare, 1e3 * wave.engine,
           1e3 * wave.plain, wave.plain / wave.engine, 1e3 * diffusion.engine,
           1e3 * diffusion.plain, diffusion.plain / diffusion.engine);
    total->engine += wave.engine + diffusion.engine;
    total->plain += wave.plain + diffusion.plain;
    test_world_free(&level);
}

int main(void) {
    static const char *const papers[] = {"docks",     "brc202d", "dr_slavers", "ascent",
                                         "warehouse", "alien",   "vacant",     NULL};
    static const char *const ours[] = {"dockyard", "warehouse", "museum", NULL};
    bool shared = shared_path("search-paper/docks.wkt") != NULL;
    printf("Milliseconds for one 250 s episode: the engine, the twin, and their ratio.\n"
           "%-12s %8s %10s %22s %22s\n",
           "level", "segments", "prepare", "propagate", "diffuse");
    cost total = {0};
    int levels = 0;
    for (const char *const *name = shared ? papers : ours; *name; name++, levels++) {
        char path[64];
        snprintf(path, sizeof path, "%s/%s.wkt", shared ? "search-paper" : "data", *name);
        race_on(*name, shared ? shared_path(path) : path, &total);
    }
    printf("In all: %.1f times the twin, at %.2f microseconds a tick.\n",
           total.plain / total.engine, 1e6 * total.engine / (2 * levels * TICKS));
    return 0;
}
