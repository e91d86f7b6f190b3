/* coverpoints: places from which every hiding spot, or the whole floor, is seen. */
#include "cli/stage.h"
#include "run/stages.h"

static const sk_option options[] = {
    {SK_OPTION("method", CHOICE, sk_coverpoints_params, method), "METHOD", "fewest",
     "solve the set cover, or cover each maximal clique as Medusa does",
     .choices = "fewest,clique"},
    {SK_OPTION("cover", CHOICE, sk_coverpoints_params, cover), "WHAT", "spots",
     "see every spot, or the centre of every walkable cell", .choices = "spots,floor"},
    {SK_OPTION("cell", LENGTH, sk_coverpoints_params, cell), "L", "1%",
     "the side of the grid's cells: a length, or a share of the level's longer side",
     .range = "(0,)"},
    {SK_OPTION("sight", LENGTH, sk_coverpoints_params, sight), "L", "20%",
     "how far a point sees: a length, or a share of the level's longer side", .range = "(0,)"},
    {SK_OPTION("effort", NUMBER, sk_coverpoints_params, effort), "E", "1",
     "how long to seek fewer points or a proof; 1 is up to about ten seconds", .range = "[0,1e6]"},
    {SK_OPTION("max-cliques", INTEGER, sk_coverpoints_params, max_cliques), "N", "100000",
     "where the clique method gives up", .range = "[1,)"},
    {0},
};

static bool cover_map(sk_map *map, sk_error *err) {
    return sk_map_coverpoints(map, *(sk_coverpoints_params *)map->settings, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "coverpoints",
        .summary = "find few places from which every spot, or the floor, is seen",
        .details = "Example:\n  map2poly level.wkt | hidespots | coverpoints --table coverage",
        .options = options,
        .each_map = cover_map};
    sk_coverpoints_params chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
