/* Longitude and latitude to metres east and north, at the WGS 84 ellipsoid's scale in the level's
 * middle. The map is linear, because the files' lines are straight in degrees: any bend would open
 * hairline gaps where one wall ends on another. A kilometre north of the middle, at latitude 45,
 * lengths east are off by a part in 6,000. */
#include "import/formats/formats.h"

#include "import/notes.h"

#include <string.h>

static const double equator_radius = 6378137;
static const double eccentricity_squared = 6.69437999014e-3;

/* A level in degrees that is wider than this would be over 50 km across. */
static const double widest_likely_degrees = 0.5;

static const double widest_degrees = 5;

static sk_point metres_a_degree(double latitude) {
    sk_point up = sk_direction(latitude);
    double squeeze = 1 - eccentricity_squared * up.y * up.y;
    double arc = equator_radius / sqrt(squeeze) * SK_PI / 180;
    return (sk_point){arc * up.x, arc * (1 - eccentricity_squared) / squeeze};
}

static bool is_on_globe(sk_box box) {
    sk_box globe = {{-360, -90}, {360, 90}};
    return sk_box_holds(globe, box.min) && sk_box_holds(globe, box.max);
}

static sk_point swap(sk_point point) {
    return (sk_point){point.y, point.x};
}

/* The corners within a degree of square, if a degree along each axis is as long as `scale`. */
static size_t count_right_angles(const sk_drawing *drawing, sk_point scale) {
    const sk_point *points = drawing->points.items;
    size_t count = 0;
    for (size_t i = 0; i < drawing->outlines.count; points += drawing->outlines.items[i++]) {
        for (int32_t j = 2; j < drawing->outlines.items[i]; j++) {
            sk_point a = sk_sub(points[j - 1], points[j - 2]), b = sk_sub(points[j], points[j - 1]);
            a = (sk_point){a.x * scale.x, a.y * scale.y};
            b = (sk_point){b.x * scale.x, b.y * scale.y};
            count += 57 * fabs(sk_dot(a, b)) < fabs(sk_cross(a, b));
        }
    }
    return count;
}

/* Where either order is on the globe, the wrong one skews a building that stands at an angle. */
static void check_order(sk_parse *parse, const sk_drawing *drawing, sk_point middle) {
    if (fabs(middle.x) > 90)
        return;
    size_t square = count_right_angles(drawing, swap(metres_a_degree(middle.x)));
    if (square < 3 || square <= 2 * count_right_angles(drawing, metres_a_degree(middle.y)))
        return;
    sk_report(&parse->file->warnings, "its corners are square only if latitude comes first:");
    sk_offer(&parse->file->warnings, parse->options->command, "--coordinates", "latlon");
}

/* What a file that does not say looks like. Where degrees are not the format's rule, a small level
 * must also lie far from 0,0. */
static sk_coordinates judge(sk_parse *parse, sk_box bounds, bool usual) {
    double size = sk_box_size(bounds);
    bool straight = is_on_globe(bounds);
    if (!straight && !is_on_globe((sk_box){swap(bounds.min), swap(bounds.max)}))
        return SK_COORDINATES_PLANE;
    double distance = sk_length(bounds.min);
    if (size < widest_likely_degrees &&
        ((usual && straight) || (distance > 100 * size && size < 0.1)))
        return straight ? SK_COORDINATES_LONLAT : SK_COORDINATES_LATLON;
    if (size < widest_likely_degrees && distance > 20 * size) {
        sk_report(&parse->file->warnings,
                  "the coordinates are used as they are. If they are degrees:");
        sk_offer(&parse->file->warnings, parse->options->command, "--coordinates",
                 straight ? "lonlat" : "latlon");
    } else if (usual && straight) {
        sk_report(&parse->file->notes, "the coordinates span too much to be degrees, and are "
                                       "used as they are (--coordinates lonlat projects them)");
    }
    return SK_COORDINATES_PLANE;
}

/* A system that is not named here is told by its look: there are hundreds in degrees, and no level
 * in metres or feet looks like one of them. */
static sk_coordinates find_kind(sk_parse *parse, sk_box bounds, const char *system, bool usual) {
    static const char *const in_degrees[] = {"CRS84", "CRS83", ":4326", ":4269", ":4258", ":4283"};
    if (parse->options->coordinates)
        return parse->options->coordinates;
    if (!system || !*system)
        return judge(parse, bounds, usual);
    for (size_t i = 0; i < SK_COUNT(in_degrees); i++)
        if (strstr(system, in_degrees[i]))
            return is_on_globe(bounds) ? SK_COORDINATES_LONLAT : SK_COORDINATES_LATLON;
    if (strstr(system, ":3857") || strstr(system, ":900913"))
        sk_report(&parse->file->warnings,
                  "Web Mercator stretches lengths: give the cosine of the "
                  "latitude as --scale, or export in longitude and latitude");
    if (strstr(system, "LOCAL_CS") || sk_box_size(bounds) >= widest_likely_degrees)
        return SK_COORDINATES_PLANE;
    return judge(parse, bounds, true);
}

bool sk_project(sk_parse *parse, sk_drawing *drawing, const char *system, bool usual) {
    sk_box given = sk_drawing_bounds(drawing);
    sk_coordinates kind =
        drawing->points.count ? find_kind(parse, given, system, usual) : SK_COORDINATES_PLANE;
    if (kind == SK_COORDINATES_PLANE)
        return true;
    for (size_t i = 0; kind == SK_COORDINATES_LATLON && i < drawing->points.count; i++)
        drawing->points.items[i] = swap(drawing->points.items[i]);
    sk_box bounds = sk_drawing_bounds(drawing);
    if (!is_on_globe(bounds) || sk_box_size(bounds) > widest_degrees)
        return sk_fail(parse->err,
                       "the coordinates span %g,%g to %g,%g, which is no level in "
                       "longitude and latitude: use --coordinates plane",
                       given.min.x, given.min.y, given.max.x, given.max.y);
    /* A short middle can be quoted exactly. */
    sk_point middle = sk_midpoint(bounds.min, bounds.max);
    middle = (sk_point){round(middle.x * 1e5) / 1e5, round(middle.y * 1e5) / 1e5};
    if (!parse->options->coordinates && kind == SK_COORDINATES_LONLAT)
        check_order(parse, drawing, middle);
    sk_point scale = metres_a_degree(middle.y);
    drawing->projection = (sk_projection){{middle.x, middle.y}, {scale.x, scale.y}};
    for (size_t i = 0; i < drawing->points.count; i++) {
        sk_point *point = &drawing->points.items[i];
        *point = (sk_point){sk_from_degrees(&drawing->projection, 0, point->x),
                            sk_from_degrees(&drawing->projection, 1, point->y)};
    }
    sk_report(&parse->file->notes,
              "%sprojected to metres east and north of longitude %.5f, latitude %.5f "
              "(--coordinates chooses)",
              kind == SK_COORDINATES_LATLON ? "took latitude as coming first, and " : "", middle.x,
              middle.y);
    return true;
}
