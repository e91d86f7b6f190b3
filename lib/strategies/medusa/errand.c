#include "strategies/medusa/errand.h"

enum { WAYS = 4, MOST_RETRIES = 6 };

void sk_look_round(sk_squad *squad, int id) {
    sk_point facing = squad->team[id].facing;
    sk_point nearest = fabs(facing.x) >= fabs(facing.y) ? (sk_point){facing.x > 0 ? 1 : -1, 0}
                                                        : (sk_point){0, facing.y > 0 ? 1 : -1};
    sk_squad_face(squad, id, sk_perpendicular(nearest));
}

const sk_sighting *sk_nearest_sighting(const sk_agent *agent) {
    const sk_sighting *nearest = NULL;
    for (int i = 0; i < agent->sighting_count; i++)
        if (!nearest || sk_distance_squared(agent->position, agent->sightings[i].position) <
                            sk_distance_squared(agent->position, nearest->position))
            nearest = &agent->sightings[i];
    return nearest;
}

void sk_errand_begin(sk_errand *errand, sk_squad *squad, int id, sk_point goal, const char *what,
                     int target) {
    errand->active = true;
    errand->sighted = false;
    errand->goal = goal;
    errand->retries = 0;
    if (errand->chasing)
        return;
    errand->turns = 0;
    sk_squad_choose(squad, id, goal, what, target);
}

static void chase(sk_errand *errand, sk_squad *squad, int id, sk_point hider) {
    if (!errand->chasing && !errand->active)
        errand->goal = squad->team[id].position;
    if (!errand->chasing || errand->turns > 0 || squad->tick >= errand->replan_tick) {
        sk_squad_go(squad, id, hider);
        errand->replan_tick =
            squad->tick + sk_settings_ticks(squad->settings, squad->settings->replan);
    }
    errand->chasing = true;
    errand->turns = 0;
}

/* Compass steps can miss the mouth of a narrow passage, but may find it from a step to the side. */
static bool try_again(sk_errand *errand, sk_squad *squad, int id) {
    if (!errand->active || errand->chasing || errand->turns > 0 ||
        errand->retries == 2 * MOST_RETRIES)
        return false;
    double stride = sk_squad_body(squad, id)->strides[0];
    if (errand->retries % 2 == 1)
        sk_squad_go(squad, id, errand->goal);
    else if (sk_distance(squad->team[id].position, errand->goal) > stride)
        sk_squad_step(squad, id, sk_compass[sk_random_below(&squad->random, SK_COMPASS_POINTS)]);
    else
        return false;
    errand->retries++;
    return true;
}

bool sk_errand_advance(sk_errand *errand, sk_squad *squad, int id) {
    const sk_agent *guard = &squad->team[id];
    errand->sighted |= guard->sighting_count > 0;
    if (guard->sighting_count > 0 && squad->settings->rules != SK_RULES_ELIMINATE) {
        chase(errand, squad, id, sk_nearest_sighting(guard)->position);
        return false;
    }
    if (guard->order != SK_ORDER_NONE || try_again(errand, squad, id))
        return false;
    if (errand->turns++ < WAYS) {
        sk_look_round(squad, id);
        return false;
    }
    errand->turns = 0;
    if (errand->chasing) {
        errand->chasing = false;
        sk_squad_go(squad, id, errand->goal);
        return false;
    }
    bool finished = errand->active;
    errand->active = false;
    return finished;
}
