#include "import/drawing.h"

#include "base/hash.h"
#include "import/grid.h"
#include "import/limits.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Longer names are cut, so that one copied onto many objects costs little. */
enum { NAME_SIZE = 256 };

static bool record(sk_drawing *drawing, bool ok) {
    drawing->failed |= !ok;
    return ok;
}

void sk_drawing_init(sk_drawing *drawing, sk_error *err) {
    *drawing = (sk_drawing){.frame = sk_box_empty(), .unit = {1, 1}, .factor = 1, .err = err};
    record(drawing, SK_PUSH(&drawing->labels, err, (sk_label){.name = ""}));
}

void sk_drawing_free(sk_drawing *drawing) {
    if (drawing->labels.capacity)
        SK_VEC_FREE(&drawing->labels);
    SK_VEC_FREE(&drawing->pieces);
    SK_VEC_FREE(&drawing->patches);
    SK_VEC_FREE(&drawing->points);
    SK_VEC_FREE(&drawing->outlines);
    SK_VEC_FREE(&drawing->table);
    sk_arena_free(&drawing->arena);
}

/* Names are shown in one-line messages on a terminal. */
static void blank_controls(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == 0x7f)
            *text = ' ';
}

const char *sk_drawing_text(sk_drawing *drawing, const char *format, ...) {
    char text[NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    blank_controls(text);
    const char *copy = sk_arena_strdup(&drawing->arena, text);
    return record(drawing, sk_arena_ok(&drawing->arena, drawing->err)) ? copy : "";
}

/* The slot that holds such a label, or the empty one where it would go. */
static int32_t *find_slot(const sk_drawing *drawing, sk_label wanted) {
    size_t mask = drawing->table.count - 1;
    size_t slot = sk_hash_text(sk_hash_integer(wanted.kind, (uint64_t)wanted.parent), wanted.name);
    for (;; slot++) {
        int32_t *entry = &drawing->table.items[slot & mask];
        sk_label label = drawing->labels.items[*entry];
        if (*entry == 0 || (label.parent == wanted.parent && label.kind == wanted.kind &&
                            strcmp(label.name, wanted.name) == 0))
            return entry;
    }
}

static bool make_room_for_label(sk_drawing *drawing) {
    if (drawing->labels.count >= SK_LIMIT_ELEMENTS || ++drawing->lookups > SK_LIMIT_CELLS)
        return sk_fail(drawing->err, "the level has too many names and properties (%d at most)",
                       SK_LIMIT_ELEMENTS);
    if (2 * drawing->labels.count < drawing->table.count)
        return true;
    size_t size = SK_MAX(64, 2 * drawing->table.count);
    if (!SK_RESERVE(&drawing->table, size, drawing->err))
        return false;
    drawing->table.count = size;
    memset(drawing->table.items, 0, size * sizeof(int32_t));
    for (int32_t i = 1; (size_t)i < drawing->labels.count; i++)
        *find_slot(drawing, drawing->labels.items[i]) = i;
    return true;
}

int32_t sk_drawing_label(sk_drawing *drawing, int32_t parent, sk_label_kind kind,
                         const char *name) {
    if (!name || !*name || drawing->failed || !record(drawing, make_room_for_label(drawing)))
        return parent;
    char cut[NAME_SIZE] = "";
    memcpy(cut, name, strnlen(name, sizeof cut - 1));
    blank_controls(cut);
    sk_label label = {cut, parent, kind, drawing->labels.items[parent].usual, false, false};
    int32_t *entry = find_slot(drawing, label);
    if (*entry == 0) {
        label.name = sk_drawing_text(drawing, "%s", cut);
        if (record(drawing, SK_PUSH(&drawing->labels, drawing->err, label)))
            *entry = (int32_t)drawing->labels.count - 1;
    }
    return *entry;
}

int32_t sk_drawing_property(sk_drawing *drawing, int32_t parent, const char *key,
                            const char *value) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.100s=%.150s", key, value);
    return sk_drawing_label(drawing, parent, SK_LABEL_PROPERTY, name);
}

int32_t sk_drawing_usual(sk_drawing *drawing, sk_label_kind kind, const char *name, sk_uses use) {
    int32_t label = sk_drawing_label(drawing, 0, kind, name);
    if (label)
        drawing->labels.items[label].usual = use;
    return label;
}

static bool within_limit(sk_drawing *drawing, size_t count) {
    return !drawing->failed &&
           record(drawing, count < SK_LIMIT_VERTICES ||
                               sk_fail(drawing->err,
                                       "the level is over the limit of %d vertices: "
                                       "simplify it or split it up",
                                       SK_LIMIT_VERTICES));
}

void sk_drawing_begin(sk_drawing *drawing, sk_piece piece) {
    if (piece.kind == SK_PIECE_LINE && drawing->bare_is_floor && !drawing->failed &&
        strcmp(drawing->labels.items[piece.label].name, SK_UNNAMED) == 0)
        piece.label = sk_drawing_label(drawing, piece.label, SK_LABEL_CLASS, SK_UNNAMED_LINES);
    piece.first_point = (int32_t)drawing->points.count;
    piece.first_outline = (int32_t)drawing->outlines.count;
    piece.points = piece.outlines = 0;
    if (!drawing->failed)
        record(drawing, SK_PUSH(&drawing->pieces, drawing->err, piece));
    sk_drawing_outline(drawing);
}

