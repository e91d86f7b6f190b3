#include "cli/stage.h"
#include "run/stages.h"

static const sk_option options[] = {
    {SK_OPTION("prune", NUMBER, sk_skeleton_params, prune), "S", "1.5",
     "drop a leaf whose disc, grown by this factor, lies inside another; 1 drops none",
     .range = "[1,1000000]"},
    {SK_OPTION("tolerance", NUMBER, sk_skeleton_params, tolerance), "L", "0.15",
     "how far a simplified edge may stray from the medial axis", .range = "[0,)"},
    {SK_OPTION("corners", YES_NO, sk_skeleton_params, corners), "yes|no", "yes",
     "link convex corners to the road map"},
    {SK_OPTION("corner-angle", NUMBER, sk_skeleton_params, corner_angle), "DEGREES", "180",
     "link only corners sharper than this; 150 leaves curved walls alone", .range = "(0,180]"},
    {SK_OPTION("dense", SWITCH, sk_skeleton_params, dense), NULL, NULL,
     "add a lattice over open floor"},
    {SK_OPTION("dense-spacing", NUMBER, sk_skeleton_params, dense_spacing), "L", "2",
     "the side of that lattice's squares", .range = "(0,)"},
    {0},
};

static bool check_flags(sk_stage *stage, sk_error *err) {
    const sk_skeleton_params *params = stage->settings;
    if (sk_arguments_given(stage->arguments, "dense-spacing") && !params->dense)
        return sk_fail_usage(err, "--dense-spacing has no effect alone: add --dense");
    return true;
}

static bool skeletonize(sk_map *map, sk_error *err) {
    return sk_map_skeletonize(map, *(sk_skeleton_params *)map->settings, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {.name = "skeletonize",
                                 .summary = "make a road map from each level's medial axis",
                                 .details =
                                     "Example: map2poly level.wkt | skeletonize --table skeleton",
                                 .options = options,
                                 .begin = check_flags,
                                 .each_map = skeletonize};
    sk_skeleton_params params;
    return sk_tool_main(&tool, &params, argc, argv);
}
