/* A scene: layers of shapes in a map's own coordinates, each with its look and its words for the
 * legend. A sheet draws scenes as a picture, and a page hands one to the browser.
 * A zeroed scene is empty. It copies what it is given, and a failure sticks until sk_scene_ok. */
#ifndef SK_DRAW_SCENE_H
#define SK_DRAW_SCENE_H

#include "draw/picture.h"
#include "geom/shape.h"

typedef enum {
    SK_LAYER_AREA,    /* rings that make one area together, with holes */
    SK_LAYER_OUTSIDE, /* all but such an area */
    SK_LAYER_PATCHES, /* rings, each filled by itself */
    SK_LAYER_LINES,
    SK_LAYER_MARKS,
    SK_LAYER_CELLS, /* squares, given by their centres */
} sk_layer_kind;

typedef enum {
    SK_MARKER_DOT,
    SK_MARKER_SQUARE,
    SK_MARKER_DIAMOND,
    SK_MARKER_TRIANGLE,
    SK_MARKER_STAR,
    SK_MARKER_CROSS,
    SK_MARKER_AGENT,  /* a drop that points along the item's value, a heading */
    SK_MARKER_SPEECH, /* only the item's text, in a bubble */
    SK_MARKER_NAME,   /* only the item's text, faint, and centred on it */
    SK_MARKER_GAUGE,  /* a ring, of which the item's value is the share that is drawn */
} sk_marker;

/* Turns values into colours. Layers with the same label share one, widened to hold them all. */
typedef struct {
    sk_ramp ramp;
    double low, high;
} sk_colour_scale;

typedef struct {
    const char *name;  /* what people choose it by; several layers may share one */
    const char *label; /* for the legend; NULL to stay out of it */
    sk_layer_kind kind;
    sk_paint paint;
    sk_colour_scale scale; /* with a ramp, the items' values colour them */
    sk_marker marker;
    double size; /* a marker's radius in pixels, or a cell's side in map units */
    bool cased;  /* lines get a white edge, to stand out on any ground */
    bool arrows; /* lines show their direction */
} sk_look;

typedef struct {
    size_t first, count; /* in the layer's points */
    double value;
    const char *text; /* drawn in a cell or beside a mark where there is room; may be NULL */
} sk_item;

typedef struct sk_layer {
    sk_look look;
    SK_VEC(sk_point) points;
    SK_VEC(sk_item) items;
    struct sk_layer *next; /* the one drawn over it */
} sk_layer;

typedef struct {
    const char *title, *subtitle; /* may be NULL */
    sk_box view;                  /* the part to show */
    bool y_down;
    sk_layer *first, *last;
    sk_arena arena;
    sk_error error;
} sk_scene;

void sk_scene_free(sk_scene *scene);
bool sk_scene_ok(const sk_scene *scene, sk_error *err);

/* Text that lives as long as the scene. */
const char *sk_scene_printf(sk_scene *scene, const char *format, ...) SK_PRINTF(2, 3);

/* Starts a layer on top of the others; the calls below add to it. */
void sk_scene_layer(sk_scene *scene, sk_look look);

/* Moves the top layer to just under the first of that name, if there is one. */
void sk_scene_lower(sk_scene *scene, const char *name);

/* Starts an item, whose points follow. A scale's `high` grows to hold a finite value. */
void sk_scene_item(sk_scene *scene, double value, const char *text);
void sk_scene_point(sk_scene *scene, sk_point point);

/* Whole items: a mark or a cell, a straight line, a rectangle, and a shape's rings. */
void sk_scene_mark(sk_scene *scene, sk_point at, double value, const char *text);
void sk_scene_line(sk_scene *scene, sk_point from, sk_point to, double value);
void sk_scene_box(sk_scene *scene, sk_box box);
void sk_scene_shape(sk_scene *scene, const sk_shape *shape);

/* The two layers that every map has. The floor goes under heat maps and the walls over them. */
void sk_scene_floor(sk_scene *scene, const sk_shape *sight, const sk_shape *walk);
void sk_scene_walls(sk_scene *scene, const sk_shape *sight);

/* The box round the layers of that name, or round them all if it is NULL. */
sk_box sk_scene_bounds(const sk_scene *scene, const char *name);

sk_colour sk_colour_scale_at(sk_colour_scale scale, double value);

#endif
