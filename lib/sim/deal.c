/* Finds strategies by name, and checks settings against each other. */
#include "sim/strategy.h"

#include <stdio.h>
#include <string.h>

/* The most ticks in an episode: days of computing, so more is taken for a slip. */
static const double tick_limit = 1e11;

static const char *const side_flags[SK_SIDES] = {"--search", "--hide"};

static const sk_strategy *count_down(const sk_catalog *catalog, sk_side side, int *index) {
    const sk_strategy *found = catalog->base ? count_down(catalog->base, side, index) : NULL;
    for (const sk_strategy *const *each = catalog->strategies; !found && each && *each; each++)
        if ((*each)->side == side && (*index)-- == 0)
            found = *each;
    return found;
}

const sk_strategy *sk_strategy_at(const sk_catalog *catalog, sk_side side, int index) {
    return count_down(catalog, side, &index);
}

const sk_strategy *sk_strategy_find(const sk_catalog *catalog, sk_side side, const char *name) {
    for (; catalog; catalog = catalog->base)
        for (const sk_strategy *const *each = catalog->strategies; each && *each; each++)
            if ((*each)->side == side && strcmp((*each)->name, name) == 0)
                return *each;
    return NULL;
}

static bool refuse_name(const sk_catalog *catalog, sk_side side, const char *name, sk_error *err) {
    sk_side other = side == SK_GUARDS ? SK_HIDERS : SK_GUARDS;
    if (sk_strategy_find(catalog, other, name))
        return sk_fail_usage(err, "%s %s: that is a %s's strategy, for %s", side_flags[side], name,
                             sk_side_name(other), side_flags[other]);
    sk_text names = {0};
    const sk_strategy *each;
    for (int i = 0; (each = sk_strategy_at(catalog, side, i)); i++)
        sk_text_printf(&names, "%s%s", i ? ", " : "", each->name);
    sk_error_set(err, SK_BAD_USAGE, "%s has no strategy \"%s\": choose from %s", side_flags[side],
                 name, sk_text_string(&names));
    sk_text_free(&names);
    return false;
}

bool sk_deal_parse(sk_deal *deal, const sk_settings *settings, sk_side side, sk_error *err) {
    const char *whole = side == SK_GUARDS ? settings->search : settings->hide;
    deal->count = 0;
    const char *rest = whole;
    do {
        char name[128];
        size_t length = strcspn(rest, "+");
        snprintf(name, sizeof name, "%.*s", (int)SK_MIN(length, sizeof name), rest);
        rest += length;
        if (deal->count == SK_SQUAD_LIMIT)
            return sk_fail_usage(err, "%s joins more than %d strategies", side_flags[side],
                                 SK_SQUAD_LIMIT);
        deal->strategies[deal->count] = sk_strategy_find(settings->catalog, side, name);
        if (!deal->strategies[deal->count++])
            return refuse_name(settings->catalog, side, name, err);
    } while (*rest++ == '+');
    int size = side == SK_GUARDS ? settings->guards : settings->hiders;
    bool size_is_known = side == SK_HIDERS || settings->guards_given;
    if (size > 0 && size < deal->count && size_is_known)
        return sk_fail_usage(err, "%s %s deals %d strategies to a team of %d: raise --%ss",
                             side_flags[side], whole, deal->count, size, sk_side_name(side));
    if (size == 0)
        deal->count = 0;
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
    if (settings->rules != SK_RULES_CHASE && settings->hiders == 0)
        return sk_fail_usage(err,
                             "--rules %s with --hiders 0 is over before it starts: "
                             "add a hider, or use --rules chase",
                             settings->rules == SK_RULES_CATCH ? "catch" : "eliminate");
    if (settings->tick > settings->duration)
        return sk_fail_usage(err, "--tick %g is longer than --duration %g: shorten it",
                             settings->tick, settings->duration);
    if (settings->duration / settings->tick > tick_limit)
        return sk_fail_usage(err, "--duration %g at --tick %g is over %g ticks: lengthen the tick",
                             settings->duration, settings->tick, tick_limit);
    if (settings->delay / settings->tick > tick_limit)
        return sk_fail_usage(err, "--delay %g at --tick %g is over %g ticks: shorten it",
                             settings->delay, settings->tick, tick_limit);
    return check_rays(settings->rays, settings->fov, err) &&
           (isnan(settings->hider_fov) || check_rays(settings->rays, settings->hider_fov, err));
}

bool sk_scenario_check(const sk_settings *settings, unsigned *flags, sk_error *err) {
    *flags = 0;
    for (sk_side side = SK_GUARDS; side <= SK_HIDERS; side++) {
        sk_deal deal;
        if (!sk_deal_parse(&deal, settings, side, err))
            return false;
        for (int i = 0; i < deal.count; i++) {
            const sk_strategy *strategy = deal.strategies[i];
            if (strategy->check && !strategy->check(settings, err))
                return sk_fail_in(err, "%s %s", side_flags[side], strategy->name);
            *flags |= strategy->flags;
        }
    }
    return check_rules(settings, err);
}
