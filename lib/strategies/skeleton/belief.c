#include "strategies/skeleton/belief.h"

#include <string.h>

/* The tick for which --lambda is given. */
static const double lambda_tick = 0.02;

/* A belief whose largest value is below this is rescaled before a choice. */
static const float faded = 0.2F;

/* With a vector of zeros at each end. */
static float *new_values(sk_arena *arena, int padded) {
    float *values;
    return SK_ARENA_NEW(arena, values, padded + 2 * SK_LANES) ? values + SK_LANES : NULL;
}

void sk_belief_init(sk_belief *belief, sk_belief_model model, const sk_squad *squad,
                    const sk_search_settings *settings, const sk_watch *watch, double interval) {
    const sk_roads *roads = squad->world->roads;
    *belief = (sk_belief){
        .model = model,
        .roads = roads,
        .watch = watch,
        .padded = sk_padded(roads->count),
        .miss = (float)squad->settings->miss,
        .wave_speed = squad->role->body[SK_HIDERS].speed,
        .decay = (float)(1 - 1.5 * roads->graph->longest / roads->diameter),
        .gain = (float)SK_MIN(settings->regrow * interval, 1),
    };
    sk_arena *arena = squad->arena;
    belief->value = new_values(arena, belief->padded);
    belief->spread = new_values(arena, belief->padded);
    SK_ARENA_NEW(arena, belief->was_seen, watch->words);
    if (model == SK_BELIEF_DIFFUSE) {
        sk_diffusion_init(&belief->diffusion, roads->graph,
                          sk_pow(1 - settings->lambda, interval / lambda_tick), arena);
        return;
    }
    SK_ARENA_NEW(arena, belief->reached, roads->count);
    SK_ARENA_NEW(arena, belief->wave.items, roads->count + 1);
    SK_ARENA_NEW(arena, belief->risen, 2 * roads->count);
    SK_ARENA_NEW(arena, belief->sprouts, roads->count);
}

void sk_belief_reset(sk_belief *belief, float value) {
    for (int i = 0; i < belief->roads->count; i++)
        belief->value[i] = value;
    belief->wave.count = 0;
    belief->risen_count = 0;
    memset(belief->was_seen, 0, (size_t)belief->watch->words * sizeof *belief->was_seen);
    if (belief->reached)
        memset(belief->reached, 0, (size_t)belief->roads->count * sizeof(bool));
}

static void raise_to(sk_belief *belief, int segment, float value) {
    if (value <= belief->value[segment])
        return;
    if (belief->value[segment] == 0)
        belief->risen[belief->risen_count++] = segment;
    belief->value[segment] = value;
}

static void reach(sk_belief *belief, int segment, double time) {
    belief->reached[segment] = true;
    if (belief->wave_speed > 0)
        sk_heap_insert(&belief->wave, time + belief->roads->lengths[segment] / belief->wave_speed,
                       segment);
}

void sk_belief_seed(sk_belief *belief, int segment, double time) {
    if (belief->model == SK_BELIEF_DIFFUSE) {
        belief->value[segment] = 1;
    } else if (!belief->reached[segment]) {
        raise_to(belief, segment, 1);
        reach(belief, segment, time);
    }
}

SK_KERNEL float floored(float value) {
    return value < SK_BELIEF_FLOOR ? 0 : value;
}

static void advance_wave(sk_belief *belief, double now) {
    const sk_segment_graph *graph = belief->roads->graph;
    while (belief->wave.count && belief->wave.items[0].key <= now) {
        sk_heap_item front = sk_heap_pop(&belief->wave);
        if (belief->value[front.id] <= SK_BELIEF_THRESHOLD)
            continue;
        float handed = belief->value[front.id] * belief->decay;
        for (int32_t i = graph->first[front.id]; i < graph->first[front.id + 1]; i++) {
            int32_t neighbour = graph->neighbours[i];
            if (belief->reached[neighbour])
                continue;
            reach(belief, neighbour, front.key);
            float share = sk_watch_sees(belief->watch, neighbour) ? belief->miss : 1;
            raise_to(belief, neighbour, floored(handed * share));
        }
    }
}

static bool has_live_neighbour(const sk_belief *belief, int segment) {
    const sk_segment_graph *graph = belief->roads->graph;
    for (int32_t i = graph->first[segment]; i < graph->first[segment + 1]; i++)
        if (belief->value[graph->neighbours[i]] > 0)
            return true;
    return false;
}

