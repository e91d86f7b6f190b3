/* Three things are kept in the world's caches, each under a hash of the settings that it depends
 * on. The ground is the lattice and the mazes. A forecast is one episode's timetable and the
 * histories worked out from it so far, which serve every delay, margin and duration; episodes take
 * turns with it. The usual plans are those of episode 0, which the warning is about. */
#include "strategies/sneak/plans.h"

#include "strategies/sneak/proof.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static const double cells_wanted = 8000;
static const double most_poses = 2e7; /* 1 GB */

/* Seconds: the greatest margin is found to within this, or a tenth of itself. */
static const double margin_grain = 0.1;

/* Episodes that are so far apart share the room for a forecast. */
enum { FORECASTS = 16 };

/* --variety prices squares of floor, so many to the level's longer side. */
enum { TOLL_SQUARES = 10 };

typedef struct sk_sneak_ground {
    sk_lattice lattice;
    int count;
    sk_quest *quests;     /* by member */
    sk_mosaic *mosaics;   /* the same; empty until a proof is wanted */
    pthread_mutex_t lock; /* for making those */
} ground;

typedef struct {
    pthread_mutex_t lock;
    uint64_t name; /* of its seed and episode */
    sk_timetable timetable;
    SK_VEC(sk_history) histories; /* of the lattice's places, and then of the mosaics' patches */
    size_t *first_patch;          /* by member: where its patches start in those, or 0 */
} forecast;

typedef struct sk_forecasts {
    forecast items[FORECASTS];
} forecasts;

/* ---- The caches, which start empty ---- */

static bool make_ground(void *zeroed, const sk_world *world, double key, sk_error *err) {
    (void)world, (void)key;
    return pthread_mutex_init(&((ground *)zeroed)->lock, NULL) == 0 || sk_fail_memory(err);
}

static void empty_ground(ground *level) {
    for (int i = 0; i < level->count; i++) {
        sk_quest_free(&level->quests[i]);
        sk_mosaic_free(&level->mosaics[i]);
    }
    free(level->quests);
    free(level->mosaics);
    sk_lattice_free(&level->lattice);
    *level = (ground){.lock = level->lock};
}

static void clear_ground(void *built) {
    empty_ground(built);
    pthread_mutex_destroy(&((ground *)built)->lock);
}

static bool make_forecasts(void *zeroed, const sk_world *world, double key, sk_error *err) {
    (void)world, (void)key;
    for (int i = 0; i < FORECASTS; i++)
        if (pthread_mutex_init(&((forecasts *)zeroed)->items[i].lock, NULL) != 0)
            return sk_fail_memory(err);
    return true;
}

static void forget(forecast *future) {
    while (future->histories.count)
        sk_history_free(&future->histories.items[--future->histories.count]);
    SK_VEC_FREE(&future->histories);
    free(future->first_patch);
    future->first_patch = NULL;
    future->timetable.last = 0;
}

static void clear_forecasts(void *built) {
    for (int i = 0; i < FORECASTS; i++) {
        forecast *future = &((forecasts *)built)->items[i];
        forget(future);
        sk_timetable_free(&future->timetable);
        pthread_mutex_destroy(&future->lock);
    }
}

static bool make_plans(void *zeroed, const sk_world *world, double key, sk_error *err) {
    (void)zeroed, (void)world, (void)key, (void)err;
    return true;
}

void sk_plans_free(sk_plans *plans) {
    for (int i = 0; i < plans->count; i++) {
        SK_VEC_FREE(&plans->items[i].route);
        sk_setback_free(&plans->items[i].setback);
    }
    free(plans->items);
    *plans = (sk_plans){0};
}

static void clear_plans(void *built) {
    sk_plans_free(built);
}

/* For the settings that are named, each between spaces; or for all the others. */
static void *cached(const sk_role *role, const sk_cache *kind, bool named, const char *names,
                    sk_error *err) {
    sk_setting_list all = sk_settings_list(role->settings->catalog);
    uint64_t hash = 0;
    for (const sk_option **each = all.options; *each; each++) {
        char word[SK_SETTING_ROOM], room[SK_SETTING_ROOM];
        snprintf(word, sizeof word, " %s ", (*each)->name);
        if ((strstr(names, word) != NULL) == named)
            hash = sk_hash_text(hash, sk_setting_text(*each, role->settings, room));
    }
    return (void *)sk_scenario_cache(role->scenario, kind, (double)(hash >> 11), err);
}

/* ---- Planning ---- */

static int32_t ticks_in(const sk_planner *planner, double seconds, double (*rounded)(double)) {
    const sk_scenario *scenario = planner->role->scenario;
    double ticks = seconds * scenario->rate;
    ticks = fabs(ticks - round(ticks)) < 1e-9 ? round(ticks) : rounded(ticks);
    return (int32_t)fmin(ticks, (double)scenario->ticks);
}

