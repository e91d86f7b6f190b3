/* The game as scenes. A frame is a playback of one instant, drawn as any moment of a trace is. */
#include "live/private.h"

#include "draw/moment.h"
#include "draw/request.h"

/* What one frame may show. */
typedef struct {
    const sk_live_game *game;
    bool own_eyes; /* only what the player sees */
    bool cues;     /* what agents say, and how alert they are */
    bool minds;    /* what their strategies believe */
    sk_playback instant;
} view;

static sk_scene empty_scene(const sk_live_game *game) {
    const sk_layers *layers = &game->level->layers;
    return (sk_scene){.view = sk_shape_bounds(&layers->sight), .y_down = layers->y_down};
}

bool sk_live_backdrop(const sk_live_game *game, sk_text *reply, sk_error *err) {
    const sk_layers *layers = &game->level->layers;
    const sk_features *features = &game->on->loaded.world->features;
    sk_scene floor = empty_scene(game);
    bool ok = sk_draw_backdrop(&floor, &game->on->map, &layers->walk, &layers->sight,
                               &features->scenery, err);
    int count;
    const sk_overlay *overlays = sk_episode_overlays(game->episode, &count);
    bool on_roads = !sk_features_have_stealth(features);
    for (int i = 0; i < count; i++)
        on_roads |= overlays[i].on == SK_ON_SEGMENTS;
    sk_scene_layer(&floor, (sk_look){"segments", "road map", SK_LAYER_LINES,
                                     .paint = {.stroke = SK_WALL, .width = 1}});
    for (size_t i = 0; on_roads && !game->trial.participant && i < features->segments.count; i++)
        sk_scene_line(&floor, features->segments.items[i].a, features->segments.items[i].b, 0);
    sk_scene_lower(&floor, "walls");
    return sk_reply_scene(reply, "backdrop", &floor, err) && ok;
}

static const sk_agent *player(const sk_live_game *game) {
    return &game->hand->team[0];
}

static bool player_sees_point(const sk_live_game *game, sk_point point) {
    return sk_sees(game->hand->vision, &sk_squad_body(game->hand, 0)->cone,
                   sk_agent_eye(player(game)), player(game)->facing, point);
}

/* Opponents are as the engine's percept has them, and team mates by the same rule of sight. */
static bool player_sees(const sk_live_game *game, sk_side side, const sk_agent *other) {
    const sk_agent *self = player(game);
    if (side == game->side)
        return other == self || player_sees_point(game, other->position);
    for (int i = 0; i < self->sighting_count; i++) {
        if (self->sightings[i].id == other->id)
            return true;
    }
    return false;
}

static sk_traced_team team_of(sk_side side) {
    return side == SK_GUARDS ? SK_TEAM_GUARDS : SK_TEAM_HIDERS;
}

static sk_playback empty_instant(const sk_live_game *game) {
    return (sk_playback){.scenery = &game->scenario->world->features.scenery,
                         .close = game->scenario->settings.close};
}

static bool add_agent(sk_playback *instant, const sk_live_game *game, sk_side side,
                      const sk_agent *agent, sk_error *err) {
    const sk_body *body = sk_scenario_body(game->scenario, side, agent->id);
    sk_traced_pose pose = {
        .at = agent->position, .heading = sk_heading(agent->facing), .seen = agent->seen};
    if (!sk_playback_add(instant, sk_episode_time(game->episode), team_of(side), agent->id, pose,
                         err))
        return false;
    sk_traced_agent *track = &instant->tracks.items[instant->tracks.count - 1];
    track->sight = (sk_eyesight){body->cone.range, body->cone.fov, body->cone.rays};
    track->name = side == SK_GUARDS || game->scenario->team_size[side] > 1 ? body->name : NULL;
    track->camera = body->camera;
    return true;
}

static bool add_agents(view *shown, sk_error *err) {
    const sk_live_game *game = shown->game;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        int count;
        const sk_agent *team = sk_episode_team(game->episode, side, &count);
        for (int i = 0; i < count; i++) {
            bool hidden = team[i].out || (shown->own_eyes && !player_sees(game, side, &team[i]));
            if (!hidden && !add_agent(&shown->instant, game, side, &team[i], err))
                return false;
        }
    }
    return true;
}

