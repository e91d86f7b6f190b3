/* Space-time volumes as still pictures, in a parallel projection with time rising from the map. */
#include "draw/volume.h"

#include "base/sort.h"
#include "draw/axis.h"
#include "draw/legend.h"

#include <string.h>

enum { GUTTER = 16, HEADING = 38, AXIS_ROOM = 40, ABOVE = 22 };

/* The volume's height, as a share of the ground's longer side; a column's width, of its tile's. */
#define TALLNESS 0.6
#define SLENDERNESS 0.48

typedef SK_VEC(sk_point) ring;

typedef struct {
    sk_picture *picture;
    const sk_volume *volume;
    const sk_scene *scene;
    sk_colour_scale scale;
    sk_box ground;
    sk_point turn, tilt; /* cosines and sines */
    sk_point origin;     /* of the ground's middle, in the picture */
    double zoom;
} camera;

/* Along the picture's x, and away from the eye. */
static sk_point turned(const camera *eye, sk_point at) {
    sk_point offset = sk_sub(at, sk_midpoint(eye->ground.min, eye->ground.max));
    if (eye->scene->y_down)
        offset.y = -offset.y;
    return (sk_point){sk_dot(eye->turn, offset), sk_cross(eye->turn, offset)};
}

static sk_point project(const camera *eye, sk_point at, double time) {
    double span = eye->volume->t2 - eye->volume->t1;
    double up =
        span > 0 ? TALLNESS * sk_box_size(eye->ground) * (time - eye->volume->t1) / span : 0;
    sk_point flat = turned(eye, at);
    return sk_step(eye->origin, (sk_point){flat.x, -flat.y * eye->tilt.y - up * eye->tilt.x},
                   eye->zoom);
}

static sk_point corner_of(sk_box box, int corner) {
    return (sk_point){corner == 1 || corner == 2 ? box.max.x : box.min.x,
                      corner >= 2 ? box.max.y : box.min.y};
}

static void add_level(const camera *eye, sk_box box, double time) {
    sk_point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = project(eye, corner_of(box, i), time);
    sk_picture_polygon(eye->picture, corners, 4);
}

/* Keeps the part of the ring to the left of the line from a to b (Sutherland and Hodgman 1974). */
static void cut_ring(const ring *whole, sk_point a, sk_point b, ring *part, sk_error *err) {
    part->count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        sk_point from = whole->items[i], to = whole->items[(i + 1) % whole->count];
        double start = sk_cross(sk_sub(b, a), sk_sub(from, a));
        double end = sk_cross(sk_sub(b, a), sk_sub(to, a));
        if (start >= 0)
            (void)SK_PUSH(part, err, from);
        if ((start >= 0) != (end >= 0))
            (void)SK_PUSH(part, err, sk_lerp(from, to, start / (start - end)));
    }
}

static void draw_floor_layer(const camera *eye, const sk_layer *layer) {
    sk_error *err = &eye->picture->error;
    ring rings[2] = {0};
    if (layer->look.kind == SK_LAYER_OUTSIDE)
        add_level(eye, eye->ground, eye->volume->t1);
    for (size_t i = 0; i < layer->items.count; i++) {
        const sk_item *item = &layer->items.items[i];
        rings[0].count = 0;
        for (size_t k = 0; k < item->count; k++)
            (void)SK_PUSH(&rings[0], err, layer->points.items[item->first + k]);
        for (int side = 0; side < 4; side++)
            cut_ring(&rings[side % 2], corner_of(eye->ground, side),
                     corner_of(eye->ground, (side + 1) % 4), &rings[1 - side % 2], err);
        for (size_t k = 0; k < rings[0].count; k++)
            rings[0].items[k] = project(eye, rings[0].items[k], eye->volume->t1);
        if (rings[0].count > 2)
            sk_picture_polygon(eye->picture, rings[0].items, rings[0].count);
    }
    sk_paint paint = {layer->look.paint.fill, layer->look.paint.stroke, 0.5, .even_odd = true};
    sk_picture_paint(eye->picture, paint);
    SK_VEC_FREE(&rings[0]);
    SK_VEC_FREE(&rings[1]);
}

static sk_box tile_box(sk_point centre, double side) {
    return sk_box_grown((sk_box){centre, centre}, side / 2);
}

static void draw_floor(const camera *eye) {
    const sk_volume *volume = eye->volume;
    for (size_t i = 0; i < volume->columns.count; i++)
        add_level(eye, tile_box(volume->columns.items[i].at, 0.92 * volume->merged), volume->t1);
    sk_colour shadow = sk_colour_faded(sk_ramp_colour(SK_RAMP_TILES, 0.25), 0.7);
    sk_picture_paint(eye->picture, (sk_paint){.fill = shadow});
    for (const sk_layer *layer = eye->scene->first; layer; layer = layer->next)
        if (layer->look.kind == SK_LAYER_AREA || layer->look.kind == SK_LAYER_OUTSIDE)
            draw_floor_layer(eye, layer);
    add_level(eye, eye->ground, volume->t1);
    sk_picture_paint(eye->picture, (sk_paint){.stroke = SK_FAINT_INK, .width = 0.9});
}

