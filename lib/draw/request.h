/* Pictures, charts and pages of whatever a dataset holds. A request has the flags of visualize, and
 * the files in draw/tables/ turn its tables into scenes. */
#ifndef SK_DRAW_REQUEST_H
#define SK_DRAW_REQUEST_H

#include "draw/sheet.h"
#include "sight/scenery.h"
#include "stats/study.h"
#include "table/map.h"

typedef enum { SK_DRAW_SVG, SK_DRAW_PNG, SK_DRAW_PDF, SK_DRAW_HTML } sk_draw_format;
typedef enum { SK_CHART_BARS, SK_CHART_GRID, SK_CHART_SURVIVAL } sk_chart_kind;

/* A set of layers: a bit for each entry of the list in layers.c. */
typedef uint64_t sk_layer_set;

typedef SK_VEC(double) sk_number_list;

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

    /* Worked out by sk_draw_request_parse. */
    sk_layer_set named, dropped;
    sk_number_list crop, times, gaps;
    sk_layout layout;
} sk_draw_request;

/* The name of each layer in turn, and NULL after the last. */
const char *sk_layer_name(int index);

/* Free it after a failure too. */
bool sk_draw_request_parse(sk_draw_request *asked, sk_error *err);
void sk_draw_request_free(sk_draw_request *asked);

/* Adds the layers of a level that a player sees, and that stay the same throughout a game. */
bool sk_draw_backdrop(sk_scene *scene, sk_map *map, const sk_shape *walk, const sk_shape *sight,
                      const sk_scenery *scenery, sk_error *err);

typedef SK_VEC(sk_map *) sk_map_list;

/* Each fills an empty text with a whole file, in the request's format. */
bool sk_draw_maps(const sk_draw_request *asked, const sk_dataset *dataset, const sk_map_list *maps,
                  sk_text *out, sk_error *err);
bool sk_draw_chart(const sk_draw_request *asked, const sk_study *study, sk_text *out,
                   sk_error *err);
bool sk_picture_encode(const sk_draw_request *asked, const sk_picture *picture, sk_text *out,
                       sk_error *err);

#endif
