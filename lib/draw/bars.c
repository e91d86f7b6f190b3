/* Grouped bars with their intervals. */
#include "draw/plot.h"

#include "draw/type.h"

#define WIDEST_BAR 56.0

/* The colour of bars that no legend tells apart: a light one, on which intervals show best. */
enum { LONE_SERIES = 4 };

/* The axis holds zero and every mean, and intervals as far as they leave the bars readable. */
static sk_chart_axis fit_axis(const sk_chart *chart) {
    double low = 0, high = 0, highest_mean = 0;
    for (size_t i = 0; i < chart->values.count; i++) {
        sk_estimate estimate = chart->values.items[i].estimate;
        low = fmin(low, estimate.mean);
        highest_mean = fmax(highest_mean, estimate.mean);
        high = fmax(high, fmax(estimate.mean, estimate.hi));
    }
    for (size_t i = 0; low < 0 && i < chart->values.count; i++)
        low = fmin(low, chart->values.items[i].estimate.lo);
    return sk_axis_around(low, SK_MIN(high, 3 * highest_mean), 8);
}

static double height_of(const sk_plot *plot, sk_box area, double value) {
    return area.max.y - sk_clamp(sk_axis_share(&plot->y, value), 0, 1) * sk_box_extent(area).y;
}

/* An end that is off the axis has no cap. */
static void draw_interval(const sk_plot *plot, sk_box area, sk_estimate estimate, double x,
                          double cap) {
    sk_picture_stroke(plot->picture, (sk_point){x, height_of(plot, area, estimate.lo)},
                      (sk_point){x, height_of(plot, area, estimate.hi)});
    for (int end = 0; end <= 1; end++) {
        double value = end ? estimate.hi : estimate.lo, y = height_of(plot, area, value);
        if (value >= plot->y.low && value <= plot->y.high)
            sk_picture_stroke(plot->picture, (sk_point){x - cap, y}, (sk_point){x + cap, y});
    }
    sk_picture_paint(plot->picture, (sk_paint){.stroke = SK_INK, .width = SK_MIN(1, cap)});
}

static void draw_bar(const sk_plot *plot, sk_box area, const sk_chart_value *value) {
    const sk_factor *factors = plot->chart->factors;
    double series = (double)factors[SK_BY_SERIES].labels.count;
    double pitch = sk_box_extent(area).x / (double)factors[SK_BY_COLUMN].labels.count;
    double width = SK_MIN(0.8 * pitch / series, WIDEST_BAR);
    double x = area.min.x + ((double)value->level[SK_BY_COLUMN] + 0.5) * pitch +
               ((double)value->level[SK_BY_SERIES] - (series - 1) / 2) * width;
    sk_estimate estimate = value->estimate;
    double top = height_of(plot, area, estimate.mean), base = height_of(plot, area, 0);
    sk_picture_group(plot->picture, "bar", NULL);
    sk_picture_box(plot->picture, (sk_box){{x - 0.45 * width, top}, {x + 0.45 * width, base}});
    size_t colour = factors[SK_BY_SERIES].name ? value->level[SK_BY_SERIES] : LONE_SERIES;
    sk_picture_paint(plot->picture, sk_plot_series_paint(colour, SK_LAYER_AREA));
    if (estimate.hi > estimate.lo)
        draw_interval(plot, area, estimate, x, SK_MIN(0.22 * width, 5));

    char figure[SK_NUMBER_SIZE];
    sk_font font = {SK_SMALL_TYPE - 1, SK_FAINT_INK, .align = SK_ALIGN_CENTRE};
    sk_plot_figure(plot->y.high * 0.99, plot->y.high, figure);
    if (sk_type_width(figure, font.size, false) < width - 1)
        sk_picture_text(plot->picture,
                        (sk_point){x, height_of(plot, area, fmax(estimate.mean, estimate.hi)) - 7},
                        font, sk_plot_figure(estimate.mean, plot->y.high, figure));
    sk_picture_group_end(plot->picture);
}

static double draw_panel(const sk_plot *plot, size_t panel, sk_point corner, double width) {
    sk_box area = sk_box_at(corner.x + plot->left, corner.y + 4, width - plot->left,
                            sk_clamp(0.5 * width, 170, 300));
    sk_plot_y_axis(plot, area, plot->chart->measure);
    for (size_t i = 0; i < plot->chart->values.count; i++) {
        const sk_chart_value *value = &plot->chart->values.items[i];
        if (value->level[SK_BY_PANEL] == panel && !isnan(value->estimate.mean))
            draw_bar(plot, area, value);
    }
    double base = height_of(plot, area, 0);
    sk_picture_stroke(plot->picture, (sk_point){area.min.x, base}, (sk_point){area.max.x, base});
    sk_picture_paint(plot->picture, (sk_paint){.stroke = SK_INK, .width = 1});
    return sk_plot_x_labels(plot, area);
}

void sk_chart_bars(sk_picture *picture, const sk_chart *chart, const sk_layout *layout) {
    double columns = (double)chart->factors[SK_BY_COLUMN].labels.count;
    double series = (double)chart->factors[SK_BY_SERIES].labels.count;
    sk_plot plot = {picture,
                    chart,
                    layout,
                    .y = fit_axis(chart),
                    .least_width = SK_MAX(columns * SK_MAX(16 * series, 50), 180),
                    .draw_panel = draw_panel};
    plot.left = sk_plot_y_room(&plot.y);
    sk_plot_panels(&plot, sk_plot_start(&plot, SK_LAYER_AREA));
}
