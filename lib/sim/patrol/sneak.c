/* `sneak`: walks from its start to its goal by a route that no guard sees. It knows the guards'
 * whole future, which it learns by playing the episode once with no hider in it. */
#include "sim/episode.h"
#include "sim/patrol/stealth.h"

#include <stdio.h>
#include <string.h>

static const double most_poses = 2e7; /* 800 MB */

typedef struct {
    uint64_t forecast; /* a hash of what they were planned against */
    sk_legs *legs;     /* by member */
    int count;
} plans;

typedef struct {
    sk_scenario *rehearsal;
    sk_footing footing; /* ends with each member's start and goal */
    plans usual;        /* for episode 0, and so for all if the guards always do the same */
} preparation;

typedef struct {
    plans own;
    const plans *followed;
    size_t *next; /* by member: its leg */
} progress;

static bool check(const sk_settings *settings, sk_error *err) {
    if (settings->motion != SK_MOTION_PATH || settings->speed * settings->hider_speed == 0)
        return sk_fail_usage(err, "it needs --motion path, and a speed above 0");
    for (const char *name = settings->search; *name; name += *name == '+') {
        size_t length = strcspn(name, "+");
        if (strncmp(name, "scripted", length) != 0 && strncmp(name, "patrol", length) != 0)
            return sk_fail_usage(err,
                                 "it must foresee the guards: use --search scripted or patrol");
        name += length;
    }
    return settings->duration / settings->tick * settings->guards <= most_poses ||
           sk_fail_usage(err, "it can foresee %g guard-ticks at most: shorten --duration",
                         most_poses);
}

static bool record_guards(sk_forecast *forecast, uint64_t *hash, const sk_episode *episode,
                          sk_error *err) {
    const sk_mesh *sight = sk_scenario_world(sk_episode_scenario(episode))->sight;
    const sk_agent *guards = sk_episode_team(episode, SK_GUARDS, &forecast->guards);
    for (const sk_agent *guard = guards; guard < guards + forecast->guards; guard++) {
        *hash = sk_hash_number(sk_hash_number(*hash, guard->position.x), guard->position.y);
        *hash = sk_hash_number(sk_hash_number(*hash, guard->facing.x), guard->facing.y);
        if (!SK_PUSH(&forecast->poses, err,
                     (sk_pose){sk_mesh_locate(sight, guard->position), guard->facing}))
            return false;
    }
    forecast->ticks++;
    return true;
}

/* Leaves `made` without legs if the usual plans will do. */
static bool make_plans(plans *made, const preparation *ready, const sk_brief *brief, int64_t number,
                       sk_error *err) {
    sk_forecast forecast = {0};
    sk_episode *episode = sk_episode_new(ready->rehearsal, err);
    bool ok = episode && sk_episode_start(episode, number, err);
    while (ok && !sk_episode_over(episode))
        ok = record_guards(&forecast, &made->forecast, episode, err) &&
             sk_episode_step(episode, err);
    sk_episode_free(episode);
    if (ok && (!ready->usual.legs || made->forecast != ready->usual.forecast)) {
        ok = SK_NEW(made->legs, brief->size, err);
        for (; ok && made->count < brief->size; made->count++) {
            int32_t from = ready->footing.count - 2 * (brief->size - made->count);
            ok = sk_stealth_plan(&ready->footing, brief, &forecast, from, from + 1,
                                 &made->legs[made->count], err);
        }
    }
    SK_VEC_FREE(&forecast.poses);
    return ok;
}

static void free_plans(plans *made) {
    for (int i = 0; i < made->count; i++)
        SK_VEC_FREE(&made->legs[i]);
    free(made->legs);
}

