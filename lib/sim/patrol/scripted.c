/* `scripted`: each guard walks its rows of `patrols` round and round. At a waypoint it turns to the
 * row's heading, and leaves when it has both turned and stood for the row's wait. */
#include "sim/patrol/alarm.h"

#include <stdio.h>

typedef enum { SETTING_OFF, WALKING, STANDING } phase;

typedef struct {
    const sk_patrol_stop *stops;
    int count, next;
    phase doing;
    int64_t leaves_at; /* a tick */
} walker;

typedef struct {
    walker *walkers; /* by member */
    sk_alarm alarm;
} rounds;

static walker walker_for(const sk_features *features, int guard) {
    walker found = {0};
    for (size_t i = 0; i < features->patrols.count; i++)
        if (features->patrols.items[i].guard == guard && found.count++ == 0)
            found.stops = &features->patrols.items[i];
    return found;
}

static bool check_reachable(const sk_mesh *walk, walker round, sk_error *err) {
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

static bool prepare(sk_brief *brief, sk_error *err) {
    const sk_features *features = &brief->world->features;
    for (int i = brief->size - 1; i >= 0; i--) {
        walker round = walker_for(features, brief->members[i]);
        if (!check_reachable(brief->world->walk, round, err))
            return false;
        if (round.count == 0)
            snprintf(brief->note, sizeof brief->note,
                     "patrols has no rows for guard %d (they count from 0), who stands where it "
                     "starts: add rows, or lower --guards",
                     brief->members[i]);
    }
    return true;
}

static bool start(sk_squad *squad, sk_error *err) {
    rounds *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->walkers, squad->size))
        return sk_fail_memory(err);
    for (int i = 0; i < squad->size; i++)
        state->walkers[i] = walker_for(&squad->world->features, squad->members[i]);
    sk_alarm_init(&state->alarm, squad);
    squad->state = state;
    return sk_arena_ok(squad->arena, err);
}

/* One phase leads into the next within a tick, so no time is lost at a waypoint. */
static void follow(sk_squad *squad, const sk_agent *guard, walker *own) {
    if (own->doing == WALKING && guard->order == SK_ORDER_NONE) {
        const sk_patrol_stop *stop = &own->stops[own->next];
        own->doing = STANDING;
        own->leaves_at =
            squad->tick + (stop->wait > 0 ? sk_settings_ticks(squad->settings, stop->wait) : 0);
        if (!isnan(stop->heading) && !sk_same(guard->facing, sk_direction(stop->heading)))
            sk_squad_face(squad, guard->id, sk_direction(stop->heading));
    }
    if (own->doing == STANDING && own->count > 1 && guard->order == SK_ORDER_NONE &&
        squad->tick >= own->leaves_at) {
        own->next = (own->next + 1) % own->count;
        own->doing = SETTING_OFF;
    }
    if (own->doing == SETTING_OFF) {
        sk_squad_choose(squad, guard->id, own->stops[own->next].at, "waypoint", own->next);
        own->doing = WALKING;
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    rounds *state = squad->state;
    bool chasing = sk_alarm_decide(&state->alarm, squad) == SK_CHASE_ON;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        walker *own = &state->walkers[i];
        if (chasing || guard->id == state->alarm.checker) {
            own->doing = SETTING_OFF;
        } else if (own->count > 0) {
            follow(squad, guard, own);
            if (squad->tick == 0 && guard->order == SK_ORDER_NONE) /* it starts on its waypoint */
                follow(squad, guard, own);
        }
    }
    return true;
}

const sk_strategy sk_search_scripted = {
    .name = "scripted",
    .side = SK_GUARDS,
    .summary = "follow the patrols table until a hider is seen",
    .flags = SK_NEEDS_PATROLS,
    .prepare = prepare,
    .start = start,
    .decide = decide,
};