void sk_drawing_outline(sk_drawing *drawing) {
    if (within_limit(drawing, drawing->outlines.count) &&
        record(drawing, SK_PUSH(&drawing->outlines, drawing->err, 0)))
        drawing->pieces.items[drawing->pieces.count - 1].outlines++;
}

void sk_drawing_point(sk_drawing *drawing, sk_point point) {
    if (!within_limit(drawing, drawing->points.count))
        return;
    if (!(fabs(point.x) <= SK_COORDINATE_LIMIT && fabs(point.y) <= SK_COORDINATE_LIMIT)) {
        record(drawing, sk_fail(drawing->err,
                                "the point (%g, %g) is beyond the limit of %g for "
                                "coordinates",
                                point.x, point.y, SK_COORDINATE_LIMIT));
    } else if (record(drawing, SK_PUSH(&drawing->points, drawing->err, point))) {
        drawing->outlines.items[drawing->outlines.count - 1]++;
        drawing->pieces.items[drawing->pieces.count - 1].points++;
    }
}

void sk_drawing_box(sk_drawing *drawing, sk_piece piece, sk_box box) {
    sk_drawing_begin(drawing, piece);
    sk_drawing_point(drawing, box.min);
    sk_drawing_point(drawing, (sk_point){box.max.x, box.min.y});
    sk_drawing_point(drawing, box.max);
    sk_drawing_point(drawing, (sk_point){box.min.x, box.max.y});
}

static bool add_patch(sk_drawing *drawing, sk_cell_grid *patch, double width, double height) {
    if (!sk_grid_check_size(width, height, drawing->err))
        return false;
    patch->width = (int32_t)width;
    patch->height = (int32_t)height;
    sk_box bounds = sk_patch_bounds(patch);
    if (!(sk_length(bounds.min) + sk_length(bounds.max) <= SK_COORDINATE_LIMIT))
        return sk_fail(drawing->err, "a grid lies beyond the limit of %g for coordinates",
                       SK_COORDINATE_LIMIT);
    drawing->cells += (size_t)(width * height);
    if (drawing->cells > SK_LIMIT_ALL_CELLS)
        return sk_fail(drawing->err,
                       "the layers are over the limit of %d cells in all: save a "
                       "copy with fewer layers",
                       SK_LIMIT_ALL_CELLS);
    SK_ARENA_NEW(&drawing->arena, patch->labels, width * height);
    return sk_arena_ok(&drawing->arena, drawing->err) &&
           SK_PUSH(&drawing->patches, drawing->err, *patch);
}

uint32_t *sk_drawing_patch(sk_drawing *drawing, int32_t layer, sk_point origin, sk_point cell,
                           double width, double height) {
    sk_cell_grid patch = {.origin = origin, .cell = cell, .layer = layer};
    bool ok = !drawing->failed && record(drawing, add_patch(drawing, &patch, width, height));
    return ok ? patch.labels : NULL;
}

uint32_t *sk_drawing_grid(sk_drawing *drawing, double width, double height) {
    drawing->frame = (sk_box){{0, 0}, {width, height}};
    drawing->y_down = true;
    return sk_drawing_patch(drawing, 0, (sk_point){0, 0}, (sk_point){1, 1}, width, height);
}

sk_box sk_patch_bounds(const sk_cell_grid *patch) {
    sk_point size = {patch->width * patch->cell.x, patch->height * patch->cell.y};
    return (sk_box){patch->origin, sk_add(patch->origin, size)};
}

sk_box sk_patch_cell(const sk_cell_grid *patch, int32_t cell) {
    int32_t col = cell % patch->width, row = cell / patch->width;
    sk_point corner = sk_add(patch->origin, (sk_point){col * patch->cell.x, row * patch->cell.y});
    return (sk_box){corner, sk_add(corner, patch->cell)};
}

sk_box sk_piece_bounds(const sk_drawing *drawing, const sk_piece *piece) {
    sk_box bounds = sk_box_empty();
    for (int32_t i = 0; i < piece->points; i++)
        bounds = sk_box_with(bounds, drawing->points.items[piece->first_point + i]);
    return bounds;
}

static sk_box bound_patches(const sk_drawing *drawing) {
    sk_box bounds = sk_box_empty();
    for (size_t i = 0; i < drawing->patches.count; i++) {
        sk_box patch = sk_patch_bounds(&drawing->patches.items[i]);
        bounds = sk_box_with(sk_box_with(bounds, patch.min), patch.max);
    }
    return bounds;
}

sk_box sk_drawing_bounds(const sk_drawing *drawing) {
    sk_box bounds = bound_patches(drawing);
    for (size_t i = 0; i < drawing->points.count; i++)
        bounds = sk_box_with(bounds, drawing->points.items[i]);
    return bounds;
}

sk_box sk_drawing_frame(const sk_drawing *drawing) {
    if (drawing->frame.min.x <= drawing->frame.max.x)
        return drawing->frame;
    sk_box frame = bound_patches(drawing);
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        for (int32_t j = 0; !piece->inert && j < piece->points; j++)
            frame = sk_box_with(frame, drawing->points.items[piece->first_point + j]);
    }
    return frame;
}

bool sk_drawing_has(const sk_drawing *drawing, const sk_uses *uses, sk_uses wanted) {
    for (size_t i = 0; i < drawing->pieces.count; i++)
        if (uses[drawing->pieces.items[i].label] & wanted &&
            sk_piece_can_block(&drawing->pieces.items[i]))
            return true;
    for (size_t i = 0; i < drawing->patches.count; i++) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
            if (uses[patch->labels[cell]] & wanted)
                return true;
    }
    return false;
}
