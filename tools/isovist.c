/* isovist: visibility polygons and lines of sight in the sight layer. */
#include "cli/stage.h"
#include "run/queries.h"
#include "run/stages.h"

static const sk_option options[] = {
    {SK_OPTION("at", POINT, sk_isovist_params, at), "X,Y", NULL,
     "look from here, instead of a points table"},
    {SK_OPTION("grid", LENGTH, sk_isovist_params, grid), "CELL", NULL,
     "look from the free centres of a grid of this cell size (or share of the longer side)",
     .range = "(0,)"},
    {SK_OPTION("from", POINT, sk_isovist_params, from), "X,Y", NULL,
     "the start of one line of sight, instead of a pairs table"},
    {SK_OPTION("to", POINT, sk_isovist_params, to), "X,Y", NULL, "the end of that line"},
    {SK_OPTION("sight", LENGTH, sk_isovist_params, sight), "L", NULL,
     "the range, as a length or a share of the longer side; unlimited if not given",
     .range = "(0,)"},
    {SK_OPTION("fov", NUMBER, sk_isovist_params, fov), "DEGREES", "360",
     "the whole angle of the cone", .range = "(0,360]"},
    {SK_OPTION("heading", NUMBER, sk_isovist_params, heading), "DEGREES", "0",
     "the middle of the cone, from +x toward +y"},
    {SK_OPTION("outlines", YES_NO, sk_isovist_params, outlines), "yes|no", "yes",
     "write each polygon as well as its area and perimeter"},
    {0},
};

static bool check_flags(sk_stage *stage, sk_error *err) {
    const sk_isovist_params *chosen = stage->settings;
    if (!isnan(chosen->at.x) && !isnan(chosen->grid.value))
        return sk_fail_usage(err, "give --at or --grid, not both");
    return sk_queries_check_pair(chosen->from, chosen->to, err);
}

static bool look(sk_map *map, sk_error *err) {
    return sk_map_isovist(map, *(sk_isovist_params *)map->settings, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "isovist",
        .summary = "work out visibility polygons and lines of sight",
        .details =
            "Example:\n  map2poly level.map | isovist --grid 1 --outlines no --table isovists",
        .options = options,
        .begin = check_flags,
        .each_map = look};
    sk_isovist_params chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
