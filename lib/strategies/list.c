/* The built-in strategies, in the order in which --help lists them, and the measures. To add one,
 * add its line. */
#include "strategies/list.h"

#include "sim/measure.h"

/* clang-format off */
#define STRATEGIES(X) \
    X(sk_search_propagate) \
    X(sk_search_diffuse) \
    X(sk_search_cheat) \
    X(sk_search_random) \
    X(sk_search_planner) \
    X(sk_search_occupancy) \
    X(sk_search_wander) \
    X(sk_search_bandit) \
    X(sk_search_coverage) \
    X(sk_search_commander) \
    X(sk_search_wave) \
    X(sk_search_trap) \
    X(sk_search_patrol) \
    X(sk_search_scripted) \
    X(sk_search_sweep) \
    X(sk_search_watchful) \
    X(sk_hide_farthest) \
    X(sk_hide_restless) \
    X(sk_hide_random) \
    X(sk_hide_wary) \
    X(sk_hide_evader) \
    X(sk_hide_lurker) \
    X(sk_hide_runner) \
    X(sk_hide_still) \
    X(sk_hide_stroll) \
    X(sk_hide_wander) \
    X(sk_hide_bandit) \
    X(sk_hide_offset) \
    X(sk_hide_bayes) \
    X(sk_hide_sneak) \
    /* end of strategies */

#define MEASURES(X) \
    X(sk_measure_exposure) \
    X(sk_measure_clearing) \
    X(sk_measure_closest) \
    /* end of measures */
/* clang-format on */

#define DECLARE_STRATEGY(name) extern const sk_strategy name;
#define DECLARE_MEASURE(name) extern const sk_measure name;
#define ADDRESS(name) &(name),

STRATEGIES(DECLARE_STRATEGY)
MEASURES(DECLARE_MEASURE)

const sk_catalog sk_built_in = {(const sk_strategy *const[]){STRATEGIES(ADDRESS) NULL},
                                (const sk_measure *const[]){MEASURES(ADDRESS) NULL}, NULL};
