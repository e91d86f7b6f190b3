#include "sim/belief.h"

#include <string.h>

/* The tick for which --lambda is given. */
static const double lambda_tick = 0.02;

/* A belief whose largest value is below this is rescaled before a choice. */
static const float faded = 0.2F;

void sk_belief_init(sk_belief *belief, sk_belief_model model, const sk_squad *squad,
                    const sk_watch *watch, double interval) {
    const sk_settings *settings = squad->settings;
    const sk_roads *roads = squad->world->roads;
    double keep = sk_pow(1 - settings->lambda, interval / lambda_tick);
    *belief = (sk_belief){
        .model = model,
        .roads = roads,
        .watch = watch,
        .padded = (roads->count + SK_LANES - 1) / SK_LANES * SK_LANES,
        .miss = (float)settings->miss,
        .wave_speed = squad->brief->body[SK_HIDERS].speed,
        .decay = (float)(1 - 1.5 * roads->graph->longest / roads->diameter),
        .gain = (float)SK_MIN(settings->regrow * interval, 1),
        .keep = (float)keep,
        .lambda = (float)(1 - keep),
    };
    sk_arena *arena = squad->arena;
    SK_ARENA_NEW(arena, belief->value, belief->padded);
    SK_ARENA_NEW(arena, belief->held, roads->count);
    if (model == SK_BELIEF_DIFFUSE) {
        SK_ARENA_NEW(arena, belief->spread, belief->padded);
        return;
    }
    SK_ARENA_NEW(arena, belief->reached, roads->count);
    SK_ARENA_NEW(arena, belief->wave.items, roads->count + 1);
    SK_ARENA_NEW(arena, belief->risen, 2 * roads->count);
    SK_ARENA_NEW(arena, belief->was_seen, roads->count);
    SK_ARENA_NEW(arena, belief->sprouts, roads->count);
}

void sk_belief_reset(sk_belief *belief, float value) {
    for (int i = 0; i < belief->roads->count; i++)
        belief->value[i] = value;
    belief->wave.count = 0;
    belief->risen_count = belief->was_seen_count = 0;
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
            float share = belief->watch->seen[neighbour] ? belief->miss : 1;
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
    const bool *seen = belief->watch->seen;
    float *value = belief->value;
    int count = 0;
    for (int i = 0; i < belief->was_seen_count; i++) {
        int segment = belief->was_seen[i];
        if (!seen[segment] && value[segment] == 0 && has_live_neighbour(belief, segment))
            value[belief->sprouts[count++] = segment] = -1;
    }
    for (int i = 0; i < belief->risen_count; i++) {
        int parent = belief->risen[i];
        for (int32_t at = graph->first[parent]; value[parent] > 0 && at < graph->first[parent + 1];
             at++) {
            int32_t segment = graph->neighbours[at];
            if (value[segment] == 0 && !seen[segment])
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

static void hold_seen(sk_belief *belief) {
    for (int i = 0; i < belief->watch->count; i++)
        belief->held[i] = belief->value[belief->watch->list[i]];
}

static void restore_seen(const sk_belief *belief, float *value) {
    for (int i = 0; i < belief->watch->count; i++)
        value[belief->watch->list[i]] = belief->held[i];
}

static void regrow(sk_belief *belief) {
    const sk_watch *watch = belief->watch;
    int sprouts = find_sprouts(belief);
    hold_seen(belief);
    if (SK_HAS_WIDE())
        grow_live_wide(belief->value, belief->padded, belief->gain);
    else
        grow_live(belief->value, belief->padded, belief->gain);
    restore_seen(belief, belief->value);
    for (int i = 0; i < sprouts; i++) {
        belief->value[belief->sprouts[i]] = belief->gain;
        belief->risen[i] = belief->sprouts[i];
    }
    belief->risen_count = sprouts;
    memcpy(belief->was_seen, watch->list, (size_t)watch->count * sizeof(int));
    belief->was_seen_count = watch->count;
}

static float largest(const sk_belief *belief) {
    float most = 0;
    for (int i = 0; i < belief->roads->count; i++)
        most = SK_MAX(most, belief->value[i]);
    return most;
}

static void normalise(sk_belief *belief, float most) {
    for (int i = 0; i < belief->roads->count; i++)
        belief->value[i] = most > 0 ? floored(belief->value[i] / most) : !belief->watch->seen[i];
}

/* Al Enezi and Verbrugge 2021, equation 1. */
static void diffuse(sk_belief *belief) {
    const sk_segment_graph *graph = belief->roads->graph;
    float *value = belief->value;
    hold_seen(belief);
    for (int i = 0; i < graph->count; i++) {
        float sum = 0;
        for (int32_t at = graph->first[i]; at < graph->first[i + 1]; at++)
            sum += value[graph->neighbours[at]];
        int32_t degree = graph->first[i + 1] - graph->first[i];
        belief->spread[i] =
            belief->keep * value[i] + belief->lambda / (float)SK_MAX(degree, 1) * sum;
    }
    restore_seen(belief, belief->spread);
    belief->value = belief->spread;
    belief->spread = value;
    normalise(belief, largest(belief));
}

void sk_belief_update(sk_belief *belief, double time) {
    for (int i = 0; i < belief->watch->count; i++) {
        float *value = &belief->value[belief->watch->list[i]];
        *value = floored(*value * belief->miss);
    }
    if (belief->model == SK_BELIEF_DIFFUSE) {
        diffuse(belief);
    } else {
        advance_wave(belief, time);
        regrow(belief);
    }
}

void sk_belief_revive(sk_belief *belief) {
    float most = largest(belief);
    if (most < faded)
        normalise(belief, most);
}
