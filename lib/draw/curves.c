/* Survival curves: the share of episodes still waiting, against time. */
#include "draw/plot.h"

static sk_point place(const sk_plot *plot, sk_box area, double time, double remaining) {
    sk_point extent = sk_box_extent(area);
    return (sk_point){area.min.x + sk_axis_share(&plot->x, time) * extent.x,
                      area.max.y - remaining * extent.y};
}

static void draw_curve(const sk_plot *plot, sk_box area, const sk_chart_value *value) {
    const sk_survival *curve = &value->curve;
    sk_paint paint = sk_plot_series_paint(value->level[SK_BY_SERIES], SK_LAYER_LINES);
    sk_point pen = place(plot, area, 0, 1), end = pen;
    sk_picture_group(plot->picture, "curve", NULL);
    sk_picture_move(plot->picture, pen);
    for (size_t i = 0; i < curve->steps.count; i++) {
        end = place(plot, area, curve->steps.items[i].time, curve->steps.items[i].remaining);
        /* Steps too small to see are merged, so that a million episodes make a small file. */
        if (end.y - pen.y < 0.25 && i + 1 < curve->steps.count)
            continue;
        sk_picture_line(plot->picture, (sk_point){end.x, pen.y});
        sk_picture_line(plot->picture, end);
        pen = end;
    }
    end.x = place(plot, area, curve->end, 0).x;
    sk_picture_line(plot->picture, end);
    sk_picture_paint(plot->picture, paint);
    if (end.y < area.max.y) {
        sk_picture_circle(plot->picture, end, 2.8);
        sk_picture_paint(plot->picture, (sk_paint){SK_WHITE, paint.stroke, .width = 1.5});
    }
    sk_picture_group_end(plot->picture);
}

static double draw_panel(const sk_plot *plot, size_t panel, sk_point corner, double width) {
    sk_box area = sk_box_at(corner.x + plot->left, corner.y + 4, width - plot->left - 8,
                            sk_clamp(0.55 * width, 170, 320));
    sk_plot ruled = *plot;
    ruled.x = sk_axis_within(0, plot->x.high, (int)sk_clamp(width / 60, 2, 10));
    sk_plot_y_axis(plot, area, plot->chart->measure);
    double bottom = sk_plot_x_numbers(&ruled, area, "time, s");
    for (size_t i = 0; i < plot->chart->values.count; i++)
        if (plot->chart->values.items[i].level[SK_BY_PANEL] == panel)
            draw_curve(plot, area, &plot->chart->values.items[i]);
    return bottom;
}

void sk_chart_survival(sk_picture *picture, const sk_chart *chart, const sk_layout *layout) {
    double end = 0;
    for (size_t i = 0; i < chart->values.count; i++)
        end = fmax(end, chart->values.items[i].curve.end);
    sk_plot plot = {picture,
                    chart,
                    layout,
                    .x = {.high = end > 0 ? end : 1},
                    .y = {0, 100, 0, 25, 5},
                    .least_width = 220,
                    .draw_panel = draw_panel};
    plot.left = sk_plot_y_room(&plot.y);
    sk_plot_panels(&plot, sk_plot_start(&plot, SK_LAYER_LINES));
}