/* A door that opens out of sight would give a guard away. */
static bool player_knows_door(const sk_live_game *game, const sk_door *door) {
    sk_point nearest = sk_segment_nearest(door->a, door->b, player(game)->position);
    return sk_distance(nearest, player(game)->position) <= game->scenario->settings.door_reach ||
           player_sees_point(game, sk_midpoint(door->a, door->b));
}

static bool shows_item(const view *shown, sk_overlay_on on, int item) {
    if (on == SK_ON_DOORS)
        return !shown->own_eyes ||
               player_knows_door(shown->game, &shown->instant.scenery->doors.items[item]);
    return on != SK_ON_GUARDS || sk_playback_track(&shown->instant, SK_TEAM_GUARDS, item);
}

/* Places with no value are left out; the backdrop has every segment. */
static bool add_overlay(view *shown, const sk_overlay *overlay, const float *values,
                        sk_error *err) {
    const sk_segment *segments = shown->game->scenario->world->features.segments.items;
    sk_traced_overlay *traced =
        sk_playback_add_overlay(&shown->instant, overlay->name, overlay->on, err);
    bool ok = traced != NULL, placed = sk_overlay_has_places(overlay->on);
    for (int i = 0; ok && i < overlay->count; i++) {
        if (placed && values[i] < SK_FAINTEST_VALUE)
            continue;
        sk_value_change change = {0, (uint32_t)traced->count++, values[i]};
        traced->side = overlay->side;
        ok = !shows_item(shown, overlay->on, i) || SK_PUSH(&traced->changes, err, change);
        if (overlay->on == SK_ON_SEGMENTS)
            ok = ok && SK_PUSH(&traced->points, err, segments[i].a) &&
                 SK_PUSH(&traced->points, err, segments[i].b);
        else if (placed)
            ok = ok && SK_PUSH(&traced->points, err, overlay->places[i].at);
    }
    return ok;
}

static bool add_overlays(view *shown, sk_error *err) {
    int count;
    const sk_overlay *overlays = sk_episode_overlays(shown->game->episode, &count);
    bool ok = true;
    for (const sk_overlay *overlay = overlays; ok && overlay < overlays + count; overlay++) {
        float *values = NULL;
        if (overlay->on == SK_ON_DOORS ||
            (overlay->on == SK_ON_GUARDS ? shown->cues : shown->minds))
            ok = SK_NEW(values, overlay->count, err) &&
                 (!sk_episode_read_overlay(shown->game->episode, overlay->name, values) ||
                  add_overlay(shown, overlay, values, err));
        free(values);
    }
    return ok;
}

static bool shows_remark(const view *shown, const sk_remark *remark) {
    bool fresh = remark->time > sk_episode_time(shown->game->episode) - SK_REMARK_SECONDS;
    bool own = shown->game->hand && remark->team == team_of(shown->game->side);
    switch (remark->kind) {
    case SK_REMARK_BARK:
        return fresh && shown->cues;
    case SK_REMARK_HEARD:
        return fresh && shown->cues && !shown->own_eyes;
    case SK_REMARK_ELIMINATED:
    case SK_REMARK_REACHED:
        return !shown->own_eyes || (own && remark->agent == 0);
    default:
        return false;
    }
}

static bool add_states(view *shown, sk_error *err) {
    sk_playback *instant = &shown->instant;
    bool ok = sk_playback_add_first_states(instant, err);
    for (size_t i = 0; ok && shown->cues && i < instant->tracks.count; i++) {
        const sk_traced_agent *track = &instant->tracks.items[i];
        sk_side side = track->team == SK_TEAM_GUARDS ? SK_GUARDS : SK_HIDERS;
        sk_remark remark = {0, SK_REMARK_STATE, track->team, track->id,
                            .text = sk_episode_state(shown->game->episode, side, (int)track->id)};
        ok = !remark.text || SK_PUSH(&instant->remarks, err, remark);
    }
    return ok;
}

