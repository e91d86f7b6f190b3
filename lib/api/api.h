/* Private to lib/api: what stands behind skulk.h's levels and games. */
#ifndef SK_API_API_H
#define SK_API_API_H

#include "sight/lines.h"
#include "sight/outline.h"
#include "sim/episode.h"
#include "skulk.h"

struct skulk_level {
    sk_shape walk, sight;
    sk_features features; /* until the world takes them */
    sk_world *world;      /* made for the first game or question */
    sk_lines *lines;      /* made for the first question of sight */
};

/* One episode in play, with all that the game has done to it. */
typedef struct {
    sk_episode *episode;
    int64_t number, steps;
    size_t events_given;
    double spare;           /* ticks that are due, less than one */
    SK_VEC(uint8_t) inputs; /* packed by inputs.c */
    sk_point *courses;      /* guards, then hiders: the way that each keeps stepping, or (0, 0) */
    bool has_courses;
    bool rearranged; /* someone was placed before the first step, so it must begin anew */
} sk_api_play;

struct skulk_game {
    sk_api_play play;
    sk_scenario *scenario;
    sk_arena texts;   /* of the settings */
    sk_error failure; /* of a call that cannot return one; the next step does */
    float *awareness; /* room for that overlay */
    sk_sight *views;  /* made for the first cone */
    sk_cone_outline cone;
};

/* furnish.c: the second also makes whatever these SK_NEEDS_ flags call for that was not added. */
bool sk_api_make_world(skulk_level *level, sk_error *err);
bool sk_api_furnish(skulk_level *level, unsigned needs, sk_error *err);

/* game.c. A game that was given its scenario is opened, and closed after a failure too. */
sk_scenario *sk_api_scenario(skulk_level *level, const sk_settings *settings, sk_error *err);
bool sk_api_open(skulk_game *game, sk_error *err);
void sk_api_close(skulk_game *game);
double sk_api_reading(const sk_readings *readings, const char *name);

/* inputs.c. Whatever reads or changes a game goes through sk_api_ready first. */
bool sk_api_play_open(sk_api_play *play, const sk_scenario *scenario, sk_error *err);
void sk_api_play_close(sk_api_play *play);
bool sk_api_play_step(sk_api_play *play, sk_error *err);
skulk_game *sk_api_ready(const skulk_game *game);

/* Starts the episode, and plays its inputs up to that step. */
bool sk_api_replay(sk_api_play *play, int64_t steps, sk_error *err);

/* errors.c: returns `ok`, and hands on the message if that is false. */
bool sk_api_report(bool ok, const sk_error *err, skulk_error *error);

_Static_assert(sizeof(sk_point) == sizeof(skulk_point),
               "arrays of points are handed over as they are");

static inline sk_point sk_api_point(skulk_point point) {
    return (sk_point){point.x, point.y};
}

static inline skulk_point sk_api_public_point(sk_point point) {
    return (skulk_point){point.x, point.y};
}

static inline sk_side sk_api_side(skulk_team team) {
    return team == SKULK_GUARDS ? SK_GUARDS : SK_HIDERS;
}

/* NULL if there is none. */
static inline const sk_agent *sk_api_agent(const sk_api_play *play, sk_side side, int id) {
    int count;
    const sk_agent *agents = sk_episode_team(play->episode, side, &count);
    return id >= 0 && id < count ? &agents[id] : NULL;
}

static inline sk_point *sk_api_course(const sk_api_play *play, sk_side side, int id) {
    int guards = sk_episode_scenario(play->episode)->team_size[SK_GUARDS];
    return &play->courses[side == SK_GUARDS ? id : guards + id];
}

/* Saved games are words of 64 bits, with the lowest byte first. */
enum { SK_WORD = 8 };

static inline void sk_words_put(uint8_t *bytes, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count * SK_WORD; i++)
        bytes[i] = (uint8_t)(words[i / SK_WORD] >> 8 * (i % SK_WORD));
}

static inline void sk_words_get(const uint8_t *bytes, uint64_t *words, size_t count) {
    for (size_t i = count * SK_WORD; i-- > 0;)
        words[i / SK_WORD] = (i % SK_WORD == SK_WORD - 1 ? 0 : words[i / SK_WORD] << 8) | bytes[i];
}

typedef union {
    double number;
    uint64_t word;
} sk_number_bits;

#endif
