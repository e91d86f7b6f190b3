/* findpath: exact shortest paths in the walk layer. */
#include "cli/stage.h"
#include "run/queries.h"
#include "run/stages.h"

static const sk_option options[] = {
    {SK_OPTION("from", POINT, sk_findpath_params, from), "X,Y", NULL,
     "the start of one path, instead of a pairs table"},
    {SK_OPTION("to", POINT, sk_findpath_params, to), "X,Y", NULL, "the end of that path"},
    {SK_OPTION("waypoints", YES_NO, sk_findpath_params, waypoints), "yes|no", "yes",
     "write each path's corners as well as its length"},
    {0},
};

static bool check_flags(sk_stage *stage, sk_error *err) {
    const sk_findpath_params *chosen = stage->settings;
    return sk_queries_check_pair(chosen->from, chosen->to, err);
}

static bool find_paths(sk_map *map, sk_error *err) {
    return sk_map_findpath(map, *(sk_findpath_params *)map->settings, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "findpath",
        .summary = "find exact shortest paths",
        .details = "Example:\n  map2poly level.map | findpath - pairs=pairs.csv --table paths",
        .options = options,
        .begin = check_flags,
        .each_map = find_paths};
    sk_findpath_params chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
