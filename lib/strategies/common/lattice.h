/* The floor as a graph: the centres of its cells, and the corners, which join them through passages
 * narrower than a cell. Neighbours are a straight walk apart, locks aside. Threads share it. */
#ifndef SK_STRATEGIES_COMMON_LATTICE_H
#define SK_STRATEGIES_COMMON_LATTICE_H

#include "sim/floor.h"

typedef struct {
    sk_floor floor;
    int32_t count; /* the floor's cells, the walk mesh's corners that are not convex, the extras */
    sk_place *places;
    int32_t *first, *neighbours; /* those of place i are from first[i] up to first[i + 1] */
    sk_arena arena;
} sk_lattice;

/* The extra places come last, in their order. Free it even after a failure. */
bool sk_lattice_build(sk_lattice *lattice, const sk_world *world, double cell,
                      const sk_place *extras, int32_t extra_count, sk_error *err);
void sk_lattice_free(sk_lattice *lattice);

#endif
