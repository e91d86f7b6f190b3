/* What gaplabel's files share. NPCs are gathered from the flags, from tables or from a trace, and
 * then labelled in batches that have one level. */
#ifndef GAPLABEL_H
#define GAPLABEL_H

#include "cli/stage.h"
#include "gap/eyes.h"
#include "run/gaps.h"
#include "run/level.h"

typedef struct {
    sk_point from, to, via;
    double dt, heading, cell, speed, period, tolerance, time_tolerance, hole, max_dt, memory;
    const char *eyes, *style;
    int of; /* -1 for all */
    int moves, count, pauses, interest_rule;
    bool absences, unknown, each_time, keep_going;
    uint64_t seed;
    sk_walk_weights weights;

    /* From check_flags. */
    bool one_gap, speed_given;
    unsigned styles;
    const char *eyes_team;
    int64_t eyes_agent;
} settings;

typedef SK_VEC(sk_box) areas;

typedef struct {
    char *name; /* NULL for the gap on the command line */
    sk_observations segments;
    bool typed; /* its places were written by a person, who means tiles by whole numbers */
    sk_npc_track truth;
    sk_absences absences;
    areas unknown;
    sk_partial_path path;
} npc;

typedef SK_VEC(npc) npcs;

/* Each gap's mean error in each style, where the truth is known. */
typedef struct {
    SK_VEC(double) errors[SK_STYLES];
    size_t best[SK_STYLES];
} scores;

/* The work on one map. */
typedef struct {
    sk_map *map;
    const settings *chosen;
    sk_gap_rules rules;
    sk_shape shape; /* the walk layer */
    sk_mesh *walk;
    sk_gap_level level;
    sk_grid grid; /* on the level as it really is, for checking what was seen */
    npc everyone; /* the absences and unknown areas that name no NPC */
    SK_VEC(sk_point) interests;
    sk_gap_tables tables;
    scores scores;
    size_t too_long, refused, via_missed;
} job;

/* flags.c */
bool check_flags(sk_stage *stage, sk_error *err);

/* map.c */
bool label_map(sk_map *map, sk_error *err);

/* npcs.c */
void npc_free(npc *one);
void npcs_free(npcs *list);

/* Reads observations or tracks, or makes the gap of the flags. The list is in order of name. */
bool gather_npcs(job *work, npcs *list, sk_error *err);

/* Reads absences, unknown areas and the truth, for the NPCs in the list and for everyone. */
bool gather_knowledge(job *work, npcs *list, sk_error *err);

/* Replaces a table that gaplabel can make, unless it holds rows that gaplabel did not make. */
sk_writer *rewrite_table(job *work, const char *table, const char *columns, const char *cause,
                         sk_error *err);
sk_writer *rewrite_observations(job *work, const char *cause, sk_error *err);
bool write_observations(sk_writer *writer, const npc *one, const char *source, sk_error *err);

/* trace.c */
bool label_trace(job *work, sk_error *err);

/* label.c */
bool label_npcs(job *work, npcs *list, sk_error *err);

/* scores.c */
bool scores_add(scores *table, const sk_gap_answer *answer, sk_error *err);
bool scores_write(const scores *table, sk_map *map, sk_error *err);
void scores_free(scores *table);

#endif
