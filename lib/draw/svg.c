/* The SVG back end. Text stays text, so that an editor can restyle it. There is no style sheet and
 * ids follow from content, so that several pictures can sit in one HTML page. */
#include "draw/picture.h"

#include "base/hash.h"
#include "draw/type.h"

#include <inttypes.h>

static void add_length(sk_text *out, double pixels) {
    sk_text_add_number(out, round(pixels * 100) / 100);
}

static void add_pair(sk_text *out, const char *before, double x, double y) {
    sk_text_add(out, before);
    add_length(out, x);
    sk_text_add_char(out, ' ');
    add_length(out, y);
}

static void add_attribute(sk_text *out, const char *name, double value) {
    sk_text_printf(out, " %s=\"", name);
    add_length(out, value);
    sk_text_add_char(out, '"');
}

static void add_colour(sk_text *out, const char *name, sk_colour colour) {
    sk_text_printf(out, " %s=\"#%06" PRIx32 "\"", name, colour >> 8);
    if ((colour & 0xff) != 0xff) {
        sk_text_printf(out, " %s-opacity=\"", name);
        add_length(out, sk_colour_channel(colour, 3));
        sk_text_add_char(out, '"');
    }
}

static void add_step(sk_text *out, const sk_pen_step *step) {
    double radius = round(step->radius * 100.0) / 100;
    switch (step->action) {
    case SK_PEN_MOVE:
    case SK_PEN_LINE:
        add_pair(out, step->action == SK_PEN_MOVE ? "M" : "L", step->at.x, step->at.y);
        break;
    case SK_PEN_CLOSE:
        sk_text_add_char(out, 'Z');
        break;
    case SK_PEN_CIRCLE:
        add_pair(out, "M", step->at.x - radius, step->at.y);
        for (int side = 1; side >= -1; side -= 2) {
            add_pair(out, "a", radius, radius);
            add_pair(out, " 0 0 1 ", 2 * side * radius, 0);
        }
        sk_text_add_char(out, 'Z');
        break;
    }
}

static void add_path(sk_text *out, const sk_picture *picture, const sk_picture_item *drawing) {
    sk_paint paint = drawing->path.paint;
    sk_text_add(out, "<path");
    if (paint.fill)
        add_colour(out, "fill", paint.fill);
    if (paint.even_odd)
        sk_text_add(out, " fill-rule=\"evenodd\"");
    if (paint.stroke) {
        add_colour(out, "stroke", paint.stroke);
        add_attribute(out, "stroke-width", paint.width);
        if (paint.dash > 0)
            add_attribute(out, "stroke-dasharray", paint.dash);
    }
    sk_text_add(out, " d=\"");
    for (size_t i = 0; i < drawing->path.count; i++)
        add_step(out, &picture->steps.items[drawing->path.first + i]);
    sk_text_add(out, "\"/>\n");
}

static void add_label(sk_text *out, const sk_picture_item *drawing) {
    sk_font font = drawing->label.font;
    sk_point at = drawing->label.at;
    sk_text_add(out, "<text");
    if (font.angle != 0) {
        add_pair(out, " transform=\"translate(", at.x, at.y);
        sk_text_add(out, ") rotate(");
        add_length(out, -font.angle);
        sk_text_add(out, ")\"");
    } else {
        add_attribute(out, "x", at.x);
        add_attribute(out, "y", at.y);
    }
    add_attribute(out, "font-size", font.size);
    add_colour(out, "fill", font.colour);
    if (font.bold)
        sk_text_add(out, " font-weight=\"bold\"");
    if (font.align != SK_ALIGN_LEFT)
        sk_text_printf(out, " text-anchor=\"%s\"", font.align == SK_ALIGN_RIGHT ? "end" : "middle");
    sk_text_add_char(out, '>');
    sk_type_add_markup(out, drawing->text);
    sk_text_add(out, "</text>\n");
}

static void add_group(sk_text *out, const sk_picture_item *drawing) {
    uint64_t id = 0;
    if (drawing->group.clipped) {
        sk_box clip = drawing->group.clip;
        double sides[] = {clip.min.x, clip.min.y, sk_box_extent(clip).x, sk_box_extent(clip).y};
        static const char *const names[] = {"x", "y", "width", "height"};
        for (size_t i = 0; i < SK_COUNT(sides); i++)
            id = sk_hash_number(id, sides[i]);
        sk_text_printf(out, "<clipPath id=\"clip%" PRIx64 "\"><rect", id);
        for (size_t i = 0; i < SK_COUNT(sides); i++)
            add_attribute(out, names[i], sides[i]);
        sk_text_add(out, "/></clipPath>\n");
    }
    sk_text_add(out, "<g class=\"");
    sk_type_add_markup(out, drawing->text);
    if (drawing->group.clipped)
        sk_text_printf(out, "\" clip-path=\"url(#clip%" PRIx64 ")", id);
    sk_text_add(out, "\">\n");
}

static void add_opening(sk_text *out, const sk_picture *picture) {
    double width = ceil(picture->width), height = ceil(picture->height);
    sk_text_add(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"");
    add_attribute(out, "width", width);
    add_attribute(out, "height", height);
    add_pair(out, " viewBox=\"0 0 ", width, height);
    sk_text_add(out, "\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\""
                     " font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">\n");
    if (picture->title) {
        sk_text_add(out, "<title>");
        sk_type_add_markup(out, picture->title);
        sk_text_add(out, "</title>\n");
    }
    sk_text_add(out, "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n");
}

bool sk_picture_svg(const sk_picture *picture, sk_text *out, sk_error *err) {
    if (!sk_picture_ok(picture, err))
        return false;
    add_opening(out, picture);
    for (size_t i = 0; i < picture->drawings.count; i++) {
        const sk_picture_item *drawing = &picture->drawings.items[i];
        switch (drawing->kind) {
        case SK_DRAW_PATH:
            add_path(out, picture, drawing);
            break;
        case SK_DRAW_TEXT:
            add_label(out, drawing);
            break;
        case SK_DRAW_GROUP:
            add_group(out, drawing);
            break;
        case SK_DRAW_GROUP_END:
            sk_text_add(out, "</g>\n");
            break;
        }
    }
    sk_text_add(out, "</svg>\n");
    return sk_text_ok(out, err);
}
