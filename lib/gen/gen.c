#include "gen/gen.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { OPEN, WALL };
enum { SHELF_DEPTH = 1, TRIES_A_SQUARE = 100 };

typedef struct {
    sk_gen_settings settings;
    uint8_t *cells;
    sk_random random;
} level;

/* The cells from `from` up to but not including `to`, along one axis. */
typedef struct {
    int32_t from, to;
} span;

sk_gen_settings sk_gen_defaults(void) {
    return (sk_gen_settings){
        .width = 60, .height = 40, .passage = 2, .density = 0.15, .loops = 0.15, .seed = 1};
}

static void paint(level *map, span x, span y, uint8_t cell) {
    for (int32_t row = y.from; row < y.to; row++)
        memset(map->cells + (size_t)row * map->settings.width + x.from, cell, x.to - x.from);
}

static int32_t draw_between(level *map, int32_t least, int32_t most) {
    return least + sk_random_below(&map->random, most - least + 1);
}

static span draw_span(level *map, span within, int32_t length) {
    int32_t from = draw_between(map, within.from, within.to - length);
    return (span){from, from + length};
}

static bool draw_loop(level *map) {
    return sk_random_unit(&map->random) < map->settings.loops;
}

/* Squares are all one size, so cells a side apart cannot miss one. */
static bool has_room(const level *map, span x, span y) {
    int32_t side = map->settings.side, gap = map->settings.passage;
    int32_t right = x.to + gap - 1, top = y.to + gap - 1;
    for (int32_t row = y.from - gap; row < top + side; row += side)
        for (int32_t column = x.from - gap; column < right + side; column += side)
            if (map->cells[SK_MIN(row, top) * map->settings.width + SK_MIN(column, right)] == WALL)
                return false;
    return true;
}

static void scatter_squares(level *map) {
    const sk_gen_settings *settings = &map->settings;
    int32_t side = settings->side, gap = settings->passage;
    if (side + 2 * gap > SK_MIN(settings->width, settings->height))
        return;
    int64_t wanted =
        (int64_t)(settings->density * settings->width * settings->height / side / side);
    for (int64_t tries = wanted * TRIES_A_SQUARE; wanted > 0 && tries > 0; tries--) {
        span x = draw_span(map, (span){gap, settings->width - gap}, side);
        span y = draw_span(map, (span){gap, settings->height - gap}, side);
        if (has_room(map, x, y)) {
            paint(map, x, y, WALL);
            wanted--;
        }
    }
}

static void stack_shelves(level *map) {
    const sk_gen_settings *settings = &map->settings;
    int32_t aisle = settings->passage, pitch = aisle + SHELF_DEPTH;
    int32_t rows = (settings->height - aisle) / pitch;
    int32_t shortest = (settings->side + 1) / 2;
    for (int32_t left = aisle; left + shortest + aisle <= settings->width;) {
        int32_t length = draw_between(map, shortest, settings->side);
        if (left + length + shortest + 2 * aisle > settings->width)
            length = SK_MIN(settings->width - aisle - left, settings->side);
        for (int32_t row = 1; row <= rows; row++) {
            int32_t top = (int32_t)((int64_t)row * (settings->height + SHELF_DEPTH) / (rows + 1));
            if (!draw_loop(map))
                paint(map, (span){left, left + length}, (span){top - SHELF_DEPTH, top}, WALL);
        }
        left += length + aisle;
    }
}

/* Rooms and mazes are a lattice of plots, one wall apart, each with a node. */
typedef struct {
    span x, y;      /* where corridors meet */
    bool reached;   /* by the spanning tree */
    int32_t parent; /* in that tree */
} node;

static span plot(int32_t length, int32_t plots, int32_t index) {
    return (span){(int32_t)((int64_t)index * (length + 1) / plots),
                  (int32_t)((int64_t)(index + 1) * (length + 1) / plots) - 1};
}

static span draw_room(level *map, span within) {
    int32_t most = SK_MIN(within.to - within.from, map->settings.side);
    int32_t least = SK_MAX(map->settings.passage, (most + 1) / 2);
    return draw_span(map, within, draw_between(map, least, most));
}

static node carve_plot(level *map, span x, span y) {
    if (map->settings.kind == SK_GEN_MAZE) {
        paint(map, x, y, OPEN);
        return (node){.x = x, .y = y};
    }
    x = draw_room(map, x);
    y = draw_room(map, y);
    paint(map, x, y, OPEN);
    x = draw_span(map, x, map->settings.passage);
    y = draw_span(map, y, map->settings.passage);
    return (node){.x = x, .y = y};
}

