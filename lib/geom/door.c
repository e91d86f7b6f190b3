/* A door's ends are moved a hair into the walls, so that nothing slips between the two, and the
 * points of a wall that the door touches are plainly on one side of it. An end on a corner goes in
 * on the side where the floor's angle is smaller. That leaves the corner to the other side, the
 * only one on which a path can bend round it. */
#include "geom/door.h"

#include "geom/predicates.h"

/* The gap that rounding may leave between a door and its wall, as a share of the level's size. */
static const double gap_share = 1e-6;

/* The points along a door that are tried for floor, and the angles at its end, for wall. */
enum { TRIES = 256, ANGLES = 32 };

/* `inward` is a hair's length along the door. */
static sk_point into_wall(const sk_mesh *walk, sk_point end, sk_point inward) {
    bool touches = sk_distance(end, sk_mesh_nearest(walk, end, SK_NONE).at) < sk_length(inward);
    sk_point beyond = sk_sub(end, inward);
    for (int i = 0; touches && i < ANGLES; i++) {
        double angle = (i + 0.5) * 180 / ANGLES;
        sk_point left = sk_add(end, sk_rotate(inward, sk_direction(angle)));
        sk_point right = sk_add(end, sk_rotate(inward, sk_direction(-angle)));
        bool left_free = sk_mesh_holds(walk, left), right_free = sk_mesh_holds(walk, right);
        if (!left_free && !right_free && i > 0 && !sk_mesh_holds(walk, beyond))
            break; /* it meets the wall squarely */
        if (!left_free || !right_free)
            return left_free ? right : left;
    }
    return beyond;
}

static bool has_floor(const sk_door *door, const sk_mesh *walk, sk_point aside) {
    for (int i = 1; i < TRIES; i++) {
        sk_point at = sk_lerp(door->a, door->b, (double)i / TRIES);
        if (sk_mesh_holds(walk, sk_add(at, aside)) && sk_mesh_holds(walk, sk_sub(at, aside)))
            return true;
    }
    return false;
}

bool sk_door_fit(sk_door *door, const sk_mesh *walk, sk_error *err) {
    double gap = gap_share * sk_box_size(walk->bounds);
    if (sk_distance(door->a, door->b) <= gap)
        return sk_fail(err, "spans no passage: both of its ends are at (%g, %g)", door->a.x,
                       door->a.y);
    sk_point along = sk_scale(sk_unit(sk_sub(door->b, door->a)), 2 * gap);
    for (int end = 0; end < 2; end++) {
        sk_point at = end ? door->b : door->a;
        if (sk_mesh_holds(walk, at) && sk_mesh_wall_distance(walk, at) > gap)
            return sk_fail(err,
                           "spans no passage: its end at (%g, %g) is on open floor, so agents "
                           "could walk round it. Draw it from wall to wall",
                           at.x, at.y);
        door->ends[end] = into_wall(walk, at, sk_scale(along, end ? -1 : 1));
    }
    door->box = sk_box_with((sk_box){door->ends[0], door->ends[0]}, door->ends[1]);
    return has_floor(door, walk, sk_perpendicular(along)) ||
           sk_fail(err,
                   "spans no passage: there is no floor on both sides of it between (%g, %g) and "
                   "(%g, %g). Move it, or lower map2poly's --radius if that closed the passage",
                   door->a.x, door->a.y, door->b.x, door->b.y);
}

static bool side_of(const sk_door *door, sk_point point) {
    return sk_orient(door->ends[0], door->ends[1], point) >= 0;
}

bool sk_door_crossed(const sk_door *door, sk_point from, sk_point to) {
    return side_of(door, from) != side_of(door, to) &&
           sk_orient(from, to, door->ends[0]) * sk_orient(from, to, door->ends[1]) <= 0;
}

int sk_barrier_find(const sk_barrier *barrier, int door, sk_point from, sk_point to) {
    sk_box box = sk_box_with((sk_box){from, from}, to);
    for (; door < barrier->count; door++)
        if (barrier->shut[door] && sk_boxes_meet(box, barrier->doors[door].box) &&
            sk_door_crossed(&barrier->doors[door], from, to))
            return door;
    return SK_NONE;
}
