/* planner: guards that forecast the hider and share out the watching. Every --replan seconds each
 * guard in turn tries a few plans (walk to a site, and watch from there) against the forecast, and
 * keeps the one that adds most to what its team mates will see. Cutting off, splitting up and lying
 * in wait all follow from that; but a hider that keeps fleeing to the farthest spot is penned. The
 * guards share what any of the team sees, and know nothing more. */
#include "strategies/tactics/forecast.h"
#include "strategies/tactics/pen.h"

/* Goals that each guard tries: after news, and otherwise, when its plan needs only refining. */
enum { FRESH_TRIES = 36, TRIES = 10, VANTAGE_TRIES = 6 };

/* A new plan must beat the standing one by this factor, as every change costs a turn. */
static const double LOYALTY = 1.06;

/* As shares of the level: how far a goal is nudged, and how far ahead a guard tries walking on. */
static const double NUDGE = 0.06, AHEAD = 0.24;

/* A pen is tried when the hider is this likely to flee to the farthest spot. */
static const double SURE = 0.7;

/* Seconds: between sweeps of the particles, between designs of a pen, and of waiting at one in
 * vain. */
static const double SWEEP_EVERY = 0.1, DESIGN_EVERY = 1, GIVE_UP = 4;

typedef struct {
    int32_t goal;      /* a site, or SK_NONE to stand */
    double leave_time; /* it stands until then; only a pen's watcher waits */
    sk_outlook outlook;
} plan;

typedef struct {
    sk_quarry quarry;
    sk_forecast forecast;
    sk_task task; /* of the guard that is planning */
    sk_walker walker;
    plan *plans;        /* by member */
    sk_coverage *later; /* by member: what those after it see, by their standing plans */
    sk_pen pen;
    double next_design; /* the earliest time for another try at a pen */
    int64_t plan_ticks, sweep_ticks, next_plan;
} planner;

static bool start(sk_squad *squad, sk_error *err) {
    planner *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1))
        return sk_fail_memory(err);
    SK_ARENA_NEW(squad->arena, state->plans, squad->size);
    SK_ARENA_NEW(squad->arena, state->later, squad->size);
    sk_pen_init(&state->pen, squad);
    sk_quarry_init(&state->quarry, squad);
    sk_forecast_init(&state->forecast, squad);
    if (!sk_arena_ok(squad->arena, err))
        return false;
    state->walker = sk_walker_make(squad, SK_GUARDS);
    state->plan_ticks = sk_settings_ticks(squad->settings, squad->settings->replan);
    state->sweep_ticks = sk_settings_ticks(squad->settings, SWEEP_EVERY);
    for (int i = 0; i < squad->size; i++)
        state->plans[i].goal = SK_NONE;
    squad->state = state;
    return true;
}

static void finish(sk_squad *squad) {
    planner *state = squad->state;
    sk_quarry_free(&state->quarry);
    sk_forecast_free(&state->forecast);
    sk_walker_free(&state->walker);
}

static sk_place goal_place(const sk_squad *squad, const sk_agent *guard, int32_t goal) {
    const sk_atlas *atlas = squad->role->shared;
    return goal == SK_NONE ? sk_agent_place(guard) : atlas->sites[goal];
}

static bool lay_round(sk_squad *squad, const sk_agent *guard, int32_t site, sk_lookahead *round) {
    planner *state = squad->state;
    sk_place goal = goal_place(squad, guard, site);
    round->site = site;
    sk_track_start(&round->track, sk_agent_place(guard), guard->facing, squad->time);
    return sk_same(goal.at, guard->position) ||
           sk_track_extend(&round->track, &state->walker, goal, 0);
}

static plan judge(sk_squad *squad, const sk_agent *guard, int32_t goal) {
    planner *state = squad->state;
    plan made = {.goal = goal, .outlook.gain = -INFINITY};
    sk_lookahead round;
    if (lay_round(squad, guard, goal, &round))
        made.outlook = sk_forecast_judge(&state->forecast, &state->task, &round);
    return made;
}

