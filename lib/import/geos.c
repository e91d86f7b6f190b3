#include "import/geos.h"

#include "base/random.h"
#include "import/rings.h"

static void record_failure(const char *message, void *context) {
    sk_geos *geos = context;
    if (!geos->failed)
        sk_fail(geos->err, "the level's shapes could not be combined (GEOS: %s)", message);
    geos->failed = true;
}

void sk_geos_open(sk_geos *geos, sk_error *err) {
    *geos = (sk_geos){.handle = GEOS_init_r(), .err = err};
    GEOSContext_setErrorMessageHandler_r(geos->handle, record_failure, geos);
}

bool sk_geos_close(sk_geos *geos) {
    GEOS_finish_r(geos->handle);
    SK_VEC_FREE(&geos->scratch);
    return !geos->failed;
}

void sk_geos_free(sk_geos *geos, GEOSGeometry *geometry) {
    if (geometry)
        GEOSGeom_destroy_r(geos->handle, geometry);
}

static GEOSCoordSequence *make_sequence(sk_geos *geos, const sk_point *points, size_t count,
                                        bool closed) {
    if (geos->failed)
        return NULL;
    unsigned size = (unsigned)count + closed;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos->handle, size, 2);
    for (unsigned i = 0; sequence && i < size; i++) {
        sk_point point = points[i < count ? i : 0];
        GEOSCoordSeq_setXY_r(geos->handle, sequence, i, point.x, point.y);
    }
    return sequence;
}

GEOSGeometry *sk_geos_line(sk_geos *geos, const sk_point *points, size_t count, bool closed) {
    GEOSCoordSequence *sequence = make_sequence(geos, points, count, closed);
    if (!sequence)
        return NULL;
    return closed ? GEOSGeom_createLinearRing_r(geos->handle, sequence)
                  : GEOSGeom_createLineString_r(geos->handle, sequence);
}

static void free_list(sk_geos *geos, sk_geos_list *list) {
    for (size_t i = 0; i < list->count; i++)
        sk_geos_free(geos, list->items[i]);
    SK_VEC_FREE(list);
}

/* GEOS rounds through a k-d tree that it never balances, so rings that come in order of position,
 * as a grid's do, would cost it quadratic time. */
static void shuffle(GEOSGeometry **items, size_t count) {
    sk_random random = sk_random_make(0, count, "ring order");
    for (; count > 1; count--) {
        int32_t chosen = sk_random_below(&random, (int32_t)count);
        GEOSGeometry *swapped = items[chosen];
        items[chosen] = items[count - 1];
        items[count - 1] = swapped;
    }
}

GEOSGeometry *sk_geos_polygon(sk_geos *geos, const sk_shape *shape, size_t first, size_t end) {
    sk_geos_list rings = {0};
    for (size_t i = first; i < end; i++) {
        size_t count = (size_t)shape->rings.items[i].count;
        sk_geos_push(geos, &rings, sk_geos_line(geos, sk_ring_points(shape, i), count, true));
    }
    GEOSGeometry *polygon = NULL;
    if (!geos->failed && rings.count) {
        shuffle(rings.items + 1, rings.count - 1);
        polygon = GEOSGeom_createPolygon_r(geos->handle, rings.items[0], rings.items + 1,
                                           (unsigned)rings.count - 1);
        rings.count = 0;
    }
    free_list(geos, &rings);
    return polygon;
}

void sk_geos_push(sk_geos *geos, sk_geos_list *list, GEOSGeometry *geometry) {
    if (geos->failed || !sk_geos_note(geos, SK_PUSH(list, geos->err, geometry)))
        sk_geos_free(geos, geometry);
}

GEOSGeometry *sk_geos_collect(sk_geos *geos, sk_geos_list *list, int type) {
    GEOSGeometry *all = NULL;
    if (!geos->failed) {
        shuffle(list->items, list->count);
        all = GEOSGeom_createCollection_r(geos->handle, type, list->items, (unsigned)list->count);
        list->count = 0;
    }
    free_list(geos, list);
    return all;
}

static void add_ring(sk_geos *geos, const GEOSGeometry *ring, bool hole, sk_shape *shape) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos->handle, ring);
    unsigned count = 0;
    if (geos->failed || !GEOSCoordSeq_getSize_r(geos->handle, sequence, &count) ||
        !sk_geos_note(geos, SK_RESERVE(&geos->scratch, count, geos->err)))
        return;
    sk_point *points = geos->scratch.items;
    for (unsigned i = 0; i < count; i++)
        GEOSCoordSeq_getXY_r(geos->handle, sequence, i, &points[i].x, &points[i].y);
    sk_geos_note(geos, sk_shape_add_ring(shape, points, count, hole, geos->err));
}

static void add_polygons(sk_geos *geos, const GEOSGeometry *geometry, sk_shape *shape) {
    GEOSContextHandle_t handle = geos->handle;
    int type = GEOSGeomTypeId_r(handle, geometry);
    if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(handle, geometry); i++)
            add_polygons(geos, GEOSGetGeometryN_r(handle, geometry, i), shape);
    } else if (type == GEOS_POLYGON && !GEOSisEmpty_r(handle, geometry)) {
        add_ring(geos, GEOSGetExteriorRing_r(handle, geometry), false, shape);
        for (int i = 0; i < GEOSGetNumInteriorRings_r(handle, geometry); i++)
            add_ring(geos, GEOSGetInteriorRingN_r(handle, geometry, i), true, shape);
    }
}

void sk_geos_to_shape(sk_geos *geos, GEOSGeometry *geometry, sk_shape *shape) {
    if (!geos->failed)
        add_polygons(geos, geometry, shape);
    sk_geos_free(geos, geometry);
}

bool sk_geos_index_build(sk_geos *geos, sk_geos_index *index, const sk_geos_list *list) {
    *index = (sk_geos_index){.members = list->items, .geos = geos};
    if (!geos->failed)
        index->tree = GEOSSTRtree_create_r(geos->handle, 10);
    for (size_t i = 0; !geos->failed && i < list->count; i++)
        GEOSSTRtree_insert_r(geos->handle, index->tree, list->items[i], &list->items[i]);
    return !geos->failed;
}

static void record_member(void *member, void *context) {
    sk_geos_index *index = context;
    int32_t place = (int32_t)((GEOSGeometry **)member - index->members);
    sk_geos_note(index->geos, SK_PUSH(&index->found, index->geos->err, place));
}

bool sk_geos_index_find(sk_geos_index *index, const GEOSGeometry *near) {
    index->found.count = 0;
    if (!index->geos->failed)
        GEOSSTRtree_query_r(index->geos->handle, index->tree, near, record_member, index);
    return !index->geos->failed;
}

void sk_geos_index_free(sk_geos_index *index) {
    if (index->tree)
        GEOSSTRtree_destroy_r(index->geos->handle, index->tree);
    SK_VEC_FREE(&index->found);
}
