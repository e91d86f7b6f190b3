#include "sim/diffusion.h"

#include "sim/vectors.h"

/* Writes a segment's entry in the lists, and returns how many other neighbours it has. */
static int32_t write_entry(const sk_segment_graph *graph, int32_t segment, int32_t *entry) {
    int32_t count = 0;
    for (int32_t at = graph->first[segment]; at < graph->first[segment + 1]; at++)
        if (abs(graph->neighbours[at] - segment) != 1)
            entry[2 + count++] = graph->neighbours[at];
    entry[0] = segment;
    entry[1] = count;
    return count;
}

void sk_diffusion_init(sk_diffusion *diffusion, const sk_segment_graph *graph, double keep,
                       sk_arena *arena) {
    *diffusion = (sk_diffusion){.padded = sk_padded(graph->count), .keep = (float)keep};
    SK_ARENA_NEW(arena, diffusion->share, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->before, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->after, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->others, diffusion->padded);
    /* Twice the room, as an entry is written before it is known which list it belongs to. */
    SK_ARENA_NEW(arena, diffusion->lists,
                 2 * (2 * (size_t)graph->count + (size_t)graph->first[graph->count]));
    if (arena->failed)
        return;
    for (int32_t i = 0; i < graph->count; i++) {
        int32_t degree = graph->first[i + 1] - graph->first[i];
        diffusion->share[i] = (float)(1 - keep) / (float)SK_MAX(degree, 1);
        for (int32_t at = graph->first[i]; at < graph->first[i + 1]; at++) {
            diffusion->before[i] += (float)(graph->neighbours[at] == i - 1);
            diffusion->after[i] += (float)(graph->neighbours[at] == i + 1);
        }
    }
    int32_t *entry = diffusion->lists;
    for (int list = 0; list < SK_DIFFUSION_LISTS; list++) {
        for (int32_t i = 0; i < graph->count; i++) {
            int32_t others = write_entry(graph, i, entry);
            if (SK_MIN(others, SK_DIFFUSION_LISTS) == list + 1) {
                entry += 2 + others;
                diffusion->sizes[list]++;
            }
        }
    }
}

/* `known` is how many others each has, or 0 to read that from its entry. */
SK_KERNEL const int32_t *sum_others(const int32_t *entry, int size, int known, const float *value,
                                    float *others) {
#pragma GCC unroll 4
    for (; size > 0; size--) {
        int32_t count = known ? known : entry[1];
        float sum = value[entry[2]];
#pragma GCC unroll 4
        for (int32_t i = 1; i < count; i++)
            sum += value[entry[2 + i]];
        others[entry[0]] = sum;
        entry += 2 + count;
    }
    return entry;
}

static const uint32_t lane_bits[SK_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};

/* As `?:`, but by masks, since compilers will not work out both sides of a choice between floats.
 */
SK_KERNEL float choose(uint32_t condition, float yes, float no) {
    union {
        float number;
        uint32_t bits;
    } first = {yes}, second = {no};
    uint32_t mask = condition ? UINT32_MAX : 0;
    first.bits = (first.bits & mask) | (second.bits & ~mask);
    return first.number;
}

SK_KERNEL void mix(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                   float *restrict spread) {
    const float *share = diffusion->share;
    const float *before = diffusion->before;
    const float *after = diffusion->after;
    const float *others = diffusion->others;
    float keep = diffusion->keep;
    ptrdiff_t padded = diffusion->padded;
    for (ptrdiff_t block = 0; block < padded; block += SK_LANES) {
        uint32_t held = (uint32_t)(seen[(size_t)block / 64] >> (size_t)block % 64);
        for (ptrdiff_t lane = 0; lane < SK_LANES; lane++) {
            ptrdiff_t i = block + lane;
            float sum = others[i] + before[i] * value[i - 1] + after[i] * value[i + 1];
            float mixed = keep * value[i] + share[i] * sum;
            spread[i] = choose(held & lane_bits[lane], value[i], mixed);
        }
    }
}

SK_WIDE void mix_wide(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                      float *restrict spread) {
    mix(diffusion, value, seen, spread);
}

void sk_diffusion_step(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                       float *spread) {
    const int32_t *entry = diffusion->lists;
    entry = sum_others(entry, diffusion->sizes[0], 1, value, diffusion->others);
    entry = sum_others(entry, diffusion->sizes[1], 2, value, diffusion->others);
    entry = sum_others(entry, diffusion->sizes[2], 3, value, diffusion->others);
    entry = sum_others(entry, diffusion->sizes[3], 4, value, diffusion->others);
    sum_others(entry, diffusion->sizes[4], 0, value, diffusion->others);
    if (SK_HAS_WIDE())
        mix_wide(diffusion, value, seen, spread);
    else
        mix(diffusion, value, seen, spread);
}
