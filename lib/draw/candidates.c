#include "draw/candidates.h"

#include "base/hash.h"
#include "base/sort.h"
#include "draw/picture.h"
#include "import/choose.h"
#include "import/meaning.h"
#include "import/notes.h"
#include "import/rings.h"
#include "import/roles.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 4, MOST_PANELS = 24, MOST_REGIONS = 8, MOST_ROWS_OF_CELLS = 200 };
static const double panel_width = 240, gap = 16, line_height = 18;

typedef struct {
    sk_picture picture;
    const sk_drawing *drawing;
    /* The panel being drawn shows `world` at `corner`. */
    sk_box world;
    sk_point corner;
    double zoom;
    double top; /* of the room that is left */
} board;

/* Returns the panel's box. */
static sk_box open_panel(board *page, sk_box world, sk_point corner, double side) {
    page->world = world;
    page->corner = corner;
    page->zoom = side / fmax(sk_box_size(world), 1e-9);
    sk_box box = {corner, sk_step(corner, sk_box_extent(world), page->zoom)};
    sk_picture_group(&page->picture, "panel", &box);
    return box;
}

static void close_panel(board *page, sk_box box) {
    sk_picture_group_end(&page->picture);
    sk_picture_box(&page->picture, box);
    sk_picture_paint(&page->picture, (sk_paint){.stroke = SK_FAINT_INK, .width = 0.5});
}

static sk_point place(const board *page, sk_point point) {
    sk_point from = {point.x - page->world.min.x, page->drawing->y_down
                                                      ? point.y - page->world.min.y
                                                      : page->world.max.y - point.y};
    return sk_step(page->corner, from, page->zoom);
}

static void trace(board *page, const sk_point *points, int32_t count, bool closed) {
    for (int32_t i = 0; i < count; i++)
        (i ? sk_picture_line : sk_picture_move)(&page->picture, place(page, points[i]));
    if (closed && count)
        sk_picture_close(&page->picture);
}

static void write_line(board *page, sk_point at, sk_font font, const char *text) {
    font.size = font.size ? font.size : SK_BODY_TYPE;
    font.colour = font.colour ? font.colour : SK_INK;
    sk_picture_text(&page->picture, at, font, text);
}

static void write_heading(board *page, const char *text) {
    write_line(
        page, (sk_point){gap, page->top + gap / 2},
        (sk_font){.size = SK_TITLE_TYPE, .bold = true, .room = page->picture.width - 2 * gap},
        text);
    page->top += 1.5 * gap;
}

/* Runs of chosen cells, in some of the rows and columns if there are very many. */
static void draw_cells(board *page, const sk_cell_grid *patch, const uint8_t *chosen) {
    int32_t step = 1 + SK_MAX(patch->width, patch->height) / MOST_ROWS_OF_CELLS;
    for (int32_t row = 0; row < patch->height; row += step) {
        const uint32_t *labels = patch->labels + row * patch->width;
        for (int32_t col = 0, end; col < patch->width; col = end + step) {
            for (end = col; end < patch->width && chosen[labels[end]];)
                end += step;
            sk_point from = sk_patch_cell(patch, row * patch->width + col).min;
            sk_point to =
                sk_add(from, (sk_point){(end - col) * patch->cell.x, step * patch->cell.y});
            if (end > col)
                trace(page, (sk_point[]){from, {to.x, from.y}, to, {from.x, to.y}}, 4, true);
        }
    }
}

static void draw_labels(board *page, const uint8_t *chosen, sk_colour colour) {
    const sk_drawing *drawing = page->drawing;
    for (size_t i = 0; i < drawing->patches.count; i++)
        draw_cells(page, &drawing->patches.items[i], chosen);
    sk_picture_paint(&page->picture, (sk_paint){.fill = colour});
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        if (!chosen[piece->label] || !piece->points)
            continue;
        const sk_point *points = drawing->points.items + piece->first_point;
        const int32_t *counts = drawing->outlines.items + piece->first_outline;
        if (piece->kind == SK_PIECE_POINT)
            sk_picture_circle(&page->picture, place(page, *points), 2);
        for (int32_t j = 0; piece->kind != SK_PIECE_POINT && j < piece->outlines;
             points += counts[j++])
            trace(page, points, counts[j], piece->kind != SK_PIECE_LINE);
        sk_picture_paint(
            &page->picture,
            (sk_paint){.fill = sk_piece_is_line(piece) ? 0 : sk_colour_faded(colour, 0.6),
                       .stroke = colour,
                       .width = fmax(1, piece->width * page->zoom),
                       .even_odd = piece->kind != SK_PIECE_NONZERO});
    }
}

