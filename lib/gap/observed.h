/* What was seen of one NPC: its path segments, the gaps between them, and the manner that they
 * suggest (definitions 1 to 3 of Zhang and Verbrugge 2018). */
#ifndef SK_GAP_OBSERVED_H
#define SK_GAP_OBSERVED_H

#include "gap/routes.h"

typedef struct {
    double t;
    sk_point at;
    double heading; /* NaN if it was not seen */
} sk_npc_pose;

/* Where something was written, for errors. */
typedef struct {
    const char *source;
    uint32_t line;
} sk_citation;

typedef struct {
    sk_npc_pose start, end;
    sk_citation cited;
} sk_observation;

typedef SK_VEC(sk_observation) sk_observations;

typedef struct {
    sk_gap gap; /* without absences */
    sk_citation before, after;
} sk_found_gap;

/* Start it with the speed and period, and the rest zeroed. Free it with SK_VEC_FREE(&path.gaps). */
typedef struct {
    double speed;
    double period;             /* 0 if the path is not cyclic */
    SK_VEC(sk_found_gap) gaps; /* in order of time */
    sk_style expected;
} sk_partial_path;

/* Faults in what was seen, which either end the work or are warned of and passed over. */
typedef struct {
    bool keep_going;
    const char *subject; /* starts each warning */
    size_t count;
} sk_faults;

enum { SK_FAULTS_TOLD = 10 };

/* Whether to go on after that error. It is counted, and the first SK_FAULTS_TOLD are warned of. */
bool sk_faults_forgive(sk_faults *faults, const sk_error *why);

/* Fails if the point is farther than the tolerance from where an NPC can stand. With `by_tile`, a
 * point on the rim of a blocked tile is in the wall too, as whole numbers on a grid level mean. */
bool sk_gap_check_place(sk_grid *grid, sk_point point, bool by_tile, sk_error *err);

/* Fails if an NPC cannot get from one pose to the other in time, even in a straight line. */
bool sk_gap_check_speed(const sk_gap_rules *rules, sk_npc_pose from, sk_npc_pose to, double speed,
                        sk_error *err);

/* Checks the segments, which may be in any order and from any number of playthroughs, and finds
 * the gaps. Errors cite the segment. Whether a gap can be walked is left to sk_spacetime_label. */
bool sk_partial_path_build(sk_partial_path *path, sk_grid *grid, const sk_observations *segments,
                           bool by_tile, sk_faults *faults, sk_error *err);

#endif
