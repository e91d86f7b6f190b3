#include "support/gap_levels.h"

#include "import/grid.h"
#include "support/check.h"

void gap_level_make(gap_level *made, const uint8_t *blocked, int width, int height,
                    sk_gap_rules rules) {
    sk_error err;
    sk_shape shape = {0};
    CHECK_OK(sk_grid_trace(blocked, width, height, &shape, &err), err);
    CHECK_OK(made->mesh = sk_mesh_build(&shape, &err), err);
    sk_shape_free(&shape);
    CHECK_OK(sk_gap_level_init(&made->level, made->mesh, rules, &err), err);
    CHECK_OK(sk_grid_init(&made->grid, &made->level, &err), err);
}

void gap_level_free(gap_level *made) {
    sk_grid_free(&made->grid);
    sk_gap_level_free(&made->level);
    sk_mesh_free(made->mesh);
}

sk_gap gap_between(sk_tile from, sk_tile to, double dt) {
    return (sk_gap){.from = sk_tile_centre(from, 1),
                    .to = sk_tile_centre(to, 1),
                    .t2 = dt,
                    .heading = NAN,
                    .speed = 1};
}
