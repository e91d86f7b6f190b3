/* Where guards may stand, and face. There is a post in each parcel of a coarse grid, so none of the
 * floor is left out, and more at the bends and doors between two that are linked. */
#include "base/sort.h"
#include "geom/predicates.h"
#include "strategies/sweep/terrain.h"

typedef struct {
    int32_t from, to;
} step;

typedef struct {
    sk_sweep_posts *posts;
    const sk_parcels *coarse;
    const sk_mesh *walk;
    SK_VEC(step) steps;
    int32_t *at_corner; /* by corner of the walk mesh: its post; 0 if it has none yet */
    sk_finder *finder;
    sk_path path;
    sk_error *err;
} layer;

static bool add_step(layer *lay, int32_t a, int32_t b) {
    return a == b || (SK_PUSH(&lay->steps, lay->err, (step){a, b}) &&
                      SK_PUSH(&lay->steps, lay->err, (step){b, a}));
}

/* From the line of a door, which it then holds open, a guard sees both sides. */
static bool join_straight(layer *lay, int32_t a, int32_t b) {
    const sk_scenery *scenery = &lay->coarse->world->features.scenery;
    sk_point from = lay->posts->places.items[a].at, to = lay->posts->places.items[b].at;
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        if (!sk_door_crossed(door, from, to))
            continue;
        int32_t sill = (int32_t)lay->posts->places.count;
        sk_point at = sk_line_hit(door->a, door->b, from, to);
        if (SK_MIN(sk_distance(at, from), sk_distance(at, to)) > lay->coarse->side / 100)
            return SK_PUSH(&lay->posts->places, lay->err,
                           sk_mesh_nearest(lay->walk, at, SK_NONE)) &&
                   add_step(lay, a, sill) && add_step(lay, sill, b);
    }
    return add_step(lay, a, b);
}

/* A little way out from a corner, where there is room: from a wall, none of that wall is seen. */
static sk_place off_corner(const layer *lay, sk_place place, int32_t corner) {
    const sk_mesh *walk = lay->walk;
    sk_point out = sk_add(sk_unit(sk_sub(place.at, walk->points[walk->corners[corner].next])),
                          sk_unit(sk_sub(place.at, walk->points[walk->corners[corner].previous])));
    sk_place off =
        sk_mesh_reach(walk, place, sk_step(place.at, sk_unit(out), lay->coarse->side / 100));
    return off.triangle == SK_NONE ? place : off;
}

static bool join_round_corners(layer *lay, int32_t a, int32_t b) {
    sk_sweep_posts *posts = lay->posts;
    if (!sk_path_find(lay->finder, posts->places.items[a], posts->places.items[b], &lay->path,
                      lay->err))
        return false;
    if (lay->path.length > 4 * lay->coarse->side || !lay->path.waypoints.count)
        return true;
    for (size_t i = 1; i + 1 < lay->path.waypoints.count; i++) {
        sk_place bend = lay->path.waypoints.items[i];
        int32_t corner = sk_place_corner(lay->walk, bend);
        if (corner == SK_NONE)
            continue;
        if (!lay->at_corner[corner]) {
            lay->at_corner[corner] = (int32_t)posts->places.count;
            if (!SK_PUSH(&posts->places, lay->err, off_corner(lay, bend, corner)))
                return false;
        }
        if (!join_straight(lay, a, lay->at_corner[corner]))
            return false;
        a = lay->at_corner[corner];
    }
    return join_straight(lay, a, b);
}

static bool is_sliver(const sk_parcels *coarse, int32_t parcel) {
    return coarse->items[parcel].area < 1e-6 * coarse->side * coarse->side;
}

