/* map2poly: level files to the tables that every other tool starts from. */
#include "cli/shipped.h"
#include "cli/stage.h"
#include "draw/candidates.h"
#include "import/choose.h"
#include "import/flags.h"
#include "import/notes.h"
#include "run/import.h"
#include "table/output.h"
#include "table/words.h"

#include <unistd.h>

typedef struct {
    sk_import_flags flags; /* first, as the table's offsets are into it */
    sk_text view;          /* what --list or --picture writes */
} map2poly_settings;

static bool check_settings(sk_stage *stage, sk_error *err) {
    sk_import_flags *chosen = stage->settings;
    if (chosen->picture && (chosen->list || !sk_ends_with(chosen->picture, ".svg")))
        return sk_fail_usage(err, "--picture takes a name that ends in .svg, and no --list");
    if (chosen->list || chosen->picture) {
        stage->kind = SK_TOOL_VIEWER;
        stage->no_input = true;
    }
    return sk_import_flags_finish(chosen, sk_arguments_given(stage->arguments, "keep"), err);
}

static bool wants(void *stage, const char *map) {
    return sk_stage_wants(stage, map);
}

static bool inspect(void *stage, const char *map, const sk_drawing *drawing, const sk_uses *uses,
                    sk_error *err) {
    map2poly_settings *chosen = ((sk_stage *)stage)->settings;
    if (chosen->flags.list)
        return sk_choices_print(map, drawing, uses, &chosen->view, err);
    if (chosen->view.length)
        return true;
    sk_note("drawing %s in %s%s", map, chosen->flags.picture,
            drawing->name ? " (--map chooses)" : "");
    return sk_candidates_draw(map, drawing, uses, &chosen->flags.import, &chosen->view, err);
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
    sk_conversion work = {.options = &chosen->flags.import,
                          .wants = sk_arguments_given(stage->arguments, "map") ? wants : NULL,
                          .context = stage,
                          .inspect = stage->kind == SK_TOOL_VIEWER ? inspect : NULL};
    bool ok =
        sk_convert(&work, paths, SK_MAX(count, 1), err) &&
        (!chosen->view.length ||
         print(chosen->flags.list ? stage->output : chosen->flags.picture, &chosen->view, err));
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
        .options = sk_import_flag_table,
        .presets = sk_import_presets,
        .kind = SK_TOOL_SOURCE,
        .begin = check_settings,
        .run = convert,
    };
    sk_text command = {0};
    for (int i = 0; i < argc; i++)
        sk_command_add(&command, argv[i]);
    map2poly_settings chosen = {.flags.import.command = command.failed ? NULL : command.data};
    int status = sk_tool_main(&tool, &chosen, argc, argv);
    sk_text_free(&chosen.view);
    sk_text_free(&command);
    return status;
}
