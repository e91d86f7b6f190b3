/* `sweep`: guards clear the floor by a plan that leaves no way past them, and take no notice of
 * what they see. The plan depends on neither the seed nor random starts, so it is made once. */
#include "sim/measures/clearing.h"
#include "strategies/sweep/plan.h"

static bool prepare(sk_role *role, sk_error *err) {
    const sk_sweep_plan *sweep = role->shared = sk_sweep_for(role, err);
    sk_scenario *scenario = role->scenario;
    const char *noun = role->size == 1 ? "guard" : "guards";
    if (!sweep)
        return false;
    if (sweep->clears)
        return sweep->seconds <= role->settings->duration ||
               sk_scenario_warn(scenario, err, "the sweep takes about %.0f s, and --duration is %g",
                                sweep->seconds, role->settings->duration);
    if (sweep->has_blind_spot)
        return sk_scenario_warn(scenario, err,
                                "no sweep can clear the floor at (%g, %g): no guard can get to see "
                                "all of its cell. It is walled off, or needs a smaller --clearing",
                                sweep->blind_spot.x, sweep->blind_spot.y);
    if (!sweep->enough)
        return sk_scenario_warn(scenario, err,
                                "no sweep was found for %d %s, nor for any team up to %d. They may "
                                "need a wider --fov, a longer --sight or, in the dark, --close",
                                role->size, noun, SK_SWEEP_LIMIT);
    return sk_scenario_warn(scenario, err,
                            "no sweep was found for %d %s, so only a part is cleared: --guards %d "
                            "clears it all",
                            role->size, noun, role->team_size - role->size + sweep->enough);
}

typedef struct {
    int turn, stance; /* that it is making for */
    bool sent, turned;
} progress;

typedef struct {
    progress members[SK_SWEEP_LIMIT];
    int turns_done;
    int hand_backs; /* of all members, a tick ago */
} play;

static progress next_turn(const sk_sweep_plan *sweep, int member, int from) {
    while (from < sweep->count && sweep->turns[from].member != member)
        from++;
    return (progress){.turn = from};
}

static void begin(play *state, const sk_sweep_plan *sweep) {
    state->turns_done = 0;
    for (int member = 0; member < SK_SWEEP_LIMIT; member++)
        state->members[member] = next_turn(sweep, member, 0);
}

static bool start(sk_squad *squad, sk_error *err) {
    play *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1))
        return sk_fail_memory(err);
    begin(state, squad->role->shared);
    squad->state = state;
    return true;
}

/* Gives the next order toward a stance, and is true once there is none left to give. */
static bool take_stance(sk_squad *squad, int id, progress *own, sk_stance stance) {
    const sk_agent *guard = &squad->team[id];
    if (!own->sent && !sk_same(guard->position, stance.at)) {
        if (own->stance == 0)
            sk_squad_choose(squad, id, stance.at, "post", SK_NONE);
        else
            sk_squad_go(squad, id, stance.at);
    }
    own->sent = true;
    if (guard->order == SK_ORDER_NONE && !own->turned) {
        own->turned = true;
        if (sk_length(stance.facing) > 0 && sk_distance(guard->facing, stance.facing) > 1e-9)
            sk_squad_face(squad, id, stance.facing);
    }
    return guard->order == SK_ORDER_NONE || guard->steered;
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    const sk_sweep_plan *sweep = squad->role->shared;
    play *state = squad->state;
    int hand_backs = 0;
    for (int member = 0; member < squad->size; member++)
        hand_backs += squad->team[squad->members[member]].hand_backs;
    /* A guard that is handed back has left a gap, so all is to do again. */
    if (hand_backs != state->hand_backs || (state->turns_done == sweep->count && sweep->clears))
        begin(state, sweep);
    state->hand_backs = hand_backs;
    for (int member = 0; member < SK_MIN(squad->size, SK_SWEEP_LIMIT); member++) {
        progress *own = &state->members[member];
        while (own->turn < sweep->count) {
            const sk_turn *turn = &sweep->turns[own->turn];
            if (state->turns_done < turn->release ||
                !take_stance(squad, squad->members[member], own, turn->stances[own->stance]) ||
                state->turns_done < own->turn)
                break;
            *own = own->stance + 1 < turn->count ? (progress){own->turn, .stance = own->stance + 1}
                                                 : next_turn(sweep, member, ++state->turns_done);
        }
    }
    return true;
}

const sk_strategy sk_search_sweep = {
    .name = "sweep",
    .side = SK_GUARDS,
    .summary = "clear the whole floor, leaving no way past, and prove it",
    .flags = SK_CLEARS,
    .check = sk_clearing_check,
    .prepare = prepare,
    .start = start,
    .decide = decide,
};
