/* Reads a table as figures: the shape of each row, or of each group of rows that make one. */
#ifndef TABLECAT_FIGURES_H
#define TABLECAT_FIGURES_H

#include "geom/point.h"
#include "table/dataset.h"

typedef enum {
    FIGURE_NONE,
    FIGURE_POINT,
    FIGURE_LINE,
    FIGURE_POLYGON,
    FIGURE_POLYGONS
} figure_kind;

/* A line, or a ring that repeats its first point at its end. */
typedef struct {
    size_t first, count;
    bool hole;
} figure_part;

typedef struct {
    const char *map;
    figure_kind kind; /* FIGURE_NONE if the row's coordinates are empty */
    SK_VEC(sk_point) points;
    SK_VEC(figure_part) parts;
    /* The row's other cells; for a group of rows, those that they share. */
    const sk_column **columns;
    sk_value *cells;
    int cell_count;
} figure;

/* Called first with a NULL map, for the columns alone. */
typedef bool figure_visitor(void *context, const figure *next, sk_error *err);

bool figures_read(sk_dataset *dataset, const char *table, const char *layer, figure_visitor *visit,
                  void *context, sk_error *err);

#endif
