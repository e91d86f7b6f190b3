/* The table of hiding spots. */
#include "run/mesh.h"
#include "run/stages.h"

static bool write_spots(sk_map *map, sk_spots_params params, const sk_spots *spots, sk_error *err) {
    if (spots->count == 0)
        return sk_fail(err,
                       "no hiding spot is walkable at --offset %g: %s, or give your own with "
                       "spots=FILE.csv in place of this stage",
                       params.offset,
                       params.kind == SK_SPOTS_EDGES
                           ? "try another (walls on the bounding box get none) or --kind corners"
                           : "try one between map2poly's --radius and the width of the passages");
    sk_writer *writer = sk_map_write(map, "spots", "kind x y", err);
    for (size_t i = 0; writer && i < spots->count; i++) {
        sk_put_text(writer, spots->items[i].kind);
        if (!SK_PUT_ROW(writer, err, spots->items[i].at.x, spots->items[i].at.y))
            return false;
    }
    return writer != NULL;
}

bool sk_map_hidespots(sk_map *map, sk_spots_params params, sk_error *err) {
    sk_spots spots = {0};
    sk_mesh *sight = sk_map_read_mesh(map, "sight", err);
    sk_mesh *walk = sight ? sk_map_read_mesh(map, "walk", err) : NULL;
    bool ok = walk && sk_spots_find(sight, walk, params, &spots, err) &&
              write_spots(map, params, &spots, err);
    SK_VEC_FREE(&spots);
    sk_mesh_free(walk);
    sk_mesh_free(sight);
    return ok;
}
