/* evader: a hider that knows the level and its own percepts, and nothing through walls. It keeps
 * rumours of where the guards may be walking (rumours.h). Every --replan seconds, and at once on
 * news, it tries routes to hideouts (hideouts.h) against those, and keeps the least exposed. At
 * rest it looks about. */
#include "strategies/tactics/hideouts.h"
#include "strategies/tactics/rumours.h"

enum { MOST_THREATS = 48, MOST_DRAWS = 24, GLANCES = 16 };

/* Routes tried: on news of a guard, while it lasts, and otherwise. */
enum { FRESH_TRIES = 96, WARY_TRIES = 36, CALM_TRIES = 6 };

/* The moments' spans start at this share of the time in which the hider crosses the level. An alarm
 * loses half its heat in COOLING such times. */
static const double FIRST_SPAN = 0.015, GROWTH = 1.17, PATIENCE = 0.5, COOLING = 2;

/* How far off a route may lead before it makes for its goal, as a share of the level. */
static const double DETOUR = 0.2;

/* Risks, where being seen throughout is 1: of being in a guard's plain view but outside its cone,
 * and of resting in average traffic, in a dead end, and at the place of an alarm. */
static const double ASIDE = 0.4, TRAFFIC = 0.15, TRAPPED = 0.1, ALARM = 0.2;

/* A new route must be this much safer than the standing one, or than resting undisturbed. */
static const double LOYALTY = 0.02, REST = 0.1;

typedef struct {
    int32_t via, goal; /* sites of the ground; SK_NONE for no detour, and for staying */
    double risk;
} route;

typedef struct {
    sk_rumours belief;
    route plan;
    int percept; /* at the last plan: the guards in view, and 1 if it was seen */
    int64_t next_plan;
} hider;

typedef struct {
    sk_point at, facing;
    const sk_cone *cone;
    const uint64_t *view;
} threat;

typedef struct {
    const sk_hideouts *hideouts;
    const sk_atlas *atlas; /* the ground's */
    sk_walker own_walker, guard_walker;
    sk_moments moments;
    hider *hiders;           /* by member */
    double *from_alarm;      /* by site of the ground, for the hider that is planning */
    sk_point measured_alarm; /* from which that is */
    int threat_counts[SK_MOMENTS];
    threat threats[SK_MOMENTS][MOST_THREATS]; /* the rumours that could see the hider by then */
} evasion;

static bool prepare(sk_role *role, sk_error *err) {
    sk_hideouts *hideouts;
    SK_ARENA_NEW(&role->scenario->arena, hideouts, 1);
    role->shared = hideouts;
    return hideouts ? sk_hideouts_rate(hideouts, role, err) : sk_fail_memory(err);
}

static bool start(sk_squad *squad, sk_error *err) {
    evasion *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->hiders, squad->size))
        return sk_fail_memory(err);
    state->measured_alarm = (sk_point){INFINITY, INFINITY};
    state->hideouts = squad->role->shared;
    state->atlas = &state->hideouts->ground->atlas;
    SK_ARENA_NEW(squad->arena, state->from_alarm, state->atlas->site_count);
    state->own_walker = sk_walker_make(squad, SK_HIDERS);
    state->guard_walker = sk_walker_make(squad, SK_GUARDS);
    double crossing = squad->world->size * state->own_walker.per_length;
    state->moments = sk_moments_make(FIRST_SPAN * crossing, GROWTH, PATIENCE * crossing);
    for (int i = 0; i < squad->size; i++) {
        state->hiders[i].plan = (route){SK_NONE, SK_NONE, 0};
        sk_rumours_init(&state->hiders[i].belief, squad, state->atlas,
                        &squad->team[squad->members[i]], &state->guard_walker);
    }
    squad->state = state;
    if (sk_arena_ok(squad->arena, err))
        return true;
    sk_walker_free(&state->guard_walker);
    return false;
}

static void finish(sk_squad *squad) {
    evasion *state = squad->state;
    sk_walker_free(&state->own_walker);
    sk_walker_free(&state->guard_walker);
}

