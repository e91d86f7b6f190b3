/* skulk for games: build a level from polygons, and step guards and hiders through it.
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
 * Games on one level may be stepped on different threads, but not while another is being made. */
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

/* These take an agent from its strategy for the rest of the episode. The first puts it at the
 * nearest walkable point, as a game does with its player before each step; the second has it walk
 * there. False if there is no such agent in play, or no path. */
bool skulk_game_place(skulk_game *game, skulk_team team, int id, skulk_point position,
                      double heading);
bool skulk_game_send(skulk_game *game, skulk_team team, int id, skulk_point goal);

/* A row of the `events` table. Its texts last until the next start. */
typedef struct {
    double time;
    const char *kind; /* "sighted", "lost", "eliminated", "goal" or "bark" */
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

#ifdef __cplusplus
}
#endif

#endif
