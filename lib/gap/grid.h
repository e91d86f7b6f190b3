/* A level seen as tiles, and the rules by which an NPC crosses it (Zhang and Verbrugge 2018).
 * Lengths are in map units and times in seconds. */
#ifndef SK_GAP_GRID_H
#define SK_GAP_GRID_H

#include "gap/tile.h"
#include "path/path.h"
#include "sight/isovist.h"

typedef enum {
    SK_MOVES_GRID, /* from a tile's centre to a side neighbour's, one a step */
    SK_MOVES_ANY,  /* anywhere in the walk layer */
} sk_moves;

typedef struct {
    double cell;
    sk_moves moves;
    double tolerance;      /* how far an observed place may be from the true one */
    double time_tolerance; /* and an observed time */
    double memory;         /* the most bytes that one gap may take */
} sk_gap_rules;

static inline sk_gap_rules sk_gap_rules_defaults(void) {
    return (sk_gap_rules){.cell = 1, .moves = SK_MOVES_GRID, .memory = 2048 * 0x1p20};
}

/* A walk layer prepared for those rules. It borrows the mesh, and threads share it. */
typedef struct {
    sk_gap_rules rules;
    const sk_mesh *walk;
    sk_tile_range range; /* the tiles under the mesh, and a rim of one more */
    sk_paths *paths;     /* for SK_MOVES_ANY, or on request */
    sk_sight *views;     /* for SK_MOVES_ANY */
} sk_gap_level;

/* Free it after a failure too. */
bool sk_gap_level_init(sk_gap_level *level, const sk_mesh *walk, sk_gap_rules rules, sk_error *err);

/* Tracks need the paths whatever the moves. Call it before making grids. */
bool sk_gap_level_add_paths(sk_gap_level *level, sk_error *err);
void sk_gap_level_free(sk_gap_level *level);

/* The tiles under a mesh and a rim of one more. It fails if there would be too many. */
bool sk_tiles_for_mesh(sk_tile_range *range, const sk_mesh *mesh, double cell, sk_error *err);

/* One thread's view of a level. A tile is worked out when it is first asked about, and untouched
 * pages of the arrays cost nothing, so a gap pays only for the tiles near it. */
typedef struct {
    const sk_gap_level *level;
    uint8_t *known; /* by tile: what has been worked out */
    int32_t *slots; /* by tile: scratch for floods, zero between them */
    sk_finder *finder;
    sk_isovist isovist;
    sk_path path;
} sk_grid;

/* Free it after a failure too. */
bool sk_grid_init(sk_grid *grid, const sk_gap_level *level, sk_error *err);
void sk_grid_free(sk_grid *grid);

/* Whether the tile's centre is walkable. */
bool sk_grid_is_free(sk_grid *grid, sk_tile tile);

/* One bit for each of the four sides to which an NPC can step from the tile's centre. */
unsigned sk_grid_exits(sk_grid *grid, sk_tile tile);

/* The default interest tiles: corners of the level, and tiles beside an obstacle. */
bool sk_grid_is_interesting(sk_grid *grid, sk_tile tile);

/* The point's tile if that is free, or else the nearest free one close by that is a straight walk
 * away. False if there is none. */
bool sk_grid_snap(sk_grid *grid, sk_point point, sk_tile *tile);

#endif
