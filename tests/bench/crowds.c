/* Medusa's game with 10 to 100,000 wandering agents, half of them guards, on levels of scattered
 * squares that grow with the crowd. Each counts by its quickest round. The plain twin plays the
 * same episode with 10,000. */
#include "support/check.h"
#include "support/twin.h"
#include "support/worlds.h"

#include <malloc.h>
#include <stdio.h>

enum { TICKS = 60, ROUNDS = 5, TWIN_TICKS = 1, TWIN_CROWD = 10000 };

static const double floor_per_agent = 150 * 150; /* pixels; sight is 125 */
static const double least_steps = 2e6;

static sk_error err;

static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* Seconds for each step of an agent in play, over whole episodes but for their placing. */
static double time_engine(sk_episode *episode, int agents) {
    double steps = 0;
    double seconds = 0;
    for (int number = 0; steps < least_steps; number++) {
        CHECK_OK(sk_episode_start(episode, number, &err), err);
        seconds -= cpu_seconds();
        while (!sk_episode_over(episode)) {
            steps += agents - sk_episode_score(episode).caught;
            CHECK_OK(sk_episode_step(episode, &err), err);
        }
        seconds += cpu_seconds();
    }
    return seconds / steps;
}

static double time_twin(const test_world *level, const sk_settings *settings, sk_episode *episode) {
    twin game;
    twin_make(&game, level->world, &level->layers.walk, &level->layers.sight, settings);
    twin_start(&game, 0);
    CHECK_OK(sk_episode_start(episode, 0, &err), err);
    double steps = 0;
    double seconds = 0;
    for (int tick = 0; tick < TWIN_TICKS; tick++) {
        steps += settings->guards + settings->hiders - game.measures.caught;
        seconds -= cpu_seconds();
        twin_step(&game);
        seconds += cpu_seconds();
        CHECK_OK(sk_episode_step(episode, &err), err);
        CHECK_EQUAL(sk_episode_score(episode).caught, game.measures.caught);
    }
    twin_free(&game);
    return seconds / steps;
}

static double measure(int agents) {
    sk_gen_settings squares = sk_gen_defaults();
    squares.kind = SK_GEN_SQUARES;
    squares.width = squares.height = (int32_t)(sqrt(agents * floor_per_agent) / 20);
    squares.side = 4;
    sk_settings settings = test_settings("preset=medusa search=wander hide=wander");
    settings.guards = settings.hiders = agents / 2;
    settings.duration = TICKS * settings.tick;

    test_world level;
    test_world_generate(&level, squares, 20, 0);
    double before = heap_bytes();
    test_world_furnish(&level, &(sk_features){0});
    double level_bytes = heap_bytes() - before;
    sk_scenario *scenario = sk_scenario_new(level.world, &settings, &err);
    sk_episode *episode = scenario ? sk_episode_new(scenario, &err) : NULL;
    CHECK_OK(episode, err);
    double step = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        step = fmin(step, time_engine(episode, agents));
    printf("%8d %8zu %10.0f %10.1f %10.0f %10.0f", agents, level.layers.sight.points.count,
           1e9 * step, 1e-6 / step, level_bytes / agents,
           (heap_bytes() - before - level_bytes) / agents);
    if (agents == TWIN_CROWD)
        printf("   %.0f times the twin (target 50)", time_twin(&level, &settings, episode) / step);
    printf("\n");
    fflush(stdout);
    sk_episode_free(episode);
    sk_scenario_free(scenario);
    test_world_free(&level);
    return step;
}

/* An argument picks one size of crowd, for profiling. */
int main(int argc, char **argv) {
    if (argc > 1)
        return measure((int)strtol(argv[1], NULL, 10)) <= 0;
    printf("%8s %8s %10s %10s %21s\n", "agents", "walls", "ns a step", "million/s",
           "bytes an agent: level, game");
    double least = INFINITY;
    double most = 0;
    for (int agents = 10; agents <= 100000; agents *= 10) {
        double step = measure(agents);
        least = fmin(least, step);
        most = fmax(most, step);
    }
    printf("The dearest step costs %.2f times the cheapest (target: under 2).\n", most / least);
    return 0;
}
