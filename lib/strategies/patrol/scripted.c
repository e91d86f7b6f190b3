/* `scripted`: guards walk their rounds, and all chase what any of them sees. */
#include "strategies/common/alarm.h"
#include "strategies/patrol/round.h"

typedef struct {
    sk_round *walkers; /* by member */
    sk_alarm alarm;
} rounds;

static bool start(sk_squad *squad, sk_error *err) {
    rounds *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->walkers, squad->size))
        return sk_fail_memory(err);
    for (int i = 0; i < squad->size; i++)
        state->walkers[i] = sk_round_make(squad, squad->members[i]);
    sk_alarm_init(&state->alarm, squad);
    squad->state = state;
    return sk_arena_ok(squad->arena, err);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    rounds *state = squad->state;
    bool chasing = sk_alarm_decide(&state->alarm, squad) == SK_CHASE_ON;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        sk_round *own = &state->walkers[i];
        if (chasing || guard->id == state->alarm.checker)
            own->doing = SK_ROUND_SETTING_OFF;
        else
            sk_round_walk(own, squad, guard);
    }
    return true;
}

const sk_strategy sk_search_scripted = {
    .name = "scripted",
    .side = SK_GUARDS,
    .summary = "follow the patrols table until a hider is seen",
    .flags = SK_NEEDS_PATROLS | SK_ONE_PER_PATROL,
    .prepare = sk_round_prepare,
    .start = start,
    .decide = decide,
};
