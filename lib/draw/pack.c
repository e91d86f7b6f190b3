#include "draw/pack.h"

#include "draw/axis.h"
#include "draw/type.h"

#include <inttypes.h>

enum { RAMP_SHADES = 64 };

void sk_pack_number(sk_text *out, const char *before, double value) {
    sk_text_add(out, before);
    sk_text_add_number(out, isfinite(value) ? value : 0);
}

sk_pack_column sk_pack_column_start(sk_text *out, const char *before, double step) {
    sk_pack_column column = {out, step < 1 ? round(1 / step) : 1 / step, 0, true};
    sk_text_add(out, before);
    sk_pack_number(out, "{\"per\":", column.per);
    sk_text_add(out, ",\"deltas\":[");
    return column;
}

void sk_pack_column_add(sk_pack_column *column, double value) {
    /* Sums of differences are exact only this far, and one wild value must not spoil the rest. */
    const double limit = 4e15;
    double steps = isnan(value) ? 0 : sk_clamp(round(value * column->per), -limit, limit);
    sk_pack_number(column->out, column->empty ? "" : ",", steps - column->last);
    column->last = steps;
    column->empty = false;
}

void sk_pack_column_end(sk_pack_column *column) {
    sk_text_add(column->out, "]}");
}

/* A column of the doubles that lie `stride` bytes apart, `offset` bytes into the items. */
static void add_field(sk_text *out, const char *before, const void *items, size_t count,
                      size_t stride, size_t offset, double step) {
    sk_pack_column column = sk_pack_column_start(out, before, step);
    for (size_t i = 0; i < count; i++)
        sk_pack_column_add(&column, *(const double *)((const char *)items + i * stride + offset));
    sk_pack_column_end(&column);
}

#define ADD_FIELD(out, before, type, items, count, field, step) \
    add_field(out, before, items, count, sizeof(type), offsetof(type, field), step)

void sk_pack_points(sk_text *out, const sk_point *points, size_t count, double step) {
    ADD_FIELD(out, "\"x\":", sk_point, points, count, x, step);
    ADD_FIELD(out, ",\"y\":", sk_point, points, count, y, step);
}

/* An opaque colour has six digits, so that a script can append an opacity. */
static void add_colour(sk_text *out, const char *before, sk_colour colour) {
    if ((colour & 0xff) == 0xff)
        sk_text_printf(out, "%s\"#%06" PRIx32 "\"", before, colour >> 8);
    else
        sk_text_printf(out, "%s\"#%08" PRIx32 "\"", before, colour);
}

static void add_string(sk_text *out, const char *before, const char *text) {
    sk_text_add(out, before);
    sk_type_add_json(out, text ? text : "");
}

static void add_box(sk_text *out, const char *before, sk_box box) {
    sk_text_add(out, before);
    sk_pack_number(out, "[", box.min.x);
    sk_pack_number(out, ",", box.min.y);
    sk_pack_number(out, ",", box.max.x);
    sk_pack_number(out, ",", box.max.y);
    sk_text_add_char(out, ']');
}

static const char *const ramp_names[] = {[SK_RAMP_COOL] = "cool",
                                         [SK_RAMP_WARM] = "warm",
                                         [SK_RAMP_BELIEF] = "belief",
                                         [SK_RAMP_TILES] = "tiles"};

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
    };
    for (size_t i = 0; i < SK_COUNT(colours); i++) {
        add_string(out, i == 0 ? "{" : ",", colours[i].name);
        add_colour(out, ":", colours[i].colour);
    }
    for (sk_ramp ramp = SK_RAMP_COOL; ramp < SK_COUNT(ramp_names); ramp++) {
        add_string(out, ramp == SK_RAMP_COOL ? ",\"ramps\":{" : "],", ramp_names[ramp]);
        for (int shade = 0; shade < RAMP_SHADES; shade++)
            add_colour(out, shade == 0 ? ":[" : ",",
                       sk_ramp_colour(ramp, shade / (RAMP_SHADES - 1.0)));
    }
    sk_text_add(out, "]}}");
}

static void add_look(sk_text *out, const sk_look *look) {
    static const char *const kinds[] = {"area", "outside", "patches", "lines", "marks", "cells"};
    static const char *const markers[] = {"dot",  "square", "diamond", "triangle",
                                          "star", "cross",  "agent",   "speech"};
    add_string(out, "\"name\":", look->name);
    add_string(out, ",\"label\":", look->label);
    add_string(out, ",\"kind\":", kinds[look->kind]);
    add_string(out, ",\"marker\":", markers[look->marker]);
    if (look->paint.fill)
        add_colour(out, ",\"fill\":", look->paint.fill);
    if (look->paint.stroke)
        add_colour(out, ",\"stroke\":", look->paint.stroke);
    sk_pack_number(out, ",\"width\":", look->paint.width);
    sk_pack_number(out, ",\"dash\":", look->paint.dash);
    sk_pack_number(out, ",\"size\":", look->size);
    if (look->cased)
        sk_text_add(out, ",\"cased\":true");
    if (look->scale.ramp) {
        add_string(out, ",\"scale\":{\"ramp\":", ramp_names[look->scale.ramp]);
        sk_pack_number(out, ",\"low\":", look->scale.low);
        sk_pack_number(out, ",\"high\":", look->scale.high);
        sk_text_add_char(out, '}');
    }
}

