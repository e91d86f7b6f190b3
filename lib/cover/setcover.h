/* Set cover: choose sets so that each element is in one. `holders` lists, for each element, the
 * sets below `set_count` that hold it, rising; elements that no set holds are ignored. Both methods
 * leave the chosen sets, rising, in a zeroed `chosen`. */
#ifndef SK_COVER_SETCOVER_H
#define SK_COVER_SETCOVER_H

#include "cover/lists.h"

/* As few sets as can be found, and a proven lower bound, which equals their number when the search
 * ends within its effort. Effort counts steps and not time, so the result is repeatable. */
bool sk_setcover_fewest(const sk_lists *holders, int32_t set_count, double effort, sk_ids *chosen,
                        int32_t *lower_bound, sk_error *err);

/* Medusa's method: a greedy cover of each maximal clique of the elements that share a set. */
bool sk_setcover_cliques(const sk_lists *holders, int32_t set_count, int64_t max_cliques,
                         sk_ids *chosen, sk_error *err);

#endif
