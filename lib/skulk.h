/* skulk for games: load a level or build one from polygons, and step guards and hiders through it.
 *
 *     skulk_level *level = skulk_level_new(&error);
 *     skulk_level_add_ring(level, SKULK_BOTH_LAYERS, corners, 4, false, &error);
 *     skulk_game *game = skulk_game_new(level, "search=propagate guards=3", &error);
 *     while (!skulk_game_over(game))
 *         skulk_game_step(game, &error);
 *
 * Link with -lskulk -lm -pthread. Lengths are in the level's units, times in seconds, and headings
 * in degrees from +x toward +y. A function that fails returns false or NULL and fills `error`,
 * which may itself be NULL. Nothing prints or exits.
 *
 * Games on one level may be stepped on different threads, but not while another is being made. Each
 * game or batch serves one thread at a time. */
#ifndef SKULK_H
#define SKULK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skulk_level skulk_level;
typedef struct skulk_game skulk_game;

typedef struct {
    char message[1024];
} skulk_error;

typedef struct {
    double x, y;
} skulk_point;

typedef enum { SKULK_GUARDS, SKULK_HIDERS } skulk_team;

/* Where an agent's centre may stand, and where light travels. Walk lies inside sight. */
typedef enum { SKULK_WALK_LAYER = 1, SKULK_SIGHT_LAYER = 2, SKULK_BOTH_LAYERS = 3 } skulk_layers;

const char *skulk_version(void);

/* ---- Levels. Add everything before making the first game. ---- */

skulk_level *skulk_level_new(skulk_error *error);

/* One map of a stream (a .sk file) as the tools wrote it; `map` may be NULL if there is only one.
 * More may be added to it. */
skulk_level *skulk_level_load(const void *bytes, size_t length, const char *map,
                              skulk_error *error);

/* Free its games first. */
void skulk_level_free(skulk_level *level);

/* An outline of free space or, with `hole`, an obstacle in the latest outline. Rings go either way
 * round, and may touch at points but not cross or overlap. */
bool skulk_level_add_ring(skulk_level *level, skulk_layers layers, const skulk_point *points,
                          size_t count, bool hole, skulk_error *error);

/* Optional. A level with no segments or no spots of its own gets those that skeletonize, segmentize
 * and hidespots give by default, which suit metres. Segments join at exactly equal ends. */
bool skulk_level_add_segment(skulk_level *level, skulk_point a, skulk_point b, skulk_error *error);
bool skulk_level_add_spot(skulk_level *level, skulk_point spot, skulk_error *error);

/* Optional: where an agent starts, instead of at random. */
bool skulk_level_add_start(skulk_level *level, skulk_team team, int agent, skulk_point position,
                           double heading, skulk_error *error);

/* The rows of the tables of stealth. Points and texts are copied, and any text may be NULL. */

/* One agent's own figures; NaN means the setting's. A guard of speed 0 is a camera. */
typedef struct {
    double speed, run_speed, turn, sight, fov, hearing, pan, period;
    const char *name;
} skulk_body;

typedef struct {
    int guard;
    skulk_point position;
    double wait, heading; /* while it waits; NaN for none */
} skulk_waypoint;

typedef struct {
    const skulk_point *points;
    size_t count;
    double visibility, loudness; /* 1 is as usual. Where zones overlap, the last holds. */
    const char *name;
} skulk_zone;

typedef struct {
    skulk_point a, b; /* from wall to wall */
    const char *key, *name;
} skulk_door;

typedef struct {
    int hider;
    skulk_point position;
    double wait;
    const char *key, *name;
} skulk_stop;

/* All NaN. */
skulk_body skulk_body_defaults(void);

bool skulk_level_add_body(skulk_level *level, skulk_team team, int agent, const skulk_body *body,
                          skulk_error *error);
bool skulk_level_add_zone(skulk_level *level, const skulk_zone *zone, skulk_error *error);
bool skulk_level_add_door(skulk_level *level, const skulk_door *door, skulk_error *error);

/* A guard's patrol and a hider's mission are in the order added. A goal is a mission by itself. */
bool skulk_level_add_waypoint(skulk_level *level, const skulk_waypoint *waypoint,
                              skulk_error *error);
bool skulk_level_add_stop(skulk_level *level, const skulk_stop *stop, skulk_error *error);
bool skulk_level_add_goal(skulk_level *level, int hider, skulk_point position, skulk_error *error);

typedef struct {
    const skulk_point *points; /* with free space on the left */
    size_t count;
    bool hole;
} skulk_ring;

/* These read a level back, and are false past the last. What they point to lasts until the level is
 * added to or freed. */
bool skulk_level_ring(const skulk_level *level, skulk_layers layer, size_t index, skulk_ring *ring);
bool skulk_level_zone(const skulk_level *level, size_t index, skulk_zone *zone);
bool skulk_level_door(const skulk_level *level, size_t index, skulk_door *door);
bool skulk_level_stop(const skulk_level *level, size_t index, skulk_stop *stop);

