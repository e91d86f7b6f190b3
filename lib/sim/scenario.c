/* Checks settings against each other and against a world, and deals teams to their strategies. */
#include "sim/engine.h"

#include "base/text.h"
#include "sim/watch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The most ticks in an episode: days of computing, so more is taken for a slip. */
static const double tick_limit = 1e11;

/* Up to this many pairs of agents, trying them all is quicker than binning. */
enum { FEW_PAIRS = 40 };

static const char *const side_flags[SK_SIDES] = {"--search", "--hide"};

typedef struct {
    const sk_strategy *strategies[SK_SQUAD_LIMIT];
    int count;
} deal;

static const sk_strategy *find_in(const sk_strategy *const *list, sk_side side, const char *name) {
    for (; list && *list; list++)
        if ((*list)->side == side && strcmp((*list)->name, name) == 0)
            return *list;
    return NULL;
}

const sk_strategy *sk_strategy_find(sk_side side, const char *name,
                                    const sk_strategy *const *extras) {
    const sk_strategy *extra = find_in(extras, side, name);
    return extra ? extra : find_in(sk_strategy_list, side, name);
}

static void list_names(sk_text *text, const sk_strategy *const *list, sk_side side) {
    for (; list && *list; list++)
        if ((*list)->side == side)
            sk_text_printf(text, "%s%s", text->length ? ", " : "", (*list)->name);
}

static bool refuse_name(sk_side side, const char *name, const sk_strategy *const *extras,
                        sk_error *err) {
    sk_side other = sk_other_side(side);
    if (sk_strategy_find(other, name, extras))
        return sk_fail_usage(err, "%s %s: that is a %s's strategy, for %s", side_flags[side], name,
                             sk_side_name(other), side_flags[other]);
    sk_text names = {0};
    list_names(&names, sk_strategy_list, side);
    list_names(&names, extras, side);
    sk_error_set(err, SK_BAD_USAGE, "%s has no strategy \"%s\": choose from %s", side_flags[side],
                 name, sk_text_string(&names));
    sk_text_free(&names);
    return false;
}

static int team_size(const sk_settings *settings, sk_side side) {
    return side == SK_GUARDS ? settings->guards : settings->hiders;
}

/* A team with no members is dealt nothing, so it needs no tables. */
static bool parse_deal(const sk_settings *settings, sk_side side, const sk_strategy *const *extras,
                       deal *dealt, sk_error *err) {
    const char *whole = side == SK_GUARDS ? settings->search : settings->hide;
    dealt->count = 0;
    const char *rest = whole;
    do {
        char name[SK_SETTING_TEXT];
        size_t length = strcspn(rest, "+");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length;
        if (dealt->count == SK_SQUAD_LIMIT)
            return sk_fail_usage(err, "%s joins more than %d strategies", side_flags[side],
                                 SK_SQUAD_LIMIT);
        dealt->strategies[dealt->count] = sk_strategy_find(side, name, extras);
        if (!dealt->strategies[dealt->count++])
            return refuse_name(side, name, extras, err);
    } while (*rest++ == '+');
    int size = team_size(settings, side);
    if (size > 0 && size < dealt->count)
        return sk_fail_usage(err, "%s %s deals %d strategies to a team of %d: raise --%ss",
                             side_flags[side], whole, dealt->count, size, sk_side_name(side));
    dealt->count = SK_MIN(dealt->count, size);
    return true;
}

static bool check_rays(int rays, double fov, sk_error *err) {
    int needed = fov < 180 ? 2 : 3;
    if (rays > 0 && rays < needed)
        return sk_fail_usage(err,
                             "--rays %d makes no fan over %g degrees: give %d or more, or 0 for "
                             "exact sight",
                             rays, fov, needed);
    return true;
}

