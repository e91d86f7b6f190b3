/* `closest`: the least distance, in a straight line, between a hider and a guard that walks. */
#include "sim/bins.h"
#include "sim/measure.h"

/* Up to this many guards, trying them all is quicker than binning. */
enum { FEW_GUARDS = 16 };

typedef struct {
    sk_reading *reading;
    double least;
    sk_bins bins;
} closeness;

static bool wanted(const sk_scenario *scenario) {
    bool sneaks = false;
    for (int i = 0; i < scenario->role_count; i++)
        sneaks |= (scenario->roles[i].strategy->flags & SK_NEEDS_GOALS) != 0;
    return sneaks || (scenario->stealthy && scenario->team_size[SK_HIDERS] > 0);
}

static bool start(sk_tally *tally, sk_error *err) {
    closeness *state;
    if (!SK_ARENA_NEW(tally->arena, state, 1))
        return sk_fail_memory(err);
    state->reading = sk_episode_report(tally->episode, "closest");
    state->least = INFINITY;
    sk_bins_init(&state->bins, tally->scenario->world->walk->bounds, 0,
                 tally->scenario->team_size[SK_GUARDS], tally->arena);
    tally->state = state;
    return sk_arena_ok(tally->arena, err);
}

static void note(closeness *state, sk_point guard, sk_point hider) {
    if (sk_distance_squared(guard, hider) < state->least * state->least)
        state->reading->number = state->least = sk_distance(guard, hider);
}

static bool tick(sk_tally *tally, sk_error *err) {
    (void)err;
    closeness *state = tally->state;
    sk_bins *bins = &state->bins;
    int count;
    const sk_agent *guards = sk_episode_team(tally->episode, SK_GUARDS, &count);
    bins->count = 0;
    for (int id = 0; id < count; id++)
        if (!guards[id].camera)
            bins->added[bins->count++] = (sk_binned){guards[id].position, id};
    if (bins->count > FEW_GUARDS)
        sk_bins_sort(bins);
    const sk_agent *hiders = sk_episode_team(tally->episode, SK_HIDERS, &count);
    for (const sk_agent *hider = hiders; hider < hiders + count; hider++) {
        if (hider->out && !hider->seen) /* on the tick on which it is caught, it is both */
            continue;
        if (bins->count <= FEW_GUARDS || isinf(state->least)) {
            for (int i = 0; i < bins->count; i++)
                note(state, bins->added[i].at, hider->position);
            continue;
        }
        sk_nearby nearby = sk_bins_near(bins, hider->position, state->least);
        for (const sk_binned *guard; (guard = sk_nearby_next(&nearby));)
            note(state, guard->at, hider->position);
    }
    return true;
}

const sk_measure sk_measure_closest = {.wanted = wanted, .start = start, .tick = tick};
