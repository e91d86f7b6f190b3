/* planner: guards that keep a belief about each hider (dossier.h). While a trail is warm they
 * forecast the hider's walks (forecast.h) and share out the watching of them (posting.h). When it
 * is cold they search the floor (hunt.h). A hider that keeps fleeing to the farthest spot is penned
 * (pen.h). The guards share what any of the team sees or hears, and know nothing more. */
#include "strategies/tactics/dossier.h"
#include "strategies/tactics/hunt.h"
#include "strategies/tactics/pen.h"
#include "strategies/tactics/posting.h"

/* A pen is tried when the hider is this likely to flee to the farthest spot. */
static const double SURE = 0.7;

/* Seconds: between looks, between designs of a pen, and of waiting at one in vain. */
static const double LOOK_EVERY = 0.1, DESIGN_EVERY = 1, GIVE_UP = 4;

typedef struct {
    const sk_ground *ground;
    const sk_atlas *fine;
    bool pens;
} preparation;

static const sk_option options[] = {
    {SK_LATER_SETTING("pen", YES_NO, preparation, pens), "yes|no", "yes",
     "planner: pen a hider that always flees to the farthest spot"},
    {0},
};

typedef struct {
    const preparation *ready;
    sk_dossier dossier;
    bool *watched; /* by site of the ground */
    sk_walker walker;
    sk_roster roster;
    sk_hunt hunt;
    sk_pen pen;
    double next_design; /* the earliest time for another try at a pen */
    int64_t plan_ticks, look_ticks, next_plan;
    int warm_count;
    sk_quarry *warm[SK_MOST_QUARRIES]; /* those with particles, at the last plan */
} planner;

static bool prepare(sk_role *role, sk_error *err) {
    preparation *ready;
    if (!SK_ARENA_NEW(&role->scenario->arena, ready, 1))
        return sk_fail_memory(err);
    role->shared = ready;
    sk_settings_fill(role->settings, options, ready);
    double range = role->body[SK_GUARDS].cone.range;
    return (ready->ground = sk_scenario_cache(role->scenario, &sk_ground_cache, range, err)) &&
           (ready->fine = sk_scenario_cache(role->scenario, &sk_atlas_cache, range, err));
}

static bool start(sk_squad *squad, sk_error *err) {
    const preparation *ready = squad->role->shared;
    planner *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1))
        return sk_fail_memory(err);
    state->ready = ready;
    state->walker = sk_walker_make(squad, SK_GUARDS);
    state->plan_ticks = sk_settings_ticks(squad->settings, squad->settings->replan);
    state->look_ticks = sk_settings_ticks(squad->settings, LOOK_EVERY);
    SK_ARENA_NEW(squad->arena, state->watched, ready->ground->atlas.site_count);
    sk_dossier_init(&state->dossier, squad, ready->ground);
    sk_roster_init(&state->roster, squad, ready->fine, &state->walker);
    sk_hunt_init(&state->hunt, squad, ready->ground);
    sk_pen_init(&state->pen, squad, ready->fine);
    squad->state = state;
    return sk_arena_ok(squad->arena, err);
}

static void finish(sk_squad *squad) {
    planner *state = squad->state;
    sk_dossier_free(&state->dossier);
    sk_walker_free(&state->walker);
}

/* A hunter's own target is tested exactly, wherever the atlas says that it can be seen from. */
static void look(sk_squad *squad) {
    planner *state = squad->state;
    const sk_ground *ground = state->ready->ground;
    if (state->dossier.count == 1 && state->dossier.quarries[0].in_sight)
        return;
    sk_ground_watched(ground, squad, state->watched);
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        int32_t target = state->hunt.hunters[i].target;
        if (target != SK_NONE && (guard->order == SK_ORDER_NONE ||
                                  sk_guard_notices(squad, guard, ground->atlas.sites[target].at)))
            state->watched[target] = true;
    }
    for (int i = 0; i < state->dossier.count; i++)
        sk_quarry_look(&state->dossier.quarries[i], state->watched,
                       (double)state->look_ticks * squad->settings->tick);
}

/* Keeps the pen while the hider does as foreseen, and otherwise looks for another. */
static void review_pen(sk_squad *squad) {
    planner *state = squad->state;
    const sk_quarry *quarry = &state->dossier.quarries[0];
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
    for (int i = 0; i < squad->size; i++)
        state->roster.postings[i] = (sk_posting){.on_duty = true, .goal = pen->posts[i]};
    sk_posting *watching = &state->roster.postings[pen->watcher];
    int goal = state->dossier.quarries[0].intent.foretold;
    sk_point at = squad->team[squad->members[pen->watcher]].position;
    watching->leave_time = pen->approach_time;
    watching->outlook.aim = goal == pen->ends[0] || goal == pen->ends[1]
                                ? pen->aim
                                : sk_sub(pen->atlas->sites[pen->refuge].at, at);
}

static double distance_to_trails(const planner *state, const sk_agent *guard) {
    double least = INFINITY;
    for (int i = 0; i < state->warm_count; i++)
        least = SK_MIN(least, sk_distance(state->warm[i]->place.at, guard->position));
    return least;
}

