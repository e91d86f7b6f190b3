/* isovist: visibility polygons and lines of sight in the sight layer. */
#include "isovist/isovist.h"

static const sk_option options[] = {
    {SK_OPTION("at", POINT, settings, at), "X,Y", NULL,
     "look from here, instead of a points table"},
    {SK_OPTION("grid", LENGTH, settings, grid), "CELL", NULL,
     "look from the free centres of a grid of this cell size (or share of the longer side)",
     .range = "(0,)"},
    {SK_OPTION("from", POINT, settings, from), "X,Y", NULL,
     "the start of one line of sight, instead of a pairs table"},
    {SK_OPTION("to", POINT, settings, to), "X,Y", NULL, "the end of that line"},
    {SK_OPTION("sight", LENGTH, settings, sight), "L", NULL,
     "the range, as a length or a share of the longer side; unlimited if not given",
     .range = "(0,)"},
    {SK_OPTION("fov", NUMBER, settings, fov), "DEGREES", "360", "the whole angle of the cone",
     .range = "(0,360]"},
    {SK_OPTION("heading", NUMBER, settings, heading), "DEGREES", "0",
     "the middle of the cone, from +x toward +y"},
    {SK_OPTION("outlines", YES_NO, settings, outlines), "yes|no", "yes",
     "write each polygon as well as its area and perimeter"},
    {0},
};

static bool check_flags(sk_stage *stage, sk_error *err) {
    const settings *chosen = stage->settings;
    if (!isnan(chosen->at.x) && !isnan(chosen->grid.value))
        return sk_fail_usage(err, "give --at or --grid, not both");
    return sk_queries_check_pair(chosen->from, chosen->to, err);
}

static bool look(sk_map *map, sk_error *err) {
    const settings *chosen = map->settings;
    bool points = !isnan(chosen->at.x) || !isnan(chosen->grid.value);
    bool pairs = !isnan(chosen->from.x);
    if (!points && !pairs) {
        points = sk_map_has(map, "points");
        pairs = sk_map_has(map, "pairs");
    }
    sk_mesh *mesh = sk_map_read_mesh(map, "sight", err);
    if (!mesh)
        return false;
    sk_view view = {INFINITY, chosen->fov, chosen->heading};
    if (!isnan(chosen->sight.value))
        view.range = sk_span_length(chosen->sight, sk_box_size(mesh->bounds));
    bool ok = (points || pairs ||
               sk_fail(err, "no table \"points\" or \"pairs\": give points=FILE.csv, "
                            "pairs=FILE.csv, --at X,Y, --grid CELL, or --from and --to")) &&
              (!points || write_isovists(map, mesh, view, err)) &&
              (!pairs || write_sightlines(map, mesh, view, err));
    sk_mesh_free(mesh);
    return ok;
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
    settings chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
