/* Private: showing that a mission is impossible: a search in which every doubt goes the hider's
 * way. */
#ifndef SK_STRATEGIES_SNEAK_PROOF_H
#define SK_STRATEGIES_SNEAK_PROOF_H

#include "strategies/sneak/route.h"

/* Patches that cover every walkable point, and a maze of them in which each step lasts `ticks`.
 * Wherever a hider can go in so many ticks, there is a link. The start and the stops come last,
 * with links that take no time. */
typedef struct {
    int32_t ticks;
    SK_VEC(sk_patch) patches;
    sk_maze maze;
    sk_arena arena;
} sk_mosaic;

/* Fills a zeroed one. Free it after a failure too. */
bool sk_mosaic_build(sk_mosaic *mosaic, const sk_quest *quest, sk_error *err);
void sk_mosaic_free(sk_mosaic *mosaic);

/* Finds the first leg that no hider can finish, or else gives the number of legs. The attempt's
 * histories are by patch. Without `sight`, being seen is not counted. */
bool sk_proof_seek(const sk_mosaic *mosaic, const sk_attempt *attempt, bool sight, int *leg,
                   sk_error *err);

#endif
