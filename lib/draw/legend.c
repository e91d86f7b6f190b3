#include "draw/legend.h"

#include "draw/axis.h"
#include "draw/type.h"

enum { ROW = 20, BAR_ROW = 34, SWATCH = 18, SPACE = 6, BETWEEN = 16, BAR = 160, BAR_STEPS = 48 };
enum { GAUGE_STEPS = 24 };

/* A polygon round `at` whose corners are at the two radii in turn, starting straight up. */
static void add_spokes(sk_picture *picture, sk_point at, int corners, double even, double odd,
                       double turn) {
    sk_point points[10];
    for (int i = 0; i < corners; i++)
        points[i] = sk_step(at, sk_direction(turn - 90 + 360.0 * i / corners), i % 2 ? odd : even);
    sk_picture_polygon(picture, points, (size_t)corners);
}

static void add_drop(sk_picture *picture, sk_point at, double radius, sk_point facing) {
    enum { ARC = 16 };
    sk_point points[ARC + 2] = {sk_step(at, facing, 1.9 * radius)};
    for (int i = 0; i <= ARC; i++) {
        sk_point round = sk_scale(sk_direction(58 + 244.0 * i / ARC), radius);
        points[i + 1] = sk_step(sk_step(at, facing, round.x), sk_perpendicular(facing), round.y);
    }
    sk_picture_polygon(picture, points, SK_COUNT(points));
}

void sk_marker_add(sk_picture *picture, sk_marker marker, sk_point at, double radius,
                   double value) {
    switch (marker) {
    case SK_MARKER_DOT:
        sk_picture_circle(picture, at, radius);
        break;
    case SK_MARKER_SQUARE:
        add_spokes(picture, at, 4, 1.25 * radius, 1.25 * radius, 45);
        break;
    case SK_MARKER_DIAMOND:
        add_spokes(picture, at, 4, 1.25 * radius, 1.25 * radius, 0);
        break;
    case SK_MARKER_TRIANGLE:
        add_spokes(picture, at, 3, 1.4 * radius, 1.4 * radius, 0);
        break;
    case SK_MARKER_STAR:
        add_spokes(picture, at, 10, 1.5 * radius, 0.65 * radius, 0);
        break;
    case SK_MARKER_CROSS:
        add_spokes(picture, at, 8, 1.5 * radius, 0.45 * radius, 45);
        break;
    case SK_MARKER_AGENT:
        add_drop(picture, at, radius, sk_direction(value));
        break;
    case SK_MARKER_GAUGE:
        sk_picture_move(picture, (sk_point){at.x, at.y - radius});
        for (int i = 1; i <= GAUGE_STEPS; i++)
            sk_picture_line(picture,
                            sk_step(at, sk_direction(360 * value * i / GAUGE_STEPS - 90), radius));
        break;
    case SK_MARKER_SPEECH:
    case SK_MARKER_NAME:
        break;
    }
}

/* `at` is the middle of its left side. */
static void draw_swatch(sk_picture *picture, const sk_look *look, sk_point at) {
    sk_paint paint = look->paint;
    if (look->kind == SK_LAYER_LINES) {
        sk_picture_stroke(picture, at, (sk_point){at.x + SWATCH, at.y});
        paint.width = SK_MAX(paint.width, 1.4);
    } else if (look->kind == SK_LAYER_MARKS) {
        sk_marker_add(picture, look->marker, (sk_point){at.x + SWATCH / 2.0, at.y},
                      sk_clamp(look->size, 2.5, 5), look->marker == SK_MARKER_GAUGE ? 0.7 : 0);
    } else {
        sk_picture_box(picture, sk_box_at(at.x + 1, at.y - 5.5, SWATCH - 2, 11));
        paint.width = SK_MIN(paint.width, 0.8);
    }
    sk_picture_paint(picture, paint);
}

