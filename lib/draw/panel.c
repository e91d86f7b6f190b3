#include "draw/panel.h"

#include "draw/legend.h"
#include "draw/type.h"

enum {
    SHADES = 64,  /* of a ramp; items of one shade share a path */
    BATCH = 2000, /* items in a path, which keeps each within what SVG readers take */
    MOST_NOTES = 64,
};

typedef struct {
    sk_picture *picture;
    sk_box box, near; /* the panel, and with the margin from which a marker can reach into it */
    sk_point centre;  /* in the map */
    sk_point zoom;    /* y is negative when the map's y runs up */
    const sk_layer *layer;
    double weight; /* 1, or less for a layer so dense that full strokes would clog */
    sk_box notes[MOST_NOTES];
    int note_count;
} panel;

static sk_point place(const panel *view, size_t index) {
    sk_point offset = sk_sub(view->layer->points.items[index], view->centre);
    sk_point middle = sk_midpoint(view->box.min, view->box.max);
    return (sk_point){middle.x + offset.x * view->zoom.x, middle.y + offset.y * view->zoom.y};
}

/* A bit for each side of the box that the point is beyond. */
static int sides_beyond(sk_box box, sk_point point) {
    return (point.x < box.min.x) | (point.x > box.max.x) << 1 | (point.y < box.min.y) << 2 |
           (point.y > box.max.y) << 3;
}

static double weight_of(const panel *view) {
    const sk_layer *layer = view->layer;
    size_t shown = 0;
    for (size_t i = 0; i < layer->points.count; i++)
        shown += sk_box_holds(view->box, place(view, i));
    sk_point extent = sk_box_extent(view->box);
    double spacing = sqrt(extent.x * extent.y / (double)(shown + 1));
    double roomy = layer->look.kind == SK_LAYER_MARKS ? 14 * layer->look.size : 16;
    return sk_clamp(spacing / roomy, layer->look.kind == SK_LAYER_MARKS ? 0.2 : 0.35, 1);
}

/* Leaves out the points that are off the panel, on the same side as both their neighbours. */
static void add_outline(const panel *view, const sk_item *item, bool closed) {
    int all = ~0; /* which also leaves out an item with no points */
    for (size_t i = 0; i < item->count && all; i++)
        all &= sides_beyond(view->near, place(view, item->first + i));
    if (all)
        return;
    sk_point kept = place(view, item->first);
    sk_picture_move(view->picture, kept);
    for (size_t i = 1; i < item->count; i++) {
        sk_point at = place(view, item->first + i);
        if (i + 1 < item->count && (sides_beyond(view->near, kept) & sides_beyond(view->near, at) &
                                    sides_beyond(view->near, place(view, item->first + i + 1))))
            continue;
        sk_picture_line(view->picture, at);
        kept = at;
    }
    if (closed)
        sk_picture_close(view->picture);
}

static sk_paint paint_of(const panel *view) {
    sk_paint paint = view->layer->look.paint;
    paint.width *= view->weight;
    paint.dash *= view->weight;
    return paint;
}

static void draw_area(const panel *view) {
    const sk_layer *layer = view->layer;
    sk_paint paint = paint_of(view);
    paint.even_odd = true;
    if (layer->look.kind == SK_LAYER_OUTSIDE)
        sk_picture_box(view->picture, view->near);
    for (size_t i = 0; i < layer->items.count; i++)
        add_outline(view, &layer->items.items[i], true);
    sk_picture_paint(view->picture, paint);
}

static void draw_patches(const panel *view) {
    for (size_t i = 0; i < view->layer->items.count; i++) {
        add_outline(view, &view->layer->items.items[i], true);
        sk_picture_paint(view->picture, paint_of(view));
    }
}

static int shade_of(const sk_layer *layer, const sk_item *item) {
    sk_colour_scale scale = layer->look.scale;
    if (!scale.ramp || !(scale.high > scale.low) || !(item->value > scale.low))
        return 0;
    double share = SK_MIN((item->value - scale.low) / (scale.high - scale.low), 1);
    return (int)lround(share * (SHADES - 1));
}

/* Adds item `index` and perhaps some after it to the path, and returns how many. */
typedef size_t item_adder(const panel *view, size_t index);

static size_t add_line(const panel *view, size_t index) {
    add_outline(view, &view->layer->items.items[index], false);
    return 1;
}

static size_t add_mark(const panel *view, size_t index) {
    const sk_look *look = &view->layer->look;
    const sk_item *item = &view->layer->items.items[index];
    sk_point at = place(view, item->first);
    bool mirrored = look->marker == SK_MARKER_AGENT && view->zoom.y < 0;
    if (sk_box_holds(view->near, at))
        sk_marker_add(view->picture, look->marker, at, look->size * view->weight,
                      mirrored ? -item->value : item->value);
    return 1;
}