/* Somewhere that the hider may be at some moment, unwatched; NULL if there is nowhere. */
static const sk_cluster *draw_cluster(sk_squad *squad) {
    const sk_hider_future *left = &((planner *)squad->state)->task.left;
    int first = sk_random_below(&squad->random, SK_MOMENTS);
    for (int i = 0; i < SK_MOMENTS; i++) {
        int moment = (first + i) % SK_MOMENTS;
        if (left->counts[moment] == 0)
            continue;
        /* From a random future on, so that large clusters are drawn more often. */
        int future = sk_random_below(&squad->random, SK_FUTURES);
        for (int k = 0; k < left->counts[moment]; k++)
            if (left->clusters[moment][k].futures >> future & 1)
                return &left->clusters[moment][k];
        return &left->clusters[moment][future % left->counts[moment]];
    }
    return NULL;
}

static int32_t draw_vantage(sk_squad *squad, const sk_cluster *cluster) {
    const sk_atlas *atlas = squad->role->shared;
    double reach = SK_MIN(squad->role->body[SK_GUARDS].cone.range, squad->world->size / 2);
    for (int tries = 0; tries < VANTAGE_TRIES; tries++) {
        int32_t site = sk_atlas_near(atlas, cluster->at, reach, &squad->random);
        if (sk_view_holds(sk_atlas_view(atlas, cluster->site), site))
            return site;
    }
    return cluster->site;
}

/* Near the best goal so far, on the way that the guard faces, on the hider's way, or in view of it.
 */
static int32_t draw_goal(sk_squad *squad, const sk_agent *guard, int32_t best,
                         const sk_cluster *cluster) {
    const sk_atlas *atlas = squad->role->shared;
    sk_random *random = &squad->random;
    double kind = sk_random_unit(random), size = squad->world->size;
    if (kind < 0.25)
        return sk_atlas_near(atlas, goal_place(squad, guard, best).at, NUDGE * size, random);
    if (kind < 0.4) {
        sk_point ahead =
            sk_step(guard->position, guard->facing, AHEAD * size * sk_random_unit(random));
        return sk_atlas_near(atlas, ahead, NUDGE * size / 2, random);
    }
    return kind < 0.55 ? cluster->site : draw_vantage(squad, cluster);
}

static plan improve_plan(sk_squad *squad, const sk_agent *guard, int32_t standing_goal,
                         int most_tries) {
    plan best = judge(squad, guard, standing_goal);
    best.outlook.gain *= LOYALTY;
    bool walking = !sk_same(goal_place(squad, guard, standing_goal).at, guard->position);
    for (int tries = 0; tries < most_tries; tries++) {
        const sk_cluster *cluster = draw_cluster(squad);
        if (!cluster)
            break;
        int32_t goal =
            tries == 0 && walking ? SK_NONE : draw_goal(squad, guard, best.goal, cluster);
        if (goal == best.goal)
            continue;
        plan tried = judge(squad, guard, goal);
        if (tried.outlook.gain > best.outlook.gain)
            best = tried;
    }
    return best;
}

static void add_coverage(sk_squad *squad, int member, sk_coverage *coverage) {
    planner *state = squad->state;
    sk_lookahead round;
    lay_round(squad, &squad->team[squad->members[member]], state->plans[member].goal, &round);
    sk_forecast_cover(&state->forecast, &state->task, &round, coverage);
}

static void assign_task(sk_squad *squad, int member, const sk_coverage *others) {
    planner *state = squad->state;
    sk_forecast_assign(&state->forecast, squad->team[squad->members[member]].position, others,
                       &state->task);
}