/* To the parcels that it is linked to, and to those across its corners if the way is straight. */
static bool join_parcel(layer *lay, int32_t own) {
    const sk_parcels *coarse = lay->coarse;
    sk_place from = coarse->items[own].inside;
    for (int32_t i = coarse->first_link[own]; i < coarse->first_link[own + 1]; i++) {
        int32_t next = coarse->links[i];
        if (next > own && !is_sliver(coarse, next) &&
            !(sk_mesh_clear(lay->walk, from, coarse->items[next].inside.at)
                  ? join_straight(lay, own, next)
                  : join_round_corners(lay, own, next)))
            return false;
    }
    for (int side = -1; side <= 1; side += 2) {
        int32_t cell = coarse->items[own].cell, column = cell % coarse->columns + side;
        if (column < 0 || column == coarse->columns || cell / coarse->columns + 1 == coarse->rows)
            continue;
        const int32_t *first = coarse->first_in_cell + cell + coarse->columns + side;
        for (int32_t next = first[0]; next < first[1]; next++)
            if (!is_sliver(coarse, next) &&
                sk_mesh_clear(lay->walk, from, coarse->items[next].inside.at) &&
                !join_straight(lay, own, next))
                return false;
    }
    return true;
}

static int compare_steps(const void *a, const void *b) {
    const step *one = a, *other = b;
    return one->from != other->from ? SK_COMPARE(one->from, other->from)
                                    : SK_COMPARE(one->to, other->to);
}

static bool index_steps(layer *lay, sk_arena *arena) {
    sk_sweep_posts *posts = lay->posts;
    step *steps = lay->steps.items;
    SK_ARENA_NEW(arena, posts->first_step, posts->places.count + 1);
    SK_ARENA_NEW(arena, posts->steps, lay->steps.count);
    if (!sk_arena_ok(arena, lay->err))
        return false;
    if (steps)
        qsort(steps, lay->steps.count, sizeof *steps, compare_steps);
    for (size_t i = 0, count = 0; i < lay->steps.count; i++) {
        if ((i > 0 && compare_steps(&steps[i - 1], &steps[i]) == 0) ||
            sk_same(posts->places.items[steps[i].from].at, posts->places.items[steps[i].to].at))
            continue;
        posts->steps[count++] = steps[i].to;
        posts->first_step[steps[i].from + 1]++;
    }
    for (size_t post = 0; post < posts->places.count; post++)
        posts->first_step[post + 1] += posts->first_step[post];
    return true;
}

bool sk_sweep_posts_lay(sk_sweep_posts *posts, const sk_parcels *coarse, sk_arena *arena,
                        sk_error *err) {
    layer lay = {.posts = posts, .coarse = coarse, .walk = coarse->world->walk, .err = err};
    posts->coarse = coarse;
    lay.finder = sk_finder_new(coarse->world->paths, err);
    bool ok = lay.finder && SK_NEW(lay.at_corner, lay.walk->corner_count, err);
    for (int32_t i = 0; ok && i < coarse->count; i++)
        ok = SK_PUSH(&posts->places, err, coarse->items[i].inside);
    for (int32_t i = 0; ok && i < coarse->count; i++)
        ok = is_sliver(coarse, i) || join_parcel(&lay, i);
    ok = ok && index_steps(&lay, arena);
    sk_finder_free(lay.finder);
    free(lay.at_corner);
    SK_VEC_FREE(&lay.steps);
    SK_VEC_FREE(&lay.path.waypoints);
    return ok;
}

int32_t sk_sweep_posts_at(const sk_sweep_posts *posts, sk_point point) {
    const sk_parcels *coarse = posts->coarse;
    sk_point at = sk_parcels_cell_at(coarse, point);
    const int32_t *first = coarse->first_in_cell + (size_t)(at.y * coarse->columns + at.x);
    int32_t best = SK_NONE;
    for (int32_t post = first[0]; post < first[1]; post++)
        if (posts->first_step[post] < posts->first_step[post + 1] &&
            (best == SK_NONE || sk_distance(point, posts->places.items[post].at) <
                                    sk_distance(point, posts->places.items[best].at)))
            best = post;
    return best;
}

/* ---- Poses ---- */

/* Headings closer than this, in degrees, are one. */
static const double same_heading = 1e-6;

