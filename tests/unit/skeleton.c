/* The skeleton's promises on seeded levels, and its stages on shapes with known answers.
 * An argument multiplies the number of seeds. */
#include "geom/predicates.h"
#include "import/grid.h"
#include "import/rings.h"
#include "support/check.h"
#include "support/levels.h"
#include "support/skeletons.h"

static uint64_t effort = 1;
static sk_error err;
static sk_segments edges;

static const sk_skeleton_params WHOLE_AXIS = {.prune = 1};

static skeleton_facts build(const sk_mesh *mesh, sk_skeleton_params params, uint64_t seed) {
    CHECKF(sk_skeleton_build(mesh, params, &edges, &err), "seed %d: %s", (int)seed, err.message);
    skeleton_facts facts = skeleton_examine(mesh, &edges);
    CHECKF(facts.outside == 0 && facts.touching == 0 && facts.pieces == mesh->region_count,
           "seed %d: %d edges outside, %d at contacts, %d pieces for %d regions", (int)seed,
           facts.outside, facts.touching, facts.pieces, mesh->region_count);
    return facts;
}

/* Under the defaults and under random settings. `slack` is the error allowed off the true axis. */
static void check_level(const sk_shape *shape, uint64_t seed, double slack) {
    sk_mesh *mesh = sk_mesh_build(shape, &err);
    CHECKF(mesh, "seed %d: %s", (int)seed, err.message);
    int holes = (mesh->triangle_count - mesh->corner_count) / 2 + mesh->region_count;
    CHECK_EQUAL(build(mesh, WHOLE_AXIS, seed).cycles, holes);
    for (size_t i = 0; i < edges.count; i++) {
        sk_point point = edges.items[i].a;
        CHECKF(plain_axis_error(mesh, point) <= slack, "seed %d: (%.17g, %.17g) is %g off the axis",
               (int)seed, point.x, point.y, plain_axis_error(mesh, point));
    }
    sk_skeleton_params params = sk_skeleton_defaults();
    CHECK_EQUAL(build(mesh, params, seed).cycles, holes);
    sk_random random = sk_random_make(seed, 0, "settings");
    params.prune = 1 + sk_exp(sk_random_between(&random, -4, 4));
    params.tolerance = sk_box_size(mesh->bounds) * sk_exp(sk_random_between(&random, -8, 1));
    params.corners = seed % 3 > 0;
    CHECK_EQUAL(build(mesh, params, seed).cycles, holes);
    params.dense = true;
    params.dense_spacing = sk_box_size(mesh->bounds) / 30;
    CHECK(build(mesh, params, seed).cycles >= holes);
    sk_mesh_free(mesh);
}

static void levels_of_touching_triangles(void) {
    for (uint64_t seed = 0; seed < 150 * effort; seed++) {
        random_level level;
        random_level_make(&level, seed, 3 + (int)(seed % 8));
        check_level(&level.shape, seed, 1e-5 * sk_box_size(level.mesh->bounds));
        random_level_free(&level);
    }
}

static sk_shape random_grid(sk_random *random) {
    enum { SIDE = 14 };
    uint8_t cells[SIDE * SIDE];
    double share = sk_random_between(random, 0.02, 0.5);
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = i > 0 && sk_random_unit(random) < share;
    sk_shape shape = {0};
    CHECK_OK(sk_grid_trace(cells, SIDE, SIDE, &shape, &err), err);
    return shape;
}

static void grids_have_a_cycle_for_each_counted_hole(void) {
    for (uint64_t seed = 0; seed < 40 * effort; seed++) {
        sk_random random = sk_random_make(seed, 0, "grid");
        sk_shape shape = random_grid(&random);
        check_level(&shape, seed, 1e-9);
        int32_t holes;
        sk_mesh *mesh = sk_mesh_build(&shape, &err);
        CHECK_OK(mesh && sk_rings_count_holes(&shape, &holes, &err), err);
        CHECK_EQUAL(build(mesh, sk_skeleton_defaults(), seed).cycles, holes);
        sk_mesh_free(mesh);
        sk_shape_free(&shape);
    }
}