/* Lists the unseen segments at 0 that have a neighbour above 0, and marks each by a value of -1. */
static int find_sprouts(sk_belief *belief) {
    const sk_segment_graph *graph = belief->roads->graph;
    const sk_watch *watch = belief->watch;
    float *value = belief->value;
    int count = 0;
    for (int word = 0; word < watch->words; word++) {
        for (uint64_t bits = belief->was_seen[word] & ~watch->seen[word]; bits; bits &= bits - 1) {
            int segment = 64 * word + __builtin_ctzll(bits);
            if (value[segment] == 0 && has_live_neighbour(belief, segment))
                value[belief->sprouts[count++] = segment] = -1;
        }
    }
    for (int i = 0; i < belief->risen_count; i++) {
        int parent = belief->risen[i];
        for (int32_t at = graph->first[parent]; value[parent] > 0 && at < graph->first[parent + 1];
             at++) {
            int32_t segment = graph->neighbours[at];
            if (value[segment] == 0 && !sk_watch_sees(watch, segment))
                value[belief->sprouts[count++] = segment] = -1;
        }
    }
    return count;
}

SK_KERNEL void grow_live(float *restrict value, int padded, float gain) {
    for (int block = 0; block < padded; block += SK_LANES, value += SK_LANES) {
        for (int lane = 0; lane < SK_LANES; lane++) {
            float grown = value[lane] + (value[lane] > 0 ? gain : 0);
            value[lane] = grown < 1 ? grown : 1;
        }
    }
}

SK_WIDE void grow_live_wide(float *restrict value, int padded, float gain) {
    grow_live(value, padded, gain);
}

static void copy_seen(const sk_belief *belief, const float *from, float *to) {
    for (int word = 0; word < belief->watch->words; word++) {
        for (uint64_t bits = belief->watch->seen[word]; bits; bits &= bits - 1) {
            int segment = 64 * word + __builtin_ctzll(bits);
            to[segment] = from[segment];
        }
    }
}

static void regrow(sk_belief *belief) {
    int sprouts = find_sprouts(belief);
    if (belief->miss > 0) /* otherwise they are at 0, and do not grow */
        copy_seen(belief, belief->value, belief->spread);
    if (SK_HAS_WIDE())
        grow_live_wide(belief->value, belief->padded, belief->gain);
    else
        grow_live(belief->value, belief->padded, belief->gain);
    if (belief->miss > 0)
        copy_seen(belief, belief->spread, belief->value);
    for (int i = 0; i < sprouts; i++) {
        belief->value[belief->sprouts[i]] = belief->gain;
        belief->risen[i] = belief->sprouts[i];
    }
    belief->risen_count = sprouts;
}

SK_KERNEL float largest(const float *value, int padded) {
    float lanes[SK_LANES] = {0};
    for (const float *block = value; block < value + padded; block += SK_LANES)
        for (int lane = 0; lane < SK_LANES; lane++)
            lanes[lane] = lanes[lane] > block[lane] ? lanes[lane] : block[lane];
    return sk_lanes_most(lanes);
}

SK_WIDE float largest_wide(const float *value, int padded) {
    return largest(value, padded);
}

SK_KERNEL void divide(float *restrict value, int padded, float divisor) {
    for (float *block = value; block < value + padded; block += SK_LANES)
        for (int lane = 0; lane < SK_LANES; lane++)
            block[lane] = floored(block[lane] / divisor);
}

SK_WIDE void divide_wide(float *restrict value, int padded, float divisor) {
    divide(value, padded, divisor);
}

static void normalise(sk_belief *belief, float most) {
    if (most == 0) {
        for (int i = 0; i < belief->roads->count; i++)
            belief->value[i] = !sk_watch_sees(belief->watch, i);
    } else if (SK_HAS_WIDE()) {
        divide_wide(belief->value, belief->padded, most);
    } else {
        divide(belief->value, belief->padded, most);
    }
}

static void diffuse(sk_belief *belief) {
    float *value = belief->value;
    float most = sk_diffusion_step(&belief->diffusion, value, belief->watch->seen, belief->spread);
    belief->value = belief->spread;
    belief->spread = value;
    normalise(belief, most);
}

/* Without misses, a segment that was seen at the last update too is still at 0. */
static void discount_seen(sk_belief *belief) {
    uint64_t settled = belief->miss > 0 ? 0 : UINT64_MAX;
    for (int word = 0; word < belief->watch->words; word++) {
        for (uint64_t bits = belief->watch->seen[word] & ~(belief->was_seen[word] & settled); bits;
             bits &= bits - 1) {
            float *value = &belief->value[64 * word + __builtin_ctzll(bits)];
            *value = settled ? 0 : floored(*value * belief->miss);
        }
    }
}

void sk_belief_update(sk_belief *belief, double time) {
    discount_seen(belief);
    if (belief->model == SK_BELIEF_DIFFUSE) {
        diffuse(belief);
    } else {
        advance_wave(belief, time);
        regrow(belief);
    }
    for (int word = 0; word < belief->watch->words; word++)
        belief->was_seen[word] = belief->watch->seen[word];
}

void sk_belief_revive(sk_belief *belief) {
    float most = SK_HAS_WIDE() ? largest_wide(belief->value, belief->padded)
                               : largest(belief->value, belief->padded);
    if (most < faded)
        normalise(belief, most);
}
