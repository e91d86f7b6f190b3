/* The games that pages have started. Each tab has its own, which lasts over a reload. A game that
 * someone has played in is dropped only once it is saved, or after its page has replaced it. */
#include "live/private.h"

#include <string.h>

enum { MOST_GAMES = 8, MOST_TRACE_ROWS = 2000000 };

/* The page may change only these, so nothing that it sends can name a command or a file. */
static const char *const page_settings[] = {"search", "hide",  "guards", "hiders",
                                            "rules",  "sight", "fov"};

static void game_free(sk_live_game *game) {
    sk_episode_free(game->episode);
    sk_scenario_free(game->scenario);
    sk_world_tidy(game->on->loaded.world);
    sk_journal_free(&game->journal);
    sk_arena_free(&game->texts);
    json_decref(game->changed);
    free(game);
}

void sk_live_game_drop(sk_live *live, sk_live_game *game) {
    size_t kept = 0;
    for (size_t i = 0; i < live->games.count; i++)
        if (live->games.items[i] != game)
            live->games.items[kept++] = live->games.items[i];
    live->games.count = kept;
    game_free(game);
}

sk_live_game *sk_live_game_find(const sk_live *live, int64_t serial) {
    for (size_t i = 0; i < live->games.count; i++)
        if (live->games.items[i]->serial == serial)
            return live->games.items[i];
    return NULL;
}

bool sk_live_game_is_kept(const sk_live *live, const sk_live_game *game) {
    return game->save && live->saves.items[game->save - 1].state != SK_SAVE_FAILED;
}

bool sk_live_game_is_unfinished(const sk_live *live, const sk_live_game *game) {
    return game->hand && sk_episode_tick(game->episode) > 0 && !sk_live_game_is_kept(live, game);
}

/* ---- Starting ---- */

static bool take_part(sk_live_game *game, const char *role, sk_error *err) {
    for (sk_side side = SK_GUARDS; role && side <= SK_HIDERS; side++) {
        if (strcmp(role, sk_side_name(side)) != 0)
            continue;
        game->side = side;
        game->hand = sk_episode_take_over(game->episode, side, 0);
        return game->hand || sk_fail(err, "there is no %s to play: add one", role);
    }
    return true;
}

sk_live_game *sk_live_game_new(sk_live *live, sk_live_level *level, sk_settings settings,
                               int64_t number, const char *role, sk_error *err) {
    sk_live_game *game;
    if (!sk_live_level_prepare(live, level, &settings, err) || !SK_NEW(game, 1, err))
        return NULL;
    *game = (sk_live_game){live->serial + 1, level, level->world, .number = number};
    if (!(game->scenario = sk_scenario_new(game->on->loaded.world, &settings, err)) ||
        !(game->episode = sk_episode_new(game->scenario, err)) ||
        !sk_episode_start(game->episode, number, err) || !take_part(game, role, err) ||
        !SK_PUSH(&live->games, err, game)) {
        game_free(game);
        return NULL;
    }
    const int *sizes = game->scenario->team_size;
    double rows = (double)game->scenario->ticks * (sizes[SK_GUARDS] + sizes[SK_HIDERS]);
    game->journal.trace_every = ceil(rows / MOST_TRACE_ROWS) * settings.tick;
    live->serial++;
    return game;
}

static bool read_settings(const json_t *request, sk_settings *settings, json_t *changed,
                          sk_error *err) {
    for (size_t i = 0; i < SK_COUNT(page_settings); i++) {
        json_t *value = json_object_get(json_object_get(request, "settings"), page_settings[i]);
        if (!json_is_string(value))
            continue;
        if (!sk_settings_set(settings, page_settings[i], json_string_value(value), err))
            return false;
        if (json_object_set(changed, page_settings[i], value) != 0)
            return sk_fail_memory(err);
    }
    return true;
}

static sk_live_game *start_as_asked(sk_live *live, const json_t *request, sk_error *err) {
    const json_t *given = json_object_get(request, "episode");
    int64_t number = json_integer_value(given);
    sk_live_level *level = sk_live_level_at(live, sk_request_integer(request, "map"), err);
    sk_live_game *game = NULL;
    sk_settings settings;
    sk_arena texts = {0};
    json_t *changed = json_object();
    if (level &&
        ((number >= 0 && number <= INT32_MAX && (!given || json_is_integer(given))) ||
         sk_fail(err, "the episode must be a whole number from 0 to %d", INT32_MAX)) &&
        sk_live_level_settings(live, level, &settings, &texts, err) &&
        read_settings(request, &settings, changed, err))
        game = sk_live_game_new(live, level, settings, number,
                                json_string_value(json_object_get(request, "role")), err);
    if (game) {
        game->changed = changed;
        game->texts = texts;
        game->scenario->settings.arena = &game->texts;
    } else {
        json_decref(changed);
        sk_arena_free(&texts);
    }
    return game;
}

/* The oldest goes, but one that is not wanted goes sooner. */
static bool make_room(sk_live *live, const sk_live_game *shown, sk_error *err) {
    sk_live_game *oldest = NULL;
    for (size_t i = 0; live->games.count > MOST_GAMES && i < live->games.count; i++) {
        sk_live_game *game = live->games.items[i];
        if (game != shown && (game->replaced || !sk_live_game_is_unfinished(live, game)))
            sk_live_game_drop(live, live->games.items[i--]);
        else if (game != shown && !oldest)
            oldest = game;
    }
    if (!oldest || live->games.count <= MOST_GAMES)
        return true;
    if (!sk_live_save_game(live, oldest, err))
        return false;
    if (sk_live_game_is_kept(live, oldest))
        sk_live_game_drop(live, oldest);
    return true;
}

