#include "draw/moment.h"

#define TRAIL_SECONDS 4.0

static const sk_colour team_colours[] = {SK_GUARD_COLOUR, SK_HIDER_COLOUR};

static void add_agents(sk_scene *scene, const sk_moment *moment, sk_traced_team team,
                       bool only_seen, bool cameras) {
    const sk_playback *playback = moment->playback;
    for (size_t i = 0; i < playback->tracks.count; i++) {
        const sk_traced_agent *track = &playback->tracks.items[i];
        sk_traced_pose pose;
        if (track->team == team && track->camera == cameras &&
            sk_playback_pose(playback, track, moment->time, &pose) && (pose.seen || !only_seen))
            sk_scene_mark(scene, pose.at, pose.heading, NULL);
    }
}

bool sk_moment_agents(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    sk_scene_layer(
        scene,
        (sk_look){"agents", "seen", SK_LAYER_MARKS,
                  .paint = {.fill = sk_colour_faded(SK_YELLOW, 0.8), .stroke = SK_INK, .width = 1},
                  .size = 13});
    add_agents(scene, moment, SK_TEAM_HIDERS, true, false);
    sk_scene_layer(scene, (sk_look){"agents", "camera", SK_LAYER_MARKS,
                                    .paint = {.fill = SK_INK, .stroke = SK_WHITE, .width = 1.2},
                                    .marker = SK_MARKER_AGENT, .size = 4.5});
    add_agents(scene, moment, SK_TEAM_GUARDS, false, true);
    for (int team = 0; team < SK_TEAM_COUNT; team++) {
        sk_scene_layer(
            scene,
            (sk_look){"agents", team == SK_TEAM_GUARDS ? "guard" : "hider", SK_LAYER_MARKS,
                      .paint = {.fill = team_colours[team], .stroke = SK_WHITE, .width = 1.2},
                      .marker = SK_MARKER_AGENT, .size = 6.2});
        add_agents(scene, moment, team, false, false);
    }
    return sk_scene_ok(scene, err);
}

static bool is_fresh(const sk_moment *moment, const sk_remark *remark, sk_remark_kind kind) {
    return remark->kind == kind && remark->time <= moment->time &&
           remark->time > moment->time - SK_REMARK_SECONDS;
}

bool sk_moment_locate(const sk_moment *moment, sk_traced_team team, int64_t id,
                      sk_traced_pose *pose) {
    const sk_traced_agent *track = sk_playback_track(moment->playback, team, id);
    return track && sk_playback_pose(moment->playback, track, moment->time, pose);
}

/* A bubble for each agent's latest fresh remark of a kind. */
static bool add_speech(sk_scene *scene, const sk_moment *moment, sk_remark_kind kind,
                       sk_error *err) {
    const sk_playback *playback = moment->playback;
    bool *spoken;
    if (!SK_NEW(spoken, playback->tracks.count, err))
        return false;
    sk_scene_layer(scene,
                   (sk_look){kind == SK_REMARK_BARK ? "barks" : "messages", .kind = SK_LAYER_MARKS,
                             .paint = {.fill = SK_WHITE, .stroke = SK_FAINT_INK, .width = 0.8},
                             .marker = SK_MARKER_SPEECH, .size = 1});
    for (size_t i = playback->remarks.count; i-- > 0;) {
        const sk_remark *remark = &playback->remarks.items[i];
        sk_traced_pose pose;
        if (!is_fresh(moment, remark, kind) ||
            !sk_moment_locate(moment, remark->team, remark->agent, &pose))
            continue;
        const sk_traced_agent *track = sk_playback_track(playback, remark->team, remark->agent);
        if (!spoken[track - playback->tracks.items] && *remark->text)
            sk_scene_mark(scene, pose.at, 0, remark->text);
        spoken[track - playback->tracks.items] = true;
    }
    free(spoken);
    return true;
}

bool sk_moment_barks(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_speech(scene, moment, SK_REMARK_BARK, err);
}

