/* --search rounds: the guards share out the spots and visit them in turn. One that sees a hider
 * runs at it, and calls the others. Replays show how long each spot has waited for a visit. */
#include "sim/strategy.h"

typedef struct {
    double linger;
    const sk_squad *squad;
    size_t *next_spots; /* by member */
    double *leave_at;   /* by member */
    double *sent_at;    /* by spot: when a guard last set out for it */
} rounds;

static const sk_option options[] = {
    {SK_LATER_SETTING("linger", NUMBER, rounds, linger), "T", "0",
     "rounds: seconds to stand at each spot", "[0,)"},
    {0},
};

static bool read_overdue(void *context, float *values) {
    const rounds *state = context;
    for (size_t spot = 0; spot < state->squad->world->features.spots.count; spot++)
        values[spot] = (float)fmin((state->squad->time - state->sent_at[spot]) / 60, 1);
    return true;
}

static bool start(sk_squad *squad, sk_error *err) {
    size_t spots = squad->world->features.spots.count;
    rounds *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->next_spots, squad->size) ||
        !SK_ARENA_NEW(squad->arena, state->leave_at, squad->size) ||
        !SK_ARENA_NEW(squad->arena, state->sent_at, spots))
        return sk_fail_memory(err);
    sk_settings_fill(squad->settings, options, state);
    for (int member = 0; member < squad->size; member++)
        state->next_spots[member] = (size_t)member * spots / (size_t)squad->size;
    state->squad = squad;
    squad->state = state;
    sk_episode_show(squad->episode, (sk_overlay){.name = "overdue",
                                                 .on = SK_ON_POINTS,
                                                 .count = (int)spots,
                                                 .places = squad->world->spot_places,
                                                 .every = 1,
                                                 .read = read_overdue,
                                                 .state = state});
    return true;
}

static void act(sk_squad *squad, rounds *state, int member) {
    int id = squad->members[member];
    const sk_agent *guard = &squad->team[id];
    sk_inbox inbox = sk_squad_inbox(squad, id);
    const sk_message *call = sk_inbox_next(&inbox);
    if (guard->sighting_count > 0) {
        sk_point hider = guard->sightings[0].position;
        sk_squad_go(squad, id, hider);
        sk_squad_send(squad, (sk_message){id, SK_EVERYONE, "over here", NAN, hider});
    } else if (call && !isnan(call->place.x)) {
        sk_squad_go(squad, id, call->place);
    } else if (guard->order != SK_ORDER_NONE) {
        state->leave_at[member] = squad->time + state->linger;
    } else if (squad->time >= state->leave_at[member]) {
        const sk_features *level = &squad->world->features;
        size_t spot = state->next_spots[member]++ % level->spots.count;
        state->sent_at[spot] = squad->time;
        sk_squad_choose(squad, id, level->spots.items[spot], "spot", (int)spot);
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    for (int member = 0; member < squad->size; member++)
        act(squad, squad->state, member);
    return true;
}

const sk_strategy sk_search_rounds = {
    .name = "rounds",
    .side = SK_GUARDS,
    .summary = "visit the spots in turn, and call the others to a hider",
    .flags = SK_NEEDS_SPOTS,
    .options = options,
    .start = start,
    .decide = decide,
};
