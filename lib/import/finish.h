/* From free space to a map's two layers: clean, shrink by the agents' radius, keep one region or
 * all, and put the rings in canonical form. */
#ifndef SK_IMPORT_FINISH_H
#define SK_IMPORT_FINISH_H

#include "base/text.h"
#include "geom/shape.h"

typedef struct {
    sk_shape sight, walk;
    bool y_down; /* how the level is drawn */
} sk_layers;

/* SK_KEEP_AUTO is the largest, unless a level's file shows another to be meant. */
typedef enum { SK_KEEP_LARGEST, SK_KEEP_ALL, SK_KEEP_AT, SK_KEEP_AUTO } sk_keep;

/* Lengths are in map units. Zeroed options are the defaults. */
typedef struct {
    double seal;     /* gaps in the outer wall up to this wide close, and the outside goes */
    double min_area; /* free-standing obstacles and regions under this area go */
    double smooth;   /* how far a wall may move in being straightened */
    double radius;
    sk_keep keep;
    sk_point keep_at;
} sk_finish_options;

/* Reads "auto", "largest", "all" or "X,Y". */
bool sk_finish_parse_keep(const char *text, sk_finish_options *options, sk_error *err);

/* On entry `sight` is the free space, as sk_grid_trace or sk_area_subtract give it, and `walk` is
 * the part of it that low walls leave, or empty if there are none. Adds a line to `notes` for each
 * thing dropped. Fails, naming the cause, if nowhere is left to walk. */
bool sk_finish(sk_layers *layers, const sk_finish_options *options, sk_text *notes, sk_error *err);

/* Its two halves: up to the walk layer with all its regions, and from there. */
bool sk_finish_shapes(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                      sk_error *err);
bool sk_finish_regions(sk_layers *layers, const sk_finish_options *options, sk_text *notes,
                       sk_error *err);

enum { SK_POINT_TEXT_SIZE = 64 };

/* A point of few digits in the region, and the same as --keep takes it. */
bool sk_region_name(const sk_shape *shape, int32_t region, sk_point *point,
                    char text[SK_POINT_TEXT_SIZE], sk_error *err);

void sk_layers_free(sk_layers *layers);

#endif
