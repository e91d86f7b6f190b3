/* Vector instructions, chosen at run time. A kernel is plain C that the compiler vectorises; it is
 * compiled twice, and both copies round alike, lane by lane. */
#ifndef SK_BASE_VECTORS_H
#define SK_BASE_VECTORS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __SSE__
#include <immintrin.h>
#endif

enum { SK_LANES = 8 };

/* Rounded up to whole vectors. */
static inline int sk_padded(int count) {
    return (count + SK_LANES - 1) / SK_LANES * SK_LANES;
}

#define SK_KERNEL static inline __attribute__((always_inline))

#if defined(__x86_64__) && !defined(SK_NO_WIDE_VECTORS)
#define SK_WIDE_VECTORS
#define SK_WIDE static __attribute__((target("avx2,fma,bmi2")))
#define SK_HAS_WIDE()                                                   \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && \
     __builtin_cpu_supports("bmi2"))
#else
#define SK_WIDE static
#define SK_HAS_WIDE() 0
#endif

SK_KERNEL float sk_lanes_most(const float values[SK_LANES]) {
    float most = values[0];
    for (int lane = 1; lane < SK_LANES; lane++)
        most = values[lane] > most ? values[lane] : most;
    return most;
}

/* Bit i says whether values[i] > floor. */
SK_KERNEL unsigned sk_lanes_above(const float values[SK_LANES], float floor) {
#ifdef __SSE__
    __m128 floors = _mm_set1_ps(floor);
    return (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(_mm_loadu_ps(values), floors)) |
           (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(_mm_loadu_ps(values + 4), floors)) << 4;
#else
    unsigned lanes = 0;
    for (int lane = 0; lane < SK_LANES; lane++)
        lanes |= (unsigned)(values[lane] > floor) << lane;
    return lanes;
#endif
}

SK_WIDE inline unsigned sk_lanes_above_wide(const float values[SK_LANES], float floor) {
#ifdef SK_WIDE_VECTORS
    return (unsigned)_mm256_movemask_ps(
        _mm256_cmp_ps(_mm256_loadu_ps(values), _mm256_set1_ps(floor), _CMP_GT_OQ));
#else
    return sk_lanes_above(values, floor);
#endif
}

/* Deals the low bits of `lanes` out to the set bits of `places`, lowest first. */
SK_KERNEL uint64_t sk_lanes_deal(unsigned lanes, uint64_t places) {
    uint64_t dealt = 0;
    for (; lanes; lanes >>= 1, places &= places - 1)
        dealt |= (places & -places) * (lanes & 1);
    return dealt;
}

SK_WIDE inline uint64_t sk_lanes_deal_wide(unsigned lanes, uint64_t places) {
#ifdef SK_WIDE_VECTORS
    return _pdep_u64(lanes, places);
#else
    return sk_lanes_deal(lanes, places);
#endif
}

#endif
