/* Disjoint sets over 0 .. count - 1, in an array that the caller owns. A set's root is its lowest
 * member. */
#ifndef SK_BASE_SETS_H
#define SK_BASE_SETS_H

#include <stdbool.h>
#include <stdint.h>

static inline void sk_sets_reset(int32_t *parents, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        parents[i] = i;
}

static inline int32_t sk_sets_find(int32_t *parents, int32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* False if they were in one set already. */
static inline bool sk_sets_join(int32_t *parents, int32_t a, int32_t b) {
    a = sk_sets_find(parents, a);
    b = sk_sets_find(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
    return a != b;
}

#endif
