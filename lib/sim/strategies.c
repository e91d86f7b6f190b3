/* The built-in strategies, in the order in which --help lists them. To add one, add its line. */
#include "sim/strategy.h"

/* clang-format off */
#define STRATEGIES(X) \
    X(sk_search_propagate) \
    X(sk_search_diffuse) \
    X(sk_search_cheat) \
    X(sk_search_random) \
    X(sk_search_planner) \
    X(sk_search_wander) \
    X(sk_search_bandit) \
    X(sk_search_coverage) \
    X(sk_search_commander) \
    X(sk_search_wave) \
    X(sk_search_trap) \
    X(sk_search_patrol) \
    X(sk_search_scripted) \
    X(sk_hide_farthest) \
    X(sk_hide_restless) \
    X(sk_hide_random) \
    X(sk_hide_wary) \
    X(sk_hide_still) \
    X(sk_hide_stroll) \
    X(sk_hide_wander) \
    X(sk_hide_bandit) \
    X(sk_hide_offset) \
    X(sk_hide_bayes) \
    X(sk_hide_sneak) \
    /* end */
/* clang-format on */

#define DECLARE(name) extern const sk_strategy name;
#define ADDRESS(name) &(name),

STRATEGIES(DECLARE)

const sk_strategy *const sk_strategy_list[] = {STRATEGIES(ADDRESS) NULL};
