/* A scenario is a world and settings, checked and prepared: what is the same in every episode of
 * one run. Once made it is read-only, and threads share it. */
#ifndef SK_SIM_SCENARIO_H
#define SK_SIM_SCENARIO_H

#include "sight/vision.h"
#include "sim/world.h"

typedef struct sk_scenario sk_scenario;
typedef struct sk_strategy sk_strategy;
typedef struct sk_measure sk_measure;

/* The most strategies that one team can be dealt, and the most measures in one run. */
enum { SK_SQUAD_LIMIT = 16, SK_MEASURE_LIMIT = 16 };

/* How an agent moves and senses, with defaults, ratios and scales worked out. */
typedef struct {
    double speed, run_speed, turn; /* per second */
    sk_cone cone;
    double hearing;
    bool camera;
    double pan, period; /* a camera's; the first may be 0 */
    const char *name;   /* or NULL */

    /* The same for one tick: */
    double strides[2];  /* walking, and running */
    sk_point tick_turn; /* the cosine and sine of the most that it turns */
    double cos_snap;    /* a direction at least this well aligned is reached in the tick */
} sk_body;

/* The part that one strategy plays. */
typedef struct {
    const sk_strategy *strategy;
    sk_scenario *scenario; /* only `prepare` may change it */
    const sk_world *world;
    const sk_settings *settings;
    sk_side side;
    const sk_body *body; /* by side: the scenario's `keenest` */
    int team_size;
    int size;           /* of the squad; at least 1 */
    const int *members; /* their ids, ascending */
    const void *shared; /* set by `prepare` */
} sk_role;

struct sk_scenario {
    sk_world *world;
    sk_settings settings;
    int team_size[SK_SIDES];

    /* A body with the greatest of each figure in the team, cameras aside. Without the table
     * `bodies`, it is everyone's. */
    sk_body keenest[SK_SIDES];
    sk_body *bodies[SK_SIDES]; /* by agent; NULL where the table has no row of that team */
    double longest_range;      /* at which anyone can see anything */
    double longest_hearing;
    bool stealthy; /* it uses a table or a rule that release 1 lacks */

    int64_t ticks, delay_ticks; /* in a whole episode, and before it */
    int64_t glance_ticks;       /* for which a draw of --miss holds */
    double rate;                /* ticks per second */

    sk_role roles[SK_SIDES * SK_SQUAD_LIMIT]; /* the guards' first */
    int role_count;
    const sk_measure *measures[SK_MEASURE_LIMIT]; /* those that are wanted */
    const void *measures_shared[SK_MEASURE_LIMIT];
    int measure_count;

    SK_VEC(const char *) notes; /* warnings for the user */
    SK_VEC(sk_cached *) caches;
    sk_arena arena;
};

/* NULL if the catalog has none of that name. */
const sk_strategy *sk_strategy_find(const sk_catalog *catalog, sk_side side, const char *name);

/* A side's strategies in the order of --help; NULL past the last. */
const sk_strategy *sk_strategy_at(const sk_catalog *catalog, sk_side side, int index);

/* The strategies that --search or --hide names. A team with no members is dealt none. */
typedef struct {
    const sk_strategy *strategies[SK_SQUAD_LIMIT];
    int count;
} sk_deal;

bool sk_deal_parse(sk_deal *deal, const sk_settings *settings, sk_side side, sk_error *err);

/* Refuses unknown strategies and settings that make no sense together, whatever the world. `flags`
 * receives the union of the strategies' flags. */
bool sk_scenario_check(const sk_settings *settings, unsigned *flags, sk_error *err);

/* Copies the settings, and works out those that are left to the level or the strategies: the number
 * of guards and the revisions. The world must outlive the scenario. NULL on failure. */
sk_scenario *sk_scenario_new(sk_world *world, const sk_settings *settings, sk_error *err);
void sk_scenario_free(sk_scenario *scenario);

static inline const sk_body *sk_scenario_body(const sk_scenario *scenario, sk_side side, int id) {
    return scenario->bodies[side] ? &scenario->bodies[side][id] : &scenario->keenest[side];
}

/* A cone without rays that holds all that any of the guards can notice. */
sk_cone sk_scenario_widest_cone(const sk_scenario *scenario);

/* ---- For a strategy's or a measure's `prepare` ---- */

/* The world's table of that kind for that key, built if no other scenario has it. It lasts as long
 * as this one, and is read-only. NULL on failure. */
const void *sk_scenario_cache(sk_scenario *scenario, const sk_cache *kind, double key,
                              sk_error *err);

/* The same, as the role's `shared`. */
static inline bool sk_role_share(sk_role *role, const sk_cache *kind, double key, sk_error *err) {
    role->shared = sk_scenario_cache(role->scenario, kind, key, err);
    return role->shared != NULL;
}

/* Leaves a warning for the user. */
bool sk_scenario_warn(sk_scenario *scenario, sk_error *err, const char *format, ...)
    SK_PRINTF(3, 4);

/* bodies.c: fills in the bodies and what follows from them. */
bool sk_scenario_make_bodies(sk_scenario *scenario, sk_error *err);

#endif
