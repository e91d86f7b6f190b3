/* Among bare walls an outline is an isovist. A fan joins the ends of its rays, and so does a cone
 * on a level with doors or zones: it gets rays enough to look round, and two more beside each
 * corner of its isovist and each end of a door. */
#include "sight/outline.h"

#include "base/sort.h"

/* A fan of more rays than this looks like exact sight. */
enum { MOST_RAYS = 720 };

/* Degrees: between the rays of a round arc, and from a corner to the rays beside it. */
static const double smooth_step = 1, hair = 1e-4;

static int compare_turns(const void *a, const void *b, void *unused) {
    (void)unused;
    return SK_COMPARE(*(const double *)a, *(const double *)b);
}

static bool add_rays_beside(sk_cone_outline *found, sk_point offset, sk_view view, sk_error *err) {
    double turn = sk_angle_wrap(sk_heading(offset) - view.heading);
    return fabs(turn) + hair >= view.fov / 2 ||
           (SK_PUSH(&found->turns, err, turn - hair) && SK_PUSH(&found->turns, err, turn + hair));
}

/* Fills `turns` with degrees from the heading. */
static bool choose_rays(sk_cone_outline *found, const sk_barrier *closed, sk_point eye,
                        sk_view view, int fan, sk_error *err) {
    int steps = fan ? fan - (view.fov < 360) : (int)ceil(view.fov / smooth_step);
    bool ok = true;
    found->turns.count = 0;
    for (int i = 0; ok && i < (fan ? fan : steps + 1); i++)
        ok = SK_PUSH(&found->turns, err, view.fov * ((double)i / steps - 0.5));
    for (size_t i = 0; ok && !fan && i < found->isovist.outline.count; i++) {
        sk_point offset = sk_sub(found->isovist.outline.items[i], eye);
        ok = sk_length(offset) > 0.999 * view.range || add_rays_beside(found, offset, view, err);
    }
    for (int i = 0; ok && !fan && i < closed->count; i++) {
        const sk_door *door = &closed->doors[i];
        if (sk_distance(eye, sk_segment_nearest(door->a, door->b, eye)) < view.range)
            ok = add_rays_beside(found, sk_sub(door->a, eye), view, err) &&
                 add_rays_beside(found, sk_sub(door->b, eye), view, err);
    }
    return ok && sk_sort(found->turns.items, found->turns.count, sizeof(double), compare_turns,
                         NULL, err);
}

bool sk_cone_outline_find(sk_cone_outline *found, const sk_sight *views, const sk_vision *vision,
                          const sk_cone *cone, sk_place eye, double heading, sk_error *err) {
    sk_view view = {SK_MIN(cone->range, 2 * sk_box_size(vision->mesh->bounds)),
                    sk_clamp(cone->fov, 0.01, 360), sk_angle_wrap(heading)};
    int fan = cone->rays >= 2 && cone->rays <= MOST_RAYS ? cone->rays : 0;
    if (!fan && !sk_isovist_compute(&found->isovist, views, eye, view, err))
        return false;
    if (!fan && !vision->closed.count && !vision->zones)
        return true;
    sk_outline *outline = &found->isovist.outline;
    if (!choose_rays(found, &vision->closed, eye.at, view, fan, err) ||
        !SK_RESERVE(outline, found->turns.count + 1, err))
        return false;
    outline->count = 0;
    if (view.fov < 360)
        outline->items[outline->count++] = eye.at;
    for (size_t i = 0; i < found->turns.count; i++) {
        sk_point far = sk_step(eye.at, sk_direction(heading + found->turns.items[i]), view.range);
        outline->items[outline->count++] = sk_vision_cast(vision, eye, far);
    }
    return true;
}

void sk_cone_outline_free(sk_cone_outline *found) {
    sk_isovist_free(&found->isovist);
    SK_VEC_FREE(&found->turns);
}
