/* map2poly: level files to the tables that every other tool starts from. */
#include "cli/shipped.h"
#include "cli/stage.h"
#include "draw/candidates.h"
#include "import/choose.h"
#include "import/notes.h"
#include "run/import.h"
#include "table/output.h"
#include "table/words.h"

#include <unistd.h>

typedef struct {
    sk_import_options import;
    const char *keep, *picture;
    bool list;
    int doors, format;
    double thickness;
    sk_text view; /* what --list or --picture writes */
} map2poly_settings;

#define OPTION(flag, kind, field) SK_OPTION(flag, kind, map2poly_settings, field)

static const sk_option options[] = {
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

static const sk_preset presets[] = {{"stealth", "--by-name --doors moving"}, {0}};

static bool check_settings(sk_stage *stage, sk_error *err) {
    map2poly_settings *chosen = stage->settings;
    chosen->import.doors_closed = chosen->doors == 1;
    chosen->import.doors_moving = chosen->doors == 2;
    chosen->import.thickness = isnan(chosen->thickness) ? 0 : chosen->thickness;
    chosen->import.format = chosen->format < 0 ? NULL : sk_format_name(chosen->format);
    if (chosen->picture && (chosen->list || !sk_ends_with(chosen->picture, ".svg")))
        return sk_fail_usage(err, "--picture takes a name that ends in .svg, and no --list");
    if (chosen->list || chosen->picture) {
        stage->kind = SK_TOOL_VIEWER;
        stage->no_input = true;
    }
    bool keep_given = sk_arguments_given(stage->arguments, "keep");
    return sk_finish_parse_keep(keep_given ? chosen->keep : "auto", &chosen->import.finish, err);
}

static bool wants(void *stage, const char *map) {
    return sk_stage_wants(stage, map);
}

static bool inspect(void *stage, const char *map, const sk_drawing *drawing, const sk_uses *uses,
                    sk_error *err) {
    map2poly_settings *chosen = ((sk_stage *)stage)->settings;
    if (chosen->list)
        return sk_choices_print(map, drawing, uses, &chosen->view, err);
    if (chosen->view.length)
        return true;
    sk_note("drawing %s in %s%s", map, chosen->picture, drawing->name ? " (--map chooses)" : "");
    return sk_candidates_draw(map, drawing, uses, &chosen->import, &chosen->view, err);
}

static bool print(const char *path, const sk_text *text, sk_error *err) {
    sk_output output;
    if (!sk_output_open(&output, path, err))
        return false;
    fputs(sk_text_string(text), output.file);
    return sk_output_close(&output, true, err);
}

static bool convert(sk_stage *stage, sk_error *err) {
    const map2poly_settings *chosen = stage->settings;
    size_t count = sk_arguments_operand_count(stage->arguments);
    if (count == 0 && isatty(STDIN_FILENO))
        return sk_fail_usage(err, "name a level file");
    const char **paths;
    if (!SK_NEW(paths, count + 1, err))
        return false;
    sk_arena arena = {0};
    paths[0] = "-";
    for (size_t i = 0; i < count; i++)
        paths[i] = sk_shipped_path(sk_arguments_operand(stage->arguments, i), &arena);
    sk_conversion work = {.options = &chosen->import,
                          .wants = sk_arguments_given(stage->arguments, "map") ? wants : NULL,
                          .context = stage,
                          .inspect = stage->kind == SK_TOOL_VIEWER ? inspect : NULL};
    bool ok = sk_convert(&work, paths, SK_MAX(count, 1), err) &&
              (!chosen->view.length ||
               print(chosen->list ? stage->output : chosen->picture, &chosen->view, err));
    for (size_t i = 0; ok && i < work.levels.count; i++) {
        const sk_named_level *made = &work.levels.items[i];
        sk_map *map = made->built ? sk_stage_add_map(stage, made->name, err) : NULL;
        ok = !made->built ||
             (map && sk_map_write_imported(map, made, err) &&
              (!made->level.moved || sk_stage_record_map(map, 0, "keep", "auto", err)));
    }
    sk_conversion_free(&work);
    sk_arena_free(&arena);
    free(paths);
    return ok;
}

int main(int argc, char **argv) {
    static const sk_tool tool = {
        .name = "map2poly",
        .summary = "turn level files into polygons",
        .operands = "LEVEL...",
        .details =
            "A LEVEL is WKT, GeoJSON, SVG, Tiled, LDtk, Universal VTT, Foundry, a ROS map's\n"
            "YAML, a PNG or PGM mask, an ASCII grid, MovingAI's .map or .scen, Medusa's\n"
            ".polygons, JSON rings, or CSV of rings, tile numbers or WKT. It may be gzipped;\n"
            "- is standard input. NAMES are layers, classes or values from --list, with\n"
            "commas between. Lengths are after --scale.\n\n"
            "  map2poly level.tmx --walls Walls --radius 0.3 | skeletonize",
        .options = options,
        .presets = presets,
        .kind = SK_TOOL_SOURCE,
        .begin = check_settings,
        .run = convert,
    };
    sk_text command = {0};
    for (int i = 0; i < argc; i++)
        sk_command_add(&command, argv[i]);
    map2poly_settings chosen = {.import.command = command.failed ? NULL : command.data};
    int status = sk_tool_main(&tool, &chosen, argc, argv);
    sk_text_free(&chosen.view);
    sk_text_free(&command);
    return status;
}
