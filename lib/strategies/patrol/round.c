#include "strategies/patrol/round.h"

static bool check_reachable(const sk_mesh *walk, sk_round round, sk_error *err) {
    for (int i = 1; i < round.count; i++) {
        sk_point from = round.stops[i - 1].at;
        sk_point to = round.stops[i].at;
        if (walk->regions[sk_mesh_nearest(walk, from, SK_NONE).triangle] !=
            walk->regions[sk_mesh_nearest(walk, to, SK_NONE).triangle])
            return sk_fail(err, "patrols: guard %d has no path from (%g, %g) to (%g, %g)",
                           round.stops->guard, from.x, from.y, to.x, to.y);
    }
    return true;
}

bool sk_round_prepare(sk_role *role, sk_error *err) {
    int idle = SK_NONE;
    for (int i = role->size - 1; i >= 0; i--) {
        sk_round round = {0};
        round.stops = sk_features_round(&role->world->features, role->members[i], &round.count);
        if (!check_reachable(role->world->walk, round, err))
            return false;
        if (round.count == 0 &&
            !(role->scenario->stealthy &&
              sk_features_start(&role->world->features, SK_GUARDS, role->members[i])))
            idle = role->members[i];
    }
    return idle == SK_NONE ||
           sk_scenario_warn(
               role->scenario, err,
               "patrols has no rows for guard %d (they count from 0), who stands where it "
               "starts: add rows, or lower --guards",
               idle);
}

sk_round sk_round_make(const sk_squad *squad, int guard) {
    sk_round round = {0};
    round.stops = sk_features_round(&squad->world->features, guard, &round.count);
    return round;
}

/* One phase leads into the next within a tick, so no time is lost at a waypoint. */
static void follow(sk_squad *squad, const sk_agent *guard, sk_round *own) {
    if (own->doing == SK_ROUND_WALKING && guard->order == SK_ORDER_NONE) {
        const sk_waypoint *stop = &own->stops[own->next];
        own->doing = SK_ROUND_STANDING;
        own->leaves_at =
            squad->tick + (stop->wait > 0 ? sk_settings_ticks(squad->settings, stop->wait) : 0);
        if (!isnan(stop->heading) && !sk_same(guard->facing, sk_direction(stop->heading)))
            sk_squad_face(squad, guard->id, sk_direction(stop->heading));
    }
    if (own->doing == SK_ROUND_STANDING && own->count > 1 && guard->order == SK_ORDER_NONE &&
        squad->tick >= own->leaves_at) {
        own->next = (own->next + 1) % own->count;
        own->doing = SK_ROUND_SETTING_OFF;
    }
    if (own->doing == SK_ROUND_SETTING_OFF) {
        sk_squad_choose(squad, guard->id, own->stops[own->next].at, "waypoint", own->next);
        own->doing = SK_ROUND_WALKING;
    }
}

void sk_round_walk(sk_round *round, sk_squad *squad, const sk_agent *guard) {
    if (round->count == 0 || guard->steered)
        return;
    if (round->hand_backs != guard->hand_backs)
        round->doing = SK_ROUND_SETTING_OFF;
    round->hand_backs = guard->hand_backs;
    follow(squad, guard, round);
    if (squad->tick == 0 && guard->order == SK_ORDER_NONE) /* it starts on its waypoint */
        follow(squad, guard, round);
}
