/* A drawing's shapes as valid polygons. */
#include "import/build.h"

#include "import/notes.h"

#include <stdio.h>

enum { MOST_REPAIRS_SHOWN = 20 };
static const double usual_thickness = 0.1;

static void report_repair(sk_build *build, const sk_piece *piece, const char *what, sk_point at) {
    at = sk_build_place(build, at);
    if (++build->repairs <= MOST_REPAIRS_SHOWN)
        sk_report(build->notes, "repaired %s: %s at %g,%g",
                  piece->title ? piece->title : "a polygon", what, at.x, at.y);
}

/* Whether the outline has three different vertices. */
static bool is_ring(const sk_point *points, int32_t count) {
    int32_t second = 0;
    for (int32_t i = 1; i < count; i++) {
        if (sk_same(points[i], points[0]))
            continue;
        if (second && !sk_same(points[i], points[second]))
            return true;
        second = i;
    }
    return false;
}

static bool add_polygon(sk_build *build, const sk_piece *piece, sk_shape *shape) {
    const sk_point *points = build->drawing->points.items + piece->first_point;
    const int32_t *counts = build->drawing->outlines.items + piece->first_outline;
    sk_shape drawn = {0};
    bool ok = true;
    for (int32_t i = 0; ok && i < piece->outlines && (i == 0 || drawn.regions);
         points += counts[i++]) {
        if (is_ring(points, counts[i]))
            ok = sk_shape_add_ring(&drawn, points, (size_t)counts[i], i > 0, build->err);
        else if (counts[i] > 0)
            report_repair(build, piece, "dropped a ring of under three vertices", points[0]);
    }
    sk_flaw flaw = {0};
    ok = ok && (drawn.regions == 0 || sk_area_repair(&drawn, shape, &flaw, build->err));
    if (ok && flaw.reason[0])
        report_repair(build, piece, flaw.reason, flaw.at);
    sk_shape_free(&drawn);
    return ok;
}

static bool add_filled(sk_build *build, const sk_piece *piece, sk_shape *shape) {
    const sk_point *points = build->drawing->points.items + piece->first_point;
    const int32_t *counts = build->drawing->outlines.items + piece->first_outline;
    return sk_area_fill(points, counts, (size_t)piece->outlines, piece->kind == SK_PIECE_EVEN_ODD,
                        shape, build->err);
}

static bool add_line(sk_build *build, const sk_piece *piece, sk_shape *shape) {
    const sk_point *points = build->drawing->points.items + piece->first_point;
    double cell = SK_MIN(build->unit.x, build->unit.y);
    double width = piece->width > 0 ? piece->width : usual_thickness * cell;
    if (build->options->thickness > 0)
        width = build->options->thickness / (build->options->scale * build->drawing->factor) * cell;
    else if (!(piece->width > 0))
        build->usual_thickness = usual_thickness;
    if (!(width <= SK_COORDINATE_LIMIT))
        return sk_fail(build->err, "a line is %g thick, beyond the limit for coordinates", width);
    if (piece->points < 2)
        return true;
    bool closed = piece->kind == SK_PIECE_LOOP || sk_same(points[0], points[piece->points - 1]);
    return sk_area_stroke(points, (size_t)piece->points, closed && is_ring(points, piece->points),
                          width, piece->cap, shape, build->err);
}

static bool add_piece(sk_build *build, const sk_piece *piece, sk_shape *shape) {
    switch (piece->kind) {
    case SK_PIECE_POINT:
        return true;
    case SK_PIECE_LINE:
    case SK_PIECE_LOOP:
        return add_line(build, piece, shape);
    case SK_PIECE_POLYGON:
        return add_polygon(build, piece, shape);
    default:
        return add_filled(build, piece, shape);
    }
}

bool sk_build_pieces(sk_build *build, sk_uses use, sk_shape *shape) {
    build->repairs = 0;
    for (size_t i = 0; i < build->drawing->pieces.count; i++) {
        const sk_piece *piece = &build->drawing->pieces.items[i];
        if (build->uses[piece->label] & use && piece->points > 0 && !piece->inert &&
            !add_piece(build, piece, shape))
            return piece->title ? sk_fail_in(build->err, "%s", piece->title) : false;
    }
    if (build->repairs > MOST_REPAIRS_SHOWN)
        sk_report(build->notes, "made %zu more repairs", build->repairs - MOST_REPAIRS_SHOWN);
    return true;
}
