/* A multi-armed bandit as Medusa's agents use it. An arm scores its mean reward plus
 * sqrt(0.1 ln t / 2n), where its count n and the round t start at 1.
 *
 * Only arms that have been tried take memory, so each of thousands of agents can have a bandit over
 * thousands of spots. A zeroed one is new. */
#ifndef SK_STRATEGIES_MEDUSA_ARMS_H
#define SK_STRATEGIES_MEDUSA_ARMS_H

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    int id, rewards;
    double total;
} sk_arm;

typedef struct {
    sk_arm *tried;
    int count, capacity;
    int64_t rewards;
} sk_bandit;

/* If memory runs out the reward is lost, and the arena remembers the failure. */
void sk_bandit_reward(sk_bandit *bandit, sk_arena *arena, int arm, double reward);

/* `seed` is the reward that the arm's first count stands for. */
double sk_bandit_score(const sk_bandit *bandit, int arm, double seed);

/* The scores of arms 0 .. count - 1, all seeded with 0. */
void sk_bandit_scores(const sk_bandit *bandit, int count, double *scores);

#endif
