/* Private to lib/sim: the engine's insides, shared by the files that make up a tick. */
#ifndef SK_SIM_ENGINE_H
#define SK_SIM_ENGINE_H

#include "sim/bins.h"
#include "sim/measure.h"

enum { SK_OVERLAY_LIMIT = 8 };

/* A copy of the triangle that holds an agent. Most steps stay inside it, and so need no mesh. */
typedef struct {
    sk_point corners[3];
    double doubt; /* rounding may put a side's test off by this much */
    int32_t triangle;
} sk_triangle;

/* True only well inside. */
static inline bool sk_triangle_holds(const sk_triangle *copy, sk_point point) {
    sk_point a = sk_sub(copy->corners[0], point);
    sk_point b = sk_sub(copy->corners[1], point);
    sk_point c = sk_sub(copy->corners[2], point);
    double least = SK_MIN(sk_cross(a, b), sk_cross(b, c));
    return SK_MIN(least, sk_cross(c, a)) > copy->doubt;
}

/* An agent's triangles in the walk mesh, and in the sight mesh if that is another. A team keeps
 * them in arrays of their own, as they are all that most of a crowd's steps read. */
typedef struct {
    sk_triangle *floor, *eye;
} sk_triangles;

/* Whether a step to there stays well inside both. */
static inline bool sk_triangles_hold(const sk_world *world, sk_triangles held, sk_point point) {
    return sk_triangle_holds(held.floor, point) &&
           (world->sight == world->walk || sk_triangle_holds(held.eye, point));
}

/* What else the engine keeps of an agent, beside its percept. */
typedef struct {
    int next;        /* its next waypoint */
    sk_path path;    /* of SK_ORDER_GO */
    sk_point course; /* path motion: the direction of the next waypoint */
    double distance; /* and how far off that is */
    double shortest; /* compass motion: the least that has been left of the path at a tight place */
    int setbacks;    /* compass motion: tight steps since that fell */
    const char *state; /* for sk_episode_state */
} sk_mover;

typedef struct {
    int viewer, target;
} sk_view_pair;

typedef struct {
    SK_VEC(sk_message) messages;
    SK_VEC(int) next; /* by message: the next one with the same receiver, or SK_NONE */
    sk_arena texts;
} sk_mailbag;

typedef struct {
    int count;
    sk_agent *agents;
    sk_mover *movers;
    sk_triangle *floors, *eyes;

    sk_bins bins;

    SK_VEC(sk_view_pair) views; /* who of this team sees whom, on this tick */
    SK_VEC(sk_sighting) sightings;

    sk_mailbag sent, delivered;
    int *first_message; /* by receiver, everyone first: its first in `delivered`, or SK_NONE */
} sk_team;

/* A hider's latest sighting. */
typedef struct {
    int64_t tick; /* -1 if there is none */
    bool fresh;   /* it was not seen on the tick before that */
    int guard;
    sk_point place;
    const sk_zone *zone; /* that it is in now, while the guards look */
} sk_contact;

/* How far a hider has got with its mission. */
typedef struct {
    int hider;
    const sk_stop *stops;
    int count, done;
    int64_t waiting_since; /* the tick from which it has stood at its next stop, or -1 */
    bool unseen;           /* it did them all before any guard saw it */
    bool leaving;          /* that ends its game */
} sk_mission;

typedef struct {
    sk_point at;
    double loudness;
    int hider; /* or SK_NONE for one that a game made */
} sk_noise;

/* The nearest noise that a guard hears. */
typedef struct {
    sk_noise noise;
    double distance;
} sk_heard;

typedef struct {
    sk_point centre;
    double radius;
} sk_circle;

struct sk_episode {
    const sk_scenario *scenario;
    const sk_world *world;
    sk_team teams[SK_SIDES];
    sk_squad squads[SK_SIDES * SK_SQUAD_LIMIT];
    sk_squad hands[SK_SIDES];
    sk_role hand_roles[SK_SIDES];
    sk_finder *finder;

    int64_t number, tick;
    int64_t head_start; /* the ticks by which the guards' clock is ahead */
    double time;
    sk_random miss_random;
    sk_contact *contacts; /* by hider */
    int *in_view;         /* the hiders that guards see */

