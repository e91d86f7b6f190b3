/* Scenes side by side, each with its title and scale bar, over one legend. */
#ifndef SK_DRAW_SHEET_H
#define SK_DRAW_SHEET_H

#include "draw/scene.h"

enum { SK_PAGE_MARGIN = 10 };

typedef struct {
    double width;      /* pixels; the height follows */
    int columns;       /* 0 to choose by the panels' shapes */
    const char *title; /* over the whole picture; may be NULL */
    const char *unit;  /* of length, for the scale bar */
    bool bare;         /* no titles, legend or scale bar */
} sk_layout;

static inline sk_layout sk_layout_defaults(void) {
    return (sk_layout){.width = 900, .unit = "units"};
}

/* Draws into an empty picture. It widens the scenes' colour scales to agree. */
void sk_sheet_draw(sk_picture *picture, sk_scene *scenes, size_t count, const sk_layout *layout);

typedef SK_VEC(sk_look) sk_look_list;

/* Keeps one look for each label, with a scale that holds every layer so labelled. */
void sk_sheet_gather_looks(const sk_scene *scene, sk_look_list *looks, sk_error *err);

/* Gives the scene's layers the scales of the gathered looks. */
void sk_sheet_share_scales(sk_scene *scene, const sk_look_list *looks);

/* Sets an empty picture's width and draws the layout's title. Returns the y where content starts.
 */
double sk_sheet_start(sk_picture *picture, const sk_layout *layout);

/* A bold title, and after it a plain subtitle, on the line whose top left is `corner`. Either may
 * be NULL. With `stacked` the subtitle has a line of its own. */
void sk_sheet_heading(sk_picture *picture, sk_point corner, double width, const char *title,
                      const char *subtitle, bool stacked);

#endif
