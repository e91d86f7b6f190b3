/* What a moment shows of what agents know and have done: overlays, states, noises, doors and stops.
 */
#include "draw/moment.h"

#include <string.h>

/* Seconds for which a noise that was heard stays in view. */
#define NOISE_SECONDS 1.0

const sk_state_colour sk_state_colours[] = {
    {"patrolling", SK_GREEN},
    {"suspicious", SK_ORANGE},
    {"chasing", 0xd7191cffu},
    {"searching", 0x9a44a8ffu},
    {"returning", SK_SKY},
    {"camera", SK_FAINT_INK},
    {0},
};

sk_colour sk_colour_of_state(const char *state) {
    for (const sk_state_colour *known = sk_state_colours; state && known->state; known++)
        if (strcmp(known->state, state) == 0)
            return known->colour;
    return SK_ORANGE;
}

static void add_segments(sk_scene *scene, const sk_traced_overlay *overlay, const float *values) {
    const sk_look looks[] = {
        {"belief", sk_scene_printf(scene, "segment with no %s", overlay->name), SK_LAYER_LINES,
         .paint = {.stroke = SK_WALL, .width = 1}},
        {"belief", overlay->name, SK_LAYER_LINES, .paint = {.stroke = SK_INK, .width = 3.4},
         .scale = {SK_RAMP_BELIEF, 0, 1}},
    };
    for (int valued = 0; valued <= 1; valued++) {
        sk_scene_layer(scene, looks[valued]);
        for (size_t i = 0; i < overlay->count; i++)
            if ((values[i] >= SK_FAINTEST_VALUE) == valued)
                sk_scene_line(scene, overlay->points.items[2 * i], overlay->points.items[2 * i + 1],
                              valued ? values[i] : 0);
    }
}

static void add_places(sk_scene *scene, const sk_traced_overlay *overlay, const float *values) {
    bool cells = overlay->on == SK_ON_CELLS;
    sk_scene_layer(scene,
                   (sk_look){"belief", overlay->name, cells ? SK_LAYER_CELLS : SK_LAYER_MARKS,
                             .scale = {cells ? SK_RAMP_HAZE : SK_RAMP_BELIEF, 0, 1},
                             .size = cells ? overlay->side : 3});
    for (size_t i = 0; i < overlay->count; i++)
        if (values[i] >= SK_FAINTEST_VALUE)
            sk_scene_mark(scene, overlay->points.items[i], values[i], NULL);
}

static void add_gauges(sk_scene *scene, const sk_moment *moment, const sk_traced_overlay *overlay,
                       const float *values) {
    sk_scene_layer(scene, (sk_look){"minds", overlay->name, SK_LAYER_MARKS,
                                    .paint = {.stroke = SK_INK, .width = 3},
                                    .marker = SK_MARKER_GAUGE, .size = 12});
    for (size_t i = 0; i < overlay->count; i++) {
        sk_traced_pose pose;
        if (values[i] >= SK_FAINTEST_VALUE &&
            sk_moment_locate(moment, SK_TEAM_GUARDS, (int64_t)i, &pose))
            sk_scene_mark(scene, pose.at, values[i], NULL);
    }
}

/* `kinds` has a bit for each sk_overlay_on to draw. */
static bool add_overlays(sk_scene *scene, const sk_moment *moment, unsigned kinds, sk_error *err) {
    for (size_t i = 0; i < moment->playback->overlays.count; i++) {
        const sk_traced_overlay *overlay = &moment->playback->overlays.items[i];
        if (!(kinds >> overlay->on & 1))
            continue;
        float *values = sk_overlay_values(overlay, moment->time, err);
        if (!values)
            return false;
        if (overlay->on == SK_ON_SEGMENTS)
            add_segments(scene, overlay, values);
        else if (overlay->on == SK_ON_GUARDS)
            add_gauges(scene, moment, overlay, values);
        else
            add_places(scene, overlay, values);
        free(values);
    }
    return sk_scene_ok(scene, err);
}

bool sk_moment_cells(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_overlays(scene, moment, 1 << SK_ON_CELLS, err);
}

bool sk_moment_belief(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    return add_overlays(scene, moment, 1 << SK_ON_SEGMENTS | 1 << SK_ON_POINTS, err);
}

static void add_noises(sk_scene *scene, const sk_moment *moment) {
    sk_scene_layer(scene, (sk_look){"minds", "heard", SK_LAYER_LINES,
                                    .paint = {.stroke = SK_PINK, .width = 2, .dash = 3}});
    for (size_t i = 0; i < moment->playback->remarks.count; i++) {
        const sk_remark *remark = &moment->playback->remarks.items[i];
        sk_traced_pose guard;
        if (remark->kind == SK_REMARK_HEARD && remark->time <= moment->time &&
            remark->time > moment->time - NOISE_SECONDS && !isnan(remark->at.x) &&
            sk_moment_locate(moment, remark->team, remark->agent, &guard))
            sk_scene_line(scene, guard.at, remark->at, 0);
    }
}

bool sk_moment_minds(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    const sk_playback *playback = moment->playback;
    const char **states = sk_playback_states(playback, moment->time, err);
    if (!states)
        return false;
    add_noises(scene, moment);
    bool ok = add_overlays(scene, moment, 1 << SK_ON_GUARDS, err);
    sk_scene_layer(scene, (sk_look){"minds", .kind = SK_LAYER_MARKS, .size = 11});
    for (size_t i = 0; i < playback->tracks.count; i++) {
        const char *name = playback->tracks.items[i].name, *state = states[i];
        sk_traced_pose pose;
        if ((name || state) &&
            sk_playback_pose(playback, &playback->tracks.items[i], moment->time, &pose))
            sk_scene_mark(scene, pose.at, 0,
                          sk_scene_printf(scene, "%s%s%s", name ? name : "",
                                          name && state ? ": " : "", state ? state : ""));
    }
    free(states);
    return ok;
}

void sk_scene_doors(sk_scene *scene, const sk_scenery *scenery, const bool *shut) {
    static const sk_look looks[] = {
        {"doors", "open door", SK_LAYER_LINES, .paint = {.stroke = SK_DOOR, .width = 1, .dash = 2}},
        {"doors", "door", SK_LAYER_LINES, .paint = {.stroke = SK_DOOR, .width = 3.5}},
        {"doors", "locked door", SK_LAYER_LINES, .paint = {.stroke = SK_PURPLE, .width = 5}},
    };
    for (int kind = 0; kind < (int)SK_COUNT(looks); kind++) {
        sk_scene_layer(scene, looks[kind]);
        for (size_t i = 0; i < scenery->doors.count; i++) {
            const sk_door *door = &scenery->doors.items[i];
            if ((shut && !shut[i] ? 0 : door->key ? 2 : 1) == kind)
                sk_scene_line(scene, door->a, door->b, 0);
        }
    }
}

bool sk_moment_doors(sk_scene *scene, const sk_moment *moment, sk_error *err) {
    bool *shut = sk_playback_shut_doors(moment->playback, moment->time, err);
    if (!shut)
        return false;
    sk_scene_doors(scene, moment->playback->scenery, shut);
    free(shut);
    return true;
}
