#include "sight/limits.h"

#include "base/sort.h"

static const double longest_chord = 2; /* degrees */

typedef struct {
    const sk_eye *eye;
    sk_ray right;
} cone;

/* Whether a ray is half a turn or more anticlockwise from the cone's right side. */
static bool is_in_far_half(const cone *view, sk_ray ray) {
    int side = sk_rays_cross_sign(view->eye, view->right, ray);
    return side < 0 || (side == 0 && sk_dot(view->right.toward, ray.toward) < 0);
}

static int compare_rays(const cone *view, sk_ray a, sk_ray b) {
    int halves = is_in_far_half(view, a) - is_in_far_half(view, b);
    return halves ? halves : sk_rays_cross_sign(view->eye, b, a);
}

static int compare_windows(const void *a, const void *b, void *view) {
    return compare_rays(view, ((const sk_window *)a)->right, ((const sk_window *)b)->right);
}

static sk_ray cone_side(const sk_eye *eye, double degrees, int32_t name) {
    sk_point direction = sk_direction(degrees);
    if (fmod(degrees, 45) == 0) /* diagonals are exact too, for grid levels */
        direction = (sk_point){round(direction.x), round(direction.y)};
    return (sk_ray){sk_scale(direction, sk_box_size(eye->mesh->bounds)), name};
}

bool sk_windows_limit(sk_view_windows *windows, const sk_eye *eye, sk_view view, sk_error *err) {
    double heading = sk_angle_wrap(view.heading);
    cone order = {eye, cone_side(eye, heading - view.fov / 2, SK_CONE_RIGHT)};
    sk_ray left = cone_side(eye, heading + view.fov / 2, SK_CONE_LEFT);
    if (!is_in_far_half(&order, left) && view.fov > 270)
        return true; /* short of a whole turn by less than rounding */
    if (is_in_far_half(&order, left) && view.fov < 90)
        left = order.right;
    if (!SK_RESERVE(windows, windows->count + 1, err))
        return false;
    sk_window *items = windows->items;
    for (size_t i = 0, count = windows->count; i < count; i++) {
        if (compare_rays(&order, items[i].left, items[i].right) > 0)
            continue;
        /* This one holds the cone's right side, so it comes both first and last. */
        if (compare_rays(&order, order.right, items[i].left) < 0)
            items[windows->count++] = (sk_window){order.right, items[i].left, items[i].way};
        items[i].left = left;
    }
    size_t kept = 0;
    for (size_t i = 0; i < windows->count; i++) {
        if (compare_rays(&order, left, items[i].left) < 0)
            items[i].left = left;
        if (compare_rays(&order, items[i].right, left) < 0)
            items[kept++] = items[i];
    }
    windows->count = kept;
    return sk_sort(items, kept, sizeof *items, compare_windows, &order, err);
}

typedef struct {
    sk_isovist *isovist;
    sk_point eye;
    double range;
    double arc_start, arc_span; /* degrees: the arc that is not yet in the outline */
} clipper;

static bool add_point(clipper *clip, sk_point point, sk_error *err) {
    sk_outline *outline = &clip->isovist->outline;
    return (outline->count > 0 && sk_same(point, outline->items[outline->count - 1])) ||
           SK_PUSH(outline, err, point);
}

/* Takes a stretch of the outline that is out of range as the arc under it. */
static void extend_arc(clipper *clip, sk_point from, sk_point to) {
    from = sk_sub(from, clip->eye);
    to = sk_sub(to, clip->eye);
    if (clip->arc_span == 0)
        clip->arc_start = sk_heading(from);
    clip->arc_span += sk_atan2(sk_cross(from, to), sk_dot(from, to));
}

/* An arc's ends are those of the straight stretches beside it; `with_end` is for where none is. */
static bool finish_arc(clipper *clip, bool with_end, sk_error *err) {
    double length = clip->range * clip->arc_span * (SK_PI / 180);
    clip->isovist->perimeter += length;
    clip->isovist->area += clip->range * length / 2;
    int chords = (int)ceil(clip->arc_span / longest_chord);
    for (int i = 1; i < chords + with_end; i++) {
        sk_point direction = sk_direction(clip->arc_start + clip->arc_span * i / SK_MAX(chords, 1));
        if (!add_point(clip, sk_step(clip->eye, direction, clip->range), err))
            return false;
    }
    clip->arc_span = 0;
    return true;
}

static bool clip_edge(clipper *clip, sk_point from, sk_point to, sk_error *err) {
    double length = sk_distance(from, to);
    if (length == 0)
        return true;
    sk_point along = sk_unit(sk_sub(to, from));
    sk_point offset = sk_sub(clip->eye, from);
    double aside = sk_cross(along, offset);
    double half_chord = sqrt(fmax(0, clip->range * clip->range - aside * aside));
    double enter = fmax(0, sk_dot(along, offset) - half_chord);
    double leave = fmin(length, sk_dot(along, offset) + half_chord);
    if (enter >= leave) {
        extend_arc(clip, from, to);
        return true;
    }
    sk_point start = enter > 0 ? sk_step(from, along, enter) : from;
    sk_point end = leave < length ? sk_step(from, along, leave) : to;
    if (enter > 0)
        extend_arc(clip, from, start);
    if (!finish_arc(clip, false, err) || !add_point(clip, start, err) || !add_point(clip, end, err))
        return false;
    clip->isovist->area += aside * (leave - enter) / 2;
    clip->isovist->perimeter += leave - enter;
    if (leave < length)
        extend_arc(clip, end, to);
    return true;
}

bool sk_outline_limit(sk_isovist *isovist, const sk_outline *whole, sk_point eye, double range,
                      sk_error *err) {
    clipper clip = {isovist, eye, range, 0, 0};
    size_t nearest = 0; /* starting here, no arc is cut in two unless all vertices are beyond it */
    for (size_t i = 1; i < whole->count; i++)
        if (sk_distance_squared(eye, whole->items[i]) <
            sk_distance_squared(eye, whole->items[nearest]))
            nearest = i;
    sk_outline *outline = &isovist->outline;
    outline->count = 0;
    isovist->area = isovist->perimeter = 0;
    for (size_t i = nearest; i < nearest + whole->count; i++)
        if (!clip_edge(&clip, whole->items[i % whole->count], whole->items[(i + 1) % whole->count],
                       err))
            return false;
    if (whole->count > 0 &&
        !finish_arc(&clip, sk_distance(eye, whole->items[nearest]) > range, err))
        return false;
    if (outline->count > 1 && sk_same(outline->items[0], outline->items[outline->count - 1]))
        outline->count--;
    return true;
}
