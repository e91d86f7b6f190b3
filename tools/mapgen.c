/* mapgen: seeded levels of any size. */
#include "cli/stage.h"
#include "run/stages.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    sk_gen_settings level;
    int count;
    double scale, radius;
    const char *name;
} settings;

static const char *kind_name(int index) {
    static const char *const names[] = {"squares", "rooms", "maze", "aisles", NULL};
    return names[index];
}

static const sk_option options[] = {
    {SK_OPTION("kind", CHOICE, settings, level.kind), "KIND", "squares", "the kind of level",
     .choice = kind_name, .flags = SK_OPTION_SWEEP},
    {SK_OPTION("width", INTEGER, settings, level.width), "W", "60", "the width, in cells",
     .range = "[1,1000000]"},
    {SK_OPTION("height", INTEGER, settings, level.height), "H", "40", "the height, in cells",
     .range = "[1,1000000]"},
    {SK_OPTION("seed", SEED, settings, level.seed), "S", "1", "the seed of the first level",
     .flags = SK_OPTION_SWEEP},
    {SK_OPTION("count", INTEGER, settings, count), "N", "1",
     "how many levels of each kind, with seeds counting up", .range = "[1,100000]",
     .flags = SK_OPTION_NO_EFFECT},
    {SK_OPTION("passage", INTEGER, settings, level.passage), "N", "2",
     "the least width of a corridor, aisle or gap, in cells", .range = "[1,1000000]"},
    {SK_OPTION("side", INTEGER, settings, level.side), "N", NULL,
     "the side of a square (4), or the most for a room or a shelf (10), in cells",
     .range = "[1,1000000]"},
    {SK_OPTION("density", NUMBER, settings, level.density), "SHARE", "0.15",
     "how much of the level the squares cover", .range = "[0,1]"},
    {SK_OPTION("loops", NUMBER, settings, level.loops), "P", "0.15",
     "the chance of each extra corridor, opened maze wall or missing shelf", .range = "[0,1]"},
    {SK_OPTION("scale", NUMBER, settings, scale), "K", "1", "the side of a cell, in map units",
     .range = "[1e-6,1e6]"},
    {SK_OPTION("radius", NUMBER, settings, radius), "R", "0",
     "shrink the walk layer by this, in map units", .range = "[0,)"},
    {SK_OPTION("name", TEXT, settings, name), "NAME", NULL,
     "the map's name, or the start of several; without it KIND-SEED", .flags = SK_OPTION_NO_EFFECT},
    {0},
};

static bool add_level(sk_stage *stage, const settings *chosen, size_t combination, bool alone,
                      sk_error *err) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, chosen->level.seed);
    sk_text name = {0};
    if (chosen->name)
        sk_text_printf(&name, alone ? "%s" : "%s-", chosen->name);
    if (!chosen->name || !alone)
        sk_text_printf(&name, "%s-%s", kind_name((int)chosen->level.kind), seed);
    bool ok = sk_text_ok(&name, err);
    if (ok && sk_stage_wants(stage, name.data)) {
        sk_map *map = sk_stage_add_map(stage, name.data, err);
        ok = map && sk_map_generate(map, &chosen->level, chosen->scale, chosen->radius, err) &&
             sk_stage_record_map(map, combination, "seed", seed, err);
    }
    sk_text_free(&name);
    return ok;
}

static bool add_levels(sk_stage *stage, sk_error *err) {
    size_t combinations = sk_arguments_combinations(stage->arguments);
    for (size_t combination = 0; combination < combinations; combination++) {
        settings chosen;
        sk_arguments_apply(stage->arguments, combination, &chosen);
        for (int i = 0; i < chosen.count; i++, chosen.level.seed++)
            if (!add_level(stage, &chosen, combination, combinations == 1 && chosen.count == 1,
                           err))
                return false;
    }
    return true;
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "mapgen",
        .summary = "make seeded levels of any size",
        .details = "Example:\n  mapgen --kind rooms,maze --count 5 | skeletonize | segmentize",
        .options = options,
        .kind = SK_TOOL_SOURCE,
        .run = add_levels};
    settings chosen;
    return sk_tool_main(&tool, &chosen, argc, argv);
}
