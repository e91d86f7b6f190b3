/* Compares what two choices cover, roughly: a shape covers its box, and a line the boxes of its
 * stretches. */
#include "import/chooser.h"

#include <string.h>

enum { SIDE = 128 };

typedef struct {
    sk_point origin, step;
    int width, height;
    uint8_t cells[SIDE][SIDE];
} raster;

static int clamp(double place, int count) {
    return place > 0 ? (int)fmin(place, count - 1) : 0;
}

/* A box that ends on a cell's side stays out of that cell. */
static void cover_box(raster *grid, sk_box box) {
    sk_point low = sk_sub(box.min, grid->origin), high = sk_sub(box.max, grid->origin);
    int left = clamp(low.x / grid->step.x, grid->width);
    int top = clamp(low.y / grid->step.y, grid->height);
    int right = SK_MAX(left, clamp(ceil(high.x / grid->step.x) - 1, grid->width));
    int bottom = SK_MAX(top, clamp(ceil(high.y / grid->step.y) - 1, grid->height));
    for (int row = top; row <= bottom; row++)
        memset(&grid->cells[row][left], 1, (size_t)(right - left) + 1);
}

static void cover(raster *grid, const sk_drawing *drawing, const uint8_t *chosen) {
    for (size_t i = 0; i < drawing->patches.count; i++) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
            if (chosen[patch->labels[cell]])
                cover_box(grid, sk_patch_cell(patch, cell));
    }
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        if (!chosen[piece->label] || !sk_piece_can_block(piece))
            continue;
        const sk_point *points = drawing->points.items + piece->first_point;
        if (!sk_piece_is_line(piece))
            cover_box(grid, sk_piece_bounds(drawing, piece));
        for (int32_t j = 1; sk_piece_is_line(piece) && j < piece->points; j++)
            cover_box(grid, sk_box_with((sk_box){points[j], points[j]}, points[j - 1]));
    }
}

static void fit(raster *grid, const sk_drawing *drawing) {
    sk_box frame = sk_drawing_frame(drawing);
    sk_point size = sk_sub(frame.max, frame.min);
    sk_point step = {size.x / SIDE, size.y / SIDE};
    if (drawing->patches.count)
        step = (sk_point){ceil(step.x / drawing->unit.x) * drawing->unit.x,
                          ceil(step.y / drawing->unit.y) * drawing->unit.y};
    *grid = (raster){.origin = frame.min,
                     .step = step,
                     .width = 1 + clamp(ceil(size.x / step.x) - 1, SIDE),
                     .height = 1 + clamp(ceil(size.y / step.y) - 1, SIDE)};
}

static void tally(const raster *a, const raster *b, sk_overlap *sum) {
    for (int row = 0; row < a->height; row++) {
        for (int col = 0; col < a->width; col++) {
            bool first = a->cells[row][col], second = b->cells[row][col];
            bool rim = !row || !col || row == a->height - 1 || col == a->width - 1;
            sum->all++;
            sum->first += first;
            sum->only_first += first && !second;
            sum->only_second += second && !first;
            sum->rim += rim;
            sum->first_rim += first && rim;
            sum->first_inner += first && !rim && a->cells[row - 1][col] && a->cells[row + 1][col] &&
                                a->cells[row][col - 1] && a->cells[row][col + 1];
        }
    }
}

sk_overlap sk_chooser_overlap(const sk_chooser *state, const uint8_t *first,
                              const uint8_t *second) {
    sk_overlap sum = {0};
    for (const sk_drawing *level = state->drawing; level < state->drawing + state->levels;
         level++) {
        raster a, b;
        fit(&a, level);
        b = a;
        cover(&a, level, first);
        cover(&b, level, second);
        tally(&a, &b, &sum);
    }
    return sum;
}
