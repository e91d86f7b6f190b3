/* Private to lib/live: what its files share. */
#ifndef SK_LIVE_PRIVATE_H
#define SK_LIVE_PRIVATE_H

#include "draw/pack.h"
#include "gap/answer.h"
#include "import/finish.h"
#include "live/live.h"
#include "run/record.h"

/* A level's world. Making a table that it lacked adds another, since games still use this one. */
typedef struct sk_live_world {
    sk_map map;
    sk_map_world loaded;
    sk_sight *views; /* of the sight layer */
    struct sk_live_world *older;
} sk_live_world;

/* What a map's tables say of the gap to explore. */
typedef struct {
    bool read;
    double cell, speed, t1;
    sk_point from, to; /* NaN if they have no gap */
    double seconds;
    unsigned styles;
    sk_absences absences;
    SK_VEC(sk_box) unknown;
} sk_live_gap;

/* A map, loaded when the page first asks for it. */
typedef struct {
    const char *name;
    sk_layers layers;
    sk_live_world *world;
    sk_live_gap gap;
    json_t *explored; /* the explorer's latest request */
    size_t save;      /* the explorer's latest, from 1 */
    uint64_t saved_painting;
} sk_live_level;

/* Rows on their way into the database. */
typedef struct {
    enum { SK_SAVE_WAITING, SK_SAVE_DONE, SK_SAVE_FAILED } state;
    sk_dataset *rows;       /* of one map; NULL for a rating */
    char run[SK_HASH_SIZE]; /* empty for a gap */
    int64_t episode;
    double rating;
    bool insists;  /* it goes on waiting after any failure */
    bool hindered; /* by such a failure */
    bool renamed;  /* its map, since the database has another level of that name */
    sk_error news; /* where it was saved, or why not */
} sk_live_save;

/* A game's place in a study. */
typedef struct {
    const char *participant; /* NULL outside a study */
    const char *condition;
    int order, trial; /* trial 0 is the practice */
    bool own_eyes, cues;
} sk_live_trial;

typedef struct {
    int64_t serial; /* by which a page asks for it */
    sk_live_level *level;
    sk_live_world *on;
    json_t *changed; /* the settings that the page chose */
    sk_arena texts;
    sk_scenario *scenario;
    sk_episode *episode;
    int64_t number;
    sk_journal journal;
    double owed;    /* seconds asked for that did not make a whole tick */
    sk_squad *hand; /* steers agent 0 of `side`; NULL when only watching */
    sk_side side;
    size_t save;   /* its latest, from 1; saving also ends it */
    bool replaced; /* its page has started another, and said so */
    sk_live_trial trial;
} sk_live_game;

/* A level with the explorer's painting, kept until that changes. */
typedef struct {
    sk_live_level *on;
    uint64_t painting; /* a hash */
    sk_layers layers;
    sk_mesh *walk;
    sk_gap_level tiled;
    sk_grid grid;
} sk_live_sketch;

/* One row of a study's file. */
typedef struct {
    const char *words; /* its cells, which name it in the table `trials` */
    size_t map;
    sk_side side;
    bool own_eyes, cues;
    sk_settings settings;
} sk_live_condition;

typedef struct {
    SK_VEC(sk_live_condition) conditions;
    sk_live_condition practice;
    SK_VEC(struct sk_participant *) participants;
    sk_arena arena;
} sk_live_study;

struct sk_live {
    sk_live_options options;
    sk_live_level *levels;        /* by map */
    SK_VEC(sk_live_game *) games; /* oldest first */
    int64_t serial;               /* of the latest game */
    SK_VEC(sk_live_save) saves;
    double next_try; /* of the saves that wait, by sk_seconds */
    bool closing;    /* no page is left to tell of a failure, so every save insists */
    sk_live_sketch drawn;
    sk_live_study study;
};

/* Each adds members to the open object of the reply. */
typedef bool sk_live_action(sk_live *live, json_t *request, sk_text *reply, sk_error *err);
sk_live_action sk_live_start, sk_live_step, sk_live_end, sk_live_saving, sk_live_explore,
    sk_live_label, sk_live_lead;

/* ---- session.c ---- */

/* A request's pair of numbers, or NaNs if it is anything else or out of all range. */
sk_point sk_request_point(const json_t *pair);

