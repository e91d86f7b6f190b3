/* A level as its file draws it, before anything is chosen to block: grids and shapes, each under a
 * label. Labels form a tree (group, layer, class, property...), and choosing one chooses all that
 * is under it. Every format is read into this, so choosing works alike in all of them.
 *
 * A failure to add sticks, so add freely and ask sk_drawing_ok at the end. */
#ifndef SK_IMPORT_DRAWING_H
#define SK_IMPORT_DRAWING_H

#include "import/area.h"
#include "table/degrees.h"

typedef enum {
    SK_LABEL_ROOT,
    SK_LABEL_LAYER,
    SK_LABEL_GROUP,
    SK_LABEL_VALUE, /* of a cell */
    SK_LABEL_CLASS,
    SK_LABEL_NAME,
    SK_LABEL_TILE,
    SK_LABEL_PROPERTY, /* "key=value" */
} sk_label_kind;

/* What things are used as: a set of these. */
enum {
    SK_USE_WALL = 1,
    SK_USE_LOW_WALL = 2,
    SK_USE_FLOOR = 4,
    SK_USE_GUARD = 8,
    SK_USE_HIDER = 16,
    SK_USE_PATROL = 32,
    SK_USE_CAMERA = 64,
    SK_USE_ZONE = 128,
    SK_USE_STOP = 256,
    SK_USE_DOOR = 512,
    SK_USE_MARKS = SK_USE_GUARD | SK_USE_HIDER | SK_USE_PATROL | SK_USE_CAMERA | SK_USE_ZONE |
                   SK_USE_STOP | SK_USE_DOOR,
};
typedef uint16_t sk_uses;

/* Label 0 is the root, and marks an empty cell. A label comes after its parent. */
typedef struct {
    const char *name;
    int32_t parent;
    sk_label_kind kind;
    sk_uses usual;   /* its use where the format gives it one, and no flag says otherwise */
    bool decorative; /* a layer that is never taken as the walls for want of another */
    bool passable;   /* it never blocks, whatever is chosen: a tile's image, beside its shapes */
} sk_label;

/* The name of the passable label of a tile that has no shapes. */
#define SK_SHAPELESS "shapeless"

/* The class of features that have no properties, and under it that of their lines, which are no
 * floor. */
#define SK_UNNAMED "unnamed"
#define SK_UNNAMED_LINES "lines"

typedef enum {
    SK_PIECE_POINT,
    SK_PIECE_LINE,
    SK_PIECE_LOOP,    /* a closed line, which blocks along its length only */
    SK_PIECE_POLYGON, /* an outer ring and its holes, repaired if need be */
    SK_PIECE_NONZERO, /* outlines filled by that rule */
    SK_PIECE_EVEN_ODD,
} sk_piece_kind;

typedef struct {
    sk_piece_kind kind;
    int32_t label;
    int32_t first_point, points, first_outline, outlines;
    const char *title;     /* for messages: `object 12 "gate"`; or NULL */
    const char *name, *id; /* its own, or NULL */
    bool marker;           /* a sprite or a disc: it stands for a place, and is no route */
    bool echo;             /* more of the object before, so it marks no place of its own */
    bool inert;            /* only a mark: it blocks nothing, whatever its label is used as */
    sk_cap cap;
    double width;         /* of a line; 0 for the usual thickness */
    double heading, wait; /* NaN and 0 unless the file says */
    double route;         /* the guard whose waypoint it is, or NaN */
} sk_piece;

typedef struct {
    sk_point origin, cell;
    int32_t width, height;
    int32_t layer;    /* a label */
    uint32_t *labels; /* row by row */
} sk_cell_grid;

