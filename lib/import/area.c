/* Overlays. GEOS slows down more than linearly on thousands of separate polygons, so only those
 * whose boxes meet are united, and each ring is offset by itself. */
#include "import/area.h"

#include "base/sets.h"
#include "base/sort.h"
#include "import/canonical.h"
#include "import/contacts.h"
#include "import/geos.h"
#include "import/rings.h"

static const double mitre_limit = 5;
enum { QUARTER_CIRCLE_SIDES = 4 };

/* GEOS takes the reciprocal of the spacing, and rounds to short decimals only if that is exact. */
static double lattice_spacing(sk_box bounds) {
    double steps = sk_decimal_steps(bounds, 13);
    return 1 / (1 / steps) == steps ? 1 / steps : 1 / (steps * 10);
}

static void list_regions(sk_geos *geos, const sk_shape *shape, sk_geos_list *regions) {
    for (size_t ring = 0, end; ring < shape->rings.count; ring = end) {
        end = sk_region_end(shape, ring);
        sk_geos_push(geos, regions, sk_geos_polygon(geos, shape, ring, end));
    }
}

static int compare_clusters(const void *a, const void *b, void *context) {
    const int32_t *clusters = context;
    return SK_COMPARE(clusters[*(const int32_t *)a], clusters[*(const int32_t *)b]);
}

/* Names, for each member, the first member that a chain of meeting boxes joins it to. */
static void find_clusters(sk_geos *geos, const sk_geos_list *members, double spacing,
                          int32_t *clusters) {
    int32_t count = (int32_t)members->count;
    sk_geos_index index;
    sk_sets_reset(clusters, count);
    sk_geos_index_build(geos, &index, members);
    for (int32_t i = 0; !geos->failed && i < count; i++) {
        sk_box box = {0};
        GEOSGeom_getExtent_r(geos->handle, members->items[i], &box.min.x, &box.min.y, &box.max.x,
                             &box.max.y);
        GEOSGeometry *near =
            GEOSGeom_createRectangle_r(geos->handle, box.min.x - spacing, box.min.y - spacing,
                                       box.max.x + spacing, box.max.y + spacing);
        sk_geos_index_find(&index, near);
        for (size_t j = 0; j < index.found.count; j++)
            sk_sets_join(clusters, i, index.found.items[j]);
        sk_geos_free(geos, near);
    }
    sk_geos_index_free(&index);
    for (int32_t i = 0; i < count; i++)
        clusters[i] = sk_sets_find(clusters, i);
}

static void unite_cluster(sk_geos *geos, sk_geos_list *members, double spacing, sk_shape *result) {
    bool alone = members->count == 1;
    GEOSGeometry *all = sk_geos_collect(geos, members, GEOS_MULTIPOLYGON);
    if (all && !alone) {
        GEOSGeometry *united = GEOSUnaryUnionPrec_r(geos->handle, all, spacing);
        sk_geos_free(geos, all);
        all = united;
    }
    sk_geos_to_shape(geos, all, result);
}

static GEOSGeometry *multipolygon(sk_geos *geos, const sk_shape *shape) {
    sk_geos_list regions = {0};
    list_regions(geos, shape, &regions);
    return sk_geos_collect(geos, &regions, GEOS_MULTIPOLYGON);
}

static GEOSGeometry *unite(sk_geos *geos, const sk_shape *shape, double spacing) {
    if (shape->regions <= 1)
        return multipolygon(geos, shape);
    sk_geos_list regions = {0};
    sk_geos_list cluster = {0};
    sk_shape united = {0};
    int32_t *clusters = NULL;
    int32_t *order = NULL;
    list_regions(geos, shape, &regions);
    size_t count = regions.count;
    bool ready = SK_NEW(clusters, count, geos->err) && SK_NEW(order, count, geos->err);
    if (sk_geos_note(geos, ready) && order) {
        find_clusters(geos, &regions, spacing, clusters);
        sk_sets_reset(order, (int32_t)count);
        sk_geos_note(geos,
                     sk_sort(order, count, sizeof *order, compare_clusters, clusters, geos->err));
        for (size_t i = 0; i < count; i++) {
            sk_geos_push(geos, &cluster, regions.items[order[i]]);
            if (i + 1 == count || clusters[order[i + 1]] != clusters[order[i]])
                unite_cluster(geos, &cluster, spacing, &united);
        }
        regions.count = 0;
    }
    sk_geos_free(geos, sk_geos_collect(geos, &regions, GEOS_MULTIPOLYGON));
    GEOSGeometry *result = multipolygon(geos, &united);
    sk_shape_free(&united);
    free(clusters);
    free(order);
    return result;
}

