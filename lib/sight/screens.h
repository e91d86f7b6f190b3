/* Private to sight: the few walls that block most of a level's long lines, laid out for vector
 * instructions. They settle lines that slip between probes, as across thin walls. */
#ifndef SK_SIGHT_SCREENS_H
#define SK_SIGHT_SCREENS_H

#include "base/vectors.h"
#include "sight/lines.h"

enum { SK_SCREENS = 4 * SK_LANES };

/* In the raster's positions. Lanes to spare are 0, and block nothing. */
typedef struct {
    float x[2][SK_SCREENS], y[2][SK_SCREENS]; /* the ends */
    float normal_x[SK_SCREENS], normal_y[SK_SCREENS], offset[SK_SCREENS];
    float doubt;   /* a product of two distances that rounding cannot reach */
    double length; /* lines longer than this are worth trying; INFINITY if none is */
} sk_screens;

/* For a raster that is laid out. */
bool sk_screens_choose(sk_screens *screens, const sk_lines *lines, sk_error *err);

/* True only if the line certainly crosses a wall. `length` is the longer side of its course. */
bool sk_screens_block(const sk_screens *screens, sk_point origin, sk_point course, double length);

#endif
