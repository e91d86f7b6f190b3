/* What a strategy is, what it may know and what it may do. docs/writing-strategies.md has a whole
 * example.
 *
 * `--search a+b` deals a team's members to strategies in turn. The members that share a strategy
 * are a squad, and once a tick the engine asks each squad to decide. It reads its members' percepts
 * and gives them orders. An order stands until it is carried out or replaced. Cameras are in the
 * team but in no squad.
 *
 * Nothing here leads to an opponent that is not seen, but for sk_squad_opponents, which answers
 * only strategies that declare SK_KNOWS_OPPONENTS. */
#ifndef SK_SIM_STRATEGY_H
#define SK_SIM_STRATEGY_H

#include "sim/overlay.h"
#include "sim/scenario.h"

/* ---- Percepts ---- */

typedef struct {
    int id; /* of the opponent */
    sk_point position, facing;
} sk_sighting;

typedef enum __attribute__((packed)) {
    SK_ORDER_NONE, /* standing: never ordered, stopped, or the last order is carried out */
    SK_ORDER_GO,
    SK_ORDER_FACE,
    SK_ORDER_STEP
} sk_order;

typedef struct {
    int id; /* from 0 in its team */
    int sighting_count;
    sk_point position;    /* in the walk layer, unless it is a camera */
    int32_t triangle;     /* of the walk mesh, holding `position`; a camera may have none */
    int32_t eye_triangle; /* the same in the sight mesh */
    sk_point facing;      /* a unit vector; sk_heading gives degrees */
    bool out;             /* caught, or gone at the end of its mission */
    bool seen;            /* by some opponent, on this tick */
    bool steered;         /* by hand, so that it ignores its strategy */
    bool camera;          /* a guard that the engine swings, and that takes no orders */
    bool running;         /* see sk_squad_run */
    bool hears;           /* a guard, on this tick: see sk_squad_noise */
    uint8_t hand_backs;   /* it changes on a return from being steered, however brief */
    sk_order order;
    sk_point goal; /* of its latest SK_ORDER_GO, moved into the walk layer */
    sk_point aim;  /* the unit direction of its latest SK_ORDER_FACE or SK_ORDER_STEP */
    const sk_sighting *sightings; /* the opponents that it sees, by id; valid for this tick */
} sk_agent;

static inline sk_place sk_agent_place(const sk_agent *agent) {
    return (sk_place){agent->position, agent->triangle};
}

/* Its place in the sight mesh. */
static inline sk_place sk_agent_eye(const sk_agent *agent) {
    return (sk_place){agent->position, agent->eye_triangle};
}

enum { SK_EVERYONE = -1 };

typedef struct {
    int from, to;     /* ids in the team; `to` may be SK_EVERYONE */
    const char *text; /* what it says: "done", "go to contour" */
    double number;    /* optional, NaN if absent */
    sk_point place;   /* optional, NaN if absent */
} sk_message;

/* ---- Strategies ---- */

typedef struct {
    const sk_role *role;
    const sk_world *world;       /* as in the role */
    const sk_settings *settings; /* as in the role */
    int size;                    /* as in the role */
    const int *members;          /* as in the role */

    /* The whole team, by id. A strategy that reads more than one agent's own entry when deciding
     * for it shares sight among team mates, and its documentation says so. */
    const sk_agent *team;

    int64_t episode_number;
    int64_t tick; /* from 0; the guards' clock is ahead by --delay */
    double time;
    sk_random random;  /* the squad's own stream for this episode */
    sk_arena *arena;   /* emptied when the episode ends; the engine checks it after each call */
    sk_finder *finder; /* for path queries of the strategy's own */
    void *state;       /* set by `start` */

    /* For sk_notices and its kin. Its doors are as they really are, whoever opened them. */
    const sk_vision *vision;

    sk_episode *episode; /* for the functions below only */
} sk_squad;

/* More flags of a strategy, after those of sim/world.h. */
enum {
    SK_KNOWS_OPPONENTS = 1 << 8,
    SK_CLEARS = 1 << 15,       /* it is always measured as by --clearing */
    SK_ONE_PER_PATROL = 1 << 9 /* unless told otherwise, its team has a guard for each patrol */
};

/* Only `decide` is required. A function that fails ends the run with its message. */
struct sk_strategy {
    const char *name;
    sk_side side;
    const char *summary;
    unsigned flags;
    /* Raise it whenever the strategy comes to play differently. 0 stands for the first, 1. */
    int revision;
    const sk_option *options; /* its own settings, which others may share; see sim/settings.h */
    const void *context;      /* the strategy's own, to tell variants apart */

