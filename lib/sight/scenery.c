#include "sight/scenery.h"

#include "geom/predicates.h"

bool sk_scenery_add_zone(sk_scenery *scenery, sk_zone zone, const sk_point *corners, size_t count,
                         sk_error *err) {
    if (!(zone.visibility >= 0 && zone.loudness >= 0 && isfinite(zone.visibility + zone.loudness)))
        return sk_fail(err, "has visibility %g and loudness %g, but both must be 0 or more",
                       zone.visibility, zone.loudness);
    if (count < 3)
        return sk_fail(err, "has %zu point%s, but a polygon needs 3 or more", count,
                       count == 1 ? "" : "s");
    zone.first = (int32_t)scenery->corners.count;
    zone.count = (int32_t)count;
    zone.box = sk_box_empty();
    bool has_area = false;
    for (size_t i = 0; i < count; i++) {
        has_area |= sk_orient(corners[0], corners[i], corners[(i + 1) % count]) != 0;
        zone.box = sk_box_with(zone.box, corners[i]);
        if (!SK_PUSH(&scenery->corners, err, corners[i]))
            return false;
    }
    return has_area ? SK_PUSH(&scenery->zones, err, zone)
                    : sk_fail(err, "has all its points in one line");
}

void sk_scenery_free(sk_scenery *scenery) {
    SK_VEC_FREE(&scenery->zones);
    SK_VEC_FREE(&scenery->corners);
    SK_VEC_FREE(&scenery->doors);
}

/* By the even-odd rule. */
static bool polygon_holds(const sk_point *corners, int32_t count, sk_point point) {
    bool inside = false;
    for (int32_t i = 0, before = count - 1; i < count; before = i++) {
        sk_point a = corners[before], b = corners[i];
        if (sk_on_segment(a, b, point))
            return true;
        if ((a.y <= point.y) != (b.y <= point.y))
            inside ^= (sk_orient(a, b, point) > 0) == (a.y < b.y);
    }
    return inside;
}

const sk_zone *sk_scenery_zone(const sk_scenery *scenery, sk_point point) {
    for (size_t i = scenery->zones.count; i-- > 0;) {
        const sk_zone *zone = &scenery->zones.items[i];
        if (sk_box_holds(zone->box, point) &&
            polygon_holds(scenery->corners.items + zone->first, zone->count, point))
            return zone;
    }
    return NULL;
}

static bool outline_meets(const sk_point *outline, int32_t size, const sk_point *corners,
                          int count) {
    for (int32_t i = 0, before = size - 1; i < size; before = i++) {
        if (polygon_holds(corners, count, outline[i]))
            return true;
        for (int k = 0; k < count; k++)
            if (sk_on_segment(outline[before], outline[i], corners[k]) ||
                sk_segments_cross(outline[before], outline[i], corners[k],
                                  corners[(k + 1) % count]))
                return true;
    }
    return false;
}

double sk_scenery_darkest(const sk_scenery *scenery, const sk_point *corners, int count) {
    sk_box box = sk_box_empty();
    for (int k = 0; k < count; k++)
        box = sk_box_with(box, corners[k]);
    double least = INFINITY;
    for (size_t i = scenery->zones.count; i-- > 0;) {
        const sk_zone *zone = &scenery->zones.items[i];
        const sk_point *outline = scenery->corners.items + zone->first;
        if (!sk_boxes_meet(zone->box, box))
            continue;
        if (outline_meets(outline, zone->count, corners, count))
            least = SK_MIN(least, zone->visibility);
        else if (polygon_holds(outline, zone->count, corners[0]))
            return SK_MIN(least, zone->visibility);
    }
    return SK_MIN(least, 1);
}

double sk_scenery_brightest(const sk_scenery *scenery) {
    double most = 1;
    for (size_t i = 0; i < scenery->zones.count; i++)
        most = SK_MAX(most, scenery->zones.items[i].visibility);
    return most;
}
