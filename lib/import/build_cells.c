/* A drawing's grids as polygons. */
#include "import/build.h"

#include "import/grid.h"
#include "import/rings.h"

#include <string.h>

bool sk_build_patch_has(const sk_build *build, const sk_cell_grid *patch, sk_uses uses) {
    for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
        if (build->uses[patch->labels[cell]] & uses)
            return true;
    return false;
}

/* The patch's place among the cells of `canvas`, if their lines coincide and it lies inside. */
static bool fits(const sk_cell_grid *canvas, const sk_cell_grid *patch, int32_t *col,
                 int32_t *row) {
    sk_point offset = sk_sub(patch->origin, canvas->origin);
    double across = offset.x / canvas->cell.x;
    double down = offset.y / canvas->cell.y;
    if (!sk_same(patch->cell, canvas->cell) || across != floor(across) || down != floor(down) ||
        across < 0 || down < 0 || across + patch->width > canvas->width ||
        down + patch->height > canvas->height)
        return false;
    *col = (int32_t)across;
    *row = (int32_t)down;
    return true;
}

static void paint(const sk_build *build, const sk_cell_grid *patch, sk_uses uses, uint8_t *corner,
                  int32_t stride, uint8_t value) {
    const uint32_t *labels = patch->labels;
    for (int32_t row = 0; row < patch->height; row++, corner += stride)
        for (int32_t col = 0; col < patch->width; col++)
            if (build->uses[*labels++] & uses)
                corner[col] = value;
}

static bool append_traced(const sk_cell_grid *canvas, const uint8_t *mask, sk_shape *shape,
                          sk_error *err) {
    sk_shape traced;
    if (!sk_grid_trace(mask, canvas->width, canvas->height, &traced, err))
        return false;
    for (size_t i = 0; i < traced.points.count; i++) {
        sk_point *point = &traced.points.items[i];
        *point = sk_add(canvas->origin,
                        (sk_point){point->x * canvas->cell.x, point->y * canvas->cell.y});
    }
    bool ok = true;
    if (shape->regions == 0)
        sk_rings_replace(shape, &traced);
    else
        ok = sk_rings_append(shape, &traced, err);
    sk_shape_free(&traced);
    return ok;
}

static bool append_patch(sk_build *build, const sk_cell_grid *patch, sk_uses uses,
                         sk_shape *shape) {
    if (!sk_build_patch_has(build, patch, uses))
        return true;
    uint8_t *mask;
    if (!SK_NEW(mask, patch->width * patch->height, build->err))
        return false;
    memset(mask, 1, (size_t)patch->width * (size_t)patch->height);
    paint(build, patch, uses, mask, patch->width, 0);
    bool ok = append_traced(patch, mask, shape, build->err);
    free(mask);
    return ok;
}

bool sk_build_cells(sk_build *build, sk_uses uses, sk_shape *shape) {
    for (size_t i = 0; i < build->drawing->patches.count; i++)
        if (!append_patch(build, &build->drawing->patches.items[i], uses, shape))
            return false;
    return true;
}

bool sk_build_open_cells(sk_build *build, sk_uses uses, sk_shape *open, sk_shape *others) {
    sk_point size = sk_sub(build->frame.max, build->frame.min);
    if (!(size.x > 0 && size.y > 0))
        return true;
    double width = size.x / build->unit.x;
    double height = size.y / build->unit.y;
    if (build->drawing->patches.count == 0 || width != floor(width) || height != floor(height))
        return sk_rings_add_box(open, build->frame, build->err) &&
               sk_build_cells(build, uses, others);
    uint8_t *mask;
    if (!sk_grid_check_size(width, height, build->err) || !SK_NEW(mask, width * height, build->err))
        return false;
    sk_cell_grid canvas = {build->frame.min, build->unit, (int32_t)width, (int32_t)height, 0, NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < build->drawing->patches.count; i++) {
        const sk_cell_grid *patch = &build->drawing->patches.items[i];
        int32_t col, row;
        if (fits(&canvas, patch, &col, &row))
            paint(build, patch, uses, mask + row * canvas.width + col, canvas.width, 1);
        else
            ok = append_patch(build, patch, uses, others);
    }
    ok = ok && append_traced(&canvas, mask, open, build->err);
    free(mask);
    return ok;
}
