/* The plain twin's bodies, cameras, zones, doors, hearing and missions. */
#include "support/twin.h"

#include "geom/predicates.h"
#include "support/check.h"

static sk_error err;

static double given(double own, double flag) {
    return isnan(own) ? flag : own;
}

void twin_give_body(const twin *game, sk_side side, int id) {
    const sk_settings *flags = &game->settings;
    const sk_features *features = &game->world->features;
    sk_own_body own = {side, id, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NULL, NULL};
    for (size_t i = 0; i < features->bodies.count; i++)
        if (features->bodies.items[i].side == side && features->bodies.items[i].agent == id)
            own = features->bodies.items[i];
    bool guard = side == SK_GUARDS;
    sk_span sight = guard || isnan(flags->hider_sight.value) ? flags->sight : flags->hider_sight;
    double size = sk_box_size(sk_shape_bounds(game->shape[1]));
    twin_agent *agent = &game->agents[side][id];
    agent->range = given(own.sight, sight.percent ? size * sight.value / 100 : sight.value);
    agent->fov = given(own.fov, guard ? flags->fov : given(flags->hider_fov, flags->fov));
    agent->cos_half_fov = sk_direction(agent->fov / 2).x - 1e-12;
    if (guard) {
        agent->range *= flags->sight_scale;
        agent->stride = given(own.speed, flags->speed) * flags->speed_scale * flags->tick;
        agent->most_turn = given(own.turn, flags->turn) * flags->tick;
        agent->hearing = given(own.hearing, flags->hearing);
        agent->camera = own.speed == 0;
        agent->pan = given(own.pan, 0);
        agent->period = own.period;
    } else {
        agent->stride = given(own.speed, flags->speed * flags->hider_speed) * flags->tick;
        agent->most_turn = given(own.turn, flags->turn * flags->hider_turn) * flags->tick;
    }
}

const sk_start *twin_start_of(const twin *game, sk_side side, int id) {
    const sk_features *features = &game->world->features;
    for (size_t i = 0; i < features->starts.count; i++)
        if (features->starts.items[i].side == side && features->starts.items[i].agent == id)
            return &features->starts.items[i];
    return NULL;
}

const sk_stop *twin_stop(const twin *game, const twin_agent *hider, int seq) {
    const sk_features *features = &game->world->features;
    for (size_t i = 0; i < features->stops.count; i++)
        if (hider == &game->agents[SK_HIDERS][features->stops.items[i].hider] && seq-- == 0)
            return &features->stops.items[i];
    return NULL;
}

/* The last zone whose outline goes once round the point. */
static sk_zone zone_at(const twin *game, sk_point point) {
    const sk_scenery *scenery = &game->world->features.scenery;
    sk_zone found = {.visibility = 1, .loudness = 1};
    for (size_t z = 0; z < scenery->zones.count; z++) {
        sk_zone zone = scenery->zones.items[z];
        double angle = 0;
        for (int i = 0; i < zone.count; i++) {
            sk_point a = sk_sub(scenery->corners.items[zone.first + i], point);
            sk_point b = sk_sub(scenery->corners.items[zone.first + (i + 1) % zone.count], point);
            angle += sk_atan2(sk_cross(a, b), sk_dot(a, b));
        }
        if (fabs(angle) > 180)
            found = zone;
    }
    return found;
}

bool twin_notices(const twin *game, const twin_agent *guard, sk_point point) {
    if (!game->world->features.scenery.zones.count)
        return twin_sees(game, guard, point);
    if (!twin_clear(game, guard->at, point))
        return false;
    twin_agent by_light = *guard, by_touch = *guard;
    by_light.range *= zone_at(game, point).visibility;
    by_touch.range = fmin(guard->range, game->settings.close);
    return twin_sees(game, by_light.range > by_touch.range ? &by_light : &by_touch, point);
}

bool twin_crosses(const twin *game, const bool *shut, sk_point from, sk_point to) {
    const sk_scenery *scenery = &game->world->features.scenery;
    for (size_t i = 0; i < scenery->doors.count; i++) {
        sk_point a = scenery->doors.items[i].a, b = scenery->doors.items[i].b;
        if (shut[i] && sk_orient(a, b, from) * sk_orient(a, b, to) < 0 &&
            sk_orient(from, to, a) * sk_orient(from, to, b) <= 0)
            return true;
    }
    return false;
}

