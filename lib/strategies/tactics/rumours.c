#include "strategies/tactics/rumours.h"

/* For all the guards together, unless that leaves one of them none. */
enum { RUMOURS = 36, TRIES = 24 };

/* The chance that a guard makes for the hider itself: within a second of an alarm, and later. */
static const double HOT = 0.6, COLD = 0.1;

static const sk_body *guard_body(const sk_rumours *belief, int guard) {
    return sk_scenario_body(belief->squad->role->scenario, SK_GUARDS, guard);
}

/* To the hider itself, or to somewhere that it could have got to since the alarm. */
static sk_place draw_goal(sk_rumours *belief) {
    sk_squad *squad = belief->squad;
    const sk_atlas *atlas = belief->atlas;
    double since = squad->time - belief->alarm_time;
    if (sk_random_unit(&squad->random) < (since < 1 ? HOT : COLD))
        return sk_agent_place(belief->hider);
    double reach = (since + 1) * squad->role->body[SK_HIDERS].speed;
    if (reach > squad->world->size / 2)
        return sk_mesh_sample(squad->world->walk, &squad->random);
    return atlas->sites[sk_atlas_near(atlas, belief->alarm.at, reach, &squad->random)];
}

static void set_out(sk_rumours *belief, int guard, sk_rumour *rumour, sk_point at,
                    sk_point facing) {
    const sk_mesh *walk = belief->squad->world->walk;
    bool camera = guard_body(belief, guard)->camera;
    sk_place from = camera ? (sk_place){at, SK_NONE} : sk_mesh_nearest(walk, at, SK_NONE);
    *rumour = (sk_rumour){.at = from.at, .facing = facing};
    sk_track_start(&rumour->track, from, facing, belief->squad->time);
    if (!camera)
        sk_track_extend(&rumour->track, belief->walker, draw_goal(belief), 0);
}

static void start_anywhere(sk_rumours *belief, int guard, sk_rumour *rumour) {
    sk_squad *squad = belief->squad;
    const sk_body *body = guard_body(belief, guard);
    const sk_start *mount =
        body->camera ? sk_features_start(&squad->world->features, SK_GUARDS, guard) : NULL;
    double heading = mount && !isnan(mount->heading)
                         ? mount->heading + body->pan * sk_random_between(&squad->random, -0.5, 0.5)
                         : sk_random_between(&squad->random, -180, 180);
    sk_point at = mount ? mount->at : sk_mesh_sample(squad->world->walk, &squad->random).at;
    set_out(belief, guard, rumour, at, sk_direction(heading));
}

void sk_rumours_init(sk_rumours *belief, sk_squad *squad, const sk_atlas *atlas,
                     const sk_agent *hider, sk_walker *guards) {
    int count = squad->role->scenario->team_size[SK_GUARDS];
    *belief = (sk_rumours){squad,
                           atlas,
                           hider,
                           guards,
                           count,
                           SK_MAX(RUMOURS / SK_MAX(count, 1), 1),
                           .alarm = sk_agent_place(hider),
                           .alarm_time = -INFINITY};
    if (!SK_ARENA_NEW(squad->arena, belief->rumours, count * belief->each) ||
        !SK_ARENA_NEW(squad->arena, belief->known_time, count))
        return;
    for (int i = 0; i < count * belief->each; i++) {
        belief->known_time[i / belief->each] = -INFINITY;
        start_anywhere(belief, i / belief->each, &belief->rumours[i]);
    }
}

static bool hider_sees(const sk_rumours *belief, sk_point point) {
    const sk_agent *hider = belief->hider;
    return sk_sees(belief->squad->vision, &sk_squad_body(belief->squad, hider->id)->cone,
                   sk_agent_eye(hider), hider->facing, point);
}

static bool sees_hider(const sk_rumours *belief, int guard, sk_point at, sk_point facing) {
    const sk_vision *vision = belief->squad->vision;
    const sk_agent *hider = belief->hider;
    sk_cone cone = sk_cone_into(vision, guard_body(belief, guard)->cone,
                                sk_vision_zone(vision, hider->position));
    return sk_cone_holds(&cone, facing, sk_sub(hider->position, at)) &&
           sk_vision_clear(vision, sk_agent_eye(hider), at);
}

