/* Medusa's two floors: wander, which takes one of the 17 actions at random each tick, and still. */
#include "sim/strategy.h"

/* Under path motion an agent must turn before it steps, and draws again only when it has. */
static bool wander(sk_squad *squad, sk_error *err) {
    (void)err;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *agent = &squad->team[squad->members[i]];
        if (agent->out || agent->order != SK_ORDER_NONE)
            continue;
        int action = sk_random_below(&squad->random, SK_COMPASS_POINTS + 1);
        if (action < SK_COMPASS_POINTS)
            sk_squad_step(squad, agent->id, sk_compass[action]);
    }
    return true;
}

static bool stay(sk_squad *squad, sk_error *err) {
    (void)squad;
    (void)err;
    return true;
}

const sk_strategy sk_search_wander = {
    .name = "wander",
    .side = SK_GUARDS,
    .summary = "take a random step, or none, each tick",
    .flags = SK_NEVER_ROUTES,
    .decide = wander,
};

const sk_strategy sk_hide_wander = {
    .name = "wander",
    .side = SK_HIDERS,
    .summary = "take a random step, or none, each tick",
    .flags = SK_NEVER_ROUTES,
    .decide = wander,
};

const sk_strategy sk_hide_still = {
    .name = "still",
    .side = SK_HIDERS,
    .summary = "stay at the start",
    .flags = SK_NEVER_ROUTES,
    .decide = stay,
};