static bool find_ends(const sk_world *world, int hider, sk_place ends[2], sk_error *err) {
    const sk_features *features = &world->features;
    ends[0].triangle = ends[1].triangle = SK_NONE;
    for (size_t i = 0; i < features->starts.count; i++)
        if (features->starts.items[i].side == SK_HIDERS && features->starts.items[i].agent == hider)
            ends[0] = sk_mesh_locate(world->walk, features->starts.items[i].at);
    for (size_t i = 0; i < features->goals.count; i++)
        if (features->goals.items[i].hider == hider)
            ends[1] = sk_mesh_nearest(world->walk, features->goals.items[i].at, SK_NONE);
    const char *lacking = ends[0].triangle == SK_NONE ? "starts" : "goals";
    return (ends[0].triangle != SK_NONE && ends[1].triangle != SK_NONE) ||
           sk_fail(err, "hider %d has no row in \"%s\": give %s=FILE.csv", hider, lacking, lacking);
}

static bool get_ready(preparation *ready, sk_brief *brief, sk_error *err) {
    sk_place *ends;
    bool ok = SK_NEW(ends, 2 * brief->size, err);
    for (int i = 0; ok && i < brief->size; i++)
        ok = find_ends(brief->world, brief->members[i], ends + 2 * i, err);
    ok = ok && sk_footing_build(&ready->footing, brief->world,
                                brief->body[SK_HIDERS].speed * brief->settings->tick, ends,
                                2 * brief->size, err);
    free(ends);
    sk_settings empty = *brief->settings;
    empty.hiders = 0;
    empty.rules = SK_RULES_CHASE;
    /* While a scenario is being made, its maker has the world to itself. */
    if (!ok || !(ready->rehearsal = sk_scenario_new((sk_world *)brief->world, &empty, NULL, err)))
        return false;
    if (!make_plans(&ready->usual, ready, brief, 0, err))
        return false;
    for (int i = brief->size - 1; i >= 0; i--)
        if (ready->usual.legs[i].count == 0)
            snprintf(
                brief->note, sizeof brief->note,
                "in episode 0, hider %d finds no unseen route within --duration (trying places "
                "%.3g apart), so it stays at its start",
                brief->members[i], ready->footing.floor->cell);
    return true;
}

static void release(void *shared) {
    preparation *ready = shared;
    free_plans(&ready->usual);
    sk_footing_free(&ready->footing);
    sk_scenario_free(ready->rehearsal);
    free(ready);
}

static bool prepare(sk_brief *brief, sk_error *err) {
    preparation *ready;
    if (!SK_NEW(ready, 1, err))
        return false;
    if (!get_ready(ready, brief, err)) {
        release(ready);
        return false;
    }
    brief->shared = ready;
    return true;
}

static bool start(sk_squad *squad, sk_error *err) {
    const preparation *ready = squad->brief->shared;
    progress *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->next, squad->size))
        return sk_fail_memory(err);
    if (!make_plans(&state->own, ready, squad->brief, squad->episode_number, err)) {
        free_plans(&state->own);
        return false;
    }
    state->followed = state->own.legs ? &state->own : &ready->usual;
    squad->state = state;
    return true;
}

static void finish(sk_squad *squad) {
    free_plans(&((progress *)squad->state)->own);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    progress *state = squad->state;
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *hider = &squad->team[squad->members[i]];
        const sk_legs *legs = &state->followed->legs[i];
        if (state->next[i] == legs->count || hider->order == SK_ORDER_GO)
            continue;
        sk_leg leg = legs->items[state->next[i]];
        if (squad->tick < leg.leaves_at) {
            sk_squad_face(squad, hider->id, sk_sub(leg.to, hider->position));
            continue;
        }
        sk_squad_go(squad, hider->id, leg.to);
        state->next[i]++;
    }
    return true;
}

const sk_strategy sk_hide_sneak = {
    .name = "sneak",
    .side = SK_HIDERS,
    .summary = "reach its row of goals unseen, knowing the guards' rounds",
    .flags = SK_NEEDS_GOALS | SK_KNOWS_OPPONENTS,
    .check = check,
    .prepare = prepare,
    .release = release,
    .start = start,
    .decide = decide,
    .finish = finish,
};
