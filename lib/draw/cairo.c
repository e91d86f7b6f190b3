/* The PNG and PDF back ends: the only file that needs cairo. */
#include "draw/picture.h"

#include <cairo/cairo-pdf.h>
#include <cairo/cairo.h>

#define PIXELS_PER_INCH 96.0
#define POINTS_PER_INCH 72.0
#define LONGEST_SIDE 32767 /* cairo's own limit */
#define MOST_DOTS 2.5e8    /* a gigabyte */

static void set_colour(cairo_t *cairo, sk_colour colour) {
    cairo_set_source_rgba(cairo, sk_colour_channel(colour, 0), sk_colour_channel(colour, 1),
                          sk_colour_channel(colour, 2), sk_colour_channel(colour, 3));
}

static void follow_step(cairo_t *cairo, const sk_pen_step *step) {
    switch (step->action) {
    case SK_PEN_MOVE:
        cairo_move_to(cairo, step->at.x, step->at.y);
        break;
    case SK_PEN_LINE:
        cairo_line_to(cairo, step->at.x, step->at.y);
        break;
    case SK_PEN_CLOSE:
        cairo_close_path(cairo);
        break;
    case SK_PEN_CIRCLE:
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, step->at.x, step->at.y, step->radius, 0, 2 * SK_PI);
        cairo_close_path(cairo);
        break;
    }
}

static void draw_path(cairo_t *cairo, const sk_picture *picture, const sk_picture_item *drawing) {
    sk_paint paint = drawing->path.paint;
    for (size_t i = 0; i < drawing->path.count; i++)
        follow_step(cairo, &picture->steps.items[drawing->path.first + i]);
    if (paint.fill) {
        set_colour(cairo, paint.fill);
        cairo_set_fill_rule(cairo,
                            paint.even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
        cairo_fill_preserve(cairo);
    }
    if (paint.stroke) {
        set_colour(cairo, paint.stroke);
        cairo_set_line_width(cairo, paint.width);
        cairo_set_dash(cairo, &paint.dash, paint.dash > 0, 0);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static void draw_label(cairo_t *cairo, const sk_picture_item *drawing) {
    sk_font font = drawing->label.font;
    cairo_save(cairo);
    cairo_translate(cairo, drawing->label.at.x, drawing->label.at.y);
    cairo_rotate(cairo, -font.angle * SK_PI / 180);
    cairo_select_font_face(cairo, "Arial", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, font.size);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, drawing->text, &extents);
    double shift = font.align == SK_ALIGN_RIGHT ? 1 : font.align == SK_ALIGN_CENTRE ? 0.5 : 0;
    cairo_move_to(cairo, -shift * extents.x_advance, 0);
    set_colour(cairo, font.colour);
    cairo_show_text(cairo, drawing->text);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

static void start_group(cairo_t *cairo, const sk_picture_item *drawing) {
    cairo_save(cairo);
    if (drawing->group.clipped) {
        sk_box clip = drawing->group.clip;
        sk_point extent = sk_box_extent(clip);
        cairo_rectangle(cairo, clip.min.x, clip.min.y, extent.x, extent.y);
        cairo_clip(cairo);
    }
}

static void prepare(cairo_t *cairo, double scale) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    set_colour(cairo, SK_WHITE);
    cairo_paint(cairo);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
}

static cairo_status_t render(const sk_picture *picture, cairo_surface_t *surface, double scale) {
    cairo_t *cairo = cairo_create(surface);
    prepare(cairo, scale);
    for (size_t i = 0; i < picture->drawings.count; i++) {
        const sk_picture_item *drawing = &picture->drawings.items[i];
        switch (drawing->kind) {
        case SK_DRAW_PATH:
            draw_path(cairo, picture, drawing);
            break;
        case SK_DRAW_TEXT:
            draw_label(cairo, drawing);
            break;
        case SK_DRAW_GROUP:
            start_group(cairo, drawing);
            break;
        case SK_DRAW_GROUP_END:
            cairo_restore(cairo);
            break;
        }
    }
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

static cairo_status_t append(void *context, const unsigned char *bytes, unsigned int length) {
    sk_text *out = context;
    sk_text_add_bytes(out, bytes, length);
    return out->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

static bool finish(cairo_surface_t *surface, cairo_status_t status, sk_error *err) {
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           sk_fail(err, "cannot draw the picture: %s", cairo_status_to_string(status));
}

bool sk_picture_png(const sk_picture *picture, double dots_per_inch, sk_text *out, sk_error *err) {
    double scale = dots_per_inch / PIXELS_PER_INCH;
    double width = ceil(ceil(picture->width) * scale), height = ceil(ceil(picture->height) * scale);
    if (!sk_picture_ok(picture, err))
        return false;
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_DOTS)
        return sk_fail(err,
                       "a PNG of %.0f by %.0f dots is too large: lower --dpi or --width, or write "
                       "SVG or PDF",
                       width, height);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    cairo_status_t status = render(picture, surface, scale);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, append, out);
    return finish(surface, status, err);
}

bool sk_picture_pdf(const sk_picture *picture, sk_text *out, sk_error *err) {
    double scale = POINTS_PER_INCH / PIXELS_PER_INCH;
    if (!sk_picture_ok(picture, err))
        return false;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        append, out, ceil(picture->width) * scale, ceil(picture->height) * scale);
    /* Without this the file holds the clock's time, and equal inputs give different bytes. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return finish(surface, render(picture, surface, scale), err);
}
