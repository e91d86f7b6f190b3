/* The measure standing_pct: the share of their time that the guards spend with no order. */
#include "sim/measure.h"

typedef struct {
    sk_reading *share;
    double standing, all; /* guard-ticks */
} counts;

/* Here it goes with the example strategy. A measure may have a flag of its own instead. */
static bool wanted(const sk_scenario *scenario) {
    extern const sk_strategy sk_search_rounds;
    return scenario->role_count > 0 && scenario->roles[0].strategy == &sk_search_rounds;
}

static bool start(sk_tally *tally, sk_error *err) {
    counts *state;
    if (!SK_ARENA_NEW(tally->arena, state, 1))
        return sk_fail_memory(err);
    state->share = sk_episode_report(tally->episode, "standing_pct");
    tally->state = state;
    return true;
}

static bool tick(sk_tally *tally, sk_error *err) {
    (void)err;
    counts *state = tally->state;
    int count;
    const sk_agent *guards = sk_episode_team(tally->episode, SK_GUARDS, &count);
    for (int id = 0; id < count; id++)
        state->standing += guards[id].order == SK_ORDER_NONE;
    state->all += count;
    state->share->number = 100 * state->standing / state->all;
    return true;
}

const sk_measure sk_measure_standing = {.wanted = wanted, .start = start, .tick = tick};
