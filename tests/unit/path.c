#include "path/path.h"
#include "support/check.h"
#include "support/levels.h"

typedef struct {
    sk_paths *paths;
    sk_finder *finder;
    sk_path path;
} router;

static router router_make(const sk_mesh *mesh, double queries) {
    sk_error err;
    router made = {.paths = sk_paths_build(mesh, &err)};
    CHECK_OK(made.paths && sk_paths_prepare(made.paths, queries, 2, &err), err);
    made.finder = sk_finder_new(made.paths, &err);
    CHECK_OK(made.finder, err);
    return made;
}

static void router_free(router *made) {
    SK_VEC_FREE(&made->path.waypoints);
    sk_finder_free(made->finder);
    sk_paths_free(made->paths);
}

static double find(router *with, const sk_mesh *mesh, sk_place from, sk_place to) {
    sk_error err;
    CHECK_OK(sk_path_find(with->finder, from, to, &with->path, &err), err);
    const sk_place *waypoints = with->path.waypoints.items;
    CHECK_EQUAL(with->path.waypoints.count == 0, with->path.length == INFINITY);
    for (size_t i = 1; i < with->path.waypoints.count; i++)
        CHECK(sk_mesh_clear(mesh, waypoints[i - 1], waypoints[i].at));
    return with->path.length;
}

static void compare_with_brute_force(uint64_t seed, int side, int pairs) {
    random_level level;
    random_level_make(&level, seed, side);
    router with = router_make(level.mesh, 0);
    for (int i = 0; i < pairs; i++) {
        sk_place from = random_level_place(&level);
        sk_place to = random_level_place(&level);
        CHECK_NEAR(find(&with, level.mesh, from, to),
                   plain_path_length(&level.shape, from.at, to.at), 1e-10);
    }
    router_free(&with);
    random_level_free(&level);
}

static void small_maps_agree_with_brute_force(void) {
    for (uint64_t seed = 0; seed < 120; seed++)
        compare_with_brute_force(seed, 3 + (int)seed % 7, 20);
}

static void large_maps_agree_with_brute_force(void) {
    compare_with_brute_force(8, 32, 2);
    compare_with_brute_force(13, 32, 2);
}

static void preparation_on_threads_changes_no_path(void) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        random_level level;
        random_level_make(&level, seed, 48);
        router lazy = router_make(level.mesh, 0);
        router ready = router_make(level.mesh, 1e9);
        for (int i = 0; i < 150; i++) {
            sk_place from = random_level_place(&level);
            sk_place to = random_level_place(&level);
            CHECK_EQUAL(find(&ready, level.mesh, from, to), find(&lazy, level.mesh, from, to));
            CHECK_EQUAL(ready.path.waypoints.count, lazy.path.waypoints.count);
            for (size_t j = 0; j < lazy.path.waypoints.count; j++)
                CHECK(sk_same(ready.path.waypoints.items[j].at, lazy.path.waypoints.items[j].at));
        }
        router_free(&lazy);
        router_free(&ready);
        random_level_free(&level);
    }
}

static void distances_to_targets_agree_with_single_paths(void) {
    enum { TARGETS = 60 };
    for (uint64_t seed = 0; seed < 24; seed++) {
        sk_error err;
        random_level level;
        random_level_make(&level, seed, seed % 6 == 1 ? 80 : 4 + (int)seed);
        router with = router_make(level.mesh, 1e9);
        sk_place places[TARGETS];
        for (int i = 0; i < TARGETS; i++)
            places[i] = sk_mesh_locate(level.mesh, random_level_point(&level));
        sk_targets *targets = sk_targets_build(with.paths, places, TARGETS, 2, &err);
        CHECK_OK(targets, err);
        for (int round = 0; round < 10; round++) {
            sk_place from = round == 0 ? places[0] : random_level_place(&level);
            double distances[TARGETS], one;
            CHECK_OK(sk_targets_distances(targets, with.finder, from, distances, &err), err);
            for (size_t i = 0; i < TARGETS; i++) {
                CHECK_NEAR(distances[i], find(&with, level.mesh, from, places[i]), 1e-10);
                CHECK_OK(sk_targets_distance(targets, with.finder, from, i, &one, &err), err);
                CHECK_NEAR(one, distances[i], 1e-10);
            }
        }
        sk_targets_free(targets);
        router_free(&with);
        random_level_free(&level);
    }
}

int main(void) {
    RUN(small_maps_agree_with_brute_force);
    RUN(large_maps_agree_with_brute_force);
    RUN(preparation_on_threads_changes_no_path);
    RUN(distances_to_targets_agree_with_single_paths);
    return check_finish();
}
