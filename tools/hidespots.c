#include "cli/stage.h"
#include "run/stages.h"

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

static bool place_spots(sk_map *map, sk_error *err) {
    return sk_map_hidespots(map, *(sk_spots_params *)map->settings, err);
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
