#include "draw/plot.h"

#include "draw/legend.h"
#include "draw/type.h"

#include <stdio.h>
#include <string.h>

enum { GUTTER = 18, HEADING = 22, LINE = 15, SLANT = 35, LONGEST_LABEL = 130 };

static const sk_font tick_font = {SK_BODY_TYPE, SK_INK, .align = SK_ALIGN_CENTRE};

sk_paint sk_plot_series_paint(size_t series, sk_layer_kind swatch) {
    static const double dashes[] = {0, 0, 0, 0, 5, 5, 3, 3};
    sk_colour colour = sk_series_colour(series);
    if (swatch == SK_LAYER_LINES)
        return (sk_paint){.stroke = colour == SK_YELLOW ? SK_PURPLE : colour,
                          .width = 2,
                          .dash = dashes[series % SK_COUNT(dashes)]};
    return (sk_paint){colour, sk_colour_mix(colour, SK_INK, 0.35), .width = 0.6};
}

double sk_plot_start(const sk_plot *plot, sk_layer_kind swatch) {
    const sk_factor *series = &plot->chart->factors[SK_BY_SERIES];
    double top = sk_sheet_start(plot->picture, plot->layout);
    sk_look *looks;
    if (!series->name || !SK_NEW(looks, series->labels.count, &plot->picture->error))
        return top + 6;
    for (size_t i = 0; i < series->labels.count; i++)
        looks[i] = (sk_look){.label = series->labels.items[i],
                             .kind = swatch,
                             .paint = sk_plot_series_paint(i, swatch)};
    double left = SK_PAGE_MARGIN + plot->left;
    top += sk_legend_draw(plot->picture, series->name, looks, series->labels.count,
                          (sk_point){left, top}, plot->layout->width - left - SK_PAGE_MARGIN);
    free(looks);
    return top + 10;
}

/* Breaks the text into lines at spaces, and returns the y below them. */
static double draw_paragraph(sk_picture *picture, const char *text, sk_point corner, double width) {
    sk_font font = {SK_SMALL_TYPE, SK_FAINT_INK, .room = width};
    sk_text line = {0}, word = {0};
    while (*text) {
        size_t length = 1 + strcspn(text + 1, " ");
        sk_text_clear(&word);
        sk_text_add_bytes(&word, text, length);
        double longer = sk_type_width(sk_text_string(&line), font.size, false) +
                        sk_type_width(sk_text_string(&word), font.size, false);
        bool breaks = line.length > 0 && longer > width;
        if (breaks) {
            sk_picture_text(picture, (sk_point){corner.x, corner.y + LINE / 2.0}, font, line.data);
            sk_text_clear(&line);
            corner.y += LINE;
        }
        sk_text_add_bytes(&line, text + breaks, length - breaks);
        text += length;
    }
    if (sk_text_ok(&line, &picture->error))
        sk_picture_text(picture, (sk_point){corner.x, corner.y + LINE / 2.0}, font, line.data);
    sk_text_free(&line);
    sk_text_free(&word);
    return corner.y + LINE;
}

void sk_plot_panels(const sk_plot *plot, double top) {
    const sk_factor *panels = &plot->chart->factors[SK_BY_PANEL];
    size_t count = panels->labels.count;
    double inner = plot->layout->width - 2 * SK_PAGE_MARGIN + GUTTER;
    size_t columns = (size_t)SK_MAX(inner / (plot->least_width + plot->left + GUTTER), 1);
    size_t rows = (count + columns - 1) / columns;
    columns = plot->layout->columns > 0 ? SK_MIN((size_t)plot->layout->columns, count)
                                        : (count + rows - 1) / rows;
    double width = SK_MAX(inner / (double)columns - GUTTER, plot->left + 20), bottom = top;
    for (size_t panel = 0; panel < count; panel++) {
        if (panel > 0 && panel % columns == 0)
            top = bottom + 10;
        sk_point corner = {SK_PAGE_MARGIN + (double)(panel % columns) * (width + GUTTER), top};
        sk_picture_group(plot->picture, "panel", NULL);
        if (panels->name) {
            sk_sheet_heading(plot->picture, (sk_point){corner.x + plot->left, corner.y},
                             width - plot->left, panels->labels.items[panel], NULL, false);
            corner.y += HEADING;
        }
        double below = plot->draw_panel(plot, panel, corner, width);
        bottom = SK_MAX(bottom, below);
        sk_picture_group_end(plot->picture);
    }
    if (!plot->layout->bare)
        bottom = draw_paragraph(plot->picture, plot->chart->note,
                                (sk_point){SK_PAGE_MARGIN, bottom + 6}, inner - GUTTER);
    plot->picture->height = bottom + SK_PAGE_MARGIN;
    if (!plot->picture->title)
        plot->picture->title = plot->chart->measure;
}

