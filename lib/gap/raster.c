#include "gap/raster.h"

#include "base/memory.h"

static double along(sk_point point, bool vertical) {
    return vertical ? point.y : point.x;
}

/* Keeps the side of a line on which sign * (coordinate - line) >= 0. */
static void clip(sk_tile_piece *kept, const sk_tile_piece *piece, bool vertical, double line,
                 double sign) {
    kept->count = 0;
    for (int i = 0; i < piece->count && kept->count + 2 <= (int)SK_COUNT(kept->points); i++) {
        sk_point a = piece->points[i], b = piece->points[i + 1 < piece->count ? i + 1 : 0];
        double a_in = sign * (along(a, vertical) - line), b_in = sign * (along(b, vertical) - line);
        if (a_in >= 0)
            kept->points[kept->count++] = a;
        if ((a_in > 0 && b_in < 0) || (a_in < 0 && b_in > 0))
            kept->points[kept->count++] = sk_lerp(a, b, a_in / (a_in - b_in));
    }
}

static bool cut_strip(sk_tile_piece *strip, const sk_tile_piece *piece, bool vertical,
                      int32_t index, double cell) {
    sk_tile_piece beyond;
    clip(&beyond, piece, vertical, (index - SK_TILE_SHIFT) * cell, 1);
    clip(strip, &beyond, vertical, (index + 1 - SK_TILE_SHIFT) * cell, -1);
    return strip->count > 0;
}

static sk_tile_range tiles_under(const sk_tile_piece *piece, double cell) {
    sk_box box = sk_box_empty();
    for (int i = 0; i < piece->count; i++)
        box = sk_box_with(box, piece->points[i]);
    return sk_tiles_under(box, cell);
}

bool sk_raster_triangle(const sk_point triangle[3], double cell, sk_tile_range range,
                        sk_piece_visit *visit, void *context, sk_error *err) {
    sk_tile_piece whole = {{triangle[0], triangle[1], triangle[2]}, 3}, strip, piece;
    sk_tile_range rows = tiles_under(&whole, cell);
    if (rows.max.col < range.min.col || rows.min.col > range.max.col)
        return true;
    int32_t last_row = SK_MIN(rows.max.row, range.max.row);
    for (int32_t row = SK_MAX(rows.min.row, range.min.row); row <= last_row; row++) {
        if (!cut_strip(&strip, &whole, true, row, cell))
            continue;
        sk_tile_range cols = tiles_under(&strip, cell);
        int32_t last_col = SK_MIN(cols.max.col, range.max.col);
        for (int32_t col = SK_MAX(cols.min.col, range.min.col); col <= last_col; col++) {
            if (cut_strip(&piece, &strip, false, col, cell) &&
                !visit(context, (sk_tile){col, row}, &piece, err))
                return false;
        }
    }
    return true;
}
