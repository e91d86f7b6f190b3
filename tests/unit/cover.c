/* Coverage points on generated levels, against brute-force sight and GLPK. */
#include "cover/cover.h"

#include "cover/sightings.h"
#include "gen/gen.h"
#include "import/grid.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/optimum.h"

enum { WIDTH = 30, HEIGHT = 22, SPOTS = 70 };

static sk_error err;

typedef struct {
    sk_shape shape;
    sk_mesh *mesh;
    sk_cover_points spots, centres;
    sk_cover_settings settings;
    sk_cover cover;
    sk_cover_report report;
} scene;

static scene make_scene(uint64_t seed, double cell) {
    scene made = {0};
    sk_gen_settings level = sk_gen_defaults();
    level.kind = (sk_gen_kind)(seed % 4);
    level.width = WIDTH;
    level.height = HEIGHT;
    level.seed = seed;
    uint8_t *walls = sk_gen_level(&level, &err);
    CHECK_OK(walls && sk_grid_trace(walls, WIDTH, HEIGHT, &made.shape, &err), err);
    free(walls);
    made.mesh = sk_mesh_build(&made.shape, &err);
    CHECK_OK(made.mesh, err);
    sk_random random = sk_random_make(seed, 0, "spots");
    for (int spot = 0; spot < SPOTS; spot++)
        CHECK_OK(SK_PUSH(&made.spots, &err, sk_mesh_sample(made.mesh, &random).at), err);
    for (int row = 0; row * cell < HEIGHT; row++) {
        for (int column = 0; column * cell < WIDTH; column++) {
            sk_point centre = {(column + 0.5) * cell, (row + 0.5) * cell};
            if (plain_holds(&made.shape, centre))
                CHECK_OK(SK_PUSH(&made.centres, &err, centre), err);
        }
    }
    made.settings = sk_cover_defaults(made.mesh->bounds);
    made.settings.cell = cell;
    made.settings.sight = 4 + (double)(seed % 5);
    return made;
}

static void solve(scene *level) {
    CHECK_OK(sk_cover_build(level->mesh, level->mesh, &level->spots, &level->settings,
                            &level->cover, &level->report, &err),
             err);
}

static void free_scene(scene *level) {
    sk_shape_free(&level->shape);
    sk_mesh_free(level->mesh);
    SK_VEC_FREE(&level->spots);
    SK_VEC_FREE(&level->centres);
    SK_VEC_FREE(&level->report.unseen);
    sk_cover_free(&level->cover);
}

static bool sees(const scene *level, sk_point eye, sk_point target) {
    return sk_distance(eye, target) <= level->settings.sight &&
           plain_sees(&level->shape, eye, target);
}

static size_t count_unseen(const scene *level, const sk_cover_points *eyes,
                           const sk_cover_points *targets) {
    size_t unseen = 0;
    for (size_t target = 0; target < targets->count; target++) {
        size_t eye = 0;
        while (eye < eyes->count && !sees(level, eyes->items[eye], targets->items[target]))
            eye++;
        unseen += eye == eyes->count;
    }
    return unseen;
}

/* The candidates are the centres and then the spots. */
static int32_t true_fewest(const scene *level, const sk_cover_points *targets) {
    sk_lists holders = {0};
    int32_t centres = (int32_t)level->centres.count;
    for (size_t target = 0; target < targets->count; target++) {
        for (int32_t i = 0; i < centres + SPOTS; i++) {
            sk_point eye = i < centres ? level->centres.items[i] : level->spots.items[i - centres];
            if (sees(level, eye, targets->items[target]))
                CHECK_OK(sk_lists_add(&holders, i, &err), err);
        }
        CHECK_OK(sk_lists_end(&holders, &err), err);
    }
    int32_t fewest = optimum_cover(&holders, centres + SPOTS);
    sk_lists_free(&holders);
    return fewest;
}

static void check_views(const scene *level) {
    for (int32_t point = 0; point < (int32_t)level->cover.points.count; point++) {
        sk_list listed = sk_lists_at(&level->cover.sees, point);
        int32_t next = 0;
        for (int32_t spot = 0; spot < SPOTS; spot++)
            if (sees(level, level->cover.points.items[point], level->spots.items[spot]))
                CHECK(next < listed.count && listed.ids[next++] == spot);
        CHECK_EQUAL(next, listed.count);
    }
}

