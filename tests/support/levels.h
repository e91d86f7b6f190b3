/* Levels for the geometry's tests and benchmarks, and the slow, obvious answers to check against.
 */
#ifndef TESTS_SUPPORT_LEVELS_H
#define TESTS_SUPPORT_LEVELS_H

#include "geom/mesh.h"

/* A seeded level made from a grid whose cells are cut along a diagonal, with each half blocked or
 * free: full of collinear corners, straight vertices, touching obstacles and separate regions.
 * By seed, it is left on the lattice, sheared and moved out to millions, or has its points
 * jittered. */
typedef struct {
    sk_shape shape;
    sk_mesh *mesh;
    sk_random random;
    int side, kind;
    uint64_t seed;
} random_level;

void random_level_make(random_level *level, uint64_t seed, int side);
void random_level_free(random_level *level);

/* A point that is often a vertex, on a wall, or in line with corners. It may be in a wall. */
sk_point random_level_point(random_level *level);
sk_place random_level_place(random_level *level);

/* Reads the sight layer of a level file, all regions kept, with the map2poly on PATH. */
void load_level(const char *path, sk_shape *shape);

/* These use only the rings and the exact predicates, and test every wall. */
bool plain_holds(const sk_shape *shape, sk_point point);
bool plain_sees(const sk_shape *shape, sk_point from, sk_point to);
double plain_path_length(const sk_shape *shape, sk_point from, sk_point to);

#endif