bool sk_live_game_describe(const sk_live *live, const sk_live_game *game, sk_text *reply,
                           sk_error *err) {
    sk_json_put_number(reply, "game", (double)game->serial);
    sk_json_put_number(reply, "map", (double)(game->level - live->levels));
    sk_json_put_text(reply, "role", game->hand ? sk_side_name(game->side) : "watch");
    sk_json_put_number(reply, "time", sk_episode_time(game->episode));
    return sk_live_backdrop(game, reply, err);
}

/* What a strategy needs that only a designer can give. */
static void add_unplayable(const sk_live_game *game, sk_text *reply) {
    const sk_features *features = &game->on->loaded.world->features;
    sk_json_open(reply, "unplayable", '{');
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        const sk_strategy *one;
        for (int i = 0; (one = sk_strategy_at(game->scenario->settings.catalog, side, i)); i++)
            if ((one->flags & SK_NEEDS_PATROLS) && !features->patrols.count)
                sk_json_put_text(reply, one->name, "this level has no patrols");
            else if ((one->flags & SK_NEEDS_GOALS) && !features->stops.count)
                sk_json_put_text(reply, one->name, "this level has no goal");
    }
    sk_json_close(reply, '}');
}

static void add_form(const sk_live_game *game, sk_text *reply) {
    const sk_settings *settings = &game->scenario->settings;
    sk_json_put_number(reply, "episode", (double)game->number);
    sk_json_open(reply, "settings", '{');
    for (size_t i = 0; i < SK_COUNT(page_settings); i++) {
        char room[SK_SETTING_ROOM];
        const sk_option *setting = sk_setting_find(settings->catalog, page_settings[i]);
        sk_json_put_text(reply, page_settings[i], sk_setting_text(setting, settings, room));
    }
    sk_json_close(reply, '}');
    sk_json_put_parsed(reply, "changed", game->changed);
    add_unplayable(game, reply);
    sk_json_open(reply, "notes", '[');
    for (size_t i = 0; i < game->scenario->notes.count; i++)
        sk_json_put_text(reply, NULL, game->scenario->notes.items[i]);
    sk_json_close(reply, ']');
}

/* The one that the page has just left; or for a new page, one that a closed page may have left. */
static void offer_unfinished(const sk_live *live, const sk_live_game *shown, int64_t left,
                             sk_text *reply) {
    for (size_t i = live->games.count; i-- > 0;) {
        const sk_live_game *game = live->games.items[i];
        if (game == shown || !sk_live_game_is_unfinished(live, game) ||
            (left ? game->serial != left : game->replaced))
            continue;
        sk_json_open(reply, "unfinished", '{');
        sk_json_put_number(reply, "game", (double)game->serial);
        sk_json_put_number(reply, "time", sk_episode_time(game->episode));
        sk_json_close(reply, '}');
        return;
    }
}

bool sk_live_start(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    int64_t left = json_object_get(request, "replaces") ? sk_request_integer(request, "replaces")
                                                        : live->serial;
    sk_live_game *game = sk_live_game_find(live, sk_request_integer(request, "resume"));
    if (!game && !(game = start_as_asked(live, request, err)))
        return false;
    sk_live_game *before = sk_live_game_find(live, left);
    if (before && before != game && !sk_live_game_is_unfinished(live, before))
        sk_live_game_drop(live, before);
    else if (before)
        before->replaced = true;
    game->replaced = false;
    if (!make_room(live, game, err))
        return false;
    add_form(game, reply);
    offer_unfinished(live, game, left, reply);
    return sk_live_game_describe(live, game, reply, err);
}

/* ---- Playing ---- */

static sk_live_game *game_asked_for(const sk_live *live, const json_t *request, sk_error *err) {
    sk_live_game *game = sk_live_game_find(live, sk_request_integer(request, "game"));
    if (!game)
        sk_error_set(err, SK_FAILED, "this game has ended, or another page has started one: %s",
                     live->options.study ? "reload the page" : "press Restart");
    return game;
}

bool sk_live_end(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    sk_live_game *game = game_asked_for(live, request, err);
    if (!game)
        return false;
    if (sk_live_game_is_kept(live, game))
        return sk_fail(err, "this game is saved already");
    if (sk_episode_tick(game->episode) == 0 && !sk_episode_over(game->episode))
        return sk_fail(err, "nothing has happened yet");
    if (!sk_live_save_game(live, game, err))
        return false;
    if (!sk_live_game_is_kept(live, game))
        return sk_fail(err, "not saved: %.900s", live->saves.items[game->save - 1].news.message);
    sk_live_save_tell(live, game->save, reply);
    return true;
}

bool sk_live_step(sk_live *live, json_t *request, sk_text *reply, sk_error *err) {
    sk_live_game *game = game_asked_for(live, request, err);
    if (!game)
        return false;
    bool was_over = sk_live_game_is_kept(live, game) || sk_episode_over(game->episode);
    if (!was_over && !sk_live_advance(game, request, err)) {
        sk_live_game_drop(live, game);
        return false;
    }
    bool studied = game->trial.participant, practice = studied && game->trial.trial == 0;
    if (!was_over && game->hand && !practice && sk_episode_over(game->episode)) {
        if (!sk_live_save_game(live, game, err))
            return false;
        sk_live_save_tell(live, game->save, reply);
    }
    bool kept = sk_live_game_is_kept(live, game);
    bool own_eyes =
        studied ? game->trial.own_eyes : json_is_true(json_object_get(request, "ownEyes"));
    /* One who is out of the game may watch the rest. */
    own_eyes &= game->hand && !game->hand->team[0].out && !kept && !sk_episode_over(game->episode);
    return sk_live_status(game, kept, reply, err) && sk_live_frame(game, own_eyes, reply, err);
}
