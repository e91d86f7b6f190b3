/* `sneak`: walks from its start to its goal by a route that no guard sees. It knows the guards'
 * whole future, which it learns by playing the episode once with no hider in it. */
#include "sim/episode.h"
#include "strategies/sneak/route.h"

#include <string.h>

static const double cells_wanted = 8000;
static const double most_poses = 2e7; /* 800 MB */

typedef struct {
    uint64_t timetable; /* a hash of what they were planned against */
    sk_legs *legs;      /* by member */
    int count;
} plans;

typedef struct {
    sk_scenario *rehearsal;
    sk_lattice lattice; /* ends with each member's start and goal */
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

static bool record_guards(sk_timetable *timetable, uint64_t *hash, const sk_episode *episode,
                          sk_error *err) {
    const sk_mesh *sight = sk_episode_scenario(episode)->world->sight;
    const sk_agent *guards = sk_episode_team(episode, SK_GUARDS, &timetable->guards);
    for (const sk_agent *guard = guards; guard < guards + timetable->guards; guard++) {
        *hash = sk_hash_number(sk_hash_number(*hash, guard->position.x), guard->position.y);
        *hash = sk_hash_number(sk_hash_number(*hash, guard->facing.x), guard->facing.y);
        if (!SK_PUSH(&timetable->poses, err,
                     (sk_pose){sk_mesh_locate(sight, guard->position), guard->facing}))
            return false;
    }
    timetable->ticks++;
    return true;
}

/* Leaves `made` without legs if the usual plans will do. */
static bool make_plans(plans *made, const preparation *ready, const sk_role *role, int64_t number,
                       sk_error *err) {
    sk_timetable timetable = {0};
    sk_episode *episode = sk_episode_new(ready->rehearsal, err);
    bool ok = episode && sk_episode_start(episode, number, err);
    while (ok && !sk_episode_over(episode))
        ok = record_guards(&timetable, &made->timetable, episode, err) &&
             sk_episode_step(episode, err);
    sk_episode_free(episode);
    if (ok && (!ready->usual.legs || made->timetable != ready->usual.timetable)) {
        ok = SK_NEW(made->legs, role->size, err);
        for (; ok && made->count < role->size; made->count++) {
            int32_t from = ready->lattice.count - 2 * (role->size - made->count);
            ok = sk_route_plan(&ready->lattice, role, &timetable, from, from + 1,
                               &made->legs[made->count], err);
        }
    }
    SK_VEC_FREE(&timetable.poses);
    return ok;
}

static void free_plans(plans *made) {
    for (int i = 0; i < made->count; i++)
        SK_VEC_FREE(&made->legs[i]);
    free(made->legs);
}

static bool find_ends(const sk_world *world, int hider, sk_place ends[2], sk_error *err) {
    const sk_start *start = sk_features_start(&world->features, SK_HIDERS, hider);
    int count;
    const sk_stop *stops = sk_features_mission(&world->features, hider, &count);
    ends[0] = start ? sk_mesh_locate(world->walk, start->at) : (sk_place){.triangle = SK_NONE};
    ends[1] = stops ? sk_mesh_locate(world->walk, stops->at) : (sk_place){.triangle = SK_NONE};
    const char *lacking = ends[0].triangle == SK_NONE ? "starts" : "goals";
    return (ends[0].triangle != SK_NONE && ends[1].triangle != SK_NONE) ||
           sk_fail(err, "hider %d has no row in \"%s\": give %s=FILE.csv", hider, lacking, lacking);
}

static double cell_side(const sk_world *world, double stride) {
    double cell = fmax(sqrt(world->walk->area / cells_wanted), world->size / 4000);
    if (cell > stride) /* a last, short stride would lose time in every cell */
        cell = 0.999 * stride * round(cell / stride);
    return cell;
}

static bool get_ready(preparation *ready, sk_role *role, sk_error *err) {
    sk_place *ends;
    bool ok = SK_NEW(ends, 2 * role->size, err);
    for (int i = 0; ok && i < role->size; i++)
        ok = find_ends(role->world, role->members[i], ends + 2 * i, err);
    ok = ok && sk_lattice_build(&ready->lattice, role->world,
                                cell_side(role->world, role->body[SK_HIDERS].strides[0]), ends,
                                2 * role->size, err);
    free(ends);
    sk_settings empty = *role->settings;
    empty.hiders = 0;
    empty.rules = SK_RULES_CHASE;
    if (!ok || !(ready->rehearsal = sk_scenario_new(role->scenario->world, &empty, err)))
        return false;
    if (!make_plans(&ready->usual, ready, role, 0, err))
        return false;
    for (int i = 0; i < role->size; i++)
        if (ready->usual.legs[i].count == 0)
            return sk_scenario_warn(
                role->scenario, err,
                "in episode 0, hider %d finds no unseen route within --duration (trying places "
                "%.3g apart), so it stays at its start",
                role->members[i], ready->lattice.floor.cell);
    return true;
}

static void release(sk_role *role) {
    preparation *ready = (preparation *)role->shared;
    free_plans(&ready->usual);
    sk_lattice_free(&ready->lattice);
    sk_scenario_free(ready->rehearsal);
    free(ready);
}

static bool prepare(sk_role *role, sk_error *err) {
    preparation *ready;
    if (!SK_NEW(ready, 1, err))
        return false;
    role->shared = ready;
    if (get_ready(ready, role, err))
        return true;
    release(role);
    return false;
}

static bool start(sk_squad *squad, sk_error *err) {
    const preparation *ready = squad->role->shared;
    progress *state;
    if (!SK_ARENA_NEW(squad->arena, state, 1) ||
        !SK_ARENA_NEW(squad->arena, state->next, squad->size))
        return sk_fail_memory(err);
    if (!make_plans(&state->own, ready, squad->role, squad->episode_number, err)) {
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
