/* Valid polygons from rings as people draw them. */
#include "import/area.h"

#include "import/contacts.h"
#include "import/geos.h"
#include "import/rings.h"

#include <ctype.h>
#include <stdio.h>

/* Takes `polygon`. */
static void find_flaw(sk_geos *geos, GEOSGeometry *polygon, sk_flaw *flaw) {
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    if (polygon && GEOSisValidDetail_r(geos->handle, polygon, 0, &reason, &place) == 0) {
        snprintf(flaw->reason, sizeof flaw->reason, "%s", reason);
        for (char *letter = flaw->reason; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        GEOSGeomGetX_r(geos->handle, place, &flaw->at.x);
        GEOSGeomGetY_r(geos->handle, place, &flaw->at.y);
    }
    GEOSFree_r(geos->handle, reason);
    sk_geos_free(geos, place);
    sk_geos_free(geos, polygon);
}

/* Ring by ring, by the non-zero rule. GEOS's own repair turns a hole that lies outside into floor,
 * and fails on some rings that run along themselves. */
static bool rebuild(const sk_shape *polygon, sk_shape *result, sk_error *err) {
    sk_shape floor = {0};
    sk_shape obstacles = {0};
    bool ok = true;
    for (size_t ring = 0; ok && ring < polygon->rings.count; ring++)
        ok = sk_area_fill(sk_ring_points(polygon, ring), &polygon->rings.items[ring].count, 1,
                          false, ring == 0 ? &floor : &obstacles, err);
    ok = ok && sk_area_subtract(&floor, &obstacles, result, err);
    sk_shape_free(&floor);
    sk_shape_free(&obstacles);
    return ok;
}

bool sk_area_repair(const sk_shape *polygon, sk_shape *result, sk_flaw *flaw, sk_error *err) {
    *flaw = (sk_flaw){0};
    if (sk_contacts_prove_valid(polygon))
        return sk_rings_append(result, polygon, err);
    sk_geos geos;
    sk_geos_open(&geos, err);
    find_flaw(&geos, sk_geos_polygon(&geos, polygon, 0, polygon->rings.count), flaw);
    return sk_geos_close(&geos) && (flaw->reason[0] ? rebuild(polygon, result, err)
                                                    : sk_rings_append(result, polygon, err));
}

typedef struct {
    const sk_point **starts; /* by outline */
    int32_t *counts;
    sk_geos_index index;
} outline_set;

static int winding_in(sk_geos *geos, outline_set *outlines, const GEOSGeometry *face) {
    GEOSGeometry *inner = GEOSPointOnSurface_r(geos->handle, face);
    sk_point point = {0};
    int winding = 0;
    if (sk_geos_index_find(&outlines->index, inner) &&
        GEOSGeomGetX_r(geos->handle, inner, &point.x) &&
        GEOSGeomGetY_r(geos->handle, inner, &point.y)) {
        for (size_t i = 0; i < outlines->index.found.count; i++) {
            int32_t found = outlines->index.found.items[i];
            winding +=
                sk_ring_winding(outlines->starts[found], (size_t)outlines->counts[found], point);
        }
    }
    sk_geos_free(geos, inner);
    return winding;
}

/* The faces into which the lines cut the plane. */
static GEOSGeometry *cut_faces(sk_geos *geos, const sk_geos_list *lines) {
    sk_geos_list copies = {0};
    for (size_t i = 0; i < lines->count; i++)
        sk_geos_push(geos, &copies, GEOSGeom_clone_r(geos->handle, lines->items[i]));
    GEOSGeometry *all = sk_geos_collect(geos, &copies, GEOS_GEOMETRYCOLLECTION);
    GEOSGeometry *noded = all ? GEOSUnaryUnion_r(geos->handle, all) : NULL;
    const GEOSGeometry *inputs[] = {noded};
    GEOSGeometry *faces = noded ? GEOSPolygonize_r(geos->handle, inputs, 1) : NULL;
    sk_geos_free(geos, all);
    sk_geos_free(geos, noded);
    return faces;
}

static void add_filled_faces(sk_geos *geos, const sk_geos_list *lines, outline_set *outlines,
                             bool even_odd, sk_shape *result) {
    GEOSGeometry *faces = cut_faces(geos, lines);
    sk_geos_index_build(geos, &outlines->index, lines);
    for (int i = 0; !geos->failed && i < GEOSGetNumGeometries_r(geos->handle, faces); i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos->handle, faces, i);
        int winding = winding_in(geos, outlines, face);
        if (even_odd ? winding % 2 : winding)
            sk_geos_to_shape(geos, GEOSGeom_clone_r(geos->handle, face), result);
    }
    sk_geos_index_free(&outlines->index);
    sk_geos_free(geos, faces);
}

bool sk_area_fill(const sk_point *points, const int32_t *counts, size_t outlines, bool even_odd,
                  sk_shape *result, sk_error *err) {
    outline_set set = {0};
    if (!SK_NEW(set.starts, outlines, err) || !SK_NEW(set.counts, outlines, err)) {
        free(set.starts);
        return false;
    }
    sk_geos geos;
    sk_geos_open(&geos, err);
    sk_geos_list lines = {0};
    for (size_t i = 0; i < outlines; points += counts[i++]) {
        if (counts[i] < 3)
            continue;
        set.starts[lines.count] = points;
        set.counts[lines.count] = counts[i];
        sk_geos_push(&geos, &lines, sk_geos_line(&geos, points, (size_t)counts[i], true));
    }
    if (lines.count == 1 && GEOSisSimple_r(geos.handle, lines.items[0]) == 1 &&
        sk_ring_area(set.starts[0], (size_t)*set.counts) != 0)
        sk_geos_note(&geos,
                     sk_shape_add_ring(result, set.starts[0], (size_t)*set.counts, false, err));
    else if (lines.count)
        add_filled_faces(&geos, &lines, &set, even_odd, result);
    sk_geos_free(&geos, sk_geos_collect(&geos, &lines, GEOS_GEOMETRYCOLLECTION));
    free(set.starts);
    free(set.counts);
    return sk_geos_close(&geos);
}
