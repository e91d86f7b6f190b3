/* Paths round shut doors, against a plain search among points a little way off each corner. */
#include "geom/predicates.h"
#include "path/path.h"
#include "support/check.h"
#include "support/levels.h"

enum { DOORS = 4, MOST_POINTS = 400 };

static sk_error err;

static bool touches(const sk_door *door, sk_point from, sk_point to) {
    return sk_orient(door->a, door->b, from) * sk_orient(door->a, door->b, to) <= 0 &&
           sk_orient(from, to, door->a) * sk_orient(from, to, door->b) <= 0;
}

static double plain_length(const random_level *level, const sk_door *doors, int count,
                           sk_point from, sk_point to) {
    const sk_mesh *mesh = level->mesh;
    sk_point points[MOST_POINTS] = {to, from};
    int size = 2;
    CHECK(mesh->corner_count + 2 <= MOST_POINTS);
    for (int32_t i = 0; i < mesh->corner_count; i++) {
        sk_point at = mesh->points[i];
        sk_point in = sk_unit(sk_sub(at, mesh->points[mesh->corners[i].previous]));
        sk_point out = sk_unit(sk_sub(mesh->points[mesh->corners[i].next], at));
        if (mesh->corners[i].bend == SK_REFLEX)
            points[size++] = sk_step(at, sk_unit(sk_perpendicular(sk_add(in, out))), 1e-3);
    }
    double lengths[MOST_POINTS];
    bool settled[MOST_POINTS] = {false};
    for (int i = 0; i < size; i++)
        lengths[i] = i == 1 ? 0 : INFINITY;
    for (int here = 1, nearest = 0; here != 0; here = nearest, nearest = 0) {
        settled[here] = true;
        for (int i = 0; i < size; i++) {
            double length = lengths[here] + sk_distance(points[here], points[i]);
            bool better = length < lengths[i];
            for (int door = 0; door < count; door++)
                better = better && !touches(&doors[door], points[here], points[i]);
            if (better && plain_sees(&level->shape, points[here], points[i]))
                lengths[i] = length;
            if (!settled[i] && lengths[i] < lengths[nearest])
                nearest = i;
        }
    }
    return lengths[0];
}

/* A corner, or the middle of a wall. */
static sk_point on_a_wall(random_level *level) {
    const sk_mesh *mesh = level->mesh;
    int corner = sk_random_below(&level->random, mesh->corner_count);
    sk_point next = mesh->points[mesh->corners[corner].next];
    return sk_lerp(mesh->points[corner], next, sk_random_below(&level->random, 3) ? 0 : 0.5);
}

/* It touches walls only at its ends, or, drawn too long, along their faces or inside them. */
static bool draw_door(random_level *level, sk_door *door) {
    const sk_mesh *mesh = level->mesh;
    *door = (sk_door){.a = on_a_wall(level)};
    door->b = on_a_wall(level);
    sk_point a = sk_lerp(door->a, door->b, 0.01), b = sk_lerp(door->a, door->b, 0.99);
    if (sk_same(a, b) || !plain_sees(&level->shape, a, b))
        return false;
    for (int32_t i = 0; i < mesh->corner_count; i++)
        if (sk_distance(mesh->points[i], sk_segment_nearest(a, b, mesh->points[i])) < 5e-3)
            return false;
    sk_door longer = {.a = door->a, .b = sk_lerp(door->a, door->b, 1.015625)};
    if (sk_random_below(&level->random, 2) && sk_door_fit(&longer, mesh, &err))
        *door = longer;
    return sk_door_fit(door, mesh, &err);
}

static void paths_round_shut_doors_are_the_shortest(void) {
    int longer = 0, cut_off = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_level level;
        random_level_make(&level, seed, 4 + (int)seed % 3);
        sk_paths *paths = sk_paths_build(level.mesh, &err);
        sk_finder *finder = paths ? sk_finder_new(paths, &err) : NULL;
        CHECK_OK(finder, err);
        sk_door doors[DOORS];
        bool shut[DOORS] = {true, true, true, true};
        int count = 0;
        for (int tries = 0; tries < 100 && count <= (int)(seed / 4 % DOORS); tries++)
            count += draw_door(&level, &doors[count]);
        for (int pair = 0; pair < 20; pair++) {
            sk_place from = sk_mesh_sample(level.mesh, &level.random);
            sk_place to = sk_mesh_sample(level.mesh, &level.random);
            double lengths[2], plain = plain_length(&level, doors, count, from.at, to.at);
            for (int barred = 0; barred < 2; barred++) {
                sk_finder_bar(finder, (sk_barrier){doors, shut, barred * count});
                CHECK_OK(sk_path_length(finder, from, to, &lengths[barred], &err), err);
            }
            CHECKF(lengths[1] == plain || fabs(lengths[1] - plain) < 0.02,
                   "seed %d: from (%g, %g) to (%g, %g) is %g, but plainly %g", (int)seed, from.at.x,
                   from.at.y, to.at.x, to.at.y, lengths[1], plain);
            longer += lengths[1] > lengths[0] && lengths[1] < INFINITY;
            cut_off += lengths[1] > lengths[0] && lengths[1] == INFINITY;
        }
        sk_finder_free(finder);
        sk_paths_free(paths);
        random_level_free(&level);
    }
    CHECKF(longer > 200 && cut_off > 200, "%d were longer and %d cut off", longer, cut_off);
}

int main(void) {
    RUN(paths_round_shut_doors_are_the_shortest);
    return check_finish();
}