static bool add_histories(forecast *future, size_t count, sk_error *err) {
    while (count--)
        if (!SK_PUSH(&future->histories, err, (sk_history){0}))
            return false;
    return true;
}

/* A timetable that must be lengthened will be again, so it gets time to spare. */
static bool foresee(const sk_planner *planner, forecast *future, int64_t episode, sk_error *err) {
    const sk_scenario *scenario = planner->role->scenario;
    uint64_t name =
        planner->fixed ? 0 : sk_hash_integer(scenario->settings.seed, (uint64_t)episode);
    int32_t last = (int32_t)(scenario->delay_ticks + scenario->ticks);
    if (future->name != name || !future->timetable.last) {
        forget(future);
        future->name = name;
        if (!SK_NEW(future->first_patch, planner->role->size, err) ||
            !add_histories(future, (size_t)planner->lattice->count, err))
            return false;
    }
    if (future->timetable.last <= last &&
        !sk_timetable_record(&future->timetable, planner->rehearsal, episode,
                             future->timetable.last ? last + last / 4 : last,
                             planner->own.clearance, err))
        return false;
    future->timetable.company = scenario->team_size[SK_HIDERS] > 1;
    return true;
}

/* Guards that may overlook a hider, or see by rays, cannot be shown to see it. */
static bool prove(const sk_planner *planner, forecast *future, int member, sk_attempt attempt,
                  sk_plan *plan, sk_error *err) {
    const sk_settings *settings = planner->role->settings;
    sk_mosaic *mosaic = &planner->ground->mosaics[member];
    int leg = plan->setback.shut_leg;
    if (leg < attempt.quest->legs) {
        plan->impossible_leg = leg;
        return true;
    }
    pthread_mutex_lock(&planner->ground->lock);
    bool ok = mosaic->ticks || sk_mosaic_build(mosaic, attempt.quest, err);
    if (!ok) {
        sk_mosaic_free(mosaic);
        *mosaic = (sk_mosaic){0};
    }
    pthread_mutex_unlock(&planner->ground->lock);
    if (ok && !future->first_patch[member]) {
        size_t first = future->histories.count;
        ok = add_histories(future, mosaic->patches.count, err);
        future->first_patch[member] = ok ? first : 0;
    }
    attempt.histories = future->histories.items + future->first_patch[member];
    attempt.margin = ticks_in(planner, planner->own.margin, floor);
    ok = ok && sk_proof_seek(mosaic, &attempt, !settings->miss && !settings->rays, &leg, err);
    plan->impossible_leg = leg < attempt.quest->legs ? leg : SK_NONE;
    return ok;
}

/* Replaces the route if that attempt finds one. */
static bool try_for(const sk_attempt *attempt, sk_sneak_route *route, bool *found, sk_error *err) {
    sk_sneak_route other = {0};
    bool ok = sk_route_plan(attempt, &other, NULL, err);
    *found = ok && other.count > 0;
    free(*found ? route->items : other.items);
    if (*found)
        *route = other;
    return ok;
}

/* A search that fails costs the most, so the margin doubles until one does, then is bisected. */
static bool widen(const sk_planner *planner, sk_attempt *attempt, sk_sneak_route *route,
                  sk_error *err) {
    int32_t most = ticks_in(planner, planner->own.most_margin, floor), too_much = INT32_MAX;
    int32_t grain = SK_MAX(ticks_in(planner, margin_grain, floor), 1);
    while (attempt->margin < most &&
           too_much - attempt->margin > SK_MAX(grain, attempt->margin / 10)) {
        sk_attempt wider = *attempt;
        wider.expects_little = true;
        wider.margin = too_much == INT32_MAX ? SK_MIN(SK_MAX(2 * attempt->margin, 5 * grain), most)
                                             : (attempt->margin + too_much) / 2;
        bool found;
        if (!try_for(&wider, route, &found, err))
            return false;
        *(found ? &attempt->margin : &too_much) = wider.margin;
    }
    return true;
}

/* Tolls are mostly low and now and then high, so that routes take other doors and not only other
 * lines across a room. */
