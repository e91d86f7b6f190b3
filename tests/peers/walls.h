/* A mesh's walls in the form that the peers take. */
#ifndef TESTS_PEERS_WALLS_H
#define TESTS_PEERS_WALLS_H

#include "geom/mesh.h"
#include "peers/cgal.h"

/* The result borrows the mesh's points, and the arena owns the rest. */
cgal_walls walls_for_cgal(const sk_mesh *mesh, sk_arena *arena);

#endif