/* Keeps the pen while the hider does as foreseen, and otherwise looks for another. */
static void review_pen(sk_squad *squad) {
    planner *state = squad->state;
    const sk_quarry *quarry = &state->quarry;
    sk_pen *pen = &state->pen;
    int goal = quarry->intent.foretold;
    bool fleeing = goal != SK_NONE && sk_intent_fleeing(&quarry->intent) > SURE;
    bool foreseen = goal == pen->refuge || goal == pen->ends[0] || goal == pen->ends[1];
    bool missing = squad->time > SK_MAX(pen->ready_time, quarry->last_time) + GIVE_UP;
    pen->set = pen->set && fleeing && foreseen && !missing;
    if (!pen->set && fleeing && quarry->in_sight && squad->time >= state->next_design) {
        state->next_design = squad->time + DESIGN_EVERY;
        sk_pen_design(pen, squad, &state->walker, goal);
        if (pen->set)
            sk_squad_bark(squad, squad->members[pen->watcher], "closing the trap");
    }
}

static void keep_pen(sk_squad *squad) {
    planner *state = squad->state;
    const sk_pen *pen = &state->pen;
    const sk_place *sites = state->forecast.atlas->sites;
    for (int i = 0; i < squad->size; i++)
        state->plans[i] = (plan){.goal = pen->posts[i]};
    plan *watching = &state->plans[pen->watcher];
    bool penned = state->quarry.intent.foretold == pen->ends[0] ||
                  state->quarry.intent.foretold == pen->ends[1];
    sk_point at = squad->team[squad->members[pen->watcher]].position;
    watching->leave_time = pen->approach_time;
    watching->outlook.aim = penned ? pen->aim : sk_sub(sites[pen->refuge].at, at);
}

/* Each guard in turn answers the new plans of those before it and the standing ones of the rest. */
static void share_watching(sk_squad *squad, int tries) {
    planner *state = squad->state;
    sk_forecast_draw(&state->forecast, &state->quarry);
    sk_coverage earlier = {0};
    state->later[squad->size - 1] = earlier;
    for (int i = squad->size - 1; i > 0; i--) {
        state->later[i - 1] = state->later[i];
        assign_task(squad, i, &state->later[i]);
        add_coverage(squad, i, &state->later[i - 1]);
    }
    for (int i = 0; i < squad->size; i++) {
        for (int moment = 0; moment < SK_MOMENTS; moment++)
            state->later[i].seen[moment] |= earlier.seen[moment];
        assign_task(squad, i, &state->later[i]);
        state->plans[i] =
            improve_plan(squad, &squad->team[squad->members[i]], state->plans[i].goal, tries);
        add_coverage(squad, i, &earlier);
    }
}

static void carry_out(sk_squad *squad, const sk_agent *guard, const plan *own) {
    sk_point goal = goal_place(squad, guard, own->goal).at;
    if (squad->time >= own->leave_time && !sk_same(guard->position, goal)) {
        if (guard->order != SK_ORDER_GO || !sk_same(guard->goal, goal))
            sk_squad_go(squad, guard->id, goal);
        return;
    }
    sk_point aim = own->outlook.aim;
    if (aim.x != 0 || aim.y != 0)
        sk_squad_face(squad, guard->id, aim);
    else
        sk_squad_stop(squad, guard->id);
}

static bool decide(sk_squad *squad, sk_error *err) {
    planner *state = squad->state;
    bool news = sk_quarry_sense(&state->quarry);
    if (squad->tick % state->sweep_ticks == 0)
        sk_quarry_sweep(&state->quarry);
    if (news || squad->tick >= state->next_plan) {
        state->next_plan = squad->tick + state->plan_ticks;
        sk_quarry_refresh(&state->quarry);
        review_pen(squad);
        if (state->pen.set)
            keep_pen(squad);
        else
            share_watching(squad, news ? FRESH_TRIES : TRIES);
    }
    for (int i = 0; i < squad->size; i++)
        carry_out(squad, &squad->team[squad->members[i]], &state->plans[i]);
    return sk_quarry_ok(&state->quarry, err) && sk_forecast_ok(&state->forecast, err) &&
           sk_walker_ok(&state->walker, err);
}

const sk_strategy sk_search_planner = {
    .name = "planner",
    .side = SK_GUARDS,
    .summary = "forecast the hider's route, and split up to keep it in sight",
    .flags = SK_NEEDS_SPOTS,
    .prepare = sk_atlas_prepare,
    .start = start,
    .decide = decide,
    .finish = finish,
};
