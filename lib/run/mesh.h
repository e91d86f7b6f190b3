/* From a map's vertices to a mesh. */
#ifndef SK_RUN_MESH_H
#define SK_RUN_MESH_H

#include "geom/mesh.h"
#include "run/level.h"

/* The mesh of the layer "walk" or "sight", for sk_mesh_free. */
sk_mesh *sk_map_read_mesh(sk_map *map, const char *layer, sk_error *err);

#endif
