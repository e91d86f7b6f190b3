#include "draw/scene.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sk_scene_free(sk_scene *scene) {
    for (sk_layer *layer = scene->first; layer; layer = layer->next) {
        SK_VEC_FREE(&layer->points);
        SK_VEC_FREE(&layer->items);
    }
    sk_arena_free(&scene->arena);
    *scene = (sk_scene){0};
}

static bool sound(const sk_scene *scene) {
    return scene->error.status == SK_OK && !scene->arena.failed;
}

bool sk_scene_ok(const sk_scene *scene, sk_error *err) {
    return sound(scene) || sk_fail_memory(err);
}

static const char *keep(sk_scene *scene, const char *text) {
    return text ? sk_arena_strdup(&scene->arena, text) : NULL;
}

const char *sk_scene_printf(sk_scene *scene, const char *format, ...) {
    char text[1024]; /* more than any picture has room for */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *kept = keep(scene, text);
    return kept ? kept : "";
}

void sk_scene_layer(sk_scene *scene, sk_look look) {
    sk_layer *layer;
    if (!SK_ARENA_NEW(&scene->arena, layer, 1))
        return;
    layer->look = look;
    layer->look.name = keep(scene, look.name);
    layer->look.label = keep(scene, look.label);
    *(scene->last ? &scene->last->next : &scene->first) = layer;
    scene->last = layer;
}

void sk_scene_lower(sk_scene *scene, const char *name) {
    sk_layer *top = scene->last, **place = &scene->first;
    if (!top || !sound(scene))
        return;
    while (*place != top && strcmp((*place)->look.name, name) != 0)
        place = &(*place)->next;
    if (*place == top)
        return;
    for (scene->last = *place; scene->last->next != top;)
        scene->last = scene->last->next;
    scene->last->next = NULL;
    top->next = *place;
    *place = top;
}

void sk_scene_item(sk_scene *scene, double value, const char *text) {
    if (!sound(scene))
        return;
    sk_layer *layer = scene->last;
    if (layer->look.scale.ramp && isfinite(value))
        layer->look.scale.high = SK_MAX(layer->look.scale.high, value);
    sk_item item = {layer->points.count, 0, value, keep(scene, text)};
    (void)SK_PUSH(&layer->items, &scene->error, item);
}

void sk_scene_point(sk_scene *scene, sk_point point) {
    sk_layer *layer = scene->last;
    if (sound(scene) && SK_PUSH(&layer->points, &scene->error, point))
        layer->items.items[layer->items.count - 1].count++;
}

void sk_scene_mark(sk_scene *scene, sk_point at, double value, const char *text) {
    sk_scene_item(scene, value, text);
    sk_scene_point(scene, at);
}

void sk_scene_line(sk_scene *scene, sk_point from, sk_point to, double value) {
    if (!sound(scene))
        return;
    const sk_layer *layer = scene->last;
    bool continues = layer->points.count > 0 &&
                     layer->items.items[layer->items.count - 1].value == value &&
                     sk_same(layer->points.items[layer->points.count - 1], from);
    if (!continues)
        sk_scene_mark(scene, from, value, NULL);
    sk_scene_point(scene, to);
}

void sk_scene_box(sk_scene *scene, sk_box box) {
    sk_scene_mark(scene, box.min, 0, NULL);
    sk_scene_point(scene, (sk_point){box.max.x, box.min.y});
    sk_scene_point(scene, box.max);
    sk_scene_point(scene, (sk_point){box.min.x, box.max.y});
}

void sk_scene_shape(sk_scene *scene, const sk_shape *shape) {
    for (size_t i = 0; i < shape->rings.count; i++) {
        sk_ring ring = shape->rings.items[i];
        sk_scene_item(scene, 0, NULL);
        for (int32_t k = 0; k < ring.count; k++)
            sk_scene_point(scene, shape->points.items[ring.first + k]);
    }
}

void sk_scene_floor(sk_scene *scene, const sk_shape *sight, const sk_shape *walk) {
    if (sk_shape_equal(sight, walk))
        return;
    sk_scene_layer(scene, (sk_look){.name = "walk",
                                    .label = "visible, not walkable",
                                    .kind = SK_LAYER_AREA,
                                    .paint = {.fill = SK_LOW_WALL}});
    sk_scene_shape(scene, sight);
    sk_scene_shape(scene, walk);
}

void sk_scene_walls(sk_scene *scene, const sk_shape *sight) {
    sk_scene_layer(scene,
                   (sk_look){.name = "walls",
                             .label = "wall",
                             .kind = SK_LAYER_OUTSIDE,
                             .paint = {.fill = SK_WALL, .stroke = SK_WALL_EDGE, .width = 1.1}});
    sk_scene_shape(scene, sight);
}

sk_box sk_scene_bounds(const sk_scene *scene, const char *name) {
    sk_box box = sk_box_empty();
    for (const sk_layer *layer = scene->first; layer; layer = layer->next) {
        if (name && strcmp(layer->look.name, name) != 0)
            continue;
        double half = layer->look.kind == SK_LAYER_CELLS ? layer->look.size / 2 : 0;
        for (size_t i = 0; i < layer->points.count; i++) {
            box = sk_box_with(box, sk_add(layer->points.items[i], (sk_point){half, half}));
            box = sk_box_with(box, sk_sub(layer->points.items[i], (sk_point){half, half}));
        }
    }
    return box;
}

sk_colour sk_colour_scale_at(sk_colour_scale scale, double value) {
    double span = scale.high - scale.low;
    return sk_ramp_colour(scale.ramp, span > 0 ? (value - scale.low) / span : 0);
}
