#include "sim/floor.h"
#include "support/check.h"
#include "support/levels.h"

static sk_cone random_cone(sk_random *random) {
    double range = 0.5 * sk_random_below(random, 30), fov = 45 * (1 + sk_random_below(random, 8));
    return sk_cone_make(range, fov, sk_random_below(random, 4) ? 0 : 7);
}

static bool is_through_a_slit(const sk_mesh *mesh, sk_place eye, sk_point point) {
    sk_point aside = sk_scale(sk_perpendicular(sk_sub(point, eye.at)), 1e-6);
    return !sk_mesh_clear(mesh, eye, sk_add(point, aside)) &&
           !sk_mesh_clear(mesh, eye, sk_sub(point, aside));
}

static void a_look_lists_the_cells_that_the_engine_sees(void) {
    sk_floor_view view = {0};
    size_t total = 0;
    for (uint64_t seed = 0; seed < 48; seed++) {
        sk_error err;
        random_level level;
        sk_features features = {0};
        random_level_make(&level, seed, 4 + (int)seed % 7);
        sk_world *world = sk_world_new(&level.shape, &level.shape, &features, 1, &err);
        sk_floor *floor = &(sk_floor){0};
        CHECK_OK(world && sk_floor_build(floor, world, seed % 3 ? 0.5 : 1, &err), err);
        for (int i = 0; i < 60; i++) {
            sk_cone cone = random_cone(&level.random);
            sk_vision vision = {.mesh = world->sight};
            sk_place eye = random_level_place(&level);
            sk_point facing = sk_direction(15 * sk_random_below(&level.random, 24));
            CHECK_OK(sk_floor_look(&view, floor, &vision, &cone, eye, facing, &err), err);
            size_t listed = 0;
            for (int32_t cell = 0; cell < floor->count; cell++) {
                bool in_list = listed < view.seen.count && view.seen.items[listed] == cell;
                sk_point centre = floor->centres[cell].at;
                CHECKF(in_list == sk_sees(&vision, &cone, eye, facing, centre) ||
                           (!in_list && is_through_a_slit(world->sight, eye, centre)),
                       "seed %d: (%.17g, %.17g) from (%.17g, %.17g)", (int)seed, centre.x, centre.y,
                       eye.at.x, eye.at.y);
                listed += in_list;
            }
            total += listed;
        }
        sk_floor_free(floor);
        sk_world_free(world);
        random_level_free(&level);
    }
    sk_floor_view_free(&view);
    CHECK(total > 20000);
}

int main(void) {
    RUN(a_look_lists_the_cells_that_the_engine_sees);
    return check_finish();
}
