/* From a log of one NPC's positions to path segments. */
#ifndef SK_GAP_TRACKS_H
#define SK_GAP_TRACKS_H

#include "gap/observed.h"

typedef struct {
    sk_npc_pose pose; /* its place is NaN if the NPC was out of sight */
    sk_citation cited;
} sk_fix;

typedef SK_VEC(sk_fix) sk_npc_track;

static inline bool sk_fix_is_lost(const sk_fix *fix) {
    return isnan(fix->pose.at.x);
}

/* Puts the fixes in order of time. */
bool sk_track_sort(sk_npc_track *track, sk_error *err);

/* The index of a sorted track's first fix after that time. */
size_t sk_track_first_after(const sk_npc_track *track, double time);

/* One and a half times a sorted track's median interval: any longer, and a fix is missing. */
bool sk_track_usual_hole(const sk_npc_track *track, double *seconds, sk_error *err);

/* A speed that fits all of a sorted track, its gaps too, with a quarter to spare; 0 if it never
 * moves. The level must have its paths. */
bool sk_track_speed(const sk_npc_track *track, sk_grid *grid, double hole, double *speed,
                    sk_error *err);

/* Checks each fix of a sorted track. One in a wall that is forgiven becomes lost. */
bool sk_track_check_places(sk_npc_track *track, sk_grid *grid, sk_faults *faults, sk_error *err);

/* Appends the segments of a sorted track, in which fixes more than `hole` seconds apart leave a
 * gap. Fixes in line at one pace join into one segment, and a line that would cut a corner goes
 * round it. The level must have its paths. */
bool sk_track_observe(sk_observations *segments, const sk_npc_track *track, sk_grid *grid,
                      double hole, sk_error *err);

#endif