static bool vary(const sk_planner *planner, sk_attempt attempt, int64_t episode,
                 sk_sneak_route *route, sk_error *err) {
    const sk_lattice *lattice = planner->lattice;
    const sk_world *world = planner->role->world;
    sk_random random = sk_random_make(planner->role->settings->seed, (uint64_t)episode, "variety");
    sk_point shift = {sk_random_unit(&random), 0};
    shift.y = sk_random_unit(&random);
    double *tolls;
    if (!SK_NEW(tolls, lattice->count, err))
        return false;
    for (int32_t place = 0; place < lattice->count; place++) {
        sk_point at = sk_step(shift, sk_sub(lattice->places[place].at, world->walk->bounds.min),
                              TOLL_SQUARES / world->size);
        sk_random own = sk_random_fork(&random, (uint64_t)at.x << 32 | (uint64_t)at.y);
        double draw = sk_random_unit(&own);
        draw *= draw * draw;
        tolls[place] = planner->own.variety * draw * draw;
    }
    attempt.tolls = tolls;
    bool found, ok = try_for(&attempt, route, &found, err);
    free(tolls);
    return ok;
}

static bool plan_one(const sk_planner *planner, forecast *future, int member, int64_t episode,
                     sk_plan *plan, sk_error *err) {
    const sk_scenario *scenario = planner->role->scenario;
    sk_attempt attempt = {.quest = &planner->ground->quests[member],
                          .timetable = &future->timetable,
                          .histories = future->histories.items,
                          .rate = scenario->rate,
                          .delay = (int32_t)scenario->delay_ticks,
                          .ticks = (int32_t)scenario->ticks,
                          .margin = ticks_in(planner, planner->own.margin, ceil),
                          .margin_leg = planner->own.margin_leg};
    plan->impossible_leg = SK_NONE;
    bool varied = planner->own.variety > 0, widened = planner->own.most_margin > 0;
    /* Tolls can hide a route, so a search without them has the last word. */
    if ((varied && !widened && !vary(planner, attempt, episode, &plan->route, err)) ||
        (!plan->route.count && !sk_route_plan(&attempt, &plan->route, &plan->setback, err)))
        return false;
    if (!plan->route.count)
        return prove(planner, future, member, attempt, plan, err);
    if (!widen(planner, &attempt, &plan->route, err) ||
        (varied && widened && !vary(planner, attempt, episode, &plan->route, err)))
        return false;
    plan->margin = attempt.margin / scenario->rate;
    /* The first pass leaves time in hand, which lets the second do more. */
    sk_route_straighten(&attempt, &plan->route);
    sk_route_straighten(&attempt, &plan->route);
    return true;
}

bool sk_planner_plan(const sk_planner *planner, int64_t episode, sk_plans *plans, sk_error *err) {
    forecast *future =
        &planner->forecasts->items[planner->fixed ? 0 : (uint64_t)episode % FORECASTS];
    sk_finder *finder = sk_finder_new(planner->role->world->paths, err);
    pthread_mutex_lock(&future->lock);
    bool ok = finder && SK_NEW(plans->items, planner->role->size, err) &&
              foresee(planner, future, episode, err);
    future->timetable.finder = finder;
    while (ok && plans->count < planner->role->size) {
        int member = plans->count++;
        ok = plan_one(planner, future, member, episode, &plans->items[member], err);
    }
    pthread_mutex_unlock(&future->lock);
    sk_finder_free(finder);
    return ok;
}

/* ---- Preparing ---- */

typedef SK_VEC(sk_place) place_list;

static bool add_extra(const sk_mesh *walk, sk_point near, place_list *extras, sk_error *err) {
    sk_place place = sk_mesh_nearest(walk, near, SK_NONE);
    return sk_place_is_contact(walk, place) || SK_PUSH(extras, err, place);
}

/* Cover that may be smaller than a cell: the middle of each zone, and the floor under each camera.
 */
static bool list_cover(const sk_world *world, double cell, place_list *extras, sk_error *err) {
    const sk_features *features = &world->features;
    bool ok = true;
    for (size_t i = 0; ok && i < features->scenery.zones.count; i++) {
        sk_box box = features->scenery.zones.items[i].box;
        ok = add_extra(world->walk, sk_midpoint(box.min, box.max), extras, err);
    }
    for (size_t i = 0; i < features->bodies.count; i++) {
        const sk_own_body *body = &features->bodies.items[i];
        for (int turn = 0; ok && body->side == SK_GUARDS && body->speed == 0 && turn < 8; turn++) {
            sk_point eye = sk_features_start(features, SK_GUARDS, body->agent)->at;
            ok = add_extra(world->walk, sk_step(eye, sk_direction(45 * turn), cell), extras, err);
        }
    }
    return ok;
}

/* Each member's start and stops. */
static bool list_ends(const sk_role *role, place_list *extras, sk_error *err) {
    const sk_features *features = &role->world->features;
    const sk_mesh *walk = role->world->walk;
    for (int i = 0; i < role->size; i++) {
        int hider = role->members[i], count;
        const sk_start *start = sk_features_start(features, SK_HIDERS, hider);
        const sk_stop *stops = sk_features_mission(features, hider, &count);
        const char *lacking = !start ? "starts" : role->scenario->stealthy ? "stops" : "goals";
        if (!start || !stops)
            return sk_fail(err, "hider %d has no row in \"%s\": give %s=FILE.csv", hider, lacking,
                           lacking);
        if (!(sk_scenario_body(role->scenario, SK_HIDERS, hider)->speed > 0))
            return sk_fail(err, "hider %d needs a speed above 0", hider);
        for (int end = 0; end <= count; end++)
            if (!SK_PUSH(extras, err, sk_mesh_locate(walk, end ? stops[end - 1].at : start->at)))
                return false;
    }
    return true;
}