static void add_layer(sk_text *out, const sk_layer *layer, double step) {
    const sk_look *look = &layer->look;
    const sk_item *items = layer->items.items;
    size_t count = layer->items.count;
    add_look(out, look);
    sk_text_add_char(out, ',');
    sk_pack_points(out, layer->points.items, layer->points.count, step);
    if (look->kind != SK_LAYER_MARKS && look->kind != SK_LAYER_CELLS) {
        for (size_t i = 0; i < count; i++)
            sk_pack_number(out, i == 0 ? ",\"counts\":[" : ",", (double)items[i].count);
        sk_text_add_char(out, ']');
    }
    if (look->scale.ramp || look->marker == SK_MARKER_AGENT) {
        double span = look->scale.high - look->scale.low;
        ADD_FIELD(out, ",\"values\":", sk_item, items, count, value,
                  span > 0 ? sk_round_below(span / 200) : 0.1);
    }
    bool has_texts = false;
    for (size_t i = 0; i < count; i++)
        has_texts |= items[i].text != NULL;
    for (size_t i = 0; has_texts && i < count; i++)
        add_string(out, i == 0 ? ",\"texts\":[" : ",", items[i].text);
    sk_text_add(out, has_texts ? "]" : "");
}

void sk_pack_scene(sk_text *out, const sk_scene *scene) {
    double step = sk_map_precision(scene->view);
    add_string(out, "{\"title\":", scene->title);
    add_string(out, ",\"subtitle\":", scene->subtitle);
    add_box(out, ",\"view\":", scene->view);
    sk_text_printf(out, ",\"yDown\":%s,\"layers\":[", scene->y_down ? "true" : "false");
    const char *before = "{";
    for (const sk_layer *layer = scene->first; layer; layer = layer->next) {
        if (layer->items.count == 0)
            continue;
        sk_text_add(out, before);
        add_layer(out, layer, step);
        sk_text_add_char(out, '}');
        before = ",{";
    }
    sk_text_add(out, "]}");
}

static void add_route(sk_text *out, const sk_volume *volume, size_t index, double step) {
    const sk_volume_route *route = &volume->routes.items[index];
    const sk_volume_step *steps = volume->steps.items + route->first;
    sk_point lane = sk_volume_lane(volume, index);
    add_string(out, index == 0 ? "{\"style\":" : ",{\"style\":", route->style);
    add_colour(out, ",\"colour\":", route->colour);
    for (int axis = 0; axis <= 1; axis++) {
        sk_pack_column column = sk_pack_column_start(out, axis ? ",\"y\":" : ",\"x\":", step);
        for (size_t i = 0; i < route->count; i++)
            sk_pack_column_add(&column, axis ? steps[i].at.y + lane.y : steps[i].at.x + lane.x);
        sk_pack_column_end(&column);
    }
    ADD_FIELD(out, ",\"t\":", sk_volume_step, steps, route->count, time, SK_PACK_TIME_STEP);
    sk_text_add_char(out, '}');
}

void sk_pack_volume(sk_text *out, const sk_volume *volume) {
    const sk_volume_column *columns = volume->columns.items;
    size_t count = volume->columns.count;
    double step = sk_round_below(volume->cell / 1000);
    sk_pack_number(out, "{\"cell\":", volume->merged);
    sk_pack_number(out, ",\"t1\":", volume->t1);
    sk_pack_number(out, ",\"t2\":", volume->t2);
    add_box(out, ",\"ground\":", sk_volume_ground(volume));
    ADD_FIELD(out, ",\"columns\":{\"x\":", sk_volume_column, columns, count, at.x, step);
    ADD_FIELD(out, ",\"y\":", sk_volume_column, columns, count, at.y, step);
    ADD_FIELD(out, ",\"t1\":", sk_volume_column, columns, count, t1, SK_PACK_TIME_STEP);
    ADD_FIELD(out, ",\"t2\":", sk_volume_column, columns, count, t2, SK_PACK_TIME_STEP);
    sk_text_add(out, "},\"routes\":[");
    for (size_t i = 0; i < volume->routes.count; i++)
        add_route(out, volume, i, step);
    sk_text_add(out, "]}");
}
