#include "draw/sheet.h"

#include "draw/axis.h"
#include "draw/legend.h"
#include "draw/panel.h"
#include "draw/type.h"

#include <stdio.h>
#include <string.h>

enum { GUTTER = 16, RIM = 9, LINE = 17, FOOT = 24, AFTER_TITLE = 8 };

/* A panel is at most this many times as tall as its column is wide. */
#define TALLEST 1.15

static sk_look *find_look(const sk_look_list *looks, const char *label) {
    for (size_t i = 0; i < looks->count; i++)
        if (strcmp(looks->items[i].label, label) == 0)
            return &looks->items[i];
    return NULL;
}

void sk_sheet_gather_looks(const sk_scene *scene, sk_look_list *looks, sk_error *err) {
    for (const sk_layer *layer = scene->first; layer; layer = layer->next) {
        if (!layer->look.label || layer->items.count == 0)
            continue;
        sk_look *known = find_look(looks, layer->look.label);
        if (known) {
            known->scale.low = SK_MIN(known->scale.low, layer->look.scale.low);
            known->scale.high = SK_MAX(known->scale.high, layer->look.scale.high);
        } else {
            (void)SK_PUSH(looks, err, layer->look);
        }
    }
}

void sk_sheet_share_scales(sk_scene *scene, const sk_look_list *looks) {
    for (sk_layer *layer = scene->first; layer; layer = layer->next) {
        const sk_look *known = layer->look.label ? find_look(looks, layer->look.label) : NULL;
        if (known)
            layer->look.scale = known->scale;
    }
}

/* The view's size, which is never zero: a single point gets a unit square. */
static sk_point view_extent(const sk_scene *scene) {
    sk_point extent = sk_box_extent(scene->view);
    double longer = SK_MAX(extent.x, extent.y);
    if (!(longer > 0))
        return (sk_point){1, 1};
    return (sk_point){SK_MAX(extent.x, longer / 50), SK_MAX(extent.y, longer / 50)};
}

/* The fewest columns with which the sheet is not much taller than wide, evenly filled. */
static size_t choose_columns(const sk_scene *scenes, size_t count, const sk_layout *layout) {
    if (layout->columns > 0)
        return SK_MIN((size_t)layout->columns, count);
    double aspect = 0;
    for (size_t i = 0; i < count; i++) {
        sk_point extent = view_extent(&scenes[i]);
        aspect += SK_MIN(extent.y / extent.x, TALLEST) / (double)count;
    }
    size_t most = (size_t)SK_MAX(layout->width / 140, 1), columns = 1, rows = count;
    while (columns < SK_MIN(count, most) && (double)rows * aspect / (double)columns > 0.95) {
        columns++;
        rows = (count + columns - 1) / columns;
    }
    return (count + rows - 1) / rows;
}

static void draw_scale_bar(sk_picture *picture, sk_box box, double zoom, const char *unit) {
    double length = sk_round_below(SK_MAX(0.22 * sk_box_extent(box).x, 20) / zoom);
    double y = box.max.y + 13, left = box.min.x + 0.5, right = left + length * zoom;
    sk_picture_move(picture, (sk_point){left, y - 4});
    sk_picture_line(picture, (sk_point){left, y + 1});
    sk_picture_line(picture, (sk_point){right, y + 1});
    sk_picture_line(picture, (sk_point){right, y - 4});
    sk_picture_paint(picture, (sk_paint){.stroke = SK_INK, .width = 1.1});
    char number[SK_NUMBER_SIZE], label[128];
    bool one_unit = length == 1 && strcmp(unit, "units") == 0;
    snprintf(label, sizeof label, "%s %s", sk_axis_label(length, number), one_unit ? "unit" : unit);
    sk_picture_text(picture, (sk_point){right + 6, y - 1},
                    (sk_font){SK_SMALL_TYPE, .colour = SK_INK}, label);
}

static void draw_arrow(sk_picture *picture, sk_point middle, sk_point along, const char *name) {
    sk_point tip = sk_step(middle, along, 5.5), back = sk_step(tip, along, -3);
    sk_picture_stroke(picture, sk_step(middle, along, -5.5), tip);
    for (int side = -1; side <= 1; side += 2)
        sk_picture_stroke(picture, sk_step(back, sk_perpendicular(along), 2.4 * side), tip);
    sk_picture_paint(picture, (sk_paint){.stroke = SK_FAINT_INK, .width = 0.9});
    sk_picture_text(picture, (sk_point){middle.x - 5.5 * along.x - 8, middle.y - 1},
                    (sk_font){SK_SMALL_TYPE, SK_FAINT_INK, .align = SK_ALIGN_CENTRE}, name);
}

static void draw_foot(sk_picture *picture, const sk_scene *scene, sk_box box, double zoom,
                      const char *unit) {
    sk_picture_group(picture, "scale", NULL);
    draw_scale_bar(picture, box, zoom, unit);
    if (sk_box_extent(box).x > 170) {
        double y = box.max.y + 12;
        draw_arrow(picture, (sk_point){box.max.x - 32, y}, (sk_point){1, 0}, "x");
        draw_arrow(picture, (sk_point){box.max.x - 4, y}, (sk_point){0, scene->y_down ? 1 : -1},
                   "y");
    }
    sk_picture_group_end(picture);
}

