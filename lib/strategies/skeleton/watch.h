/* Private: which segments a guard sees: those with both ends and the middle in its sight, and those
 * whose middle it stands within 0.3 of. */
#ifndef SK_STRATEGIES_SKELETON_WATCH_H
#define SK_STRATEGIES_SKELETON_WATCH_H

#include "sim/strategy.h"
#include "strategies/skeleton/patches.h"
#include "strategies/skeleton/wedges.h"

#include <string.h>

/* A world's segments, indexed for looking at. */
typedef struct {
    const sk_world *world;
    sk_bins middles;
    /* Linked lists of the segments' points, numbered 3 * segment + sample: those that each sight
     * triangle holds. A segment with a point on a corner of the mesh is in a list of its own. */
    int32_t *first, *next;
    int32_t first_at_corner;
    sk_patches
        *table; /* speeds up one range, where the map is small enough; no result depends on it */
    sk_arena arena;
} sk_watch_map;

/* An sk_watch_map, by sk_watch_range. */
extern const sk_cache sk_watch_cache;

/* A range beyond the level's diagonal is as good as any other such. */
static inline double sk_watch_range(const sk_world *world, double range) {
    return SK_MIN(range, 2 * world->size);
}

/* One thread's means of looking, and the set of segments seen so far. */
typedef struct {
    const sk_world *world;
    const sk_watch_map *map;
    sk_cone cone;
    const sk_patches *table; /* NULL to look through the mesh instead */
    sk_point half_cone;      /* the cosine and sine of half its angle; zero if it is not convex */
    float cone_offset;       /* 0; or INFINITY if it is not convex, which lets all through */
    float margin, certain, per_range; /* `certain` is INFINITY if the table cannot prove sight */
    sk_wedge *stack;
    int64_t looks;     /* through the mesh, so far */
    int64_t *glimpses; /* by segment: the last such look times 8, plus a bit for each point seen */

    uint64_t *seen; /* a bit for each segment */
    int words;
} sk_watch;

/* The caller checks the arena. */
void sk_watch_init(sk_watch *watch, const sk_watch_map *map, sk_cone cone, sk_arena *arena);

static inline void sk_watch_clear(sk_watch *watch) {
    memset(watch->seen, 0, (size_t)watch->words * sizeof *watch->seen);
}

/* The patch that a guard last looked from. Start it zeroed. */
typedef struct {
    const sk_patch_view *patch;
    sk_point origin;
    int32_t triangle;
} sk_last_patch;

/* Adds what a guard sees, where only walls are in the way. */
void sk_watch_look(sk_watch *watch, sk_last_patch *last, const sk_place *eye,
                   const sk_point *facing);

/* Whether a guard with that cone sees one segment, whatever else is in the way. */
bool sk_watch_confirm(const sk_watch *watch, const sk_vision *vision, const sk_cone *cone,
                      sk_place eye, sk_point facing, int segment);

static inline bool sk_watch_sees(const sk_watch *watch, int segment) {
    return watch->seen[(unsigned)segment / 64] >> (unsigned)segment % 64 & 1;
}

static inline void sk_watch_add_if(sk_watch *watch, int segment, bool seen) {
    watch->seen[(unsigned)segment / 64] |= (uint64_t)seen << (unsigned)segment % 64;
}

static inline void sk_watch_add(sk_watch *watch, int segment) {
    sk_watch_add_if(watch, segment, true);
}

/* The segment with the nearest middle among those in plain view from `eye` and ahead (cosine 0.6
 * or more to `facing`, unless that is zero); failing that, in view; failing that, of all. */
int sk_watch_nearest(const sk_watch_map *map, sk_place eye, sk_point facing);

#endif
