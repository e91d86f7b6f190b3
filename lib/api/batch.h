/* Private to lib/api: a batch's insides. */
#ifndef SK_API_BATCH_H
#define SK_API_BATCH_H

#include "api/api.h"
#include "base/pool.h"
#include "sight/lidar.h"

/* What the games on one level share. */
typedef struct {
    sk_scenario *scenario;
    int roles[SK_SIDES]; /* that the caller plays, or SK_NONE */
    sk_point corner;     /* the origin of observations */
    double shrink;       /* from the level's units to theirs */
} sk_batch_level;

/* One game, as each step reads it. */
typedef struct {
    const sk_batch_level *level;
    sk_episode *episode;
    const sk_agent *teams[SK_SIDES];
    sk_squad *squads[SK_SIDES]; /* that the caller plays, or NULL */
    sk_corridor *corridors;     /* by agent, then line */
} sk_batch_game;

struct skulk_batch {
    skulk_batch_options options;
    int agents, features;
    int lines; /* of lidar: opposite rays share one */
    sk_point *directions;

    sk_batch_level *levels;
    size_t level_count;
    sk_batch_game *games;
    skulk_game *wholes; /* by game */
    sk_readings *ended; /* by game */
    bool started;
    sk_pool *pool;
    sk_arena arena;

    /* Of the call under way: */
    const int64_t *actions;
    skulk_batch_results results;
};

/* observe.c: an observation is its own features, the lidar's, and then those of each other agent.
 */
enum { SK_OWN_FEATURES = 10, SK_OTHER_FEATURES = 5 };
void sk_batch_observe(const skulk_batch *batch, const sk_batch_game *game, float *out);

/* rewards.c: plays a step, and fills in a reward for each of the caller's agents. */
bool sk_batch_play(const skulk_batch *batch, const sk_batch_game *game, const int64_t *actions,
                   float *rewards, sk_error *err);

#endif
