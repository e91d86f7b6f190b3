/* The lidar's corridors against rays cast afresh. */
#include "sight/lidar.h"

#include "support/check.h"
#include "support/levels.h"

/* A ray that grazes a corner may pass or stop, so either neighbour's answer is right. */
static bool agrees(const sk_mesh *mesh, sk_place place, sk_point direction, double distance) {
    for (int nudge = -1; nudge <= 1; nudge++) {
        sk_point far = sk_step(place.at, sk_rotate(direction, sk_direction(nudge * 1e-8)), 1000);
        if (fabs(sk_distance(place.at, sk_mesh_cast(mesh, place, far)) - distance) < 1e-5)
            return true;
    }
    return false;
}

static void a_walker_measures_what_fresh_rays_do(void) {
    enum { RAYS = 16 };
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_level level;
        random_level_make(&level, seed, 12);
        sk_random random = {seed};
        sk_corridor corridors[RAYS] = {0};
        sk_place place = sk_mesh_sample(level.mesh, &random);
        for (int step = 0; step < 300; step++) {
            sk_point way = sk_lidar_direction(sk_random_below(&random, RAYS), RAYS);
            sk_place next =
                sk_mesh_reach(level.mesh, place, sk_step(place.at, way, step % 5 ? 0.1 : 2));
            place = next.triangle == SK_NONE ? place : next;
            for (int ray = 0; ray < RAYS; ray++) {
                way = sk_lidar_direction(ray, RAYS);
                sk_lidar_reading found = sk_lidar_measure(&corridors[ray], level.mesh, place, way);
                CHECKF(agrees(level.mesh, place, way, found.ahead) &&
                           agrees(level.mesh, place, sk_scale(way, -1), found.behind),
                       "seed %d, step %d, ray %d", (int)seed, step, ray);
            }
        }
        random_level_free(&level);
    }
}

static void every_reading_from_a_corner_is_within_the_level(void) {
    random_level level;
    random_level_make(&level, 1, 12);
    double most = sk_distance(level.mesh->bounds.min, level.mesh->bounds.max) + 1e-9;
    for (int32_t corner = 0; corner < level.mesh->corner_count; corner++)
        for (int ray = 0; ray < 16; ray++) {
            sk_lidar_reading found =
                sk_lidar_measure(&(sk_corridor){0}, level.mesh, sk_mesh_corner(level.mesh, corner),
                                 sk_lidar_direction(ray, 16));
            CHECK(found.ahead >= 0 && found.behind >= 0 && found.ahead + found.behind <= most);
        }
    random_level_free(&level);
}

int main(void) {
    RUN(a_walker_measures_what_fresh_rays_do);
    RUN(every_reading_from_a_corner_is_within_the_level);
    return check_finish();
}
