/* Private: outlines made of lines and curves, cut into straight sides as they are added. A curve
 * gets a side for each 32nd of a turn. A failure to add sticks. */
#ifndef SK_IMPORT_FORMATS_OUTLINE_H
#define SK_IMPORT_FORMATS_OUTLINE_H

#include "import/drawing.h"

/* Takes p to origin + p.x * x_axis + p.y * y_axis. */
typedef struct {
    sk_point x_axis, y_axis, origin;
} sk_affine;

static inline sk_affine sk_affine_scale(double x, double y) {
    return (sk_affine){{x, 0}, {0, y}, {0, 0}};
}

static inline sk_affine sk_affine_shift(sk_point by) {
    return (sk_affine){{1, 0}, {0, 1}, by};
}

static inline sk_affine sk_affine_turn(double degrees) {
    sk_point along = sk_direction(fmod(degrees, 360));
    return (sk_affine){along, sk_perpendicular(along), {0, 0}};
}

sk_point sk_affine_apply(sk_affine map, sk_point point);

/* `inner` acts on a point first. */
sk_affine sk_affine_join(sk_affine outer, sk_affine inner);

typedef struct {
    size_t first, count;
    bool closed;
} sk_subpath;

/* Zero it and set `err`; clear it to use it again. */
typedef struct {
    SK_VEC(sk_point) points;
    SK_VEC(sk_subpath) subpaths;
    bool failed;
    sk_error *err;
} sk_pen_path;

void sk_outline_clear(sk_pen_path *outline);
void sk_outline_free(sk_pen_path *outline);

void sk_outline_move(sk_pen_path *outline, sk_point to);
void sk_outline_line(sk_pen_path *outline, sk_point to);
void sk_outline_close(sk_pen_path *outline);
void sk_outline_cubic(sk_pen_path *outline, const sk_point controls[4]);

/* Part of the unit circle, put through `ellipse`. Its two ends are left to the caller. */
void sk_outline_arc(sk_pen_path *outline, sk_affine ellipse, double from_degrees,
                    double by_degrees);

/* A closed box, with corners rounded by these radii: at half its size, an ellipse. */
void sk_outline_box(sk_pen_path *outline, sk_point corner, sk_point size, sk_point radii);

/* Reads a number, after any space and one comma. */
bool sk_outline_number(const char **text, double *number);

/* A subpath from "x,y x,y ...". False if the text is anything else. */
bool sk_outline_points(sk_pen_path *outline, const char *text);

/* Adds it to a drawing: as one piece, or for a line as one for each subpath. */
bool sk_outline_draw(const sk_pen_path *outline, sk_affine map, sk_piece piece,
                     sk_drawing *drawing);

#endif
