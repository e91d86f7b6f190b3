#include "sight/isovist.h"

#include "sight/limits.h"

struct sk_isovist_work {
    SK_VEC(int32_t) edges;
    sk_view_windows windows, stack;
    sk_outline whole; /* before the range is applied */
};

/* Where a ray meets the edge between two corners. */
static inline sk_point hit(const sk_eye *eye, sk_ray ray, int32_t near, int32_t far) {
    const sk_point *points = eye->mesh->points;
    if (ray.corner == near)
        return points[near];
    sk_point toward = ray.corner < 0 ? sk_add(eye->at, ray.toward) : points[ray.corner];
    return sk_line_hit(eye->at, toward, points[near], points[far]);
}

/* Where a window ends: its part of the edge between two corners. Returns the outline's new end. */
static inline sk_point *add_stretch(sk_point *out, const sk_eye *eye, const sk_window *window,
                                    int32_t right, int32_t left) {
    sk_point first = hit(eye, window->right, right, left);
    if (!sk_same(first, out[-1]))
        *out++ = first;
    *out = hit(eye, window->left, left, right);
    return out + 1;
}

static bool is_out_of_range(const sk_eye *eye, int32_t edge, double range) {
    sk_point nearest =
        sk_segment_nearest(sk_edge_start(eye->mesh, edge), sk_edge_end(eye->mesh, edge), eye->at);
    return sk_distance_squared(eye->at, nearest) > range * range;
}

static inline __attribute__((always_inline)) sk_point *trace(sk_point *out, const sk_sight *sight,
                                                             const sk_eye *eye, sk_window window,
                                                             sk_window *stack, double range) {
    const sk_mesh *mesh = sight->mesh;
    for (sk_window *top = stack;; window = *--top) {
        while (window.way >= 0 && (range == INFINITY || !is_out_of_range(eye, window.way, range)))
            top = sk_window_advance(&window, eye, sight->portals, top);
        if (window.way < 0)
            out = add_stretch(out, eye, &window, ~window.way, mesh->corners[~window.way].next);
        else
            out = add_stretch(out, eye, &window, mesh->edges[sk_edge_next(window.way)].from,
                              mesh->edges[window.way].from);
        if (top == stack)
            return out;
    }
}

static bool trace_windows(sk_outline *outline, struct sk_isovist_work *work, const sk_sight *sight,
                          const sk_eye *eye, double range, sk_error *err) {
    /* Each window and each corner that splits one adds a stretch, of two points at most. */
    size_t stretches = (size_t)sight->mesh->corner_count + work->windows.count;
    if (!SK_RESERVE(&work->stack, stretches, err) || !SK_RESERVE(outline, 3 * stretches + 1, err))
        return false;
    const sk_window *windows = work->windows.items;
    size_t count = work->windows.count;
    outline->items[0] = (sk_point){NAN, NAN}; /* stands before the first point */
    sk_point *out = outline->items + 1;
    for (size_t i = 0; i < count; i++) {
        if (windows[i].right.corner != windows[i > 0 ? i - 1 : count - 1].left.corner)
            *out++ = eye->at;
        out = range == INFINITY ? trace(out, sight, eye, windows[i], work->stack.items, INFINITY)
                                : trace(out, sight, eye, windows[i], work->stack.items, range);
    }
    outline->count = (size_t)(out - outline->items) - 1;
    outline->items[0] = out[-1];
    if (outline->count > 1 && sk_same(outline->items[0], outline->items[1]))
        outline->items[0] = outline->items[--outline->count];
    return true;
}

static void measure(sk_isovist *isovist, sk_point eye) {
    const sk_outline *outline = &isovist->outline;
    double twice_area = 0;
    double perimeter = 0;
    for (size_t i = 0, before = outline->count - 1; i < outline->count; before = i++) {
        sk_point side = sk_sub(outline->items[i], outline->items[before]);
        twice_area += sk_cross(sk_sub(outline->items[before], eye), side);
        perimeter += sk_length(side);
    }
    isovist->area = twice_area / 2;
    isovist->perimeter = perimeter;
}

bool sk_isovist_compute(sk_isovist *isovist, const sk_sight *sight, sk_place eye, sk_view view,
                        sk_error *err) {
    if (eye.triangle == SK_NONE)
        return sk_fail(err, "(%g, %g) is in a wall", eye.at.x, eye.at.y);
    if (!isovist->work && !SK_NEW(isovist->work, 1, err))
        return false;
    struct sk_isovist_work *work = isovist->work;
    if (!SK_RESERVE(&work->edges, sight->mesh->corner_count + 2, err))
        return false;
    sk_eye viewer = sk_eye_make(sight->mesh, eye.at);
    int32_t count = sk_edges_round_place(sight->mesh, eye, work->edges.items);
    if (!SK_RESERVE(&work->windows, count, err))
        return false;
    work->windows.count = (size_t)count;
    for (int32_t i = 0; i < count; i++)
        work->windows.items[i] = sk_eye_window(&viewer, work->edges.items[i]);
    if (view.fov < 360 && !sk_windows_limit(&work->windows, &viewer, view, err))
        return false;
    if (view.range < 2 * sk_box_size(sight->mesh->bounds))
        return trace_windows(&work->whole, work, sight, &viewer, view.range, err) &&
               sk_outline_limit(isovist, &work->whole, eye.at, view.range, err);
    if (!trace_windows(&isovist->outline, work, sight, &viewer, INFINITY, err))
        return false;
    measure(isovist, eye.at);
    return true;
}

void sk_isovist_free(sk_isovist *isovist) {
    if (isovist->work) {
        SK_VEC_FREE(&isovist->work->edges);
        SK_VEC_FREE(&isovist->work->windows);
        SK_VEC_FREE(&isovist->work->stack);
        SK_VEC_FREE(&isovist->work->whole);
    }
    free(isovist->work);
    SK_VEC_FREE(&isovist->outline);
    *isovist = (sk_isovist){0};
}