/* Half of its rumours keep to the way that it faces. */
static void behold(sk_rumours *belief, const sk_sighting *guard) {
    sk_squad *squad = belief->squad;
    const sk_mesh *walk = squad->world->walk;
    belief->known_time[guard->id] = squad->time;
    if (guard_body(belief, guard->id)->camera)
        return;
    sk_place from = sk_mesh_nearest(walk, guard->position, SK_NONE);
    for (int i = 0; i < belief->each; i++) {
        sk_rumour *rumour = &belief->rumours[guard->id * belief->each + i];
        set_out(belief, guard->id, rumour, guard->position, guard->facing);
        if (belief->hider->seen || i % 2)
            continue;
        sk_point ahead = sk_step(from.at, guard->facing,
                                 sk_random_between(&squad->random, 0, squad->world->size / 4));
        sk_track_start(&rumour->track, from, guard->facing, squad->time);
        sk_track_extend(&rumour->track, belief->walker,
                        sk_mesh_nearest(walk, sk_mesh_cast(walk, from, ahead), SK_NONE), 0);
    }
}

/* A refuted rumour takes after another of the same guard, or else starts anywhere. */
static void advance(sk_rumours *belief, int guard, bool alarmed) {
    sk_squad *squad = belief->squad;
    sk_rumour *own = &belief->rumours[guard * belief->each];
    for (sk_rumour *rumour = own; rumour < own + belief->each; rumour++) {
        rumour->at = sk_track_at(&rumour->track, squad->time, &rumour->stop);
        rumour->facing = sk_track_facing(&rumour->track, squad->time, rumour->stop);
    }
    for (sk_rumour *rumour = own; rumour < own + belief->each; rumour++) {
        bool refuted = false;
        for (int tries = 0;
             hider_sees(belief, rumour->at) ||
             (!belief->hider->seen && sees_hider(belief, guard, rumour->at, rumour->facing));
             tries++) {
            refuted = true;
            if (tries == 4) {
                start_anywhere(belief, guard, rumour);
                break;
            }
            *rumour = own[sk_random_below(&squad->random, belief->each)];
        }
        if (refuted || alarmed || rumour->stop == rumour->track.count - 1)
            set_out(belief, guard, rumour, rumour->at, rumour->facing);
    }
}

/* The hider is seen, by nobody that it sees. So the guard that could best be the one is moved to
 * places that have the hider in view, each as near as can be to where it was thought to be. */
static void explain_alarm(sk_rumours *belief) {
    sk_squad *squad = belief->squad;
    const sk_atlas *atlas = belief->atlas;
    sk_point self = belief->hider->position;
    int nearest = SK_NONE, count = belief->guards * belief->each;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const sk_rumour *rumour = &belief->rumours[i];
        int guard = i / belief->each;
        if (sees_hider(belief, guard, rumour->at, rumour->facing))
            return;
        if (belief->known_time[guard] < squad->time && !guard_body(belief, guard)->camera &&
            sk_distance(rumour->at, self) < least) {
            least = sk_distance(rumour->at, self);
            nearest = guard;
        }
    }
    for (int i = 0; nearest != SK_NONE && i < belief->each; i++) {
        sk_rumour *rumour = &belief->rumours[nearest * belief->each + i];
        sk_point thought = rumour->at, best = thought;
        least = INFINITY;
        for (int tries = 0; tries < TRIES; tries++) {
            sk_point at =
                atlas
                    ->sites[sk_atlas_near(atlas, self, guard_body(belief, nearest)->cone.range,
                                          &squad->random)]
                    .at;
            if (sk_distance(at, thought) < least && !hider_sees(belief, at) &&
                sees_hider(belief, nearest, at, sk_unit(sk_sub(self, at)))) {
                least = sk_distance(at, thought);
                best = at;
            }
        }
        if (least < INFINITY)
            set_out(belief, nearest, rumour, best, sk_unit(sk_sub(self, best)));
    }
}

void sk_rumours_update(sk_rumours *belief) {
    const sk_agent *hider = belief->hider;
    double now = belief->squad->time;
    if (hider->seen) {
        belief->alarm = sk_agent_place(hider);
        belief->alarm_time = now;
    }
    for (int i = 0; i < hider->sighting_count; i++)
        behold(belief, &hider->sightings[i]);
    for (int guard = 0; guard < belief->guards; guard++)
        if (belief->known_time[guard] < now && !guard_body(belief, guard)->camera)
            advance(belief, guard, hider->seen);
    if (hider->seen)
        explain_alarm(belief);
}
