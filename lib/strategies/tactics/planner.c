/* planner: guards that keep a belief about each hider (quarry.h). While a trail is warm they
 * forecast the hider's walks (forecast.h) and share out the watching of them (posting.h). When it
 * is cold they search the floor (hunt.h). A hider that keeps fleeing to the farthest spot is penned
 * (pen.h). The guards share what any of the team sees or hears, and know nothing more. */
#include "strategies/tactics/hunt.h"
#include "strategies/tactics/pen.h"
#include "strategies/tactics/posting.h"

#include <string.h>

/* Of more hiders than this, those seen last are followed, and one belief stands for the rest. */
enum { MOST_QUARRIES = 4 };

/* A pen is tried when the hider is this likely to flee to the farthest spot. */
static const double SURE = 0.7;

/* Seconds: between looks, between designs of a pen, of waiting at one in vain, and for which a
 * noise is taken to come from a hider that was just seen or heard. */
static const double LOOK_EVERY = 0.1, DESIGN_EVERY = 1, GIVE_UP = 4, ECHO = 0.4;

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
    sk_quarry *quarries;
    int quarry_count, hiders_left;
    bool *watched;  /* by site of the ground */
    double *masses; /* the same, of all the hiders that are out of sight */
    sk_walker walker;
    sk_roster roster;
    sk_hunt hunt;
    sk_pen pen;
    double next_design; /* the earliest time for another try at a pen */
    int64_t plan_ticks, look_ticks, next_plan;
    int warm_count;
    sk_quarry *warm[MOST_QUARRIES]; /* those with particles, at the last plan */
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

/* Each hider that is out of sight counts alike. */
static void add_up_masses(planner *state) {
    int sites = state->ready->ground->atlas.site_count;
    memset(state->masses, 0, (size_t)sites * sizeof *state->masses);
    for (const sk_quarry *quarry = state->quarries; quarry < state->quarries + state->quarry_count;
         quarry++) {
        double total = 0;
        for (int32_t site = 0; site < sites && !quarry->in_sight; site++)
            total += quarry->resting.masses[site];
        for (int32_t site = 0; site < sites && total > 0; site++)
            state->masses[site] += quarry->resting.masses[site] / total;
    }
}

/* It shows the particles of a warm trail, as much as all the masses at rest. */
static bool read_belief(void *context, float *values) {
    planner *state = context;
    const sk_ground *ground = state->ready->ground;
    add_up_masses(state);
    for (const sk_quarry *quarry = state->quarries; quarry < state->quarries + state->quarry_count;
         quarry++) {
        for (int i = 0; i < quarry->count && !quarry->in_sight; i++) {
            int stop = 0;
            sk_point at = sk_track_at(&quarry->particles[i].track, quarry->squad->time, &stop);
            state->masses[sk_atlas_site(&ground->atlas, at)] += 1.0 / SK_PARTICLES;
        }
    }
    sk_ground_paint(ground, state->masses, values);
    return state->next_plan > 0;
}

static bool start(sk_squad *squad, sk_error *err) {
    const preparation *ready = squad->role->shared;
    int hiders = squad->role->scenario->team_size[SK_HIDERS];
    /* Under elimination no hider is ever followed. */
    int count =
        squad->settings->rules == SK_RULES_ELIMINATE ? 1 : (int)sk_clamp(hiders, 1, MOST_QUARRIES);
    planner *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->quarries, count))
        return sk_fail_memory(err);
    state->ready = ready;
    state->quarry_count = count;
    state->hiders_left = hiders;
    state->walker = sk_walker_make(squad, SK_GUARDS);
    state->plan_ticks = sk_settings_ticks(squad->settings, squad->settings->replan);
    state->look_ticks = sk_settings_ticks(squad->settings, LOOK_EVERY);
    SK_ARENA_NEW(squad->arena, state->watched, ready->ground->atlas.site_count);
    SK_ARENA_NEW(squad->arena, state->masses, ready->ground->atlas.site_count);
    for (int i = 0; i < count; i++)
        sk_quarry_init(&state->quarries[i], squad, ready->ground);
    sk_roster_init(&state->roster, squad, ready->fine, &state->walker);
    sk_hunt_init(&state->hunt, squad, ready->ground);
    sk_pen_init(&state->pen, squad, ready->fine);
    sk_overlay belief = sk_ground_overlay(ready->ground);
    belief.read = read_belief;
    belief.state = squad->state = state;
    sk_episode_show(squad->episode, belief);
    return sk_arena_ok(squad->arena, err);
}

static void finish(sk_squad *squad) {
    planner *state = squad->state;
    for (int i = 0; i < state->quarry_count; i++)
        sk_quarry_free(&state->quarries[i]);
    sk_walker_free(&state->walker);
}

/* ---- Percepts ---- */

/* The hider's own, or else the stalest that is free; SK_NONE if there is none. */
static int quarry_for(const planner *state, int id, const sk_sighting *const *seen) {
    int stalest = SK_NONE, followed = state->quarry_count - (state->hiders_left > MOST_QUARRIES);
    for (int i = 0; i < state->quarry_count; i++) {
        const sk_quarry *quarry = &state->quarries[i];
        if ((seen[i] ? seen[i]->id : quarry->last.id) == id)
            return i;
        if (i < followed && !seen[i] && !quarry->in_sight &&
            (stalest == SK_NONE || quarry->last_time < state->quarries[stalest].last_time))
            stalest = i;
    }
    return stalest;
}

