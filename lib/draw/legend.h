/* Private: legends: swatches and colour bars that flow in rows, and the markers that they share
 * with maps.
 */
#ifndef SK_DRAW_LEGEND_H
#define SK_DRAW_LEGEND_H

#include "draw/scene.h"

/* Adds a marker to the current path. `value` is an agent's heading in the picture, or a gauge's
 * share. */
void sk_marker_add(sk_picture *picture, sk_marker marker, sk_point at, double radius, double value);

/* Draws an entry for each look under an optional heading, from `corner` and within `width`.
 * Returns the height taken. */
double sk_legend_draw(sk_picture *picture, const char *heading, const sk_look *looks, size_t count,
                      sk_point corner, double width);

#endif
