/* Private: the least of a team's rows of distances, column by column, as the rows change one at a
 * time.
 *
 * The rows are the leaves of a binary tree, and each node keeps the least of its two children. So a
 * change costs the logarithm of the team's size in rows, where a plain loop would read them all. */
#ifndef SK_STRATEGIES_COMMON_LEAST_H
#define SK_STRATEGIES_COMMON_LEAST_H

#include "base/memory.h"

typedef struct {
    const double *row; /* NULL if no member below has one */
    double *room;      /* NULL until both children have had rows */
    bool stale;
} sk_least_node;

typedef struct {
    int members, padded;
    sk_least_node
        *nodes; /* 1 is the root, n has children 2n and 2n + 1, and the members are last */
    sk_arena *arena;
} sk_least;

/* Rows are read as far as sk_padded(columns). The caller checks the arena, here and later. */
void sk_least_init(sk_least *least, int members, int columns, sk_arena *arena);

/* Borrows a member's row, or with NULL takes it away. Take a row away before writing to it. */
void sk_least_set(sk_least *least, int member, const double *row);

/* NULL if no member has a row. It lasts until the next change. */
const double *sk_least_row(sk_least *least);

/* Makes a row the least of itself and another. */
void sk_least_lower(double *restrict row, const double *restrict other, int padded);

#endif
