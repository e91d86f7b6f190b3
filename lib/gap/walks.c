/* Sums over all walks, by passes forward and backward through the layers.
 *
 * Two tiles of one layer can differ by more than a double's range, and the smaller may be the one
 * that matters in the end. So each carries its own scale: its numbers are times UNIT^scale. */
#include "gap/walks.h"

#include "gap/private.h"

#include <string.h>

#define UNIT 0x1p256
#define LOG10_UNIT 77.063678889979186

/* The weight of a move whose straight line is blocked, or of a cell that an absence touches. Only
 * SK_MOVES_ANY has them. */
#define DOUBTFUL 0.01

enum { MOST_STATES = SK_DIRECTIONS + 1, NO_SCALE = INT32_MIN / 4 };

/* A tile's sums in one layer, by the direction of the latest move; the last is for none yet. */
typedef struct {
    int32_t scale;
    int32_t layer; /* plus one: sums of another layer are stale */
    double sums[MOST_STATES];
} tally;

typedef struct {
    const sk_spacetime *volume;
    int states;
    double changes[MOST_STATES][SK_DIRECTIONS]; /* the weight of a move, by the direction before */
    double wait;
    tally *tallies[2]; /* by the layer's parity, then label */
} pass;

/* What turns a number at a lower scale into one at `scale`. */
static double rescale(int32_t from, int32_t scale) {
    static const double factors[] = {1, 1 / UNIT, 1 / UNIT / UNIT};
    uint32_t lower = (uint32_t)(scale - from);
    return lower < SK_COUNT(factors) ? factors[lower] : 0;
}

static void normalize(tally *sum, int states) {
    double largest = 0;
    for (int state = 0; state < states; state++)
        largest = SK_MAX(largest, sum->sums[state]);
    int shift = largest >= UNIT ? 1 : largest < 1 ? -1 : 0;
    sum->scale = largest == 0 ? NO_SCALE : sum->scale + shift;
    for (int state = 0; shift && state < states; state++)
        sum->sums[state] *= shift > 0 ? 1 / UNIT : UNIT;
}

/* The tallies in layer t of a label's neighbours and then itself, NULL where there is none, with
 * the factors that bring them to the returned scale. */
static int32_t gather(const pass *work, int32_t label, int32_t t, const tally **around,
                      double *factors) {
    const sk_links *links = &work->volume->links[label];
    int directions = work->volume->directions;
    int32_t scale = NO_SCALE;
    for (int i = 0; i <= directions; i++) {
        int32_t other = i < directions ? links->next[i] : label;
        const tally *there = other == SK_NONE ? NULL : &work->tallies[t % 2][other];
        around[i] = there && there->layer == t + 1 ? there : NULL;
        if (around[i])
            scale = SK_MAX(scale, there->scale);
    }
    for (int i = 0; i <= directions; i++) {
        factors[i] = around[i] ? rescale(around[i]->scale, scale) : 0;
        if (i < directions && (links->doubtful >> i & 1))
            factors[i] *= DOUBTFUL;
    }
    return scale;
}

static bool pass_init(pass *work, const sk_spacetime *volume, sk_walk_weights weights,
                      sk_error *err) {
    *work = (pass){.volume = volume, .states = volume->directions + 1, .wait = weights.wait};
    for (int before = 0; before < work->states; before++) {
        for (int move = 0; move < volume->directions; move++) {
            bool straight = before == move || before == volume->directions;
            bool back = move == sk_direction_opposite(before);
            work->changes[before][move] = straight ? 1 : back ? weights.reversal : weights.turn;
        }
    }
    return SK_NEW(work->tallies[0], volume->labels.count, err) &&
           SK_NEW(work->tallies[1], volume->labels.count, err);
}

static void pass_free(pass *work) {
    free(work->tallies[0]);
    free(work->tallies[1]);
}

/* Adds value * UNIT^scale to a total that is kept in the first of a tally's sums. */
static void accumulate(tally *total, double value, int32_t scale) {
    if (value == 0)
        return;
    int32_t larger = SK_MAX(total->scale, scale);
    total->sums[0] =
        total->sums[0] * rescale(total->scale, larger) + value * rescale(scale, larger);
    total->scale = larger;
}

/* ---- Counting ---- */

static tally count_cell(const pass *work, int32_t label, int32_t t) {
    tally sum = {.layer = t + 1};
    if (t == 0) {
        sum.sums[0] = work->volume->labels.items[label].start;
    } else {
        const tally *around[MOST_STATES] = {0};
        double factors[MOST_STATES] = {0};
        sum.scale = gather(work, label, t - 1, around, factors);
        for (int i = 0; i < work->states; i++)
            sum.sums[0] += around[i] ? around[i]->sums[0] * factors[i] : 0;
    }
    normalize(&sum, 1);
    return sum;
}

bool sk_walks_count(const sk_spacetime *volume, sk_walk_count *count, sk_error *err) {
    pass work;
    tally total = {.scale = NO_SCALE};
    bool ok = pass_init(&work, volume, (sk_walk_weights){1, 1, 1}, err);
    for (int32_t t = 0; ok && t <= volume->steps; t++) {
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            int32_t label = volume->cells[cell];
            tally sum = count_cell(&work, label, t);
            work.tallies[t % 2][label] = sum;
            if (t == volume->steps && volume->labels.items[label].end)
                accumulate(&total, sum.sums[0], sum.scale);
        }
        sk_spacetime_passed(volume, t);
    }
    pass_free(&work);
    count->exact = total.scale == 0 && total.sums[0] < 0x1p53 ? total.sums[0] : NAN;
    count->log10 = sk_log(total.sums[0]) / sk_log(10) + total.scale * LOG10_UNIT;
    return ok;
}

