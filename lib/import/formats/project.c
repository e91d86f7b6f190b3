/* Longitude and latitude to metres east and north, on the plane that touches the WGS 84 ellipsoid
 * at the level's middle. Over a kilometre, lengths are true to a part in a hundred million. */
#include "import/formats/formats.h"

#include "import/notes.h"

static const double equator_radius = 6378137;
static const double eccentricity_squared = 6.69437999014e-3;

/* A level in degrees that is wider than this would be over 50 km across. */
static const double widest_likely_degrees = 0.5;

/* Distance from the Earth's axis, and height above the equator. */
static sk_point on_meridian(double latitude) {
    sk_point up = sk_direction(latitude);
    double normal = equator_radius / sqrt(1 - eccentricity_squared * up.y * up.y);
    return (sk_point){normal * up.x, normal * (1 - eccentricity_squared) * up.y};
}

static sk_point to_metres(sk_point degrees, sk_point middle) {
    sk_point place = on_meridian(degrees.y);
    sk_point round_axis = sk_direction(degrees.x - middle.x);
    sk_point offset = sk_sub((sk_point){place.x * round_axis.x, place.y}, on_meridian(middle.y));
    return (sk_point){place.x * round_axis.y,
                      sk_dot(offset, sk_perpendicular(sk_direction(middle.y)))};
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
    if (!possible || sk_box_size(bounds) > 45)
        return sk_fail(parse->err,
                       "the coordinates span %g,%g to %g,%g, which is no level in "
                       "longitude and latitude: use --coordinates plane",
                       bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
    /* A short middle can be quoted exactly, so that results can be taken back to the globe. */
    sk_point middle = sk_midpoint(bounds.min, bounds.max);
    middle = (sk_point){round(middle.x * 1e5) / 1e5, round(middle.y * 1e5) / 1e5};
    for (size_t i = 0; i < drawing->points.count; i++)
        drawing->points.items[i] = to_metres(drawing->points.items[i], middle);
    sk_report(&parse->file->notes,
              "projected to metres east and north of longitude %.5f, latitude "
              "%.5f (--coordinates plane does not)",
              middle.x, middle.y);
    return true;
}
