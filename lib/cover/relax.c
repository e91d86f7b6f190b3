/* A lower bound by Lagrangian relaxation. For any prices of the elements, no cover has fewer sets
 * than the sum of the prices plus the sum of the negative costs, a set's cost being 1 less its
 * members' prices. The volume algorithm (Barahona and Anbil 2000) raises that toward the value of
 * the linear programme. */
#include "cover/problem.h"

#include "base/maths.h"

#include <string.h>

/* Prices are multiples of this, so that every sum of them is exact and the bound is a proof. */
#define PRICE_UNIT 0x1p-24

#define FIRST_STRIDE 0.1
#define LEAST_STRIDE 2e-4

enum { FAILURES_BEFORE_SLOWING = 12 };

typedef struct {
    double *prices, *costs; /* under trial */
    double *wanted;         /* by element: 1 less the number of sets of negative cost with it */
    double *direction;      /* a running mean of `wanted` */
} ascent;

static double evaluate(const sk_problem *problem, ascent *trial) {
    double bound = 0;
    for (int32_t element = 0; element < problem->element_count; element++) {
        bound += trial->prices[element];
        trial->wanted[element] = 1;
    }
    for (int32_t set = 0; set < problem->set_count; set++) {
        sk_list members = sk_lists_at(&problem->members, set);
        double cost = 1;
        for (int32_t i = 0; i < members.count; i++)
            cost -= trial->prices[members.ids[i]];
        trial->costs[set] = cost;
        if (cost >= 0)
            continue;
        bound += cost;
        for (int32_t i = 0; i < members.count; i++)
            trial->wanted[members.ids[i]]--;
    }
    return bound;
}

/* Moves the running means toward the trial. Returns whether the two directions agree. */
static bool blend(const sk_problem *problem, ascent *trial, double weight, double *shares) {
    double agreement = 0;
    for (int32_t element = 0; element < problem->element_count; element++) {
        agreement += trial->wanted[element] * trial->direction[element];
        trial->direction[element] += weight * (trial->wanted[element] - trial->direction[element]);
    }
    for (int32_t set = 0; set < problem->set_count; set++)
        shares[set] += weight * ((trial->costs[set] < 0) - shares[set]);
    return agreement >= 0;
}

/* Sets the trial's prices one step from the best, a step that would gain `gain` on a plane. */
static void step(const sk_problem *problem, ascent *trial, double gain) {
    double norm = PRICE_UNIT;
    for (int32_t element = 0; element < problem->element_count; element++)
        if (problem->prices[element] > 0 || trial->direction[element] > 0)
            norm += trial->direction[element] * trial->direction[element];
    double length = gain / norm;
    for (int32_t element = 0; element < problem->element_count; element++) {
        double price = problem->prices[element] + length * trial->direction[element];
        trial->prices[element] = (int32_t)(sk_clamp(price, 0, 1) / PRICE_UNIT) * PRICE_UNIT;
    }
}

static void keep(sk_problem *problem, const ascent *trial, double bound, sk_relaxation *best) {
    best->bound = bound;
    memcpy(problem->prices, trial->prices, (size_t)problem->element_count * sizeof(double));
    memcpy(best->costs, trial->costs, (size_t)problem->set_count * sizeof(double));
}

static void ascend(sk_problem *problem, ascent *trial, int32_t enough, int64_t rounds,
                   sk_relaxation *best, int64_t *work) {
    step(problem, trial, 0);
    keep(problem, trial, evaluate(problem, trial), best);
    blend(problem, trial, 1, best->shares);
    double stride = FIRST_STRIDE;
    int32_t failures = 0;
    for (int64_t round = 0; round < rounds && best->bound <= enough && stride > LEAST_STRIDE;
         round++) {
        sk_spend(work, sk_problem_size(problem));
        step(problem, trial, stride * (enough + 1 - best->bound));
        double bound = evaluate(problem, trial);
        double weight = SK_MAX(0.1 / (1 + (double)round / 200), 0.005);
        bool agrees = blend(problem, trial, weight, best->shares);
        if (bound > best->bound) {
            keep(problem, trial, bound, best);
            stride = agrees ? SK_MIN(stride * 1.1, 2) : stride;
            failures = 0;
        } else if (++failures == FAILURES_BEFORE_SLOWING) {
            stride *= 0.66;
            failures = 0;
        }
    }
}

void sk_problem_seed_prices(sk_problem *problem) {
    for (int32_t element = 0; element < problem->element_count; element++) {
        sk_list holders = sk_lists_at(&problem->holders, element);
        int32_t largest = 1;
        for (int32_t i = 0; i < holders.count; i++)
            largest = SK_MAX(largest, sk_lists_at(&problem->members, holders.ids[i]).count);
        problem->prices[element] = 1.0 / largest;
    }
}

bool sk_problem_relax(sk_problem *problem, int32_t enough, int64_t rounds,
                      sk_relaxation *relaxation, int64_t *work, sk_error *err) {
    *relaxation = (sk_relaxation){0};
    sk_arena arena = {0};
    ascent trial;
    SK_ARENA_NEW(&arena, trial.prices, problem->element_count);
    SK_ARENA_NEW(&arena, trial.costs, problem->set_count);
    SK_ARENA_NEW(&arena, trial.wanted, problem->element_count);
    SK_ARENA_NEW(&arena, trial.direction, problem->element_count);
    bool ok = sk_arena_ok(&arena, err) && SK_NEW(relaxation->costs, problem->set_count, err) &&
              SK_NEW(relaxation->shares, problem->set_count, err);
    if (ok)
        ascend(problem, &trial, enough, rounds, relaxation, work);
    sk_arena_free(&arena);
    return ok;
}

void sk_relaxation_free(sk_relaxation *relaxation) {
    free(relaxation->costs);
    free(relaxation->shares);
}
