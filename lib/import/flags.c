#include "import/flags.h"

#define OPTION(flag, kind, field) SK_OPTION(flag, kind, sk_import_flags, field)

const sk_option sk_import_flag_table[] = {
    {OPTION("scale", NUMBER, import.scale), "S", "1", "multiply every coordinate by this",
     .range = "(0,)"},
    {OPTION("radius", NUMBER, import.finish.radius), "R", "0",
     "the agents' radius, by which the walk layer shrinks", .range = "[0,1e15]"},
    {OPTION("keep", TEXT, keep), "WHICH", "largest",
     "the walkable regions to keep: largest, all, or the one at X,Y; without the flag, the file "
     "may show another to be the level"},
    {OPTION("seal", NUMBER, import.finish.seal), "W", "0",
     "close gaps in the outer wall up to this wide, and drop the outside", .range = "[0,1e15]",
     .flags = SK_OPTION_LATER},
    {OPTION("name", TEXT, import.name), "NAME", NULL, "the map's name, instead of its file's",
     .flags = SK_OPTION_NO_EFFECT},
    {OPTION("list", SWITCH, list), NULL, NULL, "show the layers and values that can be chosen",
     .flags = SK_OPTION_NO_EFFECT},
    {OPTION("picture", TEXT, picture), "FILE.svg", NULL,
     "draw those and the regions, each with the flag that picks it", .flags = SK_OPTION_NO_EFFECT},
    {OPTION("walls", TEXT, import.walls), "NAMES", NULL, "what blocks walking and sight"},
    {OPTION("low-walls", TEXT, import.low_walls), "NAMES", NULL, "what blocks walking only"},
    {OPTION("floor", TEXT, import.floor), "NAMES", NULL,
     "what the level stands on, instead of its whole frame"},
    {OPTION("guards", TEXT, import.guards), "NAMES", NULL, "what marks the guards' starts"},
    {OPTION("hiders", TEXT, import.hiders), "NAMES", NULL, "what marks the hiders' starts"},
    {OPTION("patrols", TEXT, import.patrols), "NAMES", NULL, "what marks the guards' routes"},
    {OPTION("cameras", TEXT, import.cameras), "NAMES", NULL, "what marks the cameras",
     .flags = SK_OPTION_LATER},
    {OPTION("zones", TEXT, import.zones), "NAMES", NULL,
     "what marks rooms, lighting and hiding places", .flags = SK_OPTION_LATER},
    {OPTION("stops", TEXT, import.stops), "NAMES", NULL, "what marks the stops of a mission",
     .flags = SK_OPTION_LATER},
    {OPTION("by-name", SWITCH, import.by_name), NULL, NULL,
     "find those six, and glass, by their usual names", .flags = SK_OPTION_LATER},
    {OPTION("doors", CHOICE, doors), "STATE", "open",
     "whether doors are gaps, walls, or open and shut in play", .choices = "open,closed,moving"},
    {OPTION("thickness", NUMBER, thickness), "T", NULL,
     "of walls drawn as lines, instead of their own or a tenth of a cell", .range = "(0,)"},
    {OPTION("tile-shapes", SWITCH, import.tile_shapes), NULL, NULL,
     "Tiled tiles block with their collision shapes, not their whole cells"},
    {OPTION("coordinates", CHOICE, import.coordinates), "KIND", "auto",
     "whether GeoJSON or WKT is in degrees, to be projected",
     .choices = "auto,lonlat,plane,latlon"},
    {OPTION("min-area", NUMBER, import.finish.min_area), "A", "0",
     "drop free-standing obstacles and regions under this area", .range = "[0,)"},
    {OPTION("smooth", NUMBER, import.finish.smooth), "D", "0",
     "straighten walls, moving none further than this", .range = "[0,1e15]"},
    {OPTION("format", CHOICE, format), "FORMAT", NULL, "the files' format, if it cannot be told",
     .choice = sk_format_name, .flags = SK_OPTION_NO_EFFECT},
    {0},
};

const sk_preset sk_import_presets[] = {{"stealth", "--by-name --doors moving"}, {0}};

bool sk_import_flags_finish(sk_import_flags *flags, bool keep_given, sk_error *err) {
    flags->import.doors_closed = flags->doors == 1;
    flags->import.doors_moving = flags->doors == 2;
    flags->import.thickness = isnan(flags->thickness) ? 0 : flags->thickness;
    flags->import.format = flags->format < 0 ? NULL : sk_format_name(flags->format);
    return sk_finish_parse_keep(keep_given ? flags->keep : "auto", &flags->import.finish, err);
}