static void gather_threats(sk_squad *squad, const sk_rumours *belief) {
    evasion *state = squad->state;
    for (int moment = 0; moment < SK_MOMENTS; moment++)
        state->threat_counts[moment] = 0;
    for (int i = 0; i < belief->guards * belief->each; i++) {
        const sk_track *track = &belief->rumours[i].track;
        const sk_cone *cone =
            &sk_scenario_body(squad->role->scenario, SK_GUARDS, i / belief->each)->cone;
        for (int moment = 0, stop = 0; moment < SK_MOMENTS; moment++) {
            double ahead = state->moments.offset[moment];
            sk_point at = sk_track_at(track, squad->time + ahead, &stop);
            double reach = cone->range + ahead / state->own_walker.per_length;
            if (state->threat_counts[moment] < MOST_THREATS &&
                sk_distance_squared(at, belief->hider->position) <= reach * reach)
                state->threats[moment][state->threat_counts[moment]++] =
                    (threat){at, sk_track_facing(track, squad->time + ahead, stop), cone,
                             sk_atlas_view(state->atlas, sk_atlas_site(state->atlas, at))};
        }
    }
}

/* The discounted share of the time ahead for which the hider would be seen. */
static double exposure(const sk_squad *squad, const sk_rumours *belief, const sk_track *track) {
    const evasion *state = squad->state;
    double risk = 0;
    for (int moment = 0, stop = 0; moment < SK_MOMENTS; moment++) {
        sk_point at = sk_track_at(track, state->moments.offset[moment], &stop);
        int32_t site = sk_atlas_site(state->atlas, at);
        const sk_zone *zone = sk_vision_zone(squad->vision, at);
        double seen = 0;
        for (int i = 0; i < state->threat_counts[moment]; i++) {
            const threat *guard = &state->threats[moment][i];
            if (!sk_view_holds(guard->view, site))
                continue;
            sk_cone cone = sk_cone_into(squad->vision, *guard->cone, zone);
            sk_point offset = sk_sub(at, guard->at);
            seen += sk_cone_holds(&cone, guard->facing, offset)
                        ? 1
                        : ASIDE * (sk_dot(offset, offset) <= cone.range * cone.range);
        }
        risk += state->moments.worth[moment] * SK_MIN(seen / belief->each, 1);
    }
    return risk;
}

/* What a resting place will cost later on. Soon after an alarm, it should be far from that. */
static double discomfort(const sk_squad *squad, const sk_rumours *belief, int32_t site) {
    const evasion *state = squad->state;
    const sk_zone *zone = state->atlas->zones[site];
    double size = squad->world->size;
    double heat = 1 / (1 + (squad->time - belief->alarm_time) /
                               (COOLING * size * state->own_walker.per_length));
    return TRAFFIC * state->hideouts->traffic[site] * (zone ? SK_MIN(zone->visibility, 1) : 1) +
           TRAPPED * state->hideouts->trap[site] +
           ALARM * heat * SK_MAX(1 - state->from_alarm[site] / size, 0);
}

static route judge(sk_squad *squad, const sk_rumours *belief, int32_t via, int32_t goal) {
    evasion *state = squad->state;
    const sk_place *sites = state->atlas->sites;
    const sk_agent *agent = belief->hider;
    sk_track track;
    sk_track_start(&track, sk_agent_place(agent), agent->facing, 0);
    if ((via != SK_NONE && !sk_track_extend(&track, &state->own_walker, sites[via], 0)) ||
        (goal != SK_NONE && !sk_track_extend(&track, &state->own_walker, sites[goal], 0)))
        return (route){via, goal, INFINITY};
    int32_t end = goal == SK_NONE ? sk_atlas_site(state->atlas, agent->position) : goal;
    return (route){via, goal, exposure(squad, belief, &track) + discomfort(squad, belief, end)};
}

/* The most comfortable of a few sites. */
static int32_t draw_hideout(sk_squad *squad, const sk_rumours *belief) {
    const evasion *state = squad->state;
    int32_t best = sk_random_below(&squad->random, state->atlas->site_count);
    for (int left = sk_random_below(&squad->random, MOST_DRAWS); left > 0; left--) {
        int32_t site = sk_random_below(&squad->random, state->atlas->site_count);
        best = discomfort(squad, belief, site) < discomfort(squad, belief, best) ? site : best;
    }
    return best;
}

