/* Each agent's figures, from the settings and the table `bodies`. */
#include "sim/scenario.h"

static double or_else(double own, double usual) {
    return isnan(own) ? usual : own;
}

static void add_tick_figures(sk_body *body, double tick) {
    double angle = body->turn * tick;
    body->strides[0] = body->speed * tick;
    body->strides[1] = body->run_speed * tick;
    body->tick_turn = sk_direction(SK_MIN(angle, 180));
    body->cos_snap = angle < 180 ? body->tick_turn.x - 1e-12 : -2;
}

static sk_body make_body(const sk_scenario *scenario, const sk_own_body *own) {
    const sk_settings *settings = &scenario->settings;
    bool hider = own->side == SK_HIDERS;
    sk_span sight =
        hider && !isnan(settings->hider_sight.value) ? settings->hider_sight : settings->sight;
    double range = or_else(own->sight, sk_world_length(scenario->world, sight));
    double fov = hider ? or_else(settings->hider_fov, settings->fov) : settings->fov;
    double speed = or_else(own->speed, settings->speed * (hider ? settings->hider_speed : 1));
    double speed_scale = hider ? 1 : settings->speed_scale;
    sk_body body = {
        .speed = speed * speed_scale,
        .run_speed = or_else(own->run_speed, speed) * speed_scale,
        .turn = or_else(own->turn, settings->turn * (hider ? settings->hider_turn : 1)),
        .cone = sk_cone_make(range * (hider ? 1 : settings->sight_scale), or_else(own->fov, fov),
                             settings->rays),
        .hearing = hider ? 0 : or_else(own->hearing, settings->hearing),
        .camera = !hider && own->speed == 0,
        .pan = or_else(own->pan, 0),
        .period = own->period,
        .name = own->name,
    };
    add_tick_figures(&body, settings->tick);
    return body;
}

static sk_cone wider(sk_cone a, sk_cone b) {
    return sk_cone_make(SK_MAX(a.range, b.range), SK_MAX(a.fov, b.fov), a.rays);
}

static void find_keenest(sk_scenario *scenario, sk_side side) {
    sk_body most = {.cone.rays = scenario->settings.rays};
    for (int id = 0; id < scenario->team_size[side]; id++) {
        const sk_body *body = &scenario->bodies[side][id];
        scenario->longest_hearing = SK_MAX(scenario->longest_hearing, body->hearing);
        if (body->camera)
            continue;
        most.speed = SK_MAX(most.speed, body->speed);
        most.run_speed = SK_MAX(most.run_speed, body->run_speed);
        most.turn = SK_MAX(most.turn, body->turn);
        most.hearing = SK_MAX(most.hearing, body->hearing);
        most.cone = wider(most.cone, body->cone);
    }
    add_tick_figures(&most, scenario->settings.tick);
    if (most.turn > 0)
        scenario->keenest[side] = most;
}

static bool add_own_body(sk_scenario *scenario, const sk_own_body *own, sk_error *err) {
    sk_side side = own->side;
    int size = scenario->team_size[side];
    if (size == 0) /* the whole team is left out on purpose */
        return true;
    if (own->agent < 0 || own->agent >= size) {
        const char *team = sk_side_name(side);
        sk_fail(err,
                "bodies: there is no %s %d in a team of %d (agents count from 0): renumber the "
                "row, or give --%ss",
                team, own->agent, size, team);
        return sk_fail_from(own->origin, err);
    }
    if (!scenario->bodies[side]) {
        if (!SK_ARENA_NEW(&scenario->arena, scenario->bodies[side], size))
            return sk_fail_memory(err);
        for (int id = 0; id < size; id++)
            scenario->bodies[side][id] = scenario->keenest[side];
    }
    sk_body *body = &scenario->bodies[side][own->agent];
    *body = make_body(scenario, own);
    return body->cone.rays != 2 || body->cone.fov < 180 ||
           sk_fail_usage(err, "--rays 2 makes no fan over the %g degrees of %s %d: give 3 or more",
                         body->cone.fov, sk_side_name(side), own->agent);
}

sk_cone sk_scenario_widest_cone(const sk_scenario *scenario) {
    sk_cone cone = scenario->keenest[SK_GUARDS].cone;
    for (int id = 0; scenario->bodies[SK_GUARDS] && id < scenario->team_size[SK_GUARDS]; id++)
        cone = wider(cone, scenario->bodies[SK_GUARDS][id].cone);
    return sk_cone_make(cone.range * sk_scenery_brightest(&scenario->world->features.scenery),
                        cone.fov, 0);
}

bool sk_scenario_make_bodies(sk_scenario *scenario, sk_error *err) {
    const sk_features *features = &scenario->world->features;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        scenario->keenest[side] = make_body(
            scenario, &(sk_own_body){side, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NULL, NULL});
    for (size_t i = 0; i < features->bodies.count; i++)
        if (!add_own_body(scenario, &features->bodies.items[i], err))
            return false;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        if (scenario->bodies[side])
            find_keenest(scenario, side);
    if (!scenario->bodies[SK_GUARDS])
        scenario->longest_hearing = scenario->settings.hearing;
    scenario->longest_range =
        SK_MAX(sk_scenario_widest_cone(scenario).range, scenario->keenest[SK_HIDERS].cone.range);
    return true;
}