static int compare_numbers(const void *a, const void *b) {
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

static sk_point step_course(const sk_sweep_posts *posts, int32_t post, int32_t index) {
    return sk_sub(posts->places.items[posts->steps[index]].at, posts->places.items[post].at);
}

/* Along each step, both ways, and between those often enough for two views in turn to overlap. */
static bool add_facings(sk_poses *poses, const sk_sweep_posts *posts, int32_t post,
                        double *headings, sk_error *err) {
    double fov = poses->cone.fov, widest = sk_clamp(SK_MIN(fov / 2, 360 - fov), 10, 45);
    size_t count = 0;
    for (int32_t i = posts->first_step[post]; i < posts->first_step[post + 1]; i++)
        for (int sign = -1; sign <= 1; sign += 2)
            headings[count++] = sk_heading(sk_scale(step_course(posts, post, i), sign));
    if (!count)
        headings[count++] = 0;
    qsort(headings, count, sizeof *headings, compare_numbers);
    headings[count] = headings[0] + 360;
    for (size_t i = 0; i < count; i++) {
        double gap = headings[i + 1] - headings[i];
        int parts = (int)ceil((gap - same_heading) / widest);
        for (int part = 0; part < parts; part++)
            if (!SK_PUSH(&poses->poses, err,
                         (sk_pose){post, .facing = sk_direction(headings[i] + gap * part / parts)}))
                return false;
    }
    return true;
}

int32_t sk_poses_facing(const sk_poses *poses, int32_t post, sk_point course) {
    int32_t best = poses->first_pose[post];
    for (int32_t pose = best + 1; pose < poses->first_pose[post + 1]; pose++)
        if (sk_dot(poses->poses.items[pose].facing, course) >
            sk_dot(poses->poses.items[best].facing, course))
            best = pose;
    return best;
}

static bool add_moves(sk_poses *poses, const sk_sweep_posts *posts, int32_t index, sk_error *err) {
    sk_pose *pose = &poses->poses.items[index];
    int32_t first = poses->first_pose[pose->post],
            count = poses->first_pose[pose->post + 1] - first;
    pose->first_move = (int32_t)poses->moves.count;
    for (int way = -1; count > 1 && way <= 1; way += 2) {
        int32_t next = first + (index - first + count + way) % count;
        sk_point facing = poses->poses.items[next].facing;
        double degrees = sk_atan2(sk_cross(pose->facing, facing), sk_dot(pose->facing, facing));
        if (!SK_PUSH(&poses->moves, err, (sk_move){index, next, .degrees = fabs(degrees)}))
            return false;
    }
    for (int32_t i = posts->first_step[pose->post]; i < posts->first_step[pose->post + 1]; i++) {
        sk_point course = step_course(posts, pose->post, i);
        if (sk_poses_facing(poses, pose->post, course) == index &&
            !SK_PUSH(&poses->moves, err,
                     (sk_move){index, sk_poses_facing(poses, posts->steps[i], course),
                               .length = sk_length(course)}))
            return false;
    }
    pose->move_count = (int32_t)poses->moves.count - pose->first_move;
    return true;
}

bool sk_poses_build(sk_poses *poses, sk_terrain *ground, sk_cone cone) {
    const sk_sweep_posts *posts = &ground->posts;
    int32_t count = (int32_t)posts->places.count;
    double *headings;
    *poses = (sk_poses){.cone = cone};
    SK_ARENA_NEW(&ground->arena, poses->first_pose, count + 1);
    SK_ARENA_NEW(&ground->arena, headings, 2 * count + 2);
    bool ok = sk_arena_ok(&ground->arena, ground->err);
    for (int32_t post = 0; ok && post < count; post++) {
        ok = cone.fov < 360
                 ? add_facings(poses, posts, post, headings, ground->err)
                 : SK_PUSH(&poses->poses, ground->err, (sk_pose){post, .facing = {1, 0}});
        poses->first_pose[post + 1] = (int32_t)poses->poses.count;
    }
    for (size_t pose = 0; ok && pose < poses->poses.count; pose++)
        ok = add_moves(poses, posts, (int32_t)pose, ground->err);
    return ok;
}

void sk_poses_free(sk_poses *poses) {
    SK_VEC_FREE(&poses->poses);
    SK_VEC_FREE(&poses->moves);
}
