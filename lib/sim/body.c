#include "sim/body.h"

/* A hit is rounded, so a point on the wall that it hit needs this share of the range as slack. */
static const double hit_slack = 1e-9;

static sk_point ray_hit(const sk_body *body, const sk_mesh *sight, sk_place eye, sk_point facing,
                        double angle) {
    sk_point end = sk_step(eye.at, sk_rotate(facing, sk_direction(angle)), body->range);
    return sk_mesh_cast(sight, eye, end);
}

/* Only the two rays beside the point matter, so only they are cast. */
bool sk_body_fan_holds(const sk_body *body, const sk_mesh *sight, sk_place eye, sk_point facing,
                       sk_point point) {
    sk_point offset = sk_sub(point, eye.at);
    int wedges = body->fov < 360 ? body->rays - 1 : body->rays;
    double spacing = body->fov / wedges;
    double angle = sk_atan2(sk_cross(facing, offset), sk_dot(facing, offset));
    int wedge = (int)sk_clamp((angle + body->fov / 2) / spacing, 0, wedges - 1);
    sk_point right = ray_hit(body, sight, eye, facing, wedge * spacing - body->fov / 2);
    sk_point left = ray_hit(body, sight, eye, facing, (wedge + 1) * spacing - body->fov / 2);
    double slack = hit_slack * body->range;
    double reach = SK_MAX(sk_distance(eye.at, right), sk_distance(eye.at, left));
    return sk_length(offset) <= reach + slack &&
           sk_cross(sk_sub(left, right), sk_sub(point, right)) >= -slack * sk_distance(right, left);
}

bool sk_body_sees(const sk_body *body, const sk_world *world, sk_place eye, sk_point facing,
                  sk_point point) {
    return eye.triangle != SK_NONE && sk_body_faces(body, facing, sk_sub(point, eye.at)) &&
           sk_mesh_clear(world->sight, eye, point) &&
           (!body->rays || sk_body_fan_holds(body, world->sight, eye, facing, point));
}
