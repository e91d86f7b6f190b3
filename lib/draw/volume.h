/* A path gap's space-time volume: a column over each possible tile for the times at which the NPC
 * can be there, and routes that climb through them. A zeroed volume is empty. */
#ifndef SK_DRAW_VOLUME_H
#define SK_DRAW_VOLUME_H

#include "draw/sheet.h"

#define SK_WAIT_LABEL "time to spare, s"

typedef struct {
    sk_point at; /* the tile's centre */
    double t1, t2;
} sk_volume_column;

typedef struct {
    sk_point at;
    double time;
} sk_volume_step;

typedef struct {
    const char *style;
    sk_colour colour;
    size_t first, count; /* in the volume's steps */
} sk_volume_route;

typedef struct {
    double cell;   /* a tile's side */
    double merged; /* a column's side after sk_volume_coarsen */
    double t1, t2;
    SK_VEC(sk_volume_column) columns;
    SK_VEC(sk_volume_route) routes;
    SK_VEC(sk_volume_step) steps;
    sk_arena arena;
} sk_volume;

void sk_volume_free(sk_volume *volume);

/* Starts a route, whose steps follow in the order of their times. */
bool sk_volume_add_route(sk_volume *volume, const char *style, sk_error *err);
bool sk_volume_add_step(sk_volume *volume, sk_point at, double time, sk_error *err);

/* Call it once the columns are in. If there are too many to tell apart, it merges square blocks of
 * tiles, each into columns for the times at which any tile of the block is possible. */
bool sk_volume_coarsen(sk_volume *volume, sk_error *err);

/* The ground under the columns, with a margin. */
sk_box sk_volume_ground(const sk_volume *volume);

/* Angles for sk_volumes_draw from which the NPC climbs to the right and away, and not edge on. */
sk_point sk_volume_best_angles(const sk_volume *volume, bool y_down);

/* How far to shift a route from the tiles' centres, so that styles run side by side. */
sk_point sk_volume_lane(const sk_volume *volume, size_t route);

/* Adds the routes to a scene, as seen from above. */
void sk_volume_add_plan(sk_scene *scene, const sk_volume *volume);

/* The marks where the NPC was lost, and where it was found. */
sk_look sk_volume_end_look(bool found);

/* The rectangles of `absences` and of `unknown`. */
sk_look sk_volume_absence_look(void);
sk_look sk_volume_unknown_look(void);

/* Draws each volume over the walls of its scene, which also gives its titles and its y direction.
 * The eye is `angles.x` degrees round from the map's bottom edge and `angles.y` above the ground.
 */
void sk_volumes_draw(sk_picture *picture, const sk_volume *volumes, const sk_scene *scenes,
                     size_t count, sk_point angles, const sk_layout *layout);

#endif
