/* Visibility polygons against CGAL's exact ones, from vertices, walls and points of contact too. */
#include "peers/walls.h"
#include "sight/isovist.h"
#include "support/check.h"
#include "support/levels.h"

static void polygons_agree_with_cgal(void) {
    sk_isovist isovist = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        sk_error err;
        sk_arena arena = {0};
        random_level level;
        random_level_make(&level, seed, 3 + (int)seed % 17);
        sk_sight *sight = sk_sight_build(level.mesh, &err);
        CHECK_OK(sight, err);
        cgal_sight *peer = cgal_sight_build(walls_for_cgal(level.mesh, &arena));
        for (int i = 0; i < 50; i++) {
            sk_place eye = random_level_place(&level);
            double exact[2] = {0, 0};
            cgal_sight_look(peer, cgal_sight_add_viewer(peer, eye.at.x, eye.at.y), exact);
            CHECK_OK(sk_isovist_compute(&isovist, sight, eye, sk_view_defaults(), &err), err);
            CHECKF(
                fabs(isovist.area - exact[0]) < 1e-6 && fabs(isovist.perimeter - exact[1]) < 1e-6,
                "seed %d, eye (%.17g, %.17g): area %.9g and perimeter %.9g, not %.9g and %.9g",
                (int)seed, eye.at.x, eye.at.y, isovist.area, isovist.perimeter, exact[0], exact[1]);
        }
        cgal_sight_free(peer);
        sk_arena_free(&arena);
        sk_sight_free(sight);
        random_level_free(&level);
    }
    sk_isovist_free(&isovist);
}

int main(void) {
    RUN(polygons_agree_with_cgal);
    return check_finish();
}
