/* A level with tiles painted as wall or as floor. What is not painted keeps its exact shape. */
#include "liveview.h"

#include "import/area.h"
#include "import/rings.h"

void sketch_free(sketch *drawn) {
    sk_grid_free(&drawn->grid);
    sk_gap_level_free(&drawn->tiled);
    sk_mesh_free(drawn->walk);
    sk_layers_free(&drawn->layers);
    *drawn = (sketch){0};
}

/* Adds a square for each point of the list that is in a tile under the level. */
static bool read_tiles(const json_t *points, sk_box bounds, double cell, sk_shape *squares,
                       uint64_t *hash, sk_error *err) {
    *hash = sk_hash_integer(*hash, json_array_size(points));
    for (size_t i = 0; i < json_array_size(points); i++) {
        sk_point point = request_point(json_array_get(points, i));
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

static bool paint(sketch *drawn, const sk_shape *floors, const sk_shape *walls, double cell,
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

bool sketch_update(session *live, const json_t *request, sk_error *err) {
    level *on = session_level(live, request, err);
    if (!on)
        return false;
    sketch *drawn = &live->drawn;
    sk_box bounds = sk_shape_bounds(&on->layers.sight);
    sk_shape floors = {0}, walls = {0};
    uint64_t hash = 0;
    bool ok =
        read_tiles(json_object_get(request, "floors"), bounds, live->cell, &floors, &hash, err) &&
        read_tiles(json_object_get(request, "walls"), bounds, live->cell, &walls, &hash, err);
    if (ok && (drawn->on != on || drawn->painting != hash)) {
        sketch_free(drawn);
        *drawn = (sketch){.on = on, .painting = hash};
        ok = paint(drawn, &floors, &walls, live->cell, err);
    }
    if (!ok)
        sketch_free(drawn);
    sk_shape_free(&floors);
    sk_shape_free(&walls);
    return ok;
}
