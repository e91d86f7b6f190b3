/* Private: a squad's plans for one episode, made with all that other runs and episodes have worked
 * out. */
#ifndef SK_STRATEGIES_SNEAK_PLANS_H
#define SK_STRATEGIES_SNEAK_PLANS_H

#include "sim/strategy.h"
#include "strategies/sneak/route.h"

typedef struct {
    double margin, clearance, most_margin, variety, sloppy;
    int margin_leg;
} sk_sneak_settings;

typedef struct {
    sk_sneak_route route; /* empty if none was found */
    double margin;        /* that it has, in seconds */
    sk_setback setback;   /* if there is none */
    int impossible_leg;   /* the first that is shown to be so, or SK_NONE */
} sk_plan;

typedef struct {
    sk_plan *items; /* by member */
    int count;
} sk_plans;

/* One scenario's. Threads share it. */
typedef struct {
    const sk_role *role;
    sk_sneak_settings own;
    sk_scenario *rehearsal;
    bool fixed; /* the guards do the same in every episode */
    const sk_lattice *lattice;
    const sk_plans *usual; /* for episode 0 */
    struct sk_sneak_ground *ground;
    struct sk_forecasts *forecasts;
} sk_planner;

/* Set `role` and `own`, and zero the rest. Its `rehearsal` is to be freed, even after a failure. */
bool sk_planner_prepare(sk_planner *planner, sk_error *err);

/* Fills zeroed plans. Free them after a failure too. */
bool sk_planner_plan(const sk_planner *planner, int64_t episode, sk_plans *plans, sk_error *err);
void sk_plans_free(sk_plans *plans);

#endif