double sk_plot_y_room(const sk_chart_axis *axis) {
    double widest = 0;
    for (int i = 0; i < axis->count; i++) {
        char label[SK_NUMBER_SIZE];
        sk_axis_label(sk_axis_tick(axis, i), label);
        widest = SK_MAX(widest, sk_type_width(label, tick_font.size, false));
    }
    return ceil(widest) + 28;
}

void sk_plot_y_axis(const sk_plot *plot, sk_box area, const char *title) {
    sk_font font = tick_font;
    font.align = SK_ALIGN_RIGHT;
    for (int i = 0; i < plot->y.count; i++) {
        char label[SK_NUMBER_SIZE];
        double tick = sk_axis_tick(&plot->y, i);
        double y = area.max.y - sk_axis_share(&plot->y, tick) * sk_box_extent(area).y;
        sk_picture_text(plot->picture, (sk_point){area.min.x - 6, y}, font,
                        sk_axis_label(tick, label));
        sk_picture_stroke(plot->picture, (sk_point){area.min.x, y}, (sk_point){area.max.x, y});
    }
    sk_picture_paint(plot->picture, (sk_paint){.stroke = SK_RULE, .width = 0.8});
    font = tick_font;
    font.angle = 90;
    font.room = sk_box_extent(area).y + 30;
    sk_point middle = {area.min.x - plot->left + 7, (area.min.y + area.max.y) / 2};
    sk_picture_text(plot->picture, middle, font, title);
}

static double draw_x_title(const sk_plot *plot, sk_box area, double top, const char *title) {
    if (!title)
        return top;
    sk_font font = tick_font;
    font.room = sk_box_extent(area).x;
    sk_picture_text(plot->picture, (sk_point){(area.min.x + area.max.x) / 2, top + 10}, font,
                    title);
    return top + 19;
}

double sk_plot_x_numbers(const sk_plot *plot, sk_box area, const char *title) {
    for (int i = 0; i < plot->x.count; i++) {
        char label[SK_NUMBER_SIZE];
        double tick = sk_axis_tick(&plot->x, i);
        sk_point at = {area.min.x + sk_axis_share(&plot->x, tick) * sk_box_extent(area).x,
                       area.max.y};
        sk_picture_text(plot->picture, (sk_point){at.x, at.y + 13}, tick_font,
                        sk_axis_label(tick, label));
        sk_picture_stroke(plot->picture, at, (sk_point){at.x, at.y + 4});
    }
    sk_picture_stroke(plot->picture, (sk_point){area.min.x, area.max.y}, area.max);
    sk_picture_paint(plot->picture, (sk_paint){.stroke = SK_INK, .width = 1});
    return draw_x_title(plot, area, area.max.y + 20, title);
}

double sk_plot_x_labels(const sk_plot *plot, sk_box area) {
    const sk_factor *columns = &plot->chart->factors[SK_BY_COLUMN];
    double pitch = sk_box_extent(area).x / (double)columns->labels.count, widest = 0;
    for (size_t i = 0; i < columns->labels.count; i++)
        widest = SK_MAX(widest, sk_type_width(columns->labels.items[i], tick_font.size, false));
    sk_font font = tick_font;
    double depth = 20;
    if (widest > pitch - 6) {
        /* Slanted labels must not run off the picture's left edge, so long ones stand upright. */
        widest = SK_MIN(widest, LONGEST_LABEL);
        bool upright = pitch < 22 || widest * sk_direction(SLANT).x > plot->left + pitch / 2 + 8;
        font = (sk_font){SK_MIN(font.size, SK_MAX(pitch, 5)), SK_INK, SK_ALIGN_RIGHT,
                         .angle = upright ? 90 : SLANT, .room = LONGEST_LABEL};
        depth = 14 + widest * font.size / tick_font.size * sk_direction(font.angle).y;
    }
    for (size_t i = 0; i < columns->labels.count; i++) {
        sk_point at = {area.min.x + ((double)i + 0.5) * pitch, area.max.y + (font.angle ? 8 : 12)};
        sk_picture_text(plot->picture, at, font, columns->labels.items[i]);
    }
    return draw_x_title(plot, area, area.max.y + depth, columns->name);
}

const char *sk_plot_figure(double value, double largest, char out[SK_NUMBER_SIZE]) {
    if (largest >= 1e7 || largest < 0.01)
        snprintf(out, SK_NUMBER_SIZE, "%.2g", value);
    else
        snprintf(out, SK_NUMBER_SIZE, "%.*f", largest > 200 ? 0 : largest > 2 ? 1 : 3, value);
    return out;
}
