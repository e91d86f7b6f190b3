/* liveview: a local page in which to watch episodes, play them, and explore path gaps. */
#include "cli/outside/outside.h"
#include "cli/server.h"
#include "cli/settings.h"
#include "cli/stage.h"
#include "import/rings.h"
#include "live/live.h"
#include "run/finish.h"
#include "run/world.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_BLANK = 1000 };

typedef struct {
    int port;
    sk_point blank;
    sk_live_options live;
    sk_arena arena;
} settings;

static const sk_option options[] = {
    {SK_OPTION("port", INTEGER, settings, port), "N", "0",
     "the port on 127.0.0.1 to listen on; 0 is any that is free", .range = "[0,65535]"},
    {SK_OPTION("save", TEXT, settings, live.save), "FILE", "liveview.db",
     "the database to which games and gaps are added"},
    {SK_OPTION("grid", POINT, settings, blank), "W,H", NULL,
     "read no input, and start from an empty level of this size"},
    {SK_OPTION("cell", NUMBER, settings, live.cell), "L", "1",
     "the side of a tile in the gap explorer", .range = "(0,)"},
    {SK_OPTION("study", TEXT, settings, live.study), "FILE.csv", NULL,
     "lead a participant through these conditions, one a row, and ask for ratings"},
    {SK_OPTION("participant", TEXT, settings, live.participant), "CODE", NULL,
     "their code in that study, instead of asking for it"},
    {SK_OPTION("question", TEXT, settings, live.question), "TEXT",
     "How believable were your opponents?", "what they answer after each game, from 1 to 7"},
    {0},
};

/* It is better to learn of a bad path now than after the game. */
static bool check_save(const char *path, sk_error *err) {
    size_t length = strlen(path);
    if (length == 0 || path[length - 1] == '/' ||
        (length >= 3 && strcmp(path + length - 3, ".sk") == 0))
        return sk_fail_usage(err, "--save is \"%s\", but must name a database, such as games.db",
                             path);
    char *copy = sk_strdup(path, err);
    if (copy && access(dirname(copy), W_OK) != 0)
        sk_warn("nothing can be saved in %s: %s; give another --save", path, strerror(errno));
    bool ok = copy != NULL;
    free(copy);
    return ok;
}

/* A page may turn from an outside agent to a built-in strategy, which takes no command. */
static bool settle(sk_settings *game, sk_error *err) {
    return (strstr(game->search, "external") || sk_settings_set(game, "search-command", "", err)) &&
           (strstr(game->hide, "external") || sk_settings_set(game, "hide-command", "", err)) &&
           sk_outside_settle(game, 1, err);
}

static bool begin(sk_stage *stage, sk_error *err) {
    settings *chosen = stage->settings;
    sk_live_options *live = &chosen->live;
    const sk_arguments *flags = stage->arguments;
    if (stage->output)
        return sk_fail_usage(err, "liveview writes only what you save: give --save FILE, not -o");
    if (!live->study && (live->participant || sk_arguments_given(flags, "question")))
        return sk_fail_usage(err, "--participant and --question are for a study: add --study");
    live->explore = stage->no_input = !isnan(chosen->blank.x);
    sk_point tiles = sk_scale(chosen->blank, 1 / live->cell);
    if (stage->no_input &&
        !(SK_MIN(tiles.x, tiles.y) >= 1 && SK_MAX(tiles.x, tiles.y) <= LARGEST_BLANK))
        return sk_fail_usage(err, "--grid must be from 1 to %d tiles each way", LARGEST_BLANK);
    bool preset = sk_arguments_given(flags, "preset");
    live->given.search = sk_arguments_given(flags, "search");
    live->given.hide = sk_arguments_given(flags, "hide");
    live->given.rules = preset || sk_arguments_given(flags, "rules");
    live->given.cell = sk_arguments_given(flags, "cell");
    live->settle = settle;
    unsigned needs;
    return check_save(live->save, err) &&
           sk_arguments_read_settings(flags, 0, &chosen->arena, &live->settings, err) &&
           sk_scenario_check(&live->settings, &needs, err) &&
           (live->study || sk_outside_settle(&live->settings, 1, err));
}

static bool add_blank_level(sk_stage *stage, sk_point size, sk_error *err) {
    sk_layers layers = {.y_down = true};
    sk_box box = {{0, 0}, size};
    sk_map *map = sk_stage_add_map(stage, "grid", err);
    bool ok = map && sk_rings_add_box(&layers.walk, box, err) &&
              sk_rings_add_box(&layers.sight, box, err) && sk_map_write_layers(map, &layers, err) &&
              sk_dataset_settle(stage->dataset, err);
    sk_layers_free(&layers);
    return ok;
}

static bool answer(void *live, const char *action, json_t *request, sk_text *reply, sk_error *err) {
    return sk_live_answer(live, action, request, reply, err);
}

static void idle(void *live) {
    sk_live_idle(live);
}

static bool run(sk_stage *stage, sk_error *err) {
    settings *chosen = stage->settings;
    const char **maps;
    if (stage->no_input ? !add_blank_level(stage, chosen->blank, err)
                        : !sk_dataset_require(stage->dataset, "vertices", err))
        return false;
    if (!SK_ARENA_NEW(&chosen->arena, maps, sk_stage_map_count(stage)))
        return sk_fail_memory(err);
    while (chosen->live.map_count < sk_stage_map_count(stage)) {
        maps[chosen->live.map_count] = sk_stage_map(stage, chosen->live.map_count)->name;
        chosen->live.map_count++;
    }
    chosen->live.maps = maps;
    chosen->live.dataset = stage->dataset;
    chosen->live.threads = stage->threads;
    sk_text html = {0};
    sk_live *live = sk_live_new(&chosen->live, err);
    bool served = live && sk_live_page(live, &html, err) &&
                  sk_site_serve(&(sk_site){chosen->port, &html, answer, idle, live}, err);
    bool ok = live && sk_live_close(live, err) && served;
    sk_live_free(live);
    sk_text_free(&html);
    return ok;
}

int main(int argc, char **argv) {
    settings chosen = {0};
    sk_tool tool = {
        .name = "liveview",
        .summary = "watch, play and explore in a local page",
        .details = "It prints an address to open, and serves it until it is interrupted:\n"
                   "  map2poly level.wkt | liveview",
        .options = options,
        .settings = sk_setting_options(false),
        .presets = sk_setting_presets,
        .kind = SK_TOOL_VIEWER,
        .reads = SK_LIVE_LEVEL_TABLES " " SK_LIVE_GAP_TABLES " " SK_WORLD_TABLES,
        .begin = begin,
        .run = run,
    };
    int status = sk_tool_main(&tool, &chosen, argc, argv);
    sk_arena_free(&chosen.arena);
    return status;
}
