#include "api/level.h"

#include "sim/episode.h"
#include "strategies/list.h"

#include <string.h>

struct skulk_game {
    sk_scenario *scenario;
    sk_episode *episode;
    size_t events_given;
    sk_arena texts; /* of the settings */
};

static bool make_game(skulk_game *game, skulk_level *level, const char *words, sk_error *err) {
    sk_settings settings = sk_settings_default(&sk_built_in, &game->texts);
    unsigned needs;
    if (!sk_settings_parse(&settings, words, err) || !sk_scenario_check(&settings, &needs, err) ||
        !sk_api_furnish(level, needs, err))
        return false;
    game->scenario = sk_scenario_new(level->world, &settings, err);
    game->episode = game->scenario ? sk_episode_new(game->scenario, err) : NULL;
    return game->episode && sk_episode_start(game->episode, 0, err);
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
    sk_episode_free(game->episode);
    sk_scenario_free(game->scenario);
    sk_arena_free(&game->texts);
    free(game);
}

bool skulk_game_start(skulk_game *game, int64_t episode, skulk_error *error) {
    sk_error err;
    game->events_given = 0;
    return sk_api_report(sk_episode_start(game->episode, episode, &err), &err, error);
}

bool skulk_game_step(skulk_game *game, skulk_error *error) {
    sk_error err;
    return sk_api_report(sk_episode_step(game->episode, &err), &err, error);
}

bool skulk_game_over(const skulk_game *game) {
    return sk_episode_over(game->episode);
}

double skulk_game_time(const skulk_game *game) {
    return sk_episode_time(game->episode);
}

static sk_side side_of(skulk_team team) {
    return team == SKULK_GUARDS ? SK_GUARDS : SK_HIDERS;
}

int skulk_game_team_size(const skulk_game *game, skulk_team team) {
    int count;
    sk_episode_team(game->episode, side_of(team), &count);
    return count;
}

bool skulk_game_agent(const skulk_game *game, skulk_team team, int id, skulk_agent *agent) {
    int count;
    const sk_agent *agents = sk_episode_team(game->episode, side_of(team), &count);
    if (id < 0 || id >= count)
        return false;
    *agent = (skulk_agent){.position = {agents[id].position.x, agents[id].position.y},
                           .heading = sk_heading(agents[id].facing),
                           .seen = agents[id].seen,
                           .out = agents[id].out};
    return true;
}

bool skulk_game_place(skulk_game *game, skulk_team team, int id, skulk_point position,
                      double heading) {
    return sk_episode_place(game->episode, side_of(team), id, sk_api_point(position), heading);
}

bool skulk_game_send(skulk_game *game, skulk_team team, int id, skulk_point goal) {
    sk_squad *hand = sk_episode_take_over(game->episode, side_of(team), id);
    return hand && sk_squad_go(hand, id, sk_api_point(goal));
}

bool skulk_game_next_event(skulk_game *game, skulk_event *event) {
    size_t count;
    const sk_event *events = sk_episode_events(game->episode, &count);
    if (game->events_given == count)
        return false;
    const sk_event *next = &events[game->events_given++];
    *event = (skulk_event){.time = next->time,
                           .kind = sk_event_name(next->kind),
                           .team = next->side == SK_GUARDS ? SKULK_GUARDS : SKULK_HIDERS,
                           .agent = next->agent,
                           .target = next->target,
                           .place = {next->place.x, next->place.y},
                           .text = next->text ? next->text : ""};
    return true;
}

bool skulk_game_belief(const skulk_game *game, float *values) {
    int count;
    const sk_overlay *overlays = sk_episode_overlays(game->episode, &count);
    for (int i = 0; i < count; i++)
        if (overlays[i].on == SK_ON_SEGMENTS && strcmp(overlays[i].name, "belief") == 0)
            return overlays[i].read(overlays[i].state, values);
    return false;
}

double skulk_game_measure(const skulk_game *game, const char *name) {
    sk_readings readings = sk_episode_readings(game->episode);
    for (int i = 0; i < readings.count; i++)
        if (strcmp(name, readings.items[i].column) == 0)
            return readings.items[i].number;
    return NAN;
}
