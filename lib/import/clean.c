/* Smoothing cuts off corners, the least area first (Visvalingam and Whyatt 1993), while the wall
 * stays near every vertex that it once had and clear of every vertex that is left. */
#include "import/clean.h"

#include "base/heap.h"
#include "geom/predicates.h"
#include "import/area.h"
#include "import/canonical.h"
#include "import/rings.h"
#include "import/vertex_tree.h"

bool sk_clean_specks(sk_shape *shape, double min_area, sk_specks *dropped, sk_error *err) {
    *dropped = (sk_specks){0};
    size_t count = shape->rings.count;
    const sk_ring *rings = shape->rings.items;
    int32_t *groups = sk_rings_obstacles(shape, err);
    double *areas =
        NULL; /* by a group's first ring; for an outer ring, what its region will have */
    bool *drop = NULL;
    bool ok = groups && SK_NEW(areas, count, err) && SK_NEW(drop, count, err);
    for (size_t i = 0; ok && i < count; i++)
        if (!rings[i].hole || rings[groups[i]].hole)
            areas[groups[i]] += sk_ring_size(shape, i);
    for (size_t outer = 0, end; ok && outer < count; outer = end) {
        end = sk_region_end(shape, outer);
        size_t specks = 0;
        for (size_t i = outer + 1; i < end; i++) {
            drop[i] = rings[groups[i]].hole && areas[groups[i]] < min_area;
            specks += drop[i] && (size_t)groups[i] == i;
            areas[outer] -= drop[i] ? 0 : sk_ring_size(shape, i);
        }
        drop[outer] = areas[outer] < min_area;
        dropped->regions += drop[outer];
        dropped->obstacles += drop[outer] ? 0 : specks;
    }
    ok = ok && sk_rings_drop(shape, drop, err);
    free(groups);
    free(areas);
    free(drop);
    return ok;
}

/* Adds a small diamond at each point where rings touch, well short of any other wall. */
static bool list_welds(const sk_shape *shape, double size, sk_shape *welds, sk_error *err) {
    int32_t *twins = sk_rings_twins(shape, err);
    bool ok = twins != NULL;
    for (int32_t i = 0; ok && (size_t)i < shape->points.count; i++) {
        sk_point at = shape->points.items[i];
        sk_point corners[] = {
            {at.x - size, at.y}, {at.x, at.y - size}, {at.x + size, at.y}, {at.x, at.y + size}};
        if (twins[i] < i)
            ok = sk_shape_add_ring(welds, corners, SK_COUNT(corners), false, err);
    }
    free(twins);
    return ok;
}

/* A thin slanting wall is scanned as cells that touch at their corners, and a point of contact can
 * never be smoothed away. Welding them into one wall lets it become straight. */
static bool weld_contacts(sk_shape *shape, double *tolerance, sk_error *err) {
    double size = fmin(*tolerance, sk_rings_shortest_wall(shape)) / 8;
    if (size < 100 * sk_snap_distance(sk_shape_bounds(shape)))
        return true; /* a weld would be lost in rounding */
    sk_shape welds = {0};
    sk_shape welded = {0};
    int32_t holes = 0;
    int32_t holes_after = 0;
    bool ok = list_welds(shape, size, &welds, err);
    if (ok && welds.regions) {
        ok = sk_area_subtract(shape, &welds, &welded, err) && sk_shape_canonical(&welded, err) &&
             sk_rings_count_holes(shape, &holes, err) &&
             sk_rings_count_holes(&welded, &holes_after, err);
        if (ok && welded.regions == shape->regions && holes_after == holes) {
            sk_rings_replace(shape, &welded);
            *tolerance -= size;
        }
    }
    sk_shape_free(&welds);
    sk_shape_free(&welded);
    return ok;
}

typedef struct {
    int32_t previous, next, ring;
    bool fixed, removed;
} vertex_link;

typedef struct {
    const sk_shape *shape;
    const sk_point *points;
    vertex_link *links;
    sk_vertex_tree tree;
    sk_heap queue;
    double tolerance, radius;
} smoother;

static double corner_area(const smoother *state, int32_t vertex) {
    vertex_link link = state->links[vertex];
    sk_point at = state->points[vertex];
    return fabs(
        sk_cross(sk_sub(state->points[link.previous], at), sk_sub(state->points[link.next], at)));
}

static double distance_to(sk_point a, sk_point b, sk_point point) {
    return sk_distance(point, sk_segment_nearest(a, b, point));
}

static bool stays_near_original(const smoother *state, vertex_link link) {
    sk_ring ring = state->shape->rings.items[link.ring];
    for (int32_t i = link.previous; i != link.next;) {
        i = i + 1 < ring.first + ring.count ? i + 1 : ring.first;
        if (distance_to(state->points[link.previous], state->points[link.next], state->points[i]) >
            state->tolerance)
            return false;
    }
    return true;
}

/* Room to spare beside a new wall. Its length bounds this, so that a huge tolerance does not make
 * every vertex a neighbour of every other. */
static double margin(const smoother *state, sk_point a, sk_point b) {
    return fmin(state->tolerance, sk_distance(a, b));
}

/* Whether cutting the corner a, at, b would pass `other`, or crowd it. */
static bool is_in_the_way(const smoother *state, sk_point a, sk_point at, sk_point b,
                          sk_point other) {
    int side = sk_orient(a, b, at);
    if (side == 0 || sk_same(other, a) || sk_same(other, b))
        return false;
    if (sk_orient(a, b, other) != -side)
        return sk_orient(a, at, other) != side && sk_orient(at, b, other) != side;
    if (sk_dot_sign(a, b, a, other) <= 0 || sk_dot_sign(a, b, other, b) <= 0)
        return false;
    double before = fmin(distance_to(a, at, other), distance_to(at, b, other));
    bool passage = side < 0 && before >= 2 * state->radius;
    double least = passage ? 2 * state->radius + margin(state, a, b) : margin(state, a, b) / 8;
    return distance_to(a, b, other) < fmin(before, least);
}

