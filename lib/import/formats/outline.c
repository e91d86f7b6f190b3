#include "import/formats/outline.h"

#include "base/number.h"
#include "import/formats/formats.h"
#include "import/limits.h"

static const double degrees_a_side = 360.0 / 32;

sk_point sk_affine_apply(sk_affine map, sk_point point) {
    return sk_add(sk_step(sk_scale(map.x_axis, point.x), map.y_axis, point.y), map.origin);
}

sk_affine sk_affine_join(sk_affine outer, sk_affine inner) {
    sk_affine linear = {outer.x_axis, outer.y_axis, {0, 0}};
    return (sk_affine){sk_affine_apply(linear, inner.x_axis), sk_affine_apply(linear, inner.y_axis),
                       sk_affine_apply(outer, inner.origin)};
}

void sk_outline_clear(sk_pen_path *outline) {
    outline->points.count = outline->subpaths.count = 0;
}

void sk_outline_free(sk_pen_path *outline) {
    SK_VEC_FREE(&outline->points);
    SK_VEC_FREE(&outline->subpaths);
}

void sk_outline_move(sk_pen_path *outline, sk_point to) {
    sk_subpath subpath = {.first = outline->points.count};
    outline->failed = outline->failed || !SK_PUSH(&outline->subpaths, outline->err, subpath);
    sk_outline_line(outline, to);
}

void sk_outline_line(sk_pen_path *outline, sk_point to) {
    if (!outline->failed && outline->points.count >= SK_LIMIT_VERTICES)
        outline->failed =
            !sk_fail(outline->err, "a path is over the limit of %d vertices", SK_LIMIT_VERTICES);
    outline->failed = outline->failed || !SK_PUSH(&outline->points, outline->err, to);
    if (!outline->failed)
        outline->subpaths.items[outline->subpaths.count - 1].count++;
}

void sk_outline_close(sk_pen_path *outline) {
    if (outline->subpaths.count)
        outline->subpaths.items[outline->subpaths.count - 1].closed = true;
}

static int sides_for(double degrees) {
    return fabs(degrees) <= 720 ? (int)ceil(fabs(degrees) / degrees_a_side - 1e-6) : 1;
}

/* A Bezier curve turns no more than the line through its control points does. */
void sk_outline_cubic(sk_pen_path *outline, const sk_point controls[4]) {
    double turning = 0;
    sk_point before = {0, 0};
    for (int i = 0; i < 3; i++) {
        sk_point leg = sk_sub(controls[i + 1], controls[i]);
        if (sk_length(leg) > 0 && sk_length(leg) < 1e100) {
            if (sk_length(before) > 0)
                turning += fabs(sk_atan2(sk_cross(before, leg), sk_dot(before, leg)));
            before = leg;
        }
    }
    int sides = sides_for(turning);
    for (int side = 1; side < sides; side++) {
        sk_point points[4] = {controls[0], controls[1], controls[2], controls[3]};
        for (int left = 3; left > 0; left--)
            for (int i = 0; i < left; i++)
                points[i] = sk_lerp(points[i], points[i + 1], (double)side / sides);
        sk_outline_line(outline, points[0]);
    }
    sk_outline_line(outline, controls[3]);
}

void sk_outline_arc(sk_pen_path *outline, sk_affine ellipse, double from_degrees,
                    double by_degrees) {
    int sides = sides_for(by_degrees);
    for (int side = 1; side < sides; side++) {
        sk_point on_circle = sk_direction(from_degrees + by_degrees * side / sides);
        sk_outline_line(outline, sk_affine_apply(ellipse, on_circle));
    }
}

void sk_outline_box(sk_pen_path *outline, sk_point corner, sk_point size, sk_point radii) {
    static const sk_point shares[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    bool rounded = radii.x > 0 && radii.y > 0;
    sk_affine ellipse = rounded
                            ? sk_affine_scale(fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2))
                            : sk_affine_scale(0, 0);
    sk_point inset = {ellipse.x_axis.x, ellipse.y_axis.y};
    for (int i = 0; i < 4; i++) {
        ellipse.origin = (sk_point){corner.x + (shares[i].x ? size.x - inset.x : inset.x),
                                    corner.y + (shares[i].y ? size.y - inset.y : inset.y)};
        double from = 180 + 90 * i;
        (i ? sk_outline_line : sk_outline_move)(outline,
                                                sk_affine_apply(ellipse, sk_direction(from)));
        if (rounded) {
            sk_outline_arc(outline, ellipse, from, 90);
            sk_outline_line(outline, sk_affine_apply(ellipse, sk_direction(from + 90)));
        }
    }
    sk_outline_close(outline);
}

bool sk_outline_number(const char **text, double *number) {
    const char *at = sk_skip_space(*text);
    const char *end = sk_number_scan(*at == ',' ? sk_skip_space(at + 1) : at, number);
    *text = end ? end : *text;
    return end;
}

bool sk_outline_points(sk_pen_path *outline, const char *text) {
    sk_point point;
    for (bool first = true; sk_outline_number(&text, &point.x); first = false) {
        if (!sk_outline_number(&text, &point.y))
            return false;
        (first ? sk_outline_move : sk_outline_line)(outline, point);
    }
    text = sk_skip_space(text);
    return !*sk_skip_space(text + (*text == ','));
}

bool sk_outline_draw(const sk_pen_path *outline, sk_affine map, sk_piece piece,
                     sk_drawing *drawing) {
    bool line = piece.kind == SK_PIECE_LINE;
    for (size_t i = 0; !outline->failed && i < outline->subpaths.count; i++) {
        sk_subpath subpath = outline->subpaths.items[i];
        if (line)
            piece.kind = subpath.closed ? SK_PIECE_LOOP : SK_PIECE_LINE;
        if (line || i == 0)
            sk_drawing_begin(drawing, piece);
        else
            sk_drawing_outline(drawing);
        for (size_t j = 0; j < subpath.count; j++)
            sk_drawing_point(drawing,
                             sk_affine_apply(map, outline->points.items[subpath.first + j]));
    }
    return !outline->failed && sk_drawing_ok(drawing);
}
