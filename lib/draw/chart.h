/* Private: charts of a measure over groups of episodes. The caller owns everything that a chart
 * points to.
 */
#ifndef SK_DRAW_CHART_H
#define SK_DRAW_CHART_H

#include "base/sample.h"
#include "draw/sheet.h"
#include "stats/survival.h"

/* One way in which groups differ, and its values in order. It has at least one, perhaps "". */
typedef struct {
    const char *name; /* NULL if the chart does not vary in this way */
    SK_VEC(const char *) labels;
} sk_factor;

typedef enum {
    SK_BY_PANEL,
    SK_BY_COLUMN, /* along the x axis; survival curves have none */
    SK_BY_SERIES, /* colours, or a grid's rows */
    SK_FACTOR_COUNT
} sk_factor_role;

typedef struct {
    size_t level[SK_FACTOR_COUNT]; /* its place in each factor's labels */
    sk_estimate estimate;          /* for bars and grids */
    sk_survival curve;
} sk_chart_value;

typedef struct {
    const char *measure; /* the axis's title */
    const char *note;    /* under the chart */
    sk_factor factors[SK_FACTOR_COUNT];
    SK_VEC(sk_chart_value) values; /* a combination may be missing */
} sk_chart;

/* Each draws into an empty picture. All panels share their scales. */
void sk_chart_bars(sk_picture *picture, const sk_chart *chart, const sk_layout *layout);
void sk_chart_grid(sk_picture *picture, const sk_chart *chart, const sk_layout *layout);
void sk_chart_survival(sk_picture *picture, const sk_chart *chart, const sk_layout *layout);

#endif
