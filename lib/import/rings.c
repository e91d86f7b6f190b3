#include "import/rings.h"

#include "base/hash.h"
#include "base/sets.h"
#include "base/sort.h"
#include "geom/predicates.h"

sk_box sk_ring_bounds(const sk_shape *shape, size_t ring) {
    const sk_point *points = sk_ring_points(shape, ring);
    sk_box bounds = sk_box_empty();
    for (int32_t i = 0; i < shape->rings.items[ring].count; i++)
        bounds = sk_box_with(bounds, points[i]);
    return bounds;
}

size_t sk_region_end(const sk_shape *shape, size_t outer) {
    size_t end = outer + 1;
    while (end < shape->rings.count && shape->rings.items[end].hole)
        end++;
    return end;
}

int sk_ring_winding(const sk_point *points, size_t count, sk_point point) {
    int winding = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        sk_point a = points[before];
        sk_point b = points[i];
        if (a.y <= point.y && b.y > point.y)
            winding += sk_orient(a, b, point) > 0;
        else if (b.y <= point.y && a.y > point.y)
            winding -= sk_orient(a, b, point) < 0;
    }
    return winding;
}

static bool ring_passes(const sk_point *points, size_t count, sk_point point) {
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        if (sk_on_segment(points[before], points[i], point))
            return true;
    return false;
}

int32_t sk_region_at(const sk_shape *shape, sk_point point) {
    for (size_t ring = 0; ring < shape->rings.count;) {
        int32_t region = shape->rings.items[ring].region;
        int winding = 0;
        for (size_t end = sk_region_end(shape, ring); ring < end; ring++) {
            size_t count = (size_t)shape->rings.items[ring].count;
            if (ring_passes(sk_ring_points(shape, ring), count, point))
                return region;
            winding += sk_ring_winding(sk_ring_points(shape, ring), count, point);
        }
        if (winding)
            return region;
    }
    return -1;
}

double *sk_region_areas(const sk_shape *shape, sk_error *err) {
    double *areas;
    if (!SK_NEW(areas, shape->regions, err))
        return NULL;
    for (size_t i = 0; i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        areas[ring.region] += sk_ring_area(sk_ring_points(shape, i), (size_t)ring.count);
    }
    return areas;
}

bool sk_rings_add_box(sk_shape *shape, sk_box box, sk_error *err) {
    sk_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    return sk_shape_add_ring(shape, corners, SK_COUNT(corners), false, err);
}

static bool copy_ring(sk_shape *to, const sk_shape *from, size_t index, sk_error *err) {
    sk_ring ring = from->rings.items[index];
    return sk_shape_add_ring(to, sk_ring_points(from, index), (size_t)ring.count, ring.hole, err);
}

bool sk_rings_append(sk_shape *shape, const sk_shape *more, sk_error *err) {
    for (size_t i = 0; i < more->rings.count; i++)
        if (!copy_ring(shape, more, i, err))
            return false;
    return true;
}

void sk_rings_replace(sk_shape *shape, sk_shape *with) {
    sk_shape_free(shape);
    *shape = *with;
    *with = (sk_shape){0};
}

static int compare_regions(const void *first, const void *second, void *context) {
    (void)context;
    const sk_ring *a = first;
    const sk_ring *b = second;
    return a->region != b->region ? SK_COMPARE(a->region, b->region) : a->hole - b->hole;
}

bool sk_rings_group(sk_shape *shape, sk_error *err) {
    sk_shape grouped = {0};
    bool ok = sk_sort(shape->rings.items, shape->rings.count, sizeof(sk_ring), compare_regions,
                      NULL, err) &&
              sk_rings_append(&grouped, shape, err);
    sk_rings_replace(shape, &grouped);
    return ok;
}

