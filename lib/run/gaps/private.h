/* Private: what the files of this folder share. NPCs are gathered from the settings, from tables or
 * from a trace, and then labelled in batches that have one level. */
#ifndef SK_RUN_GAPS_PRIVATE_H
#define SK_RUN_GAPS_PRIVATE_H

#include "gap/eyes.h"
#include "run/gaps.h"
#include "run/level.h"

typedef SK_VEC(sk_box) sk_areas;

typedef struct {
    char *name; /* NULL for the gap on the command line */
    char *key;  /* the name in Unicode's composed form, if it has to be looked up */
    sk_observations segments;
    bool typed; /* its places were written by a person, who means tiles by whole numbers */
    sk_npc_track seen, truth;
    sk_absences absences;
    sk_areas unknown;
    sk_partial_path path;
} sk_npc;

typedef SK_VEC(sk_npc) sk_npcs;

enum { SK_LINE = SK_ALL_STYLES, SK_SCORED };

/* Each gap's mean error in each style, where the truth is known. */
typedef struct {
    SK_VEC(double) errors[SK_SCORED];
    size_t best[SK_SCORED], line_won;
} sk_scores;

/* The work on one map. */
typedef struct {
    sk_map *map;
    const sk_gap_settings *chosen;
    sk_shape shape; /* the walk layer */
    sk_mesh *walk;
    sk_gap_level level;
    sk_grid grid;    /* on the level as it really is, for checking what was seen */
    sk_npc everyone; /* the absences and unknown areas that name no NPC */
    SK_VEC(sk_point) interests;
    sk_gap_tables tables;
    sk_scores scores;
    sk_faults faults;
    sk_meter meter; /* for the gaps in hand */
    size_t too_long, via_missed;
} sk_gap_job;

/* names.c */

bool sk_npcs_add(sk_npcs *list, const char *name, sk_error *err);

/* Fills the list with the NPCs that a table names. */
bool sk_npcs_read_names(sk_gap_job *work, const char *table, sk_npcs *list, sk_error *err);

/* Sets `one` to the NPC of that name, or NULL. */
bool sk_npcs_find(const sk_npcs *list, const char *name, sk_npc **one, sk_error *err);

/* A column `id` is taken for the NPC, but one that goes up by 1 in every row only numbers them. */
bool sk_names_number_rows(const sk_gap_job *work, const char *table);

/* npcs.c */
void sk_npc_free(sk_npc *one);
void sk_npcs_free(sk_npcs *list);

/* Reads observations or tracks, or makes the gap of the flags. The list is in order of name. */
bool sk_npcs_gather(sk_gap_job *work, sk_npcs *list, sk_error *err);

/* Reads absences, unknown areas and the truth, for the NPCs in the list and for everyone. */
bool sk_npcs_inform(sk_gap_job *work, sk_npcs *list, sk_error *err);

/* Replaces a table that gaplabel can make, unless it holds rows that gaplabel did not make. */
sk_writer *sk_gaps_rewrite(sk_gap_job *work, const char *table, const char *columns,
                           const char *cause, sk_error *err);
sk_writer *sk_gaps_rewrite_observations(sk_gap_job *work, const char *cause, sk_error *err);
bool sk_npc_write(sk_writer *writer, const sk_npc *one, const char *source, sk_error *err);

/* trace.c */
bool sk_gaps_from_trace(sk_gap_job *work, sk_error *err);

/* label.c */
bool sk_npcs_label(sk_gap_job *work, sk_npcs *list, sk_error *err);

/* scores.c */
bool sk_scores_add(sk_scores *table, const sk_gap_answer *answer, sk_error *err);
bool sk_scores_write(const sk_scores *table, sk_map *map, sk_error *err);
void sk_scores_free(sk_scores *table);

#endif