static bool check_rules(const sk_settings *settings, sk_error *err) {
    if (settings->rules == SK_RULES_ELIMINATE && settings->hiders == 0)
        return sk_fail_usage(err, "--rules eliminate with --hiders 0 is over before it starts: "
                                  "add a hider, or use --rules chase");
    if (settings->tick > settings->duration)
        return sk_fail_usage(err, "--tick %g is longer than --duration %g: shorten it",
                             settings->tick, settings->duration);
    if (settings->duration / settings->tick > tick_limit)
        return sk_fail_usage(err, "--duration %g at --tick %g is over %g ticks: lengthen the tick",
                             settings->duration, settings->tick, tick_limit);
    return check_rays(settings->rays, settings->fov, err) &&
           (isnan(settings->hider_fov) || check_rays(settings->rays, settings->hider_fov, err));
}

bool sk_scenario_check(const sk_settings *settings, const sk_strategy *const *extras,
                       unsigned *flags, sk_error *err) {
    *flags = 0;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        deal dealt;
        if (!parse_deal(settings, side, extras, &dealt, err))
            return false;
        for (int i = 0; i < dealt.count; i++) {
            const sk_strategy *strategy = dealt.strategies[i];
            if (strategy->check && !strategy->check(settings, err))
                return sk_fail_in(err, "%s %s", side_flags[side], strategy->name);
            *flags |= sk_needs_implied(strategy->flags);
        }
    }
    return check_rules(settings, err);
}

static sk_body make_body(const sk_world *world, const sk_settings *settings, sk_side side) {
    bool hider = side == SK_HIDERS;
    bool own_sight = hider && !isnan(settings->hider_sight.amount);
    sk_body body = {
        .speed = settings->speed * (hider ? settings->hider_speed : 1),
        .turn = settings->turn * (hider ? settings->hider_turn : 1),
        .range = sk_world_length(world, own_sight ? settings->hider_sight : settings->sight),
        .fov = hider && !isnan(settings->hider_fov) ? settings->hider_fov : settings->fov,
        .rays = settings->rays,
    };
    /* The cone is closed, so rounding must not shut out a point on its very edge. */
    body.cos_half_fov = body.fov < 360 ? sk_direction(body.fov / 2).x - 1e-12 : -2;
    return body;
}

static sk_gait make_gait(const sk_body *body, double tick) {
    double angle = body->turn * tick;
    sk_gait gait = {.stride = body->speed * tick, .turn = sk_direction(SK_MIN(angle, 180))};
    gait.cos_snap = angle < 180 ? gait.turn.x - 1e-12 : -2;
    return gait;
}

