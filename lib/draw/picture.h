/* A picture as a list of paths and texts, which the back ends turn into files. Lengths are pixels
 * at 96 to the inch, with y down. A zeroed picture is empty. A failure sticks, so draw freely: the
 * back ends report it. */
#ifndef SK_DRAW_PICTURE_H
#define SK_DRAW_PICTURE_H

#include "base/memory.h"
#include "base/text.h"
#include "draw/theme.h"
#include "geom/point.h"

typedef struct {
    sk_colour fill, stroke;
    double width;  /* of the stroke */
    double dash;   /* the length of dashes and of the gaps between them; 0 for a solid line */
    bool even_odd; /* rings inside rings are holes */
} sk_paint;

typedef enum { SK_ALIGN_LEFT, SK_ALIGN_CENTRE, SK_ALIGN_RIGHT } sk_align;

typedef struct {
    double size;
    sk_colour colour;
    sk_align align;
    bool bold;
    double angle; /* degrees anticlockwise */
    double room;  /* text wider than this is cut short; 0 for no limit */
} sk_font;

typedef enum { SK_PEN_MOVE, SK_PEN_LINE, SK_PEN_CLOSE, SK_PEN_CIRCLE } sk_pen_action;

typedef struct {
    sk_pen_action action;
    float radius;
    sk_point at;
} sk_pen_step;

typedef enum { SK_DRAW_PATH, SK_DRAW_TEXT, SK_DRAW_GROUP, SK_DRAW_GROUP_END } sk_drawing_kind;

typedef struct {
    sk_drawing_kind kind;
    const char *text; /* a text's valid UTF-8, or a group's name */
    union {
        struct {
            size_t first, count; /* in the picture's steps */
            sk_paint paint;
        } path;
        struct {
            sk_point at; /* on the baseline */
            sk_font font;
        } label;
        struct {
            bool clipped;
            sk_box clip;
        } group;
    };
} sk_picture_item;

typedef struct {
    double width, height;
    const char *title; /* borrowed; may be NULL */
    SK_VEC(sk_picture_item) drawings;
    SK_VEC(sk_pen_step) steps;
    size_t painted; /* the steps that belong to finished paths */
    sk_arena arena;
    sk_error error;
} sk_picture;

void sk_picture_free(sk_picture *picture);
bool sk_picture_ok(const sk_picture *picture, sk_error *err);

/* These add to the current path, and sk_picture_paint finishes it. */
void sk_picture_move(sk_picture *picture, sk_point to);
void sk_picture_line(sk_picture *picture, sk_point to);
void sk_picture_close(sk_picture *picture);
void sk_picture_stroke(sk_picture *picture, sk_point from, sk_point to);
void sk_picture_polygon(sk_picture *picture, const sk_point *points, size_t count);
void sk_picture_box(sk_picture *picture, sk_box box);
void sk_picture_circle(sk_picture *picture, sk_point centre, double radius);
void sk_picture_paint(sk_picture *picture, sk_paint paint);

/* `at` is half way up the capitals, at the end or the middle that the font's alignment names. */
void sk_picture_text(sk_picture *picture, sk_point at, sk_font font, const char *text);

/* Groups nest, and become the classes of an SVG. `clip` may be NULL. */
void sk_picture_group(sk_picture *picture, const char *name, const sk_box *clip);
void sk_picture_group_end(sk_picture *picture);

/* The back ends append a whole file to `out`. Only PNG and PDF need cairo. */
bool sk_picture_svg(const sk_picture *picture, sk_text *out, sk_error *err);
bool sk_picture_png(const sk_picture *picture, double dots_per_inch, sk_text *out, sk_error *err);
bool sk_picture_pdf(const sk_picture *picture, sk_text *out, sk_error *err);

static inline sk_box sk_box_at(double x, double y, double width, double height) {
    return (sk_box){{x, y}, {x + width, y + height}};
}

static inline sk_box sk_box_grown(sk_box box, double margin) {
    return (sk_box){{box.min.x - margin, box.min.y - margin},
                    {box.max.x + margin, box.max.y + margin}};
}

static inline sk_point sk_box_extent(sk_box box) {
    return sk_sub(box.max, box.min);
}

#endif