/* It rises from the leftmost corner. */
static void draw_time_axis(const camera *eye) {
    const sk_volume *volume = eye->volume;
    sk_point foot = eye->ground.min;
    for (int i = 1; i < 4; i++)
        if (turned(eye, corner_of(eye->ground, i)).x < turned(eye, foot).x)
            foot = corner_of(eye->ground, i);
    sk_point bottom = project(eye, foot, volume->t1), top = project(eye, foot, volume->t2);
    if (bottom.y - top.y < 30)
        return;
    sk_chart_axis axis = sk_axis_within(volume->t1, volume->t2, (int)((bottom.y - top.y) / 26));
    sk_font font = {SK_SMALL_TYPE, SK_INK, .align = SK_ALIGN_RIGHT};
    for (int i = 0; i < axis.count; i++) {
        char label[SK_NUMBER_SIZE];
        sk_point at = project(eye, foot, sk_axis_tick(&axis, i));
        sk_picture_text(eye->picture, (sk_point){at.x - 7, at.y}, font,
                        sk_axis_label(sk_axis_tick(&axis, i), label));
        sk_picture_stroke(eye->picture, at, (sk_point){at.x - 4, at.y});
    }
    sk_picture_stroke(eye->picture, bottom, top);
    sk_picture_paint(eye->picture, (sk_paint){.stroke = SK_INK, .width = 1});
    font.align = SK_ALIGN_CENTRE;
    sk_picture_text(eye->picture, (sk_point){top.x, top.y - 14}, font, "time, s");
}

static void draw_column(const camera *eye, const sk_volume_column *column) {
    sk_box box = tile_box(column->at, SLENDERNESS * eye->volume->merged);
    sk_colour colour = sk_colour_scale_at(eye->scale, column->t2 - column->t1);
    sk_paint paint = {.stroke = sk_colour_faded(SK_INK, 0.35),
                      .width = SK_MIN(0.5, eye->zoom * eye->volume->merged / 30)};
    for (int side = 0; side < 4 && column->t2 > column->t1; side++) {
        sk_point a = corner_of(box, side), b = corner_of(box, (side + 1) % 4);
        if (turned(eye, sk_midpoint(a, b)).y >= turned(eye, column->at).y)
            continue;
        sk_point face[] = {project(eye, a, column->t1), project(eye, b, column->t1),
                           project(eye, b, column->t2), project(eye, a, column->t2)};
        sk_picture_polygon(eye->picture, face, SK_COUNT(face));
        paint.fill = sk_colour_faded(sk_colour_mix(colour, SK_INK, side % 2 ? 0.16 : 0.04), 0.8);
        sk_picture_paint(eye->picture, paint);
    }
    add_level(eye, box, column->t2);
    paint.fill = colour;
    sk_picture_paint(eye->picture, paint);
}

static int farther_first(const void *left, const void *right, void *eye) {
    const sk_volume_column *a = left, *b = right;
    return SK_COMPARE(turned(eye, b->at).y, turned(eye, a->at).y);
}

static void draw_columns(camera *eye) {
    size_t count = eye->volume->columns.count;
    sk_volume_column *columns;
    if (count == 0 || !SK_NEW(columns, count, &eye->picture->error))
        return;
    memcpy(columns, eye->volume->columns.items, count * sizeof *columns);
    if (sk_sort(columns, count, sizeof *columns, farther_first, eye, &eye->picture->error))
        for (size_t i = 0; i < count; i++)
            draw_column(eye, &columns[i]);
    free(columns);
}

/* Draws a route through time, or with `shadow` its plan on the ground. */
static void draw_route(const camera *eye, size_t index, bool shadow, sk_paint paint) {
    const sk_volume *volume = eye->volume;
    const sk_volume_route *route = &volume->routes.items[index];
    for (size_t i = 0; i < route->count; i++) {
        const sk_volume_step *step = &volume->steps.items[route->first + i];
        sk_point at = project(eye, sk_add(step->at, sk_volume_lane(volume, index)),
                              shadow ? volume->t1 : step->time);
        if (i == 0)
            sk_picture_move(eye->picture, at);
        else
            sk_picture_line(eye->picture, at);
    }
    sk_picture_paint(eye->picture, paint);
}

static void draw_shadows(const camera *eye) {
    for (size_t i = 0; i < eye->volume->routes.count; i++) {
        sk_colour colour = sk_colour_faded(eye->volume->routes.items[i].colour, 0.7);
        draw_route(eye, i, true, (sk_paint){.stroke = colour, .width = 1.1});
    }
}

static void draw_routes(const camera *eye) {
    for (size_t i = 0; i < eye->volume->routes.count; i++) {
        draw_route(eye, i, false, (sk_paint){.stroke = SK_WHITE, .width = 4.2});
        draw_route(eye, i, false,
                   (sk_paint){.stroke = eye->volume->routes.items[i].colour, .width = 2.4});
    }
}

