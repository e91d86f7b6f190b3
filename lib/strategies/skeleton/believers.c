/* propagate and diffuse: the two searches of Al Enezi and Verbrugge 2021. They differ only in how
 * the belief spreads; search.h does the work. */
#include "strategies/skeleton/search.h"

static bool start(sk_squad *squad, sk_error *err) {
    const sk_belief_model *model = squad->role->strategy->context;
    squad->state = sk_search_start(squad, *model, NULL, NULL, err);
    return squad->state != NULL;
}

static bool decide(sk_squad *squad, sk_error *err) {
    return sk_search_decide(squad->state, err);
}

const sk_strategy sk_search_propagate = {
    .name = "propagate",
    .summary = "search behind a wave that runs along the road map at the hider's speed",
    SK_SEARCH_STRATEGY,
    .context = &(const sk_belief_model){SK_BELIEF_PROPAGATE},
    .start = start,
    .decide = decide,
};

const sk_strategy sk_search_diffuse = {
    .name = "diffuse",
    .summary = "search a belief that diffuses along the road map",
    SK_SEARCH_STRATEGY,
    .context = &(const sk_belief_model){SK_BELIEF_DIFFUSE},
    .start = start,
    .decide = decide,
};
