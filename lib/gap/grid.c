#include "gap/grid.h"

/* The low four bits of `known` are the exits. */
enum { EXITS = 15, EXITS_KNOWN = 16, FREE = 32, FREE_KNOWN = 64 };

enum { MOST_TILES = 300000000, SNAP_REACH = 2 };

bool sk_tiles_for_mesh(sk_tile_range *range, const sk_mesh *mesh, double cell, sk_error *err) {
    sk_box box = mesh->bounds;
    double farthest = SK_MAX(SK_MAX(-box.min.x, box.max.x), SK_MAX(-box.min.y, box.max.y));
    double tiles = ((box.max.x - box.min.x) / cell + 1) * ((box.max.y - box.min.y) / cell + 1);
    if (tiles > MOST_TILES)
        return sk_fail(err,
                       "the level has %.3g tiles of side %g, and the limit is %d: raise --cell",
                       tiles, cell, MOST_TILES);
    if (farthest / cell > SK_TILE_LIMIT - 4)
        return sk_fail(err, "the level is over %g tiles from the origin: raise --cell",
                       SK_TILE_LIMIT);
    sk_tile_range under = sk_tiles_under(box, cell);
    *range = (sk_tile_range){{under.min.col - 1, under.min.row - 1},
                             {under.max.col + 1, under.max.row + 1}};
    return true;
}

bool sk_gap_level_init(sk_gap_level *level, const sk_mesh *walk, sk_gap_rules rules,
                       sk_error *err) {
    *level = (sk_gap_level){.rules = rules, .walk = walk};
    if (!sk_tiles_for_mesh(&level->range, walk, rules.cell, err))
        return false;
    if (rules.moves == SK_MOVES_GRID)
        return true;
    level->views = sk_sight_build(walk, err);
    return level->views && sk_gap_level_add_paths(level, err);
}

bool sk_gap_level_add_paths(sk_gap_level *level, sk_error *err) {
    if (!level->paths)
        level->paths = sk_paths_build(level->walk, err);
    return level->paths != NULL;
}

void sk_gap_level_free(sk_gap_level *level) {
    sk_paths_free(level->paths);
    sk_sight_free(level->views);
    *level = (sk_gap_level){0};
}

bool sk_grid_init(sk_grid *grid, const sk_gap_level *level, sk_error *err) {
    *grid = (sk_grid){.level = level};
    size_t tiles = sk_tiles_count(level->range);
    if (!SK_NEW(grid->known, tiles, err) || !SK_NEW(grid->slots, tiles, err))
        return false;
    if (level->paths)
        grid->finder = sk_finder_new(level->paths, err);
    return !level->paths || grid->finder;
}

void sk_grid_free(sk_grid *grid) {
    free(grid->known);
    free(grid->slots);
    sk_finder_free(grid->finder);
    sk_isovist_free(&grid->isovist);
    SK_VEC_FREE(&grid->path.waypoints);
    *grid = (sk_grid){0};
}

bool sk_grid_is_free(sk_grid *grid, sk_tile tile) {
    const sk_gap_level *level = grid->level;
    if (!sk_tiles_hold(level->range, tile))
        return false;
    uint8_t *known = &grid->known[sk_tiles_offset(level->range, tile)];
    if (!(*known & FREE_KNOWN)) {
        bool walkable = sk_mesh_holds(level->walk, sk_tile_centre(tile, level->rules.cell));
        *known |= FREE_KNOWN | (walkable ? FREE : 0);
    }
    return *known & FREE;
}

/* The corner that a place stands on, or SK_NONE. */
static int32_t corner_under(const sk_mesh *walk, sk_place place) {
    for (int32_t edge = 3 * place.triangle; edge < 3 * place.triangle + 3; edge++) {
        if (sk_same(sk_edge_start(walk, edge), place.at))
            return walk->edges[edge].from;
    }
    return SK_NONE;
}

static bool at_contact(const sk_mesh *walk, sk_place place) {
    int32_t corner = corner_under(walk, place);
    return corner != SK_NONE && walk->corners[corner].twin != corner;
}

/* A centre at which two obstacles touch has no steps, or it would be a way between them. */
static bool can_step(const sk_mesh *walk, sk_place from, sk_point to) {
    sk_place there = sk_mesh_reach(walk, from, to);
    return there.triangle != SK_NONE && !at_contact(walk, from) && !at_contact(walk, there);
}

static uint8_t work_out_exits(const sk_grid *grid, sk_tile tile) {
    const sk_gap_level *level = grid->level;
    double cell = level->rules.cell;
    sk_place centre = sk_mesh_locate(level->walk, sk_tile_centre(tile, cell));
    if (centre.triangle == SK_NONE)
        return EXITS_KNOWN | FREE_KNOWN;
    uint8_t known = EXITS_KNOWN | FREE_KNOWN | FREE;
    for (int side = 0; side < SK_TILE_SIDES; side++) {
        sk_point other = sk_tile_centre(sk_tile_beside(tile, side), cell);
        if (can_step(level->walk, centre, other))
            known |= 1 << side;
    }
    return known;
}

unsigned sk_grid_exits(sk_grid *grid, sk_tile tile) {
    if (!sk_tiles_hold(grid->level->range, tile))
        return 0;
    uint8_t *known = &grid->known[sk_tiles_offset(grid->level->range, tile)];
    if (!(*known & EXITS_KNOWN))
        *known = work_out_exits(grid, tile);
    return *known & EXITS;
}

bool sk_grid_is_interesting(sk_grid *grid, sk_tile tile) {
    if (!sk_grid_is_free(grid, tile))
        return false;
    const sk_gap_level *level = grid->level;
    unsigned blocked = ~sk_grid_exits(grid, tile) & EXITS;
    if ((blocked & 5) && (blocked & 10))
        return true;
    /* The level's outer frame is no obstacle: only its corners count. */
    for (int direction = 0; direction < SK_DIRECTIONS; direction++) {
        sk_tile other = sk_tile_beside(tile, direction);
        if (sk_box_holds(level->walk->bounds, sk_tile_centre(other, level->rules.cell)) &&
            ((blocked >> direction & 1) || !sk_grid_is_free(grid, other)))
            return true;
    }
    return false;
}

bool sk_grid_snap(sk_grid *grid, sk_point point, sk_tile *tile) {
    const sk_gap_level *level = grid->level;
    sk_tile own = sk_tile_at(point, level->rules.cell);
    *tile = own;
    if (sk_grid_is_free(grid, own))
        return true;
    sk_place place = sk_mesh_nearest(level->walk, point, SK_NONE);
    own = sk_tile_at(place.at, level->rules.cell);
    double least = INFINITY;
    for (int32_t col = own.col - SNAP_REACH; col <= own.col + SNAP_REACH; col++) {
        for (int32_t row = own.row - SNAP_REACH; row <= own.row + SNAP_REACH; row++) {
            sk_point centre = sk_tile_centre((sk_tile){col, row}, level->rules.cell);
            double distance = sk_distance(place.at, centre);
            if (distance < least && sk_mesh_clear(level->walk, place, centre)) {
                least = distance;
                *tile = (sk_tile){col, row};
            }
        }
    }
    return least < INFINITY;
}
