/* The game as scenes. A frame is a playback of one instant, drawn as any moment of a trace is. */
#include "liveview.h"

#include "draw/moment.h"

static sk_scene empty_scene(const game *playing) {
    const sk_layers *layers = &playing->on->layers;
    return (sk_scene){.view = sk_shape_bounds(&layers->sight), .y_down = layers->y_down};
}

bool frame_add_backdrop(const game *playing, sk_text *reply, sk_error *err) {
    const sk_layers *layers = &playing->on->layers;
    const sk_features *features = &playing->on->loaded.world->features;
    sk_scene floor = empty_scene(playing);
    sk_scene_floor(&floor, &layers->sight, &layers->walk);
    sk_scene_layer(&floor, (sk_look){"segments", "road map", SK_LAYER_LINES,
                                     .paint = {.stroke = SK_WALL, .width = 1}});
    for (size_t i = 0; i < features->segments.count; i++)
        sk_scene_line(&floor, features->segments.items[i].a, features->segments.items[i].b, 0);
    sk_scene_walls(&floor, &layers->sight);
    return reply_scene(reply, "backdrop", &floor, err);
}

static const sk_agent *player(const game *playing) {
    return &playing->hand->team[0];
}

/* Opponents are as the engine's percept has them, and team mates by the same rule of sight. */
static bool player_sees(const game *playing, sk_side side, const sk_agent *other) {
    const sk_agent *self = player(playing);
    if (side == playing->side)
        return other == self ||
               sk_sees(playing->hand->vision, &sk_squad_body(playing->hand, 0)->cone,
                       sk_agent_eye(self), self->facing, other->position);
    for (int i = 0; i < self->sighting_count; i++) {
        if (self->sightings[i].id == other->id)
            return true;
    }
    return false;
}

static sk_traced_team team_of(sk_side side) {
    return side == SK_GUARDS ? SK_TEAM_GUARDS : SK_TEAM_HIDERS;
}

static bool add_agent(sk_playback *instant, const game *playing, sk_side side,
                      const sk_agent *agent, sk_error *err) {
    const sk_cone *cone = &playing->scenario->keenest[side].cone;
    instant->sight[team_of(side)] = (sk_eyesight){cone->range, cone->fov, cone->rays};
    sk_traced_pose pose = {
        .at = agent->position, .heading = sk_heading(agent->facing), .seen = agent->seen};
    return sk_playback_add(instant, sk_episode_time(playing->episode), team_of(side), agent->id,
                           pose, err);
}

static bool add_agents(sk_playback *instant, const game *playing, bool own_eyes, sk_error *err) {
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        int count;
        const sk_agent *team = sk_episode_team(playing->episode, side, &count);
        for (int i = 0; i < count; i++) {
            bool shown = !team[i].out && (!own_eyes || player_sees(playing, side, &team[i]));
            if (shown && !add_agent(instant, playing, side, &team[i], err))
                return false;
        }
    }
    return true;
}

/* Only the believed segments, as the backdrop has them all. */
static bool add_belief(sk_playback *instant, const game *playing, sk_error *err) {
    const sk_segments *segments = &playing->on->loaded.world->features.segments;
    float *values;
    if (!SK_NEW(values, segments->count, err))
        return false;
    bool ok = true, believing = sk_episode_read_overlay(playing->episode, "belief", values);
    for (size_t i = 0; ok && believing && i < segments->count; i++) {
        sk_belief_change change = {0, (uint32_t)instant->beliefs.count, values[i]};
        ok = values[i] < 0.01F || (SK_PUSH(&instant->beliefs, err, change) &&
                                   SK_PUSH(&instant->segments, err, segments->items[i].a) &&
                                   SK_PUSH(&instant->segments, err, segments->items[i].b));
    }
    free(values);
    return ok;
}

/* Fresh barks, and where hiders were caught. */
static bool add_remarks(sk_playback *instant, const game *playing, bool own_eyes, sk_error *err) {
    size_t count;
    const sk_event *events = sk_episode_events(playing->episode, &count);
    double since = sk_episode_time(playing->episode) - SK_REMARK_SECONDS;
    for (size_t i = 0; i < count; i++) {
        const sk_event *event = &events[i];
        bool bark = event->kind == SK_EVENT_BARK && event->time > since;
        bool caught = event->kind == SK_EVENT_ELIMINATED && !own_eyes;
        sk_remark remark = {event->time,
                            bark ? SK_REMARK_BARK : SK_REMARK_ELIMINATED,
                            team_of(event->side),
                            event->agent,
                            event->target,
                            event->place,
                            event->text ? event->text : ""};
        if ((bark || caught) && !SK_PUSH(&instant->remarks, err, remark))
            return false;
    }
    return true;
}