static bool add_remarks(view *shown, sk_error *err) {
    size_t count;
    const sk_event *events = sk_episode_events(shown->game->episode, &count);
    for (const sk_event *event = events; event < events + count; event++) {
        sk_remark remark = {event->time,
                            sk_remark_kind_of(sk_event_name(event->kind)),
                            team_of(event->side),
                            event->agent,
                            event->target,
                            event->place,
                            event->text ? event->text : ""};
        if (shows_remark(shown, &remark) && !SK_PUSH(&shown->instant.remarks, err, remark))
            return false;
    }
    return true;
}

static sk_moment moment_of(const sk_live_game *game, const sk_playback *instant) {
    return (sk_moment){.playback = instant,
                       .sight = &game->level->layers.sight,
                       .time = sk_episode_time(game->episode),
                       .mesh = game->on->loaded.world->sight,
                       .views = game->on->views};
}

/* The player's own cone: a light patch, or the hole in a shade over all else. */
static bool add_own_view(sk_scene *scene, const view *shown, sk_error *err) {
    const sk_live_game *game = shown->game;
    sk_moment moment = moment_of(game, &shown->instant);
    const sk_traced_agent *self = sk_playback_track(&shown->instant, team_of(game->side), 0);
    sk_look shade = {"shade", "out of your sight", SK_LAYER_OUTSIDE,
                     .paint = {.fill = sk_colour_faded(SK_INK, 0.22)}};
    sk_scene_layer(scene, shown->own_eyes ? shade : sk_hider_cone_look());
    return !self || sk_moment_outline(scene, &moment, self, err);
}

static void mark_player(sk_scene *scene, const sk_live_game *game) {
    const sk_agent *self = player(game);
    int count;
    const sk_place *route = sk_squad_route(game->hand, 0, &count);
    sk_scene_layer(scene, (sk_look){"you", NULL, SK_LAYER_LINES,
                                    .paint = {.stroke = SK_GREEN, .width = 1.5, .dash = 3}});
    sk_scene_mark(scene, self->position, 0, NULL);
    for (int i = 0; i < count; i++)
        sk_scene_point(scene, route[i].at);
    sk_scene_layer(scene, (sk_look){"you", "you", SK_LAYER_MARKS,
                                    .paint = {.stroke = SK_GREEN, .width = 2.5}, .size = 16});
    sk_scene_mark(scene, self->position, 0, NULL);
}

static bool add_scene(const view *shown, sk_text *reply, sk_error *err) {
    const sk_live_game *game = shown->game;
    sk_moment moment = moment_of(game, &shown->instant);
    sk_scene scene = empty_scene(game);
    bool own_cone = shown->own_eyes || (game->hand && game->side == SK_HIDERS);
    bool ok = sk_moment_cells(&scene, &moment, err) &&
              (shown->own_eyes || sk_moment_cones(&scene, &moment, err)) &&
              (!own_cone || add_own_view(&scene, shown, err)) &&
              sk_moment_doors(&scene, &moment, err) && sk_moment_belief(&scene, &moment, err) &&
              sk_moment_reached(&scene, &moment, err) && sk_moment_caught(&scene, &moment, err);
    if (game->hand)
        mark_player(&scene, game);
    ok = ok && sk_moment_minds(&scene, &moment, err) && sk_moment_agents(&scene, &moment, err) &&
         sk_moment_barks(&scene, &moment, err);
    return sk_reply_scene(reply, "scene", &scene, err) && ok;
}

/* A participant in a study is never shown what would tell one strategy from another by its look. */
bool sk_live_frame(const sk_live_game *game, bool own_eyes, sk_text *reply, sk_error *err) {
    bool studied = game->trial.participant;
    view shown = {game, own_eyes, !studied || game->trial.cues, !studied && !own_eyes,
                  empty_instant(game)};
    bool ok = add_agents(&shown, err) && add_overlays(&shown, err) && add_states(&shown, err) &&
              add_remarks(&shown, err) && add_scene(&shown, reply, err);
    sk_playback_free(&shown.instant);
    return ok;
}