static bool lay_ground(ground *level, const sk_role *role, sk_error *err) {
    const sk_world *world = role->world;
    double stride = role->body[SK_HIDERS].strides[0];
    double cell = fmax(sqrt(world->walk->area / cells_wanted), world->size / 4000);
    if (cell > stride && stride > 0) /* a last, short stride would lose time in every cell */
        cell = 0.999 * stride * round(cell / stride);
    place_list extras = {0};
    bool ok = list_cover(world, cell, &extras, err);
    size_t cover = extras.count;
    ok = ok && list_ends(role, &extras, err) &&
         sk_lattice_build(&level->lattice, world, cell, extras.items, (int32_t)extras.count, err) &&
         SK_NEW(level->quests, role->size, err) && SK_NEW(level->mosaics, role->size, err);
    int32_t end = level->lattice.count - (int32_t)(extras.count - cover);
    for (; ok && level->count < role->size; level->count++) {
        sk_quest *quest = &level->quests[level->count];
        ok = sk_quest_init(quest, role->scenario, role->members[level->count], &level->lattice, end,
                           err);
        end += quest->legs + 1;
    }
    SK_VEC_FREE(&extras);
    if (!ok)
        empty_ground(level);
    return ok;
}

/* Guards draw nothing but their starts. */
static bool are_fixed(const sk_scenario *scenario) {
    for (int id = 0; id < scenario->team_size[SK_GUARDS]; id++) {
        const sk_start *start = sk_features_start(&scenario->world->features, SK_GUARDS, id);
        if (!start || isnan(start->heading))
            return false;
    }
    return true;
}

static bool rehearse(sk_planner *planner, sk_error *err) {
    const sk_scenario *scenario = planner->role->scenario;
    sk_settings empty = scenario->settings;
    double ticks = (double)(scenario->delay_ticks + scenario->ticks);
    if (ticks * SK_MAX(empty.guards, 1) > most_poses)
        return sk_fail_usage(err, "it can foresee %g guard-ticks at most: shorten --duration%s",
                             most_poses, empty.delay > 0 ? " or --delay" : "");
    empty.hiders = 0;
    empty.rules = SK_RULES_CHASE;
    empty.duration = (2 * ticks + 2 * SK_PAGE) * empty.tick;
    empty.delay = 0;
    planner->rehearsal = sk_scenario_new(scenario->world, &empty, err);
    if (planner->rehearsal)
        planner->rehearsal->measure_count = 0;
    return planner->rehearsal != NULL;
}

/* Settings that change no plan. */
#define IDLE " label rules reach sloppy notice call give-up "

bool sk_planner_prepare(sk_planner *planner, sk_error *err) {
    static const sk_cache grounds = {sizeof(ground), make_ground, clear_ground};
    static const sk_cache futures = {sizeof(forecasts), make_forecasts, clear_forecasts};
    static const sk_cache usuals = {sizeof(sk_plans), make_plans, clear_plans};
    const sk_role *role = planner->role;
    planner->fixed = are_fixed(role->scenario);
    bool seeded = !planner->fixed || planner->own.variety > 0;
    const char *grounding = " hide hiders tick speed turn hider-speed hider-turn ";
    const char *unforeseen = " seed delay duration margin margin-leg most-margin variety" IDLE;
    sk_plans *usual = NULL;
    if (!rehearse(planner, err) ||
        !(planner->ground = cached(role, &grounds, true, grounding, err)) ||
        (!planner->ground->count && !lay_ground(planner->ground, role, err)) ||
        !(planner->forecasts = cached(role, &futures, false, unforeseen, err)) ||
        !(usual = cached(role, &usuals, false, seeded ? IDLE : " seed" IDLE, err)))
        return false;
    for (int i = 0; i < role->size; i++)
        if (planner->own.margin_leg > planner->ground->quests[i].legs)
            return sk_fail_usage(err, "--margin-leg is %d, but the mission of hider %d has %d",
                                 planner->own.margin_leg, role->members[i],
                                 planner->ground->quests[i].legs);
    planner->lattice = &planner->ground->lattice;
    planner->usual = usual;
    if (usual->count || sk_planner_plan(planner, 0, usual, err))
        return true;
    sk_plans_free(usual);
    return false;
}