static void draw_region(board *page, const sk_shape *walk, size_t outer) {
    int32_t region = walk->rings.items[outer].region;
    for (size_t ring = outer, end = sk_region_end(walk, outer); ring < end; ring++)
        trace(page, sk_ring_points(walk, ring), walk->rings.items[ring].count, true);
    sk_colour colour = region < MOST_REGIONS ? sk_series_colour((size_t)region) : SK_WALL;
    sk_picture_paint(&page->picture,
                     (sk_paint){.fill = sk_colour_mix(colour, SK_WHITE, 0.5), .even_odd = true});
}

static bool label_regions(board *page, const sk_shape *walk, sk_point legend, sk_error *err) {
    double *areas = sk_region_areas(walk, err);
    bool ok = areas;
    char point[SK_POINT_TEXT_SIZE], text[2 * SK_POINT_TEXT_SIZE];
    for (int32_t i = 0; ok && i < SK_MIN(walk->regions, MOST_REGIONS); i++) {
        sk_point inside;
        if (!(ok = sk_region_name(walk, i, &inside, point, err)))
            break;
        sk_point spots[] = {place(page, inside), legend};
        sk_colour colour = sk_series_colour((size_t)i);
        snprintf(text, sizeof text, "%d", i + 1);
        for (size_t j = 0; j < SK_COUNT(spots); j++) {
            sk_picture_circle(&page->picture, spots[j], 8);
            sk_picture_paint(&page->picture, (sk_paint){colour, SK_WHITE, 1, 0, false});
            write_line(page, spots[j],
                       (sk_font){.align = SK_ALIGN_CENTRE, .colour = sk_colour_for_text(colour)},
                       text);
        }
        snprintf(text, sizeof text, "--keep %s", point);
        write_line(page, (sk_point){legend.x + gap, legend.y}, (sk_font){.bold = true}, text);
        snprintf(text, sizeof text, "area %.4g", areas[i]);
        write_line(page, (sk_point){legend.x + panel_width, legend.y}, (sk_font){0}, text);
        legend.y += 1.25 * line_height;
    }
    snprintf(text, sizeof text, "and %d smaller", walk->regions - MOST_REGIONS);
    if (walk->regions > MOST_REGIONS)
        write_line(page, (sk_point){legend.x + gap, legend.y}, (sk_font){0}, text);
    page->top = fmax(page->top, legend.y + gap);
    free(areas);
    return ok;
}

/* A choice that gives no level is shown by its reason. */
static bool draw_regions(board *page, const sk_uses *uses, sk_import_options options,
                         sk_error *err) {
    options.finish.keep = SK_KEEP_ALL;
    sk_level level = {0};
    sk_error why = {.message = "Choose the walls to see the regions."};
    bool ok = true;
    if (uses && sk_level_build_as(&level, page->drawing, uses, &options, &why)) {
        const sk_shape *walk = &level.layers.walk;
        double side = 2 * panel_width + gap;
        sk_box world = sk_shape_bounds(&level.layers.sight);
        sk_box box = open_panel(page, sk_box_grown(world, sk_box_size(world) / 50),
                                (sk_point){gap, page->top}, side);
        sk_picture_box(&page->picture, box);
        sk_picture_paint(&page->picture, (sk_paint){.fill = SK_WALL_EDGE});
        for (size_t ring = 0; ring < walk->rings.count; ring = sk_region_end(walk, ring))
            draw_region(page, walk, ring);
        close_panel(page, box);
        page->top = box.max.y + gap;
        ok = label_regions(page, walk, (sk_point){box.max.x + 2 * gap, box.min.y + gap / 2}, err);
    } else {
        write_line(page, (sk_point){gap, page->top + gap / 2},
                   (sk_font){.room = page->picture.width - 2 * gap}, why.message);
        page->top += 2 * gap;
    }
    sk_level_free(&level);
    return ok;
}

/* Layers, then the rest but for tiles, then those; the fullest first. */
static int compare_parts(const void *first, const void *second, void *context) {
    (void)context;
    const sk_named_part *a = first, *b = second;
    int order = SK_COMPARE(b->kind == SK_LABEL_LAYER, a->kind == SK_LABEL_LAYER);
    order = order ? order : SK_COMPARE(a->kind == SK_LABEL_TILE, b->kind == SK_LABEL_TILE);
    return order ? order : SK_COMPARE(b->cells + b->shapes, a->cells + a->shapes);
}

