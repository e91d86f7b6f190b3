/* The tool's life: its flags, its levels, its page, and which request goes where. */
#include "liveview.h"

#include "cli/outside/outside.h"
#include "draw/page.h"
#include "import/rings.h"
#include "run/finish.h"
#include "strategies/list.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_BLANK = 1000 };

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

bool session_begin(sk_stage *stage, sk_error *err) {
    session *live = stage->settings;
    live->stage = stage;
    if (stage->output)
        return sk_fail_usage(err, "liveview writes only what you save: give --save FILE, not -o");
    if (!check_save(live->save, err))
        return false;
    stage->no_input = !isnan(live->blank.x);
    sk_point tiles = sk_scale(live->blank, 1 / live->cell);
    if (stage->no_input &&
        !(SK_MIN(tiles.x, tiles.y) >= 1 && SK_MAX(tiles.x, tiles.y) <= LARGEST_BLANK))
        return sk_fail_usage(err, "--grid must be from 1 to %d tiles each way", LARGEST_BLANK);
    unsigned needs;
    return sk_arguments_read_settings(stage->arguments, 0, &live->texts, &live->settings, err) &&
           sk_scenario_check(&live->settings, &needs, err) &&
           sk_outside_settle(&live->settings, 1, err);
}

sk_point request_point(const json_t *pair) {
    const json_t *x = json_array_get(pair, 0), *y = json_array_get(pair, 1);
    sk_point point = {json_number_value(x), json_number_value(y)};
    bool sound = json_is_number(x) && json_is_number(y) && sk_point_in_limits(point);
    return sound ? point : (sk_point){NAN, NAN};
}

bool reply_scene(sk_text *reply, const char *name, sk_scene *scene, sk_error *err) {
    bool ok = sk_scene_ok(scene, err);
    sk_text_printf(reply, "\"%s\":", name);
    if (ok)
        sk_pack_scene(reply, NULL, scene);
    sk_scene_free(scene);
    return ok;
}

void reply_saved(sk_text *reply, const session *live, const char *what, const char *name) {
    sk_text sentence = {0};
    sk_text_printf(&sentence, "saved in %s as %s %s", live->save, what, name);
    sk_note("%s", sk_text_string(&sentence));
    sk_text_add(reply, "\"saved\":");
    sk_json_put_text(reply, NULL, sk_text_string(&sentence));
    sk_text_free(&sentence);
}

/* ---- Levels ---- */

static void level_free(level *one) {
    sk_layers_free(&one->layers);
    sk_sight_free(one->views);
    sk_map_world_free(&one->loaded);
    *one = (level){0};
}

static level *load_level(session *live, size_t index, sk_error *err) {
    level *one = &live->levels[index];
    if (one->map)
        return one;
    sk_map *map = one->map = sk_stage_map(live->stage, index);
    one->layers.y_down = sk_map_y_down(map);
    if (sk_map_read_shape(map, "walk", &one->layers.walk, err) &&
        sk_map_read_shape(map, "sight", &one->layers.sight, err) &&
        sk_map_read_world(map, &one->loaded, err) &&
        (one->views = sk_sight_build(one->loaded.world->sight, err)))
        return one;
    level_free(one);
    return NULL;
}

level *session_level(session *live, const json_t *request, sk_error *err) {
    json_int_t index = json_integer_value(json_object_get(request, "map"));
    if (index >= 0 && (size_t)index < sk_stage_map_count(live->stage))
        return load_level(live, (size_t)index, err);
    sk_error_set(err, SK_FAILED, "there is no such map");
    return NULL;
}

static bool add_blank_level(session *live, sk_error *err) {
    sk_layers layers = {.y_down = true};
    sk_box box = {{0, 0}, live->blank};
    sk_map *map = sk_stage_add_map(live->stage, "grid", err);
    bool ok = map && sk_rings_add_box(&layers.walk, box, err) &&
              sk_rings_add_box(&layers.sight, box, err) && sk_map_write_layers(map, &layers, err) &&
              sk_dataset_settle(live->stage->dataset, err);
    sk_layers_free(&layers);
    return ok;
}

/* ---- The page ---- */

