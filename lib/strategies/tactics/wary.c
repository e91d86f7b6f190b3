/* wary: a hider that picks its spot and its route by exposure, and leaves before it is seen. Every
 * --replan seconds it tries a few routes against where the guards may walk, and keeps the least
 * exposed. It knows where each guard is and which way it faces, but not where it is going. */
#include "strategies/tactics/atlas.h"
#include "strategies/tactics/track.h"

/* Only this many of the nearest guards are reckoned with. */
enum { MOST_THREATS = 4, TRIES = 16 };

/* The moments' spans start at this share of the time in which the hider crosses the level. */
static const double FIRST_SPAN = 0.02, GROWTH = 1.15, PATIENCE = 0.5;

/* As shares of the level: how far a guard is taken to walk straight on, how far off a route may
 * lead before it makes for its spot, and how far from a guard a spot still feels crowded. */
static const double AHEAD = 0.3, DETOUR = 0.2, CROWD_REACH = 0.5;

/* The chance that a guard comes for the hider: for some seconds after a sighting, and otherwise. */
static const double HOT_TIME = 2, HOT = 0.7, COLD = 0.3;

/* Risks, where being seen throughout is 1: of being in a guard's plain view but outside its cone,
 * of a spot with a guard on it, and of a spot as open as the average site. */
static const double ASIDE = 0.4, CROWDED = 0.1, OPEN = 0.03;

/* A new route must be this much safer than the standing one, and none is sought below CALM. */
static const double LOYALTY = 0.03, CALM = 0.05;

typedef struct {
    sk_point at, facing;
    const uint64_t *view;
} glance;

/* One guard's futures: it walks straight on, or it comes for the hider. */
typedef struct {
    sk_point at;
    const sk_cone *cone;
    glance onward[SK_MOMENTS], coming[SK_MOMENTS];
    double suspicion; /* the chance of the second */
} threat;

typedef struct {
    sk_place via; /* its triangle is SK_NONE if the way is direct */
    int spot;     /* in the atlas; SK_NONE to stay */
    double risk;
} route;

typedef struct {
    route plan;
    double seen_time;
} hider;

typedef struct {
    const sk_atlas *atlas;
    sk_walker own_walker, guard_walker;
    sk_moments moments;
    hider *hiders; /* by member */
    int threat_count;
    threat threats[MOST_THREATS];
    double mean_openness;
    int64_t plan_ticks;
} lookout;

static bool start(sk_squad *squad, sk_error *err) {
    lookout *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->hiders, squad->size))
        return sk_fail_memory(err);
    state->atlas = squad->role->shared;
    state->own_walker = sk_walker_make(squad, SK_HIDERS);
    state->guard_walker = sk_walker_make(squad, SK_GUARDS);
    double crossing = squad->world->size * state->own_walker.per_length;
    state->moments = sk_moments_make(FIRST_SPAN * crossing, GROWTH, PATIENCE * crossing);
    state->plan_ticks = sk_settings_ticks(squad->settings, squad->settings->replan);
    for (int i = 0; i < state->atlas->site_count; i++)
        state->mean_openness += (double)state->atlas->openness[i] / state->atlas->site_count;
    for (int i = 0; i < squad->size; i++)
        state->hiders[i] = (hider){{{.triangle = SK_NONE}, SK_NONE, 0}, -INFINITY};
    squad->state = state;
    return true;
}

static void finish(sk_squad *squad) {
    lookout *state = squad->state;
    sk_walker_free(&state->own_walker);
    sk_walker_free(&state->guard_walker);
}

static void foresee(lookout *state, const sk_agent *guard, sk_place goal, glance *glances) {
    sk_track track;
    sk_track_start(&track, sk_agent_place(guard), guard->facing, 0);
    sk_track_extend(&track, &state->guard_walker, goal, 0);
    for (int moment = 0, stop = 0; moment < SK_MOMENTS; moment++) {
        double time = state->moments.offset[moment];
        sk_point at = sk_track_at(&track, time, &stop);
        glances[moment] = (glance){at, sk_track_facing(&track, time, stop),
                                   sk_atlas_view(state->atlas, sk_atlas_site(state->atlas, at))};
    }
}

