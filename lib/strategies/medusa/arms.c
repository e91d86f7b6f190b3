#include "strategies/medusa/arms.h"

#include "base/maths.h"

#include <math.h>

#define EXPLORATION 0.1

static sk_arm *find(const sk_bandit *bandit, int arm) {
    for (int i = 0; i < bandit->count; i++)
        if (bandit->tried[i].id == arm)
            return &bandit->tried[i];
    return NULL;
}

static sk_arm *add(sk_bandit *bandit, sk_arena *arena, int arm) {
    if (bandit->count == bandit->capacity) {
        int capacity = 2 * bandit->capacity + 4;
        sk_arm *tried;
        if (!SK_ARENA_NEW(arena, tried, capacity))
            return NULL;
        for (int i = 0; i < bandit->count; i++)
            tried[i] = bandit->tried[i];
        bandit->tried = tried;
        bandit->capacity = capacity;
    }
    bandit->tried[bandit->count] = (sk_arm){.id = arm};
    return &bandit->tried[bandit->count++];
}

void sk_bandit_reward(sk_bandit *bandit, sk_arena *arena, int arm, double reward) {
    sk_arm *record = find(bandit, arm);
    record = record ? record : add(bandit, arena, arm);
    if (!record)
        return;
    record->rewards++;
    record->total += reward;
    bandit->rewards++;
}

static double log_round(const sk_bandit *bandit) {
    return sk_log((double)bandit->rewards + 1);
}

static double score(const sk_arm *arm, double seed, double log_t) {
    double n = arm ? arm->rewards + 1 : 1;
    return (seed + (arm ? arm->total : 0)) / n + sqrt(EXPLORATION * log_t / (2 * n));
}

double sk_bandit_score(const sk_bandit *bandit, int arm, double seed) {
    return score(find(bandit, arm), seed, log_round(bandit));
}

void sk_bandit_scores(const sk_bandit *bandit, int count, double *scores) {
    double log_t = log_round(bandit), untried = score(NULL, 0, log_t);
    for (int arm = 0; arm < count; arm++)
        scores[arm] = untried;
    for (int i = 0; i < bandit->count; i++)
        scores[bandit->tried[i].id] = score(&bandit->tried[i], 0, log_t);
}
