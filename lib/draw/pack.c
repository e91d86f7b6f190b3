#include "draw/pack.h"

#include "draw/axis.h"
#include "draw/moment.h"

#include <inttypes.h>
#include <stdio.h>

enum { RAMP_SHADES = 64 };

sk_pack_column sk_pack_column_start(sk_text *out, const char *key, double step) {
    sk_pack_column column = {out, step < 1 ? round(1 / step) : 1 / step, 0};
    sk_json_open(out, key, '{');
    sk_json_put_number(out, "per", column.per);
    sk_json_open(out, "deltas", '[');
    return column;
}

void sk_pack_column_add(sk_pack_column *column, double value) {
    /* Sums of differences are exact only this far, and one wild value must not spoil the rest. */
    const double limit = 4e15;
    double steps = isnan(value) ? 0 : sk_clamp(round(value * column->per), -limit, limit);
    sk_json_put_number(column->out, NULL, steps - column->last);
    column->last = steps;
}

void sk_pack_column_end(sk_pack_column *column) {
    sk_json_close(column->out, ']');
    sk_json_close(column->out, '}');
}

void sk_pack_field(sk_text *out, const char *key, const void *items, size_t count, size_t stride,
                   size_t offset, double step) {
    sk_pack_column column = sk_pack_column_start(out, key, step);
    for (size_t i = 0; i < count; i++)
        sk_pack_column_add(&column, *(const double *)((const char *)items + i * stride + offset));
    sk_pack_column_end(&column);
}

void sk_pack_points(sk_text *out, const sk_point *points, size_t count, double step) {
    SK_PACK_FIELD(out, "x", points, count, x, step);
    SK_PACK_FIELD(out, "y", points, count, y, step);
}

/* An opaque colour has six digits, so that a script can append an opacity. */
static void add_colour(sk_text *out, const char *key, sk_colour colour) {
    char text[10];
    snprintf(text, sizeof text, "#%08" PRIx32, colour);
    if ((colour & 0xff) == 0xff)
        text[7] = '\0';
    sk_json_put_text(out, key, text);
}

static void add_box(sk_text *out, const char *key, sk_box box) {
    SK_JSON_PUT_NUMBERS(out, key, box.min.x, box.min.y, box.max.x, box.max.y);
}

static const char *const ramp_names[] = {[SK_RAMP_COOL] = "cool",
                                         [SK_RAMP_WARM] = "warm",
                                         [SK_RAMP_BELIEF] = "belief",
                                         [SK_RAMP_TILES] = "tiles",
                                         [SK_RAMP_HAZE] = "haze"};

void sk_pack_theme(sk_text *out) {
    static const struct {
        const char *name;
        sk_colour colour;
    } colours[] = {
        {"ink", SK_INK},
        {"faint", SK_FAINT_INK},
        {"rule", SK_RULE},
        {"wall", SK_WALL},
        {"wallEdge", SK_WALL_EDGE},
        {"guard", SK_GUARD_COLOUR},
        {"hider", SK_HIDER_COLOUR},
        {"guardSight", SK_ORANGE},
        {"hiderSight", SK_SKY},
        {"alert", SK_YELLOW},
        {"message", SK_GREEN},
        {"door", SK_DOOR},
        {"lock", SK_PURPLE},
        {"noise", SK_PINK},
    };
    sk_json_open(out, NULL, '{');
    for (size_t i = 0; i < SK_COUNT(colours); i++)
        add_colour(out, colours[i].name, colours[i].colour);
    sk_json_open(out, "states", '[');
    for (const sk_state_colour *known = sk_state_colours; known->state; known++) {
        sk_json_open(out, NULL, '[');
        sk_json_put_text(out, NULL, known->state);
        add_colour(out, NULL, known->colour);
        sk_json_close(out, ']');
    }
    sk_json_close(out, ']');
    sk_json_open(out, "ramps", '{');
    for (sk_ramp ramp = SK_RAMP_COOL; ramp < SK_COUNT(ramp_names); ramp++) {
        sk_json_open(out, ramp_names[ramp], '[');
        for (int shade = 0; shade < RAMP_SHADES; shade++)
            add_colour(out, NULL, sk_ramp_colour(ramp, shade / (RAMP_SHADES - 1.0)));
        sk_json_close(out, ']');
    }
    sk_json_close(out, '}');
    sk_json_close(out, '}');
}

