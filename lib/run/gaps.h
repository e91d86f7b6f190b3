/* The answer about a gap, as rows. */
#ifndef SK_RUN_GAPS_H
#define SK_RUN_GAPS_H

#include "gap/answer.h"
#include "table/map.h"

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
