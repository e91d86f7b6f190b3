#include "import/canonical.h"

#include "base/sort.h"
#include "import/rings.h"
#include "import/vertex_tree.h"

#include <string.h>

double sk_decimal_steps(sk_box bounds, int digits) {
    double largest = fmax(fmax(-bounds.min.x, bounds.max.x), fmax(-bounds.min.y, bounds.max.y));
    double full = 1;
    for (int i = 1; i < digits; i++)
        full *= 10;
    /* Powers of ten are exact from 1 to 1e22. */
    double steps = 1;
    while (largest * steps < full && steps < 1e22)
        steps *= 10;
    return steps;
}

static int compare_points(sk_point a, sk_point b) {
    return a.x != b.x ? SK_COMPARE(a.x, b.x) : SK_COMPARE(a.y, b.y);
}

/* Decimal coordinates on one line are seldom on one line in binary, hence the slack. */
static bool is_straight(sk_point before, sk_point at, sk_point after, double slack) {
    sk_point in = sk_sub(at, before);
    sk_point out = sk_sub(after, at);
    return sk_dot(in, out) > 0 && fabs(sk_cross(in, out)) <= slack * sk_distance(before, after);
}

typedef struct {
    const sk_shape *shape;
    int32_t *twins;
    sk_vertex_tree tree; /* built when first needed */
    bool failed;
    sk_error *err;
} straightener;

static bool touches(const straightener *state, sk_ring ring, int32_t vertex) {
    return state->twins[ring.first + vertex] != ring.first + vertex;
}

/* Whether some other vertex is so near the two walls at this one that moving them might pass it. */
static bool is_crowded(straightener *state, sk_ring ring, int32_t vertex, double slack) {
    const sk_point *points = state->shape->points.items;
    sk_point before = points[ring.first + (vertex + ring.count - 1) % ring.count];
    sk_point after = points[ring.first + (vertex + 1) % ring.count];
    state->failed =
        state->failed ||
        (!state->tree.items && !sk_vertex_tree_build(&state->tree, state->shape, state->err)) ||
        !sk_vertex_tree_find(&state->tree, before, after, 2 * slack, state->err);
    for (size_t i = 0; !state->failed && i < state->tree.found.count; i++) {
        int32_t other = state->tree.found.items[i];
        if (other != ring.first + vertex && sk_distance(points[other], before) > 2 * slack &&
            sk_distance(points[other], after) > 2 * slack)
            return true;
    }
    return false;
}

static bool can_drop(straightener *state, sk_ring ring, int32_t kept, int32_t vertex,
                     double slack) {
    const sk_point *points = state->shape->points.items + ring.first;
    int32_t next = (vertex + 1) % ring.count;
    if (touches(state, ring, vertex) ||
        !is_straight(points[kept], points[vertex], points[next], slack))
        return false;
    if (is_straight(points[kept], points[vertex], points[next], 0))
        return true;
    /* Between two points of contact, the slightest bend may be all that parts two rings. */
    return !(touches(state, ring, kept) && touches(state, ring, next)) &&
           !is_crowded(state, ring, vertex, slack);
}

/* Writes the ring's corners from its least vertex, and counts them. */
static size_t list_corners(straightener *state, sk_ring ring, double slack, sk_point *corners) {
    const sk_point *points = state->shape->points.items + ring.first;
    int32_t least = 0;
    for (int32_t i = 1; i < ring.count; i++)
        if (compare_points(points[i], points[least]) < 0)
            least = i;
    size_t count = 0;
    corners[count++] = points[least];
    int32_t kept = least;
    for (int32_t step = 1; step < ring.count; step++) {
        int32_t i = (least + step) % ring.count;
        if (!can_drop(state, ring, kept, i, slack)) {
            corners[count++] = points[i];
            kept = i;
        }
    }
    /* Rounding can make the middle of an upright wall its least vertex. */
    if (count > 3 && is_straight(corners[count - 1], corners[0], corners[1], slack) &&
        can_drop(state, ring, kept, least, slack))
        memmove(corners, corners + 1, --count * sizeof *corners);
    return count;
}

static bool drop_straight_vertices(sk_shape *shape, sk_error *err) {
    double slack = sk_snap_distance(sk_shape_bounds(shape));
    straightener state = {.shape = shape, .twins = sk_rings_twins(shape, err), .err = err};
    sk_point *corners = NULL;
    sk_shape plain = {0};
    bool ok = state.twins && SK_NEW(corners, shape->points.count, err);
    bool outer_kept = false;
    for (size_t i = 0; ok && i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        size_t count = list_corners(&state, ring, slack, corners);
        if (count < 3 && ring.hole) /* a thin wall is still a wall */
            count = list_corners(&state, ring, -1, corners);
        outer_kept = ring.hole ? outer_kept : count >= 3;
        ok = !state.failed &&
             (!outer_kept || sk_shape_add_ring(&plain, corners, count, ring.hole, err));
    }
    free(state.twins);
    sk_vertex_tree_free(&state.tree);
    free(corners);
    sk_rings_replace(shape, &plain);
    return ok;
}

/* Two rings can share their first vertex, but not their first wall. */
static int compare_starts(const void *first, const void *second, void *context) {
    const sk_shape *shape = context;
    const sk_point *a = shape->points.items + ((const sk_ring *)first)->first;
    const sk_point *b = shape->points.items + ((const sk_ring *)second)->first;
    int order = compare_points(a[0], b[0]);
    return order ? order : compare_points(a[1], b[1]);
}

static int compare_areas(const void *first, const void *second, void *context) {
    const double *areas = context;
    return SK_COMPARE(areas[*(const int32_t *)second], areas[*(const int32_t *)first]);
}

/* The rings are in order of their starts, which fixes how areas round and how their ties fall. */
static bool number_by_area(sk_shape *shape, sk_error *err) {
    double *areas = sk_region_areas(shape, err);
    int32_t *order = NULL;
    int32_t *numbers = NULL;
    bool ok = areas && SK_NEW(order, shape->regions, err) && SK_NEW(numbers, shape->regions, err);
    size_t count = 0;
    for (size_t i = 0; ok && i < shape->rings.count; i++)
        if (!shape->rings.items[i].hole)
            order[count++] = shape->rings.items[i].region;
    ok = ok && sk_sort(order, count, sizeof *order, compare_areas, areas, err);
    for (size_t i = 0; ok && i < count; i++)
        numbers[order[i]] = (int32_t)i;
    for (size_t i = 0; ok && i < shape->rings.count; i++)
        shape->rings.items[i].region = numbers[shape->rings.items[i].region];
    free(areas);
    free(order);
    free(numbers);
    return ok;
}

bool sk_shape_canonical(sk_shape *shape, sk_error *err) {
    return drop_straight_vertices(shape, err) &&
           sk_sort(shape->rings.items, shape->rings.count, sizeof(sk_ring), compare_starts, shape,
                   err) &&
           number_by_area(shape, err) && sk_rings_group(shape, err);
}
