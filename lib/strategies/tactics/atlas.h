/* Private: what a strategy can know of a level before an episode: sites (the spots and a grid),
 * which of them are in plain view of which, and distances to them. Its size is bounded, so a large
 * level gets a coarse grid. It never changes once built, so threads share it. */
#ifndef SK_STRATEGIES_TACTICS_ATLAS_H
#define SK_STRATEGIES_TACTICS_ATLAS_H

#include "sim/strategy.h"

typedef struct {
    sk_point origin;
    double pitch, per_pitch;
    int columns, rows;
    int32_t *cells; /* by row, then column: the site that stands for the cell's free points */

    /* In the walk mesh: the spots, any extra places, and from `first_cell` on the grid's. */
    sk_place *sites;
    int site_count, first_cell;
    sk_place *centres;     /* of the cells of the grid's sites; they may be in a wall */
    const sk_zone **zones; /* by site; NULL outside any */

    /* Bit b of row a: a clear line in the sight layer, of about the guards' range. */
    uint64_t *views;
    int words;     /* in a row */
    int *openness; /* by site: how many sites are in its view */

    int spot_count;      /* all of the world's spots, or an even sample of very many */
    int *spot_ids;       /* in the world */
    sk_targets *targets; /* the spots, or all the sites */

    sk_arena arena;
} sk_atlas;

typedef struct {
    double range;   /* of sight */
    int free_cells; /* about how many */
    const sk_place *extras;
    int extra_count;
    bool all_targets;
} sk_atlas_plan;

/* Fills a zeroed one. Free it after a failure too. */
bool sk_atlas_build(sk_atlas *atlas, const sk_world *world, sk_atlas_plan plan, sk_error *err);
void sk_atlas_free(sk_atlas *atlas);

/* A fine atlas, by the guards' range. */
extern const sk_cache sk_atlas_cache;

/* It suits sk_strategy's `prepare`: a fine atlas becomes the role's `shared`. */
bool sk_atlas_prepare(sk_role *role, sk_error *err);

/* The site for any point: for a walkable one, a site within a cell or so. */
static inline int32_t sk_atlas_site(const sk_atlas *atlas, sk_point point) {
    int column =
        (int)sk_clamp((point.x - atlas->origin.x) * atlas->per_pitch, 0, atlas->columns - 1);
    int row = (int)sk_clamp((point.y - atlas->origin.y) * atlas->per_pitch, 0, atlas->rows - 1);
    return atlas->cells[row * atlas->columns + column];
}

static inline const uint64_t *sk_atlas_view(const sk_atlas *atlas, int32_t site) {
    return atlas->views + (size_t)site * (size_t)atlas->words;
}

static inline bool sk_view_holds(const uint64_t *view, int32_t site) {
    return view[(uint32_t)site / 64] >> ((uint32_t)site % 64) & 1;
}

/* for (int32_t site = SK_NONE; (site = sk_view_next(atlas, view, site)) != SK_NONE;) */
static inline int32_t sk_view_next(const sk_atlas *atlas, const uint64_t *view, int32_t after) {
    uint32_t first = (uint32_t)(after + 1);
    uint64_t mask = ~UINT64_C(0) << first % 64;
    for (int word = (int)(first / 64); word < atlas->words; word++, mask = ~UINT64_C(0))
        if (view[word] & mask)
            return 64 * word + __builtin_ctzll(view[word] & mask);
    return SK_NONE;
}

/* A random site within `reach` of a point in x and y, or else the nearest to such a point. */
int32_t sk_atlas_near(const sk_atlas *atlas, sk_point point, double reach, sk_random *random);

#endif
