/* The engine's insides, shared by the files that make up a tick. Strategies do not include this. */
#ifndef SK_SIM_ENGINE_H
#define SK_SIM_ENGINE_H

#include "sim/bins.h"
#include "sim/episode.h"

/* The most strategies that one team can be dealt. */
enum { SK_SQUAD_LIMIT = 16 };

/* One side's motion in one tick. */
typedef struct {
    double stride;
    sk_point turn;   /* the cosine and sine of the most that it turns */
    double cos_snap; /* a direction at least this well aligned is reached in the tick */
} sk_gait;

struct sk_scenario {
    const sk_world *world;
    sk_settings settings;
    sk_body body[SK_SIDES];
    double longest_range; /* of the two sides */
    sk_gait gait[SK_SIDES];
    int team_size[SK_SIDES];
    bool many_pairs, many_guards; /* too many to try every guard with every hider, or guard */
    int64_t ticks;                /* in a whole episode */
    int64_t glance_ticks;         /* for which a draw of --miss holds */
    double rate;                  /* ticks per second */
    sk_brief briefs[SK_SIDES * SK_SQUAD_LIMIT];
    int brief_count; /* those prepared */
    SK_VEC(const char *) notes;
    sk_arena arena;
};

/* A copy of the triangle that holds an agent. Most steps stay inside it, and so need no mesh. */
typedef struct {
    sk_point corners[3];
    double doubt; /* rounding may put a side's test off by this much */
    int32_t triangle;
} sk_cell;

/* True only well inside. */
static inline bool sk_cell_holds(const sk_cell *cell, sk_point point) {
    sk_point a = sk_sub(cell->corners[0], point);
    sk_point b = sk_sub(cell->corners[1], point);
    sk_point c = sk_sub(cell->corners[2], point);
    double least = SK_MIN(sk_cross(a, b), sk_cross(b, c));
    return SK_MIN(least, sk_cross(c, a)) > cell->doubt;
}

/* An agent's cells in the walk mesh, and in the sight mesh if that is another. A team keeps them in
 * arrays of their own, as they are all that most of a crowd's steps read. */
typedef struct {
    sk_cell *floor, *eye;
} sk_footing;

/* Whether a step to there stays well inside both. */
static inline bool sk_footing_holds(const sk_world *world, sk_footing footing, sk_point point) {
    return sk_cell_holds(footing.floor, point) &&
           (world->sight == world->walk || sk_cell_holds(footing.eye, point));
}

/* What else the engine keeps of an agent, beside its percept. */
typedef struct {
    int next;        /* its next waypoint */
    sk_path path;    /* of SK_ORDER_GO */
    sk_point course; /* path motion: the direction of the next waypoint */
    double distance; /* and how far off that is */
    double shortest; /* compass motion: the least that has been left of the path at a tight place */
    int setbacks;    /* compass motion: tight steps since that fell */

    bool arrived, leaving; /* a hider at its goal, unseen; and one whose game that ends */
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
    sk_cell *floors, *eyes;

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
} sk_contact;

struct sk_episode {
    const sk_scenario *scenario;
    const sk_world *world;
    sk_team teams[SK_SIDES];
    sk_squad squads[SK_SIDES * SK_SQUAD_LIMIT];
    int started; /* squads that are owed a `finish` */
    sk_squad hands[SK_SIDES];
    sk_brief hand_briefs[SK_SIDES];
    sk_finder *finder;

    int64_t number, tick;
    double time;
    bool over;
    sk_random miss_random;
    sk_contact *contacts; /* by hider */
    int *in_view;         /* the hiders that guards see */
    int in_view_count;

    int64_t measured_ticks, alert_ticks, overlap_ticks;
    sk_measures measures; /* but for the shares */
    SK_VEC(sk_event) events;

    sk_error failure; /* of a call that cannot return one; its status is SK_OK until then */
    sk_arena lasting; /* as long as the sk_episode */
    sk_arena passing; /* for one episode */
};

static inline sk_side sk_other_side(sk_side side) {
    return side == SK_GUARDS ? SK_HIDERS : SK_GUARDS;
}

static inline sk_place sk_agent_place(const sk_agent *agent) {
    return (sk_place){agent->position, agent->triangle};
}

static inline sk_place sk_team_eye(const sk_team *team, int id) {
    return (sk_place){team->agents[id].position, team->agents[id].eye_triangle};
}

static inline sk_footing sk_team_footing(const sk_team *team, int id) {
    return (sk_footing){&team->floors[id], &team->eyes[id]};
}

/* episode.c: the event's time is filled in. */
void sk_engine_record(sk_episode *episode, sk_event event);

/* placing.c: false if memory runs out. */
bool sk_engine_place(sk_episode *episode);

/* sense.c. In a crowd, sensing relies on the guards' bins, which placing and measuring the overlap
 * leave filled. */
void sk_engine_sense(sk_episode *episode);
bool sk_engine_overlap(sk_episode *episode);
void sk_team_bin(sk_team *team);

/* goals.c: judging follows each sensing; hiders who are leaving are dismissed before the next. */
void sk_engine_judge_goals(sk_episode *episode);
void sk_engine_dismiss(sk_episode *episode);

/* motion.c */
void sk_engine_move(sk_episode *episode);
bool sk_engine_plan(sk_episode *episode, sk_agent *agent, sk_mover *mover, sk_place goal);
void sk_engine_put(const sk_world *world, sk_team *team, int id, sk_place place);

/* Takes a straight step, unless a wall is in the way. */
bool sk_engine_step(const sk_world *world, sk_agent *agent, sk_footing footing, sk_point to);

/* compass.c */
void sk_compass_move(sk_episode *episode, double stride, sk_team *team);

/* messages.c */
void sk_team_deliver(sk_team *team, sk_error *failure);
void sk_mailbag_free(sk_mailbag *bag);

#endif