/* Turning makes every tie a near tie, and squashing makes every passage a sliver. */
static void grids_turned_squashed_and_far_away(void) {
    for (uint64_t seed = 0; seed < 120 * effort; seed++) {
        sk_random random = sk_random_make(seed, 0, "turned");
        sk_shape shape = random_grid(&random);
        sk_point along = sk_direction(sk_random_between(&random, 0, 360));
        sk_point across = sk_scale(sk_perpendicular(along), (double[]){1, 1e-3, 1e-6}[seed % 3]);
        double far = (double[]){0, 1e3, 1e7, seed % 3 ? 0 : 1e12}[seed % 4];
        for (size_t i = 0; i < shape.points.count; i++) {
            sk_point *point = &shape.points.items[i];
            *point = sk_step(sk_step((sk_point){far, -far}, along, point->x), across, point->y);
        }
        check_level(&shape, seed, 1e-5 + far * 1e-14);
        sk_shape_free(&shape);
    }
}

static void add_ring(sk_shape *shape, const sk_point *points, size_t count, bool hole) {
    CHECK_OK(sk_shape_add_ring(shape, points, count, hole, &err), err);
}

static void add_star(sk_shape *shape, sk_random *random, sk_point centre, double radius,
                     double roughness, bool hole) {
    sk_point points[64];
    int count = 6 + sk_random_below(random, 58);
    for (int i = 0; i < count; i++)
        points[i] = sk_step(centre, sk_direction(360.0 * i / count),
                            radius * (1 - roughness * sk_random_unit(random)));
    add_ring(shape, points, (size_t)count, hole);
}

static void round_and_spiky_rooms(void) {
    for (uint64_t seed = 0; seed < 60 * effort; seed++) {
        sk_random random = sk_random_make(seed, 0, "stars");
        double roughness = (double[]){0, 1e-14, 1e-9, 1e-4, 0.6}[seed % 5];
        sk_shape shape = {0};
        add_star(&shape, &random, (sk_point){0, 0}, 20, roughness, false);
        for (int hole = 0; hole < (int)(seed % 4); hole++)
            add_star(&shape, &random, sk_scale(sk_direction(120 * hole), hole ? 4 : 0),
                     seed % 7 ? 1.9 : 1e-6, roughness, true);
        check_level(&shape, seed, 1e-6);
        sk_shape_free(&shape);
    }
}

/* Obstacles whose tips miss a slanted wall by the least that the coordinates can tell. */
static void cracks_narrower_than_rounding(void) {
    for (uint64_t seed = 0; seed < 100 * effort; seed++) {
        sk_random random = sk_random_make(seed, 0, "cracks");
        sk_point a = {0, sk_random_unit(&random)}, b = {30, sk_random_between(&random, 0, 3)};
        sk_shape shape = {0};
        add_ring(&shape, (sk_point[]){a, b, {30, 12}, {0, 12}}, 4, false);
        for (int hole = 0; hole < 4; hole++) {
            sk_point tip = sk_lerp(a, b, (hole + sk_random_between(&random, 0.4, 0.6)) / 4);
            while (sk_orient(a, b, tip) <= 0)
                tip.y = nextafter(tip.y, 12);
            tip.y += (double[]){0, 1e-15, 1e-14, 1e-13, 1e-11}[seed % 5];
            add_ring(&shape, (sk_point[]){tip, {tip.x + 1, 6}, {tip.x - 2, 7}}, 3, true);
        }
        check_level(&shape, seed, 1e-5);
        sk_shape_free(&shape);
    }
}

static double length_of(const sk_point *ring, size_t count, sk_skeleton_params params) {
    sk_shape shape = {0};
    add_ring(&shape, ring, count, false);
    sk_mesh *mesh = sk_mesh_build(&shape, &err);
    CHECK_OK(mesh, err);
    double length = build(mesh, params, 0).length;
    sk_mesh_free(mesh);
    sk_shape_free(&shape);
    return length;
}

static void a_right_angle_is_pruned_above_root_two(void) {
    const sk_point room[] = {{0, 0}, {10, 0}, {10, 4}, {0, 4}};
    CHECK_NEAR(length_of(room, 4, (sk_skeleton_params){.prune = 1.41}), 6 + 8 * sqrt(2), 1e-12);
    CHECK_NEAR(length_of(room, 4, (sk_skeleton_params){.prune = 1.42}), 6, 1e-12);
    CHECK_NEAR(length_of(room, 4, sk_skeleton_defaults()), 6 + 8 * sqrt(2), 1e-12);
}

static void the_axis_bends_round_a_corner_in_parabolas(void) {
    const sk_point bend[] = {{0, 0}, {10, 0}, {10, 2}, {2, 2}, {2, 10}, {0, 10}};
    /* Each arc is y = 1 + x^2 / 4, up to x = 2 (sqrt 2 - 1). */
    double slope = sqrt(2) - 1, arc = slope * sqrt(1 + slope * slope) + asinh(slope);
    double diagonal = sqrt(2) * (2 - 2 * slope);
    CHECK_NEAR(length_of(bend, 6, WHOLE_AXIS), 2 * (arc + 7 + 2 * sqrt(2)) + diagonal, 1e-3);
}