void sk_sheet_heading(sk_picture *picture, sk_point corner, double width, const char *title,
                      const char *subtitle, bool stacked) {
    sk_point at = {corner.x, corner.y + 7};
    sk_font font = {SK_BODY_TYPE + 1, SK_INK, .bold = true, .room = width};
    sk_picture_text(picture, at, font, title);
    double taken = title && !stacked ? sk_type_width(title, font.size, true) + 8 : 0;
    at = (sk_point){at.x + taken, at.y + (stacked ? LINE - 1 : 0.4)};
    if (taken < width - 2 * SK_BODY_TYPE)
        sk_picture_text(picture, at, (sk_font){SK_BODY_TYPE, SK_FAINT_INK, .room = width - taken},
                        subtitle);
}

/* An empty title asks for no words above the panels. */
static bool has_headings(const sk_layout *layout) {
    return !layout->bare && !(layout->title && !*layout->title);
}

double sk_sheet_start(sk_picture *picture, const sk_layout *layout) {
    picture->width = layout->width;
    if (layout->title)
        picture->title = layout->title;
    if (!layout->title || !has_headings(layout))
        return SK_PAGE_MARGIN;
    sk_font font = {SK_TITLE_TYPE + 1, SK_INK, .bold = true,
                    .room = layout->width - 2 * SK_PAGE_MARGIN};
    sk_picture_text(picture, (sk_point){SK_PAGE_MARGIN, SK_PAGE_MARGIN + 8}, font, layout->title);
    return SK_PAGE_MARGIN + LINE + AFTER_TITLE;
}

static bool needs_two_lines(const sk_scene *scene, double width) {
    return scene->title && scene->subtitle &&
           sk_type_width(scene->title, SK_BODY_TYPE + 1, true) + 8 +
                   sk_type_width(scene->subtitle, SK_BODY_TYPE, false) >
               width;
}

/* Draws one row of panels, each `width` wide, and returns the y below it. */
static double draw_row(sk_picture *picture, const sk_scene *scenes, size_t count, double top,
                       double width, const sk_layout *layout) {
    bool stacked = false;
    for (size_t i = 0; i < count; i++)
        stacked |= needs_two_lines(&scenes[i], width);
    double head = has_headings(layout) ? (stacked ? 2 : 1) * LINE + 2 : 0, bottom = top;
    for (size_t i = 0; i < count; i++) {
        sk_point extent = view_extent(&scenes[i]);
        double zoom = SK_MIN((width - 2 * RIM) / extent.x, (TALLEST * width - 2 * RIM) / extent.y);
        double left = SK_PAGE_MARGIN + (double)i * (width + GUTTER);
        sk_box box = sk_box_at(round(left), round(top + head), round(extent.x * zoom) + 2 * RIM,
                               round(extent.y * zoom) + 2 * RIM);
        sk_panel_draw(picture, &scenes[i], box, zoom);
        bottom = SK_MAX(bottom, box.max.y);
        if (layout->bare)
            continue;
        sk_picture_box(picture, box);
        sk_picture_paint(picture, (sk_paint){.stroke = SK_WALL, .width = 0.8});
        if (has_headings(layout))
            sk_sheet_heading(picture, (sk_point){left, top}, width, scenes[i].title,
                             scenes[i].subtitle, stacked);
        draw_foot(picture, &scenes[i], box, zoom, layout->unit);
    }
    return bottom + (layout->bare ? 0 : FOOT);
}

void sk_sheet_draw(sk_picture *picture, sk_scene *scenes, size_t count, const sk_layout *layout) {
    sk_look_list looks = {0};
    for (size_t i = 0; i < count; i++)
        sk_sheet_gather_looks(&scenes[i], &looks, &picture->error);
    for (size_t i = 0; i < count; i++)
        sk_sheet_share_scales(&scenes[i], &looks);

    picture->title = count == 1 ? scenes[0].title : NULL;
    double y = sk_sheet_start(picture, layout), inner = layout->width - 2 * SK_PAGE_MARGIN;
    size_t columns = count > 0 ? choose_columns(scenes, count, layout) : 1;
    double width = SK_MAX((inner + GUTTER) / (double)columns - GUTTER, 4 * RIM);
    for (size_t first = 0; first < count; first += columns) {
        y += first == 0 ? 0 : layout->bare ? GUTTER : AFTER_TITLE;
        y = draw_row(picture, scenes + first, SK_MIN(columns, count - first), y, width, layout);
    }
    if (!layout->bare)
        y += sk_legend_draw(picture, NULL, looks.items, looks.count,
                            (sk_point){SK_PAGE_MARGIN, y + 2}, inner);
    picture->height = y + SK_PAGE_MARGIN;
    SK_VEC_FREE(&looks);
}