/* Questions about the walls alone. For adding and for threads, each counts as making a game.
 * `ends` has two points for each answer. From within a wall nothing is seen, and with no path the
 * distance is infinite. */
bool skulk_level_sees(skulk_level *level, const skulk_point *ends, size_t count, bool *answers,
                      skulk_error *error);
bool skulk_level_distances(skulk_level *level, const skulk_point *ends, size_t count,
                           double *answers, skulk_error *error);

/* How far one could walk from a point, in `rays` directions that go evenly round from +x. */
bool skulk_level_lidar(skulk_level *level, const skulk_point *from, int rays, double *answers,
                       skulk_error *error);

/* The segments, once a game that searches them has been made. */
size_t skulk_level_segment_count(const skulk_level *level);
bool skulk_level_segment(const skulk_level *level, size_t index, skulk_point *a, skulk_point *b);

/* ---- Games ---- */

/* `settings` are simulate's, as "search=diffuse guards=4 sight=12" or "preset=robot"; NULL for the
 * defaults. The game starts at episode 0. */
skulk_game *skulk_game_new(skulk_level *level, const char *settings, skulk_error *error);
void skulk_game_free(skulk_game *game);

/* Starts again. Left alone, the episode plays as it does in simulate. */
bool skulk_game_start(skulk_game *game, int64_t episode, skulk_error *error);

/* Plays one tick. */
bool skulk_game_step(skulk_game *game, skulk_error *error);

/* Plays as many ticks as are due after a frame of so many seconds, and carries the rest over. */
bool skulk_game_advance(skulk_game *game, double seconds, skulk_error *error);

/* What is carried over, as a share of a tick from 0 to 1: for drawing between two ticks. */
double skulk_game_blend(const skulk_game *game);

/* What simulate would warn of in these settings, one at a time; false past the last. */
bool skulk_game_warning(const skulk_game *game, size_t index, skulk_error *warning);

bool skulk_game_over(const skulk_game *game);
double skulk_game_time(const skulk_game *game);

typedef struct {
    skulk_point position;
    double heading;
    bool seen; /* by the other team */
    bool out;  /* eliminated */
} skulk_agent;

int skulk_game_team_size(const skulk_game *game, skulk_team team);

/* False if there is no such agent. */
bool skulk_game_agent(const skulk_game *game, skulk_team team, int id, skulk_agent *agent);

/* What else an agent knows, and is doing. */
typedef struct {
    int sightings;     /* the opponents that it sees */
    bool hears;        /* a guard */
    skulk_point noise; /* the nearest that it hears */
    int stops_done;    /* a hider */
    bool busy;         /* with an order */
    bool running, camera;
    bool steered;      /* by the game, and not by its strategy */
    const char *state; /* "patrolling", "chasing"; "" under a strategy that has none */
    double awareness;  /* from 0 to 1; NaN under a strategy that has none */
} skulk_percept;

typedef struct {
    int from, to; /* in the team; -1 is everyone */
    const char *text;
} skulk_message;

/* These are false if there is no such agent, sighting or message. The body is as played, with the
 * settings worked in. Messages are those that arrive on this tick, and last until the next. */
bool skulk_game_percept(const skulk_game *game, skulk_team team, int id, skulk_percept *percept);
bool skulk_game_sighting(const skulk_game *game, skulk_team team, int id, int index, int *opponent);
bool skulk_game_body(const skulk_game *game, skulk_team team, int id, skulk_body *body);
bool skulk_game_message(const skulk_game *game, skulk_team team, int index, skulk_message *message);

/* The outline of what an agent sees, cut by walls and closed doors. It lasts until the next call.
 */
bool skulk_game_cone(const skulk_game *game, skulk_team team, int id, skulk_ring *outline,
                     skulk_error *error);

/* ---- Orders. Each takes an agent from its strategy, until it is handed back or the game starts
 * again. One that is false changes nothing: there is no such agent in play, it is a camera, a
 * number is not finite, or there is no path. ---- */

/* The first puts it at the nearest walkable point, as a game does with its player before each step.
 * Before the first step, the episode begins anew with it there. The second has it walk there. */
bool skulk_game_place(skulk_game *game, skulk_team team, int id, skulk_point position,
                      double heading);
bool skulk_game_send(skulk_game *game, skulk_team team, int id, skulk_point goal);

/* Keeps stepping that way until the next order. */
bool skulk_game_move(skulk_game *game, skulk_team team, int id, double heading);
bool skulk_game_face(skulk_game *game, skulk_team team, int id, double heading);
bool skulk_game_halt(skulk_game *game, skulk_team team, int id);
bool skulk_game_run(skulk_game *game, skulk_team team, int id, bool running);
bool skulk_game_bark(skulk_game *game, skulk_team team, int id, const char *text);
bool skulk_game_tell(skulk_game *game, skulk_team team, const skulk_message *message);

