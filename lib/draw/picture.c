#include "draw/picture.h"

#include "draw/type.h"

void sk_picture_free(sk_picture *picture) {
    SK_VEC_FREE(&picture->drawings);
    SK_VEC_FREE(&picture->steps);
    sk_arena_free(&picture->arena);
    *picture = (sk_picture){0};
}

bool sk_picture_ok(const sk_picture *picture, sk_error *err) {
    if (picture->error.status != SK_OK)
        return sk_fail(err, "%s", picture->error.message);
    return sk_arena_ok(&picture->arena, err);
}

static void add_step(sk_picture *picture, sk_pen_action action, sk_point at, double radius) {
    /* Far beyond any page, and within what the back ends' integers hold. */
    const double limit = 4e6;
    if (isnan(at.x) || isnan(at.y))
        return;
    at = (sk_point){sk_clamp(at.x, -limit, limit), sk_clamp(at.y, -limit, limit)};
    (void)SK_PUSH(&picture->steps, &picture->error, (sk_pen_step){action, (float)radius, at});
}

static void add_drawing(sk_picture *picture, sk_picture_item drawing) {
    (void)SK_PUSH(&picture->drawings, &picture->error, drawing);
}

void sk_picture_move(sk_picture *picture, sk_point to) {
    add_step(picture, SK_PEN_MOVE, to, 0);
}

void sk_picture_line(sk_picture *picture, sk_point to) {
    add_step(picture, SK_PEN_LINE, to, 0);
}

void sk_picture_close(sk_picture *picture) {
    add_step(picture, SK_PEN_CLOSE, (sk_point){0, 0}, 0);
}

void sk_picture_circle(sk_picture *picture, sk_point centre, double radius) {
    add_step(picture, SK_PEN_CIRCLE, centre, radius);
}

void sk_picture_stroke(sk_picture *picture, sk_point from, sk_point to) {
    sk_picture_move(picture, from);
    sk_picture_line(picture, to);
}

void sk_picture_polygon(sk_picture *picture, const sk_point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_step(picture, i == 0 ? SK_PEN_MOVE : SK_PEN_LINE, points[i], 0);
    sk_picture_close(picture);
}

void sk_picture_box(sk_picture *picture, sk_box box) {
    sk_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    sk_picture_polygon(picture, corners, SK_COUNT(corners));
}

void sk_picture_paint(sk_picture *picture, sk_paint paint) {
    size_t first = picture->painted, count = picture->steps.count - first;
    picture->painted = picture->steps.count;
    if (count > 0)
        add_drawing(picture,
                    (sk_picture_item){.kind = SK_DRAW_PATH, .path = {first, count, paint}});
}

void sk_picture_text(sk_picture *picture, sk_point at, sk_font font, const char *text) {
    if (!text || !*text)
        return;
    sk_text fitted = {0};
    sk_type_add_fitted(&fitted, text, font.size, font.bold, font.room > 0 ? font.room : INFINITY);
    if (sk_text_ok(&fitted, &picture->error)) {
        sk_point down = sk_direction(90 - font.angle);
        sk_picture_item drawing = {.kind = SK_DRAW_TEXT,
                                   .text =
                                       sk_arena_strdup(&picture->arena, sk_text_string(&fitted)),
                                   .label = {sk_step(at, down, 0.35 * font.size), font}};
        add_drawing(picture, drawing);
    }
    sk_text_free(&fitted);
}

void sk_picture_group(sk_picture *picture, const char *name, const sk_box *clip) {
    sk_picture_item drawing = {.kind = SK_DRAW_GROUP,
                               .text = sk_arena_strdup(&picture->arena, name)};
    if (clip) {
        drawing.group.clipped = true;
        drawing.group.clip = *clip;
    }
    add_drawing(picture, drawing);
}

void sk_picture_group_end(sk_picture *picture) {
    add_drawing(picture, (sk_picture_item){.kind = SK_DRAW_GROUP_END});
}
