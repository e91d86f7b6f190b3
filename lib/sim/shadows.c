/* All that hides a point is put as shadows, each where three half-planes meet: behind a stretch of
 * wall, behind a closed door, outside the cone, and beyond the chord between two rays of a fan. A
 * parcel is seen if it is in range and none of its pieces meets a shadow, so no pillar is too thin
 * to count. Shadows are a hair too wide. Those of walls and chords start a skin too deep, or else
 * no floor that touches a wall would ever be seen; a wall thinner than that skin, which is 1e-12 of
 * the level's coordinates, is the limit of the proof. */
#include "sim/shadows.h"

enum { HAIRS_IN_A_SKIN = 100 };

/* Between two unit directions at most 180 degrees apart, and beyond a line. */
static sk_shadow wedge(const sk_shadows *view, sk_point right, sk_point left, sk_point away,
                       double depth) {
    double hair = view->parcels->hair;
    return (sk_shadow){{sk_perpendicular(right), sk_scale(sk_perpendicular(left), -1), away},
                       {-hair, -hair, depth}};
}

/* Behind the line between two offsets, which run anticlockwise. */
static sk_shadow behind(const sk_shadows *view, sk_point right, sk_point left, double skin) {
    sk_point away = sk_unit(sk_perpendicular(sk_sub(right, left)));
    return wedge(view, sk_unit(right), sk_unit(left), away, sk_dot(away, right) + skin);
}

static sk_point halfway(sk_point right, sk_point left) {
    return sk_unit(sk_perpendicular(sk_sub(right, left)));
}

/* All that is anticlockwise from one unit direction to another. */
static bool add_blind_angle(sk_shadows *view, sk_point right, sk_point left, sk_error *err) {
    sk_point middle = halfway(right, left);
    double depth = -view->parcels->hair;
    return SK_PUSH(&view->shadows, err,
                   wedge(view, right, middle, halfway(right, middle), depth)) &&
           SK_PUSH(&view->shadows, err, wedge(view, middle, left, halfway(middle, left), depth));
}

static bool is_in_range(const sk_shadows *view, sk_point a, sk_point b) {
    return sk_distance(view->eye, sk_segment_nearest(a, b, view->eye)) <= 1.001 * view->range;
}

/* The outline passes through an eye that is on a wall, and leaves out the angle of that wall. */
static bool add_walls(sk_shadows *view, sk_error *err) {
    const sk_point *outline = view->isovist.outline.items;
    size_t count = view->isovist.outline.count;
    double skin = HAIRS_IN_A_SKIN * view->parcels->hair;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        sk_point right = sk_sub(outline[before], view->eye), left = sk_sub(outline[i], view->eye);
        if (sk_same(outline[i], view->eye)) {
            sk_point next = sk_sub(outline[(i + 1) % count], view->eye);
            if (!add_blind_angle(view, sk_unit(right), sk_unit(next), err))
                return false;
        } else if ((sk_cross(right, left) > 0 || sk_dot(right, left) < 0) &&
                   is_in_range(view, outline[before], outline[i]) &&
                   !SK_PUSH(&view->shadows, err, behind(view, right, left, skin))) {
            return false;
        }
    }
    return true;
}

/* From its very line, a door hides both of its sides. */
static bool add_doors(sk_shadows *view, sk_error *err) {
    const sk_barrier *closed = &view->vision.closed;
    double hair = view->parcels->hair;
    for (int i = 0; i < closed->count; i++) {
        const sk_point *ends = closed->doors[i].ends;
        if (!closed->shut[i] || !is_in_range(view, ends[0], ends[1]))
            continue;
        for (int end = 0; end < 2; end++) {
            sk_shadow shadow =
                behind(view, sk_sub(ends[end], view->eye), sk_sub(ends[!end], view->eye), -hair);
            if (shadow.least[2] >= -2 * hair && !SK_PUSH(&view->shadows, err, shadow))
                return false;
        }
    }
    return true;
}

static bool add_fan(sk_shadows *view, sk_place eye, sk_point facing, sk_error *err) {
    const sk_cone *cone = &view->cone;
    int wedges = cone->fov < 360 ? cone->rays - 1 : cone->rays;
    for (int i = 0; cone->rays && i <= wedges; i++) {
        sk_point along = sk_rotate(facing, sk_direction(i * (cone->fov / wedges) - cone->fov / 2));
        /* Rounding decides whether a ray passes a corner, so take the shorter of both outcomes. */
        double length = INFINITY;
        for (int side = -1; side <= 1; side++) {
            sk_point to = sk_step(sk_step(eye.at, along, view->range), sk_perpendicular(along),
                                  side * view->parcels->hair);
            double reached = sk_distance(eye.at, sk_vision_cast(&view->vision, eye, to));
            length = SK_MIN(length, reached);
        }
        if (!SK_PUSH(&view->fan, err, (sk_fan_ray){along, length}))
            return false;
    }
    return true;
}

bool sk_shadows_cast(sk_shadows *view, const sk_parcels *parcels, const sk_vision *vision,
                     const sk_cone *cone, sk_place eye, sk_point facing, sk_error *err) {
    view->parcels = parcels;
    view->vision = *vision;
    view->cone = *cone;
    view->eye = eye.at;
    view->range = cone->range * sk_scenery_brightest(&parcels->world->features.scenery);
    view->shadows.count = view->fan.count = 0;
    return (cone->fov >= 360 ||
            add_blind_angle(view, sk_rotate(facing, sk_direction(cone->fov / 2)),
                            sk_rotate(facing, sk_direction(-cone->fov / 2)), err)) &&
           sk_isovist_compute(&view->isovist, parcels->sight, eye, sk_view_defaults(), err) &&
           add_walls(view, err) && add_doors(view, err) && add_fan(view, eye, facing, err);
}