static void add_strategies(sk_text *json, sk_side side, const char *chosen) {
    sk_text_printf(json, "\"%s\":[", side == SK_GUARDS ? "search" : "hide");
    bool listed = false;
    const sk_strategy *one;
    for (int i = 0; (one = sk_strategy_at(&sk_built_in, side, i)); i++) {
        listed |= strcmp(one->name, chosen) == 0;
        sk_text_add(json, json->length && json->data[json->length - 1] == '[' ? "[" : ",[");
        sk_json_put_text(json, NULL, one->name);
        sk_text_add_char(json, ',');
        sk_json_put_text(json, NULL, one->summary);
        sk_text_add_char(json, ']');
    }
    if (!listed) {
        sk_text_add(json, ",[");
        sk_json_put_text(json, NULL, chosen);
        sk_text_add(json, ",\"from the command line\"]");
    }
    sk_text_add_char(json, ']');
}

/* A bare level can still be played, with the strategies that need nothing more. */
static bool fit_strategies(session *live, sk_error *err) {
    const sk_map *map = sk_stage_map(live->stage, 0);
    const sk_arguments *given = live->stage->arguments;
    return (sk_arguments_given(given, "search") || sk_map_has(map, "segments") ||
            sk_settings_set(&live->settings, "search", "random", err)) &&
           (sk_arguments_given(given, "hide") || sk_map_has(map, "spots") ||
            sk_settings_set(&live->settings, "hide", "stroll", err));
}

static void describe(session *live, sk_text *json) {
    sk_text_printf(json, "{\"explore\":%s,\"maps\":[", live->stage->no_input ? "true" : "false");
    for (size_t i = 0; i < sk_stage_map_count(live->stage); i++) {
        sk_text_add(json, i ? "," : "");
        sk_json_put_text(json, NULL, sk_stage_map(live->stage, i)->name);
    }
    sk_text_add(json, "],\"settings\":{");
    sk_setting_list list = sk_settings_list(live->settings.catalog);
    for (int i = 0; list.options[i]; i++) {
        char room[SK_SETTING_ROOM];
        sk_text_printf(json, "%s\"%s\":", i ? "," : "", list.options[i]->name);
        sk_json_put_text(json, NULL, sk_setting_text(list.options[i], &live->settings, room));
    }
    sk_text_add(json, "},");
    add_strategies(json, SK_GUARDS, live->settings.search);
    sk_text_add_char(json, ',');
    add_strategies(json, SK_HIDERS, live->settings.hide);
    sk_text_add_char(json, '}');
}

static bool handle(void *context, const char *action, json_t *request, sk_text *reply,
                   sk_error *err) {
    static const struct {
        const char *action;
        bool (*answer)(session *live, const json_t *request, sk_text *reply, sk_error *err);
    } actions[] = {{"start", game_start},
                   {"step", game_step},
                   {"save", game_save},
                   {"explore", explorer_open},
                   {"gap", explorer_label}};
    for (size_t i = 0; i < SK_COUNT(actions); i++) {
        if (strcmp(action, actions[i].action) != 0)
            continue;
        sk_text_add_char(reply, '{');
        bool ok = actions[i].answer(context, request, reply, err);
        sk_text_add_char(reply, '}');
        return ok;
    }
    return sk_fail(err, "there is no such request");
}

static bool serve_page(session *live, sk_error *err) {
    sk_text data = {0}, body = {0}, html = {0};
    sk_text_printf(&body, "<style>\n%s</style>\n%s", sk_web_file("live.css"),
                   sk_web_file("live.html"));
    describe(live, &data);
    sk_page page = {.title = "skulk liveview",
                    .body = sk_text_string(&body),
                    .scripts = "data.js view.js scene.js volume.js controls.js live-link.js "
                               "live-game.js live-gaps.js live.js",
                    .data = &data,
                    .connects = true};
    bool ok = sk_text_ok(&body, err) && sk_page_write(&page, &html, err) &&
              serve(&(site){live->port, &html, handle, live}, err);
    sk_text_free(&data);
    sk_text_free(&body);
    sk_text_free(&html);
    return ok;
}

bool session_run(sk_stage *stage, sk_error *err) {
    session *live = stage->settings;
    if (stage->no_input ? !add_blank_level(live, err)
                        : !sk_dataset_require(stage->dataset, "vertices", err))
        return false;
    size_t count = sk_stage_map_count(stage);
    if (count == 0)
        return sk_fail(err, "the input holds no map");
    bool ok = SK_NEW(live->levels, count, err) && load_level(live, 0, err) &&
              fit_strategies(live, err) && serve_page(live, err);
    game_free(&live->playing);
    sketch_free(&live->drawn);
    for (size_t i = 0; live->levels && i < count; i++)
        level_free(&live->levels[i]);
    free(live->levels);
    return ok;
}