/* ---- Likelihood ---- */

/* The weight of the ways to get to a cell, not counting the cell's own. */
static void weigh_arrivals(const pass *work, int32_t label, int32_t t, tally *sum) {
    const sk_spacetime *volume = work->volume;
    *sum = (tally){.layer = t + 1};
    if (t == 0) {
        sum->sums[volume->facing] = volume->labels.items[label].start;
        return;
    }
    const tally *around[MOST_STATES] = {0};
    double factors[MOST_STATES] = {0};
    int directions = volume->directions;
    sum->scale = gather(work, label, t - 1, around, factors);
    for (int move = 0; move < directions; move++) {
        int behind = sk_direction_opposite(move);
        double weight = 0;
        for (int before = 0; around[behind] && before < work->states; before++)
            weight += around[behind]->sums[before] * work->changes[before][move];
        sum->sums[move] = weight * factors[behind];
    }
    for (int state = 0; around[directions] && state < work->states; state++)
        sum->sums[state] += around[directions]->sums[state] * factors[directions] * work->wait;
}

/* The weight of the ways on from a cell, not counting the cell's own. */
static void weigh_departures(const pass *work, int32_t label, int32_t t, tally *sum) {
    const sk_spacetime *volume = work->volume;
    *sum = (tally){.layer = t + 1};
    if (t == volume->steps) {
        for (int state = 0; state < work->states; state++)
            sum->sums[state] = volume->labels.items[label].end;
        return;
    }
    const tally *around[MOST_STATES] = {0};
    double factors[MOST_STATES] = {0}, onward[SK_DIRECTIONS];
    int directions = volume->directions;
    sum->scale = gather(work, label, t + 1, around, factors);
    for (int move = 0; move < directions; move++)
        onward[move] = around[move] ? around[move]->sums[move] * factors[move] : 0;
    for (int state = 0; state < work->states; state++) {
        const tally *stay = around[directions];
        double weight = stay ? stay->sums[state] * factors[directions] * work->wait : 0;
        for (int move = 0; move < directions; move++)
            weight += work->changes[state][move] * onward[move];
        sum->sums[state] = weight;
    }
}

static void weigh_own(const pass *work, size_t cell, tally *sum) {
    for (int state = 0; work->volume->absent[cell] && state < work->states; state++)
        sum->sums[state] *= DOUBTFUL;
    normalize(sum, work->states);
}

/* The forward pass, kept by cell for the backward one. */
typedef struct {
    double *sums;
    int32_t *scales;
} history;

static void pass_forward(pass *work, history *kept) {
    const sk_spacetime *volume = work->volume;
    for (int32_t t = 0; t <= volume->steps; t++) {
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            tally *sum = &work->tallies[t % 2][volume->cells[cell]];
            weigh_arrivals(work, volume->cells[cell], t, sum);
            weigh_own(work, cell, sum);
            memcpy(&kept->sums[cell * work->states], sum->sums, work->states * sizeof(double));
            kept->scales[cell] = sum->scale;
        }
        sk_spacetime_passed(volume, t);
    }
}

/* Replaces each cell's first kept sum by the weight of the walks through it, and returns the
 * layer's total. */
static tally weigh_layer(pass *work, history *kept, int32_t t) {
    const sk_spacetime *volume = work->volume;
    tally total = {.scale = 2 * NO_SCALE};
    for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
        tally *sum = &work->tallies[t % 2][volume->cells[cell]], through = {0};
        double *arrivals = &kept->sums[cell * work->states];
        weigh_departures(work, volume->cells[cell], t, sum);
        for (int state = 0; state < work->states; state++)
            through.sums[0] += arrivals[state] * sum->sums[state];
        through.scale = kept->scales[cell] + sum->scale;
        normalize(&through, 1);
        arrivals[0] = through.sums[0];
        kept->scales[cell] = through.scale;
        accumulate(&total, through.sums[0], through.scale);
        weigh_own(work, cell, sum);
    }
    return total;
}

static void pass_backward(pass *work, history *kept, double *by_label, double *by_cell) {
    const sk_spacetime *volume = work->volume;
    for (int parity = 0; parity < 2; parity++)
        memset(work->tallies[parity], 0, volume->labels.count * sizeof(tally));
    memset(by_label, 0, volume->labels.count * sizeof *by_label);
    for (int32_t t = volume->steps; t >= 0; t--) {
        tally total = weigh_layer(work, kept, t);
        for (size_t cell = volume->layers[t]; cell < volume->layers[t + 1]; cell++) {
            double share = kept->sums[cell * work->states];
            if (share > 0)
                share = share * rescale(kept->scales[cell], total.scale) / total.sums[0];
            by_label[volume->cells[cell]] += share;
            if (by_cell)
                by_cell[cell] = share;
        }
        sk_spacetime_passed(volume, t);
    }
    for (size_t label = 0; label < volume->labels.count; label++)
        by_label[label] /= volume->steps + 1;
}

bool sk_walks_likelihood(const sk_spacetime *volume, sk_walk_weights weights, double *by_label,
                         double *by_cell, sk_error *err) {
    pass work;
    history kept = {0};
    size_t cells = sk_spacetime_cell_count(volume);
    bool ok = pass_init(&work, volume, weights, err) &&
              SK_NEW(kept.sums, cells * work.states, err) && SK_NEW(kept.scales, cells, err);
    if (ok) {
        pass_forward(&work, &kept);
        pass_backward(&work, &kept, by_label, by_cell);
    }
    pass_free(&work);
    free(kept.sums);
    free(kept.scales);
    return ok;
}