static bool has_end(sk_point point) {
    for (size_t i = 0; i < edges.count; i++)
        if (sk_same(edges.items[i].a, point) || sk_same(edges.items[i].b, point))
            return true;
    return false;
}

static void steps_get_no_link_but_corners_do(void) {
    const sk_point room[] = {{-3, 0}, {20, 0}, {20, 10}, {8, 10}, {8, 9}, {6, 9},
                             {6, 8},  {4, 8},  {4, 7},   {2, 7},  {2, 6}, {-3, 6}};
    length_of(room, SK_COUNT(room), sk_skeleton_defaults());
    CHECK(has_end(room[0]) && has_end(room[1]) && has_end(room[2]) && has_end(room[11]));
    CHECK(!has_end(room[5]) && !has_end(room[7]) && !has_end(room[9]));
}

/* The hall's disc covers the whole closet through the thin wall between them. */
static void a_closet_beside_a_hall_stays_reachable(void) {
    const sk_point level[] = {{0, 0},     {30, 0},    {30, 12}, {31.2, 12}, {31.2, 18},
                              {30.2, 18}, {30.2, 13}, {30, 13}, {30, 30},   {0, 30}};
    for (int prune = 2; prune < 100; prune *= 4) {
        sk_skeleton_params params = sk_skeleton_defaults();
        params.prune = prune;
        length_of(level, SK_COUNT(level), params);
        CHECK(has_end(level[3]) && has_end(level[4]) && has_end(level[5]));
    }
}

static void a_lattice_leaves_no_open_floor_far_from_an_edge(void) {
    const sk_point hall[] = {{0, 0}, {41, 0}, {41, 29}, {0, 29}};
    sk_skeleton_params params = sk_skeleton_defaults();
    params.dense = true;
    length_of(hall, 4, params);
    sk_random random = sk_random_make(1, 0, "floor");
    for (int sample = 0; sample < 500; sample++) {
        sk_point point = {sk_random_between(&random, 0, 41), sk_random_between(&random, 0, 29)};
        double nearest = INFINITY;
        for (size_t i = 0; i < edges.count; i++)
            nearest = fmin(
                nearest,
                sk_distance(point, sk_segment_nearest(edges.items[i].a, edges.items[i].b, point)));
        CHECK(nearest < params.dense_spacing);
    }
}

static void segments_are_equal_and_neighbours_share_an_end(void) {
    const sk_segment skeleton[] = {
        {{0, 0}, {4.5, 0}}, {{-0.0, 2}, {-0.0, 0}}, {{1, 1}, {1, 1}}, {{1.5, 1e-9}, {1.5, 1}}};
    edges.count = 0;
    CHECK_OK(sk_segments_cut(&edges, skeleton, SK_COUNT(skeleton), 2, &err), err);
    sk_segment_graph *graph = sk_segment_graph_build(edges.items, edges.count, &err);
    CHECK_OK(graph, err);
    CHECK_EQUAL(graph->count, 5);
    CHECK_EQUAL(graph->segments[1].b.x, 3);
    CHECK(memcmp(graph->first, (int32_t[]){0, 2, 4, 5, 6, 6}, 6 * sizeof(int32_t)) == 0);
    CHECK(memcmp(graph->neighbours, (int32_t[]){1, 3, 0, 2, 1, 0}, 6 * sizeof(int32_t)) == 0);
    CHECK_EQUAL(graph->piece_count, 2);
    sk_segment_graph_free(graph);
}

int main(int argc, char **argv) {
    if (argc > 1)
        effort = strtoull(argv[1], NULL, 10);
    RUN(levels_of_touching_triangles);
    RUN(grids_have_a_cycle_for_each_counted_hole);
    RUN(grids_turned_squashed_and_far_away);
    RUN(round_and_spiky_rooms);
    RUN(cracks_narrower_than_rounding);
    RUN(a_right_angle_is_pruned_above_root_two);
    RUN(the_axis_bends_round_a_corner_in_parabolas);
    RUN(steps_get_no_link_but_corners_do);
    RUN(a_closet_beside_a_hall_stays_reachable);
    RUN(a_lattice_leaves_no_open_floor_far_from_an_edge);
    RUN(segments_are_equal_and_neighbours_share_an_end);
    SK_VEC_FREE(&edges);
    return check_finish();
}
