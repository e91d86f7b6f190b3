/* Areas combined, shrunk and repaired. Each function appends to `result`, which is not one of its
 * inputs, and which the caller frees even after a failure. Computed shapes are rounded to 13
 * significant digits (see canonical.h), so that walls that were meant to meet do. */
#ifndef SK_IMPORT_AREA_H
#define SK_IMPORT_AREA_H

#include "geom/shape.h"

/* The union of `floor` less the union of `obstacles`. Each region of either must be a valid
 * polygon by itself, but regions may overlap. */
bool sk_area_subtract(const sk_shape *floor, const sk_shape *obstacles, sk_shape *result,
                      sk_error *err);

/* What two shapes share, under the same terms. */
bool sk_area_intersect(const sk_shape *a, const sk_shape *b, sk_shape *result, sk_error *err);

/* The union of a shape's regions, under the same terms. If they neither overlap nor nearly touch,
 * their coordinates stay exactly as they are. `overlapped` tells whether any did overlap. */
bool sk_area_merge(const sk_shape *shape, sk_shape *result, bool *overlapped, sk_error *err);

typedef enum { SK_JOIN_MITRE, SK_JOIN_ROUND } sk_join;

/* Moves every wall `radius` into the free space. A mitre is cut off at five radii. */
bool sk_area_inset(const sk_shape *shape, double radius, sk_join join, sk_shape *result,
                   sk_error *err);

/* All that a disc of this width reaches when it comes from beyond the shape's bounds, through free
 * space. `rooms` gets the area where its centre fits but cannot come. */
bool sk_area_outside(const sk_shape *shape, double width, sk_shape *result, double *rooms,
                     sk_error *err);

/* What is within the border of a page, if the largest region lies inside a plain frame, perhaps
 * with a title block in a corner, and round other things. `result` stays empty if it does not.
 * The shape is in canonical order. */
bool sk_area_within_border(const sk_shape *shape, sk_shape *result, sk_error *err);

/* A point well inside the region whose outer ring is `outer`. */
bool sk_area_inner_point(const sk_shape *shape, size_t outer, sk_point *point, sk_error *err);

typedef enum { SK_CAP_FLAT, SK_CAP_SQUARE, SK_CAP_ROUND } sk_cap;

/* The band of this width along a line of two or more points. */
bool sk_area_stroke(const sk_point *points, size_t count, bool closed, double width, sk_cap cap,
                    sk_shape *result, sk_error *err);

typedef struct {
    char reason[64]; /* empty if nothing was wrong */
    sk_point at;
} sk_flaw;

/* Makes valid polygons of one region whose rings may cross themselves and each other: what its
 * outer ring encloses, less what any hole does. */
bool sk_area_repair(const sk_shape *polygon, sk_shape *result, sk_flaw *flaw, sk_error *err);

/* What a set of outlines fills, by the even-odd rule or else the non-zero one. Outline i has
 * counts[i] points, and they follow one another in `points`. */
bool sk_area_fill(const sk_point *points, const int32_t *counts, size_t outlines, bool even_odd,
                  sk_shape *result, sk_error *err);

#endif
