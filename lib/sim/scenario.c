/* Checks settings against a world, deals teams to their strategies, and prepares those. */
#include "sim/measure.h"

#include <stdarg.h>
#include <stdio.h>

bool sk_scenario_warn(sk_scenario *scenario, sk_error *err, const char *format, ...) {
    char note[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    const char *copy = sk_arena_strdup(&scenario->arena, note);
    return sk_arena_ok(&scenario->arena, err) && SK_PUSH(&scenario->notes, err, copy);
}

const void *sk_scenario_cache(sk_scenario *scenario, const sk_cache *kind, double key,
                              sk_error *err) {
    if (!SK_RESERVE(&scenario->caches, scenario->caches.count + 1, err))
        return NULL;
    sk_cached *cached = sk_world_cache(scenario->world, kind, key, err);
    if (!cached)
        return NULL;
    scenario->caches.items[scenario->caches.count++] = cached;
    return cached->value;
}

/* Any one strategy's rise makes it rise. */
static int revision(const sk_deal *deal) {
    int sum = 1;
    for (int i = 0; i < deal->count; i++)
        sum += SK_MAX(deal->strategies[i]->revision, 1) - 1;
    return sum;
}

static int usual_guards(const sk_settings *settings, const sk_features *features,
                        const sk_deal *deal) {
    int listed = 0;
    for (size_t i = 0; i < features->bodies.count; i++)
        listed += features->bodies.items[i].side == SK_GUARDS;
    size_t rows = features->patrols.count;
    if (!listed && rows && deal->count == 1 && deal->strategies[0]->flags & SK_ONE_PER_PATROL)
        return (int)SK_MIN((size_t)features->patrols.items[rows - 1].guard + 1, rows);
    return listed ? listed : settings->guards;
}

static bool settle(sk_settings *settings, const sk_features *features, sk_deal deals[SK_SIDES],
                   sk_error *err) {
    if (!sk_deal_parse(&deals[SK_GUARDS], settings, SK_GUARDS, err) ||
        !sk_deal_parse(&deals[SK_HIDERS], settings, SK_HIDERS, err))
        return false;
    if (!settings->guards_given)
        settings->guards = usual_guards(settings, features, &deals[SK_GUARDS]);
    settings->guards_given = true;
    settings->search_revision = revision(&deals[SK_GUARDS]);
    settings->hide_revision = revision(&deals[SK_HIDERS]);
    unsigned flags;
    return sk_scenario_check(settings, &flags, err);
}

/* A strategy named twice (a+a+b) still makes one squad. */
static bool add_role(sk_scenario *scenario, sk_side side, const sk_deal *deal, int turn,
                     sk_error *err) {
    const sk_strategy *strategy = deal->strategies[turn];
    for (int earlier = 0; earlier < turn; earlier++)
        if (deal->strategies[earlier] == strategy)
            return true;
    int *members;
    if (!SK_ARENA_NEW(&scenario->arena, members, scenario->team_size[side]))
        return sk_fail_memory(err);
    sk_role *role = &scenario->roles[scenario->role_count];
    *role = (sk_role){.strategy = strategy,
                      .scenario = scenario,
                      .world = scenario->world,
                      .settings = &scenario->settings,
                      .side = side,
                      .body = scenario->keenest,
                      .team_size = scenario->team_size[side],
                      .members = members};
    int dealt = 0;
    for (int id = 0; id < role->team_size; id++)
        if (!sk_scenario_body(scenario, side, id)->camera &&
            deal->strategies[dealt++ % deal->count] == strategy)
            members[role->size++] = id;
    if (role->size == 0)
        return dealt == 0 || sk_fail_usage(err, "no guard is left for it, as cameras take none");
    if (!sk_world_prepare(scenario->world, strategy->flags, err) ||
        (strategy->prepare && !strategy->prepare(role, err)))
        return false;
    scenario->role_count++;
    return true;
}

static bool add_roles(sk_scenario *scenario, const sk_deal deals[SK_SIDES], sk_error *err) {
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++)
        for (int turn = 0; turn < deals[side].count; turn++)
            if (!add_role(scenario, side, &deals[side], turn, err))
                return sk_fail_in(err, "--%s %s", side == SK_GUARDS ? "search" : "hide",
                                  deals[side].strategies[turn]->name);
    return scenario->longest_hearing == 0 || sk_world_prepare(scenario->world, 0, err);
}

static bool add_measures(sk_scenario *scenario, const sk_catalog *catalog, sk_error *err) {
    if (catalog->base && !add_measures(scenario, catalog->base, err))
        return false;
    for (const sk_measure *const *each = catalog->measures; each && *each; each++) {
        if (!(*each)->wanted(scenario))
            continue;
        if (scenario->measure_count == SK_MEASURE_LIMIT)
            return sk_fail(err, "more than %d measures are wanted", SK_MEASURE_LIMIT);
        const void **shared = &scenario->measures_shared[scenario->measure_count];
        scenario->measures[scenario->measure_count++] = *each;
        if ((*each)->prepare && !(*each)->prepare(scenario, shared, err))
            return false;
    }
    return true;
}

