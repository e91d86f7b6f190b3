/* The explorer's level: what its tables say of a gap, and tiles painted as wall or as floor. What
 * is not painted keeps its exact shape. */
#include "live/private.h"

#include "import/area.h"
#include "import/rings.h"

#include <string.h>

void sk_live_sketch_free(sk_live_sketch *drawn) {
    sk_grid_free(&drawn->grid);
    sk_gap_level_free(&drawn->tiled);
    sk_mesh_free(drawn->walk);
    sk_layers_free(&drawn->layers);
    *drawn = (sk_live_sketch){0};
}

/* ---- What the tables say ---- */

static sk_box box_at(const sk_reader *rows, int column) {
    sk_point corner = sk_reader_point(rows, column);
    return sk_box_with((sk_box){corner, corner}, sk_reader_point(rows, column + 2));
}

/* The first gap that was labelled; or else the time between the first two observations. */
static bool read_ends(sk_map *map, sk_live_gap *gap, bool own_cell, sk_text *npc, sk_error *err) {
    sk_reader *gaps = sk_dataset_read(map->dataset, "gaps", map->name,
                                      "npc t1 dt x1 y1 x2 y2 cell step log10_walks", err);
    sk_reader *seen = gaps ? sk_dataset_read(map->dataset, "observations", map->name,
                                             "npc t1 x1 y1 t2 x2 y2 speed", err)
                           : NULL;
    if (seen && sk_reader_next(gaps) && sk_reader_number(gaps, 7) > 0) {
        double cell = sk_reader_number(gaps, 7), step = sk_reader_number(gaps, 8);
        sk_text_add(npc, sk_reader_text(gaps, 0));
        gap->t1 = sk_reader_number(gaps, 1);
        gap->seconds = sk_reader_number(gaps, 2);
        gap->from = sk_reader_point(gaps, 3);
        gap->to = sk_reader_point(gaps, 5);
        gap->cell = own_cell ? gap->cell : cell;
        /* Only a gap on the grid has its walks counted, and a step of one tile. */
        gap->speed = step > 0 && !sk_reader_is_empty(gaps, 9) ? cell / step : 1;
    } else if (seen && sk_reader_rows(seen) == 2 && sk_reader_next(seen)) {
        sk_text_add(npc, sk_reader_text(seen, 0));
        gap->t1 = sk_reader_number(seen, 4);
        gap->from = sk_reader_point(seen, 5);
        gap->speed = sk_reader_number(seen, 7) > 0 ? sk_reader_number(seen, 7) : 1;
        if (sk_reader_next(seen)) {
            gap->seconds = sk_reader_number(seen, 1) - gap->t1;
            gap->to = sk_reader_point(seen, 2);
        }
    }
    sk_reader_close(gaps);
    sk_reader_close(seen);
    return seen && sk_text_ok(npc, err);
}

static bool read_styles(sk_map *map, sk_live_gap *gap, sk_error *err) {
    sk_reader *rows = sk_dataset_read(map->dataset, "routes", map->name, "style", err);
    while (rows && sk_reader_next(rows))
        for (sk_style style = 0; style < SK_STYLES; style++)
            gap->styles |= (unsigned)(strcmp(sk_reader_text(rows, 0), sk_style_name(style)) == 0)
                           << style;
    sk_reader_close(rows);
    return rows != NULL;
}

/* Whether a row is about every NPC, or about this one. Without a gap, all rows are. */
static bool is_about(const sk_reader *rows, const char *npc) {
    return !*npc || sk_reader_is_empty(rows, 0) || strcmp(sk_reader_text(rows, 0), npc) == 0;
}

static bool read_knowledge(sk_map *map, sk_live_gap *gap, const char *npc, sk_box bounds,
                           sk_error *err) {
    sk_reader *empty =
        sk_dataset_read(map->dataset, "absences", map->name, "npc x1 y1 x2 y2 t1 t2", err);
    sk_reader *unknown =
        empty ? sk_dataset_read(map->dataset, "unknown", map->name, "npc x1 y1 x2 y2", err) : NULL;
    bool ok = unknown != NULL;
    while (ok && sk_reader_next(empty))
        ok = !is_about(empty, npc) ||
             SK_PUSH(&gap->absences, err,
                     (sk_absence){box_at(empty, 1), sk_reader_number(empty, 5),
                                  sk_reader_number(empty, 6)});
    while (ok && sk_reader_next(unknown)) {
        sk_box box = box_at(unknown, 1);
        box.min = (sk_point){SK_MAX(box.min.x, bounds.min.x), SK_MAX(box.min.y, bounds.min.y)};
        box.max = (sk_point){SK_MIN(box.max.x, bounds.max.x), SK_MIN(box.max.y, bounds.max.y)};
        ok = !is_about(unknown, npc) || box.min.x >= box.max.x || box.min.y >= box.max.y ||
             SK_PUSH(&gap->unknown, err, box);
    }
    sk_reader_close(empty);
    sk_reader_close(unknown);
    return ok;
}

