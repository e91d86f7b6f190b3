#include "strategies/skeleton/diffusion.h"

#include "base/vectors.h"

/* Segments are summed this many at a time, so that no fetch waits for the store before it. */
enum { BATCH = 4 };

static int32_t count_others(const sk_segment_graph *graph, int32_t segment) {
    int32_t count = 0;
    for (int32_t at = graph->first[segment]; at < graph->first[segment + 1]; at++)
        count += abs(graph->neighbours[at] - segment) != 1;
    return count;
}

/* Writes a segment's id and those of its other neighbours, and returns where that ends. */
static int32_t *write_entry(const sk_segment_graph *graph, int32_t segment, int32_t *entry) {
    *entry++ = segment;
    for (int32_t at = graph->first[segment]; at < graph->first[segment + 1]; at++)
        if (abs(graph->neighbours[at] - segment) != 1)
            *entry++ = graph->neighbours[at];
    return entry;
}

static void write_lists(sk_diffusion *diffusion, const sk_segment_graph *graph) {
    int32_t *entry = diffusion->lists;
    for (int list = 0; list < SK_DIFFUSION_LISTS; list++) {
        int32_t last = 0;
        int size = 0;
        for (int32_t i = 0; i < graph->count; i++) {
            if (count_others(graph, i) == list + 1) {
                entry = write_entry(graph, last = i, entry);
                size++;
            }
        }
        for (; size % BATCH; size++) /* summing one again does no harm */
            entry = write_entry(graph, last, entry);
        diffusion->batches[list] = size / BATCH;
    }
    for (int32_t i = 0; i < graph->count; i++) {
        if (count_others(graph, i) > SK_DIFFUSION_LISTS) {
            *entry = count_others(graph, i);
            entry = write_entry(graph, i, entry + 1);
        }
    }
}

void sk_diffusion_init(sk_diffusion *diffusion, const sk_segment_graph *graph, double keep,
                       sk_arena *arena) {
    *diffusion = (sk_diffusion){.padded = sk_padded(graph->count), .keep = (float)keep};
    SK_ARENA_NEW(arena, diffusion->share, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->before, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->after, diffusion->padded);
    SK_ARENA_NEW(arena, diffusion->others, diffusion->padded);
    size_t padding = (size_t)BATCH * SK_DIFFUSION_LISTS * (SK_DIFFUSION_LISTS + 1);
    SK_ARENA_NEW(arena, diffusion->lists,
                 2 * (size_t)graph->count + (size_t)graph->first[graph->count] + padding);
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
    write_lists(diffusion, graph);
}

SK_KERNEL float sum_of(const int32_t *ids, int32_t count, const float *value) {
    float sum = value[ids[0]];
#pragma GCC unroll 4
    for (int32_t i = 1; i < count; i++)
        sum += value[ids[i]];
    return sum;
}

/* For the list of those with `count` others. Returns where it ends. */
SK_KERNEL const int32_t *sum_others(const sk_diffusion *diffusion, const int32_t *entry,
                                    int32_t count, const float *value) {
    float *others = diffusion->others;
    for (int left = diffusion->batches[count - 1]; left > 0; left--) {
        int32_t segments[BATCH];
        float sums[BATCH];
#pragma GCC unroll 4
        for (int i = 0; i < BATCH; i++, entry += 1 + count) {
            segments[i] = entry[0];
            sums[i] = sum_of(entry + 1, count, value);
        }
#pragma GCC unroll 4
        for (int i = 0; i < BATCH; i++)
            others[segments[i]] = sums[i];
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

SK_KERNEL float mix(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                    float *restrict spread) {
    const float *share = diffusion->share;
    const float *before = diffusion->before;
    const float *after = diffusion->after;
    const float *others = diffusion->others;
    float keep = diffusion->keep;
    ptrdiff_t padded = diffusion->padded;
    float most[SK_LANES] = {0};
    for (ptrdiff_t block = 0; block < padded; block += SK_LANES) {
        uint32_t held = (uint32_t)(seen[(size_t)block / 64] >> (size_t)block % 64);
        for (ptrdiff_t lane = 0; lane < SK_LANES; lane++) {
            ptrdiff_t i = block + lane;
            float sum = others[i] + before[i] * value[i - 1] + after[i] * value[i + 1];
            float mixed = keep * value[i] + share[i] * sum;
            spread[i] = choose(held & lane_bits[lane], value[i], mixed);
            most[lane] = most[lane] > spread[i] ? most[lane] : spread[i];
        }
    }
    return sk_lanes_most(most);
}

SK_WIDE float mix_wide(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                       float *restrict spread) {
    return mix(diffusion, value, seen, spread);
}

float sk_diffusion_step(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                        float *spread) {
    const int32_t *entry = diffusion->lists;
    entry = sum_others(diffusion, entry, 1, value);
    entry = sum_others(diffusion, entry, 2, value);
    entry = sum_others(diffusion, entry, 3, value);
    entry = sum_others(diffusion, entry, 4, value);
    for (; entry[0]; entry += 2 + entry[0])
        diffusion->others[entry[1]] = sum_of(entry + 2, entry[0], value);
    return SK_HAS_WIDE() ? mix_wide(diffusion, value, seen, spread)
                         : mix(diffusion, value, seen, spread);
}