static void add_look(sk_text *out, const sk_look *look) {
    static const char *const kinds[] = {"area", "outside", "patches", "lines", "marks", "cells"};
    static const char *const markers[] = {"dot",   "square", "diamond", "triangle", "star",
                                          "cross", "agent",  "speech",  "name",     "gauge"};
    sk_json_put_text(out, "name", look->name);
    sk_json_put_text(out, "label", look->label ? look->label : "");
    sk_json_put_text(out, "kind", kinds[look->kind]);
    sk_json_put_text(out, "marker", markers[look->marker]);
    if (look->paint.fill)
        add_colour(out, "fill", look->paint.fill);
    if (look->paint.stroke)
        add_colour(out, "stroke", look->paint.stroke);
    sk_json_put_number(out, "width", look->paint.width);
    sk_json_put_number(out, "dash", look->paint.dash);
    sk_json_put_number(out, "size", look->size);
    sk_json_put_bool(out, "cased", look->cased);
    if (look->scale.ramp) {
        sk_json_open(out, "scale", '{');
        sk_json_put_text(out, "ramp", ramp_names[look->scale.ramp]);
        sk_json_put_number(out, "low", look->scale.low);
        sk_json_put_number(out, "high", look->scale.high);
        sk_json_close(out, '}');
    }
}

static void add_layer(sk_text *out, const sk_layer *layer, double step) {
    const sk_look *look = &layer->look;
    const sk_item *items = layer->items.items;
    size_t count = layer->items.count;
    sk_json_open(out, NULL, '{');
    add_look(out, look);
    sk_pack_points(out, layer->points.items, layer->points.count, step);
    if (look->kind != SK_LAYER_MARKS && look->kind != SK_LAYER_CELLS) {
        sk_json_open(out, "counts", '[');
        for (size_t i = 0; i < count; i++)
            sk_json_put_number(out, NULL, (double)items[i].count);
        sk_json_close(out, ']');
    }
    bool has_values = look->scale.ramp, has_texts = false;
    for (size_t i = 0; i < count; i++) {
        has_values |= items[i].value != 0;
        has_texts |= items[i].text != NULL;
    }
    if (has_values) {
        double span = look->scale.high - look->scale.low;
        SK_PACK_FIELD(out, "values", items, count, value,
                      span > 0 ? sk_round_below(span / 200) : 0.01);
    }
    if (has_texts) {
        sk_json_open(out, "texts", '[');
        for (size_t i = 0; i < count; i++)
            sk_json_put_text(out, NULL, items[i].text ? items[i].text : "");
        sk_json_close(out, ']');
    }
    sk_json_close(out, '}');
}

void sk_pack_scene(sk_text *out, const char *key, const sk_scene *scene) {
    sk_json_open(out, key, '{');
    sk_json_put_text(out, "title", scene->title ? scene->title : "");
    sk_json_put_text(out, "subtitle", scene->subtitle ? scene->subtitle : "");
    add_box(out, "view", scene->view);
    sk_json_put_bool(out, "yDown", scene->y_down);
    sk_json_open(out, "layers", '[');
    for (const sk_layer *layer = scene->first; layer; layer = layer->next)
        if (layer->items.count > 0)
            add_layer(out, layer, sk_map_precision(scene->view));
    sk_json_close(out, ']');
    sk_json_close(out, '}');
}

static void add_route(sk_text *out, const sk_volume *volume, size_t index, double step) {
    const sk_volume_route *route = &volume->routes.items[index];
    const sk_volume_step *steps = volume->steps.items + route->first;
    sk_point lane = sk_volume_lane(volume, index);
    sk_json_open(out, NULL, '{');
    sk_json_put_text(out, "style", route->style);
    add_colour(out, "colour", route->colour);
    for (int axis = 0; axis <= 1; axis++) {
        sk_pack_column column = sk_pack_column_start(out, axis ? "y" : "x", step);
        for (size_t i = 0; i < route->count; i++)
            sk_pack_column_add(&column, axis ? steps[i].at.y + lane.y : steps[i].at.x + lane.x);
        sk_pack_column_end(&column);
    }
    SK_PACK_FIELD(out, "t", steps, route->count, time, SK_PACK_TIME_STEP);
    sk_json_close(out, '}');
}

void sk_pack_volume(sk_text *out, const char *key, const sk_volume *volume) {
    const sk_volume_column *columns = volume->columns.items;
    size_t count = volume->columns.count;
    double step = sk_round_below(volume->cell / 1000);
    sk_json_open(out, key, '{');
    sk_json_put_number(out, "cell", volume->merged);
    sk_json_put_number(out, "t1", volume->t1);
    sk_json_put_number(out, "t2", volume->t2);
    add_box(out, "ground", sk_volume_ground(volume));
    sk_json_open(out, "columns", '{');
    SK_PACK_FIELD(out, "x", columns, count, at.x, step);
    SK_PACK_FIELD(out, "y", columns, count, at.y, step);
    SK_PACK_FIELD(out, "t1", columns, count, t1, SK_PACK_TIME_STEP);
    SK_PACK_FIELD(out, "t2", columns, count, t2, SK_PACK_TIME_STEP);
    sk_json_close(out, '}');
    sk_json_open(out, "routes", '[');
    for (size_t i = 0; i < volume->routes.count; i++)
        add_route(out, volume, i, step);
    sk_json_close(out, ']');
    sk_json_close(out, '}');
}
