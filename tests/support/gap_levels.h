/* Grid levels for the tests and benchmarks of path gaps. */
#ifndef TESTS_SUPPORT_GAP_LEVELS_H
#define TESTS_SUPPORT_GAP_LEVELS_H

#include "gap/answer.h"

typedef struct {
    sk_mesh *mesh;
    sk_gap_level level;
    sk_grid grid;
} gap_level;

/* `blocked` has a byte for each cell, row by row, and at least one must be 0. */
void gap_level_make(gap_level *made, const uint8_t *blocked, int width, int height,
                    sk_gap_rules rules);
void gap_level_free(gap_level *made);

/* A gap between two tiles' centres, at speed 1 and with no heading. */
sk_gap gap_between(sk_tile from, sk_tile to, double dt);

#endif