SK_PRINTF(3, 4)
static bool add_note(sk_scenario *scenario, sk_error *err, const char *format, ...) {
    char note[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    const char *copy = sk_arena_strdup(&scenario->arena, note);
    return sk_arena_ok(&scenario->arena, err) && SK_PUSH(&scenario->notes, err, copy);
}

/* A strategy named twice (a+a+b) still makes one squad. */
static bool add_squad(sk_scenario *scenario, sk_side side, const deal *dealt, int turn,
                      sk_error *err) {
    const sk_strategy *strategy = dealt->strategies[turn];
    for (int earlier = 0; earlier < turn; earlier++)
        if (dealt->strategies[earlier] == strategy)
            return true;
    int *members;
    if (!SK_ARENA_NEW(&scenario->arena, members, scenario->team_size[side]))
        return sk_fail_memory(err);
    sk_brief *brief = &scenario->briefs[scenario->brief_count];
    *brief = (sk_brief){.strategy = strategy,
                        .world = scenario->world,
                        .settings = &scenario->settings,
                        .side = side,
                        .body = {scenario->body[SK_GUARDS], scenario->body[SK_HIDERS]},
                        .team_size = scenario->team_size[side],
                        .members = members};
    for (int id = 0; id < brief->team_size; id++)
        if (dealt->strategies[id % dealt->count] == strategy)
            members[brief->size++] = id;
    if (strategy->prepare && !strategy->prepare(brief, err))
        return sk_fail_in(err, "%s %s", side_flags[side], strategy->name);
    scenario->brief_count++;
    return !*brief->note || add_note(scenario, err, "%s", brief->note);
}

static bool add_squads(sk_scenario *scenario, sk_world *world, sk_side side,
                       const sk_strategy *const *extras, sk_error *err) {
    deal dealt;
    if (!parse_deal(&scenario->settings, side, extras, &dealt, err))
        return false;
    for (int turn = 0; turn < dealt.count; turn++) {
        const sk_strategy *strategy = dealt.strategies[turn];
        if (!sk_world_prepare(world, strategy->flags, err))
            return sk_fail_in(err, "%s %s", side_flags[side], strategy->name);
        if ((strategy->flags & SK_WATCHES_SEGMENTS) &&
            !sk_watch_map_tabulate(world, scenario->body[side].range, err))
            return false;
        if (!add_squad(scenario, side, &dealt, turn, err))
            return false;
    }
    return true;
}

static bool check_scale(sk_scenario *scenario, sk_error *err) {
    const sk_settings *settings = &scenario->settings;
    double size = scenario->world->size;
    double stride = scenario->gait[SK_GUARDS].stride;
    if (settings->motion == SK_MOTION_COMPASS && stride > size)
        return sk_fail(
            err,
            "a guard's step of %g is longer than the level, %g across, so it could never "
            "move: lower --speed, or enlarge the level with map2poly --scale",
            stride, size);
    if (settings->motion == SK_MOTION_COMPASS && stride > size / 10)
        return add_note(scenario, err,
                        "a guard's step of %g is long for a level %g across: lower --speed, or "
                        "enlarge the level with map2poly --scale",
                        stride, size);
    double walked = settings->speed * settings->duration;
    if (walked > 0 && walked < 3 * size)
        return add_note(scenario, err,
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
            return add_note(
                scenario, err,
                "starts or patrols places %s %d, who takes no part with --%ss %d (agents count "
                "from 0)",
                side, start->agent, side, size);
    }
    return true;
}

sk_scenario *sk_scenario_new(sk_world *world, const sk_settings *settings,
                             const sk_strategy *const *extras, sk_error *err) {
    unsigned flags;
    sk_scenario *scenario;
    if (!sk_scenario_check(settings, extras, &flags, err) || !SK_NEW(scenario, 1, err))
        return NULL;
    scenario->world = world;
    scenario->settings = *settings;
    scenario->ticks = sk_settings_ticks(settings, settings->duration);
    scenario->glance_ticks = sk_settings_ticks(settings, settings->glance);
    scenario->rate = 1 / settings->tick;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        scenario->team_size[side] = team_size(settings, side);
        scenario->body[side] = make_body(world, settings, side);
        scenario->gait[side] = make_gait(&scenario->body[side], settings->tick);
    }
    scenario->longest_range =
        SK_MAX(scenario->body[SK_GUARDS].range, scenario->body[SK_HIDERS].range);
    scenario->many_pairs = (int64_t)settings->guards * settings->hiders > FEW_PAIRS;
    scenario->many_guards = (int64_t)settings->guards * (settings->guards - 1) / 2 > FEW_PAIRS;
    if (check_scale(scenario, err) && note_idle_starts(scenario, err) &&
        add_squads(scenario, world, SK_GUARDS, extras, err) &&
        add_squads(scenario, world, SK_HIDERS, extras, err))
        return scenario;
    sk_scenario_free(scenario);
    return NULL;
}

void sk_scenario_free(sk_scenario *scenario) {
    if (!scenario)
        return;
    for (int i = 0; i < scenario->brief_count; i++)
        if (scenario->briefs[i].strategy->release)
            scenario->briefs[i].strategy->release(scenario->briefs[i].shared);
    SK_VEC_FREE(&scenario->notes);
    sk_arena_free(&scenario->arena);
    free(scenario);
}

const sk_world *sk_scenario_world(const sk_scenario *scenario) {
    return scenario->world;
}

const sk_settings *sk_scenario_settings(const sk_scenario *scenario) {
    return &scenario->settings;
}

const sk_body *sk_scenario_body(const sk_scenario *scenario, sk_side side) {
    return &scenario->body[side];
}

const char *sk_scenario_note(const sk_scenario *scenario, int index) {
    return (size_t)index < scenario->notes.count ? scenario->notes.items[index] : NULL;
}
