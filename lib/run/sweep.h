/* Plays every run of a sweep on every map, and records the episodes. */
#ifndef SK_RUN_SWEEP_H
#define SK_RUN_SWEEP_H

#include "run/record.h"
#include "table/database.h"

typedef struct {
    const sk_settings *runs; /* one for each combination */
    size_t run_count;
    int64_t first, stride, count; /* the episodes of each run: first, first + stride... */
    sk_keeping keep;
    const char *timing; /* a CSV file for the times of ticks, or NULL */

    /* For results that go to a database; either may be NULL. The first says whether it has all that
     * is wanted of an episode already. The second is called between whole episodes. */
    bool (*stored)(sk_map *map, const sk_wanted_episode *wanted, bool *stored, sk_error *err);
    bool (*checkpoint)(sk_map *map, sk_error *err);
} sk_sweep;

bool sk_sweep_play(const sk_sweep *sweep, sk_map *const *maps, size_t map_count, sk_error *err);

#endif
