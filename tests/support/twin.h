/* The plain twin: the rules of an episode written out again, as obviously as possible, to check the
 * engine and to measure it against. Each tick it tests every pair of agents, and every segment in
 * range and cone, against every wall.
 *
 * It shares with the engine only the random streams, random and nearest points, and shortest paths,
 * which have twins of their own. It plays propagate, diffuse, cheat, random and wander against
 * farthest, restless, random, still, stroll and wander; under compass motion, only wander and
 * still. On a level with stealth tables it plays those that keep no belief and need no spots, and
 * `errand`, a hider that walks to each stop in turn.
 */
#ifndef TESTS_SUPPORT_TWIN_H
#define TESTS_SUPPORT_TWIN_H

#include "sim/episode.h"
#include "strategies/skeleton/search.h"

typedef struct {
    sk_point at, facing;
    bool seen, out;

    /* Its figures: */
    double stride, most_turn, range, fov, cos_half_fov, hearing, pan, period, rest_heading;
    bool camera;

    bool hears, moved, ever_seen, unseen_mission, leaving;
    int stops_done;
    int64_t ticks_at_stop;

    bool going, stepping;
    sk_point goal, aim;
    sk_path path;
    size_t next;

    sk_random random;
    int target; /* the segment or spot that it was sent to, or -1 */
    double leave_time;
    bool was_seen;
    sk_point last_at, last_facing;
} twin_agent;

typedef struct {
    sk_segment ends;
    sk_point middle;
    sk_place stand;
    SK_VEC(int) neighbours;
    bool seen, reached;
    double hand_on_time;
    int64_t last_glance;
} twin_segment;

typedef struct {
    sk_settings settings;
    sk_search_settings search;
    const sk_world *world;
    const sk_shape *shape[2]; /* walk, sight */
    sk_segment *walls[2];
    sk_finder *finder;
    sk_targets *segment_targets, *spot_targets;

    int segment_count;
    twin_segment *segments;
    double longest, diameter;
    float *value, *next_value;
    double *distance, *apart, *scratch;

    int count[SK_SIDES];
    twin_agent *agents[SK_SIDES];
    bool *closed, *locked; /* by door; the second is working room */
    sk_random random[SK_SIDES];

    int64_t head_start; /* by which the guards' clock is ahead */
    int64_t number, tick, alert_ticks, overlap_ticks, chase_tick, search_tick;
    double time;
    bool over, chasing;
    sk_score measures;
} twin;

/* It borrows the world and the shapes. */
void twin_make(twin *game, const sk_world *world, const sk_shape *walk, const sk_shape *sight,
               const sk_settings *settings);
void twin_free(twin *game);

/* As sk_episode_start and sk_episode_step. */
void twin_start(twin *game, int64_t number);
void twin_step(twin *game);

/* ---- Between its files ---- */

bool twin_faces(const twin_agent *viewer, sk_point point);
bool twin_sees(const twin *game, const twin_agent *viewer, sk_point point);
bool twin_walks(const twin *game, const twin_agent *agent, sk_point to);
bool twin_clear(const twin *game, sk_point from, sk_point to);
void twin_go(twin *game, twin_agent *agent, sk_point goal);
void twin_decide(twin *game);
int64_t twin_ticks(const twin *game, double seconds);

/* twin_stealth.c */
void twin_give_body(const twin *game, sk_side side, int id);
const sk_start *twin_start_of(const twin *game, sk_side side, int id);
const sk_stop *twin_stop(const twin *game, const twin_agent *hider, int seq); /* or NULL */
bool twin_notices(const twin *game, const twin_agent *guard, sk_point point);
bool twin_crosses(const twin *game, const bool *shut, sk_point from, sk_point to);
const bool *twin_locks(const twin *game, const twin_agent *agent);
void twin_swing_and_open(twin *game);
void twin_listen(twin *game);
void twin_judge_missions(twin *game);

#endif
