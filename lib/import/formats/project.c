/* Longitude and latitude to metres east and north, at the WGS 84 ellipsoid's scale in the level's
 * middle. The map is linear, because the files' lines are straight in degrees: any bend would open
 * hairline gaps where one wall ends on another. A kilometre north of the middle, at latitude 45,
 * lengths east are off by a part in 6,000. */
#include "import/formats/formats.h"

#include "import/notes.h"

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

bool sk_project(sk_parse *parse, sk_drawing *drawing, sk_coordinates known) {
    sk_coordinates kind = parse->options->coordinates ? parse->options->coordinates : known;
    if (kind == SK_COORDINATES_PLANE || drawing->points.count == 0)
        return true;
    sk_box bounds = sk_drawing_bounds(drawing);
    sk_box globe = {{-360, -90}, {360, 90}};
    bool possible = sk_box_holds(globe, bounds.min) && sk_box_holds(globe, bounds.max);
    if (kind == SK_COORDINATES_AUTO && !(possible && sk_box_size(bounds) < widest_likely_degrees)) {
        if (possible)
            sk_report(&parse->file->notes, "the coordinates span too much to be degrees, and are "
                                           "used as they are (--coordinates lonlat projects them)");
        return true;
    }
    if (!possible || sk_box_size(bounds) > widest_degrees)
        return sk_fail(parse->err,
                       "the coordinates span %g,%g to %g,%g, which is no level in "
                       "longitude and latitude: use --coordinates plane",
                       bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
    /* A short middle can be quoted exactly, so that results can be taken back to the globe. */
    sk_point middle = sk_midpoint(bounds.min, bounds.max);
    middle = (sk_point){round(middle.x * 1e5) / 1e5, round(middle.y * 1e5) / 1e5};
    sk_point scale = metres_a_degree(middle.y);
    for (size_t i = 0; i < drawing->points.count; i++) {
        sk_point offset = sk_sub(drawing->points.items[i], middle);
        drawing->points.items[i] = (sk_point){offset.x * scale.x, offset.y * scale.y};
    }
    sk_report(&parse->file->notes,
              "projected to metres east and north of longitude %.5f, latitude "
              "%.5f (--coordinates plane does not)",
              middle.x, middle.y);
    return true;
}
