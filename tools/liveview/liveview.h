/* What liveview's files share. The page holds the controls and draws the scenes that it is sent;
 * every rule of the game and of the gaps stays here. */
#ifndef LIVEVIEW_H
#define LIVEVIEW_H

#include "cli/settings.h"
#include "cli/stage.h"
#include "draw/pack.h"
#include "draw/type.h"
#include "gap/answer.h"
#include "import/finish.h"
#include "run/record.h"
#include "server.h"

/* A map, loaded when the page first asks for it. */
typedef struct {
    sk_map *map;
    sk_layers layers;
    sk_map_world loaded;
    sk_sight *views; /* of the world's sight layer */
} level;

/* The episode on show. */
typedef struct {
    level *on;
    sk_scenario *scenario;
    sk_episode *episode;
    int64_t number;
    sk_journal journal;
    double owed;    /* seconds asked for that did not make a whole tick */
    sk_squad *hand; /* steers agent 0 of `side`; NULL when only watching */
    sk_side side;
    bool saved;     /* which also ends it */
    int64_t serial; /* tells a page that another has started a game since */
} game;

/* A level with the explorer's painting, kept until that changes. */
typedef struct {
    level *on;
    uint64_t painting; /* a hash */
    sk_layers layers;
    sk_mesh *walk;
    sk_gap_level tiled;
    sk_grid grid;
} sketch;

typedef struct {
    int port;
    const char *save;
    sk_point blank;
    double cell;
    sk_arena texts; /* of the settings */

    sk_stage *stage;
    sk_settings settings; /* from the flags */
    level *levels;        /* by map */
    game playing;
    sketch drawn;
} session;

/* session.c */
bool session_begin(sk_stage *stage, sk_error *err);
bool session_run(sk_stage *stage, sk_error *err);

/* The level that a request's `map` numbers; NULL on failure. */
level *session_level(session *live, const json_t *request, sk_error *err);

/* A request's pair of numbers, or NaNs if it is anything else or out of all range. */
sk_point request_point(const json_t *pair);

/* Appends `"name":` and the scene, which it frees. */
bool reply_scene(sk_text *reply, const char *name, sk_scene *scene, sk_error *err);

/* Appends `"saved":` and a sentence, which also goes to standard error. */
void reply_saved(sk_text *reply, const session *live, const char *what, const char *name);

/* game.c */
bool game_start(session *live, const json_t *request, sk_text *reply, sk_error *err);
bool game_step(session *live, const json_t *request, sk_text *reply, sk_error *err);
bool game_save(session *live, const json_t *request, sk_text *reply, sk_error *err);
void game_free(game *playing);

/* frame.c: both append the members of a JSON object. */
bool frame_add_backdrop(const game *playing, sk_text *reply, sk_error *err);
bool frame_add_moment(const game *playing, bool own_eyes, sk_text *reply, sk_error *err);

/* sketch.c */
bool sketch_update(session *live, const json_t *request, sk_error *err);
void sketch_free(sketch *drawn);

/* explorer.c */
bool explorer_open(session *live, const json_t *request, sk_text *reply, sk_error *err);
bool explorer_label(session *live, const json_t *request, sk_text *reply, sk_error *err);

#endif
