#include "draw/volume.h"

#include "base/hash.h"
#include "base/sort.h"

#include <string.h>

enum { MOST_COLUMNS = 1500 };

void sk_volume_free(sk_volume *volume) {
    SK_VEC_FREE(&volume->columns);
    SK_VEC_FREE(&volume->routes);
    SK_VEC_FREE(&volume->steps);
    sk_arena_free(&volume->arena);
}

/* A style has the same colour in every picture, and none that the tiles' ramp has. */
static sk_colour style_colour(const char *style) {
    static const struct {
        const char *style;
        sk_colour colour;
    } known[] = {{"simple", SK_VERMILION},   {"waiting", SK_ORANGE}, {"nowait", SK_PINK},
                 {"interesting", SK_PURPLE}, {"expected", SK_GREEN}, {"steady", 0x7a5200ffu},
                 {"smooth", 0x5e2bd9ffu}};
    for (size_t i = 0; i < SK_COUNT(known); i++)
        if (strcmp(style, known[i].style) == 0)
            return known[i].colour;
    return sk_series_colour(sk_hash_text(0, style));
}

bool sk_volume_add_route(sk_volume *volume, const char *style, sk_error *err) {
    sk_volume_route route = {sk_arena_strdup(&volume->arena, style), style_colour(style),
                             volume->steps.count, 0};
    return sk_arena_ok(&volume->arena, err) && SK_PUSH(&volume->routes, err, route);
}

bool sk_volume_add_step(sk_volume *volume, sk_point at, double time, sk_error *err) {
    if (!SK_PUSH(&volume->steps, err, (sk_volume_step){at, time}))
        return false;
    volume->routes.items[volume->routes.count - 1].count++;
    return true;
}

static int compare_columns(const void *left, const void *right, void *unused) {
    (void)unused;
    const sk_volume_column *a = left, *b = right;
    if (a->at.x != b->at.x)
        return SK_COMPARE(a->at.x, b->at.x);
    return a->at.y != b->at.y ? SK_COMPARE(a->at.y, b->at.y) : SK_COMPARE(a->t1, b->t1);
}

bool sk_volume_coarsen(sk_volume *volume, sk_error *err) {
    sk_volume_column *columns = volume->columns.items;
    double block = ceil(sqrt((double)volume->columns.count / MOST_COLUMNS));
    double side = volume->merged = volume->cell * SK_MAX(block, 1);
    if (block <= 1)
        return true;
    for (size_t i = 0; i < volume->columns.count; i++)
        columns[i].at = (sk_point){(floor(columns[i].at.x / side) + 0.5) * side,
                                   (floor(columns[i].at.y / side) + 0.5) * side};
    if (!sk_sort(columns, volume->columns.count, sizeof *columns, compare_columns, NULL, err))
        return false;
    size_t last = 0;
    for (size_t i = 1; i < volume->columns.count; i++) {
        if (sk_same(columns[i].at, columns[last].at) && columns[i].t1 <= columns[last].t2)
            columns[last].t2 = SK_MAX(columns[last].t2, columns[i].t2);
        else
            columns[++last] = columns[i];
    }
    volume->columns.count = last + 1;
    return true;
}

sk_box sk_volume_ground(const sk_volume *volume) {
    sk_box box = sk_box_empty();
    for (size_t i = 0; i < volume->columns.count; i++)
        box = sk_box_with(box, volume->columns.items[i].at);
    if (volume->columns.count == 0)
        box = (sk_box){{0, 0}, {0, 0}};
    return sk_box_grown(box, 1.5 * volume->merged);
}

sk_point sk_volume_best_angles(const sk_volume *volume, bool y_down) {
    const sk_volume_column *columns = volume->columns.items;
    size_t first = 0, last = 0;
    for (size_t i = 1; i < volume->columns.count; i++) {
        first = columns[i].t1 < columns[first].t1 ? i : first;
        last = columns[i].t2 > columns[last].t2 ? i : last;
    }
    sk_point travel =
        first == last ? (sk_point){1, 1} : sk_sub(columns[last].at, columns[first].at);
    travel.y = y_down ? -travel.y : travel.y;
    /* Only quarter turns are tried, so that the map's walls keep their slant. */
    return (sk_point){30 + 90 * floor(sk_heading(travel) / 90), 28};
}

sk_point sk_volume_lane(const sk_volume *volume, size_t route) {
    enum { MOST_LANES = 8 };
    size_t lanes = SK_MIN(volume->routes.count, MOST_LANES);
    double spacing = SK_MIN(0.12, 0.6 / (double)lanes);
    double shift = ((double)(route % lanes) - (double)(lanes - 1) / 2) * spacing * volume->cell;
    return (sk_point){shift, shift};
}

/* A mark wherever the route stands still, whose value is the route's number. */
static void add_pauses(sk_scene *scene, const sk_volume *volume, size_t route) {
    const sk_volume_step *steps = volume->steps.items + volume->routes.items[route].first;
    size_t count = volume->routes.items[route].count;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && sk_same(steps[last + 1].at, steps[first].at))
            last++;
        if (last > first)
            sk_scene_mark(scene, sk_add(steps[first].at, sk_volume_lane(volume, route)),
                          (double)route, NULL);
    }
}

void sk_volume_add_plan(sk_scene *scene, const sk_volume *volume) {
    for (size_t i = 0; i < volume->routes.count; i++) {
        const sk_volume_route *route = &volume->routes.items[i];
        sk_scene_layer(scene,
                       (sk_look){"routes", route->style, SK_LAYER_LINES,
                                 .paint = {.stroke = route->colour, .width = 2.2}, .cased = true});
        sk_scene_item(scene, 0, NULL);
        for (size_t k = route->first; k < route->first + route->count; k++)
            sk_scene_point(scene, sk_add(volume->steps.items[k].at, sk_volume_lane(volume, i)));
    }
    sk_scene_layer(scene, (sk_look){"routes", "pause", SK_LAYER_MARKS,
                                    .paint = {.fill = SK_WHITE, .stroke = SK_INK, .width = 1},
                                    .size = 2.8});
    for (size_t i = 0; i < volume->routes.count; i++)
        add_pauses(scene, volume, i);
}

sk_look sk_volume_end_look(bool found) {
    return (sk_look){"ends",
                     found ? "seen again" : "last seen",
                     SK_LAYER_MARKS,
                     .paint = {.fill = found ? SK_INK : SK_YELLOW,
                               .stroke = found ? SK_WHITE : SK_INK,
                               .width = 1.4},
                     .marker = found ? SK_MARKER_SQUARE : SK_MARKER_DOT,
                     .size = 5.5};
}

sk_look sk_volume_absence_look(void) {
    return (sk_look){"absences", "known empty for a time", SK_LAYER_PATCHES,
                     .paint = {.fill = sk_colour_faded(SK_VERMILION, 0.12),
                               .stroke = SK_VERMILION,
                               .width = 1.2,
                               .dash = 3}};
}

sk_look sk_volume_unknown_look(void) {
    return (sk_look){
        "unknown", "not seen by the player", SK_LAYER_PATCHES,
        .paint = {
            .fill = sk_colour_faded(SK_INK, 0.08), .stroke = SK_FAINT_INK, .width = 1, .dash = 2}};
}
