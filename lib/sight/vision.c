#include "sight/vision.h"

#include "geom/predicates.h"

/* A hit is rounded, so a point on the wall that it hit needs this share of the range as slack. */
static const double hit_slack = 1e-9;

sk_cone sk_cone_make(double range, double fov, int rays) {
    /* The cone is closed, so rounding must not shut out a point on its very edge. */
    return (sk_cone){range, fov, rays, fov < 360 ? sk_direction(fov / 2).x - 1e-12 : -2};
}

sk_vision sk_vision_make(const sk_mesh *mesh, const sk_scenery *scenery, const bool *shut,
                         double close) {
    return (sk_vision){mesh,
                       {scenery->doors.items, shut, (int)scenery->doors.count},
                       scenery->zones.count ? scenery : NULL,
                       close};
}

sk_point sk_vision_cast(const sk_vision *vision, sk_place eye, sk_point to) {
    const sk_barrier *closed = &vision->closed;
    sk_point hit = sk_mesh_cast(vision->mesh, eye, to);
    for (int door = 0; (door = sk_barrier_find(closed, door, eye.at, hit)) != SK_NONE; door++)
        hit = sk_line_hit(eye.at, to, closed->doors[door].ends[0], closed->doors[door].ends[1]);
    return hit;
}

static sk_point ray_hit(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
                        double angle) {
    return sk_vision_cast(vision, eye,
                          sk_step(eye.at, sk_rotate(facing, sk_direction(angle)), cone->range));
}

/* Only the two rays beside the point matter, so only they are cast. */
bool sk_fan_holds(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
                  sk_point point) {
    sk_point offset = sk_sub(point, eye.at);
    int wedges = cone->fov < 360 ? cone->rays - 1 : cone->rays;
    double spacing = cone->fov / wedges;
    double angle = sk_atan2(sk_cross(facing, offset), sk_dot(facing, offset));
    int wedge = (int)sk_clamp((angle + cone->fov / 2) / spacing, 0, wedges - 1);
    sk_point right = ray_hit(vision, cone, eye, facing, wedge * spacing - cone->fov / 2);
    sk_point left = ray_hit(vision, cone, eye, facing, (wedge + 1) * spacing - cone->fov / 2);
    double slack = hit_slack * cone->range;
    double reach = SK_MAX(sk_distance(eye.at, right), sk_distance(eye.at, left));
    return sk_length(offset) <= reach + slack &&
           sk_cross(sk_sub(left, right), sk_sub(point, right)) >= -slack * sk_distance(right, left);
}

bool sk_sees(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
             sk_point point) {
    return sk_cone_holds(cone, facing, sk_sub(point, eye.at)) &&
           sk_vision_clear(vision, eye, point) &&
           (!cone->rays || sk_fan_holds(vision, cone, eye, facing, point));
}

bool sk_notices(const sk_vision *vision, const sk_cone *cone, sk_place eye, sk_point facing,
                sk_point hider) {
    sk_cone changed = sk_cone_into(vision, *cone, sk_vision_zone(vision, hider));
    return sk_sees(vision, &changed, eye, facing, hider);
}
