/* `sneak`: does its mission unseen and unheard. It knows the guards' whole future, which it learns
 * by playing the episode once with no hider in it. Where it finds no route it stays at its start,
 * and says why. */
#include "sim/episode.h"
#include "strategies/sneak/plans.h"

#include <string.h>

/* Seconds: after a wait this long, a sloppy player picks its moment afresh. */
static const double least_pause = 0.6;

static const sk_option options[] = {
    {SK_LATER_SETTING("margin", NUMBER, sk_sneak_settings, margin), "T", "0",
     "a sneak's route must also work when run this many seconds early or late", "[0,)"},
    {SK_LATER_SETTING("clearance", NUMBER, sk_sneak_settings, clearance), "L", "0",
     "the least distance that it keeps from guards that walk", "[0,)"},
    {SK_LATER_SETTING("most-margin", NUMBER, sk_sneak_settings, most_margin), "T", "0",
     "raise its margin as far as there is a route, up to this, and report greatest_margin", "[0,)"},
    {SK_LATER_SETTING("margin-leg", INTEGER, sk_sneak_settings, margin_leg), "N", "0",
     "keep the margin only on the way to this stop, from 1; 0 is all the way", "[0,)"},
    {SK_LATER_SETTING("variety", NUMBER, sk_sneak_settings, variety), "X", "0",
     "how far it goes out of its way, to take another route in each episode; try 100", "[0,1e6]"},
    {SK_LATER_SETTING("sloppy", NUMBER, sk_sneak_settings, sloppy), "T", "0",
     "it mistimes its start, and the end of each wait, by up to this many seconds", "[0,1e6]"},
    {0},
};

typedef struct {
    size_t visit;  /* where it is, or is going */
    int64_t error; /* the ticks by which it means to be late */
} walker;

typedef struct {
    const sk_squad *squad;
    sk_plans own;
    const sk_plans *plans;
    walker *walkers; /* by member */
} progress;

static bool check(const sk_settings *settings, sk_error *err) {
    static const char *const foreseeable[] = {"scripted", "patrol", "watchful"};
    if (settings->motion != SK_MOTION_PATH || settings->speed * settings->hider_speed == 0)
        return sk_fail_usage(err, "it needs --motion path, and a speed above 0");
    for (const char *name = settings->search; *name; name += *name == '+') {
        size_t length = strcspn(name, "+");
        bool known = false;
        for (size_t i = 0; i < SK_COUNT(foreseeable); i++)
            known |= strncmp(name, foreseeable[i], length) == 0;
        if (!known)
            return sk_fail_usage(
                err, "it must foresee the guards: use --search scripted or patrol, or watchful");
        name += length;
    }
    return true;
}

/* ---- Saying why there is no route ---- */

static void add_stop(sk_text *text, const sk_role *role, int member, int leg) {
    int count;
    const sk_stop *stop =
        sk_features_mission(&role->world->features, role->members[member], &count) + leg;
    if (stop->name)
        sk_text_printf(text, "\"%.80s\"", stop->name);
    else
        sk_text_printf(text, "(%g, %g)", stop->at.x, stop->at.y);
    if (count > 1)
        sk_text_printf(text, ", stop %d of %d", leg + 1, count);
}

/* As "to the stop: verdict. Reason". */
static void add_reason(sk_text *text, const sk_role *role, int member, const sk_plan *plan) {
    sk_text_add(text, "to ");
    add_stop(text, role, member, plan->setback.leg);
    sk_text_add(text, plan->impossible_leg == SK_NONE ? ": none found" : ": impossible");
    if (plan->impossible_leg > plan->setback.leg) {
        sk_text_add(text, ", at least on to ");
        add_stop(text, role, member, plan->impossible_leg);
    }
    sk_text_printf(text, ". %s", sk_text_string(&plan->setback.text));
}

static bool warn(const sk_planner *planner, sk_error *err) {
    const sk_role *role = planner->role;
    bool ok = true;
    for (int i = 0; ok && i < role->size; i++) {
        if (planner->usual->items[i].route.count)
            continue;
        sk_text reason = {0};
        add_reason(&reason, role, i, &planner->usual->items[i]);
        ok =
            sk_text_ok(&reason, err) &&
            sk_scenario_warn(role->scenario, err, "%shider %d finds no unseen route %s",
                             planner->fixed ? "" : "in episode 0, ", role->members[i], reason.data);
        sk_text_free(&reason);
    }
    return ok;
}

static const sk_setback *first_setback(const progress *state) {
    const sk_plan *plan = state->plans->items;
    while (plan->route.count)
        plan++;
    return &plan->setback;
}

static bool read_reachable(void *context, float *values) {
    const progress *state = context;
    const sk_planner *planner = state->squad->role->shared;
    const bool *reached = first_setback(state)->reached;
    for (int32_t cell = 0; cell < planner->lattice->floor.count; cell++)
        values[cell] = reached[cell];
    return true;
}