void sk_shadows_free(sk_shadows *view) {
    SK_VEC_FREE(&view->shadows);
    SK_VEC_FREE(&view->fan);
    sk_isovist_free(&view->isovist);
}

static sk_convex piece_from_eye(const sk_shadows *view, int32_t piece) {
    sk_convex polygon = sk_parcels_piece(view->parcels, piece);
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i] = sk_sub(polygon.corners[i], view->eye);
    return polygon;
}

static bool falls_on_a_piece(const sk_shadows *view, const sk_shadow *shadow, int32_t parcel) {
    const int32_t *first = view->parcels->first_piece + parcel;
    for (int32_t piece = first[0]; piece < first[1]; piece++) {
        sk_convex polygon = piece_from_eye(view, piece);
        for (int side = 3; side-- > 0 && polygon.count;)
            sk_convex_cut(&polygon, shadow->normals[side], shadow->least[side]);
        if (polygon.count)
            return true;
    }
    return false;
}

/* The parcel's circle settles most cases. */
static inline bool falls_on(const sk_shadows *view, const sk_shadow *shadow, int32_t parcel,
                            sk_point offset, double radius) {
    double depth = INFINITY;
    for (int side = 0; side < 3; side++) {
        double inside = sk_dot(shadow->normals[side], offset) - shadow->least[side];
        depth = SK_MIN(depth, inside);
    }
    return depth >= -radius && (depth > radius || falls_on_a_piece(view, shadow, parcel));
}

static bool is_within(const sk_shadows *view, int32_t parcel, double range) {
    const sk_parcels *parcels = view->parcels;
    const int32_t *first = parcels->first_piece + parcel;
    for (int32_t i = parcels->first_corner.items[first[0]];
         i < parcels->first_corner.items[first[1]]; i++)
        if (sk_distance_squared(view->eye, parcels->corners.items[i]) > range * range)
            return false;
    return true;
}

/* A longer range only widens a fan, so the parcel's darkest zone speaks for all of it. */
static bool fan_holds(const sk_shadows *view, int32_t parcel, sk_point offset, double radius,
                      double range) {
    double skin = SK_MIN(HAIRS_IN_A_SKIN * view->parcels->hair, 5e-10 * range);
    for (size_t i = 1; i < view->fan.count; i++) {
        sk_fan_ray right = view->fan.items[i - 1], left = view->fan.items[i];
        if (sk_cross(right.along, offset) < -radius || sk_cross(offset, left.along) < -radius)
            continue;
        sk_point from = sk_scale(right.along, SK_MIN(right.length, range));
        sk_point to = sk_scale(left.along, SK_MIN(left.length, range));
        sk_point away = halfway(from, to);
        sk_shadow shadow = wedge(view, right.along, left.along, away,
                                 sk_cross(from, to) > 0 ? sk_dot(away, from) + skin : -INFINITY);
        if (falls_on(view, &shadow, parcel, offset, radius))
            return false;
    }
    return true;
}

bool sk_shadows_spare(sk_shadows *view, int32_t parcel) {
    const sk_parcel *own = &view->parcels->items[parcel];
    sk_point offset = sk_sub(own->centre, view->eye);
    double range =
        sk_cone_into(&view->vision, view->cone, &(sk_zone){.visibility = own->visibility}).range -
        view->parcels->hair;
    double distance = sk_length(offset);
    if (distance > range || (distance + own->radius > range && !is_within(view, parcel, range)))
        return false;
    sk_shadow *shadows = view->shadows.items;
    for (size_t i = 0; i < view->shadows.count; i++) {
        if (!falls_on(view, &shadows[i], parcel, offset, own->radius))
            continue;
        sk_shadow found = shadows[i];
        shadows[i] = shadows[i / 4];
        shadows[i / 4] = found;
        return false;
    }
    return fan_holds(view, parcel, offset, own->radius, range);
}

int32_t sk_shadows_list(sk_shadows *view, const bool *wanted, int32_t *spared) {
    const sk_parcels *parcels = view->parcels;
    sk_box box = sk_box_empty();
    for (size_t i = 0; i < view->isovist.outline.count; i++)
        box = sk_box_with(box, view->isovist.outline.items[i]);
    sk_point rim = {parcels->side / 2, parcels->side / 2}, reach = {view->range, view->range};
    sk_point lows[] = {sk_parcels_cell_at(parcels, sk_sub(box.min, rim)),
                       sk_parcels_cell_at(parcels, sk_sub(view->eye, reach))};
    sk_point highs[] = {sk_parcels_cell_at(parcels, sk_add(box.max, rim)),
                        sk_parcels_cell_at(parcels, sk_add(view->eye, reach))};
    int32_t left = (int32_t)SK_MAX(lows[0].x, lows[1].x), count = 0;
    int32_t right = (int32_t)SK_MIN(highs[0].x, highs[1].x);
    int32_t top = (int32_t)SK_MIN(highs[0].y, highs[1].y);
    for (int32_t row = (int32_t)SK_MAX(lows[0].y, lows[1].y); row <= top; row++) {
        const int32_t *first = parcels->first_in_cell + (size_t)row * (size_t)parcels->columns;
        for (int32_t parcel = first[left]; parcel < first[right + 1]; parcel++)
            if ((!wanted || wanted[parcel]) && sk_shadows_spare(view, parcel))
                spared[count++] = parcel;
    }
    return count;
}

void sk_open_doors_near(const sk_scenery *scenery, sk_point guard, double reach, bool *closed) {
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        if (sk_distance_squared(guard, sk_segment_nearest(door->a, door->b, guard)) <=
            reach * reach)
            closed[i] = false;
    }
}