/* Its strategy commands it again. */
bool skulk_game_hand_back(skulk_game *game, skulk_team team, int id);

/* Guards within `loudness` times their hearing hear it on the next tick. */
bool skulk_game_make_noise(skulk_game *game, skulk_point place, double loudness);

/* Whatever their keys, no hider may pass the door; or all may. False if there is no such door. */
bool skulk_game_lock(skulk_game *game, int door, bool locked);

/* ---- What happened ---- */

/* A row of the `events` table. Its texts last until the episode begins anew or is restored. */
typedef struct {
    double time;
    const char *kind; /* "sighted", "lost", "eliminated", "heard", "state", "bark" and so on */
    skulk_team team;
    int agent;
    int target; /* -1 if none */
    skulk_point place;
    const char *text; /* "" if none */
} skulk_event;

/* Gives each event once, in order; false when there is no more for now. */
bool skulk_game_next_event(skulk_game *game, skulk_event *event);

/* Fills one value for each segment. False if the guards keep no belief, or are chasing. */
bool skulk_game_belief(const skulk_game *game, float *values);

/* A measure so far, by its column in `episodes` ("alert_pct"); NaN if it is empty or unknown. */
double skulk_game_measure(const skulk_game *game, const char *name);

/* The measures' names; NULL past the last. */
const char *skulk_game_measure_name(const skulk_game *game, size_t index);

typedef enum {
    SKULK_ON_SEGMENTS,
    SKULK_ON_POINTS,
    SKULK_ON_CELLS,
    SKULK_ON_GUARDS,
    SKULK_ON_DOORS
} skulk_overlay_on;

/* Values from 0 to 1 that a strategy or a measure shows: "belief", "awareness", "open". */
typedef struct {
    const char *name;
    skulk_overlay_on on;
    size_t count;
    double side; /* of a cell */
} skulk_overlay;

/* False past the last. */
bool skulk_game_overlay(const skulk_game *game, size_t index, skulk_overlay *overlay);

/* Fills `count` values and, for points and cells, as many `places` unless that is NULL. False if
 * there is no such overlay, or it shows nothing now. */
bool skulk_game_read_overlay(const skulk_game *game, const char *name, float *values,
                             skulk_point *places);

/* ---- Saving. A save is the episode's number and the orders so far, in bytes that suit any system.
 * Restoring plays them again, so it takes as long as those ticks do. ---- */

/* Returns the size of the save, and writes it if there is room. */
size_t skulk_game_save(const skulk_game *game, void *bytes, size_t room);

/* Into a game with the same level and settings. After a failure the game is as it was. */
bool skulk_game_restore(skulk_game *game, const void *bytes, size_t length, skulk_error *error);

/* ---- Batches: many games that share one preparation, stepped together for learning. The manual's
 * page on Python has the observations and rewards. ---- */

typedef struct skulk_batch skulk_batch;

typedef struct {
    int size; /* games; game i is on level i % count */
    int threads;
    int lidar;           /* rays */
    int ask_every;       /* ticks in a step */
    bool guards, hiders; /* whether the caller plays that team */
    bool once;           /* a game that ends stays over, instead of starting again */
} skulk_batch_options;

/* `motion` defaults to compass. To play part of a team, give "search=external+coverage". */
skulk_batch *skulk_batch_new(skulk_level *const *levels, size_t count, const char *settings,
                             const skulk_batch_options *options, skulk_error *error);
void skulk_batch_free(skulk_batch *batch);

/* The agents that the caller plays, guards first; false past the last. */
bool skulk_batch_agent(const skulk_batch *batch, int index, skulk_team *team, int *id);

/* The floats in one agent's observation. */
int skulk_batch_features(const skulk_batch *batch);

/* Game i starts episode `first + i` under that seed, and goes on by `size` episodes at a time. */
bool skulk_batch_reset(skulk_batch *batch, uint64_t seed, int64_t first, float *observations,
                       skulk_error *error);

/* The caller's arrays. */
typedef struct {
    float *observations;          /* by game, agent and feature */
    float *rewards;               /* by game and agent */
    bool *terminated, *truncated; /* by game: its rules ended it, or its time ran out */
    float *last_observations;     /* or NULL; written only for games that end */
} skulk_batch_results;

/* `actions` are by game and agent: 0 to 15 step along a compass direction, and 16 stands. */
bool skulk_batch_step(skulk_batch *batch, const int64_t *actions,
                      const skulk_batch_results *results, skulk_error *error);

/* One of its games, to read; or NULL. It keeps no events, and cannot be saved. */
const skulk_game *skulk_batch_game(const skulk_batch *batch, int index);

/* A measure of the latest episode that each game has ended, or NaN. */
void skulk_batch_measure(const skulk_batch *batch, const char *name, double *values);

#ifdef __cplusplus
}
#endif

#endif