/* Cells of one shade that follow each other along a row or a column become one box. */
static size_t add_cells(const panel *view, size_t index) {
    const sk_layer *layer = view->layer;
    const sk_item *items = layer->items.items;
    double side = layer->look.size * view->zoom.x;
    sk_point start = place(view, items[index].first), end = start;
    size_t count = 1;
    for (; index + count < layer->items.count; count++) {
        sk_point next = place(view, items[index + count].first);
        bool in_line = next.x == start.x || next.y == start.y;
        if (!in_line || fabs(sk_distance(start, next) / side - (double)count) > 0.01 ||
            sk_distance(end, next) > 1.01 * side ||
            shade_of(layer, &items[index + count]) != shade_of(layer, &items[index]))
            break;
        end = next;
    }
    sk_box box = sk_box_grown(sk_box_with((sk_box){start, start}, end), side / 2);
    if (!(sides_beyond(view->near, box.min) & sides_beyond(view->near, box.max)))
        sk_picture_box(view->picture, box);
    return count;
}

/* Draws the items of one shade, or all of them if `shade` is negative. */
static void draw_items(const panel *view, item_adder *add, int shade, sk_paint paint) {
    const sk_layer *layer = view->layer;
    for (size_t i = 0, added = 0; i < layer->items.count;) {
        if (shade >= 0 && shade_of(layer, &layer->items.items[i]) != shade) {
            i++;
            continue;
        }
        i += add(view, i);
        if (++added % BATCH == 0)
            sk_picture_paint(view->picture, paint);
    }
    sk_picture_paint(view->picture, paint);
}

static void draw_shaded(const panel *view, item_adder *add) {
    const sk_look *look = &view->layer->look;
    sk_paint paint = paint_of(view);
    for (int shade = 0; shade < (look->scale.ramp ? SHADES : 1); shade++) {
        if (look->scale.ramp) {
            sk_colour colour = sk_ramp_colour(look->scale.ramp, (double)shade / (SHADES - 1));
            *(look->kind == SK_LAYER_LINES ? &paint.stroke : &paint.fill) = colour;
        }
        if (look->kind == SK_LAYER_CELLS) {
            /* A hairline of the same colour closes the seams that smoothing leaves. */
            paint.stroke = paint.fill;
            paint.width = SK_MIN(0.6, look->size * view->zoom.x / 2);
        }
        draw_items(view, add, shade, paint);
    }
}

/* An arrowhead on each stretch that has room; off its middle, as a way back may share the line. */
static size_t add_arrows(const panel *view, size_t index) {
    const sk_item *item = &view->layer->items.items[index];
    double size = 2.4 + 1.1 * view->layer->look.paint.width;
    for (size_t i = item->first + 1; i < item->first + item->count; i++) {
        sk_point from = place(view, i - 1), to = place(view, i), middle = sk_lerp(from, to, 0.35);
        if (sk_distance(from, to) < 12 * size || !sk_box_holds(view->near, middle))
            continue;
        sk_point along = sk_scale(sk_unit(sk_sub(to, from)), size), back = sk_sub(middle, along);
        sk_point corners[] = {sk_add(middle, along), sk_step(back, sk_perpendicular(along), 0.8),
                              sk_step(back, sk_perpendicular(along), -0.8)};
        sk_picture_polygon(view->picture, corners, SK_COUNT(corners));
    }
    return 1;
}

static void draw_lines(const panel *view) {
    const sk_look *look = &view->layer->look;
    if (look->cased) {
        sk_paint casing = {.stroke = SK_WHITE, .width = (look->paint.width + 1.8) * view->weight};
        draw_items(view, add_line, -1, casing);
    }
    draw_shaded(view, add_line);
    if (look->arrows && view->weight == 1)
        draw_items(view, add_arrows, -1, (sk_paint){.fill = look->paint.stroke});
}

/* The size of type in which all the cells' texts fit, or 0 if they have none. */
static double cell_type_size(const panel *view) {
    const sk_layer *layer = view->layer;
    double widest = 0;
    for (size_t i = 0; i < layer->items.count; i++)
        if (layer->items.items[i].text)
            widest = SK_MAX(widest, sk_type_width(layer->items.items[i].text, 1, false));
    return widest > 0 ? SK_MIN(0.92 * layer->look.size * view->zoom.x / widest, SK_BODY_TYPE) : 0;
}

/* Cells with texts are things to count, so they are ruled apart where there is room. */
static void rule_cells(const panel *view) {
    double side = view->layer->look.size * view->zoom.x;
    if (side < 8 || cell_type_size(view) == 0)
        return;
    for (size_t i = 0; i < view->layer->points.count; i++) {
        sk_point at = place(view, i);
        if (sk_box_holds(sk_box_grown(view->box, side), at))
            sk_picture_box(view->picture, sk_box_grown((sk_box){at, at}, side / 2));
    }
    sk_picture_paint(view->picture,
                     (sk_paint){.stroke = sk_colour_faded(SK_WHITE, 0.7), .width = 0.5});
}