bool sk_moment_messages(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    sk_scene_layer(scene, (sk_look){"messages", "message", SK_LAYER_LINES,
                                    .paint = {.stroke = SK_GREEN, .width = 1.1, .dash = 3},
                                    .arrows = true});
    for (size_t i = 0; i < moment->playback->remarks.count; i++) {
        const sk_remark *remark = &moment->playback->remarks.items[i];
        sk_traced_pose sender, receiver;
        if (is_fresh(moment, remark, SK_REMARK_MESSAGE) && remark->agent != remark->target &&
            sk_moment_locate(moment, remark->team, remark->agent, &sender) &&
            sk_moment_locate(moment, remark->team, remark->target, &receiver))
            sk_scene_line(scene, sender.at, receiver.at, 0);
    }
    return add_speech(scene, moment, SK_REMARK_MESSAGE, err);
}

static void add_trace(sk_scene *scene, const sk_playback *playback, const sk_traced_agent *track,
                      double from, double to) {
    sk_traced_pose pose;
    sk_scene_item(scene, 0, NULL);
    if (sk_playback_pose(playback, track, from, &pose))
        sk_scene_point(scene, pose.at);
    for (size_t i = 0; i < track->poses.count; i++) {
        const sk_traced_pose *next = &track->poses.items[i];
        double time = playback->times.items[next->frame];
        if (time > from && time < to && (i == 0 || !sk_same(next->at, next[-1].at)))
            sk_scene_point(scene, next->at);
    }
    if (sk_playback_pose(playback, track, to, &pose))
        sk_scene_point(scene, pose.at);
}

bool sk_moment_traces(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    const sk_playback *playback = moment->playback;
    bool whole = isnan(moment->time);
    static const char *const labels[][SK_TEAM_COUNT] = {{NULL, NULL},
                                                        {"guards' traces", "hiders' traces"}};
    for (int team = 0; team < SK_TEAM_COUNT; team++) {
        sk_colour colour = sk_colour_faded(team_colours[team], whole ? 0.75 : 0.5);
        sk_scene_layer(scene,
                       (sk_look){"traces", labels[whole][team], SK_LAYER_LINES,
                                 .paint = {.stroke = colour,
                                           .width = whole && team == SK_TEAM_HIDERS ? 2 : 1.4}});
        for (size_t i = 0; i < playback->tracks.count; i++)
            if (playback->tracks.items[i].team == (sk_traced_team)team)
                add_trace(scene, playback, &playback->tracks.items[i],
                          whole ? -INFINITY : moment->time - TRAIL_SECONDS,
                          whole ? INFINITY : moment->time);
    }
    return sk_scene_ok(scene, err);
}

static bool add_events(sk_scene *scene, const sk_moment *moment, sk_remark_kind kind, sk_look look,
                       sk_error *err) {
    sk_scene_layer(scene, look);
    for (size_t i = 0; i < moment->playback->remarks.count; i++) {
        const sk_remark *remark = &moment->playback->remarks.items[i];
        if (remark->kind == kind && !(remark->time > moment->time) && !isnan(remark->at.x))
            sk_scene_mark(scene, remark->at, 0, NULL);
    }
    return sk_scene_ok(scene, err);
}

bool sk_moment_sightings(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    sk_look look = {"sightings", "sighting", SK_LAYER_MARKS,
                    .paint = {.fill = SK_YELLOW, .stroke = SK_INK, .width = 0.8}, .size = 3.2};
    return add_events(scene, moment, SK_REMARK_SIGHTED, look, err);
}

bool sk_moment_caught(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    sk_look look = {
        "caught",   "caught", SK_LAYER_MARKS, .paint = {.fill = SK_INK}, .marker = SK_MARKER_CROSS,
        .size = 4.5};
    return add_events(scene, moment, SK_REMARK_ELIMINATED, look, err);
}

bool sk_moment_reached(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    sk_look look = {"stops",
                    "stop done",
                    SK_LAYER_MARKS,
                    .paint = {.fill = SK_GREEN, .stroke = SK_INK, .width = 1},
                    .marker = SK_MARKER_STAR,
                    .size = 6};
    return add_events(scene, moment, SK_REMARK_REACHED, look, err);
}
