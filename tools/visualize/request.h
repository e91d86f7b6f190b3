/* What visualize was asked to draw, and the files that each draw one kind of thing. */
#ifndef TOOLS_VISUALIZE_REQUEST_H
#define TOOLS_VISUALIZE_REQUEST_H

#include "cli/stage.h"
#include "draw/sheet.h"

typedef enum { FORMAT_SVG, FORMAT_PNG, FORMAT_PDF, FORMAT_HTML } output_format;
typedef enum { CHART_BARS, CHART_GRID, CHART_SURVIVAL } chart_kind;

/* A set of layers: a bit for each entry of the list in layers.c. */
typedef uint64_t layer_set;

typedef SK_VEC(double) number_list;

/* Choices that were not made are -1, NULL or empty. */
typedef struct {
    int format;
    int width, dpi, columns;
    const char *title, *unit;
    bool bare;

    const char *layers, *with, *without;
    const char *crop_text, *time_text, *gap_text;
    const char *run;
    int episode;
    bool volume;
    sk_point angles;

    const char *chart, *by;
    int kind;
    bool pool;

    /* Worked out from the above. */
    layer_set named, dropped;
    number_list crop, times, gaps;
    sk_layout layout;
} request;

bool draw_maps(sk_stage *stage, sk_error *err);
bool draw_chart(sk_stage *stage, sk_error *err);

/* Write to -o or standard output. */
bool write_picture(const sk_stage *stage, const sk_picture *picture, sk_error *err);
bool write_bytes(const sk_stage *stage, const sk_text *bytes, sk_error *err);

/* Settles the format from --format and -o. */
bool choose_format(sk_stage *stage, sk_error *err);

#endif
