/* Seeded random numbers (SplitMix64), the same on every machine. Each purpose has a stream of its
 * own, so that drawing more for one never shifts another. */
#ifndef SK_BASE_RANDOM_H
#define SK_BASE_RANDOM_H

#include "base/hash.h"

typedef struct {
    uint64_t state;
} sk_random;

/* The stream for `purpose` in item `index` (an episode, say) under `seed`. */
static inline sk_random sk_random_make(uint64_t seed, uint64_t index, const char *purpose) {
    return (sk_random){sk_hash_text(sk_hash_integer(sk_hash_integer(0, seed), index), purpose)};
}

/* An independent stream for one of many (an agent, say). The parent does not advance. */
static inline sk_random sk_random_fork(const sk_random *parent, uint64_t member) {
    return (sk_random){sk_hash_integer(parent->state, member)};
}

static inline uint64_t sk_random_bits(sk_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return sk_hash_mix(random->state);
}

/* Uniform in [0, 1). */
static inline double sk_random_unit(sk_random *random) {
    return (double)(int64_t)(sk_random_bits(random) >> 11) * 0x1p-53;
}

static inline double sk_random_between(sk_random *random, double low, double high) {
    return low + (high - low) * sk_random_unit(random);
}

/* Uniform in 0 .. count - 1, for count > 0. The bias is below 2^-32. */
static inline int32_t sk_random_below(sk_random *random, int32_t count) {
    return (int32_t)(sk_random_bits(random) % (uint64_t)count);
}

#endif
