#include "draw/tables/subject.h"

#include "base/number.h"
#include "draw/page.h"

#include <string.h>

static bool parse_numbers(const char *flag, const char *text, sk_number_list *numbers,
                          sk_error *err) {
    for (const char *next = text; next;) {
        double number;
        const char *end = sk_number_scan(next, &number);
        if (!end || (*end && *end != ','))
            return sk_fail_usage(err, "--%s is \"%s\", not numbers with commas between", flag,
                                 text);
        if (!SK_PUSH(numbers, err, number))
            return false;
        next = *end ? end + 1 : NULL;
    }
    return true;
}

static bool parse_crop(sk_draw_request *asked, sk_error *err) {
    if (!asked->crop_text || strcmp(asked->crop_text, "all") == 0)
        return true;
    if (!parse_numbers("crop", asked->crop_text, &asked->crop, err))
        return false;
    const double *crop = asked->crop.items;
    if (asked->crop.count != 4 || crop[0] == crop[2] || crop[1] == crop[3] ||
        fabs(crop[0]) + fabs(crop[1]) + fabs(crop[2]) + fabs(crop[3]) > 4 * SK_COORDINATE_LIMIT)
        return sk_fail_usage(err, "--crop takes two opposite corners of a rectangle: X1,Y1,X2,Y2");
    return true;
}

bool sk_draw_request_parse(sk_draw_request *asked, sk_error *err) {
    asked->layout =
        (sk_layout){asked->width, asked->columns, asked->title, asked->unit, asked->bare};
    return sk_layers_parse("layers", asked->layers, &asked->named, err) &&
           sk_layers_parse("with", asked->with, &asked->named, err) &&
           sk_layers_parse("without", asked->without, &asked->dropped, err) &&
           parse_numbers("time", asked->time_text, &asked->times, err) &&
           parse_numbers("gap", asked->gap_text, &asked->gaps, err) && parse_crop(asked, err);
}

void sk_draw_request_free(sk_draw_request *asked) {
    SK_VEC_FREE(&asked->crop);
    SK_VEC_FREE(&asked->times);
    SK_VEC_FREE(&asked->gaps);
}

bool sk_picture_encode(const sk_draw_request *asked, const sk_picture *picture, sk_text *out,
                       sk_error *err) {
    switch (asked->format) {
    case SK_DRAW_PNG:
        return sk_picture_png(picture, asked->dpi, out, err);
    case SK_DRAW_PDF:
        return sk_picture_pdf(picture, out, err);
    case SK_DRAW_HTML:
        return sk_picture_html(picture, out, err);
    default:
        return sk_picture_svg(picture, out, err);
    }
}
