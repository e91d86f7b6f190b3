/* Making and stepping a game. */
#include "api/api.h"

#include "strategies/list.h"

#include <stdio.h>

sk_scenario *sk_api_scenario(skulk_level *level, const sk_settings *settings, sk_error *err) {
    unsigned needs;
    if (!sk_scenario_check(settings, &needs, err) || !sk_api_furnish(level, needs, err))
        return NULL;
    sk_scenario *scenario = sk_scenario_new(level->world, settings, err);
    sk_world_tidy(level->world);
    return scenario;
}

bool sk_api_open(skulk_game *game, sk_error *err) {
    return SK_NEW(game->awareness, game->scenario->team_size[SK_GUARDS], err) &&
           sk_api_play_open(&game->play, game->scenario, err);
}

void sk_api_close(skulk_game *game) {
    sk_api_play_close(&game->play);
    sk_cone_outline_free(&game->cone);
    sk_sight_free(game->views);
    free(game->awareness);
}

static bool make_game(skulk_game *game, skulk_level *level, const char *words, sk_error *err) {
    sk_settings settings = sk_settings_default(&sk_built_in, &game->texts);
    if (sk_settings_parse(&settings, words, err))
        game->scenario = sk_api_scenario(level, &settings, err);
    return game->scenario && sk_api_open(game, err) && sk_api_replay(&game->play, 0, err);
}

skulk_game *skulk_game_new(skulk_level *level, const char *settings, skulk_error *error) {
    sk_error err;
    skulk_game *game;
    bool ok = SK_NEW(game, 1, &err) && make_game(game, level, settings ? settings : "", &err);
    if (sk_api_report(ok, &err, error))
        return game;
    skulk_game_free(game);
    return NULL;
}

void skulk_game_free(skulk_game *game) {
    if (!game)
        return;
    sk_api_close(game);
    sk_scenario_free(game->scenario);
    sk_arena_free(&game->texts);
    free(game);
}

bool skulk_game_warning(const skulk_game *game, size_t index, skulk_error *warning) {
    if (index >= game->scenario->notes.count)
        return false;
    sk_error note;
    snprintf(note.message, sizeof note.message, "%s", game->scenario->notes.items[index]);
    sk_api_report(false, &note, warning);
    return true;
}

bool skulk_game_start(skulk_game *game, int64_t episode, skulk_error *error) {
    sk_error err;
    game->failure.status = SK_OK;
    game->play.number = episode;
    game->play.inputs.count = 0;
    game->play.spare = 0;
    return sk_api_report(sk_api_replay(&game->play, 0, &err), &err, error);
}

bool skulk_game_step(skulk_game *game, skulk_error *error) {
    sk_error *err = &sk_api_ready(game)->failure;
    bool ok = sk_api_report(err->status == SK_OK && sk_api_play_step(&game->play, err), err, error);
    err->status = SK_OK;
    return ok;
}

bool skulk_game_advance(skulk_game *game, double seconds, skulk_error *error) {
    sk_error err;
    if (!(seconds >= 0 && isfinite(seconds)))
        return sk_api_report(sk_fail(&err, "a frame cannot last %g seconds", seconds), &err, error);
    /* Sixty frames of 1/60 s come out a hair short of a second. */
    const double slack = 1e-9;
    double due = game->play.spare + seconds * game->scenario->rate;
    game->play.spare = isfinite(due) ? due - floor(due + slack) : 0;
    for (int64_t tick = 1; (double)tick <= due + slack; tick++) {
        if (!skulk_game_step(game, error))
            return false;
        if (skulk_game_over(game))
            break;
    }
    return true;
}

double skulk_game_blend(const skulk_game *game) {
    return SK_MAX(game->play.spare, 0);
}

bool skulk_game_over(const skulk_game *game) {
    /* A failure has yet to be told, by one more step. */
    return sk_episode_over(game->play.episode) && game->failure.status == SK_OK;
}

double skulk_game_time(const skulk_game *game) {
    return sk_episode_time(game->play.episode);
}
