/* Private: what the files of this part share with each other. */
#ifndef SK_GAP_PRIVATE_H
#define SK_GAP_PRIVATE_H

#include "base/random.h"
#include "gap/spacetime.h"

/* Each fills the volume's labels, in any order, and dt_min. If that is over dt, there are none. */
bool sk_flood_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err);
bool sk_field_label(sk_spacetime *volume, sk_grid *grid, const sk_gap *gap, sk_error *err);

/* The shortest walk, as a length. */
bool sk_flood_shortest(sk_grid *grid, sk_point from, sk_point to, double *length, sk_error *err);
bool sk_field_shortest(sk_grid *grid, sk_point from, sk_point to, double *length, sk_error *err);

/* Fails, with the remedies, if `bytes` pass the limit. */
bool sk_gap_check_memory(const sk_gap_rules *rules, double bytes, sk_error *err);

/* More than a tile takes while it is labelled. */
enum { SK_LABEL_BYTES = 240 };

/* Less than a cell takes, so that a volume far too large is refused while it is being labelled. */
enum { SK_LEAST_CELL_BYTES = 56 };

/* For a pass over the cells to call after each layer. */
static inline void sk_spacetime_passed(const sk_spacetime *volume, int32_t t) {
    double cells = (double)(volume->layers[t + 1] - volume->layers[t]);
    if (volume->meter)
        sk_meter_reach(volume->meter,
                       volume->meter->reached +
                           volume->pass_share * cells / (double)sk_spacetime_cell_count(volume));
}

/* The first label whose tile is not before this one. */
size_t sk_spacetime_lower_bound(const sk_spacetime *volume, sk_tile tile);

/* The times at which each labelled tile is ruled out, by label and time, with overlaps merged. */
bool sk_cuts_collect(sk_windows *cuts, const sk_spacetime *volume, const sk_gap *gap,
                     sk_error *err);

/* The index of the label's first window that ends at or after `time`, or else of the next one. */
size_t sk_windows_seek(const sk_windows *windows, int32_t label, double time);

/* Whether one of the label's windows covers t1 to t2. */
bool sk_windows_cover(const sk_windows *windows, int32_t label, double t1, double t2);

/* Sets the windows and the size from the cells, and fits the labels to the windows. */
bool sk_windows_build(sk_spacetime *volume, const sk_windows *cuts, sk_error *err);

/* ---- Best walks ---- */

typedef SK_VEC(int32_t) sk_steps;

typedef struct {
    bool
        keep_moving; /* fewest waits, reversals, turns; instead of fewest moves, turns, reversals */
    int32_t via;     /* a label to pass, or SK_NONE */
} sk_aim;

/* Appends up to `count` different best walks, drawn at random, each as steps + 1 labels. */
bool sk_best_walks(const sk_spacetime *volume, sk_aim aim, int count, sk_random *random,
                   sk_steps *walks, sk_error *err);

#endif
