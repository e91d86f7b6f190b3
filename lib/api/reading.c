/* Reading a game: its agents, events, overlays and measures. */
#include "api/api.h"

#include <string.h>

static const sk_episode *episode_of(const skulk_game *game) {
    return sk_api_ready(game)->play.episode;
}

static const sk_agent *find(const skulk_game *game, skulk_team team, int id) {
    return sk_api_agent(&sk_api_ready(game)->play, sk_api_side(team), id);
}

int skulk_game_team_size(const skulk_game *game, skulk_team team) {
    return game->scenario->team_size[sk_api_side(team)];
}

bool skulk_game_agent(const skulk_game *game, skulk_team team, int id, skulk_agent *agent) {
    const sk_agent *own = find(game, team, id);
    if (own)
        *agent = (skulk_agent){sk_api_public_point(own->position), sk_heading(own->facing),
                               own->seen, own->out};
    return own != NULL;
}

bool skulk_game_percept(const skulk_game *game, skulk_team team, int id, skulk_percept *percept) {
    const sk_agent *own = find(game, team, id);
    if (!own)
        return false;
    const sk_episode *episode = episode_of(game);
    sk_side side = sk_api_side(team);
    const char *state = sk_episode_state(episode, side, id);
    bool aware =
        side == SK_GUARDS && sk_episode_read_overlay(episode, "awareness", game->awareness);
    bool on_course = !own->out && !sk_same(*sk_api_course(&game->play, side, id), (sk_point){0, 0});
    *percept =
        (skulk_percept){.sightings = own->sighting_count,
                        .hears = own->hears,
                        .noise = own->hears ? sk_api_public_point(sk_episode_noise(episode, id))
                                            : (skulk_point){NAN, NAN},
                        .stops_done = side == SK_HIDERS ? sk_episode_stops_done(episode, id) : 0,
                        .busy = own->order != SK_ORDER_NONE || on_course,
                        .running = own->running,
                        .camera = own->camera,
                        .steered = own->steered,
                        .state = state ? state : "",
                        .awareness = aware ? game->awareness[id] : NAN};
    return true;
}

bool skulk_game_sighting(const skulk_game *game, skulk_team team, int id, int index,
                         int *opponent) {
    const sk_agent *own = find(game, team, id);
    if (!own || index < 0 || index >= own->sighting_count)
        return false;
    *opponent = own->sightings[index].id;
    return true;
}

bool skulk_game_body(const skulk_game *game, skulk_team team, int id, skulk_body *body) {
    if (!find(game, team, id))
        return false;
    const sk_body *own = sk_scenario_body(game->scenario, sk_api_side(team), id);
    *body = (skulk_body){own->speed,   own->run_speed, own->turn,   own->cone.range, own->cone.fov,
                         own->hearing, own->pan,       own->period, own->name};
    return true;
}

bool skulk_game_message(const skulk_game *game, skulk_team team, int index,
                        skulk_message *message) {
    int count;
    const sk_message *all = sk_episode_messages(episode_of(game), sk_api_side(team), &count);
    if (index < 0 || index >= count)
        return false;
    *message = (skulk_message){all[index].from, all[index].to, all[index].text};
    return true;
}

static bool find_cone(skulk_game *game, sk_side side, int id, skulk_ring *outline, sk_error *err) {
    const sk_agent *agent = sk_api_agent(&game->play, side, id);
    *outline = (skulk_ring){0};
    if (!agent)
        return sk_fail(err, "there is no %s %d", sk_side_name(side), id);
    if (agent->out || agent->eye_triangle == SK_NONE)
        return true;
    if (!game->views)
        game->views = sk_sight_build(game->scenario->world->sight, err);
    if (!game->views ||
        !sk_cone_outline_find(&game->cone, game->views, sk_episode_vision(game->play.episode),
                              &sk_scenario_body(game->scenario, side, id)->cone,
                              sk_agent_eye(agent), sk_heading(agent->facing), err))
        return false;
    outline->points = (const skulk_point *)game->cone.isovist.outline.items;
    outline->count = game->cone.isovist.outline.count;
    return true;
}

bool skulk_game_cone(const skulk_game *game, skulk_team team, int id, skulk_ring *outline,
                     skulk_error *error) {
    sk_error err;
    bool ok = find_cone(sk_api_ready(game), sk_api_side(team), id, outline, &err);
    return sk_api_report(ok, &err, error);
}

bool skulk_game_next_event(skulk_game *game, skulk_event *event) {
    size_t count;
    const sk_event *events = sk_episode_events(episode_of(game), &count);
    if (game->play.events_given >= count)
        return false;
    const sk_event *next = &events[game->play.events_given++];
    *event = (skulk_event){.time = next->time,
                           .kind = sk_event_name(next->kind),
                           .team = next->side == SK_GUARDS ? SKULK_GUARDS : SKULK_HIDERS,
                           .agent = next->agent,
                           .target = next->target,
                           .place = sk_api_public_point(next->place),
                           .text = next->text ? next->text : ""};
    return true;
}

bool skulk_game_overlay(const skulk_game *game, size_t index, skulk_overlay *overlay) {
    static const skulk_overlay_on kinds[] = {[SK_ON_SEGMENTS] = SKULK_ON_SEGMENTS,
                                             [SK_ON_POINTS] = SKULK_ON_POINTS,
                                             [SK_ON_CELLS] = SKULK_ON_CELLS,
                                             [SK_ON_GUARDS] = SKULK_ON_GUARDS,
                                             [SK_ON_DOORS] = SKULK_ON_DOORS};
    int count;
    const sk_overlay *all = sk_episode_overlays(episode_of(game), &count);
    if (index >= (size_t)count)
        return false;
    const sk_overlay *own = &all[index];
    *overlay = (skulk_overlay){own->name, kinds[own->on], (size_t)own->count, own->side};
    return true;
}

static const sk_overlay *find_overlay(const skulk_game *game, const char *name) {
    int count;
    const sk_overlay *all = sk_episode_overlays(episode_of(game), &count);
    for (int i = 0; i < count; i++)
        if (strcmp(all[i].name, name) == 0)
            return &all[i];
    return NULL;
}

bool skulk_game_read_overlay(const skulk_game *game, const char *name, float *values,
                             skulk_point *places) {
    const sk_overlay *overlay = find_overlay(game, name);
    for (int i = 0; places && overlay && overlay->places && i < overlay->count; i++)
        places[i] = sk_api_public_point(overlay->places[i].at);
    return overlay && overlay->read(overlay->state, values);
}

bool skulk_game_belief(const skulk_game *game, float *values) {
    const sk_overlay *overlay = find_overlay(game, "belief");
    return overlay && overlay->on == SK_ON_SEGMENTS && overlay->read(overlay->state, values);
}

double sk_api_reading(const sk_readings *readings, const char *name) {
    for (int i = 0; i < readings->count; i++)
        if (strcmp(name, readings->items[i].column) == 0)
            return readings->items[i].number;
    return NAN;
}

double skulk_game_measure(const skulk_game *game, const char *name) {
    sk_readings readings = sk_episode_readings(episode_of(game));
    return sk_api_reading(&readings, name);
}

const char *skulk_game_measure_name(const skulk_game *game, size_t index) {
    sk_readings readings = sk_episode_readings(episode_of(game));
    return index < (size_t)readings.count ? readings.items[index].column : NULL;
}