static route choose_route(sk_squad *squad, const hider *self, int tries) {
    const sk_atlas *atlas = ((const evasion *)squad->state)->atlas;
    route best = judge(squad, &self->belief, self->plan.via, self->plan.goal);
    best.risk -= best.goal == SK_NONE && !self->percept ? REST : LOYALTY;
    for (; tries > 0 && best.risk > 0; tries--) {
        int32_t goal =
            tries % 4 == 1 && best.goal != SK_NONE ? best.goal : draw_hideout(squad, &self->belief);
        int32_t via = tries % 2 ? sk_atlas_near(atlas, self->belief.hider->position,
                                                DETOUR * squad->world->size, &squad->random)
                                : SK_NONE;
        route tried = judge(squad, &self->belief, via, goal);
        if (tried.risk < best.risk)
            best = tried;
    }
    return best;
}

/* Toward the farthest of a few places in view, which is where a guard would come from. */
static void look_about(sk_squad *squad, const sk_agent *agent) {
    const sk_atlas *atlas = ((const evasion *)squad->state)->atlas;
    const uint64_t *view = sk_atlas_view(atlas, sk_atlas_site(atlas, agent->position));
    sk_point aim = {0, 0};
    for (int tries = 0; tries < GLANCES; tries++) {
        int32_t site = sk_atlas_near(atlas, agent->position,
                                     squad->role->body[SK_GUARDS].cone.range, &squad->random);
        sk_point offset = sk_sub(atlas->sites[site].at, agent->position);
        if (sk_view_holds(view, site) && sk_dot(offset, offset) > sk_dot(aim, aim))
            aim = offset;
    }
    if (aim.x != 0 || aim.y != 0)
        sk_squad_face(squad, agent->id, aim);
}

static void act(sk_squad *squad, hider *self) {
    evasion *state = squad->state;
    const sk_agent *agent = self->belief.hider;
    const sk_place *sites = state->atlas->sites;
    route *plan = &self->plan;
    if (agent->order != SK_ORDER_GO && plan->via != SK_NONE) {
        plan->via = SK_NONE;
        sk_squad_go(squad, agent->id, sites[plan->goal].at);
    } else if (agent->order != SK_ORDER_GO) {
        plan->goal = SK_NONE;
    }
    int percept = agent->sighting_count + agent->seen;
    bool news = percept > self->percept;
    if (!news && squad->tick < self->next_plan)
        return;
    self->percept = percept;
    self->next_plan = squad->tick + sk_settings_ticks(squad->settings, squad->settings->replan);
    sk_rumours_update(&self->belief);
    gather_threats(squad, &self->belief);
    state->own_walker.locks = sk_squad_locks(squad, agent->id);
    if (!sk_same(state->measured_alarm, self->belief.alarm.at))
        sk_targets_distances(state->atlas->targets, squad->finder, self->belief.alarm,
                             state->from_alarm, &state->own_walker.failure);
    state->measured_alarm = self->belief.alarm.at;
    route old = *plan;
    *plan = choose_route(squad, self, news ? FRESH_TRIES : percept ? WARY_TRIES : CALM_TRIES);
    if (plan->goal == SK_NONE)
        look_about(squad, agent);
    else if (old.goal != plan->goal)
        sk_squad_choose(squad, agent->id, sites[plan->goal].at, "point", SK_NONE);
    if (plan->via != SK_NONE)
        sk_squad_go(squad, agent->id, sites[plan->via].at);
    else if (old.via != SK_NONE)
        sk_squad_go(squad, agent->id, sites[plan->goal].at);
}

static bool decide(sk_squad *squad, sk_error *err) {
    evasion *state = squad->state;
    for (int i = 0; i < squad->size; i++)
        if (!squad->team[squad->members[i]].out)
            act(squad, &state->hiders[i]);
    return sk_walker_ok(&state->own_walker, err) && sk_walker_ok(&state->guard_walker, err);
}

const sk_strategy sk_hide_evader = {
    .name = "evader",
    .side = SK_HIDERS,
    .summary = "keep out of sight, knowing only the level and its own percepts",
    .prepare = prepare,
    .start = start,
    .decide = decide,
    .finish = finish,
};