static bool check_scale(sk_scenario *scenario, sk_error *err) {
    const sk_settings *settings = &scenario->settings;
    double size = scenario->world->size;
    double stride = scenario->keenest[SK_GUARDS].strides[0];
    if (settings->motion == SK_MOTION_COMPASS && stride > size)
        return sk_fail(
            err,
            "a guard's step of %g is longer than the level, %g across, so it could never "
            "move: lower --speed, or enlarge the level with map2poly --scale",
            stride, size);
    if (settings->motion == SK_MOTION_COMPASS && stride > size / 10)
        return sk_scenario_warn(
            scenario, err,
            "a guard's step of %g is long for a level %g across: lower --speed, or "
            "enlarge the level with map2poly --scale",
            stride, size);
    double walked = scenario->keenest[SK_GUARDS].speed * settings->duration;
    if (!scenario->stealthy && walked > 0 && walked < 3 * size)
        return sk_scenario_warn(
            scenario, err,
            "a guard walks %g in an episode, too little to cross the level (%g) three "
            "times. The defaults suit metres: see map2poly --scale, or raise --speed "
            "or --duration",
            walked, size);
    return true;
}

static bool note_idle_starts(sk_scenario *scenario, sk_error *err) {
    const sk_features *features = &scenario->world->features;
    for (size_t i = features->starts.count; i-- > 0;) {
        const sk_start *start = &features->starts.items[i];
        const char *side = sk_side_name(start->side);
        int size = scenario->team_size[start->side];
        if (size > 0 && start->agent >= size)
            return sk_scenario_warn(
                scenario, err,
                "starts or patrols places %s %d, who takes no part with --%ss %d (agents count "
                "from 0)",
                side, start->agent, side, size);
    }
    return true;
}

static bool note_idle_stops(sk_scenario *scenario, sk_error *err) {
    const sk_features *features = &scenario->world->features;
    int size = scenario->team_size[SK_HIDERS];
    for (size_t i = 0; size > 0 && i < features->stops.count; i++) {
        const sk_stop *stop = &features->stops.items[i];
        if (stop->hider >= size)
            return sk_scenario_warn(scenario, err,
                                    "%s has rows for hider %d, who takes no part with --hiders %d "
                                    "(agents count from 0), so they are not used",
                                    stop->is_goal ? "goals" : "stops", stop->hider, size);
    }
    return true;
}

static bool prepare(sk_scenario *scenario, sk_error *err) {
    sk_settings *settings = &scenario->settings;
    const sk_features *features = &scenario->world->features;
    sk_deal deals[SK_SIDES];
    if (!settle(settings, features, deals, err))
        return false;
    scenario->team_size[SK_GUARDS] = settings->guards;
    scenario->team_size[SK_HIDERS] = settings->hiders;
    scenario->ticks = sk_settings_ticks(settings, settings->duration);
    scenario->delay_ticks = settings->delay > 0 ? sk_settings_ticks(settings, settings->delay) : 0;
    scenario->glance_ticks = sk_settings_ticks(settings, settings->glance);
    scenario->rate = 1 / settings->tick;
    scenario->stealthy = sk_features_have_stealth(features) || settings->hearing > 0 ||
                         settings->delay > 0 || settings->rules == SK_RULES_CATCH;
    return sk_scenario_make_bodies(scenario, err) && check_scale(scenario, err) &&
           note_idle_starts(scenario, err) && note_idle_stops(scenario, err) &&
           add_roles(scenario, deals, err) && add_measures(scenario, settings->catalog, err);
}

sk_scenario *sk_scenario_new(sk_world *world, const sk_settings *settings, sk_error *err) {
    sk_scenario *scenario;
    if (!SK_NEW(scenario, 1, err))
        return NULL;
    scenario->world = world;
    scenario->settings = *settings;
    if (prepare(scenario, err))
        return scenario;
    sk_scenario_free(scenario);
    return NULL;
}

void sk_scenario_free(sk_scenario *scenario) {
    if (!scenario)
        return;
    for (sk_role *role = scenario->roles; role < scenario->roles + scenario->role_count; role++)
        if (role->strategy->release)
            role->strategy->release(role);
    for (size_t i = 0; i < scenario->caches.count; i++)
        scenario->caches.items[i]->users--;
    SK_VEC_FREE(&scenario->caches);
    SK_VEC_FREE(&scenario->notes);
    sk_arena_free(&scenario->arena);
    free(scenario);
}
