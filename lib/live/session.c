/* The session's life, its page, and which request goes where. */
#include "live/private.h"

#include "draw/page.h"

#include <string.h>

sk_point sk_request_point(const json_t *pair) {
    const json_t *x = json_array_get(pair, 0), *y = json_array_get(pair, 1);
    sk_point point = {json_number_value(x), json_number_value(y)};
    bool sound = json_is_number(x) && json_is_number(y) && sk_point_in_limits(point);
    return sound ? point : (sk_point){NAN, NAN};
}

bool sk_reply_scene(sk_text *reply, const char *key, sk_scene *scene, sk_error *err) {
    bool ok = sk_scene_ok(scene, err);
    if (ok)
        sk_pack_scene(reply, key, scene);
    sk_scene_free(scene);
    return ok;
}

sk_live *sk_live_new(const sk_live_options *options, sk_error *err) {
    sk_live *live;
    if (!SK_NEW(live, 1, err))
        return NULL;
    live->options = *options;
    if ((options->map_count > 0 || sk_fail(err, "the input holds no map")) &&
        SK_NEW(live->levels, options->map_count, err) && sk_live_level_at(live, 0, err) &&
        (!options->study || sk_live_study_open(live, err)))
        return live;
    sk_live_free(live);
    return NULL;
}

bool sk_live_close(sk_live *live, sk_error *err) {
    bool ok = true;
    live->closing = true;
    for (size_t i = 0; i < live->games.count; i++) {
        sk_live_game *game = live->games.items[i];
        if (!sk_live_game_is_unfinished(live, game) || game->replaced)
            continue;
        if (!game->trial.participant)
            ok = sk_live_save_game(live, game, err) && ok;
        else if (game->trial.trial > 0)
            sk_note("%s had not finished game %d, which will start again", game->trial.participant,
                    game->trial.trial);
    }
    for (size_t i = 0; i < live->options.map_count; i++)
        ok = sk_live_save_painting(live, &live->levels[i], err) && ok;
    sk_live_idle(live);
    return sk_live_saves_rescue(live, err) && ok;
}

void sk_live_free(sk_live *live) {
    if (!live)
        return;
    while (live->games.count > 0)
        sk_live_game_drop(live, live->games.items[0]);
    sk_live_sketch_free(&live->drawn);
    for (size_t i = 0; live->levels && i < live->options.map_count; i++)
        sk_live_level_free(&live->levels[i]);
    for (size_t i = 0; i < live->saves.count; i++)
        sk_dataset_free(live->saves.items[i].rows);
    SK_VEC_FREE(&live->games);
    SK_VEC_FREE(&live->saves);
    SK_VEC_FREE(&live->study.conditions);
    SK_VEC_FREE(&live->study.participants);
    sk_arena_free(&live->study.arena);
    free(live->levels);
    free(live);
}

static void add_choice(sk_text *json, const char *name, const char *summary) {
    sk_json_open(json, NULL, '[');
    sk_json_put_text(json, NULL, name);
    sk_json_put_text(json, NULL, summary);
    sk_json_close(json, ']');
}

/* An outside agent is offered only if the command line named it. */
static void add_strategies(sk_text *json, const sk_settings *settings, sk_side side) {
    const char *chosen = side == SK_GUARDS ? settings->search : settings->hide;
    const sk_strategy *one;
    bool listed = false;
    sk_json_open(json, side == SK_GUARDS ? "search" : "hide", '[');
    for (int i = 0; (one = sk_strategy_at(settings->catalog, side, i)); i++) {
        if (strncmp(one->name, "external", strlen("external")) == 0)
            continue;
        listed |= strcmp(one->name, chosen) == 0;
        add_choice(json, one->name, one->summary);
    }
    if (!listed)
        add_choice(json, chosen, "from the command line");
    sk_json_close(json, ']');
}

static void describe(const sk_live_options *options, sk_text *json) {
    sk_json_put_bool(json, "explore", options->explore);
    sk_json_open(json, "maps", '[');
    for (size_t i = 0; i < options->map_count; i++)
        sk_json_put_text(json, NULL, options->maps[i]);
    sk_json_close(json, ']');
    sk_json_open(json, "choices", '{');
    add_strategies(json, &options->settings, SK_GUARDS);
    add_strategies(json, &options->settings, SK_HIDERS);
    sk_json_open(json, "rules", '[');
    add_choice(json, "chase", "nobody is caught: the guards keep the hider in sight");
    add_choice(json, "eliminate", "a hider that is seen is out");
    add_choice(json, "catch", "a hider is out when a guard reaches it, and wins at its last stop");
    sk_json_close(json, ']');
    sk_json_close(json, '}');
}

#define FIELD_SCRIPTS "data.js keys.js view.js scene.js controls.js live-link.js live-field.js "

bool sk_live_page(sk_live *live, sk_text *html, sk_error *err) {
    bool study = live->options.study;
    sk_text data = {0}, body = {0};
    sk_text_printf(&body, "<style>\n%s</style>\n%s", sk_web_file("live.css"),
                   sk_web_file(study ? "study.html" : "live.html"));
    sk_json_open(&data, NULL, '{');
    if (study)
        sk_live_study_describe(live, &data);
    else
        describe(&live->options, &data);
    sk_json_close(&data, '}');
    sk_page page = {.title = study ? "skulk study" : "skulk liveview",
                    .body = sk_text_string(&body),
                    .scripts = study ? FIELD_SCRIPTS "live-study.js"
                                     : FIELD_SCRIPTS
                                   "volume.js gap-views.js live-game.js live-gaps.js live.js",
                    .data = &data,
                    .connects = true};
    bool ok = sk_text_ok(&body, err) && sk_page_write(&page, html, err);
    sk_text_free(&data);
    sk_text_free(&body);
    return ok;
}

bool sk_live_answer(sk_live *live, const char *action, json_t *request, sk_text *reply,
                    sk_error *err) {
    enum { FREE_PLAY = 1, STUDY = 2 };
    static const struct {
        const char *action;
        sk_live_action *answer;
        unsigned when;
    } actions[] = {
        {"start", sk_live_start, FREE_PLAY},     {"step", sk_live_step, FREE_PLAY | STUDY},
        {"save", sk_live_end, FREE_PLAY},        {"saving", sk_live_saving, FREE_PLAY | STUDY},
        {"explore", sk_live_explore, FREE_PLAY}, {"gap", sk_live_label, FREE_PLAY},
        {"study", sk_live_lead, STUDY}};
    for (size_t i = 0; i < SK_COUNT(actions); i++) {
        if (strcmp(action, actions[i].action) != 0 ||
            !(actions[i].when & (live->options.study ? STUDY : FREE_PLAY)))
            continue;
        sk_json_open(reply, NULL, '{');
        bool ok = actions[i].answer(live, request, reply, err);
        sk_json_close(reply, '}');
        return ok && sk_text_ok(reply, err);
    }
    return sk_fail(err, "there is no such request");
}