typedef GEOSGeometry *operation(GEOSContextHandle_t, const GEOSGeometry *, const GEOSGeometry *,
                                double);

static bool overlay(operation *apply, const sk_shape *a, const sk_shape *b, double spacing,
                    sk_shape *result, sk_error *err) {
    if (a->regions == 0)
        return true;
    sk_geos geos;
    sk_geos_open(&geos, err);
    GEOSGeometry *first = unite(&geos, a, spacing);
    GEOSGeometry *second = unite(&geos, b, spacing);
    if (!geos.failed)
        sk_geos_to_shape(&geos, apply(geos.handle, first, second, spacing), result);
    sk_geos_free(&geos, first);
    sk_geos_free(&geos, second);
    return sk_geos_close(&geos);
}

bool sk_area_subtract(const sk_shape *floor, const sk_shape *obstacles, sk_shape *result,
                      sk_error *err) {
    return overlay(GEOSDifferencePrec_r, floor, obstacles, lattice_spacing(sk_shape_bounds(floor)),
                   result, err);
}

bool sk_area_intersect(const sk_shape *a, const sk_shape *b, sk_shape *result, sk_error *err) {
    return overlay(GEOSIntersectionPrec_r, a, b, lattice_spacing(sk_shape_bounds(a)), result, err);
}

bool sk_area_merge(const sk_shape *shape, sk_shape *result, bool *overlapped, sk_error *err) {
    sk_geos geos;
    sk_geos_open(&geos, err);
    GEOSGeometry *all =
        shape->regions > 1 && !sk_contacts_prove_valid(shape) ? multipolygon(&geos, shape) : NULL;
    *overlapped = all && GEOSisValid_r(geos.handle, all) != 1;
    sk_geos_free(&geos, all);
    sk_shape noded = {0};
    bool exact = false;
    bool ok = sk_geos_close(&geos) && (*overlapped || sk_contacts_node(shape, &noded, &exact, err));
    if (ok && exact)
        ok = sk_rings_append(result, &noded, err);
    else if (ok)
        ok = sk_area_subtract(shape, &(sk_shape){0}, result, err);
    sk_shape_free(&noded);
    return ok;
}

static void add_buffer(sk_geos *geos, GEOSGeometry *geometry, double distance, int cap,
                       sk_join join, sk_shape *result) {
    if (!geos->failed)
        sk_geos_to_shape(
            geos,
            GEOSBufferWithStyle_r(geos->handle, geometry, distance, QUARTER_CIRCLE_SIDES, cap,
                                  join == SK_JOIN_ROUND ? GEOSBUF_JOIN_ROUND : GEOSBUF_JOIN_MITRE,
                                  mitre_limit),
            result);
    sk_geos_free(geos, geometry);
}

static bool inset_region(const sk_shape *shape, size_t outer, size_t end, double radius,
                         sk_join join, double spacing, sk_shape *result, sk_error *err) {
    sk_box bounds = sk_ring_bounds(shape, outer);
    if (SK_MIN(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) <= 2 * radius)
        return true;
    sk_shape floor = {0};
    sk_shape obstacles = {0};
    sk_geos geos;
    sk_geos_open(&geos, err);
    for (size_t ring = outer; ring < end && (ring == outer || floor.regions); ring++)
        add_buffer(&geos, sk_geos_polygon(&geos, shape, ring, ring + 1),
                   ring == outer ? -radius : radius, GEOSBUF_CAP_FLAT, join,
                   ring == outer ? &floor : &obstacles);
    bool ok = sk_geos_close(&geos) &&
              overlay(GEOSDifferencePrec_r, &floor, &obstacles, spacing, result, err);
    sk_shape_free(&floor);
    sk_shape_free(&obstacles);
    return ok;
}