static bool is_caught(const sk_squad *squad, const sk_sighting *hider) {
    for (int id = 0; squad->settings->rules == SK_RULES_CATCH && id < squad->role->team_size; id++)
        for (int i = 0; i < squad->team[id].sighting_count; i++)
            if (squad->team[id].sightings[i].id == hider->id && !squad->team[id].camera &&
                sk_distance(squad->team[id].position, hider->position) <= squad->settings->reach)
                return true;
    return false;
}

static void drop_quarry(planner *state, int index) {
    sk_quarry *quarry = &state->quarries[index];
    if (--state->hiders_left >= state->quarry_count || state->quarry_count == 1) {
        quarry->last.id = SK_NONE;
        quarry->last_time = -INFINITY;
        quarry->in_sight = false;
        quarry->count = 0;
        return;
    }
    sk_quarry_free(quarry);
    *quarry = state->quarries[--state->quarry_count];
}

static bool see(sk_squad *squad) {
    planner *state = squad->state;
    const sk_sighting *seen[MOST_QUARRIES] = {0};
    for (int id = 0; id < squad->role->team_size && squad->settings->rules != SK_RULES_ELIMINATE;
         id++) {
        for (int i = 0; i < squad->team[id].sighting_count; i++) {
            int index = quarry_for(state, squad->team[id].sightings[i].id, seen);
            if (index != SK_NONE)
                seen[index] = &squad->team[id].sightings[i];
        }
    }
    bool news = false;
    for (int i = state->quarry_count - 1; i >= 0; i--) {
        bool caught = seen[i] && is_caught(squad, seen[i]);
        if (caught)
            drop_quarry(state, i);
        news |= caught || sk_quarry_sense(&state->quarries[i], seen[i]);
    }
    return news;
}

/* A noise has no name. It is put down to the hider that could have got there the most easily. */
static bool hear(sk_squad *squad, sk_point noise) {
    planner *state = squad->state;
    sk_quarry *likeliest = NULL;
    for (sk_quarry *quarry = state->quarries; quarry < state->quarries + state->quarry_count;
         quarry++) {
        double since = squad->time - quarry->last_time;
        bool could =
            sk_distance(quarry->place.at, noise) * quarry->walker.per_length <= since + ECHO;
        if (could && (!likeliest || quarry->last_time > likeliest->last_time))
            likeliest = quarry;
    }
    if (!likeliest || squad->time - likeliest->last_time < ECHO)
        return false;
    sk_quarry_hear(likeliest, noise);
    return true;
}

/* A hunter's own target is tested exactly, wherever the atlas says that it can be seen from. */
static void look(sk_squad *squad) {
    planner *state = squad->state;
    const sk_ground *ground = state->ready->ground;
    if (state->quarry_count == 1 && state->quarries[0].in_sight)
        return;
    sk_ground_watched(ground, squad, state->watched);
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        int32_t target = state->hunt.hunters[i].target;
        if (target != SK_NONE && (guard->order == SK_ORDER_NONE ||
                                  sk_guard_notices(squad, guard, ground->atlas.sites[target].at)))
            state->watched[target] = true;
    }
    for (int i = 0; i < state->quarry_count; i++)
        sk_quarry_look(&state->quarries[i], state->watched,
                       (double)state->look_ticks * squad->settings->tick);
}

/* ---- Plans ---- */

/* Keeps the pen while the hider does as foreseen, and otherwise looks for another. */
static void review_pen(sk_squad *squad) {
    planner *state = squad->state;
    const sk_quarry *quarry = &state->quarries[0];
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
    int goal = state->quarries[0].intent.foretold;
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
    int cold = SK_MAX(state->hiders_left - state->warm_count, 0);
    int spared =
        SK_MIN((cold * squad->size + state->hiders_left - 1) / SK_MAX(state->hiders_left, 1),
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
    for (int i = 0; i < state->quarry_count; i++) {
        sk_quarry_refresh(&state->quarries[i]);
        if (state->quarries[i].count)
            state->warm[state->warm_count++] = &state->quarries[i];
    }
    if (state->ready->pens && squad->settings->rules == SK_RULES_CHASE && state->hiders_left == 1)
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
    add_up_masses(state);
    sk_walker_suit(&state->walker, squad, sk_squad_body(squad, id));
    sk_hunt_plan(&state->hunt, member, state->masses, &state->walker);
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

static bool decide(sk_squad *squad, sk_error *err) {
    planner *state = squad->state;
    bool news = see(squad), looks = squad->tick % state->look_ticks == 0;
    for (int id = 0; id < squad->role->team_size; id++)
        news |= squad->team[id].hears && hear(squad, sk_squad_noise(squad, id));
    if (looks)
        look(squad);
    if (news || squad->tick >= state->next_plan)
        plan(squad, news);
    for (int i = 0; i < squad->size; i++) {
        bool pounces = pounce(squad, &squad->team[squad->members[i]]);
        if (pounces || state->roster.postings[i].on_duty) {
            state->hunt.hunters[i].target = SK_NONE;
            state->hunt.hunters[i].next_plan = 0;
            if (!pounces)
                sk_roster_order(&state->roster, i);
        } else if (looks) {
            hunt(squad, i);
        }
    }
    for (int i = 0; i < state->quarry_count; i++)
        if (!sk_quarry_ok(&state->quarries[i], err))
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
