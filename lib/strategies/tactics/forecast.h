/* Private: where the hider may be at each moment ahead, and how much of that a guard's walk would
 * see. A future is one sampled walk of the hider's, and a set of futures is a mask of bits. */
#ifndef SK_STRATEGIES_TACTICS_FORECAST_H
#define SK_STRATEGIES_TACTICS_FORECAST_H

#include "strategies/tactics/quarry.h"

enum { SK_FUTURES = 2 * SK_ONWARD };

typedef uint64_t sk_futures;

/* The futures that are in one cell at one moment. */
typedef struct {
    sk_point at;
    int32_t site;
    int32_t weight; /* in a task: how many futures */
    sk_futures futures;
    const sk_zone *zone;
} sk_cluster;

/* By moment, the futures in which the hider is seen. */
typedef struct {
    sk_futures seen[SK_MOMENTS];
} sk_coverage;

/* By moment, where the hider is in each future. */
typedef struct {
    int counts[SK_MOMENTS];
    sk_cluster clusters[SK_MOMENTS][SK_FUTURES];
} sk_hider_future;

/* What a plan is judged by. Sight itself is worth 1. */
typedef struct {
    double patience; /* in which worth falls by a factor of e, as a share of crossing the level */
    double found;    /* for each moment after the hider was seen at rest: it stays found */
    double news;     /* for each moment after it was seen at all, which gives more to plan on */
    double toil;     /* the share of its gain that a walk as long as the forecast forfeits */
} sk_priorities;

typedef struct {
    const sk_atlas *atlas;
    const sk_squad *squad;
    double crossing; /* the time in which a guard walks the level's size */
    const sk_priorities *priorities;
    sk_moments moments;
    uint8_t *slots; /* by moment, then site: its cluster's place in `all`, if it has one there */
    double time;
    sk_hider_future all;
    sk_futures resting[SK_MOMENTS];
} sk_forecast;

/* The caller checks the squad's arena. */
void sk_forecast_init(sk_forecast *forecast, const sk_squad *squad, const sk_atlas *fine);

/* The futures are shared evenly among these, which all have particles. */
void sk_forecast_draw(sk_forecast *forecast, sk_quarry *const *quarries, int count);

/* What is left for one guard to see: the futures that the others miss and that it could reach. */
typedef struct {
    const sk_body *body;
    sk_point turns[SK_MOMENTS]; /* the cosine and sine of the most that it turns in each span */
    sk_hider_future left;
    sk_futures unseen[SK_MOMENTS];  /* not seen at all by the others, by then */
    sk_futures unfound[SK_MOMENTS]; /* not seen at rest by the others, by then */
} sk_task;

void sk_forecast_assign(const sk_forecast *forecast, const sk_agent *guard,
                        const sk_coverage *others, sk_task *task);

/* A guard follows the track, and then stands and watches. */
typedef struct {
    sk_track track;
    int32_t site; /* where the track ends, or SK_NONE */
} sk_lookahead;

typedef struct {
    double gain;  /* over what the others see: 1 is one sight of every future at every moment */
    sk_point aim; /* the way to face first at the track's end; zero if no way is better */
} sk_outlook;

sk_outlook sk_forecast_judge(const sk_forecast *forecast, const sk_task *task,
                             const sk_lookahead *round);

/* Adds all that the round sees, whoever else does. */
void sk_forecast_cover(const sk_forecast *forecast, const sk_task *task, const sk_lookahead *round,
                       sk_coverage *coverage);

#endif
