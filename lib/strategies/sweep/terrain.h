/* Private to sweep: what it is planned on. That is the floor as sets of parcels, the poses that a
 * guard can take, and what becomes of the dirt when it goes from one to the next.
 *
 * Here the hider has any speed, so a plan holds however long its guards take. */
#ifndef SK_STRATEGIES_SWEEP_TERRAIN_H
#define SK_STRATEGIES_SWEEP_TERRAIN_H

#include "sight/glance.h"
#include "sim/scenario.h"
#include "sim/shadows.h"

/* A set of parcels is an array of the ground's `words` of these, with a bit for each. */
typedef uint64_t sk_word;

/* Places to stand, joined by short straight steps. */
typedef struct {
    const sk_parcels *coarse; /* the first posts are those of its parcels */
    SK_VEC(sk_place) places;
    int32_t *first_step, *steps; /* by post, and one more: the posts that it leads to */
} sk_sweep_posts;

bool sk_sweep_posts_lay(sk_sweep_posts *posts, const sk_parcels *coarse, sk_arena *arena,
                        sk_error *err);

/* A post in the cell of that point that leads somewhere, or SK_NONE. */
int32_t sk_sweep_posts_at(const sk_sweep_posts *posts, sk_point point);

/* A post and a facing. The sets are made when first needed. */
typedef struct {
    int32_t post;
    sk_point facing;
    int32_t first_move, move_count;
    const sk_word *seen, *fringe; /* the fringe is the unseen parcels next to seen ones */
    int32_t work, job;            /* of making them, and the latest job that was charged it */
} sk_pose;

/* A step ahead to another post, or a small turn. */
typedef struct {
    int32_t from, to;
    double length, degrees;
    const sk_word *flicker; /* seen at both ends but not between; NULL until known */
} sk_move;

/* The poses of guards with one cone. Those that see all round have one pose at each post. */
typedef struct {
    sk_cone cone;
    int32_t *first_pose; /* by post, and one more */
    SK_VEC(sk_pose) poses;
    SK_VEC(sk_move) moves;
} sk_poses;

/* For one thread. After a failure, which is kept in `err`, guards see nothing. */
typedef struct {
    const sk_scenario *scenario;
    const sk_parcels *parcels;
    sk_sweep_posts posts;
    size_t words;
    int32_t *first_near; /* by parcel, and one more: those within a hider's stride */
    SK_VEC(int32_t) near;
    sk_word *nothing, *fixed; /* what cameras never lose sight of */

    /* Searches end by the work done, never by the clock, so that they end alike on every machine.
     * A unit is roughly a nanosecond. Each job is charged as if nothing were left from others. */
    int64_t work;
    int32_t job;

    sk_word *blocked, *scratch;
    int32_t *list;
    bool *closed;
    sk_shadows shadows;
    sk_glance glance;
    sk_arena arena;
    sk_error *err;
    bool failed;
} sk_terrain;

/* Free it after a failure too. */
bool sk_terrain_init(sk_terrain *ground, const sk_scenario *scenario, const sk_parcels *parcels,
                     const sk_parcels *coarse, sk_error *err);
void sk_terrain_free(sk_terrain *ground);

bool sk_poses_build(sk_poses *poses, sk_terrain *ground, sk_cone cone);
void sk_poses_free(sk_poses *poses);

/* The pose at a post that faces most nearly along a course. */
int32_t sk_poses_facing(const sk_poses *poses, int32_t post, sk_point course);

/* The pose, with its sets made. */
const sk_pose *sk_terrain_pose(sk_terrain *ground, sk_poses *poses, int32_t index);

/* Adds what a guard sees from a place to a set. */
void sk_terrain_look(sk_terrain *ground, sk_cone cone, bool opens_doors, sk_point at,
                     sk_point facing, sk_word *seen);

typedef struct {
    sk_word *set;
    int32_t count;
} sk_dirt;

/* What was `seen` shrinks to `kept`, and dirt floods in. It gives up, returning false, when there
 * are more than `most` dirty parcels. */
bool sk_dirt_flood(sk_terrain *ground, sk_dirt *dirt, const sk_word *seen, const sk_word *kept,
                   int32_t most);
void sk_dirt_wipe(const sk_terrain *ground, sk_dirt *dirt, const sk_word *seen);

/* Both, for one guard's move while the `others` are seen. */
bool sk_dirt_move(sk_terrain *ground, sk_dirt *dirt, const sk_word *others, sk_poses *poses,
                  int32_t move, int32_t most);

static inline bool sk_set_has(const sk_word *set, int32_t parcel) {
    return set[(uint32_t)parcel / 64] >> ((uint32_t)parcel % 64) & 1;
}

static inline void sk_set_add(sk_word *set, int32_t parcel) {
    set[(uint32_t)parcel / 64] |= (sk_word)1 << ((uint32_t)parcel % 64);
}

static inline void sk_set_unite(const sk_terrain *ground, sk_word *set, const sk_word *more) {
    for (size_t i = 0, words = ground->words; i < words; i++)
        set[i] |= more[i];
}

/* Takes the lowest parcel out of word `index` of a set. */
static inline int32_t sk_word_take(sk_word *word, size_t index) {
    int32_t parcel = (int32_t)index * 64 + __builtin_ctzll(*word);
    *word &= *word - 1;
    return parcel;
}

#endif
