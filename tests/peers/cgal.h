/* CGAL as an oracle and a peer, behind a C interface. It is GPL, so only tests link it. */
#ifndef TESTS_PEERS_CGAL_H
#define TESTS_PEERS_CGAL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Wall i runs from point i to point next[i], with free space on its left. */
typedef struct {
    size_t count;
    const double *coordinates; /* x, y, x, y... */
    const int *next;
} cgal_walls;

typedef struct cgal_sight cgal_sight;

/* Triangular expansion on the exact kernel, regularised. */
cgal_sight *cgal_sight_build(cgal_walls walls);
void cgal_sight_free(cgal_sight *sight);

/* Finds the viewer's face or wall, which CGAL's visibility takes as given. Returns its number. */
size_t cgal_sight_add_viewer(cgal_sight *sight, double x, double y);

/* Computes a viewer's polygon, and its area and perimeter unless `measures` is NULL. */
void cgal_sight_look(cgal_sight *sight, size_t viewer, double *measures);

/* Makes the constrained Delaunay triangulation, on exact predicates. If asked, it also counts the
 * triangles of free space. */
size_t cgal_triangulate(cgal_walls walls, bool count);

#ifdef __cplusplus
}
#endif

#endif