static void draw_bar(sk_picture *picture, sk_colour_scale scale, sk_point at) {
    for (int i = 0; i < BAR_STEPS; i++) {
        /* Each step runs on under the next, so that no seam shows. */
        double from = (double)BAR * i / BAR_STEPS,
               width = SK_MIN(2.0 * BAR / BAR_STEPS, BAR - from);
        sk_picture_box(picture, sk_box_at(at.x + from, at.y - 5, width, 10));
        sk_colour colour = sk_ramp_colour(scale.ramp, (i + 0.5) / BAR_STEPS);
        sk_picture_paint(picture, (sk_paint){.fill = colour});
    }
    sk_chart_axis axis = sk_axis_within(scale.low, scale.high, 5);
    for (int i = 0; i < axis.count; i++) {
        char label[SK_NUMBER_SIZE];
        double x = at.x + BAR * sk_axis_share(&axis, sk_axis_tick(&axis, i));
        sk_picture_text(picture, (sk_point){x, at.y + 15},
                        (sk_font){SK_SMALL_TYPE, SK_FAINT_INK, .align = SK_ALIGN_CENTRE},
                        sk_axis_label(sk_axis_tick(&axis, i), label));
        sk_picture_stroke(picture, (sk_point){x, at.y + 5}, (sk_point){x, at.y + 8});
    }
    sk_picture_box(picture, sk_box_at(at.x, at.y - 5, BAR, 10));
    sk_picture_paint(picture, (sk_paint){.stroke = SK_FAINT_INK, .width = 0.6});
}

typedef struct {
    double left, right;
    sk_point at; /* the top left corner of the next entry */
    double row;  /* the height of the current row */
} flow;

/* Returns the middle of the left side of a new entry. */
static sk_point flow_place(flow *entries, double width, double height) {
    if (entries->at.x > entries->left && entries->at.x + width > entries->right) {
        entries->at = (sk_point){entries->left, entries->at.y + entries->row};
        entries->row = 0;
    }
    sk_point place = {entries->at.x, entries->at.y + ROW / 2.0};
    entries->at.x += width + BETWEEN;
    entries->row = SK_MAX(entries->row, height);
    return place;
}

static void draw_entry(sk_picture *picture, flow *entries, const sk_look *look) {
    bool bar = look->scale.ramp != SK_RAMP_NONE;
    double key = bar ? BAR + 2 * SPACE : SWATCH + SPACE;
    sk_font font = {SK_BODY_TYPE, SK_INK, .room = entries->right - entries->left - key};
    double words = SK_MIN(sk_type_width(look->label, font.size, false), font.room);
    sk_point at = flow_place(entries, key + words, bar ? BAR_ROW : ROW);
    if (bar) {
        sk_picture_text(picture, at, font, look->label);
        draw_bar(picture, look->scale, (sk_point){at.x + words + 1.5 * SPACE, at.y});
    } else {
        draw_swatch(picture, look, at);
        sk_picture_text(picture, (sk_point){at.x + key, at.y}, font, look->label);
    }
}

double sk_legend_draw(sk_picture *picture, const char *heading, const sk_look *looks, size_t count,
                      sk_point corner, double width) {
    flow entries = {corner.x, corner.x + width, corner, 0};
    sk_picture_group(picture, "legend", NULL);
    if (heading) {
        sk_font font = {SK_BODY_TYPE, SK_INK, .bold = true, .room = width};
        double words = sk_type_width(heading, font.size, true);
        sk_picture_text(picture, flow_place(&entries, words - SPACE, ROW), font, heading);
    }
    /* Colour bars are taller, and come last. */
    for (int bars = 0; bars <= 1; bars++)
        for (size_t i = 0; i < count; i++)
            if ((looks[i].scale.ramp != SK_RAMP_NONE) == bars)
                draw_entry(picture, &entries, &looks[i]);
    sk_picture_group_end(picture);
    return entries.at.y + entries.row - corner.y;
}