static bool record_setback(sk_squad *squad, progress *state, int member, sk_error *err) {
    const sk_floor *floor = &((const sk_planner *)squad->role->shared)->lattice->floor;
    const sk_plan *plan = &state->plans->items[member];
    sk_episode_show(squad->episode,
                    (sk_overlay){"reachable", SK_ON_CELLS, floor->count, floor->centres,
                                 floor->cell, squad->settings->duration, read_reachable, state});
    sk_text reason = {0};
    sk_text_add(&reason, "No route ");
    add_reason(&reason, squad->role, member, plan);
    sk_event event = {.kind = SK_EVENT_BLOCKED,
                      .agent = squad->members[member],
                      .target = plan->setback.leg,
                      .place = plan->setback.farthest,
                      .text = reason.data};
    sk_squad_record(squad, event);
    if (plan->setback.culprit[0]) {
        event.kind = SK_EVENT_OBSTACLE;
        event.target = plan->setback.guard;
        event.place = plan->setback.obstacle;
        event.text = plan->setback.culprit;
        sk_squad_record(squad, event);
    }
    bool ok = sk_text_ok(&reason, err);
    sk_text_free(&reason);
    return ok;
}

static bool report(sk_squad *squad, progress *state, sk_error *err) {
    const sk_planner *planner = squad->role->shared;
    double margin = INFINITY;
    bool impossible = false, routed = true;
    for (int i = 0; i < squad->size; i++) {
        const sk_plan *plan = &state->plans->items[i];
        impossible |= plan->impossible_leg != SK_NONE;
        routed &= plan->route.count > 0;
        margin = fmin(margin, plan->margin);
        if (!plan->route.count && !record_setback(squad, state, i, err))
            return false;
    }
    sk_episode_report(squad->episode, "impossible")->number = impossible;
    if (routed && planner->own.most_margin > 0)
        sk_episode_report(squad->episode, "greatest_margin")->number = margin;
    return true;
}

/* ---- Playing ---- */

static void release(sk_role *role) {
    sk_planner *planner = (sk_planner *)role->shared;
    sk_scenario_free(planner->rehearsal);
    free(planner);
}

static bool prepare(sk_role *role, sk_error *err) {
    sk_planner *planner;
    if (!SK_NEW(planner, 1, err))
        return false;
    role->shared = planner;
    planner->role = role;
    sk_settings_fill(role->settings, options, &planner->own);
    if (sk_planner_prepare(planner, err) && warn(planner, err))
        return true;
    release(role);
    return false;
}

static int64_t draw_error(sk_squad *squad) {
    double most = ((const sk_planner *)squad->role->shared)->own.sloppy / squad->settings->tick;
    return (int64_t)sk_random_between(&squad->random, -most, most);
}

static bool start(sk_squad *squad, sk_error *err) {
    const sk_planner *planner = squad->role->shared;
    progress *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->walkers, squad->size))
        return sk_fail_memory(err);
    bool usual = squad->episode_number == 0 || (planner->fixed && planner->own.variety == 0);
    squad->state = state;
    state->squad = squad;
    state->plans = usual ? planner->usual : &state->own;
    for (int i = 0; i < squad->size; i++)
        state->walkers[i].error = draw_error(squad);
    if ((usual || sk_planner_plan(planner, squad->episode_number, &state->own, err)) &&
        report(squad, state, err))
        return true;
    sk_plans_free(&state->own);
    return false;
}

static void finish(sk_squad *squad) {
    sk_plans_free(&((progress *)squad->state)->own);
}

static void follow(sk_squad *squad, const sk_agent *hider, const sk_sneak_route *route,
                   walker *own) {
    const sk_visit *here = &route->items[own->visit], *last = &route->items[route->count - 1];
    while (here < last && here[1].leg != here->leg)
        here++;
    if (here == last)
        return;
    if (squad->tick < here->leaves + own->error ||
        sk_squad_stops_done(squad, hider->id) < here->leg) {
        sk_squad_face(squad, hider->id, sk_sub(here[1].at.at, hider->position));
        return;
    }
    sk_squad_go(squad, hider->id, (++here)->at.at);
    own->visit = (size_t)(here - route->items);
    if (here[here < last && here[1].leg != here->leg].leaves - here->arrives >=
        least_pause / squad->settings->tick)
        own->error = draw_error(squad);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    progress *state = squad->state;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *hider = &squad->team[squad->members[i]];
        if (state->plans->items[i].route.count && hider->order != SK_ORDER_GO)
            follow(squad, hider, &state->plans->items[i].route, &state->walkers[i]);
    }
    return true;
}

const sk_strategy sk_hide_sneak = {
    .name = "sneak",
    .side = SK_HIDERS,
    .summary = "do its mission unseen and unheard, knowing the guards' rounds",
    .flags = SK_NEEDS_GOALS | SK_KNOWS_OPPONENTS,
    .revision = 2,
    .options = options,
    .check = check,
    .prepare = prepare,
    .release = release,
    .start = start,
    .decide = decide,
    .finish = finish,
};
