/* Gaps on a map: from its tables of sightings to its tables of answers. */
#ifndef SK_RUN_GAPS_H
#define SK_RUN_GAPS_H

#include "gap/answer.h"
#include "table/map.h"

/* gaplabel's flags, whose help says what each means. A number that was not given is NaN. */
typedef struct {
    sk_gap_rules rules;
    sk_gap_question question; /* less what each gap brings: its interests, truth and manner */
    bool one_gap;             /* label this one, and none from the tables */
    sk_point from, to;
    double dt, heading;
    const char *eyes_team; /* take the gaps from the trace, as this agent saw it; or NULL */
    int64_t eyes_agent;
    int of;           /* the one agent of the other team to follow, or -1 */
    bool speed_given; /* it overrides the episodes' */
    double speed, period, hole, max_dt;
    bool own_speed, absences, unknown, keep_going;
} sk_gap_settings;

bool sk_map_label_gaps(sk_map *map, const sk_gap_settings *chosen, sk_error *err);

/* ---- One answer, as rows ---- */

typedef struct {
    sk_writer *gaps, *tiles, *windows, *occupancy, *routes, *steps;
    int64_t count; /* gaps written, which numbers the next */
} sk_gap_tables;

/* Both replace the map's rows: in a stage, with provenance, or in a dataset of the caller's. */
bool sk_gap_tables_open(sk_gap_tables *tables, sk_map *map, sk_error *err);
bool sk_gap_tables_open_in(sk_gap_tables *tables, sk_dataset *dataset, const char *map,
                           sk_error *err);

/* `npc` may be NULL. */
bool sk_gap_tables_add(sk_gap_tables *tables, const char *npc, const sk_gap *gap, sk_style expected,
                       const sk_gap_answer *answer, sk_error *err);

#endif