static span hull(span a, span b) {
    return (span){SK_MIN(a.from, b.from), SK_MAX(a.to, b.to)};
}

/* A corridor with at most one bend. */
static void join(level *map, const node *a, const node *b) {
    paint(map, hull(a->x, b->x), a->y, OPEN);
    paint(map, b->x, hull(a->y, b->y), OPEN);
}

/* A random walk that backs up at dead ends. */
static void grow_tree(level *map, node *nodes, int32_t columns, int32_t rows) {
    nodes[0].reached = true;
    nodes[0].parent = -1;
    for (int32_t at = 0; at >= 0;) {
        const bool inside[] = {at % columns > 0, at % columns + 1 < columns, at >= columns,
                               at / columns + 1 < rows};
        const int32_t beside[] = {at - 1, at + 1, at - columns, at + columns};
        int32_t choices[SK_COUNT(beside)], count = 0;
        for (size_t i = 0; i < SK_COUNT(beside); i++)
            if (inside[i] && !nodes[beside[i]].reached)
                choices[count++] = beside[i];
        if (count == 0) {
            at = nodes[at].parent;
            continue;
        }
        int32_t next = choices[sk_random_below(&map->random, count)];
        nodes[next].reached = true;
        nodes[next].parent = at;
        at = next;
    }
}

static void join_if_due(level *map, const node *nodes, int32_t a, int32_t b) {
    if (nodes[a].parent == b || nodes[b].parent == a || draw_loop(map))
        join(map, &nodes[a], &nodes[b]);
}

static bool carve_lattice(level *map, int32_t plot_side, sk_error *err) {
    int32_t width = map->settings.width, height = map->settings.height;
    int32_t columns = SK_MAX((width + 1) / (plot_side + 1), 1);
    int32_t rows = SK_MAX((height + 1) / (plot_side + 1), 1);
    node *nodes;
    if (!SK_NEW(nodes, columns * rows, err))
        return false;
    paint(map, (span){0, width}, (span){0, height}, WALL);
    for (int32_t at = 0; at < columns * rows; at++)
        nodes[at] =
            carve_plot(map, plot(width, columns, at % columns), plot(height, rows, at / columns));
    grow_tree(map, nodes, columns, rows);
    for (int32_t at = 0; at < columns * rows; at++) {
        if (at % columns + 1 < columns)
            join_if_due(map, nodes, at, at + 1);
        if (at / columns + 1 < rows)
            join_if_due(map, nodes, at, at + columns);
    }
    free(nodes);
    return true;
}

static bool check_settings(const sk_gen_settings *settings, sk_error *err) {
    if (settings->passage < 1 || settings->passage > SK_MIN(settings->width, settings->height))
        return sk_fail_usage(err, "a level of %d by %d has no room for a --passage of %d",
                             settings->width, settings->height, settings->passage);
    if ((int64_t)settings->width * settings->height > SK_GEN_MAX_CELLS)
        return sk_fail_usage(err, "%d by %d is more than %d cells: use --scale for larger cells",
                             settings->width, settings->height, SK_GEN_MAX_CELLS);
    if (settings->kind == SK_GEN_ROOMS && settings->side < settings->passage)
        return sk_fail_usage(err, "rooms of --side %d are narrower than the --passage of %d",
                             settings->side, settings->passage);
    return true;
}

static bool carve(level *map, sk_error *err) {
    switch (map->settings.kind) {
    case SK_GEN_SQUARES:
        scatter_squares(map);
        break;
    case SK_GEN_AISLES:
        stack_shelves(map);
        break;
    case SK_GEN_ROOMS:
        return carve_lattice(map, map->settings.side, err);
    case SK_GEN_MAZE:
        return carve_lattice(map, map->settings.passage, err);
    }
    return true;
}

uint8_t *sk_gen_level(const sk_gen_settings *settings, sk_error *err) {
    level map = {.settings = *settings, .random = sk_random_make(settings->seed, 0, "level")};
    if (map.settings.side <= 0)
        map.settings.side = settings->kind == SK_GEN_SQUARES ? 4 : SK_MAX(10, settings->passage);
    if (check_settings(&map.settings, err) &&
        SK_NEW(map.cells, settings->width * settings->height, err) && carve(&map, err))
        return map.cells;
    free(map.cells);
    return NULL;
}