bool sk_rings_drop(sk_shape *shape, const bool *dropped, sk_error *err) {
    sk_shape kept = {0};
    bool ok = true;
    size_t outer = 0;
    for (size_t i = 0; ok && i < shape->rings.count; i++) {
        outer = shape->rings.items[i].hole ? outer : i;
        if (!dropped[i] && !dropped[outer])
            ok = copy_ring(&kept, shape, i, err);
    }
    sk_rings_replace(shape, &kept);
    return ok;
}

int32_t *sk_rings_twins(const sk_shape *shape, sk_error *err) {
    const sk_point *points = shape->points.items;
    size_t size = 16;
    while (size < 2 * shape->points.count)
        size *= 2;
    int32_t *table = NULL; /* a vertex plus one, or 0 for an empty slot */
    int32_t *twins = NULL;
    if (!SK_NEW(table, size, err) || !SK_NEW(twins, shape->points.count, err)) {
        free(table);
        return NULL;
    }
    for (int32_t i = 0; (size_t)i < shape->points.count; i++) {
        size_t slot = sk_hash_number(sk_hash_number(0, points[i].x), points[i].y) & (size - 1);
        while (table[slot] && !sk_same(points[table[slot] - 1], points[i]))
            slot = (slot + 1) & (size - 1);
        int32_t earlier = table[slot] - 1;
        twins[i] = earlier < 0 ? i : twins[earlier];
        if (earlier >= 0)
            twins[earlier] = i;
        table[slot] = i + 1;
    }
    free(table);
    return twins;
}

static int32_t ring_of_vertex(const sk_shape *shape, int32_t vertex) {
    size_t low = 0;
    size_t high = shape->rings.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (shape->rings.items[middle].first <= vertex)
            low = middle;
        else
            high = middle;
    }
    return (int32_t)low;
}

int32_t *sk_rings_obstacles(const sk_shape *shape, sk_error *err) {
    int32_t *twins = sk_rings_twins(shape, err);
    int32_t *groups = NULL;
    if (twins && SK_NEW(groups, shape->rings.count, err)) {
        const sk_ring *rings = shape->rings.items;
        int32_t count = (int32_t)shape->rings.count;
        sk_sets_reset(groups, count);
        /* A cycle of twins runs in order of vertices, so those of one region are consecutive. */
        for (int32_t vertex = 0; (size_t)vertex < shape->points.count; vertex++) {
            if (twins[vertex] <= vertex)
                continue;
            int32_t ring = ring_of_vertex(shape, vertex);
            int32_t other = ring_of_vertex(shape, twins[vertex]);
            if (rings[ring].region == rings[other].region)
                sk_sets_join(groups, ring, other);
        }
        for (int32_t ring = 0; ring < count; ring++)
            groups[ring] = sk_sets_find(groups, ring);
    }
    free(twins);
    return groups;
}

bool sk_rings_count_holes(const sk_shape *shape, int32_t *holes, sk_error *err) {
    int32_t *groups = sk_rings_obstacles(shape, err);
    if (!groups)
        return false;
    *holes = 0;
    for (size_t i = 0; i < shape->rings.count; i++)
        *holes += shape->rings.items[i].hole && (size_t)groups[i] == i;
    free(groups);
    return true;
}

double sk_rings_shortest_wall(const sk_shape *shape) {
    double shortest = INFINITY;
    for (size_t i = 0; i < shape->rings.count; i++) {
        const sk_point *points = sk_ring_points(shape, i);
        int32_t count = shape->rings.items[i].count;
        for (int32_t j = 0; j < count; j++)
            shortest = fmin(shortest, sk_distance(points[j], points[(j + 1) % count]));
    }
    return shortest;
}

bool sk_rings_keep(sk_shape *shape, int32_t region, sk_error *err) {
    bool *dropped;
    if (!SK_NEW(dropped, shape->rings.count, err))
        return false;
    for (size_t i = 0; i < shape->rings.count; i++)
        dropped[i] = shape->rings.items[i].region != region;
    bool ok = sk_rings_drop(shape, dropped, err);
    free(dropped);
    return ok;
}