/* The same for names that hold the same. */
static uint64_t hash_contents(const sk_drawing *drawing, const sk_named_part *part,
                              const uint8_t *chosen) {
    uint64_t hash = part->cells;
    for (size_t i = 0; i < drawing->pieces.count; i++)
        hash = chosen[drawing->pieces.items[i].label] ? sk_hash_integer(hash, i) : hash;
    for (size_t i = 0; part->cells && i < drawing->patches.count; i++) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
            hash = chosen[patch->labels[cell]] ? sk_hash_integer(hash + i, (uint64_t)cell) : hash;
    }
    return hash;
}

/* What a name is used as, or else would most likely be. */
static sk_uses likely_use(const sk_named_part *part, const sk_uses *uses,
                          const sk_name_role *role) {
    sk_uses use = uses && uses[part->label] ? uses[part->label] : role ? role->use : 0;
    if (use && use != SK_USE_DOOR)
        return use;
    if (!part->solids)
        return SK_USE_GUARD;
    return sk_name_means(part->name, SK_MEANS_FLOOR) ? SK_USE_FLOOR : SK_USE_WALL;
}

static double draw_part(board *page, const sk_choices *choices, const sk_named_part *part,
                        sk_uses use, bool in_use, const uint8_t *chosen, double left) {
    char term[SK_TERM_SIZE];
    sk_text text = {0};
    sk_text_printf(&text, "--%s", sk_use_name(use));
    sk_command_add(&text, sk_part_spell(choices, part, term));
    write_line(page, (sk_point){left, page->top + gap / 2},
               (sk_font){.bold = true, .room = panel_width}, sk_text_string(&text));
    size_t count = part->cells ? part->cells : part->shapes;
    snprintf(term, sizeof term, "%s, %zu %s%s%s", sk_label_kind_name(part->kind), count,
             part->cells ? "cell" : "shape", sk_plural(count), in_use ? ", in use" : "");
    write_line(page, (sk_point){left, page->top + gap / 2 + line_height},
               (sk_font){.colour = SK_FAINT_INK}, term);
    sk_box box = open_panel(page, sk_drawing_frame(page->drawing),
                            (sk_point){left, page->top + 2 * line_height}, panel_width);
    draw_labels(page, chosen, in_use ? SK_VERMILION : SK_BLUE);
    close_panel(page, box);
    sk_text_free(&text);
    return box.max.y + gap;
}

static bool draw_parts(board *page, const sk_uses *uses, const sk_import_options *options,
                       sk_error *err) {
    sk_choices choices;
    uint8_t *chosen = NULL;
    sk_label_role *roles = NULL;
    bool ok =
        sk_choices_list(page->drawing, 1, &choices, err) &&
        (roles = sk_roles_find(page->drawing, options, err)) &&
        SK_NEW(chosen, page->drawing->labels.count, err) &&
        sk_sort(choices.items, choices.count, sizeof *choices.items, compare_parts, NULL, err);
    uint64_t hashes[MOST_PANELS];
    size_t drawn = 0, i = 0;
    double bottom = page->top;
    for (; ok && i < SK_MIN(choices.count, 8 * MOST_PANELS) && drawn < MOST_PANELS; i++) {
        const sk_named_part *part = &choices.items[i];
        sk_part_select(page->drawing, part, chosen);
        hashes[drawn] = hash_contents(page->drawing, part, chosen);
        size_t twin = 0;
        while (hashes[twin] != hashes[drawn])
            twin++;
        if (part->cells + part->shapes == 0 || twin < drawn)
            continue;
        size_t column = drawn++ % COLUMNS;
        page->top = column ? page->top : bottom;
        bottom = draw_part(page, &choices, part, likely_use(part, uses, roles[part->label].role),
                           uses && uses[part->label], chosen,
                           gap + (double)column * (panel_width + gap));
    }
    page->top = bottom;
    if (ok && i < choices.count)
        write_heading(page, "--list shows the rest");
    free(chosen);
    free(roles);
    SK_VEC_FREE(&choices);
    return ok;
}

bool sk_candidates_draw(const char *map, const sk_drawing *drawing, const sk_uses *uses,
                        const sk_import_options *options, sk_text *svg, sk_error *err) {
    board page = {.picture = {.width = gap + COLUMNS * (panel_width + gap), .title = map},
                  .drawing = drawing,
                  .top = gap};
    write_heading(&page, map);
    bool ok = draw_regions(&page, uses, *options, err) && draw_parts(&page, uses, options, err);
    page.picture.height = ceil(page.top + gap / 2);
    ok = ok && sk_picture_svg(&page.picture, svg, err);
    sk_picture_free(&page.picture);
    return ok;
}
