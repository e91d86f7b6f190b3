/* A gap in what was seen of an NPC, and its space-time volume: the tiles on which the NPC can have
 * been, and when. Label a gap, then fill its volume; see walks.h and routes.h for what follows. */
#ifndef SK_GAP_SPACETIME_H
#define SK_GAP_SPACETIME_H

#include "gap/grid.h"
#include "gap/meter.h"

enum { SK_MOST_STEPS = 1000000 };

/* Times closer than this many seconds are one. */
#define SK_INSTANT 2e-6

/* An area that was empty from t1 to t2, inclusive. It rules out the tiles whose extents it holds.
 */
typedef struct {
    sk_box area;
    double t1, t2;
} sk_absence;

typedef SK_VEC(sk_absence) sk_absences;

typedef struct {
    sk_point from, to;
    double t1, t2;
    double heading; /* at the start; NaN if it was not seen */
    double speed;
    double period; /* with which the absences repeat; 0 if they do not */
    const sk_absence *absences;
    size_t absence_count;
} sk_gap;

typedef struct {
    sk_tile tile;
    double la, lb;   /* seconds from the start, and to the end */
    bool start, end; /* whether a walk may begin here, and finish here */
    sk_box extent;   /* of the points in it where the NPC can be: on the grid, only the centre */
} sk_tile_label;

/* A tile's neighbours in the volume. */
typedef struct {
    int32_t next[SK_DIRECTIONS]; /* by direction: a label, or SK_NONE */
    uint8_t doubtful; /* by direction: a bit, if the line between the centres is blocked */
} sk_links;

/* A stretch of a tile's times, in seconds from the gap's start, ends included. */
typedef struct {
    int32_t label;
    double t1, t2;
} sk_tile_window;

typedef SK_VEC(sk_tile_window) sk_windows;

/* Start it zeroed, use it for one gap after another, and free it.
 *
 * Under SK_MOVES_ANY a step is the most time in which an NPC cannot get beyond its tile's eight
 * neighbours, and a layer holds every tile that it may touch within half a step. So each true path
 * is among the walks through the layers, though not each of those walks is a true path. */
typedef struct {
    sk_gap_rules rules;
    double t1, t2; /* the gap's, widened by the time tolerance */
    double dt, dt_min;
    double speed, step;
    int32_t steps;
    int directions;               /* SK_TILE_SIDES or SK_DIRECTIONS */
    int facing;                   /* the direction at the start, or `directions` if any will do */
    SK_VEC(sk_tile_label) labels; /* by column, then row */

    /* From sk_spacetime_fill. A cell is a tile at a step; layer t has cells layers[t] and up. */
    sk_links *links;          /* by label */
    size_t *layers;           /* steps + 2 of them */
    int32_t *cells;           /* labels, ascending in each layer */
    uint8_t *absent;          /* by cell: an absence covers its instant, but not all of its step */
    sk_windows windows;       /* by label, then time */
    double size, size_before; /* tile-seconds, with the absences and without */

    sk_meter *meter; /* if not NULL, each pass over the cells adds `pass_share` to it */
    double pass_share;
} sk_spacetime;

/* Sets `seconds` to the shortest walk between two places, or INFINITY if there is none. */
bool sk_gap_shortest(sk_grid *grid, sk_point from, sk_point to, double speed, double *seconds,
                     sk_error *err);

/* Labels the possible tiles, absences aside, in time proportional to their number. It fails if the
 * gap is too short for any walk. */
bool sk_spacetime_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err);

/* Lays out the cells, and cuts away what the absences rule out, labels included. It fails at once
 * if the volume and one search of `phases` (see sk_routes_phases) would pass the memory limit. */
bool sk_spacetime_fill(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, int phases,
                       sk_error *err);

void sk_spacetime_free(sk_spacetime *volume);

/* The tile's label, or SK_NONE if the tile is not possible. */
int32_t sk_spacetime_find(const sk_spacetime *volume, sk_tile tile);

/* The label's cell at step t, or SIZE_MAX if the NPC cannot be there then. */
size_t sk_spacetime_cell(const sk_spacetime *volume, int32_t label, int32_t t);

/* Whether the NPC can be at a point at a time on the gap's clock. */
bool sk_spacetime_holds(const sk_spacetime *volume, sk_point point, double time);

/* Seconds from the gap's start to step t. */
static inline double sk_spacetime_time(const sk_spacetime *volume, int32_t t) {
    if (volume->rules.moves == SK_MOVES_GRID)
        return t * volume->rules.cell / volume->speed;
    return t == volume->steps ? volume->dt : t * volume->step;
}

static inline size_t sk_spacetime_cell_count(const sk_spacetime *volume) {
    return volume->layers[volume->steps + 1];
}

#endif