const bool *twin_locks(const twin *game, const twin_agent *agent) {
    const sk_scenery *scenery = &game->world->features.scenery;
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const char *key = scenery->doors.items[i].key;
        game->locked[i] = false;
        for (int h = 0; h < game->count[SK_HIDERS]; h++)
            game->locked[i] |= key && agent == &game->agents[SK_HIDERS][h];
        for (int seq = 0; key && seq < agent->stops_done; seq++) {
            const char *held = twin_stop(game, agent, seq)->key;
            game->locked[i] &= !held || strcmp(held, key) != 0;
        }
    }
    return game->locked;
}

static void swing(const twin *game, twin_agent *camera) {
    double swings =
        (double)(game->tick + game->head_start) / (1 / game->settings.tick) / camera->period;
    double quarters = 4 * (swings - floor(swings));
    double wave = fmax(fmin(quarters, 2 - quarters), quarters - 4);
    camera->facing = sk_direction(camera->rest_heading + camera->pan / 2 * wave);
}

void twin_swing_and_open(twin *game) {
    const sk_scenery *scenery = &game->world->features.scenery;
    memset(game->closed, true, scenery->doors.count);
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        for (int id = 0; id < game->count[side]; id++) {
            twin_agent *agent = &game->agents[side][id];
            if (agent->pan != 0)
                swing(game, agent);
            const bool *locked = twin_locks(game, agent);
            for (size_t i = 0; i < scenery->doors.count && !agent->camera && !agent->out; i++) {
                const sk_door *door = &scenery->doors.items[i];
                sk_point nearest = sk_segment_nearest(door->a, door->b, agent->at);
                if (!locked[i] && sk_distance(agent->at, nearest) <= game->settings.door_reach)
                    game->closed[i] = false;
            }
        }
    }
}

void twin_listen(twin *game) {
    const sk_mesh *walk = game->world->walk;
    for (int g = 0; g < game->count[SK_GUARDS]; g++) {
        twin_agent *guard = &game->agents[SK_GUARDS][g];
        guard->hears = false;
        for (int h = 0; h < game->count[SK_HIDERS] && guard->hearing > 0; h++) {
            const twin_agent *hider = &game->agents[SK_HIDERS][h];
            double length;
            if (!hider->moved)
                continue;
            CHECK_OK(sk_path_length(game->finder, sk_mesh_nearest(walk, guard->at, SK_NONE),
                                    sk_mesh_locate(walk, hider->at), &length, &err),
                     err);
            double range = guard->hearing * zone_at(game, hider->at).loudness;
            guard->hears |= range > 0 && length <= range;
        }
    }
}

static void do_stops(twin *game, twin_agent *hider) {
    for (const sk_stop *stop; (stop = twin_stop(game, hider, hider->stops_done));) {
        bool there = !hider->out && sk_distance(hider->at, stop->at) <= hider->stride &&
                     twin_walks(game, hider, stop->at);
        hider->ticks_at_stop = there ? hider->ticks_at_stop + 1 : 0;
        if (hider->ticks_at_stop <= (stop->wait > 0 ? twin_ticks(game, stop->wait) : 0))
            return;
        hider->ticks_at_stop = 0;
        game->measures.stops_reached++;
        if (!twin_stop(game, hider, ++hider->stops_done)) {
            hider->unseen_mission = !hider->ever_seen;
            hider->leaving = game->settings.rules == SK_RULES_CATCH;
        }
    }
}

void twin_judge_missions(twin *game) {
    if (!game->world->features.stops.count)
        return;
    game->measures.reached_unseen = 1;
    int left = 0;
    for (int h = 0; h < game->count[SK_HIDERS]; h++) {
        twin_agent *hider = &game->agents[SK_HIDERS][h];
        do_stops(game, hider);
        if (twin_stop(game, hider, 0) && !hider->unseen_mission)
            game->measures.reached_unseen = 0;
        left += hider->leaving;
    }
    game->measures.finished = left + game->measures.caught == game->count[SK_HIDERS];
}
