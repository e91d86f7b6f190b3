#include "strategies/skeleton/choose.h"

#include "strategies/skeleton/belief.h"

/* A search of the whole map costs about as much as finding one in so many of its distances singly.
 */
enum { SEGMENTS_PER_QUERY = 100 };

void sk_choosing_init(sk_choosing *choosing, sk_squad *squad, const sk_search_settings *settings) {
    int padded = sk_padded(squad->world->roads->count);
    choosing->settings = settings;
    sk_distances_init(&choosing->known, squad, settings->apart);
    SK_ARENA_NEW(squad->arena, choosing->estimate, padded);
    SK_ARENA_NEW(squad->arena, choosing->score, padded);
    SK_ARENA_NEW(squad->arena, choosing->shortlist, padded);
}

typedef struct {
    double value, distance, apart;
} weights;

SK_KERNEL double score_of(weights by, float value, double distance, double apart) {
    return by.value * value - by.distance * distance + by.apart * apart;
}

/* Scores every segment by these distances, and returns the best score. */
SK_KERNEL float estimate(const sk_choosing *choosing, weights by, const float *value,
                         const double *distances, float *restrict estimates) {
    const double *apart = choosing->known.apart;
    ptrdiff_t padded = sk_padded(choosing->known.squad->world->roads->count);
    float best[SK_LANES];
    for (int lane = 0; lane < SK_LANES; lane++)
        best[lane] = -INFINITY;
    for (ptrdiff_t block = 0; block < padded; block += SK_LANES) {
        for (ptrdiff_t lane = 0; lane < SK_LANES; lane++) {
            ptrdiff_t i = block + lane;
            float score = (float)score_of(by, value[i], distances[i], apart[i]);
            estimates[i] = score + (value[i] > SK_BELIEF_THRESHOLD ? 0 : -INFINITY);
            best[lane] = best[lane] > estimates[i] ? best[lane] : estimates[i];
        }
    }
    return sk_lanes_most(best);
}

SK_WIDE float estimate_wide(const sk_choosing *choosing, weights by, const float *value,
                            const double *distances, float *restrict estimates) {
    return estimate(choosing, by, value, distances, estimates);
}

/* Lists by id the segments that could be the best, and says how far a score may be from its
 * estimate, rounding to floats and ties included. */
static int make_shortlist(sk_choosing *choosing, weights by, const float *value, double *slack) {
    const sk_distances *known = &choosing->known;
    float top = SK_HAS_WIDE()
                    ? estimate_wide(choosing, by, value, known->own.distances, choosing->estimate)
                    : estimate(choosing, by, value, known->own.distances, choosing->estimate);
    *slack = fabs(by.distance) * known->own.error + fabs(by.apart) * known->apart_error;
    *slack += 1e-6 * (1 + *slack + fabs((double)top));
    float floor = (float)(top - 2 * *slack);
    int count = 0;
    for (int block = 0; block < known->squad->world->roads->count; block += SK_LANES)
        for (unsigned lanes = sk_lanes_above(choosing->estimate + block, floor); lanes;
             lanes &= lanes - 1)
            choosing->shortlist[count++] = block + __builtin_ctz(lanes);
    return count;
}

/* Scores the shortlist exactly, best estimate first, but for those that cannot catch up. */
static int best_of_shortlist(sk_choosing *choosing, weights by, const float *value, int count,
                             double slack) {
    const int *shortlist = choosing->shortlist;
    int favourite = 0;
    for (int i = 1; i < count; i++)
        if (choosing->estimate[shortlist[i]] > choosing->estimate[shortlist[favourite]])
            favourite = i;
    double best = -INFINITY;
    for (int turn = 0; turn < count; turn++) {
        int segment = shortlist[turn == 0 ? favourite : turn == favourite ? 0 : turn];
        choosing->score[segment] = -INFINITY;
        if (choosing->estimate[segment] + slack < best)
            continue;
        choosing->score[segment] =
            score_of(by, value[segment], sk_distances_own(&choosing->known, segment),
                     sk_distances_apart(&choosing->known, segment));
        best = SK_MAX(best, choosing->score[segment]);
    }
    for (int i = 0; i < count; i++)
        if (choosing->score[shortlist[i]] >= best - SK_TIE)
            return shortlist[i];
    return SK_NONE;
}

int sk_choosing_best(sk_choosing *choosing, int guard, int near, const float *value) {
    const sk_search_settings *settings = choosing->settings;
    const sk_roads *roads = choosing->known.squad->world->roads;
    weights by = {settings->w_prob, settings->w_dist / roads->diameter,
                  settings->w_apart / roads->diameter};
    if (!sk_distances_measure(&choosing->known, guard, near, false))
        return SK_NONE;
    double slack;
    int count;
    do
        count = make_shortlist(choosing, by, value, &slack);
    while (count > 4 + roads->count / SEGMENTS_PER_QUERY &&
           sk_distances_sharpen(&choosing->known, by.distance, by.apart));
    return count == 1 ? choosing->shortlist[0]
                      : best_of_shortlist(choosing, by, value, count, slack);
}
