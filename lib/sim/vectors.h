/* Vector instructions, chosen at run time. A kernel is plain C that the compiler vectorises; it is
 * compiled twice, and both copies round alike, lane by lane. */
#ifndef SK_SIM_VECTORS_H
#define SK_SIM_VECTORS_H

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
#define SK_WIDE static __attribute__((target("avx2,fma")))
#define SK_HAS_WIDE() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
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

#endif