static bool adjacent(const sk_cover *cover, int32_t a, int32_t b) {
    sk_list first = sk_lists_at(&cover->sees, a), second = sk_lists_at(&cover->sees, b);
    int common = 0;
    for (int32_t i = 0; i < first.count; i++)
        for (int32_t j = 0; j < second.count; j++)
            common += first.ids[i] == second.ids[j];
    return common >= 2;
}

static void expect_postorder(const sk_cover *cover, int32_t point, bool *reached, sk_list *rest) {
    reached[point] = true;
    for (int32_t other = 0; other < (int32_t)cover->points.count; other++)
        if (!reached[other] && adjacent(cover, point, other))
            expect_postorder(cover, other, reached, rest);
    CHECK(rest->count-- > 0 && *rest->ids++ == point);
}

static void check_contours(const sk_cover *cover) {
    bool reached[WIDTH * HEIGHT + SPOTS] = {0};
    int32_t contours = 0;
    for (int32_t root = 0; root < (int32_t)cover->points.count; root++) {
        if (reached[root])
            continue;
        CHECK(contours < sk_lists_count(&cover->contours));
        sk_list rest = sk_lists_at(&cover->contours, contours++);
        expect_postorder(cover, root, reached, &rest);
        CHECK_EQUAL(rest.count, 0);
    }
    CHECK_EQUAL(contours, sk_lists_count(&cover->contours));
}

static void both_methods_see_every_spot_and_fewest_is_the_optimum(void) {
    for (uint64_t seed = 0; seed < 28; seed++) {
        scene level = make_scene(seed, 1);
        level.settings.method = seed < 20 ? SK_COVER_FEWEST : SK_COVER_CLIQUE;
        solve(&level);
        int32_t fewest = true_fewest(&level, &level.spots);
        CHECK_EQUAL(level.report.lower_bound, fewest);
        if (level.settings.method == SK_COVER_FEWEST)
            CHECK_EQUAL(level.cover.points.count, fewest);
        CHECK_EQUAL(count_unseen(&level, &level.cover.points, &level.spots), 0);
        check_views(&level);
        check_contours(&level.cover);
        free_scene(&level);
    }
}

static void the_floor_is_covered_by_the_fewest_on_two_threads(void) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        scene level = make_scene(seed, 2.3);
        level.settings.floor = true;
        level.settings.threads = 2;
        solve(&level);
        CHECK_EQUAL(level.report.targets, level.centres.count);
        CHECK_EQUAL(count_unseen(&level, &level.cover.points, &level.centres), 0);
        CHECK_EQUAL(level.cover.points.count, true_fewest(&level, &level.centres));
        free_scene(&level);
    }
}

static void few_candidates_cover_all_that_they_can(void) {
    scene level = make_scene(1, 1);
    sk_cover_points mounts = {.items = level.spots.items, .count = 12};
    level.settings.floor = true;
    level.settings.candidates = &mounts;
    solve(&level);
    size_t blind = count_unseen(&level, &mounts, &level.centres);
    CHECK(blind > 0);
    CHECK_EQUAL(level.report.unseen.count, blind);
    CHECK_EQUAL(count_unseen(&level, &level.cover.points, &level.centres), blind);
    free_scene(&level);
}

/* A lattice puts eyes on corners, and lines of sight along walls and past corners on both sides. */
static void walls_rule_out_no_line_of_sight_that_is_clear(void) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        scene level = make_scene(seed, 1);
        sk_cover_points *points = &level.centres;
        for (int y = 0; y <= HEIGHT; y++)
            for (int x = 0; x <= WIDTH; x++)
                CHECK_OK(SK_PUSH(points, &err, (sk_point){x, y}), err);
        sk_lists seers = {0};
        CHECK_OK(sk_sightings_find(level.mesh, points, points, 40, 1, "", &seers, &err), err);
        size_t clear = 0;
        for (size_t i = 0; i < points->count; i++) {
            sk_place eye = sk_mesh_locate(level.mesh, points->items[i]);
            for (size_t j = 0; eye.triangle != SK_NONE && j < points->count; j++)
                clear += sk_mesh_clear(level.mesh, eye, points->items[j]);
        }
        CHECK(clear > points->count && seers.ids.count == clear);
        sk_lists_free(&seers);
        free_scene(&level);
    }
}

int main(void) {
    RUN(both_methods_see_every_spot_and_fewest_is_the_optimum);
    RUN(the_floor_is_covered_by_the_fewest_on_two_threads);
    RUN(walls_rule_out_no_line_of_sight_that_is_clear);
    RUN(few_candidates_cover_all_that_they_can);
    return check_finish();
}