    /* Before any input is read: refuses settings under which it makes no sense. */
    bool (*check)(const sk_settings *settings, sk_error *err);

    /* Once for each map and settings, before their episodes. It may refuse them. */
    bool (*prepare)(sk_role *role, sk_error *err);
    void (*release)(sk_role *role);

    /* Once an episode, after the first sensing. `finish` follows every `start` that succeeded,
     * however the episode ends. */
    bool (*start)(sk_squad *squad, sk_error *err);
    bool (*decide)(sk_squad *squad, sk_error *err);
    void (*finish)(sk_squad *squad);
};

/* ---- Orders. `id` is a member's id in its team. If memory runs out in any function from here on,
 * the engine ends the episode with that error when the strategy returns. ---- */

/* Follows the shortest path to `goal`, or to the nearest walkable point. Returns false, and the
 * agent stands, if there is no path, or none that its keys allow. On arrival its order becomes
 * SK_ORDER_NONE. */
bool sk_squad_go(sk_squad *squad, int id, sk_point goal);

/* As sk_squad_go, for a deliberate choice: it also records a `goal` event. `target` is the id of
 * the segment, spot or point chosen, or -1; `what` is "segment", "spot", "point" and so on. */
bool sk_squad_choose(sk_squad *squad, int id, sk_point goal, const char *what, int target);

/* Turns on the spot until it faces along `direction`, which may have any length but 0. */
void sk_squad_face(sk_squad *squad, int id, sk_point direction);

/* Takes one full step along `direction`, unless a wall is in the way. Under compass motion that is
 * on this tick, along the nearest compass direction; under path motion the agent turns first. */
void sk_squad_step(sk_squad *squad, int id, sk_point direction);

void sk_squad_stop(sk_squad *squad, int id);

/* From now on it moves at its body's run_speed; or at its speed again. */
void sk_squad_run(sk_squad *squad, int id, bool running);

/* Keeps the text, which must last, for sk_episode_state. A change is a `state` event. */
void sk_squad_set_state(sk_squad *squad, int id, const char *text);

/* Records a `bark` event: what the agent would say of its intention. */
void sk_squad_bark(sk_squad *squad, int id, const char *text);

enum { SK_COMPASS_POINTS = 16 };

/* Unit vectors: 0 is +x, 4 is +y. */
extern const sk_point sk_compass[SK_COMPASS_POINTS];

/* ---- Messages: sent on one tick, read on the next. ---- */

/* The text is copied. */
void sk_squad_send(sk_squad *squad, sk_message message);

/* for (sk_inbox inbox = sk_squad_inbox(squad, id); (message = sk_inbox_next(&inbox));)
 * gives those to `id` and others' to everyone, in the order sent. */
typedef struct {
    const sk_message *messages;
    const int *next;
    int id, direct, broadcast;
} sk_inbox;

sk_inbox sk_squad_inbox(const sk_squad *squad, int id);
const sk_message *sk_inbox_next(sk_inbox *inbox);

/* ---- Questions ---- */

/* The other team by id, and its size; NULL and 0 without SK_KNOWS_OPPONENTS. */
const sk_agent *sk_squad_opponents(const sk_squad *squad, int *count);

/* A team mate's own figures. */
static inline const sk_body *sk_squad_body(const sk_squad *squad, int id) {
    return sk_scenario_body(squad->role->scenario, squad->role->side, id);
}

/* Where the nearest noise is that a guard `hears`. */
sk_point sk_squad_noise(const sk_squad *squad, int id);

/* The doors that a team mate may not pass. */
sk_barrier sk_squad_locks(const sk_squad *squad, int id);

/* Whether no lock stands between a team mate and a walkable place of its region. */
bool sk_squad_may_reach(sk_squad *squad, int id, sk_place place);

/* How many stops of its mission a hider has done. */
int sk_squad_stops_done(const sk_squad *squad, int id);

/* The waypoints that a member has yet to reach, ending at its goal. Valid until its next order. */
const sk_place *sk_squad_route(const sk_squad *squad, int id, int *count);

/* Path distance between the walkable points nearest to these; INFINITY if there is no path. These
 * distances take no notice of locks. */
double sk_squad_distance(sk_squad *squad, sk_point from, sk_point to);

/* Path distances from a point to every spot, or every segment's midpoint (SK_NEEDS_SEGMENTS). */
void sk_squad_spot_distances(sk_squad *squad, sk_point from, double *distances);
void sk_squad_segment_distances(sk_squad *squad, sk_point from, double *distances);

/* From a team mate to one segment's midpoint. */
double sk_squad_segment_distance(sk_squad *squad, int id, int segment);

#endif