/* While some trails are cold, up to half of the guards are spared for them: the farthest off. */
static void deal_duties(sk_squad *squad) {
    planner *state = squad->state;
    sk_posting *postings = state->roster.postings;
    int cold = SK_MAX(state->dossier.hiders_left - state->warm_count, 0);
    int spared = SK_MIN((cold * squad->size + state->dossier.hiders_left - 1) /
                            SK_MAX(state->dossier.hiders_left, 1),
                        squad->size / 2);
    for (int i = 0; i < squad->size; i++) {
        postings[i].goal = postings[i].on_duty ? postings[i].goal : SK_NONE;
        postings[i].on_duty = state->warm_count > 0;
    }
    for (; spared > 0 && state->warm_count > 0; spared--) {
        int farthest = 0;
        double most = -1;
        for (int i = 0; i < squad->size; i++) {
            double distance = distance_to_trails(state, &squad->team[squad->members[i]]);
            if (postings[i].on_duty && distance > most) {
                most = distance;
                farthest = i;
            }
        }
        postings[farthest].on_duty = false;
    }
}

static void plan(sk_squad *squad, bool news) {
    planner *state = squad->state;
    state->next_plan = squad->tick + state->plan_ticks;
    state->warm_count = 0;
    for (int i = 0; i < state->dossier.count; i++) {
        sk_quarry_refresh(&state->dossier.quarries[i]);
        if (state->dossier.quarries[i].count)
            state->warm[state->warm_count++] = &state->dossier.quarries[i];
    }
    if (state->ready->pens && squad->settings->rules == SK_RULES_CHASE &&
        state->dossier.hiders_left == 1)
        review_pen(squad);
    if (state->pen.set) {
        keep_pen(squad);
        return;
    }
    deal_duties(squad);
    if (!state->warm_count)
        return;
    sk_forecast_draw(&state->roster.forecast, state->warm, state->warm_count);
    sk_roster_plan(&state->roster, news);
}

static void hunt(sk_squad *squad, int member) {
    planner *state = squad->state;
    sk_hunter *self = &state->hunt.hunters[member];
    int id = squad->members[member];
    int32_t before = self->target;
    if (before != SK_NONE && state->watched[before])
        self->target = SK_NONE;
    else if (squad->time < self->next_plan)
        return;
    sk_dossier_add_up(&state->dossier);
    sk_walker_suit(&state->walker, squad, sk_squad_body(squad, id));
    sk_hunt_plan(&state->hunt, member, state->dossier.masses, &state->walker);
    if (self->target != SK_NONE && (self->target != before || squad->team[id].order != SK_ORDER_GO))
        sk_squad_go(squad, id, state->hunt.atlas->sites[self->target].at);
}

/* Watching is not enough under --rules catch, so a guard that sees a hider runs at it. */
static bool pounce(sk_squad *squad, const sk_agent *guard) {
    if (squad->settings->rules != SK_RULES_CATCH)
        return false;
    sk_squad_run(squad, guard->id, guard->sighting_count > 0);
    if (guard->sighting_count)
        sk_squad_go(squad, guard->id, guard->sightings[0].position);
    return guard->sighting_count > 0;
}

/* A forecast is too rough to be trusted with a hider that stands in sight. So the first guard that
 * sees one keeps its eyes on it, and only the others move. */
static bool stares(sk_squad *squad, const sk_agent *guard, bool *held) {
    const sk_dossier *all = &((const planner *)squad->state)->dossier;
    for (int i = 0; i < all->count; i++) {
        for (int k = 0; k < guard->sighting_count && all->quarries[i].stands && !held[i]; k++) {
            sk_point aim = sk_sub(guard->sightings[k].position, guard->position);
            if (guard->sightings[k].id != all->quarries[i].last.id)
                continue;
            sk_squad_face(squad, guard->id, aim.x != 0 || aim.y != 0 ? aim : guard->facing);
            held[i] = true;
            return true;
        }
    }
    return false;
}

static bool decide(sk_squad *squad, sk_error *err) {
    planner *state = squad->state;
    bool news = sk_dossier_sense(&state->dossier), looks = squad->tick % state->look_ticks == 0;
    if (looks)
        look(squad);
    if (news || squad->tick >= state->next_plan)
        plan(squad, news);
    bool held[SK_MOST_QUARRIES] = {0};
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        bool busy = pounce(squad, guard) || stares(squad, guard, held);
        if (busy || state->roster.postings[i].on_duty) {
            state->hunt.hunters[i].target = SK_NONE;
            state->hunt.hunters[i].next_plan = 0;
            if (!busy)
                sk_roster_order(&state->roster, i);
        } else if (looks) {
            hunt(squad, i);
        }
    }
    for (int i = 0; i < state->dossier.count; i++)
        if (!sk_quarry_ok(&state->dossier.quarries[i], err))
            return false;
    return sk_walker_ok(&state->walker, err);
}

const sk_strategy sk_search_planner = {
    .name = "planner",
    .side = SK_GUARDS,
    .summary = "forecast the hider's route, and split up to keep it in sight",
    .flags = SK_NEEDS_SPOTS,
    .revision = 2,
    .options = options,
    .prepare = prepare,
    .start = start,
    .decide = decide,
    .finish = finish,
};
