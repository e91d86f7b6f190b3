/* Which segments a guard sees, by the table of patches and through the mesh, against brute force on
 * levels full of collinear corners and touching obstacles, with guards on walls and vertices. */
#include "sim/watch.h"

#include "sim/body.h"
#include "support/check.h"
#include "support/levels.h"

/* A set of this many segments takes three words, which is more than one block can span. */
enum { SEGMENTS = 140, LOOKS = 30 };

static sk_error err;

static bool plainly_seen(const random_level *level, const sk_body *body, sk_point eye,
                         sk_point facing, sk_segment segment) {
    sk_point points[] = {segment.a, segment.b, sk_midpoint(segment.a, segment.b)};
    if (sk_distance_squared(eye, points[2]) <= 0.3 * 0.3)
        return true;
    for (int i = 0; i < 3; i++)
        if (!sk_body_faces(body, facing, sk_sub(points[i], eye)) ||
            !plain_sees(&level->shape, eye, points[i]))
            return false;
    return true;
}

static int look_about(random_level *level, const sk_world *world, const sk_body *body) {
    sk_arena arena = {0};
    sk_watch watch;
    sk_watch_init(&watch, world, body, &arena);
    CHECK_OK(sk_arena_ok(&arena, &err), err);
    sk_stance stance = {0};
    int seen = 0;
    for (int look = 0; look < LOOKS; look++) {
        sk_place eye = random_level_place(level);
        sk_point facing = sk_compass[sk_random_below(&level->random, SK_COMPASS_POINTS)];
        sk_watch_clear(&watch);
        sk_watch_look(&watch, &stance, &eye, &facing);
        for (int i = 0; i < SEGMENTS; i++) {
            CHECKF(sk_watch_sees(&watch, i) ==
                       plainly_seen(level, body, eye.at, facing, world->roads->graph->segments[i]),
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
    world.watch_map = sk_watch_map_build(&world, &err);
    CHECK_OK(world.watch_map, err);
    static const double angles[] = {90, 180, 360, 270, 45};
    sk_body body = {.range = world.size / (seed % 3 ? 2 : 0.1), .fov = angles[seed % 5]};
    body.cos_half_fov = body.fov < 360 ? sk_direction(body.fov / 2).x - 1e-12 : -2;
    int seen = look_about(&level, &world, &body);
    CHECK_OK(sk_watch_map_tabulate(&world, body.range, &err), err);
    CHECK(world.watch_map->tables->grids != NULL);
    seen += look_about(&level, &world, &body);
    sk_watch_map_free(world.watch_map);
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