/* The cosine of a wall's tip at `at`, or -1 if that is a corner of the free space instead. */
static double sharpness(const smoother *state, int32_t before, int32_t at, int32_t after) {
    const sk_point *points = state->points;
    if (sk_orient(points[before], points[at], points[after]) >= 0)
        return -1;
    return sk_dot(sk_unit(sk_sub(points[before], points[at])),
                  sk_unit(sk_sub(points[after], points[at])));
}

/* The mitre at a sharp tip reaches up to five radii into the free space, and could bar a passage.
 */
static bool sharpens_a_tip(const smoother *state, int32_t vertex) {
    const double bluntest_refused = 0.2; /* about 78 degrees */
    int32_t a = state->links[vertex].previous;
    int32_t b = state->links[vertex].next;
    int32_t before = state->links[a].previous;
    int32_t after = state->links[b].next;
    return sharpness(state, before, a, b) >
               fmax(bluntest_refused, sharpness(state, before, a, vertex)) ||
           sharpness(state, a, b, after) >
               fmax(bluntest_refused, sharpness(state, vertex, b, after));
}

static bool can_remove(smoother *state, int32_t vertex, bool *can, sk_error *err) {
    vertex_link link = state->links[vertex];
    /* Another ring may already run straight between two points of contact. */
    bool parts_rings = state->links[link.previous].fixed && state->links[link.next].fixed;
    *can = !link.fixed && !parts_rings && state->links[link.next].next != link.previous &&
           !sharpens_a_tip(state, vertex) && stays_near_original(state, link);
    if (!*can)
        return true;
    sk_point a = state->points[link.previous];
    sk_point b = state->points[link.next];
    double reach =
        fmax(distance_to(a, b, state->points[vertex]), 2 * state->radius + margin(state, a, b));
    if (!sk_vertex_tree_find(&state->tree, a, b, 1.01 * reach, err))
        return false;
    for (size_t i = 0; *can && i < state->tree.found.count; i++) {
        int32_t other = state->tree.found.items[i];
        *can = other == vertex || state->links[other].removed ||
               !is_in_the_way(state, a, state->points[vertex], b, state->points[other]);
    }
    return true;
}

static bool enqueue(smoother *state, int32_t vertex, sk_error *err) {
    return sk_heap_push(&state->queue, corner_area(state, vertex), vertex, err);
}

static bool cut_corners(smoother *state, sk_error *err) {
    vertex_link *links = state->links;
    for (int32_t i = 0; (size_t)i < state->shape->points.count; i++)
        if (!links[i].removed && !enqueue(state, i, err))
            return false;
    while (state->queue.count) {
        sk_heap_item least = sk_heap_pop(&state->queue);
        vertex_link link = links[least.id];
        bool can = false;
        if (link.removed || least.key != corner_area(state, least.id))
            continue;
        if (!can_remove(state, least.id, &can, err))
            return false;
        if (!can)
            continue;
        links[least.id].removed = true;
        links[link.previous].next = link.next;
        links[link.next].previous = link.previous;
        if (!enqueue(state, link.previous, err) || !enqueue(state, link.next, err))
            return false;
    }
    return true;
}

static bool link_vertices(smoother *state, sk_error *err) {
    const sk_shape *shape = state->shape;
    int32_t *twins = sk_rings_twins(shape, err);
    bool ok = twins && SK_NEW(state->links, shape->points.count, err);
    for (int32_t i = 0; ok && (size_t)i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        for (int32_t j = 0; j < ring.count; j++)
            state->links[ring.first + j] = (vertex_link){
                .previous = ring.first + (j + ring.count - 1) % ring.count,
                .next = ring.first + (j + 1) % ring.count,
                .ring = i,
                .fixed = twins[ring.first + j] != ring.first + j,
            };
    }
    free(twins);
    return ok;
}

static bool collect_remaining(const smoother *state, sk_shape *result, sk_error *err) {
    sk_point *kept;
    bool ok = SK_NEW(kept, state->shape->points.count, err);
    for (size_t i = 0; ok && i < state->shape->rings.count; i++) {
        sk_ring ring = state->shape->rings.items[i];
        size_t count = 0;
        for (int32_t j = ring.first; j < ring.first + ring.count; j++)
            if (!state->links[j].removed)
                kept[count++] = state->points[j];
        ok = sk_shape_add_ring(result, kept, count, ring.hole, err);
    }
    free(kept);
    return ok;
}

bool sk_clean_smooth(sk_shape *shape, double tolerance, double radius, sk_error *err) {
    if (!weld_contacts(shape, &tolerance, err))
        return false;
    smoother state = {
        .shape = shape, .points = shape->points.items, .tolerance = tolerance, .radius = radius};
    sk_shape smooth = {0};
    bool ok = link_vertices(&state, err) && sk_vertex_tree_build(&state.tree, shape, err);
    /* A corner that was held back by a vertex across the wall may be free once that has gone. */
    for (int pass = 0; ok && pass < 3; pass++)
        ok = cut_corners(&state, err);
    ok = ok && collect_remaining(&state, &smooth, err);
    free(state.links);
    sk_vertex_tree_free(&state.tree);
    SK_VEC_FREE(&state.queue);
    sk_rings_replace(shape, &smooth);
    return ok;
}
