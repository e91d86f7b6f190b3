/* Private: what the kinds of chart share: the arrangement of panels, axes, and the legend of
 * series. */
#ifndef SK_DRAW_PLOT_H
#define SK_DRAW_PLOT_H

#include "draw/axis.h"
#include "draw/chart.h"

typedef struct sk_plot sk_plot;

struct sk_plot {
    sk_picture *picture;
    const sk_chart *chart;
    const sk_layout *layout;
    sk_chart_axis x, y; /* those that are numbers */
    double least_width; /* of a panel's plotting area, before panels go on to another row */
    double left;        /* room for the y axis */
    /* Draws one panel from its top left corner, and returns the y below it. */
    double (*draw_panel)(const sk_plot *plot, size_t panel, sk_point corner, double width);
};

/* Draws every panel from `top` down and the note under them, and sets the picture's height. */
void sk_plot_panels(const sk_plot *plot, double top);

/* Starts the picture with its title and a legend of the series, and returns the y below them. */
double sk_plot_start(const sk_plot *plot, sk_layer_kind swatch);

sk_paint sk_plot_series_paint(size_t series, sk_layer_kind swatch);

/* The room that sk_plot_y_axis needs. */
double sk_plot_y_room(const sk_chart_axis *axis);

/* Rules the area at the y axis's ticks, and labels them to its left. */
void sk_plot_y_axis(const sk_plot *plot, sk_box area, const char *title);

/* Each labels the area's bottom edge, and returns the y below. */
double sk_plot_x_numbers(const sk_plot *plot, sk_box area, const char *title);
double sk_plot_x_labels(const sk_plot *plot, sk_box area);

/* A value with as many decimals as suit an axis that reaches `largest`. Returns `out`. */
const char *sk_plot_figure(double value, double largest, char out[SK_NUMBER_SIZE]);

#endif
