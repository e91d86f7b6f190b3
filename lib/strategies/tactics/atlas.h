/* What `planner` and `wary` know of a level before an episode: sites (the spots and a grid), which
 * of them are in plain view of which, and distances to the spots. Its size is bounded, so a large
 * level gets a coarse grid. It never changes once built, so threads share it. */
#ifndef SK_STRATEGIES_TACTICS_ATLAS_H
#define SK_STRATEGIES_TACTICS_ATLAS_H

#include "sim/strategy.h"

typedef struct {
    sk_point origin;
    double pitch, per_pitch;
    int columns, rows;
    int32_t *cells; /* by row, then column: the site that stands for the cell's free points */

    int site_count;
    sk_place *sites; /* in the walk mesh: the spots, under their own numbers, and then the grid's */
    int words;       /* in a row of `views` */
    uint64_t
        *views;    /* bit b of row a: a clear line in the sight layer, of about the guards' range */
    int *openness; /* by site: how many sites are in its view */

    int spot_count; /* all of the world's spots, or an even sample of very many */
    int *spot_ids;  /* in the world */
    sk_targets *spot_targets;

    sk_arena arena;
} sk_atlas;

/* It suits sk_strategy's `prepare`: the atlas becomes the role's `shared`. */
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

/* A random site within `reach` of a point in x and y, or else the nearest to such a point. */
int32_t sk_atlas_near(const sk_atlas *atlas, sk_point point, double reach, sk_random *random);

#endif
