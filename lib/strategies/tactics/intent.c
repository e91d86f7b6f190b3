#include "strategies/tactics/intent.h"

/* What an old walk counts for at each new one. */
static const double MEMORY = 0.85;

/* A detour of this share of a move makes a goal four times less likely; below a fit of REFUTED the
 * hider is plainly not going there. */
static const double DETOUR = 0.004, REFUTED = 0.01;

/* The chance that the hider changed its goal during a move, and during one out of sight that took
 * longer than it would at BRISK times its speed. */
static const double DOUBT = 0.02, DOUBT_AFTER_PAUSE = 0.9, BRISK = 0.6;

static void doubt(sk_intent *intent, double share) {
    for (int i = 0; i < intent->atlas->site_count; i++)
        intent->chances[i] += share * (intent->first_chances[i] - intent->chances[i]);
}

void sk_intent_init(sk_intent *intent, sk_squad *squad, const sk_ground *ground) {
    const sk_atlas *atlas = &ground->atlas;
    *intent =
        (sk_intent){.squad = squad, .atlas = atlas, .remoteness_tick = -1, .foretold = SK_NONE};
    sk_taste_init(&intent->taste, ground, squad->arena);
    SK_ARENA_NEW(squad->arena, intent->first_chances, atlas->site_count);
    SK_ARENA_NEW(squad->arena, intent->chances, atlas->site_count);
    SK_ARENA_NEW(squad->arena, intent->from_anchor, atlas->site_count);
    SK_ARENA_NEW(squad->arena, intent->from_here, atlas->site_count);
    SK_ARENA_NEW(squad->arena, intent->from_guards, atlas->site_count);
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
            for (int i = 0; i < intent->atlas->site_count; i++)
                intent->from_guards[i] =
                    SK_MIN(id ? intent->from_guards[i] : INFINITY, intent->from_here[i]);
        }
    }
    return sk_greatest_but(intent->remoteness, count, except);
}

static void judge_walk(sk_intent *intent, bool fled) {
    intent->fled = MEMORY * intent->fled + fled;
    intent->walks = MEMORY * intent->walks + 1;
    intent->foretold = SK_NONE;
}

int32_t sk_intent_site(const sk_intent *intent) {
    int32_t best = 0;
    double least = INFINITY;
    for (int32_t site = 0; site < intent->atlas->site_count; site++) {
        double distance = intent->from_anchor[site] * (site < intent->atlas->first_cell ? 0.5 : 1);
        best = distance < least ? site : best;
        least = SK_MIN(distance, least);
    }
    return best;
}

/* By the first `count` tastes, among the sites that the hider can get to. */
static void weigh_by_taste(sk_intent *intent, int count) {
    const int32_t *parts = intent->taste.ground->parts;
    for (int32_t site = 0; site < intent->atlas->site_count; site++)
        intent->first_chances[site] =
            parts[site] == intent->part ? sk_taste_chance(&intent->taste, count, site) : 0;
    sk_normalize(intent->first_chances, intent->atlas->site_count);
}

/* Evenly spaced through the chances, so that plans made on them last; but out of order. */
static void sample_onward(sk_intent *intent) {
    weigh_by_taste(intent, SK_TASTE_NEAR);
    double reached = intent->first_chances[0];
    for (int32_t i = 0, site = 0; i < SK_ONWARD; i++) {
        while (reached <= (i + 0.5) / SK_ONWARD && site + 1 < intent->atlas->site_count)
            reached += intent->first_chances[++site];
        intent->onward[i * 13 % SK_ONWARD] = site;
    }
}

void sk_intent_restart(sk_intent *intent, sk_place hider, bool ended) {
    measure_from(intent, hider);
    drop_anchor(intent, hider);
    int32_t site = sk_intent_site(intent);
    intent->part = intent->taste.ground->parts[site];
    if (ended && intent->foretold != SK_NONE)
        judge_walk(intent, site == intent->foretold);
    if (ended)
        sk_taste_learn(&intent->taste, site);
    intent->foretold = sk_intent_farthest(intent, site);
    sk_taste_situate(&intent->taste, intent->from_anchor, intent->from_guards, intent->squad->role);
    sample_onward(intent);
    weigh_by_taste(intent, SK_TASTES);
    for (int i = 0; i < intent->atlas->site_count; i++)
        intent->chances[i] = i == intent->foretold;
    bool open = intent->taste.ground->parts[intent->foretold] == intent->part;
    doubt(intent, open ? 1 - sk_intent_fleeing(intent) : 1);
}

/* How well a move of this length suits a walk to the site. The tail is long, for hiders that do not
 * keep to shortest paths. */
static double fit(const sk_intent *intent, int site, double moved) {
    if (intent->from_anchor[site] == INFINITY || intent->from_here[site] == INFINITY)
        return 0;
    double detour = SK_MAX(moved + intent->from_here[site] - intent->from_anchor[site], 0);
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
    doubt(intent, direct ? DOUBT : DOUBT_AFTER_PAUSE);
    for (int i = 0; i < intent->atlas->site_count && direct && moved < INFINITY; i++)
        intent->chances[i] *= fit(intent, i, moved);
    if (sk_normalize(intent->chances, intent->atlas->site_count) == 0)
        doubt(intent, 1);
    if (intent->foretold != SK_NONE && !direct)
        intent->foretold = SK_NONE;
    if (intent->foretold != SK_NONE && fit(intent, intent->foretold, moved) < REFUTED)
        judge_walk(intent, false);
    drop_anchor(intent, hider);
    const sk_ground *ground = intent->taste.ground;
    if (ground->gates.count && ground->parts[sk_intent_site(intent)] != intent->part)
        sk_intent_restart(intent, hider, false);
}
