/* Pages: single HTML files that hold their own styles, scripts and data, and ask the network for
 * nothing. */
#ifndef SK_DRAW_PAGE_H
#define SK_DRAW_PAGE_H

#include "draw/picture.h"

/* The text of a file in lib/draw/web/, which the build embeds: "scene.js". NULL if there is none.
 */
const char *sk_web_file(const char *name);

typedef struct {
    const char *title;
    const char *body; /* markup */
    const char
        *scripts; /* files of lib/draw/web/ with spaces between, in the order in which they run */
    const sk_text *data; /* JSON for loadData() in data.js; or NULL */
    bool connects;       /* it may fetch from the server that it came from */
} sk_page;

/* Appends the whole page. */
bool sk_page_write(const sk_page *page, sk_text *out, sk_error *err);

/* The bytes that JSON takes once it is packed; in a page it takes a third more. */
bool sk_page_packed_size(const sk_text *json, size_t *size, sk_error *err);

/* A page that shows a picture. */
bool sk_picture_html(const sk_picture *picture, sk_text *out, sk_error *err);

#endif
