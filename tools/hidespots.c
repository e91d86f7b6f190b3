#include "cli/stage.h"
#include "cover/spots.h"
#include "run/mesh.h"

static const sk_option options[] = {
    {SK_OPTION("kind", CHOICE, sk_spots_params, kind), "KIND", "corners",
     "put spots by the corners, or in front of the walls", .choices = "corners,edges"},
    {SK_OPTION("offset", NUMBER, sk_spots_params, offset), "L", "0.8",
     "how far from its corner or wall a spot is moved into free space", .range = "[0,)"},
    {SK_OPTION("side", NUMBER, sk_spots_params, side), "L", "1",
     "how far along each wall the two spots of a reflex corner are", .range = "[0,)"},
    {SK_OPTION("spacing", NUMBER, sk_spots_params, spacing), "L", "0",
     "drop spots that are nearer than this to one kept", .range = "[0,)"},
    {0},
};

static bool write_spots(sk_map *map, const sk_spots *spots, sk_error *err) {
    const sk_spots_params *params = map->settings;
    if (spots->count == 0)
        return sk_fail(err,
                       "no hiding spot is walkable at --offset %g: %s, or give your own with "
                       "spots=FILE.csv in place of this stage",
                       params->offset,
                       params->kind == SK_SPOTS_EDGES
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

static bool place_spots(sk_map *map, sk_error *err) {
    const sk_spots_params *params = map->settings;
    sk_spots spots = {0};
    sk_mesh *sight = sk_map_read_mesh(map, "sight", err);
    sk_mesh *walk = sight ? sk_map_read_mesh(map, "walk", err) : NULL;
    bool ok =
        walk && sk_spots_find(sight, walk, *params, &spots, err) && write_spots(map, &spots, err);
    SK_VEC_FREE(&spots);
    sk_mesh_free(walk);
    sk_mesh_free(sight);
    return ok;
}

int main(int argc, char **argv) {
    static const sk_tool tool = {.name = "hidespots",
                                 .summary = "find each level's hiding spots",
                                 .details = "Example: map2poly level.wkt | hidespots --table spots",
                                 .options = options,
                                 .each_map = place_spots};
    sk_spots_params params;
    return sk_tool_main(&tool, &params, argc, argv);
}
