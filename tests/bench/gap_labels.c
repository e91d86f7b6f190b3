/* Labels for 10,000 short gaps on Aurora, against two floods of the whole map for each. */
#include "gap/spacetime.h"
#include "support/check.h"
#include "support/levels.h"

#include <stdio.h>

enum { GAPS = 10000, FLOODED = 100, WALK = 20, SPARE = 10, UNREACHED = -1 };

/* The baseline gets its grid for nothing, and floods plain arrays. */
typedef struct {
    uint8_t *exits;
    int32_t *queue, *steps[2];
    size_t tiles;
    sk_tile_range range;
} whole_map;

static void flood(const whole_map *map, sk_point from, int32_t *steps) {
    int32_t width = (int32_t)sk_tiles_width(map->range), offsets[] = {1, width, -1, -width};
    memset(steps, UNREACHED, map->tiles * sizeof *steps);
    map->queue[0] = (int32_t)sk_tiles_offset(map->range, sk_tile_at(from, 1));
    steps[map->queue[0]] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        int32_t here = map->queue[head];
        for (int side = 0; side < SK_TILE_SIDES; side++) {
            if ((map->exits[here] >> side & 1) && steps[here + offsets[side]] == UNREACHED) {
                steps[here + offsets[side]] = steps[here] + 1;
                map->queue[tail++] = here + offsets[side];
            }
        }
    }
}

static void check_agreement(const whole_map *map, const sk_spacetime *volume) {
    size_t possible = 0;
    for (size_t i = 0; i < map->tiles; i++)
        possible +=
            map->steps[0][i] != UNREACHED && map->steps[0][i] + map->steps[1][i] <= volume->steps;
    CHECK_EQUAL(volume->labels.count, possible);
    for (size_t i = 0; i < volume->labels.count; i++) {
        size_t at = sk_tiles_offset(map->range, volume->labels.items[i].tile);
        CHECK_EQUAL(volume->labels.items[i].la, map->steps[0][at]);
        CHECK_EQUAL(volume->labels.items[i].lb, map->steps[1][at]);
    }
}

/* Seconds for each gap. */
static double time_floods(sk_grid *grid, const sk_gap *gaps) {
    sk_error err;
    sk_arena arena = {0};
    sk_spacetime volume = {0};
    whole_map map = {.range = grid->level->range, .tiles = sk_tiles_count(grid->level->range)};
    SK_ARENA_NEW(&arena, map.exits, map.tiles);
    SK_ARENA_NEW(&arena, map.queue, map.tiles);
    SK_ARENA_NEW(&arena, map.steps[0], map.tiles);
    SK_ARENA_NEW(&arena, map.steps[1], map.tiles);
    CHECK_OK(sk_arena_ok(&arena, &err), err);
    for (sk_tile tile = map.range.min; tile.row <= map.range.max.row; tile.row++) {
        for (tile.col = map.range.min.col; tile.col <= map.range.max.col; tile.col++)
            map.exits[sk_tiles_offset(map.range, tile)] = (uint8_t)sk_grid_exits(grid, tile);
    }
    double seconds = 0;
    for (int i = 0; i < FLOODED; i++) {
        double start = cpu_seconds();
        flood(&map, gaps[i].from, map.steps[0]);
        flood(&map, gaps[i].to, map.steps[1]);
        seconds += cpu_seconds() - start;
        CHECK_OK(sk_spacetime_label(&volume, grid, &gaps[i], &err), err);
        check_agreement(&map, &volume);
    }
    sk_spacetime_free(&volume);
    sk_arena_free(&arena);
    return seconds / FLOODED;
}

/* Seconds for each gap, from a grid of which nothing has been worked out. */
static double time_labels(const sk_gap_level *level, const sk_gap *gaps, int count, double more,
                          double *tiles) {
    sk_error err;
    sk_grid grid;
    sk_spacetime volume = {0};
    double start = cpu_seconds();
    CHECK_OK(sk_grid_init(&grid, level, &err), err);
    *tiles = 0;
    for (int i = 0; i < count; i++) {
        sk_gap gap = gaps[i];
        gap.t2 += more;
        CHECK_OK(sk_spacetime_label(&volume, &grid, &gap, &err), err);
        *tiles += (double)volume.labels.count / count;
    }
    double seconds = cpu_seconds() - start;
    sk_spacetime_free(&volume);
    sk_grid_free(&grid);
    return seconds / count;
}

/* Each ends where a random walk of WALK steps did, with up to SPARE steps more. */
static void draw_gaps(sk_grid *grid, sk_gap *gaps) {
    sk_random random = sk_random_make(1, 0, "gaps");
    for (int i = 0; i < GAPS; i++) {
        sk_tile from = sk_tile_at(sk_mesh_sample(grid->level->walk, &random).at, 1), to = from;
        for (int step = 0; step < WALK; step++) {
            int side = sk_random_below(&random, SK_TILE_SIDES);
            to = sk_grid_exits(grid, to) >> side & 1 ? sk_tile_beside(to, side) : to;
        }
        gaps[i] =
            (sk_gap){sk_tile_centre(from, 1), sk_tile_centre(to, 1), .heading = NAN, .speed = 1};
        gaps[i].t2 = WALK + sk_random_below(&random, SPARE + 1);
    }
}

int main(void) {
    static sk_gap gaps[GAPS];
    sk_error err;
    sk_shape shape = {0};
    sk_gap_level level;
    sk_grid grid;
    load_level(check_shared("movingai/Aurora.map"), &shape);
    sk_mesh *mesh = sk_mesh_build(&shape, &err);
    CHECK_OK(mesh && sk_gap_level_init(&level, mesh, sk_gap_rules_defaults(), &err), err);
    CHECK_OK(sk_grid_init(&grid, &level, &err), err);
    draw_gaps(&grid, gaps);

    double tiles, floods = time_floods(&grid, gaps),
                  labels = time_labels(&level, gaps, GAPS, 0, &tiles);
    printf("Aurora, %d gaps of %d to %d steps, %.0f tiles each\n", GAPS, WALK, WALK + SPARE, tiles);
    printf("two whole-map floods  %8.1f us a gap (over the first %d)\n", floods * 1e6, FLOODED);
    printf("labels                %8.1f us a gap: %.0f times faster (target 100)\n", labels * 1e6,
           floods / labels);
    for (int more = 40, count = GAPS / 8; more <= 160; more *= 2, count /= 3) {
        labels = time_labels(&level, gaps, count, more, &tiles);
        printf("%3d steps longer      %8.1f us a gap, %.0f tiles: %.0f ns a tile\n", more,
               labels * 1e6, tiles, labels / tiles * 1e9);
    }
    sk_grid_free(&grid);
    sk_gap_level_free(&level);
    sk_mesh_free(mesh);
    sk_shape_free(&shape);
    return 0;
}