    sk_vision vision;
    bool *closed;         /* by door */
    sk_circle *doorless;  /* by guard, then hider: within it, the agent reaches no door */
    bool *locked;         /* by hider, then door; NULL on a level without doors */
    signed char *bolts;   /* by door: 1 or -1 once sk_episode_lock has locked or unlocked it */
    sk_agent *were;       /* the hiders before they moved, if locks or hearing make that matter */
    double *rest_heading; /* by guard: the middle of a camera's swing */
    sk_heard *heard;      /* by guard */
    SK_VEC(sk_noise) noises;     /* since the last sensing */
    SK_VEC(sk_mission) missions; /* by hider, of those that have one */

    int64_t measured_ticks, alert_ticks, overlap_ticks;
    sk_score score; /* but for the shares */
    sk_tally tallies[SK_MEASURE_LIMIT];
    sk_readings reported;
    sk_overlay overlays[SK_OVERLAY_LIMIT];
    SK_VEC(sk_event) events;
    bool unrecorded;

    int started; /* squads that are owed a `finish` */
    int in_view_count;
    int tallies_started;
    int overlay_count;
    bool many_pairs, many_guards; /* too many to try every guard with every hider, or guard */
    bool plain;                   /* all that sensing has to do is look */
    bool over;
    bool has_locks; /* some door has been locked to someone */

    sk_error failure; /* of a call that cannot return one; its status is SK_OK until then */
    sk_arena lasting; /* as long as the sk_episode */
    sk_arena passing; /* for one episode */
};

static inline sk_side sk_other_side(sk_side side) {
    return side == SK_GUARDS ? SK_HIDERS : SK_GUARDS;
}

static inline sk_triangles sk_team_triangles(const sk_team *team, int id) {
    return (sk_triangles){&team->floors[id], &team->eyes[id]};
}

/* episode.c: the event's time is filled in. */
void sk_engine_record(sk_episode *episode, sk_event event);
sk_squad sk_engine_squad(sk_episode *episode, const sk_role *role);

/* placing.c: false if memory runs out. Under --delay the two teams are placed apart. */
bool sk_engine_place(sk_episode *episode, bool guards, bool hiders);

/* sense.c. In a crowd, sensing relies on the guards' bins, which placing and measuring the overlap
 * leave filled. */
void sk_engine_sense(sk_episode *episode);
bool sk_engine_overlap(sk_episode *episode);
void sk_team_bin(sk_team *team);

/* hearing.c: footsteps are noted after each move, and heard with the next sensing. */
void sk_engine_footstep(sk_episode *episode, int hider, sk_point at);
void sk_engine_note_footsteps(sk_episode *episode);
void sk_engine_listen(sk_episode *episode);

/* doors.c */
void sk_engine_reset_doors(sk_episode *episode);
void sk_engine_open_doors(sk_episode *episode);
void sk_engine_give_key(sk_episode *episode, int hider, const char *key);
sk_barrier sk_engine_locks(const sk_episode *episode, sk_side side, int id);
void sk_engine_hold_at_locks(sk_episode *episode);

/* missions.c: judging follows each sensing; hiders who are leaving are dismissed before the next.
 */
void sk_engine_reset_missions(sk_episode *episode);
void sk_engine_judge_missions(sk_episode *episode);
void sk_engine_dismiss(sk_episode *episode);

/* reports.c: the measures' steps. They set the episode's failure. */
void sk_engine_start_tallies(sk_episode *episode);
void sk_engine_tally(sk_episode *episode);
void sk_engine_finish_tallies(sk_episode *episode, bool whole);

/* motion.c */
void sk_engine_move(sk_episode *episode);
void sk_engine_swing_cameras(sk_episode *episode);
bool sk_engine_plan(sk_episode *episode, sk_agent *agent, sk_mover *mover, sk_place goal);
void sk_engine_put(const sk_world *world, sk_team *team, int id, sk_place place);

/* Takes a straight step, unless a wall is in the way. */
bool sk_engine_step(const sk_world *world, sk_agent *agent, sk_triangles held, sk_point to);

/* compass.c */
void sk_compass_move(sk_episode *episode, sk_side side);

/* messages.c */
void sk_team_deliver(sk_team *team, sk_error *failure);
void sk_mailbag_free(sk_mailbag *bag);

#endif