bool sk_live_read_gap(const sk_live *live, sk_live_level *level, sk_error *err) {
    sk_live_gap *gap = &level->gap;
    sk_map *map = &level->world->map;
    sk_text npc = {0};
    if (gap->read)
        return true;
    gap->cell = live->options.cell;
    gap->speed = 1;
    gap->from = gap->to = (sk_point){NAN, NAN};
    gap->absences.count = gap->unknown.count = 0;
    gap->read =
        read_ends(map, gap, live->options.given.cell, &npc, err) && read_styles(map, gap, err) &&
        read_knowledge(map, gap, sk_text_string(&npc), sk_shape_bounds(&level->layers.walk), err);
    sk_text_free(&npc);
    return gap->read;
}

/* ---- Painting ---- */

/* Adds a square for each point of the list that is in a tile under the level. */
static bool read_tiles(const json_t *points, sk_box bounds, double cell, sk_shape *squares,
                       uint64_t *hash, sk_error *err) {
    *hash = sk_hash_integer(*hash, json_array_size(points));
    for (size_t i = 0; i < json_array_size(points); i++) {
        sk_point point = sk_request_point(json_array_get(points, i));
        if (isnan(point.x))
            return sk_fail(err, "a painted tile must be a pair of numbers");
        sk_tile tile = sk_tile_at(point, cell);
        sk_box square = {{tile.col * cell, tile.row * cell},
                         {(tile.col + 1) * cell, (tile.row + 1) * cell}};
        if (square.max.x <= bounds.min.x || square.min.x >= bounds.max.x ||
            square.max.y <= bounds.min.y || square.min.y >= bounds.max.y)
            continue;
        *hash = sk_hash_number(sk_hash_number(*hash, tile.col), tile.row);
        if (!sk_rings_add_box(squares, square, err))
            return false;
    }
    return true;
}

static bool paint_layer(const sk_shape *layer, const sk_shape *floors, const sk_shape *walls,
                        sk_shape *painted, sk_error *err) {
    if (floors->regions + walls->regions == 0)
        return sk_shape_copy(painted, layer, err);
    sk_shape opened = {0};
    bool ok = sk_shape_copy(&opened, layer, err) && sk_rings_append(&opened, floors, err) &&
              sk_area_subtract(&opened, walls, painted, err);
    sk_shape_free(&opened);
    return ok && (painted->regions > 0 || sk_fail(err, "no floor is left: paint some"));
}

static bool paint(sk_live_sketch *drawn, const sk_shape *floors, const sk_shape *walls, double cell,
                  sk_error *err) {
    const sk_layers *bare = &drawn->on->layers;
    sk_gap_rules rules = sk_gap_rules_defaults();
    rules.cell = cell;
    /* The page waits for each answer, so it gets less room than gaplabel does. */
    rules.memory /= 8;
    drawn->layers.y_down = bare->y_down;
    return paint_layer(&bare->walk, floors, walls, &drawn->layers.walk, err) &&
           paint_layer(&bare->sight, floors, walls, &drawn->layers.sight, err) &&
           (drawn->walk = sk_mesh_build(&drawn->layers.walk, err)) &&
           sk_gap_level_init(&drawn->tiled, drawn->walk, rules, err) &&
           sk_grid_init(&drawn->grid, &drawn->tiled, err);
}

bool sk_live_sketch_update(sk_live *live, const json_t *request, sk_error *err) {
    sk_live_level *on = sk_live_level_at(live, sk_request_integer(request, "map"), err);
    if (!on || !sk_live_read_gap(live, on, err))
        return false;
    sk_live_sketch *drawn = &live->drawn;
    sk_box bounds = sk_shape_bounds(&on->layers.sight);
    sk_shape floors = {0}, walls = {0};
    uint64_t hash = 0;
    bool ok =
        read_tiles(json_object_get(request, "floors"), bounds, on->gap.cell, &floors, &hash, err) &&
        read_tiles(json_object_get(request, "walls"), bounds, on->gap.cell, &walls, &hash, err);
    /* As in gaplabel, what the player has not seen counts as free. */
    for (size_t i = 0; ok && i < on->gap.unknown.count; i++)
        ok = sk_rings_add_box(&floors, on->gap.unknown.items[i], err);
    if (ok && (drawn->on != on || drawn->painting != hash)) {
        sk_live_sketch_free(drawn);
        *drawn = (sk_live_sketch){.on = on, .painting = hash};
        ok = paint(drawn, &floors, &walls, on->gap.cell, err);
    }
    if (!ok)
        sk_live_sketch_free(drawn);
    sk_shape_free(&floors);
    sk_shape_free(&walls);
    return ok;
}
