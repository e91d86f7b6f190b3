/* Which segments a guard sees, by the table of patches and through the mesh, against brute force on
 * levels full of collinear corners and touching obstacles, with guards on walls and vertices. */
#include "strategies/skeleton/watch.h"

#include "support/check.h"
#include "support/levels.h"

/* A set of this many segments takes three words, which is more than one block can span. */
enum { SEGMENTS = 140, LOOKS = 30 };

static sk_error err;

static bool plainly_seen(const random_level *level, const sk_cone *cone, sk_point eye,
                         sk_point facing, sk_segment segment) {
    sk_point points[] = {segment.a, segment.b, sk_midpoint(segment.a, segment.b)};
    if (sk_distance_squared(eye, points[2]) <= 0.3 * 0.3)
        return true;
    for (int i = 0; i < 3; i++)
        if (!sk_cone_holds(cone, facing, sk_sub(points[i], eye)) ||
            !plain_sees(&level->shape, eye, points[i]))
            return false;
    return true;
}

static int look_about(random_level *level, const sk_watch_map *map, const sk_cone *cone) {
    const sk_world *world = map->world;
    sk_arena arena = {0};
    sk_watch watch;
    sk_watch_init(&watch, map, *cone, &arena);
    CHECK_OK(sk_arena_ok(&arena, &err), err);
    sk_last_patch last = {0};
    int seen = 0;
    for (int look = 0; look < LOOKS; look++) {
        sk_place eye = random_level_place(level);
        sk_point facing = sk_compass[sk_random_below(&level->random, SK_COMPASS_POINTS)];
        sk_watch_clear(&watch);
        sk_watch_look(&watch, &last, &eye, &facing);
        for (int i = 0; i < SEGMENTS; i++) {
            CHECKF(sk_watch_sees(&watch, i) ==
                       plainly_seen(level, cone, eye.at, facing, world->roads->graph->segments[i]),
                   "seed %d, %s: segment %d from (%.17g, %.17g)", (int)level->seed,
                   watch.table ? "table" : "mesh", i, eye.at.x, eye.at.y);
            seen += sk_watch_sees(&watch, i);
        }
    }
    sk_arena_free(&arena);
    return seen;
}

static int try_level(uint64_t seed) {
    random_level level;
    random_level_make(&level, seed, 6);
    sk_segment segments[SEGMENTS];
    sk_point middles[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++) {
        sk_point a = random_level_place(&level).at;
        segments[i] = (sk_segment){a, sk_lerp(a, random_level_point(&level), i % 2 ? 0.125 : 0.5)};
        middles[i] = sk_midpoint(segments[i].a, segments[i].b);
    }
    /* The segments are joined to nothing, so the world is put together by hand. */
    sk_roads roads = {.count = SEGMENTS,
                      .graph = &(sk_segment_graph){.count = SEGMENTS, .segments = segments},
                      .middles = middles};
    sk_world world = {.walk = level.mesh,
                      .sight = level.mesh,
                      .size = sk_box_size(level.mesh->bounds),
                      .roads = &roads};
    static const double angles[] = {90, 180, 360, 270, 45};
    sk_cone cone = sk_cone_make(world.size / (seed % 3 ? 2 : 0.1), angles[seed % 5], 0);
    sk_watch_map map = {0};
    CHECK_OK(sk_watch_cache.build(&map, &world, sk_watch_range(&world, cone.range), &err), err);
    CHECK(map.table->grids != NULL);
    int seen = look_about(&level, &map, &cone);
    map.table->range = 0; /* so that it suits no cone, and the mesh is used */
    seen += look_about(&level, &map, &cone);
    sk_watch_cache.clear(&map);
    random_level_free(&level);
    return seen;
}

static void seen_segments_agree_with_brute_force(void) {
    int seen = 0;
    for (uint64_t seed = 1; seed <= 150; seed++)
        seen += try_level(seed);
    CHECK(seen > 10000);
}

int main(void) {
    RUN(seen_segments_agree_with_brute_force);
    return check_finish();
}