static void draw_ends(const camera *eye) {
    for (const sk_layer *layer = eye->scene->first; layer; layer = layer->next) {
        if (strcmp(layer->look.name, "ends") != 0 || layer->points.count == 0)
            continue;
        bool found = layer->look.marker == sk_volume_end_look(true).marker;
        sk_point at =
            project(eye, layer->points.items[0], found ? eye->volume->t2 : eye->volume->t1);
        sk_picture_stroke(eye->picture, project(eye, layer->points.items[0], eye->volume->t1), at);
        sk_picture_paint(eye->picture, (sk_paint){.stroke = SK_INK, .width = 0.8, .dash = 3});
        sk_marker_add(eye->picture, layer->look.marker, at, layer->look.size, 0);
        sk_picture_paint(eye->picture, layer->look.paint);
    }
}

/* Fits the volume to the width, and returns the y below it. */
static double draw_volume(camera *eye, sk_point corner, double width) {
    eye->ground = sk_volume_ground(eye->volume);
    eye->origin = (sk_point){0, 0};
    eye->zoom = 1;
    sk_box reach = sk_box_empty();
    for (int i = 0; i < 4; i++)
        reach = sk_box_with(reach, project(eye, corner_of(eye->ground, i), eye->volume->t1));
    for (int i = 0; i < 4; i++)
        if (turned(eye, corner_of(eye->ground, i)).x <= reach.min.x)
            reach = sk_box_with(reach, project(eye, corner_of(eye->ground, i), eye->volume->t2));
    for (size_t i = 0; i < eye->volume->columns.count; i++) {
        const sk_volume_column *column = &eye->volume->columns.items[i];
        reach = sk_box_with(reach, project(eye, column->at, column->t2));
    }
    eye->zoom = (width - AXIS_ROOM) / sk_box_size(reach);
    eye->origin =
        sk_step((sk_point){corner.x + AXIS_ROOM, corner.y + ABOVE}, reach.min, -eye->zoom);
    sk_picture_group(eye->picture, "volume", NULL);
    draw_floor(eye);
    draw_shadows(eye);
    draw_time_axis(eye);
    draw_columns(eye);
    draw_routes(eye);
    draw_ends(eye);
    sk_picture_group_end(eye->picture);
    return eye->origin.y + reach.max.y * eye->zoom;
}

static double draw_legend(const camera *eye, const sk_scene *scenes, size_t count, double top) {
    sk_look_list looks = {0}, kept = {0};
    for (size_t i = 0; i < count; i++)
        sk_sheet_gather_looks(&scenes[i], &looks, &eye->picture->error);
    for (size_t i = 0; i < looks.count; i++) {
        const sk_look *look = &looks.items[i];
        bool route = strcmp(look->name, "routes") == 0 && look->kind == SK_LAYER_LINES;
        if (route || look->kind == SK_LAYER_OUTSIDE || strcmp(look->name, "ends") == 0)
            (void)SK_PUSH(&kept, &eye->picture->error, *look);
    }
    sk_look bar = {.label = "time for which it can be there, s", .scale = eye->scale};
    (void)SK_PUSH(&kept, &eye->picture->error, bar);
    top +=
        sk_legend_draw(eye->picture, NULL, kept.items, kept.count, (sk_point){SK_PAGE_MARGIN, top},
                       eye->picture->width - 2 * SK_PAGE_MARGIN);
    SK_VEC_FREE(&looks);
    SK_VEC_FREE(&kept);
    return top;
}

void sk_volumes_draw(sk_picture *picture, const sk_volume *volumes, const sk_scene *scenes,
                     size_t count, sk_point angles, const sk_layout *layout) {
    camera eye = {picture, .scale = {.ramp = SK_RAMP_TILES}, .turn = sk_direction(angles.x),
                  .tilt = sk_direction(angles.y)};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < volumes[i].columns.count; k++)
            eye.scale.high = SK_MAX(eye.scale.high, volumes[i].columns.items[k].t2 -
                                                        volumes[i].columns.items[k].t1);
    size_t columns = layout->columns > 0 ? (size_t)layout->columns : count > 4 ? 3 : 2;
    columns = SK_MAX(SK_MIN(columns, count), 1);
    double width = (layout->width - 2 * SK_PAGE_MARGIN + GUTTER) / (double)columns - GUTTER;
    picture->title = count == 1 ? scenes[0].title : NULL;
    double top = sk_sheet_start(picture, layout), bottom = top;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && i % columns == 0)
            top = bottom + GUTTER;
        sk_point corner = {SK_PAGE_MARGIN + (double)(i % columns) * (width + GUTTER), top};
        if (!layout->bare) {
            sk_sheet_heading(picture, corner, width, scenes[i].title, scenes[i].subtitle, true);
            corner.y += HEADING;
        }
        eye.volume = &volumes[i];
        eye.scene = &scenes[i];
        double below = draw_volume(&eye, corner, SK_MAX(width, 2 * AXIS_ROOM));
        bottom = SK_MAX(bottom, below);
    }
    if (!layout->bare)
        bottom = draw_legend(&eye, scenes, count, bottom + 8);
    picture->height = bottom + SK_PAGE_MARGIN;
}
