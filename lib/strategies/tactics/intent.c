#include "strategies/tactics/intent.h"

/* What an old walk counts for at each new one. */
static const double MEMORY = 0.85;

/* A detour of this share of a move makes a spot four times less likely; below a fit of REFUTED the
 * hider is plainly not going there. */
static const double DETOUR = 0.004, REFUTED = 0.01;

/* The chance that the hider changed its goal during a move, and during one out of sight that took
 * longer than it would at BRISK times its speed. */
static const double DOUBT = 0.02, DOUBT_AFTER_PAUSE = 0.9, BRISK = 0.6;

static void spread_evenly(sk_intent *intent, double share) {
    int count = intent->atlas->spot_count;
    for (int i = 0; i < count; i++)
        intent->chances[i] = (1 - share) * intent->chances[i] + share / count;
}

void sk_intent_init(sk_intent *intent, sk_squad *squad) {
    const sk_atlas *atlas = squad->role->shared;
    *intent =
        (sk_intent){.squad = squad, .atlas = atlas, .remoteness_tick = -1, .foretold = SK_NONE};
    SK_ARENA_NEW(squad->arena, intent->chances, atlas->spot_count);
    SK_ARENA_NEW(squad->arena, intent->from_anchor, atlas->spot_count);
    SK_ARENA_NEW(squad->arena, intent->from_here, atlas->spot_count);
    SK_ARENA_NEW(squad->arena, intent->remoteness, atlas->spot_count);
}

static void measure_from(sk_intent *intent, sk_place place) {
    sk_targets_distances(intent->atlas->targets, intent->squad->finder, place, intent->from_here,
                         &intent->failure);
}

/* Takes the place that was last measured from as the anchor. */
static void drop_anchor(sk_intent *intent, sk_place hider) {
    double *distances = intent->from_here;
    intent->from_here = intent->from_anchor;
    intent->from_anchor = distances;
    intent->anchor = hider;
    intent->anchor_time = intent->squad->time;
}

int sk_greatest_but(const double *values, int count, int except) {
    int best = 0;
    double greatest = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (values[i] > greatest && values[i] < INFINITY && i != except) {
            greatest = values[i];
            best = i;
        }
    }
    return best;
}

int sk_intent_farthest(sk_intent *intent, int except) {
    const sk_squad *squad = intent->squad;
    int count = intent->atlas->spot_count;
    if (intent->remoteness_tick != squad->tick) {
        intent->remoteness_tick = squad->tick;
        for (int id = 0; id < squad->role->team_size; id++) {
            measure_from(intent, sk_agent_place(&squad->team[id]));
            for (int i = 0; i < count; i++)
                intent->remoteness[i] = (id ? intent->remoteness[i] : 0) + intent->from_here[i];
        }
    }
    return sk_greatest_but(intent->remoteness, count, except);
}

static void judge_walk(sk_intent *intent, bool fled) {
    intent->fled = MEMORY * intent->fled + fled;
    intent->walks = MEMORY * intent->walks + 1;
    intent->foretold = SK_NONE;
}

void sk_intent_restart(sk_intent *intent, sk_place hider, int spot) {
    if (intent->foretold != SK_NONE && spot != SK_NONE)
        judge_walk(intent, spot == intent->foretold);
    intent->foretold = sk_intent_farthest(intent, spot);
    for (int i = 0; i < intent->atlas->spot_count; i++)
        intent->chances[i] = i == intent->foretold;
    spread_evenly(intent, 1 - sk_intent_fleeing(intent));
    measure_from(intent, hider);
    drop_anchor(intent, hider);
}

/* How well a move of this length suits a walk to the spot. The tail is long, for hiders that do not
 * keep to shortest paths. */
static double fit(const sk_intent *intent, int spot, double moved) {
    if (intent->from_anchor[spot] == INFINITY || intent->from_here[spot] == INFINITY)
        return 0;
    double detour = SK_MAX(moved + intent->from_here[spot] - intent->from_anchor[spot], 0);
    double closeness = 1 / (1 + detour / (DETOUR * moved));
    return closeness * closeness;
}

void sk_intent_observe(sk_intent *intent, sk_place hider, bool watched) {
    double moved = INFINITY, elapsed = intent->squad->time - intent->anchor_time;
    sk_path_length(intent->squad->finder, intent->anchor, hider, &moved, &intent->failure);
    if (moved == 0)
        return;
    measure_from(intent, hider);
    /* Out of sight it may have ended one walk and begun another. */
    bool direct = watched || moved > BRISK * elapsed * intent->squad->role->body[SK_HIDERS].speed;
    spread_evenly(intent, direct ? DOUBT : DOUBT_AFTER_PAUSE);
    double total = 0;
    for (int i = 0; i < intent->atlas->spot_count; i++) {
        intent->chances[i] *= direct && moved < INFINITY ? fit(intent, i, moved) : 1;
        total += intent->chances[i];
    }
    for (int i = 0; i < intent->atlas->spot_count; i++)
        intent->chances[i] =
            total > 0 ? intent->chances[i] / total : 1.0 / intent->atlas->spot_count;
    if (intent->foretold != SK_NONE && !direct)
        intent->foretold = SK_NONE;
    if (intent->foretold != SK_NONE && fit(intent, intent->foretold, moved) < REFUTED)
        judge_walk(intent, false);
    drop_anchor(intent, hider);
}