static void size_up_guards(sk_squad *squad, const sk_agent *agent, const hider *self) {
    lookout *state = squad->state;
    int count, kept = 0;
    const sk_agent *guards = sk_squad_opponents(squad, &count), *nearest[MOST_THREATS + 1];
    for (int id = 0; id < count; id++) {
        double distance = sk_distance_squared(guards[id].position, agent->position);
        int at = kept;
        for (; at > 0 && distance < sk_distance_squared(nearest[at - 1]->position, agent->position);
             at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = &guards[id];
        kept = SK_MIN(kept + 1, MOST_THREATS);
    }
    state->threat_count = kept;
    for (int i = 0; i < kept; i++) {
        const sk_agent *guard = nearest[i];
        threat *made = &state->threats[i];
        made->cone = &sk_scenario_body(squad->role->scenario, SK_GUARDS, guard->id)->cone;
        made->at = guard->position;
        made->suspicion = squad->time - self->seen_time < HOT_TIME ? HOT : COLD;
        if (guard->camera) {
            const uint64_t *view =
                sk_atlas_view(state->atlas, sk_atlas_site(state->atlas, made->at));
            for (int moment = 0; moment < SK_MOMENTS; moment++)
                made->onward[moment] = made->coming[moment] =
                    (glance){made->at, guard->facing, view};
            continue;
        }
        sk_point ahead =
            sk_mesh_cast(squad->world->walk, sk_agent_place(guard),
                         sk_step(guard->position, guard->facing, AHEAD * squad->world->size));
        foresee(state, guard, state->atlas->sites[sk_atlas_site(state->atlas, ahead)],
                made->onward);
        foresee(state, guard, sk_agent_place(agent), made->coming);
    }
}

static double exposure(const sk_cone *cone, const glance *look, sk_point at, int32_t site) {
    if (!sk_view_holds(look->view, site))
        return 0;
    return sk_cone_holds(cone, look->facing, sk_sub(at, look->at)) ? 1 : ASIDE;
}

static double crowding(const threat *guard, sk_point at, double reach) {
    return SK_MAX(1 - sk_distance(guard->at, at) / reach, 0);
}

static double track_risk(const sk_squad *squad, const sk_track *track) {
    const lookout *state = squad->state;
    double risk = 0;
    for (int moment = 0, stop = 0; moment < SK_MOMENTS; moment++) {
        sk_point at = sk_track_at(track, state->moments.offset[moment], &stop);
        int32_t site = sk_atlas_site(state->atlas, at);
        const sk_zone *zone = sk_vision_zone(squad->vision, at);
        double unseen = 1;
        for (int i = 0; i < state->threat_count; i++) {
            const threat *guard = &state->threats[i];
            sk_cone cone = sk_cone_into(squad->vision, *guard->cone, zone);
            unseen *= 1 - guard->suspicion * exposure(&cone, &guard->coming[moment], at, site) -
                      (1 - guard->suspicion) * exposure(&cone, &guard->onward[moment], at, site);
        }
        risk += state->moments.worth[moment] * (1 - unseen);
    }
    sk_point end = sk_track_end(track)->at;
    for (int i = 0; i < state->threat_count; i++)
        risk += CROWDED * crowding(&state->threats[i], end, CROWD_REACH * squad->world->size);
    return risk +
           OPEN * state->atlas->openness[sk_atlas_site(state->atlas, end)] / state->mean_openness;
}

static route judge(sk_squad *squad, const sk_agent *agent, sk_place via, int spot) {
    lookout *state = squad->state;
    sk_track track;
    sk_track_start(&track, sk_agent_place(agent), agent->facing, 0);
    bool open = (via.triangle == SK_NONE || sk_track_extend(&track, &state->own_walker, via, 0)) &&
                (spot == SK_NONE ||
                 sk_track_extend(&track, &state->own_walker, state->atlas->sites[spot], 0));
    return (route){via, spot, open ? track_risk(squad, &track) : INFINITY};
}

static route choose_route(sk_squad *squad, const sk_agent *agent, route standing) {
    const sk_atlas *atlas = squad->role->shared;
    const sk_place direct = {.triangle = SK_NONE};
    route best = judge(squad, agent, standing.via, standing.spot);
    best.risk -= LOYALTY;
    for (int tries = 0; tries < TRIES && best.risk > CALM; tries++) {
        bool same_spot = best.spot != SK_NONE && tries % 4 == 3;
        int spot = same_spot ? best.spot : sk_random_below(&squad->random, atlas->spot_count);
        sk_place via =
            tries % 2 ? atlas->sites[sk_atlas_near(atlas, agent->position,
                                                   DETOUR * squad->world->size, &squad->random)]
                      : direct;
        route tried = judge(squad, agent, via, spot);
        if (tried.risk < best.risk && sk_squad_may_reach(squad, agent->id, atlas->sites[spot]) &&
            (via.triangle == SK_NONE || sk_squad_may_reach(squad, agent->id, via)))
            best = tried;
    }
    return best;
}

static void act(sk_squad *squad, const sk_agent *agent, hider *self) {
    const lookout *state = squad->state;
    if (agent->seen)
        self->seen_time = squad->time;
    if (self->plan.via.triangle != SK_NONE && agent->order == SK_ORDER_NONE) {
        self->plan.via.triangle = SK_NONE;
        sk_squad_go(squad, agent->id, state->atlas->sites[self->plan.spot].at);
    }
    if (squad->tick % state->plan_ticks != 0)
        return;
    size_up_guards(squad, agent, self);
    route old = self->plan, chosen = choose_route(squad, agent, old);
    self->plan = chosen;
    if (chosen.spot != old.spot)
        sk_squad_choose(squad, agent->id, state->atlas->sites[chosen.spot].at, "spot",
                        state->atlas->spot_ids[chosen.spot]);
    if (chosen.via.triangle != SK_NONE)
        sk_squad_go(squad, agent->id, chosen.via.at);
    else if (old.via.triangle != SK_NONE)
        sk_squad_go(squad, agent->id, state->atlas->sites[chosen.spot].at);
}

static bool decide(sk_squad *squad, sk_error *err) {
    lookout *state = squad->state;
    for (int i = 0; i < squad->size; i++)
        if (!squad->team[squad->members[i]].out)
            act(squad, &squad->team[squad->members[i]], &state->hiders[i]);
    return sk_walker_ok(&state->own_walker, err) && sk_walker_ok(&state->guard_walker, err);
}

const sk_strategy sk_hide_wary = {
    .name = "wary",
    .side = SK_HIDERS,
    .summary = "pick the least exposed spot and route, and leave before being seen",
    .flags = SK_NEEDS_SPOTS | SK_KNOWS_OPPONENTS,
    .prepare = sk_atlas_prepare,
    .start = start,
    .decide = decide,
    .finish = finish,
};
