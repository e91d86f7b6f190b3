/* A measure over two settings, as coloured cells with their figures. */
#include "draw/plot.h"

#include "draw/legend.h"
#include "draw/type.h"

#include <stdio.h>

enum { LONGEST_LABEL = 130 };

static sk_colour_scale scale_of(const sk_plot *plot) {
    return (sk_colour_scale){SK_RAMP_COOL, plot->y.low, plot->y.high};
}

static void draw_cell(const sk_plot *plot, sk_box cell, sk_estimate estimate) {
    sk_colour colour = sk_colour_scale_at(scale_of(plot), estimate.mean);
    sk_picture_group(plot->picture, "cell", NULL);
    sk_picture_box(plot->picture, cell);
    sk_picture_paint(plot->picture, (sk_paint){colour, SK_WHITE, .width = 1.2});

    char figure[SK_NUMBER_SIZE], spread[SK_NUMBER_SIZE + 4];
    sk_point extent = sk_box_extent(cell), middle = sk_midpoint(cell.min, cell.max);
    sk_font font = {.colour = sk_colour_for_text(colour), .align = SK_ALIGN_CENTRE};
    sk_plot_figure(0.99 * plot->y.high, plot->y.high, figure);
    font.size = SK_MIN(SK_BODY_TYPE + 1, 0.85 * extent.x / sk_type_width(figure, 1, false));
    bool roomy = font.size >= SK_BODY_TYPE && extent.y >= 32 && !isnan(estimate.hi);
    if (font.size >= 7)
        sk_picture_text(plot->picture, (sk_point){middle.x, middle.y - (roomy ? 6 : 0)}, font,
                        sk_plot_figure(estimate.mean, plot->y.high, figure));
    if (roomy) {
        font.size = SK_SMALL_TYPE - 1;
        snprintf(spread, sizeof spread, "±%s",
                 sk_plot_figure(estimate.hi - estimate.mean, plot->y.high, figure));
        sk_picture_text(plot->picture, (sk_point){middle.x, middle.y + 8}, font, spread);
    }
    sk_picture_group_end(plot->picture);
}

static double draw_panel(const sk_plot *plot, size_t panel, sk_point corner, double width) {
    const sk_factor *rows = &plot->chart->factors[SK_BY_SERIES];
    sk_point cell = {.x = (width - plot->left) /
                          (double)plot->chart->factors[SK_BY_COLUMN].labels.count};
    cell.y = sk_clamp(0.75 * cell.x, 18, 56);
    sk_box area = sk_box_at(corner.x + plot->left, corner.y, width - plot->left,
                            cell.y * (double)rows->labels.count);
    for (size_t i = 0; i < plot->chart->values.count; i++) {
        const sk_chart_value *value = &plot->chart->values.items[i];
        sk_box box = sk_box_at(area.min.x + cell.x * (double)value->level[SK_BY_COLUMN],
                               area.max.y - cell.y * (double)(value->level[SK_BY_SERIES] + 1),
                               cell.x, cell.y);
        if (value->level[SK_BY_PANEL] == panel && !isnan(value->estimate.mean))
            draw_cell(plot, box, value->estimate);
    }
    for (size_t row = 0; row < rows->labels.count; row++)
        sk_picture_text(plot->picture,
                        (sk_point){area.min.x - 5, area.max.y - cell.y * ((double)row + 0.5)},
                        (sk_font){SK_BODY_TYPE, SK_INK, SK_ALIGN_RIGHT, .room = LONGEST_LABEL},
                        rows->labels.items[row]);
    sk_picture_text(plot->picture, (sk_point){corner.x + 7, (area.min.y + area.max.y) / 2},
                    (sk_font){SK_BODY_TYPE, SK_INK, SK_ALIGN_CENTRE, .angle = 90}, rows->name);
    return sk_plot_x_labels(plot, area);
}

void sk_chart_grid(sk_picture *picture, const sk_chart *chart, const sk_layout *layout) {
    const sk_factor *rows = &chart->factors[SK_BY_SERIES];
    double low = 0, high = 0, widest = 0;
    for (size_t i = 0; i < chart->values.count; i++) {
        low = fmin(low, chart->values.items[i].estimate.mean);
        high = fmax(high, chart->values.items[i].estimate.mean);
    }
    for (size_t i = 0; i < rows->labels.count; i++)
        widest = SK_MAX(widest, sk_type_width(rows->labels.items[i], SK_BODY_TYPE, false));
    sk_plot plot = {picture,
                    chart,
                    layout,
                    .y = sk_axis_around(low, high, 10),
                    .least_width =
                        SK_MAX(42 * (double)chart->factors[SK_BY_COLUMN].labels.count, 150),
                    .left = SK_MIN(widest, LONGEST_LABEL) + 26,
                    .draw_panel = draw_panel};
    sk_look bar = {.label = chart->measure, .scale = scale_of(&plot)};
    sk_point corner = {SK_PAGE_MARGIN, sk_sheet_start(picture, layout)};
    double taken = sk_legend_draw(picture, NULL, &bar, 1, corner, layout->width - 2 * corner.x);
    sk_plot_panels(&plot, corner.y + taken + 6);
}