static sk_moment moment_of(const game *playing, const sk_playback *instant) {
    return (sk_moment){.playback = instant,
                       .sight = &playing->on->layers.sight,
                       .time = sk_episode_time(playing->episode),
                       .mesh = playing->on->loaded.world->sight,
                       .views = playing->on->views};
}

/* The player's own cone: a light patch, or the hole in a shade over all else. */
static bool add_own_view(sk_scene *scene, const game *playing, bool own_eyes, sk_error *err) {
    sk_playback alone = {0};
    sk_moment moment = moment_of(playing, &alone);
    bool guard = playing->side == SK_GUARDS;
    bool ok = add_agent(&alone, playing, playing->side, player(playing), err) &&
              (guard ? sk_moment_cones : sk_moment_hider_cones)(scene, &moment, err) &&
              sk_scene_ok(scene, err);
    if (ok && own_eyes)
        scene->last->look = (sk_look){"shade", "out of your sight", SK_LAYER_OUTSIDE,
                                      .paint = {.fill = sk_colour_faded(SK_INK, 0.22)}};
    sk_playback_free(&alone);
    return ok;
}

static void mark_player(sk_scene *scene, const game *playing) {
    const sk_agent *self = player(playing);
    int count;
    const sk_place *route = sk_squad_route(playing->hand, 0, &count);
    sk_scene_layer(scene, (sk_look){"you", NULL, SK_LAYER_LINES,
                                    .paint = {.stroke = SK_GREEN, .width = 1.5, .dash = 3}});
    sk_scene_mark(scene, self->position, 0, NULL);
    for (int i = 0; i < count; i++)
        sk_scene_point(scene, route[i].at);
    sk_scene_layer(scene, (sk_look){"you", "you", SK_LAYER_MARKS,
                                    .paint = {.stroke = SK_GREEN, .width = 2.5}, .size = 16});
    sk_scene_mark(scene, self->position, 0, NULL);
}

static bool add_scene(const game *playing, const sk_playback *instant, bool own_eyes,
                      sk_text *reply, sk_error *err) {
    sk_moment moment = moment_of(playing, instant);
    sk_scene scene = empty_scene(playing);
    bool cone = own_eyes || (playing->hand && playing->side == SK_HIDERS);
    bool ok = (own_eyes || sk_moment_cones(&scene, &moment, err)) &&
              (!cone || add_own_view(&scene, playing, own_eyes, err)) &&
              (own_eyes || sk_moment_belief(&scene, &moment, err)) &&
              sk_moment_sightings(&scene, &moment, err);
    if (playing->hand)
        mark_player(&scene, playing);
    ok = ok && sk_moment_agents(&scene, &moment, err) && sk_moment_barks(&scene, &moment, err);
    return reply_scene(reply, "scene", &scene, err) && ok;
}

static void add_status(const game *playing, bool over, sk_text *reply) {
    sk_score measures = sk_episode_score(playing->episode);
    const sk_agent *self = playing->hand ? player(playing) : NULL;
    sk_text_printf(
        reply,
        "\"time\":%.10g,\"duration\":%.10g,\"alert\":%.4g,\"sightings\":%lld,\"caught\":%d,"
        "\"ended\":%s,\"seen\":%s,\"out\":%s,",
        sk_episode_time(playing->episode), playing->scenario->settings.duration,
        isnan(measures.alert_pct) ? 0 : measures.alert_pct, (long long)measures.sightings,
        measures.caught, over ? "true" : "false", self && self->seen ? "true" : "false",
        self && self->out ? "true" : "false");
}

bool frame_add_moment(const game *playing, bool own_eyes, sk_text *reply, sk_error *err) {
    bool over = playing->saved || sk_episode_over(playing->episode);
    /* One who is out of the game may watch the rest. */
    own_eyes = own_eyes && !over && !player(playing)->out;
    sk_playback instant = {0};
    add_status(playing, over, reply);
    bool ok = add_agents(&instant, playing, own_eyes, err) &&
              (own_eyes || add_belief(&instant, playing, err)) &&
              add_remarks(&instant, playing, own_eyes, err) &&
              add_scene(playing, &instant, own_eyes, reply, err);
    sk_playback_free(&instant);
    return ok;
}