bool sk_area_inset(const sk_shape *shape, double radius, sk_join join, sk_shape *result,
                   sk_error *err) {
    double spacing = lattice_spacing(sk_shape_bounds(shape));
    if (radius < 4 * spacing)
        spacing = 0; /* rounding would undo the inset */
    for (size_t ring = 0, end; ring < shape->rings.count; ring = end) {
        end = sk_region_end(shape, ring);
        if (!inset_region(shape, ring, end, radius, join, spacing, result, err))
            return false;
    }
    return true;
}

/* The disc's centres are grown back a hair too far, so as to leave no slivers along the walls. */
bool sk_area_outside(const sk_shape *shape, double width, sk_shape *result, double *rooms,
                     sk_error *err) {
    sk_box bounds = sk_shape_bounds(shape);
    sk_point margin = {width, width};
    sk_box beyond = {sk_step(bounds.min, margin, -2), sk_step(bounds.max, margin, 2)};
    sk_shape page = {0}, walls = {0}, world = {0}, open = {0}, centres = {0};
    bool ok = sk_rings_add_box(&page, bounds, err) && sk_area_subtract(&page, shape, &walls, err) &&
              sk_rings_add_box(&world, beyond, err) &&
              sk_area_subtract(&world, &walls, &open, err) &&
              sk_area_inset(&open, width / 2, SK_JOIN_MITRE, &centres, err);
    *rooms = sk_shape_area(&centres);
    ok = ok && sk_rings_keep(&centres, sk_region_at(&centres, sk_sub(bounds.min, margin)), err) &&
         sk_area_inset(&centres, -0.500001 * width, SK_JOIN_ROUND, result, err);
    *rooms -= sk_shape_area(&centres);
    sk_shape *shapes[] = {&page, &walls, &world, &open, &centres};
    for (size_t i = 0; i < SK_COUNT(shapes); i++)
        sk_shape_free(shapes[i]);
    return ok;
}

bool sk_area_within_border(const sk_shape *shape, sk_shape *result, sk_error *err) {
    if (shape->regions == 0 || shape->rings.items[0].count > 6 || sk_region_end(shape, 0) == 1)
        return true;
    sk_box page = sk_shape_bounds(shape), border = sk_ring_bounds(shape, 0);
    sk_point size = sk_sub(page.max, page.min);
    if (sk_ring_size(shape, 0) < 0.7 * size.x * size.y)
        return true;
    sk_shape wide = {0}, inner = {0}, margin = {0};
    bool ok =
        sk_rings_add_box(&wide, (sk_box){sk_sub(page.min, size), sk_add(page.max, size)}, err) &&
        sk_rings_add_box(&inner, border, err) && sk_area_subtract(&wide, &inner, &margin, err) &&
        sk_area_subtract(shape, &margin, result, err);
    sk_shape_free(&wide);
    sk_shape_free(&inner);
    sk_shape_free(&margin);
    return ok;
}

bool sk_area_stroke(const sk_point *points, size_t count, bool closed, double width, sk_cap cap,
                    sk_shape *result, sk_error *err) {
    static const int caps[] = {GEOSBUF_CAP_FLAT, GEOSBUF_CAP_SQUARE, GEOSBUF_CAP_ROUND};
    sk_geos geos;
    sk_geos_open(&geos, err);
    add_buffer(&geos, sk_geos_line(&geos, points, count, closed && count > 2), width / 2, caps[cap],
               SK_JOIN_MITRE, result);
    return sk_geos_close(&geos);
}

bool sk_area_inner_point(const sk_shape *shape, size_t outer, sk_point *point, sk_error *err) {
    sk_geos geos;
    sk_geos_open(&geos, err);
    GEOSGeometry *region = sk_geos_polygon(&geos, shape, outer, sk_region_end(shape, outer));
    GEOSGeometry *inner = region ? GEOSPointOnSurface_r(geos.handle, region) : NULL;
    if (inner) {
        GEOSGeomGetX_r(geos.handle, inner, &point->x);
        GEOSGeomGetY_r(geos.handle, inner, &point->y);
    }
    sk_geos_free(&geos, inner);
    sk_geos_free(&geos, region);
    return sk_geos_close(&geos);
}