/* Texts go at the top of their cells, on a patch that hides any line that passes under them. */
static void label_cells(const panel *view) {
    const sk_layer *layer = view->layer;
    double side = layer->look.size * view->zoom.x;
    sk_font font = {cell_type_size(view), .align = SK_ALIGN_CENTRE};
    if (font.size < 6)
        return;
    sk_picture_group(view->picture, "labels", NULL);
    for (size_t i = 0; i < layer->items.count; i++) {
        const sk_item *item = &layer->items.items[i];
        sk_point at = place(view, item->first);
        if (!item->text || !sk_box_holds(sk_box_grown(view->box, side), at))
            continue;
        at.y += 0.65 * font.size + 0.03 * side - side / 2;
        sk_point half = {sk_type_width(item->text, font.size, false) / 2, 0.55 * font.size};
        sk_colour ground = sk_colour_scale_at(layer->look.scale, item->value);
        sk_picture_box(view->picture, (sk_box){sk_sub(at, half), sk_add(at, half)});
        sk_picture_paint(view->picture, (sk_paint){.fill = sk_colour_faded(ground, 0.85)});
        font.colour = sk_colour_for_text(ground);
        sk_picture_text(view->picture, at, font, item->text);
    }
    sk_picture_group_end(view->picture);
}

static bool has_room(const panel *view, sk_box note) {
    if (sides_beyond(view->box, note.min) || sides_beyond(view->box, note.max))
        return false;
    for (int i = 0; i < view->note_count; i++)
        if (!(sides_beyond(view->notes[i], note.min) & sides_beyond(view->notes[i], note.max)))
            return false;
    return true;
}

/* Tries the four corners round the mark, and gives up rather than cover another note. */
static void draw_note(panel *view, sk_point at, const char *text) {
    const sk_look *look = &view->layer->look;
    bool speech = look->marker == SK_MARKER_SPEECH;
    sk_font font = {SK_SMALL_TYPE, SK_INK, SK_ALIGN_CENTRE, .room = 200};
    if (look->marker == SK_MARKER_NAME) {
        font.colour = SK_FAINT_INK;
        sk_picture_text(view->picture, at, font, text);
        return;
    }
    double width = SK_MIN(sk_type_width(text, font.size, false), font.room) + (speech ? 10 : 4);
    double height = speech ? 18 : 13, away = speech ? 10 : 0.8 * look->size + 1;
    for (int corner = 0; corner < 4 && view->note_count < MOST_NOTES; corner++) {
        sk_point toward = {corner % 2 ? -1 : 1, corner / 2 ? 1 : -1};
        sk_point root = sk_step(at, toward, away);
        sk_box note = sk_box_with((sk_box){root, root}, (sk_point){root.x + toward.x * width,
                                                                   root.y + toward.y * height});
        if (!has_room(view, note))
            continue;
        view->notes[view->note_count++] = note;
        sk_picture_box(view->picture, note);
        if (speech)
            sk_picture_stroke(view->picture, sk_step(at, toward, 4), root);
        sk_picture_paint(view->picture,
                         speech ? look->paint : (sk_paint){.fill = sk_colour_faded(SK_WHITE, 0.8)});
        sk_picture_text(view->picture, sk_midpoint(note.min, note.max), font, text);
        return;
    }
}

static void draw_marks(panel *view) {
    const sk_layer *layer = view->layer;
    draw_shaded(view, add_mark);
    for (size_t i = 0; i < layer->items.count && view->weight == 1; i++)
        if (layer->items.items[i].text)
            draw_note(view, place(view, layer->items.items[i].first), layer->items.items[i].text);
}

static void draw_layer(panel *view) {
    switch (view->layer->look.kind) {
    case SK_LAYER_AREA:
    case SK_LAYER_OUTSIDE:
        draw_area(view);
        break;
    case SK_LAYER_PATCHES:
        draw_patches(view);
        break;
    case SK_LAYER_LINES:
        draw_lines(view);
        break;
    case SK_LAYER_MARKS:
        draw_marks(view);
        break;
    case SK_LAYER_CELLS:
        draw_shaded(view, add_cells);
        rule_cells(view);
        break;
    }
}

void sk_panel_draw(sk_picture *picture, const sk_scene *scene, sk_box box, double zoom) {
    panel view = {.picture = picture,
                  .box = box,
                  .near = sk_box_grown(box, 12),
                  .centre = sk_midpoint(scene->view.min, scene->view.max),
                  .zoom = {zoom, scene->y_down ? zoom : -zoom}};
    sk_picture_group(picture, "map", &box);
    for (view.layer = scene->first; view.layer; view.layer = view.layer->next) {
        if (view.layer->items.count == 0)
            continue;
        view.weight = weight_of(&view);
        sk_picture_group(picture, view.layer->look.name, NULL);
        draw_layer(&view);
        sk_picture_group_end(picture);
    }
    for (view.layer = scene->first; view.layer; view.layer = view.layer->next)
        if (view.layer->look.kind == SK_LAYER_CELLS)
            label_cells(&view);
    sk_picture_group_end(picture);
}
