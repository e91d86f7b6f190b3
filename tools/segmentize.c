#include "cli/stage.h"
#include "run/stages.h"

typedef struct {
    double length;
} settings;

static const sk_option options[] = {
    {SK_OPTION("length", NUMBER, settings, length), "L", "2", "the most that a segment may measure",
     .range = "(0,)"},
    {0},
};

static bool segmentize(sk_map *map, sk_error *err) {
    return sk_map_segmentize(map, ((settings *)map->settings)->length, err);
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "segmentize",
        .summary = "cut each edge of the road map into equal segments",
        .details = "Example: map2poly level.wkt | segmentize - skeleton=mine.csv --length 1",
        .options = options,
        .each_map = segmentize};
    settings chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