typedef struct {
    const char *name;        /* of a level among several in one file; else NULL */
    SK_VEC(sk_label) labels; /* the same in all of a file's levels, and owned by its last */
    SK_VEC(sk_piece) pieces;
    SK_VEC(sk_cell_grid) patches;
    SK_VEC(sk_point) points;
    SK_VEC(int32_t) outlines; /* how many points each has */

    sk_box frame; /* the floor, unless something is chosen as that; empty for all that is drawn */
    /* A point p is origin + factor * turned(p / unit) on the map, before --scale. */
    sk_point unit, origin;
    double factor, turn;
    sk_projection projection; /* that its points have been through, to metres */
    bool y_down;
    bool must_choose;   /* the format does not say what blocks */
    bool bare_is_floor; /* polygons that nothing tells apart are the free space */
    bool uniform;       /* all is drawn alike, so all is wall unless some of it is named so */
    bool says_floor;    /* all that is free is meant to be walked on: none is blank canvas */
    bool fit_frame;     /* the grids chosen as walls give the frame and the unit */

    SK_VEC(int32_t) table; /* labels by hash */
    size_t cells, lookups; /* spent so far, against the limits */
    sk_arena arena;
    sk_error *err;
    bool failed;
} sk_drawing;

/* `err` takes the first failure, and must outlive the adding. */
void sk_drawing_init(sk_drawing *drawing, sk_error *err);
void sk_drawing_free(sk_drawing *drawing);

static inline bool sk_drawing_ok(const sk_drawing *drawing) {
    return !drawing->failed;
}

/* Finds or adds a label. An empty or NULL name gives `parent` back. */
int32_t sk_drawing_label(sk_drawing *drawing, int32_t parent, sk_label_kind kind, const char *name);
int32_t sk_drawing_property(sk_drawing *drawing, int32_t parent, const char *key,
                            const char *value);

/* A label under the root, with its usual use. */
int32_t sk_drawing_usual(sk_drawing *drawing, sk_label_kind kind, const char *name, sk_uses use);

/* A piece to fill in and then begin. Its points follow, with sk_drawing_outline before each
 * outline but the first. */
static inline sk_piece sk_piece_make(sk_piece_kind kind, int32_t label) {
    return (sk_piece){
        .kind = kind, .label = label, .cap = SK_CAP_SQUARE, .heading = NAN, .route = NAN};
}
void sk_drawing_begin(sk_drawing *drawing, sk_piece piece);
void sk_drawing_outline(sk_drawing *drawing);
void sk_drawing_point(sk_drawing *drawing, sk_point point);
void sk_drawing_box(sk_drawing *drawing, sk_piece piece, sk_box box);

/* Text that lives as long as the drawing. */
const char *sk_drawing_text(sk_drawing *drawing, const char *format, ...) SK_PRINTF(2, 3);

/* Adds a grid of empty cells, and returns them; NULL after a failure. */
uint32_t *sk_drawing_patch(sk_drawing *drawing, int32_t layer, sk_point origin, sk_point cell,
                           double width, double height);

/* A grid of unit cells that is the whole level. */
uint32_t *sk_drawing_grid(sk_drawing *drawing, double width, double height);

sk_box sk_patch_bounds(const sk_cell_grid *patch);
sk_box sk_patch_cell(const sk_cell_grid *patch, int32_t cell);
sk_box sk_piece_bounds(const sk_drawing *drawing, const sk_piece *piece);
sk_box sk_drawing_bounds(const sk_drawing *drawing);

/* Its frame, or else the bounds of all but its inert pieces. */
sk_box sk_drawing_frame(const sk_drawing *drawing);

static inline sk_point sk_piece_middle(const sk_drawing *drawing, const sk_piece *piece) {
    sk_box bounds = sk_piece_bounds(drawing, piece);
    return sk_midpoint(bounds.min, bounds.max);
}

static inline bool sk_piece_is_line(const sk_piece *piece) {
    return piece->kind == SK_PIECE_LINE || piece->kind == SK_PIECE_LOOP;
}

static inline bool sk_piece_can_block(const sk_piece *piece) {
    return piece->kind != SK_PIECE_POINT && piece->points > 1 && !piece->inert;
}

/* Whether a cell, or a shape that can block, has one of these uses. `uses` is by label. */
bool sk_drawing_has(const sk_drawing *drawing, const sk_uses *uses, sk_uses wanted);

/* 0 for an empty box. */
static inline double sk_box_area(sk_box box) {
    return fmax(box.max.x - box.min.x, 0) * fmax(box.max.y - box.min.y, 0);
}

#endif