static inline int64_t sk_request_integer(const json_t *request, const char *key) {
    return json_integer_value(json_object_get(request, key));
}

/* Adds the scene to the reply, and frees it. */
bool sk_reply_scene(sk_text *reply, const char *key, sk_scene *scene, sk_error *err);

/* ---- levels.c ---- */

/* NULL on failure. */
sk_live_level *sk_live_level_at(sk_live *live, int64_t index, sk_error *err);
void sk_live_level_free(sk_live_level *level);

/* The starting values, with those that were not given chosen to suit the level. */
bool sk_live_level_settings(const sk_live *live, const sk_live_level *level, sk_settings *settings,
                            sk_arena *texts, sk_error *err);

/* Settles and checks the settings, and makes what their strategies need. */
bool sk_live_level_prepare(sk_live *live, sk_live_level *level, sk_settings *settings,
                           sk_error *err);

/* ---- game.c ---- */

/* Adds a game, which copies the settings but not their texts. `role` is a side's name, or else the
 * game is watched. NULL on failure. */
sk_live_game *sk_live_game_new(sk_live *live, sk_live_level *level, sk_settings settings,
                               int64_t number, const char *role, sk_error *err);
sk_live_game *sk_live_game_find(const sk_live *live, int64_t serial);
void sk_live_game_drop(sk_live *live, sk_live_game *game);

/* Whether it is saved, or waits to be. */
bool sk_live_game_is_kept(const sk_live *live, const sk_live_game *game);

/* Whether someone has played in it, and that is not kept. */
bool sk_live_game_is_unfinished(const sk_live *live, const sk_live_game *game);

/* Adds the members by which a page shows it. */
bool sk_live_game_describe(const sk_live *live, const sk_live_game *game, sk_text *reply,
                           sk_error *err);

/* ---- steer.c ---- */

/* Plays the time that a request asks for, under its keys and clicks. */
bool sk_live_advance(sk_live_game *game, const json_t *request, sk_error *err);

/* ---- frame.c ---- */

bool sk_live_backdrop(const sk_live_game *game, sk_text *reply, sk_error *err);
bool sk_live_frame(const sk_live_game *game, bool own_eyes, sk_text *reply, sk_error *err);

/* ---- status.c: the game in words ---- */

void sk_live_aim(const sk_live_game *game, sk_text *words);
void sk_live_outcome(const sk_live_game *game, bool stopped, sk_text *words);
bool sk_live_status(const sk_live_game *game, bool kept, sk_text *reply, sk_error *err);

/* ---- saves.c ---- */

/* Takes over the save's rows, tries it, and returns its number from 1; or 0 on failure. */
size_t sk_live_save_add(sk_live *live, sk_live_save save, sk_error *err);
bool sk_live_save_game(sk_live *live, sk_live_game *game, sk_error *err);

/* Adds "saved", "saving" or "unsaved" to the reply. */
void sk_live_save_tell(const sk_live *live, size_t number, sk_text *reply);

/* Puts what still waits into files of its own. */
bool sk_live_saves_rescue(sk_live *live, sk_error *err);

/* Loads those tables of the database, if it exists, into a new dataset: one map's rows, or all if
 * that is NULL. NULL on failure. */
sk_dataset *sk_live_read_saved(const sk_live *live, const char *tables, const char *map,
                               sk_error *err);

/* ---- sketch.c and explorer.c ---- */

/* Reads level->gap if it has not been. */
bool sk_live_read_gap(const sk_live *live, sk_live_level *level, sk_error *err);
bool sk_live_sketch_update(sk_live *live, const json_t *request, sk_error *err);
void sk_live_sketch_free(sk_live_sketch *drawn);

/* Saves the level's painting, if it has one that is not saved. */
bool sk_live_save_painting(sk_live *live, sk_live_level *level, sk_error *err);

/* ---- conditions.c and study.c ---- */

enum { SK_MOST_CONDITIONS = 64 };

bool sk_live_read_conditions(sk_live *live, sk_error *err);

/* The number of orders in which `count` conditions are played, and the condition at a place in one.
 */
int sk_balanced_orders(int count);
int sk_balanced_condition(int count, int order, int place);

bool sk_live_study_open(sk_live *live, sk_error *err);
void sk_live_study_describe(const sk_live *live, sk_text *json);

#endif
